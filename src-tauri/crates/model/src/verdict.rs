//! What the guardrails decided about a request, and the modes and grants that they went by.

use serde::{Deserialize, Serialize};
use sightline_risk::{Access, Alternative, Level, Reason};
use ts_rs::TS;

/// It is stored with its tool call, so it only ever gains fields.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Verdict {
    #[ts(type = r#""safe" | "guarded" | "dangerous""#)]
    pub level: Level,
    #[ts(type = r#""read" | "write""#)]
    pub access: Access,
    #[ts(type = "{ code: string, subject: string }")]
    pub reason: Reason,
    /// The id of the environment that it was rated in.
    pub environment: Option<String>,
    pub production: bool,
    pub lifts_sandbox: bool,
    /// What "Always allow" offers. Empty where it can't be given.
    pub grants: Vec<String>,
    pub missing_roles: Vec<String>,
    #[ts(type = "Array<{ action: string, prompt: string }>")]
    pub alternatives: Vec<Alternative>,
    #[serde(default)]
    pub forced_by: Option<ForcedBy>,
    /// `None` while it waits, and if it was never answered.
    pub outcome: Option<Outcome>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "by", rename_all = "kebab-case")]
pub enum Outcome {
    Safe,
    Mode {
        mode: GuardMode,
    },
    Grant {
        patterns: Vec<String>,
    },
    Allowed,
    /// With Always allow.
    Granted {
        patterns: Vec<String>,
    },
    Denied,
    /// For want of a role.
    Refused,
}

impl Outcome {
    /// A rule let it through, and the user wasn't asked.
    pub fn passes(&self) -> bool {
        matches!(self, Self::Safe | Self::Mode { .. } | Self::Grant { .. })
    }
}

/// Why a request gets a card whatever its rating is.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum ForcedBy {
    /// The user has told the agent to ask about it.
    OwnRule { rule: String, file: String },
    /// It writes while the agent is only meant to plan.
    Planning,
    /// It may change a script that a hook or a server runs unasked.
    Script { file: String },
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum GuardMode {
    /// Only safe requests pass.
    AskFirst,
    /// Edits inside the project pass too.
    #[default]
    EditFreely,
    OnlyDangerous,
}
