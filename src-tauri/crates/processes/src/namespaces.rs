//! What only `/proc` tells of a sandboxed process, which has its own process ids and its own network.
//! On other systems nothing is found. Everything here blocks.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

/// How `/proc` writes the state of a socket that listens.
const LISTENING: &str = "0A";

/// Whether the process is the first in a namespace of process ids, and so takes its orphans.
pub fn is_namespace_init(id: u32) -> bool {
    let status = fs::read_to_string(format!("/proc/{id}/status")).unwrap_or_default();
    status.lines().any(|line| line.starts_with("NSpid:") && line.ends_with("\t1"))
}

/// The TCP ports on which these processes listen in a network other than the host's.
pub fn private_ports(ids: impl Iterator<Item = u32>) -> BTreeSet<u16> {
    let own_network = fs::read_link("/proc/self/ns/net").ok();
    let mut tables = BTreeMap::new();
    let mut ports = BTreeSet::new();
    for id in ids {
        let network = fs::read_link(format!("/proc/{id}/ns/net")).ok();
        if network.is_none() || network == own_network {
            continue;
        }
        let listening = tables.entry(network).or_insert_with(|| listening_sockets(id));
        for descriptor in fs::read_dir(format!("/proc/{id}/fd")).into_iter().flatten().flatten() {
            let target = fs::read_link(descriptor.path()).unwrap_or_default();
            ports.extend(listening.get(&*target.to_string_lossy()));
        }
    }
    ports
}

/// The port of each listening socket in a process's network, by the name that its descriptor has.
fn listening_sockets(id: u32) -> BTreeMap<String, u16> {
    let read_row = |row: &str| {
        let columns: Vec<_> = row.split_whitespace().collect();
        let [_, address, _, LISTENING, _, _, _, _, _, inode, ..] = columns[..] else { return None };
        let port = u16::from_str_radix(address.rsplit(':').next()?, 16).ok()?;
        Some((format!("socket:[{inode}]"), port))
    };
    let tables = ["tcp", "tcp6"]
        .map(|name| fs::read_to_string(format!("/proc/{id}/net/{name}")).unwrap_or_default());
    tables.iter().flat_map(|table| table.lines()).filter_map(read_row).collect()
}
