//! Finds the files from which an agent's search of their contents would print lines.

use std::fs;
use std::path::{Path, PathBuf};

use ignore::overrides::{Override, OverrideBuilder};
use ignore::{DirEntry, WalkBuilder};
use regex::bytes::RegexBuilder;

/// A file that is longer than this is assumed to match.
const MAX_FILE_BYTES: u64 = 1 << 20;
/// How many entries are looked at outside the project. A search there is not rated safe in any
/// case, and may start in a folder of any size.
const MAX_ENTRIES_OUTSIDE: usize = 20_000;

/// An agent's search of the contents of files.
#[derive(Clone)]
pub struct ContentSearch {
    pub pattern: String,
    /// A glob that narrows the search to some names.
    pub glob: Option<String>,
    pub start: PathBuf,
    /// Whether the search leaves out what git ignores unless the glob names it, as ripgrep does.
    pub skips_ignored: bool,
}

impl ContentSearch {
    /// Returns the files that the search would print lines from, among those for which `matters`
    /// holds.
    pub fn files_printed(&self, root: &Path, matters: impl Fn(&Path) -> bool) -> Vec<PathBuf> {
        let start = sightline_acp::resolved(&root.join(&self.start));
        let is_inside = start.starts_with(root);
        if !is_inside && cfg!(windows) {
            // The path may be a network share, to which Windows would sign in.
            return Vec::new();
        }
        let skips_ignored = self.skips_ignored;
        let mut walk = WalkBuilder::new(&start);
        walk.standard_filters(skips_ignored).hidden(false).git_global(false);
        walk.overrides(self.names(root).unwrap_or_else(Override::empty));
        walk.filter_entry(|entry| {
            entry.file_name() != ".git" && entry.file_name() != "node_modules"
        });
        let entries = walk.build().take(if is_inside { usize::MAX } else { MAX_ENTRIES_OUTSIDE });
        let paths = entries.flatten().map(DirEntry::into_path);
        paths.filter(|path| matters(path) && self.matches(path)).collect()
    }

    /// Returns the filter for the search's glob. Some agents read a glob as a list, and some as a
    /// name at any depth, so every reading counts.
    fn names(&self, root: &Path) -> Option<Override> {
        let glob = self.glob.as_deref().filter(|glob| !glob.contains('!'))?;
        let mut builder = OverrideBuilder::new(root);
        builder.case_insensitive(true).ok()?;
        let separators: &[char] = if glob.contains('{') { &[' '] } else { &[' ', ','] };
        for part in glob.split(separators).chain([glob]).filter(|part| !part.is_empty()) {
            let part = Path::new(part).strip_prefix(root).unwrap_or(Path::new(part)).to_str()?;
            builder.add(&format!("**/{}", part.trim_start_matches("./").trim_matches('/'))).ok()?;
        }
        builder.build().ok()
    }

    /// Whether the search may find something in a file. The agent's options aren't all known, so
    /// the pattern is read in the widest way.
    fn matches(&self, path: &Path) -> bool {
        let Some(metadata) = path.metadata().ok().filter(|metadata| metadata.is_file()) else {
            return false;
        };
        // The files in `/proc` give a length of zero, however long they are.
        if metadata.len() == 0 {
            return false;
        }
        let either = format!("(?:{})|{}", self.pattern, regex::escape(&self.pattern));
        let mut builder = RegexBuilder::new(&either);
        builder.case_insensitive(true).multi_line(true).crlf(true).dot_matches_new_line(true);
        match builder.build() {
            Ok(regex) if metadata.len() <= MAX_FILE_BYTES => {
                fs::read(path).is_ok_and(|bytes| regex.is_match(&bytes))
            }
            _ => true,
        }
    }
}
