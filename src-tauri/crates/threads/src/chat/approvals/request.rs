//! Reads a request for permission into the tool call that is rated and shown.

use std::sync::Arc;

use agent_client_protocol::v1::schema::{SessionId, ToolCallUpdate};
use serde_json::Value;
use sightline_acp::{merge_tool_update, resembles, shown_arguments};
use sightline_guard::ToolRequest;
use sightline_mcp::ToolEffect;
use sightline_model::{SandboxSide, ToolCall, ToolState, Verdict, VerdictOutcome};
use sightline_processes::OutsidePermit;
use sightline_risk::{DeclaredEffect, Rating, RatingRequest};

use crate::agent::link::AgentLink;
use crate::chat::approvals::process_tools::starts_process;
use crate::chat::approvals::reply::{ApprovalReply, reason_for_refusal};
use crate::chat::recorder::call_key;
use crate::data::ThreadData;
use crate::sandbox::keeper::SandboxKeeper;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum RequestSource {
    OutsideAgent,
    BuiltInAgent,
    Gateway,
}

/// A request that hasn't been answered. Dropping it answers "cancelled".
pub(crate) struct PendingRequest {
    reply: ApprovalReply,
    /// The `call_key` of the call.
    key: String,
    asked: ToolRequest,
    /// The verdict on the agent's own request for this call, if the gateway asks after it.
    earlier: Option<Box<Verdict>>,
    sandbox: Arc<SandboxKeeper>,
    /// What a yes lets out of the sandbox.
    permits: Vec<OutsidePermit>,
    /// Whether the user has said yes, on a card or with a grant.
    is_users_yes: bool,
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

impl RequestSource {
    /// Whether what the source says about a tool's effect is believed.
    pub fn is_believed(self) -> bool {
        self != Self::OutsideAgent
    }
}

impl PendingRequest {
    pub fn key(&self) -> &str {
        &self.key
    }

    pub fn asked(&self) -> &ToolRequest {
        &self.asked
    }

    pub fn can_allow_once(&self) -> bool {
        self.reply.can_allow_once()
    }

    /// Lets an earlier yes to the call settle `verdict`, and takes a rule's yes out of it if the
    /// agent offers no one-time yes to send for it.
    pub fn adjust(&self, verdict: &mut Verdict) {
        if let Some(earlier) = self.earlier.as_ref().filter(|earlier| settles(earlier, verdict)) {
            verdict.outcome.clone_from(&earlier.outcome);
        }
        if !self.can_allow_once()
            && verdict.outcome.as_ref().is_some_and(VerdictOutcome::is_automatic)
        {
            verdict.outcome = None;
        }
    }

    /// Notes the verdict by which the request is about to be allowed.
    pub fn note_yes(&mut self, verdict: &Verdict, rating: &Rating) {
        let is_outside = verdict.sandbox == Some(SandboxSide::Outside);
        let agent = self.sandbox.sandboxed_agent().filter(|_| is_outside);
        self.permits = agent.map(|agent| agent.permits(&self.asked, rating)).unwrap_or_default();
        self.is_users_yes = !matches!(verdict.outcome, Some(VerdictOutcome::Mode { .. }));
    }

    pub fn allow(self) {
        self.sandbox.note_allowed(&self.asked.request, self.permits, self.is_users_yes);
        self.reply.send(Ok(()));
    }

    pub fn deny(self, verdict: &Verdict) {
        self.reply.send(Err(reason_for_refusal(verdict)));
    }
}

/// Whether the user's yes in `earlier` was given to something as risky as `verdict` says.
fn settles(earlier: &Verdict, verdict: &Verdict) -> bool {
    let is_users_yes = match earlier.outcome {
        Some(VerdictOutcome::Allowed | VerdictOutcome::Granted { .. }) => true,
        Some(VerdictOutcome::Grant { .. }) => !verdict.grants.is_empty(),
        _ => false,
    };
    is_users_yes
        && verdict.outcome != Some(VerdictOutcome::Refused)
        && (verdict.sandbox != Some(SandboxSide::Outside) || earlier.sandbox == verdict.sandbox)
        && verdict.level <= earlier.level
        && (earlier.production || !verdict.production)
}

impl NewRequest {
    /// Merges the request with what is known about its call.
    pub fn read(
        data: &mut ThreadData,
        link: &AgentLink,
        session: SessionId,
        mut update: ToolCallUpdate,
        reply: ApprovalReply,
        source: RequestSource,
    ) -> Self {
        let key = call_key(&session, &update);
        let id = update.tool_call_id.to_string();
        let subagents = link.subagents().filter(|subagents| subagents.contains(&session));
        let subagents_call = subagents.and_then(|subagents| subagents.open_call(&session, &id));
        let running =
            data.transcript.find_call(&id).filter(|(_, it)| it.state == ToolState::Running);
        let is_command = source.is_believed() && starts_process(&update);
        let mut earlier = None;
        let (mut position, mut call) = match (subagents_call, running) {
            // Nothing that the agent has said about the call stays on the gateway's card.
            (_, Some((position, row))) if source == RequestSource::Gateway => {
                let arguments = update.fields.raw_input.as_ref().unwrap_or(&Value::Null);
                earlier = row.verdict.clone().filter(|_| has_shown(row, arguments, is_command));
                (Some(position), ToolCall { id, ..ToolCall::default() })
            }
            (Some(call), _) if source != RequestSource::Gateway => (None, call.clone()),
            (None, Some((position, call))) => (Some(position), call.clone()),
            _ => (None, ToolCall { id, ..ToolCall::default() }),
        };
        let subagent = subagents.filter(|_| position.is_none()).map(|_| session);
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
        if let Some(input) = update.fields.raw_input.as_mut().filter(|_| !is_command) {
            ToolRequest::carry_folder(&call, input);
        }
        merge_tool_update(&mut call, update, data.header.root());
        if !source.is_believed() {
            call.effect = may_destroy(&call, link).then_some(DeclaredEffect::Destroys);
            call.timed_out = None;
        }

        let quirks = data.options.quirks();
        let asked = if is_command {
            ToolRequest::to_start_process(&call, quirks)
        } else {
            ToolRequest::from_call(&call, quirks)
        };
        // The card shows exactly what is rated.
        call.command = match &asked.request {
            RatingRequest::Command(command) => Some(command.clone()),
            _ => None,
        };
        let request = PendingRequest {
            reply,
            key,
            asked,
            earlier,
            sandbox: link.sandbox().clone(),
            permits: Vec::new(),
            is_users_yes: false,
        };
        Self { request, call, position, subagent }
    }
}

/// Whether a card on `row` can have been about a call with these arguments. A command counts only
/// if the user could read it there.
fn has_shown(row: &ToolCall, arguments: &Value, is_command: bool) -> bool {
    match shown_arguments(row) {
        Some(shown) => shown == *arguments,
        None => {
            !is_command || arguments["command"].as_str().is_some_and(|it| row.title.contains(it))
        }
    }
}

/// Whether the call may be one of a gateway tool that says it destroys. Rating it so at once spares
/// the user a second card.
fn may_destroy(call: &ToolCall, link: &AgentLink) -> bool {
    let tools = link.servers().access().map(|access| access.tools()).unwrap_or_default();
    let mut destructive = tools.iter().filter(|tool| tool.effect == Some(ToolEffect::Destroys));
    destructive.any(|tool| resembles(call, tool, None))
}
