//! The chores that run by the clock: pruning tab records and the undo history, and backing the database up.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use tokio::time::sleep;

use crate::changes::History;
use crate::desktop::{Desktop, Event};
use crate::store::{DataFolder, Store, recovery, tabs};
use crate::tabs::Warnings;
use crate::{Error, Result, locked, on_disk};

/// Clear of the start, and soon enough for a short run.
const FIRST_AFTER: Duration = Duration::from_secs(60);
const EVERY: Duration = Duration::from_secs(60 * 60);
/// Copying a larger database would hold up quitting.
const BACKED_UP_AT_QUIT_BYTES: u64 = 64 << 20;

pub(crate) struct Upkeep {
    data: DataFolder,
    store: Store,
    history: Arc<History>,
    /// How many changes this run had made by its last backup. Held while one is made.
    backed_up: tokio::sync::Mutex<u64>,
}

impl Upkeep {
    pub fn new(data: DataFolder, store: Store, history: Arc<History>) -> Self {
        Self { data, store, history, backed_up: 0.into() }
    }

    pub async fn run(self: Arc<Self>, warnings: Arc<Mutex<Warnings>>, desktop: Arc<dyn Desktop>) {
        sleep(FIRST_AFTER).await;
        loop {
            let pruned = self.store.run(tabs::prune).await.and(self.history.clone().prune().await);
            match self.back_up().await.and(pruned) {
                Ok(()) => {}
                Err(error @ Error::DatabaseDamaged { .. }) => {
                    locked(&warnings).add(error, None);
                    desktop.show(Event::Workspace);
                }
                Err(error) => tracing::error!(%error, "the database was not pruned or backed up"),
            }
            sleep(EVERY).await;
        }
    }

    pub async fn before_quitting(&self) {
        if self.data.database().metadata().is_ok_and(|it| it.len() <= BACKED_UP_AT_QUIT_BYTES)
            && let Err(error) = self.back_up().await
        {
            tracing::error!(%error, "the database was not backed up");
        }
    }

    async fn back_up(&self) -> Result<()> {
        let mut backed_up = self.backed_up.lock().await;
        let changes = self.store.run(|db| Ok(db.total_changes())).await?;
        if changes != *backed_up {
            let data = self.data.clone();
            on_disk(move || recovery::back_up(&data)).await?;
            *backed_up = changes;
        }
        Ok(())
    }
}
