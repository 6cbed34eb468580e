//! The changes of one or more records as the user sees them: one item a file, with renames paired.

use std::collections::{BTreeMap, HashMap};

use sightline_diff::{Id, State, Way, counts};
use sightline_model::{ChangeKind, ChangedFile, ProjectPath, Result};

use crate::merge::Edit;
use crate::records::Change;
use crate::vault::Vault;

pub struct Item {
    pub change: Change,
    pub from: Option<ProjectPath>,
}

impl Item {
    /// `changes` are in the order in which they were made.
    pub fn all(vault: &Vault, changes: impl IntoIterator<Item = Change>) -> Result<Vec<Self>> {
        let mut by_path: BTreeMap<ProjectPath, Vec<Change>> = BTreeMap::new();
        changes.into_iter().for_each(|it| by_path.entry(it.path.clone()).or_default().push(it));
        let mut items = Vec::new();
        for mut earlier in by_path.into_values() {
            let Some(mut change) = earlier.pop() else { continue };
            if let Some(first) = earlier.iter().find(|it| it.journals.is_some()) {
                // A database goes back as a whole, to how it was before the first of them.
                change.edits = vec![Edit {
                    before: span(&first.edits).before,
                    after: span(&change.edits).after,
                }];
                change.journals.clone_from(&first.journals);
            } else if !earlier.is_empty() {
                earlier.push(change.clone());
                let edits = earlier.iter().flat_map(|it| it.edits.clone());
                change.edits = joined(vault, edits.collect())?;
                change.lines = line_counts(vault, &change.edits)?;
                change.origin = earlier.iter().map(|it| it.origin).fold(change.origin, Ord::max);
                change.secret = earlier.iter().any(|it| it.secret);
            }
            if !change.edits.is_empty() {
                items.push(Self { change, from: None });
            }
        }
        pair_renames(&mut items, true);
        pair_renames(&mut items, false);
        Ok(items)
    }

    /// From before the first edit to after the last.
    pub fn span(&self) -> Edit {
        span(&self.change.edits)
    }

    pub fn paths(&self) -> impl Iterator<Item = &ProjectPath> {
        std::iter::once(&self.change.path).chain(&self.from)
    }

    /// What `edit`, which is this item's or its reversal, does to the file.
    pub fn kind_of(&self, edit: Edit) -> ChangeKind {
        match edit.kind() {
            _ if self.from.is_some() => ChangeKind::Renamed,
            // Only a database's journal may have changed.
            ChangeKind::Mode if self.change.journals.is_some() => ChangeKind::Modified,
            kind => kind,
        }
    }

    pub fn shown(&self) -> ChangedFile {
        let (Change { path, lines, origin, undone, .. }, span) = (&self.change, self.span());
        ChangedFile {
            path: path.clone(),
            from: self.from.clone(),
            kind: self.kind_of(span),
            folder: span.after.or(span.before).is_some_and(State::is_folder),
            lines: *lines,
            origin: Some(*origin),
            undone: *undone,
        }
    }
}

impl Edit {
    pub fn kind(self) -> ChangeKind {
        match (self.before, self.after) {
            (None, _) => ChangeKind::Added,
            (_, None) => ChangeKind::Deleted,
            (Some(a), Some(b)) if a.id() == b.id() && a.mode().zip(b.mode()).is_some() => {
                ChangeKind::Mode
            }
            _ => ChangeKind::Modified,
        }
    }
}

/// A file that went, and one with the same bytes that came.
fn pair_renames(items: &mut Vec<Item>, same_name: bool) {
    let key = |item: &Item, state: State| {
        let name = if same_name { item.change.path.name() } else { "" };
        let is_link = matches!(state, State::Link { .. });
        // That two files are both empty says nothing.
        let id = state.id().filter(|id| same_name || *id != Id::of(&[]))?;
        if item.change.journals.is_some() {
            return None;
        }
        Some((id, is_link, name.to_owned(), item.change.undone))
    };
    let mut gone: HashMap<_, Vec<usize>> = HashMap::new();
    for (index, item) in items.iter().enumerate().rev() {
        if let [Edit { before: Some(state), after: None }] = item.change.edits[..] {
            gone.entry(key(item, state)).or_default().push(index);
        }
    }
    gone.remove(&None);
    for index in 0..items.len() {
        if let [Edit { before: None, after: Some(state) }] = items[index].change.edits[..]
            && let Some(source) = gone.get_mut(&key(&items[index], state)).and_then(Vec::pop)
        {
            let Change { path, origin, .. } = items[source].change.clone();
            let was_secret = items[source].change.is_secret();
            let before = span(&std::mem::take(&mut items[source].change.edits)).before;
            let Item { change, from } = &mut items[index];
            (*from, change.edits[0].before, change.lines) = (Some(path), before, Some((0, 0)));
            change.origin = change.origin.max(origin);
            change.secret |= was_secret;
        }
    }
    items.retain(|it| !it.change.edits.is_empty());
}

fn span(edits: &[Edit]) -> Edit {
    Edit {
        before: edits.first().and_then(|it| it.before),
        after: edits.last().and_then(|it| it.after),
    }
}

/// As one edit where that can be done: what others did between them is then on both of its sides.
pub fn joined(vault: &Vault, edits: Vec<Edit>) -> Result<Vec<Edit>> {
    let mut joined: Vec<Edit> = Vec::new();
    for edit in edits {
        if let Some(last) = joined.last_mut() {
            let reversal = last.reverse(vault, edit.before, Way::KeepLater)?;
            if reversal.clash.is_none() {
                *last = Edit { before: reversal.result, after: edit.after };
                continue;
            }
        }
        joined.push(edit);
    }
    joined.retain(|it| it.before != it.after);
    Ok(joined)
}

pub fn line_counts(vault: &Vault, edits: &[Edit]) -> Result<Option<(u32, u32)>> {
    let Edit { before, after } = span(edits);
    if before.and_then(State::id).or(after.and_then(State::id)).is_none()
        || after == Some(State::Uncopied)
    {
        return Ok(None);
    }
    Ok(counts(&vault.bytes_of(before)?, &vault.bytes_of(after)?))
}
