//! Builds a turn's list of changes when it ends, from its two snapshots and the evidence between.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use rusqlite::Connection;
use sightline_diff::FileState;
use sightline_model::{
    ChangeList, ChangeOrigin, ChangeRecordId, Error, ProjectPath, Result, Uncovered,
    UncoveredReason,
};

use crate::authorship::classifier::{AttributedEdit, OriginClassifier};
use crate::authorship::moves;
use crate::changes::items::{combine_edits, line_counts};
use crate::changes::journals::fold_journals;
use crate::changes::review;
use crate::disk::{resolve_links, time_of_change};
use crate::evidence::open_actions::OpenActions;
use crate::evidence::watches::Watches;
use crate::snapshots::tree::{SnapshotTree, TreeDiff};
use crate::storage::blob_store::BlobStore;
use crate::storage::evidence;
use crate::storage::format::{
    FileObservation, PathChange, PathEdit, RecordBody, WriteAction, WriteActionKind,
};
use crate::storage::records::{self, HistoryRecord};

/// The permissions that an undo gives a project's own folder if the turn removed it.
const ROOT_MODE: u32 = 0o755;

/// The part of a turn that Sightline didn't observe.
#[derive(Clone, Copy)]
pub enum UnobservedPeriod {
    None,
    /// The agent woke by itself, and its baseline is an earlier snapshot. What it hasn't reported
    /// up to this tick may have happened between the turns.
    BeforeWaking(i64),
    /// The app was killed, and started again at this tick.
    BeforeRestart(i64),
}

/// The observed steps in which the turn's agent reported an edit, by path.
type ReportedSteps = BTreeMap<ProjectPath, Vec<PathEdit>>;

/// One turn that has ended, with its snapshots from before and after.
struct TurnAttribution<'a> {
    store: &'a BlobStore,
    turn: &'a HistoryRecord,
    before: &'a SnapshotTree,
    after: &'a SnapshotTree,
    /// The ticks during which the snapshot `after` was taken.
    last_scan: Range<i64>,
    unobserved: UnobservedPeriod,
    classifier: OriginClassifier<'a>,
}

/// Takes a last snapshot, and stores the changes that are or may be the turn's in its record.
/// Returns their list, or `None` if there is nothing to list.
pub fn attribute_changes(
    store: &BlobStore,
    watches: &Watches,
    open_actions: &OpenActions,
    id: ChangeRecordId,
    unobserved: UnobservedPeriod,
) -> Result<Option<ChangeList>> {
    let _span = tracing::info_span!("attribute_changes").entered();
    let (turn, _) = records::load(store, id)?;
    let snapshot = watches.get(&turn.root).with_new_snapshot(Ok)?;
    let after = &snapshot.tree;
    let before = SnapshotTree::load(store, turn.baseline.ok_or(Error::TurnGone)?, Some(after))?;

    // An action is stored before it leaves the open ones, so reading them in this order misses none.
    let still_open = open_actions.all();
    let (mut observations, mut actions) = store.transaction(|db| {
        let observations = evidence::observations(db, Some(&turn))?;
        Ok((observations, evidence::actions_after(db, turn.start_tick)?))
    })?;
    observations.retain(|observation| observation.ticks.end <= snapshot.end_tick);
    actions.extend(still_open);

    let user_active = watches.get(&turn.root).user_active_periods(id);
    let classifier = OriginClassifier::new(store, &turn.root, id, &actions, user_active);
    let attribution = TurnAttribution {
        store,
        turn: &turn,
        before: &before,
        after,
        last_scan: snapshot.start_tick..snapshot.end_tick,
        unobserved,
        classifier,
    };
    let mut body = store.with_blobs_written(|| attribution.build_body(observations))?;
    moves::flag_moved_in_files(store, &mut body, &turn.root, turn.made_at)?;
    moves::flag_moved_repositories(&mut body, &turn.root);
    attribution.add_uncovered_edits(&mut body, &actions);
    store.transaction(|db| records::set_body(db, id, &body))?;

    let list = review::list_of_body(store, body)?;
    Ok((list.count + list.uncovered_count > 0).then_some(list))
}

impl TurnAttribution<'_> {
    fn build_body(&self, observations: Vec<FileObservation>) -> Result<RecordBody> {
        let TreeDiff { changed, mut uncovered, .. } = self.before.compare(self.after);
        let mut by_path: BTreeMap<_, Vec<_>> =
            changed.into_iter().map(|path| (path, Vec::new())).collect();
        for observation in observations {
            by_path.entry(observation.path.clone()).or_default().push(observation);
        }

        let mut changes = Vec::new();
        let mut reported = ReportedSteps::new();
        for (path, observations) in by_path {
            // A path can be skipped at either end of the turn, and covered in between.
            let observed = observations
                .first()
                .zip(observations.last())
                .map(|(first, last)| PathEdit { before: first.before, after: last.after });
            let Some(whole) = self.between_snapshots(&path).ok().or(observed) else { continue };
            let is_marked_secret = self.before.is_secret(&path) || self.after.is_secret(&path);
            if is_marked_secret && !self.store.has_content(whole.before)? {
                uncovered.push(Uncovered {
                    path: path.to_display_string(),
                    why: UncoveredReason::Expired,
                });
                continue;
            }
            let edits = self.attribute_path(&path, whole, observations)?;
            reported
                .insert(path.clone(), edits.iter().filter_map(|edit| edit.reported_step).collect());
            let is_implied = (whole.before.is_none() && self.after.has_entries_in(&path))
                || (whole.after.is_none() && self.before.has_entries_in(&path));
            if let Some(change) = self.change_from(path, edits)? {
                changes.push(PathChange { is_implied, is_marked_secret, ..change });
            }
        }
        if reported.values().any(|steps| !steps.is_empty()) {
            self.store.transaction(|db| self.contest_earlier_turns(db, &reported))?;
        }

        let (mut changes, uncovered_databases) =
            fold_journals(self.store, changes, |path| self.between_snapshots(path))?;
        uncovered.extend(uncovered_databases);
        let covered: BTreeSet<_> =
            changes.iter().map(|change| change.path.to_display_string()).collect();
        uncovered.retain(|uncovered| !covered.contains(&uncovered.path));
        if !self.turn.root.exists() {
            let edit =
                PathEdit { before: Some(FileState::Folder { mode: ROOT_MODE }), after: None };
            let removal =
                PathChange::new(ProjectPath::default(), vec![edit], ChangeOrigin::Unreported);
            changes.push(PathChange { is_implied: true, ..removal });
        }
        // An implied folder stays only if a listed change lies in it.
        let listed = changes.iter().filter(|change| !change.is_implied);
        let needed: BTreeSet<_> = listed.flat_map(|change| change.path.ancestors()).collect();
        changes.retain(|change| needed.contains(&change.path));
        Ok(RecordBody { changes, uncovered, secrets_expired: false })
    }

    /// What was at a path in the two snapshots, or the reason why one of them skipped it.
    fn between_snapshots(&self, path: &ProjectPath) -> Result<PathEdit, UncoveredReason> {
        Ok(PathEdit { before: self.before.state_at(path)?, after: self.after.state_at(path)? })
    }

    /// Finds the turn's edits of one path, allowing for the period that wasn't observed.
    fn attribute_path(
        &self,
        path: &ProjectPath,
        whole: PathEdit,
        mut observations: Vec<FileObservation>,
    ) -> Result<Vec<AttributedEdit>> {
        if let UnobservedPeriod::BeforeRestart(restart_tick) = self.unobserved {
            observations.retain(|observation| observation.ticks.end < restart_tick);
        } else {
            observations.extend(self.missed_step(path, whole, observations.last()));
        }
        let mut edits = self.classifier.classify(path, &observations)?;
        match self.unobserved {
            UnobservedPeriod::None => {}
            UnobservedPeriod::BeforeWaking(waking_tick) => {
                for edit in edits.iter_mut().filter(|edit| edit.observed_tick <= waking_tick) {
                    if matches!(edit.origin, ChangeOrigin::Unreported | ChangeOrigin::Unexplained) {
                        edit.origin = ChangeOrigin::Between;
                    }
                }
            }
            UnobservedPeriod::BeforeRestart(restart_tick) => {
                let last_seen = observations.last().map_or(whole.before, |last| last.after);
                if last_seen != whole.after {
                    edits.push(AttributedEdit {
                        edit: PathEdit { before: last_seen, after: whole.after },
                        origin: ChangeOrigin::Unwatched,
                        reported_step: None,
                        observed_tick: restart_tick,
                    });
                }
            }
        }
        Ok(edits)
    }

    /// The step from a path's `last` observation to its state in the last snapshot, if they differ.
    /// No scan observes a change across a snapshot that skipped the path, as one does while the
    /// path is locked, is being replaced or lies in an ignored build folder.
    fn missed_step(
        &self,
        path: &ProjectPath,
        whole: PathEdit,
        last: Option<&FileObservation>,
    ) -> Option<FileObservation> {
        let before = last.map_or(whole.before, |last| last.after);
        let seen_tick = last.map_or(self.turn.start_tick, |last| last.ticks.end);
        // An observation that was made during the last scan can be newer than what that scan read.
        if before == whole.after || (last.is_some() && seen_tick > self.last_scan.start) {
            return None;
        }
        Some(FileObservation {
            path: path.clone(),
            before,
            after: whole.after,
            ticks: seen_tick..self.last_scan.end,
            changed_at: time_of_change(&self.turn.root, path),
        })
    }

    /// Combines one path's edits into a change, or returns `None` if they come to nothing.
    ///
    /// What nothing explains is listed only in a file that the agent didn't touch. In any other it
    /// is left alone, as a save in Sightline is.
    fn change_from(
        &self,
        path: ProjectPath,
        mut attributed: Vec<AttributedEdit>,
    ) -> Result<Option<PathChange>> {
        let is_unexplained = |edit: &AttributedEdit| {
            matches!(edit.origin, ChangeOrigin::Unexplained | ChangeOrigin::Between)
        };
        let has_unexplained_edits =
            attributed.iter().any(is_unexplained) && !attributed.iter().all(is_unexplained);
        if has_unexplained_edits {
            attributed.retain(|edit| !is_unexplained(edit));
        }
        let origin =
            attributed.iter().map(|edit| edit.origin).fold(ChangeOrigin::Reported, Ord::max);
        let mut edits = combine_edits(self.store, attributed.iter().map(|edit| edit.edit))?;
        edits.retain(|edit| edit.before != Some(FileState::TooLarge));
        if edits.is_empty() {
            return Ok(None);
        }
        let line_counts = line_counts(self.store, &edits)?;
        let change = PathChange::new(path, edits, origin);
        Ok(Some(PathChange { line_counts, has_unexplained_edits, ..change }))
    }

    /// Marks as contested the steps that this turn reported, in the turns that ended before the
    /// report came. Such a turn may have taken the step for its own.
    fn contest_earlier_turns(&self, db: &Connection, reported: &ReportedSteps) -> Result<()> {
        for other in records::turns_ended_during(db, self.turn)? {
            let (_, mut body) = records::get(db, other.id)?;
            let mut is_contested = false;
            for change in &mut body.changes {
                let Some(steps) = reported.get(&change.path) else { continue };
                if steps.iter().any(|step| change.edits.contains(step)) {
                    change.weaken_origin(ChangeOrigin::Contested);
                    is_contested = true;
                }
            }
            if is_contested {
                records::set_body(db, other.id, &body)?;
            }
        }
        Ok(())
    }

    /// Names the files that the agent says it edited, and that snapshots skip or can't see.
    fn add_uncovered_edits(&self, body: &mut RecordBody, actions: &[WriteAction]) {
        let edited = actions.iter().flat_map(|action| match &action.kind {
            WriteActionKind::Edit { turn, paths, .. } if *turn == self.turn.id => paths.as_slice(),
            _ => &[],
        });
        for absolute in edited.map(|path| resolve_links(&path.0)) {
            let (path, reason) = match ProjectPath::relative_to(&self.turn.root, &absolute) {
                Some(path) => (path.to_display_string(), self.after.state_at(&path).err()),
                None => (absolute.display().to_string(), Some(UncoveredReason::Outside)),
            };
            let is_listed = body.uncovered.iter().any(|uncovered| uncovered.path == path)
                || body.changes.iter().any(|change| change.path.to_display_string() == path);
            if let Some(reason) = reason
                && !is_listed
            {
                body.uncovered.insert(0, Uncovered { path, why: reason });
            }
        }
    }
}
