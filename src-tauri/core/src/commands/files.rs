//! Commands on the user's folders and files.

use crate::files::picker::{self, PickerListing};
use crate::files::{self, DirEntry, OsPath, ProjectPath};
use crate::projects::ProjectId;
use crate::settings::Settings;
use crate::store::projects;
use crate::{Core, Result, on_disk};

impl Core {
    pub async fn list_folder(
        &self,
        project: ProjectId,
        folder: ProjectPath,
    ) -> Result<Vec<DirEntry>> {
        let project = self.store.run(move |db| projects::get(db, project)).await?;
        on_disk(move || files::list(project.root(), &folder)).await
    }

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
