//! Tests resuming a conversation in a new process, and the mode in which it is resumed.

use serde_json::{Value, json};

use crate::rig::{Chat, code, until};

const SAY_OK: &str = r#"[{ "steps": [{ "say": "ok" }] }]"#;

async fn chat(on: Value) -> Chat {
    Chat::with_script(json!({ "on": on, "turns": SAY_OK.parse::<Value>().unwrap() })).await
}

fn capable_of(capabilities: Value) -> Value {
    json!([{ "reply": { "protocolVersion": 1, "agentCapabilities": capabilities } }])
}

/// The session methods that the agent received, each with the mode that it set.
fn calls(chat: &Chat) -> Vec<String> {
    let shown = |message: Value| {
        let method = message["method"].as_str()?.strip_prefix("session/")?;
        let mode = message["params"]["modeId"].as_str().or(message["params"]["value"].as_str());
        Some(mode.map_or(method.to_owned(), |mode| format!("{method} {mode}")))
    };
    chat.machine.agent_log().into_iter().filter_map(shown).collect()
}

#[tokio::test]
async fn the_asking_mode_is_set_after_new_resume_and_load() {
    let load_only = json!({ "initialize": capable_of(json!({ "loadSession": true })), "session/load": [{ "say": "replayed" }] });
    for (on, restore) in [(json!({}), "resume"), (load_only, "load")] {
        let chat = chat(on).await;
        chat.ask("one").await;
        let chat = chat.restart().await;

        assert_eq!(chat.ask("two").await, ["> one", "ok", "> two", "ok"]);

        assert_eq!(
            calls(&chat),
            ["new", "set_mode default", "prompt", restore, "set_mode default", "prompt"]
        );
        let prompts = chat.machine.received("session/prompt");
        assert_eq!(prompts[0]["sessionId"], prompts[1]["sessionId"]);
    }
}

#[tokio::test]
async fn a_mode_that_the_user_chose_is_set_at_once_and_after_a_restart() {
    let chat = chat(json!({})).await;
    chat.ask("one").await;
    assert_eq!(chat.view().await.state.mode.unwrap(), "default");

    chat.core.choose_mode(chat.id.clone(), "auto".into()).await.unwrap();
    until("the new mode", async || calls(&chat).pop().filter(|it| it == "set_mode auto")).await;
    let chat = chat.restart().await;
    chat.ask("two").await;

    assert_eq!(calls(&chat)[4..], ["resume", "set_mode auto", "prompt"]);
}

#[tokio::test]
async fn a_mode_that_the_agent_takes_by_itself_is_shown_but_not_kept() {
    let change =
        json!({ "update": { "sessionUpdate": "current_mode_update", "currentModeId": "auto" } });
    let chat = chat(json!({ "session/prompt": [change] })).await;
    chat.ask("one").await;
    assert_eq!(chat.view().await.state.mode.unwrap(), "auto");

    assert_eq!(chat.restart().await.view().await.state.mode.unwrap(), "default");
}

#[tokio::test]
async fn a_mode_can_be_a_configuration_option() {
    let option = json!({ "id": "m", "name": "Mode", "category": "mode", "type": "select", "currentValue": "go",
        "options": [{ "value": "go", "name": "Go" }, { "value": "ask", "name": "Ask" }] });
    let chat = chat(
        json!({ "session/new": [{ "reply": { "sessionId": "s", "configOptions": [option] } }] }),
    )
    .await;

    chat.ask("one").await;

    assert_eq!(calls(&chat), ["new", "set_config_option ask", "prompt"]);
}

#[tokio::test]
async fn no_prompt_is_sent_when_the_mode_cannot_be_set() {
    let chat =
        chat(json!({ "session/set_mode": [{ "fail": { "code": -32603, "message": "no" } }] }))
            .await;

    assert_eq!(chat.ask("one").await, ["! agent-mode-failed"]);
    assert!(chat.machine.prompts().is_empty());
}

#[tokio::test]
async fn an_agent_without_an_asking_mode_is_called_out() {
    let modes =
        json!({ "currentModeId": "yolo", "availableModes": [{ "id": "yolo", "name": "Yolo" }] });
    let chat =
        chat(json!({ "session/new": [{ "reply": { "sessionId": "s", "modes": modes } }] })).await;

    assert_eq!(chat.ask("one").await, ["> one", "[MayNotAsk]", "ok"]);
}

#[tokio::test]
async fn an_agent_that_has_forgotten_says_so_and_is_briefed_again() {
    let lost =
        json!({ "session/resume": [{ "fail": { "code": -32002, "message": "no such session" } }] });
    for on in [lost, json!({ "initialize": capable_of(json!({})) })] {
        let chat = chat(on).await;
        chat.attach("a").await;
        chat.ask("one").await;
        let chat = chat.restart().await;
        chat.attach("a").await;

        assert_eq!(chat.ask("two").await[2..], ["> two", "[Forgotten]", "ok"]);
        assert!(chat.machine.prompts()[1][1].contains("comes from Sightline"));
    }
}

#[tokio::test]
async fn a_huge_line_and_a_flood_keep_the_connection_and_their_order() {
    let flood = json!([{ "say_bytes": 12 << 20 }, { "count": 20_000 }]);
    let chat = chat(json!({ "session/resume": flood })).await;
    chat.ask("one").await;
    let chat = chat.restart().await;
    chat.machine.script(
        json!({ "on": { "session/resume": flood, "session/prompt": [{ "count": 20_000 }] } }),
    );

    let lines = chat.ask("two").await;

    let counted: String = (0..20_000).map(|number| format!("{number} ")).collect();
    assert!(lines == ["> one", "ok", "> two", &counted]);
}

#[tokio::test]
async fn a_thread_stays_with_the_agent_that_it_began_with() {
    let chat = chat(json!({})).await;
    chat.ask("one").await;

    assert_eq!(
        code(chat.core.choose_agent(chat.id.clone(), "claude".into()).await),
        "thread-begun"
    );

    chat.machine.settings("");
    assert_eq!(chat.restart().await.ask("two").await[2], "! agent-unknown");
}

#[tokio::test]
async fn a_transient_error_in_restoring_does_not_cost_the_agent_its_session() {
    let locked = json!({ "session/resume": [{ "fail": { "code": -32603, "message": "locked" } }] });
    let chat = chat(locked).await;
    chat.ask("one").await;
    let chat = chat.restart().await;

    assert_eq!(chat.ask("two").await[2..], ["! agent-restore-failed"]);
    assert_eq!(chat.machine.received("session/new").len(), 1);

    assert_eq!(chat.ask("two").await[2..], ["> two", "[Forgotten]", "ok"]);
}

#[tokio::test]
async fn a_refused_mode_is_told_at_once_and_not_kept() {
    let chat = chat(json!({})).await;
    chat.ask("one").await;
    chat.machine.script(
        json!({ "on": { "session/set_mode": [{ "fail": { "code": -32603, "message": "no" } }] } }),
    );

    chat.core.choose_mode(chat.id.clone(), "auto".into()).await.unwrap();

    let is_reported = async || {
        format!("{:?}", chat.desktop.events.lock().unwrap())
            .contains("agent-mode-failed")
            .then_some(())
    };
    until("the refusal", is_reported).await;
    assert_eq!(chat.view().await.state.mode.unwrap(), "default");
}

#[tokio::test]
async fn stop_does_not_wait_for_a_change_of_mode() {
    let chat = chat(json!({ "session/prompt": [{ "say": "Half" }, "await_cancel"] })).await;
    chat.send("one").await;
    chat.wait_for_line("Half").await;

    chat.core.choose_mode(chat.id.clone(), "auto".into()).await.unwrap();
    chat.stop().await;

    assert_eq!(chat.wait_until_settled().await, ["> one", "Half", "[Stopped]"]);
}
