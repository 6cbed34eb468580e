//! Tells from an agent's event whether the agent is at work. ACP has no message for the start or
//! the end of work that no prompt has asked for.

use agent_client_protocol::v1::schema::{SessionUpdate, StateUpdate};
use serde_json::{Value, json};
use sightline_acp::{AgentEvent, MetaMarker, Quirks};

use crate::agent::subagents::Subagents;
use crate::data::ThreadData;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum WorkSign {
    /// The agent's own mark for the start of such work, where the catalogue knows one.
    StartMark,
    Words,
    Call,
    Request,
    Subagent,
    /// The agent's own mark for the end of such work.
    EndMark,
    Other,
}

impl WorkSign {
    pub fn of(
        event: &AgentEvent,
        data: &ThreadData,
        subagents: &Subagents,
        has_turn: bool,
    ) -> Self {
        match event {
            AgentEvent::PermissionRequested(session, ..)
                if has_turn && subagents.contains(session) =>
            {
                Self::Subagent
            }
            AgentEvent::PermissionRequested(..) | AgentEvent::QuestionAsked(_) => Self::Request,
            AgentEvent::Update(session, update) => {
                Self::of_update(update, data, subagents.contains(session), has_turn)
            }
            _ => Self::Other,
        }
    }

    fn of_update(
        update: &SessionUpdate,
        data: &ThreadData,
        is_from_subagent: bool,
        has_turn: bool,
    ) -> Self {
        match update {
            SessionUpdate::SubagentUpdate(update)
                if matches!(update.state.value(), Some(StateUpdate::Running(_))) =>
            {
                Self::Subagent
            }
            SessionUpdate::ToolCall(_) if is_from_subagent => Self::Subagent,
            _ if is_from_subagent => Self::Other,
            SessionUpdate::AgentMessageChunk(_) | SessionUpdate::AgentThoughtChunk(_) => {
                Self::Words
            }
            SessionUpdate::ToolCall(call) => {
                // Some agents announce a call only after it has been denied.
                let mut calls = data.transcript.calls();
                let is_late = !has_turn
                    && calls
                        .any(|(_, known)| *known.id == *call.tool_call_id.0 && known.is_rejected());
                if is_late { Self::Other } else { Self::Call }
            }
            SessionUpdate::UsageUpdate(update) => {
                Self::of_meta(&json!(update.meta), data.options.quirks())
            }
            SessionUpdate::SessionInfoUpdate(update) => {
                Self::of_meta(&json!(update.meta), data.options.quirks())
            }
            _ => Self::Other,
        }
    }

    fn of_meta(meta: &Value, quirks: &Quirks) -> Self {
        let has = |mark: &Option<MetaMarker>| mark.as_ref().is_some_and(|mark| mark.is_in(meta));
        if has(&quirks.own_turn_starts) {
            Self::StartMark
        } else if has(&quirks.own_turn_ends) {
            Self::EndMark
        } else {
            Self::Other
        }
    }
}
