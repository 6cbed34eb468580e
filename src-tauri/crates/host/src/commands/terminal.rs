//! Commands on terminal tabs.

use sightline_exec::{Scrollback, Size};
use sightline_locale::say;
use sightline_model::{Error, Place, ProjectId, Result, ThreadId};
use sightline_support::locked;
use sightline_threads::{Action, TerminalInput};

use crate::app::Core;
use crate::desktop::event::Event;

impl Core {
    /// With the agent's own terminal UI, or without an agent the user's shell.
    pub async fn new_terminal(
        &self,
        project: ProjectId,
        agent: Option<String>,
    ) -> Result<ThreadId> {
        let (place, title) = match agent {
            Some(_) => (Place::Terminal, None),
            None => (Place::Shell, Some(say("terminal-title", &[]))),
        };
        let thread = self
            .store
            .run(move |db| sightline_store::threads::create(db, project, place, agent, title))
            .await?;
        if let Err(error) = self.select_thread(thread.clone()).await {
            self.store
                .run(move |db| sightline_store::threads::delete_if_blank(db, &thread, &[place]))
                .await?;
            return Err(error);
        }
        Ok(thread)
    }

    /// Gives what it has printed; the rest comes as events. With a size, it is started unless it
    /// runs. If that fails, its tab is closed with a warning.
    pub async fn follow_terminal(
        &self,
        thread: ThreadId,
        start: Option<Size>,
    ) -> Result<Option<Scrollback>> {
        let error = match self.threads.follow_terminal(&thread, start).await {
            Err(error)
                if !matches!(
                    error,
                    Error::StorageFailed { .. } | Error::DatabaseDamaged { .. }
                ) =>
            {
                error
            }
            followed => return followed,
        };
        self.threads.close(&thread).await?;
        let close = move |db: &_| {
            sightline_store::tabs::forget(db, &thread)
                .and_then(|()| sightline_store::threads::summary(db, &thread))
        };
        let closed = self.store.run(close).await?;
        locked(&self.warnings).add(error, Some(closed));
        self.desktop.show(Event::Workspace);
        Ok(None)
    }

    pub async fn feed_terminal(&self, thread: ThreadId, input: TerminalInput) -> Result<()> {
        self.threads.feed_terminal(&thread, input);
        Ok(())
    }

    pub async fn continue_in_terminal(&self, thread: ThreadId) -> Result<()> {
        self.threads.act(&self.caller(), &thread, Action::ContinueInTerminal).await?;
        self.select_thread(thread).await
    }

    pub async fn continue_in_chat(&self, thread: ThreadId) -> Result<()> {
        self.threads.act(&self.caller(), &thread, Action::ContinueInChat).await?;
        self.select_thread(thread).await
    }
}
