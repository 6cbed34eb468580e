//! The `git.*` commands, for a project's repository.

use sightline_git::{CommitPlan, GitHook, GitStatus};
use sightline_model::{Error, ProjectId, ProjectPath, Result};
use sightline_protocol::{GitJob, Repository};
use sightline_store as store;

use crate::client::Client;
use crate::workflows::{git_hooks, git_jobs};

/// Returns the branch and the file tree's marks, or `None` outside a repository and without git.
pub async fn git_status(client: &Client, project: ProjectId) -> Result<Option<GitStatus>> {
    match client.host().git(project).await {
        Ok(git) => Ok(sightline_git::status(&git).await),
        Err(Error::NoRepository { .. } | Error::GitMissing) => Ok(None),
        Err(error) => Err(error),
    }
}

/// Describes the project's repository, or returns `None` outside a repository and without git.
pub async fn repository(client: &Client, project: ProjectId) -> Result<Option<Repository>> {
    let host = client.host();
    let read = move |db: &_| {
        let main = store::worktrees::main_of(db, project)?.id;
        Ok((main, store::worktrees::setup(db, main)?))
    };
    let (main, setup) = host.store().run(read).await?;
    let Ok(git) = host.git(main).await else { return Ok(None) };
    Ok(Some(Repository {
        branches: git.branches().await?,
        main_branch: git.current_branch().await?,
        setup,
        remote: git.remote().await?,
        has_gh: git_jobs::find_gh(host, &git).await.is_some(),
    }))
}

pub async fn commit_plan(client: &Client, project: ProjectId) -> Result<CommitPlan> {
    client.host().git(project).await?.commit_plan().await
}

/// Commits the paths. The output comes as events with the number `job`.
pub async fn commit(
    client: &Client,
    project: ProjectId,
    job: u32,
    paths: Vec<ProjectPath>,
    message: String,
) -> Result<()> {
    let console = git_jobs::console(client, job, &client.jobs().commits);
    git_hooks::check(client.host(), project, GitJob::Commit).await?;
    client.host().git(project).await?.commit(&console, &paths, &message).await
}

/// Lists the hooks that the job would run, and that the user has yet to trust.
pub async fn untrusted_hooks(
    client: &Client,
    project: ProjectId,
    job: GitJob,
) -> Result<Vec<GitHook>> {
    git_hooks::untrusted(client.host(), project, job).await
}

/// Trusts the hooks with these ids, which the user was shown. Any other is still asked about.
pub async fn trust_hooks(client: &Client, project: ProjectId, hooks: Vec<String>) -> Result<()> {
    git_hooks::trust(client.host(), project, hooks).await
}

/// Cancels this client's commits and its work on worktrees.
pub async fn cancel_git(client: &Client) -> Result<()> {
    client.jobs().commits.cancel();
    client.jobs().worktrees.cancel();
    Ok(())
}
