//! Decides what it means when an agent says that it is done, or has said nothing for long.

use agent_client_protocol::v1::schema::StopReason;
use sightline_acp::classify_error;
use sightline_model::{Error, Notice};

use crate::agent::link::AgentLink;
use crate::chat::ending::EndReason;
use crate::chat::rules;
use crate::chat::turn_runner::{RunningTurn, TurnRunner};
use crate::context::ThreadContext;
use crate::data::ThreadData;

/// An agent fails after this much silence with no call open. A command may be silent for any time.
const SILENCE_MINUTES: u32 = 10;

/// Ends a turn that has gone quiet or has missed a deadline. Call this every second.
pub(crate) async fn check_time(
    cx: &mut ThreadContext,
    link: &mut AgentLink,
    turns: &mut TurnRunner,
) {
    let Some(RunningTurn { turn, .. }) = turns.running() else { return };
    let transcript = &cx.data.transcript;
    if turn.has_gone_quiet(transcript, link.now())
        && !turns.waits_for_user()
        && !link.has_running_subagents()
    {
        return finish(cx, link, turns, StopReason::EndTurn).await;
    }
    let is_silent = turns.silent_seconds(link) >= Some(SILENCE_MINUTES * 60)
        && !transcript.calls().any(|(_, call)| call.is_open())
        && !link.subagents().is_some_and(|subagents| subagents.have_open_calls());
    let error = if turn.ignores_stop(link.now()) {
        Error::AgentIgnoredStop { agent: link.agent_name() }
    } else if is_silent {
        Error::AgentSilent { agent: link.agent_name(), minutes: SILENCE_MINUTES }
    } else {
        return;
    };
    turns.fail(&mut cx.data, link, error);
    link.stop();
}

/// Handles the agent's normal end of a turn.
pub(crate) async fn finish(
    cx: &mut ThreadContext,
    link: &mut AgentLink,
    turns: &mut TurnRunner,
    why: StopReason,
) {
    let tools_ran = cx.data.transcript.tools_ran();
    finish_for(&mut cx.data, link, turns, why);
    // The agent may have changed the project's rules.
    if tools_ran {
        rules::reload_or_log(cx, link, turns).await;
    }
}

fn finish_for(
    data: &mut ThreadData,
    link: &mut AgentLink,
    turns: &mut TurnRunner,
    why: StopReason,
) {
    let Some(RunningTurn { turn, .. }) = turns.running() else { return };
    if turn.ends_in_error() && !turn.is_stopping() {
        let reply = data.transcript.last_reply().unwrap_or_default().trim();
        let last_paragraph = reply.rsplit("\n\n").next().unwrap_or(reply).to_owned();
        let error = classify_error(&link.agent_name(), last_paragraph, "");
        return turns.fail(data, link, error);
    }
    let notice = match why {
        _ if turn.is_stopping() => Some(Notice::Stopped),
        StopReason::MaxTokens => Some(Notice::TokenLimit),
        StopReason::MaxTurnRequests => Some(Notice::StepLimit),
        StopReason::Refusal => Some(Notice::Declined),
        _ => (!turn.is_delivered()).then_some(Notice::NoReply),
    };
    // The model may never have seen a cancelled message, and a declined one leaves its memory.
    let may_lack_view =
        why == StopReason::Refusal || why == StopReason::Cancelled && !turn.is_delivered();
    turns.confirm_delivery(data, link);
    if may_lack_view {
        data.session.forget_view();
    }

    if link.has_running_subagents()
        && let Some(running) = turns.running_mut()
    {
        running.turn.continue_unprompted(data.transcript.len(), link.now());
        // A stopped turn gets its notice when the sub-agents have ended too.
        if let Some(notice) = notice.filter(|notice| *notice != Notice::Stopped) {
            data.transcript.push_notice(notice);
        }
        return;
    }
    if why != StopReason::Cancelled {
        turns.questions_mut().keep_lasting();
    }
    turns.end_after_snapshot(data, link, EndReason::Finished(notice));
}
