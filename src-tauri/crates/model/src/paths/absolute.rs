//! Recognises absolute paths, and reads the paths that people type.

use std::path::{Path, PathBuf};

use super::os_path::OsPath;

/// Whether a path means the same whatever the process's working folder and drive are.
pub fn is_absolute(path: &Path) -> bool {
    if cfg!(windows) { is_absolute_on_windows(&path.to_string_lossy()) } else { path.is_absolute() }
}

/// Applies the rule of Windows to text, so that it can be tested on every platform.
fn is_absolute_on_windows(path: &str) -> bool {
    let path = path.replace('/', "\\");
    let has_drive =
        |path: &str| matches!(path.as_bytes(), [b'A'..=b'Z' | b'a'..=b'z', b':', b'\\', ..]);
    let has_share = |path: &str| {
        let mut names = path.split('\\');
        let mut next_is_name = || names.next().is_some_and(|name| !matches!(name, "" | "." | "?"));
        next_is_name() && next_is_name()
    };
    match path.strip_prefix(r"\\?\") {
        Some(rest) => has_drive(rest) || rest.strip_prefix(r"UNC\").is_some_and(has_share),
        None => has_drive(&path) || path.strip_prefix(r"\\").is_some_and(has_share),
    }
}

/// Reads a path as people type or paste it: with spaces or quotes around it, and with `~` for the
/// home folder.
pub fn parse_typed_path(typed: &str, home: &Path) -> PathBuf {
    let typed = typed.trim();
    let unquoted = [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’')]
        .into_iter()
        .find_map(|(open, close)| typed.strip_prefix(open)?.strip_suffix(close));
    let path = OsPath::from(unquoted.unwrap_or(typed).to_owned()).0;
    match path.strip_prefix("~") {
        Ok(rest) => home.components().chain(rest.components()).collect(),
        Err(_) => path,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn windows_paths_need_a_drive_with_its_root_or_a_share() {
        for path in [r"C:\", "c:/work", r"\\server\share", "//a/b/c", r"\\?\C:\a", r"\\?\UNC\a\b"] {
            assert!(is_absolute_on_windows(path), "{path}");
        }
        let partial = ["", "foo", r"\foo", "/foo", "C:", "C:foo", r"\\", r"\\server", r"\\server\"];
        for path in partial.into_iter().chain([r"\\\share", r"\\.\pipe", r"\\?\C:", r"\\?\UNC\a"]) {
            assert!(!is_absolute_on_windows(path), "{path}");
        }
    }

    #[test]
    fn a_pasted_path_loses_what_surrounds_it() {
        for (typed, path) in [
            ("  /a b/c \n", "/a b/c"),
            (" \"/a b/c \" ", "/a b/c "),
            ("'/a/it's'", "/a/it's"),
            ("“/a”", "/a"),
            ("~", "/home/me"),
            ("\"~/src\"", "/home/me/src"),
            ("~other", "~other"),
        ] {
            assert_eq!(parse_typed_path(typed, Path::new("/home/me")), Path::new(path), "{typed}");
        }
    }
}
