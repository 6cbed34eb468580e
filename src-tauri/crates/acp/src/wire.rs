//! ACP over a started agent's pipes, for as long as one piece of work takes.

use agent_client_protocol::schema::ProtocolVersion;
use agent_client_protocol::v1::schema::{
    AuthCapabilities, ClientCapabilities, ClientSessionCapabilities, CompactionCapabilities,
    ElicitationCapabilities, ElicitationFormCapabilities, ElicitationUrlCapabilities,
    Implementation, InitializeRequest, InitializeResponse, NoticeCapabilities,
    SubagentCapabilities,
};
use agent_client_protocol::v1::{ConnectionTo, Responder};
use agent_client_protocol::{
    Client, Lines, UntypedMessage, on_receive_notification, on_receive_request,
};
use futures::{Stream, StreamExt};
use serde_json::Value;
use sightline_exec::Process;
use sightline_locale::Phrase;
use sightline_model::{Error, Result};
use sightline_support::within;
use tokio::sync::{mpsc, oneshot};
use tokio_util::sync::CancellationToken;

use crate::catalogue::Agent;
use crate::fault::Fault;
use crate::log::Log;
use crate::pipes::{self, MAX_LINE_MEBIBYTES, Tail};
use crate::report::Report;

/// Agents take up to 5 s to start on an idle machine, and load their MCP servers after that.
const SECONDS_TO_ANSWER: u32 = 60;
/// How long after the end of its stdout an agent's exit status is waited for.
const SECONDS_FOR_STATUS: u32 = 5;

/// Where everything goes that an agent says unasked.
pub(crate) struct Listeners {
    pub reporter: mpsc::Sender<Report>,
    pub tail: Tail,
    pub log: Log,
}

pub(crate) struct Peer<'a> {
    pub link: ConnectionTo<agent_client_protocol::Agent>,
    pub agent: &'a Agent,
}

/// Dropping this ends the agent and its children, and so does its end.
pub(crate) async fn talk<T>(
    agent: &Agent,
    process: Process,
    Listeners { reporter, tail, log }: Listeners,
    work: impl AsyncFnOnce(Peer<'_>) -> Result<T, Fault>,
) -> Result<T> {
    // Not aborted with the rest: an agent that is exiting may still write.
    let drained = tokio::spawn(tail.drain(process.stderr, log.clone()));
    let overflow = CancellationToken::new();
    // The unused half keeps stdin open, so that an agent which has only closed its stdout isn't
    // made to exit, and then blamed for that.
    let (_open, stdin) = tokio::io::split(tokio::io::join(tokio::io::empty(), process.stdin));
    let lines = Lines::new(
        pipes::outgoing(stdin, log.clone()),
        paced(pipes::incoming(process.stdout, overflow.clone(), log), reporter.clone()),
    );

    // A handler holds up the agent's later messages, so none waits for the user.
    let (asks, habits) = (reporter.clone(), agent.habits);
    let (done, outcome) = oneshot::channel();
    let connected = Client
        .v1()
        .on_receive_request(
            async move |request: UntypedMessage, responder: Responder, _| {
                if let Some(report) = Report::of_request(request, responder, habits) {
                    let _ = asks.send(report).await;
                }
                Ok(())
            },
            on_receive_request!(),
        )
        .on_receive_notification(
            async move |message: UntypedMessage, _| {
                if let Some(report) = Report::of_notification(message, habits) {
                    let _ = reporter.send(report).await;
                }
                Ok(())
            },
            on_receive_notification!(),
        )
        .connect_with(lines, async |link| {
            // Closing would wait for the agent to read what is queued, which it may never do.
            let _ = match work(Peer { link, agent }).await {
                Ok(value) => done.send(Ok(value)),
                Err(Fault::Reported(error)) => done.send(Err(error)),
                Err(Fault::Closed) => return Ok(()),
            };
            std::future::pending().await
        });
    let ended = tokio::select! {
        Ok(outcome) = outcome => return outcome,
        ended = connected => ended,
    };

    let agent = agent.name.clone();
    if overflow.is_cancelled() {
        return Err(Error::AgentLineTooLong { agent, mebibytes: MAX_LINE_MEBIBYTES });
    }
    ended.map_err(|it| Error::AgentDisconnected {
        agent: agent.clone(),
        cause: it.message.into(),
    })?;
    Err(match within(SECONDS_FOR_STATUS, async { tokio::join!(process.exit, drained).0 }).await {
        Some(Ok(Ok(status))) => {
            let status = status.code().map_or_else(|| status.to_string(), |code| code.to_string());
            Error::AgentExited { agent, status }
        }
        _ => Error::AgentDisconnected { agent, cause: Phrase::new("cause-output-closed").into() },
    })
}

/// The ACP crate queues all that it is given. So a line waits until the one before has had its
/// turn and the thread has room, which leaves a flood in the agent's own pipe.
fn paced<T: Send>(
    lines: impl Stream<Item = T> + Send,
    reporter: mpsc::Sender<Report>,
) -> impl Stream<Item = T> + Send {
    lines.then(move |line| {
        let reporter = reporter.clone();
        async move {
            tokio::task::yield_now().await;
            drop(reporter.reserve().await);
            line
        }
    })
}

impl Peer<'_> {
    /// Untyped, because agents' replies hold more than the protocol's types do.
    pub async fn request(
        &self,
        method: &str,
        params: Value,
    ) -> Result<Value, agent_client_protocol::Error> {
        self.link.send_request(UntypedMessage::new(method, params)?).block_task().await
    }

    pub async fn ask(&self, method: &str, params: Value) -> Result<Value, Fault> {
        self.request(method, params).await.map_err(|error| self.fault(&error))
    }

    pub fn fault(&self, error: &agent_client_protocol::Error) -> Fault {
        Fault::of(&self.agent.name, error)
    }

    pub async fn in_time<T>(
        &self,
        work: impl Future<Output = Result<T, Fault>>,
    ) -> Result<T, Fault> {
        let (agent, seconds) = (self.agent.name.clone(), SECONDS_TO_ANSWER);
        within(seconds, work).await.ok_or(Error::AgentStartTimedOut { agent, seconds })?
    }

    /// No `fs` or `terminal` capability is offered: every agent works with its own.
    pub async fn initialize(&self) -> Result<InitializeResponse, Fault> {
        let session = ClientSessionCapabilities::new()
            .compaction(CompactionCapabilities::new())
            .notices(NoticeCapabilities::new());
        let questions = ElicitationCapabilities::new()
            .form(ElicitationFormCapabilities::new())
            .url(ElicitationUrlCapabilities::new());
        let capabilities = ClientCapabilities::new()
            .session(session)
            .subagents(SubagentCapabilities::new())
            .auth(AuthCapabilities::new().terminal(true))
            .elicitation(questions);
        let request = InitializeRequest::new(ProtocolVersion::V1)
            .client_info(Implementation::new("sightline", env!("CARGO_PKG_VERSION")))
            .client_capabilities(capabilities);
        self.link.send_request(request).block_task().await.map_err(|error| self.fault(&error))
    }
}
