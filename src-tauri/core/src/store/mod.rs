//! What Sightline keeps: the data folder and the SQLite database in it.

pub(crate) mod attachments;
pub(crate) mod cards;
mod data_folder;
pub(crate) mod entries;
pub(crate) mod file_state;
pub(crate) mod guardrails;
pub(crate) mod projects;
pub(crate) mod recovery;
pub(crate) mod search;
pub(crate) mod tabs;
pub(crate) mod threads;
mod words;
pub(crate) mod worktrees;

use std::path::Path;
use std::sync::mpsc;
use std::time::{SystemTime, UNIX_EPOCH};

pub use cards::StoredCard;
pub use data_folder::DataFolder;
use rusqlite::types::Type;
use rusqlite::{Connection, Row};
use rusqlite_migration::{M, Migrations};
pub use search::{FoundMessages, Hit};
use serde::Serialize;
use serde::de::DeserializeOwned;
use tokio::sync::oneshot;

use crate::{Error, Result};

/// One for each format version. A released one is never edited.
const MIGRATIONS: &[M<'static>] = &[
    M::up(include_str!("migrations/1-initial.sql")),
    M::up(include_str!("migrations/2-trust-and-guardrails.sql")),
    M::up(include_str!("migrations/3-review-and-worktrees.sql")),
];

type Job = Box<dyn FnOnce(&mut Connection) + Send>;

/// The database's single writer, on a thread of its own. Jobs run in the order given.
#[derive(Clone)]
pub(crate) struct Store(mpsc::Sender<Job>);

impl Store {
    pub fn open(path: &Path) -> Result<Self> {
        let mut connection = connect(path)?;
        let (jobs, queue) = mpsc::channel::<Job>();
        std::thread::spawn(move || queue.into_iter().for_each(|job| job(&mut connection)));
        Ok(Self(jobs))
    }

    /// Runs `work` as one transaction, which is committed when this returns `Ok`.
    pub async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Connection) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (reply, answer) = oneshot::channel();
        let _ = self.0.send(Box::new(move |connection| {
            let committed = connection.transaction().map_err(Error::from).and_then(|transaction| {
                let value = work(&transaction)?;
                transaction.commit()?;
                Ok(value)
            });
            let _ = reply.send(committed);
        }));
        answer.await.map_err(|error| Error::StorageFailed { cause: error.to_string() })?
    }
}

/// For the command line, beside a running app or without one. `None` if nothing was ever stored.
pub(crate) fn read<T>(
    path: &Path,
    work: impl FnOnce(&Connection) -> Result<T>,
) -> Result<Option<T>> {
    if !path.exists() {
        return Ok(None);
    }
    let mut connection = connect(path)?;
    let snapshot = connection.transaction()?;
    work(&snapshot).map(Some)
}

fn connect(path: &Path) -> Result<Connection> {
    let shown = path.display().to_string();
    let unusable = |cause: &dyn ToString| Error::DatabaseUnusable {
        path: shown.clone(),
        cause: cause.to_string(),
    };
    let mut connection = Connection::open(path).map_err(|e| unusable(&e))?;
    let version: u32 = connection
        .pragma_query_value(None, "user_version", |row| row.get(0))
        .map_err(|e| unusable(&e))?;
    if version as usize > MIGRATIONS.len() {
        return Err(Error::DatabaseNewer { path: shown });
    }
    // In WAL mode, NORMAL loses nothing when the process is killed and never corrupts the file.
    // It spares a sync for every keystroke of a draft.
    connection
        .execute_batch(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON",
        )
        .map_err(|e| unusable(&e))?;
    Migrations::from_slice(MIGRATIONS).to_latest(&mut connection).map_err(|e| unusable(&e))?;
    Ok(connection)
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
