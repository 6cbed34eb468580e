//! Where the last turn is, or where it ended.

use serde::Serialize;
use sightline_model::{Activity, CardState, Entry, Notice, ToolState};
use ts_rs::TS;

use crate::task::Thread;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Step {
    Idle,
    Active,
    Done,
    Blocked,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
pub struct Steps {
    pub context: Step,
    pub tools: Step,
    pub confirmation: Step,
    pub result: Step,
}

impl Thread {
    pub(crate) fn steps(&self) -> Steps {
        let (activity, subject) = (self.record.activity, &self.record.subject);
        let entries = || self.transcript.this_turn().map(|(_, entry)| entry);
        let calls = || {
            entries().filter_map(|entry| match entry {
                Entry::Tool { call } => Some(call),
                _ => None,
            })
        };

        let context = match activity {
            _ if !self.untrusted.is_empty() || !subject.left_out.is_empty() => Step::Blocked,
            Activity::Starting => Step::Active,
            _ if subject.context.is_some() || subject.environment.is_some() => Step::Done,
            _ => Step::Idle,
        };
        let tools = match calls().next().map(|call| call.state) {
            _ if calls().any(|call| call.state == ToolState::Running) => Step::Active,
            None => Step::Idle,
            Some(ToolState::Done) => Step::Done,
            Some(_) => Step::Blocked,
        };
        let last_asked =
            entries().find(|entry| entry.card().is_some_and(|it| it != CardState::Passed));
        let confirmation = match last_asked {
            _ if self.turn.as_ref().is_some_and(|turn| turn.waits()) => Step::Active,
            Some(Entry::Tool { call })
                if call.is_turned_down() || call.state == ToolState::Cancelled =>
            {
                Step::Blocked
            }
            _ if entries().any(|entry| entry.card().is_some()) => Step::Done,
            _ => Step::Idle,
        };
        let result = match (activity, entries().next()) {
            (Activity::Working, _) if tools != Step::Active => Step::Active,
            (Activity::Failed, _) | (Activity::Idle, Some(Entry::Failure { .. })) => Step::Blocked,
            (
                Activity::Idle,
                Some(Entry::Notice { notice: Notice::Stopped | Notice::Declined }),
            ) => Step::Blocked,
            (Activity::Idle, Some(_)) => Step::Done,
            _ => Step::Idle,
        };
        Steps { context, tools, confirmation, result }
    }
}
