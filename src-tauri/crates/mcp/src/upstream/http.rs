//! Carries messages to a remote server over streamable HTTP, with rmcp's transport.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use futures::stream::FuturesUnordered;
use futures::{FutureExt, StreamExt};
use rmcp::model::{ClientJsonRpcMessage, GetExtensions, ServerJsonRpcMessage};
use rmcp::service::InboundStreamOrigin;
use rmcp::transport::common::client_side_sse::SseRetryPolicy;
use rmcp::transport::streamable_http_client::{
    StreamableHttpClientTransportConfig, StreamableHttpError,
};
use rmcp::transport::{StreamableHttpClientTransport, Transport};
use serde_json::{Value, json};
use sightline_model::Error;
use sightline_support::describe_with_sources;
use tokio::sync::mpsc;

use super::wire::{Wire, WireEvent, closed_cause, stopped};
use crate::auth::{AuthenticatedClient, find_refusal};
use crate::outcome::CallError;
use crate::rpc;
use crate::secrets::ServerSecrets;

/// Every chat shares the connection, and a server that answers in plain JSON keeps a request open
/// for as long as its call runs.
const MAX_OPEN_REQUESTS: usize = 256;
const RESUME_DELAYS_MS: [u64; 3] = [500, 1000, 2000];
/// The key by which rmcp marks the error that it makes up when a response breaks off.
const BROKEN_RESPONSE_KEY: &str = "io.modelcontextprotocol/transportClosed";
/// How the TypeScript SDK and its examples turn down a session that they don't know. The protocol
/// asks for status 404 instead.
const UNKNOWN_SESSION_ERRORS: [&str; 2] =
    ["Bad Request: No valid session ID", "Bad Request: Server not initialized"];

pub fn open(
    server: &str,
    url: &str,
    client: AuthenticatedClient,
    secrets: Arc<ServerSecrets>,
) -> Wire {
    // A new session needs its subscriptions and its list of tools again, so rmcp mustn't open one.
    let mut config = StreamableHttpClientTransportConfig::with_uri(url)
        .reinit_on_expired_session(false)
        .max_concurrent_requests(MAX_OPEN_REQUESTS);
    let server = server.to_owned();
    Wire::spawn(|messages, events| async move {
        config.retry_config = Arc::new(ResumePolicy(events.clone()));
        let transport = StreamableHttpClientTransport::with_client(client, config);
        let mut carrier = HttpCarrier { server, secrets, events, posting: BTreeSet::new() };
        carrier.carry(transport, messages).await;
        carrier.emit(WireEvent::Closed(closed_cause())).await;
    })
}

/// Resumes a broken stream a few times. rmcp's default never gives up, so that a call to a server
/// that has crashed would wait for its time limit.
#[derive(Debug)]
struct ResumePolicy(mpsc::Sender<WireEvent>);

impl SseRetryPolicy for ResumePolicy {
    fn retry(&self, failures: usize) -> Option<Duration> {
        let delay = RESUME_DELAYS_MS.get(failures);
        if delay.is_none() {
            let _ = self.0.try_send(WireEvent::Interrupted);
        }
        delay.map(|delay| Duration::from_millis(*delay))
    }
}

struct HttpCarrier {
    server: String,
    secrets: Arc<ServerSecrets>,
    events: mpsc::Sender<WireEvent>,
    /// The ids of the requests whose HTTP status hasn't arrived.
    posting: BTreeSet<u64>,
}

impl HttpCarrier {
    async fn carry(
        &mut self,
        mut transport: StreamableHttpClientTransport<AuthenticatedClient>,
        mut messages: mpsc::Receiver<Value>,
    ) {
        let mut posts = FuturesUnordered::new();
        loop {
            tokio::select! {
                // A failed first request also closes the transport, and its error says more.
                biased;
                Some((id, posted)) = posts.next() => {
                    while let Some(Some(received)) = transport.receive().now_or_never() {
                        self.handle_message(received).await;
                    }
                    if let Some(id) = id {
                        self.handle_posted(id, posted).await;
                    }
                }
                Some(message) = messages.recv() => {
                    let id = message["id"].as_u64().filter(|_| message["method"].is_string());
                    match serde_json::from_value::<ClientJsonRpcMessage>(message) {
                        Ok(message) => {
                            self.posting.extend(id);
                            posts.push(transport.send(message).map(move |posted| (id, posted)));
                        }
                        Err(error) => {
                            let reply = Err(rpc::error(rpc::INVALID_PARAMS, error));
                            let message = rpc::response(json!(id), reply);
                            self.emit(WireEvent::Message { message, origin: None }).await;
                        }
                    }
                }
                received = transport.receive() => match received {
                    Some(received) => self.handle_message(received).await,
                    None => break,
                },
            }
        }
        while let Some((id, posted)) = posts.next().await {
            if let Some(id) = id {
                self.handle_posted(id, posted).await;
            }
        }
    }

    async fn handle_message(&mut self, received: ServerJsonRpcMessage) {
        let origin = match &received {
            ServerJsonRpcMessage::Request(request) => match request.request.extensions().get() {
                Some(InboundStreamOrigin::OutboundRequest(id)) => json!(id).as_u64(),
                _ => None,
            },
            _ => None,
        };
        let mut message = json!(received);
        let Some(error) = message["error"]["message"].as_str() else {
            return self.emit(WireEvent::Message { message, origin }).await;
        };
        let is_expired = UNKNOWN_SESSION_ERRORS.iter().any(|start| error.starts_with(start));
        // An error without an id is the body of a refused POST. Whose it is can be told only if no
        // other is under way.
        let only_post = self.posting.first().copied().filter(|_| self.posting.len() == 1);
        match message["id"].as_u64().or(only_post) {
            Some(id) if is_expired => self.fail(id, CallError::SessionExpired, true).await,
            Some(id) if message["error"]["data"].get(BROKEN_RESPONSE_KEY).is_some() => {
                self.fail(id, CallError::Failed(stopped(&self.server, closed_cause())), true).await;
            }
            Some(id) => {
                message["id"] = id.into();
                self.emit(WireEvent::Message { message, origin }).await;
            }
            None => {
                let error = stopped(&self.server, self.secrets.mask_error(error));
                for id in std::mem::take(&mut self.posting) {
                    self.fail(id, CallError::Failed(error.clone()), is_expired).await;
                }
            }
        }
    }

    async fn handle_posted(
        &mut self,
        id: u64,
        posted: Result<(), StreamableHttpError<reqwest::Error>>,
    ) {
        self.posting.remove(&id);
        let Err(error) = posted else { return };
        if let Some(refusal) = find_refusal(&error) {
            return self.fail(id, CallError::Failed(refusal), true).await;
        }
        // The error reaches the model, which isn't given the server's address.
        let error = match error {
            StreamableHttpError::Client(error) => StreamableHttpError::Client(error.without_url()),
            other => other,
        };
        let description = match &error {
            StreamableHttpError::Client(error) => describe_with_sources(error),
            other => describe_with_sources(other),
        };
        let failed = stopped(&self.server, self.secrets.mask_error(&description));
        match error {
            StreamableHttpError::SessionExpired => {
                self.fail(id, CallError::SessionExpired, true).await;
            }
            StreamableHttpError::ResponseBodyTooLarge { .. } => {
                let error = Error::ServerMessageTooLarge { server: self.server.clone() };
                self.fail(id, CallError::Failed(error), false).await;
            }
            // A server that is busy or has a fault still has the session.
            StreamableHttpError::HttpStatus(_) => {
                self.fail(id, CallError::Failed(failed), false).await;
            }
            _ => self.fail(id, CallError::Failed(failed), true).await,
        }
    }

    async fn fail(&self, id: u64, error: CallError, is_fatal: bool) {
        self.emit(WireEvent::RequestFailed { id, error, is_fatal }).await;
    }

    async fn emit(&self, event: WireEvent) {
        // Sending fails only when the connection has been dropped, which ends this task too.
        let _ = self.events.send(event).await;
    }
}
