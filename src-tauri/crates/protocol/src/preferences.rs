//! The choices that belong to one device. Its preferences file stores them under these names.

use serde::{Deserialize, Serialize};
use sightline_locale::Language;
use ts_rs::TS;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Preferences {
    /// Whether the eye is on, so that a message carries a description of the screen.
    pub share_view: bool,
    /// Whether the chats are in a window of their own.
    pub chat_window: bool,
    pub threads_by_status: bool,
    /// Whether diffs are shown in two columns.
    pub side_by_side: bool,
    /// Whether terminals keep a copy of their text for screen readers, which slows them.
    pub spoken_terminals: bool,
    pub theme: Theme,
    pub density: Density,
    /// The chosen language, or `None` to follow the system.
    pub language: Option<Language>,
    /// The zoom level, in percent.
    pub zoom: u32,
    /// The sidebar's width in CSS pixels, or `None` until the user drags its divider.
    pub sidebar_width: Option<u32>,
    /// The viewer's width in CSS pixels, or `None` until the user drags its divider.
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
    /// Acts as `Touch` with a coarse pointer or in the narrow layout, and otherwise as `Compact`.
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
