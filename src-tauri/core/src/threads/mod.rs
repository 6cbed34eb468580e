//! Conversations. Each open thread is owned by one task, which takes requests over a channel and
//! emits numbered changes.

mod action;
mod approval;
mod attention;
mod catch_up;
mod choosing;
mod composer;
mod ending;
mod entry;
mod guarding;
mod idle;
mod link;
mod plan;
mod question;
mod queue;
mod reconnect;
mod record;
mod registry;
mod reports;
mod steps;
mod subagents;
mod summary;
mod task;
mod terminal;
mod tool_call;
mod transcript;
mod turn;
mod view;

pub(crate) use action::Action;
pub use approval::Decision;
pub(crate) use composer::Unsent;
pub(crate) use entry::CardState;
pub use entry::{Entry, Notice, Page, Sent};
pub use guarding::Bypass;
pub use plan::{PlanItem, PlanStatus};
pub use queue::{QueueEdit, QueueState, Queued};
pub use reconnect::ConnectionState;
pub use record::{Activity, AgentChoice, Place, Session, ThreadId, ThreadSummary, Usage};
pub(crate) use record::{Record, title_from};
pub(crate) use registry::Threads;
pub use steps::{Step, Steps};
pub(crate) use task::Services;
pub use terminal::{TerminalInput, TerminalState};
pub use tool_call::{FileDiff, ToolCall, ToolKind, ToolState};
pub use view::{Change, ThreadState, ThreadView};
