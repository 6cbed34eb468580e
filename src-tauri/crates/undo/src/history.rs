//! The undo history as other crates see it. Each method hands over to one of the history's parts.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use sightline_diff::{ConflictResolution, Diff};
use sightline_model::{ChangeList, ChangeRecordId, Error, ProjectPath, Result, ThreadId};
use tokio_util::sync::CancellationToken;

use crate::changes::review;
use crate::clock::LogicalClock;
use crate::evidence::open_actions::OpenActions;
use crate::evidence::user_writes::UserWrites;
use crate::evidence::watches::Watches;
use crate::recording::handle::Recording;
use crate::recording::recorder::TurnRecorder;
use crate::recording::starter::RecordingStarter;
use crate::retention::pruner::Pruner;
use crate::retention::purger::Purger;
use crate::snapshots::coverage::ProjectCoverage;
use crate::snapshots::environment::ScanEnvironment;
use crate::snapshots::scan::Scanner;
use crate::storage::blob_store::BlobStore;
use crate::storage::notes::{self, UndoNote};
use crate::storage::records;
use crate::summary::{RecordKind, RecordSummary};
use crate::undoing::executor::UndoExecutor;
use crate::undoing::plan::{UndoChoice, UndoPlan};
use crate::undoing::preview;
use crate::undoing::undoer::Undoer;

/// The undo history of all projects.
///
/// A method that returns a `Result` and isn't async blocks on the disk. Call it through
/// [`History::run`] unless it says otherwise.
pub struct History {
    store: Arc<BlobStore>,
    clock: Arc<LogicalClock>,
    watches: Arc<Watches>,
    user_writes: Arc<UserWrites>,
    recordings: RecordingStarter,
    undoer: Undoer,
    pruner: Arc<Pruner>,
    purger: Arc<Purger>,
    scan_cancellation: CancellationToken,
}

impl History {
    /// The size to which the app prunes `undo.db`.
    pub const BUDGET_BYTES: u64 = 2 << 30;

    /// Pruning brings `undo.db` down to `budget_bytes`, and writes fail once it is twice as large.
    /// `on_change` is called whenever the records may have changed.
    pub fn new(
        environment: ScanEnvironment,
        budget_bytes: u64,
        on_change: impl Fn() + Send + Sync + 'static,
    ) -> Arc<Self> {
        let on_change = Arc::new(on_change);
        let database = environment.data_folder().join("undo.db");
        let store = Arc::new(BlobStore::new(database, 2 * budget_bytes));
        let clock = Arc::new(LogicalClock::default());
        let undo_lock = Arc::new(Mutex::new(()));
        let scan_cancellation = CancellationToken::new();

        let scanner = Scanner::new(&store, environment, scan_cancellation.clone());
        let watches = Arc::new(Watches::new(&store, &clock, scanner));
        let actions = Arc::new(OpenActions::new(&store, &clock));
        let user_writes = Arc::new(UserWrites::new(&store, &clock, &watches, &actions));
        let pruner =
            Pruner::new(&store, &clock, &watches, &undo_lock, budget_bytes, on_change.clone());
        let pruner = Arc::new(pruner);
        let purger = Arc::new(Purger::new(&store, &clock, &watches, on_change.clone()));
        let recorder = TurnRecorder::new(
            &store,
            &clock,
            &watches,
            &actions,
            &pruner,
            &purger,
            on_change.clone(),
        );
        let executor = UndoExecutor::new(&store, &clock, &user_writes, on_change);
        Arc::new(Self {
            recordings: RecordingStarter::new(recorder, &clock, &watches, &actions),
            undoer: Undoer::new(&store, executor, undo_lock),
            store,
            clock,
            watches,
            user_writes,
            pruner,
            purger,
            scan_cancellation,
        })
    }

    /// Runs `work` off the async workers. No copy of a file is removed meanwhile.
    pub async fn run<T: Send + 'static>(
        self: &Arc<Self>,
        work: impl FnOnce(&Self) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let history = self.clone();
        self.store.run_blocking(move || work(&history)).await
    }

    /// Deals with what a crash left behind. Call this at the app's start, before anything else.
    /// Returns what the user has to be told.
    pub fn recover(&self) -> Result<Vec<Error>> {
        if !self.store.exists() {
            return Ok(Vec::new());
        }
        if let Some(damage) = self.store.set_aside_if_damaged()? {
            return Ok(vec![damage]);
        }
        self.clock.advance_past(self.store.transaction(records::latest_tick)?);
        let open = self.store.transaction(records::open_records)?;
        let (turns, undos): (Vec<_>, Vec<_>) =
            open.into_iter().partition(|record| record.kind == RecordKind::Turn);
        self.recordings.set_interrupted(turns);
        undos.iter().map(|undo| self.undoer.roll_back_interrupted(undo)).collect()
    }

    /// Cancels every scan, now and later.
    pub fn close(&self) {
        self.scan_cancellation.cancel();
    }

    /// Starts a project's first snapshot, which reads every file, so that a message needn't wait.
    pub fn start_first_snapshot(&self, root: &Path) {
        self.watches.start_first_snapshot(root);
    }

    /// Tells the guardrails which files at `root` an undo would bring back.
    pub fn coverage(&self, root: &Path) -> ProjectCoverage {
        self.watches.coverage(root)
    }

    /// Starts to record a turn whose message is at `position` in the transcript. Unless the turn
    /// `is_prompted`, the agent woke by itself and is at work already.
    pub fn begin_turn(
        &self,
        thread: ThreadId,
        position: u32,
        root: &Path,
        is_prompted: bool,
    ) -> Recording {
        self.recordings.begin_turn(thread, position, root, is_prompted)
    }

    /// Takes the turn that `thread`, or with `None` any thread, was in when the app was killed.
    pub fn take_interrupted_turn(&self, thread: Option<&ThreadId>) -> Option<Recording> {
        self.recordings.take_interrupted(thread)
    }

    /// Notes that the user has pressed Enter in a terminal tab of the project.
    pub fn note_terminal_enter(&self, root: &Path) {
        self.watches.note_terminal_enter(root);
    }

    /// Runs the user's own `work` on `paths`, so that no running turn takes it for its own.
    pub async fn attribute_to_user<T>(
        &self,
        paths: Vec<PathBuf>,
        work: impl Future<Output = T>,
    ) -> T {
        self.user_writes.attribute(paths, work).await
    }

    /// Notes that the user has just created these files and folders, whose paths weren't known
    /// beforehand, so that no running turn takes them for its own.
    pub async fn attribute_created_to_user(&self, paths: Vec<PathBuf>) {
        self.user_writes.attribute_created(paths).await;
    }

    /// The finished records of a thread, the oldest first.
    pub fn records_of(&self, thread: &ThreadId) -> Result<Vec<RecordSummary>> {
        review::summaries(&self.store, thread)
    }

    /// The thread that made the first of the records, if a thread did.
    pub fn thread_of(&self, ids: &[ChangeRecordId]) -> Result<Option<ThreadId>> {
        let first = ids.first().ok_or(Error::TurnGone)?;
        Ok(records::load(&self.store, *first)?.0.thread)
    }

    /// Lists the files that `turns` changed, taken together.
    pub fn list(&self, turns: &[ChangeRecordId], with_undone: bool) -> Result<ChangeList> {
        review::list(&self.store, turns, with_undone)
    }

    /// What `turns`, taken together, did to one file.
    pub fn diff(
        &self,
        turns: &[ChangeRecordId],
        with_undone: bool,
        path: &ProjectPath,
    ) -> Result<Diff> {
        review::diff(&self.store, turns, with_undone, path)
    }

    /// What undoing the records would do to each of their files.
    pub fn preview(&self, root: &Path, ids: &[ChangeRecordId]) -> Result<UndoPlan> {
        preview::plan(&self.store, root, ids)
    }

    /// What undoing the records would do to the lines of one file.
    pub fn diff_of_undo(
        &self,
        root: &Path,
        ids: &[ChangeRecordId],
        path: &ProjectPath,
        resolution: ConflictResolution,
    ) -> Result<Diff> {
        preview::diff(&self.store, root, ids, path, resolution)
    }

    /// Undoes the chosen files of the records, and returns how many of those changed on disk.
    pub fn undo(
        &self,
        thread: Option<&ThreadId>,
        root: &Path,
        ids: &[ChangeRecordId],
        choices: &[UndoChoice],
    ) -> Result<usize> {
        self.undoer.undo(thread, root, ids, choices)
    }

    /// Takes one hunk of a diff, or with `None` all of it, out of the file as it is now. Reverting
    /// all of it marks the file as undone in the records `ids`.
    pub fn revert(
        &self,
        thread: Option<&ThreadId>,
        root: &Path,
        (diff, hunk): (&Diff, Option<usize>),
        ids: &[ChangeRecordId],
    ) -> Result<ChangeRecordId> {
        self.undoer.revert(thread, root, diff, hunk, ids)
    }

    /// Clears the undone flag of each of the thread's changes that is on disk again.
    pub fn refresh_undone_flags(&self, thread: &ThreadId, root: &Path) -> Result<()> {
        self.undoer.refresh_undone_flags(thread, root)
    }

    /// The notes for agents that no thread has stored yet.
    pub fn notes(&self) -> Result<Vec<UndoNote>> {
        if !self.store.exists() {
            return Ok(Vec::new());
        }
        self.store.transaction(notes::pending)
    }

    /// Removes a record's note, once its thread has stored it.
    pub fn forget_note(&self, record: ChangeRecordId) -> Result<()> {
        self.store.transaction(|db| notes::clear(db, record))
    }

    /// Removes what is too old, and the oldest records while the history is over its budget.
    pub async fn prune(self: Arc<Self>) -> Result<()> {
        self.pruner.clone().prune().await
    }

    /// Removes the records of a project folder that is gone for good.
    pub fn forget_project(&self, root: &Path) -> Result<()> {
        self.purger.forget_project(root)
    }

    /// Removes the threads' records, and every copy of a file that only they needed. This waits
    /// until nothing else uses the history, so it must not be called through [`History::run`].
    pub fn forget_threads(&self, threads: &[ThreadId]) -> Result<()> {
        self.purger.forget_threads(threads)
    }

    /// Writes `undo.db` again if it was removed while open. This can be called without
    /// [`History::run`].
    pub fn write_again_if_removed(&self) -> Result<()> {
        self.store.write_again_if_removed()
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use rusqlite::Connection;
    use sightline_diff::BlobId;
    use sightline_model::TurnChanges;
    use tempfile::{TempDir, tempdir};

    use super::*;
    use crate::recording::messages::CallEffect;
    use crate::retention::expiry::DAYS_KEPT;

    const BUDGET_BYTES: u64 = 400_000;

    /// An empty project with an empty history.
    struct Fixture {
        history: Arc<History>,
        project: TempDir,
        _data: TempDir,
    }

    impl Fixture {
        fn new() -> Self {
            let data = tempdir().unwrap();
            let history =
                History::new(ScanEnvironment::without_git(data.path()), BUDGET_BYTES, || {});
            Self { history, project: tempdir().unwrap(), _data: data }
        }

        /// Records a turn in which a command writes one file.
        async fn turn(&self, file: &str, content: &[u8]) -> TurnChanges {
            let root = self.project.path();
            let mut recording = self.history.begin_turn(ThreadId("chat".into()), 0, root, true);
            while !recording.has_begun() {
                recording.next_event().await;
            }
            recording.start_allowed_call("call", CallEffect::Command(None));
            fs::write(root.join(file), content).unwrap();
            recording.end(true).await.unwrap()
        }

        fn preview(&self, turn: ChangeRecordId) -> Result<UndoPlan> {
            self.history.preview(self.project.path(), &[turn])
        }

        fn size(&self) -> u64 {
            self.history.store.size().unwrap()
        }
    }

    /// Bytes that don't compress.
    fn noise(seed: u8, kibibytes: u32) -> Vec<u8> {
        let block = |index| BlobId::of(format!("{seed} {index}").as_bytes()).0;
        (0..kibibytes * 32).flat_map(block).collect()
    }

    #[tokio::test]
    async fn turns_are_pruned_after_thirty_days_of_use_however_far_apart_those_are() {
        let fixture = Fixture::new();
        let turn = fixture.turn("a", b"1").await.turn;
        let age_days = |db: &Connection| Ok(db.execute("UPDATE days SET date = date - 400", [])?);

        for day in 0..=DAYS_KEPT {
            assert!(fixture.preview(turn).is_ok(), "on day {day}");
            fixture.history.clone().prune().await.unwrap();
            fixture.history.store.transaction(age_days).unwrap();
        }

        assert_eq!(fixture.preview(turn).unwrap_err(), Error::TurnGone);
    }

    #[tokio::test]
    async fn copies_are_kept_once_and_the_oldest_turns_are_pruned_first() {
        let fixture = Fixture::new();
        for copy in 0..20 {
            fixture.turn(&format!("copy{copy}"), &noise(0, 50)).await;
        }
        assert!(fixture.size() < 200_000);

        let mut turns = Vec::new();
        for seed in 1..9 {
            turns.push(fixture.turn("a", &noise(seed, 50)).await.turn);
        }
        assert!(fixture.size() > BUDGET_BYTES);
        fixture.history.clone().prune().await.unwrap();

        assert!(fixture.size() <= BUDGET_BYTES);
        assert_eq!(fixture.preview(turns[0]).unwrap_err(), Error::TurnGone);
        let last = fixture.preview(turns[7]).unwrap().files.remove(0);
        assert!(last.ticked);
        assert_eq!(last.error, None);
    }

    #[tokio::test]
    async fn a_full_history_gives_a_turn_no_undo_and_says_so() {
        let fixture = Fixture::new();
        let large_file = fixture.project.path().join("large");
        fs::write(&large_file, noise(0, 900)).unwrap();

        assert_eq!(fixture.turn("a", b"1").await.error.unwrap().code, "history-full");

        fs::remove_file(large_file).unwrap();
        assert_eq!(fixture.turn("a", b"2").await.list.count, 1);
    }
}
