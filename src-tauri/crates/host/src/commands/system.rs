//! Commands on the machine around the app.

use std::sync::atomic::Ordering;

use sightline_locale::{Language, Locale};
use sightline_model::{OsPath, Result, web_address};
use sightline_support::blocking;

use crate::app::Core;
use crate::desktop::event::Event;
use crate::desktop::preferences::Preferences;
use crate::desktop::{Menu, Window};

impl Core {
    pub async fn choose_folder(&self) -> Result<Option<OsPath>> {
        let desktop = self.desktop.clone();
        Ok(blocking(move || desktop.choose_folder()).await.map(OsPath))
    }

    pub async fn open_link(&self, address: String) -> Result<()> {
        let (url, desktop) = (web_address(&address)?, self.desktop.clone());
        blocking(move || desktop.open_in_browser(url.as_str())).await
    }

    pub async fn keep_open(&self) -> Result<()> {
        self.desktop.keep_open();
        Ok(())
    }

    pub async fn quit(&self) -> Result<()> {
        self.desktop.quit();
        Ok(())
    }

    pub async fn preferences(&self) -> Result<Preferences> {
        let desktop = self.desktop.clone();
        Ok(blocking(move || desktop.preferences()).await)
    }

    pub async fn set_preferences(&self, preferences: Preferences) -> Result<()> {
        // First, so that the eye closes even if that can't be saved.
        self.eye.store(preferences.share_view, Ordering::Relaxed);
        let desktop = self.desktop.clone();
        self.desktop.show(Event::Preferences { preferences: preferences.clone() });
        blocking(move || desktop.set_preferences(preferences)).await
    }

    /// With no choice, the system's.
    pub async fn locale(&self, chosen: Option<Language>) -> Result<Locale> {
        Ok(Locale::of(chosen))
    }

    pub async fn set_menus(&self, menus: Vec<Menu>) -> Result<()> {
        let desktop = self.desktop.clone();
        blocking(move || desktop.set_menus(menus)).await
    }

    pub async fn raise(&self, window: Window) -> Result<()> {
        let desktop = self.desktop.clone();
        blocking(move || desktop.raise(window)).await;
        Ok(())
    }

    pub async fn relay(&self, message: String) -> Result<()> {
        self.desktop.show(Event::Relayed { message });
        Ok(())
    }
}
