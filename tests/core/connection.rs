//! Tests the connection's state, reconnecting, kinds of failure, silence, sleep and the log.

use serde_json::json;
use sightline_acp::LogSource;
use sightline_model::Activity;
use sightline_threads::ConnectionState;

use crate::rig::{Chat, Machine, pass_time, sleep_through};

async fn wait_for_connection(chat: &Chat, wanted: ConnectionState) {
    chat.wait_for_state(&format!("{wanted:?}"), |state| state.connection == wanted).await;
}

#[tokio::test]
async fn the_state_follows_a_turn_and_the_machine_stays_awake_for_it() {
    let chat = Chat::with_steps(
        json!([{ "ask": { "call": { "toolCallId": "t", "title": "Deploy" } } }, "await_cancel"]),
    )
    .await;
    wait_for_connection(&chat, ConnectionState::Asleep).await;
    chat.core.start_agent(chat.id.clone()).await.unwrap();
    wait_for_connection(&chat, ConnectionState::Idle).await;
    assert!(!chat.desktop.is_kept_awake());

    chat.send("go").await;
    wait_for_connection(&chat, ConnectionState::Awaiting).await;
    chat.allow(1).await.unwrap();
    wait_for_connection(&chat, ConnectionState::Streaming).await;
    assert!(chat.desktop.is_kept_awake());

    chat.stop().await;
    wait_for_connection(&chat, ConnectionState::Idle).await;
    assert!(!chat.desktop.is_kept_awake());
}

#[tokio::test]
async fn a_dead_agent_is_restarted_three_times_then_waits_for_retry_and_gets_no_prompt_twice() {
    let dying = json!({ "on": { "session/resume": [{ "exit": 2 }] }, "turns": [{ "steps": [{ "say": "Half" }, { "exit": 1 }] }] });
    let chat = Chat::with_script(dying).await;

    chat.ask("hi").await;
    wait_for_connection(&chat, ConnectionState::Reconnecting { attempt: 2, of: 3 }).await;
    wait_for_connection(&chat, ConnectionState::Disconnected).await;
    pass_time(600).await;

    assert_eq!(chat.view().await.state.start_error.unwrap().code, "agent-exited");
    assert_eq!(chat.machine.start_count(), 4);

    chat.machine.script(json!({}));
    chat.core.start_agent(chat.id.clone()).await.unwrap();
    assert_eq!(
        chat.wait_for_state("its return", |it| it.connection == ConnectionState::Error)
            .await
            .start_error,
        None
    );
    assert_eq!(chat.lines().await, ["> hi", "Half", "! agent-exited"]);
    assert_eq!(chat.machine.prompts().len(), 1);
}

#[tokio::test]
async fn reconnecting_never_gives_up_the_conversation_by_itself() {
    let refusal = json!([{ "fail": { "code": -32603, "message": "Busy" } }]);
    let chat = Chat::with_script(json!({ "on": { "session/resume": refusal }, "turns": [{ "steps": [{ "say": "Half" }, { "exit": 1 }] }] })).await;

    chat.ask("hi").await;
    wait_for_connection(&chat, ConnectionState::Disconnected).await;

    assert_eq!(chat.view().await.state.start_error.unwrap().code, "agent-restore-failed");
    assert_eq!(chat.machine.received("session/new").len(), 1);
}

#[tokio::test]
async fn retry_goes_on_instead_of_repeating_a_message_whose_tools_ran() {
    let call = json!({ "sessionUpdate": "tool_call", "toolCallId": "t", "title": "Deploy" });
    let chat = Chat::with_script(json!({ "turns": [
        { "when": "ship it", "steps": [{ "update": call }, { "fail": { "code": 500, "message": "Overloaded" } }] },
        { "steps": [{ "say": "Going on" }] },
    ] }))
    .await;
    chat.ask("ship it").await;

    chat.core.retry(chat.id.clone()).await.unwrap();

    assert_eq!(chat.wait_until_settled().await.last().unwrap(), "Going on");
    assert_eq!(
        chat.machine.prompts(),
        [["ship it"], ["Continue from where you were interrupted."]]
    );
}

#[tokio::test]
async fn offline_an_expired_login_and_a_limit_are_told_apart_and_pause_the_queue() {
    for (error, expected) in [
        (
            json!({ "code": 500, "message": "exception TypeError: fetch failed sending request" }),
            "can’t reach its model",
        ),
        (json!({ "code": 401, "message": "{\"error\":\"no\"}" }), "its login has expired"),
        (
            json!({ "code": -32603, "message": "Internal error", "data": { "details": "401 no" } }),
            "its login has expired",
        ),
        (
            json!({ "code": -32603, "message": "Internal error: no", "data": { "errorKind": "rate_limit" } }),
            "doesn’t say when",
        ),
        (
            json!({ "code": -32603, "message": "You've hit your limit · resets 3pm (UTC)" }),
            "which resets 3pm (UTC).",
        ),
    ] {
        let chat = Chat::with_steps(json!([])).await;
        let signal = chat.machine.root.join("go");
        chat.machine.script(json!({ "turns": [{ "steps": [{ "say": "Half" }, { "await_file": signal }, { "fail": error }] }] }));
        chat.send("one").await;
        chat.send("two").await;
        chat.machine.write(&signal, "");
        chat.wait_until_settled().await;

        let (message, _) = chat.failure().await;
        assert!(message.contains(expected), "{message}");
        assert!(chat.view().await.state.queue.paused);
        assert_eq!(chat.machine.prompts().len(), 1);
    }
}

#[tokio::test]
async fn an_error_that_codex_gives_as_a_reply_is_a_failure() {
    let info = |codex| json!({ "update": { "sessionUpdate": "session_info_update", "_meta": { "codex": codex } } });
    let machine = Machine::posing_as("codex", json!({}));
    let signal = machine.root.join("go");
    machine.script(json!({ "turns": [{ "steps": [
        info(json!({ "error": { "message": "Waiting for network" } })),
        { "await_file": signal },
        info(json!({ "threadStatus": { "type": "systemError" } })),
        { "say": "Connection failed: error sending request\n\n" },
    ] }] }));
    let chat = Chat::on(machine).await;

    chat.send("hi").await;
    chat.wait_for_state("the reason", |it| it.retrying.as_deref() == Some("Waiting for network"))
        .await;
    chat.machine.write(&signal, "");

    assert_eq!(chat.wait_until_settled().await, ["> hi", "[MayNotAsk]", "! agent-offline"]);
}

#[tokio::test]
async fn silence_is_counted_but_sleep_is_not() {
    let chat = Chat::with_steps(json!([{ "say": "Half" }, "hang"])).await;
    chat.send("hi").await;
    chat.wait_for_line("Half").await;

    pass_time(90).await;
    let before = chat.view().await.state.silent.unwrap();
    sleep_through(8 * 3600).await;
    let after = chat.wait_for_state("a second more", |it| it.silent != Some(before)).await;

    assert!(before >= 89 && after.silent.unwrap() < 300, "{before} {after:?}");
    assert_eq!(after.activity, Activity::Working);
}

#[tokio::test]
async fn sleep_does_not_time_a_start_out() {
    let chat = Chat::with_steps(json!([])).await;
    let signal = chat.machine.root.join("go");
    chat.machine.script(json!({ "on": { "initialize": [{ "await_file": signal }] }, "turns": [{ "steps": [{ "say": "ok" }] }] }));
    chat.send("hi").await;
    chat.wait_for_agent_call("initialize").await;

    sleep_through(3600).await;
    chat.machine.write(&signal, "");

    assert_eq!(chat.wait_until_settled().await, ["> hi", "ok"]);
}

#[tokio::test]
async fn the_log_has_stderr_and_both_directions_and_stays_bounded() {
    let chat = Chat::with_script(json!({ "turns": [
        { "when": "flood", "steps": [{ "count": 20_000 }, { "say_bytes": 100_000 }] },
        { "steps": [{ "print": "noise" }, { "stderr": "\u{1b}[31mtrouble" }, { "say": "Half" }, { "exit": 1 }] },
    ] }))
    .await;
    chat.ask("my words").await;

    let log = chat.core.agent_log(chat.id.clone(), 0).await.unwrap();
    let source = |text: &str| log.iter().find(|it| it.text.contains(text)).map(|it| it.source);
    let [sent, received, stderr] =
        [LogSource::Sent, LogSource::Received, LogSource::Stderr].map(Some);
    assert_eq!(
        ["my words", "Half", "trouble", "noise"].map(source),
        [sent, received, stderr, stderr]
    );

    chat.ask("flood").await;
    let log = chat.core.agent_log(chat.id.clone(), 0).await.unwrap();
    assert!(log.iter().map(|it| it.text.len()).sum::<usize>() < 512 << 10);
    assert!(log.iter().all(|it| it.text.len() < 5000) && log[0].number > 10_000);
    assert_eq!(
        chat.core.agent_log(chat.id.clone(), log[log.len() - 2].number).await.unwrap().len(),
        1
    );
}

#[tokio::test]
async fn an_agent_that_has_forgotten_is_not_told_to_go_on_and_the_user_gets_a_summary() {
    let call = json!({ "sessionUpdate": "tool_call", "toolCallId": "t", "title": "Deploy" });
    let gone = json!([{ "fail": { "code": -32002, "message": "Not found" } }]);
    let chat = Chat::with_script(json!({ "on": { "session/resume": gone }, "turns": [{ "steps": [{ "update": call }, { "exit": 1 }] }] })).await;
    chat.ask("ship it").await;

    chat.core.continue_turn(chat.id.clone()).await.unwrap();

    assert_eq!(chat.wait_until_settled().await[2..], ["! agent-exited", "[Forgotten]"]);
    assert!(chat.view().await.draft.contains("I asked:\n> ship it"));
    assert_eq!(chat.machine.prompts().len(), 1);
}
