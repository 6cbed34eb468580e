//! Adds and removes git worktrees, and moves their threads with them. Only `open_chat` selects a tab.

use std::path::{Path, PathBuf};

use sightline_git::{Console, Git, Losses};
use sightline_model::{Error, NewWorktree, ProjectId, Result, ThreadId, ThreadKind, Worktree};
use sightline_store as store;
use sightline_threads::Action;

use crate::client::Client;
use crate::host::Host;
use crate::workflows::projects;

pub struct AddedWorktree {
    pub project: ProjectId,
    /// The outcome of the worktree's set-up. The worktree stays even if that failed.
    pub setup: Result<()>,
}

pub async fn get(host: &Host, project: ProjectId) -> Result<Worktree> {
    host.store().run(move |db| store::worktrees::get(db, project)).await
}

/// Adds a worktree to the repository of `project`, records it as a project, and sets it up.
pub async fn add(
    host: &Host,
    console: &Console,
    project: ProjectId,
    new: NewWorktree,
) -> Result<AddedWorktree> {
    let new =
        NewWorktree { branch: new.branch.trim().into(), setup: new.setup.trim().into(), ..new };
    let main = host.store().run(move |db| store::worktrees::main_of(db, project)).await?.id;
    let main_git = host.git(main).await?;
    let folder = main_git.add_worktree(console, &host.config().data.worktrees(), &new).await?;
    let paths = (folder.clone(), project_root_in(&folder, &main_git));
    let setup_command = new.setup.clone();
    let project =
        host.store().run(move |db| store::worktrees::add(db, main, paths, &new)).await?.id;

    let set_up = async {
        let copy_errors = main_git.copy_included(&folder).await?;
        for error in &copy_errors {
            console.print(format!("{error}\n"));
        }
        if !setup_command.is_empty() {
            host.git(project).await?.set_up(console, &setup_command).await?;
        }
        copy_errors.into_iter().next().map_or(Ok(()), Err)
    };
    let setup = set_up.await.map_err(|error| Error::SetupFailed { cause: error.into() });
    Ok(AddedWorktree { project, setup })
}

/// The folder of a new checkout that matches the main project, which may lie below its repository's
/// top. If the checkout lacks that folder or reaches it through a link, this is the checkout itself.
fn project_root_in(checkout: &Path, main: &Git) -> PathBuf {
    if let Ok(relative) = main.root.strip_prefix(&main.top) {
        let root: PathBuf = checkout.join(relative).components().collect();
        if dunce::canonicalize(&root).is_ok_and(|real| real == root) {
            return root;
        }
    }
    checkout.to_owned()
}

/// Selects a chat in a worktree: `thread` if nothing was said in it yet, and otherwise a new one.
pub async fn open_chat(
    client: &Client,
    worktree: ProjectId,
    thread: Option<ThreadId>,
) -> Result<()> {
    let moved = match thread {
        Some(thread) => match client.act(&thread, Action::MoveToProject(worktree)).await {
            Ok(()) => Some(thread),
            Err(Error::ThreadBegun | Error::ThreadNotChat) => None,
            Err(error) => return Err(error),
        },
        None => None,
    };
    let device = client.device_id();
    let select = move |db: &_| {
        let chat = match moved {
            Some(thread) => thread,
            None => store::threads::create(db, worktree, ThreadKind::Chat, None, None)?,
        };
        store::tabs::select(db, &device, &chat)
    };
    client.host().change_workspace(select).await
}

/// What removing the worktree would lose.
pub async fn losses(host: &Host, project: ProjectId) -> Result<Losses> {
    let worktree = get(host, project).await?;
    let unsaved = host.store().run(move |db| store::worktrees::unsaved(db, project)).await?;
    let folder = worktree.folder.0.clone();
    let own_git = if folder.exists() {
        Some(Git::find(host.launcher().spawner(), &host.config().data, folder).await?)
    } else {
        None
    };
    host.git(worktree.main.id).await?.losses(&worktree, own_git.as_ref(), unsaved).await
}

/// Removes a worktree, if its losses still have the `version` that the user confirmed. Its threads
/// move to the main project.
pub async fn remove(
    host: &Host,
    console: &Console,
    project: ProjectId,
    version: &str,
) -> Result<()> {
    let worktree = get(host, project).await?;
    let threads = host.store().run(move |db| store::threads::of_project(db, project)).await?;
    confirmed_losses(host, project, version).await?;
    let remove = async {
        host.processes().stop_where(|process| process.project == project).await;
        // The worktree's agents, terminals and processes could write until they had ended.
        let keep_branch = !confirmed_losses(host, project, version).await?.unmerged.is_empty();
        let root = worktree.project.path.0.clone();
        projects::release_folder(host, &root);
        host.git(worktree.main.id).await?.remove_worktree(console, &worktree, keep_branch).await?;
        host.processes().forget_project(project).await;
        if let Err(error) = host.history().run(move |history| history.forget_project(&root)).await {
            tracing::warn!(%error, "a removed worktree's undo history was kept");
        }
        for thread in &threads {
            host.warnings().remove_thread(thread);
        }
        remove_rows(host, worktree, threads.clone()).await
    };
    host.threads().while_closed(&threads, remove).await
}

async fn confirmed_losses(host: &Host, project: ProjectId, version: &str) -> Result<Losses> {
    let losses = losses(host, project).await?;
    if losses.version == version { Ok(losses) } else { Err(Error::WorktreeChanged) }
}

async fn remove_rows(host: &Host, worktree: Worktree, threads: Vec<ThreadId>) -> Result<()> {
    host.change_workspace(move |db| {
        for thread in &threads {
            store::tabs::forget(db, thread)?;
            store::threads::delete_if_blank(db, thread, &[ThreadKind::Chat, ThreadKind::Shell])?;
        }
        store::worktrees::remove(db, &worktree)?;
        store::projects::open(db, worktree.main.path.0)?;
        Ok(())
    })
    .await
}
