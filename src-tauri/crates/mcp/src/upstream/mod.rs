//! The gateway's side towards the MCP servers.
//!
//! From the bottom: a `wire` carries messages, a `connection` matches answers to requests, a
//! `session` has made the handshake, and a `server` opens a session whenever it needs one.

mod client_role;
mod connection;
mod http;
mod own;
mod pool;
mod server;
mod session;
mod signals;
mod source;
mod stdio;
mod subscriptions;
mod wire;

pub(crate) use client_role::{Caller, ProgressHandler};
pub(crate) use pool::UpstreamPool;
pub(crate) use server::{Upstream, UpstreamPhase};
pub(crate) use subscriptions::ResourceSubscription;
