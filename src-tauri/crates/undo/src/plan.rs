//! What undoing would do to the files as they are now. Nothing in the project is written here.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fs;
use std::path::Path;

use serde::{Deserialize, Serialize};
use sightline_diff::{Overlap, State, Way, obstacle};
use sightline_model::{ChangeKind, ChangedFile, Error, Problem, ProjectPath, Result, Uncovered};
use sightline_support::sha256_hex;
use ts_rs::TS;

use crate::databases::{self, JOURNALS};
use crate::doubts::Removed;
use crate::item::{Item, line_counts};
use crate::merge::{Clash, Edit, Reversal};
use crate::records::Change;
use crate::vault::Vault;

const OVERLAPS_SHOWN: usize = 10;

/// By path, what is there and what is to be.
pub type Edits = BTreeMap<ProjectPath, Edit>;

#[derive(Debug, Clone, Serialize, TS)]
pub struct UndoPlan {
    pub files: Vec<PlannedFile>,
    pub uncovered: Vec<Uncovered>,
}

#[derive(Debug, Clone, Serialize, TS)]
pub struct PlannedFile {
    /// What undoing does to it. Its `path` is the one that it has now, and `from` is where it goes.
    pub file: ChangedFile,
    /// It is undone unless the user leaves it out.
    pub ticked: bool,
    /// It is already as undoing would leave it.
    pub settled: bool,
    /// It also changed in ways that nothing explains, and those stay.
    pub shared: bool,
    pub clash: Option<Clash>,
    /// A secret file has none.
    pub overlaps: Vec<Overlap>,
    /// Why it can't be undone.
    pub problem: Option<Problem>,
    /// Of what is on disk, so that only what was shown is done.
    pub version: String,
}

#[derive(Debug, Clone, Deserialize, TS)]
pub struct Pick {
    pub path: ProjectPath,
    pub version: String,
    pub way: Way,
}

pub struct Planner<'a> {
    pub vault: &'a Vault,
    pub root: &'a Path,
}

/// What an undo writes, and what that makes of the picked paths.
pub struct Undoing {
    pub edits: Edits,
    /// Those that are then without their change.
    pub settled: BTreeSet<ProjectPath>,
    /// Those that keep some of it.
    pub in_part: BTreeSet<ProjectPath>,
}

/// One item, reversed.
pub struct Outcome {
    /// From what is at its path to what it becomes, which a rename puts at another.
    pub edit: Edit,
    pub edits: Edits,
    pub clash: Option<Clash>,
    overlaps: Vec<Overlap>,
    version: String,
}

impl Planner<'_> {
    /// `undone` are the other changes of the same records, which may have been undone only in part.
    pub fn preview(&self, items: &[Item], undone: &[Change]) -> Result<Vec<PlannedFile>> {
        let listed: Vec<_> = items.iter().filter(|it| !it.change.implied).collect();
        let mut files = listed.iter().map(|it| self.preview_one(it)).collect::<Result<Vec<_>>>()?;
        self.mark_obstacles(items, &mut files);

        // A move that wasn't seen as one is a removal and a new file. Undoing only the second loses both.
        let deletes =
            |it: &PlannedFile| it.ticked && !it.settled && it.file.kind == ChangeKind::Deleted;
        if !files.iter().any(deletes) {
            return Ok(files);
        }
        let staying = listed.iter().zip(&files).filter(|(_, file)| !file.ticked);
        let staying = staying.map(|(item, _)| &item.change).chain(undone);
        let removed =
            Removed::by(self.vault, staying.map(|it| (it, self.now(&it.path).ok().flatten())))?;
        for (item, planned) in listed.iter().zip(&mut files) {
            if deletes(planned) && removed.share_of(self.vault, item.span().after)? > 0.0 {
                (planned.ticked, planned.clash) = (false, Some(Clash::OnlyCopy));
            }
        }
        Ok(files)
    }

    /// What has no room shows only when the ticked files are planned together.
    fn mark_obstacles(&self, items: &[Item], files: &mut [PlannedFile]) {
        let pick = |it: &PlannedFile| Pick {
            path: it.file.path.clone(),
            version: it.version.clone(),
            way: Way::KeepLater,
        };
        loop {
            let picks: Vec<_> = files.iter().filter(|it| it.ticked).map(pick).collect();
            let Err(Error::InTheWay { path }) = self.undoing(items, &picks) else { return };
            let needs_it = |it: &&mut PlannedFile| {
                let target = it.file.from.as_ref().unwrap_or(&it.file.path);
                let creates = it.file.kind != ChangeKind::Deleted;
                it.ticked && creates && target.ancestors().any(|it| it.readable() == path)
            };
            let problem = Error::InTheWay { path: path.clone() };
            let mark = |it: &mut PlannedFile| {
                (it.ticked, it.problem) = (false, Some(problem.clone().into()))
            };
            if files.iter_mut().filter(needs_it).map(mark).count() == 0 {
                return;
            }
        }
    }

    fn preview_one(&self, item: &Item) -> Result<PlannedFile> {
        let mut planned = PlannedFile {
            file: item.shown(),
            ticked: false,
            settled: false,
            shared: item.change.shared,
            clash: None,
            overlaps: Vec::new(),
            problem: None,
            version: String::new(),
        };
        match self.reverse(item, Way::Restore) {
            Ok(Outcome { edit, edits, clash, mut overlaps, version }) => {
                overlaps.truncate(if item.change.is_secret() { 0 } else { OVERLAPS_SHOWN });
                let file = &mut planned.file;
                file.kind = item.kind_of(edit);
                file.lines = line_counts(self.vault, &[edit])?;
                planned.settled = edits.is_empty();
                planned.ticked = clash.is_none() && item.change.origin.is_sure();
                (planned.clash, planned.overlaps, planned.version) = (clash, overlaps, version);
            }
            Err(error) => planned.problem = Some(error.into()),
        }
        Ok(planned)
    }

    pub fn reverse(&self, item: &Item, way: Way) -> Result<Outcome> {
        let path = &item.change.path;
        if let Some(journals) = &item.change.journals {
            return self.reverse_database(path, item.span(), journals);
        }
        let now = self.now(path)?;
        let mut so_far = Reversal { result: now, clash: None, overlaps: Vec::new() };
        for edit in item.change.edits.iter().rev() {
            let Reversal { result, clash, overlaps } =
                edit.reverse(self.vault, so_far.result, way)?;
            (so_far.result, so_far.clash) = (result, so_far.clash.or(clash));
            so_far.overlaps.extend(overlaps);
        }
        let Reversal { result, mut clash, overlaps } = so_far;

        let edit = Edit { before: now, after: result };
        let mut edits = Edits::from([(path.clone(), edit)]);
        if let Some(from) = &item.from {
            // Where letter case doesn't count, both names lead to the one file.
            let respelled = from.spelling().to_lowercase() == path.spelling().to_lowercase();
            let there = self.now(from)?.filter(|it| !(respelled && Some(*it) == now));
            if there.is_some() {
                clash = now.map(|_| Clash::Taken);
            }
            if there.is_none() || (now.is_some() && way == Way::Restore) {
                edits.insert(path.clone(), Edit { before: now, after: None });
                edits.insert(from.clone(), Edit { before: there, after: result });
            } else {
                edits.clear();
            }
        }
        let version = sha256_hex(
            format!("{:?}", (now, item.from.as_ref().map(|it| self.now(it)))).as_bytes(),
        );
        edits.retain(|_, it| it.before != it.after);
        Ok(Outcome { edit, edits, clash, overlaps, version })
    }

    /// Whatever has happened to the database since goes too, and so does a journal that it has gained.
    fn reverse_database(
        &self,
        path: &ProjectPath,
        whole: Edit,
        journals: &[Edit],
    ) -> Result<Outcome> {
        if databases::is_open(&path.unresolved(self.root)) {
            return Err(Error::DatabaseOpen { path: path.readable() });
        }
        let edit = Edit { before: self.now(path)?, after: whole.before };
        let mut edits = Edits::from([(path.clone(), edit)]);
        for (suffix, journal) in JOURNALS.iter().zip(journals) {
            let path = databases::journal_of(path, suffix)?;
            edits.insert(path.clone(), Edit { before: self.now(&path)?, after: journal.before });
        }
        let version = sha256_hex(format!("{edits:?}").as_bytes());
        edits.retain(|_, it| it.before != it.after);
        let clash = (!edits.is_empty()).then_some(Clash::Database);
        Ok(Outcome { edit, edits, clash, overlaps: Vec::new(), version })
    }

    /// Everything that the picks come to, with the folders that come and go along with them.
    pub fn undoing(&self, items: &[Item], picks: &[Pick]) -> Result<Undoing> {
        let listed = items.iter().filter(|it| !it.change.implied);
        let listed: HashMap<_, _> = listed.map(|it| (&it.change.path, it)).collect();
        let (mut edits, mut around) = (Edits::new(), BTreeSet::new());
        let (mut settled, mut in_part) = (BTreeSet::new(), BTreeSet::new());
        for Pick { path, version, way } in picks {
            let changed = || Error::PlanOutdated { path: path.readable() };
            let item = listed.get(path).ok_or_else(changed)?;
            let outcome = self.reverse(item, *way)?;
            if outcome.version != *version {
                return Err(changed());
            }
            // Where the later lines are kept, some of the change stays, and so does the other choice.
            let is_whole =
                matches!(outcome.clash, None | Some(Clash::Database)) || *way == Way::Restore;
            if is_whole {
                settled.extend(item.paths().cloned());
            } else if !outcome.edits.is_empty() {
                in_part.extend(item.paths().cloned());
            }
            edits.extend(outcome.edits);
            around.extend(item.paths().flat_map(ProjectPath::ancestors));
        }
        for item in items.iter().filter(|it| it.change.implied && around.contains(&it.change.path))
        {
            let (path, Edit { before, after }) = (&item.change.path, item.span());
            if self.now(path).is_ok_and(|now| now == after) {
                edits.entry(path.clone()).or_insert(Edit { before: after, after: before });
            }
        }
        Ok(Undoing { edits: self.complete(edits)?, settled, in_part })
    }

    /// Keeps the folders that won't be empty, adds those that are missing, and refuses what has no room.
    pub fn complete(&self, mut edits: Edits) -> Result<Edits> {
        let is_folder = |state: Option<State>| state.is_some_and(State::is_folder);
        let in_the_way = |path: &ProjectPath| Error::InTheWay { path: path.readable() };
        for (path, edit) in edits.clone().into_iter().rev() {
            if !is_folder(edit.before) || is_folder(edit.after) {
                continue;
            }
            let place = path.unresolved(self.root);
            let inside = fs::read_dir(&place).map_err(Error::file_failed("read", &place))?;
            let goes = |name| edits.get(&name).is_some_and(|it| it.after.is_none());
            if !inside.flatten().all(|entry| goes(path.child(&entry.file_name()))) {
                edits.remove(&path);
                edit.after.map_or(Ok(()), |_| Err(in_the_way(&path)))?;
            }
        }

        let wanted = edits.iter().filter(|it| it.1.after.is_some());
        let folders: BTreeSet<_> = wanted.flat_map(|it| it.0.ancestors().skip(1)).collect();
        let root = ProjectPath::default();
        let restored_root = edits.get(&root).and_then(|it| it.after);
        let usual = self.now(&root)?.or(restored_root).ok_or(Error::ProjectMissing)?;
        for folder in folders {
            let missing = obstacle(self.root, &folder).is_some()
                || folder.unresolved(self.root).symlink_metadata().is_err();
            match edits.get_mut(&folder) {
                Some(Edit { after: after @ None, .. }) => *after = Some(usual),
                Some(edit) if is_folder(edit.after) => {}
                None if missing => {
                    edits.insert(folder, Edit { before: None, after: Some(usual) });
                }
                None if is_folder(self.now(&folder)?) => {}
                _ => return Err(in_the_way(&folder)),
            }
        }
        Ok(edits)
    }

    /// It is kept, so that whatever replaces it can be reversed.
    pub fn now(&self, path: &ProjectPath) -> Result<Option<State>> {
        match State::at(self.root, path) {
            Err(Error::FileTooLarge { path, mebibytes }) => {
                Err(Error::LargeInTheWay { path, mebibytes })
            }
            found => found?.map(|it| self.vault.keep(&it)).transpose(),
        }
    }
}
