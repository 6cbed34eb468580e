//! The stored form of verdicts, of the kinds of grants and of the guardrails' mode.

use sightline_model as model;
use sightline_risk as risk;

use super::convert::{stored_enum, stored_struct};

stored_struct! {
    StoredVerdict for model::Verdict {
        "level" => level: StoredLevel,
        "access" => access: StoredAccess,
        "reason" => reason: StoredReason,
        "environment" => environment: Option<String>,
        "production" => production: bool,
        "lifts_sandbox" => lifts_sandbox: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        "sandbox" => sandbox: Option<StoredSandboxSide>,
        "grants" => grants: Vec<String>,
        "missing_roles" => missing_roles: Vec<String>,
        "alternatives" => alternatives: Vec<StoredAlternative>,
        "forced_by" => forced_by: Option<StoredForcedBy>,
        "outcome" => outcome: Option<StoredOutcome>,
    }
}

stored_enum! {
    StoredLevel for risk::Level {
        "safe" => Safe,
        "guarded" => Guarded,
        "dangerous" => Dangerous,
    }
}

stored_enum! {
    StoredAccess for risk::Access {
        "read" => Read,
        "write" => Write,
    }
}

stored_struct! {
    StoredReason for risk::Reason {
        "code" => code: String,
        "subject" => subject: String,
    }
}

stored_struct! {
    StoredAlternative for risk::Alternative {
        "action" => action: String,
        "prompt" => prompt: String,
    }
}

stored_enum! {
    #[serde(tag = "type")]
    StoredForcedBy for model::ForcedBy {
        "own-rule" => OwnRule {
            "rule" => rule: String,
            "file" => file: String,
        },
        "planning" => Planning,
        "mask" => Mask,
        "script" => Script { "file" => file: String, },
    }
}

stored_enum! {
    #[serde(tag = "by")]
    StoredOutcome for model::VerdictOutcome {
        "safe" => Safe,
        "mode" => Mode { "mode" => mode: StoredGuardMode, },
        "grant" => Grant { "patterns" => patterns: Vec<String>, },
        "sandbox" => Sandbox,
        "allowed" => Allowed,
        "granted" => Granted { "patterns" => patterns: Vec<String>, },
        "denied" => Denied,
        "refused" => Refused,
    }
}

stored_enum! {
    StoredGuardMode for model::GuardMode {
        "ask-first" => AskFirst,
        "edit-freely" => EditFreely,
        "only-dangerous" => OnlyDangerous,
    }
}

stored_enum! {
    StoredSandboxSide for model::SandboxSide {
        "inside" => Inside,
        "outside" => Outside,
    }
}

stored_enum! {
    StoredGrantKind for model::GrantKind {
        "request" => Request,
        "outside" => Outside,
        "host" => Host,
        "read" => Read,
        "write" => Write,
    }
}
