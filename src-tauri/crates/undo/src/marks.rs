//! Keeps the word "undone" true: it is checked against the disk whenever it is shown.

use std::collections::BTreeSet;
use std::path::Path;

use sightline_diff::{State, Way};
use sightline_model::{Result, ThreadId};
use sightline_support::locked;

use crate::history::History;
use crate::records::{self, Change, RecordKind};

impl History {
    /// A change that was undone and has been made again stands again, and its undo has nothing to redo.
    pub fn refresh_marks(&self, thread: &ThreadId, root: &Path) -> Result<()> {
        let records = self.records_of(thread)?;
        for turn in records.iter().filter(|it| it.kind == RecordKind::Turn && it.undone > 0) {
            let _writing = locked(&self.writing);
            let (_, body) = self.vault.run(|db| records::get(db, turn.id))?;
            let undone = body.changes.into_iter().filter(|it| it.undone && !it.implied);
            // A file that can't be read keeps its mark.
            let back = undone.filter(|it| self.is_on_disk(root, it).unwrap_or(false));
            let back: BTreeSet<_> = back.map(|it| it.path).collect();
            if back.is_empty() {
                continue;
            }
            self.vault.run(|db| {
                for reversal in records.iter().filter(|it| it.reverses.contains(&turn.id)) {
                    records::settle(db, reversal.id, &back, true)?;
                }
                records::settle(db, turn.id, &back, false)
            })?;
        }
        Ok(())
    }

    /// Whether reversing the change would alter its file, and meet no conflict.
    fn is_on_disk(&self, root: &Path, change: &Change) -> Result<bool> {
        let found = State::at(root, &change.path)?;
        let now = found.as_ref().map(|it| it.0);
        if change.edits.first().is_none_or(|it| it.before == now) {
            return Ok(false);
        }
        found.map(|it| self.vault.keep(&it)).transpose()?;
        let mut result = now;
        for edit in change.edits.iter().rev() {
            let reversal = edit.reverse(&self.vault, result, Way::KeepLater)?;
            if reversal.clash.is_some() {
                return Ok(false);
            }
            result = reversal.result;
        }
        Ok(result != now)
    }
}
