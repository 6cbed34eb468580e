//! The rated parts of a request so far.
//!
//! A command that runs another command takes a [`Checkpoint`] first. Afterwards it revises the
//! parts that were added since, for example because they run on another system.

use super::budget::{Budget, STEP_COST};
use crate::grants::GrantRequirement;
use crate::levels::{Access, Level, Tier};
use crate::rating::RatedPart;
use crate::reasons::{ReasonCode, RiskFinding, escalate_in_production, highest_level};

/// A position in the list of parts.
#[derive(Clone, Copy)]
pub struct Checkpoint(usize);

#[derive(Default)]
pub struct RatedParts {
    parts: Vec<RatedPart>,
}

impl RatedParts {
    pub fn all(&self) -> &[RatedPart] {
        &self.parts
    }

    pub fn push(&mut self, part: RatedPart) {
        self.parts.push(part);
    }

    /// Adds a part to which no project rule applies, unless it has no findings.
    pub fn add(&mut self, findings: Vec<RiskFinding>, tier: Tier, requirement: GrantRequirement) {
        if !findings.is_empty() {
            self.push(RatedPart { findings, tier, rules: Vec::new(), requirement });
        }
    }

    pub fn add_not_understood(&mut self, subject: &str, tier: Tier) {
        let finding = RiskFinding::new(ReasonCode::NotUnderstood, subject);
        self.add(vec![finding], tier, GrantRequirement::default());
    }

    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint(self.parts.len())
    }

    pub fn findings_since(&self, checkpoint: Checkpoint) -> impl Iterator<Item = &RiskFinding> {
        self.parts[checkpoint.0..].iter().flat_map(|part| &part.findings)
    }

    /// Takes back the parts since the checkpoint, which came from a guess, and returns their
    /// dangerous findings. A rule that requires a role stays, because a guess is enough to tighten.
    pub fn take_dangers_since(&mut self, checkpoint: Checkpoint) -> Vec<RiskFinding> {
        let mut dangers = Vec::new();
        for mut part in self.parts.split_off(checkpoint.0) {
            let findings = std::mem::take(&mut part.findings).into_iter();
            dangers.extend(findings.filter(|finding| finding.code.level() == Level::Dangerous));
            part.rules.retain(|rule| rule.role.is_some());
            if !part.rules.is_empty() {
                self.push(part);
            }
        }
        dangers
    }

    /// Acts as [`Self::take_dangers_since`], for commands that another program may run in any
    /// folder.
    pub fn take_guessed_dangers_since(&mut self, checkpoint: Checkpoint) -> Vec<RiskFinding> {
        self.mark_folder_unknown_since(checkpoint);
        self.take_dangers_since(checkpoint)
    }

    /// Replaces the parts since the checkpoint with one part that holds their dangerous findings.
    pub fn keep_only_dangers_since(&mut self, checkpoint: Checkpoint, tier: Tier) {
        let dangers = self.take_dangers_since(checkpoint);
        self.add(dangers, tier, GrantRequirement::default());
    }

    /// Drops the parts since the checkpoint that have another level than this one.
    pub fn keep_only_level_since(&mut self, checkpoint: Checkpoint, level: Level) {
        let mut recent = self.parts.split_off(checkpoint.0);
        recent.retain(|part| highest_level(&part.findings) == level);
        self.parts.extend(recent);
    }

    /// Records that the parts since the checkpoint may run in another folder than the one whose
    /// files were inspected, where the same name may not be a build's output.
    pub fn mark_folder_unknown_since(&mut self, checkpoint: Checkpoint) {
        for finding in self.parts[checkpoint.0..].iter_mut().flat_map(|part| &mut part.findings) {
            if finding.code == ReasonCode::RemovesBuilt {
                finding.code = ReasonCode::RemovesUnchecked;
            }
        }
    }

    /// Records that the parts since the checkpoint run in a container, where Undo can't bring back
    /// any file.
    pub fn mark_in_container_since(&mut self, checkpoint: Checkpoint) {
        for part in &mut self.parts[checkpoint.0..] {
            let removals: Vec<_> = part.findings.iter().filter_map(as_outside_removal).collect();
            part.findings.extend(removals);
        }
    }

    /// Records that the parts since the checkpoint run on another system, where Undo can't bring
    /// back any file, and every write is a remote change. `label` and `tier` are those of the
    /// command that connects to the system.
    pub fn mark_remote_since(&mut self, checkpoint: Checkpoint, label: &str, tier: Tier) {
        for part in &mut self.parts[checkpoint.0..] {
            let mut added = Vec::new();
            for finding in &part.findings {
                if let Some(removal) = as_outside_removal(finding) {
                    added.push(removal);
                } else if finding.code.access() == Access::Write {
                    added.push(RiskFinding::new(ReasonCode::ChangesRemote, label));
                }
            }
            escalate_in_production(&mut added, tier.max(part.tier));
            part.findings.extend(added);
            // A grant for a session on a host is no grant for whatever is run there.
            part.requirement.pin(1);
        }
    }

    /// Adds the part of a wrapper such as `sudo`, whose last `wrapped_words` words are the command
    /// that gave the parts since the checkpoint.
    ///
    /// A wrapper that isn't safe hands its words and findings to each of those parts. A grant for
    /// `npm test` then doesn't cover `sudo npm test`, and no grant for `sudo` covers everything.
    pub fn push_wrapper(
        &mut self,
        checkpoint: Checkpoint,
        mut wrapper: RatedPart,
        wrapped_words: usize,
        budget: &mut Budget,
    ) {
        let wrapped_parts = &mut self.parts[checkpoint.0..];
        if !wrapped_parts.is_empty() && highest_level(&wrapper.findings) > Level::Safe {
            let words = wrapper.requirement.words();
            let own_count = words.len().saturating_sub(wrapped_words);
            let own_bytes: usize = words[..own_count].iter().map(|word| word.len() + 1).sum();
            if budget.spend((own_bytes + STEP_COST * wrapper.findings.len()) * wrapped_parts.len())
            {
                for part in wrapped_parts {
                    part.requirement.prepend_wrapper(&wrapper.requirement, own_count);
                    part.findings.extend_from_slice(&wrapper.findings);
                }
                wrapper.findings.clear();
            }
        }
        self.push(wrapper);
    }
}

/// The dangerous finding that a guarded removal becomes where the local disk says nothing about it.
fn as_outside_removal(finding: &RiskFinding) -> Option<RiskFinding> {
    let is_removal = finding.code.is_guarded_removal();
    is_removal.then(|| RiskFinding::new(ReasonCode::RemovesOutside, &finding.subject))
}
