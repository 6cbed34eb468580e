//! What a start of the program was asked to do. If an app is already running, that app does it.

use std::io;
use std::path::{Path, PathBuf, absolute};

use serde::{Deserialize, Serialize};
use sightline_files::picker;
use sightline_guard::ChatLink;
use sightline_model::{EntryKind, Error, OsPath, Result, ThreadId};

use crate::client::Client;
use crate::workflows::{context, links, projects, thread_removal};

/// A start's request. Its constructors resolve relative paths, because the running app has another
/// working folder.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum LaunchRequest {
    /// Show the window.
    #[default]
    Show,
    /// Open this folder as a project.
    Open(OsPath),
    /// Follow this `sightline:` link.
    Link(String),
    /// Add these paths to a chat's context.
    Add(Vec<(OsPath, EntryKind)>),
    /// Delete these threads.
    Delete(Vec<ThreadId>),
}

impl LaunchRequest {
    /// The request for an argument that is a folder or a link.
    pub fn open(argument: &Path) -> Result<Self> {
        if let Some(link) = argument.to_str().filter(|text| ChatLink::is_link(text)) {
            ChatLink::parse(link, Path::new(""))?;
            return Ok(Self::Link(link.to_owned()));
        }
        sightline_files::remote::refuse(argument)?;
        let folder =
            absolute(argument).map_err(|error| Error::directory_unreadable(argument, error))?;
        Ok(Self::Open(OsPath(picker::project_folder(&folder)?)))
    }

    pub fn add(paths: &[PathBuf]) -> Result<Self> {
        let entries =
            paths.iter().map(|path| resolve_entry(path).map_err(Error::file_failed("read", path)));
        entries.collect::<Result<_>>().map(Self::Add)
    }

    pub async fn run(self, client: &Client) -> Result<()> {
        match self {
            Self::Show => Ok(()),
            Self::Open(folder) => projects::open(client, folder).await,
            Self::Link(link) => links::follow(client, &link).await,
            Self::Add(entries) => context::add_absolute_paths(client, entries).await,
            Self::Delete(threads) => thread_removal::delete(client.host(), threads).await,
        }
    }

    /// Whether the window comes to the front. Otherwise the user stays in their editor or terminal.
    pub fn needs_window(&self) -> bool {
        matches!(self, Self::Show | Self::Open(_) | Self::Link(_))
    }
}

fn resolve_entry(path: &Path) -> io::Result<(OsPath, EntryKind)> {
    let kind = if path.metadata()?.is_dir() { EntryKind::Folder } else { EntryKind::File };
    let path = absolute(path)?;
    let resolved = match (kind, path.parent(), path.file_name()) {
        // A link to a file is added under its own name, as it is in the tree.
        (EntryKind::File, Some(folder), Some(name)) => dunce::canonicalize(folder)?.join(name),
        _ => dunce::canonicalize(&path)?,
    };
    Ok((OsPath(resolved), kind))
}
