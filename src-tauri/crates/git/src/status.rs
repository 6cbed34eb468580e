//! The branch, and the marks that git's status puts on the file tree.

use std::path::{Path, PathBuf};

use serde::Serialize;
use sightline_model::{ProjectPath, Result};
use ts_rs::TS;

use crate::cli::GitCli;
use crate::index;
use crate::paths::path_from_bytes;
use crate::status_entry::StatusEntry;

const MAX_MARKS: usize = 20_000;

#[derive(Debug, Default, PartialEq, Eq, Serialize, TS)]
pub struct GitStatus {
    /// The branch that is checked out, or `None` when HEAD is detached.
    pub branch: Option<String>,
    /// The marked paths. A mark on a folder applies to everything in it.
    pub marks: Vec<(ProjectPath, GitMark)>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum GitMark {
    Modified,
    Added,
    Deleted,
    Conflicted,
    Untracked,
    Ignored,
}

/// Reads the status as if nothing were staged that the disk contradicts. A file in conflict keeps
/// that mark.
pub(crate) async fn read(git: &GitCli) -> Result<GitStatus> {
    let args = [
        "status",
        "--porcelain",
        "-z",
        "--branch",
        "--no-ahead-behind",
        "--no-renames",
        "--ignored=matching",
        "--untracked-files=normal",
        "--ignore-submodules=dirty",
        "--",
        ".",
    ];
    let mut output = git.query(&args).await?;
    let mut entries = StatusEntry::parse_all(&output);
    entries.retain(|entry| !entry.is_unmerged());
    if let Some(corrected) = index::corrected(git, &entries).await? {
        output = corrected.git.query(&args).await?;
    }
    Ok(parse(&output, git.top(), git.root()))
}

fn parse(output: &[u8], top: &Path, root: &Path) -> GitStatus {
    let mut status = GitStatus::default();
    for record in output.split(|&byte| byte == 0).take(MAX_MARKS) {
        let Some(([staged, unstaged, _], rest)) = record.split_first_chunk() else { continue };
        let mark = match [*staged, *unstaged] {
            [b'#', _] => {
                let line = String::from_utf8_lossy(rest);
                let name = line.trim_start_matches("No commits yet on ").split("...").next();
                status.branch = name.filter(|name| !name.contains(' ')).map(str::to_owned);
                continue;
            }
            [b'?', _] => GitMark::Untracked,
            [b'!', _] => GitMark::Ignored,
            [b'U', _] | [_, b'U'] | [b'A', b'A'] | [b'D', b'D'] => GitMark::Conflicted,
            [b'D', _] | [_, b'D'] => GitMark::Deleted,
            [b'A', _] | [_, b'A'] => GitMark::Added,
            _ => GitMark::Modified,
        };
        // Git's paths start at the top of the repository, which may be above the project.
        let path: PathBuf = top.join(path_from_bytes(rest)).components().collect();
        if let Some(path) = ProjectPath::relative_to(root, &path) {
            status.marks.push((path, mark));
        } else if root.starts_with(&path) {
            // A mark on a folder around the project applies to the whole project.
            status.marks.push((ProjectPath::default(), mark));
        }
    }
    status
}
