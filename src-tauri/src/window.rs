//! The main window.

use sightline_core::locale::say;
use sightline_core::store::DataFolder;
use tauri::webview::NewWindowResponse;
use tauri::{AppHandle, Manager, Url, WebviewUrl, WebviewWindowBuilder};

const LABEL: &str = "main";

pub fn open(app: &AppHandle, data: &DataFolder) -> tauri::Result<()> {
    WebviewWindowBuilder::new(app, LABEL, WebviewUrl::default())
        .title(say("app-name", &[]))
        .inner_size(1280.0, 800.0)
        .min_inner_size(360.0, 420.0)
        .prevent_overflow()
        .data_directory(data.webview())
        .on_navigation(is_own_page)
        .on_new_window(|_, _| NewWindowResponse::Deny)
        .build()
        .map(drop)
}

pub fn raise(app: &AppHandle) {
    if let Some(window) = app.get_webview_window(LABEL) {
        // A desktop may refuse to move the focus.
        let _ = window.unminimize().and_then(|()| window.set_focus());
    }
}

/// The window never navigates away.
fn is_own_page(url: &Url) -> bool {
    let origin = if cfg!(windows) { ("http", "tauri.localhost") } else { ("tauri", "localhost") };
    (url.scheme(), url.host_str().unwrap_or_default()) == origin
        && url.port().is_none()
        && matches!(url.path(), "" | "/" | "/index.html")
}
