//! Conversations. Each open thread is owned by one task, which takes requests over a channel and
//! emits numbered changes.

mod composer;
mod ending;
mod entry;
mod link;
mod queue;
mod record;
mod registry;
mod reports;
mod task;
mod tool_call;
mod transcript;
mod turn;
mod view;

pub use entry::{Entry, Notice, Page, Sent};
pub use queue::{QueueEdit, QueueState, Queued};
pub(crate) use record::Record;
pub use record::{Activity, AgentChoice, Session, ThreadId, ThreadSummary};
pub(crate) use registry::Threads;
pub(crate) use task::{Action, Services};
pub use tool_call::{FileDiff, ToolCall, ToolKind, ToolState};
pub use view::{Change, ThreadState, ThreadView};
