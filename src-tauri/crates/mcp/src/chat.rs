//! What the gateway needs from the chat that it serves.
//!
//! A future of these traits is dropped when its call is cancelled, and its card must then go.

use std::path::PathBuf;

use async_trait::async_trait;
use serde_json::Value;
use sightline_model::{Error, ThreadId};

use crate::tool::ServerTool;

#[derive(Debug, Clone)]
pub struct ThreadContext {
    pub thread: ThreadId,
    /// The folder in which the thread's local servers run.
    pub folder: PathBuf,
}

/// Brings what a server has to say to the user.
#[async_trait]
pub trait ServerListener: Send + Sync + 'static {
    /// Shows an error that names a server. Each is reported once.
    fn warn(&self, warning: Error);
    /// Asks the user a server's question, given the parameters of MCP's `elicitation/create`, and
    /// returns MCP's result.
    async fn elicit(&self, server: &str, params: Value) -> Value;
}

/// Decides on an outside agent's calls, and shows how they fare.
#[async_trait]
pub trait GatewayChat: ServerListener {
    /// Decides on a call that is within the chat's scope. An error is text for the model.
    async fn authorize(&self, call: &GatewayCall) -> Result<(), String>;
    fn report(&self, call: &GatewayCall, event: CallEvent);
    /// Asks whether to make a call again that was ended after `seconds` of silence. The new call
    /// has a new id, and is authorised anew.
    async fn offer_retry(&self, call: &GatewayCall, seconds: u32) -> bool;
}

#[derive(Debug, Clone)]
pub struct GatewayCall {
    /// A number that no other call in this host has.
    pub id: u64,
    pub tool: ServerTool,
    /// The arguments, which are always an object.
    pub arguments: Value,
    /// The request's `_meta`, in which some agents give their own id for the call.
    pub meta: Value,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum CallEvent {
    Progress(String),
    /// The call failed with `error`, and is about to be repeated.
    Attempt {
        number: u32,
        of: u32,
        error: String,
    },
    /// The last event of every call, also of one that was denied or cancelled.
    Finished {
        is_error: bool,
        text: String,
    },
}
