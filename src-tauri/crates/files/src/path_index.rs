//! Every path of a project, for finding one by a few of its letters.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::thread;

use nucleo_matcher::pattern::{AtomKind, CaseMatching, Normalization, Pattern};
use nucleo_matcher::{Config, Matcher, Utf32Str};
use serde::Serialize;
use sightline_model::{EntryKind, Error, ProjectPath, Result};
use sightline_support::locked;
use tokio_util::sync::CancellationToken;
use ts_rs::TS;

use crate::listing::Located;
use crate::path_query::{PathQuery, split_line};
use crate::walk::walk;

const MAX_RESULTS: usize = 100;
const MAX_QUERY_CHARACTERS: usize = 1000;

#[derive(Debug, Default, Serialize, TS)]
pub struct FoundPaths {
    /// The matches, the best first.
    pub paths: Vec<FoundPath>,
    /// More paths match, or the project has more than can be indexed.
    pub truncated: bool,
}

#[derive(Debug, Serialize, TS)]
pub struct FoundPath {
    pub path: ProjectPath,
    pub kind: EntryKind,
    /// Which characters of the path matched, counted in code points.
    pub marked: Vec<u32>,
    /// The line that the query named, as in `cart.ts:12`.
    pub line: Option<u32>,
}

pub struct PathIndex {
    pub root: PathBuf,
    entries: Vec<IndexedPath>,
    /// The project has more entries than a walk visits.
    is_incomplete: bool,
}

struct IndexedPath {
    path: ProjectPath,
    kind: EntryKind,
    /// The `letter_mask` of the whole path.
    path_letters: u64,
    /// The `letter_mask` of the path's last name.
    name_letters: u64,
    /// The byte at which the last name begins.
    name_start: u32,
}

/// Whether a query must match within the last name, or anywhere in the path.
#[derive(Clone, Copy, PartialEq, Eq)]
enum MatchScope {
    Name,
    Path,
}

/// A match's score, the length of its path, the path and its index. The best match sorts first.
type MatchRank<'a> = (Reverse<u32>, usize, &'a str, usize);

impl PathIndex {
    pub fn build(root: &Path, cancel: &CancellationToken) -> Result<Self> {
        let _span = tracing::info_span!("index_paths").entered();
        let entries = Mutex::new(Vec::new());
        let is_incomplete = walk(root, cancel, || {
            |entry: &ignore::DirEntry| {
                if let Some(indexed) = IndexedPath::of(root, entry) {
                    locked(&entries).push(indexed);
                }
                true
            }
        });
        if cancel.is_cancelled() {
            return Err(Error::Cancelled);
        }
        Ok(Self {
            root: root.to_owned(),
            entries: std::mem::take(&mut locked(&entries)),
            is_incomplete,
        })
    }

    /// Finds the paths in which each word of `query` appears, in any letter case and with gaps
    /// allowed, or matches as a pattern. `home` is what `~` stands for.
    pub fn find(&self, query: &str, home: &Path) -> FoundPaths {
        let query: String = query.chars().take(MAX_QUERY_CHARACTERS).collect();
        let found = self.matching(&PathQuery::new(&query, &self.root, home));
        // What looks like a line number can also be the end of a name.
        let Some((name, line)) = split_line(&query).filter(|_| found.paths.is_empty()) else {
            return found;
        };
        let mut found = self.matching(&PathQuery::new(&name, &self.root, home));
        for file in found.paths.iter_mut().filter(|found| found.kind == EntryKind::File) {
            file.line = line;
        }
        found
    }

    fn matching(&self, query: &PathQuery) -> FoundPaths {
        let pattern = Pattern::new(
            query.words(),
            CaseMatching::Ignore,
            Normalization::Smart,
            AtomKind::Fuzzy,
        );
        let required_letters =
            letter_mask(&query.words().replace(|letter: char| !letter.is_ascii(), ""));

        // A match within the last name beats any that needs the folders, so often that is enough.
        let mut ranks = self.rank(query, &pattern, required_letters, MatchScope::Name);
        if ranks.len() <= MAX_RESULTS {
            ranks = self.rank(query, &pattern, required_letters, MatchScope::Path);
        }
        let truncated = self.is_incomplete || ranks.len() > MAX_RESULTS;
        if ranks.len() > MAX_RESULTS {
            ranks.select_nth_unstable(MAX_RESULTS);
            ranks.truncate(MAX_RESULTS);
        }
        ranks.sort_unstable();

        let mut scorer = PathScorer::new(&pattern);
        let paths = ranks.into_iter().map(|(.., index)| scorer.with_marks(&self.entries[index]));
        let mut paths: Vec<_> = paths.collect();
        if let Some(Located { path, kind }) = query.exact().cloned() {
            paths.retain(|found| found.path != path);
            let marked = (0..path.as_encoded().chars().count() as u32).collect();
            paths.insert(0, FoundPath { path, kind, marked, line: None });
        }
        FoundPaths { paths, truncated }
    }

    fn rank(
        &self,
        query: &PathQuery,
        pattern: &Pattern,
        required_letters: u64,
        scope: MatchScope,
    ) -> Vec<MatchRank<'_>> {
        // Matches cluster in a few folders, so the workers take turns at small chunks of entries.
        const CHUNK_LENGTH: usize = 512;
        let workers = thread::available_parallelism().map_or(1, usize::from);
        let rank_share_of = |worker| -> Vec<MatchRank<'_>> {
            let mut scorer = PathScorer::new(pattern);
            let mut ranks = Vec::new();
            let chunks = self.entries.chunks(CHUNK_LENGTH).zip((0..).step_by(CHUNK_LENGTH));
            for (chunk, start) in chunks.skip(worker).step_by(workers) {
                for (entry, index) in chunk.iter().zip(start..) {
                    let text = entry.path.as_encoded();
                    if let Some(score) = scorer.score(entry, required_letters, scope)
                        && query.patterns_match(text)
                    {
                        ranks.push((Reverse(score), text.len(), text, index));
                    }
                }
            }
            ranks
        };
        thread::scope(|threads| {
            let others: Vec<_> =
                (1..workers).map(|worker| threads.spawn(move || rank_share_of(worker))).collect();
            let mut ranks = rank_share_of(0);
            for other in others {
                ranks.extend(other.join().unwrap_or_default());
            }
            ranks
        })
    }
}

impl IndexedPath {
    fn of(root: &Path, entry: &ignore::DirEntry) -> Option<Self> {
        let path = ProjectPath::relative_to(root, entry.path())?;
        let is_folder = entry
            .file_type()
            .is_some_and(|kind| kind.is_dir() || (kind.is_symlink() && entry.path().is_dir()));
        Some(Self {
            kind: EntryKind::from_is_folder(is_folder),
            path_letters: letter_mask(path.as_encoded()),
            name_letters: letter_mask(path.name()),
            name_start: (path.as_encoded().len() - path.name().len()) as u32,
            path,
        })
    }
}

/// A bit for each ASCII letter and digit in `text`, or every bit if it isn't ASCII.
/// Most paths are ruled out by this mask alone.
fn letter_mask(text: &str) -> u64 {
    text.bytes().fold(0, |bits, byte| match byte.to_ascii_lowercase() {
        letter @ b'a'..=b'z' => bits | 1 << (letter - b'a'),
        digit @ b'0'..=b'9' => bits | 1 << (26 + digit - b'0'),
        0x80.. => u64::MAX,
        _ => bits,
    })
}

struct PathScorer<'a> {
    pattern: &'a Pattern,
    matcher: Matcher,
    characters: Vec<char>,
}

impl<'a> PathScorer<'a> {
    /// This bonus puts a match within the last name above any other.
    const NAME_BONUS: u32 = 1 << 20;

    fn new(pattern: &'a Pattern) -> Self {
        Self {
            pattern,
            matcher: Matcher::new(Config::DEFAULT.match_paths()),
            characters: Vec::new(),
        }
    }

    fn score(
        &mut self,
        entry: &IndexedPath,
        required_letters: u64,
        scope: MatchScope,
    ) -> Option<u32> {
        let may_match = |letters| letters & required_letters == required_letters;
        if !may_match(if scope == MatchScope::Name {
            entry.name_letters
        } else {
            entry.path_letters
        }) {
            return None;
        }
        let (path, name) = haystacks(entry, &mut self.characters);
        let name_score = if may_match(entry.name_letters) {
            self.pattern.score(name, &mut self.matcher)
        } else {
            None
        };
        match (name_score, scope) {
            (Some(score), _) => Some(score + Self::NAME_BONUS),
            (None, MatchScope::Path) => self.pattern.score(path, &mut self.matcher),
            (None, MatchScope::Name) => None,
        }
    }

    fn with_marks(&mut self, entry: &IndexedPath) -> FoundPath {
        let (path, name) = haystacks(entry, &mut self.characters);
        let mut marked = Vec::new();
        if self.pattern.indices(name, &mut self.matcher, &mut marked).is_some() {
            for index in &mut marked {
                *index += (path.len() - name.len()) as u32;
            }
        } else {
            marked.clear();
            self.pattern.indices(path, &mut self.matcher, &mut marked);
        }
        FoundPath { path: entry.path.clone(), kind: entry.kind, marked, line: None }
    }
}

/// The whole path and its last name, in the form that the matcher indexes by code point.
fn haystacks<'a>(
    entry: &'a IndexedPath,
    characters: &'a mut Vec<char>,
) -> (Utf32Str<'a>, Utf32Str<'a>) {
    let text = entry.path.as_encoded();
    let name_start = entry.name_start as usize;
    if entry.path_letters != u64::MAX {
        return (Utf32Str::Ascii(text.as_bytes()), Utf32Str::Ascii(&text.as_bytes()[name_start..]));
    }
    characters.clear();
    characters.extend(text.chars());
    (
        Utf32Str::Unicode(characters),
        Utf32Str::Unicode(&characters[text[..name_start].chars().count()..]),
    )
}
