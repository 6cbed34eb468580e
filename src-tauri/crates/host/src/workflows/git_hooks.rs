//! Keeps Sightline's own git from running a hook that the user hasn't trusted. An agent can write
//! such a hook, and it would run outside the sandbox.

use sightline_git::{GitHook, HookedJob};
use sightline_model::{Error, ProjectId, Result};
use sightline_protocol::GitJob;
use sightline_store as store;

use crate::host::Host;

/// Lists the hooks that the job would run in `project`, and that are new or have changed.
pub async fn untrusted(host: &Host, project: ProjectId, job: GitJob) -> Result<Vec<GitHook>> {
    let main = main_of(host, project).await?;
    let (checkout, job) = match job {
        GitJob::Commit => (project, HookedJob::Commit),
        GitJob::Publish => (project, HookedJob::Publish),
        GitJob::Add { base } => (main, HookedJob::AddWorktree { base }),
        GitJob::Merge => {
            let branch = host.git(project).await?.current_branch().await?;
            (main, HookedJob::Merge { branch: branch.ok_or(Error::HeadDetached)? })
        }
    };
    let mut hooks = host.git(checkout).await?.hooks(&job).await?;
    let trusted = host.store().run(move |db| store::projects::trusted(db, main)).await?;
    hooks.retain(|hook| !trusted.contains(&hook.id));
    Ok(hooks)
}

/// Fails unless the user has trusted every hook that the job would run.
pub async fn check(host: &Host, project: ProjectId, job: GitJob) -> Result<()> {
    if untrusted(host, project, job).await?.is_empty() {
        Ok(())
    } else {
        Err(Error::HooksUntrusted)
    }
}

/// Trusts these versions of hooks in the project and all its worktrees.
pub async fn trust(host: &Host, project: ProjectId, hooks: Vec<String>) -> Result<()> {
    let main = main_of(host, project).await?;
    host.store().run(move |db| store::projects::trust(db, main, &hooks)).await
}

async fn main_of(host: &Host, project: ProjectId) -> Result<ProjectId> {
    Ok(host.store().run(move |db| store::worktrees::main_of(db, project)).await?.id)
}
