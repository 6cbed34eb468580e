//! A fake of the desktop around the host, which records what the host asks of it.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use sightline_host::{ClientServices, EventSink, HostServices};
use sightline_model::Result;
use sightline_protocol::{Event, Menu, Notification, Preferences, Window};
use sightline_support::Keychain;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FileAction {
    Open,
    Reveal,
    Trash,
}

#[derive(Default)]
pub struct FakeDesktop {
    pub events: Mutex<Vec<Event>>,
    pub files: Mutex<Vec<(FileAction, PathBuf)>>,
    pub notifications: Mutex<Vec<Notification>>,
    /// The addresses that were handed to the browser.
    pub opened: Mutex<Vec<String>>,
    /// Each request to stay awake holds a clone of this `Arc`.
    awake: Arc<()>,
}

impl FakeDesktop {
    /// Everything that git and the commands that run with it have printed.
    #[cfg(unix)]
    pub fn output(&self) -> String {
        let text = |event: &Event| match event {
            Event::Output { text, .. } => text.clone(),
            _ => String::new(),
        };
        self.events.lock().unwrap().iter().map(text).collect()
    }

    pub fn is_kept_awake(&self) -> bool {
        Arc::strong_count(&self.awake) > 1
    }

    fn record_file(&self, action: FileAction, path: &Path) -> Result<()> {
        self.files.lock().unwrap().push((action, path.to_owned()));
        Ok(())
    }
}

impl EventSink for FakeDesktop {
    fn emit(&self, event: &Event) {
        self.events.lock().unwrap().push(event.clone());
    }
}

impl HostServices for FakeDesktop {
    fn stay_awake(&self) -> Box<dyn Send + Sync> {
        Box::new(self.awake.clone())
    }

    fn trash(&self, path: &Path) -> Result<()> {
        self.record_file(FileAction::Trash, path)
    }

    fn keychain(&self) -> Option<Arc<dyn Keychain>> {
        None
    }
}

impl ClientServices for FakeDesktop {
    fn notify(&self, notification: Notification) {
        self.notifications.lock().unwrap().push(notification);
    }

    fn raise(&self, _window: Window) {}

    fn open_in_browser(&self, address: &str) -> Result<()> {
        self.opened.lock().unwrap().push(address.to_owned());
        Ok(())
    }

    fn open_file(&self, path: &Path) -> Result<()> {
        self.record_file(FileAction::Open, path)
    }

    fn reveal_file(&self, path: &Path) -> Result<()> {
        self.record_file(FileAction::Reveal, path)
    }

    fn choose_folder(&self) -> Result<Option<PathBuf>> {
        Ok(None)
    }

    fn set_menus(&self, _menus: Vec<Menu>) -> Result<()> {
        Ok(())
    }

    fn apply_preferences(&self, _preferences: &Preferences) -> Result<()> {
        Ok(())
    }

    fn keep_open(&self) {}

    fn quit(&self) {}
}
