//! Tests a changed project file: what tightens applies at once, and what loosens applies once the
//! user has accepted it.

use sightline_risk::Level::{Dangerous, Guarded, Safe};
use sightline_risk::{Loosening, Policy, SandboxRule, Tier};

use crate::support::{TestProject, policy};

fn rule(pattern: &str, risk: &str) -> String {
    format!("[[rules]]\nmatch = '{pattern}'\nrisk = '{risk}'\n")
}

fn loosenings(accepted: &str, current: &str) -> Vec<Loosening> {
    policy(current).loosenings(&policy(accepted))
}

#[test]
fn what_tightens_applies_at_once() {
    let current = rule("make *", "dangerous") + "[environments.live]\ntargets = ['live-cluster']";
    let project = TestProject::with_changed_policy(&rule("make *", "safe"), &current);

    assert_eq!(project.level("make docs"), Dangerous);
    assert_eq!(project.level("kubectl --context live-cluster apply -f a.yaml"), Dangerous);
    assert_eq!(loosenings(&rule("make *", "safe"), &current), []);
}

#[test]
fn a_lowering_rule_waits_for_acceptance() {
    for (risk, level) in [("safe", Safe), ("guarded", Guarded)] {
        let file = rule("rm *", risk);

        assert_eq!(TestProject::with_changed_policy("", &file).level("rm -r out"), Dangerous);
        assert!(matches!(loosenings("", &file)[..], [Loosening::RuleAdded { .. }]));

        assert_eq!(TestProject::with_policy(&file).level("rm -r out"), level);
        assert_eq!(loosenings(&file, &file), []);
    }
}

#[test]
fn a_new_guarded_rule_raises_while_it_waits_to_lower() {
    let project = TestProject::with_changed_policy("", &rule("git *", "guarded"));
    assert_eq!(["git log", "git clean -f"].map(|it| project.level(it)), [Guarded, Dangerous]);
}

#[test]
fn a_removed_or_weakened_rule_applies_until_acceptance() {
    let accepted = rule("make *", "dangerous") + "role = 'admin'\n";
    for current in [
        String::new(),
        rule("make *", "safe"),
        rule("make *", "dangerous"),
        accepted.replace("make *", "make ship"),
        accepted.clone() + "tiers = ['prod']",
    ] {
        let rating = TestProject::with_changed_policy(&accepted, &current).rate("make docs");
        assert_eq!((rating.level, rating.roles), (Dangerous, vec!["admin".into()]), "{current}");
        let pending = loosenings(&accepted, &current);
        assert!(matches!(pending.last(), Some(Loosening::RuleRemoved { .. })), "{current}");
    }
}

#[test]
fn a_removed_lowering_rule_ends_at_once() {
    assert_eq!(
        TestProject::with_changed_policy(&rule("make *", "safe"), "").level("make docs"),
        Guarded
    );
}

#[test]
fn a_lower_tier_waits_for_acceptance() {
    let file = "[environments.lab]\ntier = 'dev'";

    assert_eq!(Policy::in_force(&policy(""), &policy(file)).tier_of("lab"), Tier::Prod);
    let lowered = Loosening::TierLowered { id: "lab".into(), from: Tier::Prod, to: Tier::Dev };
    assert_eq!(loosenings("", file), [lowered]);
    assert_eq!(TestProject::with_policy(file).policy.tier_of("lab"), Tier::Dev);
}

#[test]
fn removing_or_lowering_a_target_waits_for_acceptance() {
    let command = "kubectl --context blue apply -f a.yaml";
    let live = "[environments.prod]\ntargets = ['blue']";
    let lab = "[environments.dev]\ntargets = ['blue']";

    assert_eq!(TestProject::with_changed_policy(live, lab).level(command), Dangerous);
    assert_eq!(
        TestProject::with_changed_policy("", lab).in_tier(Tier::Prod).level(command),
        Dangerous
    );
    assert_eq!(TestProject::with_policy(lab).in_tier(Tier::Prod).level(command), Guarded);
    assert_eq!(
        loosenings(live, lab),
        [
            Loosening::TargetAdded { target: "blue".into(), tier: Tier::Dev },
            Loosening::TargetRemoved { target: "blue".into(), tier: Tier::Prod },
        ]
    );
}

#[test]
fn the_sandbox_is_tightened_at_once_and_widened_only_after_acceptance() {
    let accepted = "[sandbox]\nenabled = true\nhosts = ['old.example']";
    let current = "[sandbox]\nenabled = false\nhosts = ['new.example']\nhidden = ['private']";

    let in_force = Policy::in_force(&policy(accepted), &policy(current));

    let hidden = SandboxRule::Hidden("private".into());
    assert_eq!(in_force.sandbox(), [hidden, SandboxRule::Enabled(true)]);
    let waiting = [
        SandboxRule::Enabled(false),
        SandboxRule::Host("new.example".into()),
        SandboxRule::Enabled(true),
    ];
    assert_eq!(loosenings(accepted, current), waiting.map(|rule| Loosening::Sandbox { rule }));
    assert!(Policy::parse(b"[sandbox]\nhidden = ['*.csv']").is_err());
}
