//! Turns the gateway's calls on a chat into events for that chat's actor.

use std::sync::atomic::{AtomicU64, Ordering};

use agent_client_protocol::v1::schema::CreateElicitationResponse;
use async_trait::async_trait;
use serde_json::{Value, json};
use sightline_mcp::{CallEvent, GatewayCall, GatewayChat, ServerListener};
use sightline_model::Error;
use tokio::sync::{mpsc, oneshot};

use crate::messages::question::QuestionRequest;

const NOT_RUN: &str = "Not run: the turn was stopped, or had ended.";

/// Takes a yes, or a no with the reason for the model. Dropping it says no.
pub type GatewayReply = oneshot::Sender<Result<(), String>>;

/// Something that an outside agent has done through the gateway. A call is named by its
/// `GatewayCall::id`.
pub enum GatewayEvent {
    /// The call waits for permission.
    Requested(Box<GatewayCall>, GatewayReply),
    Reported(u64, CallEvent),
    /// The call was silent for too long, and a yes has it made again as a new call.
    TimedOut {
        call: u64,
        seconds: u32,
        reply: GatewayReply,
    },
    /// A server asks the user. The question has a number of its own.
    QuestionAsked(u64, Box<QuestionRequest>),
    /// The server doesn't wait for the question with this number, whether it was answered or not.
    QuestionClosed(u64),
    Warning(Error),
}

pub(super) struct EventSender {
    events: mpsc::UnboundedSender<GatewayEvent>,
    next_question: AtomicU64,
}

/// Sends `GatewayEvent::QuestionClosed` when it is dropped.
struct OpenQuestion<'a> {
    sender: &'a EventSender,
    number: u64,
}

impl EventSender {
    pub fn new(events: mpsc::UnboundedSender<GatewayEvent>) -> Self {
        Self { events, next_question: AtomicU64::default() }
    }

    /// An event for a chat that has gone is dropped, and that answers it.
    fn send(&self, event: GatewayEvent) {
        let _ = self.events.send(event);
    }

    async fn ask(&self, event: impl FnOnce(GatewayReply) -> GatewayEvent) -> Result<(), String> {
        let (reply, answer) = oneshot::channel();
        self.send(event(reply));
        answer.await.unwrap_or_else(|_| Err(NOT_RUN.to_owned()))
    }
}

impl Drop for OpenQuestion<'_> {
    fn drop(&mut self) {
        self.sender.send(GatewayEvent::QuestionClosed(self.number));
    }
}

#[async_trait]
impl ServerListener for EventSender {
    fn warn(&self, warning: Error) {
        self.send(GatewayEvent::Warning(warning));
    }

    async fn elicit(&self, server: &str, params: Value) -> Value {
        let (reply, answer) = oneshot::channel();
        let mut request = QuestionRequest::elicitation(&params, |action| {
            let _ = reply.send(json!(CreateElicitationResponse::new(action)));
        });
        // A question that belongs to a call ends with its turn.
        request.call = Some(server.to_owned());
        let number = self.next_question.fetch_add(1, Ordering::Relaxed);
        let _open = OpenQuestion { sender: self, number };
        self.send(GatewayEvent::QuestionAsked(number, Box::new(request)));
        answer.await.unwrap_or_else(|_| json!({ "action": "cancel" }))
    }
}

#[async_trait]
impl GatewayChat for EventSender {
    async fn authorize(&self, call: &GatewayCall) -> Result<(), String> {
        self.ask(|reply| GatewayEvent::Requested(Box::new(call.clone()), reply)).await
    }

    fn report(&self, call: &GatewayCall, event: CallEvent) {
        self.send(GatewayEvent::Reported(call.id, event));
    }

    async fn offer_retry(&self, call: &GatewayCall, seconds: u32) -> bool {
        self.ask(|reply| GatewayEvent::TimedOut { call: call.id, seconds, reply }).await.is_ok()
    }
}
