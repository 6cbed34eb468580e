//! Keeps a running sandbox's plan true while the disk changes.
//!
//! When a program outside replaces a file, as git does with its configuration and many editors do
//! with any file, Linux drops every mount on the old one. The watcher has the mount made again.

use std::collections::{BTreeSet, HashMap, HashSet, VecDeque};
use std::ffi::OsStr;
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::{fs, io};

use rustix::fs::inotify::{self, CreateFlags, ReadFlags, WatchFlags};
use rustix::io::Errno;
use sightline_support::locked;
use tokio::runtime::Handle;
use tokio::sync::mpsc::UnboundedSender;

use crate::files::{SecretFiles, is_searched};
use crate::linux::covers::{Covers, could_not_be_protected};
use crate::linux::helper_link::HelperLink;
use crate::linux::removal;
use crate::owner::{SandboxNotice, SandboxOwner};

/// New secret files are noticed in this many of the project's folders, the outermost ones.
const MAX_SEARCHED_FOLDERS: usize = 1000;
/// The folders that are created later are added, up to this many in all.
const MAX_WATCHED_FOLDERS: usize = 3000;

/// What a watcher works with.
pub(super) struct WatcherParts {
    pub covers: Arc<Mutex<Covers>>,
    pub link: Arc<HelperLink>,
    pub owner: Arc<dyn SandboxOwner>,
    pub runtime: Handle,
    pub forbidden: Vec<PathBuf>,
    pub reserved: Vec<PathBuf>,
    pub secret_files: SecretFiles,
    /// Takes each file that may have become a secret file.
    pub candidates: UnboundedSender<PathBuf>,
}

pub(super) struct PlanWatcher {
    parts: WatcherParts,
    inotify: OwnedFd,
    folders: HashMap<i32, PathBuf>,
    /// The watched folders in which secret files are looked for.
    searched: HashSet<PathBuf>,
    /// The protected paths that have appeared, and that the owner knows of.
    reported: HashSet<PathBuf>,
}

impl PlanWatcher {
    /// Starts to collect changes. Mounts that are made after this can't be lost unnoticed.
    pub fn new(parts: WatcherParts, searched: &[PathBuf]) -> io::Result<Self> {
        let inotify = inotify::init(CreateFlags::CLOEXEC | CreateFlags::NONBLOCK)?;
        let mut watcher = Self {
            parts,
            inotify,
            folders: HashMap::new(),
            searched: HashSet::new(),
            reported: HashSet::new(),
        };
        watcher.watch_entries_in(Path::new("/"))?;
        for folder in searched.iter().take(MAX_SEARCHED_FOLDERS) {
            // Without a watch, a new secret file gets its stand-in at the next start.
            let _ = watcher.watch(folder);
            watcher.searched.insert(folder.clone());
        }
        Ok(watcher)
    }

    /// Works until the sandbox has ended.
    pub fn run(mut self) -> io::Result<()> {
        let mut is_running = true;
        while is_running {
            is_running = self.parts.link.wait_for(self.inotify.as_fd());
            for (path, events) in self.read_changes()? {
                self.report(&path);
                if is_running {
                    self.renew(&path, events)?;
                }
            }
        }
        self.report(Path::new("/"));
        Ok(())
    }

    fn read_changes(&mut self) -> io::Result<Vec<(PathBuf, ReadFlags)>> {
        let mut buffer = [MaybeUninit::uninit(); 16 << 10];
        let mut reader = inotify::Reader::new(&self.inotify, &mut buffer);
        let mut changes = Vec::new();
        loop {
            let event = match reader.next() {
                Ok(event) => event,
                Err(Errno::AGAIN) => return Ok(changes),
                Err(errno) => return Err(errno.into()),
            };
            if event.events().contains(ReadFlags::QUEUE_OVERFLOW) {
                changes.push(("/".into(), ReadFlags::CREATE));
            } else if event.events().contains(ReadFlags::IGNORED) {
                if let Some(removed) = self.folders.remove(&event.wd()) {
                    self.searched.remove(&removed);
                }
            } else if let (Some(folder), Some(name)) =
                (self.folders.get(&event.wd()), event.file_name())
            {
                changes.push((folder.join(OsStr::from_bytes(name.to_bytes())), event.events()));
            }
            if reader.is_buffer_empty() {
                return Ok(changes);
            }
        }
    }

    fn renew(&mut self, path: &Path, events: ReadFlags) -> io::Result<()> {
        if events.contains(ReadFlags::ISDIR)
            && path.parent().is_some_and(|it| self.searched.contains(it))
        {
            self.add_new_folder(path);
        }
        let is_planned = {
            let covers = locked(&self.parts.covers);
            let plan = covers.plan();
            plan.entries_in(path).next().is_some() || plan.pinned_links().contains(path)
        };
        if !is_planned {
            if !events.intersects(ReadFlags::CREATE | ReadFlags::ISDIR)
                && self.parts.secret_files.is_candidate(path)
            {
                // Sending fails only after the sandbox has ended.
                let _ = self.parts.candidates.send(path.to_owned());
            }
            return Ok(());
        }
        if events.contains(ReadFlags::ISDIR) || path.parent().is_none() {
            self.watch_entries_in(path)?;
            self.report(path);
        }
        let mut covers = locked(&self.parts.covers);
        // The old stand-in goes back first, because the real file shows until then.
        self.parts.link.mount(covers.steps(path))?;
        if covers.write_stand_ins(path)? {
            self.parts.link.mount(covers.steps(path))?;
        }
        Ok(())
    }

    /// Deals with the protected paths at and below `path` that have come to exist.
    fn report(&mut self, path: &Path) {
        let missing: Vec<_> = {
            let covers = locked(&self.parts.covers);
            let entries = covers.plan().entries_in(path).filter(|it| could_not_be_protected(it));
            entries.map(|entry| entry.path.clone()).collect()
        };
        for path in missing.into_iter().filter(|path| fs::symlink_metadata(path).is_ok()) {
            if self.parts.forbidden.contains(&path) && removal::remove(&path).is_ok() {
                self.parts.owner.notify(SandboxNotice::Removed(path));
            } else if self.is_commands_work(&path)
                && let Ok(new_path) = removal::set_aside(&path)
            {
                self.parts.owner.notify(SandboxNotice::SetAside(new_path));
            } else if self.reported.insert(path.clone()) {
                self.parts.owner.notify(SandboxNotice::Appeared(path));
            }
        }
    }

    /// Whether a new path is a reserved one that neither the user nor a checkout has brought.
    fn is_commands_work(&self, path: &Path) -> bool {
        let WatcherParts { reserved, owner, runtime, secret_files, .. } = &self.parts;
        reserved.iter().any(|it| it == path)
            && !self.reported.contains(path)
            && owner.runs_commands()
            && !runtime.block_on(secret_files.is_tracked(path))
    }

    /// Watches a new folder of the project and those in it, and passes on what is there already.
    fn add_new_folder(&mut self, folder: &Path) {
        let mut pending = VecDeque::from([folder.to_owned()]);
        while let Some(folder) = pending.pop_front() {
            if self.searched.len() >= MAX_WATCHED_FOLDERS || !is_searched(&folder) {
                continue;
            }
            // Without a watch, a new secret file gets its stand-in at the next start.
            let _ = self.watch(&folder);
            for entry in fs::read_dir(&folder).into_iter().flatten().flatten() {
                if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                    pending.push_back(entry.path());
                } else if self.parts.secret_files.is_candidate(&entry.path()) {
                    // Sending fails only after the sandbox has ended.
                    let _ = self.parts.candidates.send(entry.path());
                }
            }
            self.searched.insert(folder);
        }
    }

    /// Watches every folder on the way to the plan's entries at and below `path`.
    fn watch_entries_in(&mut self, path: &Path) -> io::Result<()> {
        let folders: BTreeSet<_> = {
            let covers = locked(&self.parts.covers);
            let entries = covers.plan().entries_in(path).map(|entry| &entry.path);
            let paths = entries.chain(covers.plan().pinned_links());
            paths.flat_map(|path| path.ancestors().skip(1)).map(Path::to_owned).collect()
        };
        folders.iter().try_for_each(|folder| self.watch(folder))
    }

    fn watch(&mut self, folder: &Path) -> io::Result<()> {
        let events = WatchFlags::CREATE | WatchFlags::MOVED_TO | WatchFlags::CLOSE_WRITE;
        let flags = events | WatchFlags::ONLYDIR | WatchFlags::DONT_FOLLOW;
        match inotify::add_watch(&self.inotify, folder, flags) {
            Ok(id) => {
                self.folders.insert(id, folder.to_owned());
                Ok(())
            }
            Err(errno @ (Errno::NOSPC | Errno::NOMEM)) => {
                Err(io::Error::other(format!("inotify: {errno}")))
            }
            // The folder is missing, or is not the user's.
            Err(_) => Ok(()),
        }
    }
}
