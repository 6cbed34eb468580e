//! Commands on the list of threads.

use std::fs;
use std::path::Path;

use crate::export::{self, Format};
use crate::files::{OsPath, copy, picker};
use crate::store::{FoundMessages, search, tabs, threads};
use crate::threads::{Action, Place, ThreadId, ThreadSummary};
use crate::{Core, Error, Result, locked, on_disk};

impl Core {
    /// Newest first.
    pub async fn all_threads(&self) -> Result<Vec<ThreadSummary>> {
        self.store.run(threads::all).await
    }

    pub async fn find_messages(&self, query: String, next: Option<i64>) -> Result<FoundMessages> {
        self.store.run(move |db| search::find(db, &query, next)).await
    }

    pub async fn rename_thread(&self, thread: ThreadId, title: String) -> Result<()> {
        self.threads.act(&thread, Action::Rename(title)).await
    }

    /// Archiving closes the thread's tab and those of its sub-agents, and deletes their records.
    pub async fn archive_thread(&self, thread: ThreadId, archived: bool) -> Result<()> {
        let id = thread.clone();
        let mut family = self.store.run(move |db| threads::family(db, &id)).await?;
        family.retain(|_| archived);
        for member in &family {
            self.threads.close(member).await?;
            locked(&self.warnings).settle(member);
        }
        self.rearrange(move |db| {
            family.iter().try_for_each(|member| tabs::forget(db, member))?;
            threads::set_archived(db, &thread, archived)?;
            let places: &[_] = if archived { &[Place::Chat, Place::Shell] } else { &[] };
            threads::delete_if_blank(db, &thread, places).map(drop)
        })
        .await
    }

    /// Gives the name of the new file. None is overwritten.
    pub async fn export_thread(
        &self,
        thread: ThreadId,
        format: Format,
        folder: OsPath,
    ) -> Result<OsPath> {
        let (name, text) = self.store.run(move |db| export::render(db, &thread, format)).await?;
        on_disk(move || {
            let (folder, name) = (picker::real_folder(&folder.0)?, Path::new(&name));
            let file =
                copy::reserve(&folder, name, false).map_err(Error::file_failed("save", name))?;
            fs::write(&file, text).map_err(Error::file_failed("save", &file))?;
            Ok(OsPath(file.file_name().unwrap_or_default().into()))
        })
        .await
    }
}
