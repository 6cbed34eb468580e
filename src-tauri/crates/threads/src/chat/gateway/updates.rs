//! Words the gateway's reports as the updates that the built-in agent sends about its own calls.

use agent_client_protocol::v1::schema::{
    ToolCallContent, ToolCallStatus, ToolCallUpdate, ToolCallUpdateFields, ToolKind,
};
use serde_json::{Map, Value, json};
use sightline_mcp::{CallEvent, GatewayCall};

pub(super) fn request(id: &str, call: &GatewayCall) -> ToolCallUpdate {
    let tool = &call.tool;
    let mut fields = ToolCallUpdateFields::new().kind(ToolKind::Other).title(tool.full_name());
    fields.name = Some(tool.full_name());
    fields.raw_input = Some(call.arguments.clone());
    let own_tool = Some(&tool.name).filter(|_| tool.is_own);
    update(id, fields, json!({ "effect": tool.effect, "ownTool": own_tool }))
}

pub(super) fn report(id: &str, event: CallEvent) -> ToolCallUpdate {
    match event {
        CallEvent::Progress(text) => update(id, with_text(text), json!({})),
        CallEvent::Attempt { number, of, error } => {
            update(id, with_text(error), json!({ "attempt": [number, of] }))
        }
        CallEvent::Finished { is_error, text } => {
            let status = if is_error { ToolCallStatus::Failed } else { ToolCallStatus::Completed };
            update(id, with_text(text).status(status), json!({}))
        }
    }
}

pub(super) fn timeout(id: &str, seconds: u32) -> ToolCallUpdate {
    update(id, ToolCallUpdateFields::new(), json!({ "timedOut": seconds }))
}

/// An empty text leaves the call's output as it is.
fn with_text(text: String) -> ToolCallUpdateFields {
    let mut fields = ToolCallUpdateFields::new();
    fields.content = (!text.is_empty()).then(|| vec![ToolCallContent::from(text)]);
    fields
}

fn update(id: &str, fields: ToolCallUpdateFields, extension: Value) -> ToolCallUpdate {
    let meta = Map::from_iter([("sightline".to_owned(), extension)]);
    ToolCallUpdate::new(id.to_owned(), fields).meta(meta)
}
