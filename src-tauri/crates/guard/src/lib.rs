//! One set of guardrails over every agent: what a chat is about, which requests pass, and which
//! are put to the user. The ratings themselves come from the crate `sightline-risk`.

mod link;
mod oversight;
mod own_rules;
mod request;
mod rules;
mod search;
mod verdict;

pub use link::Link;
pub use oversight::Oversight;
pub use request::Asked;
pub use rules::{Guardrails, ProjectFile, Rules, with_main_checkout};
