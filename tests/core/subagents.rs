//! Tests sub-agents: a thread and a tab each.

use serde_json::{Value, json};
use sightline_model::{Activity, ThreadId};

use crate::rig::{Chat, code, until};

fn state(state: &str) -> Value {
    json!({ "update": {
        "sessionUpdate": "subagent_update", "sessionId": "sub", "title": "Find references", "state": { "state": state },
    } })
}

fn as_subagent(steps: Value) -> Value {
    json!({ "as": { "session": "sub", "steps": steps } })
}

async fn subagent_of(chat: &Chat) -> ThreadId {
    let find =
        async || chat.core.all_threads().await.unwrap().into_iter().find(|it| it.parent.is_some());
    until("a sub-agent", find).await.id
}

#[tokio::test]
async fn a_subagent_streams_into_one_tab_of_its_own_and_is_archived_with_its_parent() {
    let task = json!({ "sessionUpdate": "session_message", "messageId": "m", "content": [{ "type": "text", "text": "Look" }] });
    let work = as_subagent(json!([{ "update": task }, { "say": "Found two" }]));
    let mut chat =
        Chat::with_steps(json!([state("running"), work, state("idle"), { "say": "Done" }])).await;

    assert_eq!(chat.ask("go").await, ["> go", "-> Find references", "Done"]);
    let parent = chat.id.clone();
    let child = subagent_of(&chat).await;
    for _ in 0..2 {
        chat.core.select_thread(child.clone()).await.unwrap();
    }
    chat = chat.restart_without_opening().await;
    chat.id = child.clone();

    assert_eq!(chat.lines().await, ["> Look", "Found two"]);
    let tabs = chat.core.workspace().await.unwrap().tabs;
    assert_eq!((tabs.len(), tabs[1].title.as_deref()), (2, Some("Find references")));
    assert_ne!(tabs[0].address, tabs[1].address);
    assert_eq!(code(chat.core.send(child, "hi".into(), None).await), "thread-not-chat");
    chat.core.archive_thread(parent, true).await.unwrap();
    assert_eq!(
        (chat.count("open_tabs"), chat.count("tab_records"), chat.count("threads")),
        (0, 0, 2)
    );
}

#[tokio::test]
async fn a_subagents_request_is_shown_whole_in_the_parents_chat() {
    let diff = json!({ "type": "diff", "path": "/a", "oldText": "a\n", "newText": "b\n" });
    let call = json!({ "sessionUpdate": "tool_call", "toolCallId": "t", "title": "Edit a", "kind": "edit", "content": [diff] });
    let done =
        json!({ "sessionUpdate": "tool_call_update", "toolCallId": "t", "status": "completed" });
    let ask = json!({ "ask": { "call": { "toolCallId": "t" }, "allowed": [{ "update": done }] } });
    let mut chat = Chat::with_steps(json!([
        state("running"),
        as_subagent(json!([{ "update": call }, ask])),
        state("idle")
    ]))
    .await;

    chat.send("go").await;
    chat.wait_for_activity(&[Activity::Waiting]).await;
    assert!(chat.tool_call(2).await.diffs[0].hunks.contains("+b"));
    chat.allow(2).await.unwrap();

    assert_eq!(
        chat.wait_until_settled().await,
        ["> go", "-> Find references", "Done: Edit a", "0 changed"]
    );
    chat.id = subagent_of(&chat).await;
    assert_eq!(chat.wait_until_settled().await, ["Done: Edit a"]);
}

#[tokio::test]
async fn a_subagent_outlives_its_own_tab_but_not_its_parents() {
    let mut chat =
        Chat::with_steps(json!([state("running"), as_subagent(json!([{ "say": "Half" }]))])).await;
    chat.send("go").await;
    let parent = chat.id.clone();
    chat.id = subagent_of(&chat).await;
    chat.wait_for_line("Half").await;

    chat.core.close_tab(chat.id.clone()).await.unwrap();
    assert_eq!(chat.view().await.state.activity, Activity::Working);
    assert!(chat.core.is_busy(parent.clone()).await.unwrap());
    chat.core.close_tab(parent).await.unwrap();

    assert_eq!(chat.wait_until_settled().await, ["Half", "! interrupted"]);
}
