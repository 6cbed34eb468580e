//! An agent holds hundreds of megabytes, so one with nothing to do is stopped. The next message
//! resumes it.

use crate::task::Thread;

const IDLE_SECONDS: u32 = 10 * 60;
/// For one that was only started because its tab was looked at.
const UNUSED_SECONDS: u32 = 2 * 60;

impl Thread {
    pub(crate) fn note_use(&mut self) {
        if let Some(link) = &mut self.link {
            link.last_used = link.connection.age();
        }
    }

    pub(crate) async fn stop_if_idle(&mut self) {
        let Some(link) = self.link.as_ref().filter(|link| link.ready.is_some()) else { return };
        if self.now() < link.last_used + if link.prompted { IDLE_SECONDS } else { UNUSED_SECONDS } {
            return;
        }
        let would_forget = self.session_is_live() && self.ready().is_some_and(|it| !it.can_restore);
        if would_forget || !self.record.queue.is_empty() || self.is_busy().await {
            self.note_use();
        } else {
            self.kill_if_untrusted().await;
            self.link = None;
        }
    }

    /// Whether closing the tab would cut something short.
    pub(crate) async fn is_busy(&mut self) -> bool {
        let Some(link) = &self.link else {
            return self.turn.is_some() || self.terminal_is_busy().await;
        };
        let (may_have_jobs, connection) =
            (link.ran_commands || link.subagents.any(), &link.connection);
        self.turn.is_some()
            || !self.lasting_questions.is_empty()
            || self.subagents_run()
            || may_have_jobs && connection.has_new_processes().await
    }
}
