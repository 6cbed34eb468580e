//! Takes away what a sandbox has created and must not have. No link is followed on the way.

use std::ffi::OsStr;
use std::io;
use std::os::fd::OwnedFd;
use std::path::{Path, PathBuf};

use rustix::fs::{
    AtFlags, CWD, Mode, OFlags, RenameFlags, ResolveFlags, openat2, renameat_with, unlinkat,
};
use rustix::io::Errno;

pub(super) fn remove(path: &Path) -> io::Result<()> {
    let (folder, name) = open_folder_of(path)?;
    Ok(unlinkat(folder, name, AtFlags::empty())?)
}

/// Gives a file or a folder a name that no program looks for, and returns its new path.
pub(super) fn set_aside(path: &Path) -> io::Result<PathBuf> {
    let (folder, name) = open_folder_of(path)?;
    let mut new_name = Path::new(name).with_added_extension("blocked");
    let mut number = 1;
    loop {
        match renameat_with(&folder, name, &folder, &new_name, RenameFlags::NOREPLACE) {
            Ok(()) => return Ok(path.with_file_name(new_name)),
            Err(Errno::EXIST) => number += 1,
            Err(errno) => return Err(errno.into()),
        }
        new_name = Path::new(name).with_added_extension(format!("{number}.blocked"));
    }
}

fn open_folder_of(path: &Path) -> io::Result<(OwnedFd, &OsStr)> {
    let (folder, name) = path.parent().zip(path.file_name()).ok_or(io::ErrorKind::InvalidInput)?;
    let flags = OFlags::PATH | OFlags::CLOEXEC;
    Ok((openat2(CWD, folder, flags, Mode::empty(), ResolveFlags::NO_SYMLINKS)?, name))
}
