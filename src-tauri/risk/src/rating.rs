//! The answer to a request, put together from what was found in each of its parts.

use serde::{Deserialize, Serialize};

use crate::grants::Need;
use crate::reasons::{Finding, Why};
use crate::{Access, Level, Rule, Tier};

/// The message `risk-<code>` of the catalogue, with `subject` as its argument.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reason {
    pub code: String,
    pub subject: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rating {
    pub level: Level,
    pub access: Access,
    pub reason: Reason,
    /// The strictest tier that any part was rated in, after targets.
    pub tier: Tier,
    /// Every project rule that matched, the strictest first.
    pub rules: Vec<Rule>,
    /// The first of `rules`.
    pub rule: Option<Rule>,
    /// The roles that those rules require, sorted and in lower case.
    pub roles: Vec<String>,
    /// An edit of ordinary project files and nothing more, which "Edit freely" lets pass.
    pub only_edits_project: bool,
    /// What grants have to cover. Nothing when no grant may.
    needs: Option<Vec<Need>>,
}

/// One simple command, one redirection, or a request that isn't a command.
#[derive(Debug)]
pub struct Part {
    pub findings: Vec<Finding>,
    pub tier: Tier,
    pub rules: Vec<Rule>,
    pub need: Need,
}

impl Part {
    pub fn level(&self) -> Level {
        self.findings.iter().map(|finding| finding.why.level()).max().unwrap_or(Level::Safe)
    }

    /// A grant such as `cp *` was given with ordinary files in mind.
    fn grant_needed(&self) -> Need {
        let is_delicate = |finding: &Finding| {
            matches!(finding.why, Why::ReadsSecrets | Why::EditsSecrets | Why::EditsAutorun)
        };
        match self.findings.iter().any(is_delicate) {
            true => Need { verbatim: true, ..Need::exact(&self.need.words) },
            false => self.need.clone(),
        }
    }
}

impl Rating {
    pub(crate) fn of(parts: &[Part], tier: Tier, is_edit: bool) -> Self {
        let findings = || parts.iter().flat_map(|part| &part.findings);
        let nothing = Finding::new(Why::ReadOnly, "");
        // Reversed, so that the first of equals is shown.
        let worst = findings().rev().max_by_key(|finding| finding.why).unwrap_or(&nothing);
        let level = worst.why.level();

        let mut rules: Vec<Rule> = Vec::new();
        for rule in parts.iter().flat_map(|part| &part.rules) {
            if !rules.contains(rule) {
                rules.push(rule.clone());
            }
        }
        rules.sort_by_key(|rule| std::cmp::Reverse((rule.role.is_some(), rule.risk)));
        let mut roles: Vec<_> = rules.iter().filter_map(|rule| rule.role.clone()).collect();
        roles.sort();
        roles.dedup();

        let grantable =
            level < Level::Dangerous && findings().all(|finding| finding.why != Why::NotUnderstood);
        let asking = parts.iter().filter(|part| part.level() > Level::Safe);
        let access = findings().map(|finding| finding.why.access()).max();
        Self {
            level,
            access: access.unwrap_or(Access::Read),
            reason: Reason { code: worst.why.code().to_owned(), subject: worst.subject.clone() },
            tier: parts.iter().map(|part| part.tier).max().unwrap_or(tier),
            rule: rules.first().cloned(),
            rules,
            roles,
            only_edits_project: is_edit && findings().all(|finding| finding.why == Why::Edits),
            needs: grantable.then(|| asking.map(Part::grant_needed).collect()),
        }
    }

    /// What "Always allow" offers: a grant for each part that is not safe. Empty when the request
    /// is dangerous or not understood.
    pub fn suggested_grants(&self) -> Vec<String> {
        let mut grants = Vec::new();
        for grant in self.needs.iter().flatten().map(Need::suggestion) {
            if !grants.contains(&grant) {
                grants.push(grant);
            }
        }
        grants
    }

    /// Whether every part that is not safe is covered by one of the grants. Never when the
    /// request is dangerous or not understood.
    pub fn is_covered_by(&self, grants: &[String]) -> bool {
        let covered = |need: &Need| grants.iter().any(|grant| need.is_met_by(grant));
        self.needs.as_ref().is_some_and(|needs| needs.iter().all(covered))
    }
}
