//! What the core needs from the program around it: the Tauri shell, or a test.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use url::Url;

use crate::agents::Standing;
use crate::files::{FileMatches, OsPath, ProjectPath};
use crate::locale::Language;
use crate::projects::{Project, ProjectId};
use crate::threads::{Change, ThreadId};
use crate::{Error, Problem, Result};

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

#[derive(Debug, Clone, Serialize, TS)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Event {
    /// Tabs, titles or activity changed; `workspace` has the new state.
    Workspace,
    /// `seq` counts a thread's events from 1, so the UI can tell a gap or a repeat.
    Thread {
        thread: ThreadId,
        seq: u32,
        change: Change,
    },
    /// More of a terminal's output, which is then `end` bytes long.
    Terminal {
        thread: ThreadId,
        base64: String,
        end: u64,
    },
    /// A card has come or been settled, or a grant was given or taken back.
    Approvals,
    /// A turn's changes are known, or some were undone or have been pruned.
    Changes,
    /// More of what git, or a command beside it, has printed.
    Output {
        job: u32,
        text: String,
    },
    /// By the agents' ids.
    Agents {
        standings: BTreeMap<String, Standing>,
    },
    Preferences {
        preferences: Preferences,
    },
    /// From one window to the other. The core doesn't read it.
    Relayed {
        message: String,
    },
    /// A chip was added to one of the project's chats, or its path to a terminal.
    Added {
        project: Project,
        path: ProjectPath,
        to_terminal: bool,
    },
    /// Something changed in the watched folders. Those in `relist` gained or lost entries.
    Files {
        project: ProjectId,
        relist: Vec<ProjectPath>,
    },
    /// More results of a search in contents.
    Matches {
        search: u32,
        files: Vec<FileMatches>,
    },
    /// The last event of a search. `truncated` says that it stopped at the limit.
    Searched {
        search: u32,
        truncated: bool,
    },
    /// Files from another program are over the window, at a place in CSS pixels, or have left it.
    /// `dropped` holds them once they are let go.
    Dragging {
        at: Option<(f64, f64)>,
        dropped: Vec<OsPath>,
    },
    /// Chosen in the native menu.
    Action {
        id: String,
    },
    /// The user is closing the window. The UI hands over what it holds, then calls `quit`.
    Closing,
    /// Something failed that no command was waiting for.
    Problem {
        problem: Problem,
    },
}

/// Choices that belong to this device.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Preferences {
    /// The eye.
    pub share_view: bool,
    /// The chats are in a window of their own.
    pub chat_window: bool,
    pub threads_by_status: bool,
    /// Of diffs.
    pub side_by_side: bool,
    pub theme: Theme,
    pub density: Density,
    /// `None` follows the system.
    pub language: Option<Language>,
    /// In percent.
    pub zoom: u32,
    /// In CSS pixels; `None` until the user drags the divider.
    pub sidebar_width: Option<u32>,
    pub viewer_width: Option<u32>,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            share_view: true,
            chat_window: false,
            threads_by_status: false,
            side_by_side: false,
            theme: Theme::default(),
            density: Density::default(),
            language: None,
            zoom: 100,
            sidebar_width: None,
            viewer_width: None,
        }
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Density {
    /// Touch with any coarse pointer or in the narrow layout, and otherwise compact.
    #[default]
    Automatic,
    Touch,
    Compact,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Theme {
    #[default]
    System,
    Light,
    Dark,
}

/// Links come from models, so only schemes that can't start a program or read a file pass.
pub(crate) fn web_address(address: &str) -> Result<Url> {
    Url::parse(address)
        .ok()
        .filter(|url| matches!(url.scheme(), "http" | "https" | "mailto"))
        .ok_or_else(|| Error::LinkRefused { address: address.to_owned() })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_web_and_mail_links_open() {
        for address in ["https://example.com/a?b", "HTTP://example.com", "mailto:a@example.com"] {
            assert!(web_address(address).is_ok(), "{address}");
        }
        for address in ["javascript:alert(1)", " java\nscript:1", "file:///a", "ssh://a", "/a", ""]
        {
            assert!(web_address(address).is_err(), "{address}");
        }
    }
}
