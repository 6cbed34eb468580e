//! One connection to a server: matches its answers to our requests, and routes the rest.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde_json::{Value, json};
use sightline_locale::Phrase;
use sightline_model::Error;
use sightline_support::locked;
use tokio::sync::{mpsc, oneshot, watch};
use tokio::time::{Instant, sleep_until};
use tokio_util::task::AbortOnDropHandle;

use super::client_role::{Caller, ClientRole};
use super::signals::ServerSignals;
use super::wire::{Wire, WireEvent, closed_cause, stopped};
use crate::outcome::{CallError, CallOutcome};
use crate::rpc;
use crate::secrets::ServerSecrets;

/// A server that sends more lines than this in a second is made to wait for the next.
const MAX_LINES_PER_SECOND: u32 = 10_000;
/// How many of a server's own requests may be open at once.
const MAX_SERVER_REQUESTS: usize = 16;

/// Dropping this closes the connection, and ends a local server.
pub struct ServerConnection {
    router: Arc<MessageRouter>,
    next_id: AtomicU64,
    _tasks: [AbortOnDropHandle<()>; 2],
}

/// The part of a connection that its reading task shares.
struct MessageRouter {
    role: Arc<ClientRole>,
    secrets: Arc<ServerSecrets>,
    signals: Arc<ServerSignals>,
    outgoing: mpsc::Sender<Value>,
    /// The requests that wait for an answer, or why the connection has closed.
    pending: Mutex<Result<HashMap<u64, PendingRequest>, CallError>>,
    /// Why no further request should use the connection. Those under way may still be answered.
    retired: watch::Sender<Option<CallError>>,
}

struct PendingRequest {
    reply: oneshot::Sender<CallOutcome>,
    caller: Option<Caller>,
}

/// Cancels a request at the server if it is dropped before the answer has come.
struct CancelOnDrop<'a> {
    router: &'a MessageRouter,
    id: u64,
}

impl ServerConnection {
    pub fn new(
        wire: Wire,
        role: Arc<ClientRole>,
        secrets: Arc<ServerSecrets>,
        signals: Arc<ServerSignals>,
    ) -> Self {
        let router = Arc::new(MessageRouter {
            role,
            secrets,
            signals,
            outgoing: wire.outgoing,
            pending: Mutex::new(Ok(HashMap::new())),
            retired: watch::Sender::default(),
        });
        let reader = AbortOnDropHandle::new(tokio::spawn(router.clone().read(wire.incoming)));
        Self { router, next_id: 1.into(), _tasks: [reader, wire.task] }
    }

    pub fn role(&self) -> &ClientRole {
        &self.router.role
    }

    /// Sends a request, whose `params` are an object. Dropping the future cancels the request.
    pub async fn request(
        &self,
        method: &str,
        mut params: Value,
        caller: Option<&Caller>,
    ) -> CallOutcome {
        let router = &*self.router;
        let id = self.next_id.fetch_add(1, Relaxed);
        if caller.is_some() {
            params["_meta"]["progressToken"] = id.into();
        }
        let (reply, answer) = oneshot::channel();
        match &mut *locked(&router.pending) {
            Ok(pending) => pending.insert(id, PendingRequest { reply, caller: caller.cloned() }),
            Err(closed) => return Err(closed.clone()),
        };
        let _cancel = CancelOnDrop { router, id };
        // A closed channel means that the server has gone, and the reader will say why.
        let sent = router.outgoing.try_send(rpc::request(id, method, params));
        if let Err(mpsc::error::TrySendError::Full(_)) = sent {
            return Err(CallError::Failed(stopped(
                router.server(),
                Phrase::new("cause-no-answer"),
            )));
        }
        answer.await.unwrap_or(Err(CallError::Cancelled))
    }

    pub fn notify(&self, method: &str) {
        self.router.send(rpc::notification(method, Value::Null));
    }

    pub fn is_retired(&self) -> bool {
        self.router.retired.borrow().is_some()
    }

    /// Waits until no further request should use the connection, and returns why.
    pub async fn retired(&self) -> CallError {
        let mut retired = self.router.retired.subscribe();
        let reason = retired.wait_for(Option::is_some).await.ok().and_then(|reason| reason.clone());
        reason.unwrap_or(CallError::Cancelled)
    }
}

impl Drop for CancelOnDrop<'_> {
    fn drop(&mut self) {
        if self.router.take_pending(self.id).is_some() {
            let params = json!({ "requestId": self.id });
            self.router.send(rpc::notification("notifications/cancelled", params));
        }
    }
}

impl MessageRouter {
    fn server(&self) -> &str {
        self.role.server()
    }

    async fn read(self: Arc<Self>, mut incoming: mpsc::Receiver<WireEvent>) {
        let mut answering = HashMap::new();
        let mut second_ends = Instant::now();
        let mut lines = 0;
        let cause = loop {
            match incoming.recv().await {
                Some(WireEvent::Message { message, origin }) => {
                    self.route(message, origin, &mut answering);
                }
                Some(WireEvent::RequestFailed { id, error, is_fatal }) => {
                    if is_fatal {
                        self.retire(error.clone());
                    }
                    self.settle(id, Err(error));
                }
                Some(WireEvent::Interrupted) => self.retire(CallError::SessionExpired),
                Some(WireEvent::Junk) => self.signals.note_junk(),
                Some(WireEvent::TooLarge) => self.handle_too_large(),
                Some(WireEvent::Closed(cause)) => break cause,
                None => break closed_cause(),
            }
            lines += 1;
            if lines > MAX_LINES_PER_SECOND {
                self.signals.note_junk();
                sleep_until(second_ends).await;
            }
            if Instant::now() >= second_ends {
                second_ends = Instant::now() + Duration::from_secs(1);
                lines = 0;
            }
        };
        let error = CallError::Failed(stopped(self.server(), cause));
        self.retire(error.clone());
        let pending = std::mem::replace(&mut *locked(&self.pending), Err(error.clone()));
        for request in pending.into_iter().flat_map(HashMap::into_values) {
            let _ = request.reply.send(Err(error.clone()));
        }
    }

    /// `answering` holds the tasks that answer the server's requests, by each request's id.
    fn route(
        self: &Arc<Self>,
        mut message: Value,
        origin: Option<u64>,
        answering: &mut HashMap<String, AbortOnDropHandle<()>>,
    ) {
        for part in ["params", "result", "error"] {
            if let Some(part) = message.get_mut(part) {
                self.secrets.mask_message(part);
            }
        }
        let id = message["id"].clone();
        match message["method"].as_str().map(str::to_owned).as_deref() {
            None => self.handle_response(message),
            Some("notifications/progress") => self.handle_progress(&message["params"]),
            Some("notifications/cancelled") => {
                answering.remove(&message["params"]["requestId"].to_string());
            }
            Some(_) if id.is_null() => self.signals.announce(message),
            Some(method) => {
                answering.retain(|_, task| !task.is_finished());
                let is_question = method == "elicitation/create";
                if is_question && answering.len() >= MAX_SERVER_REQUESTS {
                    return self.send(rpc::response(id, Ok(json!({ "action": "decline" }))));
                }
                let key = id.to_string();
                let router = self.clone();
                let method = method.to_owned();
                let params = rpc::take(&mut message, "params");
                let callers = self.callers(origin);
                let task = tokio::spawn(async move {
                    let reply = router.role.answer(&method, params, &callers).await;
                    router.send(rpc::response(id, reply));
                });
                answering.insert(key, AbortOnDropHandle::new(task));
            }
        }
    }

    fn handle_response(&self, mut message: Value) {
        let outcome = match rpc::take(&mut message, "error") {
            Value::Null if message["result"].is_object() => Ok(rpc::take(&mut message, "result")),
            error @ Value::Object(_) => Err(CallError::Rejected(error)),
            _ => {
                self.signals.note_junk();
                Err(CallError::Failed(Error::ServerJunk { server: self.server().to_owned() }))
            }
        };
        // A line of a JSON log may have an id too.
        let is_response =
            ["jsonrpc", "result", "error"].iter().any(|key| message.get(key).is_some());
        if let Some(id) = read_id(&message["id"]).filter(|_| is_response) {
            self.settle(id, outcome);
        }
    }

    fn handle_progress(&self, params: &Value) {
        let Some(id) = read_id(&params["progressToken"]) else { return };
        for caller in self.callers(Some(id)) {
            let number = |key: &str| params[key].as_f64();
            let progress = number("progress").unwrap_or_default();
            caller.output.send_replace(match (params["message"].as_str(), number("total")) {
                (Some(message), _) => message.to_owned(),
                (None, Some(total)) => format!("{progress}/{total}"),
                (None, None) => progress.to_string(),
            });
            if let Some(on_progress) = &caller.on_progress {
                on_progress(params);
            }
        }
    }

    /// Fails every open request, because the line that is too large may be the answer to any.
    fn handle_too_large(&self) {
        self.signals.note_junk();
        let error = Error::ServerMessageTooLarge { server: self.server().to_owned() };
        let pending = locked(&self.pending).as_mut().map(std::mem::take).unwrap_or_default();
        for request in pending.into_values() {
            let _ = request.reply.send(Err(CallError::Failed(error.clone())));
        }
    }

    /// Returns the caller of the request with this id, or without an id those of all open requests.
    fn callers(&self, id: Option<u64>) -> Vec<Caller> {
        let pending = locked(&self.pending);
        let requests = pending.iter().flatten().filter(|(own, _)| id.is_none_or(|id| id == **own));
        requests.filter_map(|(_, request)| request.caller.clone()).collect()
    }

    fn take_pending(&self, id: u64) -> Option<PendingRequest> {
        locked(&self.pending).as_mut().ok()?.remove(&id)
    }

    fn settle(&self, id: u64, outcome: CallOutcome) {
        if let Some(request) = self.take_pending(id) {
            let _ = request.reply.send(outcome);
        }
    }

    fn retire(&self, reason: CallError) {
        if self.retired.borrow().is_none() {
            self.retired.send_replace(Some(reason));
        }
    }

    /// Sends a message that gets no answer. A server that has stopped reading misses it.
    fn send(&self, message: Value) {
        let _ = self.outgoing.try_send(message);
    }
}

/// Reads one of our ids, which some servers give back as text.
fn read_id(id: &Value) -> Option<u64> {
    id.as_u64().or_else(|| id.as_str()?.parse().ok())
}
