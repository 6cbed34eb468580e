//! What the user's own `git` says about a project's files.
//!
//! A repository's configuration can name programs that `git status` would run. A project is not
//! trusted, so each way of doing that is switched off.

use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Serialize;
use ts_rs::TS;

use super::ProjectPath;
use crate::agents::Environment;

const TIME_LIMIT: Duration = Duration::from_secs(20);
const MAX_MARKS: usize = 20_000;

const INERT: [(&str, &str); 4] = [
    ("core.fsmonitor", "false"),
    ("core.hooksPath", "/dev/null"),
    ("protocol.allow", "never"),
    ("safe.bareRepository", "explicit"),
];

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

/// The top of the repository that holds `root`.
pub fn top_of(root: &Path) -> Option<PathBuf> {
    root.ancestors().find(|folder| folder.join(".git").exists()).map(Path::to_owned)
}

/// `None` when git fails: the tree then has no marks.
pub async fn status(
    program: &Path,
    environment: &Environment,
    top: &Path,
    root: &Path,
) -> Option<GitStatus> {
    let run = async |args: &[&str], config: &[(&str, &str)]| {
        let mut git = environment.command(program);
        git.args(args).current_dir(root).kill_on_drop(true);
        git.envs([("GIT_OPTIONAL_LOCKS", "0"), ("GIT_NO_LAZY_FETCH", "1"), ("LC_ALL", "C")]);
        git.env("GIT_CONFIG_COUNT", config.len().to_string());
        for (index, (key, value)) in config.iter().enumerate() {
            git.env(format!("GIT_CONFIG_KEY_{index}"), key)
                .env(format!("GIT_CONFIG_VALUE_{index}"), value);
        }
        let output = tokio::time::timeout(TIME_LIMIT, git.output()).await.ok()?.ok()?;
        output.status.success().then_some(output.stdout)
    };

    // The user's own filters, such as LFS, stay on: without them every such file looks modified.
    let keys = String::from_utf8(
        run(&["config", "--list", "--name-only", "--show-scope", "-z"], &INERT).await?,
    )
    .ok()?;
    let keys: Vec<_> = keys.split('\0').collect();
    let own_filters = keys
        .chunks_exact(2)
        .filter(|it| !matches!(it[0], "system" | "global") && it[1].starts_with("filter."));
    let config: Vec<_> = INERT.into_iter().chain(own_filters.map(|it| (it[1], ""))).collect();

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
    Some(parse(&run(&args, &config).await?, top, root))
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

fn path_from(bytes: &[u8]) -> PathBuf {
    #[cfg(unix)]
    return <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(bytes).into();
    #[cfg(windows)]
    return String::from_utf8_lossy(bytes).into_owned().into();
}
