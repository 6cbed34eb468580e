//! Tests the network card, and the ports and processes of a sandboxed agent.

use std::io::Write;
use std::net::{TcpListener, TcpStream};
use std::thread;

use serde_json::json;
use sightline_model::{Activity, GrantKind, ToolState};
use sightline_threads::SandboxAnswer;

use crate::rig::sandbox::in_namespace;
use crate::rig::{Chat, Machine, code, until};

/// Opens a port outside the sandbox that greets whoever connects. Returns it, with a line that
/// succeeds if it is greeted.
fn open_database() -> (String, String) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let _ = stream.write_all(b"hello\n");
        }
    });
    (format!("localhost:{port}"), format!("grep hello < /dev/tcp/127.0.0.1/{port}"))
}

async fn chat_with_database() -> (Chat, String) {
    let (target, line) = open_database();
    let machine = Machine::sandboxed();
    machine.put("query.sh", &line);
    (Chat::on(machine).await, target)
}

/// Queries the database, gives this answer to the card, and returns how the command ended.
async fn query_with(chat: &Chat, answer: SandboxAnswer) -> ToolState {
    chat.begin(json!([{ "shell": "bash query.sh" }])).await;
    let card = chat.network_card().await;
    chat.wait_for_activity(&[Activity::Waiting]).await;
    assert_eq!(chat.core.network_requests().await.unwrap()[0].request, card);
    chat.answer_sandbox(card.id, answer).await;
    chat.last_call().await.state
}

#[test]
fn a_host_is_denied_or_allowed_once_for_the_chat_or_for_the_project() {
    in_namespace(async || {
        let (mut chat, target) = chat_with_database().await;

        assert_eq!(query_with(&chat, SandboxAnswer::Deny).await, ToolState::Failed);
        let blocked = chat.sandbox().await.blocked.remove(0);
        assert_eq!((blocked.kind, blocked.target), (GrantKind::Host, target));
        for answer in [SandboxAnswer::Once, SandboxAnswer::Chat] {
            assert_eq!(query_with(&chat, answer).await, ToolState::Done);
        }
        assert_eq!(chat.shell("bash query.sh").await.state, ToolState::Done);

        chat.id = chat.core.new_chat(chat.project, None).await.unwrap();
        assert_eq!(query_with(&chat, SandboxAnswer::Project).await, ToolState::Done);
        chat.id = chat.core.new_chat(chat.project, None).await.unwrap();
        assert_eq!(chat.shell("bash query.sh").await.state, ToolState::Done);

        chat.core.revoke(chat.sandbox().await.allowed[0].grant.unwrap()).await.unwrap();
        assert_eq!(query_with(&chat, SandboxAnswer::Deny).await, ToolState::Failed);
    });
}

#[test]
fn stopping_the_turn_refuses_the_connection_and_takes_its_card_away() {
    in_namespace(async || {
        let (chat, target) = chat_with_database().await;
        chat.begin(json!([{ "shell": "bash query.sh" }])).await;
        let card = chat.network_card().await;

        chat.stop().await;

        chat.wait_until_settled().await;
        assert_eq!(chat.sandbox().await.blocked[0].target, target);
        let late = chat.core.answer_sandbox(chat.id.clone(), card.id, SandboxAnswer::Chat).await;
        assert_eq!(code(late), "approval-gone");
    });
}

#[test]
fn in_production_a_host_is_asked_about_anew_and_never_for_the_project() {
    in_namespace(async || {
        let (chat, _) = chat_with_database().await;
        query_with(&chat, SandboxAnswer::Project).await;
        chat.choose_environment("prod").await;

        chat.begin(json!([{ "shell": "bash query.sh" }])).await;
        chat.allow(chat.next_card().await.unwrap()).await.unwrap();
        let card = chat.network_card().await;

        assert!(card.production);
        let lasting = chat.core.answer_sandbox(chat.id.clone(), card.id, SandboxAnswer::Project);
        assert_eq!(code(lasting.await), "grant-only-for-chat");
        chat.answer_sandbox(card.id, SandboxAnswer::Chat).await;
        assert_eq!(chat.last_call().await.state, ToolState::Done);
    });
}

#[test]
fn an_agents_terminal_raises_the_card_too() {
    in_namespace(async || {
        let (_, line) = open_database();
        let machine = Machine::sandboxed().with_terminal(&format!("bash -c '{line}'"));
        let mut chat = Chat::on(machine).await;

        chat.new_terminal(Some("mock")).await;
        chat.answer_sandbox(chat.network_card().await.id, SandboxAnswer::Once).await;

        chat.wait_for_output("hello").await;
    });
}

#[test]
fn a_server_in_the_sandbox_is_listed_with_its_port_and_is_reached_from_outside() {
    in_namespace(async || {
        let machine = Machine::sandboxed();
        let listen = "IO::Socket::INET->new(LocalAddr => '127.0.0.1', Listen => 5)";
        machine.put("serve.pl", format!("use IO::Socket; $socket = {listen}; sleep 300"));
        machine.put("start.sh", "perl serve.pl > server.log 2>&1 &");
        let chat = Chat::on(machine).await;
        let start = json!({ "name": "start_process", "arguments": { "command": "perl serve.pl" } });

        chat.shell("sh start.sh").await;
        chat.begin(json!([{ "call_tool": ["sightline", start] }, { "await_tool": "sightline" }]))
            .await;
        chat.last_call().await;

        let both = async || {
            let mut listed = chat.core.list_processes().await.unwrap();
            listed.retain(|process| process.sandboxed && !process.ports.is_empty());
            (listed.len() == 2).then_some(listed)
        };
        for process in until("two servers", both).await {
            TcpStream::connect(("127.0.0.1", process.ports[0])).unwrap();
            chat.core.stop_process(process.id).await.unwrap();
        }
    });
}
