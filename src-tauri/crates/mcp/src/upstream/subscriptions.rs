//! Keeps a server subscribed to the resources that any agent has asked for, across reconnections.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use futures::future::join_all;
use serde_json::json;
use tokio::sync::watch;
use tokio::time::sleep;

use super::session::ServerSession;
use crate::outcome::CallError;
use crate::rpc::METHOD_NOT_FOUND;

/// How long to wait before listening again to a server that has ended the stream.
const LISTEN_DELAY: Duration = Duration::from_secs(5);

/// The number of subscribers of each resource, by its URI.
#[derive(Default, Clone)]
pub struct ResourceSubscriptions(watch::Sender<BTreeMap<String, usize>>);

/// One agent's subscription, which ends when this is dropped.
pub struct ResourceSubscription {
    all: ResourceSubscriptions,
    uri: String,
}

impl ResourceSubscriptions {
    pub fn add(&self, uri: &str) -> ResourceSubscription {
        self.0.send_modify(|counts| *counts.entry(uri.to_owned()).or_default() += 1);
        ResourceSubscription { all: self.clone(), uri: uri.to_owned() }
    }

    /// Keeps the session's subscriptions in step with these, for as long as it is polled.
    pub async fn follow(&self, session: &ServerSession) {
        if session.is_stateless() { self.listen(session).await } else { self.renew(session).await }
    }

    /// Renews the subscriptions of an earlier session, and ends each when its last subscriber has
    /// gone. An agent's own `resources/subscribe` is passed on, so that it gets the server's answer.
    async fn renew(&self, session: &ServerSession) {
        let mut changes = self.0.subscribe();
        let mut known = current_uris(&mut changes);
        let send = |method, uri: &String| session.request(method, json!({ "uri": uri }), None);
        join_all(known.iter().map(|uri| send("resources/subscribe", uri))).await;
        while changes.changed().await.is_ok() {
            let wanted = current_uris(&mut changes);
            join_all(known.difference(&wanted).map(|uri| send("resources/unsubscribe", uri))).await;
            known = wanted;
        }
    }

    /// A server without a session announces changes only while a request asks for them.
    async fn listen(&self, session: &ServerSession) {
        let mut changes = self.0.subscribe();
        loop {
            let notifications = json!({
                "toolsListChanged": session.offers("tools"),
                "promptsListChanged": session.offers("prompts"),
                "resourcesListChanged": session.offers("resources"),
                "resourceSubscriptions": current_uris(&mut changes),
            });
            let listen = async {
                let params = json!({ "notifications": notifications });
                match session.request("subscriptions/listen", params, None).await {
                    Err(CallError::Rejected(error)) if error["code"] == METHOD_NOT_FOUND => {
                        std::future::pending().await
                    }
                    _ => sleep(LISTEN_DELAY).await,
                }
            };
            tokio::select! {
                () = listen => {}
                _ = changes.changed() => {}
            }
        }
    }
}

fn current_uris(changes: &mut watch::Receiver<BTreeMap<String, usize>>) -> BTreeSet<String> {
    changes.borrow_and_update().keys().cloned().collect()
}

impl Drop for ResourceSubscription {
    fn drop(&mut self) {
        self.all.0.send_modify(|counts| {
            if let Some(count) = counts.get_mut(&self.uri) {
                *count -= 1;
            }
            counts.retain(|_, count| *count > 0);
        });
    }
}
