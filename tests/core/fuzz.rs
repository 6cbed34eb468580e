//! Tests Sightline's own parsers on damaged input: a few cases here, and minutes of them in `cargo
//! xtask fuzz`.

use std::path::{Component, Path};
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use sightline_guard::ChatLink;
use sightline_model::{Activity, OsPath, ProjectPath};
use sightline_risk::{Level, Policy, RatingContext, RatingRequest, Tier, rate};

use crate::rig::{Chat, Machine, Mutator, until};

#[rustfmt::skip]
const PATH_WORDS: &[&str] = &[
    "/", "\\", ".", "..", "\0", "00", "002e", "002f", "00ff", "d800", "\u{0}0000", "\u{0}002e", "+", "C:", "~", " ", "é", "😀",
];

#[test]
fn paths() {
    let samples = ["src/a.ts", "./a//b/", "bad\u{0}00ff/a", "\u{0}0061", "..", ""];
    Mutator::new("paths", 20_000, samples, PATH_WORDS).check(|text| {
        let system = OsPath::from(text.to_owned());
        // The system refuses a path with a NUL in it.
        if !system.0.as_os_str().as_encoded_bytes().contains(&0) {
            assert_eq!(OsPath::from(String::from(system.clone())), system);
        }

        let Ok(path) = ProjectPath::try_from(text.to_owned()) else { return };
        let stored = json!(path);
        assert_eq!(serde_json::from_value::<ProjectPath>(stored.clone()).ok(), Some(path.clone()));
        let on_disk = OsPath::from(stored.as_str().unwrap().to_owned()).0;
        assert!(on_disk.components().all(|it| matches!(it, Component::Normal(_))));
        assert!(path.parent().is_none_or(|parent| path.is_within(&parent) && parent != path));
    });
}

#[rustfmt::skip]
const LINK_WORDS: &[&str] = &[
    "&", "=", "?", "#", "/", "//", "@", ":", "+", "%", "%00", "%0A", "%0D", "%1B", "%FF", "%2F", "%22", "%C2%85", "%E2%80%AE",
    "%E2%80%A8", "İ", "ß", "😀", "..", "~", " ", "\t", "\n", "&project=", "&objectType=", "&objectId=", "&objectName=",
    "&envId=", "&route=/", "&contextVersion=",
];

#[test]
fn links() {
    let samples = [
        "sightline://chat?project=/work/shop&objectType=dashboard&objectId=42&objectName=Sales&envId=prod&route=/d/42",
        " SIGHTLINE://Chat/?Project=%22~/a%20b%22&contextVersion=1",
    ];
    let home = std::env::temp_dir();
    Mutator::new("links", 5000, samples, LINK_WORDS).check(|text| {
        let Ok(ChatLink { project, subject }) = ChatLink::parse(text, &home) else { return };
        assert!(ChatLink::is_link(text) && !subject.production);
        assert!(project.as_deref().is_none_or(Path::is_absolute));
        let context = json!(subject.context);
        let values = context.as_object().into_iter().flatten().filter_map(|it| it.1.as_str());
        for value in values.chain(subject.left_out.iter().map(String::as_str)) {
            let hides = |c: char| c.is_control() || "\u{2028}\u{202e}".contains(c);
            assert!(value.chars().count() <= 500 && !value.contains(hides), "{value:?}");
        }
    });
}

#[rustfmt::skip]
const SHELL_WORDS: &[&str] = &[
    " ", "\n", "\r", "\0", "'", "\"", "`", "\\", "^", "$(", "${", "$((", "$'\\x", "$a", "(", ")", "{", "}", "{1..9}", "[", "]",
    "<(", ";", "|", "&", "&&", "<<A\n", "<<<", "<", ">", "2>&1", "=", ",", "*", "?", "%", "@", "#", "!", "-", "--", "/*", "*/", "/",
    "..", "~", ":", "é", "İ", "😀", "99999999999999999999", "rm ", "sh -c ", "eval ", "psql -c ", "sed ", "awk ", "python -c ",
    "xargs ", "cmd /c ", "pwsh -c ", "pwsh -enc ", "for ", "if ", "cd ", "git ", "find . -exec ", "env -S ",
];
const COMMANDS: [&str; 4] = [
    include_str!("../../src-tauri/crates/risk/tests/cases/commands.tsv"),
    include_str!("../../src-tauri/crates/risk/tests/cases/mixed-shells.tsv"),
    include_str!("../../src-tauri/crates/risk/tests/cases/rare-and-alike.tsv"),
    include_str!("../../src-tauri/crates/risk/tests/cases/runbooks.tsv"),
];

/// This test only rates the commands, and never runs them.
#[test]
fn risk() {
    let machine = Machine::new();
    let root = machine.project.clone();
    let home = machine.root.join("home");
    let coverage = sightline_host::cli::risk::coverage(&machine.config(), &root);
    let context = RatingContext { cwd: root.clone(), root, home, tier: Tier::Dev };
    let policy = Policy::default();
    let rows = COMMANDS.iter().flat_map(|it| it.lines()).filter(|it| !it.starts_with('#'));
    let samples = rows.filter_map(|row| row.rsplit('\t').next());
    Mutator::new("risk", 1000, samples, SHELL_WORDS).check(|text| {
        let begun = Instant::now();
        let rating = rate(&RatingRequest::Command(text.into()), &context, &policy, &coverage);
        let offer = rating.suggested_grants();
        assert!(
            offer.is_empty() || rating.level < Level::Dangerous && rating.is_covered_by(&offer)
        );
        // No later text can make a command line harmless that begins like this one.
        let after = rate(
            &RatingRequest::Command(format!("rm -r src\n{text}")),
            &context,
            &policy,
            &coverage,
        );
        assert!(after.level > Level::Safe);
        assert!(begun.elapsed() < Duration::from_secs(20), "the rating all but hangs");
    });
}

#[rustfmt::skip]
const JSON_WORDS: &[&str] = &[
    "\n", "\r", "\u{feff}", "\"", "\\", "\\u", "\\ud83d", "\\ude00", "\\u0000", "\\n", "\\u001b[", "{", "}", "[", "]", ",", ":", "null",
    "-1", "9", "1e999", "😀", "```", "../", "\"id\":1,", "\"messageId\":\"m\",", "\"_meta\":{\"sightline\":1},",
];

fn messages() -> Vec<String> {
    let text = json!({ "type": "text", "text": "Some words 😀" });
    let diff =
        json!({ "type": "diff", "path": "src/a.ts", "oldText": "a\nb\n", "newText": "a\nc\n" });
    let call = json!({ "toolCallId": "1", "title": "Run", "kind": "execute", "rawInput": { "command": ["ls", "-l"] } });
    let updates = [
        json!({ "sessionUpdate": "agent_message_chunk", "content": text }),
        json!({ "sessionUpdate": "agent_thought_chunk", "messageId": "m", "content": text }),
        json!({ "sessionUpdate": "tool_call", "toolCallId": "1", "title": "Edit", "kind": "edit", "content": [diff], "locations": [{ "path": "src/a.ts", "line": 1 }] }),
        json!({ "sessionUpdate": "tool_call_update", "toolCallId": "1", "status": "completed", "content": [{ "type": "content", "content": text }] }),
        json!({ "sessionUpdate": "plan", "entries": [{ "content": "Read", "priority": "high", "status": "pending" }] }),
        json!({ "sessionUpdate": "usage_update", "used": 10, "size": 100, "cost": { "amount": 0.5, "currency": "USD" } }),
        json!({ "sessionUpdate": "available_commands_update", "availableCommands": [{ "name": "a", "description": "b" }] }),
    ];
    let form =
        json!({ "type": "object", "properties": { "a": { "type": "string", "enum": ["b"] } } });
    let options = json!([{ "optionId": "y", "name": "Yes", "kind": "allow_once" }]);
    let updates = updates.map(
        |update| json!({ "method": "session/update", "params": { "sessionId": "s", "update": update } }),
    );
    let others = [
        json!({ "id": 1, "method": "session/request_permission", "params": { "sessionId": "s", "toolCall": call, "options": options } }),
        json!({ "id": "2", "method": "elicitation/create", "params": { "sessionId": "s", "mode": "form", "message": "?", "requestedSchema": form } }),
        json!({ "id": 3, "result": {} }),
        json!({ "id": 4, "error": { "code": -32000, "message": "no" } }),
    ];
    let line = |mut message: Value| {
        message["jsonrpc"] = "2.0".into();
        message.to_string()
    };
    updates.into_iter().chain(others).map(line).collect()
}

/// Sends damaged JSON-RPC lines through a real pipe, and on to the transcript and the database.
#[tokio::test]
async fn framing() {
    let mut lines = Mutator::new("framing", 1000, messages(), JSON_WORDS).peekable();
    let batch_file = Path::new(env!("CARGO_TARGET_TMPDIR")).join("fuzzed-lines");
    println!("the last batch of lines is in {}", batch_file.display());
    while lines.peek().is_some() {
        let end = json!({ "sessionUpdate": "agent_message_chunk", "messageId": "end", "content": { "type": "text", "text": "The end" } });
        let chat =
            Chat::with_steps(json!([{ "dump": batch_file }, { "print": "" }, { "update": end }]))
                .await;
        let batch: Vec<_> = lines.by_ref().take(1000).collect();
        std::fs::write(&batch_file, batch.join(&b'\n')).unwrap();

        chat.send("go").await;
        chat.wait_for_line("The end").await;
        // Once the turn has ended, Stop dismisses the questions that have outlasted it.
        until("rest", async || {
            let activity = chat.view().await.state.activity;
            if activity == Activity::Waiting && !chat.desktop.is_kept_awake() {
                chat.stop().await;
            }
            (activity == Activity::Idle).then_some(())
        })
        .await;
        let shown = chat.lines().await;

        assert_eq!(shown.last().unwrap(), "The end");
        assert_eq!(chat.restart().await.lines().await, shown);
    }
}
