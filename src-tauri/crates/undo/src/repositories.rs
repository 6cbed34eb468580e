//! Git's answers about the repositories in a project. Each is kept until git's own files change.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::SystemTime;

use sightline_exec::Spawner;
use sightline_files::DataFolder;
use sightline_git::{Git, Head, IgnoreSettings};
use sightline_model::Result;
use sightline_support::locked;

use crate::ignores::text_of;

/// The files in a checkout's own git folder whose change may change an answer.
const TELLTALES: [&str; 5] = ["index", "HEAD", "logs/HEAD", "MERGE_HEAD", "reftable/tables.list"];

#[derive(Default)]
pub struct Repository {
    pub ignoring: Arc<IgnoreSettings>,
    /// `None` if git is missing or fails.
    pub head: Option<Head>,
    /// The folder that a worktree shares with its main checkout.
    pub shared_folder: PathBuf,
}

/// When each of the files that an answer depends on was changed, and its length.
type Stamps = Vec<Option<(SystemTime, u64)>>;

/// The default asks no git, and so knows of no settings and no HEAD.
#[derive(Default)]
pub struct Repositories {
    finder: Option<(Arc<Spawner>, DataFolder)>,
    known: Mutex<HashMap<PathBuf, (Stamps, Arc<Repository>)>>,
}

impl Repositories {
    pub fn new(spawner: Arc<Spawner>, data: DataFolder) -> Self {
        Self { finder: Some((spawner, data)), known: Mutex::default() }
    }

    /// The repository whose `.git` is in `top`. This blocks.
    pub fn at(&self, top: &Path, home: &Path) -> Arc<Repository> {
        let link = text_of(&top.join(".git"));
        let own = top.join(link.strip_prefix("gitdir:").map_or(".git", str::trim));
        let shared_folder = own.join(text_of(&own.join("commondir")).trim());
        let settings = [
            shared_folder.join("config"),
            shared_folder.join("info/exclude"),
            shared_folder.join("logs/refs/stash"),
            top.join(".gitignore"),
            home.join(".gitconfig"),
            home.join(".config/git/config"),
        ];
        let files = TELLTALES.map(|name| own.join(name)).into_iter().chain(settings);
        let stamp = |file: PathBuf| {
            let found = file.metadata().ok()?;
            Some((found.modified().ok()?, found.len()))
        };
        let stamps: Stamps = files.map(stamp).collect();
        if let Some((_, known)) = locked(&self.known).get(top).filter(|it| it.0 == stamps) {
            return known.clone();
        }

        let answers = self.ask(top, async |git| {
            Ok((git.ignore_settings().await.unwrap_or_default(), git.head().await.ok()))
        });
        let (ignoring, head) = answers.unwrap_or_default();
        let repository = Arc::new(Repository { ignoring: ignoring.into(), head, shared_folder });
        locked(&self.known).insert(top.to_owned(), (stamps, repository.clone()));
        repository
    }

    /// The places that git may have written between two states of HEAD. If git can't tell, that is
    /// the whole repository.
    pub fn checked_out(&self, top: &Path, old: &Head, new: &Head) -> BTreeSet<PathBuf> {
        let files = self.ask(top, async |git| git.checked_out_between(old, new).await);
        files.unwrap_or_else(|| [top.to_owned()].into())
    }

    /// None where git can't tell, and so can't print them either.
    pub fn removed_files(&self, root: &Path, in_history: bool) -> Vec<PathBuf> {
        self.ask(root, async |git| git.removed_files(in_history).await).unwrap_or_default()
    }

    /// The question has a thread and a runtime of its own, so that any thread can wait for it.
    fn ask<T: Send>(
        &self,
        top: &Path,
        question: impl AsyncFnOnce(Git) -> Result<T> + Send,
    ) -> Option<T> {
        let (spawner, data) = self.finder.as_ref()?;
        let answer = || {
            let runtime =
                tokio::runtime::Builder::new_current_thread().enable_all().build().ok()?;
            runtime
                .block_on(async { question(Git::find(spawner, data, top.to_owned()).await?).await })
                .ok()
        };
        std::thread::scope(|scope| scope.spawn(answer).join().ok()?)
    }
}
