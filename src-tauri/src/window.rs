//! The main window.

use std::sync::Arc;
use std::time::Duration;

use sightline_core::desktop::{Desktop, Event};
use sightline_core::files::OsPath;
use sightline_core::locale::say;
use sightline_core::store::DataFolder;
use tauri::webview::NewWindowResponse;
use tauri::{
    AppHandle, DragDropEvent, Manager, Url, WebviewUrl, WebviewWindowBuilder, WindowEvent,
};

const LABEL: &str = "main";
/// A page that hangs must not keep the window open.
const TIME_TO_CLOSE: Duration = Duration::from_secs(2);

pub fn open(app: &AppHandle, data: &DataFolder, desktop: Arc<dyn Desktop>) -> tauri::Result<()> {
    let window = WebviewWindowBuilder::new(app, LABEL, WebviewUrl::default())
        .title(say("app-name", &[]))
        .inner_size(1280.0, 800.0)
        .min_inner_size(360.0, 420.0)
        .prevent_overflow()
        .data_directory(data.webview())
        .on_navigation(is_own_page)
        .on_new_window(|_, _| NewWindowResponse::Deny)
        .build()?;
    let screen = window.clone();
    window.on_window_event(move |event| match event {
        WindowEvent::CloseRequested { api, .. } => {
            api.prevent_close();
            desktop.show(Event::Closing);
            let desktop = desktop.clone();
            std::thread::spawn(move || {
                std::thread::sleep(TIME_TO_CLOSE);
                desktop.quit();
            });
        }
        WindowEvent::DragDrop(event) => {
            // Only Windows reports the place in device pixels.
            let scale = if cfg!(windows) { screen.scale_factor().unwrap_or(1.0) } else { 1.0 };
            desktop.show(dragging(event, scale));
        }
        _ => {}
    });
    Ok(())
}

fn dragging(event: &DragDropEvent, scale: f64) -> Event {
    let (position, dropped) = match event {
        DragDropEvent::Enter { position, .. } | DragDropEvent::Over { position } => {
            (Some(position), &[][..])
        }
        DragDropEvent::Drop { position, paths } => (Some(position), &paths[..]),
        _ => (None, &[][..]),
    };
    Event::Dragging {
        at: position.map(|it| (it.x / scale, it.y / scale)),
        dropped: dropped.iter().cloned().map(OsPath).collect(),
    }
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
