//! Builds the state that clients show from a thread's parts.

use sightline_acp::{Account, Finding};
use sightline_locale::translate;
use sightline_model::{Activity, BUILT_IN_AGENT, ChoiceKind, ChoiceOption, ErrorInfo};

use crate::data::ThreadData;
use crate::guard::Guard;
use crate::view::steps::steps;
use crate::view::types::{ConnectionState, TerminalState, ThreadState};

/// The part of a thread's state that isn't stored. The default is a thread in which nothing runs.
#[derive(Default)]
pub(crate) struct LiveState {
    pub terminal: TerminalState,
    pub agent: LiveAgent,
    pub turn: Option<LiveTurn>,
    pub has_lasting_questions: bool,
}

#[derive(Default)]
pub(crate) struct LiveAgent {
    pub is_running: bool,
    /// `Connecting` or `Reconnecting`, while one of them applies.
    pub connecting: Option<ConnectionState>,
    pub error: Option<ErrorInfo>,
    pub untrusted: Vec<Finding>,
    pub own_mode: Option<String>,
    pub rejected_choices: Vec<String>,
    pub account: Option<Account>,
}

#[derive(Default)]
pub(crate) struct LiveTurn {
    pub waits_for_user: bool,
    pub silent_seconds: Option<u32>,
    pub retry_reason: Option<String>,
    pub waits_for_snapshot: bool,
}

pub(crate) fn thread_state(data: &ThreadData, guard: &Guard, live: LiveState) -> ThreadState {
    let ThreadData { header, composer, options, .. } = data;
    let LiveState { terminal, agent, turn, has_lasting_questions } = live;
    let has_turn = turn.is_some();
    let turn = turn.unwrap_or_default();
    let mode = agent.own_mode.as_deref().or(options.mode());
    let plan = data.transcript.plan().filter(|_| has_turn);

    let mut modes = options.stored().modes.clone();
    let mut choices = options.choices(&agent.rejected_choices);
    if options.agent() == Some(BUILT_IN_AGENT) {
        translate_names("built-in-mode", &mut modes);
        for effort in choices.iter_mut().filter(|choice| choice.kind == ChoiceKind::Effort) {
            translate_names("built-in-effort", &mut effort.offered);
        }
    }

    ThreadState {
        activity: header.activity,
        place: header.place,
        between_turns: !has_turn && has_lasting_questions,
        awake: agent.is_running,
        terminal,
        chips: composer.chips().clone(),
        attachments: composer.attachments().to_vec(),
        comments: composer.comments().to_vec(),
        refusal: options.check_attachments(composer.attachments()).err().map(ErrorInfo::from),
        queue: data.queue.state(),
        rewordings: composer.rewordings().clone(),
        returned: composer.returned().map(|message| message.text.clone()),
        agent: options.agent().map(str::to_owned),
        begun: data.session.has_begun(),
        modes,
        mode: mode.map(str::to_owned),
        choices,
        usage: options.stored().usage.clone(),
        connection: connection_state(header.activity, &agent),
        silent: turn.silent_seconds,
        retrying: turn.retry_reason.map(|reason| sightline_mask::mask(&reason).into_owned()),
        copying: turn.waits_for_snapshot,
        plan: plan.map(|(_, items)| items.to_vec()).unwrap_or_default(),
        subject: header.subject.clone(),
        guardrails: guard.guardrails().cloned().unwrap_or_default(),
        bypass: guard.bypass(options, mode),
        sandbox: guard
            .sandbox_state(header, agent.is_running || terminal == TerminalState::Running),
        steps: steps(data, !agent.untrusted.is_empty(), turn.waits_for_user),
        account: agent.account,
        start_error: agent.error,
        untrusted: agent.untrusted,
    }
}

/// The built-in agent's offers are stored as it worded them when it last started. This words them
/// in the current language.
fn translate_names(message: &str, offers: &mut [ChoiceOption]) {
    for offer in offers {
        offer.name = translate(message, &[("id", &offer.id)]);
    }
}

fn connection_state(activity: Activity, agent: &LiveAgent) -> ConnectionState {
    if let Some(connecting) = agent.connecting {
        return connecting;
    }
    match activity {
        Activity::Waiting => ConnectionState::Awaiting,
        _ if activity.is_busy() => ConnectionState::Streaming,
        _ if agent.error.is_some() => ConnectionState::Disconnected,
        Activity::Failed => ConnectionState::Error,
        _ if agent.is_running => ConnectionState::Idle,
        _ => ConnectionState::Asleep,
    }
}
