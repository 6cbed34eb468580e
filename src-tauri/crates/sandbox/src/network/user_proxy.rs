//! The user's own proxy, as their variables name it. What a sandbox's proxy permits goes on through it.

use std::error::Error;

use http::{HeaderValue, Uri};
use hyper_util::client::legacy::connect::HttpConnector;
use hyper_util::client::legacy::connect::proxy::{SocksV5, Tunnel};
use hyper_util::client::proxy::matcher::{Intercept, Matcher};
use sightline_exec::Environment;
use sightline_locale::Phrase;
use sightline_settings::Endpoint;
use tokio::net::TcpStream;
use tower_service::Service;

type ProxyError = Box<dyn Error + Send + Sync>;

pub(crate) struct UserProxy {
    matcher: Matcher,
    /// Where the proxies that speak HTTP are.
    endpoints: Vec<Endpoint>,
}

/// The proxy for one endpoint.
pub(crate) struct ProxyHop {
    proxy: Intercept,
    target: Uri,
}

impl UserProxy {
    pub fn new(environment: &Environment) -> Self {
        let read = |name: &str| {
            let values = [name.to_owned(), name.to_uppercase()].map(|name| environment.get(&name));
            let value = values.into_iter().flatten().find(|value| !value.is_empty());
            value.unwrap_or_default().to_string_lossy().trim().to_owned()
        };
        let builder = Matcher::builder().all(read("all_proxy")).no(read("no_proxy"));
        let matcher = builder.http(read("http_proxy")).https(read("https_proxy")).build();
        let addresses = ["http_proxy", "https_proxy", "all_proxy"].map(read);
        Self { matcher, endpoints: addresses.iter().filter_map(|it| http_endpoint(it)).collect() }
    }

    /// Whether a program that connects here expects an HTTP proxy.
    #[cfg_attr(not(target_os = "linux"), expect(dead_code, reason = "Seatbelt can't redirect"))]
    pub fn is_at(&self, endpoint: &Endpoint) -> bool {
        self.endpoints.contains(endpoint)
    }

    /// The proxy that a request with this scheme goes through, if any. Loopback never has one.
    pub fn hop(&self, scheme: &str, endpoint: &Endpoint) -> Option<ProxyHop> {
        let target = format!("{scheme}://{endpoint}").parse().ok()?;
        let proxy = self.matcher.intercept(&target).filter(|_| !endpoint.is_loopback())?;
        Some(ProxyHop { proxy, target })
    }
}

impl ProxyHop {
    /// Whether the proxy takes a plain request as it is, with no tunnel.
    pub fn speaks_http(&self) -> bool {
        self.proxy.uri().scheme_str() == Some("http")
    }

    pub fn authorization(&self) -> Option<HeaderValue> {
        self.proxy.basic_auth().cloned()
    }

    /// Connects to the proxy itself.
    pub async fn connect(&self) -> Result<TcpStream, ProxyError> {
        Ok(connector().call(self.proxy.uri().clone()).await?.into_inner())
    }

    /// Connects through the proxy, which resolves the name.
    pub async fn tunnel(&self) -> Result<TcpStream, ProxyError> {
        let address = self.proxy.uri().clone();
        match address.scheme_str().unwrap_or_default() {
            "http" => {
                let mut tunnel = Tunnel::new(address, connector());
                if let Some(authorization) = self.authorization() {
                    tunnel = tunnel.with_auth(authorization);
                }
                Ok(tunnel.call(self.target.clone()).await?.into_inner())
            }
            "socks5" | "socks5h" => {
                let host = address.host().unwrap_or_default();
                let address = format!("socks5://{host}:{}", address.port_u16().unwrap_or(1080));
                let mut socks = SocksV5::new(address.parse()?, connector());
                if let Some((user, password)) = self.proxy.raw_auth() {
                    socks = socks.with_auth(user.to_owned(), password.to_owned());
                }
                Ok(socks.call(self.target.clone()).await?.into_inner())
            }
            scheme => Err(Phrase::new("sandbox-proxy-unsupported").with("scheme", scheme).into()),
        }
    }
}

fn http_endpoint(address: &str) -> Option<Endpoint> {
    let uri: Uri = address.parse().ok()?;
    let is_http = uri.scheme_str().is_none_or(|scheme| scheme == "http");
    Endpoint::new(uri.host()?, uri.port_u16().unwrap_or(80)).filter(|_| is_http)
}

fn connector() -> HttpConnector {
    let mut connector = HttpConnector::new();
    connector.enforce_http(false);
    connector.set_nodelay(true);
    connector
}
