//! An agent's request for permission. It owns its reply, so dropping it answers "cancelled".

use agent_client_protocol::v1::Responder;
use agent_client_protocol::v1::schema::{
    PermissionOption, PermissionOptionKind, RequestPermissionOutcome, RequestPermissionResponse,
    SelectedPermissionOutcome,
};

pub struct Permission {
    options: Vec<PermissionOption>,
    responder: Option<Responder<RequestPermissionResponse>>,
    outcome: RequestPermissionOutcome,
}

impl Permission {
    pub(super) fn new(
        options: Vec<PermissionOption>,
        responder: Responder<RequestPermissionResponse>,
    ) -> Self {
        Self { options, responder: Some(responder), outcome: RequestPermissionOutcome::Cancelled }
    }

    /// "Always" is never sent: several agents take it to cover much more than was asked.
    pub fn can_allow_once(&self) -> bool {
        self.option(PermissionOptionKind::AllowOnce).is_some()
    }

    /// Ids and order differ between agents, so the option is chosen by its kind.
    pub fn answer(mut self, allow: bool) {
        let kind =
            if allow { PermissionOptionKind::AllowOnce } else { PermissionOptionKind::RejectOnce };
        if let Some(option) = self.option(kind) {
            let selected = SelectedPermissionOutcome::new(option.option_id.clone());
            self.outcome = RequestPermissionOutcome::Selected(selected);
        }
    }

    fn option(&self, kind: PermissionOptionKind) -> Option<&PermissionOption> {
        self.options.iter().find(|option| option.kind == kind)
    }
}

impl Drop for Permission {
    fn drop(&mut self) {
        if let Some(responder) = self.responder.take() {
            // It fails only when the agent has gone.
            let _ = responder.respond(RequestPermissionResponse::new(self.outcome.clone()));
        }
    }
}
