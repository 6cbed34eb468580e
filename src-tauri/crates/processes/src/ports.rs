//! Finds the TCP ports on which processes listen. No port is connected to.

use listeners::{Protocol, SocketState};
use sightline_exec::ProcessFamily;
use sightline_exec::process_table::ProcessTable;

use crate::namespaces::private_ports;

/// Returns each family's ports in ascending order. This reads all of the system's processes and
/// sockets, so it blocks.
pub fn listening_ports(families: Vec<ProcessFamily>) -> Vec<Vec<u16>> {
    let mut sockets = listeners::get_all().unwrap_or_else(|error| {
        tracing::debug!(%error, "the listening ports were not read");
        Default::default()
    });
    sockets.retain(|it| it.protocol == Protocol::TCP && it.state == SocketState::Listen);
    let table = ProcessTable::read();
    let ports_of = |mut family: ProcessFamily| {
        family.refresh(&table);
        let own = sockets.iter().filter(|it| family.ids().any(|id| id == it.process.pid));
        let mut ports = private_ports(family.ids());
        ports.extend(own.map(|it| it.socket.port()));
        ports.into_iter().collect()
    };
    families.into_iter().map(ports_of).collect()
}

pub fn is_listening(family: ProcessFamily) -> bool {
    listening_ports(vec![family]).iter().any(|ports| !ports.is_empty())
}
