//! Changes that are the turn's by the snapshots, but whose undo may take more than the turn brought.

use std::collections::HashSet;
use std::path::Path;
use std::time::{Duration, SystemTime};

use sightline_diff::{Id, Lines, State};
use sightline_model::{Gap, Origin, Result};

use crate::records::{Body, Change};
use crate::vault::Vault;

/// A file system's clock lags the machine's by a few milliseconds.
const LAG: Duration = Duration::from_millis(50);

/// What some changes took out of their files.
pub struct Removed {
    ids: HashSet<Id>,
    lines: HashSet<Id>,
}

impl Removed {
    /// Each comes with a later state of its file. What that holds again doesn't count.
    pub fn by<'a>(
        vault: &Vault,
        changes: impl Iterator<Item = (&'a Change, Option<State>)>,
    ) -> Result<Self> {
        let (mut ids, mut lines) = (HashSet::new(), HashSet::new());
        for (change, later) in changes {
            for edit in &change.edits {
                let left = [edit.after, later].map(|it| it.and_then(State::id));
                let old = edit.before.and_then(State::id).filter(|it| !left.contains(&Some(*it)));
                let Some(old) = old else { continue };
                let mut kept = HashSet::new();
                for id in left.into_iter().flatten() {
                    kept.extend(worded_lines(&vault.get(id)?));
                }
                ids.insert(old);
                lines.extend(worded_lines(&vault.get(old)?).iter().filter(|it| !kept.contains(it)));
            }
        }
        Ok(Self { ids, lines })
    }

    /// How much of a file comes from them, from 0 to 1.
    pub fn share_of(&self, vault: &Vault, state: Option<State>) -> Result<f64> {
        match state.and_then(State::id) {
            Some(id) if self.ids.contains(&id) => Ok(1.0),
            Some(id) if !self.lines.is_empty() => {
                let own = worded_lines(&vault.get(id)?);
                let shared = own.iter().filter(|it| self.lines.contains(it)).count();
                Ok(shared as f64 / own.len().max(1) as f64)
            }
            _ => Ok(0.0),
        }
    }
}

fn worded_lines(bytes: &[u8]) -> Vec<Id> {
    let has_words =
        |line: &&[u8]| line.iter().any(|it| !it.is_ascii() || it.is_ascii_alphanumeric());
    let lines = Lines::of(bytes).map(|it| it.lines).unwrap_or_default();
    lines.into_iter().filter(has_words).map(|it| Id::of(it.trim_ascii())).collect()
}

impl Body {
    /// A new file that is older than the turn was moved here. Unless it comes from a file that
    /// the undo brings back, this may be its only copy.
    pub(crate) fn doubt_older(&mut self, vault: &Vault, root: &Path, begun: i64) -> Result<()> {
        let begun = SystemTime::UNIX_EPOCH + Duration::from_millis(begun as u64) - LAG;
        let is_older = |change: &Change| {
            let found = change.path.unresolved(root).symlink_metadata();
            let times = found.iter().flat_map(|it| [it.created(), it.modified()]);
            times.flatten().any(|time| time < begun)
        };
        let added = |it: &Change| it.edits.last().filter(|_| it.edits[0].before.is_none())?.after;
        let older: Vec<_> = (self.changes.iter().enumerate())
            .filter(|(_, it)| it.origin == Origin::Unreported)
            .filter(|(_, it)| added(it).is_some_and(|new| !new.is_folder()) && is_older(it))
            .map(|(index, it)| (index, added(it)))
            .collect();
        if older.is_empty() {
            return Ok(());
        }
        let removed = Removed::by(vault, self.changes.iter().map(|it| (it, None)))?;
        for (index, state) in older {
            if removed.share_of(vault, state)? < 0.5 {
                self.changes[index].doubt(Origin::Older);
            }
        }
        Ok(())
    }

    /// Moving a repository's files back would part them from its `.git`.
    pub(crate) fn doubt_moved_repositories(&mut self, root: &Path) {
        let internal = self.uncovered.iter().filter(|it| it.why == Gap::Internal);
        let (came, went): (Vec<_>, Vec<_>) =
            internal.map(|it| Path::new(&it.path)).partition(|it| root.join(it).exists());
        if came.is_empty() || went.is_empty() {
            return;
        }
        let folders: Vec<_> = came.iter().chain(&went).filter_map(|it| it.parent()).collect();
        for change in &mut self.changes {
            if folders.iter().any(|it| Path::new(&change.path.readable()).starts_with(it)) {
                change.doubt(Origin::Repository);
            }
        }
    }
}

impl Change {
    fn doubt(&mut self, origin: Origin) {
        self.origin = self.origin.max(origin);
    }
}
