//! Describes a call of one of Sightline's own process tools by what it does.

use agent_client_protocol::v1::schema::{ToolCallUpdate, ToolKind};
use serde_json::json;
use sightline_model::ProcessId;
use sightline_processes::RUN_OUTSIDE;
use sightline_risk::DeclaredEffect;

use crate::context::ThreadContext;

const START: &str = "start_process";
const STOP: &str = "stop_process";

/// The name of the tool, if the gateway or the built-in agent has marked it as Sightline's own.
fn own_tool(update: &ToolCallUpdate) -> Option<&str> {
    update.meta.as_ref()?.get("sightline")?["ownTool"].as_str()
}

pub(super) fn starts_process(update: &ToolCallUpdate) -> bool {
    matches!(own_tool(update), Some(START | RUN_OUTSIDE))
}

/// Makes a start the command that it is, and says of a stop whose process it ends.
pub(crate) fn describe_process_tool(update: &mut ToolCallUpdate, cx: &ThreadContext) {
    if starts_process(update) {
        update.fields.kind = Some(ToolKind::Execute);
    }
    if own_tool(update) != Some(STOP) {
        return;
    }
    let id = update.fields.raw_input.as_ref().and_then(|input| input["id"].as_str());
    let process =
        id.and_then(|id| cx.services.launcher.processes().info(&ProcessId::from_typed(id)).ok());
    let process = process.filter(|process| process.project == cx.data.header.project.id);
    let starter = process.as_ref().and_then(|process| process.starter.as_ref());
    let effect = if starter.is_some_and(|starter| starter.thread == cx.data.header.id) {
        DeclaredEffect::StopsOwnProcess
    } else {
        DeclaredEffect::StopsProcess
    };
    if let Some(meta) = &mut update.meta {
        meta["sightline"]["effect"] = json!(effect);
    }
    if let (Some(title), Some(process)) = (&mut update.fields.title, process) {
        *title = format!("{title}: {}", process.command);
    }
}
