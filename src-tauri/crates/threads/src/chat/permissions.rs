//! Takes a request for permission to a turn's approvals, whether an agent or the gateway asks.

use agent_client_protocol::v1::schema::{SessionId, ToolCallUpdate};

use crate::agent::link::AgentLink;
use crate::chat::approvals::process_tools::describe_process_tool;
use crate::chat::approvals::reply::ApprovalReply;
use crate::chat::approvals::request::{NewRequest, RequestSource};
use crate::chat::recorder::call_key;
use crate::chat::turn_runner::TurnRunner;
use crate::context::ThreadContext;

/// Outside a turn that takes cards, the request is cancelled.
pub(crate) fn add_request(
    cx: &mut ThreadContext,
    link: &AgentLink,
    turns: &mut TurnRunner,
    (session, mut update): (SessionId, ToolCallUpdate),
    reply: ApprovalReply,
    source: RequestSource,
) {
    if source.is_believed() {
        describe_process_tool(&mut update, cx);
    }
    if let Some(running) = turns.running_mut() {
        running.recorder.record_request(
            call_key(&session, &update),
            &update,
            cx.data.header.root(),
        );
    }
    turns.confirm_delivery(&mut cx.data, link);
    if let Some(running) = turns.accepting_cards() {
        let request = NewRequest::read(&mut cx.data, link, session, update, reply, source);
        running.approvals.add_request(request);
    }
}
