//! One running agent with one session: orders go in, reports come out in the agent's order.
//!
//! Dropping the connection ends the agent and its children.

use serde::Deserialize;
use std::collections::{BTreeMap, VecDeque};
use std::convert::Infallible;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use agent_client_protocol::v1::schema::{CancelNotification, ContentBlock, SessionId, StopReason};
use futures::future::OptionFuture;
use futures::stream::FuturesUnordered;
use futures::{FutureExt, StreamExt};
use serde_json::json;
use sightline_exec::{Offspring, descendants};
use sightline_model::{Choice, Error, Offer, Result};
use sightline_prompt::unmixed;
use sightline_support::{Stopwatch, now};
use tokio::sync::{Mutex, mpsc};
use tokio_util::task::AbortOnDropHandle;

use crate::fault::Fault;
use crate::handshake::Ready;
use crate::launcher::Launcher;
use crate::log::Log;
use crate::pipes::Tail;
use crate::report::Report;
use crate::servers::Servers;
use crate::wire::{Listeners, Peer, talk};

pub struct Opening {
    /// `None` for the default agent.
    pub agent: Option<String>,
    pub folder: PathBuf,
    /// The agent's id for an earlier session, to go on with.
    pub session: Option<String>,
    /// Go on with a new session if the agent fails to restore that one.
    pub may_forget: bool,
    /// `None` for the mode that asks.
    pub mode: Option<String>,
    /// The user's choices, by their ids.
    pub chosen: BTreeMap<String, String>,
    /// What the agent offered last time, for one that doesn't say again when it resumes.
    pub offered: (Vec<Offer>, Vec<Choice>),
    /// The conversation has been in a terminal, so the agent is asked to replay it.
    pub away: Option<Away>,
    /// Where the thread's `Lease` comes from.
    pub seat: Arc<Mutex<()>>,
    pub log: Log,
}

/// What finds a session that was begun in the terminal, under an id of the agent's choosing.
pub struct Away {
    /// Milliseconds since 1970.
    pub since: i64,
    /// The sessions that belong to other threads.
    pub taken: Vec<String>,
}

/// The agent's process, and what ran below it before its first prompt.
#[derive(Default)]
struct Baseline {
    process: OnceLock<u32>,
    offspring: OnceLock<Offspring>,
}

pub enum Order {
    Prompt(Vec<ContentBlock>),
    Cancel,
    CancelSubagent(SessionId),
    SetMode(String),
    /// `among` is how the choices stand.
    Choose {
        id: String,
        value: String,
        among: Vec<Choice>,
    },
}

pub struct Connection {
    orders: mpsc::UnboundedSender<Order>,
    reports: mpsc::Receiver<Report>,
    /// When no report was last waiting, in milliseconds since 1970.
    empty_at: i64,
    stopwatch: Stopwatch,
    stderr: Tail,
    baseline: Arc<Baseline>,
    task: AbortOnDropHandle<()>,
}

impl Connection {
    pub fn open(launcher: Arc<Launcher>, opening: Opening) -> Self {
        let (orders, order_queue) = mpsc::unbounded_channel();
        let (reporter, reports) = mpsc::channel(256);
        let (stderr, baseline) = (Tail::default(), Arc::<Baseline>::default());
        let (tail, to_note) = (stderr.clone(), baseline.clone());
        let task = tokio::spawn(async move {
            let Err(error) = run(&launcher, &opening, order_queue, &reporter, tail, to_note).await;
            let _ = reporter.send(Report::Gone(error)).await;
        });
        let (stopwatch, task) = (Stopwatch::start(), AbortOnDropHandle::new(task));
        Self { orders, reports, empty_at: 0, stopwatch, stderr, baseline, task }
    }

    /// An order to an agent that has gone is dropped; `Report::Gone` is then on its way.
    pub fn order(&self, order: Order) {
        let _ = self.orders.send(order);
    }

    pub async fn report(&mut self) -> Option<Report> {
        let waits = self.reports.is_empty();
        if waits {
            self.empty_at = now();
        }
        let report = tokio::select! {
            biased;
            () = self.stopwatch.tick() => Some(Report::Second),
            report = self.reports.recv() => report,
        };
        if waits {
            self.empty_at = now();
        }
        report
    }

    /// The earliest time at which the latest report can have come, in milliseconds since 1970.
    pub fn report_not_before(&self) -> i64 {
        self.empty_at
    }

    /// For how many seconds the machine has been awake since the connection was opened.
    pub fn age(&self) -> u32 {
        self.stopwatch.seconds()
    }

    /// Whether something that the agent has started since its first prompt still runs.
    pub async fn has_new_processes(&self) -> bool {
        let known = self.baseline.process.get().zip(self.baseline.offspring.get());
        let Some((process, before)) = known else { return false };
        !descendants::of(*process).await.is_subset(before)
    }

    /// Ends the agent before it can run the hooks that it would on its way out.
    pub async fn kill(self) {
        // Once the task has ended, the id may be another process's.
        if let Some(process) = self.baseline.process.get().filter(|_| !self.task.is_finished()) {
            descendants::kill(*process).await;
        }
    }

    /// The end of what the agent wrote to stderr.
    pub fn stderr(&self) -> String {
        self.stderr.text()
    }
}

async fn run(
    launcher: &Launcher,
    opening: &Opening,
    orders: mpsc::UnboundedReceiver<Order>,
    reporter: &mpsc::Sender<Report>,
    tail: Tail,
    baseline: Arc<Baseline>,
) -> Result<Infallible> {
    let lease = opening.seat.clone().lock_owned().await;
    let (agent, process) =
        launcher.launch(opening.agent.as_deref(), &opening.folder, lease).await?;
    let id = process.id.map(|id| *baseline.process.get_or_init(|| id));
    let servers = Servers::find(launcher, &opening.log).await;
    let note_baseline = async move {
        if let Some(id) = id {
            let _ = baseline.offspring.set(descendants::of(id).await);
        }
    };
    let listeners = Listeners { reporter: reporter.clone(), tail, log: opening.log.clone() };
    talk(&agent, process, listeners, async |peer| {
        let ready = peer.in_time(peer.open(opening, &servers)).await?;
        launcher.note_session(&ready.session);
        let _ = reporter.send(Report::Ready(ready.clone().into())).await;
        converse(&peer, &ready, orders, reporter, note_baseline).await
    })
    .await
}

async fn converse(
    peer: &Peer<'_>,
    ready: &Ready,
    mut orders: mpsc::UnboundedReceiver<Order>,
    reporter: &mpsc::Sender<Report>,
    before_first_prompt: impl Future<Output = ()>,
) -> Result<Infallible, Fault> {
    let mut prompts = FuturesUnordered::new();
    // Changes go one at a time, and a prompt waits for those before it. A cancellation doesn't.
    let (mut changes, mut changing) = (VecDeque::new(), FuturesUnordered::new());
    let mut waiting: Option<Vec<ContentBlock>> = None;
    let mut before_first_prompt = Some(before_first_prompt);
    loop {
        if changing.is_empty() {
            changing.extend(changes.pop_front());
        }
        if let Some(blocks) = waiting.take_if(|_| changing.is_empty()) {
            OptionFuture::from(before_first_prompt.take()).await;
            let params = json!({ "sessionId": ready.session, "prompt": blocks });
            prompts.push(peer.ask("session/prompt", params));
        }
        tokio::select! {
            biased;
            Some(reply) = prompts.next() => {
                let end = match reply {
                    // A reason of the agent's own still ends the turn.
                    Ok(reply) => Ok(StopReason::deserialize(&reply["stopReason"]).unwrap_or(StopReason::EndTurn)),
                    Err(Fault::Reported(error)) => Err(error),
                    Err(closed) => return Err(closed),
                };
                let _ = reporter.send(Report::TurnEnded(end)).await;
            }
            Some(changed) = changing.next() => changed?,
            () = peer.link.incoming_closed() => return Err(Fault::Closed),
            order = orders.recv() => match order.ok_or(Fault::Closed)? {
                Order::Prompt(blocks) if peer.agent.habits.drops_mixed_media => waiting = Some(unmixed(blocks)),
                Order::Prompt(blocks) => waiting = Some(blocks),
                Order::Cancel if waiting.take().is_some() => {
                    let _ = reporter.send(Report::TurnEnded(Ok(StopReason::Cancelled))).await;
                }
                Order::Cancel => {
                    let _ = peer.link.send_notification(CancelNotification::new(ready.session.clone()));
                }
                Order::CancelSubagent(session) => {
                    let _ = peer.link.send_notification(CancelNotification::new(session));
                }
                Order::SetMode(mode) => changes.push_back(async move {
                    peer.in_time(peer.set_mode(&ready.session, &ready.modes, &mode)).await
                }.boxed()),
                Order::Choose { id, value, among } => changes.push_back(async move {
                    let name = among.iter().find(|it| it.id == id).map_or(value.clone(), |it| it.name_of(&value));
                    let chose = match peer.in_time(peer.choose(&ready.session, among, (&id, &value))).await {
                        Ok(choices) => Ok(choices),
                        Err(Fault::Reported(error)) => Err((id, choice_failed(peer, name, &error))),
                        Err(closed) => return Err(closed),
                    };
                    let _ = reporter.send(Report::Chose(chose)).await;
                    Ok(())
                }.boxed()),
            },
        }
    }
}

pub(crate) fn choice_failed(peer: &Peer<'_>, value: String, error: &Error) -> Error {
    Error::ChoiceFailed { agent: peer.agent.name.clone(), value, cause: error.to_string().into() }
}
