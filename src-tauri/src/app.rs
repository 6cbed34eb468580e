//! Joins the core to Tauri, and runs them until the window closes.

use std::panic::{self, AssertUnwindSafe};
use std::process::ExitCode;
use std::sync::Arc;

use sightline_host::{Config, Core, Desktop, Event, Instance, Start, Window, commands};
use sightline_locale::say;
use sightline_model::{Error, Problem};
use sightline_store as store;
use tauri::async_runtime::{block_on, spawn};
use tauri::ipc::{Channel, Response};
use tauri::{App, AppHandle, Manager, RunEvent, State, Webview};
use tauri_plugin_dialog::{DialogExt, MessageDialogKind};

use crate::desktop::TauriDesktop;
use crate::{Failure, menu, window};

/// Every command of the core's table.
#[tauri::command]
async fn call(
    core: State<'_, Core>,
    name: String,
    args: serde_json::Value,
) -> Result<Response, Problem> {
    Ok(Response::new(commands::dispatch(&core, &name, args).await?))
}

#[tauri::command]
fn listen(page: Webview, desktop: State<'_, Arc<TauriDesktop>>, events: Channel<Event>) {
    desktop.listen(page.label(), events);
}

pub fn run(config: Config, instance: Instance, start: Start) -> Result<ExitCode, Failure> {
    let app = build().map_err(|cause| say("cli-window-failed", &[("cause", &cause)]))?;
    let failed = match begin(app.handle(), config, instance, start) {
        Ok(()) => false,
        Err(failure) => {
            // Started from the desktop, there is no terminal to read this in.
            eprintln!("sightline: {failure}");
            let handle = app.handle().clone();
            let dialog = app.dialog().message(failure.to_string()).kind(MessageDialogKind::Error);
            dialog.title(say("app-name", &[])).show(move |_| handle.exit(1));
            true
        }
    };
    app.run_return(|app, event| {
        // macOS hands a link to the running app, and not as an argument.
        #[cfg(target_os = "macos")]
        if let (RunEvent::Opened { urls }, Some(core)) = (&event, app.try_state::<Core>()) {
            for error in
                urls.iter().filter_map(|url| block_on(core.follow_link(url.to_string())).err())
            {
                app.state::<Arc<TauriDesktop>>().show(Event::Problem { problem: error.into() });
            }
        }
        if let (RunEvent::Exit, Some(core)) = (event, app.try_state::<Core>()) {
            block_on(core.shut_down());
        }
    });
    Ok(if failed { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

/// The toolkit panics when it can't reach the display, which deserves a plain message.
fn build() -> Result<App, String> {
    let builder = tauri::Builder::default()
        .plugin(tauri_plugin_dialog::init())
        .plugin(tauri_plugin_store::Builder::new().build())
        .on_menu_event(menu::chosen)
        .invoke_handler(tauri::generate_handler![call, listen]);
    let report_panic = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let built = panic::catch_unwind(AssertUnwindSafe(|| builder.build(tauri::generate_context!())));
    panic::set_hook(report_panic);
    built.map_err(|_| say("cause-display-unreachable", &[]))?.map_err(|error| error.to_string())
}

fn begin(app: &AppHandle, config: Config, instance: Instance, start: Start) -> Result<(), Failure> {
    store::opening::refuse_newer(&config.data)?;
    let desktop = Arc::new(TauriDesktop::new(app.clone(), &config.data)?);
    let core = block_on(Core::start(config, desktop.clone()))?;
    match block_on(start.carry_out(&core)) {
        // On a full or read-only disk the chats can still be read.
        Err(error @ Error::StorageFailed { .. }) => desktop.report_once_shown(error),
        carried_out => carried_out?,
    }
    app.manage(core);
    app.manage(desktop.clone());
    window::open_main(app)
        .map_err(|error| say("cli-window-failed", &[("cause", &error.to_string())]))?;
    window::place_chats(app, desktop.preferences().chat_window)?;

    let app = app.clone();
    spawn(instance.serve(move |start| {
        let app = app.clone();
        async move {
            if start.raises_the_window() {
                window::raise(&app, Window::Main);
            }
            start.carry_out(&app.state::<Core>()).await
        }
    }));
    Ok(())
}
