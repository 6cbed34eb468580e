//! The work that runs by the clock: keeping the data folder in place, finishing deletions, pruning
//! tab records and the undo history, and backing the database up.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use sightline_files::DataFolder;
use sightline_model::{Error, Result};
use sightline_store::{Store, recovery, search, tabs};
use sightline_support::{blocking, locked};
use sightline_undo::History;
use tokio::sync::mpsc;
use tokio::time::sleep;
use tokio_util::sync::CancellationToken;

use crate::deletion::Deleter;
use crate::folder_guard::FolderGuard;
use crate::warnings::Warnings;

/// The delay before the first backup, which keeps clear of start-up and still suits a short run.
const FIRST_BACKUP_DELAY: Duration = Duration::from_secs(60);
const BACKUP_INTERVAL: Duration = Duration::from_secs(60 * 60);
const FOLDER_CHECK_INTERVAL: Duration = Duration::from_secs(1);
/// A database larger than this isn't backed up on quitting, because copying it would hold that up.
const MAX_BYTES_BACKED_UP_ON_QUIT: u64 = 64 << 20;

pub(crate) struct Maintenance {
    data: DataFolder,
    store: Store,
    history: Arc<History>,
    deleter: Arc<Deleter>,
    warnings: Arc<Warnings>,
    folder_guard: tokio::sync::Mutex<FolderGuard>,
    /// How many changes the store had made at its last backup, or `None` if that backup may be gone.
    changes_at_backup: Mutex<Option<u64>>,
    shutting_down: CancellationToken,
}

impl Maintenance {
    pub async fn new(
        data: DataFolder,
        store: Store,
        history: Arc<History>,
        deleter: Arc<Deleter>,
        warnings: Arc<Warnings>,
    ) -> Self {
        let guard =
            FolderGuard::new(data.clone(), store.clone(), history.clone(), deleter.spares());
        Self {
            folder_guard: guard.await.into(),
            data,
            store,
            history,
            deleter,
            warnings,
            changes_at_backup: Mutex::new(Some(0)),
            shutting_down: CancellationToken::new(),
        }
    }

    pub async fn run(self: Arc<Self>) {
        tokio::join!(
            self.finish_leftover_work(),
            self.watch_data_folder(),
            self.prune_and_back_up()
        );
    }

    /// Does what the last run or a migration left undone, and start-up needn't wait for.
    async fn finish_leftover_work(&self) {
        while self.store.run(search::index).await == Ok(true) {}
        if let Err(error @ Error::AgentCopyKept { .. }) = self.deleter.delete_agent_sessions().await
        {
            self.warnings.replace(error);
        }
    }

    async fn watch_data_folder(&self) {
        let mut was_failing = false;
        let mut ticks = real_time_ticks(FOLDER_CHECK_INTERVAL);
        while ticks.recv().await.is_some() {
            let mut guard = self.folder_guard.lock().await;
            if self.shutting_down.is_cancelled() {
                return;
            }
            let checked = self.check_folder(&mut guard).await;
            drop(guard);
            let is_failing = checked.is_err();
            if was_failing && !is_failing {
                self.warnings.withdraw("data-folder-gone");
            }
            match checked {
                Ok(None) => {}
                Ok(Some(notice)) => {
                    self.back_up_or_log().await;
                    self.warnings.replace(notice);
                }
                Err(_) if was_failing => {}
                Err(error) => self.warnings.replace(Error::DataFolderGone {
                    path: self.data.path().display().to_string(),
                    cause: error.into(),
                }),
            }
            was_failing = is_failing;
        }
    }

    async fn check_folder(&self, guard: &mut FolderGuard) -> Result<Option<Error>> {
        let _files = self.store.lock_copies().await;
        let checked = guard.check().await;
        if checked != Ok(None) {
            *locked(&self.changes_at_backup) = None;
        }
        checked
    }

    async fn prune_and_back_up(&self) {
        sleep(FIRST_BACKUP_DELAY).await;
        loop {
            let purged = self.deleter.purge().await;
            let tabs_pruned = self.store.run(tabs::prune).await;
            let history_pruned = self.history.clone().prune().await;
            match self.back_up().await.and(tabs_pruned).and(history_pruned).and(purged) {
                Ok(()) => {}
                Err(error @ Error::DatabaseDamaged { .. }) => self.warnings.replace(error),
                Err(error) => tracing::error!(%error, "the database was not pruned or backed up"),
            }
            sleep(BACKUP_INTERVAL).await;
        }
    }

    /// Checks the data folder a last time, and backs a small database up.
    pub async fn shut_down(&self) {
        self.shutting_down.cancel();
        if let Err(error) = self.check_folder(&mut *self.folder_guard.lock().await).await {
            tracing::error!(%error, "the data folder was not written again");
        }
        let database = self.data.database().metadata();
        if database.is_ok_and(|file| file.len() <= MAX_BYTES_BACKED_UP_ON_QUIT) {
            self.back_up_or_log().await;
        }
    }

    async fn back_up_or_log(&self) {
        if let Err(error) = self.back_up().await {
            tracing::error!(%error, "the database was not backed up");
        }
    }

    async fn back_up(&self) -> Result<()> {
        if self.folder_guard.lock().await.is_displaced() {
            return Ok(());
        }
        let _files = self.store.lock_copies().await;
        let changes = Some(self.store.run(|db| Ok(db.total_changes())).await?);
        if changes != *locked(&self.changes_at_backup) {
            let data = self.data.clone();
            blocking(move || recovery::back_up(&data)).await?;
            *locked(&self.changes_at_backup) = changes;
        }
        Ok(())
    }
}

/// Ticks until the receiver is dropped. A thread sends them by the system's clock, because tests
/// advance the runtime's clock by days.
fn real_time_ticks(interval: Duration) -> mpsc::Receiver<()> {
    let (sender, ticks) = mpsc::channel(1);
    std::thread::spawn(move || {
        loop {
            std::thread::sleep(interval);
            if sender.blocking_send(()).is_err() {
                return;
            }
        }
    });
    ticks
}
