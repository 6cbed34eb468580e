//! A path that a request acts on, with how the request came to name it.

use std::path::{Path, PathBuf};

use crate::project::ProjectPaths;
use crate::word::Word;
use crate::{listing_markers, paths};

pub struct PathTarget {
    /// The folder that `path` is relative to.
    pub cwd: PathBuf,
    pub path: PathBuf,
    pub naming: Naming,
}

/// How a request names a path.
#[derive(Clone, PartialEq)]
pub enum Naming {
    /// The request spells the path out with this text.
    Explicit(String),
    /// This text stands for names that are only known when the command runs.
    Placeholder(String),
    /// A wildcard, a listing or a search discovers the path on the disk.
    Discovered,
}

impl PathTarget {
    /// The path that a word spells, without expanding its wildcards or listings.
    pub fn from_word(project: &ProjectPaths, word: &Word, cwd: &Path) -> Self {
        let text = listing_markers::strip(&word.text);
        let path = project.parse_shell_path(&text);
        let naming =
            if word.is_literal() { Naming::Explicit(text) } else { Naming::Placeholder(text) };
        Self { cwd: cwd.to_owned(), path, naming }
    }

    /// A path that is given to a tool. No shell is involved, but an agent may still expand `~`, or
    /// mean a drive.
    pub fn from_tool_argument(project: &ProjectPaths, path: &Path) -> Self {
        let text = path.to_string_lossy().into_owned();
        let needs_parsing =
            text.starts_with('~') || (cfg!(unix) && paths::starts_with_drive(&text));
        let path = if needs_parsing { project.parse_shell_path(&text) } else { path.to_owned() };
        Self { cwd: project.cwd().to_owned(), path, naming: Naming::Explicit(text) }
    }

    pub fn discovered(cwd: &Path, path: PathBuf) -> Self {
        Self { cwd: cwd.to_owned(), path, naming: Naming::Discovered }
    }

    /// The absolute path with every link followed.
    pub fn resolved(&self) -> PathBuf {
        paths::resolve(&self.cwd, &self.path)
    }

    /// The absolute path of the folder entry itself, which may be a link.
    pub fn entry(&self) -> PathBuf {
        match (self.path.parent(), self.path.file_name()) {
            (Some(parent), Some(name)) => paths::resolve(&self.cwd, parent).join(name),
            _ => self.resolved(),
        }
    }
}
