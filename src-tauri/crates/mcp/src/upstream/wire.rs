//! The two channels to which every kind of server is reduced.

use serde_json::Value;
use sightline_locale::Phrase;
use sightline_model::{Cause, Error};
use tokio::sync::mpsc;
use tokio_util::task::AbortOnDropHandle;

use crate::outcome::CallError;

/// How many messages may wait for a server that doesn't read them.
const OUTGOING_CAPACITY: usize = 1024;
/// The queue is short, so that a server that floods is made to wait.
const INCOMING_CAPACITY: usize = 16;

pub enum WireEvent {
    /// A message, with the id of our request on whose HTTP response it came.
    Message {
        message: Value,
        origin: Option<u64>,
    },
    /// The request with this id was not delivered, or its answer was lost. The connection can still
    /// be used unless `is_fatal`.
    RequestFailed {
        id: u64,
        error: CallError,
        is_fatal: bool,
    },
    /// A stream of the server's has broken off for good, so only a new session will get its notifications.
    Interrupted,
    Junk,
    TooLarge,
    Closed(Cause),
}

pub struct Wire {
    pub outgoing: mpsc::Sender<Value>,
    pub incoming: mpsc::Receiver<WireEvent>,
    /// The task that carries the messages. Dropping it ends a local server.
    pub task: AbortOnDropHandle<()>,
}

impl Wire {
    pub fn spawn<Carry: Future<Output = ()> + Send + 'static>(
        carry: impl FnOnce(mpsc::Receiver<Value>, mpsc::Sender<WireEvent>) -> Carry,
    ) -> Self {
        let (outgoing, messages) = mpsc::channel(OUTGOING_CAPACITY);
        let (events, incoming) = mpsc::channel(INCOMING_CAPACITY);
        let task = AbortOnDropHandle::new(tokio::spawn(carry(messages, events)));
        Self { outgoing, incoming, task }
    }
}

/// The cause of a connection's end, when nothing more is known.
pub fn closed_cause() -> Cause {
    Phrase::new("cause-server-closed").into()
}

pub fn stopped(server: &str, cause: impl Into<Cause>) -> Error {
    Error::ServerStopped { server: server.to_owned(), cause: cause.into() }
}
