//! The labels of the two windows, and which of them has the focus.

use sightline_protocol::Window;
use tauri::{AppHandle, Manager};

pub const MAIN: &str = "main";
/// The window that the chats can have to themselves.
pub const CHATS: &str = "chats";

/// The label of the window in which the user is working.
pub fn focused_label(app: &AppHandle) -> &'static str {
    let chats = app.get_webview_window(CHATS);
    if chats.is_some_and(|window| window.is_focused().unwrap_or(false)) { CHATS } else { MAIN }
}

pub fn raise(app: &AppHandle, window: Window) {
    let chats = app.get_webview_window(CHATS).filter(|_| window == Window::Chats);
    if let Some(window) = chats.or_else(|| app.get_webview_window(MAIN)) {
        // A desktop may refuse to move the focus.
        let _ = window.unminimize().and_then(|()| window.set_focus());
    }
}
