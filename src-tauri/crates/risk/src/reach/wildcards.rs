//! Expands a path with wildcards.

use std::path::{Path, PathBuf};

use super::{Disk, Kind, TooMany};
use crate::{glob, paths, temporary};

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
            let is_one_folder = folders.len() == 1 && !is_any_depth;
            folders.reverse();
            while let Some(folder) = folders.pop() {
                let real = paths::resolve(from, &folder);
                if !is_one_folder && !self.looks_into(&real, is_any_depth) {
                    continue;
                }
                for (name, kind) in self.entries(&real)? {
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

    /// Whether a pattern that spreads over many folders is followed into this one. `/**` needn't go
    /// through the whole disk, since it isn't safe in any case.
    fn looks_into(&self, folder: &Path, is_any_depth: bool) -> bool {
        self.project.contains(folder)
            || self.project.root.starts_with(folder)
            || (!is_any_depth && temporary::holds(self.project, &folder.join("*")))
    }
}
