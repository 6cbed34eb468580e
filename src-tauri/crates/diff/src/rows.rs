//! Lays a diff out as rows on screen. Only the rows that a client asks for get their text.

use std::ops::Range;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::highlight::{DiffLine, highlighted_pair, plain_line};
use crate::lines::{FileLines, LineChange};

/// How many unchanged lines are shown before and after a hunk.
pub const CONTEXT_LINES: usize = 3;
/// The time for highlighting words in all the lines of one page.
const HIGHLIGHT_TIME_LIMIT: Duration = Duration::from_millis(100);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, TS)]
pub struct Layout {
    pub side_by_side: bool,
    /// Every unchanged line is shown, not only the context of each hunk.
    pub whole: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum DiffRow {
    Hunk {
        index: usize,
        line: usize,
    },
    Same {
        old: usize,
        new: DiffLine,
    },
    /// In the unified layout, a changed row has only one side.
    Changed {
        old: Option<DiffLine>,
        new: Option<DiffLine>,
    },
}

/// A row without its text. `old` and `new` are indices of lines.
#[derive(Clone, Copy)]
enum RowOutline {
    HunkHeader { index: usize, new: usize },
    Same { old: usize, new: usize },
    Changed { old: Option<usize>, new: Option<usize>, shown: ShownSides },
}

/// Which lines a changed row shows. A line that is not shown still serves for highlighting.
#[derive(Clone, Copy, PartialEq, Eq)]
enum ShownSides {
    Old,
    New,
    Both,
}

/// All the rows of a diff in one layout.
pub struct DiffOutline {
    rows: Vec<RowOutline>,
    /// The index of the first old line that hasn't been laid out.
    old_next: usize,
    /// The index of the first new line that hasn't been laid out.
    new_next: usize,
}

impl DiffOutline {
    pub fn new<'a>(
        hunks: impl Iterator<Item = &'a [LineChange]>,
        old_line_count: usize,
        layout: Layout,
    ) -> Self {
        let mut outline = Self { rows: Vec::new(), old_next: 0, new_next: 0 };
        for (index, hunk) in hunks.enumerate() {
            let first = &hunk[0];
            outline.pass_unchanged(first.old.start.saturating_sub(CONTEXT_LINES), layout.whole);
            outline.rows.push(RowOutline::HunkHeader { index, new: first.new.start });
            for change in hunk {
                outline.pass_unchanged(change.old.start, true);
                outline.add_change(change, layout);
            }
            outline.pass_unchanged(old_line_count.min(outline.old_next + CONTEXT_LINES), true);
        }
        outline.pass_unchanged(old_line_count, layout.whole);
        outline
    }

    pub fn row_count(&self) -> usize {
        self.rows.len()
    }

    /// The row at which each hunk begins.
    pub fn hunk_rows(&self) -> Vec<usize> {
        let is_header = |row: &usize| matches!(self.rows[*row], RowOutline::HunkHeader { .. });
        (0..self.rows.len()).filter(is_header).collect()
    }

    /// Fills in the text of the rows in `wanted`, as far as they exist.
    pub fn render(
        &self,
        old: &FileLines<'_>,
        new: &FileLines<'_>,
        wanted: Range<usize>,
    ) -> Vec<DiffRow> {
        let deadline = Instant::now() + HIGHLIGHT_TIME_LIMIT;
        let rows = self.rows.iter().skip(wanted.start).take(wanted.len());
        rows.map(|row| render_row(*row, old, new, deadline)).collect()
    }

    /// Moves on to the old line at `old_end`, over lines that are equal on both sides.
    fn pass_unchanged(&mut self, old_end: usize, is_shown: bool) {
        if is_shown {
            let pairs = (self.old_next..old_end).zip(self.new_next..);
            self.rows.extend(pairs.map(|(old, new)| RowOutline::Same { old, new }));
        }
        self.new_next = self.new_next + old_end - self.old_next;
        self.old_next = old_end;
    }

    fn add_change(&mut self, change: &LineChange, layout: Layout) {
        let rows = |count: usize, shown: ShownSides| {
            (0..count).map(move |offset| RowOutline::Changed {
                old: change.old.clone().nth(offset),
                new: change.new.clone().nth(offset),
                shown,
            })
        };
        if layout.side_by_side {
            self.rows.extend(rows(change.old.len().max(change.new.len()), ShownSides::Both));
        } else {
            self.rows.extend(rows(change.old.len(), ShownSides::Old));
            self.rows.extend(rows(change.new.len(), ShownSides::New));
        }
        self.old_next = change.old.end;
        self.new_next = change.new.end;
    }
}

fn render_row(
    row: RowOutline,
    old_file: &FileLines<'_>,
    new_file: &FileLines<'_>,
    deadline: Instant,
) -> DiffRow {
    match row {
        RowOutline::HunkHeader { index, new } => DiffRow::Hunk { index, line: new + 1 },
        RowOutline::Same { old, new } => {
            DiffRow::Same { old: old + 1, new: plain_line(new_file, new) }
        }
        RowOutline::Changed { old: Some(old), new: Some(new), shown } => {
            let (old, new) = highlighted_pair(old_file, old, new_file, new, deadline);
            DiffRow::Changed {
                old: (shown != ShownSides::New).then_some(old),
                new: (shown != ShownSides::Old).then_some(new),
            }
        }
        // A line without a counterpart is always on the side that its row shows.
        RowOutline::Changed { old, new, .. } => DiffRow::Changed {
            old: old.map(|index| plain_line(old_file, index)),
            new: new.map(|index| plain_line(new_file, index)),
        },
    }
}
