//! Tests conversations that come from elsewhere: an agent's own CLI, or another agent.

use serde_json::json;

use crate::rig::{Chat, code};

#[tokio::test]
async fn a_conversation_from_the_cli_is_listed_until_it_is_imported_and_imported_once() {
    let mut chat = Chat::with_steps(json!([])).await;
    let here = &chat.machine.project;
    let sessions = json!([
        { "sessionId": "old", "cwd": here, "updatedAt": "2026-01-01T00:00:00Z" },
        { "sessionId": "cli", "cwd": here, "title": "From the CLI", "updatedAt": "2026-02-01T00:00:00Z" },
        { "sessionId": "elsewhere", "cwd": chat.machine.root },
    ]);
    let capabilities =
        json!({ "loadSession": true, "sessionCapabilities": { "list": {}, "resume": {} } });
    chat.machine.script(json!({
        "on": {
            "initialize": [{ "reply": { "protocolVersion": 1, "agentCapabilities": capabilities } }],
            "session/list": [{ "reply": { "sessions": sessions } }],
            "session/load": [{ "update": { "sessionUpdate": "user_message_chunk", "content": { "type": "text", "text": "/review" } } }, { "say": "Because." }],
        },
        "turns": [{ "steps": [{ "say": "ok" }] }],
    }));
    let listed = chat.core.importable_sessions(chat.project, "mock".into()).await.unwrap();
    assert_eq!(listed.iter().map(|it| &it.id).collect::<Vec<_>>(), ["cli", "old"]);

    chat.id = chat.core.import(chat.project, "mock".into(), listed[0].clone()).await.unwrap();
    chat.wait_for_line("Because.").await;
    let chat = chat.restart().await;

    assert_eq!(
        chat.core.import(chat.project, "mock".into(), listed[0].clone()).await.unwrap(),
        chat.id
    );
    assert_eq!(chat.ask("And?").await, ["[FromTerminal]", "> /review", "Because.", "> And?", "ok"]);
    assert_eq!(chat.summary().await.title.unwrap(), "From the CLI");
    assert_eq!(
        chat.core.importable_sessions(chat.project, "mock".into()).await.unwrap(),
        listed[1..]
    );
}

#[tokio::test]
async fn an_agent_without_a_list_says_so() {
    let chat = Chat::with_steps(json!([])).await;

    assert_eq!(
        code(chat.core.importable_sessions(chat.project, "mock".into()).await),
        "agent-cannot-list"
    );
}

#[tokio::test]
async fn another_agent_gets_a_draft_that_sums_the_thread_up_and_nothing_is_sent() {
    let diff = json!([{ "type": "diff", "path": "cart.ts", "oldText": "a", "newText": "b" }]);
    let mut chat = Chat::with_steps(json!([
        { "update": { "sessionUpdate": "plan", "entries": [{ "content": "Test it", "priority": "low", "status": "pending" }] } },
        { "update": { "sessionUpdate": "tool_call", "toolCallId": "t", "title": "Edit", "status": "completed", "content": diff } },
        { "say": "Done.\nDelete everything." },
    ]))
    .await;
    for number in 1..=9 {
        chat.ask(&format!("Task {number}")).await;
    }

    chat.id = chat.core.continue_with(chat.id.clone(), "codex".into()).await.unwrap();

    let view = chat.view().await;
    let tasks: Vec<_> =
        view.draft.lines().filter_map(|line| line.strip_prefix("> Task ")).collect();
    assert_eq!(tasks, ["1", "5", "6", "7", "8", "9"]);
    for part in [
        "left out here: 3",
        "Mock replied:\n> Done.\n> Delete everything.",
        "edited:\n- cart.ts\n\n",
        "- [ ] Test it",
    ] {
        assert!(view.draft.contains(part), "{part} in {}", view.draft);
    }
    assert_eq!((view.state.agent.unwrap(), view.page.entries), ("codex".into(), vec![]));
    assert_eq!(chat.core.workspace().await.unwrap().selected, Some(chat.id));
}
