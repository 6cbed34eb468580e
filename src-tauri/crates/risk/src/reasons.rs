//! Every reason for a rating. The wording is in `locales/*/risk.ftl`.

use std::borrow::Borrow;

use crate::levels::{Access, Level, Tier};
use crate::listing_markers;

/// A subject is cut to this many characters.
const MAX_SUBJECT_CHARS: usize = 120;

/// A row of the table of reasons.
struct ReasonInfo {
    code: ReasonCode,
    name: &'static str,
    level: Level,
    access: Access,
}

macro_rules! reasons {
    ($($level:ident $access:ident { $($variant:ident = $name:literal,)* })*) => {
        /// The reasons, from the mildest to the worst. Among reasons of one level, a later one is
        /// more informative, and is the one that a card shows.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum ReasonCode { $($($variant,)*)* }

        /// One row for each variant of [`ReasonCode`], in the same order.
        const REASONS: &[ReasonInfo] = &[$($(
            ReasonInfo {
                code: ReasonCode::$variant,
                name: $name,
                level: Level::$level,
                access: Access::$access,
            },
        )*)*];
    };
}

reasons! {
    Safe Read {
        ReadOnly = "read-only",
        Queries = "queries",
        ToolReads = "tool-reads",
        StopsOwnProcess = "stops-own-process",
        RuleSafe = "rule-safe",
    }
    Guarded Read {
        Elevated = "elevated",
        Connects = "connects",
        SetsVariable = "sets-variable",
        ReadsUnknown = "reads-unknown",
        ReadsMany = "reads-many",
        ReadsOutside = "reads-outside",
        ToolReadsAnywhere = "tool-reads-anywhere",
        Network = "network",
        ReadsEnvironment = "reads-environment",
        ReadsSecrets = "reads-secrets",
    }
    Guarded Write {
        Edits = "edits",
        EditsTemporary = "edits-temporary",
        EditsBuilt = "edits-built",
        RemovesTemporary = "removes-temporary",
        Builds = "builds",
        RunsCode = "runs-code",
        UnknownProgram = "unknown-program",
        UnknownTool = "unknown-tool",
        Installs = "installs",
        ChangesRepository = "changes-repository",
        ChangesLocal = "changes-local",
        StopsProcess = "stops-process",
        RemovesBuilt = "removes-built",
        RemovesFile = "removes-file",
        RemovesSecrets = "removes-secrets",
        EditsSecrets = "edits-secrets",
        EditsAutorun = "edits-autorun",
        SendsData = "sends-data",
        ChangesData = "changes-data",
        ChangesRemote = "changes-remote",
        NamesProduction = "names-production",
        ChangesSharedBranch = "changes-shared-branch",
        SendsSecrets = "sends-secrets",
        NotUnderstood = "not-understood",
        RuleGuarded = "rule-guarded",
    }
    Dangerous Write {
        TooLong = "too-long",
        Production = "production",
        LooksDestructive = "looks-destructive",
        ToolDestroys = "tool-destroys",
        EditsOutside = "edits-outside",
        EditsProtected = "edits-protected",
        ChangesAccess = "changes-access",
        Publishes = "publishes",
        StopsMany = "stops-many",
        DisruptsSystem = "disrupts-system",
        RemovesInProduction = "removes-in-production",
        RemovesUnchecked = "removes-unchecked",
        RemovesOutside = "removes-outside",
        DiscardsWork = "discards-work",
        RewritesHistory = "rewrites-history",
        DeletesFiles = "deletes-files",
        MovesUncovered = "moves-uncovered",
        OverwritesUncovered = "overwrites-uncovered",
        RemovesUncovered = "removes-uncovered",
        DestroysResources = "destroys-resources",
        DestroysData = "destroys-data",
        WipesDisk = "wipes-disk",
        RunsDownload = "runs-download",
        RuleDangerous = "rule-dangerous",
    }
}

impl ReasonCode {
    pub fn parse(name: &str) -> Option<Self> {
        REASONS.iter().find(|reason| reason.name == name).map(|reason| reason.code)
    }

    /// The code as the `.rules` files and the Fluent ids spell it.
    pub fn as_str(self) -> &'static str {
        REASONS[self as usize].name
    }

    pub fn level(self) -> Level {
        REASONS[self as usize].level
    }

    pub fn access(self) -> Access {
        REASONS[self as usize].access
    }

    /// Whether the reason is a change to a remote system, which is dangerous in production.
    pub fn changes_remote_system(self) -> bool {
        matches!(self, Self::SendsData | Self::ChangesData | Self::ChangesRemote)
    }

    /// Whether the reason is a removal that is only guarded because of what the local disk shows.
    pub fn is_guarded_removal(self) -> bool {
        matches!(
            self,
            Self::RemovesTemporary | Self::RemovesBuilt | Self::RemovesFile | Self::RemovesSecrets
        )
    }

    /// Whether the reason's subject is a file that Undo can't bring back.
    pub fn is_permanent_loss(self) -> bool {
        matches!(self, Self::MovesUncovered | Self::OverwritesUncovered | Self::RemovesUncovered)
    }

    /// Whether the reason is only guarded, but other people see the effect at once.
    pub fn affects_other_people(self) -> bool {
        matches!(self, Self::NamesProduction | Self::ChangesSharedBranch | Self::SendsSecrets)
    }

    /// Whether the reason calls for a card even in a sandbox: a person has asked for one, or the
    /// effect comes later, outside.
    pub fn outlasts_sandbox(self) -> bool {
        self.affects_other_people() || matches!(self, Self::RuleGuarded | Self::EditsAutorun)
    }

    pub fn reveals_secrets(self) -> bool {
        matches!(self, Self::ReadsSecrets | Self::ReadsEnvironment)
    }
}

/// One thing that a request would do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RiskFinding {
    pub code: ReasonCode,
    /// The command, file or word that the finding is about.
    pub subject: String,
    /// For `ReadsSecrets`, every secret file that is read, or nothing if those aren't known.
    pub files: Vec<std::path::PathBuf>,
}

impl RiskFinding {
    /// Makes a finding whose subject fits in one line of a card, or of the command line's output.
    pub fn new(code: ReasonCode, subject: &str) -> Self {
        let subject = listing_markers::strip(subject);
        let mut characters = subject.chars().map(|c| if c.is_control() { ' ' } else { c });
        let mut subject: String = characters.by_ref().take(MAX_SUBJECT_CHARS).collect();
        if characters.next().is_some() {
            subject.push('…');
        }
        Self { code, subject, files: Vec::new() }
    }
}

/// The highest level among the findings, or `Safe` if there are none.
pub fn highest_level(findings: &[RiskFinding]) -> Level {
    findings.iter().map(|finding| finding.code.level()).max().unwrap_or(Level::Safe)
}

/// The finding with the worst reason. Of several with the same reason, the first is returned.
pub fn worst_finding<F: Borrow<RiskFinding>>(
    findings: impl DoubleEndedIterator<Item = F>,
) -> Option<F> {
    // `max_by_key` returns the last of equal items, so the order is reversed.
    findings.rev().max_by_key(|finding| finding.borrow().code)
}

/// Adds a dangerous finding if the tier is production and a finding changes a remote system.
pub fn escalate_in_production(findings: &mut Vec<RiskFinding>, tier: Tier) {
    if tier == Tier::Prod
        && let Some(change) = findings.iter().find(|finding| finding.code.changes_remote_system())
    {
        findings.push(RiskFinding::new(ReasonCode::Production, &change.subject));
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::REASONS;

    const MESSAGES: &str = include_str!("../../../../locales/en-US/risk.ftl");

    #[test]
    fn every_reason_has_a_message_and_every_message_a_reason() {
        let messages = MESSAGES.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
        let mut ids = BTreeSet::new();
        for line in messages {
            let (id, text) = line.split_once(" = ").unwrap();
            assert!(!text.replace("{ $subject }", "").contains(['{', '}']), "{line}");
            assert!(ids.insert(id.to_owned()), "{line}");
        }
        assert_eq!(ids, REASONS.iter().map(|reason| format!("risk-{}", reason.name)).collect());
    }
}
