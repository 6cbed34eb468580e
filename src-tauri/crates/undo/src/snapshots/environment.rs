//! The things outside a project that decide which of its files a snapshot covers.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use sightline_exec::Spawner;
use sightline_files::DataFolder;

use crate::snapshots::repositories::{RepositoryCache, RepositoryInfo};

/// The user's home folder, Sightline's data folder, and access to git.
pub struct ScanEnvironment {
    home: PathBuf,
    data_folder: PathBuf,
    repositories: RepositoryCache,
}

impl ScanEnvironment {
    pub fn new(spawner: Arc<Spawner>, data: DataFolder) -> Self {
        Self {
            home: spawner.home().to_owned(),
            data_folder: data.path().to_owned(),
            repositories: RepositoryCache::new(spawner, data),
        }
    }

    #[cfg(test)]
    pub(crate) fn without_git(data_folder: &Path) -> Self {
        Self {
            home: PathBuf::new(),
            data_folder: data_folder.to_owned(),
            repositories: RepositoryCache::default(),
        }
    }

    pub(crate) fn home(&self) -> &Path {
        &self.home
    }

    /// Sightline's own folder. A project can contain it, and then snapshots skip it.
    pub(crate) fn data_folder(&self) -> &Path {
        &self.data_folder
    }

    pub(crate) fn repositories(&self) -> &RepositoryCache {
        &self.repositories
    }

    /// The repository whose `.git` is in `repository_root`. This may run git, and blocks.
    pub(crate) fn repository(&self, repository_root: &Path) -> Arc<RepositoryInfo> {
        self.repositories.get(repository_root, &self.home)
    }
}
