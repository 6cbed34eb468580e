//! How a turn ends. Every way leaves something that the user can see.

use agent_client_protocol::v1::schema::StopReason;
use sightline_acp::classified;
use sightline_model::{Activity, Entry, Error, Notice, Problem, Queued, ToolKind, title_from};
use tokio::time::Instant;

use crate::task::Thread;
use crate::turn::{Origin, SILENCE_MINUTES, Turn};
use crate::unprompted::TurnEnd;

impl Thread {
    pub(crate) fn finish(&mut self, reason: StopReason) {
        let Some(turn) = &self.turn else { return };
        if turn.fails && !turn.is_stopping() {
            let words = self.transcript.last_reply().unwrap_or_default().trim();
            let words = words.rsplit("\n\n").next().unwrap_or(words).to_owned();
            return self.fail(classified(&self.agent_name(), words, ""));
        }
        let unconfirmed = !turn.received && reason == StopReason::Cancelled;
        let notice = match reason {
            _ if turn.is_stopping() => Some(Notice::Stopped),
            StopReason::MaxTokens => Some(Notice::TokenLimit),
            StopReason::MaxTurnRequests => Some(Notice::StepLimit),
            StopReason::Refusal => Some(Notice::Declined),
            _ => (!turn.received).then_some(Notice::NoReply),
        };
        self.receive();
        // The model may never have seen the message, and a declined one is dropped from its memory.
        if unconfirmed || reason == StopReason::Refusal {
            self.forget_view();
        }
        if self.subagents_run() {
            self.go_on_unprompted();
            // That turn says so itself when it ends.
            if notice == Some(Notice::Stopped) {
                return;
            }
        } else {
            if reason != StopReason::Cancelled {
                self.keep_lasting_questions();
            }
            self.end_turn(Activity::Idle, false);
        }
        if let Some(notice) = notice {
            self.transcript.notice(notice);
        }
    }

    pub(crate) fn forget_view(&mut self) {
        if let Some(session) = &mut self.record.session {
            session.told.forget();
        }
    }

    pub(crate) fn miss_deadline(&mut self) {
        let agent = self.agent_name();
        if self.turn.as_ref().is_some_and(Turn::is_stopping) {
            self.fail(Error::AgentIgnoredStop { agent });
        } else {
            self.fail(Error::AgentSilent { agent, minutes: SILENCE_MINUTES });
        }
        self.link = None;
    }

    /// Between turns, the end of an agent that had started leaves nothing in the transcript.
    pub(crate) fn fail(&mut self, error: Error) {
        self.restore_failed = matches!(error, Error::AgentRestoreFailed { .. });
        let mode_refused = matches!(error, Error::AgentModeFailed { .. });
        let problem = Problem::from(error);
        tracing::warn!(code = problem.code, "an agent failed");
        if mode_refused {
            // Back to the mode that asks, or every later start would fail the same way.
            self.record.agent.chosen_mode = None;
        }
        let Some(turn) = &self.turn else {
            self.trouble = (mode_refused || self.ready().is_none()).then_some(problem);
            return;
        };
        // Stop has paused the queue already, and Send now wants it to go on.
        let pause = !turn.is_stopping();
        // There is no message to send again.
        let was_answered = turn.unprompted.is_some();
        let stderr = self.link.as_ref().map(|link| link.connection.stderr()).unwrap_or_default();
        let back = self.end_turn(Activity::Failed, !turn.received);
        let (returned, requeued) =
            (back == Some(Origin::Composer), matches!(back, Some(Origin::Queue(_))));
        // Some agents also give the error as a reply.
        let cause = problem.args.get("cause").and_then(|it| it.as_str()).unwrap_or_default();
        if self.transcript.last_reply().is_some_and(|it| cause.trim().ends_with(it.trim())) {
            self.transcript.truncate(self.transcript.len() - 1);
        }
        let ran = was_answered || back.is_none() && self.transcript.tools_ran();
        self.transcript.push(Entry::Failure { problem, stderr, returned, requeued, ran });
        if pause || requeued {
            self.pause_queue();
        }
    }

    /// Ends a turn that the app's end, or the tab's, has cut short. It leaves the thread
    /// `Failed` after a crash, and `Idle` when the user chose to quit or close.
    pub(crate) fn interrupt(&mut self, activity: Activity) {
        self.link = None;
        self.dismiss_lasting_questions();
        if self.record.activity.is_busy() {
            self.end_turn(activity, false);
            self.transcript.push(Entry::Failure {
                problem: Error::Interrupted.into(),
                stderr: String::new(),
                returned: false,
                requeued: false,
                ran: self.transcript.tools_ran(),
            });
        }
    }

    /// With `give_back`, the message leaves the transcript if it can. The result says for where.
    pub(crate) fn end_turn(&mut self, activity: Activity, give_back: bool) -> Option<Origin> {
        let still_asks = activity == Activity::Idle && !self.lasting_questions.is_empty();
        self.record.activity = if still_asks { Activity::Waiting } else { activity };
        self.drop_held();
        self.transcript
            .cancel_what_is_open(|position| self.lasting_questions.contains_key(&position));
        if let Some(link) = &mut self.link {
            let was_stopped = self.turn.as_ref().is_some_and(Turn::is_stopping);
            link.last_turn_end = Some(TurnEnd { at: Instant::now(), was_stopped });
            let mut kinds = self.transcript.calls().map(|(_, call)| call.kind);
            link.ran_commands |=
                kinds.any(|kind| matches!(kind, ToolKind::Execute | ToolKind::Other));
        }
        let Turn { position, message, origin, .. } = self.turn.take().filter(|_| give_back)?;
        self.recorder.iter_mut().for_each(|it| it.worked = false);
        let its_title = title_from(&message.text);
        match origin.clone() {
            Origin::Transcript | Origin::Interruption { .. } => return None,
            Origin::Composer => self.put_back(message),
            Origin::Queue(id) => self.record.queue.insert(0, Queued { id, message }),
        }
        self.transcript.truncate(position);
        self.record.title.take_if(|title| position == 0 && Some(&*title) == its_title.as_ref());
        Some(origin)
    }
}
