//! The guardrails that hold for one thread, and the agent's own settings that get round them.

use std::collections::BTreeMap;
use std::sync::Arc;

use futures::FutureExt;
use futures::future::BoxFuture;
use sightline_acp::{OwnRules, PLAN_MODE, Quirks, SandboxOrder, SettingsLocations};
use sightline_guard::{Guardrails, Oversight, Rules, ToolRequest};
use sightline_mcp::Affinity;
use sightline_model::{
    Choice, ChoiceKind, Error, GrantKind, Result, ThreadKind, ThreadSubject, Verdict,
};
use sightline_prompt::{environment_id, read_chat_context};
use sightline_risk::{Rating, Tier};
use sightline_store as store;
use sightline_support::{blocking, now};

use crate::data::options::AgentOptions;
use crate::data::{Header, ThreadData};
use crate::observer::ThreadEvent;
use crate::sandbox::types::{SandboxAnswer, SandboxState};
use crate::services::ThreadServices;
use crate::view::types::Bypass;

const PRODUCTION_GRANT_MILLISECONDS: i64 = 30 * 60 * 1000;

pub(crate) struct Guard {
    services: Arc<ThreadServices>,
    /// The project's guardrails as they were last read, or `None` until something needs them.
    guardrails: Option<Guardrails>,
    /// Where the agent that was last started reads its settings.
    agent_locations: Option<SettingsLocations>,
    /// The settings files that let that agent act unasked. An agent may keep what it read at its
    /// start, so a file stays listed until the next start.
    loopholes: Vec<String>,
}

pub(crate) struct LoadedRules {
    pub rules: Rules,
    /// These rules have just made the thread's environment one of production.
    pub entered_production: bool,
}

/// What the user chose with "Always allow".
pub(crate) struct NewGrant {
    pub patterns: Vec<String>,
    pub whole_project: bool,
}

/// The verdict and the rating of each request, in the order of the requests.
pub(crate) type Ratings = Vec<(Verdict, Rating)>;

impl Guard {
    pub fn new(services: Arc<ThreadServices>) -> Self {
        Self { services, guardrails: None, agent_locations: None, loopholes: Vec::new() }
    }

    pub fn guardrails(&self) -> Option<&Guardrails> {
        self.guardrails.as_ref()
    }

    async fn read_rules(&self, header: &Header) -> Result<Rules> {
        let data_folder = &self.services.launcher.config().data;
        let rules =
            Rules::load(&self.services.store, data_folder, &header.project, &header.id).await?;
        self.services.sandbox.set_rules(&rules, header);
        Ok(rules)
    }

    /// Reads the rules for the sandbox alone. An error leaves those as they are.
    pub async fn refresh_sandbox(&self, header: &Header) {
        if let Err(error) = self.read_rules(header).await {
            tracing::error!(%error, "a project's guardrails were not read");
        }
    }

    /// Describes the sandbox for an agent that is about to start.
    pub async fn order_sandbox(&self, header: &Header) -> Result<SandboxOrder> {
        self.read_rules(header).await?;
        Ok(self.services.sandbox.order())
    }

    /// Returns `None` for a thread that runs no agent of its own in a project.
    pub fn sandbox_state(&self, header: &Header, agent_runs: bool) -> Option<SandboxState> {
        let has_agent = header.place != ThreadKind::Shell && header.parent.is_none();
        has_agent.then(|| self.services.sandbox.state(agent_runs))
    }

    pub async fn answer_sandbox(
        &self,
        header: &Header,
        id: u32,
        answer: SandboxAnswer,
    ) -> Result<()> {
        let keeper = &self.services.sandbox;
        let whole_project = answer == SandboxAnswer::Project;
        if let Some(verdict) = keeper.command_verdict(id, answer != SandboxAnswer::Deny)? {
            if whole_project || answer == SandboxAnswer::Chat {
                let grant = NewGrant { patterns: verdict.grants, whole_project };
                self.grant(header, GrantKind::Outside, grant, verdict.production).await?;
            }
            keeper.settle_command(id, answer != SandboxAnswer::Deny);
            return Ok(());
        }
        if matches!(answer, SandboxAnswer::Deny | SandboxAnswer::Once) {
            return keeper.answer(id, answer);
        }
        let offer = keeper.offer(id)?;
        let grant = NewGrant { patterns: vec![offer.target.clone()], whole_project };
        self.grant(header, offer.kind, grant, offer.production).await?;
        keeper.note_granted(&offer);
        self.read_rules(header).await.map(drop)
    }

    /// Gives a verdict to each command of a terminal UI that has come to the way out.
    pub async fn rate_waiting_commands(&self, data: &ThreadData) {
        let keeper = &self.services.sandbox;
        let (ids, requests) = keeper.unrated_commands();
        if ids.is_empty() {
            return;
        }
        let Ok(rules) = self.read_rules(&data.header).await else {
            return ids.into_iter().for_each(|id| keeper.settle_command(id, false));
        };
        let ratings = self.rate(rules, data, None, &[], requests).await;
        for (id, (verdict, _)) in ids.into_iter().zip(ratings) {
            keeper.set_verdict(id, verdict);
        }
    }

    /// Reads the project's rules, and updates whether the thread is in production.
    pub async fn load_rules(&mut self, header: &mut Header) -> Result<LoadedRules> {
        let rules = self.read_rules(header).await?;
        let production = rules.environment_of(&header.subject).1 == Tier::Prod;
        let entered_production = production && !header.subject.production;
        header.subject.production = production;
        self.guardrails = Some(rules.shown.clone());
        Ok(LoadedRules { rules, entered_production })
    }

    /// Rates requests by `rules`, and by the agent's own settings, `mode` and `choices`. Rating
    /// can walk large folders, so the future borrows nothing and the actor needn't wait for it.
    pub fn rate(
        &self,
        mut rules: Rules,
        data: &ThreadData,
        mode: Option<&str>,
        choices: &[Choice],
        requests: Vec<ToolRequest>,
    ) -> BoxFuture<'static, Ratings> {
        let plans =
            |choice: &Choice| choice.kind == ChoiceKind::Other && choice.current == PLAN_MODE;
        let oversight = self.agent_locations.clone().map(|locations| Oversight {
            quirks: data.options.quirks(),
            locations,
            mode: mode.map(str::to_owned),
            is_planning: mode == Some(PLAN_MODE) || choices.iter().any(plans),
        });
        rules.sandboxed = self.services.sandbox.sandboxed_agent();
        rules.conceals = self.services.sandbox.concealment();
        let subject = data.header.subject.clone();
        let root = data.header.root().to_owned();
        let home = self.services.launcher.spawner().home().to_owned();
        let coverage = self.services.history.coverage(&root);
        let rate_all = move || {
            let by_rules =
                |asked: &ToolRequest| rules.judge(asked, &subject, &root, &home, &coverage);
            let rate_one = |asked| match &oversight {
                Some(oversight) => oversight.judge(asked, by_rules),
                None => by_rules(&asked),
            };
            requests.into_iter().map(rate_one).collect()
        };
        blocking(rate_all).boxed()
    }

    /// Stores a grant. In production it holds only for this chat, and expires.
    pub async fn grant(
        &self,
        header: &Header,
        kind: GrantKind,
        grant: NewGrant,
        production: bool,
    ) -> Result<()> {
        if production && grant.whole_project {
            return Err(Error::GrantOnlyForChat);
        }
        let project = header.project.id;
        let thread = (!grant.whole_project).then(|| header.id.clone());
        let expires = production.then(|| now() + PRODUCTION_GRANT_MILLISECONDS);
        let write = move |db: &_| {
            for pattern in &grant.patterns {
                store::guardrails::grant(db, (project, thread.as_ref()), kind, pattern, expires)?;
            }
            Ok(())
        };
        self.services.store.run(write).await?;
        self.services.observer.emit(ThreadEvent::CardsChanged);
        if let Some(threads) = self.services.other_threads.upgrade() {
            threads.notify_rules_changed();
        }
        Ok(())
    }

    /// The tools that the project's file offers for the thread's object, read anew.
    pub async fn affinity(&self, header: &Header) -> Result<Option<Affinity>> {
        let context = header.subject.context.as_ref();
        let Some(object_type) = context.and_then(|context| context.object_type.clone()) else {
            return Ok(None);
        };
        let rules = self.read_rules(header).await?;
        let tools = rules.policy.affinity(&object_type).map(<[_]>::to_vec);
        Ok(tools.map(|tools| Affinity { object_type, tools }))
    }

    /// Like `affinity`, but rules that can't be read offer no tool.
    pub async fn affinity_in_force(&self, header: &Header) -> Option<Affinity> {
        let no_tools = Affinity { object_type: String::new(), tools: Vec::new() };
        self.affinity(header).await.unwrap_or(Some(no_tools))
    }

    /// Call this when the agent has started, and before it gets a prompt.
    pub async fn read_agent_settings(&mut self, data: &ThreadData) {
        let launcher = &self.services.launcher;
        let quirks = data.options.quirks();
        let mut locations = SettingsLocations {
            root: data.header.root().to_owned(),
            home: launcher.spawner().home().to_owned(),
            environment: launcher.environment().await,
            args: Vec::new(),
        };
        // The user's settings can give a known agent variables and arguments that lead to more files.
        if quirks.rules.is_some()
            && let Ok((agent, environment)) = launcher.describe(data.options.agent()).await
        {
            locations.environment = environment;
            locations.args = agent.args;
        }
        self.agent_locations = Some(locations);
        self.loopholes = self.read_loopholes(quirks).await;
    }

    pub fn forget_agent_settings(&mut self) {
        self.agent_locations = None;
        self.loopholes.clear();
    }

    /// Adds the loopholes that have appeared since the agent started. Returns whether a known one
    /// has been closed on disk.
    pub async fn refresh_loopholes(&mut self, quirks: &'static Quirks) -> bool {
        let current = self.read_loopholes(quirks).await;
        let one_is_closed = self.loopholes.iter().any(|file| !current.contains(file));
        self.loopholes.extend(current);
        self.loopholes.sort();
        self.loopholes.dedup();
        one_is_closed
    }

    async fn read_loopholes(&self, quirks: &'static Quirks) -> Vec<String> {
        let Some(locations) = self.agent_locations.clone() else { return Vec::new() };
        blocking(move || OwnRules::read(quirks, &locations).loopholes).await
    }

    /// Why an agent in `mode` may act without asking.
    pub fn bypass(&self, options: &AgentOptions, mode: Option<&str>) -> Bypass {
        let mode = mode.filter(|mode| !options.is_asking_mode(mode));
        Bypass { mode: mode.map(|mode| options.mode_name(mode)), files: self.loopholes.clone() }
    }
}

pub(crate) fn set_environment(subject: &mut ThreadSubject, id: Option<String>) -> Result<()> {
    let invalid = || Error::ContextInvalid { parts: "envId".into() };
    subject.environment = id.map(|id| environment_id(&id).ok_or_else(invalid)).transpose()?;
    Ok(())
}

/// The keys of `parts` are the names of a link's parameters. With no parts, the context is cleared.
pub(crate) fn set_context(
    subject: &mut ThreadSubject,
    parts: BTreeMap<String, String>,
) -> Result<()> {
    let (context, malformed) = read_chat_context(parts);
    if !malformed.is_empty() {
        return Err(Error::ContextInvalid { parts: malformed.join(", ") });
    }
    subject.context = context;
    subject.left_out.clear();
    Ok(())
}
