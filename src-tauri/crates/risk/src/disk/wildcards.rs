//! Expands a path that has wildcards.

use std::path::{Path, PathBuf};

use super::reader::{DiskReader, FolderEntryKind, TooManyEntries};
use crate::project::ProjectPaths;
use crate::{glob, paths, temp_folder};

/// The existing paths that a pattern matches, spelled as the pattern is. `**` stands for any depth,
/// as it does in zsh. With `like_windows`, a wildcard also matches a name's leading dot.
pub fn expand(
    disk: &DiskReader<'_>,
    cwd: &Path,
    pattern: &Path,
    like_windows: bool,
) -> Result<Vec<PathBuf>, TooManyEntries> {
    let mut matches = vec![PathBuf::new()];
    for component in pattern.components().take(paths::MAX_COMPONENTS) {
        let name_pattern = component.as_os_str().to_string_lossy().to_lowercase();
        if glob::has_wildcards(&name_pattern) {
            matches = expand_component(disk, cwd, matches, &name_pattern, like_windows)?;
        } else {
            for path in &mut matches {
                path.push(component);
            }
        }
    }
    matches.retain(|path| paths::has_entry(&cwd.join(path)));
    Ok(matches)
}

/// The entries of the folders whose names match a pattern in lower case.
fn expand_component(
    disk: &DiskReader<'_>,
    cwd: &Path,
    folders: Vec<PathBuf>,
    name_pattern: &str,
    like_windows: bool,
) -> Result<Vec<PathBuf>, TooManyEntries> {
    let is_any_depth = name_pattern == "**";
    let spans_many_folders = folders.len() != 1 || is_any_depth;
    let mut matches = if is_any_depth { folders.clone() } else { Vec::new() };
    let mut stack: Vec<_> = folders.into_iter().rev().collect();
    while let Some(folder) = stack.pop() {
        let resolved = paths::resolve(cwd, &folder);
        if spans_many_folders && !is_worth_reading(disk.project(), &resolved, is_any_depth) {
            continue;
        }
        for (name, kind) in disk.entries(&resolved)? {
            let lower_name = name.to_string_lossy().to_lowercase();
            if lower_name.starts_with('.') && !name_pattern.starts_with('.') && !like_windows {
                continue;
            }
            if is_any_depth && kind == FolderEntryKind::Folder {
                stack.push(folder.join(&name));
            }
            if glob::fnmatch(name_pattern, &lower_name) || (like_windows && name_pattern == "*.*") {
                matches.push(folder.join(&name));
            }
        }
    }
    Ok(matches)
}

/// Whether a pattern that spans many folders is followed into this one. `/**` needn't go through
/// the whole disk, because a command with that pattern isn't safe in any case.
fn is_worth_reading(project: &ProjectPaths, folder: &Path, is_any_depth: bool) -> bool {
    project.contains(folder)
        || project.root().starts_with(folder)
        || (!is_any_depth && temp_folder::is_scratch_area(project, &folder.join("*")))
}
