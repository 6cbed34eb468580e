//! Tells the removal of a build's output, or of a fresh temporary folder, from any other removal of
//! many files.

use super::command::Call;
use super::{Judge, STEP};
use crate::knowledge::effect::Verb;
use crate::reasons::{Finding, Why};
use crate::word::Word;
use crate::{Recovery, Tier, paths, temporary};

impl Judge<'_> {
    /// Rates removing whole folders, with [`Verb::Erase`], or some of what they hold.
    pub(super) fn erase(&mut self, call: &mut Call<'_>, verb: Verb, folders: &[Word]) {
        let harmless = folders.iter().map(|folder| self.harmless_removal(folder, call.tier));
        match harmless.collect::<Option<Vec<_>>>() {
            Some(findings) if !findings.is_empty() => call.take_findings(findings),
            _ => {
                call.note(Why::DeletesFiles);
                if verb == Verb::Erase {
                    self.files(call, Verb::Remove, folders);
                }
            }
        }
    }

    /// Gives a finding only if nothing is lost with all that the word names.
    pub(super) fn harmless_removal(&mut self, word: &Word, tier: Tier) -> Option<Finding> {
        if !word.is_known() || !self.spend(STEP * self.shell.folders.len()) {
            return None;
        }
        if word.text.trim_end_matches('/') == temporary::fresh_path() {
            return Some(Finding::new(Why::RemovesTemporary, &word.text));
        }
        let is_built = |path: &std::path::Path| {
            self.project.contains(path)
                && !self.project.is_protected(path)
                && paths::has_entry(path)
                && self.coverage.recovery(path) == Recovery::Rebuild
        };
        for from in &self.shell.folders {
            let mut targets = self.targets(word, from).ok()?;
            // The pattern itself is only removed if there is a file of that very name.
            if targets.len() > 1 && !paths::has_entry(&targets[0].entry()) {
                targets.remove(0);
            }
            if !targets.iter().all(|target| is_built(&target.entry()) && is_built(&target.real())) {
                return None;
            }
        }
        (tier != Tier::Prod).then(|| Finding::new(Why::RemovesBuilt, &word.text))
    }

    /// The parts from `start` on may run in another folder than the one whose files were looked at.
    pub(super) fn doubt_folder(&mut self, start: usize) {
        for finding in self.parts[start..].iter_mut().flat_map(|part| &mut part.findings) {
            if finding.why == Why::RemovesBuilt {
                finding.why = Why::RemovesUnchecked;
            }
        }
    }
}
