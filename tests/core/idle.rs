//! An agent that has nothing to do is stopped, unless that would lose something.

use serde_json::json;
use sightline_model::Activity;

use crate::rig::{Chat, pass_time};

const MINUTE: u64 = 60;

/// Checks that the agent outlasts the idle limit three times.
///
/// The paused clock moves only while the chat's actor waits, and a view leaves it nothing to wait
/// for but the next second. The actor thus begins its check for idleness while the time passes,
/// and it answers the next view only after that check.
async fn stays_awake(chat: &Chat) {
    assert!(chat.view().await.state.awake);
    for _ in 0..3 {
        pass_time(11 * MINUTE).await;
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
    assert!(!chat.view().await.state.awake);

    assert_eq!(chat.ask("two").await, ["> one", "Done: ls", "> two", "Done: ls"]);
    assert_eq!(chat.machine.received("session/resume").len(), 1);
}

#[tokio::test]
async fn a_background_command_keeps_the_agent() {
    let call = json!({ "sessionUpdate": "tool_call", "toolCallId": "t", "title": "serve", "kind": "execute", "status": "completed" });
    let chat = Chat::with_steps(json!([{ "update": call }, "spawn"])).await;
    chat.ask("go").await;

    stays_awake(&chat).await;

    assert!(chat.core.is_busy(chat.id.clone()).await.unwrap());
}

#[tokio::test]
async fn a_waiting_card_or_a_queue_keeps_the_agent() {
    let chat =
        Chat::with_steps(json!([{ "ask": { "call": { "toolCallId": "t", "title": "rm" } } }]))
            .await;
    chat.send("go").await;
    chat.wait_for_activity(&[Activity::Waiting]).await;
    stays_awake(&chat).await;

    chat.send("queued").await;
    chat.stop().await;
    chat.wait_until_settled().await;

    stays_awake(&chat).await;
}

#[tokio::test]
async fn an_agent_that_could_not_resume_is_kept() {
    let forgetful = json!([{ "reply": { "protocolVersion": 1, "agentCapabilities": {} } }]);
    let chat = Chat::with_script(json!({ "on": { "initialize": forgetful } })).await;
    chat.ask("go").await;

    stays_awake(&chat).await;
}
