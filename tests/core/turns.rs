//! Tests what an agent says, and Stop.

use serde_json::json;
use sightline_model::{Activity, FileDiff, ToolKind};

use crate::rig::{Chat, code, until};

#[tokio::test]
async fn thoughts_tool_calls_and_replies_come_in_order() {
    let chat = Chat::with_steps(json!([
        { "think": "Look " }, { "think": "first" },
        { "say": "One " }, { "say": "moment." },
        { "update": { "sessionUpdate": "tool_call", "toolCallId": "a", "title": "Read" } },
        { "say": "\n" },
        { "update": { "sessionUpdate": "tool_call_update", "toolCallId": "a", "status": "completed" } },
        { "say": "Done." },
    ]))
    .await;

    assert_eq!(
        chat.ask("hi").await,
        ["> hi", "(Look first)", "One moment.", "Done: Read", "Done."]
    );
}

#[tokio::test]
async fn a_reply_shows_before_its_turn_ends() {
    let chat = Chat::with_steps(json!([{ "say": "So far" }, "await_cancel"])).await;
    chat.send("hi").await;

    let shown = async || {
        format!("{:?}", chat.desktop.events.lock().unwrap()).contains("So far").then_some(())
    };
    until("the text, without asking for it", shown).await;

    assert_eq!(chat.view().await.state.activity, Activity::Working);
    assert_eq!(code(chat.core.retry(chat.id.clone()).await), "thread-busy");
}

#[tokio::test]
async fn a_tool_call_is_merged_from_its_pieces() {
    let chat = Chat::with_steps(json!([])).await;
    let file = chat.machine.project.join("a.txt");
    let update = |fields: serde_json::Value| {
        let mut update = json!({ "sessionUpdate": "tool_call_update", "toolCallId": "t" });
        update.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
        json!({ "update": update })
    };
    chat.machine.script(json!({ "turns": [{ "steps": [
        update(json!({ "sessionUpdate": "tool_call", "title": "Terminal", "kind": "execute", "rawInput": {} })),
        update(json!({ "rawInput": { "command": ["sh", "-c", "echo b > a.txt"] }, "locations": [{ "path": file }] })),
        update(json!({ "content": [{ "type": "diff", "path": file, "oldText": "a\n", "newText": "b\n" }] })),
        update(json!({ "content": [{ "type": "content", "content": { "type": "text", "text": "```console\none\n```" } }] })),
        update(json!({ "status": "failed", "_meta": { "terminal_output_delta": { "data": "\n\u{1b}[31mtwo\u{1b}[0m\t2" } } })),
    ] }] }));

    assert_eq!(chat.ask("go").await, ["> go", "Failed: Terminal"]);
    let call = chat.tool_call(1).await;
    assert_eq!(
        (call.kind, call.command.as_deref()),
        (ToolKind::Execute, Some("sh -c 'echo b > a.txt'"))
    );
    assert_eq!((call.paths, call.output.as_str()), (vec!["a.txt".to_owned()], "one\ntwo\t2"));
    assert_eq!(
        call.diffs,
        [FileDiff {
            path: "a.txt".into(),
            hunks: "@@ -1 +1 @@\n-a\n+b\n".into(),
            removes: false,
            lines_left_out: 0
        }]
    );
}

#[tokio::test]
async fn the_end_of_long_output_is_kept() {
    let text = format!("{}end", "语".repeat(100_000));
    let content = json!([{ "type": "content", "content": { "type": "text", "text": text } }]);
    let call = json!({ "sessionUpdate": "tool_call", "toolCallId": "t", "title": "Read", "status": "completed", "content": content });
    let chat = Chat::with_steps(json!([{ "update": call }])).await;
    chat.ask("go").await;

    let call = chat.tool_call(1).await;
    assert!(call.output_cut && call.output.ends_with("语end") && call.output.len() <= 64 << 10);
}

#[tokio::test]
async fn stop_keeps_what_was_said_and_the_agent() {
    let chat = Chat::with_script(json!({ "turns": [
        { "when": "long", "steps": [
            { "update": { "sessionUpdate": "tool_call", "toolCallId": "t", "title": "Build" } },
            { "say": "Half" },
            "await_cancel",
        ] },
        { "steps": [{ "say": "Here" }] },
    ] }))
    .await;
    chat.send("long").await;
    chat.wait_for_line("Half").await;

    chat.stop().await;

    assert_eq!(
        chat.wait_until_settled().await,
        ["> long", "Cancelled: Build", "Half", "[Stopped]"]
    );
    assert_eq!(chat.ask("next").await[4..], ["> next", "Here"]);
    assert_eq!(chat.machine.received("initialize").len(), 1);
}

#[tokio::test]
async fn every_way_of_ending_early_is_named() {
    for (reason, notice) in [
        ("end_turn", "[NoReply]"),
        ("max_tokens", "[TokenLimit]"),
        ("max_turn_requests", "[StepLimit]"),
        ("refusal", "[Declined]"),
    ] {
        let chat = Chat::with_steps(json!([{ "reply": { "stopReason": reason } }])).await;
        assert_eq!(chat.ask("hi").await, ["> hi", notice]);
    }
}

#[tokio::test]
async fn what_is_not_in_the_protocol_is_never_fatal_and_never_unanswered() {
    let chat = Chat::with_steps(json!([
        { "print": r#"{"jsonrpc":"2.0","method":"auth/status_update","params":{}}"# },
        { "print": r#"{"jsonrpc":"2.0","id":"nobody-asked","result":{}}"# },
        { "print": r#"{"jsonrpc":"2.0"}"# },
        { "update": { "sessionUpdate": "from_the_future" } },
        { "request": "craft/drainMidTurnQueue" },
        { "request": "fs/read_text_file" },
        { "say": "Still here" },
    ]))
    .await;

    assert_eq!(chat.ask("hi").await, ["> hi", "unknown from_the_future", "Still here"]);
    let refused = chat.machine.agent_log().into_iter().filter(|it| it["error"]["code"] == -32601);
    assert_eq!(refused.count(), 2);
}

#[tokio::test]
async fn a_blank_or_enormous_message_is_refused_and_the_draft_stays() {
    let chat = Chat::with_steps(json!([])).await;
    chat.type_text("draft").await;

    assert_eq!(code(chat.core.send(chat.id.clone(), " \n".into(), None).await), "message-empty");
    assert_eq!(
        code(chat.core.send(chat.id.clone(), "x".repeat(1_000_001), None).await),
        "message-too-long"
    );
    assert_eq!(chat.view().await.draft, "draft");
}

#[tokio::test]
async fn only_a_web_link_reaches_the_browser() {
    let chat = Chat::with_steps(json!([])).await;

    chat.core.open_in_browser("https://example.com/a b".into()).await.unwrap();

    assert_eq!(code(chat.core.open_in_browser("javascript:alert(1)".into()).await), "link-refused");
    assert_eq!(*chat.desktop.opened.lock().unwrap(), ["https://example.com/a%20b"]);
}
