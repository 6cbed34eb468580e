//! Commands on what goes with a chat's next message.

use std::io::ErrorKind;
use std::path::Path;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use sightline_model::{
    AttachmentId, Chip, EntryKind, Error, OsPath, Pair, Project, ProjectId, ProjectPath, Result,
    ThreadId,
};
use sightline_prompt::{Hidden, Upload};
use sightline_store::{attachments, projects};
use sightline_support::blocking;
use sightline_threads::{Action, Unsent};

use crate::app::Core;
use crate::commands::bad_request;
use crate::commands::tabs::chat_of;
use crate::desktop::event::Event;

impl Core {
    /// Reads nothing from disk: the agent inspects the path itself. If the project's last selected
    /// tab is a running terminal, the path goes to its prompt.
    pub async fn add_to_context(
        &self,
        project: ProjectId,
        path: ProjectPath,
        kind: EntryKind,
    ) -> Result<()> {
        let chip = Chip::new(path.clone(), kind)?;
        let find = move |db: &_| {
            let front =
                sightline_store::tabs::last_selected(db, Some(project), |it| it.parent.is_none())?;
            Ok((front, projects::get(db, project)?))
        };
        let (front, project) = self.store.run(find).await?;
        let pasted = match front {
            Some(front) => {
                self.threads.act(&self.caller(), &front, Action::PastePath(path.clone())).await
            }
            None => Err(Error::TerminalNotRunning),
        };
        let to_terminal = pasted.is_ok();
        if matches!(pasted, Err(Error::TerminalNotRunning)) {
            let thread = self.rearrange(move |db| chat_of(db, project.id)).await?;
            self.threads.act(&self.caller(), &thread, Action::AddChip(chip)).await?;
        } else {
            pasted?;
        }
        self.desktop.show(Event::Added { project, path, to_terminal });
        Ok(())
    }

    /// For `sightline add`. Each goes to the project in front if that holds it, and otherwise to
    /// the innermost known one that does. If one can't be added, none is.
    pub(crate) async fn add_from_outside(&self, entries: Vec<(OsPath, EntryKind)>) -> Result<()> {
        let mut known = self.store.run(|db| projects::recent(db, u32::MAX)).await?;
        known.sort_by_key(|project| std::cmp::Reverse(project.root().as_os_str().len()));
        known.splice(..0, self.workspace().await?.project);
        let place = |(path, kind): (OsPath, EntryKind)| {
            let (project, path) = holder(&known, &path.0)?;
            Ok((project, Chip::new(path, kind)?))
        };
        for (project, chip) in entries.into_iter().map(place).collect::<Result<Vec<_>>>()? {
            self.add_to_context(project, chip.path, chip.kind).await?;
        }
        Ok(())
    }

    pub async fn remove_chip(&self, thread: ThreadId, path: ProjectPath) -> Result<()> {
        self.threads.act(&self.caller(), &thread, Action::RemoveChip(path)).await
    }

    pub async fn pin_chip(&self, thread: ThreadId, path: ProjectPath, pinned: bool) -> Result<()> {
        self.threads.act(&self.caller(), &thread, Action::Pin(path, pinned)).await
    }

    /// Those of the chips' `paths` that lead to nothing now. Such a chip is still sent.
    pub async fn missing_paths(
        &self,
        project: ProjectId,
        mut paths: Vec<ProjectPath>,
    ) -> Result<Vec<ProjectPath>> {
        self.in_project(project, move |root| {
            paths.retain(|path| is_missing(&path.unresolved(root)));
            Ok(paths)
        })
        .await
    }

    /// So that the UI need not read a file that would be refused.
    pub async fn check_attachment(&self, name: String, size: u64) -> Result<()> {
        Upload::check_size(&name, size)
    }

    pub async fn attach(&self, thread: ThreadId, name: String, base64: String) -> Result<()> {
        let decode =
            move || Upload::new(name, BASE64_STANDARD.decode(base64).map_err(bad_request)?);
        self.threads.act(&self.caller(), &thread, Action::Attach(blocking(decode).await?)).await
    }

    pub async fn attach_file(&self, thread: ThreadId, path: OsPath) -> Result<()> {
        let upload = blocking(move || Upload::read(&path.0)).await?;
        self.threads.act(&self.caller(), &thread, Action::Attach(upload)).await
    }

    pub async fn detach(&self, thread: ThreadId, id: AttachmentId) -> Result<()> {
        self.threads.act(&self.caller(), &thread, Action::Detach(id)).await
    }

    /// In Base64.
    pub async fn attachment_bytes(&self, id: AttachmentId) -> Result<String> {
        self.store.run(move |db| Ok(BASE64_STANDARD.encode(attachments::get(db, &id)?))).await
    }

    /// What `send` would put in the hidden block.
    pub async fn preview(
        &self,
        thread: ThreadId,
        text: String,
        view: Option<Vec<Pair>>,
    ) -> Result<Hidden> {
        self.threads.preview(&self.caller(), &thread, Unsent::Typed { text, view }).await
    }

    pub async fn preview_queued(&self, thread: ThreadId, id: String) -> Result<Hidden> {
        self.threads.preview(&self.caller(), &thread, Unsent::Queued(id)).await
    }
}

fn holder(projects: &[Project], path: &Path) -> Result<(ProjectId, ProjectPath)> {
    let found = projects.iter().find_map(|it| Some((it.id, ProjectPath::below(it.root(), path)?)));
    found.ok_or_else(|| Error::InNoProject { path: path.display().to_string() })
}

/// A path that merely can't be read isn't missing.
fn is_missing(path: &Path) -> bool {
    path.metadata()
        .is_err_and(|error| matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory))
}
