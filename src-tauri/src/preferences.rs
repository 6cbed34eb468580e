//! The device's preferences, kept by tauri-plugin-store.

use std::sync::Arc;
use std::time::{SystemTime, UNIX_EPOCH};
use std::{fs, io};

use serde_json::Value;
use sightline_core::desktop::Preferences;
use sightline_core::store::DataFolder;
use sightline_core::{Error, Result};
use tauri::{AppHandle, Wry};
use tauri_plugin_store::{Store, StoreExt};

use crate::placement::Placement;

pub struct PreferenceFile(Arc<Store<Wry>>);

impl PreferenceFile {
    /// Also gives the problem to report, if a damaged file had to be set aside.
    pub fn open(app: &AppHandle, data: &DataFolder) -> Result<(Self, Option<Error>)> {
        let problem = set_aside_if_damaged(data).map_err(|error| data.unusable(error))?;
        let store = app.store_builder(data.preferences()).disable_auto_save().build();
        let file = Self(store.map_err(|error| data.unusable(error))?);
        if problem.is_some() {
            // The user may have had the eye off.
            file.set(&Preferences { share_view: false, ..Preferences::default() })?;
        }
        Ok((file, problem))
    }

    pub fn get(&self) -> Preferences {
        serde_json::from_value(Value::Object(self.0.entries().into_iter().collect()))
            .unwrap_or_default()
    }

    pub fn set(&self, preferences: &Preferences) -> Result<()> {
        if let Ok(Value::Object(entries)) = serde_json::to_value(preferences) {
            entries.into_iter().for_each(|(key, value)| self.0.set(key, value));
        }
        self.0.save().map_err(|error| Error::StorageFailed { cause: error.to_string() })
    }

    pub fn placement(&self, window: &str) -> Option<Placement> {
        serde_json::from_value(self.0.get(format!("{window}_placement"))?).ok()
    }

    /// It changes all through a drag, so it is saved only with the next choice, or on quitting.
    pub fn note_placement(&self, window: &str, placement: Placement) {
        self.0.set(format!("{window}_placement"), serde_json::json!(placement));
    }
}

/// The plugin doesn't save atomically, and would silently overwrite a file that it can't read.
fn set_aside_if_damaged(data: &DataFolder) -> io::Result<Option<Error>> {
    let path = data.preferences();
    if !path.exists() || serde_json::from_slice::<Preferences>(&fs::read(&path)?).is_ok() {
        return Ok(None);
    }
    let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
    let kept = path.with_extension(format!("damaged-{}.json", now.as_millis()));
    fs::rename(&path, &kept)?;
    Ok(Some(Error::PreferencesSetAside { file: kept.display().to_string() }))
}
