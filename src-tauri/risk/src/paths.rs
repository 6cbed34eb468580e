//! Where a path really leads, and what that place is to the project.

use std::path::{Component, Path, PathBuf};

use crate::knowledge::lists;
use crate::secrets::holds_secrets;
use crate::{Place, glob};

/// As many as Linux follows before it gives up.
const MOST_LINKS: usize = 40;
/// Past this depth nothing is looked up: no system accepts such a path in one piece.
const DEEPEST: usize = 256;
const MOST_ENTRIES: usize = 2000;

/// Follows every link on the way, including one whose target doesn't exist yet.
pub fn resolve(from: &Path, path: &Path) -> PathBuf {
    let mut resolved = from.to_owned();
    follow(&mut resolved, path, &mut 0);
    resolved
}

fn follow(resolved: &mut PathBuf, path: &Path, links: &mut usize) {
    for (index, component) in path.components().enumerate() {
        match component {
            Component::CurDir => {}
            Component::ParentDir => drop(resolved.pop()),
            Component::Prefix(_) | Component::RootDir => resolved.push(component),
            Component::Normal(name) => {
                resolved.push(name);
                if index > DEEPEST || *links >= MOST_LINKS || is_share(resolved) {
                    continue;
                }
                if let Ok(target) = resolved.read_link() {
                    *links += 1;
                    resolved.pop();
                    follow(resolved, dunce::simplified(&target), links);
                } else if cfg!(not(target_os = "linux"))
                    && let Ok(real) = dunce::canonicalize(&resolved)
                {
                    // These systems also know a file by other letter cases and by short names.
                    *resolved = real;
                }
            }
        }
    }
}

/// Merely looking at a network share makes Windows sign in to its host.
fn is_share(path: &Path) -> bool {
    let text = path.as_os_str().as_encoded_bytes();
    cfg!(windows) && matches!(text, [b'\\' | b'/', b'\\' | b'/', ..])
}

pub fn exists(path: &Path) -> bool {
    !is_share(path) && path.exists()
}

/// The entries that a path with wildcards names today.
pub fn expand(from: &Path, pattern: &Path) -> Vec<PathBuf> {
    let mut found = vec![from.to_owned()];
    let mut allowance = MOST_ENTRIES;
    for component in pattern.components().take(DEEPEST) {
        let wanted = component.as_os_str().to_string_lossy();
        if !wanted.contains(['*', '?']) {
            found = found.iter().map(|folder| resolve(folder, component.as_ref())).collect();
            continue;
        }
        let folders = std::mem::take(&mut found);
        for folder in folders.iter().filter(|folder| !is_share(folder)) {
            for entry in folder.read_dir().into_iter().flatten().flatten().take(allowance) {
                allowance -= 1;
                let name = entry.file_name();
                let text = name.to_string_lossy();
                let hidden = text.starts_with('.') && !wanted.starts_with('.');
                if !hidden && glob::matches(&wanted, &text) {
                    found.push(resolve(folder, name.as_ref()));
                }
            }
        }
    }
    found
}

/// `C:\x`, `\\server\share`, or a PowerShell drive such as `HKLM:\`.
pub fn starts_with_drive(text: &str) -> bool {
    let drive = text.split_once(':').is_some_and(|(name, rest)| {
        let is_letter = name.len() == 1 && name.bytes().all(|b| b.is_ascii_alphabetic());
        (is_letter && (rest.is_empty() || rest.starts_with(['\\', '/'])))
            || lists::has("drives", name)
    });
    drive || text.starts_with("\\\\")
}

/// A [`Place`] with its links resolved. Its methods take resolved paths.
pub struct Project {
    pub root: PathBuf,
    pub home: PathBuf,
    pub cwd: PathBuf,
}

impl Project {
    pub fn at(place: &Place) -> Self {
        let real = |path: &Path| {
            let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
            resolve(Path::new(""), dunce::simplified(&path))
        };
        let root = real(&place.root);
        Self { cwd: real(&root.join(&place.cwd)), home: real(&place.home), root }
    }

    pub fn contains(&self, path: &Path) -> bool {
        path.starts_with(&self.root)
    }

    /// From the root, so that the folders above the project count for nothing.
    fn inner(&self, path: &Path) -> String {
        let inner = path.strip_prefix(&self.root).unwrap_or(path);
        format!("/{}", inner.to_string_lossy().replace('\\', "/"))
    }

    pub fn is_protected(&self, path: &Path) -> bool {
        let inner = self.inner(path);
        inner.split('/').any(|name| lists::has("protected", name.trim_end_matches(['.', ' '])))
    }

    pub fn holds_secrets(&self, path: &Path) -> bool {
        holds_secrets(&self.inner(path))
    }

    pub fn runs_unasked(&self, path: &Path) -> bool {
        lists::has("autorun-paths", self.inner(path).trim_end_matches(['.', ' ']))
    }
}
