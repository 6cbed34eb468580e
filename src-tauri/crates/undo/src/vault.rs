//! `undo.db`, and the bytes in it. It is apart from the main database because it is large, and
//! needs no backup.

use std::io::{Read, Write};
use std::path::PathBuf;
use std::sync::Mutex;

use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use rusqlite::{Connection, ErrorCode, OptionalExtension};
use rusqlite_migration::{M, Migrations};
use sightline_diff::{Id, State};
use sightline_model::{Cause, Error, Result};
use sightline_store::{opening, recovery};
use sightline_support::locked;

const MIGRATIONS: &[M<'static>] =
    &[M::up(include_str!("vault.sql")), M::up(include_str!("vault-2.sql"))];
/// New objects are written together, with the next transaction or once there are this many bytes.
const BATCH_BYTES: usize = 8 << 20;

pub struct Vault {
    path: PathBuf,
    /// Past this size every write fails.
    most_bytes: u64,
    open: Mutex<Open>,
}

#[derive(Default)]
struct Open {
    connection: Option<Connection>,
    unwritten: Vec<(Id, Vec<u8>)>,
    unwritten_bytes: usize,
    /// How many batches could not be written.
    losses: u32,
}

impl Vault {
    /// The file is made on first use.
    pub fn new(path: PathBuf, most_bytes: u64) -> Self {
        Self { path, most_bytes, open: Mutex::default() }
    }

    pub fn exists(&self) -> bool {
        self.path.is_file()
    }

    /// Before first use. Gives what to tell the user, if there was damage.
    pub fn set_aside_if_damaged(&self) -> Result<Option<Error>> {
        let found = recovery::set_aside_if_damaged(&self.path, MIGRATIONS.len()).map_err(failed)?;
        Ok(found.map(|(cause, file)| Error::HistorySetAside { cause, file }))
    }

    /// Damage here is not that of the chats' database, and the next start sets this one aside.
    pub fn noting_damage(&self, error: Error) -> Error {
        let Error::DatabaseDamaged { cause } = error else { return error };
        recovery::suspect(&self.path);
        failed(format!("{}: {cause}", self.path.display()))
    }

    /// Runs `work` as one transaction, after everything that was put has been written.
    pub fn run<T>(&self, work: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        let mut open = locked(&self.open);
        self.flush(&mut open)?;
        let transaction = self.connection(&mut open)?.transaction()?;
        let value = work(&transaction)?;
        transaction.commit()?;
        Ok(value)
    }

    /// Runs `work`, which puts objects, and fails unless all of them were written. A batch holds
    /// the objects of every caller, so the one that writes it isn't the only one to lose by it.
    pub fn whole<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let before = locked(&self.open).losses;
        let value = work()?;
        let mut open = locked(&self.open);
        self.flush(&mut open)?;
        if open.losses == before { Ok(value) } else { Err(Error::HistoryFull) }
    }

    /// Moves what is committed from the log into the file, which makes it outlast a power cut.
    pub fn sync(&self) -> Result<()> {
        let mut open = locked(&self.open);
        Ok(self.connection(&mut open)?.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)")?)
    }

    pub fn outside_transaction(&self, work: impl FnOnce(&Connection) -> Result<()>) -> Result<()> {
        work(self.connection(&mut locked(&self.open))?)
    }

    /// An open file that was removed can still be read.
    pub fn write_again_if_removed(&self) -> Result<()> {
        let mut open = locked(&self.open);
        if let Some(connection) = open.connection.as_ref().filter(|_| !self.exists()) {
            recovery::write_again(connection, &self.path)?;
            open.connection = Some(self.connect()?);
        }
        Ok(())
    }

    pub fn put(&self, id: Id, bytes: &[u8]) -> Result<()> {
        if self.holds(id)? {
            return Ok(());
        }
        let mut packer = DeflateEncoder::new(Vec::new(), Compression::fast());
        let packed = packer.write_all(bytes).and_then(|()| packer.finish()).map_err(failed)?;
        let mut open = locked(&self.open);
        open.unwritten_bytes += packed.len();
        open.unwritten.push((id, packed));
        if open.unwritten_bytes > BATCH_BYTES { self.flush(&mut open) } else { Ok(()) }
    }

    /// Whether the bytes of `state` are kept, if it has any.
    pub fn has(&self, state: Option<State>) -> Result<bool> {
        state.and_then(State::id).map_or(Ok(true), |id| self.holds(id))
    }

    fn holds(&self, id: Id) -> Result<bool> {
        let sql = "SELECT 1 FROM objects WHERE id = ?1";
        Ok(self.connection(&mut locked(&self.open))?.prepare_cached(sql)?.exists([id.0])?)
    }

    /// Keeps what `State::read` gave.
    pub fn keep(&self, (state, bytes): &(State, Vec<u8>)) -> Result<State> {
        state.id().map_or(Ok(()), |id| self.put(id, bytes)).map(|()| *state)
    }

    /// Bytes that no longer match their digest are never given out.
    pub fn get(&self, id: Id) -> Result<Vec<u8>> {
        let packed = self.run(|db| {
            let mut query = db.prepare_cached("SELECT bytes FROM objects WHERE id = ?1")?;
            Ok(query.query_row([id.0], |row| row.get::<_, Vec<u8>>(0)).optional()?)
        })?;
        let mut bytes = Vec::new();
        let read = DeflateDecoder::new(&packed.ok_or(Error::TurnGone)?[..]).read_to_end(&mut bytes);
        if read.is_ok() && Id::of(&bytes) == id { Ok(bytes) } else { Err(Error::TurnGone) }
    }

    /// None for a folder, or for nothing.
    pub fn bytes_of(&self, state: Option<State>) -> Result<Vec<u8>> {
        state.and_then(State::id).map_or(Ok(Vec::new()), |id| self.get(id))
    }

    fn flush(&self, open: &mut Open) -> Result<()> {
        if open.unwritten.is_empty() {
            return Ok(());
        }
        let batch = std::mem::take(&mut open.unwritten);
        open.unwritten_bytes = 0;
        let write = |db: &mut Connection| {
            let transaction = db.transaction()?;
            for (id, bytes) in &batch {
                let sql = "INSERT OR IGNORE INTO objects VALUES (?1, ?2)";
                transaction.prepare_cached(sql)?.execute((id.0, bytes))?;
            }
            transaction.commit()
        };
        write(self.connection(open)?).map_err(|error| {
            open.losses += 1;
            match error.sqlite_error_code() {
                Some(ErrorCode::DiskFull) => Error::HistoryFull,
                _ => error.into(),
            }
        })
    }

    fn connection<'o>(&self, open: &'o mut Open) -> Result<&'o mut Connection> {
        match open.connection.take() {
            Some(connection) => Ok(open.connection.insert(connection)),
            None => Ok(open.connection.insert(self.connect()?)),
        }
    }

    fn connect(&self) -> Result<Connection> {
        let mut connection = Connection::open(&self.path)?;
        if opening::format_of(&connection)? > MIGRATIONS.len() {
            return Err(Error::DatabaseNewer { path: self.path.display().to_string() });
        }
        connection.execute_batch(&format!(
            "PRAGMA page_size = 4096; PRAGMA auto_vacuum = FULL; PRAGMA journal_mode = WAL;
             PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON;
             PRAGMA journal_size_limit = {BATCH_BYTES};
             PRAGMA max_page_count = {}",
            self.most_bytes / 4096
        ))?;
        Migrations::from_slice(MIGRATIONS).to_latest(&mut connection).map_err(failed)?;
        opening::write_on_close(&connection, true)?;
        Ok(connection)
    }
}

pub fn failed(cause: impl Into<Cause>) -> Error {
    Error::StorageFailed { cause: cause.into() }
}
