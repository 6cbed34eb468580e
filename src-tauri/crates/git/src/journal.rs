//! A commit or a merge that leaves nothing half done, however it ends.
//!
//! Each is followed by a step that tidies up. The two run in one shell, git's own, so the second
//! follows even if the app is killed meanwhile. For when that shell is killed too, the work is noted
//! in the data folder first, and the next start tidies up.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use sightline_exec::Spawner;
use sightline_files::DataFolder;
use sightline_model::{Error, OsPath, Result};
use sightline_support::{blocking, sha256_hex};
use tokio::time::{sleep, timeout};

use crate::job::Console;
use crate::program::{Git, failed};

/// The files of a journal. The scripts below name them too.
pub(crate) const INDEX: &str = "index";
pub(crate) const MESSAGE: &str = "message";
pub(crate) const PATHS: &str = "paths";
const NOTE: &str = "note.json";
const TIDIED: &str = "tidied";

/// Git's own index isn't touched until the commit is made. Then it follows, for the same paths.
const COMMIT: &str =
    r#"GIT_INDEX_FILE="$SIGHTLINE_JOURNAL/index" git commit --file "$SIGHTLINE_JOURNAL/message""#;
const AFTER_COMMIT: &str = r#"
if [ -s "$SIGHTLINE_JOURNAL/paths" ] && GIT_INDEX_FILE="$SIGHTLINE_JOURNAL/index" \
    git diff-index --cached --quiet --ita-invisible-in-index HEAD -- 2>/dev/null
then git reset --quiet --pathspec-from-file="$SIGHTLINE_JOURNAL/paths" --pathspec-file-nul
fi"#;

const MERGE: &str = r#"git merge --no-edit --commit --no-squash --no-autostash --no-overwrite-ignore -- "$SIGHTLINE_BRANCH""#;
/// A merge is taken back only while the index holds exactly its result, and so nobody's work.
const AFTER_MERGE: &str = r#"
if [ "$(git rev-parse HEAD)" = "$SIGHTLINE_HEAD" ]
then
    if [ -n "$SIGHTLINE_TREE" ] && git diff-index --cached --quiet "$SIGHTLINE_TREE" --
    then git reset --quiet --merge
    fi
elif [ "$(git rev-parse --quiet --verify MERGE_HEAD)" = "$(git rev-parse --quiet --verify HEAD^2 || echo none)" ]
then git merge --quit
fi"#;

const LOOK_AGAIN: Duration = Duration::from_millis(20);
/// Enough for cancelled work to end and to tidy up.
const TIME_AT_QUIT: Duration = Duration::from_secs(8);

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Work {
    Commit,
    Merge {
        branch: String,
        /// Its result. `None` where something was staged, since git then fast-forwards or refuses.
        tree: Option<String>,
    },
}

#[derive(Serialize, Deserialize)]
struct Note {
    root: OsPath,
    /// The commit that was checked out, which is empty before the first.
    head: String,
    work: Work,
}

/// The right to commit or merge in one checkout, and a folder for that work's files.
pub(crate) struct Journal {
    folder: PathBuf,
    /// Git inherits it, so it stays locked until that has ended, whatever becomes of the app.
    lock: File,
}

impl Journal {
    /// It waits for earlier work in that checkout, and tidies up after any that was interrupted.
    pub async fn open(git: &Git, console: &Console) -> Result<Self> {
        let name = sha256_hex(git.top.as_os_str().as_encoded_bytes());
        let opened = console.cancel.run_until_cancelled(Self::lock(git.journals.join(&name[..16])));
        let journal = opened.await.ok_or(Error::Cancelled)?.map_err(failed)?;
        if let Some(note) = journal.note() {
            journal.tidy_once(git, &note).await?;
        }
        journal.clear().and_then(|()| fs::create_dir(&journal.folder)).map_err(failed)?;
        Ok(journal)
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.folder.join(name)
    }

    /// Work that has made its commit has succeeded, even if it is cancelled in a later hook.
    pub async fn run(self, git: &Git, console: &Console, work: Work) -> Result<()> {
        let note = Note { root: OsPath(git.root.clone()), head: git.head_commit().await?, work };
        fs::write(self.file(NOTE), serde_json::to_vec(&note).map_err(failed)?).map_err(failed)?;
        let (name, script, tidying) = note.scripts();
        // With a trap the shell outlives Cancel, and waits until git has removed its lock files.
        let script = format!(
            "trap : TERM; {script}; status=$?{tidying} && : >\"$SIGHTLINE_JOURNAL/{TIDIED}\"; exit $status"
        );
        let lock = self.lock.try_clone().map_err(failed)?;
        let done = console.run_with_input(name, self.shell(git, &note, &script), lock.into()).await;

        if done.is_err() {
            self.tidy(git, &note).await?;
        }
        let has_moved =
            matches!(done, Err(Error::Cancelled)) && git.head_commit().await? != note.head;
        // A daemon that a hook has started may have inherited the lock too.
        self.clear().and_then(|()| self.lock.unlock()).map_err(failed)?;
        if has_moved { Ok(()) } else { done }
    }

    async fn lock(folder: PathBuf) -> io::Result<Self> {
        fs::create_dir_all(folder.parent().unwrap_or(&folder))?;
        let file = folder.with_extension("lock");
        let lock = File::options().read(true).append(true).create(true).open(file)?;
        loop {
            match lock.try_lock() {
                Ok(()) => return Ok(Self { folder, lock }),
                Err(TryLockError::WouldBlock) => sleep(LOOK_AGAIN).await,
                Err(TryLockError::Error(error)) => return Err(error),
            }
        }
    }

    fn note(&self) -> Option<Note> {
        serde_json::from_slice(&fs::read(self.file(NOTE)).ok()?).ok()
    }

    fn clear(&self) -> io::Result<()> {
        if self.folder.exists() { fs::remove_dir_all(&self.folder) } else { Ok(()) }
    }

    /// The user may have staged something since the shell tidied up.
    async fn tidy_once(&self, git: &Git, note: &Note) -> Result<()> {
        if self.file(TIDIED).exists() { Ok(()) } else { self.tidy(git, note).await }
    }

    /// Where git refuses, the checkout stays as it is, and the caller finds it so.
    async fn tidy(&self, git: &Git, note: &Note) -> Result<()> {
        self.shell(git, note, note.scripts().2).output().await.map(drop).map_err(failed)
    }

    /// An alias is the one way to a shell that git has on every system. The scripts are constants,
    /// and get their values as variables.
    fn shell(&self, git: &Git, note: &Note, script: &str) -> tokio::process::Command {
        let mut command = git.command();
        command.args(["-c", &format!("alias.sightline=!{script}"), "sightline"]);
        command.env("SIGHTLINE_JOURNAL", &self.folder).env("SIGHTLINE_HEAD", &note.head);
        if let Work::Merge { branch, tree } = &note.work {
            command.env("SIGHTLINE_BRANCH", branch);
            command.env("SIGHTLINE_TREE", tree.as_deref().unwrap_or_default());
        }
        command
    }

    /// What the user must be told of the work that was noted here, once it is tidied up.
    async fn recover(&self, spawner: &Spawner, data: &DataFolder) -> Result<Option<Error>> {
        let Some(note) = self.note() else { return Ok(None) };
        let git = Git::find(spawner, data, note.root.0.clone()).await?;
        self.tidy_once(&git, &note).await?;
        let path = git.top.display().to_string();
        Ok(match note.work {
            _ if git.head_commit().await? != note.head => None,
            Work::Commit => Some(Error::CommitInterrupted { path }),
            Work::Merge { .. } if git.has("MERGE_HEAD").await? => {
                Some(Error::MergeUnfinished { path })
            }
            Work::Merge { branch, .. } => Some(Error::MergeInterrupted { branch, path }),
        })
    }
}

impl Note {
    /// What the user knows the work by, its script, and the one that tidies up after it.
    fn scripts(&self) -> (&'static str, &'static str, &'static str) {
        match self.work {
            Work::Commit => ("git commit", COMMIT, AFTER_COMMIT),
            Work::Merge { .. } => ("git merge", MERGE, AFTER_MERGE),
        }
    }
}

/// Tidies up after the work that the app's last end interrupted, and says what wasn't done.
pub async fn recover(spawner: Arc<Spawner>, data: DataFolder, warn: impl Fn(Error)) {
    let journals = data.git_journals();
    for folder in blocking(move || folders_in(&journals)).await {
        let Ok(journal) = Journal::lock(folder).await else { continue };
        if let Some(news) = journal.recover(&spawner, &data).await.unwrap_or_else(Some) {
            warn(news);
        }
        if let Err(error) = journal.clear() {
            tracing::warn!(%error, "a journal of git's work was not removed");
        }
    }
}

/// For quitting, after the work has been cancelled.
pub async fn wait_until_tidy(data: &DataFolder) {
    let journals = data.git_journals();
    for folder in blocking(move || folders_in(&journals)).await {
        let _ = timeout(TIME_AT_QUIT, Journal::lock(folder)).await;
    }
}

fn folders_in(journals: &Path) -> Vec<PathBuf> {
    let entries = journals.read_dir().into_iter().flatten().flatten();
    entries.map(|entry| entry.path()).filter(|path| path.is_dir()).collect()
}
