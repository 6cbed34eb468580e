//! The device's preferences, kept by tauri-plugin-store.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{SystemTime, UNIX_EPOCH};
use std::{fs, io};

use serde_json::Value;
use sightline_files::DataFolder;
use sightline_host::Preferences;
use sightline_model::{Error, Result};
use tauri::{AppHandle, Wry};
use tauri_plugin_store::{Store, StoreExt};

use crate::placement::Placement;

pub struct PreferenceFile(Arc<Store<Wry>>, PathBuf);

impl PreferenceFile {
    /// Also gives the problem to report, if a damaged file had to be set aside.
    pub fn open(app: &AppHandle, data: &DataFolder) -> Result<(Self, Option<Error>)> {
        let kept = set_aside_if_damaged(data).map_err(|error| data.unusable(error))?;
        let store = app.store_builder(data.preferences()).disable_auto_save().build();
        let backup = data.backups().join("preferences.json");
        let preferences = Self(store.map_err(|error| data.unusable(error))?, backup);
        let Some(file) = kept else { return Ok((preferences, None)) };

        let restored =
            fs::read(&preferences.1).ok().and_then(|it| serde_json::from_slice(&it).ok());
        let problem = match restored {
            Some(_) => Error::PreferencesRestored { file },
            None => Error::PreferencesSetAside { file },
        };
        // The user may have turned the eye off since. On a full disk this holds for the run.
        let _ = preferences.set(&Preferences { share_view: false, ..restored.unwrap_or_default() });
        Ok((preferences, Some(problem)))
    }

    pub fn get(&self) -> Preferences {
        serde_json::from_value(Value::Object(self.0.entries().into_iter().collect()))
            .unwrap_or_default()
    }

    pub fn set(&self, preferences: &Preferences) -> Result<()> {
        if let Ok(Value::Object(entries)) = serde_json::to_value(preferences) {
            entries.into_iter().for_each(|(key, value)| self.0.set(key, value));
        }
        self.0.save().map_err(|error| Error::StorageFailed { cause: error.into() })?;
        if let Err(error) = back_up(preferences, &self.1) {
            tracing::error!(%error, "the preferences were not backed up");
        }
        Ok(())
    }

    pub fn placement(&self, window: &str) -> Option<Placement> {
        serde_json::from_value(self.0.get(format!("{window}_placement"))?).ok()
    }

    /// It changes all through a drag, so it is saved only with the next choice, or on quitting.
    pub fn note_placement(&self, window: &str, placement: Placement) {
        self.0.set(format!("{window}_placement"), serde_json::json!(placement));
    }
}

fn back_up(preferences: &Preferences, backup: &Path) -> io::Result<()> {
    let next = backup.with_extension("next");
    fs::create_dir_all(backup.parent().unwrap_or(backup))?;
    fs::write(&next, serde_json::to_vec(preferences)?)?;
    fs::rename(next, backup)
}

/// The plugin doesn't save atomically, and would silently overwrite a file that it can't read.
fn set_aside_if_damaged(data: &DataFolder) -> io::Result<Option<String>> {
    let path = data.preferences();
    if !path.exists() || serde_json::from_slice::<Preferences>(&fs::read(&path)?).is_ok() {
        return Ok(None);
    }
    let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
    let kept = path.with_extension(format!("damaged-{}.json", now.as_millis()));
    fs::rename(&path, &kept)?;
    Ok(Some(kept.display().to_string()))
}
