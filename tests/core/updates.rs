//! Tests plans, an agent's notices, and updates that can't be read.

use serde_json::json;
use sightline_model::{Entry, PlanStatus};

use crate::rig::Chat;

#[tokio::test]
async fn a_turns_plan_is_one_entry_that_follows_the_agent() {
    let items = |first: &str, second: &str| json!([{ "content": "Read", "priority": "high", "status": first }, { "content": "Mend", "priority": "low", "status": second }]);
    let chat = Chat::with_steps(json!([
        { "update": { "sessionUpdate": "plan", "entries": items("in_progress", "pending") } },
        { "update": { "sessionUpdate": "tool_call", "toolCallId": "t", "title": "todos", "rawInput": { "todos": items("completed", "in_progress") } } },
        { "say": "Mending" },
        "await_cancel",
    ]))
    .await;

    for turn in 1..=2 {
        chat.send("go").await;
        let live = chat
            .wait_for_state("the second step", |state| {
                state.plan.last().is_some_and(|item| item.status == PlanStatus::InProgress)
            })
            .await;
        chat.stop().await;
        chat.wait_until_settled().await;

        let view = chat.view().await;
        let plans: Vec<_> =
            view.page.entries.into_iter().filter(|it| matches!(it, Entry::Plan { .. })).collect();
        assert_eq!(plans, vec![Entry::Plan { items: live.plan }; turn]);
        assert_eq!(view.state.plan, []);
    }
}

#[tokio::test]
async fn an_unknown_update_is_kept_without_cutting_the_reply_or_flooding_the_chat() {
    let odd = json!({ "update": { "sessionUpdate": "weather", "sky": "blue" } });
    let steps =
        [vec![json!({ "say": "One " })], vec![odd; 50], vec![json!({ "say": "reply" })]].concat();
    let chat = Chat::with_steps(json!(steps)).await;
    chat.ask("hi").await;

    let chat = chat.restart().await;

    let lines = chat.lines().await;
    assert_eq!(
        (lines.len(), lines[1].as_str(), lines[2].as_str()),
        (22, "One reply", "unknown weather")
    );
    assert!(
        json!(chat.view().await.page.entries[2])["json"]
            .as_str()
            .unwrap()
            .contains("\"sky\": \"blue\"")
    );
}

#[tokio::test]
async fn a_request_that_cannot_be_read_gets_an_error() {
    let chat = Chat::with_steps(json!([
        { "call": ["session/request_permission", { "toolCall": 5 }] },
        { "call": ["elicitation/create", { "mode": "telepathy" }] },
        { "update": { "sessionUpdate": "notice", "severity": "warning", "title": "Old model" } },
        { "say": "ok" },
    ]))
    .await;

    assert_eq!(chat.ask("hi").await, ["> hi", "~ agent-remark", "ok"]);
    let codes: Vec<_> =
        chat.machine.agent_log().iter().filter_map(|it| it["error"]["code"].as_i64()).collect();
    assert_eq!(codes, [-32602, -32602]);
}

#[tokio::test]
async fn a_reason_to_stop_that_is_the_agents_own_ends_the_turn_well() {
    let chat =
        Chat::with_steps(json!([{ "say": "ok" }, { "reply": { "stopReason": "paused" } }])).await;

    assert_eq!(chat.ask("hi").await, ["> hi", "ok"]);
}

#[tokio::test]
async fn everything_that_a_tool_call_carries_is_bounded_and_says_so() {
    let long = "a line of a generated file\n".repeat(40_000);
    let diff = |path: &str| json!({ "type": "diff", "path": path, "newText": long });
    let locations: Vec<_> = (0..3000).map(|it| json!({ "path": format!("/{it}") })).collect();
    let plan = json!({ "type": "content", "content": { "type": "text", "text": long } });
    let calls = [
        json!({ "title": "Write", "content": [diff("a"), diff("b")], "status": "completed" }),
        json!({ "title": "Write", "rawInput": { "path": "a", "content": long } }),
        json!({ "title": "List", "rawInput": vec![1; 200_000] }),
        json!({ "title": long, "kind": "execute", "rawInput": { "command": long } }),
        json!({ "title": "Search", "locations": locations }),
        json!({ "title": "Plan", "content": [plan] }),
    ];
    let step = |(number, call): (usize, &serde_json::Value)| {
        let mut update = call.clone();
        update["sessionUpdate"] = "tool_call".into();
        update["toolCallId"] = number.to_string().into();
        json!({ "update": update })
    };
    let chat = Chat::with_steps(calls.iter().enumerate().map(step).collect()).await;

    chat.ask("go").await;

    for position in 1..=calls.len() {
        let call = json!(chat.tool_call(position).await);
        assert!(call.to_string().len() < 500 << 10, "{position}");
        assert!(call["shortened"] == true || call["output_cut"] == true, "{position}");
        let input = call["input"].as_str().unwrap_or("0");
        serde_json::from_str::<serde_json::Value>(input).unwrap();
    }
    let diffs = json!(chat.tool_call(1).await.diffs);
    for diff in diffs.as_array().unwrap() {
        let kept = diff["hunks"].as_str().unwrap().matches("\n+").count() as u64;
        assert!(kept > 1000 && kept + diff["lines_left_out"].as_u64().unwrap() == 40_000);
    }
    assert!(chat.tool_call(2).await.input.unwrap().contains(r#""path": "a""#));
    let events = chat.desktop.events.lock().unwrap();
    assert!(events.iter().all(|event| json!(event).to_string().len() < 500 << 10));
}
