//! One run of an agent, and what lasts only as long as its process.

use std::collections::VecDeque;
use std::time::Duration;

use agent_client_protocol::v1::schema::ContentBlock;
use sightline_acp::{Account, AgentCommand, AgentEvent, ReadySession};
use sightline_model::{Choice, Error, ToolKind};
use tokio::time::Instant;

use crate::agent::connection::AgentConnection;
use crate::agent::replay::Replay;
use crate::agent::subagents::Subagents;
use crate::agent::volume::Volume;
use crate::agent::work_sign::WorkSign;
use crate::data::ThreadData;
use crate::data::options::AgentOptions;
use crate::data::transcript::Transcript;

/// An agent holds hundreds of megabytes, so it is stopped after this long with nothing to do.
const IDLE_SECONDS: u32 = 10 * 60;
/// The shorter limit for an agent that was only started because its tab was looked at.
const UNUSED_SECONDS: u32 = 2 * 60;
/// What an agent sends this soon after a turn's end is taken for the rest of that turn.
const AFTERMATH: Duration = Duration::from_millis(500);

pub(crate) struct RunningAgent {
    connection: Box<dyn AgentConnection>,
    phase: Phase,
    subagents: Subagents,
    volume: Volume,
    account: Option<Account>,
    /// A mode that the agent went into by itself.
    own_mode: Option<String>,
    /// The ids of the choices that the agent failed to take. The next start tries them again.
    rejected_choices: Vec<String>,
    /// The ids of the choices that the agent has yet to answer, in order.
    unanswered_choices: VecDeque<String>,
    /// How many tokens of the model's window were in use when the agent last said.
    tokens: u64,
    /// The connection's age when the user or the agent last did anything.
    last_used: u32,
    was_prompted: bool,
    last_turn_end: Option<TurnEnd>,
    ran_commands: bool,
    /// The built-in agent can't use its model. Only a new start checks the model again.
    has_unusable_model: bool,
}

enum Phase {
    /// The agent is opening its session, and may replay the conversation meanwhile.
    Starting(Replay),
    Ready(Box<ReadySession>),
}

#[derive(Clone, Copy)]
struct TurnEnd {
    at: Instant,
    was_stopped: bool,
}

impl RunningAgent {
    pub fn new(connection: Box<dyn AgentConnection>, subagents: Subagents) -> Self {
        Self {
            connection,
            phase: Phase::Starting(Replay::default()),
            subagents,
            volume: Volume::default(),
            account: None,
            own_mode: None,
            rejected_choices: Vec::new(),
            unanswered_choices: VecDeque::new(),
            tokens: 0,
            last_used: 0,
            was_prompted: false,
            last_turn_end: None,
            ran_commands: false,
            has_unusable_model: false,
        }
    }

    pub async fn next_event(&mut self) -> AgentEvent {
        // A connection ends without a last event only if its task has panicked.
        self.connection
            .next_event()
            .await
            .unwrap_or(AgentEvent::Disconnected(Error::ThreadPanicked))
    }

    pub fn age(&self) -> u32 {
        self.connection.age()
    }

    pub fn event_not_before(&self) -> i64 {
        self.connection.event_not_before()
    }

    pub fn stderr(&self) -> String {
        self.connection.stderr()
    }

    pub async fn kill(self) {
        self.connection.kill().await;
    }

    pub fn ready(&self) -> Option<&ReadySession> {
        match &self.phase {
            Phase::Starting(_) => None,
            Phase::Ready(ready) => Some(ready),
        }
    }

    pub fn replay_mut(&mut self) -> Option<&mut Replay> {
        match &mut self.phase {
            Phase::Starting(replay) => Some(replay),
            Phase::Ready(_) => None,
        }
    }

    pub fn set_ready(&mut self, options: &mut AgentOptions, ready: ReadySession) {
        self.rejected_choices = ready
            .choices_failed
            .iter()
            .filter(|(_, error)| matches!(error, Error::ChoiceFailed { .. }))
            .map(|(id, _)| id.clone())
            .collect();
        self.adopt_choices(options, ready.choices.clone());
        self.phase = Phase::Ready(Box::new(ready));
    }

    /// Takes the reasons why some of the user's choices didn't hold at the start.
    pub fn take_choice_errors(&mut self) -> Vec<Error> {
        let Phase::Ready(ready) = &mut self.phase else { return Vec::new() };
        ready.choices_failed.drain(..).map(|(_, error)| error).collect()
    }

    pub fn subagents(&self) -> &Subagents {
        &self.subagents
    }

    pub fn subagents_mut(&mut self) -> &mut Subagents {
        &mut self.subagents
    }

    pub fn account(&self) -> Option<&Account> {
        self.account.as_ref()
    }

    pub fn set_account(&mut self, account: Account) {
        self.account = Some(account);
    }

    pub fn has_unusable_model(&self) -> bool {
        self.has_unusable_model
    }

    pub fn set_model_unusable(&mut self, is_unusable: bool) {
        self.has_unusable_model = is_unusable;
    }

    pub fn own_mode(&self) -> Option<&str> {
        self.own_mode.as_deref()
    }

    pub fn note_own_mode(&mut self, mode: String) {
        self.own_mode = Some(mode);
    }

    pub fn set_mode(&mut self, mode: String) {
        self.connection.send(AgentCommand::SetMode(mode));
        self.own_mode = None;
    }

    pub fn rejected_choices(&self) -> &[String] {
        &self.rejected_choices
    }

    /// `choices` is how all the choices stand.
    pub fn choose(&mut self, id: String, value: String, choices: Vec<Choice>) {
        self.rejected_choices.retain(|rejected| *rejected != id);
        self.unanswered_choices.push_back(id.clone());
        self.connection.send(AgentCommand::Choose { id, value, choices });
    }

    /// What the agent says before it has answered a choice says nothing about that choice.
    pub fn adopt_choices(&self, options: &mut AgentOptions, choices: Vec<Choice>) {
        options.adopt_choices(choices, |id| {
            self.rejected_choices.contains(id) || self.unanswered_choices.contains(id)
        });
    }

    /// Handles the answer to the oldest choice: how the choices stand, or which one failed and why.
    pub fn handle_choice_answer(
        &mut self,
        data: &mut ThreadData,
        answer: Result<Vec<Choice>, (String, Error)>,
    ) {
        self.unanswered_choices.pop_front();
        match answer {
            Ok(choices) => self.adopt_choices(&mut data.options, choices),
            Err((id, error)) => {
                data.options.revert_choice(&id);
                data.transcript.push_warning(error);
            }
        }
    }

    /// Notes how many tokens the model holds. Returns whether the agent has compacted the
    /// conversation: not every agent announces that, but nothing else halves the count.
    pub fn note_tokens(&mut self, used: u64) -> bool {
        used > 0 && used < std::mem::replace(&mut self.tokens, used) / 2
    }

    pub fn prompt(&mut self, blocks: Vec<ContentBlock>) {
        self.was_prompted = true;
        self.reset_volume();
        self.connection.send(AgentCommand::Prompt(blocks));
    }

    pub fn cancel(&self) {
        self.connection.send(AgentCommand::Cancel);
        // Cancelling a session spares the sub-agents that it runs in the background.
        for session in self.subagents.running() {
            self.connection.send(AgentCommand::CancelSubagent(session.clone()));
        }
    }

    pub fn reset_volume(&mut self) {
        self.volume = Volume::default();
    }

    /// Fails if `event` is more than the agent may send in a turn. A replay doesn't count.
    pub fn count_volume(&mut self, event: &AgentEvent) -> Result<(), Error> {
        let Phase::Ready(ready) = &self.phase else { return Ok(()) };
        self.volume.add(event);
        match self.volume.exceeded_limit() {
            Some((what, limit)) => {
                Err(Error::AgentFlooded { agent: ready.agent_name.clone(), what, limit })
            }
            None => Ok(()),
        }
    }

    pub fn note_turn_end(&mut self, transcript: &Transcript, was_stopped: bool) {
        self.last_turn_end = Some(TurnEnd { at: Instant::now(), was_stopped });
        let mut kinds = transcript.calls().map(|(_, call)| call.kind);
        self.ran_commands |= kinds.any(|kind| matches!(kind, ToolKind::Execute | ToolKind::Other));
    }

    /// Whether `sign`, coming between turns, means that the agent has woken by itself.
    pub fn has_woken(&self, sign: WorkSign) -> bool {
        let aftermath = self.last_turn_end.filter(|end| end.at.elapsed() < AFTERMATH);
        if aftermath.is_some_and(|end| end.was_stopped) {
            return false;
        }
        match sign {
            WorkSign::Request => true,
            // Before its first prompt an agent only replays, or remarks on its own start.
            WorkSign::StartMark | WorkSign::Call | WorkSign::Subagent => self.was_prompted,
            WorkSign::Words => self.was_prompted && aftermath.is_none(),
            WorkSign::EndMark | WorkSign::Other => false,
        }
    }

    pub fn note_use(&mut self) {
        self.last_used = self.age();
    }

    /// Whether the agent is ready, and has gone unused for long enough to be stopped.
    pub fn is_idle(&self) -> bool {
        let limit = if self.was_prompted { IDLE_SECONDS } else { UNUSED_SECONDS };
        self.ready().is_some() && self.age() >= self.last_used + limit
    }

    /// Whether a sub-agent or a background command still runs.
    pub async fn has_background_work(&self) -> bool {
        let may_have_jobs = self.ran_commands || !self.subagents.is_empty();
        self.subagents.running().next().is_some()
            || may_have_jobs && self.connection.has_new_processes().await
    }
}
