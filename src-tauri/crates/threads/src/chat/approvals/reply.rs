//! The answer to a request for permission, for whoever waits for it.

use sightline_acp::{GatewayReply, PermissionRequest};
use sightline_model::{ForcedBy, Verdict, VerdictOutcome};

/// Dropping this value answers "cancelled".
pub(crate) enum ApprovalReply {
    Agent(PermissionRequest),
    Gateway(GatewayReply),
}

impl ApprovalReply {
    pub fn can_allow_once(&self) -> bool {
        match self {
            Self::Agent(permission) => permission.can_allow_once(),
            Self::Gateway(_) => true,
        }
    }

    /// The reason for a no is for the model. ACP has no place for it.
    pub fn send(self, answer: Result<(), String>) {
        match self {
            Self::Agent(permission) => permission.answer(answer.is_ok()),
            // The call may have been cancelled meanwhile.
            Self::Gateway(reply) => drop(reply.send(answer)),
        }
    }
}

/// Tells the model why a call with this verdict was not run.
pub(super) fn reason_for_refusal(verdict: &Verdict) -> String {
    let reason = match (&verdict.outcome, &verdict.forced_by) {
        _ if !verdict.missing_roles.is_empty() => {
            let roles = verdict.missing_roles.join(", ");
            format!("the project's rules require a role that the user lacks ({roles})")
        }
        (Some(VerdictOutcome::Refused), Some(ForcedBy::OwnRule { rule, file })) => {
            format!("the user's rule \"{rule}\" in {file} denies it")
        }
        _ => "the user denied it".to_owned(),
    };
    format!("Not run: {reason}. Don't try another way.")
}
