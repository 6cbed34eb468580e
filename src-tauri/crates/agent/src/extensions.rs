//! What the agent and the app say to each other beyond ACP: two methods, and `_meta` entries.

use agent_client_protocol::v1::schema::{Meta, SessionId};
use agent_client_protocol::{JsonRpcNotification, JsonRpcRequest, JsonRpcResponse};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use sightline_mcp::{Affinity, ToolEffect};
use sightline_model::ProcessId;

use crate::error::BuiltInAgentError;

/// The method by which the agent asks for the chat's [`Affinity`], before each request to the model
/// and each tool call.
pub const AFFINITY_METHOD: &str = "_sightline/affinity";
/// The method by which the agent reports whether its model can be used.
pub const STATUS_METHOD: &str = "_sightline/status";

#[derive(Debug, Clone, Serialize, Deserialize, JsonRpcRequest)]
#[request(method = "_sightline/affinity", response = AffinityResponse)]
#[serde(rename_all = "camelCase")]
pub(crate) struct AffinityRequest {
    pub session_id: SessionId,
}

/// The project's entry for the chat's type of object, if it has one.
#[derive(Debug, Clone, Serialize, Deserialize, JsonRpcResponse)]
pub(crate) struct AffinityResponse(pub Option<Affinity>);

#[derive(Debug, Clone, Serialize, Deserialize, JsonRpcNotification)]
#[notification(method = "_sightline/status")]
pub(crate) struct StatusNotification {
    /// Why the model can't be used, or `None` if it can.
    #[serde(rename = "sightline")]
    pub error: Option<BuiltInAgentError>,
}

/// A value under the key `sightline`, which keeps it apart from other vendors' extensions.
#[derive(Serialize)]
struct Namespaced<T> {
    sightline: T,
}

/// Something that the agent adds to an ACP message, under `_meta.sightline`.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum MetaEntry {
    /// The effect that a call's tool declares.
    Effect(Option<ToolEffect>),
    /// The number of a call's next attempt, and the most that there can be.
    Attempt(u32, u32),
    /// The seconds of silence after which a call was ended.
    TimedOut(u32),
    /// Why the turn is waiting, in words for the user.
    Waiting(String),
    /// Whether the user can move a call's command to the background.
    Movable(bool),
    /// The process that a call has left running.
    Process(ProcessId),
}

impl MetaEntry {
    pub fn into_meta(self) -> Meta {
        Meta::from_iter([("sightline".to_owned(), to_value(self))])
    }
}

/// Returns the `_meta` with which a tool call is first reported. `own_tool` is the bare name of
/// one of Sightline's own tools, which a server of the user's could imitate.
pub(crate) fn tool_meta(
    tool_name: String,
    effect: Option<ToolEffect>,
    own_tool: Option<&str>,
) -> Meta {
    let mut meta = MetaEntry::Effect(effect).into_meta();
    if let Some(name) = own_tool {
        meta["sightline"]["ownTool"] = name.into();
    }
    meta.insert("toolName".to_owned(), tool_name.into());
    meta
}

impl From<BuiltInAgentError> for agent_client_protocol::Error {
    fn from(error: BuiltInAgentError) -> Self {
        Self::internal_error().data(to_value(Namespaced { sightline: error }))
    }
}

fn to_value(extension: impl Serialize) -> Value {
    serde_json::to_value(extension).expect("an extension's keys are all text")
}

#[cfg(test)]
mod tests {
    use agent_client_protocol::JsonRpcMessage;
    use serde_json::json;

    use super::*;

    #[test]
    fn the_extensions_have_the_form_that_the_app_reads() {
        let request = AffinityRequest { session_id: "s".into() };
        assert_eq!(request.method(), AFFINITY_METHOD);
        assert_eq!(to_value(request), json!({ "sessionId": "s" }));
        let status = StatusNotification { error: None };
        assert_eq!(status.method(), STATUS_METHOD);
        assert_eq!(to_value(status), json!({ "sightline": null }));
        assert_eq!(
            agent_client_protocol::Error::from(BuiltInAgentError::NoModel).data,
            Some(json!({ "sightline": { "failure": "no-model" } }))
        );
        assert_eq!(
            to_value(tool_meta("db/look".into(), Some(ToolEffect::ReadsAnywhere), None)),
            json!({ "toolName": "db/look", "sightline": { "effect": "reads-anywhere" } })
        );
        for (entry, expected) in [
            (MetaEntry::Attempt(2, 3), json!({ "attempt": [2, 3] })),
            (MetaEntry::TimedOut(120), json!({ "timedOut": 120 })),
            (MetaEntry::Waiting("Retrying".into()), json!({ "waiting": "Retrying" })),
        ] {
            assert_eq!(to_value(entry.into_meta()), json!({ "sightline": expected }));
        }
    }
}
