//! Notices outside changes in the folders that are on screen.
//!
//! Each is watched by itself and never with what is below it, so the cost doesn't grow with the
//! project.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use notify::event::ModifyKind;
use notify::{EventKind, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};
use sightline_model::{Error, ProjectPath, Result};
use sightline_support::locked;

use crate::walk;

/// Changes come in bursts, which are reported as one.
const GATHER: Duration = Duration::from_millis(100);

type Change = notify::Result<notify::Event>;

pub type NewWatcher = fn(Sender<Change>) -> notify::Result<Box<dyn Watcher + Send>>;

pub fn system_watcher(changes: Sender<Change>) -> notify::Result<Box<dyn Watcher + Send>> {
    // Without reads, or listing a folder would count as a change in it.
    let config = notify::Config::default().with_event_kinds(EventKindMask::CORE);
    Ok(Box::new(RecommendedWatcher::new(changes, config)?))
}

/// A real folder, and the names under which the tree shows it: with links there can be several.
type Folders = HashMap<PathBuf, Vec<ProjectPath>>;

pub struct Watch {
    pub root: PathBuf,
    watcher: Box<dyn Watcher + Send>,
    folders: Arc<Mutex<Folders>>,
}

impl Watch {
    /// After any change, `report` gets the folders that gained or lost entries.
    pub fn new(
        root: &Path,
        new_watcher: NewWatcher,
        report: impl Fn(Vec<ProjectPath>) + Send + 'static,
    ) -> Result<Self> {
        let (changes, queue) = mpsc::channel();
        let watcher = new_watcher(changes).map_err(failed)?;
        let folders = Arc::default();
        let known = Arc::clone(&folders);
        std::thread::spawn(move || gather(&queue, &known, report));
        Ok(Self { root: root.to_owned(), watcher, folders })
    }

    /// Watches exactly the folders that `shown` are, or are in when they are files.
    pub fn set(&mut self, shown: Vec<ProjectPath>) -> Result<()> {
        let mut wanted = Folders::new();
        for path in shown {
            // One that has gone comes back as a change in the nearest folder that is left.
            let nearest = path.ancestors().find_map(|it| Some((it.resolve(&self.root).ok()?, it)));
            let Some((real, path)) = nearest else { continue };
            match real.parent().filter(|_| !real.is_dir()) {
                Some(folder) => drop(wanted.entry(folder.to_owned()).or_default()),
                None => wanted.entry(real).or_default().push(path),
            }
        }
        // A commit or a checkout changes the marks without touching a folder on screen.
        if let Some(folder) =
            walk::top_of(&self.root).map(|top| top.join(".git")).filter(|it| it.is_dir())
        {
            wanted.entry(folder).or_default();
        }

        let before = std::mem::replace(&mut *locked(&self.folders), wanted.clone());
        for folder in before.keys().filter(|folder| !wanted.contains_key(*folder)) {
            let _ = self.watcher.unwatch(folder);
        }
        // Known folders too: one that was deleted and made again has lost its watch.
        let failures = wanted.keys().filter_map(|folder| {
            let error = self.watcher.watch(folder, RecursiveMode::NonRecursive).err()?;
            // An unreadable folder already shows its own error.
            std::fs::read_dir(folder).is_ok().then_some(error)
        });
        failures.last().map_or(Ok(()), |error| Err(failed(error)))
    }
}

/// Ends when the watcher is dropped.
fn gather(queue: &Receiver<Change>, folders: &Mutex<Folders>, report: impl Fn(Vec<ProjectPath>)) {
    while let Ok(first) = queue.recv() {
        std::thread::sleep(GATHER);
        let mut relist = BTreeSet::new();
        let folders = locked(folders).clone();
        for change in [first].into_iter().chain(queue.try_iter()) {
            match change {
                Ok(event) if !event.need_rescan() => {
                    if !matches!(event.kind, EventKind::Modify(ModifyKind::Data(_))) {
                        // The entry's own folder, and if it is a folder that was swapped, all below it.
                        let is_touched = |folder: &Path| {
                            event.paths.iter().any(|path| {
                                path.parent() == Some(folder) || folder.starts_with(path)
                            })
                        };
                        relist.extend(
                            folders
                                .iter()
                                .filter(|(real, _)| is_touched(real))
                                .flat_map(|(_, names)| names),
                        );
                    }
                }
                // Changes were missed.
                _ => relist.extend(folders.values().flatten()),
            }
        }
        report(relist.into_iter().cloned().collect());
    }
}

fn failed(error: notify::Error) -> Error {
    Error::WatchFailed { cause: error.into() }
}
