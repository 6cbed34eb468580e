//! The built-in agent's file tools, which run in the host and see only what its sandbox would show.
//! Every method blocks, and an error is text for the model.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use sightline_agent::{FileContents, SearchMatch};
use sightline_exec::Environment;
use sightline_processes::ChatSandbox;
use sightline_sandbox::{Blocked, FileView, SandboxFiles};
use tokio::runtime::Handle;
use tokio_util::sync::CancellationToken;

use crate::built_in::disk::{self, FileQuery};

pub(crate) struct AgentFiles {
    sandbox: Option<Arc<ChatSandbox>>,
    environment: Environment,
}

/// The disk as one tool call finds it.
struct DiskView<'a>(Option<(&'a ChatSandbox, SandboxFiles)>);

impl AgentFiles {
    pub fn new(sandbox: Option<Arc<ChatSandbox>>, environment: Environment) -> Self {
        Self { sandbox, environment }
    }

    pub(super) fn read(&self, path: &Path) -> Result<FileContents, String> {
        match self.view()?.read(path)? {
            FileView::Real(real) => disk::read(&real).map_err(|error| error.to_string()),
            // Writing says why a stand-in can't be changed.
            FileView::StandIn(text) => {
                Ok(FileContents::Text { text, version: String::new(), read_only: None })
            }
        }
    }

    pub(super) fn write(&self, path: &Path, text: String, version: &str) -> Result<(), String> {
        disk::write(&self.view()?.write(path)?, text, version).map_err(|error| error.to_string())
    }

    pub(super) fn list(&self, folder: &Path) -> Result<Vec<String>, String> {
        disk::list(&self.view()?.locate(folder)?).map_err(|error| error.to_string())
    }

    pub(super) fn find(
        &self,
        start: &Path,
        query: FileQuery<'_>,
        stop: &CancellationToken,
    ) -> Result<Vec<SearchMatch>, String> {
        let view = self.view()?;
        let real = view.locate(start)?;
        let as_seen = |path: &Path| -> PathBuf {
            start
                .components()
                .chain(path.strip_prefix(&real).unwrap_or(path).components())
                .collect()
        };
        let open = |path: &Path| view.try_read(&as_seen(path)).ok();
        let mut found = disk::find(&real, query, &open, stop).map_err(|error| error.to_string())?;
        for entry in &mut found {
            entry.path = as_seen(&entry.path);
        }
        Ok(found)
    }

    fn view(&self) -> Result<DiskView<'_>, String> {
        let Some(sandbox) = &self.sandbox else { return Ok(DiskView(None)) };
        let files = Handle::current().block_on(sandbox.get().files(&self.environment));
        Ok(DiskView(Some((sandbox, files.map_err(|error| error.to_string())?))))
    }
}

impl DiskView<'_> {
    fn try_read(&self, path: &Path) -> Result<FileView, Blocked> {
        self.0.as_ref().map_or(Ok(FileView::Real(path.into())), |(_, files)| files.read(path))
    }

    fn read(&self, path: &Path) -> Result<FileView, String> {
        self.try_read(path).map_err(|blocked| self.report(blocked))
    }

    /// Where the disk has a folder or a file that may be looked at.
    fn locate(&self, path: &Path) -> Result<PathBuf, String> {
        Ok(match self.read(path)? {
            FileView::Real(real) => real,
            FileView::StandIn(_) => path.to_owned(),
        })
    }

    fn write(&self, path: &Path) -> Result<PathBuf, String> {
        let real = self.0.as_ref().map_or(Ok(path.into()), |(_, files)| files.write(path));
        real.map_err(|blocked| self.report(blocked))
    }

    fn report(&self, blocked: Blocked) -> String {
        self.0.as_ref().map(|(sandbox, _)| sandbox.report_blocked(blocked)).unwrap_or_default()
    }
}
