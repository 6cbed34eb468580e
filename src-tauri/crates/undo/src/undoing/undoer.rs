//! Turns a request to undo or to revert into an operation, and runs one operation at a time.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::{Arc, Mutex};

use sightline_diff::{ConflictResolution, Diff, DiffSide};
use sightline_model::{ChangeOrigin, ChangeRecordId, Error, ProjectPath, Result, ThreadId};
use sightline_prompt::listed_paths;
use sightline_support::locked;

use crate::changes::items::ChangeItem;
use crate::changes::review;
use crate::databases::{self, JOURNAL_SUFFIXES};
use crate::storage::blob_store::BlobStore;
use crate::storage::format::{PathChange, PathEdit};
use crate::storage::records::{self, HistoryRecord};
use crate::summary::RecordKind;
use crate::undoing::executor::{UndoExecutor, UndoOperation};
use crate::undoing::plan::UndoChoice;
use crate::undoing::planner::{PlannedEdits, PlannedUndo, UndoPlanner};
use crate::undoing::undone_flags;

pub struct Undoer {
    store: Arc<BlobStore>,
    executor: UndoExecutor,
    /// This lock is held from planning an operation until it is written, and while flags change.
    undo_lock: Arc<Mutex<()>>,
}

impl Undoer {
    pub fn new(store: &Arc<BlobStore>, executor: UndoExecutor, undo_lock: Arc<Mutex<()>>) -> Self {
        Self { store: store.clone(), executor, undo_lock }
    }

    /// Undoes the chosen files of the records, and returns how many of those changed on disk.
    /// Undoing any record but a turn is a redo.
    pub fn undo(
        &self,
        thread: Option<&ThreadId>,
        root: &Path,
        ids: &[ChangeRecordId],
        choices: &[UndoChoice],
    ) -> Result<usize> {
        let _undoing = locked(&self.undo_lock);
        let (items, _) = review::remaining_items(&self.store, ids)?;
        let planner = UndoPlanner::new(&self.store, root);
        let PlannedUndo { edits, fully_undone, partly_undone } =
            self.store.with_blobs_written(|| planner.plan(&items, choices))?;
        if edits.is_empty() && fully_undone.is_empty() {
            return Ok(0);
        }

        let (first, _) = records::load(&self.store, *ids.first().ok_or(Error::TurnGone)?)?;
        let kind = if first.kind == RecordKind::Turn { RecordKind::Undo } else { RecordKind::Redo };
        let is_written = |item: &&ChangeItem| {
            // A database's undo may write only its journals.
            let is_undone_database =
                item.change.journals.is_some() && fully_undone.contains(&item.change.path);
            is_undone_database || item.paths().any(|path| edits.contains_key(path))
        };
        let written: Vec<_> =
            items.iter().filter(|item| !item.change.is_implied).filter(is_written).collect();
        let written_paths = written.iter().flat_map(|item| item.paths());
        let fully_written =
            written_paths.filter(|path| fully_undone.contains(path)).cloned().collect();
        let secret_items = written.iter().filter(|item| item.change.is_secret());
        self.executor.execute(&UndoOperation {
            kind,
            thread,
            root,
            reverses: ids,
            edits,
            undone_paths: fully_undone,
            secret_paths: secret_items.flat_map(|item| item.paths()).cloned().collect(),
            note: undo_note(kind, &fully_written, &partly_undone),
        })?;
        Ok(written.len())
    }

    /// Takes one hunk of a diff, or with `None` all of it, out of the file as it is now. Reverting
    /// all of it marks the file as undone in the records `ids`.
    pub fn revert(
        &self,
        thread: Option<&ThreadId>,
        root: &Path,
        diff: &Diff,
        hunk: Option<usize>,
        ids: &[ChangeRecordId],
    ) -> Result<ChangeRecordId> {
        let _undoing = locked(&self.undo_lock);
        let target = diff.reverted(hunk)?;
        refuse_unsafe_database_revert(root, diff, ids)?;
        let state_of = |side: &DiffSide| side.as_ref().map(|(state, _)| *state);
        let is_whole = state_of(&target) == state_of(diff.old_side());
        let renamed_from = diff.renamed_from().filter(|_| is_whole);
        let edits = self
            .store
            .with_blobs_written(|| self.plan_revert(root, diff, &target, renamed_from))?;

        let paths: BTreeSet<_> =
            std::iter::once(diff.path()).chain(renamed_from).cloned().collect();
        let extent = if is_whole { "the" } else { "some of the" };
        let listed = listed_paths(&paths);
        let note = format!(
            "The user reverted {extent} changes to {listed}. Read it again before editing."
        );
        self.executor.execute(&UndoOperation {
            kind: RecordKind::Revert,
            thread,
            root,
            reverses: if is_whole { ids } else { &[] },
            edits,
            secret_paths: if diff.is_secret() { paths.clone() } else { BTreeSet::new() },
            undone_paths: if is_whole { paths } else { BTreeSet::new() },
            note,
        })
    }

    /// Clears the undone flag of each of the thread's changes that is on disk again.
    pub fn refresh_undone_flags(&self, thread: &ThreadId, root: &Path) -> Result<()> {
        let summaries = review::summaries(&self.store, thread)?;
        for record in &summaries {
            if record.kind == RecordKind::Turn && record.undone > 0 {
                let _undoing = locked(&self.undo_lock);
                undone_flags::refresh(&self.store, root, record.id, &summaries)?;
            }
        }
        Ok(())
    }

    /// Rolls back an operation that a crash left open, and returns what to tell the user.
    pub fn roll_back_interrupted(&self, record: &HistoryRecord) -> Result<Error> {
        self.executor.roll_back_interrupted(record)
    }

    /// Plans the edits that take the file from the diff's new side to `target`, keeping later edits.
    fn plan_revert(
        &self,
        root: &Path,
        diff: &Diff,
        target: &DiffSide,
        renamed_from: Option<&ProjectPath>,
    ) -> Result<PlannedEdits> {
        let edit = PathEdit {
            before: self.store.put_side(target)?,
            after: self.store.put_side(diff.new_side())?,
        };
        let change = PathChange::new(diff.path().clone(), vec![edit], ChangeOrigin::Reported);
        let item = ChangeItem { change, renamed_from: renamed_from.cloned() };
        let planner = UndoPlanner::new(&self.store, root);
        let reversal = planner.reverse(&item, ConflictResolution::KeepLater)?;
        if reversal.conflict.is_some() {
            return Err(Error::RevertOverlaps { path: diff.path().to_display_string() });
        }
        if reversal.edits.is_empty() {
            return Err(Error::RevertedAlready { path: diff.path().to_display_string() });
        }
        planner.adjust_folders(reversal.edits)
    }
}

/// Refuses to revert a database that is open, that has a journal, or whose diff comes from records.
/// A diff knows nothing of the journals that belong to either of its versions.
fn refuse_unsafe_database_revert(root: &Path, diff: &Diff, ids: &[ChangeRecordId]) -> Result<()> {
    let path = diff.path();
    let absolute = path.join_to(root);
    let old = diff.old_side().as_ref();
    let was_database = old.is_some_and(|(_, content)| databases::is_database(path.name(), content));
    if !was_database && !databases::is_database_or_journal(&absolute) {
        return Ok(());
    }
    if databases::is_open(&absolute) {
        return Err(Error::DatabaseOpen { path: path.to_display_string() });
    }
    let has_journal = |suffix| {
        databases::journal_path(path, suffix).is_ok_and(|journal| journal.join_to(root).exists())
    };
    if !ids.is_empty() || JOURNAL_SUFFIXES.into_iter().any(has_journal) {
        return Err(Error::DatabaseNeedsUndo { path: path.to_display_string() });
    }
    Ok(())
}

/// What the agent is told about an undo or a redo.
fn undo_note(
    kind: RecordKind,
    fully_undone: &BTreeSet<ProjectPath>,
    partly_undone: &BTreeSet<ProjectPath>,
) -> String {
    let (verb, object) = match kind {
        RecordKind::Undo => ("undid", "your earlier changes to"),
        _ => ("brought back", "the changes that they had undone in"),
    };
    let mut note = String::new();
    for (extent, paths) in [("", fully_undone), ("some of ", partly_undone)] {
        if !paths.is_empty() {
            note += &format!("The user {verb} {extent}{object} {}. ", listed_paths(paths));
        }
    }
    note + "Read them again before editing."
}
