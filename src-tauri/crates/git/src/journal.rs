//! Runs a commit or a merge so that nothing is left half done, however it ends.
//!
//! Each operation is followed by a cleanup step. The two run in one shell, git's own, so the cleanup
//! follows even if the host is killed meanwhile. In case that shell is killed too, the operation is
//! first recorded in the data folder, and the host's next start cleans up.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use sightline_exec::{Lifetime, SpawnSpec, Spawner, Stream};
use sightline_files::DataFolder;
use sightline_model::{Error, OsPath, Result};
use sightline_support::{blocking, sha256_hex};
use tokio::time::{sleep, timeout};

use crate::cli::{GitCli, git_error};
use crate::console::{Console, JOB_LIFETIME};

// These are the files of a journal. The scripts in this file spell their names too.
pub(crate) const INDEX_FILE: &str = "index";
pub(crate) const MESSAGE_FILE: &str = "message";
pub(crate) const PATHS_FILE: &str = "paths";
const RECORD_FILE: &str = "note.json";
const CLEANED_FILE: &str = "tidied";

/// The commit is made from the journal's index, so git's own index isn't touched before it succeeds.
const COMMIT: &str =
    r#"GIT_INDEX_FILE="$SIGHTLINE_JOURNAL/index" git commit --file "$SIGHTLINE_JOURNAL/message""#;
/// After a commit, git's own index is brought up to date for the committed paths.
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

const LOCK_POLL_INTERVAL: Duration = Duration::from_millis(20);
/// How long quitting waits for a cancelled operation to end and to clean up.
const QUIT_TIMEOUT: Duration = Duration::from_secs(8);

/// A cleanup runs to its end, even if its caller stops waiting for it.
pub(crate) const CLEANUP_LIFETIME: Lifetime = Lifetime::Attached { kill_on_drop: false };

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum JournalOperation {
    Commit,
    Merge {
        branch: String,
        /// The tree that the merge results in. It is `None` if something was staged, because git
        /// then fast-forwards or refuses.
        tree: Option<String>,
    },
}

impl JournalOperation {
    /// The name that an error calls the operation by.
    fn name(&self) -> &'static str {
        match self {
            Self::Commit => "git commit",
            Self::Merge { .. } => "git merge",
        }
    }

    fn script(&self) -> &'static str {
        match self {
            Self::Commit => COMMIT,
            Self::Merge { .. } => MERGE,
        }
    }

    fn cleanup_script(&self) -> &'static str {
        match self {
            Self::Commit => AFTER_COMMIT,
            Self::Merge { .. } => AFTER_MERGE,
        }
    }
}

/// What is stored of an operation before it starts.
#[derive(Serialize, Deserialize)]
struct JournalRecord {
    root: OsPath,
    /// The commit that was checked out, which is empty before the first commit.
    head: String,
    #[serde(rename = "work")]
    operation: JournalOperation,
}

/// The right to commit or merge in one checkout, and a folder for that operation's files.
pub(crate) struct Journal {
    folder: PathBuf,
    /// The locked file. Git inherits it as its stdin, so it stays locked until git has exited,
    /// whatever becomes of the host.
    lock: File,
}

impl Journal {
    /// Waits for an earlier operation in the checkout, and cleans up after one that was interrupted.
    pub async fn open(git: &GitCli, console: &Console) -> Result<Self> {
        let name = sha256_hex(git.top().as_os_str().as_encoded_bytes());
        let locking = Self::lock(git.journals().join(&name[..16]));
        let locked = console.cancel.run_until_cancelled(locking).await.ok_or(Error::Cancelled)?;
        let journal = locked.map_err(git_error)?;
        if let Some(record) = journal.read_record() {
            journal.clean_up_once(git, &record).await?;
        }
        journal.clear().map_err(git_error)?;
        fs::create_dir(&journal.folder).map_err(git_error)?;
        Ok(journal)
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.folder.join(name)
    }

    /// Records the operation, runs it, and cleans up. An operation that has made its commit has
    /// succeeded, even if it is cancelled in a later hook.
    pub async fn run(
        self,
        git: &GitCli,
        console: &Console,
        operation: JournalOperation,
    ) -> Result<()> {
        // With a trap the shell outlives Cancel, and waits until git has removed its lock files.
        let script = format!(
            "trap : TERM; {}; status=$?{} && : >\"$SIGHTLINE_JOURNAL/{CLEANED_FILE}\"; exit $status",
            operation.script(),
            operation.cleanup_script(),
        );
        let head = git.head_commit().await?;
        let record = JournalRecord { root: OsPath(git.root().to_owned()), head, operation };
        let json = serde_json::to_vec(&record).map_err(git_error)?;
        fs::write(self.file(RECORD_FILE), json).map_err(git_error)?;
        let lock = Stream::Handle(self.lock.try_clone().map_err(git_error)?.into());
        let spec = self.shell(git, &record, &script, JOB_LIFETIME).stdin(lock);
        let result = console.run(record.operation.name(), spec).await;

        if result.is_err() {
            self.clean_up(git, &record).await?;
        }
        let committed_before_cancel =
            matches!(result, Err(Error::Cancelled)) && git.head_commit().await? != record.head;
        self.clear().map_err(git_error)?;
        // Closing the file isn't enough, because a daemon that a hook has started may share the lock.
        self.lock.unlock().map_err(git_error)?;
        if committed_before_cancel { Ok(()) } else { result }
    }

    async fn lock(folder: PathBuf) -> io::Result<Self> {
        fs::create_dir_all(folder.parent().unwrap_or(&folder))?;
        let file = folder.with_extension("lock");
        let lock = File::options().read(true).append(true).create(true).open(file)?;
        loop {
            match lock.try_lock() {
                Ok(()) => return Ok(Self { folder, lock }),
                Err(TryLockError::WouldBlock) => sleep(LOCK_POLL_INTERVAL).await,
                Err(TryLockError::Error(error)) => return Err(error),
            }
        }
    }

    fn read_record(&self) -> Option<JournalRecord> {
        serde_json::from_slice(&fs::read(self.file(RECORD_FILE)).ok()?).ok()
    }

    fn clear(&self) -> io::Result<()> {
        if self.folder.exists() { fs::remove_dir_all(&self.folder) } else { Ok(()) }
    }

    /// Cleans up unless the shell already has, because the user may have staged something since.
    async fn clean_up_once(&self, git: &GitCli, record: &JournalRecord) -> Result<()> {
        if self.file(CLEANED_FILE).exists() { Ok(()) } else { self.clean_up(git, record).await }
    }

    /// Runs the cleanup script. If git refuses, the checkout stays as it is, and that is no error.
    async fn clean_up(&self, git: &GitCli, record: &JournalRecord) -> Result<()> {
        let spec = self.shell(git, record, record.operation.cleanup_script(), CLEANUP_LIFETIME);
        let status = spec.output().await.map_err(git_error)?.status;
        if !status.success() {
            tracing::warn!(%status, "git refused to clean up after a commit or a merge");
        }
        Ok(())
    }

    /// Describes a run of `script` as an alias, which is the one way to a shell that git has on
    /// every system. The scripts are constants, and get their values as variables.
    fn shell(
        &self,
        git: &GitCli,
        record: &JournalRecord,
        script: &str,
        lifetime: Lifetime,
    ) -> SpawnSpec {
        let spec = git
            .spawn_spec(lifetime)
            .args(["-c", &format!("alias.sightline=!{script}"), "sightline"])
            .env("SIGHTLINE_JOURNAL", &self.folder)
            .env("SIGHTLINE_HEAD", &record.head);
        match &record.operation {
            JournalOperation::Commit => spec,
            JournalOperation::Merge { branch, tree } => spec
                .env("SIGHTLINE_BRANCH", branch)
                .env("SIGHTLINE_TREE", tree.as_deref().unwrap_or_default()),
        }
    }

    /// Cleans up after the recorded operation, and returns a warning if the operation wasn't done.
    async fn recover(&self, spawner: &Spawner, data: &DataFolder) -> Result<Option<Error>> {
        let Some(record) = self.read_record() else { return Ok(None) };
        let git = GitCli::find(spawner, data, record.root.0.clone()).await?;
        self.clean_up_once(&git, &record).await?;
        if git.head_commit().await? != record.head {
            return Ok(None);
        }
        let path = git.top().display().to_string();
        Ok(Some(match record.operation {
            JournalOperation::Commit => Error::CommitInterrupted { path },
            JournalOperation::Merge { .. } if git.has_revision("MERGE_HEAD").await? => {
                Error::MergeUnfinished { path }
            }
            JournalOperation::Merge { branch, .. } => Error::MergeInterrupted { branch, path },
        }))
    }
}

/// Cleans up after the operations that the host's last exit interrupted, and warns of each that
/// wasn't done.
#[tracing::instrument(name = "git_recovery", skip_all)]
pub async fn recover(spawner: Arc<Spawner>, data: DataFolder, warn: impl Fn(Error)) {
    let journals = data.git_journals();
    for folder in blocking(move || folders_in(&journals)).await {
        let journal = match Journal::lock(folder).await {
            Ok(journal) => journal,
            Err(error) => {
                tracing::warn!(%error, "a git journal could not be locked");
                continue;
            }
        };
        match journal.recover(&spawner, &data).await {
            Ok(Some(error)) | Err(error) => warn(error),
            Ok(None) => {}
        }
        if let Err(error) = journal.clear() {
            tracing::warn!(%error, "a git journal was not removed");
        }
    }
}

/// Waits until every cancelled operation has cleaned up. Call this before quitting.
pub async fn wait_for_cleanup(data: &DataFolder) {
    let journals = data.git_journals();
    for folder in blocking(move || folders_in(&journals)).await {
        if timeout(QUIT_TIMEOUT, Journal::lock(folder)).await.is_err() {
            tracing::warn!("a commit or a merge was still running at quit");
        }
    }
}

fn folders_in(journals: &Path) -> Vec<PathBuf> {
    let entries = journals.read_dir().into_iter().flatten().flatten();
    entries.map(|entry| entry.path()).filter(|path| path.is_dir()).collect()
}
