//! The check of every stored tab at start-up. One that fails is closed, and the others stay.

use std::collections::HashMap;
use std::path::PathBuf;
use std::time::Duration;

use futures::future::join_all;
use tokio::sync::oneshot;
use tokio::time::timeout;

use super::Warnings;
use crate::files::picker;
use crate::locale::say;
use crate::projects::Project;
use crate::store::{Store, tabs};
use crate::{Error, Result};

/// A network drive that has gone can leave a look at its folders waiting for minutes.
const TIME_TO_ANSWER: Duration = Duration::from_secs(3);

pub async fn restore(store: &Store, warnings: &mut Warnings) -> Result<()> {
    let (invalid, open) = store.run(|db| Ok((tabs::close_invalid(db)?, tabs::all(db)?))).await?;
    for thread in invalid {
        warnings.add(Error::TabInvalid, thread);
    }

    let projects: HashMap<_, _> = open.iter().map(|tab| (tab.project.id, &tab.project)).collect();
    let checks = projects.values().map(|it| async { (it.id, check_folder(it).await) });
    let checks: HashMap<_, _> = join_all(checks).await.into_iter().collect();
    for tab in open {
        if let Some(Err(error)) = checks.get(&tab.project.id) {
            let thread = tab.id.clone();
            store.run(move |db| tabs::forget(db, &thread)).await?;
            warnings.add(error.clone(), Some(tab));
        }
    }
    Ok(())
}

pub async fn check_folder(project: &Project) -> Result<()> {
    let folder: PathBuf = project.root().into();
    let path = folder.display().to_string();
    let (reply, answer) = oneshot::channel();
    // Not on the runtime's pool, whose end would wait for it.
    std::thread::spawn(move || reply.send(picker::real_folder(&folder)));
    let cause = match timeout(TIME_TO_ANSWER, answer).await {
        Ok(Ok(Ok(_))) => return Ok(()),
        Ok(Ok(Err(Error::DirectoryUnreadable { cause, .. }))) => cause,
        _ => say("cause-no-answer", &[]),
    };
    Err(Error::ProjectUnavailable { path, cause })
}
