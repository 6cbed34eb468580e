//! What the core asks of the desktop, done with Tauri.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use sightline_core::desktop::{Desktop, Event, FileAction, Preferences};
use sightline_core::store::DataFolder;
use sightline_core::{Error, Result};
use tauri::AppHandle;
use tauri::ipc::Channel;
use tauri_plugin_dialog::DialogExt;

use crate::preferences::PreferenceFile;

pub struct TauriDesktop {
    app: AppHandle,
    preferences: PreferenceFile,
    page: Mutex<Page>,
}

enum Page {
    /// With a problem to tell it of. It asks for everything else once it has loaded.
    Loading(Option<Error>),
    Listening(Channel<Event>),
}

impl TauriDesktop {
    pub fn new(app: AppHandle, data: &DataFolder) -> Result<Self> {
        let (preferences, problem) = PreferenceFile::open(&app, data)?;
        Ok(Self { app, preferences, page: Mutex::new(Page::Loading(problem)) })
    }

    /// A reloaded page takes the place of the one before.
    pub fn listen(&self, events: Channel<Event>) {
        let before = std::mem::replace(&mut *self.page(), Page::Listening(events));
        if let Page::Loading(Some(error)) = before {
            self.show(Event::Problem { problem: error.into() });
        }
    }

    fn page(&self) -> MutexGuard<'_, Page> {
        self.page.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Desktop for TauriDesktop {
    fn show(&self, event: Event) {
        let Page::Listening(events) = &*self.page() else { return };
        // It fails only when the window has closed.
        let _ = events.send(event);
    }

    fn open_in_browser(&self, address: &str) -> Result<()> {
        tauri_plugin_opener::open_url(address, None::<&str>).map_err(|error| Error::OpenFailed {
            address: address.to_owned(),
            cause: error.to_string(),
        })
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

    fn preferences(&self) -> Preferences {
        self.preferences.get()
    }

    fn set_preferences(&self, preferences: Preferences) -> Result<()> {
        self.preferences.set(&preferences)
    }
}
