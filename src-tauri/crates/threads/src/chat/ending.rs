//! Writes down how a turn has ended. Every way leaves something that the user can see.

use sightline_model::{Activity, Entry, Error, ErrorInfo, Notice, TurnChanges};
use sightline_store::turns::{TurnOutcome, TurnWrite};
use sightline_support::now;

use crate::chat::turn::MessageOrigin;
use crate::data::ThreadData;
use crate::data::transcript::Transcript;

pub(crate) enum EndReason {
    /// The agent ended the turn, or the user stopped it. The notice says what was unusual.
    Finished(Option<Notice>),
    Failed {
        error: ErrorInfo,
        stderr: String,
        /// The prompt had been answered, or there was none, so there is no message to send again.
        was_answered: bool,
    },
    /// The user closed the tab or quit.
    Closed,
    /// The app was killed during the turn.
    Killed,
}

pub(crate) struct Ending {
    reason: EndReason,
    /// The user has pressed Stop.
    was_stopped: bool,
    /// Where the message went, if it didn't get through and has left the transcript.
    returned_to: Option<MessageOrigin>,
}

impl Ending {
    pub fn new(reason: EndReason, was_stopped: bool, returned_to: Option<MessageOrigin>) -> Self {
        Self { reason, was_stopped, returned_to }
    }

    pub fn mark_stopped(&mut self) {
        self.was_stopped = true;
    }

    /// Adds the turn's last entries, closes its row, and puts the thread at rest.
    pub fn write(self, data: &mut ThreadData, changes: Option<TurnChanges>, has_questions: bool) {
        let transcript = &mut data.transcript;
        let at_rest = if has_questions { Activity::Waiting } else { Activity::Idle };
        let (outcome, activity) = match &self.reason {
            EndReason::Finished(Some(Notice::Stopped)) => (TurnOutcome::Stopped, at_rest),
            EndReason::Finished(_) => (TurnOutcome::Finished, at_rest),
            EndReason::Failed { .. } => (TurnOutcome::Failed, Activity::Failed),
            EndReason::Closed => (TurnOutcome::Interrupted, at_rest),
            EndReason::Killed => (TurnOutcome::Interrupted, Activity::Failed),
        };
        data.header.activity = activity;
        let undo_record = changes.as_ref().map(|changes| changes.turn);
        transcript.log_turn(TurnWrite::End { outcome, undo_record, at: Some(now()) });

        match self.reason {
            EndReason::Finished(Some(notice)) if self.returned_to.is_none() => {
                transcript.push_notice(notice);
            }
            EndReason::Finished(_) => {}
            EndReason::Failed { error, stderr, was_answered } => {
                drop_echoed_error(transcript, &error);
                let returned = self.returned_to == Some(MessageOrigin::Composer);
                let requeued = matches!(self.returned_to, Some(MessageOrigin::Queue(_)));
                let ran = was_answered || self.returned_to.is_none() && transcript.tools_ran();
                transcript.push(Entry::Failure { error, stderr, returned, requeued, ran });
                // Stop has paused the queue already, and Send now wants it to go on.
                if !self.was_stopped || requeued {
                    data.queue.pause();
                }
            }
            EndReason::Closed | EndReason::Killed => {
                transcript.push(Entry::Failure {
                    error: Error::Interrupted.into(),
                    stderr: String::new(),
                    returned: false,
                    requeued: false,
                    ran: transcript.tools_ran(),
                });
            }
        }
        if let Some(changes) = changes {
            insert_changes(transcript, changes);
        }
    }
}

/// Some agents also give their error as a reply, which the failure then replaces.
fn drop_echoed_error(transcript: &mut Transcript, error: &ErrorInfo) {
    let cause = error.args.get("cause").and_then(|cause| cause.as_str()).unwrap_or_default();
    if transcript.last_reply().is_some_and(|reply| cause.trim().ends_with(reply.trim())) {
        transcript.pop();
    }
}

/// Adds the list of changed files. The entry that says how the turn ended stays last.
fn insert_changes(transcript: &mut Transcript, changes: TurnChanges) {
    let closing_entry = match transcript.last() {
        // This notice opens a turn, so it stays where the turn's row points.
        Some(Entry::Notice { notice: Notice::Unprompted }) => None,
        Some(Entry::Failure { .. } | Entry::Notice { .. }) => transcript.pop(),
        _ => None,
    };
    transcript.push(Entry::Changes(Box::new(changes)));
    if let Some(entry) = closing_entry {
        transcript.push(entry);
    }
}
