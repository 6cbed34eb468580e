//! The system's keychain: Keychain on macOS, Credential Manager on Windows, else the Secret Service.

use std::sync::Arc;

use keyring::{Entry, Error};
use sightline_host::SplitKeychain;
use sightline_support::Keychain;

const SERVICE: &str = "Sightline";
/// Windows holds 2,560 bytes in a credential, as UTF-16, which a server's tokens often exceed.
const MAX_WINDOWS_ENTRY_BYTES: usize = 1200;

pub fn system_keychain() -> Arc<dyn Keychain> {
    if cfg!(windows) {
        Arc::new(SplitKeychain::new(SystemKeychain, MAX_WINDOWS_ENTRY_BYTES))
    } else {
        Arc::new(SystemKeychain)
    }
}

struct SystemKeychain;

impl Keychain for SystemKeychain {
    fn get(&self, account: &str) -> Result<Option<String>, String> {
        match entry(account)?.get_password() {
            Err(Error::NoEntry) => Ok(None),
            found => found.map(Some).map_err(|error| error.to_string()),
        }
    }

    fn set(&self, account: &str, key: Option<&str>) -> Result<(), String> {
        let entry = entry(account)?;
        match key.map_or_else(|| entry.delete_credential(), |key| entry.set_password(key)) {
            Err(Error::NoEntry) if key.is_none() => Ok(()),
            outcome => outcome.map_err(|error| error.to_string()),
        }
    }
}

fn entry(account: &str) -> Result<Entry, String> {
    Entry::store_status().as_ref().map_err(ToString::to_string)?;
    Entry::new(SERVICE, account).map_err(|error| error.to_string())
}
