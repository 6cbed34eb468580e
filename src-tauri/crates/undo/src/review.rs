//! The lists and diffs of what turns changed.

use std::path::Path;

use sightline_diff::{Diff, Side, State, Way};
use sightline_model::{ChangeList, Error, ProjectPath, RecordId, Result, ThreadId};

use crate::history::History;
use crate::item::Item;
use crate::merge::Edit;
use crate::plan::Planner;
use crate::records::{self, Body, RecordSummary};

impl History {
    /// The oldest first.
    pub fn records_of(&self, thread: &ThreadId) -> Result<Vec<RecordSummary>> {
        match self.vault.exists() {
            true => self.vault.run(|db| records::of_thread(db, thread)),
            false => Ok(Vec::new()),
        }
    }

    /// One turn lists what is undone too. Several come to what still stands.
    pub fn list(&self, turns: &[RecordId], with_undone: bool) -> Result<ChangeList> {
        self.list_of(self.body_of(turns, with_undone)?)
    }

    pub(crate) fn list_of(&self, body: Body) -> Result<ChangeList> {
        let items = Item::all(&self.vault, body.changes)?;
        let files = items.iter().filter(|it| !it.change.implied).map(Item::shown);
        Ok(ChangeList::new(files.collect(), body.uncovered))
    }

    pub fn diff(&self, turns: &[RecordId], with_undone: bool, path: &ProjectPath) -> Result<Diff> {
        let mut changes = self.body_of(turns, with_undone)?.changes;
        // Only a file that came or went can be the other half of a rename.
        let may_pair = |edit: &Edit| edit.before.is_none() || edit.after.is_none();
        changes.retain(|it| it.path == *path || it.edits.iter().any(may_pair));
        let item = find(Item::all(&self.vault, changes)?, path)?;
        self.diff_of(item.span(), item)
    }

    /// What undoing would do to one file.
    pub fn diff_of_undo(
        &self,
        root: &Path,
        records: &[RecordId],
        path: &ProjectPath,
        way: Way,
    ) -> Result<Diff> {
        let item = find(self.standing(records)?.0, path)?;
        self.diff_of(Planner { vault: &self.vault, root }.reverse(&item, way)?.edit, item)
    }

    fn diff_of(&self, edit: Edit, item: Item) -> Result<Diff> {
        let side =
            |state: Option<State>| Result::<Side>::Ok(state.zip(Some(self.vault.bytes_of(state)?)));
        let make = if item.change.is_secret() { Diff::of_secret } else { Diff::new };
        Ok(make(item.change.path, item.from, side(edit.before)?, side(edit.after)?))
    }

    fn body_of(&self, turns: &[RecordId], with_undone: bool) -> Result<Body> {
        let mut all = Body::default();
        for turn in turns {
            let (_, body) = self.vault.run(|db| records::get(db, *turn))?;
            all.changes.extend(body.changes.into_iter().filter(|it| with_undone || !it.undone));
            all.uncovered.extend(body.uncovered);
        }
        let mut seen = std::collections::HashSet::new();
        all.uncovered.retain(|it| seen.insert(it.path.clone()));
        Ok(all)
    }
}

fn find(items: Vec<Item>, path: &ProjectPath) -> Result<Item> {
    let found = items.into_iter().find(|it| it.change.path == *path);
    found.ok_or_else(|| Error::NotChanged { path: path.readable() })
}
