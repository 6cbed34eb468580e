//! The only way out of a sandbox's network: the host decides on each connection, and dials it.

mod dialer;
mod exposed_ports;
mod mirrors;
mod proxy;
mod user_proxy;

pub use dialer::{DialError, Dialer};
pub use exposed_ports::{ExposedPort, ExposedPorts};
pub(crate) use proxy::SandboxProxy;
