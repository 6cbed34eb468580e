//! Serves the tools for processes to every agent, through the gateway.

use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use serde_json::{Map, Value};
use sightline_mcp::{OwnTools, ThreadContext, ToolControl};
use sightline_model::{Error, ThreadId};
use tokio::time::sleep;

use crate::chat::ChatProcesses;
use crate::registry::Processes;
use crate::tools::call_tool;
use crate::way_out::tool as way_out;

/// Less than the shortest time of silence after which a call can be ended.
const KEEP_ALIVE_INTERVAL: Duration = Duration::from_millis(500);

pub struct ProcessTools(Arc<Processes>);

impl ProcessTools {
    pub fn new(processes: Arc<Processes>) -> Self {
        Self(processes)
    }

    fn is_sandboxed(&self, thread: &ThreadId) -> bool {
        self.0.sandbox_of(thread).is_some()
    }
}

#[async_trait]
impl OwnTools for ProcessTools {
    fn definitions(&self, thread: &ThreadId) -> Vec<Value> {
        let mut definitions = serde_json::from_str(include_str!("tools.json")).expect("valid JSON");
        if self.is_sandboxed(thread) {
            way_out::add_to(&mut definitions);
        }
        definitions
    }

    /// Some agents show their model only the names of tools, until it asks for more.
    fn instructions(&self, thread: &ThreadId) -> Option<String> {
        let text = "Run dev servers and watchers with start_process, and read their logs with read_process.";
        let of_sandbox = if self.is_sandboxed(thread) { way_out::INSTRUCTIONS } else { "" };
        Some(format!("{text} {of_sandbox}").trim_end().to_owned())
    }

    async fn call(
        &self,
        thread: &ThreadContext,
        tool: &str,
        arguments: Map<String, Value>,
        control: ToolControl,
    ) -> Result<String, String> {
        let chat = ChatProcesses::of(&self.0, &thread.thread);
        let chat = chat.ok_or_else(|| Error::ThreadMissing.to_string())?;
        keep_alive(&control, call_tool(&chat, tool, &arguments)).await
    }
}

/// Runs a tool's work until it ends or is cancelled. Its waits have limits of their own, so they
/// don't count as silence.
pub async fn keep_alive(
    control: &ToolControl,
    work: impl Future<Output = Result<String, String>>,
) -> Result<String, String> {
    let signs_of_life = async {
        while control.cancel.run_until_cancelled(sleep(KEEP_ALIVE_INTERVAL)).await.is_some() {
            control.output.send_modify(|_| {});
        }
    };
    tokio::select! {
        result = work => result,
        () = signs_of_life => Err("The call was ended.".to_owned()),
    }
}
