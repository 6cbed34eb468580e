//! The tools that read, list, find and change files. All of these functions block.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use sightline_mask::{MASK, Span, mask};
use sightline_support::locked;

use super::masks::{MaskedFile, refusal};
use super::output::ToolOutput;
use crate::host::{AgentHost, FileContents, SearchMatch};
use crate::memory::MessagePart;

const UNREAD: &str =
    "The file has changed since you read it, or you haven't read it. Read it first.";
const MAX_LINES: usize = 2000;
const LINE_BYTES: usize = 2000;
const MAX_ENTRIES: usize = 1000;
const MAX_FOUND: usize = 200;
/// The largest image that every provider takes, in bytes of Base64.
const MAX_IMAGE_BASE64: usize = 5 << 20;

/// Digests of the files as the model last saw them.
#[derive(Clone, Default)]
pub struct SeenFiles {
    digests: Arc<Mutex<HashMap<PathBuf, u64>>>,
    hasher: RandomState,
}

impl SeenFiles {
    fn record(&self, path: &Path, text: &str) {
        locked(&self.digests).insert(path.to_owned(), self.hasher.hash_one(text));
    }

    /// Whether the model has seen the file with exactly this text. An empty file counts as seen.
    fn has(&self, path: &Path, text: &str) -> bool {
        text.is_empty() || locked(&self.digests).get(path) == Some(&self.hasher.hash_one(text))
    }
}

/// A planned change to a file: its current text, and its text afterwards.
#[derive(Clone)]
pub struct FileEdit {
    path: PathBuf,
    version: String,
    pub before: Option<String>,
    pub after: String,
}

impl FileEdit {
    /// Plans to replace `old` with `new`, or the whole file if there is no `old`.
    pub fn plan(
        host: &dyn AgentHost,
        seen: &SeenFiles,
        path: PathBuf,
        old: Option<&str>,
        new: String,
        everywhere: bool,
    ) -> Result<Self, String> {
        match (host.read(&path)?, old) {
            (FileContents::Missing, None) if new.contains(MASK) => Err(refusal()),
            (FileContents::Missing, None) => {
                Ok(Self { path, version: String::new(), before: None, after: new })
            }
            (FileContents::Missing, Some(_)) => Err(missing(&path)),
            (FileContents::Image { .. }, _) => Err(format!("{} is an image.", path.display())),
            (FileContents::Text { read_only: Some(why), .. }, _) => Err(why),
            (FileContents::Text { text, version, .. }, old) => {
                let after = match old {
                    Some(old) => replaced(&text, old, &new, everywhere)?,
                    None if seen.has(&path, &text) => {
                        let file = MaskedFile::new(&text);
                        file.replace(
                            &new.replace("\r\n", "\n"),
                            std::iter::once(0..file.shown.len()),
                        )?
                    }
                    None => return Err(UNREAD.to_owned()),
                };
                Ok(Self { path, version, before: Some(text), after })
            }
        }
    }

    /// Writes the change. Fails if the file has changed since the change was planned.
    pub fn apply(self, host: &dyn AgentHost, seen: &SeenFiles) -> Result<ToolOutput, String> {
        host.write(&self.path, self.after.clone(), &self.version)?;
        if self.before.as_ref().is_none_or(|before| seen.has(&self.path, before)) {
            seen.record(&self.path, &self.after.replace("\r\n", "\n"));
        }
        Ok(if self.before.is_some() { "The file was changed." } else { "The file was created." }
            .into())
    }
}

fn replaced(text: &str, old: &str, new: &str, everywhere: bool) -> Result<String, String> {
    if old.is_empty() || old == new {
        return Err("old_text must not be empty, and new_text must differ from it.".to_owned());
    }
    if old.contains(MASK) || new.contains(MASK) {
        let file = MaskedFile::new(text);
        return file.replace(new, places_of(old, &file.shown, everywhere)?);
    }
    places_of(old, text, everywhere).map(|_| text.replace(old, new))
}

/// Finds where `old` occurs. It must occur exactly once, unless `everywhere` is set.
fn places_of(old: &str, text: &str, everywhere: bool) -> Result<Vec<Span>, String> {
    match text.find(old) {
        None => {
            Err("old_text isn't in the file. Read it again, and copy the text exactly.".to_owned())
        }
        first if everywhere || first == text.rfind(old) => {
            Ok(text.match_indices(old).map(|(start, _)| start..start + old.len()).collect())
        }
        _ => {
            Err("old_text occurs more than once. Add lines around it, or set replace_all."
                .to_owned())
        }
    }
}

/// Returns the numbered lines from `first` to `last`, as far as they fit in `max_bytes`.
pub fn read(
    host: &dyn AgentHost,
    seen: &SeenFiles,
    path: &Path,
    first: usize,
    last: usize,
    max_bytes: usize,
) -> Result<ToolOutput, String> {
    let text = match host.read(path)? {
        FileContents::Text { text, .. } => text,
        FileContents::Missing => return Err(missing(path)),
        FileContents::Image { base64, .. } if base64.len() > MAX_IMAGE_BASE64 => {
            return Err(format!("{} is too large an image.", path.display()));
        }
        FileContents::Image { mime, base64 } => {
            let images = vec![MessagePart::File { mime, base64 }];
            return Ok(ToolOutput { text: "The image follows.".to_owned(), images });
        }
    };
    seen.record(path, &text);
    let text = mask(&text);
    let count = text.lines().count();
    if count == 0 {
        return Ok("The file is empty.".into());
    }
    if first > count.min(last) {
        return Err(format!("No line is in that range. The file has {count}."));
    }
    let mut shown = String::new();
    for (line, number) in text.lines().zip(1..).take(last).skip(first - 1) {
        let line = format!("{number}\t{}\n", start_of(line, LINE_BYTES));
        if number > first
            && (number - first >= MAX_LINES || shown.len() + line.len() + 80 > max_bytes)
        {
            shown += &format!("[Of {count} lines. Read on with first_line {number}.]");
            break;
        }
        shown += &line;
    }
    Ok(shown.into())
}

pub fn list(host: &dyn AgentHost, folder: &Path) -> Result<ToolOutput, String> {
    Ok(lines(host.list(folder)?, MAX_ENTRIES, "The folder is empty."))
}

/// Lists the results of a search, with their paths relative to `folder`.
pub fn format_matches(mut found: Vec<SearchMatch>, folder: &Path) -> ToolOutput {
    found.sort();
    let line = |SearchMatch { path, line }: SearchMatch| {
        let path = path.strip_prefix(folder).unwrap_or(&path).display();
        match line {
            Some((number, text)) => format!("{path}:{number}: {}", start_of(text.trim(), 300)),
            None => path.to_string(),
        }
    };
    lines(found.into_iter().map(line).collect(), MAX_FOUND, "Nothing was found.")
}

fn lines(mut lines: Vec<String>, most: usize, if_none: &str) -> ToolOutput {
    if lines.len() > most {
        lines.truncate(most);
        lines.push("[There are more. Ask for less.]".to_owned());
    }
    if lines.is_empty() { if_none.into() } else { lines.join("\n").into() }
}

fn start_of(line: &str, bytes: usize) -> String {
    let start = &line[..line.floor_char_boundary(bytes)];
    format!("{start}{}", if start.len() < line.len() { " [cut]" } else { "" })
}

fn missing(path: &Path) -> String {
    format!("{} doesn't exist.", path.display())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(sightline_test_support::seeded())]

        #[test]
        fn a_replacement_is_made_only_where_one_place_fits(text in "[aé\n]{0,8}", old in "[aé\n]{1,3}") {
            let places: Vec<_> = text.char_indices().map(|(at, _)| at).filter(|at| text[*at..].starts_with(&old)).collect();
            let expected = match places[..] {
                [at] => Some(format!("{}$0{}", &text[..at], &text[at + old.len()..])),
                _ => None,
            };
            prop_assert_eq!(replaced(&text, &old, "$0", false).ok(), expected);
        }
    }
}
