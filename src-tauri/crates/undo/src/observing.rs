//! Looks at a project, as a whole or at single paths, and notes what has changed for the turns that run.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::UNIX_EPOCH;

use sightline_diff::{State, changed_at};
use sightline_git::Head;
use sightline_model::{Error, OsPath, ProjectPath, Result};
use sightline_support::{locked, now};

use crate::attendance::Attendance;
use crate::coverage::Room;
use crate::evidence::{self, Act, ActKind, Sighting};
use crate::history::History;
use crate::records;
use crate::scan::{Scan, Scanned};
use crate::tree::{Difference, Folder};

/// What is known of one project folder.
#[derive(Default)]
pub(crate) struct Watch {
    /// Held during a scan, and while a turn takes the latest snapshot as its first.
    scanning: Mutex<()>,
    /// Held while a path is read and noted, so that its sightings are in order.
    seen: Mutex<Seen>,
    pub room: Mutex<Room>,
    pub attendance: Mutex<Attendance>,
}

#[derive(Default)]
struct Seen {
    latest: Option<Arc<Snapshot>>,
    /// The paths that were looked at since that was begun, with what was there and when.
    paths: HashMap<ProjectPath, (Option<State>, i64)>,
}

pub(crate) struct Snapshot {
    pub tree: Arc<Folder>,
    heads: BTreeMap<PathBuf, Head>,
    pub begun: i64,
    /// The same by the machine's clock, in milliseconds since 1970.
    made_at: i64,
    /// When its differences from the one before were noted.
    pub noted: i64,
    room: Room,
}

impl Snapshot {
    /// A file that is older than this snapshot, and lies in a folder that is newer, came with that
    /// folder. Only the folder's own time tells when.
    fn time_of_later_change(&self, root: &Path, path: &ProjectPath) -> Option<i64> {
        let own = time_of_change(root, path)?;
        let new_folder = path
            .ancestors()
            .skip(1)
            .take_while(|it| self.tree.state_at(it) == Ok(None) && it.parent().is_some())
            .last();
        match new_folder {
            Some(folder) if own <= self.made_at => time_of_change(root, &folder),
            _ => Some(own),
        }
    }
}

impl History {
    /// Takes a snapshot, and hands it to `then` before any later one can be begun. Callers that
    /// wait for one scan share the next.
    pub(crate) fn snapshot<T>(
        &self,
        root: &Path,
        then: impl FnOnce(Arc<Snapshot>) -> Result<T>,
    ) -> Result<T> {
        let (watch, asked) = (self.watch(root), self.tick());
        let _scanning = locked(&watch.scanning);
        let snapshot = match self.latest(root, &watch)? {
            Some(latest) if latest.begun > asked => Ok(latest),
            last => self.scan(root, &watch, last),
        };
        *locked(&watch.room) = snapshot.as_ref().map_or(Room::Failed, |it| it.room.clone());
        then(snapshot?)
    }

    /// Hands `then` the latest snapshot, if there is one, however old it is.
    pub(crate) fn with_latest(
        &self,
        root: &Path,
        then: impl FnOnce(Arc<Snapshot>) -> Result<()>,
    ) -> Result<()> {
        let watch = self.watch(root);
        let _scanning = locked(&watch.scanning);
        self.latest(root, &watch)?.map_or(Ok(()), then)
    }

    /// Looks at `places` for each turn that runs there.
    pub(crate) fn look_at(&self, places: &[PathBuf]) -> Result<()> {
        for root in self.roots_in_turns()? {
            let paths = places.iter().flat_map(|it| paths_of(&root, it)).collect();
            let looked = self.look_in(&root, paths);
            if looked.is_err() {
                *locked(&self.watch(&root).room) = Room::Failed;
            }
            looked?;
        }
        Ok(())
    }

    fn look_in(&self, root: &Path, paths: BTreeSet<ProjectPath>) -> Result<()> {
        let watch = self.watch(root);
        let mut seen = locked(&watch.seen);
        let Some(latest) = seen.latest.clone() else { return Ok(()) };
        let (mut sightings, mut needs_scan) = (Vec::new(), false);
        for path in paths {
            // Only a scan can tell whether a path in a new folder, or one that was left out, is covered.
            let Ok(in_snapshot) = latest.tree.state_at(&path) else {
                needs_scan = true;
                continue;
            };
            let in_new_folder = path.parent().is_none_or(|it| !latest.tree.has_folder(&it));
            let is_folder =
                path.unresolved(root).is_dir() || in_snapshot.is_some_and(State::is_folder);
            if in_new_folder || is_folder {
                needs_scan = true;
                continue;
            }
            let (before, since) =
                seen.paths.get(&path).copied().unwrap_or((in_snapshot, latest.begun));
            let at = self.tick();
            let Some(after) = self.read(root, &path)? else { continue };
            seen.paths.insert(path.clone(), (after, at));
            if before != after {
                let changed_at = time_of_change(root, &path);
                sightings.push(Sighting {
                    path,
                    before,
                    after,
                    during: since..self.tick(),
                    changed_at,
                });
            }
        }
        self.vault
            .run(|db| sightings.iter().try_for_each(|it| evidence::add_sighting(db, root, it)))?;
        drop(seen);
        if needs_scan { self.snapshot(root, |_| Ok(())) } else { Ok(()) }
    }

    /// Copies what is at the path. `None` if it can't be read.
    fn read(&self, root: &Path, path: &ProjectPath) -> Result<Option<Option<State>>> {
        let found = match State::at(root, path) {
            Ok(found) => found,
            Err(Error::FileTooLarge { .. }) => return Ok(Some(Some(State::Uncopied))),
            Err(_) => return Ok(None),
        };
        self.vault.whole(|| found.map(|it| self.vault.keep(&it)).transpose()).map(Some)
    }

    fn latest(&self, root: &Path, watch: &Watch) -> Result<Option<Arc<Snapshot>>> {
        if let Some(latest) = &locked(&watch.seen).latest {
            return Ok(Some(latest.clone()));
        }
        let Some((id, begun)) = self.vault.run(|db| records::head(db, root))? else {
            return Ok(None);
        };
        let stored = |tree| Snapshot {
            tree,
            heads: BTreeMap::new(),
            begun,
            made_at: begun,
            noted: begun,
            room: Room::Enough,
        };
        Ok(Folder::load(&self.vault, id, None).ok().map(stored).map(Arc::new))
    }

    fn scan(
        &self,
        root: &Path,
        watch: &Watch,
        last: Option<Arc<Snapshot>>,
    ) -> Result<Arc<Snapshot>> {
        let scan = Scan {
            vault: &self.vault,
            surroundings: &self.surroundings,
            cancel: &self.closing,
            root,
        };
        let (begun, made_at) = (self.tick(), now());
        let Scanned { tree, heads, is_full } = scan.take(last.as_ref().map(|it| &it.tree))?;
        let turns = self.vault.run(records::unended)?;
        let last = last.filter(|_| turns.iter().any(|it| it.root == root && it.before.is_some()));
        let checked_out =
            last.as_ref().map(|it| self.checked_out(&it.heads, &heads)).unwrap_or_default();

        let mut seen = locked(&watch.seen);
        let mut paths = seen.paths.clone();
        let mut changes = Vec::new();
        if let Some(last) = &last {
            let Difference { changed, dropped, .. } = last.tree.compare(&tree);
            let candidates = changed.into_keys().chain(dropped).chain(seen.paths.keys().cloned());
            for path in candidates.collect::<BTreeSet<_>>() {
                let in_last = || last.tree.state_at(&path).ok().map(|was| (was, last.begun));
                let Some((before, since)) = paths.get(&path).copied().or_else(in_last) else {
                    continue;
                };
                let after = match tree.state_at(&path) {
                    Ok(after) if since <= begun => after,
                    // The scan may have read the path before the last look did. And a file that it
                    // now leaves out is followed by itself, for as long as turns run.
                    _ => {
                        let at = self.tick();
                        let after = self.read(root, &path)?.unwrap_or(before);
                        paths.insert(path.clone(), (after, at));
                        after
                    }
                };
                if before != after {
                    let changed_at = last.time_of_later_change(root, &path);
                    changes.push((path, before, after, since, changed_at));
                }
            }
        }
        let noted = self.tick();
        self.vault.run(|db| {
            for (path, before, after, since, changed_at) in changes {
                let sighting = Sighting { path, before, after, during: since..noted, changed_at };
                evidence::add_sighting(db, root, &sighting)?;
            }
            // Git moves HEAD last, so an earlier scan can have seen some of these files.
            if !checked_out.is_empty() {
                evidence::add_act(
                    db,
                    &Act { during: 0..noted, kind: ActKind::Checkout { places: checked_out } },
                )?;
            }
            records::set_head(db, root, tree.id, begun)
        })?;

        let room = if is_full { Room::Full(tree.clone()) } else { Room::Enough };
        let snapshot = Arc::new(Snapshot { tree, heads, begun, made_at, noted, room });
        paths.retain(|_, (_, at)| *at > begun);
        *seen = Seen { latest: Some(snapshot.clone()), paths };
        Ok(snapshot)
    }

    fn checked_out(
        &self,
        old: &BTreeMap<PathBuf, Head>,
        new: &BTreeMap<PathBuf, Head>,
    ) -> Vec<OsPath> {
        let mut places = Vec::new();
        for (top, head) in new {
            if let Some(earlier) = old.get(top).filter(|it| *it != head) {
                places.extend(
                    self.surroundings
                        .repositories
                        .checked_out(top, earlier, head)
                        .into_iter()
                        .map(OsPath),
                );
            }
        }
        places
    }

    pub(crate) fn watch(&self, root: &Path) -> Arc<Watch> {
        locked(&self.watches).entry(root.to_owned()).or_default().clone()
    }
}

/// The paths in the project that a place stands for: the entry itself, and where it leads as a link.
pub(crate) fn paths_of(root: &Path, place: &Path) -> BTreeSet<ProjectPath> {
    let itself =
        place.parent().zip(place.file_name()).map(|(parent, name)| real(parent).join(name));
    itself.into_iter().chain([real(place)]).filter_map(|it| ProjectPath::below(root, &it)).collect()
}

/// With its links followed, as far as it exists.
pub(crate) fn real(place: &Path) -> PathBuf {
    let resolved = place.ancestors().find_map(|start| {
        Some(dunce::canonicalize(start).ok()?.join(place.strip_prefix(start).ok()?))
    });
    resolved.map_or_else(|| place.to_owned(), |it| it.components().collect())
}

/// Of a path that has gone, the folder that held it tells.
fn time_of_change(root: &Path, path: &ProjectPath) -> Option<i64> {
    let found = path.unresolved(root).ancestors().find_map(|it| it.symlink_metadata().ok())?;
    Some(changed_at(&found)?.duration_since(UNIX_EPOCH).ok()?.as_millis() as i64)
}
