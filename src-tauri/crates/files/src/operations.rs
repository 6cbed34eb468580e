//! Making, renaming and moving entries. Nothing here replaces what exists, or leaves the project.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use sightline_model::{EntryKind, Error, ProjectPath, Result, typed_name};

/// One entry's change of place, checked and ready to be made.
pub struct Move {
    pub from: ProjectPath,
    pub to: ProjectPath,
    source: PathBuf,
    target: PathBuf,
}

pub fn create(
    root: &Path,
    folder: &ProjectPath,
    name: &str,
    kind: EntryKind,
) -> Result<ProjectPath> {
    let path = named(folder, name)?;
    let target = path.entry(root)?;
    let made = match kind {
        EntryKind::Folder => fs::create_dir(&target),
        EntryKind::File => File::create_new(&target).map(drop),
    };
    made.map_err(|error| refusal("create", &path, &target, error))?;
    Ok(path)
}

pub fn plan_rename(root: &Path, path: ProjectPath, name: &str) -> Result<Move> {
    let to = named(&path.parent().unwrap_or_default(), name)?;
    Ok(Move { source: path.entry(root)?, target: to.entry(root)?, from: path, to })
}

/// Fails as a whole, before anything has moved, if any one of them can't be done.
pub fn plan_moves(root: &Path, paths: Vec<ProjectPath>, folder: &ProjectPath) -> Result<Vec<Move>> {
    let destination = folder.resolve(root)?;
    let mut taken = HashSet::new();
    let mut moves = Vec::new();
    for from in outermost(paths) {
        let source = from.entry(root)?;
        source.symlink_metadata().map_err(Error::file_failed("move", &source))?;
        let name = source.file_name().unwrap_or_default();
        let (to, target) = (folder.child(name), destination.join(name));
        if target == source {
            continue;
        }
        if destination.starts_with(&source) {
            return Err(Error::IntoItself { path: from.readable() });
        }
        if target.symlink_metadata().is_ok() || !taken.insert(target.clone()) {
            return Err(Error::EntryExists { path: to.readable() });
        }
        moves.push(Move { from, to, source, target });
    }
    Ok(moves)
}

impl Move {
    pub fn make(&self) -> Result<()> {
        // Where letter case is ignored, `A` exists while `a` does, and is the same entry.
        let lowered = |path: &ProjectPath| path.readable().to_lowercase();
        let only_case = lowered(&self.from) == lowered(&self.to) && !is_listed(&self.target);
        let moved = if self.source == self.target || only_case {
            fs::rename(&self.source, &self.target)
        } else {
            renamore::rename_exclusive_fallback(&self.source, &self.target).map(drop)
        };
        moved.map_err(|error| refusal("move", &self.to, &self.source, error))
    }
}

/// Without the paths that are inside another of them, since those go along with it.
pub fn outermost(paths: Vec<ProjectPath>) -> Vec<ProjectPath> {
    let all: HashSet<_> = paths.iter().cloned().collect();
    let mut seen = HashSet::new();
    let is_inside = |path: &ProjectPath| path.ancestors().skip(1).any(|it| all.contains(&it));
    paths.into_iter().filter(|path| !is_inside(path) && seen.insert(path.clone())).collect()
}

/// Whether its folder has an entry of exactly this spelling.
fn is_listed(path: &Path) -> bool {
    let siblings = path.parent().and_then(|folder| fs::read_dir(folder).ok());
    siblings.is_none_or(|entries| {
        entries.flatten().any(|it| Some(&*it.file_name()) == path.file_name())
    })
}

fn named(folder: &ProjectPath, typed: &str) -> Result<ProjectPath> {
    let name = typed_name(typed).ok_or_else(|| Error::NameInvalid { name: typed.to_owned() })?;
    Ok(folder.child(name.as_ref()))
}

fn refusal(action: &'static str, wanted: &ProjectPath, subject: &Path, error: io::Error) -> Error {
    match error.kind() {
        io::ErrorKind::AlreadyExists => Error::EntryExists { path: wanted.readable() },
        _ => Error::file_failed(action, subject)(error),
    }
}
