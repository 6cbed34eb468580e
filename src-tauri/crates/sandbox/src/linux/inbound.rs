//! Makes each port that a sandbox listens on reachable from outside, on loopback only.

use std::collections::HashMap;
use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use sightline_support::{blocking, locked};
use tokio::io::copy_bidirectional;
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::sync::{Notify, Semaphore};
use tokio::time::sleep;
use tokio_util::sync::{CancellationToken, DropGuard};

use crate::linux::channel::SocketKind;
use crate::linux::helper_link::HelperLink;
use crate::linux::socket_tables::tcp_listeners;
use crate::network::{ExposedPort, ExposedPorts};

/// How often the sandbox's listeners are read while it has any. The kernel reports no closing.
const SWEEP_INTERVAL: Duration = Duration::from_millis(250);
/// How often, and how many times, a taken port is tried, in case another sandbox has just left it.
const BIND_INTERVAL: Duration = Duration::from_millis(100);
const BIND_ATTEMPTS: u32 = 6;
/// Linux picks ports from here on for programs that take any.
const FIRST_EPHEMERAL_PORT: u16 = 32768;
/// Further ephemeral ports work only inside, so that a test suite can't use up the host's descriptors.
const MAX_EXPOSED_PORTS: usize = 64;

pub(super) struct InboundPorts {
    link: Arc<HelperLink>,
    exposed: ExposedPorts,
    connections: Arc<Semaphore>,
    ended: CancellationToken,
    ports: Mutex<HashMap<u16, InsidePort>>,
    opened: Notify,
}

struct InsidePort {
    /// The addresses at which the servers inside can be reached.
    addresses: Vec<SocketAddr>,
    /// When the last `listen` was reported, which is just before it takes effect.
    since: Instant,
    _outside: Option<(ExposedPort, DropGuard)>,
}

impl InboundPorts {
    pub fn new(
        link: Arc<HelperLink>,
        exposed: ExposedPorts,
        connections: Arc<Semaphore>,
        ended: CancellationToken,
    ) -> Self {
        Self { link, exposed, connections, ended, ports: Mutex::default(), opened: Notify::new() }
    }

    pub fn contains(&self, port: u16) -> bool {
        locked(&self.ports).contains_key(&port)
    }

    /// Notes that a server is about to listen at `address`. Returns false if a program outside has
    /// that port, where the user's browser would find that program instead.
    pub async fn open(self: &Arc<Self>, address: SocketAddr) -> bool {
        for _ in 0..BIND_ATTEMPTS {
            if self.try_open(address) {
                self.opened.notify_one();
                return true;
            }
            sleep(BIND_INTERVAL).await;
        }
        false
    }

    /// Frees the ports outside whose servers have gone.
    pub async fn sweep(&self) {
        loop {
            if locked(&self.ports).is_empty() {
                self.opened.notified().await;
            }
            let began = Instant::now();
            sleep(SWEEP_INTERVAL).await;
            let process = self.link.process_id.to_string();
            let listeners = blocking(move || tcp_listeners(&process)).await;
            locked(&self.ports).retain(|&port, inside| {
                inside.since > began || listeners.iter().any(|listener| listener.port() == port)
            });
        }
    }

    /// Frees every port outside.
    pub fn clear(&self) {
        locked(&self.ports).clear();
    }

    fn try_open(self: &Arc<Self>, address: SocketAddr) -> bool {
        let port = address.port();
        let mut ports = locked(&self.ports);
        if let Some(inside) = ports.get_mut(&port) {
            inside.addresses.retain(|known| *known != address);
            inside.addresses.insert(0, address);
            inside.since = Instant::now();
            return true;
        }
        let is_ephemeral = port >= FIRST_EPHEMERAL_PORT;
        let has_room = self.exposed.count() < MAX_EXPOSED_PORTS * if is_ephemeral { 1 } else { 2 };
        let outside = match has_room.then(|| listen_outside(port)) {
            Some(Ok(listeners)) => Some(self.expose(port, listeners)),
            Some(Err(error)) if error.kind() == io::ErrorKind::AddrInUse && !is_ephemeral => {
                return false;
            }
            _ => None,
        };
        ports.insert(
            port,
            InsidePort { addresses: vec![address], since: Instant::now(), _outside: outside },
        );
        true
    }

    fn expose(
        self: &Arc<Self>,
        port: u16,
        listeners: Vec<TcpListener>,
    ) -> (ExposedPort, DropGuard) {
        let closed = self.ended.child_token();
        for listener in listeners {
            tokio::spawn(
                closed.clone().run_until_cancelled_owned(self.clone().accept(listener, port)),
            );
        }
        (self.exposed.insert(port), closed.drop_guard())
    }

    async fn accept(self: Arc<Self>, listener: TcpListener, port: u16) {
        loop {
            let Ok((outside, _)) = listener.accept().await else {
                // The host has no descriptor to spare.
                sleep(BIND_INTERVAL).await;
                continue;
            };
            let Ok(permit) = self.connections.clone().acquire_owned().await else { return };
            let ports = self.clone();
            tokio::spawn(self.ended.clone().run_until_cancelled_owned(async move {
                // A failure shows as a closed connection.
                let _ = ports.relay(outside, port).await;
                drop(permit);
            }));
        }
    }

    async fn relay(&self, mut outside: TcpStream, port: u16) -> io::Result<()> {
        let addresses = locked(&self.ports).get(&port).map(|inside| inside.addresses.clone());
        for address in addresses.unwrap_or_default() {
            let kind = if address.is_ipv4() { SocketKind::Tcp4 } else { SocketKind::Tcp6 };
            let socket = TcpSocket::from_std_stream(self.link.new_socket(kind).await?.into());
            if let Ok(mut inside) = socket.connect(address).await {
                inside.set_nodelay(true)?;
                outside.set_nodelay(true)?;
                return copy_bidirectional(&mut outside, &mut inside).await.map(drop);
            }
        }
        Ok(())
    }
}

/// Listens on both loopback addresses, because `localhost` can mean either.
fn listen_outside(port: u16) -> io::Result<Vec<TcpListener>> {
    let mut listeners = Vec::new();
    for ip in [IpAddr::from(Ipv4Addr::LOCALHOST), Ipv6Addr::LOCALHOST.into()] {
        match std::net::TcpListener::bind((ip, port)) {
            Ok(listener) => {
                listener.set_nonblocking(true)?;
                listeners.push(TcpListener::from_std(listener)?);
            }
            // The machine has no IPv6.
            Err(error) if ip.is_ipv6() && error.kind() != io::ErrorKind::AddrInUse => {}
            Err(error) => return Err(error),
        }
    }
    Ok(listeners)
}
