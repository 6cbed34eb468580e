//! Tests that an agent's work between turns becomes a turn of its own.

use serde_json::{Value, json};
use sightline_model::Activity;

use crate::rig::permissions::{run, touch};
use crate::rig::stepped_turn::SteppedTurn;
use crate::rig::{Chat, Machine, pass_time, until};

fn ends_its_turn() -> Value {
    json!({ "answer_early": { "stopReason": "end_turn" } })
}

/// An agent that has ended its turn, and goes on doing what the test tells it.
async fn agent_between_turns(chat: &Chat) -> SteppedTurn<'_> {
    let agent =
        chat.step_turn_after(&chat.id, &[json!({ "say": "Started" }), ends_its_turn()]).await;
    chat.wait_until_settled().await;
    agent
}

fn subagent(session: &str, state: Value) -> Value {
    json!({ "update": { "sessionUpdate": "subagent_update", "sessionId": session, "title": session, "state": state } })
}

fn question(id: u32) -> Value {
    let schema = json!({ "type": "object", "properties": { "name": { "type": "string" } } });
    let params = json!({ "mode": "form", "message": "Which name?", "requestedSchema": schema });
    let request =
        json!({ "jsonrpc": "2.0", "id": id, "method": "elicitation/create", "params": params });
    json!({ "print": request.to_string() })
}

#[tokio::test]
async fn an_agent_that_wakes_by_itself_works_asks_and_leaves_an_undo() {
    let chat = Chat::with_files(&[("a", "1\n")]).await;
    let mut agent = agent_between_turns(&chat).await;
    chat.machine.put("mine", "saved between the turns\n");

    agent.ask(touch("edit", "a"));
    agent.catch_up().await;
    assert_eq!(chat.view().await.state.activity, Activity::Working);
    chat.machine.put("a", "2\n");
    agent.complete().await;
    chat.core.watch_thread(None).await.unwrap();
    agent.ask(run("npm run lint"));
    agent.card().await;
    let summary = chat.summary().await;
    assert_eq!((summary.activity, summary.unread), (Activity::Waiting, true));
    agent.catch_up().await;
    agent.complete().await;
    pass_time(5).await;

    let lines = chat.wait_until_settled().await;
    assert_eq!((&*lines[2], &**lines.last().unwrap()), ("[Unprompted]", "2 changed"));
    let turn = chat.core.records(chat.id.clone()).await.unwrap().pop().unwrap().id;
    assert_eq!(chat.undo_preview(turn).await, ["[x] a reported", "[ ] mine between"]);
}

#[tokio::test]
async fn a_message_waits_for_an_unprompted_turn_and_stop_ends_it() {
    let chat = Chat::with_files(&[]).await;
    let mut agent = agent_between_turns(&chat).await;
    agent.begin_command("ls").await;

    chat.send("next").await;
    assert_eq!(chat.view().await.state.queue.messages.len(), 1);
    chat.stop().await;
    chat.wait_for_agent_call("session/cancel").await;
    pass_time(3).await;

    assert_eq!(chat.wait_until_settled().await[3..], ["Cancelled: ls", "[0]", "[Stopped]"]);
    assert_eq!(chat.machine.prompts().len(), 1);
}

#[tokio::test]
async fn an_agent_that_marks_the_end_of_an_unprompted_turn_may_think_in_silence_until_then() {
    let chat = Chat::on(Machine::posing_as("claude", json!({}))).await;
    let mut agent = agent_between_turns(&chat).await;
    agent.begin_command("ls").await;
    agent.complete().await;

    pass_time(10).await;
    assert_eq!(chat.view().await.state.activity, Activity::Working);
    agent.send_steps(json!([{ "update": {
        "sessionUpdate": "usage_update", "used": 1, "size": 9,
        "_meta": { "_claude/origin": { "kind": "task-notification" } },
    } }, "await_cancel"]));

    assert_eq!(chat.wait_until_settled().await.last().unwrap(), "[0][1]");
}

#[tokio::test]
async fn the_chat_works_while_its_background_subagents_do_and_stop_reaches_each() {
    let chat = Chat::with_files(&[]).await;
    let running = ["one", "two"].map(|it| subagent(it, json!({ "state": "running" })));
    let mut agent =
        chat.step_turn_after(&chat.id, &[&running[..], &[ends_its_turn()]].concat()).await;
    agent.run_steps(json!([{ "say": "Waiting" }])).await;
    pass_time(5).await;
    assert_eq!(chat.view().await.state.activity, Activity::Working);

    chat.stop().await;
    let cancelled = until("three cancellations", async || {
        Some(chat.machine.received("session/cancel")).filter(|it| it.len() == 3)
    })
    .await;
    assert!(["one", "two"].iter().all(|name| cancelled.contains(&json!({ "sessionId": name }))));
    let stopped = ["one", "two"]
        .map(|it| subagent(it, json!({ "state": "idle", "stopReason": "cancelled" })));
    agent.run_steps(json!(stopped)).await;
    pass_time(3).await;

    assert_eq!(chat.wait_until_settled().await.last().unwrap(), "[Stopped]");
}

#[tokio::test]
async fn a_subagent_that_fails_or_is_stopped_says_so_in_its_tab_and_its_row() {
    let error = json!({ "code": -32603, "message": "Out of credit" });
    let endings = [
        (
            "fails",
            json!({ "state": "idle", "stopReason": "error", "error": error }),
            "! subagent-failed",
            "failed",
        ),
        (
            "stops",
            json!({ "state": "idle", "stopReason": "cancelled" }),
            "[SubagentStopped]",
            "stopped",
        ),
    ];
    for (name, state, last_line, row) in endings {
        let mut chat = Chat::with_steps(json!([
            subagent(name, json!({ "state": "running" })),
            subagent(name, state)
        ]))
        .await;
        chat.ask("go").await;

        assert_eq!(json!(chat.view().await.page.entries[1])["state"], row);
        let threads = chat.core.all_threads().await.unwrap();
        chat.id = threads.into_iter().find(|it| it.parent.is_some()).unwrap().id;
        chat.wait_for_line(last_line).await;
        assert_eq!(chat.summary().await.activity == Activity::Failed, name == "fails");
    }
}

#[tokio::test]
async fn a_question_that_outlives_its_turn_stays_open_through_the_next() {
    let chat = Chat::with_steps(json!([question(77), { "say": "Meanwhile" }])).await;
    chat.send("go").await;
    chat.wait_for_line("Meanwhile").await;
    chat.machine.script(json!({ "turns": [{ "steps": [{ "say": "Again" }] }] }));

    chat.send("more").await;
    chat.wait_for_line("Again").await;
    chat.wait_for_activity(&[Activity::Waiting]).await;
    let answers = serde_json::from_value(json!({ "name": ["Ada"] })).unwrap();
    chat.core.answer_question(chat.id.clone(), 1, Some(answers)).await.unwrap();

    assert_eq!(chat.wait_until_settled().await[1], "Answered? Which name?");
    let answer = until("the answer", async || chat.machine.answers().pop()).await;
    assert_eq!(answer, json!({ "action": "accept", "content": { "name": "Ada" } }));
}

#[tokio::test]
async fn a_question_that_outlives_its_turn_ends_with_its_agent() {
    let chat = Chat::with_steps(json!([question(77), { "say": "Meanwhile" }])).await;
    chat.send("go").await;
    chat.wait_for_line("Meanwhile").await;

    let chat = chat.restart().await;

    assert_eq!(chat.lines().await[1], "Cancelled? Which name?");
    assert!(chat.core.waiting_cards().await.unwrap().is_empty());
}
