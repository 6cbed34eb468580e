//! The keychain's entry for one server's tokens. No token is ever written to a file.

use std::sync::Arc;

use sightline_locale::Phrase;
use sightline_model::Cause;
use sightline_support::{Keychain, blocking, sha256_hex};

use crate::auth::tokens::ServerTokens;

pub(super) struct TokenStore {
    keychain: Option<Arc<dyn Keychain>>,
    entry: String,
}

impl TokenStore {
    /// The entry belongs to the server's name and whole address, so no other address gets its tokens.
    /// Only a digest of the address is in the entry's name, because an address can hold a key.
    pub fn new(keychain: Option<Arc<dyn Keychain>>, server: &str, url: &str) -> Self {
        Self { keychain, entry: format!("mcp:{server}:{}", &sha256_hex(url.as_bytes())[..32]) }
    }

    /// Reads the tokens. An entry that can't be understood counts as none.
    pub async fn load(&self) -> Result<Option<ServerTokens>, Cause> {
        let keychain = self.keychain()?;
        let entry = self.entry.clone();
        let text = blocking(move || keychain.get(&entry)).await?;
        Ok(text.and_then(|text| serde_json::from_str(&text).ok()))
    }

    /// Stores the tokens, or deletes the entry if there are none.
    pub async fn save(&self, tokens: Option<&ServerTokens>) -> Result<(), Cause> {
        let keychain = self.keychain()?;
        let entry = self.entry.clone();
        let text = tokens.map(serde_json::to_string).transpose()?;
        Ok(blocking(move || keychain.set(&entry, text.as_deref())).await?)
    }

    fn keychain(&self) -> Result<Arc<dyn Keychain>, Phrase> {
        self.keychain.clone().ok_or_else(|| Phrase::new("cause-no-keychain"))
    }
}
