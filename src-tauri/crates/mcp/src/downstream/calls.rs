//! Carries an outside agent's tool call through its steps: affinity, permission, retries and the
//! time limit.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use serde_json::{Value, json};
use sightline_mask::MASK;
use tokio_util::sync::CancellationToken;

use super::link::ShimLink;
use super::progress::ProgressRelay;
use crate::chat::{CallEvent, GatewayCall, GatewayChat};
use crate::outcome::{CallError, CallOutcome, result_text, transient_error};
use crate::retries::{RunEvent, run_with_retries};
use crate::rpc::{self, RpcReply};
use crate::tool::ServerTool;
use crate::watchdog::Watched;

const NOT_RUN: &str = "Not run: the user stopped the turn.";
const STOPPED: &str = "The user stopped the turn while this ran. Part of it may have been done.";

/// A call that the chat knows of. Dropping it reports its end, however that came about.
struct OpenCall<'a> {
    chat: &'a dyn GatewayChat,
    call: GatewayCall,
    is_error: bool,
    text: String,
}

impl Drop for OpenCall<'_> {
    fn drop(&mut self) {
        let text = std::mem::take(&mut self.text);
        self.chat.report(&self.call, CallEvent::Finished { is_error: self.is_error, text });
    }
}

/// Answers `tools/call`. Dropping the future cancels the call.
pub async fn call_tool(link: &ShimLink, params: Value, progress: &Arc<ProgressRelay>) -> RpcReply {
    static NEXT_ID: AtomicU64 = AtomicU64::new(1);

    let stop = link.thread.stop_token();
    let name = params["name"].as_str().unwrap_or_default();
    let arguments = match &params["arguments"] {
        Value::Null => json!({}),
        arguments @ Value::Object(_) => arguments.clone(),
        _ => return Err(rpc::error(rpc::INVALID_PARAMS, "The arguments must be an object.")),
    };
    loop {
        let tool = match stop.run_until_cancelled(find_tool(link, name)).await {
            Some(found) => found?,
            None => return Ok(rpc::text_result(NOT_RUN, true)),
        };
        if let Some(refusal) = refusal(link, &tool, &arguments) {
            return Ok(rpc::text_result(&refusal, true));
        }
        let id = NEXT_ID.fetch_add(1, Relaxed);
        let meta = params["_meta"].clone();
        let call = GatewayCall { id, tool, arguments: arguments.clone(), meta };
        let chat = &*link.thread.chat;
        let mut open = OpenCall { chat, call, is_error: true, text: String::new() };
        match perform(link, &open.call, progress, &stop).await {
            Some(Ok(mut result)) => {
                open.is_error = result["isError"] == true;
                open.text = result_text(&result);
                explain_masks(&mut result);
                return Ok(result);
            }
            Some(Err(error)) => {
                open.text = error.to_string();
                return match error {
                    CallError::Rejected(error) => Err(error),
                    _ => Ok(rpc::text_result(&open.text, true)),
                };
            }
            // The user may have raised the time limit before asking for the call again.
            None => link.thread.servers.refresh().await,
        }
    }
}

async fn find_tool(link: &ShimLink, name: &str) -> Result<ServerTool, Value> {
    let unknown = || rpc::error(rpc::INVALID_PARAMS, format!("Unknown tool: {name}"));
    let server = link.thread.servers.get(&link.server).ok_or_else(unknown)?;
    let upstream = server.upstream();
    let find = || upstream.tools().iter().find(|tool| tool.name == name).cloned();
    // A tool's annotations may just have changed, and they decide how its call is rated.
    upstream.wait_for_fresh_tools().await;
    if let Some(tool) = find() {
        return Ok(tool);
    }
    upstream.session().await.map_err(|error| rpc::error(rpc::INTERNAL_ERROR, error))?;
    find().ok_or_else(unknown)
}

/// Returns why a call isn't even put to the guardrails, in words for the model.
fn refusal(link: &ShimLink, tool: &ServerTool, arguments: &Value) -> Option<String> {
    let scope = link.thread.scope.borrow();
    let availability = tool.availability(&scope);
    if !availability.is_active() {
        return Some(scope.refusal(&tool.name, availability));
    }
    // A server may write its arguments anywhere, and nothing could put a masked secret back.
    holds_mask(arguments).then(|| {
        format!(
            "Not run: {MASK} stands for a secret that you weren't shown, and would be written in \
             its place. Make a change that leaves that text out."
        )
    })
}

/// Returns `None` if the call timed out and the user wants it performed again, from the start.
async fn perform(
    link: &ShimLink,
    call: &GatewayCall,
    progress: &Arc<ProgressRelay>,
    stop: &CancellationToken,
) -> Option<CallOutcome> {
    let thread = &link.thread;
    let failure = |text: &str| Some(Ok(rpc::text_result(text, true)));
    match stop.run_until_cancelled(thread.chat.authorize(call)).await {
        Some(Ok(())) => {}
        Some(Err(reason)) => return failure(&reason),
        None => return failure(NOT_RUN),
    }
    // The affinity may have changed while the card waited.
    if let Some(refusal) = refusal(link, &call.tool, &call.arguments) {
        return failure(&refusal);
    }

    let limits = thread.servers.limits();
    let reason_to_retry =
        |outcome: &CallOutcome| transient_error(outcome).filter(|_| call.tool.repeatable);
    let on_event = |event: RunEvent<'_>| {
        let event = match event {
            RunEvent::Output(text) => CallEvent::Progress(text.to_owned()),
            RunEvent::Retrying { number, error } => {
                CallEvent::Attempt { number, of: limits.max_attempts, error: error.to_owned() }
            }
        };
        thread.chat.report(call, event);
    };
    let work = |control| {
        let params =
            json!({ "name": call.tool.name, "arguments": call.arguments, "_meta": call.meta });
        thread.servers.request(
            &link.server,
            "tools/call",
            params,
            control,
            Some(progress.handler()),
        )
    };
    match run_with_retries(limits, stop, reason_to_retry, on_event, work).await {
        Watched::Done(outcome) => Some(outcome),
        Watched::Stopped => failure(STOPPED),
        Watched::TimedOut => {
            let seconds = limits.timeout_seconds;
            if stop.run_until_cancelled(thread.chat.offer_retry(call, seconds)).await == Some(true)
            {
                return None;
            }
            failure(&format!(
                "Ended after {seconds} s without output, and the user chose not to retry. Part of \
                 it may have been done."
            ))
        }
    }
}

/// Tells the model what a mask is, so that it doesn't copy one into a file with a tool of its own.
fn explain_masks(result: &mut Value) {
    if holds_mask(result)
        && let Some(content) = result["content"].as_array_mut()
    {
        let note = format!(
            "Note from Sightline: {MASK} stands for a secret that is hidden from you. The real \
             value is still in place, so never write that text to a file."
        );
        content.push(json!({ "type": "text", "text": note }));
    }
}

fn holds_mask(value: &Value) -> bool {
    match value {
        Value::String(text) => text.contains(MASK),
        Value::Array(items) => items.iter().any(holds_mask),
        Value::Object(members) => {
            members.iter().any(|(key, member)| key.contains(MASK) || holds_mask(member))
        }
        Value::Null | Value::Bool(_) | Value::Number(_) => false,
    }
}
