//! Checks that a project's folder still answers.

use std::path::PathBuf;
use std::time::Duration;

use sightline_locale::Phrase;
use sightline_model::{Error, Project, Result};
use tokio::sync::oneshot;
use tokio::time::timeout;

use crate::picker;

/// A network drive that has gone can block a read of its folders for minutes.
const ANSWER_TIMEOUT: Duration = Duration::from_secs(3);

/// Fails with `ProjectUnavailable` unless the project's folder can be read in time.
pub async fn check_folder(project: &Project) -> Result<()> {
    let folder: PathBuf = project.root().into();
    let path = folder.display().to_string();
    let (reply, answer) = oneshot::channel();
    // The read has its own thread, because the runtime's shutdown would wait for one of its pool.
    std::thread::spawn(move || reply.send(picker::real_folder(&folder)));
    let cause = match timeout(ANSWER_TIMEOUT, answer).await {
        Ok(Ok(Ok(_))) => return Ok(()),
        Ok(Ok(Err(Error::DirectoryUnreadable { cause, .. }))) => cause,
        _ => Phrase::new("cause-no-answer").into(),
    };
    Err(Error::ProjectUnavailable { path, cause })
}
