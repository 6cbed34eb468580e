//! Adds a path to whatever the user is typing in: as a chip to a chat, or as text to a terminal.

use std::cmp::Reverse;
use std::path::Path;

use sightline_model::{Chip, EntryKind, Error, OsPath, Project, ProjectId, ProjectPath, Result};
use sightline_protocol::{CommandScope, Event};
use sightline_store as store;
use sightline_threads::Action;

use crate::client::Client;
use crate::workflows::tabs;

/// Adds a chip to one of the project's chats. If the project's tab that the device selected last is
/// a running terminal, the path is pasted there instead.
pub async fn add_chip(client: &Client, project: ProjectId, chip: Chip) -> Result<()> {
    let host = client.host();
    let path = chip.path.clone();
    let device = client.device_id();
    let read = move |db: &_| {
        let tab =
            store::tabs::last_selected(db, &device, Some(project), |tab| tab.parent.is_none())?;
        Ok((tab, store::projects::get(db, project)?))
    };
    let (last_tab, project) = host.store().run(read).await?;
    // Typing into a terminal is as good as running a program.
    let may_type = client.handle().has_scope(CommandScope::Admin);
    let to_terminal = match last_tab.filter(|_| may_type) {
        Some(tab) => match client.act(&tab.id, Action::PastePath(path.clone())).await {
            Ok(()) => true,
            Err(Error::TerminalNotRunning) => false,
            Err(error) => return Err(error),
        },
        None => false,
    };
    if !to_terminal {
        let device = client.device_id();
        let find_chat = move |db: &_| tabs::find_or_create_chat(db, &device, project.id);
        let thread = host.change_workspace(find_chat).await?;
        client.act(&thread, Action::AddChip(chip)).await?;
    }
    host.clients()
        .emit_to_device(client.device().id(), &Event::Added { project, path, to_terminal });
    Ok(())
}

/// Adds the paths of `sightline add`. Each goes to the selected project if that holds it, and otherwise
/// to the innermost known project that does. If one path can't be added, none is.
pub async fn add_absolute_paths(client: &Client, entries: Vec<(OsPath, EntryKind)>) -> Result<()> {
    let mut projects =
        client.host().store().run(|db| store::projects::recent(db, u32::MAX)).await?;
    projects.sort_by_key(|project| Reverse(project.root().as_os_str().len()));
    if let Some(selected) = tabs::selected_project(client).await? {
        projects.insert(0, selected);
    }
    let mut chips = Vec::new();
    for (path, kind) in entries {
        let (project, path) = locate(&projects, &path.0)?;
        chips.push((project, Chip::new(path, kind)?));
    }
    for (project, chip) in chips {
        add_chip(client, project, chip).await?;
    }
    Ok(())
}

/// The first of the projects that holds `path`, and the path relative to it.
fn locate(projects: &[Project], path: &Path) -> Result<(ProjectId, ProjectPath)> {
    projects
        .iter()
        .find_map(|project| Some((project.id, ProjectPath::relative_to(project.root(), path)?)))
        .ok_or_else(|| Error::InNoProject { path: path.display().to_string() })
}
