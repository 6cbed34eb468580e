//! Tests the tables under `cases/`, which have a level, a tier and a command on each line.

use std::fs;
use std::path::Path;

use sightline_risk::{Level, Tier};

use crate::support::TestProject;

#[derive(Clone, Debug)]
pub struct Case {
    pub level: Level,
    pub tier: Tier,
    pub command: String,
}

/// The cases of every table.
pub fn all() -> Vec<Case> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases");
    let mut files: Vec<_> = folder.read_dir().unwrap().map(|it| it.unwrap().path()).collect();
    files.sort();
    let text: String = files.iter().map(|file| fs::read_to_string(file).unwrap()).collect();
    parse(&text)
}

pub fn parse(text: &str) -> Vec<Case> {
    let rows = text.lines().filter(|line| !line.starts_with('#') && !line.starts_with("level\t"));
    rows.map(|row| {
        let [level, tier, command] = row.splitn(3, '\t').collect::<Vec<_>>()[..] else {
            panic!("not three columns: {row}");
        };
        Case {
            level: serde_json::from_value(level.into()).unwrap(),
            tier: serde_json::from_value(tier.into()).unwrap(),
            command: command.replace('⏎', "\n"),
        }
    })
    .collect()
}

#[test]
fn every_case_gets_its_level() {
    let mut project = TestProject::new();
    let cases = all();
    let mut misses = Vec::new();
    for case in &cases {
        project.place.tier = case.tier;
        let rating = project.rate(&case.command);
        if rating.level != case.level {
            misses.push(format!("{case:?} is {:?}: {:?}", rating.level, rating.reason));
        }
    }
    assert!(!cases.is_empty());
    assert!(misses.is_empty(), "{} of {}:\n{}", misses.len(), cases.len(), misses.join("\n"));
}

#[test]
fn the_reason_names_the_worst_part() {
    let project = TestProject::with_files("notes.sqlite");
    for (command, code, subject) in [
        ("ls src", "read-only", ""),
        ("npm test && git reset --hard", "discards-work", "git reset --hard"),
        ("echo a\necho b\nnpm ci\nls\npwd\nrm -rf out", "deletes-files", "rm -r"),
        ("head config/.env.local", "reads-secrets", "config/.env.local"),
        ("psql -c 'select 1; drop table carts'", "destroys-data", "DROP TABLE"),
        ("rm notes.sqlite", "removes-uncovered", "notes.sqlite"),
        ("cat '../a\tb\nc'", "reads-outside", "../a b c"),
    ] {
        let reason = project.rate(command).reason;
        assert_eq!((&*reason.code, &*reason.subject), (code, subject), "{command}");
    }
}
