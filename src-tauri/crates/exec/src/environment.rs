//! The set of variables that a process starts with, and the search for a program on its PATH.
//!
//! Programs get the environment of the user's login shell. An app that is started from the desktop
//! has a bare PATH, and the keys and version managers that agents need come from startup files.
//!
//! Every variable of the user's is shown to the masker, which learns the secret ones.

use std::collections::BTreeMap;
use std::env;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use sightline_mask::{register_secret, register_variable};
use sightline_model::parse_typed_path;

/// The variables that the app's bundle or the desktop sets for the app, and that would mislead a child.
const LAUNCH_VARIABLES: [&str; 9] = [
    "APPDIR",
    "APPIMAGE",
    "ARGV0",
    "OWD",
    "DESKTOP_STARTUP_ID",
    "GIO_LAUNCHED_DESKTOP_FILE",
    "GIO_LAUNCHED_DESKTOP_FILE_PID",
    "XDG_ACTIVATION_TOKEN",
    "__CFBundleIdentifier",
];

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Environment(BTreeMap<OsString, OsString>);

impl<K: Into<OsString>, V: Into<OsString>> FromIterator<(K, V)> for Environment {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(variables: I) -> Self {
        let environment =
            Self(variables.into_iter().map(|(name, value)| (name.into(), value.into())).collect());
        for (name, value) in environment.variables() {
            register_variable(&name.to_string_lossy(), &value.to_string_lossy());
        }
        environment
    }
}

impl Environment {
    /// This process's own environment, as the user's programs should see it.
    pub fn inherited() -> Self {
        env::vars_os().collect::<Self>().without_bundle()
    }

    fn without_bundle(mut self) -> Self {
        // An AppImage puts its own folders in front of PATH, LD_LIBRARY_PATH and many more.
        let bundle = self.get("APPIMAGE").and(self.get("APPDIR")).map(PathBuf::from);
        self.0.retain(|name, _| !LAUNCH_VARIABLES.iter().any(|launch| name == launch));
        if let Some(bundle) = bundle.filter(|bundle| bundle.is_absolute()) {
            self.0.retain(|_, value| {
                let (inside, outside): (Vec<_>, Vec<_>) =
                    env::split_paths(value).partition(|entry| entry.starts_with(&bundle));
                if !inside.is_empty() {
                    let named = outside.iter().filter(|entry| !entry.as_os_str().is_empty());
                    *value = env::join_paths(named).unwrap_or_default();
                }
                inside.is_empty() || !value.is_empty()
            });
        }
        self
    }

    pub fn get(&self, name: &str) -> Option<&OsStr> {
        self.0
            .iter()
            .find(|(known, _)| is_same_name(known, name))
            .map(|(_, value)| value.as_os_str())
    }

    pub fn variables(&self) -> impl Iterator<Item = (&OsString, &OsString)> {
        self.0.iter()
    }

    /// Adds variables, each of which replaces one of the same name.
    pub fn with_variables(mut self, variables: &BTreeMap<String, String>) -> Self {
        for (name, value) in variables {
            register_variable(name, value);
            self.set(name, value.as_ref());
        }
        self
    }

    /// Removes variables that hold secrets, and has their values masked.
    pub fn without_secrets<'a>(mut self, names: impl IntoIterator<Item = &'a str>) -> Self {
        for name in names {
            if let Some(value) = self.get(name) {
                register_secret(&value.to_string_lossy());
            }
            self.remove(name);
        }
        self
    }

    /// Puts `folder` at the start of PATH.
    pub fn with_first_on_path(self, folder: PathBuf) -> Self {
        let mut folders = self.path_folders();
        folders.insert(0, folder);
        self.with_path(folders)
    }

    /// Puts `folder` at the end of PATH.
    pub fn with_last_on_path(self, folder: PathBuf) -> Self {
        let mut folders = self.path_folders();
        folders.push(folder);
        self.with_path(folders)
    }

    /// The folders to look for a command in. A relative one would mean the project's own
    /// folder, where a clone could plant a program, so those are left out.
    pub fn search_path(&self) -> OsString {
        let folders = self.path_folders().into_iter();
        env::join_paths(folders.filter(|folder| folder.is_absolute())).unwrap_or_default()
    }

    /// Finds a command's program on the disk. A relative path is taken to be below the home folder,
    /// never below the project's.
    pub fn find_program(&self, command: &str, home: &Path) -> Option<PathBuf> {
        let command = parse_typed_path(command, home);
        which::which_in(command, Some(self.search_path()), home).ok()
    }

    /// The command of the user's shell. The shell needs no login flag, because this environment is
    /// already that of a login shell.
    pub fn shell(&self) -> String {
        let chosen = self.get("SHELL").map(Path::new).filter(|it| cfg!(unix) && it.is_absolute());
        let default = if cfg!(windows) { "powershell" } else { "/bin/sh" };
        chosen.and_then(Path::to_str).unwrap_or(default).to_owned()
    }

    /// Sets a variable without showing it to the masker.
    pub(crate) fn set(&mut self, name: &str, value: &OsStr) {
        self.remove(name);
        self.0.insert(name.into(), value.to_owned());
    }

    pub(crate) fn remove(&mut self, name: &str) {
        self.0.retain(|known, _| !is_same_name(known, name));
    }

    fn path_folders(&self) -> Vec<PathBuf> {
        env::split_paths(self.get("PATH").unwrap_or_default()).collect()
    }

    fn with_path(mut self, mut folders: Vec<PathBuf>) -> Self {
        folders.retain(|folder| !folder.as_os_str().is_empty());
        if let Ok(path) = env::join_paths(folders) {
            self.set("PATH", &path);
        }
        self
    }
}

/// Windows ignores the case of a variable's name.
fn is_same_name(known: &OsStr, name: &str) -> bool {
    known == name || cfg!(windows) && known.eq_ignore_ascii_case(name)
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn an_appimage_leaves_no_trace() {
        let inside = Environment::from_iter([
            ("APPIMAGE", "/opt/s.AppImage"),
            ("APPDIR", "/mnt/s"),
            ("PATH", "/mnt/s/usr/bin:/usr/bin:/mnt/sdk"),
            ("LD_LIBRARY_PATH", "/mnt/s/usr/lib:"),
            ("URL", "https://example.com::1"),
            ("EMPTY", ""),
        ]);
        let outside =
            [("PATH", "/usr/bin:/mnt/sdk"), ("URL", "https://example.com::1"), ("EMPTY", "")];
        assert_eq!(inside.without_bundle(), Environment::from_iter(outside));
    }

    #[test]
    fn relative_folders_are_not_searched() {
        let environment = Environment::from_iter([("PATH", ".:/bin::node_modules/.bin:/opt")]);
        assert_eq!(environment.search_path(), "/bin:/opt");
    }
}
