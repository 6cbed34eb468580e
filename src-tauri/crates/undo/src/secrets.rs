//! Which copies are those of secret files. They are never shown, and they expire.

use sightline_diff::START_BYTES;
use sightline_risk::holds_secrets as is_named_for_secrets;

use crate::records::Change;
use crate::vault::Vault;

pub const DAYS_KEPT: i64 = 7;

/// `path` starts at the project's root. A key says what it is in its first line. An ignored file is
/// searched whole, because keeping a secret is a usual reason to ignore one.
pub fn is_secret(path: &str, bytes: &[u8], is_ignored: bool) -> bool {
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(START_BYTES)]);
    is_named_for_secrets(path)
        || sightline_mask::begins_private_key(&start)
        || is_ignored && holds_secret(bytes)
}

fn holds_secret(bytes: &[u8]) -> bool {
    !bytes.contains(&0) && !sightline_mask::find(&String::from_utf8_lossy(bytes)).is_empty()
}

impl Change {
    /// Records of the first format have no mark, so the name counts too.
    pub(crate) fn is_secret(&self) -> bool {
        self.secret || is_named_for_secrets(&self.path.readable())
    }

    /// A source file with a key in it has its diff, and its copies expire all the same.
    pub(crate) fn expires(&self, vault: &Vault) -> bool {
        let mut states = self.edits.iter().flat_map(|it| [it.before, it.after]);
        self.is_secret() || states.any(|it| vault.bytes_of(it).is_ok_and(|it| holds_secret(&it)))
    }
}
