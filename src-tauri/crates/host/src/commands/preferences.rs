//! The `preferences.*` commands, for a device's preferences.

use sightline_model::Result;
use sightline_protocol::{Event, Preferences};
use sightline_support::blocking;

use crate::client::Client;

/// Replaces the device's preferences. They apply even if they can't be saved, so the eye always closes.
pub async fn set_preferences(client: &Client, preferences: Preferences) -> Result<()> {
    let device = client.device().clone();
    device.set_preferences(preferences.clone());
    let event = Event::Preferences { preferences: preferences.clone() };
    client.host().clients().emit_to_device(device.id(), &event);
    let services = client.services();
    blocking(move || {
        let saved = device.save();
        services.apply_preferences(&preferences)?;
        saved
    })
    .await
}
