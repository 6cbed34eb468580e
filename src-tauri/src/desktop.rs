//! What the core asks of the desktop, done with Tauri.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError, mpsc};

use sightline_files::DataFolder;
use sightline_host::{Desktop, Event, FileAction, Menu, Notification, Preferences, Window};
use sightline_locale::{self as locale, say};
use sightline_model::{Error, Result};
use tauri::AppHandle;
use tauri::ipc::Channel;
use tauri_plugin_dialog::DialogExt;

use crate::preferences::PreferenceFile;
use crate::{menu, notification, window};

pub struct TauriDesktop {
    app: AppHandle,
    pub preferences: PreferenceFile,
    pub data: DataFolder,
    pages: Mutex<Pages>,
}

#[derive(Default)]
struct Pages {
    /// By their window's label. A page asks for everything that it missed while it loaded.
    listening: HashMap<String, Channel<Event>>,
    /// For the first that listens.
    problem: Option<Error>,
    /// How often one has asked to be kept open.
    objections: u32,
}

impl TauriDesktop {
    pub fn new(app: AppHandle, data: &DataFolder) -> Result<Self> {
        let (preferences, problem) = PreferenceFile::open(&app, data)?;
        locale::speak(preferences.get().language);
        let pages = Mutex::new(Pages { problem, ..Pages::default() });
        Ok(Self { app, preferences, data: data.clone(), pages })
    }

    /// A reloaded page takes the place of the one before.
    pub fn listen(&self, label: &str, events: Channel<Event>) {
        let mut pages = self.pages();
        if let Some(error) = pages.problem.take() {
            let _ = events.send(Event::Problem { problem: error.into() });
        }
        pages.listening.insert(label.to_owned(), events);
    }

    pub fn report_once_shown(&self, error: Error) {
        self.pages().problem.get_or_insert(error);
    }

    pub fn forget(&self, label: &str) {
        self.pages().listening.remove(label);
    }

    pub fn show_in(&self, label: &str, event: Event) {
        // It fails only when the window has closed.
        let _ = self.pages().listening.get(label).map(|page| page.send(event));
    }

    pub fn objections(&self) -> u32 {
        self.pages().objections
    }

    fn pages(&self) -> MutexGuard<'_, Pages> {
        self.pages.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Desktop for TauriDesktop {
    fn show(&self, event: Event) {
        let pages = &self.pages().listening;
        let for_chats = matches!(event, Event::Thread { .. } | Event::Terminal { .. });
        let only = pages.contains_key(window::CHATS) && for_chats;
        for (_, page) in pages.iter().filter(|(label, _)| !only || *label == window::CHATS) {
            let _ = page.send(event.clone());
        }
    }

    fn notify(&self, notification: Notification) {
        notification::raise(self.app.clone(), notification);
    }

    fn stay_awake(&self) -> Box<dyn Send + Sync> {
        // On a thread of its own, because Windows keeps the request with the thread that made it.
        let (wanted, end) = mpsc::channel::<()>();
        std::thread::spawn(move || {
            let mut request = keepawake::Builder::default();
            request.idle(true).app_name(say("app-name", &[])).reason(say("awake-reason", &[]));
            match request.create() {
                Ok(_awake) => _ = end.recv(),
                Err(error) => tracing::info!(%error, "the machine can't be kept awake"),
            }
        });
        Box::new(wanted)
    }

    fn raise(&self, window: Window) {
        window::raise(&self.app, window);
    }

    fn open_in_browser(&self, address: &str) -> Result<()> {
        tauri_plugin_opener::open_url(address, None::<&str>)
            .map_err(|error| Error::OpenFailed { address: address.to_owned(), cause: error.into() })
    }

    fn act_on_file(&self, action: FileAction, path: &Path) -> Result<()> {
        match action {
            FileAction::Open => tauri_plugin_opener::open_path(path, None::<&str>)
                .map_err(Error::file_failed("open", path)),
            // Without a file manager that can select an entry, its folder is the next best thing.
            FileAction::Reveal => tauri_plugin_opener::reveal_item_in_dir(path)
                .or_else(|_| {
                    tauri_plugin_opener::open_path(path.parent().unwrap_or(path), None::<&str>)
                })
                .map_err(Error::file_failed("open", path)),
            FileAction::Trash => trash::delete(path).map_err(Error::file_failed("delete", path)),
        }
    }

    fn choose_folder(&self) -> Option<PathBuf> {
        self.app.dialog().file().blocking_pick_folder()?.into_path().ok()
    }

    fn quit(&self) {
        self.app.exit(0);
    }

    fn keep_open(&self) {
        self.pages().objections += 1;
    }

    fn set_menus(&self, menus: Vec<Menu>) -> Result<()> {
        menu::set(&self.app, &menus).map_err(|error| Error::BadRequest { cause: error.into() })
    }

    fn preferences(&self) -> Preferences {
        self.preferences.get()
    }

    fn set_preferences(&self, preferences: Preferences) -> Result<()> {
        let saved = self.preferences.set(&preferences);
        locale::speak(preferences.language);
        window::place_chats(&self.app, preferences.chat_window)?;
        window::dress_all(&self.app, &preferences);
        saved
    }
}
