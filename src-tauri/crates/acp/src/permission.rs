//! An agent's request for permission. It owns its reply, so dropping it answers "cancelled".

use agent_client_protocol::v1::Responder;
use agent_client_protocol::v1::schema::{PermissionOption, PermissionOptionKind};
use serde_json::{Value, json};

/// The answer to one of the agent's requests. It goes when this is dropped.
pub struct Answer {
    responder: Option<Responder>,
    pub value: Value,
}

impl Answer {
    pub(crate) fn new(responder: Responder, unanswered: Value) -> Self {
        Self { responder: Some(responder), value: unanswered }
    }

    pub fn to_permission(responder: Responder) -> Self {
        Self::new(responder, json!({ "outcome": { "outcome": "cancelled" } }))
    }

    pub fn select(&mut self, option: &str) {
        self.value = json!({ "outcome": { "outcome": "selected", "optionId": option } });
    }

    /// Ids and order differ between agents, so an option is chosen by its kind.
    pub fn select_once(&mut self, options: &[PermissionOption], allow: bool) {
        let kind =
            if allow { PermissionOptionKind::AllowOnce } else { PermissionOptionKind::RejectOnce };
        if let Some(option) = options.iter().find(|option| option.kind == kind) {
            self.select(&option.option_id.0);
        }
    }
}

impl Drop for Answer {
    fn drop(&mut self) {
        if let Some(responder) = self.responder.take() {
            // It fails only when the agent has gone.
            let _ = responder.respond(self.value.take());
        }
    }
}

pub struct Permission {
    options: Vec<PermissionOption>,
    answer: Answer,
}

impl Permission {
    pub(crate) fn new(options: Vec<PermissionOption>, responder: Responder) -> Self {
        Self { options, answer: Answer::to_permission(responder) }
    }

    /// "Always" is never sent: several agents take it to cover much more than was asked.
    pub fn can_allow_once(&self) -> bool {
        self.options.iter().any(|option| option.kind == PermissionOptionKind::AllowOnce)
    }

    pub fn answer(mut self, allow: bool) {
        self.answer.select_once(&self.options, allow);
    }
}
