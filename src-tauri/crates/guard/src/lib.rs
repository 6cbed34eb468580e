//! One set of guardrails over every agent: rates each request for permission, and decides whether
//! it passes, is refused, or is put to the user as a card.
//!
//! A request takes three steps:
//!
//! 1. `request` reads what the tool call asks to do, however its agent words that.
//! 2. `rating` has the `risk` crate rate it, and applies the project's policy, mode and grants.
//!    In a sandbox, `passage` says whether the request stays inside.
//! 3. `oversight` forces a card where the agent's own settings or state call for one.
//!
//! The `threads` crate shows the card and carries the user's answer back.

mod call_reader;
mod link;
mod oversight;
mod own_rules;
mod passage;
mod policy;
mod project_file;
mod rating;
mod request;
mod sandbox;
mod search;

pub use link::ChatLink;
pub use oversight::Oversight;
pub use passage::SandboxedAgent;
pub use policy::{Guardrails, with_main_checkout};
pub use project_file::ProjectFile;
pub use rating::{Concealment, Rules};
pub use request::ToolRequest;
pub use sandbox::{Allowance, AllowanceSource, SandboxRules, sandbox_settings_of};
