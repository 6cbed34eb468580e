//! The state that the clients of one device share: preferences, and a link that waits for the user.
//!
//! A device's selected tabs are in the database. See `sightline_store::tabs`.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};

use serde_json::Value;
use sightline_files::DataFolder;
use sightline_guard::ChatLink;
use sightline_model::{DeviceId, Error, Result};
use sightline_protocol::Preferences;
use sightline_support::{blocking, locked};

use crate::preference_file::{PreferenceFile, StoredPreferences};

pub struct Device {
    id: DeviceId,
    stored: Mutex<StoredPreferences>,
    /// The file has its own lock, so that reading the eye never waits for the disk.
    file: Mutex<PreferenceFile>,
    has_unsaved_changes: AtomicBool,
    /// An error that came before any client of the device could show it.
    unreported_error: Mutex<Option<Error>>,
    links: Mutex<DeviceLinks>,
}

#[derive(Default)]
pub(crate) struct DeviceLinks {
    /// A link that can't be followed until the user opens a project, or agrees to open its folder.
    pub waiting: Option<ChatLink>,
    /// The number of the last tab selection that a link made.
    pub selection: u32,
}

impl Device {
    fn load(data: &DataFolder, id: DeviceId) -> Result<Self> {
        let file = PreferenceFile::new(data, &id);
        let (stored, damage) = file.load().map_err(|error| data.unusable(error))?;
        Ok(Self {
            id,
            stored: Mutex::new(stored),
            file: Mutex::new(file),
            has_unsaved_changes: AtomicBool::new(false),
            unreported_error: Mutex::new(damage),
            links: Mutex::default(),
        })
    }

    pub fn id(&self) -> &DeviceId {
        &self.id
    }

    pub fn preferences(&self) -> Preferences {
        locked(&self.stored).preferences.clone()
    }

    /// Applies the preferences at once. `save` stores them.
    pub(crate) fn set_preferences(&self, preferences: Preferences) {
        locked(&self.stored).preferences = preferences;
        self.has_unsaved_changes.store(true, Ordering::SeqCst);
    }

    /// A value that the device's app keeps in the preferences file, such as a window's place.
    pub fn extra(&self, key: &str) -> Option<Value> {
        locked(&self.stored).extras.get(key).cloned()
    }

    /// Sets a value that is saved with the next change of preferences, or when the host shuts down.
    pub fn set_extra(&self, key: String, value: Value) {
        locked(&self.stored).extras.insert(key, value);
        self.has_unsaved_changes.store(true, Ordering::SeqCst);
    }

    /// Writes the preferences file if anything has changed. This blocks.
    pub(crate) fn save(&self) -> Result<()> {
        let file = locked(&self.file);
        if !self.has_unsaved_changes.swap(false, Ordering::SeqCst) {
            return Ok(());
        }
        let stored = locked(&self.stored).clone();
        let saved = file.save(&stored);
        if saved.is_err() {
            self.has_unsaved_changes.store(true, Ordering::SeqCst);
        }
        saved
    }

    /// Keeps an error for the device's next client, unless an earlier one is still waiting.
    pub fn report_on_connect(&self, error: Error) {
        locked(&self.unreported_error).get_or_insert(error);
    }

    pub(crate) fn take_unreported_error(&self) -> Option<Error> {
        locked(&self.unreported_error).take()
    }

    pub(crate) fn links(&self) -> MutexGuard<'_, DeviceLinks> {
        locked(&self.links)
    }
}

/// The desktop, and every other device that has connected since the host started.
pub(crate) struct Devices {
    data: DataFolder,
    loaded: Mutex<HashMap<DeviceId, Arc<Device>>>,
    /// The lock that keeps two connections from loading one device twice.
    loading: tokio::sync::Mutex<()>,
}

impl Devices {
    pub fn new(data: DataFolder) -> Self {
        Self { data, loaded: Mutex::default(), loading: tokio::sync::Mutex::default() }
    }

    pub fn find(&self, id: &DeviceId) -> Option<Arc<Device>> {
        locked(&self.loaded).get(id).cloned()
    }

    /// Returns the device, reading its preferences file on first use.
    pub async fn load(&self, id: DeviceId) -> Result<Arc<Device>> {
        let _loading = self.loading.lock().await;
        if let Some(device) = self.find(&id) {
            return Ok(device);
        }
        let data = self.data.clone();
        let device = Arc::new(blocking(move || Device::load(&data, id)).await?);
        locked(&self.loaded).insert(device.id.clone(), device.clone());
        Ok(device)
    }

    pub async fn save_all(&self) {
        let devices: Vec<_> = locked(&self.loaded).values().cloned().collect();
        for device in devices {
            if let Err(error) = blocking(move || device.save()).await {
                tracing::error!(%error, "a device's preferences were not saved");
            }
        }
    }
}
