//! The connection to `undo.db`, and the blobs in it: copies of files and the trees of snapshots.
//!
//! The file is separate from the main database because it is large and needs no backup.

use std::fmt;
use std::io::{Read, Write};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError, RwLock, RwLockWriteGuard};

use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use rusqlite::{Connection, ErrorCode, OptionalExtension};
use rusqlite_migration::{M, Migrations};
use sightline_diff::{BlobId, DiffSide, FileState};
use sightline_model::{Cause, Error, Result};
use sightline_store::{opening, recovery};
use sightline_support::{blocking, locked};

const MIGRATIONS: &[M<'static>] =
    &[M::up(include_str!("1-initial.sql")), M::up(include_str!("2-ages-and-actions.sql"))];
/// New blobs are written together, with the next transaction or once they have this many bytes.
const BATCH_BYTES: usize = 8 << 20;

/// Keeps each content once, compressed, under its digest.
pub struct BlobStore {
    path: PathBuf,
    /// Past this size every write fails.
    max_bytes: u64,
    database: Mutex<BufferedConnection>,
    /// Garbage collection holds this lock for writing and other work holds it for reading, so that
    /// no blob is removed just before something refers to it.
    usage: RwLock<()>,
}

/// The connection, once it is open, and the blobs that wait to be written through it.
#[derive(Default)]
struct BufferedConnection {
    connection: Option<Connection>,
    /// The compressed blobs of the next batch.
    batch: Vec<(BlobId, Vec<u8>)>,
    batch_bytes: usize,
    failed_batches: u32,
}

/// Damage to the history's file, with the path by which the user can find it.
#[derive(Debug)]
struct DamagedFileError {
    path: PathBuf,
    cause: Cause,
}

impl BlobStore {
    /// The file at `path` is created on first use.
    pub fn new(path: PathBuf, max_bytes: u64) -> Self {
        Self { path, max_bytes, database: Mutex::default(), usage: RwLock::default() }
    }

    pub fn exists(&self) -> bool {
        self.path.is_file()
    }

    /// Runs `work` off the async workers, and holds off garbage collection meanwhile.
    pub async fn run_blocking<T: Send + 'static>(
        self: &Arc<Self>,
        work: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let store = self.clone();
        let span = tracing::Span::current();
        blocking(move || {
            let _entered = span.enter();
            let _usage = store.usage.read().unwrap_or_else(PoisonError::into_inner);
            work().map_err(|error| store.note_damage(error))
        })
        .await
    }

    /// Waits until no `run_blocking` is under way, and holds off new ones while the guard lives.
    pub fn lock_for_collection(&self) -> RwLockWriteGuard<'_, ()> {
        self.usage.write().unwrap_or_else(PoisonError::into_inner)
    }

    /// Moves a damaged file out of the way, and returns what to tell the user if it did. Call this
    /// before the first use.
    pub fn set_aside_if_damaged(&self) -> Result<Option<Error>> {
        let damage =
            recovery::set_aside_if_damaged(&self.path, MIGRATIONS.len()).map_err(storage_error)?;
        Ok(damage.map(|(cause, file)| Error::HistorySetAside { cause, file }))
    }

    /// If `error` reports damage, has the next start check this file. The error is replaced, so
    /// that nobody takes it for damage to the chats' database.
    pub fn note_damage(&self, error: Error) -> Error {
        let Error::DatabaseDamaged { cause } = error else { return error };
        recovery::mark_suspect(&self.path);
        storage_error(DamagedFileError { path: self.path.clone(), cause })
    }

    /// Runs `work` as one transaction, after every blob that was put has been written.
    pub fn transaction<T>(&self, work: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        let mut database = locked(&self.database);
        self.write_batch(&mut database)?;
        let transaction = self.connection(&mut database)?.transaction()?;
        let value = work(&transaction)?;
        transaction.commit()?;
        Ok(value)
    }

    /// Runs statements that SQLite refuses inside a transaction, such as `VACUUM`.
    pub fn without_transaction(&self, work: impl FnOnce(&Connection) -> Result<()>) -> Result<()> {
        work(self.connection(&mut locked(&self.database))?)
    }

    /// Runs `work`, which puts blobs, and fails unless all of them were written. A batch holds the
    /// blobs of every caller, so another caller's failed write can have lost some of this one's.
    pub fn with_blobs_written<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let failed_before = locked(&self.database).failed_batches;
        let value = work()?;
        let mut database = locked(&self.database);
        self.write_batch(&mut database)?;
        if database.failed_batches == failed_before { Ok(value) } else { Err(Error::HistoryFull) }
    }

    /// Writes the blobs that have been put.
    pub fn flush(&self) -> Result<()> {
        self.with_blobs_written(|| Ok(()))
    }

    /// Moves what is committed from the log into the file, which makes it outlast a power cut.
    pub fn checkpoint(&self) -> Result<()> {
        self.without_transaction(|db| Ok(db.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)")?))
    }

    /// The size of the database in bytes.
    pub fn size(&self) -> Result<u64> {
        let sql = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size";
        self.transaction(|db| Ok(db.query_row(sql, [], |row| row.get::<_, i64>(0))? as u64))
    }

    /// Writes the file again if it was removed. The open connection can still read all of it.
    pub fn write_again_if_removed(&self) -> Result<()> {
        let mut database = locked(&self.database);
        if let Some(connection) = &database.connection
            && !self.exists()
        {
            recovery::rewrite(connection, &self.path)?;
            database.connection = Some(self.connect()?);
        }
        Ok(())
    }

    /// Adds a blob to the next batch, unless it is stored already.
    pub fn put(&self, id: BlobId, bytes: &[u8]) -> Result<()> {
        if self.contains(id)? {
            return Ok(());
        }
        let mut encoder = DeflateEncoder::new(Vec::new(), Compression::fast());
        encoder.write_all(bytes).map_err(storage_error)?;
        let compressed = encoder.finish().map_err(storage_error)?;

        let mut database = locked(&self.database);
        database.batch_bytes += compressed.len();
        database.batch.push((id, compressed));
        if database.batch_bytes > BATCH_BYTES {
            self.write_batch(&mut database)?;
        }
        Ok(())
    }

    /// Puts the `content` of an entry, if its `state` has any.
    pub fn put_content(&self, state: FileState, content: &[u8]) -> Result<()> {
        state.id().map_or(Ok(()), |id| self.put(id, content))
    }

    /// Puts the content of what was read at a path, and returns the state that refers to it.
    pub fn put_side(&self, side: &DiffSide) -> Result<Option<FileState>> {
        let Some((state, content)) = side else { return Ok(None) };
        self.put_content(*state, content)?;
        Ok(Some(*state))
    }

    /// Whether the content of `state` is stored. This is true if it has no content.
    pub fn has_content(&self, state: Option<FileState>) -> Result<bool> {
        state.and_then(FileState::id).map_or(Ok(true), |id| self.contains(id))
    }

    /// Reads a blob. Bytes that don't match their digest are never given out.
    pub fn get(&self, id: BlobId) -> Result<Vec<u8>> {
        let compressed = self.transaction(|db| {
            let mut query = db.prepare_cached("SELECT bytes FROM objects WHERE id = ?1")?;
            Ok(query.query_row([id.0], |row| row.get::<_, Vec<u8>>(0)).optional()?)
        })?;
        let compressed = compressed.ok_or(Error::TurnGone)?;
        let mut bytes = Vec::new();
        let decoded = DeflateDecoder::new(&compressed[..]).read_to_end(&mut bytes);
        if decoded.is_err() || BlobId::of(&bytes) != id {
            tracing::warn!("a blob in the undo history is damaged");
            return Err(Error::TurnGone);
        }
        Ok(bytes)
    }

    /// Reads the content of `state`, which is empty for a folder and for `None`.
    pub fn content_of(&self, state: Option<FileState>) -> Result<Vec<u8>> {
        state.and_then(FileState::id).map_or(Ok(Vec::new()), |id| self.get(id))
    }

    /// Deletes every blob that `is_used` doesn't claim. The caller holds `lock_for_collection`.
    pub fn retain(&self, is_used: impl Fn(BlobId) -> bool) -> Result<()> {
        // Small transactions need little space, which matters on a disk that is full.
        const BLOBS_PER_TRANSACTION: usize = 500;

        let mut ids: Vec<[u8; 32]> = self.transaction(|db| {
            let mut query = db.prepare("SELECT id FROM objects")?;
            Ok(query.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?)
        })?;
        ids.retain(|id| !is_used(BlobId(*id)));
        for unused in ids.chunks(BLOBS_PER_TRANSACTION) {
            self.transaction(|db| {
                let mut delete = db.prepare_cached("DELETE FROM objects WHERE id = ?1")?;
                for id in unused {
                    delete.execute([id])?;
                }
                Ok(())
            })?;
        }
        Ok(())
    }

    fn contains(&self, id: BlobId) -> Result<bool> {
        let sql = "SELECT 1 FROM objects WHERE id = ?1";
        Ok(self.connection(&mut locked(&self.database))?.prepare_cached(sql)?.exists([id.0])?)
    }

    fn write_batch(&self, database: &mut BufferedConnection) -> Result<()> {
        if database.batch.is_empty() {
            return Ok(());
        }
        let batch = std::mem::take(&mut database.batch);
        database.batch_bytes = 0;
        let Err(error) = insert_blobs(self.connection(database)?, &batch) else { return Ok(()) };
        database.failed_batches += 1;
        match error.sqlite_error_code() {
            Some(ErrorCode::DiskFull) => Err(Error::HistoryFull),
            _ => Err(error.into()),
        }
    }

    fn connection<'a>(&self, database: &'a mut BufferedConnection) -> Result<&'a mut Connection> {
        let connection = match database.connection.take() {
            Some(connection) => connection,
            None => self.connect()?,
        };
        Ok(database.connection.insert(connection))
    }

    fn connect(&self) -> Result<Connection> {
        let mut connection = Connection::open(&self.path)?;
        if opening::format_version(&connection)? > MIGRATIONS.len() {
            return Err(Error::DatabaseNewer { path: self.path.display().to_string() });
        }
        connection.execute_batch(&format!(
            "PRAGMA page_size = 4096; PRAGMA auto_vacuum = FULL; PRAGMA journal_mode = WAL;
             PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON;
             PRAGMA journal_size_limit = {BATCH_BYTES};
             PRAGMA max_page_count = {}",
            self.max_bytes / 4096
        ))?;
        Migrations::from_slice(MIGRATIONS).to_latest(&mut connection).map_err(storage_error)?;
        opening::set_checkpoint_on_close(&connection, true)?;
        Ok(connection)
    }
}

impl fmt::Display for DamagedFileError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}: {}", self.path.display(), self.cause)
    }
}

impl std::error::Error for DamagedFileError {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        Some(&*self.cause)
    }
}

pub fn storage_error(cause: impl Into<Cause>) -> Error {
    Error::StorageFailed { cause: cause.into() }
}

fn insert_blobs(db: &mut Connection, blobs: &[(BlobId, Vec<u8>)]) -> rusqlite::Result<()> {
    let transaction = db.transaction()?;
    for (id, bytes) in blobs {
        let sql = "INSERT OR IGNORE INTO objects VALUES (?1, ?2)";
        transaction.prepare_cached(sql)?.execute((id.0, bytes))?;
    }
    transaction.commit()
}
