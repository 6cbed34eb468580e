//! Matches a client's answers to the requests that the host has sent it.

use std::collections::HashMap;
use std::sync::Mutex;

use sightline_support::locked;
use tokio::sync::oneshot;

pub(crate) struct PendingRequests<T>(Mutex<PendingState<T>>);

struct PendingState<T> {
    last_id: u32,
    /// The requests that await an answer, by their ids, or `None` once the client has gone.
    waiting: Option<HashMap<u32, oneshot::Sender<T>>>,
}

impl<T> PendingRequests<T> {
    pub fn new() -> Self {
        Self(Mutex::new(PendingState { last_id: 0, waiting: Some(HashMap::new()) }))
    }

    /// Returns an id for a new request, and a receiver that fails if the client goes without answering.
    pub fn open(&self) -> (u32, oneshot::Receiver<T>) {
        let (sender, receiver) = oneshot::channel();
        let mut state = locked(&self.0);
        state.last_id += 1;
        let id = state.last_id;
        if let Some(waiting) = &mut state.waiting {
            waiting.retain(|_, sender| !sender.is_closed());
            waiting.insert(id, sender);
        }
        (id, receiver)
    }

    /// Delivers an answer. One that nobody waits for is dropped.
    pub fn answer(&self, id: u32, value: T) {
        if let Some(waiting) = &mut locked(&self.0).waiting
            && let Some(sender) = waiting.remove(&id)
        {
            let _ = sender.send(value);
        }
    }

    /// Fails the waiting requests, and all later ones.
    pub fn close(&self) {
        locked(&self.0).waiting = None;
    }
}
