//! Everything that other crates can ask of git. Each method calls the file that does the work.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use sightline_diff::Diff;
use sightline_exec::{Environment, Spawner};
use sightline_files::DataFolder;
use sightline_model::{ChangeList, Error, NewWorktree, ProjectPath, Result, Worktree};

use crate::checkout::{Head, IgnoreSettings};
use crate::cli::GitCli;
use crate::commit_plan::CommitPlan;
use crate::console::Console;
use crate::hooks::{GitHook, HookedJob};
use crate::losses::Losses;
use crate::merge::Merged;
use crate::status::GitStatus;
use crate::{
    branches, checkout, commit, commit_plan, file_diff, hooks, losses, merge, uncommitted, worktree,
};

/// The user's git, in one project.
#[derive(Clone)]
pub struct Git {
    /// The environment that git runs in.
    pub environment: Environment,
    /// The project's folder.
    pub root: PathBuf,
    /// The top folder of the repository, which may be above the project.
    pub top: PathBuf,
    cli: GitCli,
}

impl Git {
    /// Finds git and the repository that the folder `root` is in.
    pub async fn find(spawner: &Spawner, data: &DataFolder, root: PathBuf) -> Result<Self> {
        let cli = GitCli::find(spawner, data, root).await?;
        Ok(Self {
            environment: cli.environment().clone(),
            root: cli.root().to_owned(),
            top: cli.top().to_owned(),
            cli,
        })
    }

    /// The branch that is checked out, or `None` when HEAD is detached.
    pub async fn current_branch(&self) -> Result<Option<String>> {
        branches::current(&self.cli).await
    }

    /// The local branches and then the remote ones, each with the latest first.
    pub async fn branches(&self) -> Result<Vec<String>> {
        branches::list(&self.cli).await
    }

    /// The remote to push to: `origin`, or else the first.
    pub async fn remote(&self) -> Result<Option<String>> {
        branches::remote(&self.cli).await
    }

    /// Pushes the current branch. Given the program `gh`, it also opens a pull request against `base`.
    pub async fn publish(&self, console: &Console, base: &str, gh: Option<&Path>) -> Result<()> {
        branches::publish(&self.cli, console, base, gh).await
    }

    /// The files that differ on disk from the last commit, whatever is staged.
    pub async fn uncommitted(&self) -> Result<ChangeList> {
        uncommitted::list(&self.cli).await
    }

    /// How one file on disk differs from the last commit.
    pub async fn diff(&self, path: ProjectPath) -> Result<Diff> {
        file_diff::against_head(&self.cli, path).await
    }

    pub async fn commit_plan(&self) -> Result<CommitPlan> {
        commit_plan::read(&self.cli).await
    }

    /// The hooks that `job` would run, and the scripts that they lead to. Nothing is run.
    pub async fn hooks(&self, job: &HookedJob) -> Result<Vec<GitHook>> {
        hooks::list(&self.cli, job).await
    }

    /// Commits the files at `paths` as they are on disk.
    pub async fn commit(
        &self,
        console: &Console,
        paths: &[ProjectPath],
        message: &str,
    ) -> Result<()> {
        commit::commit(&self.cli, console, paths, message).await
    }

    /// Merges `branch` into the branch that is checked out here, unless that would conflict.
    pub async fn merge(&self, console: &Console, branch: &str) -> Result<Merged> {
        merge::merge(&self.cli, console, branch).await
    }

    /// Makes a worktree below `parent`, and returns its top folder.
    pub async fn add_worktree(
        &self,
        console: &Console,
        parent: &Path,
        new: &NewWorktree,
    ) -> Result<PathBuf> {
        worktree::add(&self.cli, console, parent, new).await
    }

    /// Copies the untracked files that `.worktreeinclude` lists into the worktree at `folder`.
    /// Returns an error for each file that wasn't copied.
    pub async fn copy_included(&self, folder: &Path) -> Result<Vec<Error>> {
        worktree::copy_included(&self.cli, folder).await
    }

    /// Runs a worktree's set-up command in the user's shell.
    pub async fn set_up(&self, console: &Console, command_line: &str) -> Result<()> {
        worktree::set_up(&self.cli, console, command_line).await
    }

    /// Lists what removing `worktree` would lose. Call this on the main checkout. `in_worktree` is
    /// git in the worktree, or `None` if its folder has gone.
    pub async fn losses(
        &self,
        worktree: &Worktree,
        in_worktree: Option<&Self>,
        unsaved: Vec<String>,
    ) -> Result<Losses> {
        losses::list(&self.cli, worktree, in_worktree.map(|git| &git.cli), unsaved).await
    }

    pub async fn remove_worktree(
        &self,
        console: &Console,
        worktree: &Worktree,
        keep_branch: bool,
    ) -> Result<()> {
        worktree::remove(&self.cli, console, worktree, keep_branch).await
    }

    pub async fn ignore_settings(&self) -> Result<IgnoreSettings> {
        checkout::ignore_settings(&self.cli).await
    }

    /// The tracked files that have gone since the last commit. With `in_history`, the files that a
    /// recent commit of any branch has removed are listed too.
    pub async fn removed_files(&self, in_history: bool) -> Result<Vec<PathBuf>> {
        checkout::removed_files(&self.cli, in_history).await
    }

    pub async fn head(&self) -> Result<Head> {
        checkout::head(&self.cli).await
    }

    /// The files that git may have written while HEAD went from `old` to `new`.
    pub async fn checked_out_between(&self, old: &Head, new: &Head) -> Result<BTreeSet<PathBuf>> {
        checkout::checked_out_between(&self.cli, old, new).await
    }
}

/// The branch and the marks for the file tree, or `None` if git fails. The tree then has no marks.
pub async fn status(git: &Git) -> Option<GitStatus> {
    let status = crate::status::read(&git.cli).await;
    if status.is_err() {
        tracing::debug!("git status failed");
    }
    status.ok()
}
