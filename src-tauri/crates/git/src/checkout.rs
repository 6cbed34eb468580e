//! What the snapshots and the rating need to know of a checkout: what git ignores there, what it has
//! ceased to track, and where HEAD has moved.

use std::collections::BTreeSet;
use std::path::PathBuf;

use sightline_model::Result;

use crate::program::{Git, path_from, records};

/// More moves than this between two snapshots are taken as one, from the first commit to the last.
const MAX_MOVES: usize = 50;
/// So many of the latest commits are searched for removed files.
const MAX_COMMITS: usize = 2000;

/// What decides, beside the ignore files, whether git ignores a path.
#[derive(Debug, Default, Hash)]
pub struct IgnoreSettings {
    /// `core.excludesFile`.
    pub excludes_file: Option<PathBuf>,
    pub ignores_case: bool,
    /// The files that git tracks although a rule matches them. They aren't ignored.
    pub tracked: BTreeSet<PathBuf>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Head {
    /// `None` before the first commit.
    commit: Option<String>,
    /// How many entries HEAD's reflog has.
    moves: usize,
    /// The commit of a merge, a cherry-pick or a revert that has stopped at a conflict.
    merging: Option<String>,
    /// The latest stash.
    stash: Option<String>,
}

impl Git {
    pub async fn ignore_settings(&self) -> Result<IgnoreSettings> {
        let excludes = ["config", "--path", "--default=", "-z", "core.excludesFile"];
        let ignore_case = ["config", "--bool", "--default=false", "core.ignoreCase"];
        let tracked = ["ls-files", "--cached", "--ignored", "--exclude-standard", "-z"];
        let (excludes, ignore_case, tracked) =
            tokio::try_join!(self.ask(&excludes), self.line(&ignore_case), self.ask(&tracked))?;
        Ok(IgnoreSettings {
            excludes_file: records(&excludes).next().map(|it| self.top.join(path_from(it))),
            ignores_case: ignore_case == "true",
            tracked: records(&tracked).map(|it| self.root.join(path_from(it))).collect(),
        })
    }

    /// The tracked files that have gone since the last commit, and with `in_history` also those that
    /// a recent commit of any branch has removed.
    pub async fn removed_files(&self, in_history: bool) -> Result<Vec<PathBuf>> {
        let status = self
            .ask(&["status", "--porcelain", "-z", "--no-renames", "--untracked-files=no"])
            .await?;
        let gone = records(&status)
            .filter_map(|it| it.split_at_checked(3))
            .filter(|it| it.0.contains(&b'D'));
        let mut files: Vec<_> = gone.map(|it| self.top.join(path_from(it.1))).collect();
        if in_history {
            let limit = format!("--max-count={MAX_COMMITS}");
            let log = [
                "log",
                "--all",
                &limit,
                "--name-status",
                "--no-renames",
                "--no-relative",
                "--format=",
                "-z",
            ];
            let log = self.ask(&log).await?;
            let fields: Vec<_> = records(&log).collect();
            let removed = fields.chunks_exact(2).filter(|it| it[0] == b"D");
            files.extend(removed.map(|it| self.top.join(path_from(it[1]))));
        }
        Ok(files)
    }

    pub async fn head(&self) -> Result<Head> {
        let commit = ["rev-list", "--ignore-missing", "--no-walk", "HEAD", "--"];
        let moves = ["rev-list", "--ignore-missing", "--walk-reflogs", "--count", "HEAD", "--"];
        let merging = ["rev-list", "--ignore-missing", "--no-walk"];
        let merging =
            [&merging[..], &["MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD", "--"]].concat();
        let stash = ["rev-list", "--ignore-missing", "--no-walk", "refs/stash", "--"];
        let (mut commit, moves, mut merging, mut stash) = tokio::try_join!(
            self.lines(&commit),
            self.line(&moves),
            self.lines(&merging),
            self.lines(&stash)
        )?;
        let moves = moves.parse().unwrap_or(0);
        Ok(Head { commit: commit.pop(), moves, merging: merging.pop(), stash: stash.pop() })
    }

    /// The files that git may have written while HEAD went from `old` to `new`. A commit moves HEAD
    /// too, but only records what was there.
    pub async fn checked_out_between(&self, old: &Head, new: &Head) -> Result<BTreeSet<PathBuf>> {
        let Some(now) = &new.commit else { return Ok(BTreeSet::new()) };
        let mut moves = Vec::new();
        let count = new.moves.saturating_sub(old.moves);
        if (1..=MAX_MOVES).contains(&count) {
            let limit = format!("--max-count={count}");
            let log = self
                .lines(&["log", "--walk-reflogs", "--format=%H %gs", &limit, "HEAD", "--"])
                .await?;
            let mut from = old.commit.clone();
            for (to, reason) in log.iter().rev().map(|it| it.split_once(' ').unwrap_or((it, ""))) {
                let only_records =
                    reason.starts_with("commit") && !reason.starts_with("commit (merge)");
                if !only_records {
                    moves.push((from.clone(), to.to_owned()));
                }
                from = Some(to.to_owned());
            }
        } else if old.commit != new.commit {
            moves.push((old.commit.clone(), now.clone()));
        }
        if let Some(other) = new.merging.as_ref().filter(|_| new.merging != old.merging) {
            moves.push((Some(now.clone()), other.clone()));
            moves.push((Some(format!("{other}^")), other.clone()));
        }

        // A stash has the changes to tracked files, and in a third parent the untracked ones.
        for stash in
            [&old.stash, &new.stash].into_iter().flatten().filter(|_| old.stash != new.stash)
        {
            moves.push((Some(format!("{stash}^")), stash.clone()));
            if self.has(&format!("{stash}^3")).await? {
                moves.push((None, format!("{stash}^3")));
            }
        }

        let mut files = BTreeSet::new();
        for (from, to) in moves {
            let listed = match &from {
                // A first commit has no parent to compare with.
                Some(from) if self.has(from).await? => {
                    self.ask(&["diff-tree", "-r", "--name-only", "--no-renames", "-z", from, &to])
                        .await?
                }
                _ => self.ask(&["ls-tree", "-r", "--name-only", "-z", &to]).await?,
            };
            files.extend(records(&listed).map(|it| self.top.join(path_from(it))));
        }
        Ok(files)
    }
}
