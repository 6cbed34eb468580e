//! Tests agents that break the protocol. Agents that flood are tested under a memory cap, in
//! `faults/limits.test.ts`.

use serde_json::json;
use sightline_model::Activity;

use crate::rig::{Chat, pass_time};

/// Returns the transcript, after checking that a restart finds it the same.
async fn transcript_after_restart(chat: Chat) -> Vec<String> {
    let lines = chat.lines().await;
    assert_eq!(chat.restart().await.lines().await, lines);
    lines
}

#[tokio::test]
async fn a_second_answer_does_not_end_the_next_turn() {
    let early = json!({ "answer_early": { "stopReason": "end_turn" } });
    let chat = Chat::with_steps(json!([])).await;
    let gate = chat.machine.root.join("gate");
    chat.machine.script(json!({ "turns": [
        { "when": "one", "steps": [{ "say": "1" }, early, { "await_file": gate }, { "reply": { "stopReason": "refusal" } }] },
        { "when": "two", "steps": [{ "say": "2" }] },
    ] }));
    chat.ask("one").await;
    chat.send("two").await;
    chat.wait_for_activity(&[Activity::Working]).await;

    chat.machine.write(gate, "");

    chat.wait_until_settled().await;
    assert_eq!(transcript_after_restart(chat).await, ["> one", "1", "> two", "2"]);
}

#[tokio::test]
async fn unknown_ids_and_broken_messages_change_nothing() {
    let lines = [
        json!({ "id": 999, "result": { "stopReason": "refusal" } }),
        json!({ "id": "nobody", "error": { "code": -32000, "message": "sign in" } }),
        json!({ "id": null, "result": {} }),
        json!({ "id": { "a": [] }, "method": 7 }),
        json!({ "method": "$/cancel_request", "params": { "requestId": 12 } }),
        json!({ "method": "session/update", "params": [] }),
        json!({}),
    ];
    let printed = lines.map(|mut line| {
        line["jsonrpc"] = "2.0".into();
        json!({ "print": line.to_string() })
    });
    let deep = format!(
        r#"{{"jsonrpc":"2.0","method":"a","params":{}{}}}"#,
        "[".repeat(100_000),
        "]".repeat(100_000)
    );
    let no_call =
        json!({ "sessionUpdate": "tool_call_update", "toolCallId": "?", "status": "failed" });
    let others = [json!({ "print": deep }), json!({ "update": no_call }), json!({ "say": "b" })];
    let chat =
        Chat::with_steps(json!([&[json!({ "say": "a" })][..], &printed, &others].concat())).await;

    chat.ask("one").await;
    chat.ask("two").await;

    assert_eq!(chat.machine.start_count(), 1);
    assert_eq!(transcript_after_restart(chat).await, ["> one", "ab", "> two", "ab"]);
}

#[tokio::test]
async fn an_agent_that_never_reads_is_stopped_and_the_message_comes_back() {
    let chat = Chat::with_script(json!({ "deaf_after": "session/set_mode" })).await;
    let text = "far more than a pipe holds ".repeat(30_000);
    chat.send(&text).await;
    chat.wait_for_activity(&[Activity::Working]).await;

    chat.stop().await;
    pass_time(7).await;

    assert_eq!(chat.wait_until_settled().await, ["! agent-ignored-stop"]);
    assert!(chat.machine.prompts().is_empty());
    assert!(chat.restart().await.view().await.draft == text);
}

#[cfg(unix)]
#[tokio::test]
async fn an_agent_that_closes_its_output_and_lives_on_is_noticed() {
    let chat = Chat::with_steps(json!([{ "say": "Half" }, "close_output", "hang"])).await;

    assert_eq!(chat.ask("go").await, ["> go", "Half", "! agent-disconnected"]);
}

#[tokio::test]
async fn a_stalled_agent_holds_up_no_other_tab() {
    let mut chat = Chat::with_script(json!({ "turns": [
        { "when": "stall", "steps": [{ "say": "Half" }, { "flood": 1000 }, "hang"] },
        { "steps": [{ "say": "ok" }] },
    ] }))
    .await;
    chat.send("stall").await;
    chat.wait_for_line("Half").await;

    let stalled = chat.id.clone();
    chat.id = chat.core.new_chat(chat.project, None).await.unwrap();

    assert_eq!(chat.ask("hi").await, ["> hi", "ok"]);
    let mut chat = chat.restart().await;
    chat.id = stalled;
    assert_eq!(chat.lines().await, ["> stall", "Half", "! interrupted"]);
}
