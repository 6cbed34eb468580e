//! Notifies the user about a thread that nobody is looking at.

use std::sync::Arc;

use sightline_model::Activity;

use crate::data::Header;
use crate::observer::{ThreadEvent, ThreadObserver};

pub(crate) struct Attention {
    observer: Arc<dyn ThreadObserver>,
    /// The latest activity that the user was told of, or that needed no notification.
    known: Activity,
    /// The id of the latest network card that the user was told of.
    known_request: u32,
}

impl Attention {
    pub fn new(observer: Arc<dyn ThreadObserver>, header: &Header) -> Self {
        Self { observer, known: header.activity, known_request: 0 }
    }

    /// Notifies the user if a turn has begun to wait for them, or has ended without their Stop.
    pub fn notify_of_activity(&mut self, header: &mut Header) {
        let before = std::mem::replace(&mut self.known, header.activity);
        if header.activity == before || before == Activity::Stopping {
            return;
        }
        match header.activity {
            Activity::Waiting => self.notify(header, "notify-waiting"),
            Activity::Idle if before.is_busy() => self.notify(header, "notify-finished"),
            Activity::Failed => self.notify(header, "notify-failed"),
            _ => {}
        }
    }

    /// Notifies the user of a new network card, unless a waiting turn has done that.
    pub fn notify_of_request(&mut self, header: &mut Header, id: u32) {
        if id > self.known_request && !header.activity.is_busy() {
            self.notify(header, "notify-waiting");
        }
        self.known_request = self.known_request.max(id);
    }

    /// Suppresses the notification about the current activity, which the user has brought about.
    pub fn skip_activity(&mut self, header: &Header) {
        self.known = header.activity;
    }

    /// Marks the thread as unread and notifies the user, unless a client has it in front.
    /// `message` is an id in the catalogue.
    pub fn notify(&self, header: &mut Header, message: &'static str) {
        if self.observer.is_watched(&header.id) {
            return;
        }
        header.unread = true;
        self.observer.emit(ThreadEvent::NeedsAttention {
            thread: header.id.clone(),
            title: header.title.clone(),
            message,
        });
    }
}
