//! The task that owns one thread: it takes requests, and decides when to save and when to show.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use futures::future::OptionFuture;
use tokio::sync::{mpsc, oneshot};
use tokio::time::{Instant, sleep_until};

use super::link::Link;
use super::queue::Hold;
use super::transcript::Transcript;
use super::turn::Turn;
use super::{AgentChoice, Change, Page, QueueEdit, Record, ThreadId, ThreadState, ThreadView};
use crate::agents::{Launcher, Order, SlashCommand};
use crate::context::{AttachmentId, Chip, Hidden, Pair, Upload};
use crate::desktop::{Desktop, Event};
use crate::files::ProjectPath;
use crate::store::{self, Store};
use crate::{Error, Problem, Result};

/// Streamed output is gathered for this long before the UI gets it, and the disk.
const SHOW_DELAY: Duration = Duration::from_millis(16);
const SAVE_DELAY: Duration = Duration::from_millis(250);
const PAGE_ENTRIES: u32 = 100;

pub enum Action {
    SetDraft(String),
    AddChip(Chip),
    RemoveChip(ProjectPath),
    Pin(ProjectPath, bool),
    ChooseAgent(String),
    ChooseMode(String),
    Attach(Upload),
    Detach(AttachmentId),
    /// Starts the agent ahead of a message.
    Wake,
    Send {
        text: String,
        view: Option<Vec<Pair>>,
    },
    EditQueued(String, QueueEdit),
    ResumeQueue,
    Retry,
    Stop,
    Answer {
        position: u32,
        allow: bool,
    },
}

pub(super) type Reply<T> = oneshot::Sender<Result<T>>;

pub(super) enum Request {
    View(Reply<ThreadView>),
    PageBefore(u32, Reply<Page>),
    Preview(String, Option<Vec<Pair>>, Reply<Hidden>),
    Act(Action, Reply<()>),
    /// Ends the turn and the agent, saves, and ends the task.
    Close(Reply<()>),
}

/// What every thread needs.
#[derive(Clone)]
pub struct Services {
    pub store: Store,
    pub launcher: Arc<Launcher>,
    pub desktop: Arc<dyn Desktop>,
    /// Whether the user shares their view.
    pub eye: Arc<AtomicBool>,
}

pub(super) struct Thread {
    pub services: Services,
    pub record: Record,
    pub transcript: Transcript,
    pub link: Option<Link>,
    pub turn: Option<Turn>,
    pub hold: Hold,
    pub commands: Vec<SlashCommand>,
    pub trouble: Option<Problem>,
    /// Changes outside the transcript and the state, which the UI has yet to hear of.
    pub unshown: Vec<Change>,
    /// Attachments that were never sent, and whose bytes go with the next save.
    pub discarded: Vec<AttachmentId>,
    /// The agent failed to restore the session when it last started.
    pub restore_failed: bool,
    seq: u32,
    saved: Record,
    shown: Option<ThreadState>,
    show_at: Option<Instant>,
    save_at: Option<Instant>,
    /// So that a full disk is reported once, not four times a second.
    saving_fails: bool,
}

impl Thread {
    pub async fn load(services: Services, id: ThreadId) -> Result<Self> {
        let load =
            move |db: &_| Ok((store::threads::load(db, &id)?, store::entries::last_turn(db, &id)?));
        let (record, page) = services.store.run(load).await?;
        Ok(Self {
            services,
            hold: Hold { paused: !record.queue.is_empty(), editing: None },
            saved: record.clone(),
            record,
            transcript: Transcript::new(page),
            link: None,
            turn: None,
            commands: Vec::new(),
            trouble: None,
            unshown: Vec::new(),
            discarded: Vec::new(),
            restore_failed: false,
            seq: 0,
            shown: None,
            show_at: None,
            save_at: None,
            saving_fails: false,
        })
    }

    pub async fn run(mut self, mut requests: mpsc::UnboundedReceiver<Request>) {
        let alarm = |time: Option<Instant>| OptionFuture::from(time.map(sleep_until));
        loop {
            let deadline = self.turn.as_ref().and_then(Turn::deadline);
            let report =
                OptionFuture::from(self.link.as_mut().map(|link| link.connection.report()));
            tokio::select! {
                biased;
                request = requests.recv() => match request {
                    Some(Request::View(reply)) => drop(reply.send(self.view().await)),
                    Some(Request::PageBefore(end, reply)) => drop(reply.send(self.page_before(end).await)),
                    Some(Request::Preview(text, view, reply)) => drop(reply.send(Ok(self.preview(text, view).await))),
                    Some(Request::Act(action, reply)) => drop(reply.send(self.act(action).await)),
                    Some(Request::Close(reply)) => return drop(reply.send(self.close().await)),
                    None => return drop(self.close().await),
                },
                Some(()) = alarm(self.save_at) => self.commit_unasked().await,
                Some(()) = alarm(self.show_at) => self.show(),
                Some(Some(report)) = report => {
                    self.hear(report);
                    if self.record == self.saved {
                        self.show_at.get_or_insert(Instant::now() + SHOW_DELAY);
                        self.save_at.get_or_insert(Instant::now() + SAVE_DELAY);
                    } else {
                        self.commit_unasked().await;
                    }
                }
                Some(()) = alarm(deadline) => {
                    self.miss_deadline();
                    self.commit_unasked().await;
                }
            }
        }
    }

    async fn act(&mut self, action: Action) -> Result<()> {
        match action {
            Action::SetDraft(text) => self.record.draft = text,
            Action::AddChip(chip) => self.record.chips.add(chip),
            Action::RemoveChip(path) => self.record.chips.remove(&path),
            Action::Pin(path, pinned) => self.record.chips.pin(&path, pinned),
            Action::ChooseAgent(id) => self.choose_agent(id)?,
            Action::ChooseMode(mode) => self.choose_mode(mode),
            Action::Attach(upload) => self.attach(upload).await?,
            Action::Detach(id) => self.detach(&id),
            Action::Wake => self.wake(),
            Action::Send { text, view } => self.send(text, view).await?,
            Action::EditQueued(id, edit) => self.edit_queued(id, edit)?,
            Action::ResumeQueue => self.hold.paused = false,
            Action::Retry => self.retry().await?,
            Action::Stop => self.stop(),
            Action::Answer { position, allow } => self.answer(position, allow)?,
        }
        self.commit().await
    }

    fn choose_agent(&mut self, id: String) -> Result<()> {
        if self.turn.is_some() || self.record.session.is_some() {
            return Err(Error::ThreadBegun);
        }
        (self.link, self.trouble) = (None, None);
        self.record.agent = AgentChoice { id: Some(id), ..AgentChoice::default() };
        self.offer(Vec::new());
        if !self.record.attachments.is_empty() {
            self.wake();
        }
        Ok(())
    }

    fn choose_mode(&mut self, mode: String) {
        if let Some(link) = &mut self.link {
            link.connection.order(Order::SetMode(mode.clone()));
            link.own_mode = None;
        }
        self.record.agent.chosen_mode = Some(mode);
    }

    async fn view(&mut self) -> Result<ThreadView> {
        let page = self.page_before(u32::MAX).await?;
        Ok(ThreadView {
            seq: self.seq,
            state: self.state(),
            draft: self.record.draft.clone(),
            commands: self.commands.clone(),
            page,
        })
    }

    async fn page_before(&mut self, end: u32) -> Result<Page> {
        self.commit_unasked().await;
        let id = self.record.id.clone();
        self.services.store.run(move |db| store::entries::page(db, &id, end, PAGE_ENTRIES)).await
    }

    pub async fn close(mut self) -> Result<()> {
        self.interrupt();
        self.pause_queue();
        self.commit().await
    }

    /// Saves, then shows. What couldn't be saved is still shown, and is saved with the next change.
    /// The queue moves first, so that the chat is never seen at rest between two of its messages.
    async fn commit(&mut self) -> Result<()> {
        let drained = self.drain().await;
        let saved = self.save().await;
        self.show();
        drained.and(saved)
    }

    async fn commit_unasked(&mut self) {
        let reported = self.saving_fails;
        if let Err(error) = self.commit().await
            && !reported
        {
            tracing::error!(%error, "a thread was not saved");
            self.services.desktop.show(Event::Problem { problem: error.into() });
        }
    }

    pub async fn save(&mut self) -> Result<()> {
        self.save_at = None;
        let (record, entries) = (self.record.clone(), self.transcript.unsaved());
        if record == self.saved && entries.is_empty() {
            return Ok(());
        }
        let (length, discarded) = (self.transcript.len(), self.discarded.clone());
        let write = move |db: &_| {
            store::threads::save(db, &record)?;
            store::entries::truncate(db, &record.id, length)?;
            for (position, entry) in &entries {
                store::entries::put(db, &record.id, *position, entry)?;
            }
            for id in &discarded {
                store::attachments::delete(db, id)?;
            }
            if !entries.is_empty() {
                store::threads::touch(db, &record.id)?;
            }
            Ok(record)
        };
        let written = self.services.store.run(write).await;
        self.saving_fails = written.is_err();

        let before = std::mem::replace(&mut self.saved, written?);
        self.transcript.mark_saved();
        self.discarded.clear();
        let on_tab = |it: &Record| (it.title.clone(), it.activity, it.agent.id.clone());
        if on_tab(&before) != on_tab(&self.saved) {
            self.services.desktop.show(Event::Workspace);
        }
        Ok(())
    }

    pub fn show(&mut self) {
        self.show_at = None;
        let mut changes = self.transcript.take_changes();
        changes.append(&mut self.unshown);
        let state = self.state();
        if self.shown.as_ref() != Some(&state) {
            self.shown = Some(state.clone());
            changes.push(Change::State { state: Box::new(state) });
        }
        for change in changes {
            self.seq += 1;
            self.services.desktop.show(Event::Thread {
                thread: self.record.id.clone(),
                seq: self.seq,
                change,
            });
        }
    }

    fn state(&self) -> ThreadState {
        let Record { activity, agent, chips, attachments, session, .. } = &self.record;
        let own_mode = self.link.as_ref().and_then(|link| link.own_mode.as_ref());
        ThreadState {
            activity: *activity,
            chips: chips.clone(),
            attachments: attachments.clone(),
            refusal: self.check_attachments().err().map(Problem::from),
            trouble: self.trouble.clone(),
            queue: self.queue_state(),
            agent: agent.id.clone(),
            begun: session.is_some(),
            modes: agent.modes.clone(),
            mode: own_mode.or(agent.chosen_mode.as_ref()).or(agent.starting_mode.as_ref()).cloned(),
        }
    }
}
