//! Begins a turn, starts the agent for it, and hands its message over.
//!
//! A turn starts in `begin`, or in `begin_unprompted` if the agent wakes by itself. Its message
//! goes out in `prompt_when_ready`.

use sightline_model::{Activity, AgentSession, Error, Message, Notice, Result};
use sightline_store::turns::TurnWrite;
use sightline_support::now;

use crate::agent::link::AgentLink;
use crate::chat::preflight::{
    check_agent_asks, load_attachments, save_message, warn_of_start, write_policy,
};
use crate::chat::recorder::WritePolicy;
use crate::chat::rules;
use crate::chat::turn::{MessageOrigin, Turn};
use crate::chat::turn_runner::{RunningTurn, TurnRunner};
use crate::context::ThreadContext;
use crate::data::ThreadData;
use crate::sandbox::policy::SandboxChange;

/// Begins a turn with `message`. Unless the message could be saved, the transcript stays as it was
/// and no agent hears of it.
pub(crate) async fn begin(
    cx: &mut ThreadContext,
    link: &mut AgentLink,
    turns: &mut TurnRunner,
    message: Message,
    origin: MessageOrigin,
) -> Result<()> {
    if !turns.is_idle() {
        return Err(Error::ThreadBusy);
    }
    recheck_agent(cx, link, turns).await;
    link.sandbox().note_message(false);
    let attachments = load_attachments(cx, message.attachments.clone()).await?;
    let started_at = now();
    let activity = if link.is_ready() { Activity::Working } else { Activity::Starting };
    let position = save_message(cx, &message, activity, started_at).await?;
    cx.flush.publish_changes(&mut cx.data);
    cx.data.transcript.evict_before(turns.questions_mut().first_position().unwrap_or(position));

    turns.run(cx, link, Turn::prompted(position, started_at, message, origin, attachments));
    link.reset_backoff();
    if link.is_ready() {
        link.servers_mut().prepare_turn();
    }
    start_agent(cx, link, turns).await;
    Ok(())
}

/// Begins a turn for work that the agent has taken up by itself.
pub(crate) fn begin_unprompted(
    cx: &mut ThreadContext,
    link: &mut AgentLink,
    turns: &mut TurnRunner,
) {
    let ThreadData { transcript, session, .. } = &mut cx.data;
    let position = transcript.len();
    let started_at = now();
    transcript.push_notice(Notice::Unprompted);
    transcript.log_turn(TurnWrite::Begin { position, prompted: false, at: Some(started_at) });
    if let Some(AgentSession { id, sent_context }) = session.stored().cloned() {
        transcript
            .log_turn(TurnWrite::SetSession { session: id, sent_context: Some(sent_context) });
    }
    if let Some(agent) = link.agent_mut() {
        agent.reset_volume();
    }
    turns.run(cx, link, Turn::unprompted(position, started_at, link.now()));
    turns.refresh_activity(&mut cx.data, link);
}

/// Files change while an agent runs, so they are read again before each turn. An agent that must
/// not go on as it is gets ended, and its next start asks for trust or reads its settings.
async fn recheck_agent(cx: &mut ThreadContext, link: &mut AgentLink, turns: &mut TurnRunner) {
    if cx.data.header.subject.environments().next().is_some() {
        rules::reload_or_log(cx, link, turns).await;
    }
    link.kill_if_untrusted(&cx.data.header).await;
    if link.agent().is_some() {
        let loophole_was_closed = cx.guard.refresh_loopholes(cx.data.options.quirks()).await;
        if loophole_was_closed && cx.data.header.subject.production {
            link.stop();
        }
    }
    if must_restart_for_sandbox(cx, link).await {
        link.stop();
    }
    if link.agent().is_some() {
        rules::follow_affinity(cx, link).await;
    }
}

/// A sandbox's files are fixed when its agent starts. Only a tighter one is worth ending the agent's
/// background work for, and none is worth the conversation.
async fn must_restart_for_sandbox(cx: &ThreadContext, link: &AgentLink) -> bool {
    let Some(agent) = link.agent().filter(|_| !link.would_forget(&cx.data.session)) else {
        return false;
    };
    cx.guard.refresh_sandbox(&cx.data.header).await;
    match link.sandbox().change() {
        Some(SandboxChange::Tightened) => true,
        Some(SandboxChange::Widened) => !agent.has_background_work().await,
        None => false,
    }
}

/// Some agents never list their MCP tools again. One whose list is outdated is started anew and
/// resumes its session, unless that would lose something.
pub(crate) async fn handle_servers_prepared(
    cx: &mut ThreadContext,
    link: &mut AgentLink,
    turns: &mut TurnRunner,
    is_outdated: bool,
) {
    if is_outdated && let Some(agent) = link.agent() {
        if link.would_forget(&cx.data.session)
            || turns.has_lasting_questions()
            || agent.has_background_work().await
        {
            link.servers_mut().hold_warning(Error::ToolsOutdated);
        } else if turns.running_mut().is_some_and(|running| running.turn.take_restart()) {
            link.stop_for_restart();
            return start_agent(cx, link, turns).await;
        }
    }
    prompt_when_ready(cx, link, turns);
}

/// Starts the agent, unless it runs or isn't trusted.
pub(crate) async fn start_agent(
    cx: &mut ThreadContext,
    link: &mut AgentLink,
    turns: &mut TurnRunner,
) {
    if link.agent().is_none() {
        rules::follow_affinity(cx, link).await;
    }
    if let Err(error) = link.start(&cx.data, &cx.guard).await {
        turns.fail(&mut cx.data, link, error);
    } else if turns.running().is_some_and(|running| running.turn.is_starting()) {
        turns.refresh_activity(&mut cx.data, link);
    }
}

/// Hands the turn's message to the agent, if the agent and its servers are ready and the first
/// snapshot has been waited for. Call this when any of those comes about. The eye is obeyed as it is
/// at that moment.
pub(crate) fn prompt_when_ready(
    cx: &mut ThreadContext,
    link: &mut AgentLink,
    turns: &mut TurnRunner,
) {
    if turns.running().is_none() || !link.is_ready() {
        return;
    }
    if let Err(error) = check_agent_asks(cx, link) {
        return turns.fail(&mut cx.data, link, error);
    }
    let asks = write_policy(cx, link) != WritePolicy::MayNotAsk;
    let Some(RunningTurn { turn, recorder, .. }) = turns.running_mut() else { return };
    if !asks {
        recorder.watch_project();
    }
    // An agent that asks needn't wait long for the first snapshot, because its first write will.
    let may_prompt = recorder.has_first_snapshot() || asks && recorder.first_snapshot_is_slow();
    if !turn.is_starting() || !may_prompt || link.servers().is_preparing() {
        return;
    }
    let (Some(message), Some(ready)) = (turn.message(), link.ready()) else { return };
    if let Err(error) = ready.accepts.check(&message.attachments) {
        return turns.fail(&mut cx.data, link, error);
    }
    if let Some(MessageOrigin::Interruption { summary }) = turn.origin()
        && !link.has_open(&cx.data.session)
    {
        let summary = Message { text: summary.clone(), ..message.clone() };
        return turns.offer_summary(&mut cx.data, link, summary);
    }

    let session = AgentSession {
        id: ready.session.clone(),
        sent_context: link.sent_context(&cx.data.session),
    };
    let shares_view = cx.services.observer.shares_view(&message.device);
    warn_of_start(&mut cx.data, link);
    if let Some(blocks) = turn.take_prompt(&mut cx.data, session, shares_view, link.now())
        && let Some(agent) = link.agent_mut()
    {
        agent.prompt(blocks);
    }
    turns.refresh_activity(&mut cx.data, link);
}
