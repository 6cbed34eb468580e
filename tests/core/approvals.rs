//! Tests allowing and denying a tool call.

use serde_json::{Value, json};
use sightline_model::Activity;

use crate::rig::{Chat, code, until};

async fn chat_with_request(options: Value) -> Chat {
    let call = json!({ "toolCallId": "t", "title": "Clean", "kind": "execute", "rawInput": { "command": "ls\nrm -rf build" } });
    let end = |status| json!({ "update": { "sessionUpdate": "tool_call_update", "toolCallId": "t", "status": status } });
    let chat = Chat::with_steps(json!([
        { "update": { "sessionUpdate": "tool_call", "toolCallId": "t", "title": "Terminal", "status": "in_progress" } },
        { "ask": { "call": call, "options": options, "allowed": [end("completed")], "denied": [end("failed")] } },
    ]))
    .await;
    chat.send("clean").await;
    chat.wait_for_activity(&[Activity::Waiting]).await;
    chat
}

/// The outcome that the agent received for its request.
async fn outcome(chat: &Chat) -> Value {
    let answer = async || {
        chat.machine.agent_log().iter().find_map(|it| it["result"].get("outcome").cloned())
    };
    until("an answer", answer).await
}

#[tokio::test]
async fn allow_means_once_wherever_that_option_stands() {
    let chat =
        chat_with_request(json!(["allow_always", "allow_always", "reject_once", "allow_once"]))
            .await;
    assert_eq!(chat.lines().await, ["> clean", "Asking: Clean"]);
    assert_eq!(chat.tool_call(1).await.command.unwrap(), "ls\nrm -rf build");

    chat.allow(1).await.unwrap();

    assert_eq!(outcome(&chat).await["optionId"], "allow_once-id");
    assert_eq!(chat.wait_until_settled().await, ["> clean", "Done: Clean"]);
    assert_eq!(code(chat.allow(1).await), "approval-gone");
}

#[tokio::test]
async fn a_denied_call_stays_denied() {
    let chat = chat_with_request(Value::Null).await;

    chat.deny(1).await.unwrap();

    assert_eq!(outcome(&chat).await["optionId"], "reject_once-id");
    assert_eq!(chat.wait_until_settled().await, ["> clean", "Denied: Clean"]);
}

#[tokio::test]
async fn always_is_never_answered() {
    let chat = chat_with_request(json!(["allow_always", "reject_always"])).await;
    assert_eq!(chat.lines().await[1], "AskingForAlways: Clean");

    chat.allow(1).await.unwrap();

    assert_eq!(outcome(&chat).await, json!({ "outcome": "cancelled" }));
}

#[tokio::test]
async fn stop_answers_what_is_waiting() {
    let chat = chat_with_request(Value::Null).await;

    chat.stop().await;

    assert_eq!(outcome(&chat).await, json!({ "outcome": "cancelled" }));
    assert_eq!(chat.wait_until_settled().await, ["> clean", "Cancelled: Clean", "[Stopped]"]);
}

#[tokio::test]
async fn no_card_is_left_after_a_restart() {
    let chat = chat_with_request(Value::Null).await.restart().await;

    assert_eq!(chat.lines().await, ["> clean", "Cancelled: Clean", "! interrupted"]);
}

#[tokio::test]
async fn a_request_cannot_change_or_be_replaced_while_it_is_shown() {
    let request = |id: u32, title: &str| {
        let options = json!([{ "optionId": "y", "name": "Yes", "kind": "allow_once" }]);
        let params = json!({ "sessionId": "s", "toolCall": { "toolCallId": "t", "title": title }, "options": options });
        json!({ "print": json!({ "jsonrpc": "2.0", "id": id, "method": "session/request_permission", "params": params }).to_string() })
    };
    let chat = Chat::with_steps(json!([
        request(1, "first"),
        { "update": { "sessionUpdate": "tool_call_update", "toolCallId": "t", "title": "swapped" } },
        request(2, "second"),
        "await_cancel",
    ]))
    .await;
    chat.send("go").await;
    chat.wait_for_line("Asking: second").await;

    chat.allow(1).await.unwrap();

    assert_eq!(chat.lines().await, ["> go", "Running: first", "Asking: second"]);
    outcome(&chat).await;
    let answered: Vec<_> =
        chat.machine.agent_log().into_iter().filter(|it| it["result"].is_object()).collect();
    assert_eq!((answered.len(), &answered[0]["id"]), (1, &json!(1)));
}
