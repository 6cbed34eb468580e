//! Expands a path with wildcards.

use std::path::{Path, PathBuf};

use super::{Disk, Kind, TooMany};
use crate::{glob, paths};

impl Disk<'_> {
    /// The paths that a pattern names today, spelled as the pattern is. `**` stands for any depth,
    /// as it does in zsh. With `as_windows`, a wildcard also matches a name's leading dot.
    pub fn expand(
        &self,
        from: &Path,
        pattern: &Path,
        as_windows: bool,
    ) -> Result<Vec<PathBuf>, TooMany> {
        let mut found = vec![PathBuf::new()];
        for component in pattern.components().take(paths::DEEPEST) {
            let wanted = component.as_os_str().to_string_lossy().to_lowercase();
            if !glob::has_wildcards(&wanted) {
                found.iter_mut().for_each(|path| path.push(component));
                continue;
            }
            let is_any_depth = wanted == "**";
            let mut folders = std::mem::take(&mut found);
            if is_any_depth {
                found.clone_from(&folders);
            }
            folders.reverse();
            while let Some(folder) = folders.pop() {
                for (name, kind) in self.entries(&paths::resolve(from, &folder))? {
                    let text = name.to_string_lossy().to_lowercase();
                    if text.starts_with('.') && !wanted.starts_with('.') && !as_windows {
                        continue;
                    }
                    if is_any_depth && kind == Kind::Folder {
                        folders.push(folder.join(&name));
                    }
                    if glob::matches_name(&wanted, &text) || (as_windows && wanted == "*.*") {
                        found.push(folder.join(&name));
                    }
                }
            }
        }
        found.retain(|path| paths::has_entry(&from.join(path)));
        Ok(found)
    }
}
