//! Creates, renames and moves entries. Nothing here replaces what exists, or leaves the project.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use sightline_model::{EntryKind, Error, ProjectPath, Result, parse_typed_name};

/// A move or a rename of one entry, which has been checked and is ready to run.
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
    let path = child_with_typed_name(folder, name)?;
    let target = path.resolve_entry(root)?;
    let created = match kind {
        EntryKind::Folder => fs::create_dir(&target),
        EntryKind::File => File::create_new(&target).map(drop),
    };
    created.map_err(|error| operation_error("create", &path, &target, error))?;
    Ok(path)
}

pub fn plan_rename(root: &Path, path: ProjectPath, name: &str) -> Result<Move> {
    let to = child_with_typed_name(&path.parent().unwrap_or_default(), name)?;
    Ok(Move { source: path.resolve_entry(root)?, target: to.resolve_entry(root)?, from: path, to })
}

/// Plans to move `paths` into `folder`. This fails as a whole, before anything has moved, if any one
/// move can't be done.
pub fn plan_moves(root: &Path, paths: Vec<ProjectPath>, folder: &ProjectPath) -> Result<Vec<Move>> {
    let destination = folder.resolve(root)?;
    let mut taken = HashSet::new();
    let mut moves = Vec::new();
    for from in outermost(paths) {
        let source = from.resolve_entry(root)?;
        source.symlink_metadata().map_err(Error::file_failed("move", &source))?;
        let name = source.file_name().unwrap_or_default();
        let to = folder.child(name);
        let target = destination.join(name);
        if target == source {
            continue;
        }
        if destination.starts_with(&source) {
            return Err(Error::IntoItself { path: from.to_display_string() });
        }
        if target.symlink_metadata().is_ok() || !taken.insert(target.clone()) {
            return Err(Error::EntryExists { path: to.to_display_string() });
        }
        moves.push(Move { from, to, source, target });
    }
    Ok(moves)
}

impl Move {
    pub fn execute(&self) -> Result<()> {
        // Where letter case is ignored, `A` exists while `a` does, and is the same entry.
        let lowercase = |path: &ProjectPath| path.to_display_string().to_lowercase();
        let changes_only_case =
            lowercase(&self.from) == lowercase(&self.to) && !has_exact_entry(&self.target);
        let moved = if self.source == self.target || changes_only_case {
            fs::rename(&self.source, &self.target)
        } else {
            renamore::rename_exclusive_fallback(&self.source, &self.target).map(drop)
        };
        moved.map_err(|error| operation_error("move", &self.to, &self.source, error))
    }
}

/// Removes duplicates, and each path that lies inside another, because it goes along with that one.
pub fn outermost(paths: Vec<ProjectPath>) -> Vec<ProjectPath> {
    let all: HashSet<_> = paths.iter().cloned().collect();
    let mut seen = HashSet::new();
    let is_inside =
        |path: &ProjectPath| path.ancestors().skip(1).any(|folder| all.contains(&folder));
    paths.into_iter().filter(|path| !is_inside(path) && seen.insert(path.clone())).collect()
}

/// Whether the path's folder has an entry with exactly its name, in the same letter case. This is
/// assumed if the folder can't be read.
fn has_exact_entry(path: &Path) -> bool {
    let siblings = path.parent().and_then(|folder| fs::read_dir(folder).ok());
    siblings.is_none_or(|entries| {
        entries.flatten().any(|entry| Some(&*entry.file_name()) == path.file_name())
    })
}

fn child_with_typed_name(folder: &ProjectPath, typed: &str) -> Result<ProjectPath> {
    let name =
        parse_typed_name(typed).ok_or_else(|| Error::NameInvalid { name: typed.to_owned() })?;
    Ok(folder.child(name.as_ref()))
}

fn operation_error(
    action: &'static str,
    wanted: &ProjectPath,
    subject: &Path,
    error: io::Error,
) -> Error {
    match error.kind() {
        io::ErrorKind::AlreadyExists => Error::EntryExists { path: wanted.to_display_string() },
        _ => Error::file_failed(action, subject)(error),
    }
}
