//! Conversations. Each open thread is owned by one task, which takes requests over a channel and
//! emits numbered changes.

mod action;
mod attention;
mod cards;
mod catch_up;
mod choosing;
mod composer;
mod ending;
mod entry;
mod idle;
mod link;
mod plan;
mod queue;
mod reconnect;
mod record;
mod registry;
mod reports;
mod subagents;
mod summary;
mod task;
mod terminal;
mod tool_call;
mod transcript;
mod turn;
mod view;

pub(crate) use action::Action;
pub(crate) use composer::Unsent;
pub use entry::{Entry, Notice, Page, Sent};
pub use plan::{PlanItem, PlanStatus};
pub use queue::{QueueEdit, QueueState, Queued};
pub use reconnect::ConnectionState;
pub use record::{Activity, AgentChoice, Place, Session, ThreadId, ThreadSummary, Usage};
pub(crate) use record::{Record, title_from};
pub(crate) use registry::Threads;
pub(crate) use summary::summary;
pub(crate) use task::Services;
pub use terminal::{TerminalInput, TerminalState};
pub use tool_call::{FileDiff, ToolCall, ToolKind, ToolState};
pub use view::{Change, ThreadState, ThreadView};
