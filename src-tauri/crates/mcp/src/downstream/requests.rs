//! Answers an agent's requests, by itself or by passing them on to the server.

use std::sync::Arc;

use serde_json::{Value, json};
use sightline_support::locked;

use super::calls::call_tool;
use super::link::ShimLink;
use super::progress::ProgressRelay;
use crate::outcome::CallError;
use crate::rpc::{self, HANDSHAKE_VERSIONS, RpcReply};
use crate::upstream::UpstreamPhase;
use crate::watchdog::{Watched, watch};

/// The capabilities that are passed on. The others, such as tasks, have methods that aren't.
const CAPABILITIES: [&str; 4] = ["prompts", "resources", "completions", "logging"];

/// Answers one request. Dropping the future cancels it at the server.
pub async fn answer(link: &ShimLink, method: &str, params: Value) -> RpcReply {
    let progress = ProgressRelay::new(&params, link.outgoing.clone());
    let list = async |capability: &str, key: &str, params: Value| {
        if offers(link, capability).await {
            pass_on(link, method, params, &progress).await
        } else {
            Ok(json!({ key: [] }))
        }
    };
    let reply = async {
        match method {
            "initialize" => Ok(initialize(link, &params).await),
            "ping" => Ok(json!({})),
            "tools/list" => Ok(list_tools(link).await),
            "tools/call" => call_tool(link, params, &progress).await,
            "prompts/list" => list("prompts", "prompts", params).await,
            "resources/list" => list("resources", "resources", params).await,
            "resources/templates/list" => list("resources", "resourceTemplates", params).await,
            "prompts/get" | "resources/read" | "completion/complete" => {
                pass_on(link, method, params, &progress).await
            }
            "resources/subscribe" => subscribe(link, params, &progress).await,
            "resources/unsubscribe" => {
                locked(&link.subscriptions).remove(params["uri"].as_str().unwrap_or_default());
                Ok(json!({}))
            }
            "logging/setLevel" => set_log_level(link, params, &progress).await,
            // This includes `server/discover`, after which an agent falls back on `initialize`.
            _ => Err(rpc::method_not_found()),
        }
    };
    progress.keep_alive(reply).await
}

async fn initialize(link: &ShimLink, params: &Value) -> Value {
    let asked =
        HANDSHAKE_VERSIONS.into_iter().find(|version| params["protocolVersion"] == *version);
    let mut result = json!({
        "protocolVersion": asked.unwrap_or(HANDSHAKE_VERSIONS[0]),
        "capabilities": { "tools": { "listChanged": true } },
        "serverInfo": { "name": link.server, "version": "0" },
    });
    let description = match link.settled_server().await.map(|server| server.upstream().phase()) {
        Some(UpstreamPhase::Ready(session)) => session.description().clone(),
        // The server may join later, and an agent uses only what it was promised at the start.
        _ => json!({ "capabilities": {
            "prompts": {}, "resources": { "subscribe": true }, "completions": {}, "logging": {},
        } }),
    };
    for name in CAPABILITIES {
        if let Some(capability) = description["capabilities"][name].as_object() {
            result["capabilities"][name] = capability.clone().into();
            if matches!(name, "prompts" | "resources") {
                result["capabilities"][name]["listChanged"] = true.into();
            }
        }
    }
    let info = &description["serverInfo"];
    if info["name"].is_string() && info["version"].is_string() {
        result["serverInfo"] = info.clone();
    }
    if description["instructions"].is_string() {
        result["instructions"] = description["instructions"].clone();
    }
    result
}

/// Lists every tool on one page, because some agents ask for no second.
async fn list_tools(link: &ShimLink) -> Value {
    if let Some(server) = link.settled_server().await {
        server.upstream().wait_for_fresh_tools().await;
    }
    let tools = link.thread.offered_tools(&link.server);
    link.thread.listed.send_modify(|listed| {
        listed.insert(link.server.clone(), tools.clone());
    });
    json!({ "tools": tools })
}

/// Whether to ask the server for something that an agent asks for as it starts. A server that is
/// down or still starting isn't waited for, and its lists are announced when it is ready.
async fn offers(link: &ShimLink, capability: &str) -> bool {
    match link.settled_server().await.map(|server| server.upstream().phase()) {
        Some(UpstreamPhase::Ready(session)) => session.offers(capability),
        Some(UpstreamPhase::Stopped(_)) => true,
        _ => false,
    }
}

/// Whether the server takes subscriptions and log levels as requests of their own.
fn keeps_state(link: &ShimLink) -> bool {
    let phase = link.thread.servers.get(&link.server).map(|server| server.upstream().phase());
    !matches!(phase, Some(UpstreamPhase::Ready(session)) if session.is_stateless())
}

async fn subscribe(link: &ShimLink, params: Value, progress: &Arc<ProgressRelay>) -> RpcReply {
    let missing = || rpc::error(rpc::INVALID_PARAMS, "There is no such resource.");
    let uri = params["uri"].as_str().ok_or_else(missing)?.to_owned();
    let subscription = link.settled_server().await.ok_or_else(missing)?.upstream().subscribe(&uri);
    locked(&link.subscriptions).insert(uri.clone(), subscription);
    if !keeps_state(link) {
        return Ok(json!({}));
    }
    let reply = pass_on(link, "resources/subscribe", params, progress).await;
    if reply.is_err() {
        locked(&link.subscriptions).remove(&uri);
    }
    reply
}

async fn set_log_level(
    link: &ShimLink,
    mut params: Value,
    progress: &Arc<ProgressRelay>,
) -> RpcReply {
    let Some(level) = params["level"].as_str() else {
        return Err(rpc::error(rpc::INVALID_PARAMS, "The level is missing."));
    };
    *locked(&link.log_level) = Some(level.to_owned());
    if !offers(link, "logging").await || !keeps_state(link) {
        return Ok(json!({}));
    }
    // Another agent may want more from the same server, so the level is applied here.
    params["level"] = "debug".into();
    pass_on(link, "logging/setLevel", params, progress).await
}

async fn pass_on(
    link: &ShimLink,
    method: &str,
    params: Value,
    progress: &Arc<ProgressRelay>,
) -> RpcReply {
    let servers = &link.thread.servers;
    let seconds = servers.limits().timeout_seconds;
    let work =
        |control| servers.request(&link.server, method, params, control, Some(progress.handler()));
    let message = match watch(seconds, &link.thread.stop_token(), |_| {}, work).await {
        Watched::Done(Ok(result)) => return Ok(result),
        Watched::Done(Err(CallError::Rejected(error))) => return Err(error),
        Watched::Done(Err(error)) => error.to_string(),
        Watched::TimedOut => format!("The server {} gave no answer in {seconds} s.", link.server),
        Watched::Stopped => CallError::Cancelled.to_string(),
    };
    Err(rpc::error(rpc::INTERNAL_ERROR, message))
}
