//! Commands on the list of threads.

use std::fs;
use std::path::Path;

use sightline_files::{copy, picker};
use sightline_model::{Error, OsPath, Place, Result, ThreadId, ThreadSummary};
use sightline_store::{Extent, FoundMessages, deleted, search};
use sightline_support::{blocking, locked, within};
use sightline_threads::Action;

use crate::app::Core;
use crate::deletion::plan::DeletionPlan;
use crate::desktop::event::Event;
use crate::export::{self, Format};

/// An agent that was told to end is killed well within this time.
const SECONDS_TO_EXIT: u32 = 30;

impl Core {
    /// Newest first.
    pub async fn all_threads(&self) -> Result<Vec<ThreadSummary>> {
        self.store.run(sightline_store::threads::all).await
    }

    pub async fn find_messages(
        &self,
        query: String,
        extent: Option<Extent>,
    ) -> Result<FoundMessages> {
        self.store.run(move |db| search::find(db, &query, &extent.unwrap_or_default())).await
    }

    pub async fn rename_thread(&self, thread: ThreadId, title: String) -> Result<()> {
        self.threads.act(&self.caller(), &thread, Action::Rename(title)).await
    }

    /// Archiving closes the thread's tab and those of its sub-agents, and deletes their records.
    pub async fn archive_thread(&self, thread: ThreadId, archived: bool) -> Result<()> {
        let id = thread.clone();
        let mut family =
            self.store.run(move |db| sightline_store::threads::family(db, &id)).await?;
        family.retain(|_| archived);
        for member in &family {
            self.threads.close(member).await?;
            locked(&self.warnings).settle(member);
        }
        self.rearrange(move |db| {
            family.iter().try_for_each(|member| sightline_store::tabs::forget(db, member))?;
            sightline_store::threads::set_archived(db, &thread, archived)?;
            let places: &[_] = if archived { &[Place::Chat, Place::Shell] } else { &[] };
            sightline_store::threads::delete_if_blank(db, &thread, places).map(drop)
        })
        .await
    }

    pub async fn plan_deletion(&self, threads: Vec<ThreadId>) -> Result<DeletionPlan> {
        self.deleter.plan(threads).await
    }

    /// Deletes the threads and their sub-agents for good, and ends whatever runs in them.
    pub async fn delete_threads(&self, threads: Vec<ThreadId>) -> Result<()> {
        let mut members = threads.clone();
        let mut rows_are_gone = false;
        let delete = async {
            for thread in &threads {
                self.threads.bar(thread).await;
            }
            // A thread can gain sub-agents until its own task has ended.
            let parents = threads.clone();
            for member in self.store.run(move |db| deleted::families(db, &parents)).await? {
                self.threads.bar(&member.id).await;
                members.push(member.id);
            }
            let rows_gone = async {
                rows_are_gone = true;
                self.let_go_of(&members).await;
            };
            self.deleter.delete(threads.clone(), rows_gone).await
        };
        let deleted = delete.await;
        if !rows_are_gone {
            members.iter().for_each(|member| self.threads.unbar(member));
        }
        deleted
    }

    /// Takes deleted threads off the screen, and waits for their agents to exit.
    async fn let_go_of(&self, threads: &[ThreadId]) {
        for thread in threads {
            locked(&self.warnings).settle(thread);
        }
        self.desktop.show(Event::Deleted { threads: threads.to_vec() });
        self.desktop.show(Event::Workspace);
        self.desktop.show(Event::Approvals);
        for thread in threads {
            within(SECONDS_TO_EXIT, self.threads.process_gone(thread)).await;
        }
    }

    /// Gives the name of the new file. None is overwritten.
    pub async fn export_thread(
        &self,
        thread: ThreadId,
        format: Format,
        folder: OsPath,
    ) -> Result<OsPath> {
        let (name, text) = self.store.run(move |db| export::render(db, &thread, format)).await?;
        blocking(move || {
            let (folder, name) = (picker::real_folder(&folder.0)?, Path::new(&name));
            let file =
                copy::reserve(&folder, name, false).map_err(Error::file_failed("save", name))?;
            fs::write(&file, text).map_err(Error::file_failed("save", &file))?;
            Ok(OsPath(file.file_name().unwrap_or_default().into()))
        })
        .await
    }
}
