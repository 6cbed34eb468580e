//! The connections that wait for the user, and the answers that hold for a short time.

use std::time::Duration;

use sightline_settings::Endpoint;
use tokio::sync::watch;
use tokio::time::Instant;
use url::Url;

use crate::sandbox::types::next_id;

/// A scan of ports or a crawler gets no more cards than this at a time.
const MAX_WAITING: usize = 10;
/// Where no tool call ends, as in a terminal, "once" lasts this long after the last connection.
const ONCE_IDLE_TIME: Duration = Duration::from_secs(60);

#[derive(Default)]
pub(super) struct Connections {
    waiting: Vec<WaitingConnection>,
    /// The hosts that are allowed once, each with the time of its last use.
    once: Vec<(Endpoint, Instant)>,
    denied: Vec<Endpoint>,
}

/// One card, for every connection to its endpoint. Dropping it refuses those.
struct WaitingConnection {
    id: u32,
    endpoint: Endpoint,
    is_allowed: watch::Sender<bool>,
}

impl Connections {
    /// The answer that still holds for an endpoint, if there is one.
    pub fn earlier_answer(&mut self, endpoint: &Endpoint) -> Option<bool> {
        self.once.retain(|(_, used)| used.elapsed() < ONCE_IDLE_TIME);
        if let Some((_, used)) = self.once.iter_mut().find(|(allowed, _)| allowed == endpoint) {
            *used = Instant::now();
            return Some(true);
        }
        self.denied.contains(endpoint).then_some(false)
    }

    /// Raises a card, or joins the one that waits. Returns `None` if there are too many.
    pub fn ask(&mut self, endpoint: &Endpoint) -> Option<watch::Receiver<bool>> {
        if let Some(waiting) = self.waiting.iter().find(|waiting| waiting.endpoint == *endpoint) {
            return Some(waiting.is_allowed.subscribe());
        }
        if self.waiting.len() >= MAX_WAITING {
            return None;
        }
        let (is_allowed, answer) = watch::channel(false);
        self.waiting.push(WaitingConnection {
            id: next_id(),
            endpoint: endpoint.clone(),
            is_allowed,
        });
        Some(answer)
    }

    pub fn waiting(&self) -> impl Iterator<Item = (u32, &Endpoint)> {
        self.waiting.iter().map(|waiting| (waiting.id, &waiting.endpoint))
    }

    /// Lets the waiting connections through that `is_allowed` picks.
    pub fn release(&mut self, is_allowed: impl Fn(&Endpoint) -> bool) {
        for waiting in self.waiting.extract_if(.., |waiting| is_allowed(&waiting.endpoint)) {
            waiting.is_allowed.send_replace(true);
        }
    }

    pub fn allow_once(&mut self, endpoint: Endpoint) {
        self.release(|waiting| *waiting == endpoint);
        self.once.push((endpoint, Instant::now()));
    }

    pub fn deny(&mut self, endpoint: Endpoint) {
        self.waiting.retain(|waiting| waiting.endpoint != endpoint);
        self.denied.push(endpoint);
    }

    /// Takes the cards away, all or only those that nothing waits for, and returns their endpoints.
    pub fn withdraw(&mut self, only_abandoned: bool) -> Vec<Endpoint> {
        let goes = |it: &mut WaitingConnection| !only_abandoned || it.is_allowed.is_closed();
        self.waiting.extract_if(.., goes).map(|waiting| waiting.endpoint).collect()
    }

    pub fn end_once(&mut self) {
        self.once.clear();
    }

    pub fn forget_denials(&mut self) {
        self.denied.clear();
    }
}

pub(super) fn parse_endpoint(address: &str) -> Option<Endpoint> {
    let url = Url::parse(address).ok()?;
    Endpoint::new(url.host_str()?, url.port_or_known_default()?)
}
