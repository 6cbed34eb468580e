//! Joins the host to Tauri, and runs them both until the main window closes.
//!
//! Tauri's managed state holds the `Pages`, and a local `Client` through which the shell itself acts.

use std::panic::{self, AssertUnwindSafe};
use std::process::ExitCode;
use std::sync::Arc;

use serde_json::Value;
use sightline_host::cli::CliError;
use sightline_host::system::SystemServices;
use sightline_host::{Client, Config, Host, Instance, LaunchRequest, desktop_language, dispatch};
use sightline_locale::{set_language, translate};
use sightline_model::{Error, ErrorInfo};
use sightline_protocol::{Event, Hello, Welcome, Window};
use tauri::async_runtime::{block_on, spawn};
use tauri::ipc::{Channel, Response};
use tauri::{App, AppHandle, Manager, RunEvent, State, Webview};
use tauri_plugin_dialog::{DialogExt, MessageDialogKind};

use crate::keychain::system_keychain;
use crate::pages::Pages;
use crate::services::DesktopServices;
use crate::{focus, menu, window};

/// Performs the handshake of a window's page, whose events then go to `events`.
#[tauri::command]
async fn listen(
    page: Webview,
    pages: State<'_, Pages>,
    local: State<'_, Client>,
    hello: Value,
    events: Channel<Event>,
) -> Result<Welcome, ErrorInfo> {
    let hello = Hello::from_json(hello)?;
    let services = Arc::new(DesktopServices::new(page.app_handle().clone()));
    Ok(pages.connect(local.host(), page.label(), hello, events, services).await?)
}

/// Runs any command of the protocol's table, as the client of the page that calls it.
#[tauri::command]
async fn call(
    page: Webview,
    pages: State<'_, Pages>,
    name: String,
    args: Value,
) -> Result<Response, ErrorInfo> {
    let client = pages.client(page.label()).ok_or(Error::HandshakeMissing)?;
    let reply = dispatch(&client, &name, args).await?;
    Ok(Response::new(String::from(Box::<str>::from(reply))))
}

pub fn run(
    config: Config,
    instance: Instance,
    request: LaunchRequest,
) -> Result<ExitCode, CliError> {
    let app = build().map_err(window_error)?;
    let status = match start(app.handle(), config, instance, request) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("sightline: {error}");
            // An app that was started from the desktop has no terminal to show the error in.
            let handle = app.handle().clone();
            let dialog = app.dialog().message(error.to_string()).kind(MessageDialogKind::Error);
            dialog.title(translate("app-name", &[])).show(move |_| handle.exit(1));
            ExitCode::FAILURE
        }
    };
    app.run_return(handle_run_event);
    Ok(status)
}

fn handle_run_event(app: &AppHandle, event: RunEvent) {
    let Some(local) = app.try_state::<Client>() else { return };
    // macOS hands a link to the running app as an event, and not as an argument.
    #[cfg(target_os = "macos")]
    if let RunEvent::Opened { urls } = &event {
        for url in urls {
            if let Err(error) = block_on(LaunchRequest::Link(url.to_string()).run(&local)) {
                app.state::<Pages>().emit(focus::MAIN, Event::Error { error: error.into() });
            }
        }
    }
    if let RunEvent::Exit = event {
        block_on(local.host().shut_down());
    }
}

/// Builds the Tauri app. The toolkit panics if it can't reach the display, which deserves a plain message.
fn build() -> Result<App, CliError> {
    let builder = tauri::Builder::default()
        .plugin(tauri_plugin_dialog::init())
        .manage(Pages::default())
        .on_menu_event(menu::handle_event)
        .invoke_handler(tauri::generate_handler![call, listen]);
    let report_panic = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let built = panic::catch_unwind(AssertUnwindSafe(|| builder.build(tauri::generate_context!())));
    panic::set_hook(report_panic);
    Ok(built.map_err(|_| translate("cause-display-unreachable", &[]))??)
}

/// Starts the host, carries out the first request, opens the windows and listens for later starts.
fn start(
    app: &AppHandle,
    config: Config,
    instance: Instance,
    request: LaunchRequest,
) -> Result<(), CliError> {
    set_language(desktop_language(&config.data));
    let services = Arc::new(SystemServices::new(Some(system_keychain())));
    let host = block_on(Host::start(config, services))?;
    // A damaged preferences file may just have been replaced by its backup.
    let preferences = host.desktop().preferences();
    set_language(preferences.language);

    let local = Client::local(&host, Arc::new(DesktopServices::new(app.clone())));
    match block_on(request.run(&local)) {
        // On a full or read-only disk the chats can still be read.
        Err(error @ Error::StorageFailed { .. }) => host.desktop().report_on_connect(error),
        outcome => outcome?,
    }
    app.manage(local);
    window::open_main(app).map_err(window_error)?;
    window::place_chats(app, preferences.chat_window)?;

    let app = app.clone();
    spawn(instance.serve(move |request| {
        let app = app.clone();
        async move {
            if request.needs_window() {
                focus::raise(&app, Window::Main);
            }
            request.run(&app.state::<Client>()).await
        }
    }));
    Ok(())
}

fn window_error(cause: impl ToString) -> String {
    translate("cli-window-failed", &[("cause", &cause.to_string())])
}
