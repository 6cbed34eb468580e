//! The first exchange of a connection, in which a client says who it is and which version it speaks.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use sightline_locale::Language;
use sightline_model::{ClientId, DeviceId, Error, Result};
use ts_rs::TS;

use crate::preferences::Preferences;
use crate::scope::CommandScope;

/// The version of the protocol. Raise it with any change that a released client would misread.
pub const VERSION: u32 = 1;

const MAX_DEVICE_ID_BYTES: usize = 64;

/// A client's first message.
#[derive(Debug, Clone, Deserialize, TS)]
pub struct Hello {
    pub version: u32,
    /// Up to 64 lower-case ASCII letters, digits and hyphens. The desktop app is `desktop`.
    pub device: DeviceId,
    /// The host refuses this client any command, and sends it no event, outside these scopes.
    pub scopes: Vec<CommandScope>,
    /// The language to use while the device's preferences name none. The default is the host system's.
    #[ts(optional)]
    pub language: Option<Language>,
}

/// The host's answer to a `Hello` that it accepts.
#[derive(Debug, Clone, Serialize, TS)]
pub struct Welcome {
    /// The id by which the client recognises its own changes to drafts.
    pub client: ClientId,
    /// The device's preferences, which a client needs before it can draw anything.
    pub preferences: Preferences,
}

impl Hello {
    /// A client of the desktop device, with every scope.
    pub fn desktop() -> Self {
        Self {
            version: VERSION,
            device: DeviceId::default(),
            scopes: CommandScope::ALL.into(),
            language: None,
        }
    }

    /// Checks the version before it reads the rest, which another version may lay out differently.
    pub fn from_json(json: Value) -> Result<Self> {
        if let Ok(version) = u32::deserialize(&json["version"]) {
            check_version(version)?;
        }
        serde_json::from_value(json).map_err(|error| Error::BadRequest { cause: error.into() })
    }

    /// Refuses another version, and a device id that isn't safe as part of a file's name.
    pub fn validate(&self) -> Result<()> {
        check_version(self.version)?;
        let id = &self.device.0;
        let is_allowed = |byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-');
        if id.is_empty() || id.len() > MAX_DEVICE_ID_BYTES || !id.bytes().all(is_allowed) {
            return Err(Error::DeviceInvalid { limit: MAX_DEVICE_ID_BYTES });
        }
        Ok(())
    }
}

fn check_version(version: u32) -> Result<()> {
    if version != VERSION {
        return Err(Error::VersionMismatch { client: version, host: VERSION });
    }
    Ok(())
}
