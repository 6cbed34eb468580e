//! The task that owns one thread: it takes requests, and decides when to save and when to show.

use std::collections::BTreeMap;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;

use agent_client_protocol::v1::schema::MessageId;
use futures::future::OptionFuture;
use tokio::sync::{OwnedMutexGuard, mpsc, oneshot};
use tokio::time::{Instant, sleep_until};

use super::link::Link;
use super::queue::Hold;
use super::reconnect::Redial;
use super::registry::Seat;
use super::subagents::News;
use super::terminal::Terminal;
use super::transcript::Transcript;
use super::turn::Turn;
use super::{
    Action, Activity, Change, Page, Record, TerminalInput, ThreadId, ThreadState, ThreadView,
    Threads, Unsent,
};
use crate::agents::{Finding, Launcher, Log, LogLine, Report, Roster, SlashCommand};
use crate::context::{AttachmentId, Hidden};
use crate::desktop::{Desktop, Event};
use crate::guard::Guardrails;
use crate::store::{self, Store};
use crate::terminal::{Scrollback, Size};
use crate::{Problem, Result};

/// Streamed output is gathered for this long before the UI gets it, and the disk.
const SHOW_DELAY: Duration = Duration::from_millis(16);
const SAVE_DELAY: Duration = Duration::from_millis(250);
const PAGE_ENTRIES: u32 = 100;

pub(super) type Reply<T> = oneshot::Sender<Result<T>>;

pub(super) enum Request {
    View(Reply<ThreadView>),
    PageBefore(u32, Reply<Page>),
    Preview(Unsent, Reply<Hidden>),
    Act(Action, Reply<()>),
    IsBusy(Reply<bool>),
    FollowTerminal(Option<Size>, Reply<Option<Scrollback>>),
    FeedTerminal(TerminalInput),
    Hear(News),
    LogAfter(u32, Reply<Vec<LogLine>>),
    SeeCard(u32, Reply<u32>),
    Summary(Reply<String>),
    /// What the user trusts, or the rules, may have changed.
    Reconsider,
    /// Ends the turn and the agent, saves, and ends the task.
    Close(Reply<()>),
}

/// What every thread needs.
#[derive(Clone)]
pub struct Services {
    pub store: Store,
    pub launcher: Arc<Launcher>,
    pub roster: Arc<Roster>,
    pub desktop: Arc<dyn Desktop>,
    /// Whether the user shares their view.
    pub eye: Arc<AtomicBool>,
    /// The thread that the user is looking at.
    pub watched: Arc<Mutex<Option<ThreadId>>>,
}

pub(super) struct Thread {
    pub services: Services,
    pub threads: Weak<Threads>,
    /// Where the leases of its processes come from.
    pub seat: Arc<tokio::sync::Mutex<()>>,
    pub record: Record,
    pub transcript: Transcript,
    pub link: Option<Link>,
    pub redial: Redial,
    pub log: Log,
    /// What keeps the agent from starting.
    pub untrusted: Vec<Finding>,
    /// As last read. `None` until something needs them.
    pub guardrails: Option<Guardrails>,
    /// The project's files that let its agent do things unasked.
    pub allow_rules: Vec<String>,
    pub terminal: Option<Terminal>,
    /// What a sign-in adds to its terminal's environment.
    pub variables: BTreeMap<String, String>,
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
    /// The activity when the user was last told of it, or needed no telling.
    pub told_activity: Activity,
    /// A sub-agent's latest message from or to another agent, and its position.
    pub exchanged: Option<(Option<MessageId>, u32)>,
    /// The number of the last change. It is held while the task runs, so a thread has one at a time.
    seq: OwnedMutexGuard<u32>,
    saved: Record,
    shown: Option<ThreadState>,
    /// When the transcript last changed on screen. What comes after a pause is shown at once.
    shown_at: Instant,
    show_at: Option<Instant>,
    save_at: Option<Instant>,
    /// So that a full disk is reported once, not four times a second.
    saving_fails: bool,
}

impl Thread {
    pub async fn load(
        services: Services,
        threads: Weak<Threads>,
        id: ThreadId,
        seat: Seat,
    ) -> Result<Self> {
        let seq = seat.task.lock_owned().await;
        let load =
            move |db: &_| Ok((store::threads::load(db, &id)?, store::entries::last_turn(db, &id)?));
        let (record, page) = services.store.run(load).await?;
        Ok(Self {
            services,
            threads,
            seat: seat.process,
            told_activity: record.activity,
            exchanged: None,
            terminal: None,
            hold: Hold { paused: !record.queue.is_empty(), editing: None },
            saved: record.clone(),
            record,
            transcript: Transcript::new(page),
            link: None,
            redial: Redial::default(),
            log: Log::default(),
            untrusted: Vec::new(),
            guardrails: None,
            allow_rules: Vec::new(),
            variables: BTreeMap::new(),
            turn: None,
            commands: Vec::new(),
            trouble: None,
            unshown: Vec::new(),
            discarded: Vec::new(),
            restore_failed: false,
            seq,
            shown: None,
            shown_at: Instant::now(),
            show_at: None,
            save_at: None,
            saving_fails: false,
        })
    }

    pub async fn run(mut self, mut requests: mpsc::UnboundedReceiver<Request>) {
        let alarm = |time: Option<Instant>| OptionFuture::from(time.map(sleep_until));
        loop {
            let report =
                OptionFuture::from(self.link.as_mut().map(|link| link.connection.report()));
            let printed = OptionFuture::from(self.terminal.as_mut().map(|it| it.pty.report()));
            tokio::select! {
                biased;
                request = requests.recv() => match request {
                    Some(Request::Close(reply)) => return drop(reply.send(self.close().await)),
                    Some(request) => self.serve(request).await,
                    None => return drop(self.close().await),
                },
                Some(()) = alarm(self.save_at) => self.commit_unasked().await,
                Some(()) = alarm(self.show_at) => self.show(),
                Some(Some(report)) = report => match report {
                    Report::Second => self.watch_the_time().await,
                    report => {
                        self.hear(report).await;
                        self.note_use();
                        self.commit_soon().await;
                    }
                },
                Some(Some(report)) = printed => self.hear_terminal(report).await,
                Some(()) = alarm(self.redial.at) => {
                    self.wake().await;
                    self.commit_unasked().await;
                }
            }
        }
    }

    async fn watch_the_time(&mut self) {
        if self.turn.is_none() {
            self.stop_if_idle().await;
        } else if self.is_overdue() {
            self.miss_deadline();
            return self.commit_unasked().await;
        }
        self.show();
    }

    async fn serve(&mut self, request: Request) {
        match request {
            Request::View(reply) => drop(reply.send(self.view().await)),
            Request::PageBefore(end, reply) => drop(reply.send(self.page_before(end).await)),
            Request::Preview(unsent, reply) => drop(reply.send(self.preview(unsent).await)),
            Request::Act(action, reply) => {
                self.note_use();
                drop(reply.send(self.act(action).await));
            }
            Request::IsBusy(reply) => drop(reply.send(Ok(self.is_busy().await))),
            Request::FollowTerminal(start, reply) => {
                drop(reply.send(self.follow_terminal(start).await))
            }
            Request::FeedTerminal(input) => self.feed_terminal(input).await,
            Request::Hear(news) => {
                self.hear_of_self(news);
                self.commit_soon().await;
            }
            Request::LogAfter(number, reply) => drop(reply.send(Ok(self.log.after(number)))),
            Request::SeeCard(position, reply) => drop(reply.send(Ok(self.see_card(position)))),
            Request::Summary(reply) => drop(reply.send(self.summary().await)),
            Request::Reconsider => {
                if self.guardrails.is_some() {
                    self.reconsider().await;
                }
                if !self.untrusted.is_empty() {
                    self.wake().await;
                }
                self.commit_unasked().await;
            }
            Request::Close(_) => {}
        }
    }

    async fn view(&mut self) -> Result<ThreadView> {
        if self.guardrails.is_none() {
            self.reconsider().await;
        }
        let page = self.page_before(u32::MAX).await?;
        Ok(ThreadView {
            seq: *self.seq,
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

    /// A sub-agent goes on for as long as its parent does.
    pub async fn close(mut self) -> Result<()> {
        if self.record.parent.is_none() {
            self.interrupt();
        }
        (self.terminal, self.told_activity) = (None, self.record.activity);
        self.pause_queue();
        self.commit().await
    }

    /// Saves, then shows. What couldn't be saved is still shown, and is saved with the next change.
    /// The queue moves first, so that the chat is never seen at rest between two of its messages.
    pub async fn commit(&mut self) -> Result<()> {
        let drained = self.drain().await;
        self.tell_of_activity();
        let saved = self.save().await;
        self.show();
        drained.and(saved)
    }

    /// Streamed text can wait a moment. Anything else can't.
    async fn commit_soon(&mut self) {
        if self.record == self.saved {
            self.show_at.get_or_insert(self.shown_at + SHOW_DELAY);
            self.save_at.get_or_insert(Instant::now() + SAVE_DELAY);
        } else {
            self.commit_unasked().await;
        }
    }

    pub async fn commit_unasked(&mut self) {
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
        let on_tab = |it: &Record| {
            (
                it.title.clone(),
                it.activity,
                it.agent.id.clone(),
                it.place,
                it.unread,
                it.subject.production,
            )
        };
        let tab_changes = on_tab(&record) != on_tab(&self.saved);
        let has_cards = entries.iter().any(|(_, entry)| entry.card().is_some());
        let write = move |db: &_| {
            store::threads::save(db, &record)?;
            if tab_changes {
                store::tabs::refresh(db, &record.id)?;
            }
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
            if tab_changes && !record.activity.is_busy() {
                store::search::index(db)?;
            }
            Ok(record)
        };
        let written = self.services.store.run(write).await;
        self.saving_fails = written.is_err();

        self.saved = written?;
        self.transcript.mark_saved();
        self.discarded.clear();
        if tab_changes {
            self.services.desktop.show(Event::Workspace);
        }
        if has_cards {
            self.services.desktop.show(Event::Approvals);
        }
        Ok(())
    }

    pub fn show(&mut self) {
        self.show_at = None;
        let mut changes = self.transcript.take_changes();
        if !changes.is_empty() {
            self.shown_at = Instant::now();
        }
        changes.append(&mut self.unshown);
        let state = self.state();
        if self.shown.as_ref() != Some(&state) {
            self.shown = Some(state.clone());
            changes.push(Change::State { state: Box::new(state) });
        }
        for change in changes {
            *self.seq += 1;
            self.services.desktop.show(Event::Thread {
                thread: self.record.id.clone(),
                seq: *self.seq,
                change,
            });
        }
    }
}
