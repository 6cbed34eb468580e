//! The `picker.*` commands, for the folder picker.

use sightline_files::{PickerListing, picker};
use sightline_model::{OsPath, Result, parse_typed_path};
use sightline_settings::Settings;
use sightline_support::blocking;

use crate::client::Client;

/// Lists a folder, or with no `path`, the home folder.
pub async fn picker_list(
    client: &Client,
    path: Option<OsPath>,
    filter: String,
) -> Result<PickerListing> {
    let config = client.host().config();
    let path = path.map_or_else(|| config.home.clone(), |path| path.0);
    let settings = config.data.settings();
    blocking(move || picker::list(&path, &filter, Settings::load(&settings).picker_max_entries))
        .await
}

/// Returns the path that the user means by what they typed or pasted.
pub async fn picker_resolve(client: &Client, typed: String) -> Result<OsPath> {
    Ok(OsPath(parse_typed_path(&typed, &client.host().config().home)))
}

pub async fn picker_create(_client: &Client, parent: OsPath, name: String) -> Result<OsPath> {
    blocking(move || picker::create(&parent.0, &name)).await
}
