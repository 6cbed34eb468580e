//! A path inside a project, which by construction can't name anything outside it.

use std::ffi::{OsStr, OsString};
use std::path::{Component, Path, PathBuf};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::encoding::{decode, encode};
use crate::error::{Error, Result};

/// A path below a project's root, with `/` between its names. The root's path is empty.
#[derive(
    Debug, Clone, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, TS,
)]
#[serde(try_from = "String")]
pub struct ProjectPath(String);

impl TryFrom<String> for ProjectPath {
    type Error = Error;

    fn try_from(text: String) -> Result<Self> {
        let names = text.split('/').filter(|name| !matches!(*name, "" | "."));
        let names: Vec<OsString> = names.map(decode).collect();
        if text.starts_with('/') || !names.iter().all(|name| is_one_name(name)) {
            return Err(Error::OutsideProject { path: text });
        }
        Ok(Self(names.into_iter().map(encode).collect::<Vec<_>>().join("/")))
    }
}

impl ProjectPath {
    /// Returns the path as text, or `None` if some of it is not Unicode.
    pub fn as_text(&self) -> Option<&str> {
        (!self.0.contains('\0')).then_some(&self.0)
    }

    /// Returns the path for display, with whatever is not Unicode replaced.
    pub fn to_display_string(&self) -> String {
        decode(&self.0).to_string_lossy().into_owned()
    }

    /// Returns the last name of the path.
    pub fn name(&self) -> &str {
        self.0.rsplit('/').next().unwrap_or_default()
    }

    /// Returns the folder that holds the path, or `None` for the root.
    pub fn parent(&self) -> Option<Self> {
        let parent = self.0.rsplit_once('/').map_or("", |(parent, _)| parent);
        (!self.0.is_empty()).then(|| Self(parent.to_owned()))
    }

    /// Returns the path itself, then each folder above it, up to the root.
    pub fn ancestors(&self) -> impl Iterator<Item = Self> + use<> {
        std::iter::successors(Some(self.clone()), Self::parent)
    }

    /// Appends `name`, which must come from the system or have passed `is_one_name`.
    pub fn child(&self, name: &OsStr) -> Self {
        let name = encode(name.to_owned());
        Self(if self.0.is_empty() { name } else { format!("{}/{name}", self.0) })
    }

    /// Makes `path` relative to `root`. The path must come from a walk of `root` or from the file
    /// system, because it is not checked for `..`.
    pub fn relative_to(root: &Path, path: &Path) -> Option<Self> {
        let text = encode(path.strip_prefix(root).ok()?.into());
        Some(Self(if cfg!(windows) { text.replace('\\', "/") } else { text }))
    }

    /// Whether this path is `other`, or inside it.
    pub fn is_within(&self, other: &Self) -> bool {
        let rest = self.0.strip_prefix(&other.0);
        rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('/') || other.0.is_empty())
    }

    /// Returns the encoded text under which the path is stored and sent.
    pub fn as_encoded(&self) -> &str {
        &self.0
    }

    /// Joins the path to `root`, without looking at the disk.
    pub fn join_to(&self, root: &Path) -> PathBuf {
        let mut path = root.to_owned();
        path.extend(self.0.split_terminator('/').map(decode));
        path
    }

    /// Returns where the entry itself is on disk, for renaming or deleting it. A final link is not
    /// followed.
    pub fn resolve_entry(&self, root: &Path) -> Result<PathBuf> {
        let parent = self.parent().ok_or(Error::NameInvalid { name: String::new() })?;
        Ok(parent.resolve(root)?.join(decode(self.name())))
    }

    /// Returns where the path is on disk with every link followed. Fails if that is outside `root`.
    pub fn resolve(&self, root: &Path) -> Result<PathBuf> {
        let path = self.join_to(root);
        let real = dunce::canonicalize(&path).map_err(Error::file_failed("read", &path))?;
        if real.starts_with(root) {
            Ok(real)
        } else {
            Err(Error::OutsideProject { path: self.to_display_string() })
        }
    }
}

/// Trims a file name that the user typed. Returns `None` if it is no valid name.
pub fn parse_typed_name(typed: &str) -> Option<&str> {
    let name = typed.trim();
    // On Windows a colon would name a stream inside another file.
    let forbidden = |c| matches!(c, '/' | '\\') || cfg!(windows) && c == ':';
    (is_one_name(name.as_ref()) && !name.contains(forbidden)).then_some(name)
}

/// Whether `name` is a single name: not `.`, `..` or a drive, and without a separator or a NUL.
fn is_one_name(name: &OsStr) -> bool {
    if name.as_encoded_bytes().contains(&0) {
        return false;
    }
    let mut parts = Path::new(name).components();
    matches!((parts.next(), parts.next()), (Some(Component::Normal(only)), None) if only == name)
}

/// Whether a directory entry is a folder or a file.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum EntryKind {
    Folder,
    File,
}

impl EntryKind {
    pub fn from_is_folder(is_folder: bool) -> Self {
        if is_folder { Self::Folder } else { Self::File }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str) -> Result<ProjectPath> {
        text.to_owned().try_into()
    }

    #[test]
    fn spellings_of_one_path_are_equal() {
        for text in ["src/a.ts", "./src//a.ts", "src/./a.ts/", "src/\u{0}0061.ts"] {
            assert_eq!(parse(text).unwrap().as_text(), Some("src/a.ts"), "{text:?}");
        }
    }

    #[test]
    fn a_project_path_cannot_name_what_is_outside() {
        for text in ["/etc", "..", "a/../../b", "\u{0}002e\u{0}002e/a", "a\u{0}002f..\u{0}002f.."] {
            assert!(parse(text).is_err(), "{text:?}");
        }
    }
}
