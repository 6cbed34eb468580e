//! Describes which entries one command goes through, independently of its program.

use std::path::Path;

use super::reader::FolderEntryKind;
use crate::word::Word;

/// Where a command starts to walk, and which entries it takes.
pub struct WalkPlan {
    pub starts: Vec<Word>,
    /// How many levels the command descends below a start.
    pub max_depth: usize,
    pub follows_links: bool,
    pub skips_hidden: bool,
    pub ignore_mode: IgnoreMode,
    /// Whether a start goes through `filter` like any other entry, as it does with `find`.
    pub filters_starts: bool,
    pub filter: Box<dyn Fn(&WalkEntry<'_>) -> EntryChoice>,
}

impl WalkPlan {
    /// A plan that takes everything below the starts.
    pub fn everything_below(starts: Vec<Word>) -> Self {
        Self {
            starts,
            max_depth: usize::MAX,
            follows_links: false,
            skips_hidden: false,
            ignore_mode: IgnoreMode::Off,
            filters_starts: false,
            filter: Box::new(|_| EntryChoice::TAKE),
        }
    }

    pub fn with_filter(self, filter: impl Fn(&WalkEntry<'_>) -> EntryChoice + 'static) -> Self {
        Self { filter: Box::new(filter), ..self }
    }
}

/// How a program treats the paths that git ignores.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum IgnoreMode {
    /// The program treats ignored paths like any others.
    Off,
    /// The program never sees ignored paths.
    LikeGit,
    /// Inside a repository the program skips ignored paths, unless it starts in one, or one of its
    /// own ignore files makes an exception.
    LikeRipgrep,
}

/// An entry of a folder, as a plan's filter sees it.
pub struct WalkEntry<'a> {
    pub name: &'a str,
    /// The path as the program would print it.
    pub printed_path: &'a Path,
    /// The absolute path.
    pub path: &'a Path,
    pub kind: FolderEntryKind,
}

/// What a program does with an entry.
#[derive(Clone, Copy)]
pub struct EntryChoice {
    /// Whether the program reads or prints the entry.
    pub takes: bool,
    /// Whether the program descends into the entry, if it is a folder.
    pub enters: bool,
    /// Whether the choice holds even for a hidden entry.
    pub overrides_hidden: bool,
    /// Whether the choice holds even for an ignored entry.
    pub overrides_ignored: bool,
}

impl EntryChoice {
    pub const TAKE: Self =
        Self { takes: true, enters: true, overrides_hidden: false, overrides_ignored: false };
    pub const SKIP: Self = Self { takes: false, enters: false, ..Self::TAKE };

    /// A choice that enters a folder whether or not it takes the folder.
    pub fn enter_and_take_if(takes: bool) -> Self {
        Self { takes, ..Self::TAKE }
    }
}
