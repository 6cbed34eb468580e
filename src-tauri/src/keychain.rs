//! The system's keychain: Keychain on macOS, Credential Manager on Windows, else the Secret Service.

use keyring::{Entry, Error};
use sightline_acp::Keychain;

const SERVICE: &str = "Sightline";

pub struct SystemKeychain;

impl Keychain for SystemKeychain {
    fn get(&self, account: &str) -> Result<Option<String>, String> {
        match entry(account)?.get_password() {
            Err(Error::NoEntry) => Ok(None),
            found => found.map(Some).map_err(|error| error.to_string()),
        }
    }

    fn set(&self, account: &str, key: Option<&str>) -> Result<(), String> {
        let entry = entry(account)?;
        key.map_or_else(|| entry.delete_credential(), |key| entry.set_password(key))
            .map_err(|error| error.to_string())
    }
}

fn entry(account: &str) -> Result<Entry, String> {
    Entry::store_status().as_ref().map_err(ToString::to_string)?;
    Entry::new(SERVICE, account).map_err(|error| error.to_string())
}
