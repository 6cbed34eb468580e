//! The hosts that a sandbox may reach, as `[sandbox] hosts` names them.

use std::fmt;
use std::net::{IpAddr, Ipv6Addr};

use url::{Host, Url};

const LOCALHOST: &str = "localhost";

/// A host and a port, with one spelling for each host. Every loopback address is `localhost`.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Endpoint {
    host: String,
    port: u16,
}

/// One host, the hosts below a domain, or every host that isn't this machine.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct HostPattern {
    hosts: HostSet,
    /// `None` stands for every port.
    port: Option<u16>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
enum HostSet {
    One(String),
    /// The names with this ending, which starts with a dot.
    Below(String),
    Remote,
}

impl Endpoint {
    /// Reads a name, an IPv4 address, or an IPv6 address in brackets.
    pub fn new(host: &str, port: u16) -> Option<Self> {
        Some(Self { host: normalize(host)?, port })
    }

    pub fn at_address(address: IpAddr, port: u16) -> Self {
        Self { host: spell_address(address), port }
    }

    /// The host as it stands in a URL.
    pub fn host(&self) -> &str {
        &self.host
    }

    pub fn port(&self) -> u16 {
        self.port
    }

    pub fn is_loopback(&self) -> bool {
        self.host == LOCALHOST
    }
}

impl fmt::Display for Endpoint {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}:{}", self.host, self.port)
    }
}

impl HostPattern {
    /// Reads `host`, `*.domain` or `*`, each with an optional port. A URL stands for its host and port.
    pub fn parse(typed: &str) -> Option<Self> {
        let typed = typed.trim();
        if let Ok(address) = typed.parse::<Ipv6Addr>() {
            return Some(Self { hosts: HostSet::One(spell_address(address.into())), port: None });
        }
        if typed.contains("://") {
            let url = Url::parse(typed).ok()?;
            let hosts = HostSet::parse(url.host_str()?)?;
            // A URL means one service, so one with no known port must not open every port.
            return Some(Self { hosts, port: Some(url.port_or_known_default()?) });
        }
        let (host, port) = match typed.rsplit_once(':') {
            Some((host, "*")) => (host, None),
            Some((host, port)) if !typed.ends_with(']') => {
                (host, Some(port.trim().parse().ok().filter(|&port| port > 0)?))
            }
            _ => (typed, None),
        };
        Some(Self { hosts: HostSet::parse(host.trim())?, port })
    }

    pub fn matches(&self, endpoint: &Endpoint) -> bool {
        let has_host = match &self.hosts {
            HostSet::One(host) => endpoint.host == *host,
            HostSet::Below(ending) => endpoint.host.ends_with(ending),
            HostSet::Remote => !endpoint.is_loopback(),
        };
        has_host && self.port.is_none_or(|port| port == endpoint.port)
    }

    /// Whether the pattern spells its host out, with no wildcard.
    pub fn is_exact(&self) -> bool {
        matches!(self.hosts, HostSet::One(_))
    }
}

/// Writes what `parse` reads.
impl fmt::Display for HostPattern {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.hosts {
            HostSet::One(host) => out.write_str(host)?,
            HostSet::Below(ending) => write!(out, "*{ending}")?,
            HostSet::Remote => out.write_str("*")?,
        }
        self.port.map_or(Ok(()), |port| write!(out, ":{port}"))
    }
}

impl HostSet {
    fn parse(host: &str) -> Option<Self> {
        if host == "*" {
            return Some(Self::Remote);
        }
        let Some(domain) = host.strip_prefix("*.") else {
            return normalize(host).map(Self::One);
        };
        let Ok(Host::Domain(_)) = Host::parse(domain) else { return None };
        let domain = normalize(domain)?;
        Some(if domain == LOCALHOST {
            Self::One(domain)
        } else {
            Self::Below(format!(".{domain}"))
        })
    }
}

fn normalize(host: &str) -> Option<String> {
    let name = match Host::parse(host).ok()? {
        Host::Ipv4(address) => return Some(spell_address(address.into())),
        Host::Ipv6(address) => return Some(spell_address(address.into())),
        Host::Domain(name) => name,
    };
    let name = name.strip_suffix('.').unwrap_or(&name);
    let is_label = |label: &str| {
        !label.is_empty() && label.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c))
    };
    if name.len() > 253 || !name.split('.').all(is_label) {
        return None;
    }
    Some(if name.ends_with(".localhost") { LOCALHOST } else { name }.to_owned())
}

fn spell_address(address: IpAddr) -> String {
    match address.to_canonical() {
        // A connection to the unspecified address reaches this machine too.
        address if address.is_loopback() || address.is_unspecified() => LOCALHOST.to_owned(),
        IpAddr::V4(address) => address.to_string(),
        IpAddr::V6(address) => format!("[{address}]"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pattern_matches_what_it_names_however_either_is_spelled() {
        for (pattern, host, port, expected) in [
            (" API.Shop.Example. ", "api.shop.example", 22, true),
            ("api.shop.example", "API.shop.example.", 443, true),
            ("shop.example", "api.shop.example", 443, false),
            ("*.shop.example", "a.b.shop.example", 443, true),
            ("*.shop.example", "shop.example", 443, false),
            ("*.shop.example", "myshop.example", 443, false),
            ("*.shop.example:443", "a.shop.example", 80, false),
            ("https://shop.example/v1?x=1", "shop.example", 443, true),
            ("https://shop.example/v1", "shop.example", 22, false),
            ("postgres://app@127.0.0.1:5432/shop", "localhost", 5432, true),
            ("bücher.example", "xn--bcher-kva.example", 443, true),
            ("localhost:5432", "[::1]", 5432, true),
            ("localhost: 5432", "[::ffff:127.0.0.1]", 5432, true),
            ("127.0.0.1:5432", "db.localhost", 5432, true),
            ("localhost:5432", "localhost", 5433, false),
            ("localhost:*", "0.0.0.0", 80, true),
            ("2001:db8::1", "[2001:DB8:0::1]", 80, true),
            ("[2001:db8::1]:80", "[2001:db8::1]", 81, false),
            ("*", "shop.example", 443, true),
            ("*", "0x7f.1", 443, false),
        ] {
            let endpoint = Endpoint::new(host, port).unwrap();
            let pattern = HostPattern::parse(pattern).unwrap();
            assert_eq!(pattern.matches(&endpoint), expected, "{pattern} and {endpoint}");
            assert_eq!(HostPattern::parse(&pattern.to_string()), Some(pattern));
        }
    }

    #[test]
    fn what_names_no_host_is_no_pattern() {
        let typed = "|a b|a..b|a*.example|*.*.example|*.0.1|a:0|a:65536|a:http|:80|10.0.0.0/8|\
            a.example/path|a,b|redis://localhost";
        for typed in typed.split('|') {
            assert_eq!(HostPattern::parse(typed), None, "{typed}");
        }
    }
}
