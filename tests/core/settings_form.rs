//! Tests changing `settings.toml` from the settings page.

use std::fs;

use serde_json::{Value, json};
use sightline_model::Result;
use sightline_settings::Settings;

use crate::rig::Machine;

/// Applies changes, and returns the outcome and the file's bytes. A change is a path with spaces
/// between its keys, and a value.
async fn apply_changes(
    before: impl AsRef<[u8]>,
    changes: &[(&str, Value)],
) -> (Result<()>, Vec<u8>) {
    let machine = Machine::new();
    let file = machine.settings(before);
    let changes = changes.iter().map(
        |(path, value)| json!({ "path": path.split(' ').collect::<Vec<_>>(), "value": value }),
    );
    let changes = serde_json::from_value(changes.collect()).unwrap();
    let outcome = machine.start().await.0.change_settings(changes).await;
    (outcome, fs::read(file).unwrap())
}

#[tokio::test]
async fn only_the_value_changes_whatever_the_byte_form() {
    let text =
        "# é\n[Agents.Mine]  # mine\n  Command  =  \"old\"  # why\nenv = { A = '1', a = '2' }\n";
    let utf16 = |text: String| {
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>()
    };
    let forms: [&dyn Fn(String) -> Vec<u8>; 3] = [
        &String::into_bytes,
        &|text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into_bytes(),
        &utf16,
    ];
    let changes = [("agents mine command", json!("new")), ("agents mine env a", json!("3"))];

    for form in forms {
        let expected = form(text.replace("old", "new").replace("'2'", "\"3\""));
        assert_eq!(apply_changes(form(text.into()), &changes).await, (Ok(()), expected));
    }
}

#[tokio::test]
async fn the_comments_above_what_is_removed_stay() {
    let before = "# My settings\nroles = ['a']\n\n# Servers\n[mcp.a]\n# local\ncommand = 'a'\n\n[mcp.b]\ncommand = 'b'\n";

    let (_, after) = apply_changes(before, &[("roles", json!(null)), ("mcp a", json!(null))]).await;

    let after = String::from_utf8(after).unwrap();
    let lines: Vec<_> = after.lines().filter(|it| !it.is_empty()).collect();
    assert_eq!(lines, ["# My settings", "# Servers", "# local", "[mcp.b]", "command = 'b'"]);
}

#[tokio::test]
async fn a_new_entry_fits_any_way_of_writing_tables() {
    for before in ["", "mcp = { a = { command = 'a' } }", "mcp.a.command = 'a'", "[MCP]\n# none"] {
        let changes = [("mcp b.c command", json!("b")), ("mcp b.c env K", json!("v"))];

        let (outcome, after) = apply_changes(before, &changes).await;

        let settings = Settings::load(&Machine::new().settings(&after));
        assert_eq!((outcome, settings.mistakes), (Ok(()), vec![]), "{before}");
        assert_eq!(settings.servers.contains_key("a"), before.contains('a'), "{before}");
        assert!(format!("{:?}", settings.servers["b.c"]).contains(r#""K": "v""#), "{before}");
    }
}

#[tokio::test]
async fn a_change_that_adds_a_mistake_is_refused_whole_but_an_old_mistake_is_no_obstacle() {
    let before = "colour = 1\ndefault_agent = 'mine'\n[agents.mine]\ncommand = 'a'\n";
    for (path, value, cause) in [
        ("tools max_attempts", json!(0), "“max_attempts” must be a whole number above 0"),
        ("agents mine", json!(null), "“mine” isn’t known"),
        ("mcp a url", json!("ftp://a"), "“url” must be an address"),
        ("models a provider", json!("ollama"), "“a” needs the model’s name"),
        ("default_agent deeper", json!("a"), "must be mended first"),
    ] {
        let (outcome, after) =
            apply_changes(before, &[("roles", json!(["a"])), (path, value)]).await;

        let refusal = outcome.unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
        assert_eq!(after, before.as_bytes());
    }
    assert_eq!(apply_changes(before, &[("roles", json!(["a"]))]).await.0, Ok(()));
}
