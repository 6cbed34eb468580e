//! Compares the rules and targets on disk with those that the user last accepted. A change that
//! tightens applies at once, and a change that loosens waits until the user has accepted it.

use serde::{Deserialize, Serialize};

use super::types::{EnvironmentTarget, PolicyEntry, Rule, SandboxRule};
use crate::levels::{Level, Tier};

/// A change of the project's file that could lower a rating, or drop a required role.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Loosening {
    /// A new or changed rule rates something safe or guarded.
    RuleAdded { rule: Rule },
    /// A rule that raised a rating or required a role is gone, or is weaker.
    RuleRemoved { rule: Rule },
    /// An environment has a lower tier.
    TierLowered { id: String, from: Tier, to: Tier },
    /// A new target would have the commands that name it rated below production.
    TargetAdded { target: String, tier: Tier },
    /// A target of a tier above dev is gone, or has a lower tier.
    TargetRemoved { target: String, tier: Tier },
    /// A value that widens the sandbox is new, or one that tightened it is gone.
    Sandbox { rule: SandboxRule },
}

/// Whether the user has accepted a rule that lowers at least as much as this one does.
pub fn is_rule_accepted(rule: &Rule, accepted: &[PolicyEntry<Rule>]) -> bool {
    accepted.iter().any(|old| {
        old.may_lower
            && applies_wherever(&old.item, rule)
            && old.item.risk.is_some()
            && old.item.risk <= rule.risk
    })
}

/// The accepted rules that tightened a rating, and that no current rule is as strict as.
pub fn removed_rules(accepted: &[PolicyEntry<Rule>], current: &[PolicyEntry<Rule>]) -> Vec<Rule> {
    let tightens = |rule: &Rule| rule.risk > Some(Level::Safe) || rule.role.is_some();
    let is_kept = |old: &Rule| current.iter().any(|new| is_as_strict(&new.item, old));
    let rules = accepted.iter().map(|entry| &entry.item);
    rules.filter(|rule| tightens(rule) && !is_kept(rule)).cloned().collect()
}

/// The accepted targets above dev that are gone, or that have a lower tier.
pub fn removed_targets(
    accepted: &[PolicyEntry<EnvironmentTarget>],
    current: &[PolicyEntry<EnvironmentTarget>],
) -> Vec<EnvironmentTarget> {
    let is_kept = |old: &EnvironmentTarget| {
        current.iter().any(|new| new.item.pattern == old.pattern && new.item.tier >= old.tier)
    };
    let targets = accepted.iter().map(|entry| &entry.item);
    targets.filter(|target| target.tier > Tier::Dev && !is_kept(target)).cloned().collect()
}

/// Whether `rule` has the same pattern as `other`, and applies in all of the other's tiers.
fn applies_wherever(rule: &Rule, other: &Rule) -> bool {
    rule.pattern == other.pattern && other.tiers.iter().all(|tier| rule.tiers.contains(tier))
}

fn is_as_strict(rule: &Rule, other: &Rule) -> bool {
    let keeps_role = other.role.is_none() || rule.role == other.role;
    let keeps_risk = rule.risk >= other.risk || other.risk == Some(Level::Safe);
    applies_wherever(rule, other) && keeps_risk && keeps_role
}
