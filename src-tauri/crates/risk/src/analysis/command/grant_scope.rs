//! Works out how much of a command a grant has to spell out, so that the grant covers only commands
//! of the same effect.

use crate::grants::{AllowedGrants, GrantRequirement};
use crate::listing_markers;
use crate::reasons::{ReasonCode, RiskFinding};
use crate::word::Word;

/// The limits on a command's grant that its rules and words have shown so far. Every count of words
/// includes the program's name.
pub struct GrantScope {
    /// How many words name the program and its subcommand.
    subcommand_end: usize,
    /// Whether the program does different things depending on its first operands.
    has_subcommands: bool,
    /// Whether the offered grant keeps all of the command's words, and has no `*`.
    is_offer_exact: bool,
    /// How many words every grant has to spell out.
    pinned_words: usize,
    allowed: AllowedGrants,
}

impl Default for GrantScope {
    fn default() -> Self {
        Self {
            subcommand_end: 1,
            has_subcommands: false,
            is_offer_exact: false,
            pinned_words: 0,
            allowed: AllowedGrants::Pattern,
        }
    }
}

impl GrantScope {
    /// Records that the first `count` words choose what the program does.
    pub fn extend_subcommand(&mut self, count: usize) {
        self.subcommand_end = self.subcommand_end.max(count);
    }

    pub fn mark_program_has_subcommands(&mut self) {
        self.has_subcommands = true;
    }

    pub fn make_offer_exact(&mut self) {
        self.is_offer_exact = true;
    }

    /// Makes every grant spell out at least the first `count` words.
    pub fn pin(&mut self, count: usize) {
        self.pinned_words = self.pinned_words.max(count);
    }

    /// Rules out the kinds of grant that are more permissive than `allowed`.
    pub fn restrict(&mut self, allowed: AllowedGrants) {
        self.allowed = self.allowed.max(allowed);
    }

    /// What a grant has to say in order to cover the command, given its final findings.
    pub fn to_requirement(
        &self,
        words: &[Word],
        findings: &[RiskFinding],
        has_input: bool,
    ) -> GrantRequirement {
        let has = |code: ReasonCode| findings.iter().any(|finding| finding.code == code);
        let changes_remote = findings.iter().any(|finding| finding.code.changes_remote_system());
        let is_program_only = self.subcommand_end == 1;
        let pinned_by_effect = if changes_remote && is_program_only {
            words.len()
        } else if changes_remote || has(ReasonCode::Installs) || has(ReasonCode::UnknownProgram) {
            self.subcommand_end
        } else {
            0
        };
        let pinned = pinned_by_effect.max(self.pinned_words).min(words.len());

        let texts = words.iter().map(|word| listing_markers::strip(&word.text));
        let mut requirement = GrantRequirement::exact(texts);
        requirement.pin(pinned);
        requirement.restrict(self.allowed);
        // Without a subcommand, `vercel *` would stand for every subcommand.
        let lacks_subcommand = self.has_subcommands && is_program_only;
        let is_one_off = has(ReasonCode::StopsProcess)
            || findings.iter().any(|finding| finding.code.is_guarded_removal());
        if !self.is_offer_exact && !lacks_subcommand && !is_one_off {
            requirement.offer_prefix(self.subcommand_end.max(pinned).min(words.len()));
        }
        // A grant for a database client's prompt is no grant for statements that are piped into it.
        if has_input && has(ReasonCode::ChangesData) && self.is_offer_exact {
            requirement.append("<");
        }
        requirement
    }
}
