//! Merges a worktree's branch into the main checkout: whole, or not at all.

use serde::Serialize;
use sightline_model::{Error, Result};
use ts_rs::TS;

use crate::cli::{GitCli, git_error};
use crate::console::Console;
use crate::journal::{CLEANUP_LIFETIME, Journal, JournalOperation};
use crate::paths::records;
use crate::{branches, markers};

/// The outcome of a merge.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct Merged {
    /// The branch that was to receive the merge.
    pub into: String,
    /// The files in conflict. If there are any, nothing was merged.
    pub conflicts: Vec<String>,
    /// The conflicts are those of an earlier merge, whose markers were committed.
    pub markers: bool,
}

/// The outcome of a merge that has touched no file.
pub(crate) struct MergeTrial {
    pub tree: String,
    is_clean: bool,
    conflicts: Vec<String>,
}

/// Tries the merge in memory first, and touches the checkout only if that finds no conflict.
pub(crate) async fn merge(git: &GitCli, console: &Console, branch: &str) -> Result<Merged> {
    let journal = Journal::open(git, console).await?;
    let into = branches::current(git).await?.ok_or(Error::HeadDetached)?;
    let revision = format!("refs/heads/{branch}");
    refuse_unfinished_merge(git).await?;
    if git.query_bool(&["merge-base", "--is-ancestor", &revision, "HEAD"]).await? {
        return Err(Error::MergeEmpty { branch: branch.to_owned(), into });
    }

    let MergeTrial { tree, is_clean, conflicts } = try_in_memory(git, branch).await?;
    let conflicts = if is_clean { newly_marked(git, &tree).await? } else { conflicts };
    if !conflicts.is_empty() {
        return Ok(Merged { into, conflicts, markers: is_clean });
    }
    if !is_clean {
        return Err(git_error(revision));
    }

    let nothing_staged =
        git.query_bool(&["diff-index", "--cached", "--quiet", "HEAD", "--"]).await?;
    // The short name makes the usual message, but a tag of that name would win over the branch.
    let has_tag = git.has_revision(&format!("refs/tags/{branch}")).await?;
    let operation = JournalOperation::Merge {
        branch: if has_tag { revision } else { branch.to_owned() },
        tree: nothing_staged.then_some(tree),
    };
    let result = journal.run(git, console, operation).await;
    // A hook or a merge driver of the repository's own can make the merge differ from the trial.
    if result.is_err() && git.has_revision("MERGE_HEAD").await? {
        let abort = git.spawn_spec(CLEANUP_LIFETIME).args(["merge", "--abort"]);
        abort.output().await.map_err(git_error)?;
        refuse_unfinished_merge(git).await?;
    }
    result.map(|()| Merged { into, conflicts, markers: false })
}

pub(crate) async fn try_in_memory(git: &GitCli, branch: &str) -> Result<MergeTrial> {
    let revision = format!("refs/heads/{branch}");
    let args =
        ["merge-tree", "--write-tree", "--name-only", "--no-messages", "-z", "HEAD", &revision];
    let trial = git.query_expecting(&args, &[0, 1]).await?;
    let mut fields = records(&trial.stdout).map(|it| String::from_utf8_lossy(it).into_owned());
    let tree = fields.next().ok_or_else(|| git_error(revision.as_str()))?;
    Ok(MergeTrial { tree, is_clean: trial.status == 0, conflicts: fields.collect() })
}

async fn refuse_unfinished_merge(git: &GitCli) -> Result<()> {
    if git.has_revision("MERGE_HEAD").await? {
        return Err(Error::MergeUnfinished { path: git.top().display().to_string() });
    }
    Ok(())
}

/// Lists the files in which `tree` marks more conflicts than the last commit does.
async fn newly_marked(git: &GitCli, tree: &str) -> Result<Vec<String>> {
    let args = [
        "diff-tree",
        "-r",
        "--name-only",
        "-z",
        "-M",
        "--diff-filter=AMR",
        "-G^<<<<<<<",
        "HEAD",
        tree,
    ];
    let mut marked = Vec::new();
    for path in records(&git.query(&args).await?) {
        if markers::count_at(git, tree, path).await? > markers::count_at(git, "HEAD", path).await? {
            marked.push(String::from_utf8_lossy(path).into_owned());
        }
    }
    Ok(marked)
}
