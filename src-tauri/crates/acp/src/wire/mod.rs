//! ACP over a started agent's pipes: framing, the log, requests to the agent and messages from it.

mod incoming;
pub mod log;
pub mod peer;
pub mod pipes;
pub mod request_error;
pub mod requests;
pub mod transport;
