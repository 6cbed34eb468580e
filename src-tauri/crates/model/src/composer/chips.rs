//! The paths that the user attached to the next message.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::error::{Error, Result};
use crate::paths::{EntryKind, ProjectPath};

/// A file or folder that the next message points the agent to.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Chip {
    pub path: ProjectPath,
    pub kind: EntryKind,
    /// A pinned chip stays in the composer after a message is sent.
    pub pinned: bool,
}

impl Chip {
    /// Fails for a path that is not Unicode, because prompts are JSON and can't carry it.
    pub fn new(path: ProjectPath, kind: EntryKind) -> Result<Self> {
        match path.as_text() {
            Some(_) => Ok(Self { path, kind, pinned: false }),
            None => Err(Error::PathNotText { path: path.to_display_string() }),
        }
    }
}

/// A chip as a sent message records it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct ContextFile {
    pub path: String,
    pub name: String,
    pub is_directory: bool,
}

impl From<&Chip> for ContextFile {
    fn from(chip: &Chip) -> Self {
        Self {
            path: chip.path.to_display_string(),
            name: chip.path.name().to_owned(),
            is_directory: chip.kind == EntryKind::Folder,
        }
    }
}

/// The chips of a composer, in the order added, with at most one for each path.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Chips(Vec<Chip>);

impl Chips {
    /// Rebuilds the chips of a message that was sent.
    pub fn from_context_files(files: &[ContextFile]) -> Self {
        let chips = files.iter().filter_map(|file| {
            let kind = if file.is_directory { EntryKind::Folder } else { EntryKind::File };
            Some(Chip { path: file.path.clone().try_into().ok()?, kind, pinned: false })
        });
        Self(chips.collect())
    }

    /// Adds a chip unless its path has one already, so that a pin survives.
    pub fn add(&mut self, chip: Chip) {
        if !self.0.iter().any(|known| known.path == chip.path) {
            self.0.push(chip);
        }
    }

    pub fn remove(&mut self, path: &ProjectPath) {
        self.0.retain(|chip| chip.path != *path);
    }

    pub fn pin(&mut self, path: &ProjectPath, pinned: bool) {
        if let Some(chip) = self.0.iter_mut().find(|chip| chip.path == *path) {
            chip.pinned = pinned;
        }
    }

    pub fn clear_unpinned(&mut self) {
        self.0.retain(|chip| chip.pinned);
    }

    /// Restores the chips of a failed send, keeping what the user added, pinned or removed since.
    pub fn put_back(&mut self, sent: Self) {
        let mut since = std::mem::take(&mut self.0);
        for chip in sent.0 {
            match since.iter().position(|known| known.path == chip.path) {
                Some(index) => self.0.push(since.remove(index)),
                None if !chip.pinned => self.0.push(chip),
                None => {}
            }
        }
        self.0.append(&mut since);
    }

    /// Takes the chips of `sent` that are still here, in order to send them again. The pinned ones
    /// also stay here.
    pub fn take_for_resend(&mut self, sent: &Self) -> Self {
        let was_sent = |chip: &Chip| sent.0.iter().any(|earlier| earlier.path == chip.path);
        let taken = self.0.iter().filter(|chip| was_sent(chip)).cloned().collect();
        self.0.retain(|chip| chip.pinned || !was_sent(chip));
        Self(taken)
    }

    pub fn as_slice(&self) -> &[Chip] {
        &self.0
    }
}

impl FromIterator<Chip> for Chips {
    fn from_iter<I: IntoIterator<Item = Chip>>(chips: I) -> Self {
        let mut collected = Self::default();
        for chip in chips {
            collected.add(chip);
        }
        collected
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn chips_of(entries: &[(String, bool)]) -> Chips {
        let mut chips = Chips::default();
        for (path, pinned) in entries {
            let path = path.clone().try_into().unwrap();
            chips.add(Chip { path, kind: EntryKind::File, pinned: *pinned });
        }
        chips
    }

    fn entries() -> impl Strategy<Value = Vec<(String, bool)>> {
        prop::collection::vec((r"(\./)?[a-e]/?", any::<bool>()), 0..8)
    }

    proptest! {
            #![proptest_config(sightline_test_support::seeded())]

            #[test]
            fn a_failed_send_changes_nothing(before in entries()) {
                let mut chips = chips_of(&before);
                let sent = chips.clone();
                chips.clear_unpinned();
                prop_assert!(chips.0.iter().all(|chip| chip.pinned));
                chips.put_back(sent);
                prop_assert_eq!(chips, chips_of(&before));
            }

            #[test]
            fn each_path_is_there_once_in_the_order_first_added(before in entries(), since in entries()) {
                let mut chips = chips_of(&before);
                let sent = chips.clone();
                chips.clear_unpinned();
    for chip in chips_of(&since).0 {
                    chips.add(chip);
                }
                chips.put_back(sent);

                let mut expected: Vec<&str> = Vec::new();
                for (path, _) in before.iter().chain(&since) {
                    let name = path.trim_matches(['.', '/']);
                    if !expected.contains(&name) {
                        expected.push(name);
                    }
                }
                prop_assert_eq!(chips.0.iter().map(|chip| chip.path.name()).collect::<Vec<_>>(), expected);
            }
        }
}
