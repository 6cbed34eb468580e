//! The check of every stored tab at start-up. One that fails is closed, and the others stay.

use std::collections::HashMap;

use futures::future::join_all;
use sightline_files::check_folder;
use sightline_model::{Error, Result};
use sightline_store::Store;

use crate::warnings::Warnings;

pub async fn restore(store: &Store, warnings: &mut Warnings) -> Result<()> {
    let (invalid, open) = store
        .run(|db| Ok((sightline_store::tabs::close_invalid(db)?, sightline_store::tabs::all(db)?)))
        .await?;
    for thread in invalid {
        warnings.add(Error::TabInvalid, thread);
    }

    let projects: HashMap<_, _> = open.iter().map(|tab| (tab.project.id, &tab.project)).collect();
    let checks = projects.values().map(|it| async { (it.id, check_folder(it).await) });
    let checks: HashMap<_, _> = join_all(checks).await.into_iter().collect();
    for tab in open {
        if let Some(Err(error)) = checks.get(&tab.project.id) {
            let thread = tab.id.clone();
            store.run(move |db| sightline_store::tabs::forget(db, &thread)).await?;
            warnings.add(error.clone(), Some(tab));
        }
    }
    Ok(())
}
