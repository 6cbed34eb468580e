//! Speaks ACP over a started agent's pipes, for as long as one piece of work takes.

use agent_client_protocol::v1::Responder;
use agent_client_protocol::{
    Client, Lines, UntypedMessage, on_receive_notification, on_receive_request,
};
use futures::{Stream, StreamExt};
use sightline_exec::PipedProcess;
use sightline_locale::Phrase;
use sightline_model::{Error, Result};
use sightline_support::within;
use tokio::sync::{mpsc, oneshot};
use tokio_util::sync::CancellationToken;

use crate::catalogue::definition::AgentDefinition;
use crate::messages::event::AgentEvent;
use crate::wire::incoming;
use crate::wire::log::AgentLog;
use crate::wire::peer::Peer;
use crate::wire::pipes::{self, MAX_LINE_MEBIBYTES, StderrTail};
use crate::wire::request_error::RequestError;

/// How many events may wait for their receiver before the agent is made to wait.
pub(crate) const EVENT_CAPACITY: usize = 256;
/// How long an agent's exit status is waited for after the end of its stdout.
const EXIT_STATUS_SECONDS: u32 = 5;

/// The places to which an agent's output goes, apart from its replies.
pub(crate) struct OutputSinks {
    pub events: mpsc::Sender<AgentEvent>,
    pub stderr: StderrTail,
    pub log: AgentLog,
}

/// Runs `work` with a connection to the agent in `process`. The agent and its descendants are ended
/// when this returns or is dropped.
pub(crate) async fn with_peer<T>(
    agent: &AgentDefinition,
    process: PipedProcess,
    OutputSinks { events, stderr, log }: OutputSinks,
    work: impl AsyncFnOnce(Peer<'_>) -> Result<T, RequestError>,
) -> Result<T> {
    // This task isn't aborted with the rest, because an agent that is exiting may still write.
    let drained = tokio::spawn(stderr.drain(process.stderr, log.clone()));
    let overflow = CancellationToken::new();
    // The unused half keeps stdin open, so that an agent which has only closed its stdout isn't
    // made to exit, and then blamed for that.
    let (_open, stdin) = tokio::io::split(tokio::io::join(tokio::io::empty(), process.stdin));
    let lines = Lines::new(
        pipes::outgoing(stdin, log.clone()),
        with_backpressure(pipes::incoming(process.stdout, overflow.clone(), log), events.clone()),
    );

    // A handler holds up the agent's later messages, so no handler waits for the user. An event
    // that nobody receives is dropped, which answers a request with "cancelled".
    let request_events = events.clone();
    let quirks = agent.quirks;
    let (result_sender, result) = oneshot::channel();
    let connection = Client
        .v1()
        .on_receive_request(
            async move |request: UntypedMessage, responder: Responder, _| {
                if let Some(event) = incoming::read_request(request, responder, quirks) {
                    let _ = request_events.send(event).await;
                }
                Ok(())
            },
            on_receive_request!(),
        )
        .on_receive_notification(
            async move |message: UntypedMessage, _| {
                if let Some(event) = incoming::read_notification(message, quirks) {
                    let _ = events.send(event).await;
                }
                Ok(())
            },
            on_receive_notification!(),
        )
        .connect_with(lines, async |link| {
            let _ = match work(Peer::new(link, agent)).await {
                Ok(value) => result_sender.send(Ok(value)),
                Err(RequestError::Failed(error)) => result_sender.send(Err(error)),
                Err(RequestError::Closed) => return Ok(()),
            };
            // Returning would wait for the agent to read what is queued, which it may never do.
            std::future::pending().await
        });
    let closed = tokio::select! {
        Ok(result) = result => return result,
        closed = connection => closed,
    };

    let agent = agent.name.clone();
    if overflow.is_cancelled() {
        return Err(Error::AgentLineTooLong { agent, mebibytes: MAX_LINE_MEBIBYTES });
    }
    if let Err(error) = closed {
        return Err(Error::AgentDisconnected { agent, cause: error.message.into() });
    }
    let exit = async { tokio::join!(process.exit, drained).0 };
    Err(match within(EXIT_STATUS_SECONDS, exit).await {
        Some(Ok(Ok(status))) => {
            let status = status.code().map_or_else(|| status.to_string(), |code| code.to_string());
            Error::AgentExited { agent, status }
        }
        _ => Error::AgentDisconnected { agent, cause: Phrase::new("cause-output-closed").into() },
    })
}

/// Holds each line back until the one before has been handled and `events` has room. The ACP crate
/// queues all that it is given, so this is what leaves a flood in the agent's own pipe.
fn with_backpressure<T: Send>(
    lines: impl Stream<Item = T> + Send,
    events: mpsc::Sender<AgentEvent>,
) -> impl Stream<Item = T> + Send {
    lines.then(move |line| {
        let events = events.clone();
        async move {
            tokio::task::yield_now().await;
            drop(events.reserve().await);
            line
        }
    })
}
