//! Tells an agent what has changed at its server, or in the tools that the chat allows.

use std::sync::Arc;

use serde_json::Value;
use sightline_support::locked;
use tokio::sync::broadcast::error::RecvError;

use super::link::ShimLink;
use crate::rpc;
use crate::upstream::{Upstream, UpstreamPhase};

const LOG_LEVELS: [&str; 8] =
    ["debug", "info", "notice", "warning", "error", "critical", "alert", "emergency"];

/// Sends notifications for as long as it is polled.
pub async fn forward(link: &ShimLink) {
    link.is_initialized.cancelled().await;
    tokio::join!(announce_tools(link), forward_from_servers(link));
}

/// Announces each change in the tools on offer that the agent hasn't already been given.
async fn announce_tools(link: &ShimLink) {
    let thread = &link.thread;
    let mut scope = thread.scope.subscribe();
    let mut servers = thread.servers.watch();
    let mut listed = thread.listed.subscribe();
    // The tools as the agent last knew them or was told to list them, or `None` before it has asked.
    let mut known = None;
    loop {
        let mut states = thread.servers.get(&link.server).map(|server| server.upstream().watch());
        let offered = thread.offered_tools(&link.server);
        if known.is_none() {
            known = listed.borrow_and_update().get(&link.server).cloned();
        }
        if known.as_ref().is_some_and(|known| *known != offered) {
            link.send(rpc::notification("notifications/tools/list_changed", Value::Null)).await;
            known = Some(offered);
        }
        let state_changed = async {
            match &mut states {
                Some(states) => states.changed().await,
                None => std::future::pending().await,
            }
        };
        tokio::select! {
            _ = scope.changed() => {}
            _ = servers.changed() => {}
            Ok(()) = state_changed => {}
            _ = listed.changed(), if known.is_none() => {}
        }
    }
}

/// Follows the server that has the shim's name, which another replaces when its settings change.
async fn forward_from_servers(link: &ShimLink) {
    let mut servers = link.thread.servers.watch();
    loop {
        let current = link.thread.servers.get(&link.server);
        let address = current.as_ref().map(|server| Arc::as_ptr(server).addr());
        let forward = async {
            match &current {
                Some(server) => forward_from(link, server.upstream()).await,
                None => std::future::pending().await,
            }
        };
        let is_replaced = async {
            let _ = servers
                .wait_for(|all| all.get(&link.server).map(|it| Arc::as_ptr(it).addr()) != address)
                .await;
        };
        tokio::select! {
            () = forward => {}
            () = is_replaced => {}
        }
        if let Some(server) = link.thread.servers.get(&link.server) {
            for (uri, subscription) in locked(&link.subscriptions).iter_mut() {
                *subscription = server.upstream().subscribe(uri);
            }
        }
        announce_lists(link).await;
    }
}

async fn forward_from(link: &ShimLink, upstream: &Upstream) {
    let mut notifications = upstream.signals().notifications.subscribe();
    let mut states = upstream.watch();
    let is_ready = || matches!(upstream.phase(), UpstreamPhase::Ready(_));
    let mut was_ready = is_ready();
    loop {
        tokio::select! {
            received = notifications.recv() => match received {
                Ok(notification) if is_wanted(link, &notification) => link.send(notification).await,
                Ok(_) => {}
                // What was missed may have been a change of a list.
                Err(RecvError::Lagged(_) | RecvError::Closed) => announce_lists(link).await,
            },
            _ = states.changed() => {
                let has_joined = !was_ready && is_ready();
                was_ready = is_ready();
                if has_joined {
                    announce_lists(link).await;
                }
            }
        }
    }
}

async fn announce_lists(link: &ShimLink) {
    for method in ["notifications/prompts/list_changed", "notifications/resources/list_changed"] {
        link.send(rpc::notification(method, Value::Null)).await;
    }
}

fn is_wanted(link: &ShimLink, notification: &Value) -> bool {
    let params = &notification["params"];
    match notification["method"].as_str().unwrap_or_default() {
        "notifications/prompts/list_changed" | "notifications/resources/list_changed" => true,
        "notifications/resources/updated" => {
            // An update may name a part of the resource that was subscribed to.
            let uri = params["uri"].as_str().unwrap_or_default();
            locked(&link.subscriptions).keys().any(|subscribed| {
                uri.strip_prefix(subscribed.trim_end_matches('/'))
                    .is_some_and(|rest| rest.is_empty() || rest.starts_with(['/', '#', '?']))
            })
        }
        "notifications/message" => {
            let rank = |level| LOG_LEVELS.iter().position(|known| Some(*known) == level);
            rank(params["level"].as_str()) >= rank(locked(&link.log_level).as_deref())
        }
        _ => false,
    }
}
