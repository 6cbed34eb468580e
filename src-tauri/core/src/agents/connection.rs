//! One running agent with one session: orders go in, reports come out in the agent's order.
//!
//! Dropping the connection ends the agent and its children.

use std::convert::Infallible;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use agent_client_protocol::v1::Responder;
use agent_client_protocol::v1::schema::{
    CancelNotification, ContentBlock, PromptRequest, RequestPermissionRequest, SessionId,
    SessionNotification, SessionUpdate, StopReason, ToolCallUpdate,
};
use agent_client_protocol::{
    Client, Lines, UntypedMessage, on_receive_notification, on_receive_request,
};
use futures::StreamExt;
use futures::future::OptionFuture;
use futures::stream::FuturesUnordered;
use tokio::sync::{Mutex, mpsc};
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;
use tokio_util::task::AbortOnDropHandle;

use super::fault::Fault;
use super::handshake::{Peer, TIME_LIMIT};
use super::offspring::{self, Offspring};
use super::pipes::{self, MAX_LINE_MEBIBYTES, Tail};
use super::{Launcher, Permission, Ready};
use crate::context::unmixed;
use crate::{Error, Result};

/// How long after the end of its stdout an agent's exit status is waited for.
const TIME_FOR_STATUS: Duration = Duration::from_secs(5);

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
    /// The conversation has been in a terminal, so the agent is asked to replay it.
    pub away: Option<Away>,
    /// Where the thread's `Lease` comes from.
    pub seat: Arc<Mutex<()>>,
}

/// What finds a session that was begun in the terminal, under an id of the agent's choosing.
pub struct Away {
    /// Milliseconds since 1970.
    pub since: i64,
    /// The sessions that belong to other threads.
    pub taken: Vec<String>,
}

/// The agent's process, and what ran below it before its first prompt.
type Baseline = Arc<OnceLock<(u32, Offspring)>>;

pub enum Order {
    Prompt(Vec<ContentBlock>),
    Cancel,
    SetMode(String),
}

pub enum Report {
    Ready(Ready),
    /// The session may be a sub-agent's.
    Update(SessionId, Box<SessionUpdate>),
    Asks(SessionId, Box<ToolCallUpdate>, Box<Permission>),
    TurnEnded(Result<StopReason>),
    /// The last report.
    Gone(Error),
}

pub struct Connection {
    orders: mpsc::UnboundedSender<Order>,
    reports: mpsc::Receiver<Report>,
    stderr: Tail,
    baseline: Baseline,
    _task: AbortOnDropHandle<()>,
}

impl Connection {
    pub fn open(launcher: Arc<Launcher>, opening: Opening) -> Self {
        let (orders, order_queue) = mpsc::unbounded_channel();
        let (reporter, reports) = mpsc::channel(256);
        let (stderr, baseline) = (Tail::default(), Baseline::default());
        let (tail, to_note) = (stderr.clone(), baseline.clone());
        let task = tokio::spawn(async move {
            let Err(error) = run(&launcher, &opening, order_queue, &reporter, tail, to_note).await;
            let _ = reporter.send(Report::Gone(error)).await;
        });
        Self { orders, reports, stderr, baseline, _task: AbortOnDropHandle::new(task) }
    }

    /// An order to an agent that has gone is dropped; `Report::Gone` is then on its way.
    pub fn order(&self, order: Order) {
        let _ = self.orders.send(order);
    }

    pub async fn report(&mut self) -> Option<Report> {
        self.reports.recv().await
    }

    /// Whether something that the agent has started since its first prompt still runs.
    pub async fn has_new_processes(&self) -> bool {
        let Some((process, before)) = self.baseline.get() else { return false };
        !offspring::of(*process).await.is_subset(before)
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
    baseline: Baseline,
) -> Result<Infallible> {
    let lease = opening.seat.clone().lock_owned().await;
    let (agent, process) =
        launcher.launch(opening.agent.as_deref(), &opening.folder, lease).await?;
    let id = process.id;
    let note_baseline = async move {
        let _ = baseline.set((id, offspring::of(id).await));
    };
    // Not aborted with the connection: an agent that is exiting may still write.
    let drained = tokio::spawn(tail.drain(process.stderr));
    let overflow = CancellationToken::new();
    let lines = Lines::new(
        pipes::outgoing(process.stdin),
        pipes::incoming(process.stdout, overflow.clone()),
    );

    // A handler holds up the agent's later messages, so none waits for the user.
    let (asks, updates) = (reporter.clone(), reporter.clone());
    let ended = Client
        .v1()
        .on_receive_request(
            async move |request: RequestPermissionRequest, responder, _| {
                let permission = Permission::new(request.options, responder);
                let report =
                    Report::Asks(request.session_id, request.tool_call.into(), permission.into());
                let _ = asks.send(report).await;
                Ok(())
            },
            on_receive_request!(),
        )
        .on_receive_request(
            async |_: UntypedMessage, responder: Responder, _| {
                responder.respond_with_error(agent_client_protocol::Error::method_not_found())
            },
            on_receive_request!(),
        )
        .on_receive_notification(
            async move |message: UntypedMessage, _| {
                // Agents send methods and updates of their own, which must not be fatal.
                if message.method == "session/update"
                    && let Ok(SessionNotification { session_id, update, .. }) =
                        serde_json::from_value(message.params)
                {
                    let _ = updates.send(Report::Update(session_id, update.into())).await;
                }
                Ok(())
            },
            on_receive_notification!(),
        )
        .connect_with(lines, async |link| {
            let Err(fault) =
                converse(Peer { link, agent: &agent }, opening, orders, reporter, note_baseline)
                    .await;
            if let Fault::Reported(error) = &fault {
                // Closing would wait for the agent to read what is queued, which it may never do.
                let _ = reporter.send(Report::Gone(error.clone())).await;
            }
            Ok(fault)
        })
        .await;

    let agent = agent.name;
    Err(match ended {
        Ok(Fault::Reported(error)) => error,
        _ if overflow.is_cancelled() => {
            Error::AgentLineTooLong { agent, mebibytes: MAX_LINE_MEBIBYTES }
        }
        Err(error) => Error::AgentDisconnected { agent, cause: error.message },
        Ok(Fault::Closed) => {
            match timeout(TIME_FOR_STATUS, async { tokio::join!(process.exit, drained).0 }).await {
                Ok(Ok(Ok(status))) => {
                    let status =
                        status.code().map_or_else(|| status.to_string(), |code| code.to_string());
                    Error::AgentExited { agent, status }
                }
                _ => Error::AgentDisconnected {
                    agent,
                    cause: crate::locale::say("cause-output-closed", &[]),
                },
            }
        }
    })
}

async fn converse(
    peer: Peer<'_>,
    opening: &Opening,
    mut orders: mpsc::UnboundedReceiver<Order>,
    reporter: &mpsc::Sender<Report>,
    before_first_prompt: impl Future<Output = ()>,
) -> Result<Infallible, Fault> {
    let timed_out = |_| {
        let agent = peer.agent.name.clone();
        Fault::Reported(Error::AgentStartTimedOut { agent, seconds: TIME_LIMIT.as_secs() })
    };
    let ready = timeout(TIME_LIMIT, peer.open(opening)).await.map_err(timed_out)??;
    let (session, modes) = (SessionId::new(ready.session.clone()), ready.modes.clone());
    let _ = reporter.send(Report::Ready(ready)).await;

    let (peer, session, modes) = (&peer, &session, &modes);
    let (mut prompts, mut mode_changes) = (FuturesUnordered::new(), FuturesUnordered::new());
    // A prompt waits for a change of mode that was ordered before it. A cancellation doesn't.
    let mut waiting: Option<Vec<ContentBlock>> = None;
    let mut before_first_prompt = Some(before_first_prompt);
    loop {
        if let Some(blocks) = waiting.take_if(|_| mode_changes.is_empty()) {
            OptionFuture::from(before_first_prompt.take()).await;
            prompts.push(
                peer.link.send_request(PromptRequest::new(session.clone(), blocks)).block_task(),
            );
        }
        tokio::select! {
            biased;
            Some(reply) = prompts.next() => {
                let end = match reply.map_err(|error| peer.fault(&error)) {
                    Ok(reply) => Ok(reply.stop_reason),
                    Err(Fault::Reported(error)) => Err(error),
                    Err(closed) => return Err(closed),
                };
                let _ = reporter.send(Report::TurnEnded(end)).await;
            }
            Some(changed) = mode_changes.next() => changed?,
            () = peer.link.incoming_closed() => return Err(Fault::Closed),
            order = orders.recv() => match order.ok_or(Fault::Closed)? {
                Order::Prompt(blocks) if peer.agent.drops_mixed_media => waiting = Some(unmixed(blocks)),
                Order::Prompt(blocks) => waiting = Some(blocks),
                Order::Cancel if waiting.take().is_some() => {
                    let _ = reporter.send(Report::TurnEnded(Ok(StopReason::Cancelled))).await;
                }
                Order::Cancel => {
                    let _ = peer.link.send_notification(CancelNotification::new(session.clone()));
                }
                Order::SetMode(mode) => mode_changes.push(async move {
                    timeout(TIME_LIMIT, peer.set_mode(session, modes, &mode)).await.map_err(timed_out)?
                }),
            },
        }
    }
}
