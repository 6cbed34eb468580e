//! Walks a request as a shell would, without running anything, and notes what each part would do.

mod breadth;
mod command;
mod effects;
mod expansion;
mod files;
mod git;
mod listings;
mod places;
mod removals;
mod scripts;
mod shells;
mod steps;
mod tool;
mod transfers;
mod wrappers;

use std::cell::Cell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use listings::Listing;
use places::{Naming, Target};

use crate::grants::Need;
use crate::knowledge::effect::Verb;
use crate::paths::{self, Project};
use crate::rating::Part;
use crate::reach::{Disk, MOST_ENTRIES};
use crate::reasons::{Finding, Why};
use crate::syntax::{DEEPEST, Dialect, Step};
use crate::word::Word;
use crate::{Coverage, Place, Policy, Rating, Request, Tier};

/// The longest command, in bytes.
const LONGEST: usize = 128 * 1024;
/// How much may be done for one request: a byte that is read or made counts one.
const EFFORT: usize = 16 * LONGEST;
/// What a step, a word or a look at the disk counts.
const STEP: usize = 100;

struct Judge<'a> {
    project: Project,
    policy: &'a Policy,
    coverage: &'a dyn Coverage,
    /// The tier of a command that names no target.
    tier: Tier,
    dialect: Dialect,
    shell: Shell,
    /// Where the last step leads if it is a `cd` and succeeds.
    entered: Option<Vec<PathBuf>>,
    /// What the line has put into files so far, by their names.
    written: HashMap<String, Word>,
    /// What the line's commands have listed so far, by the numbers of their marks.
    listings: Vec<Listing>,
    /// The links that the line has made so far, each with where it may lead.
    links: Vec<(PathBuf, PathBuf)>,
    /// A command of the line may have checked out another branch.
    switches_branch: bool,
    /// How many more entries of folders may be looked at.
    allowance: Cell<usize>,
    parts: Vec<Part>,
    depth: usize,
    effort: usize,
}

/// What a subshell inherits and can't change.
#[derive(Clone, Default)]
struct Shell {
    /// Every folder that it may be in.
    folders: Vec<PathBuf>,
    /// Every value that each may have.
    variables: HashMap<String, Rc<Vec<Word>>>,
    functions: HashMap<String, Rc<Step>>,
}

pub fn request(
    request: &Request,
    place: &Place,
    policy: &Policy,
    coverage: &dyn Coverage,
) -> Rating {
    let project = Project::at(place);
    let mut judge = Judge {
        shell: Shell { folders: vec![project.cwd.clone()], ..Shell::default() },
        project,
        policy,
        coverage,
        tier: place.tier,
        dialect: Dialect::Posix,
        entered: None,
        written: HashMap::new(),
        listings: Vec::new(),
        links: Vec::new(),
        switches_branch: false,
        allowance: Cell::new(MOST_ENTRIES),
        parts: Vec::new(),
        depth: 0,
        effort: 0,
    };
    match request {
        Request::Command(line) => judge.line(line),
        Request::Edit(paths) => judge.paths("Edit", Verb::Write, paths),
        Request::Delete(paths) => judge.paths("Delete", Verb::Remove, paths),
        Request::Read(paths) => judge.paths("Read", Verb::Read, paths),
        Request::Fetch(address) => judge.fetch(address.as_deref()),
        Request::Tool { name, arguments, effect } => judge.tool(name, arguments, *effect),
    }
    if judge.effort > EFFORT {
        judge.note(Why::TooLong, "", Need::default());
    }
    Rating::of(&judge.parts, place.tier, matches!(request, Request::Edit(_)))
}

impl Judge<'_> {
    /// Whether the work may go on. Once it may not, the request is dangerous.
    fn spend(&mut self, effort: usize) -> bool {
        self.effort = self.effort.saturating_add(effort);
        self.effort <= EFFORT
    }

    fn disk(&self) -> Disk<'_> {
        Disk { project: &self.project, coverage: self.coverage, allowance: &self.allowance }
    }

    fn give_up(&mut self) {
        self.effort = usize::MAX;
    }

    fn deeper<T: Default>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        if self.depth > 2 * DEEPEST {
            self.give_up();
        }
        if !self.spend(STEP) {
            return T::default();
        }
        self.depth += 1;
        let result = work(self);
        self.depth -= 1;
        result
    }

    /// Adds a part that is no command.
    fn note(&mut self, why: Why, subject: &str, need: Need) {
        self.add(vec![Finding::new(why, subject)], need);
    }

    fn add(&mut self, findings: Vec<Finding>, need: Need) {
        if !findings.is_empty() {
            self.parts.push(Part { findings, tier: self.tier, rules: Vec::new(), need });
        }
    }

    fn paths(&mut self, name: &str, verb: Verb, paths: &[PathBuf]) {
        if paths.is_empty() {
            self.note(Why::NotUnderstood, name, Need::default());
        }
        for path in paths {
            let shown = path.to_string_lossy();
            if !self.spend(STEP + shown.len()) {
                return;
            }
            let findings = Vec::from_iter(self.touch(verb, &self.given_path(path), self.tier));
            self.add(findings, Need::exact([name, &shown]));
        }
    }

    /// No shell is involved, but an agent may still expand `~`, or mean a drive.
    fn given_path(&self, path: &Path) -> Target {
        let shown = path.to_string_lossy().into_owned();
        let special = shown.starts_with('~') || (cfg!(unix) && paths::starts_with_drive(&shown));
        let path = if special { self.spelled(&shown) } else { path.to_owned() };
        Target { from: self.project.cwd.clone(), path, naming: Naming::Spelled(shown) }
    }

    fn fetch(&mut self, address: Option<&str>) {
        let Some(address) = address.filter(|address| self.spend(address.len())) else {
            return self.note(Why::NotUnderstood, "Fetch", Need::default());
        };
        self.tier = self.policy.tier_named([address], self.tier).unwrap_or(self.tier);
        // The site is a word of its own, so that a grant can name it and no other.
        let start = address.find("://").map_or(0, |at| at + 3);
        let end = address[start..].find(['/', '?', '#']).map_or(address.len(), |at| start + at);
        let (site, rest) = address.split_at(end);
        self.note(
            Why::Network,
            address,
            Need { prefix: Some(2), ..Need::exact(["Fetch", site, rest]) },
        );
    }
}
