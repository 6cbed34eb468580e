//! The walk through a project that the search by name and the search of contents share.

use std::path::Path;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use ignore::{DirEntry, WalkBuilder, WalkState};
use tokio_util::sync::CancellationToken;

pub(crate) const MAX_ENTRIES: usize = 1_000_000;
const MAX_IGNORE_FILE_BYTES: u64 = 1 << 20;

/// Visits, on every core, what is below `root` and not ignored. No link is followed, so no folder
/// comes twice. A visitor stops the walk by returning false. Returns whether a visitor or
/// the limit on entries stopped it.
pub fn walk<Visit: FnMut(&DirEntry) -> bool + Send>(
    root: &Path,
    cancel: &CancellationToken,
    visitor: impl Fn() -> Visit,
) -> bool {
    let entry_count = &AtomicUsize::new(0);
    let stopped = &AtomicBool::new(false);
    let mut walk = WalkBuilder::new(root);
    walk.standard_filters(root.ancestors().all(has_safe_ignore_files)).hidden(false);
    walk.filter_entry(|entry| {
        let is_folder = entry.file_type().is_some_and(|kind| kind.is_dir());
        entry.file_name() != ".git" && (!is_folder || has_safe_ignore_files(entry.path()))
    });
    walk.build_parallel().run(|| {
        let mut visit = visitor();
        Box::new(move |entry| {
            if cancel.is_cancelled() {
                return WalkState::Quit;
            }
            // An entry that can't be read is left out.
            let Ok(entry) = entry else {
                return WalkState::Continue;
            };
            if entry.depth() == 0 {
                return WalkState::Continue;
            }
            if entry_count.fetch_add(1, Relaxed) >= MAX_ENTRIES || !visit(&entry) {
                stopped.store(true, Relaxed);
                return WalkState::Quit;
            }
            WalkState::Continue
        })
    });
    stopped.load(Relaxed)
}

/// Whether a folder's ignore files are safe to read.
///
/// The library reads an ignore file to its end, and a clone's may be a link to something that has
/// no end. Devices, pipes and the files in `/proc` all give their length as zero.
fn has_safe_ignore_files(folder: &Path) -> bool {
    [".gitignore", ".ignore"].iter().map(|name| folder.join(name)).all(|file| {
        let Ok(metadata) = file.metadata() else {
            return true;
        };
        match metadata.len() {
            0 => metadata.is_file() && !file.is_symlink(),
            length => length <= MAX_IGNORE_FILE_BYTES,
        }
    })
}
