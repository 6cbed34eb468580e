//! The task that owns one thread: it takes requests, and hears its agent, its terminal and its timers.

use std::collections::BTreeMap;
use std::sync::{Arc, Weak};

use agent_client_protocol::v1::schema::{MessageId, StopReason};
use futures::future::OptionFuture;
use sightline_acp::{Finding, Inquiry, Launcher, Log, LogLine, Report, Roster, SlashCommand};
use sightline_exec::{Scrollback, Size};
use sightline_guard::Guardrails;
use sightline_model::{Activity, AttachmentId, Page, Problem, Record, Result, ThreadId};
use sightline_prompt::Hidden;
use sightline_store::{self as store, Store};
use sightline_undo::History;
use tokio::sync::{mpsc, oneshot};
use tokio::time::{Instant, sleep_until};

use crate::action::Action;
use crate::built_in::Focus;
use crate::commit::Outlet;
use crate::composer::Unsent;
use crate::guarding::AgentSettings;
use crate::link::Link;
use crate::observer::ThreadObserver;
use crate::queue::Hold;
use crate::reconnect::Redial;
use crate::recording::Recorder;
use crate::registry::{Seat, Threads};
use crate::subagents::News;
use crate::terminal::{Terminal, TerminalInput};
use crate::transcript::Transcript;
use crate::turn::Turn;
use crate::view::{Change, ThreadView};

pub const PAGE_ENTRIES: u32 = 100;

pub(crate) type Reply<T> = oneshot::Sender<Result<T>>;

pub(crate) enum Request {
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
    Focus(Reply<Focus>),
    /// What the user trusts, or the rules, may have changed.
    Reconsider,
    Save(Reply<()>),
    /// Ends the turn and the agent, saves, and ends the task.
    Close(Reply<()>),
}

/// What every thread needs.
#[derive(Clone)]
pub struct Services {
    pub store: Store,
    pub launcher: Arc<Launcher>,
    pub roster: Arc<Roster>,
    pub history: Arc<History>,
    pub observer: Arc<dyn ThreadObserver>,
}

pub(crate) struct Thread {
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
    pub agent_settings: AgentSettings,
    pub terminal: Option<Terminal>,
    /// What a sign-in adds to its terminal's environment.
    pub variables: BTreeMap<String, String>,
    pub turn: Option<Turn>,
    pub recorder: Option<Recorder>,
    /// The questions that have outlasted their turns, by their positions.
    pub lasting_questions: BTreeMap<u32, Box<Inquiry>>,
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
    pub outlet: Outlet,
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
            hold: Hold { paused: !record.queue.is_empty() },
            outlet: Outlet::new(seq, record.clone()),
            transcript: Transcript::new(page).of_subagent(record.parent.is_some()),
            record,
            link: None,
            redial: Redial::default(),
            log: Log::default(),
            untrusted: Vec::new(),
            guardrails: None,
            agent_settings: Default::default(),
            variables: BTreeMap::new(),
            turn: None,
            recorder: None,
            lasting_questions: BTreeMap::new(),
            commands: Vec::new(),
            trouble: None,
            unshown: Vec::new(),
            discarded: Vec::new(),
            restore_failed: false,
        })
    }

    pub async fn run(mut self, mut requests: mpsc::UnboundedReceiver<Request>) {
        let alarm = |time: Option<Instant>| OptionFuture::from(time.map(sleep_until));
        loop {
            let listens = !self.recorder.as_ref().is_some_and(Recorder::is_looking);
            let link = self.link.as_mut().filter(|_| listens);
            let report = OptionFuture::from(link.map(|link| link.connection.report()));
            let recorded =
                OptionFuture::from(self.recorder.as_mut().map(|it| it.recording.progress()));
            let printed = OptionFuture::from(self.terminal.as_mut().map(|it| it.pty.report()));
            tokio::select! {
                biased;
                request = requests.recv() => match request {
                    Some(Request::Close(reply)) => return drop(reply.send(self.close().await)),
                    Some(request) => self.serve(request).await,
                    None => return drop(self.close().await),
                },
                Some(()) = alarm(self.outlet.save_at) => self.commit_unasked().await,
                Some(()) = alarm(self.outlet.show_at) => self.show(),
                Some(Some(progress)) = recorded => {
                    self.hear_recording(progress).await;
                    self.commit_soon().await;
                }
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
        } else if self.has_gone_quiet() {
            self.hear_end(StopReason::EndTurn).await;
            return self.commit_unasked().await;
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
            Request::Focus(reply) => drop(reply.send(self.focus().await)),
            Request::Reconsider => {
                if self.guardrails.is_some() {
                    self.reconsider().await;
                }
                if !self.untrusted.is_empty() {
                    self.wake().await;
                }
                self.commit_unasked().await;
            }
            Request::Save(reply) => drop(reply.send(self.save().await)),
            Request::Close(_) => {}
        }
    }

    async fn view(&mut self) -> Result<ThreadView> {
        if self.guardrails.is_none() {
            self.reconsider().await;
        }
        let page = self.page_before(u32::MAX).await?;
        Ok(ThreadView {
            seq: *self.outlet.seq,
            state: self.state(),
            draft: self.record.draft.clone(),
            commands: self.commands.clone(),
            page,
        })
    }

    async fn page_before(&mut self, end: u32) -> Result<Page> {
        self.commit_unasked().await;
        // A full disk may lack the latest entries.
        let mut page = match self.outlet.saving_fails {
            true => self.transcript.held_before(end, PAGE_ENTRIES),
            false => Page { start: end, entries: Vec::new() },
        };
        let (id, end) = (self.record.id.clone(), page.start);
        let missing = PAGE_ENTRIES - page.entries.len() as u32;
        let read = move |db: &_| store::entries::page(db, &id, end, missing);
        let mut earlier = self.services.store.run(read).await?;
        if earlier.entries.is_empty() && !page.entries.is_empty() {
            return Ok(page);
        }
        earlier.entries.append(&mut page.entries);
        Ok(earlier)
    }

    /// A sub-agent goes on for as long as its parent does.
    pub async fn close(mut self) -> Result<()> {
        if self.record.parent.is_none() {
            self.kill_if_untrusted().await;
            self.interrupt(Activity::Idle);
        }
        (self.terminal, self.told_activity) = (None, self.record.activity);
        self.pause_queue();
        self.commit().await
    }
}
