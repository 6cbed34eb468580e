//! Reads a checkout's files as they are on disk, or as they will be once git has written a tree.

use std::collections::HashMap;
use std::fs;
use std::path::{Component, Path, PathBuf};

use sightline_model::{Error, Result};

use crate::cli::GitCli;
use crate::paths::{path_from_bytes, records};

/// As many links as Linux follows in one path.
const MAX_LINKS: usize = 40;
const LINK_MODE: &str = "120000";
const EXECUTABLE_MODE: &str = "100755";

/// The disk, with the files of a tree laid over it. The default has no tree.
#[derive(Default)]
pub(super) struct TreeView {
    /// The tree's files and links, by their absolute paths in the checkout.
    blobs: HashMap<PathBuf, TreeBlob>,
}

struct TreeBlob {
    mode: String,
    object: String,
}

pub(super) struct ViewedFile {
    /// The path without links.
    pub real_path: PathBuf,
    pub is_executable: bool,
    pub bytes: Vec<u8>,
}

impl TreeView {
    pub async fn with_tree(git: &GitCli, tree: &str) -> Result<Self> {
        let listing = git.query(&["ls-tree", "-r", "-z", "--full-tree", tree]).await?;
        let mut blobs = HashMap::new();
        for record in records(&listing) {
            let Some(tab) = record.iter().position(|byte| *byte == b'\t') else { continue };
            let head = String::from_utf8_lossy(&record[..tab]);
            if let [mode, "blob", object] = head.split(' ').collect::<Vec<_>>()[..] {
                let blob = TreeBlob { mode: mode.to_owned(), object: object.to_owned() };
                blobs.insert(git.top().join(path_from_bytes(&record[tab + 1..])), blob);
            }
        }
        Ok(Self { blobs })
    }

    /// Reads the regular file that the absolute `path` leads to, if there is one.
    pub async fn read(&self, git: &GitCli, path: &Path) -> Result<Option<ViewedFile>> {
        let Some(real_path) = self.resolve(git, path).await? else { return Ok(None) };
        if let Some(blob) = self.blobs.get(&real_path) {
            let bytes = git.query(&["cat-file", "blob", &blob.object]).await?;
            let is_executable = blob.mode == EXECUTABLE_MODE;
            return Ok(Some(ViewedFile { real_path, is_executable, bytes }));
        }
        let metadata = tokio::fs::metadata(&real_path).await;
        let Some(metadata) = metadata.ok().filter(fs::Metadata::is_file) else { return Ok(None) };
        let bytes = tokio::fs::read(&real_path).await.map_err(Error::file_failed("read", path))?;
        Ok(Some(ViewedFile { real_path, is_executable: is_executable(&metadata), bytes }))
    }

    /// Follows every link in `path`. Returns `None` if the links form a loop.
    async fn resolve(&self, git: &GitCli, path: &Path) -> Result<Option<PathBuf>> {
        let mut path = path.to_owned();
        'links: for _ in 0..MAX_LINKS {
            let mut real = PathBuf::new();
            let mut components = path.components();
            while let Some(component) = components.next() {
                if component == Component::ParentDir {
                    real.pop();
                    continue;
                }
                real.push(component);
                if let Some(target) = self.link_target(git, &real).await? {
                    real.pop();
                    path = real.join(target).join(components);
                    continue 'links;
                }
            }
            return Ok(Some(real));
        }
        Ok(None)
    }

    async fn link_target(&self, git: &GitCli, path: &Path) -> Result<Option<PathBuf>> {
        match self.blobs.get(path) {
            Some(blob) if blob.mode == LINK_MODE => {
                Ok(Some(path_from_bytes(&git.query(&["cat-file", "blob", &blob.object]).await?)))
            }
            Some(_) => Ok(None),
            None => Ok(tokio::fs::read_link(path).await.ok()),
        }
    }
}

#[cfg(unix)]
fn is_executable(metadata: &fs::Metadata) -> bool {
    std::os::unix::fs::PermissionsExt::mode(&metadata.permissions()) & 0o111 != 0
}

/// Git for Windows runs a hook whatever its permissions are.
#[cfg(windows)]
fn is_executable(_: &fs::Metadata) -> bool {
    true
}
