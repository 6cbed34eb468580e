//! The system's notifications. A click on one leads to its tab.

use notify_rust::NotificationResponse;
use sightline_host::{Core, Notification, Window};
use sightline_locale::say;
use tauri::async_runtime::block_on;
use tauri::{AppHandle, Manager};

use crate::window;

/// On a thread of its own, which waits until the notification is clicked or gone.
pub fn raise(app: AppHandle, Notification { thread, title, body }: Notification) {
    std::thread::spawn(move || {
        let mut notification = notify_rust::Notification::new();
        notification.appname(&say("app-name", &[])).icon("sightline").summary(&title).body(&body);
        notification.action("default", &say("notify-open", &[]));
        #[cfg(windows)]
        notification.app_id(&app.config().identifier);
        #[cfg(target_os = "macos")]
        let _ = notify_rust::set_application(&app.config().identifier);

        let mut clicked = false;
        let note = |response: &NotificationResponse| {
            clicked = !matches!(response, NotificationResponse::Closed(_));
        };
        if let Err(error) = notification.show().and_then(|it| it.wait_for_response(note)) {
            tracing::warn!(%error, "a notification was not shown");
        }
        if clicked {
            window::raise(&app, Window::Chats);
            // The thread may have gone meanwhile.
            let _ = block_on(app.state::<Core>().select_thread(thread));
        }
    });
}
