//! Files for the built-in agent, read and saved as the viewer does. They may lie anywhere: the
//! guardrails decide that.

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use grep_searcher::{BinaryDetection, SearcherBuilder, sinks};
use ignore::overrides::OverrideBuilder;
use sightline_agent::{File, Found};
use sightline_files::{Content, Edits, MAX_LINE_BYTES, document, listing, save, search, walk};
use sightline_mask::{head, mask};
use sightline_model::{Error, OsPath, ProjectPath, Result};
use sightline_risk::is_named_for_secrets;
use sightline_support::locked;
use tokio_util::sync::CancellationToken;

const INSTRUCTIONS_BYTES: usize = 32 << 10;
/// Many more than are shown, so that the first in order are usually among them.
const MAX_FOUND: usize = 2000;
const KEPT_LINE_BYTES: usize = 1000;
const IMAGES: [&str; 4] = ["image/png", "image/jpeg", "image/gif", "image/webp"];

pub fn read(path: &Path) -> Result<File> {
    let (root, below) = split(path)?;
    let binary = || Error::FileBinary { path: below.readable() };
    let found = document::read(&root, &below, None)?.ok_or_else(binary)?;
    match found.content {
        Content::Text { read_only: Some(why), text } => {
            Ok(File::Text { text, version: found.version, read_only: Some(why.to_string()) })
        }
        Content::Text { text, .. } => {
            Ok(File::Text { text, version: found.version, read_only: None })
        }
        Content::Media { mime, base64 } if IMAGES.contains(&mime) => {
            Ok(File::Image { mime: mime.to_owned(), base64 })
        }
        Content::Media { .. } => Err(binary()),
        Content::Unshown { reason } => Err(Error::file_failed("read", path)(reason.to_string())),
        Content::Missing => Ok(File::Missing),
    }
}

pub fn write(path: &Path, text: String, version: &str) -> Result<()> {
    let (root, below) = split(path)?;
    save::save(&root, &below, Edits { text, base: version.to_owned() }, version).map(drop)
}

pub fn list(folder: &Path) -> Result<Vec<String>> {
    let (root, below) = split(folder)?;
    let listing = listing::list(&root, &below)?;
    let named = |names: Vec<OsPath>, end| {
        names.into_iter().map(move |it| format!("{}{end}", it.0.display()))
    };
    Ok(named(listing.folders, "/").chain(named(listing.files, "")).collect())
}

pub fn find(
    start: &Path,
    glob: Option<&str>,
    regex: Option<&str>,
    stop: &CancellationToken,
) -> Result<Vec<Found>> {
    let invalid = |error: ignore::Error| Error::PatternInvalid { cause: error.into() };
    let mut globs = OverrideBuilder::new(start);
    if let Some(glob) = glob {
        globs.add(glob.trim_start_matches("./")).map_err(invalid)?;
    }
    let globs = globs.build().map_err(invalid)?;
    let matcher = regex.map(|regex| search::matcher(regex, true)).transpose()?;

    let found = Mutex::new(Vec::new());
    let add = |path: &Path, line| {
        let mut found = locked(&found);
        found.push(Found { path: path.to_owned(), line });
        found.len() < MAX_FOUND && !stop.is_cancelled()
    };
    let look_into = |path: &Path| {
        let Some(matcher) = &matcher else { return add(path, None) };
        let mut searcher = SearcherBuilder::new();
        searcher.binary_detection(BinaryDetection::quit(0)).heap_limit(Some(MAX_LINE_BYTES));
        let mut more = true;
        let sink = sinks::Lossy(|number, line| {
            more = add(path, Some((number, mask(head(line, KEPT_LINE_BYTES)).into())));
            Ok(more)
        });
        // A file that can't be read has no matches.
        let _ = searcher.build().search_path(matcher, path, sink);
        more
    };
    if start.metadata().map_err(Error::file_failed("read", start))?.is_file() {
        look_into(start);
    } else {
        walk(start, stop, || {
            |entry: &ignore::DirEntry| {
                let path = entry.path();
                // The guardrails were asked about the folder, and would have asked about these.
                let below = path.strip_prefix(start).unwrap_or(path).to_string_lossy();
                let is_withheld = matcher.is_some() && is_named_for_secrets(&below);
                let is_file = entry.file_type().is_some_and(|kind| kind.is_file());
                !is_file || is_withheld || globs.matched(path, false).is_ignore() || look_into(path)
            }
        });
    }
    Ok(std::mem::take(&mut locked(&found)))
}

/// In the folder, and in those above it as far as the root of its repository.
pub fn instructions(folder: &Path) -> Vec<(PathBuf, String)> {
    let root = folder.ancestors().find(|it| it.join(".git").exists()).unwrap_or(folder);
    let read_in = |folder: &Path| {
        let file = folder.join("AGENTS.md");
        // It comes from a clone and is read unasked, so a link mustn't lead to anything private.
        let real = dunce::canonicalize(&file).ok()?;
        let below = real.strip_prefix(dunce::canonicalize(root).ok()?).ok()?;
        if below.starts_with(".git") || is_named_for_secrets(&below.to_string_lossy()) {
            return None;
        }
        let File::Text { text, .. } = read(&real).ok()? else { return None };
        let mut text = mask(&text).into_owned();
        if text.len() > INSTRUCTIONS_BYTES {
            text.truncate(text.floor_char_boundary(INSTRUCTIONS_BYTES));
            text += "\n[Cut here. Read the file for the rest.]";
        }
        Some((file, text))
    };
    let mut found: Vec<_> =
        folder.ancestors().take_while(|it| it.starts_with(root)).filter_map(read_in).collect();
    found.reverse();
    found
}

/// The nearest real folder, and the way from there.
fn split(path: &Path) -> Result<(PathBuf, ProjectPath)> {
    let invalid = || Error::NameInvalid { name: path.display().to_string() };
    let (existing, real) = path
        .ancestors()
        .find_map(|it| Some((it, dunce::canonicalize(it).ok()?)))
        .ok_or_else(invalid)?;
    let rest = path.strip_prefix(existing).map_err(|_| invalid())?;
    if rest.components().any(|it| it == std::path::Component::ParentDir) {
        return Err(invalid());
    }
    let root = if real.is_dir() { &real } else { real.parent().ok_or_else(invalid)? };
    let whole: PathBuf = real.components().chain(rest.components()).collect();
    Ok((root.to_owned(), ProjectPath::below(root, &whole).ok_or_else(invalid)?))
}
