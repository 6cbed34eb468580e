//! The main window, and the one that the chats can have to themselves.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use sightline_core::desktop::{Desktop, Event, Preferences, Window};
use sightline_core::files::OsPath;
use sightline_core::locale::say;
use sightline_core::{Core, Error};
use tauri::async_runtime::block_on;
use tauri::webview::NewWindowResponse;
use tauri::{
    AppHandle, DragDropEvent, Manager, Url, WebviewUrl, WebviewWindowBuilder, WindowEvent,
};

use crate::desktop::TauriDesktop;

const MAIN: &str = "main";
pub const CHATS: &str = "chats";
/// A page that hangs must not keep its window open.
const TIME_TO_CLOSE: Duration = Duration::from_secs(2);

pub fn open_main(app: &AppHandle) -> tauri::Result<()> {
    open(app, MAIN, WebviewUrl::default(), "app-name", 1280.0)
}

/// Opens or closes the chats' own window.
pub fn place_chats(app: &AppHandle, apart: bool) -> sightline_core::Result<()> {
    let placed = match app.get_webview_window(CHATS) {
        None if apart => {
            open(app, CHATS, WebviewUrl::App("index.html#chats".into()), "chat-window", 760.0)
        }
        Some(window) if !apart => {
            app.state::<Arc<TauriDesktop>>().forget(CHATS);
            window.destroy()
        }
        _ => Ok(()),
    };
    placed.map_err(|error| Error::OpenFailed {
        address: say("chat-window", &[]),
        cause: error.to_string(),
    })
}

fn open(
    app: &AppHandle,
    label: &'static str,
    page: WebviewUrl,
    title: &str,
    width: f64,
) -> tauri::Result<()> {
    let desktop = app.state::<Arc<TauriDesktop>>().inner().clone();
    let window = WebviewWindowBuilder::new(app, label, page)
        .title(say(title, &[]))
        .inner_size(width, 800.0)
        .min_inner_size(360.0, 420.0)
        .prevent_overflow()
        .data_directory(desktop.data.webview())
        .on_navigation(is_own_page)
        .on_new_window(|_, _| NewWindowResponse::Deny)
        .build()?;
    #[cfg(target_os = "linux")]
    crate::revival::reload_after_a_crash(&window)?;
    let (screen, destroyed) = (window.clone(), Arc::new(AtomicBool::new(false)));
    window.on_window_event(move |event| match event {
        WindowEvent::CloseRequested { api, .. } => {
            api.prevent_close();
            desktop.show_in(label, Event::Closing);
            let (desktop, app, destroyed) =
                (desktop.clone(), screen.app_handle().clone(), destroyed.clone());
            std::thread::spawn(move || {
                std::thread::sleep(TIME_TO_CLOSE);
                if label == MAIN {
                    desktop.quit();
                } else if !destroyed.load(Relaxed) {
                    let joined = Preferences { chat_window: false, ..desktop.preferences() };
                    let _ = block_on(app.state::<Core>().set_preferences(joined));
                }
            });
        }
        WindowEvent::Destroyed => destroyed.store(true, Relaxed),
        WindowEvent::DragDrop(event) => {
            // Only Windows reports the place in device pixels.
            let scale = if cfg!(windows) { screen.scale_factor().unwrap_or(1.0) } else { 1.0 };
            desktop.show_in(label, dragging(event, scale));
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
