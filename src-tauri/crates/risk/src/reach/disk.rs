//! Goes through folders, with one bound on the work for a whole request.

use std::cell::Cell;
use std::collections::HashSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use ignore::gitignore::Gitignore;

use super::{Choice, Entry, Ignoring, Walk};
use crate::paths::{self, Project};
use crate::{Coverage, Recovery, repository};

/// How many entries of folders are looked at for one request.
pub const MOST_ENTRIES: usize = 400_000;
/// The files in which ripgrep and fd find exceptions to what they pass over.
const IGNORE_FILES: [&str; 4] = [".gitignore", ".ignore", ".rgignore", ".fdignore"];

/// The request reaches more than [`MOST_ENTRIES`].
#[derive(Clone, Copy)]
pub struct TooMany;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    File,
    Folder,
    /// A link that isn't followed.
    Link,
}

pub struct Disk<'a> {
    pub project: &'a Project,
    pub coverage: &'a dyn Coverage,
    /// How many more entries may be looked at.
    pub allowance: &'a Cell<usize>,
}

/// A folder that waits to be read.
struct Visit {
    spelled: PathBuf,
    path: PathBuf,
    depth: usize,
    skips_ignored: bool,
    /// The ignore files of the folders above it.
    exceptions: Vec<Rc<Gitignore>>,
}

impl Disk<'_> {
    /// The entries of a folder, sorted by name. A folder that can't be read has none.
    pub fn entries(&self, folder: &Path) -> Result<Vec<(OsString, Kind)>, TooMany> {
        let mut entries = Vec::new();
        if !paths::is_folder(folder) {
            return Ok(entries);
        }
        for entry in folder.read_dir().into_iter().flatten().flatten() {
            self.allowance.set(self.allowance.get().checked_sub(1).ok_or(TooMany)?);
            let kind = match entry.file_type() {
                Ok(kind) if kind.is_dir() => Kind::Folder,
                Ok(kind) if kind.is_symlink() => Kind::Link,
                _ => Kind::File,
            };
            entries.push((entry.file_name(), kind));
        }
        entries.sort_by(|a, b| a.0.cmp(&b.0));
        Ok(entries)
    }

    /// A file at or below `path` that nothing would bring back. The project's own `.git` doesn't
    /// count, and a folder that is too big to look through stands for its files.
    pub fn lost_in(&self, path: &Path) -> Option<PathBuf> {
        let own_repository = self.project.root.join(".git");
        let mut waiting = vec![path.to_owned()];
        while let Some(path) = waiting.pop() {
            if path == own_repository
                || (path != self.project.root && self.coverage.recovery(&path) != Recovery::None)
            {
                continue;
            }
            if !path.symlink_metadata().is_ok_and(|found| found.is_dir()) {
                return Some(path);
            }
            let Ok(entries) = self.entries(&path) else { return Some(path) };
            waiting.extend(entries.into_iter().rev().map(|(name, _)| path.join(name)));
        }
        None
    }

    /// What the walk reaches from one start, spelled as the program would print it. It leaves out
    /// the files and whole folders for which `matters` doesn't hold. A folder outside the project is
    /// given, but not entered.
    pub fn walk(
        &self,
        walk: &Walk,
        from: &Path,
        start: &Path,
        matters: &dyn Fn(&Path, Kind) -> bool,
    ) -> Result<Vec<PathBuf>, TooMany> {
        let path = paths::resolve(from, start);
        let kind = if paths::is_folder(&path) { Kind::Folder } else { Kind::File };
        let is_inside = self.project.contains(&path);
        let choice = if walk.tests_starts && is_inside {
            let name = start.file_name().unwrap_or(start.as_os_str()).to_string_lossy();
            (walk.choose)(&Entry { name: &name, spelled: start, path: &path, kind })
        } else {
            Choice::take_if(kind != Kind::Folder || walk.deepest == 0 || !is_inside)
        };
        let mut found = Vec::new();
        if choice.takes {
            found.push(start.to_owned());
        }
        if kind == Kind::Folder && choice.enters && is_inside {
            let mut seen = HashSet::from([path.clone()]);
            let mut waiting = vec![self.first_visit(walk, start, path)];
            while let Some(visit) = waiting.pop() {
                if visit.depth < walk.deepest {
                    let folders = self.read(walk, visit, matters, &mut found)?.into_iter().rev();
                    waiting.extend(folders.filter(|folder| seen.insert(folder.path.clone())));
                }
            }
        }
        Ok(found)
    }

    fn first_visit(&self, walk: &Walk, start: &Path, path: PathBuf) -> Visit {
        let mut exceptions = Vec::new();
        let skips_ignored = match walk.ignoring {
            Ignoring::Nothing => false,
            Ignoring::AsGit => true,
            Ignoring::AsSearcher => {
                exceptions.extend(path.ancestors().skip(1).flat_map(ignore_files));
                repository::top_of(&path).is_some() && !self.coverage.is_ignored(&path)
            }
        };
        Visit { spelled: start.to_owned(), path, depth: 0, skips_ignored, exceptions }
    }

    /// Adds what the walk takes in one folder to `found`, and gives the folders that it enters.
    fn read(
        &self,
        walk: &Walk,
        mut visit: Visit,
        matters: &dyn Fn(&Path, Kind) -> bool,
        found: &mut Vec<PathBuf>,
    ) -> Result<Vec<Visit>, TooMany> {
        if walk.ignoring == Ignoring::AsSearcher {
            visit.exceptions.extend(ignore_files(&visit.path));
        }
        let mut folders = Vec::new();
        for (name, mut kind) in self.entries(&visit.path)? {
            let path = visit.path.join(&name);
            let mut real = path.clone();
            if kind == Kind::Link && walk.follows_links {
                real = paths::resolve(&visit.path, name.as_ref());
                kind = if paths::is_folder(&real) { Kind::Folder } else { Kind::File };
            }
            if (real == path && !matters(&path, kind))
                || (walk.ignoring == Ignoring::AsGit && name == ".git")
            {
                continue;
            }
            let (spelled, name) = (visit.spelled.join(&name), name.to_string_lossy());
            let choice =
                (walk.choose)(&Entry { name: &name, spelled: &spelled, path: &path, kind });
            let is_hidden = walk.skips_hidden && name.starts_with('.') && !choice.despite_hidden;
            let is_ignored = visit.skips_ignored && self.coverage.is_ignored(&path);
            let is_excepted =
                |file: &Rc<Gitignore>| file.matched(&path, kind == Kind::Folder).is_whitelist();
            if (is_hidden || is_ignored)
                && !choice.despite_ignored
                && !visit.exceptions.iter().any(is_excepted)
            {
                continue;
            }
            let is_inside = self.project.contains(&real);
            if choice.takes || !is_inside {
                found.push(spelled.clone());
            }
            if kind == Kind::Folder && choice.enters && is_inside {
                folders.push(Visit {
                    spelled,
                    // Git ignores all that is in an ignored folder, but a searcher starts afresh.
                    skips_ignored: visit.skips_ignored && !is_ignored && real == path,
                    path: real,
                    depth: visit.depth + 1,
                    exceptions: visit.exceptions.clone(),
                });
            }
        }
        Ok(folders)
    }
}

/// Those of the folder's ignore files that make an exception.
fn ignore_files(folder: &Path) -> impl Iterator<Item = Rc<Gitignore>> {
    let files = IGNORE_FILES.iter().map(|name| folder.join(name));
    let makes_exception = |file: &PathBuf| {
        paths::small_text(file).is_some_and(|text| text.lines().any(|line| line.starts_with('!')))
    };
    files.filter(makes_exception).map(|file| Rc::new(Gitignore::new(file).0))
}
