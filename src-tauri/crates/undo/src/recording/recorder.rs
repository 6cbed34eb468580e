//! The disk work of recording a turn: its first snapshot, the evidence of each call, and its end.

use std::path::PathBuf;
use std::sync::Arc;

use sightline_diff::{BlobId, MAX_FILE_MEBIBYTES};
use sightline_model::{ChangeList, ChangeRecordId, OsPath, Result, ThreadId};
use sightline_risk::{Access, Policy, RatingContext, RatingRequest, Tier, rate};
use sightline_support::blocking;

use crate::authorship::turn::{self, UnobservedPeriod};
use crate::clock::LogicalClock;
use crate::evidence::open_actions::{ActionKey, OpenActions};
use crate::evidence::project_watch::ProjectSnapshot;
use crate::evidence::watches::Watches;
use crate::log::log_if_failed;
use crate::recording::messages::{CallEffect, RecordedCall, ReportedEdit};
use crate::retention::pruner::Pruner;
use crate::retention::purger::Purger;
use crate::snapshots::coverage::SnapshotStatus;
use crate::storage::blob_store::BlobStore;
use crate::storage::format::StoredReplacement;
use crate::storage::records::{self, NewHistoryRecord};
use crate::summary::RecordKind;

/// The turn that a recording is about.
pub struct RecordedTurn {
    pub id: ChangeRecordId,
    pub root: PathBuf,
    /// The turn's thread, or `None` for an interrupted turn, whose record has it already.
    pub thread: Option<ThreadId>,
    /// The position of the turn's message in the transcript, or `None` for an interrupted turn.
    pub position: Option<u32>,
}

/// Does the disk work of every recording. Call the methods that return a `Result` through
/// `run_blocking`.
pub struct TurnRecorder {
    store: Arc<BlobStore>,
    clock: Arc<LogicalClock>,
    watches: Arc<Watches>,
    actions: Arc<OpenActions>,
    pruner: Arc<Pruner>,
    purger: Arc<Purger>,
    on_change: Arc<dyn Fn() + Send + Sync>,
}

impl TurnRecorder {
    pub fn new(
        store: &Arc<BlobStore>,
        clock: &Arc<LogicalClock>,
        watches: &Arc<Watches>,
        actions: &Arc<OpenActions>,
        pruner: &Arc<Pruner>,
        purger: &Arc<Purger>,
        on_change: Arc<dyn Fn() + Send + Sync>,
    ) -> Self {
        Self {
            store: store.clone(),
            clock: clock.clone(),
            watches: watches.clone(),
            actions: actions.clone(),
            pruner: pruner.clone(),
            purger: purger.clone(),
            on_change,
        }
    }

    pub async fn run_blocking<T: Send + 'static>(
        self: &Arc<Self>,
        step: impl FnOnce(&Self) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let recorder = self.clone();
        self.store.run_blocking(move || step(&recorder)).await
    }

    /// Opens the turn's record and gives it a baseline. An agent that wasn't prompted may have
    /// written already, so its baseline is the latest earlier snapshot if there is one.
    pub fn begin(&self, turn: &RecordedTurn, is_prompted: bool) -> Result<UnobservedPeriod> {
        let record = NewHistoryRecord {
            id: turn.id,
            kind: RecordKind::Turn,
            thread: turn.thread.as_ref(),
            position: turn.position,
            root: &turn.root,
            reverses: &[],
        };
        self.store.transaction(|db| records::open(db, &record))?;
        let set_baseline = |snapshot: &ProjectSnapshot| {
            let tree = snapshot.tree.id();
            self.store.transaction(|db| records::set_baseline(db, turn.id, tree, snapshot.end_tick))
        };
        let has_earlier_baseline =
            !is_prompted && self.watches.get(&turn.root).with_latest_snapshot(set_baseline)?;
        self.watches.get(&turn.root).with_new_snapshot(|snapshot| {
            if has_earlier_baseline {
                return Ok(UnobservedPeriod::BeforeWaking(snapshot.end_tick));
            }
            set_baseline(&snapshot)?;
            Ok(UnobservedPeriod::None)
        })
    }

    pub fn snapshot(&self, turn: &RecordedTurn) -> Result<()> {
        self.watches.snapshot(&turn.root)
    }

    /// Copies what a call may change or has changed. For a command, and after a failed copy, this
    /// takes a whole snapshot.
    pub fn observe(&self, turn: &RecordedTurn, effect: &CallEffect) -> Result<()> {
        let has_failed = matches!(self.watches.status(&turn.root), SnapshotStatus::Failed);
        match effect {
            CallEffect::Edit(paths) if !has_failed => self.watches.observe(paths),
            _ => self.snapshot(turn),
        }
    }

    /// Stores the evidence of a call that has ended. Returns whether it can have changed anything.
    pub fn finish_call(
        &self,
        turn: &RecordedTurn,
        call: &RecordedCall,
        reported: &[ReportedEdit],
    ) -> Result<bool> {
        if let CallEffect::Command(Some(line)) = &call.effect
            && !call.asked_permission
            && self.only_reads(turn, line)
        {
            return Ok(false);
        }
        self.actions.set_replacements(call.action, self.store_replacements(reported)?);
        let observed =
            if call.is_observed_at_once() { self.observe(turn, &call.effect) } else { Ok(()) };
        self.actions.persist(call.action)?;
        observed?;
        Ok(true)
    }

    /// Lists the turn's changes if `lists_changes`, and closes its record whatever comes of that.
    pub fn end(
        &self,
        turn: &RecordedTurn,
        baseline: Result<UnobservedPeriod>,
        lists_changes: bool,
    ) -> Result<Option<ChangeList>> {
        let attribute = |unobserved| {
            turn::attribute_changes(&self.store, &self.watches, &self.actions, turn.id, unobserved)
        };
        let list = if lists_changes { baseline.and_then(attribute) } else { Ok(None) };
        self.store.transaction(|db| records::close(db, turn.id, self.clock.tick()))?;
        list
    }

    pub fn mark_failed(&self, turn: &RecordedTurn) {
        self.watches.get(&turn.root).mark_failed();
    }

    pub fn is_snapshot_complete(&self, turn: &RecordedTurn) -> bool {
        matches!(self.watches.status(&turn.root), SnapshotStatus::Complete)
    }

    pub fn discard_action(&self, action: ActionKey) {
        self.actions.discard(action);
    }

    pub fn notify_change(&self) {
        (self.on_change)();
    }

    /// Makes space in a history that has turned out to be full.
    pub fn prune_in_background(&self) {
        let pruner = self.pruner.clone();
        tokio::spawn(async move {
            log_if_failed(&pruner.prune().await, "a full history was not pruned")
        });
    }

    /// Removes what a deleted thread left, if only the turn that has just ended still needed it.
    pub async fn run_deferred_purge(&self) {
        let purger = self.purger.clone();
        let purged = blocking(move || purger.run_deferred_purge()).await;
        log_if_failed(&purged, "a deleted thread's copies were not removed");
    }

    /// Stores the texts of the reported edits, except of those too large for a snapshot.
    fn store_replacements(&self, reported: &[ReportedEdit]) -> Result<Vec<StoredReplacement>> {
        let put_text = |text: &str| -> Result<BlobId> {
            let id = BlobId::of(text.as_bytes());
            self.store.put(id, text.as_bytes())?;
            Ok(id)
        };
        let mut replacements = Vec::new();
        for edit in reported {
            let length = edit.new.len().max(edit.old.as_ref().map_or(0, String::len));
            if length as u64 <= MAX_FILE_MEBIBYTES << 20 {
                replacements.push(StoredReplacement {
                    path: OsPath(edit.path.clone()),
                    old: edit.old.as_deref().map(put_text).transpose()?,
                    new: put_text(&edit.new)?,
                });
            }
        }
        self.store.flush()?;
        Ok(replacements)
    }

    fn only_reads(&self, turn: &RecordedTurn, command_line: &str) -> bool {
        let context = RatingContext {
            cwd: turn.root.clone(),
            root: turn.root.clone(),
            home: self.watches.home().to_owned(),
            tier: Tier::Dev,
        };
        let request = RatingRequest::Command(command_line.to_owned());
        let coverage = self.watches.coverage(&turn.root);
        rate(&request, &context, &Policy::default(), &coverage).access == Access::Read
    }
}
