//! The real core without a window, for the Chromium tests: one JSON message a line on stdio.
//!
//! In: `{id, name, args}`. Out: `{id, reply}`, `{id, problem}`, `{event}`, `{notified}` or `{opened}`.
//! With `--typescript` it prints the generated client instead.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use serde::Deserialize;
use serde_json::{Value, json};
use sightline_acp::Keychain;
use sightline_exec::supervisor;
use sightline_files::DataFolder;
use sightline_host::{
    Config, Core, Desktop, Event, FileAction, Notification, Preferences, Window, commands,
};
use sightline_locale as locale;
use sightline_model::{Error, Problem, Result};

#[derive(Deserialize)]
struct Call {
    id: u64,
    name: String,
    args: Value,
}

#[derive(Default)]
struct Printer {
    /// The data folder, which also stands in for the trash.
    data: String,
    preferences: Mutex<Preferences>,
}

impl Desktop for Printer {
    fn show(&self, event: Event) {
        println!("{}", json!({ "event": event }));
    }

    fn notify(&self, notification: Notification) {
        println!("{}", json!({ "notified": notification }));
    }

    fn stay_awake(&self) -> Box<dyn Send + Sync> {
        Box::new(())
    }

    fn raise(&self, _: Window) {}

    fn open_in_browser(&self, address: &str) -> Result<()> {
        println!("{}", json!({ "opened": address }));
        Ok(())
    }

    fn act_on_file(&self, action: FileAction, path: &Path) -> Result<()> {
        println!("{}", json!({ "opened": format!("{action:?} {}", path.display()) }));
        let trash = || Path::new(&self.data).join(path.file_name().unwrap_or_default());
        match action {
            FileAction::Trash => {
                std::fs::rename(path, trash()).map_err(Error::file_failed("delete", path))
            }
            FileAction::Open | FileAction::Reveal => Ok(()),
        }
    }

    fn choose_folder(&self) -> Option<PathBuf> {
        None
    }

    fn quit(&self) {
        std::process::exit(0);
    }

    fn preferences(&self) -> Preferences {
        self.preferences.lock().expect("not poisoned").clone()
    }

    fn set_preferences(&self, preferences: Preferences) -> Result<()> {
        locale::speak(preferences.language);
        *self.preferences.lock().expect("not poisoned") = preferences;
        Ok(())
    }
}

/// A keychain that lasts as long as the process.
#[derive(Default)]
struct Keys(Mutex<HashMap<String, Option<String>>>);

impl Keychain for Keys {
    fn get(&self, account: &str) -> Result<Option<String>, String> {
        Ok(self.0.lock().expect("not poisoned").get(account).cloned().flatten())
    }

    fn set(&self, account: &str, key: Option<&str>) -> Result<(), String> {
        self.0.lock().expect("not poisoned").insert(account.into(), key.map(Into::into));
        Ok(())
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    supervisor::run_if_asked();
    let argument = std::env::args().nth(1).ok_or("usage: test-host DATA_DIR | --typescript")?;
    if argument == "--typescript" {
        print!("{}", commands::typescript());
        return Ok(());
    }

    locale::speak(None);
    let runtime = tokio::runtime::Runtime::new()?;
    let mut config =
        Config::of_this_process(DataFolder::locate(Some(Path::new(&argument)))?.create()?)?;
    if std::env::var_os("NO_WATCHER").is_some() {
        const EMFILE: i32 = 24;
        config.new_watcher = |_| Err(std::io::Error::from_raw_os_error(EMFILE).into());
    }
    if std::env::var_os("NO_KEYCHAIN").is_none() {
        config.keychain = Some(Arc::<Keys>::default());
    }
    if let Ok(listed) = std::env::var("LOCAL_SERVERS") {
        config.local_servers = serde_json::from_str(&listed)?;
    }
    let printer = Printer { data: argument, ..Printer::default() };
    let core = Arc::new(runtime.block_on(Core::start(config, Arc::new(printer)))?);
    for line in std::io::stdin().lines() {
        let Call { id, name, args } = serde_json::from_str(&line?)?;
        let core = core.clone();
        runtime.spawn(async move {
            match commands::dispatch(&core, &name, args).await {
                Ok(reply) => println!(r#"{{"id":{id},"reply":{reply}}}"#),
                Err(error) => println!("{}", json!({ "id": id, "problem": Problem::from(error) })),
            }
        });
    }
    runtime.block_on(core.shut_down());
    Ok(())
}
