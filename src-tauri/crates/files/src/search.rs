//! Searches the contents of a project's files.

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

/// A search stops after this many matching lines.
const MAX_LINES: usize = 5000;
/// The search of a file stops at a line that is longer than this.
pub const MAX_LINE_BYTES: usize = 16 << 20;
const SHOWN_BYTES_BEFORE_MATCH: usize = 12;
const SHOWN_BYTES_OF_MATCH: usize = 200;
const SHOWN_BYTES_AFTER_MATCH: usize = 160;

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

/// Compiles a query. Letter case counts only when the query has a capital.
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

/// Gives `report` each file that matches, as it is found. Returns whether a limit ended the search.
pub fn search(
    root: &Path,
    matcher: &RegexMatcher,
    cancel: &CancellationToken,
    report: impl Fn(FileMatches) + Sync,
) -> bool {
    let _span = tracing::info_span!("search_contents").entered();
    let count = &AtomicUsize::new(0);
    let report = &report;
    walk(root, cancel, || {
        let matcher = matcher.clone();
        let mut searcher = new_searcher();
        move |entry: &ignore::DirEntry| {
            // Reading a pipe would never end, and a link may lead outside the project.
            if !entry.file_type().is_some_and(|kind| kind.is_file()) {
                return true;
            }
            let may_take_line =
                || count.fetch_add(1, Relaxed) < MAX_LINES && !cancel.is_cancelled();
            let lines = matching_lines(&mut searcher, &matcher, entry.path(), may_take_line);
            if !lines.is_empty()
                && let Some(path) = ProjectPath::relative_to(root, entry.path())
            {
                report(FileMatches { path, lines });
            }
            count.load(Relaxed) <= MAX_LINES
        }
    })
}

/// Searches only the files at `paths`. As in a walk, no link is followed.
pub fn search_files(
    root: &Path,
    matcher: &RegexMatcher,
    paths: Vec<ProjectPath>,
) -> Vec<FileMatches> {
    let mut searcher = new_searcher();
    let mut count = 0;
    let mut found = Vec::new();
    for path in paths {
        let file = path.join_to(root);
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

fn new_searcher() -> Searcher {
    SearcherBuilder::new()
        .binary_detection(BinaryDetection::quit(0))
        .heap_limit(Some(MAX_LINE_BYTES))
        .build()
}

/// The matching lines of one file, for as long as `may_take_line` returns true.
fn matching_lines(
    searcher: &mut Searcher,
    matcher: &RegexMatcher,
    file: &Path,
    mut may_take_line: impl FnMut() -> bool,
) -> Vec<LineMatch> {
    let mut lines = Vec::new();
    let sink = sinks::Bytes(|number, line| {
        let is_wanted = may_take_line();
        if is_wanted {
            lines.push(excerpt(matcher, number, line));
        }
        Ok(is_wanted)
    });
    // A file that can't be read has no matches.
    let _ = searcher.search_path(matcher, file, sink);
    lines
}

fn excerpt(matcher: &RegexMatcher, number: u64, line: &[u8]) -> LineMatch {
    let range = matcher.find(line).ok().flatten().map_or(0..0, |found| found.start()..found.end());
    let before = String::from_utf8_lossy(&line[..range.start]);
    let before = before.trim_start();
    let after = String::from_utf8_lossy(&line[range.end..]);
    let after = after.trim_end();
    let found = String::from_utf8_lossy(&line[range]);
    let cut = before.ceil_char_boundary(before.len().saturating_sub(SHOWN_BYTES_BEFORE_MATCH));
    LineMatch {
        line: number,
        before: format!("{}{}", if cut > 0 { "…" } else { "" }, &before[cut..]),
        found: found[..found.floor_char_boundary(SHOWN_BYTES_OF_MATCH)].to_owned(),
        after: after[..after.floor_char_boundary(SHOWN_BYTES_AFTER_MATCH)].to_owned(),
    }
}
