//! Works out how far the last turn has come, or where it ended.

use sightline_model::{Activity, CardState, Entry, Notice, ToolState};

use crate::data::transcript::Transcript;
use crate::data::{Header, ThreadData};
use crate::view::types::{Step, Steps};

pub(super) fn steps(data: &ThreadData, is_untrusted: bool, waits_for_user: bool) -> Steps {
    let tools = tools_step(&data.transcript);
    Steps {
        context: if is_untrusted { Step::Blocked } else { context_step(&data.header) },
        tools,
        confirmation: if waits_for_user {
            Step::Active
        } else {
            confirmation_step(&data.transcript)
        },
        result: result_step(data, tools),
    }
}

fn context_step(header: &Header) -> Step {
    let subject = &header.subject;
    if !subject.left_out.is_empty() {
        Step::Blocked
    } else if header.activity == Activity::Starting {
        Step::Active
    } else if subject.context.is_some() || subject.environment.is_some() {
        Step::Done
    } else {
        Step::Idle
    }
}

fn tools_step(transcript: &Transcript) -> Step {
    let states = || {
        transcript.this_turn().filter_map(|(_, entry)| match entry {
            Entry::Tool { call } => Some(call.state),
            _ => None,
        })
    };
    if states().any(|state| state == ToolState::Running) {
        return Step::Active;
    }
    match states().next() {
        None => Step::Idle,
        Some(ToolState::Done) => Step::Done,
        Some(_) => Step::Blocked,
    }
}

fn confirmation_step(transcript: &Transcript) -> Step {
    let cards =
        || transcript.this_turn().filter_map(|(_, entry)| Some((entry.card_state()?, entry)));
    match cards().find(|(state, _)| *state != CardState::Passed) {
        Some((_, Entry::Tool { call }))
            if call.is_rejected() || call.state == ToolState::Cancelled =>
        {
            Step::Blocked
        }
        _ if cards().next().is_some() => Step::Done,
        _ => Step::Idle,
    }
}

fn result_step(data: &ThreadData, tools: Step) -> Step {
    let last = data.transcript.this_turn().next().map(|(_, entry)| entry);
    match (data.header.activity, last) {
        (Activity::Working, _) if tools != Step::Active => Step::Active,
        (Activity::Failed, _) | (Activity::Idle, Some(Entry::Failure { .. })) => Step::Blocked,
        (Activity::Idle, Some(Entry::Notice { notice: Notice::Stopped | Notice::Declined })) => {
            Step::Blocked
        }
        (Activity::Idle, Some(_)) => Step::Done,
        _ => Step::Idle,
    }
}
