//! What the snapshots and the rating need to know of a checkout: what git ignores there, what it has
//! ceased to track, and where HEAD has moved.

use std::collections::BTreeSet;
use std::path::PathBuf;

use sightline_model::Result;

use crate::cli::GitCli;
use crate::paths::{path_from_bytes, records};

/// More moves than this between two snapshots are taken as one, from the first commit to the last.
const MAX_MOVES: usize = 50;
/// How many of the latest commits are searched for removed files.
const MAX_COMMITS: usize = 2000;

/// What decides, beside the ignore files, whether git ignores a path.
#[derive(Debug, Default, Hash)]
pub struct IgnoreSettings {
    /// The value of `core.excludesFile`.
    pub excludes_file: Option<PathBuf>,
    pub ignores_case: bool,
    /// The files that git tracks although a rule matches them, and so doesn't ignore.
    pub tracked: BTreeSet<PathBuf>,
}

/// Where HEAD and the stash stand at one moment.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Head {
    /// The commit that is checked out, or `None` before the first commit.
    commit: Option<String>,
    reflog_length: usize,
    /// The commit of a merge, a cherry-pick or a revert that has stopped at a conflict.
    merging: Option<String>,
    /// The latest stash.
    stash: Option<String>,
}

/// Two revisions whose differences git may have written to the disk.
struct Transition {
    /// The earlier revision, or `None` if every file of the later one counts.
    from: Option<String>,
    to: String,
}

pub(crate) async fn ignore_settings(git: &GitCli) -> Result<IgnoreSettings> {
    let (excludes, ignore_case, tracked) = tokio::try_join!(
        git.query(&["config", "--path", "--default=", "-z", "core.excludesFile"]),
        git.query_text(&["config", "--bool", "--default=false", "core.ignoreCase"]),
        git.query(&["ls-files", "--cached", "--ignored", "--exclude-standard", "-z"]),
    )?;
    Ok(IgnoreSettings {
        excludes_file: records(&excludes).next().map(|path| git.top().join(path_from_bytes(path))),
        ignores_case: ignore_case == "true",
        tracked: records(&tracked).map(|path| git.root().join(path_from_bytes(path))).collect(),
    })
}

pub(crate) async fn removed_files(git: &GitCli, in_history: bool) -> Result<Vec<PathBuf>> {
    let absolute = |path: &[u8]| git.top().join(path_from_bytes(path));
    let status =
        git.query(&["status", "--porcelain", "-z", "--no-renames", "--untracked-files=no"]).await?;
    let mut files: Vec<_> = records(&status)
        .filter_map(|record| record.split_at_checked(3))
        .filter(|(letters, _)| letters.contains(&b'D'))
        .map(|(_, path)| absolute(path))
        .collect();
    if in_history {
        let limit = format!("--max-count={MAX_COMMITS}");
        let args = [
            "log",
            "--all",
            &limit,
            "--name-status",
            "--no-renames",
            "--no-relative",
            "--format=",
            "-z",
        ];
        let log = git.query(&args).await?;
        // The fields alternate between a status letter and a path.
        let fields: Vec<_> = records(&log).collect();
        let removed = fields.chunks_exact(2).filter(|pair| pair[0] == b"D");
        files.extend(removed.map(|pair| absolute(pair[1])));
    }
    Ok(files)
}

pub(crate) async fn head(git: &GitCli) -> Result<Head> {
    let count_reflog = ["rev-list", "--ignore-missing", "--walk-reflogs", "--count", "HEAD", "--"];
    let (commit, reflog_length, merging, stash) = tokio::try_join!(
        resolve(git, &["HEAD"]),
        git.query_text(&count_reflog),
        resolve(git, &["MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD"]),
        resolve(git, &["refs/stash"]),
    )?;
    Ok(Head { commit, reflog_length: reflog_length.parse().unwrap_or(0), merging, stash })
}

/// Returns the commit of one of `references`, or `None` if none of them exists.
async fn resolve(git: &GitCli, references: &[&str]) -> Result<Option<String>> {
    let args = [&["rev-list", "--ignore-missing", "--no-walk"], references, &["--"]].concat();
    Ok(git.query_lines(&args).await?.pop())
}

pub(crate) async fn checked_out_between(
    git: &GitCli,
    old: &Head,
    new: &Head,
) -> Result<BTreeSet<PathBuf>> {
    let Some(current) = &new.commit else { return Ok(BTreeSet::new()) };
    let mut transitions = Vec::new();
    let move_count = new.reflog_length.saturating_sub(old.reflog_length);
    if (1..=MAX_MOVES).contains(&move_count) {
        transitions = reflog_transitions(git, old.commit.clone(), move_count).await?;
    } else if old.commit != new.commit {
        transitions.push(Transition { from: old.commit.clone(), to: current.clone() });
    }
    if new.merging != old.merging
        && let Some(other) = &new.merging
    {
        transitions.push(Transition { from: Some(current.clone()), to: other.clone() });
        transitions.push(Transition { from: Some(format!("{other}^")), to: other.clone() });
    }
    if old.stash != new.stash {
        // A stash has the changes to tracked files, and in a third parent the untracked ones.
        for stash in [&old.stash, &new.stash].into_iter().flatten() {
            transitions.push(Transition { from: Some(format!("{stash}^")), to: stash.clone() });
            if git.has_revision(&format!("{stash}^3")).await? {
                transitions.push(Transition { from: None, to: format!("{stash}^3") });
            }
        }
    }

    let mut files = BTreeSet::new();
    for Transition { from, to } in transitions {
        let listing = match &from {
            // A first commit has no parent to compare with.
            Some(from) if git.has_revision(from).await? => {
                git.query(&["diff-tree", "-r", "--name-only", "--no-renames", "-z", from, &to])
                    .await?
            }
            _ => git.query(&["ls-tree", "-r", "--name-only", "-z", &to]).await?,
        };
        files.extend(records(&listing).map(|path| git.top().join(path_from_bytes(path))));
    }
    Ok(files)
}

/// Reads the last `count` moves of HEAD, the first of which starts at `from`. A plain commit is left
/// out: it moves HEAD too, but only records what was on disk.
async fn reflog_transitions(
    git: &GitCli,
    mut from: Option<String>,
    count: usize,
) -> Result<Vec<Transition>> {
    let limit = format!("--max-count={count}");
    let args = ["log", "--walk-reflogs", "--format=%H %gs", &limit, "HEAD", "--"];
    let mut transitions = Vec::new();
    for line in git.query_lines(&args).await?.iter().rev() {
        let (to, reason) = line.split_once(' ').unwrap_or((line, ""));
        let is_plain_commit = reason.starts_with("commit") && !reason.starts_with("commit (merge)");
        if !is_plain_commit {
            transitions.push(Transition { from: from.clone(), to: to.to_owned() });
        }
        from = Some(to.to_owned());
    }
    Ok(transitions)
}
