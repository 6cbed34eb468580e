//! A thread's context and environment, the rules that hold for it, and what gets round them.

use std::collections::BTreeMap;

use serde::Serialize;
use sightline_acp::{Habits, Locations, OwnRules, PLANNING, catalogue, trust};
use sightline_guard::{Asked, Oversight, Rules};
use sightline_model::{ChoiceKind, Error, Result, Verdict};
use sightline_prompt::{environment_id, read_chat_context};
use sightline_risk::{Rating, Tier};
use sightline_support::blocking;
use ts_rs::TS;

use crate::task::Thread;

/// Why the agent may act without a request reaching Sightline.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, TS)]
pub struct Bypass {
    /// The name of its mode, if that isn't known to ask.
    pub mode: Option<String>,
    /// The files with settings that let it, and that Sightline can't override.
    pub files: Vec<String>,
}

/// What is known of the settings of the agent that was last started.
#[derive(Default)]
pub(crate) struct AgentSettings {
    locations: Option<Locations>,
    /// An agent may keep what it read as it started, so one stays here until the next start.
    loopholes: Vec<String>,
}

impl Thread {
    pub(crate) fn habits(&self) -> &'static Habits {
        catalogue::habits_of(self.record.agent.id.as_deref().unwrap_or_default())
    }

    /// By the rules as they are now, which the thread then shows.
    pub(crate) async fn judge(&mut self, requests: Vec<Asked>) -> Result<Vec<(Verdict, Rating)>> {
        let (record, config) = (&mut self.record, self.services.launcher.config());
        let rules =
            Rules::load(&self.services.store, &config.data, &record.project, &record.id).await?;
        let production = rules.environment_of(&record.subject).1 == Tier::Prod;
        let begins = production && !record.subject.production;
        record.subject.production = production;
        self.guardrails = Some(rules.shown.clone());
        let (subject, root, home) =
            (record.subject.clone(), record.project.root().to_owned(), config.home.clone());
        if begins {
            self.return_to_asking();
            if self.ready().is_some() && self.turn.is_some() && self.check_asking().is_err() {
                self.stop();
            }
        }
        let oversight = self.oversight();
        let coverage = self.services.history.coverage(&root);
        Ok(blocking(move || {
            let rate = |asked: &Asked| rules.judge(asked, &subject, &root, &home, &coverage);
            let judge = |asked| match &oversight {
                Some(oversight) => oversight.judge(asked, rate),
                None => rate(&asked),
            };
            requests.into_iter().map(judge).collect()
        })
        .await)
    }

    /// There is none until an agent has started.
    fn oversight(&self) -> Option<Oversight> {
        let mode = self.mode().cloned();
        let mut options = self.choices().into_iter().filter(|it| it.kind == ChoiceKind::Other);
        Some(Oversight {
            habits: self.habits(),
            locations: self.agent_settings.locations.clone()?,
            is_planning: mode.as_deref() == Some(PLANNING)
                || options.any(|it| it.current == PLANNING),
            mode,
        })
    }

    /// A failure leaves the cards as they are, and shows when the thread is next saved.
    pub(crate) async fn reconsider(&mut self) {
        if let Err(error) = self.reconsider_approvals().await {
            tracing::error!(%error, "a project's guardrails were not read");
        }
    }

    pub(crate) async fn set_environment(&mut self, id: Option<String>) -> Result<()> {
        let invalid = || Error::ContextInvalid { parts: "envId".into() };
        self.record.subject.environment =
            id.map(|id| environment_id(&id).ok_or_else(invalid)).transpose()?;
        self.reconsider_approvals().await
    }

    /// `parts` go by their names in a link. With none, the context is cleared.
    pub(crate) async fn set_context(&mut self, parts: BTreeMap<String, String>) -> Result<()> {
        let (context, left_out) = read_chat_context(parts);
        if !left_out.is_empty() {
            return Err(Error::ContextInvalid { parts: left_out.join(", ") });
        }
        (self.record.subject.context, self.record.subject.left_out) = (context, left_out);
        self.reconsider_approvals().await
    }

    /// Call this when the agent has started, and before it gets a prompt.
    pub(crate) async fn read_agent_settings(&mut self) {
        let launcher = &self.services.launcher;
        let mut locations = Locations {
            root: self.record.project.root().to_owned(),
            home: launcher.config().home.clone(),
            environment: launcher.environment().await,
            args: Vec::new(),
        };
        // The user's settings can give a known agent variables and arguments that lead to more files.
        if self.habits().rules.is_some()
            && let Ok((agent, environment)) =
                launcher.describe(self.record.agent.id.as_deref()).await
        {
            locations.environment = environment;
            locations.args = agent.args;
        }
        self.agent_settings.locations = Some(locations);
        self.agent_settings.loopholes = self.loopholes_now().await;
    }

    async fn loopholes_now(&mut self) -> Vec<String> {
        let habits = self.habits();
        let Some(locations) = self.agent_settings.locations.clone() else { return Vec::new() };
        blocking(move || OwnRules::read(habits, &locations).loopholes).await
    }

    /// Call this before each turn, because files change while an agent runs. Where it must not go on
    /// as it is, it is ended, and its next start asks for trust or reads its settings anew.
    pub(crate) async fn look_at_settings_again(&mut self) {
        if self.record.subject.environments().next().is_some() {
            self.reconsider().await;
        }
        self.kill_if_untrusted().await;
        if self.link.is_none() {
            return;
        }
        let now = self.loopholes_now().await;
        let known = &mut self.agent_settings.loopholes;
        let is_mended = known.iter().any(|file| !now.contains(file));
        known.extend(now);
        known.sort();
        known.dedup();
        if is_mended && self.record.subject.production {
            self.link = None;
        }
    }

    /// Call this before ending the agent too: on its way out it would run a script that has changed.
    pub(crate) async fn kill_if_untrusted(&mut self) {
        let (store, home) = (&self.services.store, &self.services.launcher.config().home);
        if self.link.is_some()
            && trust::check(store, &self.record.project, home).await.is_err()
            && let Some(link) = self.link.take()
        {
            link.connection.kill().await;
        }
    }

    /// In production, an agent that can't be made to ask gets no prompt.
    pub(crate) fn check_asking(&mut self) -> Result<()> {
        if !self.record.subject.production {
            return Ok(());
        }
        self.return_to_asking();
        let Bypass { mode, files } = self.bypass();
        let agent = self.agent_name();
        match mode {
            _ if !files.is_empty() => {
                Err(Error::AgentNeedNotAsk { agent, files: files.join(", ") })
            }
            Some(mode) => Err(Error::ModeNeedNotAsk { mode }),
            None => Ok(()),
        }
    }

    pub(crate) fn bypass(&self) -> Bypass {
        let mode = self.mode().filter(|mode| !self.habits().asking_modes.contains(mode));
        let mode = mode.map(|id| self.name_of_mode(id));
        Bypass { mode, files: self.agent_settings.loopholes.clone() }
    }
}
