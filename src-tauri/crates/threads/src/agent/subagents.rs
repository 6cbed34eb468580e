//! The sub-agents of one run of an agent, as their parent's actor knows them.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use agent_client_protocol::v1::schema::{
    IdleStopReason, SessionId, SessionUpdate, StateUpdate, SubagentUpdate, ToolCallUpdate,
};
use sightline_acp::merge_tool_update;
use sightline_locale::translate;
use sightline_model::{Entry, Error, SubagentState, ThreadId, ToolCall, title_from_message};
use sightline_store as store;

use crate::data::ThreadData;
use crate::data::transcript::Transcript;
use crate::services::ThreadServices;
use crate::subagent::event::SubagentEvent;

/// Dropping this value ends the sub-agents that are running.
pub(crate) struct Subagents {
    services: Arc<ThreadServices>,
    by_session: HashMap<SessionId, Subagent>,
}

struct Subagent {
    thread: ThreadId,
    is_running: bool,
    /// The calls that haven't ended, by id. A request for permission may leave out what they said.
    open_calls: HashMap<String, ToolCall>,
}

impl Subagents {
    pub fn new(services: Arc<ThreadServices>) -> Self {
        Self { services, by_session: HashMap::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.by_session.is_empty()
    }

    pub fn contains(&self, session: &SessionId) -> bool {
        self.by_session.contains_key(session)
    }

    pub fn running(&self) -> impl Iterator<Item = &SessionId> {
        let running = self.by_session.iter().filter(|(_, subagent)| subagent.is_running);
        running.map(|(session, _)| session)
    }

    pub fn have_open_calls(&self) -> bool {
        let mut subagents = self.by_session.values();
        subagents.any(|subagent| subagent.is_running && !subagent.open_calls.is_empty())
    }

    pub fn open_call(&self, session: &SessionId, id: &str) -> Option<&ToolCall> {
        self.by_session.get(session)?.open_calls.get(id)
    }

    /// Every call that hasn't ended, with its sub-agent's session.
    pub fn open_calls(&self) -> impl Iterator<Item = (SessionId, &ToolCall)> {
        self.by_session.iter().flat_map(|(session, subagent)| {
            subagent.open_calls.values().map(|call| (session.clone(), call))
        })
    }

    pub fn notify(&self, session: &SessionId, event: SubagentEvent) {
        if let Some(subagent) = self.by_session.get(session)
            && let Some(threads) = self.services.other_threads.upgrade()
        {
            threads.notify_subagent(&subagent.thread, event);
        }
    }

    /// Handles the agent's announcement of a sub-agent, or of a change in its title or state.
    pub async fn handle_update(&mut self, parent: &mut ThreadData, update: SubagentUpdate) {
        let session = update.session_id;
        let mut title = update.title.value().and_then(|title| title_from_message(title));
        if !self.contains(&session) {
            let parent_id = parent.header.id.clone();
            let name = session.to_string();
            let find = move |db: &_| store::threads::subagent(db, &parent_id, &name);
            let (thread, is_new) = match self.services.store.run(find).await {
                Ok(found) => found,
                Err(error) => return tracing::error!(%error, "a sub-agent was not stored"),
            };
            if is_new {
                let title = title.get_or_insert_with(|| translate("subagent-title", &[])).clone();
                let state = SubagentState::default();
                parent.transcript.push(Entry::Subagent { thread: thread.clone(), title, state });
            }
            let subagent = Subagent { thread, is_running: false, open_calls: HashMap::new() };
            self.by_session.insert(session.clone(), subagent);
        }
        if let Some(title) = title {
            self.notify(&session, SubagentEvent::Titled(title));
        }
        let Some((state, event)) = update.state.value().map(read_state) else { return };
        self.notify(&session, event);
        if let Some(subagent) = self.by_session.get_mut(&session) {
            subagent.is_running = state == SubagentState::Running;
            show_state(&mut parent.transcript, &subagent.thread, state);
        }
    }

    /// Passes a sub-agent's update on to its own thread. Returns the change to a call, if it is one.
    pub fn forward(
        &mut self,
        session: &SessionId,
        update: SessionUpdate,
        root: &Path,
    ) -> Option<ToolCallUpdate> {
        let change = match &update {
            SessionUpdate::ToolCall(call) => Some(ToolCallUpdate::from(call.clone())),
            SessionUpdate::ToolCallUpdate(change) => Some(change.clone()),
            _ => None,
        };
        self.notify(session, SubagentEvent::Update(Box::new(update)));
        let change = change?;
        let open_calls = &mut self.by_session.get_mut(session)?.open_calls;
        let id = change.tool_call_id.to_string();
        let call = open_calls.entry(id.clone()).or_insert(ToolCall { id, ..ToolCall::default() });
        merge_tool_update(call, change.clone(), root);
        open_calls.retain(|_, call| call.is_open());
        Some(change)
    }
}

impl Drop for Subagents {
    fn drop(&mut self) {
        for session in self.running() {
            self.notify(session, SubagentEvent::Interrupted);
        }
    }
}

/// Updates the sub-agent's entry in its parent's transcript.
fn show_state(transcript: &mut Transcript, subagent: &ThreadId, state: SubagentState) {
    let position = transcript.backwards().find_map(|(position, entry)| match entry {
        Entry::Subagent { thread, .. } if thread == subagent => Some(position),
        _ => None,
    });
    if let Some(position) = position
        && let Some(Entry::Subagent { state: shown, .. }) = transcript.edit(position)
    {
        *shown = state;
    }
}

fn read_state(state: &StateUpdate) -> (SubagentState, SubagentEvent) {
    let stop_reason = match state {
        StateUpdate::Running(_) => return (SubagentState::Running, SubagentEvent::Working),
        StateUpdate::RequiresAction(_) => return (SubagentState::Running, SubagentEvent::Waiting),
        StateUpdate::Idle(idle) => idle.stop_reason.as_ref(),
        _ => None,
    };
    match stop_reason {
        Some(IdleStopReason::Cancelled) => (SubagentState::Stopped, SubagentEvent::Stopped),
        Some(IdleStopReason::Error(failure)) => {
            let message = failure.error.as_ref().map(|error| error.message.clone());
            let error = Error::SubagentFailed { cause: message.unwrap_or_default().into() };
            (SubagentState::Failed, SubagentEvent::Failed(error))
        }
        _ => (SubagentState::Finished, SubagentEvent::Finished),
    }
}
