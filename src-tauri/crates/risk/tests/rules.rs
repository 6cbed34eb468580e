//! Tests what an accepted project file's rules and targets do to a rating.

use serde_json::json;
use sightline_risk::Level::{Dangerous, Guarded, Safe};
use sightline_risk::{RatingRequest, Tier};

use crate::support::TestProject;

#[test]
fn a_rule_is_tried_on_each_command_behind_wrappers_paths_and_options() {
    let project =
        TestProject::with_policy("[[rules]]\nmatch = 'kubectl get *'\nrisk = 'dangerous'");
    for command in [
        "kubectl get",
        "/usr/bin/kubectl -n shop get pod web",
        "KUBECTL.EXE --context=a GET pods",
        "kubectl --unheard-of value get pods",
        "ls && sudo -u ops timeout 5 kubectl get pods | head",
        "bash -c 'echo $(kubectl get pods)'",
        "some-wrapper kubectl get pods",
    ] {
        assert_eq!(project.rate(command).reason.code, "rule-dangerous", "{command}");
    }
    for command in ["kubectl logs get", "echo kubectl get pods", "grep 'kubectl get' notes.md"] {
        assert_eq!(project.level(command), Safe, "{command}");
    }
}

#[test]
fn the_strictest_rule_wins_in_any_order() {
    let lax = "[[rules]]\nmatch = 'make *'\nrisk = 'safe'\n";
    let strict = "[[rules]]\nmatch = 'make ship'\nrisk = 'dangerous'\n";
    for text in [[lax, strict].concat(), [strict, lax].concat()] {
        let project = TestProject::with_policy(&text);
        assert_eq!(["make docs", "make ship"].map(|it| project.level(it)), [Safe, Dangerous]);
    }
}

#[test]
fn a_safe_rule_vouches_for_its_command_alone() {
    let project = TestProject::with_policy("[[rules]]\nmatch = 'npm test *'\nrisk = 'safe'");
    for (command, level) in [
        ("npm test -- cart", Safe),
        ("npm test && npm install", Guarded),
        ("sudo npm test", Guarded),
        ("LD_PRELOAD=./a.so npm test", Guarded),
        ("npm test > ~/.profile", Dangerous),
        ("npm test $(rm -r src)", Dangerous),
    ] {
        assert_eq!(project.level(command), level, "{command}");
    }
}

#[test]
fn a_rule_brings_its_role_and_alternatives_in_its_tiers_only() {
    let text = "[[rules]]\nmatch = 'helm upgrade *'\ntiers = ['staging']\nrole = 'Admin'\n\
        alternatives = [{ action = 'diff', prompt = 'Show the diff.' }]";
    let staging = TestProject::with_policy(text).in_tier(Tier::Staging);

    for command in ["helm upgrade shop .", "some-wrapper helm upgrade shop ."] {
        let rating = staging.rate(command);
        assert_eq!(rating.roles, ["admin"], "{command}");
        assert_eq!(rating.rules[0].alternatives[0].prompt, "Show the diff.");
    }
    assert!(TestProject::with_policy(text).rate("helm upgrade shop .").rules.is_empty());
}

#[test]
fn a_rule_knows_a_tool_however_an_agent_spells_it() {
    for pattern in ["run_report", "superset/run_report"] {
        let project = TestProject::with_policy(&format!(
            "[[rules]]\nmatch = '{pattern}'\nrisk = 'dangerous'"
        ));
        let level = |name: &str| {
            project
                .rate_request(&RatingRequest::Tool {
                    name: name.into(),
                    arguments: json!({}),
                    effect: None,
                })
                .level
        };
        for name in [
            "mcp__superset__run_report",
            "superset/run_report",
            "superset_run_report",
            "run_report (superset MCP Server)",
        ] {
            assert_eq!(level(name), Dangerous, "{pattern} on {name}");
        }
        assert_eq!(level("mcp__superset__run_reports"), Guarded);
    }
}

#[test]
fn a_command_that_names_a_target_is_rated_in_its_tier() {
    let project = TestProject::with_policy(
        "[environments.live]\ntier = 'prod'\ntargets = ['*.live.example.com', 'live-cluster']",
    );
    for command in [
        "kubectl --context=LIVE-cluster apply -f web.yaml",
        "kubectl config use-context live-cluster && kubectl apply -f web.yaml",
        "psql postgres://app@db.live.example.com:5432/shop -c 'insert into t values (1)'",
        "PGHOST=db.live.example.com psql -c 'insert into t values (1)'",
        "host=db.live.example.com; mysql -h$host -e 'insert into t values (1)'",
        "ssh web.live.example.com touch a",
    ] {
        let rating = project.rate(command);
        assert_eq!((rating.level, rating.tier), (Dangerous, Tier::Prod), "{command}");
    }
    assert_eq!(project.level("kubectl --context live-cluster get pods"), Safe);
    assert_eq!(project.level("kubectl --context live-cluster-copy apply -f web.yaml"), Guarded);
}
