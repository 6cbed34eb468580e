//! The sending side of a connection to an agent.

use agent_client_protocol::v1::ConnectionTo;
use agent_client_protocol::v1::schema::{CancelNotification, SessionId};
use agent_client_protocol::{Agent, Error as RpcError, JsonRpcMessage, JsonRpcRequest};
use serde_json::Value;
use sightline_model::Error;
use sightline_support::within;

use crate::catalogue::definition::AgentDefinition;
use crate::wire::request_error::RequestError;

/// Agents take up to 5 s to start on an idle machine, and load their MCP servers after that.
const TIMEOUT_SECONDS: u32 = 60;

/// The agent at the other end of a connection.
pub(crate) struct Peer<'a> {
    link: ConnectionTo<Agent>,
    agent: &'a AgentDefinition,
}

impl<'a> Peer<'a> {
    pub fn new(link: ConnectionTo<Agent>, agent: &'a AgentDefinition) -> Self {
        Self { link, agent }
    }

    pub fn agent(&self) -> &'a AgentDefinition {
        self.agent
    }

    /// Sends a request, and reads the reply as the protocol's type.
    pub async fn request<Request: JsonRpcRequest>(
        &self,
        request: Request,
    ) -> Result<Request::Response, RequestError> {
        self.link.send_request(request).block_task().await.map_err(|error| self.classify(&error))
    }

    /// Sends a request, and returns the reply as JSON. Agents' replies hold more than the
    /// protocol's types do, and sometimes less.
    pub async fn request_json(&self, request: impl JsonRpcMessage) -> Result<Value, RequestError> {
        self.request_raw(request).await.map_err(|error| self.classify(&error))
    }

    /// Like [`Self::request_json`], for a caller that needs the code of the agent's error.
    pub async fn request_raw(&self, request: impl JsonRpcMessage) -> Result<Value, RpcError> {
        self.link.send_request(request.to_untyped_message()?).block_task().await
    }

    pub fn classify(&self, error: &RpcError) -> RequestError {
        RequestError::from_rpc(&self.agent.name, error)
    }

    /// Fails with `AgentStartTimedOut` if `requests` take too long.
    pub async fn with_timeout<T>(
        &self,
        requests: impl Future<Output = Result<T, RequestError>>,
    ) -> Result<T, RequestError> {
        within(TIMEOUT_SECONDS, requests).await.ok_or_else(|| Error::AgentStartTimedOut {
            agent: self.agent.name.clone(),
            seconds: TIMEOUT_SECONDS,
        })?
    }

    /// Tells the agent to cancel a session's turn.
    pub fn cancel(&self, session: impl Into<SessionId>) {
        // Sending fails only when the agent has gone, which `closed` reports.
        let _ = self.link.send_notification(CancelNotification::new(session));
    }

    /// Waits until the agent's stdout has ended.
    pub async fn closed(&self) {
        self.link.incoming_closed().await;
    }
}
