//! Finds the hooks that a job would run, and the scripts that they lead to, so that the user can be
//! asked to trust each version of them.

mod search;
mod tree_view;
mod words;

pub(crate) use search::list;
pub use search::{GitHook, HookedJob};
