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
    /// The best first.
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
    entries: Vec<Indexed>,
    incomplete: bool,
}

struct Indexed {
    path: ProjectPath,
    kind: EntryKind,
    /// See `letters`: of the whole path, and of its last name.
    letters: u64,
    name_letters: u64,
    /// Where the last name begins.
    name: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Reach {
    Name,
    Path,
}

/// Lower sorts first: a better match, then a shorter path.
type Rank<'a> = (Reverse<u32>, usize, &'a str, usize);

impl PathIndex {
    pub fn build(root: &Path, cancel: &CancellationToken) -> Result<Self> {
        let entries = Mutex::new(Vec::new());
        let incomplete = walk(root, cancel, || {
            |entry: &ignore::DirEntry| {
                if let Some(path) = ProjectPath::below(root, entry.path()) {
                    let is_folder = |kind: std::fs::FileType| {
                        kind.is_dir() || kind.is_symlink() && entry.path().is_dir()
                    };
                    let kind = EntryKind::of(entry.file_type().is_some_and(is_folder));
                    let text = path.spelling();
                    let (name_letters, letters) = (letters(path.name()), letters(text));
                    let name = (text.len() - path.name().len()) as u32;
                    locked(&entries).push(Indexed { path, kind, letters, name_letters, name });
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
            incomplete,
        })
    }

    /// Each word of `query` must appear, in any letter case and with gaps allowed, or match as a
    /// pattern. `home` is what `~` stands for.
    pub fn find(&self, query: &str, home: &Path) -> FoundPaths {
        let query: String = query.chars().take(MAX_QUERY_CHARACTERS).collect();
        let found = self.matching(&PathQuery::new(&query, &self.root, home));
        // What looks like a line number can also be the end of a name.
        let Some((name, line)) = split_line(&query).filter(|_| found.paths.is_empty()) else {
            return found;
        };
        let mut found = self.matching(&PathQuery::new(&name, &self.root, home));
        for file in found.paths.iter_mut().filter(|it| it.kind == EntryKind::File) {
            file.line = line;
        }
        found
    }

    fn matching(&self, query: &PathQuery) -> FoundPaths {
        let pattern =
            Pattern::new(&query.words, CaseMatching::Ignore, Normalization::Smart, AtomKind::Fuzzy);
        let needed = letters(&query.words.replace(|c: char| !c.is_ascii(), ""));

        // A match within the last name beats any that needs the folders, so often that is enough.
        let mut ranks = self.rank(query, &pattern, needed, Reach::Name);
        if ranks.len() <= MAX_RESULTS {
            ranks = self.rank(query, &pattern, needed, Reach::Path);
        }
        let truncated = self.incomplete || ranks.len() > MAX_RESULTS;
        if ranks.len() > MAX_RESULTS {
            ranks.select_nth_unstable(MAX_RESULTS);
            ranks.truncate(MAX_RESULTS);
        }
        ranks.sort_unstable();

        let mut scorer = Scorer::new(&pattern);
        let paths = ranks.into_iter().map(|(.., index)| scorer.explain(&self.entries[index]));
        let mut paths: Vec<_> = paths.collect();
        if let Some(Located { path, kind }) = query.exact.clone() {
            paths.retain(|it| it.path != path);
            let marked = (0..path.spelling().chars().count() as u32).collect();
            paths.insert(0, FoundPath { path, kind, marked, line: None });
        }
        FoundPaths { paths, truncated }
    }

    fn rank(
        &self,
        query: &PathQuery,
        pattern: &Pattern,
        needed: u64,
        reach: Reach,
    ) -> Vec<Rank<'_>> {
        // Matches cluster in a few folders, so the workers take turns at short runs of entries.
        const RUN: usize = 512;
        let workers = thread::available_parallelism().map_or(1, usize::from);
        let share = |worker| -> Vec<Rank<'_>> {
            let mut scorer = Scorer::new(pattern);
            let runs =
                self.entries.chunks(RUN).zip((0..).step_by(RUN)).skip(worker).step_by(workers);
            runs.flat_map(|(run, start)| run.iter().zip(start..))
                .filter_map(|(entry, index)| {
                    let text = entry.path.spelling();
                    let score = scorer.score(entry, needed, reach)?;
                    query.patterns_match(text).then_some((Reverse(score), text.len(), text, index))
                })
                .collect()
        };
        thread::scope(|scope| {
            let others: Vec<_> =
                (1..workers).map(|worker| scope.spawn(move || share(worker))).collect();
            share(0)
                .into_iter()
                .chain(others.into_iter().flat_map(|it| it.join().unwrap_or_default()))
                .collect()
        })
    }
}

/// A bit for each ASCII letter and digit in `text`, or every bit if it isn't ASCII.
/// Most paths are ruled out by this alone.
fn letters(text: &str) -> u64 {
    text.bytes().fold(0, |bits, byte| match byte.to_ascii_lowercase() {
        letter @ b'a'..=b'z' => bits | 1 << (letter - b'a'),
        digit @ b'0'..=b'9' => bits | 1 << (26 + digit - b'0'),
        0x80.. => u64::MAX,
        _ => bits,
    })
}

struct Scorer<'a> {
    pattern: &'a Pattern,
    matcher: Matcher,
    characters: Vec<char>,
}

impl<'a> Scorer<'a> {
    const IN_NAME: u32 = 1 << 20;

    fn new(pattern: &'a Pattern) -> Self {
        Self {
            pattern,
            matcher: Matcher::new(Config::DEFAULT.match_paths()),
            characters: Vec::new(),
        }
    }

    fn score(&mut self, entry: &Indexed, needed: u64, reach: Reach) -> Option<u32> {
        let may_match = |letters| letters & needed == needed;
        if !may_match(if reach == Reach::Name { entry.name_letters } else { entry.letters }) {
            return None;
        }
        let (path, name) = haystacks(entry, &mut self.characters);
        let in_name =
            may_match(entry.name_letters).then(|| self.pattern.score(name, &mut self.matcher));
        match (in_name.flatten(), reach) {
            (Some(score), _) => Some(score + Self::IN_NAME),
            (None, Reach::Path) => self.pattern.score(path, &mut self.matcher),
            (None, Reach::Name) => None,
        }
    }

    fn explain(&mut self, entry: &Indexed) -> FoundPath {
        let (path, name) = haystacks(entry, &mut self.characters);
        let mut marked = Vec::new();
        if self.pattern.indices(name, &mut self.matcher, &mut marked).is_some() {
            marked.iter_mut().for_each(|index| *index += (path.len() - name.len()) as u32);
        } else {
            marked.clear();
            self.pattern.indices(path, &mut self.matcher, &mut marked);
        }
        FoundPath { path: entry.path.clone(), kind: entry.kind, marked, line: None }
    }
}

/// The whole path and its last name, by code point.
fn haystacks<'a>(
    entry: &'a Indexed,
    characters: &'a mut Vec<char>,
) -> (Utf32Str<'a>, Utf32Str<'a>) {
    let (text, name) = (entry.path.spelling(), entry.name as usize);
    if entry.letters != u64::MAX {
        return (Utf32Str::Ascii(text.as_bytes()), Utf32Str::Ascii(&text.as_bytes()[name..]));
    }
    characters.clear();
    characters.extend(text.chars());
    (Utf32Str::Unicode(characters), Utf32Str::Unicode(&characters[text[..name].chars().count()..]))
}
