//! The tools that Sightline itself gives to every agent, as if they were a server's.

use async_trait::async_trait;
use serde_json::{Map, Value};

use crate::chat::ThreadContext;
use crate::watchdog::ToolControl;

/// The name of the server that has Sightline's own tools.
pub const OWN_SERVER: &str = "sightline";

#[async_trait]
pub trait OwnTools: Send + Sync + 'static {
    /// Returns the tools as entries of MCP's `tools/list`. Without a thread, these are the tools that
    /// every thread has.
    fn definitions(&self, thread: Option<&ThreadContext>) -> Vec<Value>;

    fn instructions(&self, _thread: &ThreadContext) -> Option<String> {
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
