//! Changes the mounts of a sandbox. This runs in the outer helper, which sees the sandbox's files.
//!
//! No path is created and no link is followed, so nothing is left behind and no step can be redirected.

use std::ffi::CString;
use std::os::fd::{AsFd, OwnedFd};
use std::path::Path;
use std::{fs, io};

use rustix::fs::{
    AtFlags, CWD, FileType, Mode, OFlags, ResolveFlags, StatVfsMountFlags, StatxAttributes,
    StatxFlags, fstat, fstatvfs, openat2, statx,
};
use rustix::io::Errno;

use crate::linux::channel::{
    COVERS, CacheLayer, EMPTY_FILE, HIDDEN_FOLDER, HIDDEN_NOTE, LAYERS, MountStep,
};
use crate::linux::syscalls::{attach_tree, clone_tree, detach, mount_overlay, set_read_only};

/// Where the layers go, in memory, if the data folder's file system can't hold them.
const SPARE_LAYERS: &str = "/dev/sightline-spare-layers";

pub(super) fn apply(step: &MountStep) -> io::Result<()> {
    let path = match step {
        MountStep::Layers(layers) => return add_layers(layers),
        MountStep::ReadOnly(path)
        | MountStep::Writable(path)
        | MountStep::Pin(path)
        | MountStep::Hide(path)
        | MountStep::Alias(path, _)
        | MountStep::Cover(path, _) => &path.0,
    };
    let outcome = open(path).and_then(|target| match target {
        Some(target) => apply_to(step, &target),
        None => Ok(()),
    });
    match outcome {
        // The file was replaced meanwhile, and the host sends another step for that.
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        Err(error) => Err(io::Error::other(format!("{}: {error}", path.display()))),
        Ok(()) => Ok(()),
    }
}

fn apply_to(step: &MountStep, target: &OwnedFd) -> io::Result<()> {
    let kind = file_type(target)?;
    let is_read_only = fstatvfs(target)?.f_flag.contains(StatVfsMountFlags::RDONLY);
    match step {
        MountStep::ReadOnly(_) if !is_read_only => bind(target, target, Some(true)),
        MountStep::Writable(_) if is_read_only && kind == FileType::RegularFile => {
            bind(target, target, Some(false))
        }
        MountStep::Pin(_) if !is_mount_point(target)? => bind(target, target, None),
        MountStep::Alias(path, file) if kind == FileType::RegularFile => {
            alias(&path.0, target, &file.0)
        }
        MountStep::Hide(_) | MountStep::Cover(..) if kind == FileType::Symlink => Ok(()),
        // A hidden folder that is a mount point already may have visible things in it.
        MountStep::Hide(_) if kind == FileType::Directory && is_mount_point(target)? => Ok(()),
        MountStep::Hide(_) if kind == FileType::Directory => cover(target, HIDDEN_FOLDER),
        MountStep::Hide(path) if takes_comments(&path.0) => cover(target, HIDDEN_NOTE),
        MountStep::Hide(_) => cover(target, EMPTY_FILE),
        MountStep::Cover(_, name) if kind != FileType::Directory => cover(target, name),
        _ => Ok(()),
    }
}

/// Whether a tool would pass over a comment in this file. One that holds only a token is sent as it is.
fn takes_comments(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    !["token", ".json", ".xml"].iter().any(|ending| name.ends_with(ending))
}

fn cover(target: &OwnedFd, name: &str) -> io::Result<()> {
    let source = open(&Path::new(COVERS).join(name))?.ok_or(io::ErrorKind::InvalidData)?;
    if is_same_file(&source, target)? { Ok(()) } else { bind(&source, target, None) }
}

fn alias(path: &Path, target: &OwnedFd, file: &Path) -> io::Result<()> {
    let Some(source) = open(file)? else { return Ok(()) };
    if file_type(&source)? != FileType::RegularFile || is_same_file(&source, target)? {
        return Ok(());
    }
    // Nothing can be mounted on the mount of a file that has been replaced.
    if is_mount_point(target)? {
        detach(&CString::new(path.as_os_str().as_encoded_bytes())?)?;
    }
    bind(&source, &open(path)?.ok_or(io::ErrorKind::NotFound)?, None)
}

fn is_same_file(a: &OwnedFd, b: &OwnedFd) -> io::Result<bool> {
    let identity = |file| fstat(file).map(|status| (status.st_dev, status.st_ino));
    Ok(identity(a)? == identity(b)?)
}

fn bind(source: &OwnedFd, target: &OwnedFd, is_read_only: Option<bool>) -> io::Result<()> {
    let tree = clone_tree(source.as_fd())?;
    if let Some(is_read_only) = is_read_only {
        set_read_only(tree.as_fd(), is_read_only)?;
    }
    attach_tree(tree.as_fd(), target.as_fd())
}

fn add_layers(layers: &[CacheLayer]) -> io::Result<()> {
    for layer in layers {
        let Some(cache) = open(&layer.path.0)? else { continue };
        let mut inner_mounts = Vec::new();
        for path in &layer.inner_mounts {
            if let Some(mount) = open(&path.0)? {
                inner_mounts.push((&path.0, clone_tree(mount.as_fd())?));
            }
        }
        rustix::process::fchdir(&cache)?;
        // With no layer the cache stays read-only, which is safe.
        let mounted = add_layer(LAYERS, layer).or_else(|_| add_layer(SPARE_LAYERS, layer));
        if mounted.is_err() {
            continue;
        }
        for (path, tree) in inner_mounts {
            // What an earlier sandbox has removed or replaced in its layer is out of sight anyway.
            if let Some(target) = open(path)?
                && file_type(&target)? == file_type(&tree)?
            {
                attach_tree(tree.as_fd(), target.as_fd())?;
            }
        }
    }
    rustix::process::chdir("/")?;
    detach(&CString::new(LAYERS)?)?;
    fs::remove_dir(LAYERS)
}

/// Mounts a layer over the current folder.
///
/// Sandboxes that run at once share the layer, so that each finds what an earlier one has installed.
/// Linux allows that only without an index, and one that already runs may not see another's changes.
fn add_layer(store: &str, layer: &CacheLayer) -> io::Result<()> {
    let upper = format!("{store}/{}/upper", layer.name);
    let work = format!("{store}/{}/{}", layer.work, layer.name);
    for folder in [&upper, &work] {
        fs::create_dir_all(folder)?;
    }
    // A volatile overlay doesn't flush the whole disk when it ends.
    let options =
        format!("lowerdir=.,upperdir={upper},workdir={work},userxattr,volatile,index=off");
    mount_overlay(&CString::new(options)?)
}

/// Opens a real path, or the link at its end. Returns `None` if the sandbox can't reach it either.
fn open(path: &Path) -> io::Result<Option<OwnedFd>> {
    let flags = OFlags::PATH | OFlags::NOFOLLOW | OFlags::CLOEXEC;
    match openat2(CWD, path, flags, Mode::empty(), ResolveFlags::NO_SYMLINKS) {
        Ok(file) => Ok(Some(file)),
        Err(Errno::NOENT | Errno::NOTDIR | Errno::LOOP | Errno::ACCESS | Errno::NAMETOOLONG) => {
            Ok(None)
        }
        Err(errno) => Err(errno.into()),
    }
}

fn file_type(file: &OwnedFd) -> io::Result<FileType> {
    Ok(FileType::from_raw_mode(fstat(file)?.st_mode))
}

fn is_mount_point(file: &OwnedFd) -> io::Result<bool> {
    let status = statx(file, "", AtFlags::EMPTY_PATH, StatxFlags::empty())?;
    Ok(status.stx_attributes.contains(StatxAttributes::MOUNT_ROOT))
}
