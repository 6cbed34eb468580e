//! A chat's agent, from its start to its end.

mod backoff;
pub mod connection;
pub mod link;
pub mod replay;
pub mod running;
pub mod servers;
pub mod subagents;
mod volume;
pub mod work_sign;
