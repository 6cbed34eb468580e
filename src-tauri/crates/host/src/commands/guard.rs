//! Commands on the guardrails, the approvals of all chats, and links.

use std::collections::BTreeMap;

use sightline_guard::{Link, ProjectFile};
use sightline_model::{
    Error, Grant, GuardMode, OsPath, Place, ProjectId, Record, Result, Subject, ThreadId,
};
use sightline_store::{StoredCard, cards, guardrails, projects};
use sightline_support::locked;
use sightline_threads::{Action, Decision};

use crate::app::Core;
use crate::desktop::event::Event;

impl Core {
    /// For the tool call at `position`.
    pub async fn answer(&self, thread: ThreadId, position: u32, decision: Decision) -> Result<()> {
        self.threads.act(&self.caller(), &thread, Action::Answer { position, decision }).await
    }

    /// The card is on screen, which starts its countdown. Gives the milliseconds that are left.
    pub async fn see_card(&self, thread: ThreadId, position: u32) -> Result<u32> {
        self.threads.see_card(&thread, position).await
    }

    /// Of all chats, the oldest first.
    pub async fn waiting_cards(&self) -> Result<Vec<StoredCard>> {
        self.store.run(cards::waiting).await
    }

    /// A page, the latest first. `before` is the id of the last card of the page before.
    pub async fn settled_cards(
        &self,
        before: Option<i64>,
        with_passed: bool,
    ) -> Result<Vec<StoredCard>> {
        self.store.run(move |db| cards::settled(db, before, with_passed)).await
    }

    pub async fn grants(&self) -> Result<Vec<Grant>> {
        self.store.run(|db| guardrails::grants(db, None)).await
    }

    pub async fn revoke(&self, grant: i64) -> Result<()> {
        self.store.run(move |db| guardrails::revoke(db, grant)).await?;
        self.desktop.show(Event::Approvals);
        Ok(())
    }

    pub async fn set_guard_mode(&self, project: ProjectId, mode: GuardMode) -> Result<()> {
        self.store.run(move |db| guardrails::set_mode(db, project, mode)).await?;
        self.reread_rules().await
    }

    /// Lets what the project's file loosens apply, if that is still the version that was shown.
    pub async fn accept_rules(&self, project: ProjectId, version: String) -> Result<()> {
        let file = self.in_project(project, ProjectFile::read).await;
        let accepted = match file {
            Ok(file) if file.version == version => {
                self.store.run(move |db| guardrails::set_policy(db, project, &file.policy)).await
            }
            _ => Err(Error::RulesChanged),
        };
        self.threads.reconsider();
        accepted
    }

    /// For when they may have been edited elsewhere.
    pub async fn reread_rules(&self) -> Result<()> {
        self.threads.reconsider();
        Ok(())
    }

    pub async fn set_environment(
        &self,
        thread: ThreadId,
        environment: Option<String>,
    ) -> Result<()> {
        self.threads.act(&self.caller(), &thread, Action::SetEnvironment(environment)).await
    }

    /// `parts` go by their names in a link. With none, the context is cleared.
    pub async fn set_context(
        &self,
        thread: ThreadId,
        parts: BTreeMap<String, String>,
    ) -> Result<()> {
        self.threads.act(&self.caller(), &thread, Action::SetContext(parts)).await
    }

    pub async fn dismiss_left_out(&self, thread: ThreadId) -> Result<()> {
        self.threads.act(&self.caller(), &thread, Action::DismissLeftOut).await
    }

    /// Opens a chat with the link's context. For a folder that isn't a project yet, or with no
    /// project at all, the link waits in the workspace instead.
    pub async fn follow_link(&self, link: String) -> Result<()> {
        let link = Link::read(&link, &self.config.home)?;
        let project = match link.project.clone() {
            Some(path) => self.store.run(move |db| projects::find(db, &path)).await?,
            None => self.workspace().await?.project.map(|project| project.id),
        };
        if let Some(project) = project {
            return self.open_about(project, link.subject).await;
        }
        locked(&self.links).waiting = Some(link);
        self.desktop.show(Event::Workspace);
        Ok(())
    }

    /// `folder` is the one that the user was asked about.
    pub async fn answer_link(&self, folder: OsPath, open: bool) -> Result<()> {
        let link = locked(&self.links).waiting.take_if(|it| it.project.as_ref() == Some(&folder.0));
        self.desktop.show(Event::Workspace);
        match link.filter(|_| open) {
            Some(link) => self.open_folder(folder, Some(link.subject)).await,
            None => Ok(()),
        }
    }

    pub(super) async fn open_about(&self, project: ProjectId, subject: Subject) -> Result<()> {
        sightline_files::check_folder(&self.store.run(move |db| projects::get(db, project)).await?)
            .await?;
        let links = self.links.clone();
        let thread = self.rearrange(move |db| {
            let thread = sightline_store::threads::create(db, project, Place::Chat, None, None)?;
            sightline_store::threads::save(
                db,
                &Record { subject, ..sightline_store::threads::load(db, &thread)? },
            )?;
            sightline_store::tabs::select(db, &thread)?;
            locked(&links).selection = sightline_store::tabs::selection(db)?;
            Ok(thread)
        });
        // Reading the rules marks its tab.
        self.threads.view(&thread.await?).await.map(drop)
    }
}

#[derive(Default)]
pub(crate) struct Links {
    pub waiting: Option<Link>,
    /// The number of the last selection that a link made.
    pub selection: u32,
}
