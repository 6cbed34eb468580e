//! Reads and writes one device's preferences file, and recovers from a damaged one.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use sightline_files::DataFolder;
use sightline_locale::Language;
use sightline_model::{DeviceId, Error, Result};
use sightline_protocol::Preferences;
use sightline_support::now;

/// The contents of a preferences file.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct StoredPreferences {
    #[serde(flatten)]
    pub preferences: Preferences,
    /// The keys that the host keeps without reading them, such as the windows' places.
    #[serde(flatten)]
    pub extras: Map<String, Value>,
}

/// One device's preferences file, with its backup. Loading and saving block.
pub(crate) struct PreferenceFile {
    path: PathBuf,
    backup: PathBuf,
}

/// The language that the desktop's preferences choose, for errors that come before the host runs.
pub fn desktop_language(data: &DataFolder) -> Option<Language> {
    read_preferences(&data.preferences())?.language
}

impl PreferenceFile {
    /// The desktop's file is `preferences.json`, and another device's is `preferences-ID.json`.
    pub fn new(data: &DataFolder, device: &DeviceId) -> Self {
        let path = if *device == DeviceId::default() {
            data.preferences()
        } else {
            data.path().join(format!("preferences-{}.json", device.0))
        };
        Self { backup: data.backups().join(path.file_name().unwrap_or_default()), path }
    }

    /// Reads the file. The result also holds an error to show the user, if a damaged file had to be
    /// set aside.
    pub fn load(&self) -> io::Result<(StoredPreferences, Option<Error>)> {
        let bytes = match fs::read(&self.path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Default::default()),
            bytes => bytes?,
        };
        if let Ok(stored) = serde_json::from_slice(&bytes) {
            return Ok((stored, None));
        }

        let set_aside = self.path.with_extension(format!("damaged-{}.json", now()));
        fs::rename(&self.path, &set_aside)?;
        let file = set_aside.display().to_string();
        let restored = read_preferences(&self.backup);
        let notice = match restored {
            Some(_) => Error::PreferencesRestored { file },
            None => Error::PreferencesSetAside { file },
        };
        // The user may have turned the eye off since the backup was made.
        let preferences = Preferences { share_view: false, ..restored.unwrap_or_default() };
        let stored = StoredPreferences { preferences, extras: Map::new() };
        if let Err(error) = self.save(&stored) {
            tracing::error!(%error, "the restored preferences apply only to this run");
        }
        Ok((stored, Some(notice)))
    }

    pub fn save(&self, stored: &StoredPreferences) -> Result<()> {
        write_atomically(&self.path, stored)
            .map_err(|error| Error::StorageFailed { cause: error.into() })?;
        if let Err(error) = write_atomically(&self.backup, &stored.preferences) {
            tracing::error!(%error, "the preferences were not backed up");
        }
        Ok(())
    }
}

fn read_preferences(path: &Path) -> Option<Preferences> {
    serde_json::from_slice(&fs::read(path).ok()?).ok()
}

/// Replaces the file in one step, so that a kill or a full disk leaves the old contents.
fn write_atomically(path: &Path, value: &impl Serialize) -> io::Result<()> {
    // If the user has made the file a link, the link stays.
    let path = dunce::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    let next = path.with_extension("next");
    File::create(&next)?.write_all(&serde_json::to_vec_pretty(value)?)?;
    fs::rename(next, path)
}
