//! Reads an agent's request for permission into the tool call that is rated and shown.

use agent_client_protocol::v1::schema::{SessionId, ToolCallUpdate};
use sightline_acp::{PermissionRequest, merge_tool_update};
use sightline_guard::ToolRequest;
use sightline_model::{ToolCall, ToolState, Verdict, VerdictOutcome};
use sightline_risk::RatingRequest;

use crate::agent::link::AgentLink;
use crate::chat::recorder::call_key;
use crate::data::ThreadData;

/// A request that hasn't been answered. Dropping it answers "cancelled".
pub(crate) struct PendingRequest {
    permission: PermissionRequest,
    /// The `call_key` of the call.
    key: String,
    asked: ToolRequest,
}

/// A request whose call has yet to be written into the transcript as it was rated.
pub(crate) struct NewRequest {
    pub request: PendingRequest,
    pub call: ToolCall,
    /// The call's entry, if it has one already.
    pub position: Option<u32>,
    /// The session of the sub-agent that asks. Its card is raised in its parent's chat, where the
    /// user is.
    pub subagent: Option<SessionId>,
}

impl PendingRequest {
    pub fn key(&self) -> &str {
        &self.key
    }

    pub fn asked(&self) -> &ToolRequest {
        &self.asked
    }

    pub fn can_allow_once(&self) -> bool {
        self.permission.can_allow_once()
    }

    /// Takes a rule's yes out of `verdict` if the agent offers no one-time yes to send for it.
    pub fn restrict(&self, verdict: &mut Verdict) {
        if !self.can_allow_once()
            && verdict.outcome.as_ref().is_some_and(VerdictOutcome::is_automatic)
        {
            verdict.outcome = None;
        }
    }

    pub fn allow(self) {
        self.permission.answer(true);
    }

    pub fn deny(self) {
        self.permission.answer(false);
    }
}

impl NewRequest {
    /// Merges the request with what the agent has said about its call before.
    pub fn read(
        data: &mut ThreadData,
        link: &AgentLink,
        session: SessionId,
        mut update: ToolCallUpdate,
        permission: PermissionRequest,
    ) -> Self {
        let key = call_key(&session, &update);
        let id = update.tool_call_id.to_string();
        let subagents = link.subagents().filter(|subagents| subagents.contains(&session));
        let subagents_call = subagents.and_then(|subagents| subagents.open_call(&session, &id));
        let (mut position, mut call) = match (subagents_call, data.transcript.find_call(&id)) {
            (Some(call), _) => (None, call.clone()),
            (None, Some((position, call))) if call.state == ToolState::Running => {
                (Some(position), call.clone())
            }
            _ => (None, ToolCall { id, ..ToolCall::default() }),
        };
        // A second request about one call gets an entry of its own, so that neither hides the other.
        if call.verdict.take().is_some() {
            if call.input.is_none() {
                call.command = None;
            }
            if let Some(earlier) = position.take() {
                data.transcript.cancel(earlier);
            }
        }
        update.fields.status = None;
        if let Some(input) = &mut update.fields.raw_input {
            ToolRequest::carry_folder(&call, input);
        }
        merge_tool_update(&mut call, update, data.header.root());
        if !link.is_built_in() {
            call.effect = None;
            call.timed_out = None;
        }

        let asked = ToolRequest::from_call(&call, data.options.quirks());
        // The card shows exactly what is rated.
        call.command = match &asked.request {
            RatingRequest::Command(command) => Some(command.clone()),
            _ => None,
        };
        let subagent = subagents.map(|_| session);
        Self { request: PendingRequest { permission, key, asked }, call, position, subagent }
    }
}
