//! The sandboxes' own folders in the data folder. A lock file beside each says that it is in use.

use std::ffi::OsStr;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{io, thread};

use sightline_files::DataFolder;
use sightline_support::sha256_hex;
use uuid::Uuid;

/// Downloads that no sandbox has used for this long are removed.
const CACHE_LIFETIME: Duration = Duration::from_secs(30 * 24 * 60 * 60);

/// A folder that stays while a sandbox uses it.
pub(crate) struct LockedFolder {
    path: PathBuf,
    /// Whether the folder is removed when it is dropped.
    is_temporary: bool,
    _lock: File,
}

impl LockedFolder {
    /// A new folder, which is removed when it is dropped.
    pub fn temporary(data: &DataFolder) -> io::Result<Self> {
        let path = data.sandboxes().join("temp").join(Uuid::new_v4().simple().to_string());
        let lock = try_lock(&path)?.ok_or(io::ErrorKind::AlreadyExists)?;
        fs::create_dir(&path)?;
        Ok(Self { path, is_temporary: true, _lock: lock })
    }

    /// A repository's folder for downloads, which all its sandboxes share.
    #[cfg_attr(not(any(test, target_os = "linux")), expect(dead_code, reason = "for layers"))]
    pub fn for_caches(data: &DataFolder, repository: &Path) -> io::Result<Self> {
        let path = caches_folder(data, repository);
        let lock = open_lock(&path)?;
        lock.lock_shared()?;
        lock.set_modified(SystemTime::now())?;
        fs::create_dir_all(&path)?;
        Ok(Self { path, is_temporary: false, _lock: lock })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }
}

impl Drop for LockedFolder {
    fn drop(&mut self) {
        if self.is_temporary {
            let path = self.path.clone();
            thread::spawn(move || remove_temporary(&path));
        }
    }
}

/// A repository's folder for downloads, where all its processes can share one.
pub(crate) fn caches_folder(data: &DataFolder, repository: &Path) -> PathBuf {
    let key = sha256_hex(repository.as_os_str().as_encoded_bytes());
    data.sandboxes().join("caches").join(&key[..16])
}

/// The name of a cache's layer in a repository's folder for downloads.
pub(crate) fn layer_name(cache: &Path) -> String {
    sha256_hex(cache.as_os_str().as_encoded_bytes())[..16].to_owned()
}

/// The real folder in `temp` that takes the place of a temporary one, such as `/tmp`.
pub(crate) fn private_folder(temp: &Path, replaced: &Path) -> PathBuf {
    temp.join(replaced.iter().skip(1).collect::<Vec<_>>().join(OsStr::new("-")))
}

/// Removes the temporary folders that a killed host has left, and the downloads that have expired.
pub(crate) fn remove_unused(data: &DataFolder) {
    let list = |name| {
        let entries = fs::read_dir(data.sandboxes().join(name)).into_iter().flatten().flatten();
        entries.map(|entry| entry.path()).filter(|path| path.is_dir())
    };
    for folder in list("temp") {
        if let Ok(Some(_lock)) = try_lock(&folder) {
            remove_temporary(&folder);
        }
    }
    for folder in list("caches") {
        let used = lock_path(&folder).metadata().and_then(|lock| lock.modified());
        let has_expired =
            used.is_ok_and(|used| used.elapsed().is_ok_and(|age| age > CACHE_LIFETIME));
        if has_expired && let Ok(Some(_lock)) = try_lock(&folder) {
            remove_tree(&folder);
        }
    }
}

pub(crate) fn remove_temporary(folder: &Path) {
    remove_tree(folder);
    // Another thread or host may have been faster.
    let _ = fs::remove_file(lock_path(folder));
}

/// Removes a folder, even if a tool has made parts of it read-only, as Go does. What stays is tried
/// again by the next `remove_unused`.
pub(crate) fn remove_tree(folder: &Path) {
    if fs::remove_dir_all(folder).is_err() {
        #[cfg(unix)]
        allow_removal(folder);
        let _ = fs::remove_dir_all(folder);
    }
}

#[cfg(unix)]
fn allow_removal(folder: &Path) {
    use std::os::unix::fs::PermissionsExt;

    let mut pending = vec![folder.to_owned()];
    while let Some(path) = pending.pop() {
        if path.symlink_metadata().is_ok_and(|metadata| metadata.is_dir()) {
            let _ = fs::set_permissions(&path, PermissionsExt::from_mode(0o700));
            pending.extend(fs::read_dir(&path).into_iter().flatten().flatten().map(|it| it.path()));
        }
    }
}

/// Locks a folder that may not exist yet. Returns `None` if it is in use.
fn try_lock(folder: &Path) -> io::Result<Option<File>> {
    let lock = open_lock(folder)?;
    match lock.try_lock() {
        Ok(()) => Ok(Some(lock)),
        Err(TryLockError::WouldBlock) => Ok(None),
        Err(TryLockError::Error(error)) => Err(error),
    }
}

fn open_lock(folder: &Path) -> io::Result<File> {
    fs::create_dir_all(folder.parent().unwrap_or(folder))?;
    File::options().create(true).truncate(false).read(true).write(true).open(lock_path(folder))
}

fn lock_path(folder: &Path) -> PathBuf {
    folder.with_extension("lock")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_is_abandoned_or_expired_is_removed() {
        let scratch = tempfile::tempdir().unwrap();
        let data = DataFolder::locate(Some(scratch.path())).unwrap();
        let in_use = LockedFolder::temporary(&data).unwrap();
        let abandoned = data.sandboxes().join("temp/abandoned");
        fs::create_dir_all(abandoned.join("inner")).unwrap();

        let caches =
            ["/a", "/b", "/c"].map(|it| LockedFolder::for_caches(&data, Path::new(it)).unwrap());
        let paths = caches.each_ref().map(|cache| cache.path().to_owned());
        let [busy, expired, recent] = caches;
        for cache in [&busy, &expired] {
            cache._lock.set_modified(SystemTime::now() - 2 * CACHE_LIFETIME).unwrap();
        }
        for cache in [expired, recent] {
            cache._lock.unlock().unwrap();
        }

        remove_unused(&data);
        assert_eq!([in_use.path().exists(), abandoned.exists()], [true, false]);
        assert_eq!(paths.map(|path| path.exists()), [true, false, true]);
    }
}
