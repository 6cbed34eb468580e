//! Tests images and files whose contents go with a message.

use serde_json::{Value, json};
use sightline_model::{OsPath, Result};

use crate::rig::{Chat, code, until};

const PNG: &[u8] = b"\x89PNG\r\n\x1a\n";

async fn attach(chat: &Chat, name: &str, bytes: &[u8]) -> Result<()> {
    chat.core.attach_file(chat.id.clone(), OsPath(chat.machine.write(name, bytes))).await
}

async fn names(chat: &Chat) -> Vec<String> {
    chat.view().await.state.attachments.into_iter().map(|it| it.name).collect()
}

fn last_prompt(chat: &Chat) -> Value {
    chat.machine.received("session/prompt").pop().unwrap()["prompt"].take()
}

#[tokio::test]
async fn attachments_go_between_the_text_and_the_block_as_they_were_when_attached() {
    let chat = Chat::with_steps(json!([{ "say": "ok" }])).await;
    attach(&chat, "misnamed.txt", PNG).await.unwrap();
    attach(&chat, "my log#1", b"\xff\xfeh\0i\0").await.unwrap();
    chat.core.attach(chat.id.clone(), "a.pdf".into(), "JVBERi0xLjQ=".into()).await.unwrap();
    chat.machine.write("my log#1", "changed");
    let chat = chat.restart().await;

    chat.send_from("A", "look").await;
    chat.wait_until_settled().await;

    let prompt = last_prompt(&chat);
    assert_eq!(prompt[0]["text"], "look");
    assert_eq!(
        prompt[1],
        json!({ "type": "image", "mimeType": "image/png", "data": "iVBORw0KGgo=" })
    );
    assert_eq!(
        prompt[2]["resource"],
        json!({ "uri": "attachment:///my%20log%231", "mimeType": "text/plain", "text": "hi" })
    );
    assert_eq!(
        prompt[3]["resource"],
        json!({ "uri": "attachment:///a.pdf", "mimeType": "application/pdf", "blob": "JVBERi0xLjQ=" })
    );
    assert!(prompt[4]["text"].as_str().unwrap().starts_with("<system-extra>"));
    assert!(names(&chat).await.is_empty());
}

#[tokio::test]
async fn attachments_wait_out_a_slash_command_and_a_failed_send_and_go_again_with_retry() {
    let chat = Chat::with_script(json!({ "turns": [
        { "when": "crash", "steps": [{ "exit": 1 }] },
        { "when": "half", "steps": [{ "say": "Half" }, { "exit": 1 }] },
    ] }))
    .await;
    attach(&chat, "a.png", PNG).await.unwrap();

    chat.ask("/help").await;
    assert_eq!(last_prompt(&chat), json!([{ "type": "text", "text": "/help" }]));
    chat.ask("crash").await;
    assert_eq!(names(&chat).await, ["a.png"]);
    chat.ask("half").await;
    chat.core.retry(chat.id.clone()).await.unwrap();
    chat.wait_until_settled().await;

    assert_eq!(
        (chat.machine.prompts().len(), &last_prompt(&chat)[1]["type"]),
        (4, &json!("image"))
    );
}

fn without_images() -> Value {
    json!({ "reply": { "protocolVersion": 1, "agentCapabilities": {} } })
}

#[tokio::test]
async fn what_the_agent_does_not_take_is_said_before_sending() {
    let chat = Chat::with_script(json!({ "on": { "initialize": [without_images()] } })).await;
    attach(&chat, "a.png", PNG).await.unwrap();

    let refusal = until("a refusal", async || chat.view().await.state.refusal).await;

    assert!(refusal.to_string().starts_with("Mock doesn’t take images. Remove a.png"));
    assert_eq!(
        code(chat.core.send(chat.id.clone(), "hi".into(), None).await),
        "attachment-refused"
    );
    let id = chat.view().await.state.attachments.remove(0).id;
    chat.core.remove_attachment(chat.id.clone(), id.clone()).await.unwrap();
    chat.ask("hi").await;
    assert_eq!(chat.machine.prompts(), [["hi"]]);
    assert!(chat.core.attachment_bytes(id).await.is_err());
}

#[tokio::test]
async fn a_message_sent_before_the_agent_ruled_out_images_comes_back_whole() {
    let chat = Chat::with_steps(json!([])).await;
    let go = json!({ "await_file": chat.machine.root.join("go") });
    chat.machine.script(json!({ "on": { "initialize": [go, without_images()] } }));
    attach(&chat, "a.png", PNG).await.unwrap();
    chat.send("hi").await;

    chat.machine.write("go", "");

    assert_eq!(chat.wait_until_settled().await, ["! attachment-refused"]);
    assert_eq!((chat.view().await.draft, names(&chat).await), ("hi".into(), vec!["a.png".into()]));
    assert!(chat.machine.prompts().is_empty());
}

#[tokio::test]
async fn a_folder_a_huge_file_and_an_eleventh_are_refused() {
    let chat = Chat::with_steps(json!([])).await;
    let huge = chat.machine.write("huge", "");
    std::fs::File::options().write(true).open(&huge).unwrap().set_len((20 << 20) + 1).unwrap();
    for (path, expected) in
        [(huge, "attachment-too-large"), (chat.machine.project.clone(), "attachment-not-file")]
    {
        assert_eq!(code(chat.core.attach_file(chat.id.clone(), OsPath(path)).await), expected);
    }

    for _ in 0..10 {
        attach(&chat, "a.png", PNG).await.unwrap();
    }

    assert_eq!(code(attach(&chat, "a.png", PNG).await), "too-many-attachments");
}
