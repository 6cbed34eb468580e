//! The gateway's side towards outside agents, which reach it through a shim for each server.

mod calls;
mod link;
mod notifications;
mod progress;
mod requests;
mod session;
mod socket;
mod thread_gateway;

pub use socket::ShimCommand;
pub(crate) use socket::SocketFolders;
pub use thread_gateway::ThreadGateway;
