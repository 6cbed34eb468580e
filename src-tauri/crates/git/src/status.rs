//! What the user's own `git` says about a project's files.

use std::path::{Path, PathBuf};

use serde::Serialize;
use sightline_model::ProjectPath;
use ts_rs::TS;

use crate::program::{Git, path_from};

const MAX_MARKS: usize = 20_000;

#[derive(Debug, Default, PartialEq, Eq, Serialize, TS)]
pub struct GitStatus {
    /// `None` when HEAD is detached.
    pub branch: Option<String>,
    /// A mark on a folder goes for all that is in it.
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

/// `None` when git fails: the tree then has no marks.
pub async fn status(git: &Git) -> Option<GitStatus> {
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
    Some(parse(&git.status_by_disk(&args).await.ok()?, &git.top, &git.root))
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
        let path: PathBuf = top.join(path_from(rest)).components().collect();
        let around = || root.starts_with(&path).then(ProjectPath::default);
        status
            .marks
            .extend(ProjectPath::below(root, &path).or_else(around).map(|path| (path, mark)));
    }
    status
}
