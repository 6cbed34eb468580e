//! Opens the main window and the chats' own window, and handles their events.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use sightline_host::Client;
use sightline_host::commands::preferences::set_preferences;
use sightline_locale::translate;
use sightline_model::{Error, OsPath, Result};
use sightline_protocol::{Event, Preferences, Theme};
use tauri::async_runtime::block_on;
use tauri::webview::NewWindowResponse;
use tauri::{
    AppHandle, DragDropEvent, Manager, Url, WebviewUrl, WebviewWindow, WebviewWindowBuilder,
    WindowEvent,
};

use crate::focus::{CHATS, MAIN};
use crate::pages::Pages;
use crate::placement::Placement;

/// How long a page has to react when its window is closed. A page that hangs must not keep it open.
const CLOSE_TIMEOUT: Duration = Duration::from_secs(2);

pub fn open_main(app: &AppHandle) -> tauri::Result<()> {
    open(app, MAIN, WebviewUrl::default(), 1280.0)
}

/// Opens or closes the chats' own window.
pub fn place_chats(app: &AppHandle, in_own_window: bool) -> Result<()> {
    let placed = match app.get_webview_window(CHATS) {
        None if in_own_window => {
            open(app, CHATS, WebviewUrl::App("index.html#chats".into()), 760.0)
        }
        Some(window) if !in_own_window => {
            app.state::<Pages>().disconnect(CHATS);
            window.destroy()
        }
        _ => Ok(()),
    };
    placed.map_err(|error| Error::OpenFailed {
        address: translate("chat-window", &[]),
        cause: error.into(),
    })
}

fn open(app: &AppHandle, label: &'static str, page: WebviewUrl, width: f64) -> tauri::Result<()> {
    let local = app.state::<Client>();
    let device = local.device().clone();
    let placement = Placement::load(&device, label).unwrap_or(Placement::initial(width));
    let mut builder = WebviewWindowBuilder::new(app, label, page);
    if let Some((x, y)) = placement.visible_corner(app) {
        builder = builder.position(x, y);
    }
    let (width, height) = placement.size();
    let window = builder
        .title(title(label))
        .inner_size(width, height)
        .maximized(placement.is_maximized())
        .min_inner_size(360.0, 420.0)
        .prevent_overflow()
        .data_directory(local.host().config().data.webview())
        .on_navigation(is_own_page)
        .on_new_window(|_, _| NewWindowResponse::Deny)
        .build()?;
    #[cfg(target_os = "linux")]
    crate::crash_reload::install(&window)?;
    apply_appearance(&window, &device.preferences())?;

    let is_destroyed = Arc::new(AtomicBool::new(false));
    let app = app.clone();
    window.clone().on_window_event(move |event| match event {
        WindowEvent::CloseRequested { api, .. } => {
            api.prevent_close();
            ask_page_to_close(app.clone(), label, is_destroyed.clone());
        }
        WindowEvent::Moved(_) | WindowEvent::Resized(_) => {
            let previous = Placement::load(&device, label).unwrap_or(placement);
            if let Ok(current) = previous.updated_from(&window) {
                current.store(&device, label);
            }
        }
        WindowEvent::Destroyed => is_destroyed.store(true, Ordering::Relaxed),
        WindowEvent::DragDrop(event) => {
            // Only Windows reports the position in device pixels.
            let scale = if cfg!(windows) { window.scale_factor().unwrap_or(1.0) } else { 1.0 };
            let event = drag_event(event, scale * zoom_factor(&device.preferences()));
            app.state::<Pages>().emit(label, event);
        }
        _ => {}
    });
    Ok(())
}

/// Lets the page save what it holds and close its window itself. If it neither does that in time nor
/// asks to be kept open, the main window quits the app, and the chats return to the main window.
fn ask_page_to_close(app: AppHandle, label: &'static str, is_destroyed: Arc<AtomicBool>) {
    let keep_open_count = app.state::<Pages>().keep_open_count();
    app.state::<Pages>().emit(label, Event::Closing);
    std::thread::spawn(move || {
        std::thread::sleep(CLOSE_TIMEOUT);
        if label == MAIN && app.state::<Pages>().keep_open_count() == keep_open_count {
            app.exit(0);
        } else if label == CHATS && !is_destroyed.load(Ordering::Relaxed) {
            let local = app.state::<Client>();
            let preferences = Preferences { chat_window: false, ..local.device().preferences() };
            if let Err(error) = block_on(set_preferences(&local, preferences)) {
                tracing::warn!(%error, "the chats' window was not closed cleanly");
            }
        }
    });
}

/// Applies the language, the zoom and the theme to whatever the pages themselves don't draw.
pub fn apply_appearance_to_all(app: &AppHandle, preferences: &Preferences) {
    for window in app.webview_windows().values() {
        // This fails only for a window that is closing.
        let _ = apply_appearance(window, preferences);
    }
}

fn apply_appearance(window: &WebviewWindow, preferences: &Preferences) -> tauri::Result<()> {
    window.set_title(&title(window.label()))?;
    // On Linux this would overwrite GTK's setting, from which the page learns the system's theme.
    if !cfg!(target_os = "linux") {
        window.set_theme(match preferences.theme {
            Theme::System => None,
            Theme::Light => Some(tauri::Theme::Light),
            Theme::Dark => Some(tauri::Theme::Dark),
        })?;
    }
    window.set_zoom(zoom_factor(preferences))
}

fn title(label: &str) -> String {
    translate(if label == CHATS { "chat-window" } else { "app-name" }, &[])
}

fn zoom_factor(preferences: &Preferences) -> f64 {
    f64::from(preferences.zoom.clamp(50, 200)) / 100.0
}

/// Converts Tauri's event, whose position is `scale` times that in CSS pixels.
fn drag_event(event: &DragDropEvent, scale: f64) -> Event {
    let (position, dropped) = match event {
        DragDropEvent::Enter { position, .. } | DragDropEvent::Over { position } => {
            (Some(position), &[][..])
        }
        DragDropEvent::Drop { position, paths } => (Some(position), &paths[..]),
        _ => (None, &[][..]),
    };
    Event::Dragging {
        at: position.map(|position| (position.x / scale, position.y / scale)),
        dropped: dropped.iter().cloned().map(OsPath).collect(),
    }
}

/// Whether the address is the app's own page, which is the only one that a window may navigate to.
fn is_own_page(url: &Url) -> bool {
    let origin = if cfg!(windows) { ("http", "tauri.localhost") } else { ("tauri", "localhost") };
    (url.scheme(), url.host_str().unwrap_or_default()) == origin
        && url.port().is_none()
        && matches!(url.path(), "" | "/" | "/index.html")
}
