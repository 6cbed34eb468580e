//! A chat's link to its agent: whether one runs, why none does, and when one is started again.

use std::sync::Arc;

use sightline_acp::{
    AgentEvent, ConnectionOptions, Finding, ReadySession, SandboxOrder, ServerAccess,
    TerminalPeriod, trust,
};
use sightline_model::{Choice, Error, ErrorInfo, Result, SentContext};
use sightline_store as store;

use crate::agent::backoff::ReconnectBackoff;
use crate::agent::running::RunningAgent;
use crate::agent::servers::{AgentServers, ServersEvent};
use crate::agent::subagents::Subagents;
use crate::data::options::AgentOptions;
use crate::data::session::SessionState;
use crate::data::{Header, ThreadData};
use crate::guard::Guard;
use crate::sandbox::keeper::SandboxKeeper;
use crate::services::ThreadServices;
use crate::view::state::LiveAgent;

pub(crate) struct AgentLink {
    services: Arc<ThreadServices>,
    state: LinkState,
    servers: AgentServers,
    backoff: ReconnectBackoff,
    /// Why the agent didn't start, when no turn was there to show that.
    error: Option<ErrorInfo>,
    /// The agent failed to restore the session when it last started.
    restore_failed: bool,
}

enum LinkState {
    Stopped,
    /// The agent doesn't start until the user has accepted these parts of the project.
    Untrusted(Vec<Finding>),
    Running(Box<RunningAgent>),
}

pub(crate) enum LinkEvent {
    Agent(AgentEvent),
    Servers(ServersEvent),
    ReconnectDue,
}

impl AgentLink {
    pub fn new(services: Arc<ThreadServices>) -> Self {
        Self {
            services,
            state: LinkState::Stopped,
            servers: AgentServers::default(),
            backoff: ReconnectBackoff::default(),
            error: None,
            restore_failed: false,
        }
    }

    /// The agent, if it runs or is starting.
    pub fn agent(&self) -> Option<&RunningAgent> {
        match &self.state {
            LinkState::Running(agent) => Some(agent),
            _ => None,
        }
    }

    pub fn agent_mut(&mut self) -> Option<&mut RunningAgent> {
        match &mut self.state {
            LinkState::Running(agent) => Some(agent),
            _ => None,
        }
    }

    /// What the agent said of itself, once its session is open.
    pub fn ready(&self) -> Option<&ReadySession> {
        self.agent()?.ready()
    }

    pub fn is_ready(&self) -> bool {
        self.ready().is_some()
    }

    pub fn is_untrusted(&self) -> bool {
        matches!(self.state, LinkState::Untrusted(_))
    }

    pub fn servers(&self) -> &AgentServers {
        &self.servers
    }

    pub fn servers_mut(&mut self) -> &mut AgentServers {
        &mut self.servers
    }

    pub fn sandbox(&self) -> &Arc<SandboxKeeper> {
        &self.services.sandbox
    }

    pub fn subagents(&self) -> Option<&Subagents> {
        self.agent().map(RunningAgent::subagents)
    }

    pub fn has_running_subagents(&self) -> bool {
        self.subagents().is_some_and(|subagents| subagents.running().next().is_some())
    }

    pub fn agent_name(&self) -> String {
        self.ready().map(|ready| ready.agent_name.clone()).unwrap_or_default()
    }

    /// Only the built-in agent is believed about what its tools do.
    pub fn is_built_in(&self) -> bool {
        self.ready().is_some_and(|ready| ready.built_in)
    }

    /// The connection's age in seconds, which is the clock for every time limit.
    pub fn now(&self) -> u32 {
        self.agent().map_or(0, RunningAgent::age)
    }

    /// Whether the running agent has the stored session open.
    pub fn has_open(&self, session: &SessionState) -> bool {
        self.ready().is_some_and(|ready| Some(ready.session.as_str()) == session.id())
    }

    /// Whether the conversation would be lost if the agent were stopped.
    pub fn would_forget(&self, session: &SessionState) -> bool {
        self.has_open(session) && self.ready().is_some_and(|ready| !ready.can_restore)
    }

    /// What the conversation has received. An agent that isn't running is expected to resume it.
    pub fn sent_context(&self, session: &SessionState) -> SentContext {
        if !self.is_ready() || self.has_open(session) {
            session.sent_context()
        } else {
            SentContext::default()
        }
    }

    pub fn live_state(&self) -> LiveAgent {
        let agent = self.agent();
        LiveAgent {
            is_running: agent.is_some(),
            connecting: self.backoff.connection_state(agent.is_some() && !self.is_ready()),
            error: self.error.clone(),
            untrusted: match &self.state {
                LinkState::Untrusted(findings) => findings.clone(),
                _ => Vec::new(),
            },
            own_mode: agent.and_then(RunningAgent::own_mode).map(str::to_owned),
            rejected_choices: self.rejected_choices().to_vec(),
            account: agent.and_then(RunningAgent::account).cloned(),
        }
    }

    /// Waits for the reconnection timer, and with `listens` for the next event of the agent's
    /// or the gateway's. The gateway goes first, so that a call has ended before its turn does.
    pub async fn next_event(&mut self, listens: bool) -> LinkEvent {
        match &mut self.state {
            LinkState::Running(agent) if listens => tokio::select! {
                biased;
                event = self.servers.next_event() => LinkEvent::Servers(event),
                event = agent.next_event() => LinkEvent::Agent(event),
            },
            _ => {
                self.backoff.due().await;
                LinkEvent::ReconnectDue
            }
        }
    }

    /// Starts the agent, unless it runs or the project holds something that the user hasn't trusted.
    pub async fn start(&mut self, data: &ThreadData, guard: &Guard) -> Result<()> {
        self.backoff.clear_timer();
        if self.agent().is_some_and(RunningAgent::has_unusable_model) {
            self.stop();
        }
        if self.agent().is_some() {
            return Ok(());
        }
        let home = self.services.launcher.spawner().home();
        let findings = trust::pending(&self.services.store, &data.header.project, home).await?;
        if !findings.is_empty() {
            self.servers.close();
            self.state = LinkState::Untrusted(findings);
            return Ok(());
        }
        let sandbox = guard.order_sandbox(&data.header).await?;
        let servers = self.servers.open(&self.services.launcher, &data.header);
        let connection =
            self.services.connector.connect(self.opening(data, servers, sandbox).await);
        let subagents = Subagents::new(self.services.clone());
        self.state = LinkState::Running(Box::new(RunningAgent::new(connection, subagents)));
        self.error = None;
        Ok(())
    }

    async fn opening(
        &self,
        data: &ThreadData,
        servers: Arc<ServerAccess>,
        sandbox: SandboxOrder,
    ) -> ConnectionOptions {
        let stored = data.options.stored();
        ConnectionOptions {
            thread: data.header.id.clone(),
            project: data.header.project.id,
            agent: stored.id.clone(),
            folder: data.header.root().to_owned(),
            session: data.session.id().map(str::to_owned),
            may_start_over: self.restore_failed && !self.backoff.has_tried(),
            terminal_period: self.terminal_visit(data.session.in_terminal_since()).await,
            process_slot: self.services.process_slot.clone(),
            mode: stored.chosen_mode.clone(),
            chosen: stored.chosen.clone(),
            last_offered: (stored.modes.clone(), stored.choices.clone()),
            servers,
            sandbox,
            log: self.services.log.clone(),
        }
    }

    /// What the agent needs to find a session that was begun in its terminal UI.
    async fn terminal_visit(&self, since: Option<i64>) -> Option<TerminalPeriod> {
        let since = since?;
        match self.services.store.run(store::threads::sessions).await {
            Ok(stored) => {
                let own = self.services.launcher.opened_sessions();
                Some(TerminalPeriod { since, taken: own.into_iter().chain(stored).collect() })
            }
            Err(error) => {
                tracing::warn!(%error, "the stored sessions were not read");
                None
            }
        }
    }

    /// Takes over what the agent offers, now that its session is open.
    pub fn set_ready(&mut self, options: &mut AgentOptions, ready: ReadySession) {
        self.restore_failed = false;
        options.adopt_offers(&ready);
        if let Some(agent) = self.agent_mut() {
            agent.set_ready(options, ready);
        }
    }

    fn take_agent(&mut self) -> Option<RunningAgent> {
        match std::mem::replace(&mut self.state, LinkState::Stopped) {
            LinkState::Running(agent) => Some(*agent),
            other => {
                self.state = other;
                None
            }
        }
    }

    /// Ends the agent, if one runs.
    pub fn stop(&mut self) {
        self.take_agent();
        self.servers.close();
    }

    /// Ends the agent, and keeps its MCP servers running for its next start.
    pub fn stop_for_restart(&mut self) {
        self.take_agent();
    }

    /// Ends the agent and forgets its errors, because another is to take its place.
    pub fn reset(&mut self) {
        self.stop();
        self.error = None;
        self.reset_backoff();
    }

    pub fn reset_backoff(&mut self) {
        self.backoff = ReconnectBackoff::default();
    }

    /// Kills the agent if the project has come to hold something untrusted. Call this before a
    /// turn, and before ending the agent: on its way out it would run a script that has changed.
    pub async fn kill_if_untrusted(&mut self, header: &Header) {
        let home = self.services.launcher.spawner().home();
        if self.agent().is_some()
            && trust::check(&self.services.store, &header.project, home).await.is_err()
            && let Some(agent) = self.take_agent()
        {
            agent.kill().await;
            self.servers.close();
        }
    }

    /// Learns from an error of the agent's for its next start. Unless a turn `is_showing` the
    /// error, an agent that couldn't start shows it in the thread's state.
    pub fn note_error(&mut self, options: &mut AgentOptions, error: &Error, is_showing: bool) {
        self.restore_failed = matches!(error, Error::AgentRestoreFailed { .. });
        if matches!(error, Error::AgentSignedOut { .. }) {
            self.sandbox().note_signed_out();
        }
        let refused_mode = matches!(error, Error::AgentModeFailed { .. });
        if refused_mode {
            // Without a return to the mode that asks, every later start would fail the same way.
            options.choose_mode(None);
        }
        if !is_showing {
            self.error = (refused_mode || !self.is_ready()).then(|| error.clone().into());
        }
    }

    /// Lets go of an agent that has gone. One that died in a conversation is started again soon.
    pub fn handle_exit(&mut self, session: &SessionState, error: Error) {
        let had_started = self.is_ready() || self.backoff.has_tried();
        self.stop();
        let died = matches!(
            error,
            Error::AgentExited { .. }
                | Error::AgentDisconnected { .. }
                | Error::AgentStartTimedOut { .. }
        );
        if died && had_started && session.has_begun() {
            self.error = if self.backoff.schedule() { None } else { Some(error.into()) };
        }
    }

    /// Shows what is wrong with the built-in agent's model, if anything is.
    pub fn set_model_error(&mut self, error: Option<Error>) {
        if let Some(agent) = self.agent_mut() {
            agent.set_model_unusable(error.is_some());
            self.error = error.map(ErrorInfo::from);
        }
    }

    /// Why the agent didn't start. A running agent withdraws its own error, so that one is left out.
    pub fn start_error(&self) -> Option<&ErrorInfo> {
        self.error.as_ref().filter(|_| self.agent().is_none())
    }

    pub fn clear_error(&mut self) {
        self.error = None;
    }

    /// The mode that the agent is in, or will start in.
    pub fn mode<'a>(&'a self, options: &'a AgentOptions) -> Option<&'a str> {
        self.agent().and_then(RunningAgent::own_mode).or(options.mode())
    }

    /// In production, only a mode that is known to ask can be chosen.
    pub fn choose_mode(&mut self, data: &mut ThreadData, mode: String) -> Result<()> {
        if data.header.subject.production && !data.options.is_asking_mode(&mode) {
            return Err(Error::ModeNeedNotAsk { mode: data.options.mode_name(&mode) });
        }
        self.set_mode(&mut data.options, mode);
        Ok(())
    }

    fn set_mode(&mut self, options: &mut AgentOptions, mode: String) {
        if let Some(agent) = self.agent_mut() {
            agent.set_mode(mode.clone());
        }
        options.choose_mode(Some(mode));
    }

    /// Leaves a mode that isn't known to ask, if the agent offers one that is.
    pub fn return_to_asking(&mut self, options: &mut AgentOptions) {
        if let Some(mode) = options.asking_mode_instead_of(self.mode(options)) {
            self.set_mode(options, mode);
        }
    }

    /// Notes a mode that the agent went into by itself. In production it is sent back to asking.
    pub fn note_own_mode(&mut self, data: &mut ThreadData, mode: Option<String>) {
        if let (Some(agent), Some(mode)) = (self.agent_mut(), mode) {
            agent.note_own_mode(mode);
        }
        if data.header.subject.production {
            self.return_to_asking(&mut data.options);
        }
    }

    /// Call this when a plan is approved. The running agent keeps its mode until it reports
    /// another, and its next start doesn't go back to planning.
    pub fn leave_planning(&mut self, data: &mut ThreadData) {
        let mode = self.mode(&data.options).map(str::to_owned);
        self.note_own_mode(data, mode);
        data.options.leave_planning();
    }

    pub fn choose(&mut self, options: &mut AgentOptions, id: String, value: String) {
        options.choose(id.clone(), value.clone());
        if let Some(agent) = self.agent_mut() {
            agent.choose(id, value, options.stored().choices.clone());
        }
    }

    pub fn choices(&self, options: &AgentOptions) -> Vec<Choice> {
        options.choices(self.rejected_choices())
    }

    fn rejected_choices(&self) -> &[String] {
        self.agent().map_or(&[], RunningAgent::rejected_choices)
    }
}
