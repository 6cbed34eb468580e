//! The files that are open in a project's viewer.

use serde::Serialize;
use sightline_model::ProjectPath;
use ts_rs::TS;

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, TS)]
pub struct FileTabs {
    pub tabs: Vec<FileTab>,
    pub selected: Option<ProjectPath>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct FileTab {
    pub path: ProjectPath,
    /// The tab is only a preview, so the next file that is opened takes its place.
    pub passing: bool,
    /// The file has unsaved edits.
    pub edited: bool,
}
