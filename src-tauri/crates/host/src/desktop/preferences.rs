//! The choices that belong to this device.

use serde::{Deserialize, Serialize};
use sightline_locale::Language;
use ts_rs::TS;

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
    /// Terminals keep a copy of their text for screen readers, which slows them.
    pub spoken_terminals: bool,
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
            spoken_terminals: false,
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
