//! The user's own `git`: what is uncommitted, commits, and worktrees.

mod checkout;
mod commit;
mod index;
mod job;
mod journal;
mod markers;
mod merge;
mod program;
mod uncommitted;
mod worktree;

pub(crate) use checkout::{Head, IgnoreSettings};
pub use commit::{CommitDoubt, CommitFile, CommitPlan};
pub(crate) use job::Console;
pub(crate) use journal::{recover, wait_until_tidy};
pub use merge::Merged;
pub(crate) use program::{Git, path_from};
pub use worktree::{Losses, NewWorktree, Worktree};
