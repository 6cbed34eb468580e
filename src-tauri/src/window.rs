//! The main window, and the one that the chats can have to themselves.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use sightline_host::{Core, Desktop, Event, Preferences, Theme, Window};
use sightline_locale::say;
use sightline_model::{Error, OsPath, Result};
use tauri::async_runtime::block_on;
use tauri::webview::NewWindowResponse;
use tauri::{
    AppHandle, DragDropEvent, Manager, Url, WebviewUrl, WebviewWindow, WebviewWindowBuilder,
    WindowEvent,
};

use crate::desktop::TauriDesktop;
use crate::placement::Placement;

const MAIN: &str = "main";
pub const CHATS: &str = "chats";
/// A page that hangs must not keep its window open.
const TIME_TO_CLOSE: Duration = Duration::from_secs(2);

pub fn open_main(app: &AppHandle) -> tauri::Result<()> {
    open(app, MAIN, WebviewUrl::default(), 1280.0)
}

/// Opens or closes the chats' own window.
pub fn place_chats(app: &AppHandle, apart: bool) -> Result<()> {
    let placed = match app.get_webview_window(CHATS) {
        None if apart => open(app, CHATS, WebviewUrl::App("index.html#chats".into()), 760.0),
        Some(window) if !apart => {
            app.state::<Arc<TauriDesktop>>().forget(CHATS);
            window.destroy()
        }
        _ => Ok(()),
    };
    placed.map_err(|error| Error::OpenFailed {
        address: say("chat-window", &[]),
        cause: error.into(),
    })
}

fn open(app: &AppHandle, label: &'static str, page: WebviewUrl, width: f64) -> tauri::Result<()> {
    let desktop = app.state::<Arc<TauriDesktop>>().inner().clone();
    let placement = desktop.preferences.placement(label).unwrap_or(Placement::first(width));
    let mut builder = WebviewWindowBuilder::new(app, label, page);
    if let Some((x, y)) = placement.corner(app) {
        builder = builder.position(x, y);
    }
    let window = builder
        .title(title(label))
        .inner_size(placement.size.0, placement.size.1)
        .maximized(placement.maximized)
        .min_inner_size(360.0, 420.0)
        .prevent_overflow()
        .data_directory(desktop.data.webview())
        .on_navigation(is_own_page)
        .on_new_window(|_, _| NewWindowResponse::Deny)
        .build()?;
    #[cfg(target_os = "linux")]
    crate::revival::reload_after_a_crash(&window)?;
    dress(&window, &desktop.preferences())?;
    let (screen, destroyed) = (window.clone(), Arc::new(AtomicBool::new(false)));
    window.on_window_event(move |event| match event {
        WindowEvent::CloseRequested { api, .. } => {
            api.prevent_close();
            let objections = desktop.objections();
            desktop.show_in(label, Event::Closing);
            let (desktop, app, destroyed) =
                (desktop.clone(), screen.app_handle().clone(), destroyed.clone());
            std::thread::spawn(move || {
                std::thread::sleep(TIME_TO_CLOSE);
                if label == MAIN && desktop.objections() == objections {
                    desktop.quit();
                } else if label == CHATS && !destroyed.load(Relaxed) {
                    let joined = Preferences { chat_window: false, ..desktop.preferences() };
                    let _ = block_on(app.state::<Core>().set_preferences(joined));
                }
            });
        }
        WindowEvent::Moved(_) | WindowEvent::Resized(_) => {
            let before = desktop.preferences.placement(label).unwrap_or(placement);
            if let Ok(now) = before.following(&screen) {
                desktop.preferences.note_placement(label, now);
            }
        }
        WindowEvent::Destroyed => destroyed.store(true, Relaxed),
        WindowEvent::DragDrop(event) => {
            // Only Windows reports the place in device pixels.
            let scale = if cfg!(windows) { screen.scale_factor().unwrap_or(1.0) } else { 1.0 };
            desktop.show_in(label, dragging(event, scale * zoom(&desktop.preferences())));
        }
        _ => {}
    });
    Ok(())
}

/// The language, the zoom and the theme, for what the page itself doesn't draw.
pub fn dress_all(app: &AppHandle, preferences: &Preferences) {
    for window in app.webview_windows().values() {
        // It fails only for a window that is closing.
        let _ = dress(window, preferences);
    }
}

fn dress(window: &WebviewWindow, preferences: &Preferences) -> tauri::Result<()> {
    window.set_title(&title(window.label()))?;
    // On Linux this would overwrite GTK's setting, from which the page learns the system's theme.
    if !cfg!(target_os = "linux") {
        window.set_theme(match preferences.theme {
            Theme::System => None,
            Theme::Light => Some(tauri::Theme::Light),
            Theme::Dark => Some(tauri::Theme::Dark),
        })?;
    }
    window.set_zoom(zoom(preferences))
}

fn title(label: &str) -> String {
    say(if label == CHATS { "chat-window" } else { "app-name" }, &[])
}

fn zoom(preferences: &Preferences) -> f64 {
    f64::from(preferences.zoom.clamp(50, 200)) / 100.0
}

/// The label of the window in which the user is working.
pub fn focused(app: &AppHandle) -> &'static str {
    let chats = app.get_webview_window(CHATS).and_then(|it| it.is_focused().ok());
    if chats == Some(true) { CHATS } else { MAIN }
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

pub fn raise(app: &AppHandle, window: Window) {
    let own = app.get_webview_window(CHATS).filter(|_| window == Window::Chats);
    if let Some(window) = own.or_else(|| app.get_webview_window(MAIN)) {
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
