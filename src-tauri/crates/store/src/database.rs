//! Runs work on the database, one job at a time.

use std::path::PathBuf;
use std::sync::{Arc, mpsc};

use rusqlite::Connection;
use sightline_files::DataFolder;
use sightline_model::{Error, Result};
use tokio::sync::{Mutex, MutexGuard, oneshot};

use crate::{opening, recovery, schema};

/// Work for the database's thread. It returns whether it found the file corrupt.
type Job = Box<dyn FnOnce(&mut Connection) -> bool + Send>;

/// The database's single writer, on a thread of its own. Jobs run in the order given.
#[derive(Clone)]
pub struct Store {
    jobs: mpsc::Sender<Job>,
    copies: Arc<Mutex<()>>,
}

impl Store {
    /// Opens the database. The error in the result, if any, says why nothing can be saved until the
    /// next start.
    pub fn open(data: &DataFolder) -> Result<(Self, Option<Error>)> {
        let (mut connection, read_only_reason) = opening::connect(data)?;
        let path = data.database();
        let (jobs, queue) = mpsc::channel::<Job>();
        std::thread::spawn(move || {
            let _span = tracing::info_span!("database").entered();
            for job in queue {
                if job(&mut connection) {
                    recovery::mark_suspect(&path);
                }
            }
        });
        Ok((Self { jobs, copies: Arc::default() }, read_only_reason))
    }

    /// Closes a damaged file without writing to it, so that it can be set aside.
    pub async fn abandon(self) {
        let (done, closed) = oneshot::channel::<()>();
        // Sending and receiving fail only if the database's thread has ended, which closes the file
        // too.
        let _ = self.jobs.send(Box::new(move |connection| {
            if let Err(error) = schema::set_checkpoint_on_close(connection, false) {
                tracing::warn!(%error, "closing the damaged database may write to it");
            }
            match Connection::open_in_memory() {
                Ok(empty) => *connection = empty,
                Err(error) => tracing::error!(%error, "the damaged database stays open"),
            }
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

    /// Runs `work` without a transaction, for statements such as `VACUUM` that can't run in one.
    pub async fn outside_transaction<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Connection) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (reply, answer) = oneshot::channel();
        // If the job can't be sent, `reply` is dropped and `answer` reports that.
        let _ = self.jobs.send(Box::new(move |connection| {
            let result = work(connection);
            let is_damaged = matches!(result, Err(Error::DatabaseDamaged { .. }));
            let _ = reply.send(result);
            is_damaged
        }));
        answer.await.map_err(|error| Error::StorageFailed { cause: error.into() })?
    }

    /// Takes the lock that must be held while a copy of the database is made, edited or removed.
    pub async fn lock_copies(&self) -> MutexGuard<'_, ()> {
        self.copies.lock().await
    }

    /// Writes the whole database to `path`, and goes on with that file.
    pub async fn move_to(&self, path: PathBuf) -> Result<()> {
        self.outside_transaction(move |connection| {
            recovery::rewrite(connection, &path)?;
            *connection = opening::reconnect(&path)?;
            Ok(())
        })
        .await
    }
}

/// Reads the database for the command line, beside a running app or without one. Returns `None` if
/// nothing was ever stored.
pub fn read<T>(
    data: &DataFolder,
    work: impl FnOnce(&Connection) -> Result<T>,
) -> Result<Option<T>> {
    // An emptied file must stay as it is, for the app's next start to see the damage.
    if !data.database().metadata().is_ok_and(|metadata| metadata.len() > 0) {
        return Ok(None);
    }
    let mut connection = opening::connect_to_read(data)?;
    let snapshot = connection.transaction()?;
    work(&snapshot).map(Some)
}
