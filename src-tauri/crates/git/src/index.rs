//! Git's index can disagree with the disk: an undo or an editor changes files and never the index.
//! What Sightline shows and commits comes from the disk, so git is then given a corrected copy.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use sightline_model::Result;
use sightline_support::blocking;
use tempfile::TempDir;

use crate::program::{Git, failed, path_from, pathspec, records};

/// A line of `git status --porcelain`.
#[derive(Clone)]
pub(crate) struct Unclean {
    pub status: [u8; 2],
    /// From the top of the repository.
    pub path: Vec<u8>,
}

impl Unclean {
    pub fn all(output: &[u8]) -> Vec<Self> {
        let split = records(output).filter_map(<[u8]>::split_first_chunk);
        split.map(|([a, b, _], path)| Self { status: [*a, *b], path: path.to_vec() }).collect()
    }

    pub fn is_unmerged(&self) -> bool {
        matches!(self.status, [b'U', _] | [_, b'U'] | [b'A', b'A'] | [b'D', b'D'])
    }

    pub fn is_tracked(&self) -> bool {
        !matches!(self.status[0], b'?' | b'!')
    }

    /// Git was told to forget it, as by `git rm`, and yet it is there. It reads the disk.
    pub fn is_forgotten(&self, top: &Path) -> bool {
        self.status == *b"D " && top.join(path_from(&self.path)).symlink_metadata().is_ok()
    }

    /// Its status doesn't say how the disk differs from the last commit. It reads the disk.
    fn misleads(&self, top: &Path) -> bool {
        matches!(self.status, [b'M' | b'T', b'M' | b'T'] | [b'A', b'D']) || self.is_forgotten(top)
    }
}

/// Git with a copy of its index, which goes when this does.
pub(crate) struct Corrected {
    pub git: Git,
    _folder: TempDir,
}

impl Git {
    /// The output of a `git status`, as if nothing were staged that the disk contradicts. Files in
    /// conflict stay so.
    pub async fn status_by_disk(&self, args: &[&str]) -> Result<Vec<u8>> {
        let output = self.ask(args).await?;
        match self.corrected(Unclean::all(&output).iter().filter(|it| !it.is_unmerged())).await? {
            Some(corrected) => corrected.git.ask(args).await,
            None => Ok(output),
        }
    }

    /// With an index in which those of `unclean` that mislead, or are in conflict, are as in the
    /// last commit. `None` if there are none.
    pub(crate) async fn corrected<'a>(
        &self,
        unclean: impl Iterator<Item = &'a Unclean>,
    ) -> Result<Option<Corrected>> {
        let top = self.top.clone();
        let tracked: Vec<_> = unclean.filter(|it| it.is_tracked()).cloned().collect();
        let misleading = blocking(move || {
            let misleading = tracked.into_iter().filter(|it| it.is_unmerged() || it.misleads(&top));
            misleading.map(|it| it.path).collect::<Vec<_>>()
        })
        .await;
        if misleading.is_empty() {
            return Ok(None);
        }
        let folder = tempfile::tempdir().map_err(failed)?;
        let git = self.with_index_at(folder.path().join("index")).await?;
        git.unstage(&misleading).await?;
        Ok(Some(Corrected { git, _folder: folder }))
    }

    /// Git with a copy of its index in `file`.
    pub(crate) async fn with_index_at(&self, file: PathBuf) -> Result<Self> {
        let own = self.ask(&["rev-parse", "--git-path", "index"]).await?;
        let (own, copy) = (self.root.join(path_from(own.trim_ascii_end())), file.clone());
        blocking(move || copy_index(&own, &copy)).await.map_err(failed)?;
        Ok(Self { index: Some(file), ..self.clone() })
    }

    /// Makes the index's entries for `paths` those of the last commit.
    pub(crate) async fn unstage(&self, paths: &[Vec<u8>]) -> Result<()> {
        // With no paths, git would reset everything.
        if !paths.is_empty() {
            let (listed, _file) = pathspec(paths)?;
            self.ask(&[
                "reset".as_ref(),
                "--quiet".as_ref(),
                &*listed,
                "--pathspec-file-nul".as_ref(),
            ])
            .await?;
        }
        Ok(())
    }
}

fn copy_index(own: &Path, copy: &Path) -> io::Result<()> {
    let mut source = match File::open(own) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(()),
        opened => opened?,
    };
    let mut target = File::create(copy)?;
    io::copy(&mut source, &mut target)?;
    // Git trusts a file's recorded size and time only if the index is younger than that.
    target.set_modified(source.metadata()?.modified()?)
}
