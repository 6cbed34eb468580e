//! Keeps keys and tokens in a client's keychain, since a machine without a desktop has none of its own.

use std::sync::{Arc, Mutex};

use sightline_locale::translate;
use sightline_protocol::ClientRequest;
use sightline_support::{Keychain, locked};

use crate::stdio::remote::RemoteClient;

/// The connected clients that have offered their keychains. The one that connected last is asked.
#[derive(Default)]
pub(super) struct ClientKeychain(Mutex<Vec<Arc<RemoteClient>>>);

impl ClientKeychain {
    pub fn add(&self, client: Arc<RemoteClient>) {
        locked(&self.0).push(client);
    }

    pub fn remove(&self, client: &Arc<RemoteClient>) {
        locked(&self.0).retain(|other| !Arc::ptr_eq(other, client));
    }

    fn provider(&self) -> Option<Arc<RemoteClient>> {
        locked(&self.0).last().cloned()
    }
}

impl Keychain for ClientKeychain {
    fn get(&self, account: &str) -> Result<Option<String>, String> {
        let Some(client) = self.provider() else { return Ok(None) };
        let request = ClientRequest::GetKey { account: account.to_owned() };
        client.request(request).map_err(|error| error.to_string())
    }

    fn set(&self, account: &str, key: Option<&str>) -> Result<(), String> {
        let client = self.provider().ok_or_else(|| translate("cause-no-keychain", &[]))?;
        let request =
            ClientRequest::SetKey { account: account.to_owned(), key: key.map(str::to_owned) };
        client.request(request).map(drop).map_err(|error| error.to_string())
    }
}
