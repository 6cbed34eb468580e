//! Conversations. Each open thread is owned by one task, which takes requests over a channel and
//! emits numbered changes.

mod action;
mod attention;
mod catch_up;
mod composer;
mod ending;
mod entry;
mod idle;
mod link;
mod queue;
mod record;
mod registry;
mod reports;
mod subagents;
mod task;
mod terminal;
mod tool_call;
mod transcript;
mod turn;
mod view;

pub(crate) use action::Action;
pub(crate) use composer::Unsent;
pub use entry::{Entry, Notice, Page, Sent};
pub use queue::{QueueEdit, QueueState, Queued};
pub(crate) use record::Record;
pub use record::{Activity, AgentChoice, Place, Session, ThreadId, ThreadSummary};
pub(crate) use registry::Threads;
pub(crate) use task::Services;
pub use terminal::{TerminalInput, TerminalState};
pub use tool_call::{FileDiff, ToolCall, ToolKind, ToolState};
pub use view::{Change, ThreadState, ThreadView};
