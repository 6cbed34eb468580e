//! What the core needs from the program around it: the Tauri shell, or a test.

pub mod event;
pub mod observer;
pub mod preferences;

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use sightline_model::{Result, ThreadId};
use ts_rs::TS;

use crate::desktop::event::Event;
use crate::desktop::preferences::Preferences;

/// Every method but `show`, `notify` and `stay_awake` may block.
pub trait Desktop: Send + Sync + 'static {
    /// Hands an event to the UI, in order.
    fn show(&self, event: Event);
    /// With the system's own notifications. A click on it selects its thread.
    fn notify(&self, notification: Notification);
    /// The machine doesn't idle into sleep until the result is dropped.
    fn stay_awake(&self) -> Box<dyn Send + Sync>;
    fn raise(&self, window: Window);
    fn open_in_browser(&self, address: &str) -> Result<()>;
    fn act_on_file(&self, action: FileAction, path: &Path) -> Result<()>;
    /// Asks with the system's own dialog.
    fn choose_folder(&self) -> Option<PathBuf>;
    fn preferences(&self) -> Preferences;
    fn set_preferences(&self, preferences: Preferences) -> Result<()>;
    /// Ends the app as closing its window does.
    fn quit(&self);
    /// The window that is being closed has a question first, and must not be closed by force.
    fn keep_open(&self) {}
    /// The native menu bar.
    fn set_menus(&self, _menus: Vec<Menu>) -> Result<()> {
        Ok(())
    }
}

#[derive(Debug, Clone, Deserialize, TS)]
pub struct Menu {
    pub id: String,
    pub title: String,
    /// A line is drawn between groups.
    pub groups: Vec<Vec<MenuEntry>>,
}

#[derive(Debug, Clone, Deserialize, TS)]
#[serde(untagged)]
pub enum MenuEntry {
    /// Choosing it comes back as `Event::Action`. `keys` is an accelerator, such as `CmdOrCtrl+T`.
    Action {
        id: String,
        label: String,
        keys: Option<String>,
    },
    System {
        role: MenuRole,
        label: String,
    },
}

/// What the system does by itself.
#[derive(Debug, Clone, Copy, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum MenuRole {
    Services,
    Hide,
    HideOthers,
    ShowAll,
    Undo,
    Redo,
    Cut,
    Copy,
    Paste,
    SelectAll,
    Minimize,
    Maximize,
    Fullscreen,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Notification {
    pub thread: ThreadId,
    pub title: String,
    /// Our own words only, because some desktops read markup here.
    pub body: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Window {
    Main,
    /// The one that holds the chats, which is the main one unless they have their own.
    Chats,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum FileAction {
    /// In the system's default app.
    Open,
    /// In the system's file manager.
    Reveal,
    Trash,
}
