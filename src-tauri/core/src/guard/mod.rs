//! One set of guardrails over every agent: what a chat is about, which requests pass, and which
//! are put to the user. The ratings themselves come from the crate `sightline-risk`.

mod link;
mod request;
mod rules;
mod verdict;

pub use link::Link;
pub(crate) use request::Asked;
pub use rules::{Grant, GuardMode, Guardrails};
pub(crate) use rules::{ProjectFile, Rules};
pub use verdict::{Outcome, Verdict};
