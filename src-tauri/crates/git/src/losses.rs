//! Lists what would be lost if a worktree were removed.

use std::ffi::OsStr;
use std::path::Path;

use serde::Serialize;
use sightline_model::{Result, Worktree};
use sightline_support::sha256_hex;
use ts_rs::TS;

use crate::cli::GitCli;
use crate::paths::{path_from_bytes, records};
use crate::status_entry::{self, StatusEntry};

const LOG: [&str; 2] = ["log", "--format=%h %s"];
/// Git's mode for a submodule.
const SUBMODULE_MODE: &[u8] = b"160000";

/// What removing a worktree takes with it.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, TS)]
pub struct Losses {
    pub uncommitted: Vec<String>,
    pub ignored: Vec<String>,
    /// The files with unsaved edits in Sightline's editor.
    pub unsaved: Vec<String>,
    /// The commits that only the worktree's branch has. If there are any, the branch is kept.
    pub unmerged: Vec<String>,
    /// The commits that are on no branch at all.
    pub stranded: Vec<String>,
    /// A hash of the lists above. Removal checks it, so that only what was shown is lost.
    pub version: String,
}

pub(crate) async fn list(
    main: &GitCli,
    worktree: &Worktree,
    in_worktree: Option<&GitCli>,
    unsaved: Vec<String>,
) -> Result<Losses> {
    let mut losses = Losses { unsaved, ..Losses::default() };
    let branch = format!("refs/heads/{}", worktree.branch);
    if main.has_revision(&branch).await? {
        let exclude = format!("--exclude={}", worktree.branch);
        let range = [&branch, "--not", &exclude, "--branches", "--remotes", "--"];
        losses.unmerged = main.query_lines(&[&LOG[..], &range].concat()).await?;
    }
    if let Some(git) = in_worktree {
        let range = ["HEAD", "--not", "--branches", "--remotes", "--tags", "--"];
        losses.stranded = git.query_lines(&[&LOG[..], &range].concat()).await?;
        for StatusEntry { status, path } in status_entry::in_repository(git).await? {
            let list = if status == *b"!!" { &mut losses.ignored } else { &mut losses.uncommitted };
            list.push(String::from_utf8_lossy(&path).into_owned());
        }
        add_hidden(git, &mut losses).await?;
    }
    losses.version = sha256_hex(format!("{losses:?}").as_bytes());
    Ok(losses)
}

/// Adds what `git status` doesn't show: the files that it was told to skip, and the commits of
/// submodules, which are stored with the worktree.
async fn add_hidden(git: &GitCli, losses: &mut Losses) -> Result<()> {
    let relative = |path: &Path| path.strip_prefix(git.top()).unwrap_or(path).display().to_string();
    let mut repositories = vec![git.top().to_owned()];
    while let Some(folder) = repositories.pop() {
        if folder != git.top() {
            let range = ["HEAD", "--branches", "--not", "--remotes", "--"];
            let commits = query_in(git, &folder, &[&LOG[..], &range].concat()).await?;
            for commit in String::from_utf8_lossy(&commits).lines() {
                losses.stranded.push(format!("{}: {commit}", relative(&folder)));
            }
        }
        // Each record is `TAG MODE OBJECT STAGE`, a tab, and the path.
        for record in records(&query_in(git, &folder, &["ls-files", "--stage", "-v", "-z"]).await?)
        {
            let Some(name) = record.splitn(2, |byte| *byte == b'\t').nth(1) else { continue };
            let path = folder.join(path_from_bytes(name));
            // The tag is `S` for skip-worktree, and in lower case for assume-unchanged.
            let is_skipped = record[0] == b'S' || record[0].is_ascii_lowercase();
            if record[2..].starts_with(SUBMODULE_MODE) && path.join(".git").exists() {
                repositories.push(path);
            } else if is_skipped && path.is_file() {
                losses.ignored.push(relative(&path));
            }
        }
    }
    Ok(())
}

async fn query_in(git: &GitCli, folder: &Path, args: &[&str]) -> Result<Vec<u8>> {
    let mut all = vec![OsStr::new("-C"), folder.as_os_str()];
    all.extend(args.iter().map(OsStr::new));
    git.query(&all).await
}
