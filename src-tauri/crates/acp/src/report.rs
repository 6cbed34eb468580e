//! What an agent says unasked, sorted into the reports that a thread hears.

use agent_client_protocol::v1::Responder;
use agent_client_protocol::v1::schema::{
    CreateElicitationResponse, CurrentModeUpdate, RequestPermissionRequest,
    RequestPermissionResponse, SessionId, SessionUpdate, StopReason, ToolCallUpdate,
};
use agent_client_protocol::{Error as Refusal, UntypedMessage};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use sightline_agent::{AFFINITY_METHOD, Failure, STATUS_METHOD};
use sightline_model::{Choice, Error, Result};

use crate::account::Account;
use crate::affinity::AffinityRequest;
use crate::catalogue::Habits;
use crate::handshake::Ready;
use crate::inquiry::Inquiry;
use crate::permission::Permission;

pub enum Report {
    Ready(Box<Ready>),
    /// The session may be a sub-agent's.
    Update(SessionId, Box<SessionUpdate>),
    /// An update that can't be read as any that ACP has.
    Unknown(SessionId, Value),
    Asks(SessionId, Box<ToolCallUpdate>, Box<Permission>),
    Inquires(Box<Inquiry>),
    Account(Account),
    /// The built-in agent asks which tools the chat's object has.
    AsksAffinity(Box<AffinityRequest>),
    /// What is wrong with its model, if anything.
    ModelStatus(Option<Error>),
    /// The choices after one was made, or with its id why it wasn't.
    Chose(Result<Vec<Choice>, (String, Error)>),
    /// With the agent's reason.
    Retrying(String),
    /// The turn will end normally, but its last words are an error.
    TurnFails,
    TurnEnded(Result<StopReason>),
    /// The connection's stopwatch has moved.
    Second,
    /// The last report.
    Gone(Error),
}

impl Report {
    /// Agents send methods of their own, which are left to the log.
    pub(crate) fn of_notification(mut message: UntypedMessage, habits: &Habits) -> Option<Self> {
        if message.method == "_auth/status_update" {
            return Account::read(&message.params["authStatus"]).map(Self::Account);
        }
        if message.method == STATUS_METHOD {
            let failure = Failure::deserialize(&message.params["sightline"]).ok();
            return Some(Self::ModelStatus(failure.map(Into::into)));
        }
        if message.method != "session/update" {
            return None;
        }
        let update = message.params.get_mut("update")?.take();
        let marked = |pointer: &str| update["_meta"].pointer(pointer)?.as_str();
        if habits.turn_fails.as_ref().is_some_and(|it| it.is_in(&update["_meta"])) {
            return Some(Self::TurnFails);
        }
        if let Some(reason) = habits.retrying.as_deref().and_then(marked) {
            return Some(Self::Retrying(reason.to_owned()));
        }
        let session = SessionId::new(message.params["sessionId"].as_str()?);
        let words = update["content"]["text"]
            .as_str()
            .filter(|_| update["sessionUpdate"] == "agent_message_chunk");
        if let Some(mode) = habits.mode_words.as_ref().and_then(|start| words?.strip_prefix(start))
        {
            let change =
                SessionUpdate::CurrentModeUpdate(CurrentModeUpdate::new(mode.trim().to_owned()));
            return Some(Self::Update(session, change.into()));
        }
        Some(match SessionUpdate::deserialize(&update) {
            Ok(known) => Self::Update(session, known.into()),
            Err(_) => Self::Unknown(session, update),
        })
    }

    /// A request that gives no report has been answered with an error.
    pub(crate) fn of_request(
        UntypedMessage { method, params }: UntypedMessage,
        responder: Responder,
        habits: &Habits,
    ) -> Option<Self> {
        let known_mode = matches!(params["mode"].as_str(), None | Some("form" | "url"));
        let refusal = match method.as_str() {
            "elicitation/create" if known_mode => {
                let on_reply = |action| respond(responder, CreateElicitationResponse::new(action));
                return Some(Self::Inquires(Inquiry::elicitation(&params, on_reply).into()));
            }
            "elicitation/create" => Refusal::invalid_params(),
            "session/request_permission" => match Deserialize::deserialize(&params) {
                Ok(request) => {
                    return Some(Self::of_permission(request, &params, responder, habits));
                }
                Err(_) => Refusal::invalid_params(),
            },
            AFFINITY_METHOD => {
                return Some(Self::AsksAffinity(
                    AffinityRequest::new(|it| respond(responder, it)).into(),
                ));
            }
            _ => Refusal::method_not_found(),
        };
        let _ = responder.respond_with_error(refusal);
        None
    }

    fn of_permission(
        request: RequestPermissionRequest,
        params: &Value,
        responder: Responder,
        habits: &Habits,
    ) -> Self {
        let (call, options) = (&params["toolCall"], request.options);
        let title = call["title"].as_str().unwrap_or_default();
        let questions = habits.questions_at.as_ref().and_then(|at| params.pointer(at)?.as_array());
        if let Some(questions) = questions {
            Self::Inquires(
                Inquiry::numbered(questions, options, |it| respond(responder, it)).into(),
            )
        } else if call["kind"] == "switch_mode"
            || call["kind"] != "execute"
                && habits.plan_title.as_ref().is_some_and(|start| title.starts_with(start))
        {
            Self::Inquires(
                Inquiry::plan(call, options, |it| {
                    respond(responder, RequestPermissionResponse::new(it))
                })
                .into(),
            )
        } else {
            let permission = Permission::new(options, |it| {
                respond(responder, RequestPermissionResponse::new(it))
            });
            Self::Asks(request.session_id, request.tool_call.into(), permission.into())
        }
    }
}

fn respond(responder: Responder, response: impl Serialize) {
    // Responding fails only when the agent has gone.
    let _ = responder.respond_with_result(serde_json::to_value(response).map_err(Into::into));
}
