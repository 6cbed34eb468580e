//! Commits the chosen files as they are on disk. Whatever else is staged stays staged.

use std::collections::BTreeSet;
use std::ffi::{OsStr, OsString};
use std::io::Write;

use tempfile::{NamedTempFile, TempPath};

use super::program::{failed, spelled};
use super::{Console, Git};
use crate::files::ProjectPath;
use crate::{Error, Result};

impl Git {
    pub async fn commit(
        &self,
        console: &Console,
        paths: &[ProjectPath],
        message: &str,
    ) -> Result<()> {
        if paths.is_empty() || message.trim().is_empty() {
            return Err(Error::CommitEmpty);
        }
        let message = file_with(message.trim().as_bytes())?;
        let unclean = self.unclean(".", false).await?;
        let with_status = |wanted: fn(&[u8; 2]) -> bool| -> BTreeSet<_> {
            unclean
                .iter()
                .filter(|it| wanted(&it.0))
                .filter_map(|it| self.in_project(&it.1))
                .collect()
        };
        let (untracked, tracked) = (with_status(|it| it == b"??"), with_status(|it| it != b"??"));

        // After `git rm --cached` a file is listed as deleted, though it is still on disk.
        let on_disk = |it: &ProjectPath| it.unresolved(&self.root).symlink_metadata().is_ok();
        let mut let_go = with_status(|it| it[0] == b'D');
        let_go.retain(|it| paths.contains(it) && on_disk(it));

        // Git commits no part of a merge, so that takes choosing all of it.
        let chosen: BTreeSet<_> = paths.iter().cloned().collect();
        let ((all, _kept), merging) = (pathspec(&chosen)?, self.has("MERGE_HEAD").await?);
        if merging && tracked.is_subset(&chosen) {
            let unstaged = &(&with_status(|it| it[1] != b' ') & &chosen) - &let_go;
            if !unstaged.is_empty() {
                let (unstaged, _kept) = pathspec(&unstaged)?;
                self.run(console, &[&"add", &unstaged, &"--pathspec-file-nul"]).await?;
            }
            return self.run(console, &[&"commit", &"--file", &message]).await;
        }

        if !let_go.is_empty() && !merging {
            return self.commit_apart(console, &(&chosen - &let_go), &let_go, &message).await;
        }

        let new = &untracked & &chosen;
        let (only_new, _kept_too) = pathspec(&new)?;
        if !new.is_empty() {
            self.run(console, &[&"add", &"--intent-to-add", &only_new, &"--pathspec-file-nul"])
                .await?;
        }
        let done = self
            .run(
                console,
                &[&"commit", &"--only", &"--file", &message, &all, &"--pathspec-file-nul"],
            )
            .await;
        if done.is_err() && !new.is_empty() {
            self.ask(&["reset".into(), "--quiet".into(), only_new, "--pathspec-file-nul".into()])
                .await?;
        }
        done
    }

    /// Through an index of its own, because `--only` would commit the contents of `let_go`.
    async fn commit_apart(
        &self,
        console: &Console,
        changed: &BTreeSet<ProjectPath>,
        let_go: &BTreeSet<ProjectPath>,
        message: &TempPath,
    ) -> Result<()> {
        let folder = tempfile::tempdir().map_err(failed)?;
        let run = async |args: &[&OsStr]| {
            let mut git = self.command();
            git.args(args).env("GIT_INDEX_FILE", folder.path().join("index"));
            console.run(&format!("git {}", args[0].display()), git).await
        };
        let ((added, _kept), (removed, _kept_too)) = (pathspec(changed)?, pathspec(let_go)?);
        let [force, nul] = ["--force", "--pathspec-file-nul"].map(OsStr::new);
        run(&["read-tree".as_ref(), "HEAD".as_ref()]).await?;
        run(&["rm".as_ref(), "--cached".as_ref(), "--quiet".as_ref(), force, &removed, nul])
            .await?;
        if !changed.is_empty() {
            run(&["add".as_ref(), force, &added, nul]).await?;
        }
        run(&["commit".as_ref(), "--file".as_ref(), message.as_os_str()]).await?;
        if !changed.is_empty() {
            self.ask(&["reset".as_ref(), "--quiet".as_ref(), &*added, nul]).await?;
        }
        Ok(())
    }
}

/// The option that names them all, and the file that it points to. No name is read as a pattern.
fn pathspec(paths: &BTreeSet<ProjectPath>) -> Result<(OsString, TempPath)> {
    let literal = |path| [b":(literal)", spelled(path).as_encoded_bytes(), b"\0"].concat();
    let file = file_with(&paths.iter().flat_map(literal).collect::<Vec<_>>())?;
    let mut option = OsString::from("--pathspec-from-file=");
    option.push(&file);
    Ok((option, file))
}

pub(super) fn file_with(bytes: &[u8]) -> Result<TempPath> {
    let mut file = NamedTempFile::new().map_err(failed)?;
    file.write_all(bytes).map_err(failed)?;
    Ok(file.into_temp_path())
}
