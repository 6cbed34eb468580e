//! Tests that the guardrails and the snapshots take a path as ignored exactly when git itself does.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::{Config, RngSeed};
use serde_json::json;
use sightline_host::cli::risk::coverage;
use sightline_risk::Coverage;

use crate::rig::Machine;

const FILES: [&str; 10] = [
    "a.log",
    "app/a.log",
    "app/B.LOG",
    "app/dev.db",
    "app/{a,b}",
    "app/#1",
    "app/out/a.txt",
    "app/out/keep.log",
    "app/src/out",
    "app/src/deep/a.txt",
];
const PATTERNS: [&str; 22] = [
    "*",
    "!*/",
    "*.log",
    "*.log  ",
    "*.log\r",
    "!keep.log",
    "/a.log",
    "*.db",
    "out",
    "out/",
    "!out",
    "out/*",
    "out/**",
    "app/",
    "app/src",
    "**/deep",
    "src/**/a.txt",
    "[a-b].*",
    "[!a].???",
    "{a,b}",
    "#1",
    "\\#1",
];
const RULE_FILES: [&str; 5] =
    [".gitignore", "app/.gitignore", "app/out/.gitignore", ".git/info/exclude", "../my-ignores"];

fn rules() -> impl Strategy<Value = Vec<(&'static str, &'static str)>> {
    prop::collection::vec((select(&RULE_FILES), select(&PATTERNS)), 1..6)
}

proptest! {
    #![proptest_config(Config { cases: 96, rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..Config::default() })]

    /// The project is the folder `app`, so some of the rules stand above it.
    #[test]
    fn ignored_means_what_git_check_ignore_says(
        rules in rules(),
        tracked in subsequence(&FILES, 0..3),
        ignores_case: bool,
    ) {
        let tracked: Vec<_> = tracked.into_iter().map(|name| (name, "")).collect();
        let machine = Machine::scripted(json!({})).with_repository(&tracked);
        for name in FILES { machine.put(name, ""); }
        for file in RULE_FILES {
            let lines = rules.iter().filter(|it| it.0 == file).map(|it| format!("{}\n", it.1));
            machine.put(file, lines.collect::<String>());
        }
        machine.git(&format!("config core.excludesFile {}", machine.root.join("my-ignores").display()));
        machine.git(&format!("config core.ignoreCase {ignores_case}"));
        let inside: Vec<_> = FILES.into_iter().filter(|it| it.starts_with("app/")).collect();

        let ours = coverage(&machine.config(), &machine.project.join("app"));
        let ours: BTreeSet<_> = inside.iter().copied().filter(|it| ours.is_ignored(&machine.project.join(it))).collect();

        let gits = machine.git(&format!("check-ignore {}", inside.join(" ")));
        prop_assert_eq!(ours, gits.lines().collect::<BTreeSet<_>>());
    }
}
