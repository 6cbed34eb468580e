//! The walk that both searches share.

use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use ignore::{DirEntry, WalkBuilder, WalkState};
use tokio_util::sync::CancellationToken;

pub(crate) const MAX_ENTRIES: usize = 1_000_000;
const MAX_RULES_BYTES: u64 = 1 << 20;

/// Visits, on every core, what is below `root` and not ignored. No link is followed, so no folder
/// comes twice. A visitor stops the walk by returning false. Returns whether it was stopped so,
/// or by the limit.
pub fn walk<Visit: FnMut(&DirEntry) -> bool + Send>(
    root: &Path,
    cancel: &CancellationToken,
    visitor: impl Fn() -> Visit,
) -> bool {
    let (seen, stopped) = (&AtomicUsize::new(0), &AtomicBool::new(false));
    let mut walk = WalkBuilder::new(root);
    walk.standard_filters(root.ancestors().all(has_readable_rules)).hidden(false);
    walk.filter_entry(|entry| {
        let is_folder = entry.file_type().is_some_and(|it| it.is_dir());
        entry.file_name() != ".git" && (!is_folder || has_readable_rules(entry.path()))
    });
    walk.build_parallel().run(|| {
        let mut visit = visitor();
        Box::new(move |entry| match entry {
            _ if cancel.is_cancelled() => WalkState::Quit,
            Ok(entry)
                if entry.depth() > 0
                    && (seen.fetch_add(1, Relaxed) >= MAX_ENTRIES || !visit(&entry)) =>
            {
                stopped.store(true, Relaxed);
                WalkState::Quit
            }
            // What can't be read is left out.
            _ => WalkState::Continue,
        })
    });
    stopped.load(Relaxed)
}

/// The library reads an ignore file to its end, and a clone's may be a link to something that has
/// none. Devices, pipes and the files in `/proc` all give their length as zero.
fn has_readable_rules(folder: &Path) -> bool {
    [".gitignore", ".ignore"].iter().map(|name| folder.join(name)).all(|file| {
        let Ok(found) = file.metadata() else { return true };
        match found.len() {
            0 => found.is_file() && !file.is_symlink(),
            length => length <= MAX_RULES_BYTES,
        }
    })
}

/// The top of the repository that holds `root`.
pub fn top_of(root: &Path) -> Option<PathBuf> {
    root.ancestors().find(|folder| folder.join(".git").exists()).map(Path::to_owned)
}
