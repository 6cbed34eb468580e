//! Paths that keep the system's own value on their way through JSON and SQLite.
//!
//! A path is written as its text. Whatever in it is not Unicode (a stray byte on Unix, half a
//! surrogate pair on Windows) is written as NUL and four hex digits. No path holds a NUL, so
//! that spelling is never ambiguous.

use std::ffi::{OsStr, OsString};
use std::path::{Component, Path, PathBuf};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::error::{Error, Result};

/// Any path, or a single name.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(into = "String", from = "String")]
#[ts(type = "string")]
pub struct OsPath(pub PathBuf);

impl From<OsPath> for String {
    fn from(path: OsPath) -> Self {
        encode(path.0.into_os_string())
    }
}

impl From<String> for OsPath {
    fn from(text: String) -> Self {
        Self(decode(&text).into())
    }
}

/// A path below a project's root, with `/` between its names. Empty for the root itself.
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
    /// The path as text, unless some of it is not Unicode.
    pub fn as_text(&self) -> Option<&str> {
        (!self.0.contains('\0')).then_some(&self.0)
    }

    /// For messages only: what is not Unicode is replaced.
    pub fn readable(&self) -> String {
        decode(&self.0).to_string_lossy().into_owned()
    }

    /// The last name.
    pub fn name(&self) -> &str {
        self.0.rsplit('/').next().unwrap_or_default()
    }

    /// The folder that holds it. The root has none.
    pub fn parent(&self) -> Option<Self> {
        let parent = self.0.rsplit_once('/').map_or("", |(parent, _)| parent);
        (!self.0.is_empty()).then(|| Self(parent.to_owned()))
    }

    /// Itself, then each folder above it, up to the root.
    pub fn ancestors(&self) -> impl Iterator<Item = Self> + use<> {
        std::iter::successors(Some(self.clone()), Self::parent)
    }

    /// `name` comes from the system, or has passed `is_one_name`.
    pub fn child(&self, name: &OsStr) -> Self {
        let name = encode(name.to_owned());
        Self(if self.0.is_empty() { name } else { format!("{}/{name}", self.0) })
    }

    /// `path` is one that a walk from `root`, or the file system, has produced.
    pub fn below(root: &Path, path: &Path) -> Option<Self> {
        let text = encode(path.strip_prefix(root).ok()?.into());
        Some(Self(if cfg!(windows) { text.replace('\\', "/") } else { text }))
    }

    /// Whether this is `other`, or inside it.
    pub fn is_within(&self, other: &Self) -> bool {
        let rest = self.0.strip_prefix(&other.0);
        rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('/') || other.0.is_empty())
    }

    /// As it is stored and sent.
    pub fn spelling(&self) -> &str {
        &self.0
    }

    /// Joined to `root`, with no look at the disk.
    pub fn unresolved(&self, root: &Path) -> PathBuf {
        let mut path = root.to_owned();
        path.extend(self.0.split_terminator('/').map(decode));
        path
    }

    /// Where the entry itself is, for renaming or deleting it: a final link is not followed.
    pub fn entry(&self, root: &Path) -> Result<PathBuf> {
        let parent = self.parent().ok_or(Error::NameInvalid { name: String::new() })?;
        Ok(parent.resolve(root)?.join(decode(self.name())))
    }

    /// Where this is on disk with every link followed, provided that is still inside `root`.
    pub fn resolve(&self, root: &Path) -> Result<PathBuf> {
        let path = self.unresolved(root);
        let real = dunce::canonicalize(&path).map_err(Error::file_failed("read", &path))?;
        if real.starts_with(root) {
            Ok(real)
        } else {
            Err(Error::OutsideProject { path: self.readable() })
        }
    }
}

/// A name that the user typed, without the spaces around it.
pub fn typed_name(typed: &str) -> Option<&str> {
    let name = typed.trim();
    // On Windows a colon would name a stream inside another file.
    let forbidden = |c| matches!(c, '/' | '\\') || cfg!(windows) && c == ':';
    (is_one_name(name.as_ref()) && !name.contains(forbidden)).then_some(name)
}

/// False for `.`, `..`, a drive, and anything with a separator or a NUL.
fn is_one_name(name: &OsStr) -> bool {
    if name.as_encoded_bytes().contains(&0) {
        return false;
    }
    let mut parts = Path::new(name).components();
    matches!((parts.next(), parts.next()), (Some(Component::Normal(only)), None) if only == name)
}

fn encode(name: OsString) -> String {
    name.into_string().unwrap_or_else(|name| {
        let spell = |unit: std::result::Result<char, u16>| match unit {
            Ok(character) => character.to_string(),
            Err(stray) => format!("\0{stray:04x}"),
        };
        system::split(&name).into_iter().map(spell).collect()
    })
}

fn decode(text: &str) -> OsString {
    let mut pieces = text.split('\0');
    let mut units = system::units(pieces.next().unwrap_or_default());
    for piece in pieces {
        let escape = piece
            .split_at_checked(4)
            .and_then(|(hex, rest)| Some((system::Unit::from_str_radix(hex, 16).ok()?, rest)));
        // A NUL that begins no escape stays, and the system then refuses the path.
        let (unit, rest) = escape.unwrap_or((0, piece));
        units.push(unit);
        units.extend(system::units(rest));
    }
    system::join(units)
}

#[cfg(unix)]
mod system {
    use std::ffi::{OsStr, OsString};
    use std::os::unix::ffi::{OsStrExt, OsStringExt};

    pub type Unit = u8;

    pub fn split(name: &OsStr) -> Vec<Result<char, u16>> {
        let chunks = name.as_bytes().utf8_chunks();
        chunks
            .flat_map(|chunk| {
                let strays = chunk.invalid().iter().map(|&byte| Err(byte.into()));
                chunk.valid().chars().map(Ok).chain(strays)
            })
            .collect()
    }

    pub fn units(text: &str) -> Vec<Unit> {
        text.into()
    }

    pub fn join(units: Vec<Unit>) -> OsString {
        OsString::from_vec(units)
    }
}

#[cfg(windows)]
mod system {
    use std::ffi::{OsStr, OsString};
    use std::os::windows::ffi::{OsStrExt, OsStringExt};

    pub type Unit = u16;

    pub fn split(name: &OsStr) -> Vec<Result<char, u16>> {
        let units = char::decode_utf16(name.encode_wide());
        units.map(|unit| unit.map_err(|half| half.unpaired_surrogate())).collect()
    }

    pub fn units(text: &str) -> Vec<Unit> {
        text.encode_utf16().collect()
    }

    pub fn join(units: Vec<Unit>) -> OsString {
        OsString::from_wide(&units)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum EntryKind {
    Folder,
    File,
}

impl EntryKind {
    pub fn of(is_folder: bool) -> Self {
        if is_folder { Self::Folder } else { Self::File }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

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

    proptest! {
        #![proptest_config(sightline_test_support::seeded())]

        #[test]
        fn any_name_survives_the_trip(units in prop::collection::vec(1..=system::Unit::MAX, 0..12)) {
            let name = system::join(units);
            prop_assert_eq!(decode(&encode(name.clone())), name);
        }
    }
}
