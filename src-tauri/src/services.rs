//! What the host asks of a window's own machine, done with Tauri.

use std::path::{Path, PathBuf};

use sightline_host::ClientServices;
use sightline_locale::set_language;
use sightline_model::{Error, Result};
use sightline_protocol::{Menu, Notification, Preferences, Window};
use tauri::{AppHandle, Manager};
use tauri_plugin_dialog::DialogExt;
use tauri_plugin_opener::{open_path, open_url, reveal_item_in_dir};

use crate::pages::Pages;
use crate::{focus, menu, notification, window};

pub struct DesktopServices {
    app: AppHandle,
}

impl DesktopServices {
    pub fn new(app: AppHandle) -> Self {
        Self { app }
    }
}

impl ClientServices for DesktopServices {
    fn notify(&self, notification: Notification) {
        notification::show(self.app.clone(), notification);
    }

    fn raise(&self, window: Window) {
        focus::raise(&self.app, window);
    }

    fn open_in_browser(&self, address: &str) -> Result<()> {
        open_url(address, None::<&str>)
            .map_err(|error| Error::OpenFailed { address: address.to_owned(), cause: error.into() })
    }

    fn open_file(&self, path: &Path) -> Result<()> {
        open_path(path, None::<&str>).map_err(Error::file_failed("open", path))
    }

    fn reveal_file(&self, path: &Path) -> Result<()> {
        reveal_item_in_dir(path)
            // Without a file manager that can select an entry, its folder is the next best thing.
            .or_else(|_| open_path(path.parent().unwrap_or(path), None::<&str>))
            .map_err(Error::file_failed("open", path))
    }

    fn choose_folder(&self) -> Result<Option<PathBuf>> {
        let chosen = self.app.dialog().file().blocking_pick_folder();
        Ok(chosen.and_then(|folder| folder.into_path().ok()))
    }

    fn set_menus(&self, menus: Vec<Menu>) -> Result<()> {
        menu::set(&self.app, &menus).map_err(|error| Error::BadRequest { cause: error.into() })
    }

    fn apply_preferences(&self, preferences: &Preferences) -> Result<()> {
        set_language(preferences.language);
        window::place_chats(&self.app, preferences.chat_window)?;
        window::apply_appearance_to_all(&self.app, preferences);
        Ok(())
    }

    fn keep_open(&self) {
        self.app.state::<Pages>().record_keep_open();
    }

    fn quit(&self) {
        self.app.exit(0);
    }
}
