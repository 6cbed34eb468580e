//! The way out of a sandbox, for a command that the user has allowed out.
//!
//! `tool` runs a whole line for an agent that asks for that. An agent that simply types `git push`
//! reaches one of the `scripts` on its PATH, whose `client` asks the host's `door` to run the command.

#[cfg(unix)]
pub mod client;
#[cfg(unix)]
pub mod door;
#[cfg(unix)]
mod fidelity;
#[cfg(unix)]
mod frame;
#[cfg(unix)]
mod scripts;
pub mod tool;
