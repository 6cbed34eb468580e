//! What the core needs from the program around it: the Tauri shell, or a test.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use url::Url;

use crate::threads::{Change, ThreadId};
use crate::{Error, Problem, Result};

/// Every method but `show` may block.
pub trait Desktop: Send + Sync + 'static {
    /// Hands an event to the UI, in order.
    fn show(&self, event: Event);
    fn open_in_browser(&self, address: &str) -> Result<()>;
    /// Asks with the system's own dialog.
    fn choose_folder(&self) -> Option<PathBuf>;
    fn preferences(&self) -> Preferences;
    fn set_preferences(&self, preferences: Preferences) -> Result<()>;
    /// Ends the app as closing its window does.
    fn quit(&self);
}

#[derive(Debug, Clone, Serialize, TS)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Event {
    /// Tabs, titles or activity changed; `workspace` has the new state.
    Workspace,
    /// `seq` counts a thread's events from 1, so the UI can tell a gap or a repeat.
    Thread { thread: ThreadId, seq: u32, change: Change },
    /// Something failed that no command was waiting for.
    Problem { problem: Problem },
}

/// Choices that belong to this device.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Preferences {
    pub theme: Theme,
    /// In CSS pixels; `None` until the user drags the divider.
    pub sidebar_width: Option<u32>,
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
