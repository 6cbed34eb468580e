//! What the guardrails decided about a request, and the modes that they go by.

use serde::{Deserialize, Serialize};
use sightline_risk::{Access, Alternative, Level, Reason};
use ts_rs::TS;

/// The rating of a request for permission, and how the request was settled.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Verdict {
    #[ts(type = r#""safe" | "guarded" | "dangerous""#)]
    pub level: Level,
    #[ts(type = r#""read" | "write""#)]
    pub access: Access,
    #[ts(type = "{ code: string, subject: string }")]
    pub reason: Reason,
    /// The id of the environment that the request was rated in.
    pub environment: Option<String>,
    pub production: bool,
    /// Whether allowing the request lets the call run outside the agent's sandbox.
    pub lifts_sandbox: bool,
    /// Where an allowed request runs, if Sightline's sandbox has a say in that.
    pub sandbox: Option<SandboxSide>,
    /// The patterns that Always allow offers. The list is empty where no grant can be given.
    pub grants: Vec<String>,
    pub missing_roles: Vec<String>,
    #[ts(type = "Array<{ action: string, prompt: string }>")]
    pub alternatives: Vec<Alternative>,
    pub forced_by: Option<ForcedBy>,
    /// How the request was settled. This is `None` while it waits, and if it was never answered.
    pub outcome: Option<VerdictOutcome>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum SandboxSide {
    Inside,
    /// The request takes the way out.
    Outside,
}

/// What allowed or refused a request.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "by", rename_all = "kebab-case")]
pub enum VerdictOutcome {
    /// The request was rated safe.
    Safe,
    /// The project's mode allowed the request.
    Mode { mode: GuardMode },
    /// The request stays inside the sandbox, and the mode lets such requests pass.
    Sandbox,
    /// Existing grants allowed the request.
    Grant { patterns: Vec<String> },
    /// The user allowed the request once.
    Allowed,
    /// The user chose Always allow.
    Granted { patterns: Vec<String> },
    /// The user denied the request.
    Denied,
    /// The user lacks a role that a rule requires, or one of the agent's own rules denies it.
    Refused,
}

impl VerdictOutcome {
    /// Whether a rule allowed the request without asking the user.
    pub fn is_automatic(&self) -> bool {
        matches!(self, Self::Safe | Self::Mode { .. } | Self::Sandbox | Self::Grant { .. })
    }
}

/// Why a request gets a card whatever its rating is.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum ForcedBy {
    /// A rule in the agent's own settings says to ask about the request.
    OwnRule { rule: String, file: String },
    /// The request writes while the agent is only meant to plan.
    Planning,
    /// The request may change a script that a hook or a server runs without asking.
    Script { file: String },
    /// The request writes the text that stands for a masked secret.
    Mask,
}

/// Which requests pass without a card in a project.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum GuardMode {
    /// Only safe requests pass.
    AskFirst,
    /// Safe requests and edits inside the project pass, and so does what a sandbox contains.
    #[default]
    EditFreely,
    /// Requests pass unless they are dangerous, aren't understood, or affect other people at once.
    OnlyDangerous,
}
