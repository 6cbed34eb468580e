//! Tests a clone whose files are made to crash or hang whatever reads them.

use serde_json::json;
use sightline_acp::FindingKind;
use sightline_model::Activity;

use crate::rig::Chat;

const DEPTH: usize = 100_000;

#[tokio::test]
async fn files_for_agents_that_are_nested_without_end_are_asked_about() {
    let chat = Chat::with_steps(json!([])).await;
    let files = [
        (".claude/settings.json", "[".repeat(DEPTH)),
        (".codex/config.toml", format!("a = {}", "[".repeat(DEPTH))),
        (".gemini/settings.json", "{a:/*}*/".repeat(DEPTH)),
        (".mcp.json", "[']',".repeat(DEPTH)),
    ];
    for (name, text) in &files {
        chat.machine.put(name, text);
    }

    let found = chat.core.untrusted_findings(chat.project).await.unwrap();

    let found: Vec<_> = found.iter().map(|it| (it.file.as_str(), it.kind)).collect();
    assert_eq!(found, files.map(|(name, _)| (name, FindingKind::Unreadable)));
}

#[tokio::test]
async fn its_rules_and_ignore_files_may_be_nested_without_end() {
    let braces = format!("{}a{}\n", "{".repeat(DEPTH), "}".repeat(DEPTH));
    let dotted = format!("[{}a]", "a.".repeat(DEPTH));
    let chat =
        Chat::with_files(&[(".gitignore", &braces), (".sightline/project.toml", &dotted)]).await;
    chat.machine.script(json!({ "turns": [{ "steps": [{ "write": ["new.txt", "1"] }] }] }));

    chat.send("go").await;
    chat.wait_for_activity(&[Activity::Idle]).await;

    assert!(chat.view().await.state.guardrails.broken.is_some());
    chat.core.index_paths(chat.project).await.unwrap();
    let found = chat.core.find_paths(chat.project, "new".into()).await.unwrap();
    assert!(json!(found).to_string().contains("new.txt"));
}
