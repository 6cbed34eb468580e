//! Checks that a project's folder still answers.

use std::path::PathBuf;
use std::time::Duration;

use sightline_locale::Phrase;
use sightline_model::{Error, Project, Result};
use tokio::sync::oneshot;
use tokio::time::timeout;

use crate::picker;

/// A network drive that has gone can leave a look at its folders waiting for minutes.
const TIME_TO_ANSWER: Duration = Duration::from_secs(3);

pub async fn check_folder(project: &Project) -> Result<()> {
    let folder: PathBuf = project.root().into();
    let path = folder.display().to_string();
    let (reply, answer) = oneshot::channel();
    // Not on the runtime's pool, whose end would wait for it.
    std::thread::spawn(move || reply.send(picker::real_folder(&folder)));
    let cause = match timeout(TIME_TO_ANSWER, answer).await {
        Ok(Ok(Ok(_))) => return Ok(()),
        Ok(Ok(Err(Error::DirectoryUnreadable { cause, .. }))) => cause,
        _ => Phrase::new("cause-no-answer").into(),
    };
    Err(Error::ProjectUnavailable { path, cause })
}
