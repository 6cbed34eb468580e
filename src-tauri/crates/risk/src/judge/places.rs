//! Rates reading, changing or removing one path, by where it really leads and by whether Undo
//! would bring it back.

use std::path::{Path, PathBuf};

use super::Judge;
use crate::knowledge::effect::Verb;
use crate::reasons::{Finding, Why};
use crate::{Recovery, Tier, credentials, paths, temporary};

/// A path that a request acts on.
pub(super) struct Target {
    /// The folder that it starts at.
    pub from: PathBuf,
    pub path: PathBuf,
    pub naming: Naming,
}

#[derive(Clone, PartialEq)]
pub(super) enum Naming {
    /// The request spells it like this.
    Spelled(String),
    /// It stands, spelled like this, for names that are only known when the command runs.
    StandIn(String),
    /// A wildcard, a listing or a search came across it.
    Found,
}

impl Target {
    pub fn found(from: &Path, path: PathBuf) -> Self {
        Self { from: from.to_owned(), path, naming: Naming::Found }
    }

    /// Where it leads, with every link followed.
    pub fn real(&self) -> PathBuf {
        paths::resolve(&self.from, &self.path)
    }

    /// The entry itself, which may be a link.
    pub fn entry(&self) -> PathBuf {
        match (self.path.parent(), self.path.file_name()) {
            (Some(parent), Some(name)) => paths::resolve(&self.from, parent).join(name),
            _ => self.real(),
        }
    }
}

impl Judge<'_> {
    pub(super) fn touch(&self, verb: Verb, target: &Target, tier: Tier) -> Option<Finding> {
        // Removing or moving a link takes only the link, and a name such as `.env` counts wherever
        // it leads.
        let (real, entry) = (target.real(), target.entry());
        let places = match verb {
            Verb::Remove | Verb::Move => vec![entry],
            _ if entry == real || !self.project.contains(&entry) => vec![real],
            _ => vec![real, entry],
        };
        let findings = places.iter().filter_map(|path| {
            if let Some(loss) = self.loss(verb, path) {
                return Some(loss);
            }
            let why = self.place(verb, path, &target.naming, tier)?;
            Some(match &target.naming {
                Naming::Spelled(text) | Naming::StandIn(text) => Finding::new(why, text),
                Naming::Found => Finding::new(why, &self.project.name_of(path)),
            })
        });
        findings.max_by_key(|finding| finding.why)
    }

    /// Names a file of the project that would be gone for good.
    fn loss(&self, verb: Verb, path: &Path) -> Option<Finding> {
        let why = match verb {
            _ if !self.project.contains(path) || self.project.is_protected(path) => return None,
            Verb::Remove => Why::RemovesUncovered,
            Verb::Move => Why::MovesUncovered,
            Verb::Fill => Why::OverwritesUncovered,
            // A formatter that is given a folder rewrites only source files.
            Verb::Write if !paths::is_folder(path) => Why::OverwritesUncovered,
            _ => return None,
        };
        let lost = self.disk().lost_in(path)?;
        Some(Finding::new(why, &self.project.name_of(&lost)))
    }

    fn place(&self, verb: Verb, path: &Path, naming: &Naming, tier: Tier) -> Option<Why> {
        let project = &self.project;
        let outside = !project.contains(path);
        let shows_secrets = || match naming {
            Naming::Found => credentials::in_found_file(project, path),
            _ => credentials::in_named_file(project, path),
        };
        let is_built = || self.coverage.recovery(path) == Recovery::Rebuild;
        Some(match verb {
            Verb::Read if shows_secrets() => Why::ReadsSecrets,
            Verb::Read | Verb::List => return outside.then_some(Why::ReadsOutside),
            Verb::Remove if outside && self.is_scratch(verb, path, naming) => Why::RemovesTemporary,
            Verb::Remove if outside => Why::RemovesOutside,
            _ if outside && self.is_scratch(verb, path, naming) => Why::EditsTemporary,
            _ if outside => Why::EditsOutside,
            _ if project.is_protected(path) => Why::EditsProtected,
            Verb::Remove if path.symlink_metadata().is_ok_and(|entry| entry.is_dir()) => {
                Why::DeletesFiles
            }
            Verb::Remove if tier == Tier::Prod => Why::RemovesInProduction,
            Verb::Remove if project.holds_secrets(path) => Why::RemovesSecrets,
            Verb::Remove if is_built() => Why::RemovesBuilt,
            Verb::Remove => Why::RemovesFile,
            _ if project.runs_unasked(path) => Why::EditsAutorun,
            _ if project.holds_secrets(path) => Why::EditsSecrets,
            Verb::Write | Verb::Amend if !paths::is_folder(path) && is_built() => Why::EditsBuilt,
            _ => Why::Edits,
        })
    }

    /// Whether the path is in the temporary folder, and nobody's work is lost there.
    fn is_scratch(&self, verb: Verb, path: &Path, naming: &Naming) -> bool {
        // A path that climbs out of the project was not meant for the temporary folder, and `**`
        // isn't expanded there.
        let is_meant = match naming {
            Naming::Spelled(text) => !text.contains("..") && !text.contains("**"),
            Naming::StandIn(_) => false,
            Naming::Found => true,
        };
        let is_empty = || self.disk().entries(path).is_ok_and(|entries| entries.is_empty());
        is_meant
            && temporary::holds(&self.project, path)
            && match verb {
                Verb::Amend => true,
                Verb::Fill if paths::is_folder(path) => is_empty(),
                _ => temporary::is_disposable(path),
            }
    }
}
