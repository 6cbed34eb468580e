//! The `settings.*` commands, for `settings.toml` as a whole.

use std::fs::File;

use sightline_model::{Error, Result};
use sightline_settings::{SettingAt, SettingsForm, form};
use sightline_support::blocking;

use crate::client::Client;
use crate::other_apps;

pub async fn settings(client: &Client) -> Result<SettingsForm> {
    let file = client.host().config().data.settings();
    Ok(blocking(move || form::read(&file)).await)
}

pub async fn change_settings(client: &Client, changes: Vec<SettingAt>) -> Result<()> {
    let file = client.host().config().data.settings();
    client.host().launcher().change_models(move || form::change(&file, &changes)).await
}

/// Opens the file in the user's editor, creating it first if it is missing.
pub async fn edit_settings(client: &Client) -> Result<()> {
    let config = client.host().config().clone();
    let environment = client.host().launcher().environment().await;
    blocking(move || {
        let file = config.data.settings();
        if !file.exists() {
            File::create_new(&file).map_err(Error::file_failed("create", &file))?;
        }
        other_apps::open_in_editor(&config, &environment, &file, 1)
    })
    .await
}
