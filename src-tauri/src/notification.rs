//! Shows the system's notifications. A click on one selects its thread's tab.

use notify_rust::NotificationResponse;
use sightline_host::Client;
use sightline_host::commands::tab::select_thread;
use sightline_locale::translate;
use sightline_protocol::{Notification, Window};
use tauri::async_runtime::block_on;
use tauri::{AppHandle, Manager};

use crate::focus;

/// Shows the notification and returns at once. A thread of its own waits until the notification is
/// clicked or gone.
pub fn show(app: AppHandle, Notification { thread, title, body }: Notification) {
    std::thread::spawn(move || {
        let mut notification = notify_rust::Notification::new();
        notification
            .appname(&translate("app-name", &[]))
            .icon("sightline")
            .summary(&title)
            .body(&body);
        notification.action("default", &translate("notify-open", &[]));
        #[cfg(windows)]
        notification.app_id(&app.config().identifier);
        #[cfg(target_os = "macos")]
        let _ = notify_rust::set_application(&app.config().identifier);

        let mut clicked = false;
        let on_response = |response: &NotificationResponse| {
            clicked = !matches!(response, NotificationResponse::Closed(_));
        };
        if let Err(error) =
            notification.show().and_then(|shown| shown.wait_for_response(on_response))
        {
            tracing::warn!(%error, "a notification was not shown");
        }
        if clicked {
            focus::raise(&app, Window::Chats);
            // The thread may have gone meanwhile.
            let _ = block_on(select_thread(&app.state::<Client>(), thread));
        }
    });
}
