//! Follows the links in a path, because a mount lands where the links lead.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Component, Path, PathBuf};

/// Linux follows no more links than this in one path.
const MAX_LINKS: usize = 40;
/// No more than this is read of a settings file or a secret file.
pub const MAX_FILE_BYTES: u64 = 1 << 20;

/// A path with no link, `.` or `..` in it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct RealPath {
    pub path: PathBuf,
    pub kind: PathKind,
    /// The links that led here.
    pub links: Vec<Symlink>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PathKind {
    Folder,
    /// Anything that isn't a folder, such as a socket.
    File,
    Missing,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Symlink {
    /// The link's own real path.
    pub path: PathBuf,
    pub target: PathBuf,
}

impl RealPath {
    /// Resolves an absolute path, whose end may not exist yet.
    pub fn resolve(path: &Path) -> Self {
        Self::resolve_through(path, &Path::to_owned)
    }

    /// Resolves a path in a view of the disk. `locate` gives the place on the disk of a real path.
    pub fn resolve_through(path: &Path, locate: &impl Fn(&Path) -> PathBuf) -> Self {
        let mut real = Self { path: PathBuf::new(), kind: PathKind::Folder, links: Vec::new() };
        real.follow(path, locate);
        real
    }

    fn follow(&mut self, path: &Path, locate: &impl Fn(&Path) -> PathBuf) {
        for component in path.components() {
            match component {
                Component::Prefix(_) | Component::RootDir => self.path.push(component),
                Component::CurDir => {}
                Component::ParentDir => {
                    self.path.pop();
                    self.inspect(locate);
                }
                Component::Normal(name) => {
                    self.path.push(name);
                    if self.kind != PathKind::Missing {
                        self.inspect(locate);
                    }
                }
            }
        }
    }

    /// Sets the kind from the disk, and follows the path's last name if that is a link.
    fn inspect(&mut self, locate: &impl Fn(&Path) -> PathBuf) {
        self.kind = PathKind::Missing;
        let on_disk = locate(&self.path);
        let Ok(metadata) = on_disk.symlink_metadata() else { return };
        if !metadata.is_symlink() {
            self.kind = if metadata.is_dir() { PathKind::Folder } else { PathKind::File };
        } else if self.links.len() < MAX_LINKS
            && let Ok(target) = fs::read_link(on_disk)
        {
            self.links.push(Symlink { path: self.path.clone(), target: target.clone() });
            self.path.pop();
            self.kind = PathKind::Folder;
            self.follow(&target, locate);
        }
    }
}

/// Reads a regular file, up to one byte more than `MAX_FILE_BYTES`. A pipe would never end.
pub(crate) fn read_start(path: &Path) -> Option<Vec<u8>> {
    path.metadata().ok().filter(|metadata| metadata.is_file())?;
    let mut bytes = Vec::new();
    File::open(path).ok()?.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes).ok()?;
    Some(bytes)
}

/// The path that git or the system has written as bytes.
pub(crate) fn path_from_bytes(bytes: &[u8]) -> PathBuf {
    #[cfg(unix)]
    let path = <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(bytes);
    #[cfg(not(unix))]
    let path = String::from_utf8_lossy(bytes).into_owned();
    PathBuf::from(path)
}

/// The paths of a folder's entries, or none if it can't be read.
pub(crate) fn list_folder(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::symlink;

    use super::*;

    #[test]
    fn links_are_followed_and_listed_even_to_what_is_missing() {
        let scratch = tempfile::tempdir().unwrap();
        let root = scratch.path().canonicalize().unwrap();
        fs::create_dir_all(root.join("dotfiles/shell")).unwrap();
        fs::write(root.join("dotfiles/rc"), "").unwrap();
        symlink("dotfiles/shell", root.join("near")).unwrap();
        symlink(root.join("near/../rc"), root.join("far")).unwrap();
        symlink("loop", root.join("loop")).unwrap();

        for (path, real, kind, links) in [
            ("far", "dotfiles/rc", PathKind::File, 2),
            ("near/./new/file", "dotfiles/shell/new/file", PathKind::Missing, 1),
            ("near/..", "dotfiles", PathKind::Folder, 1),
            ("loop", "loop", PathKind::Missing, MAX_LINKS),
        ] {
            let found = RealPath::resolve(&root.join(path));
            assert_eq!((found.path, found.kind, found.links.len()), (root.join(real), kind, links));
        }
    }
}
