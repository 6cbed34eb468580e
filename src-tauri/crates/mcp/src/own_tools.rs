//! The tools that Sightline itself gives to every agent, as if they were a server's.

use async_trait::async_trait;
use serde_json::{Map, Value};
use sightline_model::ThreadId;

use crate::chat::ThreadContext;
use crate::watchdog::ToolControl;

/// The name of the server that has Sightline's own tools.
pub const OWN_SERVER: &str = "sightline";

#[async_trait]
pub trait OwnTools: Send + Sync + 'static {
    /// Returns a thread's tools as entries of MCP's `tools/list`.
    fn definitions(&self, thread: &ThreadId) -> Vec<Value>;

    fn instructions(&self, _thread: &ThreadId) -> Option<String> {
        None
    }

    /// Runs a call that has been allowed. The result and the error are text for the model.
    async fn call(
        &self,
        thread: &ThreadContext,
        tool: &str,
        arguments: Map<String, Value>,
        control: ToolControl,
    ) -> Result<String, String>;
}
