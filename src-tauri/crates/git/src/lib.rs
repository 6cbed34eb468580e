//! The user's own `git`: what is uncommitted, commits, and worktrees.

mod checkout;
mod commit;
mod index;
mod job;
mod journal;
mod markers;
mod merge;
mod program;
mod status;
mod uncommitted;
mod worktree;

pub use checkout::{Head, IgnoreSettings};
pub use commit::CommitPlan;
pub use job::Console;
pub use journal::{recover, wait_until_tidy};
pub use merge::Merged;
pub use program::Git;
pub use status::{GitMark, GitStatus, status};
pub use worktree::Losses;
