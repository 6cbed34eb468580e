//! Opens, selects and closes tabs. All devices share the row of tabs, and each has its own selection.

use rusqlite::Connection;
use sightline_acp::TerminalProgram;
use sightline_files::check_folder;
use sightline_model::{
    DeviceId, Error, Project, ProjectId, Result, ThreadId, ThreadKind, ThreadRecord, ThreadSubject,
};
use sightline_protocol::CommandScope;
use sightline_protocol::Warning;
use sightline_store::{projects, tabs, threads};

use crate::client::Client;
use crate::host::Host;

/// Brings a thread's tab to the front of the client's device. A thread that couldn't work gets no tab.
pub async fn select(client: &Client, thread: ThreadId) -> Result<()> {
    let host = client.host();
    let id = thread.clone();
    let load_if_closed = move |db: &_| {
        if tabs::is_open(db, &id)? { Ok(None) } else { threads::load(db, &id).map(Some) }
    };
    if let Some(record) = host.store().run(load_if_closed).await? {
        // Opening a tab changes the row of tabs that every device shares.
        if !client.handle().has_scope(CommandScope::Chat) {
            let scope = CommandScope::Chat.name();
            return Err(Error::CommandForbidden { command: "tab.select", scope });
        }
        if record.place == ThreadKind::Chat {
            check_folder(&record.project).await?;
        } else {
            TerminalProgram::find(host.launcher(), host.store(), &record, None).await?;
        }
    }
    host.warnings().remove_thread(&thread);
    let device = client.device_id();
    host.change_workspace(move |db| tabs::select(db, &device, &thread)).await
}

/// Creates a chat and selects it.
pub async fn create_chat(
    client: &Client,
    project: ProjectId,
    agent: Option<String>,
) -> Result<ThreadId> {
    check_folder(&client.host().project(project).await?).await?;
    let device = client.device_id();
    let create = move |db: &_| {
        let thread = threads::create(db, project, ThreadKind::Chat, agent, None)?;
        tabs::select(db, &device, &thread)?;
        Ok(thread)
    };
    client.host().change_workspace(create).await
}

/// Creates a chat about a link's subject and selects it, without starting its agent.
pub async fn create_linked_chat(
    client: &Client,
    project: ProjectId,
    subject: ThreadSubject,
) -> Result<()> {
    let host = client.host();
    check_folder(&host.project(project).await?).await?;
    let device = client.device().clone();
    let create = move |db: &_| {
        let thread = threads::create(db, project, ThreadKind::Chat, None, None)?;
        threads::save(db, &ThreadRecord { subject, ..threads::load(db, &thread)? })?;
        tabs::select(db, device.id(), &thread)?;
        device.links().selection = tabs::selection(db, device.id())?;
        Ok(thread)
    };
    let thread = host.change_workspace(create).await?;
    // Loading the thread reads the project's rules, which say whether its tab is marked as production.
    host.threads().view(&thread).await?;
    Ok(())
}

/// Creates and selects a chat with another agent, whose draft sums `origin` up.
pub async fn create_continuation(
    client: &Client,
    origin: ThreadId,
    agent: String,
) -> Result<ThreadId> {
    let draft = client.host().threads().summary(&origin, client.language()).await?;
    let device = client.device_id();
    let create = move |db: &_| {
        let ThreadRecord { project, title, subject, .. } = threads::load(db, &origin)?;
        let thread = threads::create(db, project.id, ThreadKind::Chat, Some(agent), title)?;
        threads::save(db, &ThreadRecord { draft, subject, ..threads::load(db, &thread)? })?;
        threads::set_origin(db, &thread, &origin)?;
        tabs::select(db, &device, &thread)?;
        Ok(thread)
    };
    client.host().change_workspace(create).await
}

/// Selects the project's chat that the device selected last, or else a new one.
pub async fn select_project_chat(client: &Client, project: ProjectId) -> Result<ThreadId> {
    let device = client.device_id();
    let select = move |db: &_| {
        let thread = find_or_create_chat(db, &device, project)?;
        tabs::select(db, &device, &thread)?;
        Ok(thread)
    };
    client.host().change_workspace(select).await
}

/// The project's open chat that the device selected last, or else a new one, which isn't selected.
pub fn find_or_create_chat(
    db: &Connection,
    device: &DeviceId,
    project: ProjectId,
) -> Result<ThreadId> {
    let found = tabs::last_selected(db, device, Some(project), |tab| {
        tab.place == ThreadKind::Chat && tab.parent.is_none()
    })?;
    if let Some(thread) = found {
        return Ok(thread.id);
    }
    let thread = threads::create(db, project, ThreadKind::Chat, None, None)?;
    tabs::open(db, &thread)?;
    Ok(thread)
}

/// The project of the device's selected tab, or with no tab, the project that was opened last.
pub async fn selected_project(client: &Client) -> Result<Option<Project>> {
    let device = client.device_id();
    let read = move |db: &_| match tabs::last_selected(db, &device, None, |_| true)? {
        Some(tab) => Ok(Some(tab.project)),
        None => Ok(projects::recent(db, 1)?.pop()),
    };
    client.host().store().run(read).await
}

/// Closes a tab and ends its agent. The thread stays, unless it is a chat with nothing in it.
pub async fn close(host: &Host, thread: ThreadId) -> Result<()> {
    let closed = [thread.clone()];
    let close = host.change_workspace(move |db| {
        // The project becomes the most recent one, so that it stays on screen after its last tab.
        if let Ok(record) = threads::load(db, &thread) {
            projects::open(db, record.project.path.0)?;
        }
        if threads::delete_if_blank(db, &thread, &[ThreadKind::Chat])? {
            tabs::forget(db, &thread)
        } else {
            tabs::close(db, &thread)
        }
    });
    host.threads().while_closed(&closed, close).await
}

pub async fn reopen_last_closed(client: &Client) -> Result<()> {
    let host = client.host();
    let Some(thread) = host.store().run(tabs::last_closed).await? else { return Ok(()) };
    let reopened = select(client, thread.clone()).await;
    if reopened.is_err() {
        // A tab that can't be reopened would stand in the way of the tabs that were closed before it.
        host.change_workspace(move |db| tabs::forget(db, &thread)).await?;
    }
    reopened
}

/// Reopens the tabs that the chosen warnings are about.
pub async fn reopen_warned(client: &Client, is_chosen: impl Fn(&Warning) -> bool) -> Result<()> {
    for warning in client.host().warnings().shown() {
        if is_chosen(&warning) {
            for thread in warning.threads {
                select(client, thread.id).await?;
            }
        }
    }
    Ok(())
}
