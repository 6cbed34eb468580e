//! Commits the chosen files as they are on disk. Whatever else is staged stays staged.

use std::collections::BTreeSet;
use std::fs;

use sightline_model::{ChangeKind, Error, ProjectPath, Result};

use crate::cli::{GitCli, git_error};
use crate::commit_plan::{self, CommitFile};
use crate::console::Console;
use crate::journal::{INDEX_FILE, Journal, JournalOperation, MESSAGE_FILE, PATHS_FILE};
use crate::paths::{PathspecFile, literal_pathspecs};
use crate::{index, status_entry};

pub(crate) async fn commit(
    git: &GitCli,
    console: &Console,
    paths: &[ProjectPath],
    message: &str,
) -> Result<()> {
    let journal = Journal::open(git, console).await?;
    let entries = status_entry::in_project(git).await?;
    let plan = commit_plan::from_entries(git, &entries).await?;
    let chosen = plan.select(paths)?;
    if message.trim().is_empty() || chosen.is_empty() && !plan.concludes {
        return Err(Error::CommitEmpty);
    }

    let staging = index::copy_to(git, journal.file(INDEX_FILE)).await?;
    let mut touched: BTreeSet<_> = chosen.iter().map(|file| file.git_path.clone()).collect();
    if plan.concludes {
        // What the merge has staged outside the project stays. Inside, the disk decides.
        let tracked = entries.iter().filter(|it| it.is_tracked()).map(|it| it.path.clone());
        let unchanged: Vec<_> = tracked.filter(|path| !touched.contains(path)).collect();
        index::unstage(&staging, &unchanged).await?;
        touched.extend(unchanged);
    } else if git.has_revision("HEAD").await? {
        staging.query(&["read-tree", "--reset", "HEAD"]).await?;
    } else {
        staging.query(&["read-tree", "--empty"]).await?;
    }
    stage(&staging, console, &chosen).await?;

    fs::write(journal.file(PATHS_FILE), literal_pathspecs(&touched)).map_err(git_error)?;
    fs::write(journal.file(MESSAGE_FILE), message.trim()).map_err(git_error)?;
    journal.run(git, console, JournalOperation::Commit).await
}

async fn stage(git: &GitCli, console: &Console, files: &[&CommitFile]) -> Result<()> {
    let (deleted, present): (Vec<&CommitFile>, _) =
        files.iter().partition(|it| it.file.kind == ChangeKind::Deleted);
    if !deleted.is_empty() {
        let pathspecs = PathspecFile::new(deleted.iter().map(|file| &file.git_path))?;
        let args = pathspecs.after(&["rm", "--cached", "-fq", "--ignore-unmatch"]);
        console.run_git(git, &args).await?;
    }
    if !present.is_empty() {
        let pathspecs = PathspecFile::new(present.iter().map(|file| &file.git_path))?;
        console.run_git(git, &pathspecs.after(&["add", "--force"])).await?;
    }
    Ok(())
}
