//! Puts paths into forms in which they can be compared.

use std::path::{Component, Path, PathBuf};

/// Takes `.` and `..` out of a path without looking at the disk.
pub fn normalised(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir => {
                normal.pop();
            }
            _ => normal.push(component),
        }
    }
    normal
}

/// Follows the links in as much of a path as exists.
pub fn resolved(path: &Path) -> PathBuf {
    // Merely looking at a network share makes Windows sign in to its host.
    if cfg!(windows) && slashed(path).starts_with("//") {
        return normalised(path);
    }
    let real = path.ancestors().find_map(|start| {
        Some(dunce::canonicalize(start).ok()?.join(path.strip_prefix(start).ok()?))
    });
    normalised(real.as_deref().unwrap_or(path))
}

/// Spells a path with forward slashes on every system.
pub fn slashed(path: &Path) -> String {
    path.to_string_lossy().replace('\\', "/")
}
