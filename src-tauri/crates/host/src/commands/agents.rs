//! Commands on the agents themselves: getting them, signing in, and what they may do in a project.

use std::collections::BTreeMap;

use sightline_acp::{Finding, Standing, Survey, trust};
use sightline_locale::say;
use sightline_model::{Error, Listed, Place, ProjectId, Result, ThreadId};
use sightline_settings::{NewAgent, writer};
use sightline_store::projects;
use sightline_support::blocking;
use sightline_threads::Action;

use crate::app::Core;

impl Core {
    /// With `afresh`, the login shell is asked again too.
    pub async fn survey_agents(&self, afresh: bool) -> Result<Survey> {
        if afresh {
            self.launcher.forget_environment().await;
        }
        Ok(self.launcher.survey().await)
    }

    /// The outcome of each of the next six commands is here, and comes as an event.
    pub async fn agent_standings(&self) -> Result<BTreeMap<String, Standing>> {
        Ok(self.roster.standings())
    }

    /// Starts it for a moment, outside any project.
    pub async fn check_agent(&self, agent: String) -> Result<()> {
        self.roster.check(&agent).await;
        Ok(())
    }

    /// Or updates it. Says whether it was up to date.
    pub async fn install_agent(&self, agent: String) -> Result<bool> {
        Ok(self.roster.install(&agent).await == Some(false))
    }

    pub async fn roll_back_agent(&self, agent: String) -> Result<()> {
        self.roster.roll_back(&agent).await;
        Ok(())
    }

    pub async fn remove_agent_copy(&self, agent: String) -> Result<()> {
        self.roster.remove_copy(&agent).await;
        Ok(())
    }

    /// A method that needs a terminal gets a tab in `project`.
    pub async fn sign_in(
        &self,
        project: ProjectId,
        agent: String,
        method: String,
        key: Option<String>,
    ) -> Result<()> {
        let Some(terminal) = self.roster.method(&agent, &method).ok_or(Error::SignInGone)?.terminal
        else {
            self.roster.sign_in(&agent, &method, key).await;
            return Ok(());
        };
        let (described, _) = self.launcher.describe(Some(&agent)).await?;
        let title = say("sign-in-title", &[("agent", &described.name)]);
        let create = move |db: &_| {
            sightline_store::threads::create(db, project, Place::Shell, Some(agent), Some(title))
        };
        let thread = self.store.run(create).await?;
        self.threads.act(&self.caller(), &thread, Action::SetVariables(terminal.env)).await?;
        self.rearrange(move |db| {
            sightline_store::tabs::select(db, &thread)?;
            sightline_store::tabs::set_command(
                db,
                &thread,
                Some([vec![described.command], terminal.args].concat()),
            )
        })
        .await
    }

    pub async fn cancel_agent_work(&self, agent: String) -> Result<()> {
        self.roster.cancel(&agent);
        Ok(())
    }

    /// Gives its id.
    pub async fn add_agent(&self, agent: NewAgent) -> Result<String> {
        let file = self.config.data.settings();
        blocking(move || writer::add_agent(&file, &agent)).await
    }

    pub async fn untrusted(&self, project: ProjectId) -> Result<Vec<Finding>> {
        let project = self.store.run(move |db| projects::get(db, project)).await?;
        trust::pending(&self.store, &project, &self.config.home).await
    }

    /// `findings` are the ids of those that the user was shown. Any other is still asked about.
    pub async fn trust(&self, project: ProjectId, findings: Vec<String>) -> Result<()> {
        self.store.run(move |db| projects::trust(db, project, &findings)).await?;
        self.threads.reconsider();
        Ok(())
    }

    /// The agent's conversations in the project that have no thread.
    pub async fn importable(&self, project: ProjectId, agent: String) -> Result<Vec<Listed>> {
        let project = self.store.run(move |db| projects::get(db, project)).await?;
        trust::check(&self.store, &project, &self.config.home).await?;
        let mut listed = self.launcher.sessions(&agent, project.root()).await?;
        let taken = self.store.run(sightline_store::threads::sessions).await?;
        let own = self.launcher.own_sessions();
        listed.retain(|session| !(taken.contains(&session.id) || own.contains(&session.id)));
        Ok(listed)
    }

    /// Opens it in a tab, where the agent tells it again.
    pub async fn import(
        &self,
        project: ProjectId,
        agent: String,
        session: Listed,
    ) -> Result<ThreadId> {
        let thread = self
            .store
            .run(move |db| sightline_store::threads::import(db, project, agent, session))
            .await?;
        self.select_thread(thread.clone()).await?;
        self.wake(thread.clone()).await?;
        Ok(thread)
    }
}
