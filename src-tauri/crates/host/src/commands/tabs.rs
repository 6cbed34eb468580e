//! Commands on the row of tabs.

use rusqlite::Connection;
use sightline_acp::Program;
use sightline_files::check_folder;
use sightline_model::{Place, ProjectId, Result, ThreadId};
use sightline_store::projects;
use sightline_support::locked;
use sightline_threads::Action;

use crate::app::Core;

impl Core {
    pub async fn new_chat(&self, project: ProjectId, agent: Option<String>) -> Result<ThreadId> {
        check_folder(&self.store.run(move |db| projects::get(db, project)).await?).await?;
        self.rearrange(move |db| {
            let thread = sightline_store::threads::create(db, project, Place::Chat, agent, None)?;
            sightline_store::tabs::select(db, &thread)?;
            Ok(thread)
        })
        .await
    }

    /// Brings the project's last selected chat to the front, or a new one.
    pub async fn chat_for(&self, project: ProjectId) -> Result<ThreadId> {
        self.rearrange(move |db| {
            let thread = chat_of(db, project)?;
            sightline_store::tabs::select(db, &thread)?;
            Ok(thread)
        })
        .await
    }

    /// A thread gets no tab that couldn't work.
    pub async fn select_thread(&self, thread: ThreadId) -> Result<()> {
        let id = thread.clone();
        let closed = move |db: &_| match sightline_store::tabs::is_open(db, &id)? {
            true => Ok(None),
            false => sightline_store::threads::load(db, &id).map(Some),
        };
        match self.store.run(closed).await? {
            Some(record) if record.place == Place::Chat => check_folder(&record.project).await?,
            Some(record) => drop(Program::find(&self.launcher, &self.store, &record, None).await?),
            None => {}
        }
        locked(&self.warnings).settle(&thread);
        self.rearrange(move |db| sightline_store::tabs::select(db, &thread)).await
    }

    /// Says which thread the user is looking at, if any. The others call for attention.
    pub async fn watch_thread(&self, thread: Option<ThreadId>) -> Result<()> {
        locked(&self.watched).clone_from(&thread);
        if let Some(thread) = thread {
            // One that can't be read says so where it is shown.
            let _ = self.threads.act(&self.caller(), &thread, Action::Seen).await;
        }
        Ok(())
    }

    pub async fn move_tab(&self, thread: ThreadId, to: usize) -> Result<()> {
        self.rearrange(move |db| sightline_store::tabs::move_to(db, &thread, to)).await
    }

    /// Whether closing its tab would cut something short.
    pub async fn is_busy(&self, thread: ThreadId) -> Result<bool> {
        self.threads.is_busy(&thread).await
    }

    /// It tries once more first.
    pub async fn is_saved(&self, thread: ThreadId) -> Result<bool> {
        Ok(self.threads.save(&thread).await.is_ok())
    }

    /// The thread stays, unless it is a chat with nothing in it.
    pub async fn close_tab(&self, thread: ThreadId) -> Result<()> {
        self.threads.close(&thread).await?;
        self.rearrange(move |db| {
            // Closing the last tab then leaves its project on the screen.
            if let Ok(record) = sightline_store::threads::load(db, &thread) {
                projects::open(db, record.project.path.0)?;
            }
            match sightline_store::threads::delete_if_blank(db, &thread, &[Place::Chat])? {
                true => sightline_store::tabs::forget(db, &thread),
                false => sightline_store::tabs::close(db, &thread),
            }
        })
        .await
    }

    /// The one closed last.
    pub async fn reopen_tab(&self) -> Result<()> {
        let Some(thread) = self.store.run(sightline_store::tabs::last_closed).await? else {
            return Ok(());
        };
        let reopened = self.select_thread(thread.clone()).await;
        if reopened.is_err() {
            // It would stand in the way of those closed before it.
            self.rearrange(move |db| sightline_store::tabs::forget(db, &thread)).await?;
        }
        reopened
    }
}

/// The project's last selected chat, or if it has none open a new one, which isn't selected.
pub(super) fn chat_of(db: &Connection, project: ProjectId) -> Result<ThreadId> {
    let found = sightline_store::tabs::last_selected(db, Some(project), |it| {
        it.place == Place::Chat && it.parent.is_none()
    })?;
    if let Some(thread) = found {
        return Ok(thread);
    }
    let thread = sightline_store::threads::create(db, project, Place::Chat, None, None)?;
    sightline_store::tabs::add_behind(db, &thread)?;
    Ok(thread)
}
