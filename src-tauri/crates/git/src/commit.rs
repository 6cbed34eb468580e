//! Commits the chosen files as they are on disk. Whatever else is staged stays staged.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use serde::Serialize;
use sightline_diff::MAX_FILE_MEBIBYTES;
use sightline_model::{ChangeKind, ChangedFile, Error, ProjectPath, Result};
use sightline_risk::holds_secrets;
use sightline_support::blocking;
use ts_rs::TS;

use crate::index::Unclean;
use crate::job::Console;
use crate::journal::{INDEX, Journal, MESSAGE, PATHS, Work};
use crate::markers::conflicts_in;
use crate::program::{Git, failed, literal_paths, path_from, pathspec};
use crate::uncommitted::changed_file;

/// Each names the other side of something that the next commit concludes.
const OTHER_SIDES: [&str; 3] = ["MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD"];
/// So many of the files that git doesn't track are looked into. All are judged by their names.
const NEW_FILES_READ: usize = 2000;
/// A larger new file isn't searched for tokens.
const MAX_SEARCHED_BYTES: u64 = 1 << 20;

/// What can be committed.
#[derive(Debug, Clone, Serialize, TS)]
pub struct CommitPlan {
    pub files: Vec<CommitFile>,
    /// The commit concludes a merge, a cherry-pick or a revert, so it takes every tracked file.
    pub concludes: bool,
}

#[derive(Debug, Clone, Serialize, TS)]
pub struct CommitFile {
    pub file: ChangedFile,
    /// Why it isn't ticked at first.
    pub doubt: Option<CommitDoubt>,
    /// As git spells it.
    #[serde(skip)]
    #[ts(skip)]
    spelling: Vec<u8>,
    #[serde(skip)]
    #[ts(skip)]
    is_tracked: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum CommitDoubt {
    /// It is new, and is a kind of file that holds secrets.
    Secret,
    /// It still has the markers of an unresolved conflict, and can't be committed.
    Unresolved,
    /// It has such markers, though git knows of no conflict.
    Markers,
    /// Git knows of a conflict in it, and it has no markers.
    Unmerged,
    /// It is ignored and git was told to forget it. It leaves the repository, and stays on disk.
    Forgotten,
}

impl Git {
    pub async fn commit_plan(&self) -> Result<CommitPlan> {
        self.plan_from(&self.unclean(".", false).await?).await
    }

    pub async fn commit(
        &self,
        console: &Console,
        paths: &[ProjectPath],
        message: &str,
    ) -> Result<()> {
        let journal = Journal::open(self, console).await?;
        let unclean = self.unclean(".", false).await?;
        let plan = self.plan_from(&unclean).await?;
        let chosen = plan.chosen(paths)?;
        if message.trim().is_empty() || chosen.is_empty() && !plan.concludes {
            return Err(Error::CommitEmpty);
        }

        let staging = self.with_index_at(journal.file(INDEX)).await?;
        let mut touched: BTreeSet<_> = chosen.iter().map(|it| it.spelling.clone()).collect();
        if plan.concludes {
            // What the merge has staged outside the project stays. Inside, the disk decides.
            let tracked = unclean.iter().filter(|it| it.is_tracked()).map(|it| it.path.clone());
            let as_committed: Vec<_> = tracked.filter(|path| !touched.contains(path)).collect();
            staging.unstage(&as_committed).await?;
            touched.extend(as_committed);
        } else if self.has("HEAD").await? {
            staging.ask(&["read-tree", "--reset", "HEAD"]).await?;
        } else {
            staging.ask(&["read-tree", "--empty"]).await?;
        }
        staging.stage(console, &chosen).await?;

        fs::write(journal.file(PATHS), literal_paths(&touched)).map_err(failed)?;
        fs::write(journal.file(MESSAGE), message.trim()).map_err(failed)?;
        journal.run(self, console, Work::Commit).await
    }

    async fn stage(&self, console: &Console, files: &[&CommitFile]) -> Result<()> {
        let (gone, present): (Vec<&CommitFile>, _) =
            files.iter().partition(|it| it.file.kind == ChangeKind::Deleted);
        let nul = &"--pathspec-file-nul";
        if !gone.is_empty() {
            let (listed, _file) = pathspec(gone.iter().map(|it| &it.spelling))?;
            self.run(console, &[&"rm", &"--cached", &"-fq", &"--ignore-unmatch", &listed, nul])
                .await?;
        }
        if !present.is_empty() {
            let (listed, _file) = pathspec(present.iter().map(|it| &it.spelling))?;
            self.run(console, &[&"add", &"--force", &listed, nul]).await?;
        }
        Ok(())
    }

    async fn plan_from(&self, unclean: &[Unclean]) -> Result<CommitPlan> {
        let mut other_sides = Vec::new();
        for side in OTHER_SIDES {
            other_sides.extend(self.has(side).await?.then_some(side));
        }
        let concludes = !other_sides.is_empty();
        let changed = self.changed_files(unclean).await?;
        let named = unclean.iter().filter_map(|it| Some((self.in_project(&it.path)?, it.clone())));
        let (top, named) = (self.top.clone(), named.collect());
        let looked_at = blocking(move || look_at(changed, named, &top, concludes)).await;

        let mut files = Vec::new();
        for (mut file, marked) in looked_at {
            let mut by_right = 0;
            for side in other_sides.iter().chain(&["HEAD"]).filter(|_| marked > 0) {
                by_right = by_right.max(self.conflicts_at(side, &file.spelling).await?);
            }
            if marked > by_right {
                let is_merging =
                    file.doubt == Some(CommitDoubt::Unmerged) || concludes && file.is_tracked;
                file.doubt =
                    Some(if is_merging { CommitDoubt::Unresolved } else { CommitDoubt::Markers });
            }
            files.push(file);
        }
        Ok(CommitPlan { files, concludes })
    }
}

impl CommitPlan {
    /// The files at `paths`, unless they make no sound commit.
    fn chosen(&self, paths: &[ProjectPath]) -> Result<Vec<&CommitFile>> {
        let paths: BTreeSet<_> = paths.iter().collect();
        let is_chosen = |it: &CommitFile| paths.contains(&it.file.path);
        let needed =
            self.files.iter().filter(|it| is_chosen(it) || self.concludes && it.is_tracked);
        if let Some(it) = needed.clone().find(|it| it.doubt == Some(CommitDoubt::Unresolved)) {
            return Err(Error::CommitConflicted { path: it.file.path.readable() });
        }
        if let Some(it) = needed.clone().find(|it| !is_chosen(it)) {
            return Err(Error::CommitPartial { path: it.file.path.readable() });
        }
        Ok(needed.collect())
    }
}

fn holds_token(file: &Path) -> bool {
    file.symlink_metadata().is_ok_and(|it| it.is_file() && it.len() <= MAX_SEARCHED_BYTES)
        && fs::read(file).is_ok_and(|it| sightline_mask::holds_token(&String::from_utf8_lossy(&it)))
}

/// Each file that can be committed, with the number of conflicts that are marked in it. It reads
/// the disk. `unclean` has a file twice if git has forgotten it and doesn't ignore it.
fn look_at(
    changed: Vec<ChangedFile>,
    unclean: Vec<(ProjectPath, Unclean)>,
    top: &Path,
    concludes: bool,
) -> Vec<(CommitFile, usize)> {
    let mut changed: BTreeMap<_, _> = changed.into_iter().map(|it| (it.path.clone(), it)).collect();
    let mut by_path: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (path, line) in unclean {
        by_path.entry(path).or_default().push(line);
    }
    let mut files = Vec::new();
    let mut new_files = 0;
    for (path, lines) in by_path {
        let (line, place) = (&lines[0], top.join(path_from(&lines[0].path)));
        let is_tracked = line.is_tracked();
        new_files += usize::from(!is_tracked);
        let is_read = is_tracked || new_files <= NEW_FILES_READ;
        let (file, doubt) = match changed.remove(&path) {
            _ if lines.len() == 1 && line.is_forgotten(top) && !place.is_dir() => {
                (changed_file(path, ChangeKind::Deleted), Some(CommitDoubt::Forgotten))
            }
            // It is listed even where it is as in the last commit, since the other side's change is lost.
            file if line.is_unmerged() => {
                let kind = if place.symlink_metadata().is_ok() {
                    ChangeKind::Modified
                } else {
                    ChangeKind::Deleted
                };
                (file.unwrap_or_else(|| changed_file(path, kind)), Some(CommitDoubt::Unmerged))
            }
            Some(file) => {
                // What a merge brings is in the repository already.
                let is_new = file.kind == ChangeKind::Added && !(concludes && is_tracked);
                let is_secret =
                    is_new && (holds_secrets(&path.readable()) || is_read && holds_token(&place));
                (file, is_secret.then_some(CommitDoubt::Secret))
            }
            None => continue,
        };
        let is_small = |it: fs::Metadata| it.is_file() && it.len() <= MAX_FILE_MEBIBYTES << 20;
        let is_read = is_read
            && file.kind != ChangeKind::Deleted
            && place.symlink_metadata().is_ok_and(is_small);
        let marked =
            if is_read { fs::read(&place).map_or(0, |text| conflicts_in(&text)) } else { 0 };
        files.push((CommitFile { file, doubt, spelling: line.path.clone(), is_tracked }, marked));
    }
    files
}
