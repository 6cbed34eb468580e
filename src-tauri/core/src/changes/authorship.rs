//! Which of the differences between a turn's two snapshots are the turn's own.
//!
//! While a turn runs, a path is looked at whenever its author is known: around the user's own
//! saves, and around the edits that agents report. That cuts its history into steps with one
//! author each. A step by nobody in particular counts as the turn's, and is marked.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::item::{joined, line_counts};
use super::merge::Edit;
use super::records::Body;
use super::tree::{Difference, Folder};
use super::vault::Vault;
use super::{RecordId, State};
use crate::Result;
use crate::files::ProjectPath;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Author {
    Unknown,
    User,
    Turn(RecordId),
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Sighting {
    pub path: ProjectPath,
    pub state: Option<State>,
    /// Of whatever has changed since the path was last seen.
    pub author: Author,
    /// When that happened.
    pub during: Range<i64>,
}

/// From the surest to the least sure.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Origin {
    Reported,
    /// A command's doing, or an outside editor's.
    Unreported,
    /// A file that came, and is older than the turn.
    Older,
    /// In a repository that was moved.
    Repository,
    /// Unreported, and another chat's turn ran then.
    Contested,
    /// Unreported, and the app may not have been running then.
    Unwatched,
}

/// What a record did to one path.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Change {
    pub path: ProjectPath,
    /// More than one where someone else's edit came between, and overlaps them.
    pub edits: Vec<Edit>,
    pub origin: Origin,
    /// Added and removed.
    pub lines: Option<(u32, u32)>,
    /// A folder that came or went with what is in it. It isn't listed.
    pub implied: bool,
    pub undone: bool,
}

pub struct Evidence<'a> {
    pub turn: RecordId,
    pub before: &'a Folder,
    pub after: &'a Folder,
    /// In order.
    pub sightings: Vec<Sighting>,
    /// When other chats' turns ran in the same files.
    pub others: Vec<Range<i64>>,
    /// From the last snapshot before `after`, to `after`.
    pub last_stretch: Range<i64>,
    /// The app ended in that stretch.
    pub cut: bool,
}

impl Evidence<'_> {
    pub fn weigh(&self, vault: &Vault) -> Result<Body> {
        let Difference { changed, uncovered } = self.before.compare(self.after);
        let mut seen: BTreeMap<_, Vec<_>> = changed.keys().map(|it| (it, Vec::new())).collect();
        self.sightings.iter().for_each(|it| seen.entry(&it.path).or_default().push(it));

        let mut changes = Vec::new();
        for (path, sightings) in seen {
            let (Ok(first), Ok(last)) = (self.before.state_at(path), self.after.state_at(path))
            else {
                continue;
            };
            let steps = sightings.iter().map(|it| (it.state, self.origin(it.author, &it.during)));
            let closing = match self.cut {
                true => Some(Origin::Unwatched),
                false => self.origin(Author::Unknown, &self.last_stretch),
            };
            let (mut edits, mut origin, mut before) = (Vec::new(), Origin::Reported, first);
            for (after, own) in steps.chain([(last, closing)]) {
                if let Some(own) = own.filter(|_| before != after) {
                    edits.push(Edit { before, after });
                    origin = origin.max(own);
                }
                before = after;
            }
            let edits = joined(vault, edits)?;
            if !edits.is_empty() {
                let implied = (first.is_none() && self.after.has_entries_in(path))
                    || (last.is_none() && self.before.has_entries_in(path));
                let (path, lines) = (path.clone(), line_counts(vault, &edits)?);
                changes.push(Change { path, edits, origin, lines, implied, undone: false });
            }
        }

        let listed = changes.iter().filter(|it| !it.implied);
        let needed: BTreeSet<_> = listed.flat_map(|it| it.path.ancestors()).collect();
        changes.retain(|it| needed.contains(&it.path));
        Ok(Body { changes, uncovered })
    }

    /// `None` for a step that is someone else's.
    fn origin(&self, author: Author, during: &Range<i64>) -> Option<Origin> {
        let meets = |other: &Range<i64>| other.start < during.end && during.start < other.end;
        match author {
            Author::Turn(turn) if turn == self.turn => Some(Origin::Reported),
            Author::Turn(_) | Author::User => None,
            Author::Unknown if self.others.iter().any(meets) => Some(Origin::Contested),
            Author::Unknown => Some(Origin::Unreported),
        }
    }
}
