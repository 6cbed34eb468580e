//! What Sightline keeps: the data folder and the SQLite database in it.

pub(crate) mod attachments;
pub(crate) mod cards;
mod data_folder;
pub(crate) mod deleted;
pub(crate) mod entries;
pub(crate) mod file_state;
pub(crate) mod guardrails;
pub(crate) mod opening;
pub(crate) mod projects;
mod readable;
pub(crate) mod recovery;
pub(crate) mod search;
pub(crate) mod sessions;
pub(crate) mod spares;
pub(crate) mod tabs;
pub(crate) mod threads;
mod words;
pub(crate) mod worktrees;

use std::path::PathBuf;
use std::sync::{Arc, mpsc};
use std::time::{SystemTime, UNIX_EPOCH};

pub use cards::StoredCard;
pub use data_folder::DataFolder;
pub(crate) use data_folder::FileId;
pub use opening::refuse_newer;
use rusqlite::types::Type;
use rusqlite::{Connection, Row};
pub use search::{Extent, FoundMessage, FoundMessages, Hit};
use serde::Serialize;
use serde::de::DeserializeOwned;
use tokio::sync::{Mutex, MutexGuard, oneshot};

use crate::{Error, Result};

/// It says whether it has met damage.
type Job = Box<dyn FnOnce(&mut Connection) -> bool + Send>;

/// The database's single writer, on a thread of its own. Jobs run in the order given.
#[derive(Clone)]
pub(crate) struct Store {
    jobs: mpsc::Sender<Job>,
    files: Arc<Mutex<()>>,
}

impl Store {
    /// With the reason, if nothing can be saved until the next start.
    pub fn open(data: &DataFolder) -> Result<(Self, Option<Error>)> {
        let ((mut connection, frozen), path) = (opening::connect(data)?, data.database());
        let (jobs, queue) = mpsc::channel::<Job>();
        std::thread::spawn(move || {
            for job in queue {
                if job(&mut connection) {
                    recovery::suspect(&path);
                }
            }
        });
        Ok((Self { jobs, files: Arc::default() }, frozen))
    }

    /// Lets go of a damaged file without writing to it, so that it can be set aside.
    pub async fn abandon(self) {
        let (done, closed) = oneshot::channel::<()>();
        let _ = self.jobs.send(Box::new(move |connection| {
            let _ = opening::write_on_close(connection, false);
            let _ = Connection::open_in_memory().map(|nothing| *connection = nothing);
            drop(done);
            false
        }));
        let _ = closed.await;
    }

    /// Runs `work` as one transaction, which is committed when this returns `Ok`.
    pub async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Connection) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.outside_transaction(|connection| {
            let transaction = connection.transaction()?;
            let value = work(&transaction)?;
            transaction.commit()?;
            Ok(value)
        })
        .await
    }

    pub async fn outside_transaction<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Connection) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (reply, answer) = oneshot::channel();
        let _ = self.jobs.send(Box::new(move |connection| {
            let done = work(connection);
            let is_damaged = matches!(done, Err(Error::DatabaseDamaged { .. }));
            let _ = reply.send(done);
            is_damaged
        }));
        answer.await.map_err(|error| Error::StorageFailed { cause: error.to_string() })?
    }

    /// Whoever makes, edits or removes a copy of the database holds this meanwhile.
    pub async fn hold_files(&self) -> MutexGuard<'_, ()> {
        self.files.lock().await
    }

    /// Writes the whole database to `path`, and goes on with that file.
    pub async fn move_to(&self, path: PathBuf) -> Result<()> {
        self.outside_transaction(move |connection| {
            recovery::write_again(connection, &path)?;
            *connection = opening::reconnect(&path)?;
            Ok(())
        })
        .await
    }
}

/// For the command line, beside a running app or without one. `None` if nothing was ever stored.
pub(crate) fn read<T>(
    data: &DataFolder,
    work: impl FnOnce(&Connection) -> Result<T>,
) -> Result<Option<T>> {
    // An emptied file must stay as it is, for the app's next start to see the damage.
    if !data.database().metadata().is_ok_and(|it| it.len() > 0) {
        return Ok(None);
    }
    let mut connection = opening::connect_to_read(data)?;
    let snapshot = connection.transaction()?;
    work(&snapshot).map(Some)
}

/// Milliseconds since 1970.
pub(crate) fn now() -> i64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |time| time.as_millis() as i64)
}

pub(crate) fn to_json(value: &impl Serialize) -> rusqlite::Result<String> {
    serde_json::to_string(value).map_err(|e| rusqlite::Error::ToSqlConversionFailure(e.into()))
}

pub(crate) fn from_json<T: DeserializeOwned>(row: &Row<'_>, column: &str) -> rusqlite::Result<T> {
    let index = row.as_ref().column_index(column)?;
    serde_json::from_str(row.get_ref(index)?.as_str()?)
        .map_err(|e| rusqlite::Error::FromSqlConversionFailure(index, Type::Text, e.into()))
}
