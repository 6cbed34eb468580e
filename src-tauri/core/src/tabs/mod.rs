//! Which tab a thread has, whether a stored one can be trusted, and what is said when it can't.

mod identity;
mod restore;
mod warnings;

pub(crate) use identity::Identity;
pub(crate) use restore::{check_folder, restore};
pub use warnings::Warning;
pub(crate) use warnings::Warnings;
