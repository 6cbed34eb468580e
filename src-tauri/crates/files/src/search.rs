//! Search in the contents of a project's files.

use std::path::Path;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use grep_matcher::Matcher;
use grep_regex::{RegexMatcher, RegexMatcherBuilder};
use grep_searcher::{BinaryDetection, Searcher, SearcherBuilder, sinks};
use serde::Serialize;
use sightline_model::{Error, ProjectPath, Result};
use tokio_util::sync::CancellationToken;
use ts_rs::TS;

use crate::walk::walk;

const MAX_LINES: usize = 5000;
pub const MAX_LINE_BYTES: usize = 16 << 20;
/// How much of a line is shown before a match, of the match, and after it.
const SHOWN_BYTES: (usize, usize, usize) = (12, 200, 160);

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct FileMatches {
    pub path: ProjectPath,
    pub lines: Vec<LineMatch>,
}

/// The first match on a line.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct LineMatch {
    pub line: u64,
    pub before: String,
    pub found: String,
    pub after: String,
}

/// Letter case counts only when the query has a capital.
pub fn matcher(query: &str, regex: bool) -> Result<RegexMatcher> {
    RegexMatcherBuilder::new()
        .case_smart(true)
        .fixed_strings(!regex)
        .multi_line(true)
        .crlf(true)
        .line_terminator(Some(b'\n'))
        .build(query)
        .map_err(|error| {
            // The library's message repeats the pattern, and ends with the cause.
            let message = error.to_string();
            let cause = message.lines().last().unwrap_or_default().trim_start_matches("error: ");
            Error::PatternInvalid { cause: cause.to_owned().into() }
        })
}

/// Gives `report` each file that matches, as it is found. Returns whether a limit cut it short.
pub fn search(
    root: &Path,
    matcher: &RegexMatcher,
    cancel: &CancellationToken,
    report: impl Fn(FileMatches) + Sync,
) -> bool {
    let (count, report) = (&AtomicUsize::new(0), &report);
    walk(root, cancel, || {
        let matcher = matcher.clone();
        let mut searcher = searcher();
        move |entry: &ignore::DirEntry| {
            // Reading a pipe would never end, and a link may lead outside the project.
            if !entry.file_type().is_some_and(|kind| kind.is_file()) {
                return true;
            }
            let has_room = || count.fetch_add(1, Relaxed) < MAX_LINES && !cancel.is_cancelled();
            let lines = matching_lines(&mut searcher, &matcher, entry.path(), has_room);
            if !lines.is_empty()
                && let Some(path) = ProjectPath::below(root, entry.path())
            {
                report(FileMatches { path, lines });
            }
            count.load(Relaxed) <= MAX_LINES
        }
    })
}

/// Those of `paths` that match. As in a walk, no link is followed.
pub fn search_files(
    root: &Path,
    matcher: &RegexMatcher,
    paths: Vec<ProjectPath>,
) -> Vec<FileMatches> {
    let mut searcher = searcher();
    let mut count = 0;
    let mut found = Vec::new();
    for path in paths {
        let file = path.unresolved(root);
        if !file.is_file() || !dunce::canonicalize(&file).is_ok_and(|real| real == file) {
            continue;
        }
        let lines = matching_lines(&mut searcher, matcher, &file, || {
            count += 1;
            count <= MAX_LINES
        });
        if !lines.is_empty() {
            found.push(FileMatches { path, lines });
        }
    }
    found
}

fn searcher() -> Searcher {
    SearcherBuilder::new()
        .binary_detection(BinaryDetection::quit(0))
        .heap_limit(Some(MAX_LINE_BYTES))
        .build()
}

/// It asks `has_room` before it takes each line.
fn matching_lines(
    searcher: &mut Searcher,
    matcher: &RegexMatcher,
    file: &Path,
    mut has_room: impl FnMut() -> bool,
) -> Vec<LineMatch> {
    let mut lines = Vec::new();
    let sink = sinks::Bytes(|number, line| {
        let wanted = has_room();
        lines.extend(wanted.then(|| excerpt(matcher, number, line)));
        Ok(wanted)
    });
    // A file that can't be read has no matches.
    let _ = searcher.search_path(matcher, file, sink);
    lines
}

fn excerpt(matcher: &RegexMatcher, number: u64, line: &[u8]) -> LineMatch {
    let (start, end) =
        matcher.find(line).ok().flatten().map_or((0, 0), |it| (it.start(), it.end()));
    let text = String::from_utf8_lossy;
    let (before, found, after) =
        (text(&line[..start]), text(&line[start..end]), text(&line[end..]));
    let (before, after) = (before.trim_start(), after.trim_end());
    let cut = before.ceil_char_boundary(before.len().saturating_sub(SHOWN_BYTES.0));
    LineMatch {
        line: number,
        before: format!("{}{}", if cut > 0 { "…" } else { "" }, &before[cut..]),
        found: found[..found.floor_char_boundary(SHOWN_BYTES.1)].to_owned(),
        after: after[..after.floor_char_boundary(SHOWN_BYTES.2)].to_owned(),
    }
}
