//! The rating of a request, put together from the findings in each of its parts.

use std::cmp::Reverse;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::grants::{AllowedGrants, GrantRequirement};
use crate::levels::{Access, Level, Tier};
use crate::outside_commands::OutsideCommand;
use crate::policy::Rule;
use crate::reasons::{ReasonCode, RiskFinding, highest_level, worst_finding};
use crate::request::RatingRequest;
use crate::word::COMPUTED_TEXT;

/// Why a request has its level. The UI shows the Fluent message `risk-<code>`, with `subject` as
/// its argument.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reason {
    pub code: String,
    pub subject: String,
}

/// How risky a request is, and which grants can let it pass.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rating {
    pub level: Level,
    pub access: Access,
    pub reason: Reason,
    /// The strictest tier that any part was rated in, counting the targets that the parts name.
    pub tier: Tier,
    /// Every project rule that matched, the strictest first.
    pub rules: Vec<Rule>,
    /// The strictest project rule that matched.
    pub rule: Option<Rule>,
    /// The roles that the matching rules require, sorted and in lower case.
    pub roles: Vec<String>,
    /// Whether the request only edits ordinary project files, which "Edit freely" lets pass.
    pub only_edits_project: bool,
    /// Whether even "Only dangerous asks" shows a card: the request is dangerous, isn't understood,
    /// or has an effect that other people see at once, as a push to a shared branch does.
    pub asks_in_every_mode: bool,
    /// One requirement for each part that is not safe, or `None` if no grant may cover the request.
    requirements: Option<Vec<GrantRequirement>>,
    pub containment: Containment,
    /// The secret files that the request reads, which a sandbox must conceal to contain it.
    pub secret_files: Vec<PathBuf>,
    /// Set if some of a line's commands can't work in a sandbox.
    pub split: Option<Box<SplitLine>>,
    /// What grants must say for the whole line to run outside a sandbox.
    outside_requirements: Option<Vec<GrantRequirement>>,
}

/// How far a sandbox bounds what a request does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Containment {
    Contained,
    /// The request changes another system, if the sandbox lets it reach one.
    UnlessConnected,
    Uncontained,
}

/// A line as the commands that need the way out of a sandbox, and everything else.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SplitLine {
    pub commands: Vec<OutsideCommand>,
    pub rest: Rating,
    /// The rest sets variables, without which `commands` might act on another target.
    pub sets_variables: bool,
    /// What grants must say for `commands` to run outside.
    requirements: Option<Vec<GrantRequirement>>,
}

/// The findings for one simple command, one redirection, or a request that isn't a command.
#[derive(Debug)]
pub struct RatedPart {
    pub findings: Vec<RiskFinding>,
    pub tier: Tier,
    /// The project rules that matched the part.
    pub rules: Vec<Rule>,
    pub requirement: GrantRequirement,
}

impl Rating {
    /// Rates a request by its worst part. `default_tier` applies if the request has no parts.
    pub(crate) fn from_parts(
        parts: &[RatedPart],
        default_tier: Tier,
        request: &RatingRequest,
    ) -> Self {
        let all: Vec<_> = parts.iter().collect();
        let mut rating = Self::of_parts(&all, default_tier, request);
        if !matches!(request, RatingRequest::Command(_)) {
            return rating;
        }
        let (leaving, rest): (Vec<_>, Vec<_>) =
            parts.iter().partition(|part| outside_command(part).is_some());
        let is_grantable = rating.requirements.is_some();
        if is_grantable {
            rating.outside_requirements = outside_requirements(&all);
        }
        if !leaving.is_empty() {
            rating.split = Some(Box::new(SplitLine {
                commands: leaving.iter().filter_map(|part| outside_command(part)).collect(),
                rest: Self::of_parts(&rest, default_tier, request),
                sets_variables: rest.iter().any(|part| sets_variables(part)),
                requirements: outside_requirements(&leaving).filter(|_| is_grantable),
            }));
        }
        rating
    }

    /// Makes the grants of this rating those for running the whole line outside a sandbox.
    pub fn move_line_outside(&mut self) {
        self.requirements = self.outside_requirements.take();
    }

    /// Makes the grants of this rating those for running only `SplitLine::commands` outside.
    pub fn move_commands_outside(&mut self) {
        self.requirements = self.split.as_mut().and_then(|split| split.requirements.take());
    }

    fn of_parts(parts: &[&RatedPart], default_tier: Tier, request: &RatingRequest) -> Self {
        let is_edit = matches!(request, RatingRequest::Edit(_));
        let sent_secret = find_sent_secret(parts);
        let findings = || parts.iter().flat_map(|part| &part.findings).chain(&sent_secret);
        let read_only = RiskFinding::new(ReasonCode::ReadOnly, "");
        let worst = worst_finding(findings()).unwrap_or(&read_only);
        let level = worst.code.level();

        let rules = matching_rules(parts);
        let mut roles: Vec<_> = rules.iter().filter_map(|rule| rule.role.clone()).collect();
        roles.sort();
        roles.dedup();

        let is_understood = findings().all(|finding| finding.code != ReasonCode::NotUnderstood);
        let may_pass = level < Level::Dangerous && is_understood;
        let unsafe_parts = parts.iter().filter(|part| highest_level(&part.findings) > Level::Safe);
        let requirements: Vec<_> = unsafe_parts.map(|part| restricted_requirement(part)).collect();
        let is_grantable = may_pass && requirements.iter().all(GrantRequirement::is_grantable);
        let access = findings().map(|finding| finding.code.access()).max();
        Self {
            level,
            access: access.unwrap_or(Access::Read),
            reason: Reason { code: worst.code.as_str().to_owned(), subject: worst.subject.clone() },
            tier: parts.iter().map(|part| part.tier).max().unwrap_or(default_tier),
            rule: rules.first().cloned(),
            rules,
            roles,
            only_edits_project: is_edit
                && findings().all(|finding| finding.code == ReasonCode::Edits),
            asks_in_every_mode: !may_pass
                || findings().any(|finding| finding.code.affects_other_people()),
            requirements: is_grantable.then_some(requirements),
            containment: if parts.iter().any(|part| may_read_unknown_secrets(part)) {
                Containment::Uncontained
            } else {
                containment(findings().map(|finding| finding.code), request)
            },
            secret_files: findings().flat_map(|finding| finding.files.clone()).collect(),
            split: None,
            outside_requirements: None,
        }
    }

    /// What "Always allow" offers: a grant for each part that is not safe. The list is empty if the
    /// request is dangerous or not understood, or if its words may do something else another time.
    pub fn suggested_grants(&self) -> Vec<String> {
        let mut grants = Vec::new();
        for grant in self.requirements.iter().flatten().map(GrantRequirement::suggestion) {
            if !grants.contains(&grant) {
                grants.push(grant);
            }
        }
        grants
    }

    /// Whether one of the grants covers each part that is not safe. A request that is dangerous or
    /// not understood is never covered.
    pub fn is_covered_by(&self, grants: &[String]) -> bool {
        let Some(requirements) = &self.requirements else { return false };
        requirements
            .iter()
            .all(|requirement| grants.iter().any(|grant| requirement.is_met_by(grant)))
    }
}

/// A file tool that names a secret file, or no file at all, keeps its card in a sandbox too.
fn containment(codes: impl Iterator<Item = ReasonCode>, request: &RatingRequest) -> Containment {
    let is_file_tool = match request {
        RatingRequest::Command(_) => false,
        RatingRequest::Edit(_) | RatingRequest::Delete(_) | RatingRequest::Read(_) => true,
        RatingRequest::Fetch(_) | RatingRequest::Tool { .. } => return Containment::Uncontained,
    };
    let mut containment = Containment::Contained;
    for code in codes {
        let is_unsafe_file = code.reveals_secrets()
            || matches!(
                code,
                ReasonCode::NotUnderstood | ReasonCode::EditsSecrets | ReasonCode::RemovesSecrets
            );
        if code.level() == Level::Dangerous
            || code.outlasts_sandbox()
            || is_file_tool && is_unsafe_file
        {
            return Containment::Uncontained;
        }
        if code.changes_remote_system() {
            containment = Containment::UnlessConnected;
        }
    }
    containment
}

/// Whether a part may print secrets from files that can't be listed.
fn may_read_unknown_secrets(part: &RatedPart) -> bool {
    const SEARCHERS: [&str; 7] = ["grep", "egrep", "fgrep", "rg", "ag", "ack", "ugrep"];
    part.findings.iter().any(|finding| match finding.code {
        ReasonCode::ReadsSecrets => finding.files.is_empty(),
        ReasonCode::ReadsMany => true,
        ReasonCode::ReadsOutside => runs_one_of(part, &SEARCHERS),
        _ => false,
    })
}

fn sets_variables(part: &RatedPart) -> bool {
    find(part, ReasonCode::SetsVariable).is_some()
        || runs_one_of(part, &["source", ".", "unset", "env", "eval"])
}

fn runs_one_of(part: &RatedPart, programs: &[&str]) -> bool {
    part.requirement.words().first().is_some_and(|program| programs.contains(&program.as_str()))
}

fn outside_command(part: &RatedPart) -> Option<OutsideCommand> {
    OutsideCommand::read(part.requirement.words())
}

/// Outside a sandbox a safe part needs a grant too, since it sees what the sandbox hides.
fn outside_requirements(parts: &[&RatedPart]) -> Option<Vec<GrantRequirement>> {
    let mut requirements = Vec::new();
    for part in parts {
        let words = part.requirement.words();
        if highest_level(&part.findings) > Level::Safe || outside_command(part).is_some() {
            requirements.push(restricted_requirement(part));
        } else if !words.is_empty() {
            requirements.push(GrantRequirement::exact(words));
        }
    }
    let is_grantable = requirements.iter().all(GrantRequirement::is_grantable);
    (is_grantable && !requirements.is_empty()).then_some(requirements)
}

/// The distinct rules that matched any part. Rules with a role come first, and then the riskiest.
fn matching_rules(parts: &[&RatedPart]) -> Vec<Rule> {
    let mut rules: Vec<Rule> = Vec::new();
    for rule in parts.iter().flat_map(|part| &part.rules) {
        if !rules.contains(rule) {
            rules.push(rule.clone());
        }
    }
    rules.sort_by_key(|rule| Reverse((rule.role.is_some(), rule.risk)));
    rules
}

/// The part's requirement, restricted by its findings. The user gave a grant such as `cp *` with
/// the project's ordinary files in mind, so it must not cover secrets or outside paths.
fn restricted_requirement(part: &RatedPart) -> GrantRequirement {
    let mut requirement = part.requirement.clone();
    for RiskFinding { code, subject, .. } in &part.findings {
        match code {
            ReasonCode::ReadsOutside | ReasonCode::EditsTemporary | ReasonCode::EditsBuilt => {
                match requirement.words().iter().rposition(|word| word == subject) {
                    Some(index) => requirement.pin(index + 1),
                    None => requirement.restrict(AllowedGrants::Verbatim),
                }
            }
            // Every computed name is spelled alike, so a grant for one would be a grant for all.
            ReasonCode::ReadsUnknown if subject.contains(COMPUTED_TEXT) => {
                requirement.restrict(AllowedGrants::Nothing);
            }
            ReasonCode::ReadsUnknown
            | ReasonCode::ReadsMany
            | ReasonCode::EditsSecrets
            | ReasonCode::EditsAutorun => requirement.restrict(AllowedGrants::Verbatim),
            ReasonCode::RemovesFile => {}
            _ if code.reveals_secrets()
                || code.is_guarded_removal()
                || code.affects_other_people() =>
            {
                requirement.restrict(AllowedGrants::Verbatim);
            }
            _ => {}
        }
    }
    requirement
}

/// Finds a secret file that is given to a program which changes a remote system, or that is read
/// anywhere in a line which sends data.
fn find_sent_secret(parts: &[&RatedPart]) -> Option<RiskFinding> {
    let line_sends_data = parts.iter().any(|part| find(part, ReasonCode::SendsData).is_some());
    let secret = parts
        .iter()
        .filter(|part| line_sends_data || find(part, ReasonCode::ChangesRemote).is_some())
        .find_map(|part| find(part, ReasonCode::ReadsSecrets))?;
    Some(RiskFinding::new(ReasonCode::SendsSecrets, &secret.subject))
}

fn find(part: &RatedPart, code: ReasonCode) -> Option<&RiskFinding> {
    part.findings.iter().find(|finding| finding.code == code)
}
