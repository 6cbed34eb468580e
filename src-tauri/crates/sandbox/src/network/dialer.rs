//! Decides whether a sandbox may reach a host, resolves the name once, and dials what it checked.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use futures::future::select_ok;
use sightline_locale::Phrase;
use sightline_model::Cause;
use sightline_settings::{Endpoint, HostPattern};
use tokio::net::{TcpStream, lookup_host};
use tokio::time::{sleep, timeout};

use crate::context::RunContext;
use crate::known::KNOWN;
use crate::network::exposed_ports::ExposedPorts;
use crate::network::mirrors;
use crate::network::user_proxy::UserProxy;
use crate::owner::SandboxOwner;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(30);
/// A name's next address is tried after this long, so that a broken IPv6 route costs little.
const NEXT_ADDRESS_DELAY: Duration = Duration::from_millis(200);
/// Clouds' metadata services that lie outside the link-local ranges.
const METADATA_ADDRESSES: [IpAddr; 3] = [
    IpAddr::V4(Ipv4Addr::new(100, 100, 100, 200)),
    IpAddr::V4(Ipv4Addr::new(168, 63, 129, 16)),
    IpAddr::V6(Ipv6Addr::new(0xfd00, 0xec2, 0, 0, 0, 0, 0, 0x254)),
];

pub struct Dialer {
    /// The agent's own hosts, the user's, and the user's mirrors.
    free: Vec<HostPattern>,
    exposed: ExposedPorts,
    user_proxy: UserProxy,
    owner: Arc<dyn SandboxOwner>,
}

#[derive(Debug)]
pub enum DialError {
    Refused(Endpoint),
    Unreachable(Endpoint, Cause),
}

impl Dialer {
    /// Reads the settings of the user's tools from the disk.
    pub(crate) fn new(context: &RunContext, exposed: ExposedPorts) -> Self {
        let own = context.request.agent.hosts.iter().filter_map(|host| context.substitute(host));
        let mut free: Vec<_> = own.filter_map(|host| HostPattern::parse(host.to_str()?)).collect();
        free.extend_from_slice(&context.request.settings.hosts);
        free.extend(mirrors::configured_hosts(context));
        let user_proxy = UserProxy::new(&context.environment);
        Self { free, exposed, user_proxy, owner: context.owner.clone() }
    }

    pub fn exposed(&self) -> &ExposedPorts {
        &self.exposed
    }

    pub(crate) fn user_proxy(&self) -> &UserProxy {
        &self.user_proxy
    }

    /// Passes an endpoint that is free, and asks the owner about any other. `is_download` says that
    /// the connection is known to carry one request that only reads.
    pub async fn permit(&self, endpoint: &Endpoint, is_download: bool) -> Result<(), DialError> {
        let is_free = is_free(&self.free, endpoint, is_download)
            || (endpoint.is_loopback() && self.exposed.contains(endpoint.port()));
        if is_free || self.owner.may_connect(endpoint).await {
            Ok(())
        } else {
            Err(DialError::Refused(endpoint.clone()))
        }
    }

    /// Connects to a permitted endpoint. A name that leads only to this machine or to a metadata
    /// service needs the permission for that address too.
    pub async fn dial(&self, endpoint: &Endpoint) -> Result<TcpStream, DialError> {
        let unreachable = |error: io::Error| DialError::Unreachable(endpoint.clone(), error.into());
        let port = endpoint.port();
        let addresses = if endpoint.is_loopback() {
            vec![(Ipv4Addr::LOCALHOST, port).into(), (Ipv6Addr::LOCALHOST, port).into()]
        } else {
            let resolved = lookup_host(endpoint.to_string()).await.map_err(unreachable)?;
            // A filtering resolver answers with the unspecified address.
            let resolved = resolved.filter(|address| !address.ip().to_canonical().is_unspecified());
            let (special, ordinary): (Vec<_>, Vec<_>) =
                resolved.partition(|it| is_special(it.ip()));
            match special.first() {
                Some(first) if ordinary.is_empty() => {
                    let actual = Endpoint::at_address(first.ip(), port);
                    if actual != *endpoint {
                        self.permit(&actual, false).await?;
                    }
                    let is_same = |it: &SocketAddr| Endpoint::at_address(it.ip(), port) == actual;
                    special.iter().copied().filter(is_same).collect()
                }
                _ => ordinary,
            }
        };
        connect_to_any(addresses).await.map_err(unreachable)
    }
}

impl DialError {
    /// What the sandboxed command is told.
    pub fn phrase(&self) -> Phrase {
        match self {
            Self::Refused(endpoint) => {
                Phrase::new("sandbox-refused").with("endpoint", endpoint.to_string())
            }
            Self::Unreachable(endpoint, cause) => Phrase::new("sandbox-unreachable")
                .with("endpoint", endpoint.to_string())
                .with("cause", cause.to_string()),
        }
    }
}

fn is_free(patterns: &[HostPattern], endpoint: &Endpoint, is_download: bool) -> bool {
    let is_registry = KNOWN.registries.iter().any(|registry| registry == endpoint.host());
    let address = endpoint.host().trim_matches(['[', ']']).parse();
    let needs_exact = address.is_ok_and(is_special);
    (is_registry && (endpoint.port() == 443 || (endpoint.port() == 80 && is_download)))
        || patterns.iter().any(|it| it.matches(endpoint) && (it.is_exact() || !needs_exact))
}

/// Whether an address is this machine, or one at which a cloud hands out its credentials.
fn is_special(address: IpAddr) -> bool {
    let address = address.to_canonical();
    let is_link_local = match address {
        IpAddr::V4(address) => address.is_link_local(),
        IpAddr::V6(address) => address.is_unicast_link_local(),
    };
    address.is_loopback() || is_link_local || METADATA_ADDRESSES.contains(&address)
}

async fn connect_to_any(addresses: Vec<SocketAddr>) -> io::Result<TcpStream> {
    if addresses.is_empty() {
        return Err(io::ErrorKind::HostUnreachable.into());
    }
    let attempts = (0..).zip(addresses).map(|(index, address): (u32, _)| {
        Box::pin(async move {
            // Loopback answers or refuses at once.
            if index > 0 {
                let is_near = address.ip().is_loopback();
                sleep(if is_near { Duration::from_millis(5) } else { NEXT_ADDRESS_DELAY * index })
                    .await;
            }
            TcpStream::connect(address).await
        })
    });
    let (stream, _) = timeout(CONNECT_TIMEOUT, select_ok(attempts)).await??;
    stream.set_nodelay(true)?;
    Ok(stream)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn registries_are_free_for_downloads_and_no_wildcard_frees_a_special_address() {
        for (pattern, host, port, is_download, expected) in [
            ("a.example", "Registry.npmjs.org", 443, false, true),
            ("a.example", "registry.npmjs.org", 80, true, true),
            ("a.example", "registry.npmjs.org", 80, false, false),
            ("a.example", "registry.npmjs.org", 22, true, false),
            ("a.example", "upload.pypi.org", 443, true, false),
            ("a.example", "crates.io", 443, true, false),
            ("*", "10.1.2.3", 80, false, true),
            ("*", "169.254.1.1", 80, false, false),
            ("*", "[::ffff:169.254.1.1]", 80, false, false),
            ("*", "[fe80::1]", 80, false, false),
            ("169.254.1.1", "169.254.1.1", 80, false, true),
        ] {
            let patterns = [HostPattern::parse(pattern).unwrap()];
            let endpoint = Endpoint::new(host, port).unwrap();
            assert_eq!(is_free(&patterns, &endpoint, is_download), expected, "{endpoint}");
        }
    }
}
