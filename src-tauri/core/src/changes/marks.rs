//! Keeps the word "undone" true: it is checked against the disk whenever it is shown.

use std::collections::BTreeSet;
use std::path::Path;

use super::lines::{Hunk, Lines};
use super::records;
use super::{Change, Diff, History, RecordKind, State, Way};
use crate::files::ProjectPath;
use crate::threads::ThreadId;
use crate::{Result, locked};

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

impl Diff {
    /// The hunks that the file in the project is without, by their numbers.
    pub fn hunks_missing_in(&self, root: &Path) -> Vec<usize> {
        let all = 0..self.hunks().count();
        let read = |path: &ProjectPath| State::at(root, path).ok();
        // A rename that was undone has taken the file back to its old path.
        let Some(now) = read(&self.path).map(|it| it.or_else(|| read(self.from.as_ref()?)?)) else {
            return Vec::new();
        };
        let (Some((old, _)), Some(_), Some((_, bytes))) = (self.lines(), &self.old, &now) else {
            return if now.is_none() && self.old.is_none() { all.collect() } else { Vec::new() };
        };
        let Some(present) = Lines::of(bytes).map(|now| old.hunks_to(&now)) else {
            return Vec::new();
        };
        let is_present = |hunk: &Hunk| {
            let first = present.partition_point(|it| it.old.end < hunk.old.start);
            present.get(first).is_some_and(|it| it.old.start <= hunk.old.end)
        };
        all.zip(self.hunks())
            .filter(|(_, run)| !run.iter().any(is_present))
            .map(|it| it.0)
            .collect()
    }
}
