//! Sends one session's updates and requests to the ACP client, which is the app.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use agent_client_protocol::v1::ConnectionTo;
use agent_client_protocol::v1::schema::{
    ContentChunk, Notice, NoticeSeverity, PermissionOption, PermissionOptionKind,
    RequestPermissionOutcome, RequestPermissionRequest, SessionId, SessionNotification,
    SessionUpdate, ToolCallUpdate,
};
use agent_client_protocol::{Client, UntypedMessage};
use serde_json::Value;
use sightline_mcp::Affinity;

use crate::error::BuiltInAgentError;
use crate::extensions::{AffinityRequest, StatusNotification};

const ALLOW_OPTION: &str = "yes";
const DENY_OPTION: &str = "no";

#[derive(PartialEq, Eq)]
pub enum PermissionAnswer {
    Allowed,
    Denied,
    /// The turn was stopped, or the client has gone.
    Cancelled,
}

/// The ACP client, as one session or one sub-agent addresses it.
pub struct SessionClient {
    link: ConnectionTo<Client>,
    session_id: SessionId,
    has_sent_output: AtomicBool,
}

impl SessionClient {
    pub fn new(link: ConnectionTo<Client>, session_id: SessionId) -> Self {
        Self { link, session_id, has_sent_output: false.into() }
    }

    /// Returns a client for a sub-agent, which has a new session id.
    pub fn for_subagent(&self) -> Self {
        Self::new(self.link.clone(), uuid::Uuid::new_v4().to_string().into())
    }

    pub fn session_id(&self) -> &SessionId {
        &self.session_id
    }

    /// Whether any output was sent, which the app takes as proof that the prompt arrived.
    pub fn has_sent_output(&self) -> bool {
        self.has_sent_output.load(Relaxed)
    }

    /// Sends an update that counts as output of the turn.
    pub fn send_output(&self, update: SessionUpdate) {
        self.has_sent_output.store(true, Relaxed);
        self.send_update(update);
    }

    /// Sends an update that doesn't count as output, such as the usage.
    pub fn send_update(&self, update: SessionUpdate) {
        // Sending fails only when the client has gone.
        let _ =
            self.link.send_notification(SessionNotification::new(self.session_id.clone(), update));
    }

    /// Sends a piece of text as output. `kind` is the variant of the update.
    pub fn send_text(&self, kind: fn(ContentChunk) -> SessionUpdate, text: &str) {
        self.send_output(kind(ContentChunk::new(text.into())));
    }

    pub fn send_warning(&self, title: String) {
        self.send_update(SessionUpdate::Notice(Notice::new(NoticeSeverity::Warning, title)));
    }

    /// Reports why the model can't be used, or with `None` that it can.
    pub fn send_model_status(&self, error: Option<BuiltInAgentError>) {
        // Sending fails only when the client has gone.
        let _ = self.link.send_notification(StatusNotification { error });
    }

    pub async fn request_permission(&self, call: ToolCallUpdate) -> PermissionAnswer {
        let options = vec![
            PermissionOption::new(ALLOW_OPTION, "Allow", PermissionOptionKind::AllowOnce),
            PermissionOption::new(DENY_OPTION, "Deny", PermissionOptionKind::RejectOnce),
        ];
        let request = RequestPermissionRequest::new(self.session_id.clone(), call, options);
        let response = self.link.send_request(request).block_task().await;
        match response.map(|response| response.outcome) {
            Ok(RequestPermissionOutcome::Selected(selected))
                if &*selected.option_id.0 == ALLOW_OPTION =>
            {
                PermissionAnswer::Allowed
            }
            Ok(RequestPermissionOutcome::Selected(_)) => PermissionAnswer::Denied,
            _ => PermissionAnswer::Cancelled,
        }
    }

    /// Puts an MCP server's question to the user. ACP's request and response have MCP's form, and
    /// stay JSON because a server's schema may hold more than ACP's types allow.
    pub async fn elicit(&self, mut params: Value) -> Option<Value> {
        params["sessionId"] = self.session_id.to_string().into();
        let request = UntypedMessage { method: "elicitation/create".to_owned(), params };
        self.link.send_request(request).block_task().await.ok()
    }

    /// Returns the project's entry for the chat's object, or `None` if there is none or the client
    /// has gone.
    pub async fn request_affinity(&self) -> Option<Affinity> {
        let request = AffinityRequest { session_id: self.session_id.clone() };
        self.link.send_request(request).block_task().await.ok()?.0
    }
}
