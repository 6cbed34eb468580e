//! The walk that both searches share.

use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use ignore::{DirEntry, WalkBuilder, WalkState};
use tokio_util::sync::CancellationToken;

pub(super) const MAX_ENTRIES: usize = 1_000_000;

/// Visits, on every core, what is below `root` and not ignored. No link is followed, so no folder
/// comes twice. A visitor stops the walk by returning false. Returns whether it was stopped so,
/// or by the limit.
pub(crate) fn walk<Visit: FnMut(&DirEntry) -> bool + Send>(
    root: &Path,
    cancel: &CancellationToken,
    visitor: impl Fn() -> Visit,
) -> bool {
    let (seen, stopped) = (&AtomicUsize::new(0), &AtomicBool::new(false));
    let mut walk = WalkBuilder::new(root);
    walk.hidden(false).filter_entry(|entry| entry.file_name() != ".git");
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
