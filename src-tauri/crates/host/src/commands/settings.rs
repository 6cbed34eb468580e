//! Commands on `settings.toml` as a whole.

use std::fs::File;

use sightline_model::{Error, Result};
use sightline_settings::{SettingAt, SettingsForm, form};
use sightline_support::blocking;

use crate::app::Core;
use crate::other_apps;

impl Core {
    pub async fn settings(&self) -> Result<SettingsForm> {
        let file = self.config.data.settings();
        Ok(blocking(move || form::read(&file)).await)
    }

    pub async fn change_settings(&self, changes: Vec<SettingAt>) -> Result<()> {
        let file = self.config.data.settings();
        self.launcher.change_models(move || form::change(&file, &changes)).await
    }

    /// In the user's editor. A missing file is made first.
    pub async fn edit_settings(&self) -> Result<()> {
        let (config, environment) = (self.config.clone(), self.launcher.environment().await);
        blocking(move || {
            let file = config.data.settings();
            if !file.exists() {
                File::create_new(&file).map_err(Error::file_failed("create", &file))?;
            }
            other_apps::open_in_editor(&config, &environment, &file, 1)
        })
        .await
    }
}
