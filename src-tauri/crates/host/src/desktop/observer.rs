//! Passes what threads report on to the screen.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use sightline_locale::say;
use sightline_model::{ClientId, DeviceId, Result, ThreadId};
use sightline_support::locked;
use sightline_threads::{ThreadEvent, ThreadObserver};

use crate::desktop::event::Event;
use crate::desktop::{Desktop, Notification};

pub struct Observer {
    pub desktop: Arc<dyn Desktop>,
    pub eye: Arc<AtomicBool>,
    pub watched: Arc<Mutex<Option<ThreadId>>>,
}

impl ThreadObserver for Observer {
    fn emit(&self, event: ThreadEvent) {
        self.desktop.show(match event {
            ThreadEvent::Changed { thread, seq, change } => Event::Thread { thread, seq, change },
            ThreadEvent::Printed { thread, base64, end } => Event::Terminal { thread, base64, end },
            ThreadEvent::SummaryChanged => Event::Workspace,
            ThreadEvent::CardsChanged => Event::Approvals,
            ThreadEvent::Failed(problem) => Event::Problem { problem },
            ThreadEvent::NeedsAttention { thread, title, message } => {
                let title = title.unwrap_or_else(|| say("chat-untitled", &[]));
                return self.desktop.notify(Notification {
                    thread,
                    title,
                    body: say(message, &[]),
                });
            }
        });
    }

    fn is_watched(&self, thread: &ThreadId) -> bool {
        locked(&self.watched).as_ref() == Some(thread)
    }

    fn shares_view(&self, _device: &DeviceId) -> bool {
        self.eye.load(Ordering::Relaxed)
    }

    fn open_in_browser(&self, _client: ClientId, address: &str) -> Result<()> {
        self.desktop.open_in_browser(address)
    }

    fn stay_awake(&self) -> Box<dyn Send + Sync> {
        self.desktop.stay_awake()
    }
}
