//! The plain data that the other crates share, by topic.
//!
//! Most of these types also go to clients as JSON. None of them is the database's format, which has
//! types of its own in the `store` crate.

mod cause;
mod composer;
mod error;
mod ids;
mod paths;
mod permissions;
mod project;
mod sqlite;
mod thread;
mod transcript;
mod web_address;
mod worktree;

pub use cause::Cause;
pub use composer::*;
pub use error::{Error, ErrorInfo, Result};
pub use ids::{BUILT_IN_AGENT, ClientId, DeviceId, ProcessId, ThreadId, is_known_agent};
pub use paths::*;
pub use permissions::*;
pub use project::{Project, ProjectId};
pub use sqlite::is_corruption;
pub use thread::*;
pub use transcript::*;
pub use web_address::parse_web_address;
pub use worktree::{NewWorktree, Worktree};
