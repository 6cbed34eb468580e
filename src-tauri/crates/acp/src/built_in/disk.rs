//! Reads, saves and searches files for the built-in agent, as the viewer does. A file may lie
//! anywhere, because the guardrails and the sandbox have already decided whether the agent may use it.

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use grep_searcher::{BinaryDetection, SearcherBuilder, sinks};
use ignore::overrides::OverrideBuilder;
use sightline_agent::{FileContents, SearchMatch};
use sightline_files::{Content, Edits, MAX_LINE_BYTES, document, listing, save, search, walk};
use sightline_mask::{head, mask};
use sightline_model::{Error, OsPath, ProjectPath, Result};
use sightline_risk::is_secret_or_template_path;
use sightline_sandbox::FileView;
use sightline_support::locked;
use tokio_util::sync::CancellationToken;

const MAX_INSTRUCTIONS_BYTES: usize = 32 << 10;
/// A search stops at this many results. That is far more than the agent is shown, so that the first
/// results in sorted order are usually among them.
const MAX_FOUND: usize = 2000;
const KEPT_LINE_BYTES: usize = 1000;
const IMAGE_TYPES: [&str; 4] = ["image/png", "image/jpeg", "image/gif", "image/webp"];

/// Asks for the files that match `glob`, or with a `regex` for the matching lines in them.
pub(super) struct FileQuery<'a> {
    pub glob: Option<&'a str>,
    pub regex: Option<&'a str>,
}

pub(super) fn read(path: &Path) -> Result<FileContents> {
    let (root, below) = split_at_existing_folder(path)?;
    let binary = || Error::FileBinary { path: below.to_display_string() };
    let found = document::read(&root, &below, None)?.ok_or_else(binary)?;
    match found.content {
        Content::Text { read_only, text } => {
            let read_only = read_only.map(|reason| reason.to_string());
            Ok(FileContents::Text { text, version: found.version, read_only })
        }
        Content::Media { mime, base64 } if IMAGE_TYPES.contains(&mime) => {
            Ok(FileContents::Image { mime: mime.to_owned(), base64 })
        }
        Content::Media { .. } => Err(binary()),
        Content::Unshown { reason } => Err(Error::file_failed("read", path)(reason.to_string())),
        Content::Missing => Ok(FileContents::Missing),
    }
}

pub(super) fn write(path: &Path, text: String, version: &str) -> Result<()> {
    let (root, below) = split_at_existing_folder(path)?;
    save::save(&root, &below, Edits { text, base: version.to_owned() }, version).map(drop)
}

/// Lists a folder: first its folders, each with a slash at the end, and then its files.
pub(super) fn list(folder: &Path) -> Result<Vec<String>> {
    let (root, below) = split_at_existing_folder(folder)?;
    let listing = listing::list(&root, &below)?;
    let named = |names: Vec<OsPath>, end| {
        names.into_iter().map(move |it| format!("{}{end}", it.0.display()))
    };
    Ok(named(listing.folders, "/").chain(named(listing.files, "")).collect())
}

/// Searches below `start`. `open` says what the agent finds in a file, if it may see that.
pub(super) fn find(
    start: &Path,
    FileQuery { glob, regex }: FileQuery<'_>,
    open: &(dyn Fn(&Path) -> Option<FileView> + Sync),
    stop: &CancellationToken,
) -> Result<Vec<SearchMatch>> {
    let invalid = |error: ignore::Error| Error::PatternInvalid { cause: error.into() };
    let mut globs = OverrideBuilder::new(start);
    if let Some(glob) = glob {
        globs.add(glob.trim_start_matches("./")).map_err(invalid)?;
    }
    let globs = globs.build().map_err(invalid)?;
    let matcher = regex.map(|regex| search::matcher(regex, true)).transpose()?;

    let found = Mutex::new(Vec::new());
    // Both closures return whether the search should go on.
    let add = |path: &Path, line| {
        let mut found = locked(&found);
        found.push(SearchMatch { path: path.to_owned(), line });
        found.len() < MAX_FOUND && !stop.is_cancelled()
    };
    let search_file = |path: &Path| {
        let Some(view) = open(path) else { return true };
        let Some(matcher) = &matcher else { return add(path, None) };
        let mut searcher = SearcherBuilder::new();
        searcher.binary_detection(BinaryDetection::quit(0)).heap_limit(Some(MAX_LINE_BYTES));
        let mut wants_more = true;
        let sink = sinks::Lossy(|number, line| {
            wants_more = add(path, Some((number, mask(head(line, KEPT_LINE_BYTES)).into())));
            Ok(wants_more)
        });
        // A file that can't be read has no matches.
        let _ = match view {
            FileView::Real(real) => searcher.build().search_path(matcher, real, sink),
            FileView::StandIn(text) => {
                searcher.build().search_slice(matcher, text.as_bytes(), sink)
            }
        };
        wants_more
    };
    if start.metadata().map_err(Error::file_failed("read", start))?.is_file() {
        search_file(start);
    } else {
        walk(start, stop, || {
            |entry: &ignore::DirEntry| {
                let path = entry.path();
                // The guardrails have rated the folder, and would have asked about a secret file in it.
                let below = path.strip_prefix(start).unwrap_or(path).to_string_lossy();
                let is_withheld = matcher.is_some() && is_secret_or_template_path(&below);
                let is_file = entry.file_type().is_some_and(|kind| kind.is_file());
                !is_file
                    || is_withheld
                    || globs.matched(path, false).is_ignore()
                    || search_file(path)
            }
        });
    }
    Ok(std::mem::take(&mut locked(&found)))
}

/// Reads `AGENTS.md` in the folder and in those above it, as far as the top of its repository. The
/// outermost file comes first.
pub(super) fn instructions(folder: &Path) -> Vec<(PathBuf, String)> {
    let root = folder.ancestors().find(|it| it.join(".git").exists()).unwrap_or(folder);
    let read_instructions = |folder: &Path| {
        let file = folder.join("AGENTS.md");
        // The file comes from a clone and is read unasked, so a link mustn't lead to anything private.
        let real = dunce::canonicalize(&file).ok()?;
        let below = real.strip_prefix(dunce::canonicalize(root).ok()?).ok()?;
        if below.starts_with(".git") || is_secret_or_template_path(&below.to_string_lossy()) {
            return None;
        }
        let FileContents::Text { text, .. } = read(&real).ok()? else { return None };
        let mut text = mask(&text).into_owned();
        if text.len() > MAX_INSTRUCTIONS_BYTES {
            text.truncate(text.floor_char_boundary(MAX_INSTRUCTIONS_BYTES));
            text += "\n[Cut here. Read the file for the rest.]";
        }
        Some((file, text))
    };
    let mut found: Vec<_> = folder
        .ancestors()
        .take_while(|it| it.starts_with(root))
        .filter_map(read_instructions)
        .collect();
    found.reverse();
    found
}

/// Splits a path into its nearest existing folder, with links resolved, and the path below that.
fn split_at_existing_folder(path: &Path) -> Result<(PathBuf, ProjectPath)> {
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
    Ok((root.to_owned(), ProjectPath::relative_to(root, &whole).ok_or_else(invalid)?))
}
