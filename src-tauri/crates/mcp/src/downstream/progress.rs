//! Sends an agent the progress of one request, and keeps the agent's own time limit from firing.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde_json::{Value, json};
use sightline_support::locked;
use tokio::sync::mpsc;
use tokio::time::sleep;

use crate::rpc;
use crate::upstream::ProgressHandler;

const KEEP_ALIVE_INTERVAL: Duration = Duration::from_secs(10);
/// How far a keep-alive moves the progress on. MCP wants it to grow with each notification.
const KEEP_ALIVE_STEP: f64 = 1e-6;

pub struct ProgressRelay {
    /// The agent's token, or null if it wants no progress.
    token: Value,
    outgoing: mpsc::Sender<Value>,
    /// The parameters that were last sent.
    last: Mutex<Value>,
}

impl ProgressRelay {
    /// Makes the relay for a request with these parameters.
    pub fn new(params: &Value, outgoing: mpsc::Sender<Value>) -> Arc<Self> {
        let token = params["_meta"]["progressToken"].clone();
        Arc::new(Self { token, outgoing, last: Mutex::new(json!({})) })
    }

    pub fn handler(self: &Arc<Self>) -> ProgressHandler {
        let relay = self.clone();
        Arc::new(move |params| relay.send(params.clone()))
    }

    /// Awaits `work`, and repeats the last progress meanwhile. A card can wait for hours.
    pub async fn keep_alive<T>(&self, work: impl Future<Output = T>) -> T {
        let repeat = async {
            loop {
                sleep(KEEP_ALIVE_INTERVAL).await;
                let last = locked(&self.last).clone();
                self.send(last);
            }
        };
        tokio::select! {
            biased;
            output = work => output,
            never = repeat => never,
        }
    }

    fn send(&self, mut params: Value) {
        if self.token.is_null() {
            return;
        }
        let mut last = locked(&self.last);
        match (params["progress"].as_f64(), last["progress"].as_f64()) {
            (Some(_), None) => {}
            (Some(progress), Some(before)) if progress > before => {}
            (_, Some(before)) => {
                params["progress"] = (before + KEEP_ALIVE_STEP).max(before.next_up()).into();
            }
            (None, None) => params["progress"] = 0.into(),
        }
        params["progressToken"] = self.token.clone();
        last.clone_from(&params);
        // An agent that doesn't keep up with its progress misses some.
        let _ = self.outgoing.try_send(rpc::notification("notifications/progress", params));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test(start_paused = true)]
    async fn progress_grows_through_waits_and_repeated_attempts() {
        let (outgoing, mut sent) = mpsc::channel(16);
        let silent = ProgressRelay::new(&json!({}), outgoing.clone());
        let relay = ProgressRelay::new(&json!({ "_meta": { "progressToken": "t" } }), outgoing);
        let work = async {
            sleep(Duration::from_secs(25)).await;
            relay.handler()(&json!({ "progressToken": 7, "progress": 2, "total": 5 }));
            sleep(Duration::from_secs(10)).await;
            relay.handler()(&json!({ "progressToken": 8, "progress": 1, "total": 5 }));
        };
        silent.keep_alive(relay.keep_alive(work)).await;

        let sent: Vec<_> = std::iter::from_fn(|| sent.try_recv().ok()).collect();
        let progress = |message: &Value| message["params"]["progress"].as_f64().unwrap();
        assert_eq!(sent.len(), 5);
        assert!(sent.windows(2).all(|pair| progress(&pair[0]) < progress(&pair[1])));
        assert_eq!(sent[2]["params"], json!({ "progressToken": "t", "progress": 2, "total": 5 }));
    }
}
