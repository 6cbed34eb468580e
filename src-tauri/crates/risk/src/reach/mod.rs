//! Finds the files that a wildcard, a search or a listing reaches on the disk as it is now.
//!
//! Where an option isn't understood, a program is taken to reach more files, never fewer.

mod disk;
mod find;
mod git;
mod listers;
mod searchers;
mod wildcards;

use std::path::{Path, PathBuf};

pub use disk::{Disk, Kind, MOST_ENTRIES, TooMany};

use crate::knowledge::arguments::Arguments;
use crate::word::Word;

/// The way in which a program goes through folders. The data names it with `walks`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Walker {
    /// It takes all that lies below its operands, as `cp -r` and `tar` do.
    #[default]
    Plain,
    Diff,
    Grep,
    /// It is `grep -r` without being told so, as `rgrep` and `ack` are.
    RecursiveGrep,
    Ripgrep,
    SilverSearcher,
    Findstr,
    Find,
    Fd,
    Ls,
    ChildItem,
    /// It takes the files below the current folder, as `git grep` does.
    GitFiles,
    /// It takes the files of the whole repository, as `git diff` does.
    GitChanges,
}

impl Walker {
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "diff" => Self::Diff,
            "grep" => Self::Grep,
            "rgrep" => Self::RecursiveGrep,
            "rg" => Self::Ripgrep,
            "ag" => Self::SilverSearcher,
            "findstr" => Self::Findstr,
            "find" => Self::Find,
            "fd" => Self::Fd,
            "ls" => Self::Ls,
            "get-childitem" => Self::ChildItem,
            "git-files" => Self::GitFiles,
            "git-changes" => Self::GitChanges,
            _ => return None,
        })
    }

    pub fn walk(self, command: &Command<'_>) -> Walk {
        let mut walk = match self {
            Self::Plain => searchers::plain(command),
            Self::Diff => searchers::diff(command),
            Self::Grep => searchers::grep(command, false),
            Self::RecursiveGrep => searchers::grep(command, true),
            Self::Ripgrep => searchers::ripgrep(command),
            Self::SilverSearcher => searchers::silver_searcher(command),
            Self::Findstr => searchers::findstr(command),
            Self::Find => find::walk(command.arguments.words),
            Self::Fd => listers::fd(command),
            Self::Ls => listers::ls(command),
            Self::ChildItem => listers::child_item(command),
            Self::GitFiles => git::walk(command, command.from),
            Self::GitChanges => git::walk(command, command.root),
        };
        // A pattern that is only known when the command runs may match any name.
        let mut words = command.arguments.words.iter();
        if words.any(|word| !word.is_known() && !walk.starts.contains(word)) {
            walk.choose = Box::new(|_| Choice::TAKE);
        }
        walk
    }
}

/// What a walker is told about one command.
pub struct Command<'a> {
    pub arguments: &'a Arguments<'a>,
    /// The operands that the data says are paths.
    pub paths: &'a [Word],
    pub has_input: bool,
    /// The folder that it runs in.
    pub from: &'a Path,
    pub root: &'a Path,
}

impl Command<'_> {
    /// The paths, and the current folder if there may be none.
    fn paths_or_here(&self) -> Vec<Word> {
        // An option that the data lacks may have taken a value, which then passed for the pattern.
        let Arguments { operands, words, .. } = self.arguments;
        let first = operands.first().filter(|operand| operand.doubtful);
        let may_be_pattern = first.is_some_and(|first| words[first.at - 1].text.starts_with("--"))
            && matches!(self.paths, [only] if !crate::paths::exists(&self.from.join(&only.text)));
        let here = (self.paths.is_empty() || may_be_pattern).then(|| Word::written("."));
        self.paths.iter().cloned().chain(here).collect()
    }
}

/// Which entries one command goes through.
pub struct Walk {
    pub starts: Vec<Word>,
    /// How many levels it goes below a start.
    deepest: usize,
    follows_links: bool,
    skips_hidden: bool,
    ignoring: Ignoring,
    /// It treats a start like any other entry, as `find` does.
    tests_starts: bool,
    choose: Box<dyn Fn(&Entry<'_>) -> Choice>,
}

impl Walk {
    fn all_below(starts: Vec<Word>) -> Self {
        Self {
            starts,
            deepest: usize::MAX,
            follows_links: false,
            skips_hidden: false,
            ignoring: Ignoring::Nothing,
            tests_starts: false,
            choose: Box::new(|_| Choice::TAKE),
        }
    }

    /// For a file that needn't be on the disk.
    pub fn takes_file(&self, path: &Path) -> bool {
        let name = &path.file_name().unwrap_or_default().to_string_lossy();
        (self.choose)(&Entry { name, spelled: path, path, kind: Kind::File }).takes
    }

    fn choosing(self, choose: impl Fn(&Entry<'_>) -> Choice + 'static) -> Self {
        Self { choose: Box::new(choose), ..self }
    }
}

/// What a program makes of the paths that git ignores.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Ignoring {
    Nothing,
    /// It never sees them.
    AsGit,
    /// Inside a repository it passes over them, unless it starts in one, or an ignore file of its
    /// own makes an exception.
    AsSearcher,
}

struct Entry<'a> {
    name: &'a str,
    /// The path as the program would print it.
    spelled: &'a Path,
    path: &'a Path,
    kind: Kind,
}

impl Entry<'_> {
    fn is_folder(&self) -> bool {
        self.kind == Kind::Folder
    }
}

/// What a program does with an entry.
#[derive(Clone, Copy)]
struct Choice {
    takes: bool,
    enters: bool,
    /// It takes the entry even if that is hidden.
    despite_hidden: bool,
    /// It takes the entry even if that is ignored.
    despite_ignored: bool,
}

impl Choice {
    const TAKE: Self =
        Self { takes: true, enters: true, despite_hidden: false, despite_ignored: false };
    const SKIP: Self = Self { takes: false, enters: false, ..Self::TAKE };

    /// A folder is entered in either case.
    fn take_if(takes: bool) -> Self {
        Self { takes, ..Self::TAKE }
    }
}

/// The path with `/` as its separator on every system.
pub fn slashed(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

/// The last value of the option, as a number of levels.
fn depth(arguments: &Arguments<'_>, names: &str) -> Option<usize> {
    arguments.values(names).last()?.parse().ok()
}

/// The path without `.` and `..`, whatever links it holds.
fn tidied(path: &Path) -> PathBuf {
    let mut tidy = PathBuf::new();
    for component in path.components() {
        if component == std::path::Component::ParentDir {
            tidy.pop();
        } else {
            tidy.push(component);
        }
    }
    tidy
}
