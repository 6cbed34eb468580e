//! What Sightline keeps: the data folder and the SQLite database in it.

use std::path::PathBuf;
use std::sync::{Arc, mpsc};

use rusqlite::types::Type;
use rusqlite::{Connection, Row};
use serde::Serialize;
use serde::de::DeserializeOwned;
use sightline_files::DataFolder;
use sightline_model::{Error, Result};
use tokio::sync::{Mutex, MutexGuard, oneshot};

use crate::{opening, recovery};

/// It says whether it has met damage.
type Job = Box<dyn FnOnce(&mut Connection) -> bool + Send>;

/// The database's single writer, on a thread of its own. Jobs run in the order given.
#[derive(Clone)]
pub struct Store {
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
        answer.await.map_err(|error| Error::StorageFailed { cause: error.into() })?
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
pub fn read<T>(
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

pub fn to_json(value: &impl Serialize) -> rusqlite::Result<String> {
    serde_json::to_string(value).map_err(|e| rusqlite::Error::ToSqlConversionFailure(e.into()))
}

pub fn from_json<T: DeserializeOwned>(row: &Row<'_>, column: &str) -> rusqlite::Result<T> {
    let index = row.as_ref().column_index(column)?;
    serde_json::from_str(row.get_ref(index)?.as_str()?)
        .map_err(|e| rusqlite::Error::FromSqlConversionFailure(index, Type::Text, e.into()))
}
