//! Stopping agents that have nothing to do.

use serde_json::json;
use sightline_model::Activity;

use crate::rig::{Chat, pass_time, until};

const MINUTE: u64 = 60;

async fn falls_asleep(chat: &Chat) {
    until("the agent's stop", async || (!chat.view().await.state.awake).then_some(())).await;
}

/// A round that finds it idle would end it before the last look.
async fn stays_awake(chat: &Chat) {
    for _ in 0..3 {
        pass_time(11 * MINUTE).await;
        tokio::time::sleep(std::time::Duration::from_millis(20)).await;
        assert!(chat.view().await.state.awake);
    }
}

#[tokio::test]
async fn an_idle_agent_is_stopped_and_the_next_message_resumes_it() {
    let call = json!({ "sessionUpdate": "tool_call", "toolCallId": "t", "title": "ls", "kind": "execute", "status": "completed" });
    let chat = Chat::with_steps(json!([{ "update": call }])).await;
    chat.ask("one").await;

    pass_time(9 * MINUTE).await;
    assert!(chat.view().await.state.awake);
    pass_time(2 * MINUTE).await;
    falls_asleep(&chat).await;

    assert_eq!(chat.ask("two").await, ["> one", "Done: ls", "> two", "Done: ls"]);
    assert_eq!(chat.machine.received("session/resume").len(), 1);
}

#[tokio::test]
async fn a_background_command_keeps_it() {
    let call = json!({ "sessionUpdate": "tool_call", "toolCallId": "t", "title": "serve", "kind": "execute", "status": "completed" });
    let chat = Chat::with_steps(json!([{ "update": call }, "spawn"])).await;
    chat.ask("go").await;

    stays_awake(&chat).await;

    assert!(chat.core.is_busy(chat.id.clone()).await.unwrap());
}

#[tokio::test]
async fn a_waiting_card_or_a_queue_keeps_it() {
    let chat =
        Chat::with_steps(json!([{ "ask": { "call": { "toolCallId": "t", "title": "rm" } } }]))
            .await;
    chat.send("go").await;
    chat.reach(&[Activity::Waiting]).await;
    stays_awake(&chat).await;

    chat.send("queued").await;
    chat.stop().await;
    chat.settled().await;

    stays_awake(&chat).await;
}

#[tokio::test]
async fn one_that_could_not_resume_is_kept() {
    let forgetful = json!([{ "reply": { "protocolVersion": 1, "agentCapabilities": {} } }]);
    let chat = Chat::with_script(json!({ "on": { "initialize": forgetful } })).await;
    chat.ask("go").await;

    stays_awake(&chat).await;
}
