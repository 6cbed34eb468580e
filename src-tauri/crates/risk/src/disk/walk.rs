//! Carries out a [`WalkPlan`] on the disk.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use ignore::gitignore::Gitignore;

use super::plan::{EntryChoice, IgnoreMode, WalkEntry, WalkPlan};
use super::reader::{DiskReader, FolderEntryKind, TooManyEntries};
use crate::{git_repository, paths};

/// The files in which ripgrep and fd find exceptions to what they skip.
const IGNORE_FILES: [&str; 4] = [".gitignore", ".ignore", ".rgignore", ".fdignore"];

/// The paths that the plan reaches from one start, spelled as the program would print them. Files
/// and whole folders for which `is_relevant` is false are left out. A folder outside the project is
/// returned, but not entered.
pub fn walk(
    disk: &DiskReader<'_>,
    plan: &WalkPlan,
    cwd: &Path,
    start: &Path,
    is_relevant: &dyn Fn(&Path, FolderEntryKind) -> bool,
) -> Result<Vec<PathBuf>, TooManyEntries> {
    let mut walk = Walk { disk, plan, is_relevant, found: Vec::new() };
    walk.visit_start(cwd, start)?;
    Ok(walk.found)
}

/// Whether the plan's filter takes a file, which needn't be on the disk.
pub fn takes_file(plan: &WalkPlan, path: &Path) -> bool {
    let name = &path.file_name().unwrap_or_default().to_string_lossy();
    (plan.filter)(&WalkEntry { name, printed_path: path, path, kind: FolderEntryKind::File }).takes
}

struct Walk<'a> {
    disk: &'a DiskReader<'a>,
    plan: &'a WalkPlan,
    is_relevant: &'a dyn Fn(&Path, FolderEntryKind) -> bool,
    found: Vec<PathBuf>,
}

/// A folder that the walk has yet to read.
struct PendingFolder {
    printed_path: PathBuf,
    path: PathBuf,
    depth: usize,
    skips_ignored: bool,
    /// The ignore files with exceptions in the folders above this one.
    exceptions: Vec<Rc<Gitignore>>,
}

impl Walk<'_> {
    fn visit_start(&mut self, cwd: &Path, start: &Path) -> Result<(), TooManyEntries> {
        let path = paths::resolve(cwd, start);
        let is_folder = paths::is_folder(&path);
        let is_in_project = self.disk.project().contains(&path);
        let choice = if self.plan.filters_starts && is_in_project {
            let name = start.file_name().unwrap_or(start.as_os_str()).to_string_lossy();
            let kind = if is_folder { FolderEntryKind::Folder } else { FolderEntryKind::File };
            (self.plan.filter)(&WalkEntry { name: &name, printed_path: start, path: &path, kind })
        } else {
            EntryChoice::enter_and_take_if(!is_folder || self.plan.max_depth == 0 || !is_in_project)
        };
        if choice.takes {
            self.found.push(start.to_owned());
        }
        if !is_folder || !choice.enters || !is_in_project {
            return Ok(());
        }
        let mut visited = HashSet::from([path.clone()]);
        let mut stack = vec![self.start_folder(start, path)];
        while let Some(folder) = stack.pop() {
            if folder.depth >= self.plan.max_depth {
                continue;
            }
            for subfolder in self.visit_folder(folder)?.into_iter().rev() {
                if visited.insert(subfolder.path.clone()) {
                    stack.push(subfolder);
                }
            }
        }
        Ok(())
    }

    fn start_folder(&self, start: &Path, path: PathBuf) -> PendingFolder {
        let mut exceptions = Vec::new();
        let skips_ignored = match self.plan.ignore_mode {
            IgnoreMode::Off => false,
            IgnoreMode::LikeGit => true,
            IgnoreMode::LikeRipgrep => {
                exceptions.extend(path.ancestors().skip(1).flat_map(ignore_files_with_exceptions));
                git_repository::working_tree_root(&path).is_some()
                    && !self.disk.coverage().is_ignored(&path)
            }
        };
        PendingFolder { printed_path: start.to_owned(), path, depth: 0, skips_ignored, exceptions }
    }

    /// Collects what the plan takes in one folder, and returns the subfolders that it enters.
    fn visit_folder(
        &mut self,
        mut folder: PendingFolder,
    ) -> Result<Vec<PendingFolder>, TooManyEntries> {
        let plan = self.plan;
        if plan.ignore_mode == IgnoreMode::LikeRipgrep {
            folder.exceptions.extend(ignore_files_with_exceptions(&folder.path));
        }
        let mut subfolders = Vec::new();
        for (name, mut kind) in self.disk.entries(&folder.path)? {
            let path = folder.path.join(&name);
            let mut resolved = path.clone();
            if kind == FolderEntryKind::Link && plan.follows_links {
                resolved = paths::resolve(&folder.path, name.as_ref());
                kind = if paths::is_folder(&resolved) {
                    FolderEntryKind::Folder
                } else {
                    FolderEntryKind::File
                };
            }
            let is_followed_link = resolved != path;
            if (!is_followed_link && !(self.is_relevant)(&path, kind))
                || (plan.ignore_mode == IgnoreMode::LikeGit && name == ".git")
            {
                continue;
            }
            let printed_path = folder.printed_path.join(&name);
            let name = name.to_string_lossy();
            let entry = WalkEntry { name: &name, printed_path: &printed_path, path: &path, kind };
            let choice = (plan.filter)(&entry);
            let is_folder = kind == FolderEntryKind::Folder;
            let is_hidden = plan.skips_hidden && name.starts_with('.') && !choice.overrides_hidden;
            let is_ignored = folder.skips_ignored && self.disk.coverage().is_ignored(&path);
            if (is_hidden || is_ignored)
                && !choice.overrides_ignored
                && !folder
                    .exceptions
                    .iter()
                    .any(|file| file.matched(&path, is_folder).is_whitelist())
            {
                continue;
            }
            let is_in_project = self.disk.project().contains(&resolved);
            if choice.takes || !is_in_project {
                self.found.push(printed_path.clone());
            }
            if is_folder && choice.enters && is_in_project {
                subfolders.push(PendingFolder {
                    printed_path,
                    path: resolved,
                    depth: folder.depth + 1,
                    // Git ignores everything in an ignored folder, but ripgrep starts afresh there.
                    skips_ignored: folder.skips_ignored && !is_ignored && !is_followed_link,
                    exceptions: folder.exceptions.clone(),
                });
            }
        }
        Ok(subfolders)
    }
}

/// The folder's ignore files that have a `!` line.
fn ignore_files_with_exceptions(folder: &Path) -> impl Iterator<Item = Rc<Gitignore>> {
    let has_exception = |file: &PathBuf| {
        let text = paths::read_small_file(file).unwrap_or_default();
        text.lines().any(|line| line.starts_with('!'))
    };
    let files = IGNORE_FILES.iter().map(|name| folder.join(name));
    files.filter(has_exception).map(|file| Rc::new(Gitignore::new(file).0))
}
