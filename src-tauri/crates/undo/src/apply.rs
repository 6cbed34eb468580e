//! Writes a plan's edits to the project, and takes back those that were written.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use sightline_diff::{State, link_target, obstacle};
use sightline_files::attributes;
use sightline_model::{Error, ProjectPath, RecordId, Result};

use crate::merge::Edit;
use crate::plan::Edits;
use crate::vault::Vault;

pub struct Writer<'a> {
    pub vault: &'a Vault,
    pub root: &'a Path,
    pub record: RecordId,
}

impl Writer<'_> {
    /// It stops at a path that isn't as the plan found it.
    pub fn write(&self, edits: &Edits) -> Result<()> {
        steps(edits).into_iter().try_for_each(|(path, edit)| match self.step(path, edit)? {
            true => Ok(()),
            false => Err(Error::PlanOutdated { path: path.readable() }),
        })
    }

    /// After `write` has failed or was cut short, at any point. What someone has changed since stays.
    pub fn take_back(&self, edits: &Edits) -> Result<()> {
        let back = |(path, Edit { before, after }): (&ProjectPath, Edit)| {
            if obstacle(self.root, path).is_none() {
                let _ = fs::remove_file(self.beside(&path.unresolved(self.root)));
            }
            match self.step(path, Edit { before: after, after: before }) {
                // What can't be read was not written by us, and a folder can have gained entries.
                Err(_) if before.is_none() && after.is_some_and(State::is_folder) => Ok(()),
                Err(Error::FileTooLarge { .. }) => Ok(()),
                other => other.map(drop),
            }
        };
        steps(edits).into_iter().rev().map(back).fold(Ok(()), Result::and)
    }

    /// Each is one rename, removal or change of mode. False if the path isn't as expected.
    fn step(&self, path: &ProjectPath, Edit { before, after }: Edit) -> Result<bool> {
        let place = path.unresolved(self.root);
        let failed = Error::file_failed("save", path.readable().as_ref());
        let as_expected = || {
            let now = State::at(self.root, path)?.map(|it| it.0);
            let both_folders =
                now.zip(before).is_some_and(|it| it.0.is_folder() && it.1.is_folder());
            Result::<_>::Ok((now == before || both_folders) && obstacle(self.root, path).is_none())
        };
        if !as_expected()? {
            return Ok(false);
        }
        match (before, after) {
            (Some(State::Folder { .. }), None) => fs::remove_dir(&place),
            (_, None) => system::remove(&place),
            (None, Some(State::Folder { mode })) => {
                fs::create_dir(&place).map(|()| system::set_mode(&place, mode))
            }
            (_, Some(State::Folder { mode })) => {
                system::set_mode(&place, mode);
                Ok(())
            }
            (_, Some(state)) => {
                let (ready, bytes) = (self.beside(&place), self.vault.bytes_of(after)?);
                prepare(&ready, &place, state, &bytes).map_err(&failed)?;
                // Syncing takes time, in which another program may have written.
                if !as_expected()? {
                    return fs::remove_file(ready).map(|()| false).map_err(failed);
                }
                fs::rename(ready, &place)
            }
        }
        .map(|()| true)
        .map_err(failed)
    }

    /// The name is known, so that one left by a crash can be found.
    fn beside(&self, place: &Path) -> PathBuf {
        place.with_file_name(format!(".sightline-{}", self.record.0))
    }
}

/// What goes, from the inside out, and then what comes, from the outside in.
fn steps(edits: &Edits) -> Vec<(&ProjectPath, Edit)> {
    let goes_first = |edit: &Edit| {
        edit.before.is_some()
            && edit.before.map(State::is_folder) != edit.after.map(State::is_folder)
    };
    let going = edits.iter().rev().filter(|it| goes_first(it.1));
    let coming = edits.iter().filter(|it| it.1.after.is_some());
    going
        .map(|(path, edit)| (path, Edit { after: None, ..*edit }))
        .chain(coming.map(|(path, edit)| {
            (path, Edit { before: edit.before.filter(|_| !goes_first(edit)), ..*edit })
        }))
        .collect()
}

fn prepare(ready: &Path, place: &Path, state: State, bytes: &[u8]) -> io::Result<()> {
    let Some(mode) = state.mode() else { return system::link(&link_target(bytes), ready) };
    let mut file = File::create_new(ready)?;
    attributes::keep(&file, place);
    system::set_mode(ready, mode);
    file.write_all(bytes)?;
    file.sync_all()
}

/// Some file systems have no modes, so setting one never fails.
#[cfg(unix)]
mod system {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::{PermissionsExt, symlink};
    use std::{io, path::Path};

    pub fn set_mode(place: &Path, mode: u32) {
        let _ = fs::set_permissions(place, Permissions::from_mode(mode));
    }

    pub fn link(target: &Path, place: &Path) -> io::Result<()> {
        symlink(target, place)
    }

    pub fn remove(place: &Path) -> io::Result<()> {
        fs::remove_file(place)
    }
}

#[cfg(windows)]
mod system {
    use std::fs;
    use std::os::windows::fs::{symlink_dir, symlink_file};
    use std::{io, path::Path};

    pub fn set_mode(place: &Path, mode: u32) {
        if let Ok(mut permissions) = place.metadata().map(|it| it.permissions()) {
            permissions.set_readonly(mode & 0o200 == 0);
            let _ = fs::set_permissions(place, permissions);
        }
    }

    pub fn link(target: &Path, place: &Path) -> io::Result<()> {
        match place.with_file_name("").join(target).is_dir() {
            true => symlink_dir(target, place),
            false => symlink_file(target, place),
        }
    }

    /// A link to a folder is removed as a folder is.
    pub fn remove(place: &Path) -> io::Result<()> {
        if place.is_dir() { fs::remove_dir(place) } else { fs::remove_file(place) }
    }
}
