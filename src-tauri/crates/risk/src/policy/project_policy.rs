//! The [`Policy`] type, which holds a project's environments, targets and rules.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::acceptance::{Loosening, is_rule_accepted, removed_rules, removed_targets};
use super::error::PolicyError;
use super::matching::{apply_rules, matches_command, matches_tool, names_target};
use super::parser;
use super::types::{
    EnvironmentTarget, PolicyEntry, ProjectEnvironment, Rule, SandboxRule, built_in_environments,
};
use crate::levels::{Level, Tier};
use crate::programs::arguments::{OptionSyntax, ParsedArguments};
use crate::programs::registry;
use crate::reasons::RiskFinding;
use crate::syntax::ast::Dialect;
use crate::word::Word;

/// A project's environments, targets and rules. A freshly parsed policy trusts its file in full, so
/// rate with the result of [`Policy::in_force`].
///
/// An accepted policy is stored as JSON, so the names of the fields are fixed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Policy {
    environments: Vec<ProjectEnvironment>,
    targets: Vec<PolicyEntry<EnvironmentTarget>>,
    rules: Vec<PolicyEntry<Rule>>,
    /// The tools that are offered for each type of object.
    affinity: BTreeMap<String, Vec<String>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    sandbox: Vec<SandboxRule>,
}

impl Default for Policy {
    fn default() -> Self {
        Self {
            environments: built_in_environments(),
            targets: Vec::new(),
            rules: Vec::new(),
            affinity: BTreeMap::new(),
            sandbox: Vec::new(),
        }
    }
}

impl Policy {
    /// Parses the bytes of a project's file, and stops at the first error.
    pub fn parse(bytes: &[u8]) -> Result<Self, PolicyError> {
        let file = parser::parse(bytes)?;
        Ok(Self {
            environments: file.environments,
            targets: to_entries(file.targets, true),
            rules: to_entries(file.rules, true),
            affinity: file.affinity,
            sandbox: file.sandbox,
        })
    }

    /// The policy that applies while `current` is on disk and `accepted` is what the user last
    /// accepted. It has everything that tightens in either, and only the accepted loosenings.
    pub fn in_force(accepted: &Self, current: &Self) -> Self {
        let mut policy = current.clone();
        for environment in &mut policy.environments {
            environment.tier = environment.tier.max(accepted.tier_of(&environment.id));
        }
        for rule in &mut policy.rules {
            rule.may_lower = is_rule_accepted(&rule.item, &accepted.rules);
        }
        for target in &mut policy.targets {
            target.may_lower = accepted.targets.contains(target);
        }
        let rules = removed_rules(&accepted.rules, &current.rules);
        policy.rules.extend(to_entries(rules, false));
        let targets = removed_targets(&accepted.targets, &current.targets);
        policy.targets.extend(to_entries(targets, false));
        policy.sandbox.retain(|rule| rule.tightens() || accepted.sandbox.contains(rule));
        policy.sandbox.extend(current.removed_sandbox_rules(accepted).cloned());
        policy
    }

    /// What accepting this policy would loosen. The list is empty if there is nothing to accept.
    pub fn loosenings(&self, accepted: &Self) -> Vec<Loosening> {
        let mut loosenings = Vec::new();
        for ProjectEnvironment { id, tier, .. } in &self.environments {
            let from = accepted.tier_of(id);
            if *tier < from {
                loosenings.push(Loosening::TierLowered { id: id.clone(), from, to: *tier });
            }
        }
        for entry in &self.targets {
            let EnvironmentTarget { pattern, tier } = &entry.item;
            if *tier < Tier::Prod && !accepted.targets.contains(entry) {
                loosenings.push(Loosening::TargetAdded { target: pattern.clone(), tier: *tier });
            }
        }
        for EnvironmentTarget { pattern, tier } in removed_targets(&accepted.targets, &self.targets)
        {
            loosenings.push(Loosening::TargetRemoved { target: pattern, tier });
        }
        for PolicyEntry { item: rule, .. } in &self.rules {
            let can_lower = rule.risk.is_some_and(|risk| risk < Level::Dangerous);
            if can_lower && !is_rule_accepted(rule, &accepted.rules) {
                loosenings.push(Loosening::RuleAdded { rule: rule.clone() });
            }
        }
        for rule in removed_rules(&accepted.rules, &self.rules) {
            loosenings.push(Loosening::RuleRemoved { rule });
        }
        let added =
            self.sandbox.iter().filter(|it| !it.tightens() && !accepted.sandbox.contains(it));
        for rule in added.chain(self.removed_sandbox_rules(accepted)) {
            loosenings.push(Loosening::Sandbox { rule: rule.clone() });
        }
        loosenings
    }

    /// The accepted values that tightened the sandbox, and that this policy lacks.
    fn removed_sandbox_rules<'a>(
        &'a self,
        accepted: &'a Self,
    ) -> impl Iterator<Item = &'a SandboxRule> {
        accepted.sandbox.iter().filter(|rule| rule.tightens() && !self.sandbox.contains(rule))
    }

    pub fn sandbox(&self) -> &[SandboxRule] {
        &self.sandbox
    }

    /// The policy that applies in a worktree: all of `self`, which is in force in the main
    /// checkout, and on top of that `worktree`, which is in force for the worktree's own file.
    /// `worktree_file` is that file as it is on disk.
    pub fn with_worktree(mut self, worktree: Self, worktree_file: &Self) -> Self {
        for environment in worktree.environments {
            match self.environments.iter_mut().find(|known| known.id == environment.id) {
                Some(known) => {
                    known.tier = known.tier.max(worktree_file.tier_of(&known.id));
                    known.targets.extend(environment.targets);
                }
                None => self.environments.push(environment),
            }
        }
        self.rules.extend(worktree.rules);
        self.targets.extend(worktree.targets);
        for rule in worktree.sandbox {
            if !self.sandbox.contains(&rule) {
                self.sandbox.push(rule);
            }
        }
        for (object_type, tools) in worktree.affinity {
            self.affinity.entry(object_type).or_insert(tools);
        }
        self
    }

    /// The tier of the environment with this id. An id that is declared nowhere counts as
    /// production.
    pub fn tier_of(&self, id: &str) -> Tier {
        let id = id.trim().to_lowercase();
        self.environments.iter().find(|known| known.id == id).map_or(Tier::Prod, |known| known.tier)
    }

    /// The environments dev, staging and prod, and then the declared ones in the file's order.
    pub fn environments(&self) -> &[ProjectEnvironment] {
        &self.environments
    }

    /// The tools that are offered for a type of object, or `None` if the file has no entry for it.
    pub fn affinity(&self, object_type: &str) -> Option<&[String]> {
        self.affinity.get(&object_type.trim().to_lowercase()).map(Vec::as_slice)
    }

    /// The first environment of this tier that has a target which the text names.
    pub fn environment_targeted_by(&self, text: &str, tier: Tier) -> Option<&ProjectEnvironment> {
        self.environments.iter().find(|environment| {
            environment.tier == tier && environment.targets.iter().any(|it| names_target(text, it))
        })
    }

    /// The strictest tier that has a target which one of the texts names. A tier below
    /// `current_tier` counts only for an accepted target.
    pub(crate) fn tier_targeted_by<'t>(
        &self,
        texts: impl IntoIterator<Item = &'t str>,
        current_tier: Tier,
    ) -> Option<Tier> {
        let mut strictest = None;
        for text in texts {
            for PolicyEntry { item: target, may_lower } in &self.targets {
                // A text with spaces is a message or a script, which only mentions the target.
                let counts = target.tier >= current_tier
                    || (*may_lower && !text.contains(char::is_whitespace));
                if counts && names_target(text, &target.pattern) {
                    strictest = strictest.max(Some(target.tier));
                }
            }
        }
        strictest
    }

    /// Applies the rules that match a command to its findings, and returns those rules.
    pub(crate) fn apply_to_command(
        &self,
        words: &[Word],
        tier: Tier,
        findings: &mut Vec<RiskFinding>,
    ) -> Vec<Rule> {
        let Some((program, words)) = words.split_first() else { return Vec::new() };
        if self.rules.is_empty() {
            return Vec::new();
        }
        let arguments = match registry::find(&program.program_name(), Dialect::Posix) {
            Some(spec) => ParsedArguments::parse(words, spec.syntax()),
            None => ParsedArguments::parse(words, &OptionSyntax::default()),
        };
        apply_rules(&self.rules, tier, findings, |pattern, certainty| {
            matches_command(pattern, program, &arguments, certainty)
        })
    }

    /// Applies the rules that match a tool to its findings, and returns those rules.
    pub(crate) fn apply_to_tool(
        &self,
        name: &str,
        tier: Tier,
        findings: &mut Vec<RiskFinding>,
    ) -> Vec<Rule> {
        apply_rules(&self.rules, tier, findings, |pattern, certainty| {
            matches_tool(pattern, name.trim(), certainty)
        })
    }
}

fn to_entries<T>(items: Vec<T>, may_lower: bool) -> Vec<PolicyEntry<T>> {
    items.into_iter().map(|item| PolicyEntry { item, may_lower }).collect()
}
