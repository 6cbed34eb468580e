//! Where everything that the app reads and writes about itself lives.

use std::fs::DirBuilder;
use std::path::{Path, PathBuf};

use sightline_locale::Phrase;
use sightline_model::{Cause, Error, Result};

#[derive(Debug, Clone)]
pub struct DataFolder(PathBuf);

impl DataFolder {
    /// `chosen`, or the platform's usual place. Nothing is made yet.
    pub fn locate(chosen: Option<&Path>) -> Result<Self> {
        let usual = || dirs::data_local_dir().map(|data| data.join("sightline"));
        let Some(path) = chosen.map(Path::to_owned).or_else(usual) else {
            return Err(Self("~".into()).unusable(Phrase::new("cause-no-home")));
        };
        std::path::absolute(&path).map(Self).map_err(|error| Self(path).unusable(error))
    }

    /// Makes the folder, private to the user, and settles on its one real spelling.
    pub fn create(self) -> Result<Self> {
        let mut builder = DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        let made = builder.recursive(true).create(&self.0);
        #[cfg(unix)]
        self.shut_others_out();
        made.and_then(|()| dunce::canonicalize(&self.0)).map(Self).map_err(|e| self.unusable(e))
    }

    /// The user may have made the folder, to put `settings.toml` in it. One that is shared by
    /// design, as `/tmp` is, stays so, and so does one on a drive without modes.
    #[cfg(unix)]
    fn shut_others_out(&self) {
        use std::os::unix::fs::PermissionsExt;
        const STICKY: u32 = 0o1000;
        let mode =
            self.0.metadata().ok().filter(|it| it.is_dir()).map(|it| it.permissions().mode());
        if let Some(mode) = mode.filter(|mode| mode & 0o077 != 0 && mode & STICKY == 0) {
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

    pub fn worktrees(&self) -> PathBuf {
        self.0.join("worktrees")
    }

    /// Of the commits and merges that are running, or were interrupted.
    pub fn git_journals(&self) -> PathBuf {
        self.0.join("git")
    }

    /// Of the built-in agent's conversations.
    pub fn memories(&self) -> PathBuf {
        self.0.join("memory")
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

    pub fn unusable(&self, cause: impl Into<Cause>) -> Error {
        Error::DataFolderUnusable { path: self.0.display().to_string(), cause: cause.into() }
    }
}

/// Tells a file from another that has taken its name.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct FileId {
    device: u64,
    inode: u64,
}

impl FileId {
    #[cfg(unix)]
    pub fn at(path: &Path) -> Option<Self> {
        use std::os::unix::fs::MetadataExt;
        let found = path.metadata().ok()?;
        Some(Self { device: found.dev(), inode: found.ino() })
    }

    /// Windows lets nothing take the name of an open database, so all files count as the same.
    #[cfg(windows)]
    pub fn at(path: &Path) -> Option<Self> {
        path.exists().then_some(Self { device: 0, inode: 0 })
    }
}
