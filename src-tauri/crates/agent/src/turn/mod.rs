//! A turn: asking the model and performing its tool calls, until it makes no more.

mod compaction;
mod context;
mod run;
mod tool_call;

pub(crate) use context::TurnContext;
pub(crate) use run::run_turn;
