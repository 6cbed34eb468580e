//! A project is a folder that the user has opened.

use std::path::Path;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::paths::OsPath;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
pub struct ProjectId(pub u32);

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct Project {
    pub id: ProjectId,
    pub name: OsPath,
    /// The folder's path with links resolved, so that each folder has one project.
    pub path: OsPath,
}

impl Project {
    pub fn new(id: ProjectId, path: OsPath) -> Self {
        let name = path.0.file_name().unwrap_or(path.0.as_os_str());
        Self { id, name: OsPath(name.into()), path }
    }

    pub fn root(&self) -> &Path {
        &self.path.0
    }
}
