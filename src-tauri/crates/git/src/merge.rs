//! Merges a worktree's branch into the main checkout: whole, or not at all.

use serde::Serialize;
use sightline_model::{Error, Result};
use ts_rs::TS;

use crate::job::Console;
use crate::journal::{Journal, Work};
use crate::program::{Git, failed, records};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct Merged {
    pub into: String,
    /// With any, nothing was merged.
    pub conflicts: Vec<String>,
    /// They are an earlier merge's, whose markers were committed.
    pub markers: bool,
}

impl Git {
    /// Into the branch that is checked out here. It is tried in memory first.
    pub async fn merge(&self, console: &Console, branch: &str) -> Result<Merged> {
        let journal = Journal::open(self, console).await?;
        let into = self.branch().await?.ok_or(Error::HeadDetached)?;
        let revision = format!("refs/heads/{branch}");
        if self.has("MERGE_HEAD").await? {
            return Err(Error::MergeUnfinished { path: self.top.display().to_string() });
        }
        if self.agrees(&["merge-base", "--is-ancestor", &revision, "HEAD"]).await? {
            return Err(Error::MergeEmpty { branch: branch.to_owned(), into });
        }

        let trial =
            ["merge-tree", "--write-tree", "--name-only", "--no-messages", "-z", "HEAD", &revision];
        let (status, output) = self.answer(&trial, &[0, 1]).await?;
        let mut answer = records(&output).map(|it| String::from_utf8_lossy(it).into_owned());
        let tree = answer.next().ok_or_else(|| failed(revision.as_str()))?;
        let markers = status == 0;
        let conflicts = if markers { self.newly_marked(&tree).await? } else { answer.collect() };
        if !conflicts.is_empty() {
            return Ok(Merged { into, conflicts, markers });
        }
        if status != 0 {
            return Err(failed(revision));
        }

        let nothing_staged =
            self.agrees(&["diff-index", "--cached", "--quiet", "HEAD", "--"]).await?;
        // The short name makes the usual message, but a tag of that name would win over it.
        let name = if self.has(&format!("refs/tags/{branch}")).await? { &revision } else { branch };
        let work = Work::Merge { branch: name.to_owned(), tree: nothing_staged.then_some(tree) };
        let done = journal.run(self, console, work).await;
        // A hook or a driver of the repository's own has made it differ from the trial.
        if done.is_err() && self.has("MERGE_HEAD").await? {
            self.command().args(["merge", "--abort"]).output().await.map_err(failed)?;
            if self.has("MERGE_HEAD").await? {
                return Err(Error::MergeUnfinished { path: self.top.display().to_string() });
            }
        }
        done.map(|()| Merged { into, conflicts, markers: false })
    }

    /// The files in which `tree` marks more conflicts than the last commit does.
    async fn newly_marked(&self, tree: &str) -> Result<Vec<String>> {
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
        for path in records(&self.ask(&args).await?) {
            if self.conflicts_at(tree, path).await? > self.conflicts_at("HEAD", path).await? {
                marked.push(String::from_utf8_lossy(path).into_owned());
            }
        }
        Ok(marked)
    }
}
