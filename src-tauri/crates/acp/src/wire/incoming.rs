//! Turns the notifications and requests that an agent sends into events.

use agent_client_protocol::v1::Responder;
use agent_client_protocol::v1::schema::{
    CreateElicitationResponse, CurrentModeUpdate, RequestPermissionRequest,
    RequestPermissionResponse, SessionId, SessionUpdate,
};
use agent_client_protocol::{Error as RpcError, UntypedMessage};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use sightline_agent::{AFFINITY_METHOD, BuiltInAgentError, STATUS_METHOD};

use crate::catalogue::quirks::Quirks;
use crate::messages::account::Account;
use crate::messages::affinity::AffinityRequest;
use crate::messages::event::AgentEvent;
use crate::messages::permission::PermissionRequest;
use crate::messages::question::QuestionRequest;

/// Reads a notification. Agents also send methods of their own, which go only to the agent's log.
pub(super) fn read_notification(message: UntypedMessage, quirks: &Quirks) -> Option<AgentEvent> {
    let UntypedMessage { method, params } = message;
    match method.as_str() {
        "session/update" => read_update(params, quirks),
        "_auth/status_update" => Account::read(&params["authStatus"]).map(AgentEvent::Account),
        STATUS_METHOD => {
            let error = BuiltInAgentError::deserialize(&params["sightline"]).ok();
            Some(AgentEvent::ModelStatus(error.map(Into::into)))
        }
        _ => None,
    }
}

fn read_update(mut params: Value, quirks: &Quirks) -> Option<AgentEvent> {
    let update = params.get_mut("update")?.take();
    let meta = &update["_meta"];
    if quirks.turn_fails.as_ref().is_some_and(|marker| marker.is_in(meta)) {
        return Some(AgentEvent::TurnWillFail);
    }
    if let Some(pointer) = &quirks.retry_reason_pointer
        && let Some(reason) = meta.pointer(pointer).and_then(Value::as_str)
    {
        return Some(AgentEvent::Retrying(reason.to_owned()));
    }
    let session = SessionId::new(params["sessionId"].as_str()?);
    if let Some(prefix) = &quirks.mode_change_prefix
        && update["sessionUpdate"] == "agent_message_chunk"
        && let Some(text) = update["content"]["text"].as_str()
        && let Some(mode) = text.strip_prefix(prefix)
    {
        let change = CurrentModeUpdate::new(mode.trim().to_owned());
        return Some(AgentEvent::Update(session, SessionUpdate::CurrentModeUpdate(change).into()));
    }
    Some(match SessionUpdate::deserialize(&update) {
        Ok(known) => AgentEvent::Update(session, known.into()),
        Err(_) => AgentEvent::UnknownUpdate(session, update),
    })
}

/// Reads a request. If this returns no event, the request has been answered with an error.
pub(super) fn read_request(
    message: UntypedMessage,
    responder: Responder,
    quirks: &Quirks,
) -> Option<AgentEvent> {
    let UntypedMessage { method, params } = message;
    let is_known_mode = matches!(params["mode"].as_str(), None | Some("form" | "url"));
    let error = match method.as_str() {
        "elicitation/create" if is_known_mode => {
            let on_reply = |action| respond(responder, CreateElicitationResponse::new(action));
            return Some(AgentEvent::QuestionAsked(
                QuestionRequest::elicitation(&params, on_reply).into(),
            ));
        }
        "elicitation/create" => RpcError::invalid_params(),
        "session/request_permission" => match RequestPermissionRequest::deserialize(&params) {
            Ok(request) => return Some(read_permission(request, &params, responder, quirks)),
            Err(_) => RpcError::invalid_params(),
        },
        AFFINITY_METHOD => {
            let request = AffinityRequest::new(|affinity| respond(responder, affinity));
            return Some(AgentEvent::AffinityRequested(request.into()));
        }
        _ => RpcError::method_not_found(),
    };
    tracing::debug!(code = i32::from(error.code), "an agent's request was refused");
    // Responding fails only when the agent has gone.
    let _ = responder.respond_with_error(error);
    None
}

/// Reads a request for permission, which some agents also use for questions and for plans.
fn read_permission(
    request: RequestPermissionRequest,
    params: &Value,
    responder: Responder,
    quirks: &Quirks,
) -> AgentEvent {
    if let Some(pointer) = &quirks.questions_pointer
        && let Some(questions) = params.pointer(pointer).and_then(Value::as_array)
    {
        let on_reply = |response| respond(responder, response);
        return AgentEvent::QuestionAsked(
            QuestionRequest::numbered(questions, request.options, on_reply).into(),
        );
    }
    let on_reply = |outcome| respond(responder, RequestPermissionResponse::new(outcome));
    let call = &params["toolCall"];
    let title = call["title"].as_str().unwrap_or_default();
    let has_plan_title = quirks.plan_title.as_ref().is_some_and(|start| title.starts_with(start));
    if call["kind"] == "switch_mode" || call["kind"] != "execute" && has_plan_title {
        return AgentEvent::QuestionAsked(
            QuestionRequest::plan(call, request.options, on_reply).into(),
        );
    }
    let permission = PermissionRequest::new(request.options, on_reply);
    AgentEvent::PermissionRequested(request.session_id, request.tool_call.into(), permission.into())
}

fn respond(responder: Responder, response: impl Serialize) {
    // Responding fails only when the agent has gone.
    let _ = responder.respond_with_result(serde_json::to_value(response).map_err(Into::into));
}
