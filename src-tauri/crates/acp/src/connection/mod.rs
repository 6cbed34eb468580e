//! One running agent with one session. Commands go in, and events come out in the agent's order.

pub mod command;
mod command_loop;
mod follower;
pub mod handle;
mod handshake;
pub mod options;
mod process_tree;
