//! Small questions to the file system: where a path leads, and when and how a file has changed.

use std::collections::BTreeSet;
use std::fs::{File, Metadata};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use sightline_diff::mode_of;
use sightline_model::ProjectPath;

/// A file shows what kind it is within this many bytes.
pub const HEADER_BYTES: usize = 256;

/// The paths in the project at `root` that `path` stands for: the entry itself, and its target if
/// it is a link.
pub fn project_paths_of(root: &Path, path: &Path) -> BTreeSet<ProjectPath> {
    let entry =
        path.parent().zip(path.file_name()).map(|(parent, name)| resolve_links(parent).join(name));
    let candidates = entry.into_iter().chain([resolve_links(path)]);
    candidates.filter_map(|candidate| ProjectPath::relative_to(root, &candidate)).collect()
}

/// Follows the links in as much of `path` as exists.
pub fn resolve_links(path: &Path) -> PathBuf {
    let resolved = path.ancestors().find_map(|start| {
        Some(dunce::canonicalize(start).ok()?.join(path.strip_prefix(start).ok()?))
    });
    resolved.map_or_else(|| path.to_owned(), |resolved| resolved.components().collect())
}

/// When a path of the project at `root` last changed, in milliseconds since 1970. For a path that is
/// gone, this is the time of the nearest folder that is left.
pub fn time_of_change(root: &Path, path: &ProjectPath) -> Option<i64> {
    let absolute = path.join_to(root);
    let metadata = absolute.ancestors().find_map(|entry| entry.symlink_metadata().ok())?;
    Some(change_time(&metadata)?.duration_since(UNIX_EPOCH).ok()?.as_millis() as i64)
}

/// A digest of a file's size, times, mode and inode. A folder has none.
pub fn fingerprint_of(metadata: &Metadata) -> Option<u64> {
    if metadata.is_dir() {
        return None;
    }
    let mut hasher = DefaultHasher::new();
    (metadata.len(), metadata.modified().ok(), change_time(metadata), mode_of(metadata))
        .hash(&mut hasher);
    #[cfg(unix)]
    std::os::unix::fs::MetadataExt::ino(metadata).hash(&mut hasher);
    Some(hasher.finish())
}

/// When the entry last changed. This is its `ctime`, which no program can set.
#[cfg(unix)]
pub fn change_time(metadata: &Metadata) -> Option<SystemTime> {
    use std::os::unix::fs::MetadataExt;
    use std::time::Duration;

    let seconds = metadata.ctime().try_into().ok()?;
    SystemTime::UNIX_EPOCH.checked_add(Duration::new(seconds, metadata.ctime_nsec() as u32))
}

/// When the entry was last written or created.
#[cfg(windows)]
pub fn change_time(metadata: &Metadata) -> Option<SystemTime> {
    metadata.modified().ok().max(metadata.created().ok())
}

/// The first bytes of a file. There are none if it can't be read or is no regular file.
pub fn read_header(path: &Path) -> Vec<u8> {
    let mut header = Vec::new();
    if path.is_file()
        && let Ok(file) = File::open(path)
    {
        let _ = file.take(HEADER_BYTES as u64).read_to_end(&mut header);
    }
    header
}
