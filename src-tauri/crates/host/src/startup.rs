//! Prepares the data folder when the host starts: opens the database and checks every stored tab.

use std::collections::HashMap;

use futures::future::join_all;
use sightline_acp::install::copies;
use sightline_files::{DataFolder, check_folder};
use sightline_model::{Error, Result};
use sightline_store::{self as store, Store, recovery};
use sightline_support::blocking;

use crate::warnings::Warnings;

/// Refuses data from a newer version, and otherwise starts to remove unfinished agent installations.
pub(crate) async fn check_data_folder(data: &DataFolder) -> Result<()> {
    let data = data.clone();
    blocking(move || {
        store::opening::refuse_newer(&data)?;
        let leftovers = copies::leftovers(&data);
        std::thread::spawn(|| {
            for folder in leftovers {
                // Whatever stays is found again at the next start.
                let _ = std::fs::remove_dir_all(folder);
            }
        });
        Ok(())
    })
    .await
}

/// Opens the database, from a backup if it is damaged, and restores its tabs.
pub(crate) async fn open_store(data: &DataFolder, warnings: &Warnings) -> Result<Store> {
    match try_open_store(data, warnings).await {
        // The quick check missed the damage. The file is now marked, so this attempt checks all of it.
        Err(Error::DatabaseDamaged { .. }) => try_open_store(data, warnings).await,
        opened => opened,
    }
}

async fn try_open_store(data: &DataFolder, warnings: &Warnings) -> Result<Store> {
    let data = data.clone();
    let open = move || Result::<_>::Ok((recovery::recover(&data)?, Store::open(&data)?));
    let (damage, (store, read_only)) = blocking(open).await?;
    for error in damage.into_iter().chain(read_only) {
        warnings.add(error, None);
    }
    let restored = restore_tabs(&store, warnings).await;
    // The threads read this list next. Reading it here finds damage while a backup can still be used.
    let busy_threads = store.run(store::threads::busy).await;
    match restored.and(busy_threads) {
        Ok(_) => Ok(store),
        // On a full or read-only disk the chats can still be read.
        Err(error @ Error::StorageFailed { .. }) => {
            warnings.add(error, None);
            Ok(store)
        }
        Err(error) => {
            store.abandon().await;
            Err(error)
        }
    }
}

/// Closes, with a warning, each tab whose record is invalid or whose project's folder is unavailable.
async fn restore_tabs(store: &Store, warnings: &Warnings) -> Result<()> {
    let (invalid, open) =
        store.run(|db| Ok((store::tabs::close_invalid(db)?, store::tabs::all(db)?))).await?;
    for thread in invalid {
        warnings.add(Error::TabInvalid, thread);
    }

    let projects: HashMap<_, _> = open.iter().map(|tab| (tab.project.id, &tab.project)).collect();
    let checks =
        projects.values().map(|project| async { (project.id, check_folder(project).await) });
    let checks: HashMap<_, _> = join_all(checks).await.into_iter().collect();
    for tab in open {
        if let Some(Err(error)) = checks.get(&tab.project.id) {
            let thread = tab.id.clone();
            store.run(move |db| store::tabs::forget(db, &thread)).await?;
            warnings.add(error.clone(), Some(tab));
        }
    }
    Ok(())
}
