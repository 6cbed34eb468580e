//! Notices that the data folder was removed or moved while the app runs, and writes it again.
//!
//! On Unix an open database outlives its name, so everything in it can still be read.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Instant;

use sightline_files::{DataFolder, FileId};
use sightline_model::{Error, Result};
use sightline_store::recovery::with_ending;
use sightline_store::{REMOVAL_LASTS, Spares, Store};
use sightline_support::{blocking, locked, now};
use sightline_undo::History;

/// How many bytes of plain files are copied at the start, which waits for it, and at each later look.
const FIRST_BUDGET: u64 = 1 << 20;
const BUDGET: u64 = 32 << 20;

pub(crate) struct Rescue {
    data: DataFolder,
    store: Store,
    history: Arc<History>,
    spares: Arc<Mutex<Spares>>,
    /// The database that the store has open.
    database: PathBuf,
    /// Which files it and its log were when it was opened.
    opened: [Option<FileId>; 2],
    /// When it was last found gone.
    lost_at: Option<Instant>,
}

impl Rescue {
    pub async fn new(
        data: DataFolder,
        store: Store,
        history: Arc<History>,
        spares: Arc<Mutex<Spares>>,
    ) -> Self {
        let database = data.database();
        let opened = files_of(&database).await;
        let rescue = Self { data, store, history, spares, database, opened, lost_at: None };
        rescue.refresh_spares(FIRST_BUDGET).await;
        rescue
    }

    /// Whether the chats are stored under another name, because theirs was taken.
    pub fn is_displaced(&self) -> bool {
        self.database != self.data.database()
    }

    /// Writes again whatever has gone. Gives what to tell the user, if anything had.
    pub async fn look(&mut self) -> Result<Option<Error>> {
        let found = files_of(&self.database).await;
        let is_lost = self.opened.iter().zip(&found).any(|(was, is)| was.is_some() && was != is);
        // The database comes first, because it matters most and room may be short.
        if is_lost {
            self.lost_at = Some(Instant::now());
            let data = self.data.clone();
            blocking(move || data.create()).await?;
            let is_taken = found[0].is_some() && found[0] != self.opened[0];
            let path = match is_taken {
                true => self.data.path().join(format!("sightline-rescued-{}.db", now())),
                false => self.database.clone(),
            };
            self.store.move_to(path.clone()).await?;
            self.database = path;
            self.opened = files_of(&self.database).await;
        }
        if self.lost_at.is_some_and(|it| it.elapsed() < REMOVAL_LASTS) {
            let (history, spares) = (self.history.clone(), self.spares.clone());
            blocking(move || locked(&spares).write_missing().and(history.write_again_if_removed()))
                .await?;
        }
        self.refresh_spares(BUDGET).await;

        Ok(is_lost.then(|| match self.is_displaced() {
            true => Error::DatabaseReplaced { file: self.database.display().to_string() },
            false => Error::DataFolderRewritten { path: self.data.path().display().to_string() },
        }))
    }

    async fn refresh_spares(&self, budget: u64) {
        let spares = self.spares.clone();
        // A full or read-only disk has no room for copies, and is reported where it matters.
        let _ = blocking(move || locked(&spares).refresh(budget)).await;
    }
}

async fn files_of(database: &Path) -> [Option<FileId>; 2] {
    let paths = [database.to_owned(), with_ending(database, "-wal")];
    blocking(move || paths.map(|path| FileId::at(&path))).await
}
