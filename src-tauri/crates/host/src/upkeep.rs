//! The chores that run by the clock: keeping the data folder in place, finishing deletions, pruning
//! tab records and the undo history, and backing the database up.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use sightline_files::DataFolder;
use sightline_model::{Error, Result};
use sightline_store::{Store, recovery, search};
use sightline_support::{blocking, locked};
use sightline_undo::History;
use tokio::sync::mpsc;
use tokio::time::sleep;
use tokio_util::sync::CancellationToken;

use crate::deletion::Deleter;
use crate::desktop::Desktop;
use crate::desktop::event::Event;
use crate::rescue::Rescue;
use crate::warnings::Warnings;

/// Clear of the start, and soon enough for a short run.
const FIRST_AFTER: Duration = Duration::from_secs(60);
const EVERY: Duration = Duration::from_secs(60 * 60);
const BETWEEN_LOOKS: Duration = Duration::from_secs(1);
/// Copying a larger database would hold up quitting.
const BACKED_UP_AT_QUIT_BYTES: u64 = 64 << 20;

pub(crate) struct Upkeep {
    data: DataFolder,
    store: Store,
    history: Arc<History>,
    deleter: Arc<Deleter>,
    rescue: tokio::sync::Mutex<Rescue>,
    /// How many changes the store had made by its last backup. `None` while no backup is known.
    backed_up: Mutex<Option<u64>>,
    quitting: CancellationToken,
}

/// How a chore tells the user of something.
struct Voice {
    warnings: Arc<Mutex<Warnings>>,
    desktop: Arc<dyn Desktop>,
}

impl Voice {
    fn warn(&self, error: Error) {
        locked(&self.warnings).add_again(error);
        self.desktop.show(Event::Workspace);
    }
}

impl Upkeep {
    pub async fn new(
        data: DataFolder,
        store: Store,
        history: Arc<History>,
        deleter: Arc<Deleter>,
    ) -> Self {
        let rescue = Rescue::new(data.clone(), store.clone(), history.clone(), deleter.spares());
        Self {
            rescue: rescue.await.into(),
            data,
            store,
            history,
            deleter,
            backed_up: Mutex::new(Some(0)),
            quitting: CancellationToken::new(),
        }
    }

    pub async fn run(self: Arc<Self>, warnings: Arc<Mutex<Warnings>>, desktop: Arc<dyn Desktop>) {
        let voice = Voice { warnings, desktop };
        tokio::join!(self.catch_up(&voice), self.keep_the_folder(&voice), self.hourly(&voice));
    }

    /// Does what the last run or a migration has left, which the start needn't wait for.
    async fn catch_up(&self, voice: &Voice) {
        while self.store.run(search::index).await == Ok(true) {}
        if let Err(error @ Error::AgentCopyKept { .. }) = self.deleter.ask_agents().await {
            voice.warn(error);
        }
    }

    async fn keep_the_folder(&self, voice: &Voice) {
        let mut is_failing = false;
        let mut ticks = ticks(BETWEEN_LOOKS);
        while ticks.recv().await.is_some() {
            let mut rescue = self.rescue.lock().await;
            if self.quitting.is_cancelled() {
                return;
            }
            let looked = self.look(&mut rescue).await;
            drop(rescue);
            let was_failing = std::mem::replace(&mut is_failing, looked.is_err());
            if was_failing && !is_failing {
                locked(&voice.warnings).withdraw("data-folder-gone");
                voice.desktop.show(Event::Workspace);
            }
            match looked {
                Ok(None) => {}
                Ok(Some(news)) => {
                    self.back_up_or_log().await;
                    voice.warn(news);
                }
                Err(_) if was_failing => {}
                Err(error) => voice.warn(Error::DataFolderGone {
                    path: self.data.path().display().to_string(),
                    cause: error.into(),
                }),
            }
        }
    }

    async fn look(&self, rescue: &mut Rescue) -> Result<Option<Error>> {
        let _files = self.store.hold_files().await;
        let looked = rescue.look().await;
        if looked != Ok(None) {
            *locked(&self.backed_up) = None;
        }
        looked
    }

    async fn hourly(&self, voice: &Voice) {
        sleep(FIRST_AFTER).await;
        loop {
            let purged = self.deleter.purge().await;
            let pruned = self
                .store
                .run(sightline_store::tabs::prune)
                .await
                .and(self.history.clone().prune().await);
            match self.back_up().await.and(pruned).and(purged) {
                Ok(()) => {}
                Err(error @ Error::DatabaseDamaged { .. }) => voice.warn(error),
                Err(error) => tracing::error!(%error, "the database was not pruned or backed up"),
            }
            sleep(EVERY).await;
        }
    }

    pub async fn before_quitting(&self) {
        self.quitting.cancel();
        if let Err(error) = self.look(&mut *self.rescue.lock().await).await {
            tracing::error!(%error, "the data folder was not written again");
        }
        if self.data.database().metadata().is_ok_and(|it| it.len() <= BACKED_UP_AT_QUIT_BYTES) {
            self.back_up_or_log().await;
        }
    }

    async fn back_up_or_log(&self) {
        if let Err(error) = self.back_up().await {
            tracing::error!(%error, "the database was not backed up");
        }
    }

    async fn back_up(&self) -> Result<()> {
        if self.rescue.lock().await.is_displaced() {
            return Ok(());
        }
        let _files = self.store.hold_files().await;
        let changes = Some(self.store.run(|db| Ok(db.total_changes())).await?);
        if changes != *locked(&self.backed_up) {
            let data = self.data.clone();
            blocking(move || recovery::back_up(&data)).await?;
            *locked(&self.backed_up) = changes;
        }
        Ok(())
    }
}

/// Ticks come from a thread of their own, by the system's clock and not the runtime's, which tests
/// wind on by days. They end with the receiver.
fn ticks(apart: Duration) -> mpsc::Receiver<()> {
    let (tick, ticks) = mpsc::channel(1);
    std::thread::spawn(move || {
        loop {
            std::thread::sleep(apart);
            if tick.blocking_send(()).is_err() {
                return;
            }
        }
    });
    ticks
}
