//! Tests the parsing of `.sightline/project.toml`, as people really write it.

use sightline_risk::{Policy, PolicyError, PolicyErrorKind, Tier};

use crate::support::policy;

const VALID_FILE: &str = r#"[environments.live]
tier = "prod"
targets = ["*.live.example.com"]

[environments.qa]
tier = "staging"

[[rules]]
match = "kubectl delete *"
risk = "dangerous"
tiers = ["prod"]
role = "admin"
alternatives = [{ action = "dry-run", prompt = "Only show it, s’il vous plaît." }]

[affinity]
dashboard = ["search_dashboards"]
"#;

#[test]
fn the_file_gives_environments_and_affinity() {
    let policy = policy(VALID_FILE);

    let ids: Vec<_> = policy.environments().iter().map(|it| it.id.as_str()).collect();
    assert_eq!(ids, ["dev", "staging", "prod", "live", "qa"]);
    let tiers = ["DEV", "Qa", "live", "undeclared"].map(|id| policy.tier_of(id));
    assert_eq!(tiers, [Tier::Dev, Tier::Staging, Tier::Prod, Tier::Prod]);
    assert_eq!(policy.affinity("Dashboard").unwrap(), ["search_dashboards"]);
    assert!(policy.affinity("dataset").is_none());
}

#[test]
fn an_empty_file_gives_the_default_policy() {
    assert_eq!(policy("# Nothing yet.\n"), Policy::default());
}

#[test]
fn byte_order_marks_and_line_ends_change_nothing() {
    let windows = format!("\u{feff}{}", VALID_FILE.replace('\n', "\r\n"));
    let little_endian = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big_endian = windows.encode_utf16().flat_map(u16::to_be_bytes).collect();
    for bytes in [windows.into_bytes(), little_endian, big_endian] {
        assert_eq!(Policy::parse(&bytes), Ok(policy(VALID_FILE)));
    }
}

#[test]
fn letter_case_changes_nothing() {
    let words = ["environments", "live", "tier", "prod", "rules", "risk", "dangerous", "admin"];
    let uppercased =
        words.iter().fold(VALID_FILE.to_owned(), |text, it| text.replace(it, &it.to_uppercase()));

    assert_eq!(policy(&uppercased), policy(VALID_FILE));
}

#[test]
fn an_error_names_its_line() {
    let wrong_type = |key: &str, expected: &str| PolicyErrorKind::WrongType {
        key: key.into(),
        expected: expected.into(),
    };
    for (good, bad, line, cause) in [
        ("role =", "Roll =", 12, PolicyErrorKind::UnknownKey { key: "Roll".into() }),
        (
            "[affinity]",
            "[affinities]",
            15,
            PolicyErrorKind::UnknownKey { key: "affinities".into() },
        ),
        (".qa]", ".LIVE]", 5, PolicyErrorKind::RepeatedKey { key: "LIVE".into() }),
        ("match =", "# match =", 8, PolicyErrorKind::MissingKey { key: "match".into() }),
        ("action = \"dry-run\",", "", 13, PolicyErrorKind::MissingKey { key: "action".into() }),
        ("[\"prod\"]", "\"prod\"", 11, wrong_type("tiers", "list")),
        ("\"kubectl delete *\"", "\" \"", 9, wrong_type("match", "text")),
        ("\"staging\"", "\"test\"", 6, PolicyErrorKind::UnknownTier { value: "test".into() }),
        ("\"dangerous\"", "\"high\"", 10, PolicyErrorKind::UnknownRisk { value: "high".into() }),
        (".qa]", ".prod]", 6, PolicyErrorKind::FixedTier { id: "prod".into() }),
    ] {
        let text = VALID_FILE.replace(good, bad);
        for text in [format!("\u{feff}{}", text.replace('\n', "\r\n")), text] {
            let error = PolicyError { line, cause: cause.clone() };
            assert_eq!(Policy::parse(text.as_bytes()), Err(error), "{bad}");
        }
    }
}

#[test]
fn broken_syntax_and_broken_text_name_their_lines() {
    let syntax = Policy::parse(VALID_FILE.replace("\"admin\"", "\"admin").as_bytes()).unwrap_err();
    assert!(
        matches!(syntax, PolicyError { line: 12, cause: PolicyErrorKind::Syntax { .. } }),
        "{syntax:?}"
    );

    let cause = PolicyErrorKind::NotText { encoding: "UTF-8".into() };
    assert_eq!(Policy::parse(b"\n\n# \xD6\xD0\xCE\xC4\n"), Err(PolicyError { line: 3, cause }));
}
