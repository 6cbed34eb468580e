//! Notices that the data folder was removed or moved while the app runs, and writes it again.
//!
//! On Unix an open database outlives its name, so everything in it can still be read.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Instant;

use sightline_files::{DataFolder, FileId};
use sightline_model::{Error, Result};
use sightline_store::recovery::with_suffix;
use sightline_store::{REMOVAL_GRACE_PERIOD, SpareCopies, Store};
use sightline_support::{blocking, locked, now};
use sightline_undo::History;

/// How many bytes of plain files are copied at start-up, which waits for the copying.
const START_UP_BUDGET: u64 = 1 << 20;
/// How many bytes of plain files are copied at each check after start-up.
const BUDGET: u64 = 32 << 20;

pub(crate) struct FolderGuard {
    data: DataFolder,
    store: Store,
    history: Arc<History>,
    spares: Arc<Mutex<SpareCopies>>,
    /// The path of the database that the store has open.
    database: PathBuf,
    /// The identities that the database file and its write-ahead log had when they were opened.
    opened: [Option<FileId>; 2],
    /// When the database was last found to be gone.
    lost_at: Option<Instant>,
}

impl FolderGuard {
    pub async fn new(
        data: DataFolder,
        store: Store,
        history: Arc<History>,
        spares: Arc<Mutex<SpareCopies>>,
    ) -> Self {
        let database = data.database();
        let opened = file_ids(&database).await;
        let guard = Self { data, store, history, spares, database, opened, lost_at: None };
        guard.refresh_spares(START_UP_BUDGET).await;
        guard
    }

    /// Whether the chats are stored under another name, because another file has taken the usual one.
    pub fn is_displaced(&self) -> bool {
        self.database != self.data.database()
    }

    /// Writes again whatever has gone. Returns a notice for the user if the database was among it.
    pub async fn check(&mut self) -> Result<Option<Error>> {
        let found = file_ids(&self.database).await;
        let is_lost = self.opened.iter().zip(&found).any(|(was, is)| was.is_some() && was != is);
        // The database comes first, because it matters most and room may be short.
        if is_lost {
            self.lost_at = Some(Instant::now());
            let data = self.data.clone();
            blocking(move || data.create()).await?;
            let is_taken = found[0].is_some() && found[0] != self.opened[0];
            let path = if is_taken {
                self.data.path().join(format!("sightline-rescued-{}.db", now()))
            } else {
                self.database.clone()
            };
            self.store.move_to(path.clone()).await?;
            self.database = path;
            self.opened = file_ids(&self.database).await;
        }
        if self.lost_at.is_some_and(|lost_at| lost_at.elapsed() < REMOVAL_GRACE_PERIOD) {
            let history = self.history.clone();
            let spares = self.spares.clone();
            blocking(move || locked(&spares).write_missing().and(history.write_again_if_removed()))
                .await?;
        }
        self.refresh_spares(BUDGET).await;

        Ok(if !is_lost {
            None
        } else if self.is_displaced() {
            Some(Error::DatabaseReplaced { file: self.database.display().to_string() })
        } else {
            Some(Error::DataFolderRewritten { path: self.data.path().display().to_string() })
        })
    }

    async fn refresh_spares(&self, budget: u64) {
        let spares = self.spares.clone();
        // A full or read-only disk has no room for copies, and is reported where it matters.
        let _ = blocking(move || locked(&spares).refresh(budget)).await;
    }
}

async fn file_ids(database: &Path) -> [Option<FileId>; 2] {
    let paths = [database.to_owned(), with_suffix(database, "-wal")];
    blocking(move || paths.map(|path| FileId::at(&path))).await
}
