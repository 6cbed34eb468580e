//! What the user is told of a thread that they aren't looking at.

use super::Activity;
use super::task::Thread;
use crate::desktop::Notification;
use crate::locale::say;
use crate::locked;

impl Thread {
    /// For a turn that has ended, unless the user ended it, or that waits for an answer.
    pub(super) fn tell_of_activity(&mut self) {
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

    pub(super) fn call_user(&mut self, message: &str) {
        if locked(&self.services.watched).as_ref() == Some(&self.record.id) {
            return;
        }
        self.record.unread = true;
        self.services.desktop.notify(Notification {
            thread: self.record.id.clone(),
            title: self.record.title.clone().unwrap_or_else(|| say("chat-untitled", &[])),
            body: say(message, &[]),
        });
    }
}
