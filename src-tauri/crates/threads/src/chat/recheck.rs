//! Withdraws an error about something that the agent lacked, once that is there.

use sightline_model::{Activity, Entry, Error, ErrorInfo};
use sightline_support::blocking;

use crate::agent::link::AgentLink;
use crate::context::ThreadContext;

/// Starts nothing and sends nothing. A failure keeps its Retry.
pub(crate) async fn recheck(cx: &mut ThreadContext, link: &mut AgentLink) {
    if let Some(error) = link.start_error()
        && is_resolved(cx, error).await
    {
        link.clear_error();
    }
    if let Some(Entry::Failure { error, .. }) = cx.data.transcript.last()
        && is_resolved(cx, error).await
    {
        let last = cx.data.transcript.len() - 1;
        if let Some(Entry::Failure { error, .. }) = cx.data.transcript.edit(last) {
            *error = Error::AgentCanStart.into();
        }
        cx.data.header.activity = Activity::Idle;
    }
}

/// Only what can be checked without starting the agent ever counts as resolved.
async fn is_resolved(cx: &ThreadContext, error: &ErrorInfo) -> bool {
    match error.code.as_str() {
        "no-agent" | "agent-unknown" | "agent-not-found" => agent_is_found(cx).await,
        // Another model is no cure for a chat whose chosen one has gone.
        "model-none" if !cx.data.options.stored().chosen.contains_key("model") => {
            agent_is_found(cx).await
        }
        "directory-unreadable" => {
            let root = cx.data.header.root().to_owned();
            blocking(move || root.read_dir().is_ok()).await
        }
        _ => false,
    }
}

async fn agent_is_found(cx: &ThreadContext) -> bool {
    let survey = cx.services.launcher.survey().await;
    let wanted = cx.data.options.agent().or(survey.default_agent.as_deref());
    survey.agents.iter().any(|agent| Some(agent.id.as_str()) == wanted && agent.program.is_some())
}
