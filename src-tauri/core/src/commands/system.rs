//! Commands on the machine around the app.

use std::sync::atomic::Ordering;

use url::Url;

use crate::desktop::{Event, Menu, Preferences, Window};
use crate::files::OsPath;
use crate::locale::{Language, Locale};
use crate::{Core, Error, Result, on_disk};

impl Core {
    pub async fn choose_folder(&self) -> Result<Option<OsPath>> {
        let desktop = self.desktop.clone();
        Ok(on_disk(move || desktop.choose_folder()).await.map(OsPath))
    }

    pub async fn open_link(&self, address: String) -> Result<()> {
        let (url, desktop) = (web_address(&address)?, self.desktop.clone());
        on_disk(move || desktop.open_in_browser(url.as_str())).await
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
        Ok(on_disk(move || desktop.preferences()).await)
    }

    pub async fn set_preferences(&self, preferences: Preferences) -> Result<()> {
        // First, so that the eye closes even if that can't be saved.
        self.eye.store(preferences.share_view, Ordering::Relaxed);
        let desktop = self.desktop.clone();
        self.desktop.show(Event::Preferences { preferences: preferences.clone() });
        on_disk(move || desktop.set_preferences(preferences)).await
    }

    /// With no choice, the system's.
    pub async fn locale(&self, chosen: Option<Language>) -> Result<Locale> {
        Ok(Locale::of(chosen))
    }

    pub async fn set_menus(&self, menus: Vec<Menu>) -> Result<()> {
        let desktop = self.desktop.clone();
        on_disk(move || desktop.set_menus(menus)).await
    }

    pub async fn raise(&self, window: Window) -> Result<()> {
        let desktop = self.desktop.clone();
        on_disk(move || desktop.raise(window)).await;
        Ok(())
    }

    pub async fn relay(&self, message: String) -> Result<()> {
        self.desktop.show(Event::Relayed { message });
        Ok(())
    }
}

/// Links come from models, so only schemes that can't start a program or read a file pass.
pub(crate) fn web_address(address: &str) -> Result<Url> {
    Url::parse(address)
        .ok()
        .filter(|url| matches!(url.scheme(), "http" | "https" | "mailto"))
        .ok_or_else(|| Error::LinkRefused { address: address.to_owned() })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_web_and_mail_links_open() {
        for address in ["https://example.com/a?b", "HTTP://example.com", "mailto:a@example.com"] {
            assert!(web_address(address).is_ok(), "{address}");
        }
        for address in ["javascript:alert(1)", " java\nscript:1", "file:///a", "ssh://a", "/a", ""]
        {
            assert!(web_address(address).is_err(), "{address}");
        }
    }
}
