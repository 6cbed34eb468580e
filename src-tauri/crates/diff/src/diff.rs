//! One file's two versions, and the hunks between them.

use std::ops::Range;
use std::path::Path;

use serde::{Deserialize, Serialize};
use sightline_model::{Error, ProjectPath, Result};
use sightline_support::sha256_hex;
use ts_rs::TS;

use crate::lines::{Hunk, Lines};
use crate::state::{Id, State};

/// Unchanged lines around a hunk. Changes that share them are one hunk.
pub const CONTEXT: usize = 3;

/// What was at the path, with its bytes.
pub type Side = Option<(State, Vec<u8>)>;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, TS)]
pub struct Layout {
    pub side_by_side: bool,
    /// With every unchanged line.
    pub whole: bool,
}

/// What there is to say of a diff, apart from its lines.
#[derive(Debug, Clone, Serialize, TS)]
pub struct DiffShape {
    pub from: Option<ProjectPath>,
    pub before: Option<SideShape>,
    pub after: Option<SideShape>,
    pub binary: bool,
    /// Its lines are withheld.
    pub secret: bool,
    pub added: usize,
    pub removed: usize,
    pub row_count: usize,
    /// The highest number that a line has.
    pub last_line: usize,
    /// The row at which each hunk begins.
    pub hunks: Vec<usize>,
}

#[derive(Debug, Clone, Serialize, TS)]
pub struct SideShape {
    #[ts(type = "\"file\" | \"link\" | \"folder\" | \"large\"")]
    pub kind: &'static str,
    pub bytes: usize,
    /// In octal.
    pub mode: Option<String>,
    /// That of its byte order mark.
    pub encoding: Option<&'static str>,
}

pub struct Diff {
    pub path: ProjectPath,
    pub from: Option<ProjectPath>,
    pub old: Side,
    pub new: Side,
    /// `None` for a binary file.
    pub changes: Option<Vec<Hunk>>,
    /// It is made of a secret file's copies, and has no lines.
    pub is_secret: bool,
}

impl Diff {
    pub fn new(path: ProjectPath, from: Option<ProjectPath>, old: Side, new: Side) -> Self {
        let mut diff = Self { path, from, old, new, changes: None, is_secret: false };
        diff.changes = diff.lines().map(|(old, new)| old.hunks_to(&new));
        diff
    }

    pub fn of_secret(path: ProjectPath, from: Option<ProjectPath>, old: Side, new: Side) -> Self {
        Self { path, from, old, new, changes: None, is_secret: true }
    }

    pub fn id(&self) -> String {
        let states = [&self.old, &self.new].map(|side| side.as_ref().map(|it| it.0));
        sha256_hex(format!("{:?}", (&self.path, &self.from, states, self.is_secret)).as_bytes())
    }

    pub fn lines(&self) -> Option<(Lines<'_>, Lines<'_>)> {
        if self.is_secret || matches!(self.new, Some((State::Uncopied, _))) {
            return None;
        }
        Lines::of(bytes_of(&self.old)).zip(Lines::of(bytes_of(&self.new)))
    }

    /// Each is a run of changes.
    pub fn hunks(&self) -> impl Iterator<Item = &[Hunk]> {
        let changes = self.changes.as_deref().unwrap_or_default();
        changes.chunk_by(|a, b| b.old.start - a.old.end <= 2 * CONTEXT)
    }

    pub fn shape(&self, layout: Layout) -> DiffShape {
        let side = |side: &Side| {
            side.as_ref().map(|(state, bytes)| SideShape {
                kind: match state {
                    State::File { .. } => "file",
                    State::Uncopied => "large",
                    State::Link { .. } => "link",
                    State::Folder { .. } => "folder",
                },
                bytes: bytes.len(),
                mode: state.mode().map(|mode| format!("{mode:o}")),
                encoding: encoding_rs::Encoding::for_bom(bytes).map(|it| it.0.name()),
            })
        };
        let sum = |side: fn(&Hunk) -> &Range<usize>| {
            self.hunks().flatten().map(|it| side(it).len()).sum()
        };
        let (row_count, hunks) = self.outline(layout);
        DiffShape {
            from: self.from.clone(),
            before: side(&self.old),
            after: side(&self.new),
            binary: self.changes.is_none(),
            secret: self.is_secret,
            added: sum(|it| &it.new),
            removed: sum(|it| &it.old),
            row_count,
            last_line: self.lines().map_or(0, |(old, new)| old.lines.len().max(new.lines.len())),
            hunks,
        }
    }

    /// The new version with one hunk, or all, as in the old.
    pub fn without(&self, hunk: Option<usize>) -> Result<Side> {
        let (
            Some(index),
            Some((State::File { .. }, _)),
            Some((State::File { mode, .. }, _)),
            Some((old, new)),
        ) = (hunk, &self.old, &self.new, self.lines())
        else {
            return Ok(self.old.clone());
        };
        if old.encoding != new.encoding {
            return Ok(self.old.clone());
        }
        let run = self.hunks().nth(index).and_then(|run| run.first().zip(run.last()));
        let (first, last) = run.ok_or(Error::DiffGone)?;
        let parts = [
            &[new.mark][..],
            &new.lines[..first.new.start],
            &old.lines[first.old.start..last.old.end],
            &new.lines[last.new.end..],
        ];
        let bytes = parts.concat().concat();
        Ok(Some((State::File { id: Id::of(&bytes), mode: *mode }, bytes)))
    }
}

fn bytes_of(side: &Side) -> &[u8] {
    side.as_ref().map_or(&[], |it| &it.1)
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
