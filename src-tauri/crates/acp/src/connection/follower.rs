//! Watches an outside agent's commands for processes that they leave running.
//!
//! The follower stands between the agent and its thread. It adds the process to the update that ends
//! a call. Where an agent leaves such a call open, the follower ends it, so that it counts as running
//! neither for the turn nor for undo, and sends the later output to the process's log.

use std::collections::{HashMap, VecDeque};
use std::path::Path;
use std::sync::Arc;

use agent_client_protocol::v1::schema::{
    Meta, SessionId, SessionUpdate, ToolCallId, ToolCallStatus, ToolCallUpdate,
    ToolCallUpdateFields, ToolKind,
};
use futures::future::BoxFuture;
use serde_json::json;
use sightline_model::ToolCall;
use sightline_processes::{AdoptedProcess, CallProgress};

use crate::connection::process_tree::{AgentProcesses, command_of};
use crate::messages::event::AgentEvent;
use crate::messages::tool_update::{merge_tool_update, streamed_output};

/// An agent needn't end a call that was denied, so only this many of the latest are followed.
const MAX_OPEN_COMMANDS: usize = 32;

/// A sub-agent may use the same ids as its parent.
type CallKey = (SessionId, ToolCallId);

pub(super) struct ProcessFollower {
    processes: Arc<AgentProcesses>,
    /// The calls that run a command and haven't ended, oldest first.
    open: VecDeque<OpenCommand>,
    /// The calls that the follower has ended, and the agent hasn't.
    detached: HashMap<CallKey, DetachedCommand>,
    searches: VecDeque<PendingSearch>,
    /// The event that waits for the searches.
    held: Option<AgentEvent>,
}

struct OpenCommand {
    key: CallKey,
    call: ToolCall,
    /// The earliest time at which it can have begun, in milliseconds since 1970.
    since: i64,
}

struct DetachedCommand {
    process: AdoptedProcess,
    /// Whether the call's turn still runs, so that its entry can take the outcome.
    is_in_turn: bool,
}

struct PendingSearch {
    /// The call, if it is open. Otherwise the held event ends it.
    open_call: Option<CallKey>,
    found: BoxFuture<'static, Option<AdoptedProcess>>,
}

impl ProcessFollower {
    pub fn new(processes: Arc<AgentProcesses>) -> Self {
        Self {
            processes,
            open: VecDeque::new(),
            detached: HashMap::new(),
            searches: VecDeque::new(),
            held: None,
        }
    }

    /// Takes the agent's next event, which came no earlier than `not_before`. Call this only after
    /// `next_event` has returned `None`.
    pub fn push(&mut self, event: AgentEvent, not_before: i64) {
        self.held =
            if self.processes.is_prompted() { self.follow(event, not_before) } else { Some(event) };
    }

    /// Returns the next event for the thread, or `None` if it has had them all. Dropping the future
    /// loses none.
    pub async fn next_event(&mut self) -> Option<AgentEvent> {
        while let Some(search) = self.searches.front_mut() {
            let found = (&mut search.found).await;
            let open_call = self.searches.pop_front().and_then(|search| search.open_call);
            match (found, open_call) {
                (Some(process), Some(key)) => return Some(self.detach(key, process)),
                (Some(process), None) => self.link_held_call(&process),
                (None, _) => {}
            }
        }
        let event = self.held.take()?;
        if let AgentEvent::TurnEnded(_) = event {
            self.open.clear();
            for command in self.detached.values_mut() {
                command.is_in_turn = false;
            }
        }
        Some(event)
    }

    /// Returns the event that the thread gets in place of this one.
    fn follow(&mut self, event: AgentEvent, not_before: i64) -> Option<AgentEvent> {
        match &event {
            AgentEvent::Update(session, update) => match &**update {
                SessionUpdate::ToolCall(call) => {
                    let key = (session.clone(), call.tool_call_id.clone());
                    self.detached.remove(&key);
                    if call.kind == ToolKind::Execute {
                        self.record(session, &call.clone().into(), not_before);
                    }
                    self.search_open(CallProgress::PassedOver, |open| {
                        open.0 == key.0 && *open != key
                    });
                }
                SessionUpdate::ToolCallUpdate(update) => {
                    let key = (session.clone(), update.tool_call_id.clone());
                    if self.detached.contains_key(&key) {
                        return self.follow_detached(key, update);
                    }
                    self.record(session, update, not_before);
                }
                _ => {}
            },
            // Some agents name the command only here.
            AgentEvent::PermissionRequested(session, update, _) => {
                self.record(session, update, not_before);
            }
            AgentEvent::TurnEnded(_) => self.search_open(CallProgress::Backgrounded, |_| true),
            _ => {}
        }
        Some(event)
    }

    /// Merges an update into its command, if it is one, and has a command that ends searched for.
    fn record(&mut self, session: &SessionId, update: &ToolCallUpdate, not_before: i64) {
        let key = (session.clone(), update.tool_call_id.clone());
        let is_known = self.open.iter().any(|open| open.key == key);
        if !is_known && update.fields.kind == Some(ToolKind::Execute) {
            self.open.drain(..self.open.len().saturating_sub(MAX_OPEN_COMMANDS));
            let call = ToolCall::default();
            self.open.push_back(OpenCommand { key: key.clone(), call, since: not_before });
        }
        let Some(index) = self.open.iter().position(|open| open.key == key) else { return };
        merge_tool_update(&mut self.open[index].call, update.clone(), Path::new(""));
        if !self.open[index].call.is_open() {
            self.searches.extend(self.search(&self.open[index], CallProgress::Ended));
            self.open.remove(index);
        }
    }

    /// Has the chosen open commands searched for, if the agent is one that doesn't wait for them.
    fn search_open(&mut self, progress: CallProgress, is_chosen: impl Fn(&CallKey) -> bool) {
        if self.processes.leaves_commands_open() {
            let chosen = self.open.iter().filter(|open| is_chosen(&open.key));
            let searches: Vec<_> = chosen.filter_map(|open| self.search(open, progress)).collect();
            self.searches.extend(searches);
        }
    }

    fn search(&self, command: &OpenCommand, progress: CallProgress) -> Option<PendingSearch> {
        let others = self.open.iter().filter(|other| other.key != command.key);
        let others = others.map(|other| command_of(&other.call)).collect();
        let found = self.processes.search(&command.call, command.since, progress, others)?;
        Some(PendingSearch {
            open_call: command.call.is_open().then(|| command.key.clone()),
            found,
        })
    }

    fn link_held_call(&mut self, process: &AdoptedProcess) {
        let Some(AgentEvent::Update(_, update)) = &mut self.held else { return };
        let meta = match &mut **update {
            SessionUpdate::ToolCall(call) => &mut call.meta,
            SessionUpdate::ToolCallUpdate(update) => &mut update.meta,
            _ => return,
        };
        meta.get_or_insert_default().extend(link_to(process));
    }

    /// Returns the event that ends an open call, whose process lives on.
    fn detach(&mut self, key: CallKey, process: AdoptedProcess) -> AgentEvent {
        let fields = ToolCallUpdateFields::new().status(ToolCallStatus::Completed);
        let event = update_event(key.clone(), fields, link_to(&process));
        self.open.retain(|open| open.key != key);
        self.detached.insert(key, DetachedCommand { process, is_in_turn: true });
        event
    }

    /// Passes an update on to the call's process. Only an end within the turn reaches the thread.
    fn follow_detached(&mut self, key: CallKey, update: &ToolCallUpdate) -> Option<AgentEvent> {
        if let Some(text) = streamed_output(update.meta.as_ref()) {
            self.detached.get(&key)?.process.print(text);
        }
        let is_end =
            |status: &_| matches!(status, ToolCallStatus::Completed | ToolCallStatus::Failed);
        let status = update.fields.status.filter(is_end)?;
        let DetachedCommand { process, is_in_turn } = self.detached.remove(&key)?;
        let exit = update.meta.as_ref().and_then(|meta| meta.get("terminal_exit"));
        if let Some(code) = exit.and_then(|exit| exit["exit_code"].as_i64()) {
            process.report_status(code as i32);
        }
        is_in_turn.then(|| {
            let output = vec![process.latest_output().into()];
            update_event(
                key,
                ToolCallUpdateFields::new().status(status).content(output),
                Meta::new(),
            )
        })
    }
}

fn link_to(process: &AdoptedProcess) -> Meta {
    Meta::from_iter([("sightline".to_owned(), json!({ "process": process.id() }))])
}

fn update_event((session, id): CallKey, fields: ToolCallUpdateFields, meta: Meta) -> AgentEvent {
    let update = ToolCallUpdate::new(id, fields).meta(meta);
    AgentEvent::Update(session, SessionUpdate::ToolCallUpdate(update).into())
}
