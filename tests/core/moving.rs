//! Tests moving a thread between the chat and its agent's terminal UI.

use serde_json::{Value, json};
use sightline_model::{Activity, ThreadKind};

use crate::rig::{Chat, Machine, code};

fn user(text: &str) -> Value {
    json!({ "update": { "sessionUpdate": "user_message_chunk", "content": { "type": "text", "text": text } } })
}

fn replaying(replay: Value) -> Value {
    json!({ "on": { "session/load": replay }, "turns": [{ "steps": [{ "say": "ok" }] }] })
}

const UI: &str = "echo $$ > ui; echo \"$1 $2\"; read x; read x";

#[tokio::test]
async fn the_chat_catches_up_on_the_terminal_without_repeats_or_hidden_text() {
    let replay = json!([
        user("hi"), user("<system-extra>\n- Page: A\n</system-extra>"), { "say": "ok" },
        user("hi"), { "update": { "sessionUpdate": "tool_call", "toolCallId": "t", "title": "ls", "status": "completed" } },
        { "say": "from the terminal" },
    ]);
    let chat = Chat::on(Machine::scripted(replaying(replay)).with_terminal(UI)).await;
    chat.send_from("A", "hi").await;
    chat.wait_until_settled().await;
    chat.type_text("a draft").await;

    chat.core.continue_in_terminal(chat.id.clone()).await.unwrap();
    chat.start_terminal().await;
    chat.wait_for_output(&format!("resume s{}", chat.machine.agent_log()[0]["pid"])).await;
    assert_eq!(code(chat.core.send(chat.id.clone(), "no".into(), None).await), "thread-not-chat");
    let chat = chat.restart_without_opening().await;
    chat.core.continue_in_chat(chat.id.clone()).await.unwrap();
    assert_eq!(chat.view().await.draft, "a draft");
    chat.send_from("A", "and now").await;

    assert_eq!(
        chat.wait_until_settled().await,
        [
            "> hi",
            "ok",
            "[FromTerminal]",
            "> hi",
            "Done: ls",
            "from the terminal",
            "> and now",
            "ok"
        ]
    );
    assert!(chat.machine.hidden_blocks()[1].contains("- Page: A"));
    assert_eq!(chat.restart().await.ask("later").await.len(), 10);
}

#[tokio::test]
async fn the_chat_and_the_terminal_are_never_both_attached() {
    let agent_lives = "kill -0 $(cat agent) 2>/dev/null && echo both || echo alone";
    let machine = Machine::scripted(json!({}))
        .with_terminal(&format!("trap '' HUP; {agent_lives}; echo $$ > ui; sleep 300"));
    machine.script(replaying(json!([])));
    let chat = Chat::on(machine).await;
    chat.ask("hi").await;
    chat.machine
        .write(chat.machine.project.join("agent"), chat.machine.agent_log()[0]["pid"].to_string());

    chat.core.continue_in_terminal(chat.id.clone()).await.unwrap();
    chat.start_terminal().await;
    chat.wait_for_output("alone").await;
    let ui = chat.process_in("ui").await;
    chat.core.continue_in_chat(chat.id.clone()).await.unwrap();

    chat.wait_for_agent_call("session/load").await;
    assert!(!ui.is_alive());
}

#[tokio::test]
async fn a_running_turn_stays_in_the_chat() {
    let script = json!({ "turns": [{ "steps": [{ "say": "a" }, "await_cancel"] }] });
    let chat = Chat::on(Machine::scripted(script).with_terminal(UI)).await;
    chat.send("go").await;
    chat.wait_for_activity(&[Activity::Working]).await;

    assert_eq!(code(chat.core.continue_in_terminal(chat.id.clone()).await), "thread-busy");
    assert_eq!(chat.summary().await.place, ThreadKind::Chat);
}

#[tokio::test]
async fn a_conversation_begun_in_the_terminal_is_found_only_if_there_is_no_doubt() {
    for (ids, expected) in
        [(&["new"][..], "from the terminal"), (&["new", "other"], "[TerminalUntold]")]
    {
        let machine = Machine::scripted(json!({}));
        machine.add_settings("terminal = ['/bin/cat']\n");
        let listed = |id: &str, year| json!({ "sessionId": id, "cwd": machine.project, "updatedAt": format!("{year}-01-01T00:00:00+02:00") });
        let sessions: Vec<_> =
            ids.iter().map(|id| listed(id, 2999)).chain([listed("old", 2001)]).collect();
        let capabilities = json!({ "loadSession": true, "sessionCapabilities": { "list": {} } });
        machine.script(json!({ "on": {
            "initialize": [{ "reply": { "protocolVersion": 1, "agentCapabilities": capabilities } }],
            "session/list": [{ "reply": { "sessions": sessions } }],
            "session/load": [user("<session_context>Today…</session_context>"), user("Its title"), { "say": "from the terminal" }],
        } }));
        let mut chat = Chat::on(machine).await;
        chat.new_terminal(Some("mock")).await;

        chat.core.continue_in_chat(chat.id.clone()).await.unwrap();

        chat.wait_for_line(expected).await;
        assert_eq!(chat.summary().await.title.as_deref(), (ids.len() == 1).then_some("Its title"));
    }
}
