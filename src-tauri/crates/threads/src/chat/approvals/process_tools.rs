//! Describes a call of one of Sightline's own process tools by what it does.

use agent_client_protocol::v1::schema::{ToolCallUpdate, ToolKind};
use serde_json::json;
use sightline_risk::DeclaredEffect;

use crate::context::ThreadContext;

const START: &str = "start_process";
const STOP: &str = "stop_process";

/// The name of the tool, if the gateway or the built-in agent has marked it as Sightline's own.
fn own_tool(update: &ToolCallUpdate) -> Option<&str> {
    update.meta.as_ref()?.get("sightline")?["ownTool"].as_str()
}

pub(super) fn starts_process(update: &ToolCallUpdate) -> bool {
    own_tool(update) == Some(START)
}

/// Makes a start the command that it is, and says of a stop whose process it ends.
pub(crate) fn describe_process_tool(update: &mut ToolCallUpdate, _: &ThreadContext) {
    if starts_process(update) {
        update.fields.kind = Some(ToolKind::Execute);
    }
    if own_tool(update) != Some(STOP) {
        return;
    }
    if let Some(meta) = &mut update.meta {
        meta["sightline"]["effect"] = json!(DeclaredEffect::StopsProcess);
    }
}
