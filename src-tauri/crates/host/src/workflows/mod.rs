//! The work of the commands that take several steps, or that share steps with other commands.

pub mod context;
pub mod diagnostics;
pub mod edits;
pub mod file_operations;
pub mod git_hooks;
pub mod git_jobs;
pub mod links;
pub mod path_script;
pub mod projects;
pub mod review;
pub mod search;
pub mod tabs;
pub mod terminals;
pub mod thread_removal;
pub mod worktrees;
