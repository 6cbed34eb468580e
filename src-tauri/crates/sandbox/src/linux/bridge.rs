//! Answers a sandbox's `connect` and `listen` calls, and so joins its network to the one outside.
//!
//! For a connection that may leave, the host connects the caller's own socket to a listener of its
//! own inside the sandbox, and relays between that and the real destination.

use std::fs;
use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, SocketAddrV4};
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use futures::future::maybe_done;
use rustix::fs::{
    FileType, Mode, OFlags, ResolveFlags, StatVfsMountFlags, fstat, fstatvfs, openat2,
};
use rustix::io::Errno;
use rustix::net::sockopt::{set_ipv6_v6only, set_socket_linger, socket_domain};
use rustix::net::{AddressFamily, getpeername, getsockname};
use sightline_locale::Phrase;
use sightline_support::blocking;
use tokio::io::copy_bidirectional;
use tokio::net::{TcpSocket, TcpStream};
use tokio::sync::Semaphore;
use tokio::time::timeout;

use crate::linux::caller::{CallTarget, CallingProcess, WaitingCall, as_destination};
use crate::linux::channel::SocketKind;
use crate::linux::helper_link::HelperLink;
use crate::linux::inbound::InboundPorts;
use crate::linux::names::NameServer;
use crate::linux::socket_tables::{is_listening, unix_sockets};
use crate::network::{DialError, SandboxProxy};

/// Where the proxy seems to be. Nothing listens there, so it takes no port from the sandbox.
pub(super) const PROXY: SocketAddr =
    SocketAddr::V4(SocketAddrV4::new(Ipv4Addr::new(127, 0, 31, 28), 3128));
/// How long a call waits for the owner's answer. A caller may have one thread for all its work, so
/// after this it is connected, and learns of a refusal by a reset.
const CALL_PATIENCE: Duration = Duration::from_millis(200);
const ACCEPT_TIMEOUT: Duration = Duration::from_secs(10);

/// The parts of one sandbox's network.
pub(super) struct NetworkBridge {
    pub link: Arc<HelperLink>,
    pub proxy: SandboxProxy,
    pub names: NameServer,
    pub inbound: Arc<InboundPorts>,
    /// The connections that may be open at once, each of which costs the host descriptors.
    pub connections: Arc<Semaphore>,
    /// The name of the sandbox's network namespace.
    pub network: PathBuf,
    /// The sandbox's root folder.
    pub root: OwnedFd,
    pub allowed_sockets: Vec<PathBuf>,
}

/// What a call needs from the host.
enum CallNeed {
    Listen(SocketAddr),
    Connect(CallingProcess, OwnedFd, SocketAddr),
    Refusal,
}

pub(super) async fn answer(bridge: Arc<NetworkBridge>, call: WaitingCall) {
    let inspected = bridge.clone();
    let (need, call) = blocking(move || (inspect(&inspected, &call), call)).await;
    match need {
        Some(CallNeed::Listen(address)) if !bridge.inbound.open(address).await => {
            call.finish(Err(Errno::ADDRINUSE));
        }
        Some(CallNeed::Connect(process, socket, address)) => {
            let Ok(_permit) = bridge.connections.try_acquire() else {
                return call.finish(Err(Errno::NOBUFS));
            };
            if let Err(error) = connect(&bridge, call, Arc::new(process), socket, address).await {
                tracing::debug!(%error, "a bridged connection failed");
            }
        }
        Some(CallNeed::Refusal) => call.finish(Err(Errno::ACCESS)),
        Some(CallNeed::Listen(_)) | None => {}
    }
}

/// Returns `None` for a call that concerns only the sandbox.
fn inspect(bridge: &NetworkBridge, call: &WaitingCall) -> Option<CallNeed> {
    let address = match if call.is_listen() { None } else { Some(call.target()?) } {
        Some(CallTarget::Unix(path)) => {
            let path = outside_socket(bridge, &path)?;
            let phrase = Phrase::new("sandbox-refused-socket").with("path", path.to_string_lossy());
            if let Some(process) = call.process() {
                process.explain(&phrase);
            }
            return Some(CallNeed::Refusal);
        }
        Some(CallTarget::Internet(address)) => Some(address),
        None => None,
    };
    let is_local = |address: SocketAddr| address.ip().is_loopback() && address != PROXY;
    if address.is_some_and(|address| is_local(address) && bridge.inbound.contains(address.port()))
        || call.network()? != bridge.network
    {
        return None;
    }
    let process = call.process()?;
    let socket = call.tcp_socket(&process)?;
    let Some(address) = address else { return listening_address(&socket).map(CallNeed::Listen) };
    // Some programs call `connect` again to learn how it went. Nobody is asked about a closed port.
    let is_needless = getpeername(&socket).is_ok() || (is_local(address) && !is_listening(address));
    (!is_needless).then_some(CallNeed::Connect(process, socket, address))
}

/// The address of a socket that is about to listen. One with no port is given one, as `listen` would.
fn listening_address(socket: &OwnedFd) -> Option<SocketAddr> {
    let local = || SocketAddr::try_from(getsockname(socket).ok()?).ok();
    let address = local()?;
    if address.port() == 0 {
        rustix::net::bind(socket, &address).ok()?;
    }
    local().map(as_destination)
}

/// The real path of a socket that a program outside has made, unless that one is allowed. The
/// sockets that existed at the start are hidden, so this is about those that came later.
fn outside_socket(bridge: &NetworkBridge, path: &Path) -> Option<PathBuf> {
    let flags = OFlags::PATH | OFlags::CLOEXEC;
    let socket = openat2(&bridge.root, path, flags, Mode::empty(), ResolveFlags::IN_ROOT).ok()?;
    let status = fstat(&socket).ok()?;
    let real = fs::read_link(format!("/proc/self/fd/{}", socket.as_raw_fd())).ok()?;
    if FileType::from_raw_mode(status.st_mode) != FileType::Socket
        || bridge.allowed_sockets.iter().any(|allowed| real.starts_with(allowed))
    {
        return None;
    }
    let is_same = |bound: &PathBuf| {
        bound.file_name() == real.file_name()
            && bound
                .metadata()
                .is_ok_and(|it| (it.dev(), it.ino()) == (status.st_dev, status.st_ino))
    };
    // The sandbox can't have made a socket where it can't write.
    let is_read_only = fstatvfs(&socket).ok()?.f_flag.contains(StatVfsMountFlags::RDONLY);
    (is_read_only || unix_sockets().iter().any(is_same)).then_some(real)
}

async fn connect(
    bridge: &NetworkBridge,
    call: WaitingCall,
    process: Arc<CallingProcess>,
    socket: OwnedFd,
    address: SocketAddr,
) -> io::Result<()> {
    let explain = move |phrase: Phrase| {
        let process = process.clone();
        blocking(move || process.explain(&phrase))
    };
    let endpoint = bridge.names.endpoint(address.ip(), address.port());
    // A login shell or a tool's settings can name the user's proxy again, which leads to every host.
    if address == PROXY || bridge.proxy.dialer().user_proxy().is_at(&endpoint) {
        let inside = attach(bridge, call, socket).await?;
        bridge.proxy.clone().serve(inside, Arc::new(move |it| Box::pin(explain(it)))).await;
        return Ok(());
    }

    let mut permission = pin!(maybe_done(bridge.proxy.dialer().permit(&endpoint, false)));
    let _ = timeout(CALL_PATIENCE, permission.as_mut()).await;
    if let Some(Err(refusal)) = permission.as_mut().output_mut() {
        explain(refusal.phrase()).await;
        call.finish(Err(Errno::ACCESS));
        return Ok(());
    }
    let mut inside = attach(bridge, call, socket).await?;
    permission.as_mut().await;
    let dialed = match permission.take_output() {
        Some(Err(refusal)) => Err(refusal),
        _ if endpoint.is_loopback() => {
            let dialed =
                TcpStream::connect(address).await.and_then(|it| it.set_nodelay(true).map(|()| it));
            dialed.map_err(|error| DialError::Unreachable(endpoint.clone(), error.into()))
        }
        _ => bridge.proxy.dialer().dial(&endpoint).await,
    };
    match dialed {
        Ok(mut outside) => copy_bidirectional(&mut inside, &mut outside).await.map(drop),
        Err(error) => {
            explain(error.phrase()).await;
            // A reset can't be taken for an empty answer.
            Ok(set_socket_linger(&inside, Some(Duration::ZERO))?)
        }
    }
}

/// Connects the caller's socket to the host, ends the call, and returns the host's end.
async fn attach(
    bridge: &NetworkBridge,
    call: WaitingCall,
    socket: OwnedFd,
) -> io::Result<TcpStream> {
    let listener =
        TcpSocket::from_std_stream(bridge.link.new_socket(SocketKind::Tcp4).await?.into());
    listener.bind((Ipv4Addr::LOCALHOST, 0).into())?;
    let listener = listener.listen(1)?;
    let port = listener.local_addr()?.port();
    let outcome = blocking(move || {
        let mut ip = IpAddr::from(Ipv4Addr::LOCALHOST);
        if socket_domain(&socket) == Ok(AddressFamily::INET6) {
            // If this fails, so does the connection, and the caller learns of that.
            let _ = set_ipv6_v6only(&socket, false);
            ip = Ipv4Addr::LOCALHOST.to_ipv6_mapped().into();
        }
        rustix::net::connect(&socket, &SocketAddr::new(ip, port))
    });
    let outcome = outcome.await;
    call.finish(outcome);
    if let Err(errno) = outcome
        && errno != Errno::INPROGRESS
    {
        return Err(errno.into());
    }
    let (stream, _) = timeout(ACCEPT_TIMEOUT, listener.accept()).await??;
    stream.set_nodelay(true)?;
    Ok(stream)
}
