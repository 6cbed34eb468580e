//! Lists the files in which a project differs from its last commit, with their line counts.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use sightline_diff::{FileState, count_changed_lines};
use sightline_model::{ChangeKind, ChangeList, ChangedFile, ProjectPath, Result};
use sightline_support::blocking;

use crate::cli::GitCli;
use crate::index;
use crate::paths::{project_path, records};
use crate::status_entry::{self, StatusEntry};

/// How many untracked files are read to count their lines, which git doesn't do for them.
const MAX_NEW_FILES_COUNTED: usize = 500;

pub(crate) async fn list(git: &GitCli) -> Result<ChangeList> {
    let files = changed_files(git, &status_entry::in_project(git).await?).await?;
    Ok(ChangeList::new(files, Vec::new()))
}

/// Lists the files that differ on disk from the last commit, whatever is staged.
pub(crate) async fn changed_files(
    git: &GitCli,
    entries: &[StatusEntry],
) -> Result<Vec<ChangedFile>> {
    match index::corrected(git, entries).await? {
        Some(corrected) => {
            let entries = status_entry::in_project(&corrected.git).await?;
            with_line_counts(&corrected.git, &entries).await
        }
        None => with_line_counts(git, entries).await,
    }
}

pub(crate) fn changed_file(path: ProjectPath, kind: ChangeKind) -> ChangedFile {
    ChangedFile { path, from: None, kind, folder: false, lines: None, origin: None, undone: false }
}

async fn with_line_counts(git: &GitCli, entries: &[StatusEntry]) -> Result<Vec<ChangedFile>> {
    let args = [
        "diff-index",
        "--numstat",
        "-z",
        "--no-renames",
        "--ignore-submodules=dirty",
        "HEAD",
        "--",
        ".",
    ];
    let numstat =
        if git.has_revision("HEAD").await? { git.query(&args).await? } else { Vec::new() };
    let line_counts: HashMap<_, _> = records(&numstat).filter_map(parse_numstat).collect();

    let mut files = BTreeMap::new();
    for entry in entries {
        let Some(path) = project_path(git, &entry.path) else { continue };
        let kind = match entry.status {
            [b'?' | b'A', _] | [_, b'A'] => ChangeKind::Added,
            [b'D', _] | [_, b'D'] => ChangeKind::Deleted,
            _ => ChangeKind::Modified,
        };
        let file = ChangedFile {
            folder: entry.path.ends_with(b"/"),
            lines: line_counts.get(&entry.path[..]).copied(),
            ..changed_file(path.clone(), kind)
        };
        files.entry(path).or_insert(file);
    }
    let root = git.root().to_owned();
    Ok(blocking(move || count_new_files(&root, files.into_values().collect())).await)
}

/// Reads a path with its added and removed lines. A binary file has no counts, and gives `None`.
fn parse_numstat(record: &[u8]) -> Option<(&[u8], (u32, u32))> {
    let number = |field: &[u8]| str::from_utf8(field).ok()?.parse().ok();
    let mut fields = record.splitn(3, |byte| *byte == b'\t');
    let added = number(fields.next()?)?;
    let removed = number(fields.next()?)?;
    Some((fields.next()?, (added, removed)))
}

/// Fills in the line counts of untracked files. This reads the disk.
fn count_new_files(root: &Path, mut files: Vec<ChangedFile>) -> Vec<ChangedFile> {
    let uncounted = files
        .iter_mut()
        .filter(|file| file.kind == ChangeKind::Added && file.lines.is_none() && !file.folder);
    for file in uncounted.take(MAX_NEW_FILES_COUNTED) {
        if let Ok(Some((_, bytes))) = FileState::at(root, &file.path) {
            file.lines = count_changed_lines(&[], &bytes);
        }
    }
    files
}
