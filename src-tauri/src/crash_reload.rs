//! Reloads a window whose web process has died, which WebKitGTK would leave blank. The turns
//! go on meanwhile, since the host owns them. On macOS Tauri does this itself.

use std::time::Duration;

use tauri::WebviewWindow;
use webkit2gtk::{WebViewExt, glib};

/// The wait before a reload, so that a page that dies on every load leaves the machine usable.
const RELOAD_DELAY: Duration = Duration::from_millis(500);

pub fn install(window: &WebviewWindow) -> tauri::Result<()> {
    window.with_webview(|page| {
        page.inner().connect_web_process_terminated(|page, reason| {
            tracing::error!(?reason, "the web process has ended");
            let page = page.clone();
            glib::timeout_add_local_once(RELOAD_DELAY, move || page.reload());
        });
    })
}
