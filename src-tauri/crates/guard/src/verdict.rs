//! A request's rating, and whether it passes, is refused, or is put to the user.

use std::path::Path;

use sightline_model::{GuardMode, Outcome, Subject, Verdict};
use sightline_risk::{Coverage, Level, Place, Rating, Tier, rate};

use crate::request::Asked;
use crate::rules::Rules;

impl Rules {
    /// It reads the disk.
    pub fn judge(
        &self,
        asked: &Asked,
        subject: &Subject,
        root: &Path,
        home: &Path,
        coverage: &dyn Coverage,
    ) -> (Verdict, Rating) {
        let (environment, tier) = self.environment_of(subject);
        let cwd = root.join(asked.folder.as_deref().unwrap_or_default());
        let place = Place { root: root.to_owned(), cwd, home: home.to_owned(), tier };
        let rate = |request| rate(request, &place, &self.policy, coverage);
        let mut rating = rate(&asked.request);
        for doubt in asked.doubts.iter().map(rate) {
            let cannot_pass = doubt.asks_in_every_mode && doubt.suggested_grants().is_empty();
            if cannot_pass && rating.level < Level::Dangerous {
                let first = std::mem::replace(&mut rating, doubt);
                rating.tier = rating.tier.max(first.tier);
                rating.roles.extend(first.roles);
                rating.rules.extend(first.rules);
            }
        }

        let production = tier.max(rating.tier) == Tier::Prod;
        // A target has raised it. Where only one environment of that tier has targets, it is that one's.
        let of_tier = || self.policy.environments().iter().filter(|it| it.tier == rating.tier);
        let mut targeted = of_tier().filter(|it| !it.targets.is_empty());
        let named =
            targeted.next().filter(|_| targeted.next().is_none()).or_else(|| of_tier().next());
        let environment = if rating.tier > tier { named.map(|it| &it.id) } else { environment };
        let aimed_at = self.policy.environment_named(&asked.text(), tier.max(rating.tier));
        let environment = aimed_at.map(|it| &it.id).or(environment);
        let missing_roles: Vec<_> =
            rating.roles.iter().filter(|it| !self.roles.contains(it)).cloned().collect();
        let may_pass = self.shown.broken.is_none() && !asked.asks_out;
        let verdict = Verdict {
            level: rating.level,
            access: rating.access,
            reason: rating.reason.clone(),
            environment: environment.cloned(),
            production,
            lifts_sandbox: asked.lifts_sandbox,
            grants: if may_pass { rating.suggested_grants() } else { Vec::new() },
            alternatives: rating.rules.iter().flat_map(|rule| rule.alternatives.clone()).collect(),
            outcome: match missing_roles.is_empty() {
                true => self.lets_pass(&rating, production).filter(|_| may_pass),
                false => Some(Outcome::Refused),
            },
            missing_roles,
            forced_by: None,
        };
        (verdict, rating)
    }

    fn lets_pass(&self, rating: &Rating, production: bool) -> Option<Outcome> {
        let mode = if production { GuardMode::AskFirst } else { self.shown.mode };
        let usable = self.grants.iter().filter(|grant| grant.expires.is_some() || !production);
        let mut patterns: Vec<_> = usable.map(|grant| grant.pattern.clone()).collect();
        match (rating.level, mode) {
            (Level::Safe, _) => Some(Outcome::Safe),
            (Level::Dangerous, _) => None,
            (_, GuardMode::EditFreely) if rating.only_edits_project => Some(Outcome::Mode { mode }),
            (_, GuardMode::OnlyDangerous) if !rating.asks_in_every_mode => {
                Some(Outcome::Mode { mode })
            }
            _ if rating.is_covered_by(&patterns) => {
                for index in (0..patterns.len()).rev() {
                    let pattern = patterns.remove(index);
                    if !rating.is_covered_by(&patterns) {
                        patterns.insert(index, pattern);
                    }
                }
                Some(Outcome::Grant { patterns })
            }
            _ => None,
        }
    }
}
