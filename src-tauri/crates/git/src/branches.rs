//! Lists a repository's branches, and pushes one.

use std::path::Path;

use sightline_exec::SpawnSpec;
use sightline_model::{Error, Result};

use crate::cli::GitCli;
use crate::console::{Console, JOB_LIFETIME};

pub(crate) async fn current(git: &GitCli) -> Result<Option<String>> {
    let output = git.query_expecting(&["symbolic-ref", "--quiet", "HEAD"], &[0, 1]).await?;
    let reference = String::from_utf8_lossy(&output.stdout);
    Ok(reference.trim().strip_prefix("refs/heads/").map(str::to_owned))
}

pub(crate) async fn list(git: &GitCli) -> Result<Vec<String>> {
    let mut branches = Vec::new();
    for prefix in ["refs/heads", "refs/remotes"] {
        let args =
            ["for-each-ref", "--sort=-committerdate", "--format=%(refname:lstrip=2)", prefix];
        branches.extend(git.query_lines(&args).await?);
    }
    branches.retain(|branch| !branch.ends_with("/HEAD"));
    Ok(branches)
}

pub(crate) async fn remote(git: &GitCli) -> Result<Option<String>> {
    Ok(git.query_lines(&["remote"]).await?.into_iter().min_by_key(|name| name != "origin"))
}

pub(crate) async fn publish(
    git: &GitCli,
    console: &Console,
    base: &str,
    gh: Option<&Path>,
) -> Result<()> {
    let branch = current(git).await?.ok_or(Error::HeadDetached)?;
    let remote = remote(git).await?.ok_or(Error::NoRemote)?;
    let reference = format!("refs/heads/{branch}");
    console.run_git(git, &["push", "--set-upstream", "--", &remote, &reference]).await?;

    let Some(gh) = gh else { return Ok(()) };
    let base = base.strip_prefix(&format!("{remote}/")).unwrap_or(base);
    let spec = SpawnSpec::new(gh, git.environment(), git.root(), JOB_LIFETIME)
        .args(["pr", "create", "--fill", &format!("--head={branch}"), &format!("--base={base}")])
        .env("GH_PROMPT_DISABLED", "1");
    console.run("gh pr create", spec).await
}
