//! Which copies are those of secret files. They are never shown, and they expire.

pub use sightline_risk::holds_secrets as is_named_for_secrets;

use super::Change;
use super::state::START_BYTES;

pub const DAYS_KEPT: i64 = 7;

/// `path` starts at the project's root. A key says what it is in its first line. An ignored file is
/// searched whole, because keeping a secret is a usual reason to ignore one.
pub fn is_secret(path: &str, bytes: &[u8], is_ignored: bool) -> bool {
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(START_BYTES)]);
    let holds_secret = || !sightline_mask::find(&String::from_utf8_lossy(bytes)).is_empty();
    is_named_for_secrets(path)
        || sightline_mask::begins_private_key(&start)
        || is_ignored && !bytes.contains(&0) && holds_secret()
}

impl Change {
    /// Records of the first format have no mark, so the name counts too.
    pub(super) fn is_secret(&self) -> bool {
        self.secret || is_named_for_secrets(&self.path.readable())
    }
}
