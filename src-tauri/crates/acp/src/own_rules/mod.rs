//! Reads the rules that the user has given an agent in the agent's own settings.
//!
//! An agent enforces its deny rules by itself, as long as ours don't override them. Its ask rules
//! need our help, because a request doesn't say which rule caused it. Each syntax has a file here.

mod hooks;
mod lists;
pub mod policies;
mod prefixes;
pub mod rule;
pub mod rule_set;
pub mod tables;
