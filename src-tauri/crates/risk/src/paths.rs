//! Resolves and inspects paths without ever touching a network share.

use std::path::{Component, Path, PathBuf};

use crate::lists;

/// How many links are followed in one path, which is as many as Linux follows.
const MAX_LINKS: usize = 40;
/// Components past this many aren't looked up, because no system accepts such a path in one piece.
pub const MAX_COMPONENTS: usize = 256;
const MAX_SMALL_FILE_BYTES: u64 = 1 << 20;

/// Joins `path` to `base` and follows every link, including one whose target doesn't exist yet.
pub fn resolve(base: &Path, path: &Path) -> PathBuf {
    let mut resolved = base.to_owned();
    push_resolved(&mut resolved, path, &mut 0);
    resolved
}

fn push_resolved(resolved: &mut PathBuf, path: &Path, links_followed: &mut usize) {
    for (index, component) in path.components().enumerate() {
        match component {
            Component::CurDir => {}
            Component::ParentDir => {
                resolved.pop();
            }
            Component::Prefix(_) | Component::RootDir => resolved.push(component),
            Component::Normal(name) => {
                resolved.push(name);
                if index > MAX_COMPONENTS || *links_followed >= MAX_LINKS || is_share(resolved) {
                    continue;
                }
                if let Ok(target) = resolved.read_link() {
                    *links_followed += 1;
                    resolved.pop();
                    push_resolved(resolved, dunce::simplified(&target), links_followed);
                } else if cfg!(not(target_os = "linux"))
                    && let Ok(canonical) = dunce::canonicalize(&resolved)
                {
                    // Windows and macOS also know a file by other letter cases, or by a short name.
                    *resolved = canonical;
                }
            }
        }
    }
}

/// Whether the path is on a network share. Merely looking at one makes Windows sign in to its host.
fn is_share(path: &Path) -> bool {
    let bytes = path.as_os_str().as_encoded_bytes();
    cfg!(windows) && matches!(bytes, [b'\\' | b'/', b'\\' | b'/', ..])
}

pub fn exists(path: &Path) -> bool {
    !is_share(path) && path.exists()
}

/// Whether a folder has an entry at this path, even if the entry is a dangling link.
pub fn has_entry(path: &Path) -> bool {
    !is_share(path) && path.symlink_metadata().is_ok()
}

pub fn is_folder(path: &Path) -> bool {
    !is_share(path) && path.is_dir()
}

/// Reads a regular file as text, unless it is too long to be a settings file.
pub fn read_small_file(path: &Path) -> Option<String> {
    if is_share(path) {
        return None;
    }
    let metadata = path.metadata().ok()?;
    if !metadata.is_file() || metadata.len() > MAX_SMALL_FILE_BYTES {
        return None;
    }
    Some(String::from_utf8_lossy(&std::fs::read(path).ok()?).into_owned())
}

/// Whether the text starts like `C:\x`, `\\server\share`, or a PowerShell drive such as `HKLM:\`.
pub fn starts_with_drive(text: &str) -> bool {
    let has_drive = text.split_once(':').is_some_and(|(name, rest)| {
        let is_letter = name.len() == 1 && name.bytes().all(|b| b.is_ascii_alphabetic());
        (is_letter && (rest.is_empty() || rest.starts_with(['\\', '/'])))
            || lists::matches("drives", name)
    });
    has_drive || text.starts_with("\\\\")
}

/// The path with `/` as its separator on every system.
pub fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

/// Removes `.` and `..` from a path without looking at the disk, so links are not followed.
pub fn normalize(path: &Path) -> PathBuf {
    let mut normalized = PathBuf::new();
    for component in path.components() {
        if component == Component::ParentDir {
            normalized.pop();
        } else {
            normalized.push(component);
        }
    }
    normalized
}
