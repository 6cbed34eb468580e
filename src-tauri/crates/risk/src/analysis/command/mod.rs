//! Rates one simple command. `simple_command` is the entry point, `effects` applies the program's
//! rules, and the other files carry out one family of effects each.

mod actions;
mod effects;
mod file_arguments;
mod findings;
mod git;
mod grant_scope;
mod invocation;
mod searches;
mod selectors;
mod simple_command;
mod source_code;
mod transfers;
mod unknown_program;
mod widening_words;
mod wrappers;

pub use simple_command::analyse_command;
