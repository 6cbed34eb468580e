//! The data of the guardrails: modes, grants and verdicts. The `guard` crate makes the decisions.

mod grant;
mod verdict;

pub use grant::{Grant, GrantKind};
pub use verdict::{ForcedBy, GuardMode, SandboxSide, Verdict, VerdictOutcome};
