//! The folder picker's commands.

use sightline_files::{PickerListing, picker};
use sightline_model::{OsPath, Result, from_typed};
use sightline_settings::Settings;
use sightline_support::blocking;

use crate::app::Core;

impl Core {
    /// Lists the home folder when there is no `path`.
    pub async fn picker_list(&self, path: Option<OsPath>, filter: String) -> Result<PickerListing> {
        let path = path.map_or_else(|| self.config.home.clone(), |path| path.0);
        let settings = self.config.data.settings();
        blocking(move || picker::list(&path, &filter, Settings::load(&settings).picker_max_entries))
            .await
    }

    /// The path that the user means by what they typed or pasted.
    pub async fn picker_resolve(&self, typed: String) -> Result<OsPath> {
        Ok(OsPath(from_typed(&typed, &self.config.home)))
    }

    pub async fn picker_create(&self, parent: OsPath, name: String) -> Result<OsPath> {
        blocking(move || picker::create(&parent.0, &name)).await
    }
}
