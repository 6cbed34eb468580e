//! Spreads a long secret over several entries, for a keychain that limits their size.

use sightline_support::Keychain;

/// The start of an entry that only says where the parts are. A set's letter and a count follow.
const INDEX_PREFIX: &str = "sightline-parts:";

/// A keychain that takes secrets of any length. One that fits an entry is stored as it is.
pub struct SplitKeychain<Inner> {
    inner: Inner,
    max_bytes: usize,
}

/// Where the parts of a secret are. Two sets of entries take turns, so that a write that fails
/// halfway leaves the old secret whole.
struct PartIndex {
    set: char,
    count: usize,
}

impl PartIndex {
    fn parse(entry: &str) -> Option<Self> {
        let (set, count) = entry.strip_prefix(INDEX_PREFIX)?.split_once(':')?;
        Some(Self { set: set.parse().ok()?, count: count.parse().ok()? })
    }

    fn accounts(&self, account: &str) -> impl Iterator<Item = String> {
        (1..=self.count).map(move |number| format!("{account}#{}{number}", self.set))
    }
}

impl<Inner: Keychain> SplitKeychain<Inner> {
    pub fn new(inner: Inner, max_bytes: usize) -> Self {
        Self { inner, max_bytes }
    }

    fn split<'a>(&self, mut secret: &'a str) -> Vec<&'a str> {
        let mut parts = Vec::new();
        while !secret.is_empty() {
            let (part, rest) = secret.split_at(secret.floor_char_boundary(self.max_bytes));
            parts.push(part);
            secret = rest;
        }
        parts
    }

    /// Writes the parts, and then the index that makes them count.
    fn write_parts(&self, account: &str, index: &PartIndex, parts: &[&str]) -> Result<(), String> {
        for (part_account, part) in index.accounts(account).zip(parts) {
            self.inner.set(&part_account, Some(part))?;
        }
        self.inner.set(account, Some(&format!("{INDEX_PREFIX}{}:{}", index.set, index.count)))
    }

    fn delete_parts(&self, account: &str, index: &PartIndex) {
        for part_account in index.accounts(account) {
            // No index leads to these parts, and a later write replaces any that stay.
            let _ = self.inner.set(&part_account, None);
        }
    }
}

impl<Inner: Keychain> Keychain for SplitKeychain<Inner> {
    fn get(&self, account: &str) -> Result<Option<String>, String> {
        let entry = self.inner.get(account)?;
        match entry.as_deref().and_then(PartIndex::parse) {
            Some(index) => index.accounts(account).map(|part| self.inner.get(&part)).collect(),
            None => Ok(entry),
        }
    }

    fn set(&self, account: &str, key: Option<&str>) -> Result<(), String> {
        let old_index = self.inner.get(account)?.as_deref().and_then(PartIndex::parse);
        let parts = self.split(key.unwrap_or_default());
        if parts.len() > 1 {
            let set = if old_index.as_ref().is_some_and(|old| old.set == 'a') { 'b' } else { 'a' };
            let index = PartIndex { set, count: parts.len() };
            if let Err(error) = self.write_parts(account, &index, &parts) {
                self.delete_parts(account, &index);
                return Err(error);
            }
        } else {
            self.inner.set(account, key)?;
        }
        if let Some(old_index) = old_index {
            self.delete_parts(account, &old_index);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;
    use std::sync::Mutex;

    use sightline_support::locked;

    use super::*;

    const MAX_BYTES: usize = 24;

    /// A keychain that refuses a long entry, and one with a `!` in it.
    #[derive(Default)]
    struct SmallKeychain(Mutex<BTreeMap<String, String>>);

    impl Keychain for SmallKeychain {
        fn get(&self, account: &str) -> Result<Option<String>, String> {
            Ok(locked(&self.0).get(account).cloned())
        }

        fn set(&self, account: &str, key: Option<&str>) -> Result<(), String> {
            match key {
                Some(key) if key.len() > MAX_BYTES || key.contains('!') => return Err("no".into()),
                Some(key) => locked(&self.0).insert(account.to_owned(), key.to_owned()),
                None => locked(&self.0).remove(account),
            };
            Ok(())
        }
    }

    #[test]
    fn a_secret_of_any_length_replaces_any_other_and_leaves_nothing_behind() {
        let keychain = SplitKeychain::new(SmallKeychain::default(), MAX_BYTES);
        let entry_count = || locked(&keychain.inner.0).len();

        for (secret, entries) in
            [("x".repeat(100), 6), ("a设".repeat(7), 3), ("y".repeat(24), 1), ("z".repeat(25), 3)]
        {
            keychain.set("shop", Some(&secret)).unwrap();
            let refused = keychain.set("shop", Some(&format!("{}!", "w".repeat(60))));

            assert!(refused.is_err());
            assert_eq!((keychain.get("shop"), entry_count()), (Ok(Some(secret)), entries));
        }
        keychain.set("shop", None).unwrap();
        assert_eq!((keychain.get("shop"), entry_count()), (Ok(None), 0));
    }
}
