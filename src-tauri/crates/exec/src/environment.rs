//! The environment that agents start with: that of the user's login shell.
//!
//! An app started from the desktop has a bare PATH, and the keys and version managers that
//! agents need are set up in the shell's startup files.
//!
//! Every variable that enters an environment is shown to the masker, which learns the secret ones.

use std::collections::BTreeMap;
use std::env;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use sightline_mask::learn_variable;
use sightline_model::{Result, from_typed};

use crate::login_shell::ask;

/// Set for the app by its bundle or by the desktop that launched it. They would mislead a child.
const PRIVATE: [&str; 9] = [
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
            learn_variable(&name.to_string_lossy(), &value.to_string_lossy());
        }
        environment
    }
}

impl Environment {
    /// This process's own, as the user's programs should see it.
    pub fn inherited() -> Self {
        env::vars_os().collect::<Self>().without_bundle()
    }

    fn without_bundle(mut self) -> Self {
        // An AppImage puts its own folders in front of PATH, LD_LIBRARY_PATH and many more.
        let bundle = self.get("APPIMAGE").and(self.get("APPDIR")).map(PathBuf::from);
        self.0.retain(|name, _| !PRIVATE.iter().any(|private| name == private));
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
        let same =
            |known: &OsString| known == name || cfg!(windows) && known.eq_ignore_ascii_case(name);
        self.0.iter().find(|(known, _)| same(known)).map(|(_, value)| value.as_os_str())
    }

    pub fn variables(&self) -> impl Iterator<Item = (&OsString, &OsString)> {
        self.0.iter()
    }

    pub fn with(mut self, more: &BTreeMap<String, String>) -> Self {
        for (name, value) in more {
            learn_variable(name, value);
            self.0.retain(|known, _| !(cfg!(windows) && known.eq_ignore_ascii_case(name)));
            self.0.insert(name.into(), value.into());
        }
        self
    }

    /// With one more folder on PATH, as its first or its last.
    pub fn with_folder(mut self, folder: PathBuf, first: bool) -> Self {
        let mut folders: Vec<_> = env::split_paths(self.get("PATH").unwrap_or_default()).collect();
        folders.insert(if first { 0 } else { folders.len() }, folder);
        folders.retain(|folder| !folder.as_os_str().is_empty());
        if let Ok(path) = env::join_paths(folders) {
            self.0.retain(|name, _| !(cfg!(windows) && name.eq_ignore_ascii_case("PATH")));
            self.0.insert("PATH".into(), path);
        }
        self
    }

    /// The folders to look for a command in. A relative one would mean the project's own
    /// folder, where a clone could plant a program, so those are left out.
    pub fn search_path(&self) -> OsString {
        let folders = env::split_paths(self.get("PATH").unwrap_or_default());
        env::join_paths(folders.filter(|folder| folder.is_absolute())).unwrap_or_default()
    }

    /// A relative command is below the home folder, never below the project's.
    pub fn find(&self, command: &str, home: &Path) -> Option<PathBuf> {
        let command = from_typed(command, home);
        which::which_in(command, Some(self.search_path()), home).ok()
    }

    /// `program`, to be run with exactly these variables, no input and no console window.
    pub fn command(&self, program: &Path) -> tokio::process::Command {
        let mut command = tokio::process::Command::new(program);
        command.env_clear().envs(self.variables()).stdin(std::process::Stdio::null());
        #[cfg(windows)]
        command.creation_flags(windows::Win32::System::Threading::CREATE_NO_WINDOW.0);
        command
    }

    /// What the login shell makes of this environment. Without a shell, that is this one.
    #[cfg(unix)]
    pub async fn after_login(&self, home: &Path) -> Result<Self> {
        let Some(shell) = self.get("SHELL").filter(|shell| !shell.is_empty()) else {
            return Ok(self.clone());
        };
        let mut after = ask(shell.as_ref(), self, home).await?;
        after.0.retain(|name, _| !["PWD", "OLDPWD", "SHLVL", "_"].iter().any(|own| name == own));

        // /etc/profile often starts PATH afresh, which would lose what a terminal had added.
        let mut folders: Vec<_> = env::split_paths(after.get("PATH").unwrap_or_default()).collect();
        for folder in env::split_paths(&self.search_path()) {
            if !folders.contains(&folder) {
                folders.push(folder);
            }
        }
        folders.retain(|folder| !folder.as_os_str().is_empty());
        after.0.insert("PATH".into(), env::join_paths(folders).unwrap_or_default());
        Ok(after)
    }

    /// Windows gives every program the user's whole environment.
    #[cfg(windows)]
    pub async fn after_login(&self, _home: &Path) -> Result<Self> {
        Ok(self.clone())
    }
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

/// Not as a login shell: the environment is that of one already.
pub fn shell(environment: &Environment) -> String {
    let own = environment.get("SHELL").map(Path::new).filter(|it| cfg!(unix) && it.is_absolute());
    let usual = if cfg!(windows) { "powershell" } else { "/bin/sh" };
    own.and_then(Path::to_str).unwrap_or(usual).to_owned()
}
