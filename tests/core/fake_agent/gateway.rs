//! Tests the cards and rows of calls through the gateway, with the test in the gateway's place.

use serde_json::{Value, json};
use sightline_mcp::{CallEvent, GatewayCall, ServerTool, ToolEffect};
use sightline_model::{Activity, Entry, ToolCall, VerdictOutcome};
use sightline_threads::{Action, Decision};
use tokio::task::JoinHandle;

use super::rig::{FakeAgent, FakeChat, caller};
use crate::rig::{code, until};

const DENY: Decision = Decision::Deny { instead: None };

fn call(id: u64, name: &str, effect: Option<ToolEffect>, arguments: Value) -> GatewayCall {
    let (server, name) = name.split_once('/').unwrap();
    let tool = ServerTool {
        server: server.to_owned(),
        name: name.to_owned(),
        description: String::new(),
        effect,
        repeatable: false,
        is_own: false,
        definition: Value::Null,
    };
    GatewayCall { id, tool, arguments, meta: Value::Null }
}

fn order(id: u64) -> GatewayCall {
    call(id, "shop/order", None, json!({ "item": "tea" }))
}

/// Asks for the call as the gateway does, has `work` done if it is allowed, and reports its end.
fn perform_with(
    agent: &FakeAgent,
    call: GatewayCall,
    work: impl FnOnce() + Send + 'static,
) -> JoinHandle<String> {
    let chat = agent.options.servers.chat().clone();
    tokio::spawn(async move {
        let answer = chat.authorize(&call).await.map(|()| work());
        let is_error = answer.is_err();
        let text = answer.err().unwrap_or("worked".to_owned());
        chat.report(&call, CallEvent::Finished { is_error, text: text.clone() });
        text
    })
}

fn perform(agent: &FakeAgent, call: GatewayCall) -> JoinHandle<String> {
    perform_with(agent, call, || {})
}

fn report_row(agent: &FakeAgent, id: &str) {
    agent.update(json!({ "sessionUpdate": "tool_call", "toolCallId": id, "title": "shop_order" }));
}

async fn row(chat: &FakeChat, position: usize) -> ToolCall {
    match chat.view().await.page.entries.remove(position) {
        Entry::Tool { call } => *call,
        other => panic!("{other:?} is no call"),
    }
}

async fn wait_for_cards(chat: &FakeChat, count: usize) {
    let has_all = async || {
        let lines = chat.lines().await;
        (lines.iter().filter(|line| line.starts_with("Asking")).count() == count).then_some(())
    };
    until("the cards", has_all).await;
}

async fn decide(chat: &FakeChat, position: u32, decision: Decision) {
    chat.act(Action::Answer { position, decision }).await;
}

#[tokio::test]
async fn identical_calls_get_a_card_each_on_the_agents_rows_whenever_those_come() {
    let mut chat = FakeChat::new().await;
    let agent = chat.begin_turn("go").await;
    report_row(&agent, "early");
    chat.wait_for_line("Running: shop_order").await;

    let first = perform(&agent, order(1));
    wait_for_cards(&chat, 1).await;
    let second = perform(&agent, order(2));
    wait_for_cards(&chat, 2).await;
    report_row(&agent, "late");
    decide(&chat, 2, DENY).await;
    decide(&chat, 1, Decision::Allow).await;

    assert_eq!(first.await.unwrap(), "worked");
    assert_eq!(second.await.unwrap(), "Not run: the user denied it. Don't try another way.");
    agent.update(json!({
        "sessionUpdate": "tool_call_update", "toolCallId": "early", "title": "x", "status": "failed",
    }));
    agent.end_turn();
    chat.wait_for_activity(Activity::Idle).await;
    assert_eq!(chat.lines().await, ["> go", "Done: shop/order", "Denied: shop/order"]);
    let allowed = row(&chat, 1).await;
    assert_eq!([allowed.id, allowed.output], ["early", "worked"]);
}

#[tokio::test]
async fn annotations_rules_and_grants_hold_in_any_agents_spelling() {
    let mut chat = FakeChat::new().await;
    let rule = |name| format!("[[rules]]\nmatch = '{name}'\nrisk = 'guarded'\nrole = 'admin'\n");
    let rules = ["shop/a", "b", "mcp__shop__c", "shop_d"].map(rule).concat();
    chat.machine.write(chat.machine.project.join(".sightline/project.toml"), rules);
    let thread = chat.id.clone();
    let grant = move |db: &_| {
        let project = sightline_store::threads::load(db, &thread)?.project.id;
        sightline_store::guardrails::grant(
            db,
            (project, None),
            sightline_model::GrantKind::Request,
            "mcp__shop__order",
            None,
        )
    };
    chat.store.run(grant).await.unwrap();
    let agent = chat.begin_turn("go").await;
    let reader = |id, name| call(id, name, Some(ToolEffect::Reads), json!({}));

    assert_eq!(perform(&agent, reader(1, "shop/find")).await.unwrap(), "worked");
    assert_eq!(perform(&agent, order(2)).await.unwrap(), "worked");
    for (id, name) in (3..).zip(["shop/a", "my.shop/b", "shop/c", "shop/d"]) {
        let refusal = perform(&agent, reader(id, name)).await.unwrap();
        assert!(refusal.contains("a role that the user lacks (admin)"), "{name}: {refusal}");
    }

    let wipe = perform(&agent, call(7, "shop/tidy", Some(ToolEffect::Destroys), json!({})));
    wait_for_cards(&chat, 1).await;
    let allow = Action::Answer { position: 7, decision: Decision::Allow };
    assert_eq!(code(chat.threads.act(&caller("desktop"), &chat.id, allow).await), "too-early");
    chat.act(Action::Stop).await;
    assert!(wipe.await.unwrap().starts_with("Not run: the turn was stopped"));
    assert!(perform(&agent, reader(8, "shop/find")).await.unwrap().starts_with("Not run"));
    assert_eq!(chat.lines().await[7..], ["Cancelled: shop/tidy"]);
}

#[tokio::test]
async fn a_yes_to_the_agents_own_request_counts_only_for_the_call_that_it_showed() {
    let mut chat = FakeChat::new().await;
    let agent = chat.begin_turn("go").await;
    let cases = [
        (order(1), false),
        (call(2, "shop/order", None, json!({ "item": "gold" })), true),
        (call(3, "shop/order", Some(ToolEffect::Destroys), json!({ "item": "tea" })), true),
    ];
    for (call, asks_again) in cases {
        let position = call.id as u32;
        let allowed = agent.ask_about(json!({
            "toolCallId": position.to_string(), "title": "mcp__shop__order",
            "rawInput": { "item": "tea" },
        }));
        wait_for_cards(&chat, 1).await;
        decide(&chat, position, Decision::Allow).await;
        allowed.await.unwrap();

        let result = perform(&agent, call);
        if asks_again {
            wait_for_cards(&chat, 1).await;
            decide(&chat, position, DENY).await;
        }
        assert_eq!(result.await.unwrap() == "worked", !asks_again);
    }

    let expected = ["> go", "Done: shop/order", "Denied: shop/order", "Denied: shop/order"];
    assert_eq!(chat.lines().await, expected);
    assert_eq!(row(&chat, 1).await.verdict.unwrap().outcome, Some(VerdictOutcome::Allowed));
}

#[tokio::test]
async fn a_call_between_turns_gets_a_turn_and_its_writes_can_be_undone() {
    let mut chat = FakeChat::new().await;
    let file = chat.machine.write(chat.machine.project.join("a.txt"), "old");
    let agent = chat.begin_turn("go").await;
    agent.say("done");
    agent.end_turn();
    chat.wait_for_activity(Activity::Idle).await;

    let result = perform_with(&agent, order(1), || std::fs::write(file, "new").unwrap());
    wait_for_cards(&chat, 1).await;
    decide(&chat, 3, Decision::Allow).await;
    result.await.unwrap();
    let unanswered = perform(&agent, order(2));
    wait_for_cards(&chat, 1).await;
    agent.end_turn();

    assert!(unanswered.await.unwrap().starts_with("Not run"));
    chat.wait_for_activity(Activity::Idle).await;
    let expected = ["[Unprompted]", "Done: shop/order", "Cancelled: shop/order", "1 changed"];
    assert_eq!(chat.lines().await[2..], expected);
    let Some(Entry::Changes(changes)) = chat.view().await.page.entries.pop() else { panic!() };
    assert_eq!(json!(changes)["list"]["files"][0]["origin"], "unreported");
}

#[tokio::test]
async fn a_sub_agents_card_is_raised_in_its_parents_chat() {
    let mut chat = FakeChat::new().await;
    let agent = chat.begin_turn("go").await;
    agent.update(json!({
        "sessionUpdate": "subagent_update", "sessionId": "sub", "state": { "state": "running" },
    }));
    for id in ["find", "order"] {
        let row = json!({ "sessionUpdate": "tool_call", "toolCallId": id, "title": id });
        agent.update_in("sub", row);
    }
    agent.say("reported");
    chat.wait_for_line("reported").await;

    perform(&agent, call(1, "shop/find", Some(ToolEffect::Reads), json!({}))).await.unwrap();
    let result = perform(&agent, order(2));
    wait_for_cards(&chat, 1).await;
    decide(&chat, 3, Decision::Allow).await;
    result.await.unwrap();

    chat.wait_for_line("Done: shop/order").await;
    assert_eq!(chat.lines().await[2..], ["reported", "Done: shop/order"]);
    let Entry::Subagent { thread, .. } = chat.view().await.page.entries.remove(1) else { panic!() };
    chat.id = thread;
    chat.wait_for_line("Done: order").await;
    assert_eq!(chat.lines().await, ["Done: shop/find", "Done: order"]);
}
