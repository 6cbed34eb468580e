//! One file's two versions, and the hunks between them.

use std::ops::Range;
use std::path::Path;

use sightline_model::{Error, ProjectPath, Result};
use sightline_support::sha256_hex;

use crate::blob_id::BlobId;
use crate::file_state::{DiffSide, FileState};
use crate::lines::{FileLines, LineChange};
use crate::rows::{CONTEXT_LINES, DiffOutline, DiffRow, Layout};
use crate::summary::{DiffShape, SideShape};

pub struct Diff {
    path: ProjectPath,
    renamed_from: Option<ProjectPath>,
    old: DiffSide,
    new: DiffSide,
    /// The changed lines, or `None` if the file is binary, too large or secret.
    changes: Option<Vec<LineChange>>,
    is_secret: bool,
}

impl Diff {
    pub fn new(
        path: ProjectPath,
        renamed_from: Option<ProjectPath>,
        old: DiffSide,
        new: DiffSide,
    ) -> Self {
        let mut diff = Self { path, renamed_from, old, new, changes: None, is_secret: false };
        diff.changes = diff.lines().map(|(old, new)| old.changes_to(&new));
        diff
    }

    /// A diff of a secret file, which can be reverted but never shows its lines.
    pub fn of_secret(
        path: ProjectPath,
        renamed_from: Option<ProjectPath>,
        old: DiffSide,
        new: DiffSide,
    ) -> Self {
        Self { path, renamed_from, old, new, changes: None, is_secret: true }
    }

    pub fn path(&self) -> &ProjectPath {
        &self.path
    }

    pub fn renamed_from(&self) -> Option<&ProjectPath> {
        self.renamed_from.as_ref()
    }

    pub fn old_side(&self) -> &DiffSide {
        &self.old
    }

    pub fn new_side(&self) -> &DiffSide {
        &self.new
    }

    pub fn is_secret(&self) -> bool {
        self.is_secret
    }

    /// A digest that is equal for two diffs of the same paths and versions.
    pub fn id(&self) -> String {
        let states = [&self.old, &self.new].map(|side| side.as_ref().map(|(state, _)| *state));
        let identity = (&self.path, &self.renamed_from, states, self.is_secret);
        sha256_hex(format!("{identity:?}").as_bytes())
    }

    pub fn shape(&self, layout: Layout) -> DiffShape {
        let (old_line_count, new_line_count) =
            self.lines().map_or((0, 0), |(old, new)| (old.all().len(), new.all().len()));
        let outline = DiffOutline::new(self.hunks(), old_line_count, layout);
        DiffShape {
            from: self.renamed_from.clone(),
            before: self.old.as_ref().map(SideShape::of),
            after: self.new.as_ref().map(SideShape::of),
            binary: self.changes.is_none(),
            secret: self.is_secret,
            added: self.hunks().flatten().map(|change| change.new.len()).sum(),
            removed: self.hunks().flatten().map(|change| change.old.len()).sum(),
            row_count: outline.row_count(),
            last_line: old_line_count.max(new_line_count),
            hunks: outline.hunk_rows(),
        }
    }

    /// The rows at the indices `wanted`, as far as they exist.
    pub fn rows(&self, layout: Layout, wanted: Range<usize>) -> Vec<DiffRow> {
        let Some((old, new)) = self.lines() else { return Vec::new() };
        DiffOutline::new(self.hunks(), old.all().len(), layout).render(&old, &new, wanted)
    }

    /// The new version with the hunk at index `hunk` reverted. That is the whole old version if
    /// `hunk` is `None`, or if the versions aren't two text files of one encoding.
    pub fn reverted(&self, hunk: Option<usize>) -> Result<DiffSide> {
        let (
            Some(index),
            Some((FileState::File { .. }, _)),
            Some((FileState::File { mode, .. }, _)),
            Some((old, new)),
        ) = (hunk, &self.old, &self.new, self.lines())
        else {
            return Ok(self.old.clone());
        };
        if !old.has_same_encoding(&new) {
            return Ok(self.old.clone());
        }
        let ends = self.hunks().nth(index).and_then(|hunk| hunk.first().zip(hunk.last()));
        let (first, last) = ends.ok_or(Error::DiffGone)?;
        let parts = [
            &[new.byte_order_mark()][..],
            &new.all()[..first.new.start],
            &old.all()[first.old.start..last.old.end],
            &new.all()[last.new.end..],
        ];
        let bytes = parts.concat().concat();
        Ok(Some((FileState::File { id: BlobId::of(&bytes), mode: *mode }, bytes)))
    }

    /// The indices of the hunks that the file in the project at `root` doesn't have, because they
    /// were reverted or undone. If the file can't be read, none counts as missing.
    pub fn hunks_missing_in(&self, root: &Path) -> Vec<usize> {
        let Ok(mut current) = FileState::at(root, &self.path) else { return Vec::new() };
        // Undoing a rename takes the file back to its old path.
        if current.is_none()
            && let Some(old_path) = &self.renamed_from
        {
            current = FileState::at(root, old_path).ok().flatten();
        }
        if current.is_none() && self.old.is_none() {
            return (0..self.hunks().count()).collect();
        }
        let (Some((old, _)), Some(_), Some((_, content))) = (self.lines(), &self.old, &current)
        else {
            return Vec::new();
        };
        let Some(current) = FileLines::of(content) else { return Vec::new() };

        let on_disk = old.changes_to(&current);
        let is_on_disk = |change: &LineChange| {
            let first = on_disk.partition_point(|other| other.old.end < change.old.start);
            on_disk.get(first).is_some_and(|other| other.old.start <= change.old.end)
        };
        self.hunks()
            .enumerate()
            .filter(|(_, hunk)| !hunk.iter().any(is_on_disk))
            .map(|(index, _)| index)
            .collect()
    }

    /// The lines of the old and the new version, or `None` if the diff has no lines to show.
    fn lines(&self) -> Option<(FileLines<'_>, FileLines<'_>)> {
        if self.is_secret || matches!(self.new, Some((FileState::TooLarge, _))) {
            return None;
        }
        FileLines::of(content_of(&self.old)).zip(FileLines::of(content_of(&self.new)))
    }

    /// Groups the changes into hunks. Changes whose context lines meet are one hunk.
    fn hunks(&self) -> impl Iterator<Item = &[LineChange]> {
        let changes = self.changes.as_deref().unwrap_or_default();
        changes.chunk_by(|earlier, later| later.old.start - earlier.old.end <= 2 * CONTEXT_LINES)
    }
}

fn content_of(side: &DiffSide) -> &[u8] {
    side.as_ref().map_or(&[], |(_, content)| content)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::highlight::DiffLine;

    fn diff_of_texts(old: &str, new: &str) -> Diff {
        let side = |text: &str| {
            Some((FileState::File { id: BlobId::of(text.as_bytes()), mode: 0 }, text.into()))
        };
        Diff::new(Default::default(), None, side(old), side(new))
    }

    #[test]
    fn what_differs_within_a_line_is_highlighted() {
        let diff = diff_of_texts("let total = 1;\r\nsame\r\n", "let sum = 1;\r\nsame\n");
        let rows = diff.rows(Layout { side_by_side: true, whole: false }, 1..3);

        let sides = |row: &DiffRow| match row.clone() {
            DiffRow::Changed { old: Some(old), new: Some(new) } => {
                [old, new].map(|line| (line.pieces.join("|"), line.ending))
            }
            other => panic!("{other:?}"),
        };
        assert_eq!(
            sides(&rows[0]),
            [("let |total| = 1;".into(), None), ("let |sum| = 1;".into(), None)]
        );
        assert_eq!(sides(&rows[1]), [("same".into(), Some("crlf")), ("same".into(), Some("lf"))]);
    }

    proptest! {
        #![proptest_config(sightline_test_support::seeded())]

        #[test]
        fn the_rows_of_a_whole_file_contain_both_versions(
            old in "([a-c]( x)?\n){0,30}", new in "([a-d]( y)?\n){0,30}", side_by_side: bool,
        ) {
            let diff = diff_of_texts(&old, &new);
            let layout = Layout { side_by_side, whole: true };
            let mut texts = [String::new(), String::new()];
            for row in diff.rows(layout, 0..diff.shape(layout).row_count) {
                let sides = match row {
                    DiffRow::Hunk { .. } => [None, None],
                    DiffRow::Same { old, new } => {
                        [Some(DiffLine { number: old, ..new.clone() }), Some(new)]
                    }
                    DiffRow::Changed { old, new } => [old, new],
                };
                for (text, line) in texts.iter_mut().zip(sides) {
                    let Some(line) = line else { continue };
                    *text += &(line.pieces.concat() + "\n");
                    prop_assert_eq!(line.number, text.lines().count());
                }
            }
            prop_assert_eq!(texts, [old, new]);
        }
    }
}
