//! Decides which files with a secret's name get a stand-in, at the start and when one appears.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use sightline_mask::MASK;
use sightline_support::blocking;

use crate::files::git::GitQueries;
use crate::files::real_path::{RealPath, read_start};
use crate::files::repository::GitFolders;
use crate::files::search::has_secret_name;
use crate::files::stand_in::StandInFormat;
use crate::owner::SandboxOwner;

/// How often, and how many times, a running git is waited for.
const INDEX_INTERVAL: Duration = Duration::from_millis(20);
const INDEX_ROUNDS: u32 = 250;

#[derive(Clone)]
pub struct SecretFiles {
    /// The folders that are searched.
    roots: Vec<PathBuf>,
    /// What the user's `visible` names.
    visible: Vec<PathBuf>,
    git: GitQueries,
    owner: Arc<dyn SandboxOwner>,
}

struct FoundFile {
    /// The path that has the secret's name, which may be a link.
    path: PathBuf,
    real: PathBuf,
}

impl SecretFiles {
    pub(crate) fn new(
        roots: Vec<PathBuf>,
        visible: Vec<PathBuf>,
        git: GitQueries,
        owner: Arc<dyn SandboxOwner>,
    ) -> Self {
        Self { roots, visible, git, owner }
    }

    /// Whether the path alone says that a file may need a stand-in. This doesn't touch the disk.
    pub fn is_candidate(&self, path: &Path) -> bool {
        self.roots.iter().any(|root| has_secret_name(root, path)) && !self.is_visible(path)
    }

    /// Returns those of the files found at the start that get a stand-in. A file of variables gets one even
    /// with no secret in it, so that it can't be lost, and a key that the user adds never shows.
    pub(crate) async fn select_at_start(&self, files: Vec<PathBuf>) -> Vec<PathBuf> {
        let is_secret = |format: StandInFormat, bytes: &[u8]| {
            let is_copy_of_stand_in = String::from_utf8_lossy(bytes).contains(MASK);
            format.mask(bytes).is_some()
                || (format == StandInFormat::Variables && !is_copy_of_stand_in)
        };
        self.select(files, is_secret, 0).await
    }

    /// Returns those of the files written since the start that get a stand-in. One with no secret in it
    /// gets none, so that `cp .env.example .env` gives a file that can be edited.
    pub async fn select_later(&self, files: Vec<PathBuf>) -> Vec<PathBuf> {
        self.select(files, |format, bytes| format.mask(bytes).is_some(), INDEX_ROUNDS).await
    }

    /// Whether git tracks a path or something in it, once a checkout that may be writing it has ended.
    pub async fn is_tracked(&self, path: &Path) -> bool {
        let file = path.to_owned();
        let find = move || {
            let checkout = file.parent().and_then(GitFolders::around)?;
            wait_for_index(&checkout, &mut { INDEX_ROUNDS });
            Some(checkout.top)
        };
        let Some(top) = blocking(find).await else { return false };
        !self.git.tracked(&top, &[path.to_owned()]).await.is_empty()
    }

    async fn select(
        &self,
        files: Vec<PathBuf>,
        is_secret: fn(StandInFormat, &[u8]) -> bool,
        index_rounds: u32,
    ) -> Vec<PathBuf> {
        let this = self.clone();
        let by_checkout = blocking(move || this.group(files, is_secret, index_rounds)).await;
        let mut selected = Vec::new();
        for (top, files) in by_checkout {
            let real: Vec<_> = files.iter().map(|file| file.real.clone()).collect();
            let tracked = match top {
                Some(top) => self.git.tracked(&top, &real).await,
                None => Vec::new(),
            };
            for FoundFile { path, real } in files {
                if !tracked.contains(&real) && !self.owner.is_own_file(&real).await {
                    selected.push(path);
                }
            }
        }
        selected
    }

    /// Keeps the files whose contents are secret, by the checkout that each lies in.
    fn group(
        &self,
        files: Vec<PathBuf>,
        is_secret: fn(StandInFormat, &[u8]) -> bool,
        mut index_rounds: u32,
    ) -> BTreeMap<Option<PathBuf>, Vec<FoundFile>> {
        let mut by_checkout = BTreeMap::<_, Vec<_>>::new();
        for file in files {
            let real = RealPath::resolve(&file).path;
            let is_visible = self.is_visible(&file) || self.is_visible(&real);
            let format = StandInFormat::of_secret_file(&file);
            if is_visible || !read_start(&file).is_some_and(|bytes| is_secret(format, &bytes)) {
                continue;
            }
            let checkout = real.parent().and_then(GitFolders::around);
            if let Some(checkout) = &checkout {
                wait_for_index(checkout, &mut index_rounds);
            }
            let files = by_checkout.entry(checkout.map(|checkout| checkout.top)).or_default();
            files.push(FoundFile { path: file, real });
        }
        by_checkout
    }

    fn is_visible(&self, path: &Path) -> bool {
        self.visible.iter().any(|visible| path.starts_with(visible))
    }
}

/// A checkout writes its files before the index that makes them tracked.
fn wait_for_index(checkout: &GitFolders, rounds: &mut u32) {
    while *rounds > 0 && checkout.own.join("index.lock").exists() {
        std::thread::sleep(INDEX_INTERVAL);
        *rounds -= 1;
    }
}
