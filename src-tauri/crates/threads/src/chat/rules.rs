//! Reads a chat's rules anew, and has its agent and its cards follow them.

use sightline_guard::Rules;
use sightline_model::Result;

use crate::action::Completion;
use crate::agent::link::AgentLink;
use crate::chat::preflight::check_agent_asks;
use crate::chat::turn_runner::{RunningTurn, TurnRunner};
use crate::context::ThreadContext;

/// Reads the project's rules. If they put the chat in production, the agent is made to ask, and
/// the turn of one that can't be is stopped.
async fn load(
    cx: &mut ThreadContext,
    link: &mut AgentLink,
    turns: &mut TurnRunner,
) -> Result<Rules> {
    let loaded = cx.guard.load_rules(&mut cx.data.header).await?;
    if loaded.entered_production {
        link.return_to_asking(&mut cx.data.options);
        if link.is_ready() && turns.running().is_some() && check_agent_asks(cx, link).is_err() {
            turns.stop(cx, link);
        }
    }
    Ok(loaded.rules)
}

/// Has the gateway offer the tools that belong to the chat's object.
pub(crate) async fn follow_affinity(cx: &ThreadContext, link: &mut AgentLink) {
    let affinity = cx.guard.affinity_in_force(&cx.data.header).await;
    link.servers_mut().set_affinity(affinity);
}

/// Reads the project's rules, and has the waiting cards rated by them.
pub(crate) async fn reload(
    cx: &mut ThreadContext,
    link: &mut AgentLink,
    turns: &mut TurnRunner,
) -> Result<Completion> {
    follow_affinity(cx, link).await;
    load(cx, link, turns).await?;
    Ok(turns.running_mut().map_or(Completion::Done, |running| running.approvals.rate_again()))
}

/// An error leaves the cards as they are, and shows when the thread is next saved.
pub(crate) async fn reload_or_log(
    cx: &mut ThreadContext,
    link: &mut AgentLink,
    turns: &mut TurnRunner,
) {
    if let Err(error) = reload(cx, link, turns).await {
        tracing::error!(%error, "a project's guardrails were not read");
    }
}

/// Starts the next rating that is due, by the rules as they are at this moment.
pub(crate) async fn start_rating(
    cx: &mut ThreadContext,
    link: &mut AgentLink,
    turns: &mut TurnRunner,
) {
    while turns.running().is_some_and(|running| running.approvals.needs_rules()) {
        let loaded = load(cx, link, turns).await;
        let Some(RunningTurn { approvals, .. }) = turns.running_mut() else { return };
        let mode = link.mode(&cx.data.options);
        let choices = link.choices(&cx.data.options);
        match loaded {
            Ok(rules) => approvals
                .start_rating(|asked| cx.guard.rate(rules, &cx.data, mode, &choices, asked)),
            Err(error) => approvals.abandon_review(&mut cx.data.transcript, error),
        }
    }
}
