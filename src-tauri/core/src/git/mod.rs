//! The user's own `git`: what is uncommitted, commits, and worktrees.

mod checkout;
mod commit;
mod job;
mod program;
mod uncommitted;
mod worktree;

pub(crate) use checkout::{Head, IgnoreSettings};
pub(crate) use job::Console;
pub(crate) use program::{Git, path_from};
pub use worktree::{Losses, Merged, NewWorktree, Worktree};
