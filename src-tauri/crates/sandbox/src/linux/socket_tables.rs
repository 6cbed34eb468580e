//! Reads which sockets listen, from `/proc`. Nothing is connected to in order to find that out.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::net::{IpAddr, SocketAddr};
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;

const LISTENING: &str = "0A";

/// The addresses on which TCP sockets listen in the network of a process, or of `self`.
pub(super) fn tcp_listeners(process: &str) -> Vec<SocketAddr> {
    let mut listeners = Vec::new();
    for table in ["tcp", "tcp6"] {
        let Ok(file) = File::open(format!("/proc/{process}/net/{table}")) else { continue };
        let rows = BufReader::new(file).lines().skip(1).map_while(Result::ok);
        // The listeners come first, and the rest of the table can be long.
        listeners.extend(rows.map_while(|row| parse_listener(&row)));
    }
    listeners
}

/// Whether a connection to `address`, on this machine, would find a listener.
pub(super) fn is_listening(address: SocketAddr) -> bool {
    tcp_listeners("self").iter().any(|listener| {
        let ip = listener.ip().to_canonical();
        let takes_any = ip.is_unspecified() && (ip.is_ipv6() || address.is_ipv4());
        listener.port() == address.port() && (ip == address.ip() || takes_any)
    })
}

/// The paths to which programs in this process's network have bound Unix sockets.
pub(super) fn unix_sockets() -> Vec<PathBuf> {
    let table = fs::read("/proc/self/net/unix").unwrap_or_default();
    let paths = table.split(|&byte| byte == b'\n').filter_map(|row| {
        let start = row.iter().position(|&byte| matches!(byte, b'/' | b'@' | b'.'))?;
        row[..start].trim_ascii_end().last().filter(|last| last.is_ascii_digit())?;
        row[start..].starts_with(b"/").then(|| OsStr::from_bytes(&row[start..]).into())
    });
    let mut paths: Vec<PathBuf> = paths.collect();
    paths.sort();
    paths.dedup();
    paths
}

fn parse_listener(row: &str) -> Option<SocketAddr> {
    let [_, local, _, LISTENING, ..] = row.split_whitespace().collect::<Vec<_>>()[..] else {
        return None;
    };
    let (address, port) = local.split_once(':')?;
    let mut bytes = Vec::new();
    for start in (0..address.len()).step_by(8) {
        bytes.extend(u32::from_str_radix(address.get(start..start + 8)?, 16).ok()?.to_ne_bytes());
    }
    let ip = match <[u8; 4]>::try_from(bytes) {
        Ok(short) => IpAddr::from(short),
        Err(long) => IpAddr::from(<[u8; 16]>::try_from(long).ok()?),
    };
    Some(SocketAddr::new(ip, u16::from_str_radix(port, 16).ok()?))
}
