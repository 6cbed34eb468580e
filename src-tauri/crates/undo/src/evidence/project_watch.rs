//! Observes one project, as a whole or at single paths, and stores what has changed as evidence for
//! the turns that run there.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use sightline_diff::FileState;
use sightline_model::{ChangeRecordId, Error, OsPath, ProjectPath, Result};
use sightline_support::{locked, now};

use crate::clock::LogicalClock;
use crate::disk::time_of_change;
use crate::evidence::user_activity::UserActivity;
use crate::log::log_if_failed;
use crate::snapshots::coverage::SnapshotStatus;
use crate::snapshots::listing::GitHeads;
use crate::snapshots::scan::{ScanOutcome, Scanner};
use crate::snapshots::tree::{SnapshotTree, TreeDiff};
use crate::storage::blob_store::BlobStore;
use crate::storage::format::{FileObservation, WriteAction, WriteActionKind};
use crate::storage::{evidence, heads, records};

/// What is known of one project folder.
pub struct ProjectWatch {
    root: PathBuf,
    store: Arc<BlobStore>,
    clock: Arc<LogicalClock>,
    scanner: Arc<Scanner>,
    /// This lock is held during a scan, and while a turn takes a snapshot as its baseline.
    scan_lock: Mutex<()>,
    /// This lock is held while a path is read and noted, so that its observations are in order.
    last_seen: Mutex<LastSeen>,
    status: Mutex<SnapshotStatus>,
    user_activity: Mutex<UserActivity>,
}

/// The states that paths were read to have, each with the tick just before the reading.
type ReadPaths = HashMap<ProjectPath, (Option<FileState>, i64)>;

#[derive(Default)]
struct LastSeen {
    snapshot: Option<Arc<ProjectSnapshot>>,
    /// The paths that were read singly since the snapshot's scan started.
    paths: ReadPaths,
}

pub struct ProjectSnapshot {
    pub tree: Arc<SnapshotTree>,
    git_heads: GitHeads,
    /// The tick at which the scan started.
    pub start_tick: i64,
    /// When the scan started, in milliseconds since 1970.
    started_at: i64,
    /// The tick at which the differences from the snapshot before were noted.
    pub end_tick: i64,
    status: SnapshotStatus,
}

enum PathReading {
    /// What is at the path, if anything. Its content has been stored.
    Read(Option<FileState>),
    Unreadable,
}

impl ProjectWatch {
    pub fn new(
        root: &Path,
        store: &Arc<BlobStore>,
        clock: &Arc<LogicalClock>,
        scanner: &Arc<Scanner>,
    ) -> Self {
        Self {
            root: root.to_owned(),
            store: store.clone(),
            clock: clock.clone(),
            scanner: scanner.clone(),
            scan_lock: Mutex::default(),
            last_seen: Mutex::default(),
            status: Mutex::default(),
            user_activity: Mutex::default(),
        }
    }

    /// Takes a snapshot, and hands it to `then` before any later one can start. Callers that wait
    /// for one scan share the next.
    pub fn with_new_snapshot<T>(
        &self,
        then: impl FnOnce(Arc<ProjectSnapshot>) -> Result<T>,
    ) -> Result<T> {
        let request_tick = self.clock.tick();
        let _scanning = locked(&self.scan_lock);
        let snapshot = match self.latest_snapshot()? {
            Some(latest) if latest.start_tick > request_tick => Ok(latest),
            last => self.take_snapshot(last),
        };
        *locked(&self.status) =
            snapshot.as_ref().map_or(SnapshotStatus::Failed, |snapshot| snapshot.status.clone());
        then(snapshot?)
    }

    /// Hands the latest snapshot to `then`, however old it is. Returns whether there was one.
    pub fn with_latest_snapshot(
        &self,
        then: impl FnOnce(&ProjectSnapshot) -> Result<()>,
    ) -> Result<bool> {
        let _scanning = locked(&self.scan_lock);
        let Some(latest) = self.latest_snapshot()? else { return Ok(false) };
        then(&latest)?;
        Ok(true)
    }

    /// Copies the files at `paths`, and stores an observation of each that has changed. Returns
    /// whether some path needs a whole snapshot instead.
    pub fn observe(&self, paths: BTreeSet<ProjectPath>) -> Result<bool> {
        let mut last_seen = locked(&self.last_seen);
        let Some(snapshot) = last_seen.snapshot.clone() else { return Ok(false) };
        let mut observations = Vec::new();
        let mut needs_snapshot = false;
        for path in paths {
            // Only a scan can tell whether a skipped path, or one in a new folder, is covered.
            let Ok(in_snapshot) = snapshot.tree.state_at(&path) else {
                needs_snapshot = true;
                continue;
            };
            let in_new_folder =
                path.parent().is_none_or(|parent| !snapshot.tree.has_folder(&parent));
            let is_folder =
                path.join_to(&self.root).is_dir() || in_snapshot.is_some_and(FileState::is_folder);
            if in_new_folder || is_folder {
                needs_snapshot = true;
                continue;
            }
            let (before, seen_tick) =
                last_seen.paths.get(&path).copied().unwrap_or((in_snapshot, snapshot.start_tick));
            let read_tick = self.clock.tick();
            let PathReading::Read(after) = self.read_path(&path)? else { continue };
            last_seen.paths.insert(path.clone(), (after, read_tick));
            if before != after {
                let changed_at = time_of_change(&self.root, &path);
                let ticks = seen_tick..self.clock.tick();
                observations.push(FileObservation { path, before, after, ticks, changed_at });
            }
        }
        self.store.transaction(|db| evidence::add_observations(db, &self.root, &observations))?;
        Ok(needs_snapshot)
    }

    pub fn status(&self) -> SnapshotStatus {
        locked(&self.status).clone()
    }

    /// Notes that a copy has failed, so that nothing counts as covered until the next snapshot.
    pub fn mark_failed(&self) {
        *locked(&self.status) = SnapshotStatus::Failed;
    }

    pub fn note_terminal_enter(&self) {
        locked(&self.user_activity).note_terminal_enter();
    }

    pub fn note_approval_wait(&self, turn: ChangeRecordId, since: i64) {
        locked(&self.user_activity).note_approval_wait(turn, since);
    }

    /// When the user was at work, as far as that counts for `turn`, in milliseconds since 1970.
    pub fn user_active_periods(&self, turn: ChangeRecordId) -> Vec<Range<i64>> {
        locked(&self.user_activity).periods_for(turn)
    }

    fn read_path(&self, path: &ProjectPath) -> Result<PathReading> {
        match FileState::at(&self.root, path) {
            Ok(side) => {
                self.store.with_blobs_written(|| self.store.put_side(&side)).map(PathReading::Read)
            }
            Err(Error::FileTooLarge { .. }) => Ok(PathReading::Read(Some(FileState::TooLarge))),
            Err(_) => Ok(PathReading::Unreadable),
        }
    }

    /// The latest snapshot, from memory or else from the store.
    fn latest_snapshot(&self) -> Result<Option<Arc<ProjectSnapshot>>> {
        if let Some(snapshot) = &locked(&self.last_seen).snapshot {
            return Ok(Some(snapshot.clone()));
        }
        let Some((id, tick)) = self.store.transaction(|db| heads::get(db, &self.root))? else {
            return Ok(None);
        };
        let tree = SnapshotTree::load(&self.store, id, None);
        log_if_failed(&tree, "a stored snapshot was not read");
        let Ok(tree) = tree else { return Ok(None) };
        Ok(Some(Arc::new(ProjectSnapshot {
            tree,
            git_heads: GitHeads::new(),
            start_tick: tick,
            started_at: tick,
            end_tick: tick,
            status: SnapshotStatus::Complete,
        })))
    }

    fn take_snapshot(&self, last: Option<Arc<ProjectSnapshot>>) -> Result<Arc<ProjectSnapshot>> {
        let _span = tracing::info_span!("snapshot", is_first = last.is_none()).entered();
        let start_tick = self.clock.tick();
        let started_at = now();
        let ScanOutcome { tree, git_heads, is_full } =
            self.scanner.scan(&self.root, last.as_ref().map(|last| &last.tree))?;

        // The differences from the last snapshot matter only to a turn that has a baseline here.
        let open = self.store.transaction(records::open_records)?;
        let is_needed = open.iter().any(|turn| turn.root == self.root && turn.baseline.is_some());
        let last = last.filter(|_| is_needed);
        let checked_out = match &last {
            Some(last) => self.checked_out_paths(&last.git_heads, &git_heads),
            None => Vec::new(),
        };

        let mut last_seen = locked(&self.last_seen);
        let mut paths = last_seen.paths.clone();
        let mut observations = match &last {
            Some(last) => self.observe_differences(last, &tree, start_tick, &mut paths)?,
            None => Vec::new(),
        };
        let end_tick = self.clock.tick();
        for observation in &mut observations {
            observation.ticks.end = end_tick;
        }
        self.store.transaction(|db| {
            evidence::add_observations(db, &self.root, &observations)?;
            if !checked_out.is_empty() {
                // Git moves HEAD last, so any earlier scan can have seen some of these files.
                let kind = WriteActionKind::Checkout { paths: checked_out };
                evidence::add_action(db, &WriteAction { ticks: 0..end_tick, kind })?;
            }
            heads::set(db, &self.root, tree.id(), start_tick)
        })?;

        let status =
            if is_full { SnapshotStatus::Full(tree.clone()) } else { SnapshotStatus::Complete };
        let snapshot =
            Arc::new(ProjectSnapshot { tree, git_heads, start_tick, started_at, end_tick, status });
        paths.retain(|_, (_, read_tick)| *read_tick > start_tick);
        *last_seen = LastSeen { snapshot: Some(snapshot.clone()), paths };
        Ok(snapshot)
    }

    /// Compares `tree`, whose scan started at `start_tick`, with what was last seen at each path.
    /// The caller sets the tick at which the observations end.
    fn observe_differences(
        &self,
        last: &ProjectSnapshot,
        tree: &SnapshotTree,
        start_tick: i64,
        read_paths: &mut ReadPaths,
    ) -> Result<Vec<FileObservation>> {
        let TreeDiff { changed: mut candidates, newly_skipped, .. } = last.tree.compare(tree);
        candidates.extend(newly_skipped);
        candidates.extend(read_paths.keys().cloned());

        let mut observations = Vec::new();
        for path in candidates {
            let in_last = || last.tree.state_at(&path).ok().map(|state| (state, last.start_tick));
            let Some((before, seen_tick)) = read_paths.get(&path).copied().or_else(in_last) else {
                continue;
            };
            let after = match tree.state_at(&path) {
                Ok(after) if seen_tick <= start_tick => after,
                // The path is read again if the scan may have read it before it was last observed.
                // A file that snapshots have come to skip is followed this way while turns run.
                _ => {
                    let read_tick = self.clock.tick();
                    let after = match self.read_path(&path)? {
                        PathReading::Read(state) => state,
                        PathReading::Unreadable => before,
                    };
                    read_paths.insert(path.clone(), (after, read_tick));
                    after
                }
            };
            if before != after {
                let changed_at = self.time_of_change_since(last, &path);
                let ticks = seen_tick..i64::MAX;
                observations.push(FileObservation { path, before, after, ticks, changed_at });
            }
        }
        Ok(observations)
    }

    /// The paths that git may have written, in the repositories whose HEAD has moved.
    fn checked_out_paths(&self, old_heads: &GitHeads, new_heads: &GitHeads) -> Vec<OsPath> {
        let repositories = self.scanner.environment().repositories();
        let mut paths = Vec::new();
        for (root, new) in new_heads {
            if let Some(old) = old_heads.get(root)
                && old != new
            {
                paths
                    .extend(repositories.checked_out_paths(root, old, new).into_iter().map(OsPath));
            }
        }
        paths
    }

    /// When a path changed after `snapshot`. A file that is older than the snapshot, and lies in a
    /// folder that is newer, came with that folder, and only the folder's own time tells when.
    fn time_of_change_since(&self, snapshot: &ProjectSnapshot, path: &ProjectPath) -> Option<i64> {
        let own_time = time_of_change(&self.root, path)?;
        let is_new = |folder: &ProjectPath| {
            snapshot.tree.state_at(folder) == Ok(None) && folder.parent().is_some()
        };
        match path.ancestors().skip(1).take_while(is_new).last() {
            Some(new_folder) if own_time <= snapshot.started_at => {
                time_of_change(&self.root, &new_folder)
            }
            _ => Some(own_time),
        }
    }
}
