//! Carries out an undo, a redo or a revert: all of it or nothing.
//!
//! Each is a record of its own, so it can be undone in turn. The record is written before any file
//! and closed after the last, and one that is found open at the app's start is rolled back.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use rusqlite::Connection;
use sightline_model::{
    ChangeOrigin, ChangeRecordId, Error, ProjectPath, Result, ThreadId, UncoveredReason,
};

use crate::changes::journals::fold_journals;
use crate::clock::LogicalClock;
use crate::evidence::user_writes::UserWrites;
use crate::storage::blob_store::BlobStore;
use crate::storage::format::{PathChange, PathEdit, RecordBody};
use crate::storage::notes;
use crate::storage::records::{self, HistoryRecord, NewHistoryRecord};
use crate::summary::RecordKind;
use crate::undoing::planner::{PlannedEdits, UndoPlanner};
use crate::undoing::writer::EditWriter;

/// A change to a project that Sightline itself makes.
pub struct UndoOperation<'a> {
    pub kind: RecordKind,
    pub thread: Option<&'a ThreadId>,
    pub root: &'a Path,
    /// The records whose changes the operation takes back.
    pub reverses: &'a [ChangeRecordId],
    pub edits: PlannedEdits,
    /// The paths that become undone in `reverses`.
    pub undone_paths: BTreeSet<ProjectPath>,
    /// The edited paths that are secret files.
    pub secret_paths: BTreeSet<ProjectPath>,
    /// What the agent is told. This is in English, as all the hidden context of a message is.
    pub note: String,
}

pub struct UndoExecutor {
    store: Arc<BlobStore>,
    clock: Arc<LogicalClock>,
    user_writes: Arc<UserWrites>,
    on_change: Arc<dyn Fn() + Send + Sync>,
}

impl UndoExecutor {
    pub fn new(
        store: &Arc<BlobStore>,
        clock: &Arc<LogicalClock>,
        user_writes: &Arc<UserWrites>,
        on_change: Arc<dyn Fn() + Send + Sync>,
    ) -> Self {
        Self {
            store: store.clone(),
            clock: clock.clone(),
            user_writes: user_writes.clone(),
            on_change,
        }
    }

    /// Records the operation and writes its edits. Returns the id of the new record.
    pub fn execute(&self, operation: &UndoOperation<'_>) -> Result<ChangeRecordId> {
        let id = ChangeRecordId(self.clock.tick());
        let _span = tracing::info_span!("undo", record = id.0).entered();
        let UndoOperation { kind, thread, root, reverses, ref edits, .. } = *operation;
        // While the record is open it has a change for each file, because rolling back needs that.
        let open_body = RecordBody { changes: changes_of(operation), ..RecordBody::default() };
        let final_body = self.with_journals_folded(operation, open_body.changes.clone())?;
        let record = NewHistoryRecord { id, kind, thread, position: None, root, reverses };
        self.store.transaction(|db| {
            records::open(db, &record)?;
            records::set_body(db, id, &open_body)
        })?;

        // A turn that runs meanwhile must not take these edits for its own.
        let files = edits.iter().filter(|(_, edit)| !edit.concerns_folder());
        let files: Vec<_> = files.map(|(path, _)| path.join_to(root)).collect();
        let outcome = self.user_writes.attribute_blocking(&files, || {
            let written = self.write(id, operation, &final_body);
            if written.is_err() {
                self.roll_back(id, root, edits)?;
            }
            written
        });
        (self.on_change)();
        outcome.map(|()| id)
    }

    /// Rolls back an operation that a crash left open, and returns what to tell the user.
    pub fn roll_back_interrupted(&self, record: &HistoryRecord) -> Result<Error> {
        let (_, body) = records::load(&self.store, record.id)?;
        let first_edit = |change: PathChange| Some((change.path, *change.edits.first()?));
        let edits = body.changes.into_iter().filter_map(first_edit).collect();
        if let Err(error) = sightline_files::picker::real_folder(&record.root) {
            return Ok(Error::UndoHalfDone { cause: error.into() });
        }
        Ok(match self.roll_back(record.id, &record.root, &edits) {
            Ok(()) => Error::UndoCutShort { path: record.root.display().to_string() },
            Err(error) => error,
        })
    }

    fn with_journals_folded(
        &self,
        operation: &UndoOperation<'_>,
        changes: Vec<PathChange>,
    ) -> Result<RecordBody> {
        let planner = UndoPlanner::new(&self.store, operation.root);
        let edit_at = |path: &ProjectPath| match operation.edits.get(path) {
            Some(edit) => Ok(*edit),
            None => {
                let current =
                    planner.read_current(path).map_err(|_| UncoveredReason::Unreadable)?;
                Ok(PathEdit { before: current, after: current })
            }
        };
        let (changes, uncovered) = fold_journals(&self.store, changes, edit_at)?;
        Ok(RecordBody { changes, uncovered, secrets_expired: false })
    }

    fn write(
        &self,
        id: ChangeRecordId,
        operation: &UndoOperation<'_>,
        body: &RecordBody,
    ) -> Result<()> {
        // The open record must outlast a power cut before any file is touched.
        self.store.checkpoint()?;
        EditWriter::new(&self.store, operation.root, id).write(&operation.edits)?;
        self.store.transaction(|db| self.close_record(db, id, operation, body))
    }

    fn close_record(
        &self,
        db: &Connection,
        id: ChangeRecordId,
        operation: &UndoOperation<'_>,
        body: &RecordBody,
    ) -> Result<()> {
        records::set_body(db, id, body)?;
        for reversed in operation.reverses {
            records::set_undone(db, *reversed, &operation.undone_paths, true)?;
        }
        notes::set(db, id, (!operation.edits.is_empty()).then_some(operation.note.as_str()))?;
        records::close(db, id, self.clock.tick())
    }

    /// Restores the files and deletes the record. If this fails too, the record stays open, and the
    /// next start tries again.
    fn roll_back(&self, id: ChangeRecordId, root: &Path, edits: &PlannedEdits) -> Result<()> {
        EditWriter::new(&self.store, root, id)
            .roll_back(edits)
            .map_err(|error| Error::UndoHalfDone { cause: error.into() })?;
        self.store.transaction(|db| records::delete(db, id))
    }
}

/// A change for each of the operation's edits.
fn changes_of(operation: &UndoOperation<'_>) -> Vec<PathChange> {
    let change_of = |(path, edit): (&ProjectPath, &PathEdit)| PathChange {
        is_implied: edit.concerns_folder() && !operation.undone_paths.contains(path),
        is_marked_secret: operation.secret_paths.contains(path),
        ..PathChange::new(path.clone(), vec![*edit], ChangeOrigin::Reported)
    };
    operation.edits.iter().map(change_of).collect()
}
