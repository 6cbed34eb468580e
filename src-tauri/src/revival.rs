//! Brings a window back whose web process has died, which WebKitGTK would leave blank. The turns
//! go on meanwhile, since the core owns them. On macOS Tauri does this itself.

use std::time::Duration;

use tauri::WebviewWindow;
use webkit2gtk::{WebViewExt, glib};

/// So that a page that dies on every load leaves the machine usable.
const PAUSE: Duration = Duration::from_millis(500);

pub fn reload_after_a_crash(window: &WebviewWindow) -> tauri::Result<()> {
    window.with_webview(|page| {
        page.inner().connect_web_process_terminated(|page, reason| {
            tracing::error!(?reason, "the web process has ended");
            let page = page.clone();
            glib::timeout_add_local_once(PAUSE, move || page.reload());
        });
    })
}
