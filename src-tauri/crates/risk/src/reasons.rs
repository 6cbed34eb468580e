//! Every reason for a rating. The wording is in `locales/*/risk.ftl`.

use crate::{Access, Level};

macro_rules! reasons {
    ($($level:ident $access:ident { $($name:ident = $code:literal,)* })*) => {
        /// Among reasons of one level, a later one says more, and is the one that is shown.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Why { $($($name,)*)* }

        const ALL: &[(Why, &str, Level, Access)] =
            &[$($((Why::$name, $code, Level::$level, Access::$access),)*)*];
    };
}

reasons! {
    Safe Read {
        ReadOnly = "read-only",
        Queries = "queries",
        ToolReads = "tool-reads",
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

impl Why {
    pub fn named(code: &str) -> Option<Self> {
        ALL.iter().find(|entry| entry.1 == code).map(|entry| entry.0)
    }

    pub fn code(self) -> &'static str {
        ALL[self as usize].1
    }

    pub fn level(self) -> Level {
        ALL[self as usize].2
    }

    pub fn access(self) -> Access {
        ALL[self as usize].3
    }

    /// Production makes these dangerous.
    pub fn changes_remote_system(self) -> bool {
        matches!(self, Self::SendsData | Self::ChangesData | Self::ChangesRemote)
    }

    /// It removes something, and is only guarded because of what the disk shows here.
    pub fn removes(self) -> bool {
        matches!(
            self,
            Self::RemovesTemporary | Self::RemovesBuilt | Self::RemovesFile | Self::RemovesSecrets
        )
    }

    /// Its subject is a file that Undo can't bring back.
    pub fn is_loss(self) -> bool {
        matches!(self, Self::MovesUncovered | Self::OverwritesUncovered | Self::RemovesUncovered)
    }

    /// It is only guarded, but other people see its effect at once.
    pub fn is_far_reaching(self) -> bool {
        matches!(self, Self::NamesProduction | Self::ChangesSharedBranch | Self::SendsSecrets)
    }

    pub fn shows_secrets(self) -> bool {
        matches!(self, Self::ReadsSecrets | Self::ReadsEnvironment)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub why: Why,
    pub subject: String,
}

impl Finding {
    /// A subject goes into one line of a card, or of the command line's output.
    pub fn new(why: Why, subject: &str) -> Self {
        const LONGEST: usize = 120;
        let subject = crate::word::unmarked(subject);
        let mut letters = subject.chars().map(|c| if c.is_control() { ' ' } else { c });
        let mut subject: String = letters.by_ref().take(LONGEST).collect();
        subject.extend(letters.next().map(|_| '…'));
        Self { why, subject }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::ALL;

    const CATALOGUE: &str = include_str!("../../../../locales/en-US/risk.ftl");

    #[test]
    fn the_catalogue_words_every_reason_and_nothing_else() {
        let messages = CATALOGUE.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
        let mut worded = BTreeSet::new();
        for line in messages {
            let (id, text) = line.split_once(" = ").unwrap();
            assert!(!text.replace("{ $subject }", "").contains(['{', '}']), "{line}");
            assert!(worded.insert(id.to_owned()), "{line}");
        }
        assert_eq!(worded, ALL.iter().map(|entry| format!("risk-{}", entry.1)).collect());
    }
}
