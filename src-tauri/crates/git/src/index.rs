//! Gives git a corrected copy of its index where the index disagrees with the disk.
//!
//! An undo or an editor changes files and never the index, while what Sightline shows and commits
//! comes from the disk.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use sightline_model::Result;
use sightline_support::blocking;
use tempfile::TempDir;

use crate::cli::{GitCli, git_error};
use crate::paths::{PathspecFile, path_from_bytes};
use crate::status_entry::StatusEntry;

/// Git with a temporary copy of its index, which is deleted when this is dropped.
pub(crate) struct CorrectedIndex {
    pub git: GitCli,
    _folder: TempDir,
}

/// Copies the index, and resets in the copy those of `entries` that are misleading or in conflict.
/// Returns `None` if there are none.
pub(crate) async fn corrected(
    git: &GitCli,
    entries: &[StatusEntry],
) -> Result<Option<CorrectedIndex>> {
    let top = git.top().to_owned();
    let tracked: Vec<_> = entries.iter().filter(|entry| entry.is_tracked()).cloned().collect();
    let to_reset: Vec<_> = blocking(move || {
        let needs_reset = |entry: &StatusEntry| entry.is_unmerged() || entry.is_misleading(&top);
        tracked.into_iter().filter(needs_reset).map(|entry| entry.path).collect()
    })
    .await;
    if to_reset.is_empty() {
        return Ok(None);
    }
    let folder = tempfile::tempdir().map_err(git_error)?;
    let git = copy_to(git, folder.path().join("index")).await?;
    unstage(&git, &to_reset).await?;
    Ok(Some(CorrectedIndex { git, _folder: folder }))
}

/// Copies the index to `file`, and returns a git that uses the copy.
pub(crate) async fn copy_to(git: &GitCli, file: PathBuf) -> Result<GitCli> {
    let output = git.query(&["rev-parse", "--git-path", "index"]).await?;
    let original = git.root().join(path_from_bytes(output.trim_ascii_end()));
    let copy = file.clone();
    blocking(move || copy_file(&original, &copy)).await.map_err(git_error)?;
    Ok(git.with_index(file))
}

/// Makes the index's entries for `paths` those of the last commit.
pub(crate) async fn unstage(git: &GitCli, paths: &[Vec<u8>]) -> Result<()> {
    // With no paths, git would reset everything.
    if !paths.is_empty() {
        let pathspecs = PathspecFile::new(paths)?;
        git.query(&pathspecs.after(&["reset", "--quiet"])).await?;
    }
    Ok(())
}

fn copy_file(original: &Path, copy: &Path) -> io::Result<()> {
    let mut source = match File::open(original) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(()),
        opened => opened?,
    };
    let mut target = File::create(copy)?;
    io::copy(&mut source, &mut target)?;
    // Git trusts a file's recorded size and time only if the index is younger than that.
    target.set_modified(source.metadata()?.modified()?)
}
