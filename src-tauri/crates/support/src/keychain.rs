//! The interface to the system's store for secrets.

/// The system's store for secrets. Its methods may block, and an error is the system's own message.
pub trait Keychain: Send + Sync {
    fn get(&self, account: &str) -> Result<Option<String>, String>;
    /// Stores the account's key, or deletes it if `key` is `None`.
    fn set(&self, account: &str, key: Option<&str>) -> Result<(), String>;
}
