//! The loopback ports outside a sandbox that lead to a server in it. Its other processes may use them.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex};

use sightline_support::locked;

#[derive(Clone, Default)]
pub struct ExposedPorts(Arc<Mutex<BTreeSet<u16>>>);

/// Keeps a port listed until it is dropped.
pub struct ExposedPort {
    ports: ExposedPorts,
    port: u16,
}

impl ExposedPorts {
    /// Lists a port on which the caller listens outside.
    pub fn insert(&self, port: u16) -> ExposedPort {
        locked(&self.0).insert(port);
        ExposedPort { ports: self.clone(), port }
    }

    pub fn contains(&self, port: u16) -> bool {
        locked(&self.0).contains(&port)
    }

    pub fn count(&self) -> usize {
        locked(&self.0).len()
    }
}

impl Drop for ExposedPort {
    fn drop(&mut self) {
        locked(&self.ports.0).remove(&self.port);
    }
}
