//! A snapshot: a tree of folders, which shares what hasn't changed with the one before.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Not;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use sightline_diff::{Id, State};
use sightline_model::{Gap, OsPath, ProjectPath, Result, Uncovered};

use crate::vault::{Vault, failed};

#[derive(Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Folder {
    #[serde(skip)]
    pub id: Id,
    /// A digest of the ignore rules that held in it.
    pub rules: u64,
    /// In the order of their names' bytes.
    pub entries: Vec<(OsPath, Node)>,
}

/// A `stamp` is a digest of a file's size and times.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Node {
    /// Without a stamp, it was too new for its times to show a further change.
    Leaf {
        state: State,
        stamp: Option<u64>,
        #[serde(default, skip_serializing_if = "Not::not")]
        ignored: bool,
        #[serde(default, skip_serializing_if = "Not::not")]
        secret: bool,
    },
    Folder {
        mode: u32,
        #[serde(default, skip_serializing_if = "Not::not")]
        ignored: bool,
        id: Id,
        #[serde(skip)]
        inside: Arc<Folder>,
    },
    /// A folder has no stamp.
    Skipped { why: Gap, stamp: Option<u64> },
}

const MAX_DROPPED: usize = 5_000;

/// How two snapshots differ.
#[derive(Default)]
pub struct Difference {
    /// With what is there in the later one.
    pub changed: BTreeMap<ProjectPath, Option<State>>,
    pub uncovered: Vec<Uncovered>,
    /// The files that were covered, and have since grown too large or come to lie in a folder that
    /// is left out. There are at most `MAX_DROPPED`.
    pub dropped: Vec<ProjectPath>,
}

impl Node {
    fn state(&self) -> Result<State, Gap> {
        match *self {
            Self::Leaf { state, .. } => Ok(state),
            Self::Folder { mode, .. } => Ok(State::Folder { mode }),
            Self::Skipped { why, .. } => Err(why),
        }
    }

    fn lacks_room(&self) -> bool {
        match self {
            Self::Skipped { why, .. } => *why == Gap::NoRoom,
            Self::Folder { inside, .. } => inside.entries.iter().any(|it| it.1.lacks_room()),
            Self::Leaf { .. } => false,
        }
    }

    pub fn inside(&self) -> Option<&Arc<Folder>> {
        match self {
            Self::Folder { inside, .. } => Some(inside),
            _ => None,
        }
    }
}

impl Folder {
    pub fn store(vault: &Vault, rules: u64, entries: Vec<(OsPath, Node)>) -> Result<Arc<Self>> {
        let mut folder = Self { id: Id::default(), rules, entries };
        let bytes = serde_json::to_vec(&folder).map_err(failed)?;
        folder.id = Id::of(&bytes);
        vault.put(folder.id, &bytes)?;
        Ok(Arc::new(folder))
    }

    /// Without what is in its folders.
    pub fn load_one(vault: &Vault, id: Id) -> Result<Self> {
        Ok(Self { id, ..serde_json::from_slice(&vault.get(id)?).map_err(failed)? })
    }

    /// Only the folders that `like` doesn't have are read.
    pub fn load(vault: &Vault, id: Id, like: Option<&Arc<Self>>) -> Result<Arc<Self>> {
        if let Some(same) = like.filter(|it| it.id == id) {
            return Ok(same.clone());
        }
        let mut folder = Self::load_one(vault, id)?;
        folder.entries.shrink_to_fit();
        for (name, node) in &mut folder.entries {
            if let Node::Folder { id, inside, .. } = node {
                *inside = Self::load(vault, *id, like.and_then(|it| it.get(name)?.inside()))?;
            }
        }
        Ok(Arc::new(folder))
    }

    pub fn get(&self, name: &OsPath) -> Option<&Node> {
        let found = self.entries.binary_search_by(|it| it.0.0.as_os_str().cmp(name.0.as_os_str()));
        found.ok().map(|index| &self.entries[index].1)
    }

    /// Or the skipped folder that holds it.
    fn find(&self, path: &ProjectPath) -> Option<&Node> {
        let names = path.unresolved("".as_ref());
        let mut names = names.iter().map(|name| OsPath(name.into()));
        let mut node = self.get(&names.next()?)?;
        for name in names {
            if !matches!(node, Node::Skipped { .. }) {
                node = node.inside()?.get(&name)?;
            }
        }
        Some(node)
    }

    pub fn state_at(&self, path: &ProjectPath) -> Result<Option<State>, Gap> {
        self.find(path).map(Node::state).transpose()
    }

    pub fn has_folder(&self, path: &ProjectPath) -> bool {
        path.parent().is_none() || self.find(path).and_then(Node::inside).is_some()
    }

    pub fn is_secret(&self, path: &ProjectPath) -> bool {
        matches!(self.find(path), Some(Node::Leaf { secret: true, .. }))
    }

    /// Whether the path, or something in it, was left out because the snapshot is full.
    pub fn lacks_room_for(&self, path: &ProjectPath) -> bool {
        match path.parent() {
            Some(_) => self.find(path).is_some_and(Node::lacks_room),
            None => self.entries.iter().any(|it| it.1.lacks_room()),
        }
    }

    pub fn has_entries_in(&self, path: &ProjectPath) -> bool {
        self.find(path).and_then(Node::inside).is_some_and(|it| !it.entries.is_empty())
    }

    /// A path that either side skipped is never a change: a file that comes to be covered isn't new.
    pub fn compare(&self, later: &Self) -> Difference {
        let mut difference = Difference::default();
        difference.add(&ProjectPath::default(), Some(self), Some(later));
        difference
    }
}

impl Difference {
    fn add_dropped(&mut self, path: ProjectPath, node: &Node) {
        match node {
            _ if self.dropped.len() >= MAX_DROPPED => {}
            Node::Leaf { .. } => self.dropped.push(path),
            Node::Folder { inside, .. } => {
                for (name, node) in &inside.entries {
                    self.add_dropped(path.child(name.0.as_os_str()), node);
                }
            }
            Node::Skipped { .. } => {}
        }
    }

    fn add(&mut self, path: &ProjectPath, old: Option<&Folder>, new: Option<&Folder>) {
        if old.map(|it| it.id) == new.map(|it| it.id) {
            return;
        }
        let entries = old.into_iter().chain(new).flat_map(|it| &it.entries);
        for name in entries.map(|it| it.0.0.as_os_str()).collect::<BTreeSet<_>>() {
            let key = OsPath(name.into());
            let (was, is) = (old.and_then(|it| it.get(&key)), new.and_then(|it| it.get(&key)));
            if was == is {
                continue;
            }
            let path = path.child(name);
            match (was.map(Node::state).transpose(), is.map(Node::state).transpose()) {
                (_, Err(why)) | (Err(why), _) => {
                    self.uncovered.push(Uncovered { path: path.readable(), why });
                    if let (Some(was), Gap::TooLarge | Gap::Built | Gap::NoRoom) = (was, why) {
                        self.add_dropped(path, was);
                    }
                }
                (Ok(before), Ok(after)) => {
                    let [was, is] = [was, is].map(|it| it.and_then(Node::inside).map(|it| &**it));
                    self.add(&path, was, is);
                    if before != after {
                        self.changed.insert(path, after);
                    }
                }
            }
        }
    }
}
