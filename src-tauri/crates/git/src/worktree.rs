//! Makes, sets up and removes a worktree: a second checkout for a chat to work in.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use sightline_exec::SpawnSpec;
use sightline_files::copy;
use sightline_model::{Error, NewWorktree, Result, Worktree};
use sightline_support::blocking;

use crate::cli::{GitCli, git_error};
use crate::console::{Console, JOB_LIFETIME};
use crate::paths::{path_from_bytes, records, temporary_file};

/// The file whose patterns name the untracked files that a new worktree gets a copy of.
const INCLUDE_FILE: &str = ".worktreeinclude";
const MAX_INCLUDE_BYTES: u64 = 1 << 20;
const MAX_FOLDER_NAME_CHARACTERS: usize = 60;

pub(crate) async fn add(
    git: &GitCli,
    console: &Console,
    parent: &Path,
    new: &NewWorktree,
) -> Result<PathBuf> {
    let NewWorktree { base, branch, .. } = new;
    let reference = format!("refs/heads/{branch}");
    let is_well_formed = git.query(&["check-ref-format", &reference]).await.is_ok();
    if !is_well_formed || branch.starts_with('-') || branch == "HEAD" {
        return Err(Error::BranchInvalid { name: branch.clone() });
    }
    if git.has_revision(&reference).await? {
        return Err(Error::BranchExists { name: branch.clone() });
    }
    let start = start_point(git, base).await?;
    let repository = git.top().file_name().unwrap_or_default().to_string_lossy();
    let folder = unused_folder(&parent.join(folder_name(&repository)), &folder_name(branch));

    let options = ["worktree", "add", "--no-track", "-b", branch, "--"].map(OsStr::new);
    let args = [&options[..], &[folder.as_os_str(), OsStr::new(&start)]].concat();
    match console.run_git(git, &args).await {
        // A hook that fails after the checkout leaves a whole worktree.
        Err(error @ Error::CommandFailed { .. }) if folder.join(".git").exists() => {
            console.print(format!("{error}\n"));
        }
        Err(error) => {
            // Git makes the branch first, unless it has failed even before that.
            let _ = git.query(&["branch", "-D", branch]).await;
            return Err(error);
        }
        Ok(()) => {}
    }
    Ok(folder)
}

/// The full name of the local branch `base`, or else of the remote one.
pub(crate) async fn start_point(git: &GitCli, base: &str) -> Result<String> {
    let local = format!("refs/heads/{base}");
    Ok(if git.has_revision(&local).await? { local } else { format!("refs/remotes/{base}") })
}

fn folder_name(name: &str) -> String {
    let characters = name.chars().take(MAX_FOLDER_NAME_CHARACTERS);
    characters.map(|c| if c.is_alphanumeric() { c } else { '-' }).collect()
}

/// Returns the first of `name`, `name-2`, `name-3` and so on that doesn't exist in `parent`.
fn unused_folder(parent: &Path, name: &str) -> PathBuf {
    let mut folder = parent.join(name);
    let mut number = 1;
    while folder.exists() {
        number += 1;
        folder = parent.join(format!("{name}-{number}"));
    }
    folder
}

pub(crate) async fn copy_included(git: &GitCli, folder: &Path) -> Result<Vec<Error>> {
    let list = git.top().join(INCLUDE_FILE);
    let is_usable =
        |file: fs::Metadata| file.is_file() && (1..=MAX_INCLUDE_BYTES).contains(&file.len());
    if !list.metadata().is_ok_and(is_usable) {
        return Ok(Vec::new());
    }
    let bytes = tokio::fs::read(&list).await.map_err(Error::file_failed("read", &list))?;
    let text = encoding_rs::UTF_8.decode(&bytes).0;
    let patterns =
        temporary_file(text.lines().map(str::trim).collect::<Vec<_>>().join("\n").as_bytes())?;
    let options = ["ls-files", "--others", "--ignored", "--full-name", "-z", "--exclude-from"]
        .map(OsStr::new);
    let args = [&options[..], &[patterns.as_os_str(), OsStr::new("--"), OsStr::new(":/")]].concat();
    let listing = git.query(&args).await?;

    let top = git.top().to_owned();
    let folder = folder.to_owned();
    let copy_all = move || {
        let paths = records(&listing).map(path_from_bytes);
        paths.filter_map(|path| copy_file(&top, &folder, &path).err()).collect()
    };
    Ok(blocking(copy_all).await)
}

/// Copies the file at the relative `path` from `main` to `worktree`, unless it is there already.
fn copy_file(main: &Path, worktree: &Path, path: &Path) -> Result<()> {
    let target = worktree.join(path);
    let parent = target.parent().unwrap_or(worktree);
    // The branch may have a link where the main checkout has a folder.
    let existing = parent.ancestors().find_map(|folder| dunce::canonicalize(folder).ok());
    if !existing.is_some_and(|folder| folder.starts_with(worktree)) {
        return Err(Error::OutsideProject { path: path.display().to_string() });
    }
    if target.symlink_metadata().is_err() {
        fs::create_dir_all(parent).map_err(Error::file_failed("create", parent))?;
        copy::copy_into(&main.join(path), parent, &Default::default())?;
    }
    Ok(())
}

pub(crate) async fn set_up(git: &GitCli, console: &Console, command_line: &str) -> Result<()> {
    let environment = git.environment();
    let shell = environment.shell();
    let program =
        environment.find_program(&shell, git.root()).ok_or_else(|| git_error(shell.as_str()))?;
    let spec = SpawnSpec::new(&program, environment, git.root(), JOB_LIFETIME)
        .args([if cfg!(windows) { "-Command" } else { "-c" }, command_line]);
    console.print(format!("$ {command_line}\n"));
    console.run(command_line, spec).await
}

pub(crate) async fn remove(
    git: &GitCli,
    console: &Console,
    worktree: &Worktree,
    keep_branch: bool,
) -> Result<()> {
    let options = ["worktree", "remove", "--force", "--"].map(OsStr::new);
    let args = [&options[..], &[worktree.folder.0.as_os_str()]].concat();
    let result = console.run_git(git, &args).await;
    if worktree.folder.0.exists() {
        return result;
    }
    if !keep_branch {
        // The user may have deleted the branch, or checked it out elsewhere.
        let _ = git.query(&["branch", "-D", &worktree.branch]).await;
    }
    Ok(())
}
