//! Asks git about the repositories in a project, and caches the answers until git's files change.

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::SystemTime;

use sightline_exec::Spawner;
use sightline_files::DataFolder;
use sightline_git::{Git, Head, IgnoreSettings};
use sightline_model::Result;
use sightline_support::locked;

/// The files in a checkout's own git folder whose change may change an answer.
const STATE_FILES: [&str; 5] = ["index", "HEAD", "logs/HEAD", "MERGE_HEAD", "reftable/tables.list"];
/// An ignore file or a pointer file that is larger than this counts as empty.
const MAX_GIT_TEXT_BYTES: u64 = 1 << 20;

pub struct RepositoryInfo {
    pub ignore_settings: Arc<IgnoreSettings>,
    /// The state of HEAD, or `None` if git is missing or fails.
    pub head: Option<Head>,
    /// The git folder that a worktree shares with its main checkout.
    pub common_folder: PathBuf,
}

/// The modification time and the length of each file that an answer depends on.
type FileStamps = Vec<Option<(SystemTime, u64)>>;

/// Git's answers about each repository. The default cache never runs git, and so knows of no
/// settings and no HEAD.
#[derive(Default)]
pub struct RepositoryCache {
    /// What it takes to find and run git.
    git: Option<(Arc<Spawner>, DataFolder)>,
    by_root: Mutex<HashMap<PathBuf, (FileStamps, Arc<RepositoryInfo>)>>,
}

impl RepositoryCache {
    pub fn new(spawner: Arc<Spawner>, data: DataFolder) -> Self {
        Self { git: Some((spawner, data)), by_root: Mutex::default() }
    }

    /// The repository whose `.git` is in `root`. This may run git, and blocks.
    pub fn get(&self, root: &Path, home: &Path) -> Arc<RepositoryInfo> {
        let pointer = read_git_text(&root.join(".git"));
        let git_folder = root.join(pointer.strip_prefix("gitdir:").map_or(".git", str::trim));
        let common_folder = git_folder.join(read_git_text(&git_folder.join("commondir")).trim());
        let other_files = [
            common_folder.join("config"),
            common_folder.join("info/exclude"),
            common_folder.join("logs/refs/stash"),
            root.join(".gitignore"),
            home.join(".gitconfig"),
            home.join(".config/git/config"),
        ];
        let files = STATE_FILES.map(|name| git_folder.join(name)).into_iter().chain(other_files);
        let stamp = |file: PathBuf| {
            let metadata = file.metadata().ok()?;
            Some((metadata.modified().ok()?, metadata.len()))
        };
        let stamps: FileStamps = files.map(stamp).collect();
        if let Some((cached_stamps, cached)) = locked(&self.by_root).get(root)
            && *cached_stamps == stamps
        {
            return cached.clone();
        }

        let answers = self.query(root, async |git| {
            Ok((git.ignore_settings().await.unwrap_or_default(), git.head().await.ok()))
        });
        let (settings, head) = answers.unwrap_or_default();
        let info =
            Arc::new(RepositoryInfo { ignore_settings: settings.into(), head, common_folder });
        locked(&self.by_root).insert(root.to_owned(), (stamps, info.clone()));
        info
    }

    /// The paths that git may have written between two states of HEAD. If git can't tell, that is
    /// the whole repository.
    pub fn checked_out_paths(&self, root: &Path, old: &Head, new: &Head) -> BTreeSet<PathBuf> {
        let files = self.query(root, async |git| git.checked_out_between(old, new).await);
        files.unwrap_or_else(|| [root.to_owned()].into())
    }

    /// The tracked files that have gone since the last commit, and with `in_history` also before it.
    /// If git can't list them, the list is empty, because then git can't print them either.
    pub fn removed_files(&self, root: &Path, in_history: bool) -> Vec<PathBuf> {
        self.query(root, async |git| git.removed_files(in_history).await).unwrap_or_default()
    }

    /// Runs `query` on a thread and a runtime of its own, so that any thread can wait for it.
    fn query<T: Send>(
        &self,
        root: &Path,
        query: impl AsyncFnOnce(Git) -> Result<T> + Send,
    ) -> Option<T> {
        let (spawner, data) = self.git.as_ref()?;
        let run = || {
            let runtime =
                tokio::runtime::Builder::new_current_thread().enable_all().build().ok()?;
            let answer = async { query(Git::find(spawner, data, root.to_owned()).await?).await };
            runtime.block_on(answer).ok()
        };
        std::thread::scope(|scope| scope.spawn(run).join().ok()?)
    }
}

/// Reads a small text file of git's, such as `.gitignore`, or returns an empty string.
///
/// The file may come from a clone, and be a link to a pipe or to an endless file in `/proc`. Such
/// files give their length as zero, and are not opened.
pub fn read_git_text(file: &Path) -> String {
    let is_safe = file.metadata().is_ok_and(|metadata| {
        metadata.is_file() && (1..=MAX_GIT_TEXT_BYTES).contains(&metadata.len())
    });
    let bytes = if is_safe { fs::read(file).unwrap_or_default() } else { Vec::new() };
    encoding_rs::UTF_8.decode(&bytes).0.into_owned()
}
