//! Tests that no agent, and no child of one, outlives its chat or the app.

use rustix::process::{Pid, test_kill_process};
use serde_json::json;

use crate::rig::{Chat, HostProcess, Machine, until};

/// The process ids of the agent, its child and its daemon.
async fn agent_process_ids(machine: &Machine) -> Vec<Pid> {
    let started = async || {
        let ids = machine
            .agent_log()
            .into_iter()
            .filter_map(|it| Pid::from_raw(it["pid"].as_i64()? as i32));
        Some(ids.collect::<Vec<_>>()).filter(|ids| ids.len() == 3)
    };
    let family = until("three processes", started).await;
    assert!(family.iter().all(|&id| test_kill_process(id).is_ok()));
    family
}

async fn wait_for_all_to_exit(family: Vec<Pid>) {
    let ended = async || family.iter().all(|&id| test_kill_process(id).is_err()).then_some(());
    until("every process end", ended).await;
}

#[tokio::test]
async fn quitting_ends_even_an_agent_that_ignores_its_stdin() {
    let chat = Chat::with_steps(json!(["spawn", "hang"])).await;
    chat.send("hi").await;
    let family = agent_process_ids(&chat.machine).await;

    chat.core.shut_down().await;

    wait_for_all_to_exit(family).await;
}

#[tokio::test]
async fn closing_a_tab_ends_its_agent() {
    let chat = Chat::with_steps(json!(["spawn"])).await;
    chat.ask("hi").await;
    let family = agent_process_ids(&chat.machine).await;

    chat.core.close_tab(chat.id.clone()).await.unwrap();

    wait_for_all_to_exit(family).await;
}

#[tokio::test]
async fn an_agent_that_exits_takes_its_children_with_it() {
    let chat = Chat::with_steps(json!(["spawn"])).await;
    chat.ask("hi").await;
    let family = agent_process_ids(&chat.machine).await;

    chat.machine.script(json!({ "on": { "session/prompt": [{ "exit": 1 }] } }));

    assert_eq!(chat.ask("again").await.last().unwrap(), "! agent-exited");
    wait_for_all_to_exit(family).await;
}

#[tokio::test]
async fn killing_the_app_ends_them_all_and_keeps_the_conversation() {
    let chat = Chat::with_steps(json!([{ "say": "Half" }, "spawn", "hang"])).await;
    let Chat { core, machine, id, .. } = chat;
    core.shut_down().await;
    let mut app =
        HostProcess::start_with_call(&machine, "chat.send", json!({ "thread": id, "text": "hi" }));
    app.wait_for_event(|event| event["change"]["entry"]["text"] == "Half");
    let family = agent_process_ids(&machine).await;

    app.kill();

    wait_for_all_to_exit(family).await;
    assert_eq!(Chat::on(machine).await.lines().await, ["> hi", "Half", "! interrupted"]);
}
