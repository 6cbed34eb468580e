//! Follows a request as a shell would, without running anything, and collects what each of its
//! parts would do. Where a value isn't known, the analysis follows every possibility.
//!
//! Each layer imports only the layers below it:
//!
//! 1. `request` is the entry point, and `tool` rates a call of a tool.
//! 2. `line` and `script` parse text for each shell that it may be meant for.
//! 3. `steps` follows control flow, pipes and redirections, and `expansion` works out the words.
//! 4. `command` rates one simple command by its program's rules.
//! 5. `files` rates what is done to a path.
//! 6. `state` holds the `Context` that every function takes.
//!
//! A command can hold another command, as `sudo …`, `sh -c …` and `$(…)` do. A lower layer then
//! calls back up through the trait `state::context::Interpreter`, which `interpreter` implements.

mod command;
mod dialects;
mod expansion;
mod files;
mod interpreter;
mod line;
mod request;
mod script;
mod state;
mod steps;
mod tool;
mod variables;

pub use request::rate;
