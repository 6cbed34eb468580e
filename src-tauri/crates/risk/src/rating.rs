//! The answer to a request, put together from what was found in each of its parts.

use serde::{Deserialize, Serialize};

use crate::grants::{Cover, Need};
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
    /// Even "Only dangerous asks" doesn't let it pass: it is dangerous, isn't understood, or has an
    /// effect that other people see at once, as a push to a shared branch does.
    pub asks_in_every_mode: bool,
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

    /// A grant such as `cp *` was given with ordinary files of the project in mind.
    fn grant_needed(&self) -> Need {
        let mut need = self.need.clone();
        for Finding { why, subject } in &self.findings {
            let cover = match why {
                Why::ReadsOutside | Why::EditsTemporary | Why::EditsBuilt => {
                    let at = need.words.iter().rposition(|word| word == subject);
                    need.pinned = need.pinned.max(at.map_or(0, |at| at + 1));
                    if at.is_some() { Cover::Pattern } else { Cover::Verbatim }
                }
                // Every computed name is spelled alike, so a grant for one would be for all.
                Why::ReadsUnknown if subject.contains("$(…)") => Cover::Nothing,
                Why::ReadsUnknown | Why::ReadsMany | Why::EditsSecrets | Why::EditsAutorun => {
                    Cover::Verbatim
                }
                Why::RemovesFile => Cover::Pattern,
                _ if why.shows_secrets() || why.removes() || why.is_far_reaching() => {
                    Cover::Verbatim
                }
                _ => Cover::Pattern,
            };
            need.cover = need.cover.max(cover);
        }
        need
    }

    fn find(&self, why: Why) -> Option<&Finding> {
        self.findings.iter().find(|finding| finding.why == why)
    }
}

/// A secret file is given to a program that changes a remote system, or is read in a line that
/// sends data.
fn sent_secret(parts: &[Part]) -> Option<Finding> {
    let sends = parts.iter().any(|part| part.find(Why::SendsData).is_some());
    let mut sending = parts.iter().filter(|part| sends || part.find(Why::ChangesRemote).is_some());
    let secret = sending.find_map(|part| part.find(Why::ReadsSecrets))?;
    Some(Finding::new(Why::SendsSecrets, &secret.subject))
}

impl Rating {
    pub(crate) fn of(parts: &[Part], tier: Tier, is_edit: bool) -> Self {
        let sent_secret = sent_secret(parts);
        let findings = || parts.iter().flat_map(|part| &part.findings).chain(&sent_secret);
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

        let may_pass =
            level < Level::Dangerous && findings().all(|finding| finding.why != Why::NotUnderstood);
        let asking = parts.iter().filter(|part| part.level() > Level::Safe);
        let needs: Vec<_> = asking.map(Part::grant_needed).collect();
        let grantable = may_pass && needs.iter().all(|need| need.cover != Cover::Nothing);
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
            asks_in_every_mode: !may_pass
                || findings().any(|finding| finding.why.is_far_reaching()),
            needs: grantable.then_some(needs),
        }
    }

    /// What "Always allow" offers: a grant for each part that is not safe. Empty when the request
    /// is dangerous or not understood, or if the same words may do something else another time.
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
