//! Which copies are those of secret files. They are never shown, and they expire.

pub use sightline_risk::holds_secrets as is_named_for_secrets;

use super::Change;
use super::state::START_BYTES;
use crate::context::holds_secret;

pub const DAYS_KEPT: i64 = 7;

/// `path` starts at the project's root. A key says what it is in its first line. An ignored file is
/// searched whole, because keeping a secret is a usual reason to ignore one.
pub fn is_secret(path: &str, bytes: &[u8], is_ignored: bool) -> bool {
    let start = &bytes[..bytes.len().min(START_BYTES)];
    let is_key = start.starts_with(b"-----BEGIN") || start.starts_with(b"PuTTY");
    is_named_for_secrets(path)
        || is_key && holds_secret(bytes)
        || is_ignored && !bytes.contains(&0) && holds_secret(bytes)
}

impl Change {
    /// Records of the first format have no mark, so the name counts too.
    pub(super) fn is_secret(&self) -> bool {
        self.secret || is_named_for_secrets(&self.path.readable())
    }
}
