//! Where a path really leads, and what that place is to the project.

use std::path::{Component, Path, PathBuf};

use crate::Place;
use crate::knowledge::lists;
use crate::secrets::holds_secrets;

/// As many as Linux follows before it gives up.
const MOST_LINKS: usize = 40;
/// Past this depth nothing is looked up: no system accepts such a path in one piece.
pub const DEEPEST: usize = 256;
const LONGEST_TEXT: u64 = 1 << 20;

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

/// Whether there is an entry of this name, be it a link that leads nowhere.
pub fn has_entry(path: &Path) -> bool {
    !is_share(path) && path.symlink_metadata().is_ok()
}

pub fn is_folder(path: &Path) -> bool {
    !is_share(path) && path.is_dir()
}

/// The text of a plain file, unless it is too long to be settings.
pub fn small_text(path: &Path) -> Option<String> {
    if is_share(path) || !path.metadata().is_ok_and(|it| it.is_file() && it.len() <= LONGEST_TEXT) {
        return None;
    }
    Some(String::from_utf8_lossy(&std::fs::read(path).ok()?).into_owned())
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
    pub fn inner(&self, path: &Path) -> String {
        let inner = path.strip_prefix(&self.root).unwrap_or(path);
        format!("/{}", inner.to_string_lossy().replace('\\', "/"))
    }

    /// The path as a card shows it.
    pub fn name_of(&self, path: &Path) -> String {
        match path.strip_prefix(&self.root) {
            Ok(inner) if inner.as_os_str().is_empty() => ".".to_owned(),
            inner => crate::reach::slashed(inner.unwrap_or(path)),
        }
    }

    /// Whether the folder is an installed package, or the packed objects of a repository. A search
    /// prints none of the user's secrets from there.
    pub fn is_published(&self, folder: &Path) -> bool {
        lists::has("published-folders", &self.inner(folder))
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
