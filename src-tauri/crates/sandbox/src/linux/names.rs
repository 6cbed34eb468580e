//! The name server inside a sandbox, for programs that ignore the proxy.
//!
//! Each name gets a made-up address, so that a connection to it can be decided on by the name. No
//! query leaves the machine.

use std::fs;
use std::net::{IpAddr, Ipv4Addr};
use std::sync::Mutex;

use sightline_settings::Endpoint;
use sightline_support::locked;
use tokio::net::UdpSocket;

/// The start of a range that is set aside for benchmarks, and so belongs to no real host.
const FIRST_ADDRESS: u32 = Ipv4Addr::new(198, 18, 0, 1).to_bits();
const MAX_NAMES: usize = 20_000;

const HEADER_BYTES: usize = 12;
const TYPE_ADDRESS: [u8; 2] = [0, 1];
const SERVER_FAILURE: u8 = 2;
const NO_SUCH_NAME: u8 = 3;

#[derive(Default)]
pub(super) struct NameServer {
    /// A name's address follows from its place.
    names: Mutex<Vec<String>>,
}

impl NameServer {
    pub async fn serve(&self, socket: UdpSocket) {
        let mut query = [0; 1500];
        while let Ok((length, sender)) = socket.recv_from(&mut query).await {
            if let Some(answer) = self.answer(&query[..length]) {
                // A program that gets no answer asks again.
                let _ = socket.send_to(&answer, sender).await;
            }
        }
    }

    /// What a connection to this address and port is meant to reach.
    pub fn endpoint(&self, address: IpAddr, port: u16) -> Endpoint {
        let named = match address {
            IpAddr::V4(address) => {
                let index = address.to_bits().wrapping_sub(FIRST_ADDRESS) as usize;
                locked(&self.names).get(index).and_then(|name| Endpoint::new(name, port))
            }
            IpAddr::V6(_) => None,
        };
        named.unwrap_or_else(|| Endpoint::at_address(address, port))
    }

    /// Answers the query's first question. Any type of record but an IPv4 address has no entries.
    fn answer(&self, query: &[u8]) -> Option<Vec<u8>> {
        let mut labels = Vec::new();
        let mut end = HEADER_BYTES;
        while let length @ 1.. = usize::from(*query.get(end)?) {
            labels.push(String::from_utf8_lossy(query.get(end + 1..end + 1 + length)?));
            end += 1 + length;
        }
        let kind = query.get(end + 1..end + 3)?;
        let question = query.get(HEADER_BYTES..end + 5)?;
        let (code, address) = match self.address_of(&labels.join(".")) {
            Ok(address) => (0, Some(address).filter(|_| kind == TYPE_ADDRESS)),
            Err(code) => (code, None),
        };
        let count = u8::from(address.is_some());
        let mut answer = vec![query[0], query[1], 0x81, 0x80 | code, 0, 1, 0, count, 0, 0, 0, 0];
        answer.extend(question);
        if let Some(address) = address {
            // The record points back at the question's name, and lives for a minute.
            answer.extend([0xc0, HEADER_BYTES as u8, 0, 1, 0, 1, 0, 0, 0, 60, 0, 4]);
            answer.extend(address.octets());
        }
        Some(answer)
    }

    fn address_of(&self, name: &str) -> Result<Ipv4Addr, u8> {
        let endpoint = Endpoint::new(name, 0).ok_or(NO_SUCH_NAME)?;
        if endpoint.is_loopback() {
            return Ok(Ipv4Addr::LOCALHOST);
        }
        if [".invalid", ".arpa"].iter().any(|ending| endpoint.host().ends_with(ending)) {
            return Err(NO_SUCH_NAME);
        }
        let mut names = locked(&self.names);
        let index = names.iter().position(|known| known == endpoint.host()).unwrap_or(names.len());
        if index == MAX_NAMES {
            return Err(SERVER_FAILURE);
        }
        if index == names.len() {
            names.push(endpoint.host().to_owned());
        }
        Ok(Ipv4Addr::from_bits(FIRST_ADDRESS + index as u32))
    }
}

/// The system's files that send a sandbox's queries here, each with its contents. Only the names of
/// this machine stay in the table of hosts, so that every other keeps its name in a question.
pub(super) fn resolver_files() -> [(&'static str, String); 2] {
    let is_loopback = |line: &&str| {
        let address = line.split_whitespace().next().and_then(|word| word.parse().ok());
        address.is_some_and(|address: IpAddr| address.is_loopback())
    };
    let real = fs::read_to_string("/etc/hosts").unwrap_or_default();
    let kept: Vec<_> = real.lines().filter(is_loopback).collect();
    let own_name = fs::read_to_string("/proc/sys/kernel/hostname").unwrap_or_default();
    let hosts = format!("{}\n127.0.0.1 localhost {}\n", kept.join("\n"), own_name.trim());
    [("/etc/hosts", hosts), ("/etc/resolv.conf", "nameserver 127.0.0.1\n".to_owned())]
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn query(name: &str, kind: u8) -> Vec<u8> {
        let mut query = vec![7, 7, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0];
        for label in name.split('.') {
            query.push(label.len() as u8);
            query.extend(label.bytes());
        }
        [query, vec![0, 0, kind, 0, 1]].concat()
    }

    proptest! {
        #![proptest_config(sightline_test_support::seeded())]

        #[test]
        fn an_address_leads_back_to_its_name(names in prop::collection::vec("[a-cA-C]{1,2}\\.example", 1..9)) {
            let server = NameServer::default();
            for name in names {
                let answer = server.answer(&query(&name, 1)).unwrap();
                let address = IpAddr::from(*answer.last_chunk::<4>().unwrap());
                prop_assert_eq!(server.endpoint(address, 80), Endpoint::new(&name, 80).unwrap());
                prop_assert_eq!(server.answer(&query(&name, 28)).unwrap()[7], 0);
            }
        }

        #[test]
        fn a_query_that_is_cut_short_gets_no_answer(length in 0..27usize) {
            prop_assert_eq!(NameServer::default().answer(&query("a.example", 1)[..length]), None);
        }
    }
}
