//! The parts of a desktop that commands name: windows, the menu bar and notifications.

use serde::{Deserialize, Serialize};
use sightline_model::ThreadId;
use ts_rs::TS;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Window {
    Main,
    /// The window that holds the chats, which is the main one unless they have their own.
    Chats,
}

/// One menu of the native menu bar.
#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct Menu {
    pub id: String,
    pub title: String,
    /// The entries, in groups that are separated by a line.
    pub groups: Vec<Vec<MenuEntry>>,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[serde(untagged)]
pub enum MenuEntry {
    /// An entry that sends `Event::Action`. `keys` is an accelerator, such as `CmdOrCtrl+T`.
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

/// A menu action that the operating system carries out itself.
#[derive(Debug, Clone, Copy, Serialize, Deserialize, TS)]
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

/// A system notification, worded in its client's language. A click on it selects its thread.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct Notification {
    pub thread: ThreadId,
    pub title: String,
    /// The body holds only Sightline's own words, because some desktops read markup in it.
    pub body: String,
}
