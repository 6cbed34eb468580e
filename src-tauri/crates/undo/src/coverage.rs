//! Tells the guardrails what git ignores and what Undo would bring back, by the snapshots' own rules.

use std::collections::HashMap;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};

use sightline_model::{Gap, ProjectPath};
use sightline_risk::{Coverage, Recovery};
use sightline_support::locked;
use tokio_util::sync::CancellationToken;

use crate::history::Surroundings;
use crate::ignores::{Entrance, Rules};
use crate::listing::{Listed, Lister, gap_of};
use crate::tree::{Folder, Node};
use crate::{built, databases};

/// How the project's latest snapshot went.
#[derive(Clone, Default)]
pub enum Room {
    #[default]
    Enough,
    /// This snapshot had to leave files out.
    Full(Arc<Folder>),
    Failed,
}

/// It remembers what it has seen of the disk, so it serves one rating.
pub struct ProjectCoverage {
    root: PathBuf,
    surroundings: Arc<Surroundings>,
    room: Room,
    folders: Mutex<HashMap<PathBuf, Known>>,
    /// Whether each ignored folder has too many entries to be copied.
    crowded: Mutex<HashMap<PathBuf, bool>>,
    /// The files that git has ceased to track: without its history, then with it.
    removed: [OnceLock<Vec<PathBuf>>; 2],
}

/// What holds inside one folder.
#[derive(Clone)]
struct Known {
    rules: Arc<Rules>,
    /// The outermost ignored folder on the way.
    ignored: Option<PathBuf>,
    /// The outermost folder on the way that is left out, and why.
    gap: Option<(PathBuf, Gap)>,
}

impl ProjectCoverage {
    pub fn new(root: &Path, surroundings: Arc<Surroundings>, room: Room) -> Self {
        Self {
            root: dunce::canonicalize(root).unwrap_or_else(|_| root.to_owned()),
            surroundings,
            room,
            folders: Mutex::default(),
            crowded: Mutex::default(),
            removed: Default::default(),
        }
    }

    /// What holds in the folder that has `path`, which is the root or lies below it.
    fn around(&self, path: &Path) -> Known {
        let folders = path.ancestors().skip(1).take_while(|it| it.starts_with(&self.root));
        let mut cache = locked(&self.folders);
        let unknown: Vec<_> = folders.take_while(|it| !cache.contains_key(*it)).collect();
        let outermost = unknown.last().copied().unwrap_or(path);
        let mut known = match outermost.parent().and_then(|it| cache.get(it)) {
            Some(known) => known.clone(),
            None => Known {
                rules: Rules::above(&self.root, &self.surroundings),
                ignored: None,
                gap: None,
            },
        };
        for folder in unknown.into_iter().rev() {
            // What doesn't exist has no rules, and a request can name a path of any depth.
            let Ok(found) = folder.symlink_metadata() else { break };
            let is_root = folder == self.root;
            let ignored = known.rules.ignore(folder, true);
            let gap = gap_of(folder, &found, ignored, &self.surroundings.data).filter(|_| !is_root);
            known = Known {
                rules: known.rules.enter(
                    folder,
                    &Entrance::of(folder, ignored),
                    &self.surroundings,
                ),
                ignored: known.ignored.or((ignored && !is_root).then(|| folder.to_owned())),
                gap: known.gap.or(gap.map(|why| (folder.to_owned(), why))),
            };
            cache.insert(folder.to_owned(), known.clone());
        }
        known
    }

    /// `None` if the folder is left out as a whole.
    fn list(&self, folder: &Path) -> Option<Listed> {
        let never = CancellationToken::new();
        let lister = Lister::new(&self.surroundings, &never);
        if folder == self.root {
            return lister.project(folder, None).ok();
        }
        lister.part(folder, &self.around(folder).rules, self.is_ignored(folder)).ok()?.ok()
    }

    fn is_crowded(&self, folder: PathBuf) -> bool {
        *locked(&self.crowded).entry(folder).or_insert_with_key(|it| self.list(it).is_none())
    }

    fn has_room_for(&self, path: &ProjectPath) -> bool {
        match &self.room {
            Room::Enough => true,
            Room::Full(tree) => !tree.lacks_room_for(path),
            Room::Failed => false,
        }
    }
}

impl Coverage for ProjectCoverage {
    fn is_ignored(&self, path: &Path) -> bool {
        path.starts_with(&self.root)
            && path != self.root
            && self
                .around(path)
                .rules
                .ignore(path, path.symlink_metadata().is_ok_and(|it| it.is_dir()))
    }

    fn removed_from_git(&self, in_history: bool) -> Vec<PathBuf> {
        let ask = || self.surroundings.repositories.removed_files(&self.root, in_history);
        self.removed[usize::from(in_history)].get_or_init(ask).clone()
    }

    fn recovery(&self, path: &Path) -> Recovery {
        let Ok(found) = path.symlink_metadata() else { return Recovery::Undo };
        let Some(inner) = ProjectPath::below(&self.root, path) else { return Recovery::None };
        let around = self.around(path);
        let own_gap = gap_of(path, &found, self.is_ignored(path), &self.surroundings.data);
        match around.gap.or(own_gap.map(|why| (path.to_owned(), why))) {
            Some((top, Gap::Built)) if built::is_made_again(&top, path) => {
                return Recovery::Rebuild;
            }
            Some(_) => return Recovery::None,
            None => {}
        }
        let is_covered = self.has_room_for(&inner)
            && !around.ignored.is_some_and(|folder| self.is_crowded(folder))
            && match found.is_dir() {
                true => self.list(path).is_some_and(|listed| comes_back_whole(path, &listed)),
                false => !found.is_file() || can_be_copied(path),
            };
        if is_covered { Recovery::Undo } else { Recovery::None }
    }
}

fn comes_back_whole(folder: &Path, listed: &Listed) -> bool {
    let is_made_again = |path: PathBuf, node: &Node| {
        matches!(node, Node::Skipped { why: Gap::Built, .. }) && built::is_made_again(&path, &path)
    };
    listed.known.iter().all(|(name, node)| is_made_again(folder.join(&name.0), node))
        && listed
            .unread
            .iter()
            .all(|it| it.found.is_symlink() || can_be_copied(&folder.join(&it.name.0)))
        && listed
            .folders
            .iter()
            .all(|(name, _, inside)| comes_back_whole(&folder.join(&name.0), inside))
}

/// A database's copy can be torn, since a program may write to it at any time.
fn can_be_copied(file: &Path) -> bool {
    File::open(file).is_ok() && !databases::is_on_disk(file)
}
