//! The user's own `git`: what is uncommitted, commits, and worktrees.
//!
//! [`Git`] is the way in. A *query* reads the repository without running any of the project's code,
//! and a *job* is work that the user has asked for, which runs hooks and prints to a [`Console`].

mod branches;
mod checkout;
mod cli;
mod commit;
mod commit_plan;
mod console;
mod file_diff;
mod git;
mod hooks;
mod index;
mod journal;
mod losses;
mod markers;
mod merge;
mod paths;
mod status;
mod status_entry;
mod uncommitted;
mod worktree;

pub use checkout::{Head, IgnoreSettings};
pub use commit_plan::CommitPlan;
pub use console::Console;
pub use git::{Git, status};
pub use hooks::{GitHook, HookedJob};
pub use journal::{recover, wait_for_cleanup};
pub use losses::Losses;
pub use merge::Merged;
pub use status::{GitMark, GitStatus};
