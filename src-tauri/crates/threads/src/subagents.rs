//! Sub-agents. They speak on their parent's connection, and each has a thread that only listens.

use std::collections::HashMap;
use std::sync::Weak;

use agent_client_protocol::v1::schema::{
    ContentBlock, IdleStopReason, MessageId, SessionId, SessionUpdate, StateUpdate, SubagentUpdate,
    ToolCallUpdate,
};
use sightline_acp::merge_tool_update;
use sightline_locale::say;
use sightline_model::{
    Activity, Entry, Error, Notice, Sent, SubagentState, ThreadId, ToolCall, title_from,
};
use sightline_store as store;

use crate::recording::Recorder;
use crate::registry::Threads;
use crate::task::Thread;

/// Those that one run of an agent has announced. Dropping this ends those that are running.
pub(crate) struct Subagents {
    threads: Weak<Threads>,
    by_session: HashMap<SessionId, Subagent>,
}

struct Subagent {
    thread: ThreadId,
    running: bool,
    /// A request for permission may leave out what these have said.
    open_calls: HashMap<String, ToolCall>,
}

/// From a parent's task to a sub-agent's.
pub(crate) enum News {
    Update(Box<SessionUpdate>),
    Passed(Box<ToolCall>),
    Title(String),
    Activity(Activity),
    Stopped,
    Failed(Error),
    /// The agent has gone. A parent hears this too, after the app was killed.
    Cut,
}

impl Subagents {
    pub fn new(threads: Weak<Threads>) -> Self {
        Self { threads, by_session: HashMap::new() }
    }

    pub fn any(&self) -> bool {
        !self.by_session.is_empty()
    }

    pub fn running(&self) -> impl Iterator<Item = &SessionId> {
        self.by_session.iter().filter(|(_, it)| it.running).map(|(session, _)| session)
    }

    pub fn have_open_calls(&self) -> bool {
        self.by_session.values().any(|it| it.running && !it.open_calls.is_empty())
    }

    fn tell(&self, session: &SessionId, news: News) {
        if let (Some(threads), Some(it)) = (self.threads.upgrade(), self.by_session.get(session)) {
            threads.tell(&it.thread, news);
        }
    }
}

impl Drop for Subagents {
    fn drop(&mut self) {
        for session in self.running() {
            self.tell(session, News::Cut);
        }
    }
}

/// In the parent's task.
impl Thread {
    pub(crate) fn is_subagent(&self, session: &SessionId) -> bool {
        self.link.as_ref().is_some_and(|link| link.subagents.by_session.contains_key(session))
    }

    pub(crate) fn subagents_run(&self) -> bool {
        self.link.as_ref().is_some_and(|link| link.subagents.running().next().is_some())
    }

    pub(crate) async fn note_subagent(&mut self, update: SubagentUpdate) {
        self.receive();
        let session = update.session_id;
        let mut title = update.title.value().and_then(|it| title_from(it));
        if !self.is_subagent(&session) {
            let (parent, name) = (self.record.id.clone(), session.to_string());
            let find = move |db: &_| store::threads::subagent(db, &parent, &name);
            let (Ok((thread, new)), Some(link)) =
                (self.services.store.run(find).await, &mut self.link)
            else {
                return;
            };
            if new {
                let title = title.get_or_insert_with(|| say("subagent-title", &[])).clone();
                self.transcript.push(Entry::Subagent {
                    thread: thread.clone(),
                    title,
                    state: SubagentState::default(),
                });
            }
            let subagent = Subagent { thread, running: false, open_calls: HashMap::new() };
            link.subagents.by_session.insert(session.clone(), subagent);
        }

        let Some(subagents) = self.link.as_mut().map(|link| &mut link.subagents) else { return };
        title.into_iter().for_each(|title| subagents.tell(&session, News::Title(title)));
        let Some((state, news)) = update.state.value().map(news_of) else { return };
        subagents.tell(&session, news);
        let Some(subagent) = subagents.by_session.get_mut(&session) else { return };
        subagent.running = state == SubagentState::Running;
        let is_its_row = |entry: &Entry| matches!(entry, Entry::Subagent { thread, .. } if *thread == subagent.thread);
        let row = self.transcript.backwards().find(|(_, entry)| is_its_row(entry)).map(|it| it.0);
        if let Some(Entry::Subagent { state: shown, .. }) =
            row.and_then(|it| self.transcript.edit(it))
        {
            *shown = state;
        }
    }

    pub(crate) fn pass_on(&mut self, session: &SessionId, update: SessionUpdate) {
        let change = match &update {
            SessionUpdate::ToolCall(call) => Some(ToolCallUpdate::from(call.clone())),
            SessionUpdate::ToolCallUpdate(change) => Some(change.clone()),
            _ => None,
        };
        let Some(link) = &mut self.link else { return };
        link.subagents.tell(session, News::Update(Box::new(update)));
        let (Some(change), Some(subagent)) = (change, link.subagents.by_session.get_mut(session))
        else {
            return;
        };
        let id = change.tool_call_id.to_string();
        let call = subagent.open_calls.entry(id.clone()).or_default();
        call.id.clone_from(&id);
        merge_tool_update(call, change.clone(), self.record.project.root());
        subagent.open_calls.retain(|_, call| call.is_open());
        if self.transcript.calls().any(|(_, call)| call.id == id && call.is_open()) {
            self.update(SessionUpdate::ToolCallUpdate(change));
        }
    }

    /// Its request is answered in its parent's chat, where the user is.
    pub(crate) fn subagents_call(&self, session: &SessionId, id: &str) -> Option<ToolCall> {
        self.link.as_ref()?.subagents.by_session.get(session)?.open_calls.get(id).cloned()
    }

    /// A request that a rule let through shows only in the sub-agent's own thread.
    pub(crate) fn tell_subagent_of(&self, session: &SessionId, passed: ToolCall) {
        self.link
            .iter()
            .for_each(|link| link.subagents.tell(session, News::Passed(passed.clone().into())));
    }
}

fn news_of(state: &StateUpdate) -> (SubagentState, News) {
    let stop_reason = match state {
        StateUpdate::Running(_) => {
            return (SubagentState::Running, News::Activity(Activity::Working));
        }
        StateUpdate::RequiresAction(_) => {
            return (SubagentState::Running, News::Activity(Activity::Waiting));
        }
        StateUpdate::Idle(idle) => idle.stop_reason.as_ref(),
        _ => None,
    };
    match stop_reason {
        Some(IdleStopReason::Cancelled) => (SubagentState::Stopped, News::Stopped),
        Some(IdleStopReason::Error(failure)) => {
            let cause = failure.error.as_ref().map(|it| it.message.clone()).unwrap_or_default();
            (SubagentState::Failed, News::Failed(Error::SubagentFailed { cause: cause.into() }))
        }
        _ => (SubagentState::Finished, News::Activity(Activity::Idle)),
    }
}

/// In the sub-agent's task.
impl Thread {
    pub(crate) fn hear_of_self(&mut self, news: News) {
        match news {
            News::Passed(call) => {
                let known =
                    self.transcript.calls().find(|(_, it)| it.id == call.id && it.is_open());
                self.transcript.put(known.map(|(position, _)| position), Entry::Tool { call });
            }
            News::Title(title) => self.record.title = Some(title),
            News::Activity(Activity::Idle) => drop(self.end_turn(Activity::Idle, false)),
            News::Activity(activity) => self.record.activity = activity,
            News::Stopped => {
                self.end_turn(Activity::Idle, false);
                self.transcript.notice(Notice::SubagentStopped);
            }
            News::Failed(error) => {
                self.end_turn(Activity::Failed, false);
                let (problem, stderr) = (error.into(), String::new());
                self.transcript.push(Entry::Failure {
                    problem,
                    stderr,
                    returned: false,
                    requeued: false,
                    ran: true,
                });
            }
            News::Cut => {
                let left = self.services.history.take_left_open(Some(&self.record.id));
                self.recorder = left.map(Recorder::new).or(self.recorder.take());
                self.interrupt(match self.record.parent {
                    Some(_) => Activity::Idle,
                    None => Activity::Failed,
                });
                self.told_activity = self.record.activity;
            }
            News::Update(update) => match *update {
                SessionUpdate::SessionMessage(message) => {
                    let own = self.record.session.as_ref().map(|session| session.id.as_str());
                    let outgoing = message.sender_session_id.value().map(|it| &*it.0) == own;
                    let content = message.content.value().map(Vec::as_slice).unwrap_or_default();
                    self.show_message(
                        Some(message.message_id),
                        content,
                        outgoing,
                        !content.is_empty(),
                    );
                }
                SessionUpdate::SessionMessageChunk(chunk) => {
                    self.show_message(Some(chunk.message_id), &[chunk.content], false, false);
                }
                SessionUpdate::UserMessageChunk(chunk) => {
                    self.show_message(chunk.message_id, &[chunk.content], false, false);
                }
                update => self.update(update),
            },
        }
    }

    /// What it is told stands where the user's words would.
    fn show_message(
        &mut self,
        id: Option<MessageId>,
        content: &[ContentBlock],
        outgoing: bool,
        replaces: bool,
    ) {
        let position = match self.exchanged.take() {
            Some((known, at))
                if known == id && (id.is_some() || at + 1 == self.transcript.len()) =>
            {
                at
            }
            _ if outgoing => self.transcript.push(Entry::Reply { text: String::new() }),
            _ => self.transcript.push(Entry::User(Box::<Sent>::default())),
        };
        self.exchanged = Some((id, position));
        let text = match self.transcript.edit(position) {
            Some(Entry::User(sent)) => &mut sent.text,
            Some(Entry::Reply { text }) => text,
            _ => return,
        };
        if replaces {
            text.clear();
        }
        text.extend(content.iter().filter_map(|block| match block {
            ContentBlock::Text(content) => Some(content.text.as_str()),
            _ => None,
        }));
    }
}
