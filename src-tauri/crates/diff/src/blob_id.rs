//! The digest by which a file's content is known.

use base64::Engine;
use base64::prelude::BASE64_STANDARD_NO_PAD as BASE64;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// The SHA-256 of some bytes. `undo.db` stores it in JSON as Base64 without padding.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct BlobId(pub [u8; 32]);

impl BlobId {
    pub fn of(bytes: &[u8]) -> Self {
        Self(Sha256::digest(bytes).into())
    }
}

impl From<BlobId> for String {
    fn from(id: BlobId) -> Self {
        BASE64.encode(id.0)
    }
}

impl TryFrom<String> for BlobId {
    type Error = Box<dyn std::error::Error + Send + Sync>;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let bytes = BASE64.decode(text)?;
        Ok(Self(bytes.as_slice().try_into()?))
    }
}
