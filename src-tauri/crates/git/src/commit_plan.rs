//! Lists the files that can be committed, and says which of them the user should look at first.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use serde::Serialize;
use sightline_diff::MAX_FILE_MEBIBYTES;
use sightline_model::{ChangeKind, ChangedFile, Error, ProjectPath, Result};
use sightline_risk::is_secret_path;
use sightline_support::blocking;
use ts_rs::TS;

use crate::cli::GitCli;
use crate::markers;
use crate::paths::{path_from_bytes, project_path};
use crate::status_entry::{self, StatusEntry};
use crate::uncommitted::{changed_file, changed_files};

/// The references that name the other side of a merge, a cherry-pick or a revert that is under way.
const OTHER_SIDES: [&str; 3] = ["MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD"];
/// How many untracked files are read. The rest are judged only by their names.
const MAX_UNTRACKED_FILES_READ: usize = 2000;
/// A new file larger than this isn't searched for tokens.
const MAX_SEARCHED_BYTES: u64 = 1 << 20;

/// The files that can be committed.
#[derive(Debug, Clone, Serialize, TS)]
pub struct CommitPlan {
    pub files: Vec<CommitFile>,
    /// The commit concludes a merge, a cherry-pick or a revert, so it takes every tracked file.
    pub concludes: bool,
}

#[derive(Debug, Clone, Serialize, TS)]
pub struct CommitFile {
    pub file: ChangedFile,
    /// The reason why the file isn't ticked at first.
    pub doubt: Option<CommitDoubt>,
    /// The file's path as git spells it.
    #[serde(skip)]
    #[ts(skip)]
    pub(crate) git_path: Vec<u8>,
    #[serde(skip)]
    #[ts(skip)]
    is_tracked: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum CommitDoubt {
    /// The file is new, and its name or its contents suggest that it holds secrets.
    Secret,
    /// The file still has the markers of an unresolved conflict, and can't be committed.
    Unresolved,
    /// The file has conflict markers, though git knows of no conflict.
    Markers,
    /// Git knows of a conflict in the file, and the file has no markers.
    Unmerged,
    /// The file is ignored and was removed from the index. It leaves the repository, and stays on disk.
    Forgotten,
}

impl CommitPlan {
    /// Returns the files at `paths`, or an error if they make no sound commit.
    pub(crate) fn select(&self, paths: &[ProjectPath]) -> Result<Vec<&CommitFile>> {
        let paths: BTreeSet<_> = paths.iter().collect();
        let is_chosen = |candidate: &CommitFile| paths.contains(&candidate.file.path);
        let needed =
            self.files.iter().filter(|file| is_chosen(file) || self.concludes && file.is_tracked);
        let unresolved = needed.clone().find(|it| it.doubt == Some(CommitDoubt::Unresolved));
        if let Some(unresolved) = unresolved {
            return Err(Error::CommitConflicted { path: unresolved.file.path.to_display_string() });
        }
        if let Some(left_out) = needed.clone().find(|it| !is_chosen(it)) {
            return Err(Error::CommitPartial { path: left_out.file.path.to_display_string() });
        }
        Ok(needed.collect())
    }
}

pub(crate) async fn read(git: &GitCli) -> Result<CommitPlan> {
    from_entries(git, &status_entry::in_project(git).await?).await
}

pub(crate) async fn from_entries(git: &GitCli, entries: &[StatusEntry]) -> Result<CommitPlan> {
    let mut other_sides = Vec::new();
    for side in OTHER_SIDES {
        if git.has_revision(side).await? {
            other_sides.push(side);
        }
    }
    let concludes = !other_sides.is_empty();
    let changed = changed_files(git, entries).await?;
    let mut entries_by_path: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for entry in entries {
        if let Some(path) = project_path(git, &entry.path) {
            entries_by_path.entry(path).or_default().push(entry.clone());
        }
    }
    let top = git.top().to_owned();
    let inspected = blocking(move || inspect(changed, entries_by_path, &top, concludes)).await;

    let mut files = Vec::new();
    for (mut file, marked) in inspected {
        if marked > 0 && marked > committed_markers(git, &other_sides, &file.git_path).await? {
            let is_merging =
                file.doubt == Some(CommitDoubt::Unmerged) || concludes && file.is_tracked;
            file.doubt =
                Some(if is_merging { CommitDoubt::Unresolved } else { CommitDoubt::Markers });
        }
        files.push(file);
    }
    Ok(CommitPlan { files, concludes })
}

/// The most conflicts that are marked in the file in any parent of the next commit.
async fn committed_markers(git: &GitCli, other_sides: &[&str], path: &[u8]) -> Result<usize> {
    let mut most = 0;
    for parent in [other_sides, &["HEAD"]].concat() {
        most = most.max(markers::count_at(git, parent, path).await?);
    }
    Ok(most)
}

/// Returns each file that can be committed, with the number of conflicts that are marked in it.
/// This reads the disk. A path has two entries if it was removed from the index and isn't ignored.
fn inspect(
    changed: Vec<ChangedFile>,
    entries_by_path: BTreeMap<ProjectPath, Vec<StatusEntry>>,
    top: &Path,
    concludes: bool,
) -> Vec<(CommitFile, usize)> {
    let mut changed: BTreeMap<_, _> =
        changed.into_iter().map(|file| (file.path.clone(), file)).collect();
    let mut files = Vec::new();
    let mut untracked_count = 0;
    for (path, entries) in entries_by_path {
        let entry = &entries[0];
        let on_disk = top.join(path_from_bytes(&entry.path));
        let is_tracked = entry.is_tracked();
        if !is_tracked {
            untracked_count += 1;
        }
        let may_read = is_tracked || untracked_count <= MAX_UNTRACKED_FILES_READ;
        let (file, doubt) = match changed.remove(&path) {
            _ if entries.len() == 1
                && entry.is_removed_only_from_index(top)
                && !on_disk.is_dir() =>
            {
                (changed_file(path, ChangeKind::Deleted), Some(CommitDoubt::Forgotten))
            }
            // A file in conflict is listed even if it is as in the last commit, because the other
            // side's change is then lost.
            file if entry.is_unmerged() => {
                let exists = on_disk.symlink_metadata().is_ok();
                let kind = if exists { ChangeKind::Modified } else { ChangeKind::Deleted };
                (file.unwrap_or_else(|| changed_file(path, kind)), Some(CommitDoubt::Unmerged))
            }
            Some(file) => {
                // What a merge brings is in the repository already.
                let is_new = file.kind == ChangeKind::Added && !(concludes && is_tracked);
                let is_secret = is_new
                    && (is_secret_path(&path.to_display_string())
                        || may_read && holds_token(&on_disk));
                (file, is_secret.then_some(CommitDoubt::Secret))
            }
            None => continue,
        };
        let has_contents = may_read && file.kind != ChangeKind::Deleted;
        let marked = if has_contents { markers_on_disk(&on_disk) } else { 0 };
        files.push((CommitFile { file, doubt, git_path: entry.path.clone(), is_tracked }, marked));
    }
    files
}

fn holds_token(file: &Path) -> bool {
    read_small_file(file, MAX_SEARCHED_BYTES)
        .is_some_and(|bytes| sightline_mask::contains_token(&String::from_utf8_lossy(&bytes)))
}

fn markers_on_disk(file: &Path) -> usize {
    read_small_file(file, MAX_FILE_MEBIBYTES << 20).map_or(0, |it| markers::count_in_text(&it))
}

/// Reads a regular file of at most `max_bytes`, and follows no link.
fn read_small_file(file: &Path, max_bytes: u64) -> Option<Vec<u8>> {
    let metadata = file.symlink_metadata().ok()?;
    if metadata.is_file() && metadata.len() <= max_bytes { fs::read(file).ok() } else { None }
}
