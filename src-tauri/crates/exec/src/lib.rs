//! Starts every process that Sightline runs, on pipes or in a terminal.
//!
//! A caller describes the process in a [`SpawnSpec`], which also says how its life is tied to the
//! host's. Clippy refuses any other way to start a process.

mod child;
mod command_tree;
pub mod descendants;
mod environment;
mod escapes;
#[cfg(unix)]
mod login_shell;
mod piped;
mod process_family;
pub mod process_table;
mod pty;
mod quoting;
mod spawn_spec;
mod spawner;
pub mod supervisor;
mod terminal_output;

pub use child::ChildProcess;
pub use command_tree::{CommandTree, TREE_VARIABLE, TreeEvent, TreeKind};
pub use descendants::ProcessSet;
pub use environment::Environment;
pub use escapes::strip_escapes;
pub use piped::{Lease, PipedProcess};
pub use process_family::ProcessFamily;
pub use pty::{Pty, PtyEvent, Size};
pub use quoting::{check_pasteable, quote_path, quote_word};
pub use spawn_spec::{Lifetime, SpawnSpec, Stream};
pub use spawner::Spawner;
pub use terminal_output::Scrollback;
