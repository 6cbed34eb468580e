//! The file plan: the access of every path, as plain data. Making one doesn't touch the disk.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Bound;
use std::path::{Path, PathBuf};

use crate::files::real_path::{PathKind, RealPath, Symlink};
use crate::files::rule::{PathAccess, PathRule, RuleReason};
use crate::files::stand_in::StandInFormat;

/// A path has the access of the nearest entry at or above it, and is read-only if there is none.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct FilePlan {
    entries: BTreeMap<PathBuf, PlanEntry>,
    /// The last rule for each path, even where that changes no access.
    reasons: BTreeMap<PathBuf, RuleReason>,
    pinned_links: BTreeSet<PathBuf>,
    concealed_links: BTreeSet<Symlink>,
}

/// A real path whose access differs from its folder's.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct PlanEntry {
    pub path: PathBuf,
    pub kind: PathKind,
    pub access: PathAccess,
    /// The access of the folder around it.
    pub around: PathAccess,
}

/// A writable folder that must not be renamed, because something restricted would move with it and
/// leave its name free.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct PlanPin {
    pub path: PathBuf,
    /// The writable entry that the folder lies in.
    pub root: PathBuf,
    /// Whether only stand-ins lie below it. Nothing that runs later depends on such a folder's name.
    pub is_for_stand_ins: bool,
}

impl FilePlan {
    pub fn new(mut rules: Vec<PathRule>) -> Self {
        drop_redirected(&mut rules);
        rules.extend(passages(&rules));
        rules.sort_by(|a, b| (&a.target.path, a.reason).cmp(&(&b.target.path, b.reason)));

        let mut plan = Self::default();
        for group in rules.chunk_by(|a, b| a.target.path == b.target.path) {
            let RealPath { path, kind, .. } = group[0].target.clone();
            let around = plan.access(&path);
            let access = group.iter().fold(around, |access, rule| rule.reason.apply(access));
            plan.reasons.extend(group.last().map(|rule| (path.clone(), rule.reason)));
            if access != around {
                plan.entries.insert(path.clone(), PlanEntry { path, kind, access, around });
            }
        }
        for rule in &rules {
            let is_shown = rule.reason.widens() && !plan.access(&rule.target.path).is_concealed();
            for link in &rule.target.links {
                match plan.access(&link.path) {
                    PathAccess::Writable if !rule.reason.widens() => {
                        plan.pinned_links.insert(link.path.clone());
                    }
                    PathAccess::Hidden if is_shown => {
                        plan.concealed_links.insert(link.clone());
                    }
                    _ => {}
                }
            }
        }
        plan
    }

    /// The access of a real path.
    pub fn access(&self, path: &Path) -> PathAccess {
        self.nearest(path).map_or(PathAccess::ReadOnly, |entry| entry.access)
    }

    /// Every entry, each folder before what is in it.
    pub fn entries(&self) -> impl Iterator<Item = &PlanEntry> {
        self.entries.values()
    }

    /// The entries at and below a path.
    pub fn entries_in<'a>(&'a self, path: &'a Path) -> impl Iterator<Item = &'a PlanEntry> {
        let from_here = self.entries.range::<Path, _>((Bound::Included(path), Bound::Unbounded));
        from_here.map(|(_, entry)| entry).take_while(move |entry| entry.path.starts_with(path))
    }

    /// The nearest entry at or above a path.
    pub fn nearest(&self, path: &Path) -> Option<&PlanEntry> {
        path.ancestors().find_map(|ancestor| self.entries.get(ancestor))
    }

    /// The nearest path at or above this one that has a rule, with its reason.
    pub fn nearest_reason<'a>(&self, path: &'a Path) -> Option<(&'a Path, RuleReason)> {
        path.ancestors().find_map(|ancestor| Some((ancestor, *self.reasons.get(ancestor)?)))
    }

    /// The links in writable folders that lead to something restricted, and so must not be replaced.
    pub fn pinned_links(&self) -> &BTreeSet<PathBuf> {
        &self.pinned_links
    }

    /// The links in hidden folders that lead to something visible, and so must be made again.
    pub fn concealed_links(&self) -> &BTreeSet<Symlink> {
        &self.concealed_links
    }

    /// The folders between a writable entry and whatever is restricted in it, outermost first.
    pub fn pins(&self) -> Vec<PlanPin> {
        let restricted = self
            .entries()
            .filter(|entry| entry.around == PathAccess::Writable && entry.kind != PathKind::Missing)
            .map(|entry| (&entry.path, matches!(entry.access, PathAccess::Masked(_))));
        let links = self.pinned_links.iter().map(|link| (link, false));
        let mut pins = BTreeMap::new();
        for (path, is_for_stand_ins) in restricted.chain(links) {
            let Some(root) = path.parent().and_then(|parent| self.nearest(parent)) else {
                continue;
            };
            for folder in path.ancestors().skip(1).take_while(|folder| *folder != root.path) {
                let pin =
                    PlanPin { path: folder.into(), root: root.path.clone(), is_for_stand_ins };
                pins.entry(folder).or_insert(pin).is_for_stand_ins &= is_for_stand_ins;
            }
        }
        pins.into_values().collect()
    }

    /// Gives a stand-in to a secret file that has appeared since the plan was made, unless that is
    /// out of sight or has an entry.
    pub fn add_secret_file(&mut self, real: &Path, format: StandInFormat) {
        let around = self.access(real);
        if !around.is_concealed() {
            let access = PathAccess::Masked(format);
            let entry = PlanEntry { path: real.into(), kind: PathKind::File, access, around };
            self.entries.entry(real.into()).or_insert(entry);
        }
    }
}

/// Drops each rule that widens through a link in a writable folder. An earlier sandbox could have
/// put that link there, to point the rule at anything.
fn drop_redirected(rules: &mut Vec<PathRule>) {
    let writable = rules.iter().filter(|rule| rule.reason.makes_writable());
    let writable: Vec<_> = writable.map(|rule| rule.target.path.clone()).collect();
    let is_planted = |link: &Symlink| writable.iter().any(|folder| link.path.starts_with(folder));
    rules.retain(|rule| !(rule.reason.widens() && rule.target.links.iter().any(is_planted)));
}

/// The rules for the folders in a temporary folder through which something real is reached. Without
/// them, a write beside a project in `/tmp` would seem to work, and its folders could be renamed.
fn passages(rules: &[PathRule]) -> Vec<PathRule> {
    let mut passages = Vec::new();
    let shown =
        rules.iter().filter(|rule| rule.reason.widens() && rule.reason != RuleReason::Cache);
    for RealPath { path, kind, links } in shown.map(|rule| &rule.target) {
        let paths = links.iter().map(|link| &link.path).chain([path]);
        for folder in paths.flat_map(|path| path.ancestors().skip(1)) {
            let is_parent = |rule: &PathRule| {
                rule.reason == RuleReason::Temporary && folder.parent() == Some(&rule.target.path)
            };
            if *kind != PathKind::Missing && rules.iter().any(is_parent) {
                let target =
                    RealPath { path: folder.into(), kind: PathKind::Folder, links: vec![] };
                passages.push(PathRule { target, reason: RuleReason::Passage });
            }
        }
    }
    passages
}
