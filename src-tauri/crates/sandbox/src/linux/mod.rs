//! The sandbox on Linux.
//!
//! ```text
//! host ─▶ supervisor ─▶ outer helper ─▶ bubblewrap ─▶ inner helper, which becomes the program
//! ```
//!
//! Bubblewrap makes the namespaces and mounts the folders. The outer helper then joins those
//! namespaces from outside, where the program can't see it. For the host it mounts over single files,
//! renews mounts that a change outside has undone, and makes sockets in the private network.
//!
//! The inner helper has the kernel report each `connect` and `listen` to the host. Those reports
//! only ever open a way: what confines the network is its namespace, which has nothing but loopback.

mod arguments;
mod bridge;
mod caller;
mod channel;
mod covers;
mod excludes;
mod filters;
mod helper_link;
mod inbound;
mod inner_helper;
mod mounts;
mod names;
mod outer_helper;
mod relocation;
mod removal;
mod run;
mod socket_tables;
mod syscalls;
mod watcher;

pub(crate) use inner_helper::{INNER_FLAG, run_inner_helper};
pub(crate) use outer_helper::{OUTER_FLAG, run_outer_helper};
pub(crate) use run::{prepare, prepare_rules};
