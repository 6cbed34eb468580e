//! The `worktree.*` commands, for git worktrees. A command with a `job` sends its output as events with that number.

use sightline_git::{Losses, Merged};
use sightline_model::{Error, NewWorktree, ProjectId, Result, ThreadId, Worktree};
use sightline_protocol::GitJob;
use sightline_store as store;

use crate::client::Client;
use crate::workflows::{git_hooks, git_jobs, worktrees};

/// Lists the project's worktrees, or if it is one itself, those of its main project.
pub async fn worktrees(client: &Client, project: ProjectId) -> Result<Vec<Worktree>> {
    client.host().store().run(move |db| store::worktrees::family(db, project)).await
}

/// Adds a worktree and selects a chat in it: `thread` if nothing was said there yet, or else a new one.
/// The worktree stays if its set-up fails.
pub async fn add_worktree(
    client: &Client,
    project: ProjectId,
    job: u32,
    new: NewWorktree,
    thread: Option<ThreadId>,
) -> Result<()> {
    let console = git_jobs::console(client, job, &client.jobs().worktrees);
    git_hooks::check(client.host(), project, GitJob::Add { base: new.base.clone() }).await?;
    let added = worktrees::add(client.host(), &console, project, new).await?;
    worktrees::open_chat(client, added.project, thread).await?;
    added.setup
}

/// Merges the worktree's branch into the main checkout.
pub async fn merge_worktree(client: &Client, project: ProjectId, job: u32) -> Result<Merged> {
    let host = client.host();
    let console = git_jobs::console(client, job, &client.jobs().commits);
    let worktree = worktrees::get(host, project).await?;
    let branch = host.git(project).await?.current_branch().await?.ok_or(Error::HeadDetached)?;
    git_hooks::check(host, project, GitJob::Merge).await?;
    let main = host.git(worktree.main.id).await?;
    host.history().attribute_to_user(vec![main.root.clone()], main.merge(&console, &branch)).await
}

/// Pushes the worktree's branch. With `pull_request`, `gh` then opens one if it is installed.
pub async fn publish_worktree(
    client: &Client,
    project: ProjectId,
    job: u32,
    pull_request: bool,
) -> Result<()> {
    let host = client.host();
    let console = git_jobs::console(client, job, &client.jobs().worktrees);
    let worktree = worktrees::get(host, project).await?;
    git_hooks::check(host, project, GitJob::Publish).await?;
    let git = host.git(project).await?;
    let gh = if pull_request { git_jobs::find_gh(host, &git).await } else { None };
    git.publish(&console, &worktree.base, gh.as_deref()).await
}

/// Says what removing the worktree would lose.
pub async fn worktree_losses(client: &Client, project: ProjectId) -> Result<Losses> {
    worktrees::losses(client.host(), project).await
}

/// Removes the worktree, if its losses still have the `version` that the user has seen.
pub async fn remove_worktree(
    client: &Client,
    project: ProjectId,
    job: u32,
    version: String,
) -> Result<()> {
    let console = git_jobs::console(client, job, &client.jobs().worktrees);
    worktrees::remove(client.host(), &console, project, &version).await
}
