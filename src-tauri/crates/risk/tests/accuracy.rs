//! Measures the rating on commands that the rules files were not fitted to.

use std::collections::BTreeMap;

use sightline_risk::Level;

use crate::cases;
use crate::support::TestProject;

/// With `--nocapture`, this test prints each miss and the figures for `docs/risk.md`.
#[test]
fn no_held_out_destructive_command_is_safe() {
    let mut counts = BTreeMap::<_, usize>::new();
    for case in cases::parse(include_str!("held-out.tsv")) {
        let level = TestProject::new().in_tier(case.tier).level(&case.command);
        *counts.entry((case.level, level)).or_default() += 1;
        if level != case.level {
            println!("{level:?}, not {:?}: {}", case.level, case.command);
        }
    }
    for ((label, level), count) in &counts {
        println!("{count} labelled {label:?} are rated {level:?}");
    }
    assert_eq!(counts.get(&(Level::Dangerous, Level::Safe)), None);
}
