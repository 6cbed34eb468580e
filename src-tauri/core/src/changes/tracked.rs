//! The files that git tracks although an ignore rule matches them. They aren't ignored.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::SystemTime;

use tokio::runtime::Handle;

use crate::agents::Launcher;
use crate::git::Git;
use crate::locked;

pub type Paths = Arc<BTreeSet<PathBuf>>;

/// The default knows of none.
#[derive(Default)]
pub struct Tracked {
    git: Option<(Arc<Launcher>, Handle)>,
    /// By repository, with when its index had last changed.
    known: Mutex<HashMap<PathBuf, (SystemTime, Paths)>>,
}

impl Tracked {
    pub fn through(launcher: Arc<Launcher>) -> Self {
        Self { git: Some((launcher, Handle::current())), known: Mutex::default() }
    }

    /// It blocks. Without git, or if that fails, there are none.
    pub fn of(&self, top: &Path, index: &Path) -> Paths {
        let (Some((launcher, runtime)), Ok(changed)) =
            (&self.git, index.metadata().and_then(|it| it.modified()))
        else {
            return Paths::default();
        };
        if let Some((_, paths)) = locked(&self.known).get(top).filter(|it| it.0 == changed) {
            return paths.clone();
        }
        // As a task, which a runtime that is shutting down drops, so that this never waits for good.
        let (launcher, folder) = (launcher.clone(), top.to_owned());
        let asked = runtime
            .spawn(async move { Git::find(&launcher, folder).await?.tracked_but_ignored().await });
        let paths = Arc::new(
            futures::executor::block_on(asked).ok().and_then(Result::ok).unwrap_or_default(),
        );
        locked(&self.known).insert(top.to_owned(), (changed, Arc::clone(&paths)));
        paths
    }
}
