//! Finding, starting and talking to agents.

pub(crate) mod catalogue;
mod connection;
mod environment;
mod fault;
mod handshake;
mod launcher;
#[cfg(unix)]
mod login_shell;
mod modes;
pub(crate) mod offspring;
mod permission;
mod pipes;
mod process;
mod slash_command;
pub mod supervisor;

pub(crate) use connection::{Away, Connection, Opening, Order, Report};
pub use environment::Environment;
pub(crate) use handshake::Ready;
pub use launcher::{AgentStatus, Launcher, Survey};
pub use modes::Mode;
pub(crate) use modes::Modes;
pub(crate) use permission::Permission;
pub(crate) use pipes::without_colours;
pub(crate) use process::Lease;
pub use slash_command::SlashCommand;
