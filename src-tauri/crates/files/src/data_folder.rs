//! The app's data folder, which holds everything that the app reads and writes about itself.

use std::fs::DirBuilder;
use std::path::{Path, PathBuf};

use sightline_locale::Phrase;
use sightline_model::{Cause, Error, Result};

#[derive(Debug, Clone)]
pub struct DataFolder(PathBuf);

impl DataFolder {
    /// The folder `chosen`, or else the platform's usual one. Nothing is created yet.
    pub fn locate(chosen: Option<&Path>) -> Result<Self> {
        let default_path = || dirs::data_local_dir().map(|data| data.join("sightline"));
        let Some(path) = chosen.map(Path::to_owned).or_else(default_path) else {
            return Err(Self("~".into()).unusable(Phrase::new("cause-no-home")));
        };
        std::path::absolute(&path).map(Self).map_err(|error| Self(path).unusable(error))
    }

    /// Creates the folder, private to the user, and returns it with its canonical path.
    pub fn create(self) -> Result<Self> {
        let mut builder = DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        let created = builder.recursive(true).create(&self.0);
        #[cfg(unix)]
        self.restrict_to_owner();
        created
            .and_then(|()| dunce::canonicalize(&self.0))
            .map(Self)
            .map_err(|error| self.unusable(error))
    }

    /// Takes other users' access away, because the user may have created the folder to put
    /// `settings.toml` in it. A folder that is shared by design, as `/tmp` is, stays shared, and so
    /// does one on a drive without modes.
    #[cfg(unix)]
    fn restrict_to_owner(&self) {
        use std::os::unix::fs::PermissionsExt;
        const STICKY: u32 = 0o1000;
        let Ok(metadata) = self.0.metadata() else {
            return;
        };
        let mode = metadata.permissions().mode();
        if metadata.is_dir() && mode & 0o077 != 0 && mode & STICKY == 0 {
            let _ = std::fs::set_permissions(&self.0, PermissionsExt::from_mode(mode & !0o077));
        }
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    pub fn settings(&self) -> PathBuf {
        self.0.join("settings.toml")
    }

    pub fn database(&self) -> PathBuf {
        self.0.join("sightline.db")
    }

    /// The agents that Sightline has installed, and their Node.js.
    pub fn agents(&self) -> PathBuf {
        self.0.join("agents")
    }

    /// Returns an empty folder, in which a process can start without running any project's hooks.
    pub fn create_empty_folder(&self) -> Result<PathBuf> {
        let folder = self.agents().join("empty");
        std::fs::create_dir_all(&folder).map_err(Error::file_failed("create", &folder))?;
        Ok(folder)
    }

    pub fn worktrees(&self) -> PathBuf {
        self.0.join("worktrees")
    }

    /// The journals of the commits and merges that are running, or were interrupted.
    pub fn git_journals(&self) -> PathBuf {
        self.0.join("git")
    }

    /// The built-in agent's stored conversations.
    pub fn memories(&self) -> PathBuf {
        self.0.join("memory")
    }

    /// The sandboxes' temporary folders and download caches.
    pub fn sandboxes(&self) -> PathBuf {
        self.0.join("sandbox")
    }

    pub fn backups(&self) -> PathBuf {
        self.0.join("backups")
    }

    pub fn preferences(&self) -> PathBuf {
        self.0.join("preferences.json")
    }

    pub fn logs(&self) -> PathBuf {
        self.0.join("logs")
    }

    pub fn webview(&self) -> PathBuf {
        self.0.join("webview")
    }

    /// The error that says that this folder can't be used.
    pub fn unusable(&self, cause: impl Into<Cause>) -> Error {
        Error::DataFolderUnusable { path: self.0.display().to_string(), cause: cause.into() }
    }
}
