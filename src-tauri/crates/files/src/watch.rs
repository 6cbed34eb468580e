//! Notices outside changes in the folders that are on screen.
//!
//! Each folder is watched by itself and never with what is below it, so the cost doesn't grow with
//! the project.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use notify::event::ModifyKind;
use notify::{EventKind, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};
use sightline_model::{Error, ProjectPath, Result};
use sightline_support::locked;

use crate::repository::find_repository_root;

/// Events come in bursts, so the events within this time of the first are reported as one change.
const DEBOUNCE: Duration = Duration::from_millis(100);

type WatcherEvent = notify::Result<notify::Event>;

/// Makes a watcher that sends its events to a channel.
pub type WatcherFactory = fn(Sender<WatcherEvent>) -> notify::Result<Box<dyn Watcher + Send>>;

pub fn system_watcher(events: Sender<WatcherEvent>) -> notify::Result<Box<dyn Watcher + Send>> {
    // Reads are left out, because listing a folder would otherwise count as a change in it.
    let config = notify::Config::default().with_event_kinds(EventKindMask::CORE);
    Ok(Box::new(RecommendedWatcher::new(events, config)?))
}

/// The paths under which the tree shows each real folder. With links there can be several.
type WatchedFolders = HashMap<PathBuf, Vec<ProjectPath>>;

pub struct FolderWatcher {
    pub root: PathBuf,
    watcher: Box<dyn Watcher + Send>,
    folders: Arc<Mutex<WatchedFolders>>,
}

impl FolderWatcher {
    /// After any change, `report` gets the folders that gained or lost entries.
    pub fn new(
        root: &Path,
        new_watcher: WatcherFactory,
        report: impl Fn(Vec<ProjectPath>) + Send + 'static,
    ) -> Result<Self> {
        let (events, queue) = mpsc::channel();
        let watcher = new_watcher(events).map_err(watch_error)?;
        let folders = Arc::default();
        let shared_folders = Arc::clone(&folders);
        std::thread::spawn(move || report_changes(&queue, &shared_folders, report));
        Ok(Self { root: root.to_owned(), watcher, folders })
    }

    /// Watches exactly the folders among `shown`, and the parents of the files among them.
    pub fn set_shown(&mut self, shown: Vec<ProjectPath>) -> Result<()> {
        let mut wanted = WatchedFolders::new();
        for path in shown {
            // If a path has gone, its return shows as a change in the nearest folder that is left.
            let nearest = path
                .ancestors()
                .find_map(|ancestor| Some((ancestor.resolve(&self.root).ok()?, ancestor)));
            let Some((real, path)) = nearest else {
                continue;
            };
            match real.parent().filter(|_| !real.is_dir()) {
                Some(folder) => {
                    wanted.entry(folder.to_owned()).or_default();
                }
                None => wanted.entry(real).or_default().push(path),
            }
        }
        // A commit or a checkout changes the files' git status without touching a folder on screen.
        if let Some(folder) = find_repository_root(&self.root).map(|root| root.join(".git"))
            && folder.is_dir()
        {
            wanted.entry(folder).or_default();
        }

        let before = std::mem::replace(&mut *locked(&self.folders), wanted.clone());
        for folder in before.keys().filter(|folder| !wanted.contains_key(*folder)) {
            // The watch of a deleted folder is gone already.
            let _ = self.watcher.unwatch(folder);
        }
        // A folder that was watched before is watched again, because one that was deleted and
        // created anew has lost its watch.
        let mut outcome = Ok(());
        for folder in wanted.keys() {
            // An unreadable folder already shows its own error.
            if let Err(error) = self.watcher.watch(folder, RecursiveMode::NonRecursive)
                && std::fs::read_dir(folder).is_ok()
            {
                outcome = Err(watch_error(error));
            }
        }
        outcome
    }
}

/// Reports each burst of events as one change, until the watcher is dropped.
fn report_changes(
    queue: &Receiver<WatcherEvent>,
    folders: &Mutex<WatchedFolders>,
    report: impl Fn(Vec<ProjectPath>),
) {
    let _span = tracing::info_span!("watch_folders").entered();
    while let Ok(first) = queue.recv() {
        std::thread::sleep(DEBOUNCE);
        let folders = locked(folders).clone();
        let mut stale = BTreeSet::new();
        for event in [first].into_iter().chain(queue.try_iter()) {
            for (folder, shown_paths) in &folders {
                if may_change_entries(&event, folder) {
                    stale.extend(shown_paths);
                }
            }
        }
        report(stale.into_iter().cloned().collect());
    }
}

/// Whether `folder` must be listed again after `event`.
fn may_change_entries(event: &WatcherEvent, folder: &Path) -> bool {
    let event = match event {
        Ok(event) if !event.need_rescan() => event,
        // Events were missed, so anything may have changed.
        _ => return true,
    };
    if matches!(event.kind, EventKind::Modify(ModifyKind::Data(_))) {
        return false;
    }
    // An event concerns the entry's own folder. If the entry is a folder that was swapped, it also
    // concerns everything below that.
    event.paths.iter().any(|path| path.parent() == Some(folder) || folder.starts_with(path))
}

fn watch_error(error: notify::Error) -> Error {
    Error::WatchFailed { cause: error.into() }
}
