//! The folder picker's commands.

use crate::files::picker::{self, PickerListing};
use crate::files::{self, OsPath};
use crate::settings::Settings;
use crate::{Core, Result, on_disk};

impl Core {
    /// Lists the home folder when there is no `path`.
    pub async fn picker_list(&self, path: Option<OsPath>, filter: String) -> Result<PickerListing> {
        let path = path.map_or_else(|| self.config.home.clone(), |path| path.0);
        let settings = self.config.data.settings();
        on_disk(move || picker::list(&path, &filter, Settings::load(&settings).picker_max_entries))
            .await
    }

    /// The path that the user means by what they typed or pasted.
    pub async fn picker_resolve(&self, typed: String) -> Result<OsPath> {
        Ok(OsPath(files::from_typed(&typed, &self.config.home)))
    }

    pub async fn picker_create(&self, parent: OsPath, name: String) -> Result<OsPath> {
        on_disk(move || picker::create(&parent.0, &name)).await
    }
}
