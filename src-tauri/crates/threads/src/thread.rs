//! One open thread. It hands each request and event to its chat, terminal or sub-agent listener,
//! lets that advance, and then flushes what has changed.

use std::sync::Arc;

use sightline_acp::LogLine;
use sightline_agent::READ_ONLY_MODE;
use sightline_exec::{PtyEvent, Scrollback, Size};
use sightline_locale::Language;
use sightline_mcp::Affinity;
use sightline_model::{
    DeviceId, Error, ProjectId, Result, ThreadId, ThreadKind, TranscriptPage, checked_title,
};
use sightline_prompt::HiddenBlock;
use sightline_store as store;

use crate::action::{Action, Completion};
use crate::attention::Attention;
use crate::chat::lost_turn::{end_killed_turn, show_panic};
use crate::chat::{Chat, ChatEvent};
use crate::context::ThreadContext;
use crate::data::{Header, ThreadData};
use crate::flush::{Due, Flush, Sequence, Urgency};
use crate::guard::Guard;
use crate::observer::{Caller, ThreadEvent};
use crate::preview::{Backlog, Unsent, preview};
use crate::sandbox::keeper::SandboxPresence;
use crate::services::ThreadServices;
use crate::subagent::event::SubagentEvent;
use crate::subagent::listener::Listener;
use crate::summary::summarise;
use crate::terminal::{Terminal, TerminalInput, find_program};
use crate::view::state::{LiveState, thread_state};
use crate::view::types::{ThreadState, ThreadView};

/// How many entries a page of a transcript has.
pub const PAGE_ENTRIES: u32 = 100;

/// What decides a chat's tools: its agent, the project's entry for its object, and read-only mode.
pub type Focus = (Option<String>, Option<Affinity>, bool);

pub(crate) struct Thread {
    cx: ThreadContext,
    kind: Kind,
}

enum Kind {
    Chat(Box<Chat>),
    Terminal(Terminal),
    Subagent(Listener),
}

/// Something that happens to a thread without a request.
pub(crate) enum Wakeup {
    Flush(Due),
    Chat(ChatEvent),
    Terminal(PtyEvent),
    Sandbox,
}

impl Kind {
    fn new(services: &Arc<ThreadServices>, header: &Header) -> Self {
        match header.place {
            _ if header.parent.is_some() => Self::Subagent(Listener::default()),
            ThreadKind::Chat => Self::Chat(Box::new(Chat::new(services.clone()))),
            ThreadKind::Terminal | ThreadKind::Shell => Self::Terminal(Terminal::default()),
        }
    }

    async fn next_event(&mut self) -> Wakeup {
        match self {
            Self::Chat(chat) => Wakeup::Chat(chat.next_event().await),
            Self::Terminal(terminal) => Wakeup::Terminal(terminal.next_event().await),
            Self::Subagent(_) => std::future::pending().await,
        }
    }
}

impl Thread {
    pub async fn load(services: Arc<ThreadServices>, id: ThreadId, seq: Sequence) -> Result<Self> {
        let read =
            move |db: &_| Ok((store::threads::load(db, &id)?, store::entries::last_turn(db, &id)?));
        let (record, last_turn) = services.store.run(read).await?;
        let data = ThreadData::new(&record, last_turn);
        let kind = Kind::new(&services, &data.header);
        let cx = ThreadContext {
            flush: Flush::new(services.clone(), seq, record),
            guard: Guard::new(services.clone()),
            attention: Attention::new(services.observer.clone(), &data.header),
            _presence: SandboxPresence::new(services.sandbox.clone()),
            data,
            services,
        };
        Ok(Self { cx, kind })
    }

    fn live_state(&self) -> LiveState {
        match &self.kind {
            Kind::Chat(chat) => chat.live_state(),
            Kind::Terminal(terminal) => {
                LiveState { terminal: terminal.state(), ..Default::default() }
            }
            Kind::Subagent(_) => LiveState::default(),
        }
    }

    fn state(&self) -> ThreadState {
        thread_state(&self.cx.data, &self.cx.guard, self.live_state())
    }

    pub async fn view(&mut self) -> Result<ThreadView> {
        if self.cx.guard.guardrails().is_none() {
            self.reload_rules().await;
        }
        let page = self.page_before(u32::MAX).await?;
        Ok(ThreadView {
            seq: self.cx.flush.seq(),
            state: self.state(),
            draft: self.cx.data.composer.draft().to_owned(),
            commands: self.cx.data.options.commands().to_vec(),
            page,
        })
    }

    pub async fn page_before(&mut self, end: u32) -> Result<TranscriptPage> {
        self.flush_or_report().await;
        self.cx.flush.read_page(&self.cx.data, end, PAGE_ENTRIES).await
    }

    pub async fn preview(&mut self, device: DeviceId, unsent: Unsent) -> Result<HiddenBlock> {
        let backlog = match &self.kind {
            Kind::Chat(chat) => chat.backlog(&self.cx.data),
            _ => Backlog {
                sent_context: self.cx.data.session.sent_context(),
                undelivered: None,
                has_turn: false,
            },
        };
        preview(&self.cx, &device, unsent, backlog).await
    }

    pub async fn summary(&mut self, language: Language) -> Result<String> {
        summarise(&mut self.cx, language).await
    }

    pub async fn focus(&mut self) -> Result<Focus> {
        let own_mode = self.live_state().agent.own_mode;
        let read_only = own_mode.as_deref().or(self.cx.data.options.mode()) == Some(READ_ONLY_MODE);
        let agent = self.cx.data.options.agent().map(str::to_owned);
        Ok((agent, self.cx.guard.affinity(&self.cx.data.header).await?, read_only))
    }

    pub fn log_after(&self, number: u32) -> Vec<LogLine> {
        self.cx.services.log.lines_after(number)
    }

    pub async fn is_busy(&mut self) -> bool {
        match &mut self.kind {
            Kind::Chat(chat) => chat.is_busy().await,
            Kind::Terminal(terminal) => terminal.is_busy(self.cx.data.header.place).await,
            Kind::Subagent(_) => false,
        }
    }

    pub fn mark_card_seen(&mut self, position: u32) -> u32 {
        match &mut self.kind {
            Kind::Chat(chat) => chat.mark_card_seen(position),
            _ => 0,
        }
    }

    pub async fn follow_terminal(&mut self, start: Option<Size>) -> Result<Option<Scrollback>> {
        if let (Kind::Terminal(terminal), Some(size)) = (&mut self.kind, start) {
            terminal.start(&mut self.cx, size).await?;
            self.flush_or_report().await;
        }
        Ok(match &self.kind {
            Kind::Terminal(terminal) => terminal.follow(),
            _ => None,
        })
    }

    pub async fn feed_terminal(&mut self, input: TerminalInput) {
        if let Kind::Terminal(terminal) = &mut self.kind {
            terminal.feed(&mut self.cx, input).await;
        }
        if self.cx.flush.must_save_now(&self.cx.data) {
            self.flush_or_report().await;
        }
    }

    pub async fn handle_subagent_event(&mut self, event: SubagentEvent) {
        if let Kind::Subagent(listener) = &mut self.kind {
            listener.handle_event(&mut self.cx.data, event);
        }
        self.settle(Urgency::CanWait).await;
    }

    /// Follows a change in the project's rules, or in what the user trusts.
    pub async fn handle_rules_changed(&mut self) {
        if self.cx.guard.guardrails().is_some() {
            self.reload_rules().await;
        } else if self.cx.services.sandbox.has_rules() {
            self.cx.guard.refresh_sandbox(&self.cx.data.header).await;
        }
        if let Kind::Chat(chat) = &mut self.kind {
            chat.recheck_trust(&mut self.cx).await;
        }
        self.settle(Urgency::PublishNow).await;
    }

    async fn reload_rules(&mut self) {
        if let Kind::Chat(chat) = &mut self.kind {
            return chat.reload_rules(&mut self.cx).await;
        }
        let ThreadData { header, options, .. } = &mut self.cx.data;
        match self.cx.guard.load_rules(header).await {
            Ok(loaded) if loaded.entered_production => {
                if let Some(mode) = options.asking_mode_instead_of(options.mode()) {
                    options.choose_mode(Some(mode));
                }
            }
            Ok(_) => {}
            Err(error) => tracing::error!(%error, "a project's guardrails were not read"),
        }
    }

    pub async fn act(&mut self, caller: Caller, action: Action) -> Result<Completion> {
        let sends_message = action.sends_message();
        let was_failing = self.cx.flush.is_failing();
        let acted = self.dispatch(&caller, action).await;
        let advanced = self.advance().await;
        let flushed = advanced.and(self.flush().await);
        // A sent message is stored and on its way. An error would put it back in the composer too.
        if sends_message || acted.is_err() {
            self.report_once(flushed, was_failing);
            return acted;
        }
        flushed.and(acted)
    }

    /// Leaves a note for the agent, which goes with the next message.
    pub async fn add_note(&mut self, note: String) -> Result<()> {
        self.cx.data.session.add_note(note);
        self.flush().await
    }

    async fn dispatch(&mut self, caller: &Caller, action: Action) -> Result<Completion> {
        if let Kind::Chat(chat) = &mut self.kind {
            chat.note_use();
        }
        let header = &mut self.cx.data.header;
        match (action, &mut self.kind) {
            (Action::Rename(title), _) => header.title = Some(checked_title(&title)?),
            (Action::Seen, _) => header.unread = false,
            (Action::SetArchived(archived), _) => self.set_archived(archived).await?,
            (Action::AnswerSandbox(id, answer), _) => {
                self.cx.guard.answer_sandbox(header, id, answer).await?;
            }
            (Action::MoveToProject(project), _) => self.move_to_project(project).await?,
            (Action::ContinueInChat, _) => self.continue_in_chat().await?,
            (Action::ContinueInTerminal, _) => self.continue_in_terminal().await?,
            (Action::PastePath(path), Kind::Terminal(terminal)) => {
                terminal.paste_path(header, path).await?;
            }
            (Action::SetVariables(variables), Kind::Terminal(terminal)) => {
                terminal.set_variables(variables);
            }
            (Action::PastePath(_), _) => return Err(Error::TerminalNotRunning),
            (action, Kind::Chat(chat)) => return chat.act(&mut self.cx, caller, action).await,
            _ => return Err(Error::ThreadNotChat),
        }
        Ok(Completion::Done)
    }

    async fn set_archived(&mut self, archived: bool) -> Result<()> {
        if archived {
            self.shut_down().await;
        }
        self.cx.data.header.unread = false;
        // Saving an entry takes a thread out of the archive, so the entries are saved first.
        self.save().await?;
        let id = self.cx.data.header.id.clone();
        let write = move |db: &_| store::threads::set_archived(db, &id, archived);
        self.cx.services.store.run(write).await?;
        self.cx.services.observer.emit(ThreadEvent::SummaryChanged);
        Ok(())
    }

    async fn move_to_project(&mut self, project: ProjectId) -> Result<()> {
        let data = &self.cx.data;
        let is_blank = data.transcript.is_empty() && !data.session.has_begun();
        if !is_blank || !matches!(self.kind, Kind::Chat(_)) {
            return Err(Error::ThreadBegun);
        }
        let id = data.header.id.clone();
        let write = move |db: &_| {
            store::threads::set_project(db, &id, project)?;
            store::projects::get(db, project)
        };
        let project = self.cx.services.store.run(write).await?;
        // Whether the agent may run its hooks on its way out depends on the project that it ran in.
        self.shut_down().await;
        self.cx.data.header.project = project;
        self.cx.data.options.set_commands(Vec::new());
        self.cx.services.sandbox.forget_start();
        self.cx.guard = Guard::new(self.cx.services.clone());
        self.kind = Kind::new(&self.cx.services, &self.cx.data.header);
        self.reload_rules().await;
        self.cx.services.observer.emit(ThreadEvent::SummaryChanged);
        Ok(())
    }

    async fn continue_in_terminal(&mut self) -> Result<()> {
        let Kind::Chat(chat) = &mut self.kind else { return Err(Error::ThreadNotChat) };
        if chat.has_turn() {
            return Err(Error::ThreadBusy);
        }
        // The project's rules may have made the chat's environment one of production.
        chat.reload_rules(&mut self.cx).await;
        let agent = find_program(&self.cx, None).await?.agent;
        chat.shut_down(&mut self.cx).await;
        self.cx.data.options.set_agent(agent);
        self.cx.data.session.mark_in_terminal();
        self.cx.data.header.place = ThreadKind::Terminal;
        self.kind = Kind::Terminal(Terminal::default());
        Ok(())
    }

    async fn continue_in_chat(&mut self) -> Result<()> {
        let (Kind::Terminal(terminal), ThreadKind::Terminal) =
            (&mut self.kind, self.cx.data.header.place)
        else {
            return Err(Error::TerminalNotRunning);
        };
        terminal.leave(&self.cx).await;
        self.cx.data.header.place = ThreadKind::Chat;
        let mut chat = Box::new(Chat::new(self.cx.services.clone()));
        chat.start_agent(&mut self.cx).await;
        self.kind = Kind::Chat(chat);
        Ok(())
    }

    /// Waits for a timer, the agent, the terminal or disk work. Dropping the future loses nothing.
    pub async fn next_wakeup(&mut self) -> Wakeup {
        tokio::select! {
            biased;
            due = self.cx.flush.due() => Wakeup::Flush(due),
            () = self.cx.services.sandbox.changed() => Wakeup::Sandbox,
            event = self.kind.next_event() => event,
        }
    }

    pub async fn handle_wakeup(&mut self, wakeup: Wakeup) {
        match (wakeup, &mut self.kind) {
            (Wakeup::Flush(Due::Save), _) => self.flush_or_report().await,
            (Wakeup::Flush(Due::Publish), _) => self.publish(),
            (Wakeup::Chat(event), Kind::Chat(chat)) => {
                let urgency = chat.handle_event(&mut self.cx, event).await;
                self.settle(urgency).await;
            }
            (Wakeup::Terminal(event), Kind::Terminal(terminal)) => {
                if terminal.handle_event(&mut self.cx, event).await {
                    self.flush_or_report().await;
                }
            }
            (Wakeup::Sandbox, _) => self.follow_sandbox().await,
            (Wakeup::Chat(_) | Wakeup::Terminal(_), _) => {}
        }
    }

    async fn follow_sandbox(&mut self) {
        self.cx.guard.rate_waiting_commands(&self.cx.data).await;
        let ThreadContext { services, data, attention, .. } = &mut self.cx;
        for note in services.sandbox.take_notes() {
            data.session.add_note(note);
        }
        if let Some(latest) = services.sandbox.requests().last() {
            attention.notify_of_request(&mut data.header, latest.id);
        }
        self.settle(Urgency::CanWait).await;
    }

    async fn advance(&mut self) -> Result<()> {
        match &mut self.kind {
            Kind::Chat(chat) => chat.advance(&mut self.cx).await,
            _ => Ok(()),
        }
    }

    /// Advances after an event, and then flushes. Only the transcript is published before it is saved.
    async fn settle(&mut self, urgency: Urgency) {
        let was_failing = self.cx.flush.is_failing();
        let mut result = self.advance().await;
        if self.cx.flush.must_save_now(&self.cx.data) {
            result = result.and(self.flush().await);
        } else {
            self.cx.flush.schedule(&self.cx.data);
            if matches!(urgency, Urgency::PublishNow) {
                self.publish();
            }
        }
        self.report_once(result, was_failing);
    }

    pub async fn save(&mut self) -> Result<()> {
        self.cx.flush.save(&mut self.cx.data).await
    }

    fn publish(&mut self) {
        let state = self.state();
        self.cx.flush.publish(&mut self.cx.data, state);
    }

    /// Saves, and then publishes. What couldn't be saved is still published, and is tried again.
    async fn flush(&mut self) -> Result<()> {
        let saved = self.save().await;
        self.publish();
        saved
    }

    async fn flush_or_report(&mut self) {
        let was_failing = self.cx.flush.is_failing();
        let flushed = self.flush().await;
        self.report_once(flushed, was_failing);
    }

    /// Reports an error that no caller waits for. A full disk is reported once, not at each attempt.
    fn report_once(&self, saved: Result<()>, was_failing: bool) {
        if let Err(error) = saved
            && !was_failing
        {
            tracing::error!(%error, "a thread was not saved");
            self.cx.services.observer.emit(ThreadEvent::Failed(error.into()));
        }
    }

    /// Ends whatever runs in the thread. A sub-agent goes on for as long as its parent does.
    async fn shut_down(&mut self) {
        match &mut self.kind {
            Kind::Chat(chat) => chat.shut_down(&mut self.cx).await,
            Kind::Terminal(terminal) => terminal.stop(),
            Kind::Subagent(_) => {}
        }
    }

    pub async fn close(&mut self) -> Result<()> {
        self.shut_down().await;
        self.flush().await
    }

    /// Ends the work that the thread was stored in when the app was killed.
    pub async fn recover_from_kill(&mut self) {
        match &mut self.kind {
            Kind::Subagent(listener) => {
                listener.handle_event(&mut self.cx.data, SubagentEvent::Interrupted);
            }
            Kind::Chat(_) | Kind::Terminal(_) => end_killed_turn(&mut self.cx).await,
        }
        self.flush_or_report().await;
    }

    /// Ends the thread's process, loads the thread again and shows `error` in it. A panic may have
    /// left any part half changed, so only what was saved is kept.
    pub async fn recover_from_panic(self, error: Error) -> Result<Self> {
        let recorder = match self.kind {
            Kind::Chat(chat) => chat.into_recorder(),
            other => {
                drop(other);
                None
            }
        };
        let ThreadContext { services, data, flush, .. } = self.cx;
        let mut thread = Self::load(services, data.header.id, flush.into_sequence()).await?;
        let cx = &mut thread.cx;
        // Clients may have been shown output that was never saved.
        cx.data.transcript.publish_again();
        cx.data.options.set_commands(Vec::new());
        match &mut thread.kind {
            Kind::Chat(_) => show_panic(cx, recorder, error).await,
            Kind::Subagent(listener) => {
                listener.handle_event(&mut cx.data, SubagentEvent::Failed(error));
            }
            // A terminal shows no transcript.
            Kind::Terminal(_) => cx.services.observer.emit(ThreadEvent::Failed(error.into())),
        }
        // The failure is saved first, in case whatever panicked does so again.
        let saved = thread.save().await;
        thread.report_once(saved, false);
        thread.reload_rules().await;
        thread.settle(Urgency::PublishNow).await;
        Ok(thread)
    }
}
