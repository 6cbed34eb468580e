//! What the user is told of a thread that they aren't looking at.

use sightline_model::Activity;

use crate::observer::ThreadEvent;
use crate::task::Thread;

impl Thread {
    /// For a turn that has ended, unless the user ended it, or that waits for an answer.
    pub(crate) fn tell_of_activity(&mut self) {
        let now = self.record.activity;
        let before = std::mem::replace(&mut self.told_activity, now);
        if now == before || before == Activity::Stopping || self.record.parent.is_some() {
            return;
        }
        match now {
            Activity::Waiting => self.call_user("notify-waiting"),
            Activity::Idle if before.is_busy() => self.call_user("notify-finished"),
            Activity::Failed => self.call_user("notify-failed"),
            _ => {}
        }
    }

    pub(crate) fn call_user(&mut self, message: &'static str) {
        if self.services.observer.is_watched(&self.record.id) {
            return;
        }
        self.record.unread = true;
        self.services.observer.emit(ThreadEvent::NeedsAttention {
            thread: self.record.id.clone(),
            title: self.record.title.clone(),
            message,
        });
    }
}
