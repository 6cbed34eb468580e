//! Whatever tightens applies at once; whatever loosens waits until the user has accepted it.

use serde::{Deserialize, Serialize};

use super::{Held, Policy, Rule, Target};
use crate::{Level, Tier};

/// A change of the file that could lower a rating, or drop a role.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Loosening {
    /// A new or changed rule that rates something safe or guarded.
    RuleAdded {
        rule: Rule,
    },
    /// A rule that raised a rating or required a role is gone, or weaker.
    RuleRemoved {
        rule: Rule,
    },
    TierLowered {
        id: String,
        from: Tier,
        to: Tier,
    },
    /// A command that names it would be rated below production.
    TargetAdded {
        target: String,
        tier: Tier,
    },
    TargetRemoved {
        target: String,
        tier: Tier,
    },
}

impl Policy {
    /// What applies while `current` is on disk and `accepted` is what the user last accepted.
    pub fn in_force(accepted: &Self, current: &Self) -> Self {
        let mut environments = current.environments.clone();
        for environment in &mut environments {
            environment.tier = environment.tier.max(accepted.tier_of(&environment.id));
        }
        let new_rules = current.rules.iter().map(|rule| Held {
            may_lower: accepted
                .rules
                .iter()
                .any(|old| old.may_lower && old.item.vouches_for(&rule.item)),
            item: rule.item.clone(),
        });
        let new_targets = current.targets.iter().map(|target| Held {
            may_lower: accepted.targets.contains(target),
            item: target.item.clone(),
        });
        Self {
            environments,
            rules: new_rules.chain(current.dropped_rules(accepted).map(raising)).collect(),
            targets: new_targets.chain(current.dropped_targets(accepted).map(raising)).collect(),
            affinity: current.affinity.clone(),
        }
    }

    /// What accepting this policy would loosen. Empty when there is nothing to accept.
    pub fn loosenings(&self, accepted: &Self) -> Vec<Loosening> {
        let in_force = Self::in_force(accepted, self);
        let tiers = self.environments.iter().filter_map(|environment| {
            let (from, to) = (accepted.tier_of(&environment.id), environment.tier);
            (to < from).then(|| Loosening::TierLowered { id: environment.id.clone(), from, to })
        });
        let added_targets = waiting(&in_force.targets[..self.targets.len()])
            .filter(|target| target.tier < Tier::Prod)
            .map(|Target { pattern, tier }| Loosening::TargetAdded { target: pattern, tier });
        let removed_targets = self.dropped_targets(accepted).cloned();
        let removed_targets = removed_targets
            .map(|Target { pattern, tier }| Loosening::TargetRemoved { target: pattern, tier });
        let added_rules = waiting(&in_force.rules[..self.rules.len()])
            .filter(|rule| rule.risk.is_some_and(|risk| risk < Level::Dangerous))
            .map(|rule| Loosening::RuleAdded { rule });
        let removed_rules = self.dropped_rules(accepted).cloned();
        let removed_rules = removed_rules.map(|rule| Loosening::RuleRemoved { rule });
        tiers
            .chain(added_targets)
            .chain(removed_targets)
            .chain(added_rules)
            .chain(removed_rules)
            .collect()
    }

    /// What applies in a worktree: all of this, its main checkout's policy, and on top of that its
    /// `own`. Both are in force, and `own_file` is what the worktree has on disk.
    pub fn joined(mut self, own: Self, own_file: &Self) -> Self {
        for environment in own.environments {
            match self.environments.iter_mut().find(|it| it.id == environment.id) {
                Some(known) => {
                    known.tier = known.tier.max(own_file.tier_of(&known.id));
                    known.targets.extend(environment.targets);
                }
                None => self.environments.push(environment),
            }
        }
        self.rules.extend(own.rules);
        self.targets.extend(own.targets);
        for (object_type, tools) in own.affinity {
            self.affinity.entry(object_type).or_insert(tools);
        }
        self
    }

    fn dropped_rules<'a>(&'a self, accepted: &'a Self) -> impl Iterator<Item = &'a Rule> {
        let tightening = accepted.rules.iter().map(|rule| &rule.item);
        tightening
            .filter(|old| old.risk > Some(Level::Safe) || old.role.is_some())
            .filter(|old| !self.rules.iter().any(|new| new.item.is_as_strict_as(old)))
    }

    fn dropped_targets<'a>(&'a self, accepted: &'a Self) -> impl Iterator<Item = &'a Target> {
        let kept = |old: &Target| {
            self.targets
                .iter()
                .any(|new| new.item.pattern == old.pattern && new.item.tier >= old.tier)
        };
        let all = accepted.targets.iter().map(|target| &target.item);
        all.filter(move |old| old.tier > Tier::Dev && !kept(old))
    }
}

impl Rule {
    fn covers_tiers_of(&self, other: &Self) -> bool {
        self.pattern == other.pattern && other.tiers.iter().all(|tier| self.tiers.contains(tier))
    }

    /// Having accepted this rule, the user has accepted whatever the other one lowers.
    fn vouches_for(&self, other: &Self) -> bool {
        self.covers_tiers_of(other) && self.risk.is_some() && self.risk <= other.risk
    }

    fn is_as_strict_as(&self, other: &Self) -> bool {
        let keeps_role = other.role.is_none() || self.role == other.role;
        let keeps_risk = self.risk >= other.risk || other.risk == Some(Level::Safe);
        self.covers_tiers_of(other) && keeps_risk && keeps_role
    }
}

fn raising<T: Clone>(item: &T) -> Held<T> {
    Held { item: item.clone(), may_lower: false }
}

fn waiting<T: Clone>(all: &[Held<T>]) -> impl Iterator<Item = T> {
    all.iter().filter(|held| !held.may_lower).map(|held| held.item.clone())
}
