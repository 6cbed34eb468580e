//! Tests that unsent text outside the message box is kept, and that no agent gets it.

use serde_json::{Value, json};
use sightline_model::{Activity, Comment, Entry};
use sightline_threads::QueueEdit;

use crate::rig::{Chat, code, path, until};

fn received(chat: &Chat) -> Vec<String> {
    chat.machine.prompts().into_iter().map(|mut blocks| blocks.remove(0)).collect()
}

/// A chat whose message "go" has got a card, at position 1.
async fn with_card(step: Value) -> Chat {
    let chat = Chat::with_script(json!({ "turns": [{ "when": "go", "steps": [step] }] })).await;
    chat.send("go").await;
    chat.wait_for_activity(&[Activity::Waiting]).await;
    chat
}

fn approval() -> Value {
    json!({ "ask": { "call": { "toolCallId": "t", "title": "Edit .env", "kind": "edit" } } })
}

async fn type_on_card(chat: &Chat, fields: Value) {
    let fields = serde_json::from_value(fields).unwrap();
    chat.core.set_card_draft(chat.id.clone(), 1, fields).await.unwrap();
}

async fn type_message_edit(chat: &Chat, position: u32, text: &str) {
    chat.core.begin_message_edit(chat.id.clone(), position).await.unwrap();
    chat.core.set_message_edit(chat.id.clone(), position, Some(text.into())).await.unwrap();
}

#[tokio::test]
async fn an_edit_of_a_sent_message_survives_a_restart_and_goes_once() {
    let chat = Chat::with_steps(json!([{ "say": "ok" }])).await;
    chat.ask("one").await;
    type_message_edit(&chat, 0, "better").await;
    chat.ask("two").await;

    let chat = chat.restart().await;
    assert_eq!(json!(chat.view().await.state.rewordings), json!({ "0": "better" }));
    let resend = || chat.core.resend(chat.id.clone(), 0, "better".into(), None);
    resend().await.unwrap();
    chat.wait_until_settled().await;
    chat.core.set_message_edit(chat.id.clone(), 0, Some("late keystroke".into())).await.unwrap();

    assert_eq!(code(resend().await), "nothing-to-retry");
    assert_eq!(received(&chat), ["one", "two", "better"]);
}

#[tokio::test]
async fn the_rewording_of_a_message_that_comes_back_moves_to_the_message_box() {
    let chat = Chat::with_script(json!({ "on": { "initialize": ["hang"] } })).await;
    chat.send("one").await;
    type_message_edit(&chat, 0, "better").await;

    chat.stop().await;

    let view = chat.view().await;
    assert_eq!(view.draft, "one\n\nbetter");
    assert!(view.state.rewordings.is_empty());
}

#[tokio::test]
async fn what_was_typed_on_a_card_that_a_quit_ended_is_in_the_message_box_but_for_secrets() {
    let properties = json!({
        "which": { "type": "string", "enum": ["a", "b"] },
        "why": { "type": "string" },
        "token": { "type": "string", "_meta": { "codex": { "isSecret": true } } },
    });
    let form = json!({ "mode": "form", "message": "Tell me", "requestedSchema": { "properties": properties } });
    let chat = with_card(json!({ "call": ["elicitation/create", form] })).await;
    chat.type_text("draft").await;
    type_on_card(&chat, json!({ "which": ["a"], "why": ["Because"], "token": ["hush"] })).await;
    let kept = chat.core.card_draft(chat.id.clone(), 1).await.unwrap();
    assert_eq!(json!(kept), json!({ "which": ["a"], "why": ["Because"] }));

    let chat = chat.restart().await;

    assert_eq!(chat.view().await.draft, "draft\n\nBecause");
    assert_eq!(received(&chat), ["go"]);
}

#[tokio::test]
async fn words_that_answered_a_card_do_not_come_back() {
    let chat = with_card(approval()).await;
    type_on_card(&chat, json!({ "instead": ["Use just"] })).await;

    chat.decide(1, json!({ "type": "deny", "instead": "Use just" })).await.unwrap();
    type_on_card(&chat, json!({ "instead": ["Use just"] })).await;

    chat.wait_for_line("> Use just").await;
    assert_eq!(chat.view().await.draft, "");
}

#[tokio::test]
async fn an_unfinished_comment_stays_behind() {
    let chat = Chat::with_steps(json!([])).await;
    for (line, text, unfinished) in [(1, "Whole", false), (2, "Half", true)] {
        let comment = Comment {
            path: path("a.ts"),
            line,
            removed: false,
            quote: "let a".into(),
            text: text.into(),
            unfinished,
        };
        chat.core.comment(chat.id.clone(), comment).await.unwrap();
    }

    chat.ask("").await;

    assert_eq!(received(&chat), ["On a.ts, line 1:\n> let a\nWhole"]);
    assert_eq!(chat.view().await.state.comments[0].text, "Half");
}

/// The user types in every place, retries and restarts in a seeded order, while the agent answers or
/// dies. Texts that are only typed say "unsent"; those given to Send or Save have a number each.
#[tokio::test]
async fn an_agent_only_ever_gets_what_was_sent() {
    for seed in 0..4u64 {
        let mut chat = Chat::with_script(json!({ "turns": [
            { "when": "dies", "steps": [{ "exit": 1 }] },
            { "when": "slow", "steps": [{ "say": "Busy" }, "await_cancel"] },
            { "steps": [{ "say": "ok" }] },
        ] }))
        .await;
        let mut random = seed;
        let mut sent = vec!["Continue from where you were interrupted.".to_owned()];
        for step in 0..40 {
            random = random.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
            let choice = (random >> 33) % 12;
            let id = chat.id.clone();
            let view = chat.view().await;
            let queued = view.state.queue.messages.first().map(|queued| queued.id.clone());
            let unsent = format!("unsent {step}");
            // The host may refuse a step that has come too late, which is no error.
            match (choice, queued) {
                (0..=2, _) => {
                    let text = format!("{} {step}", ["dies", "slow", "fine"][choice as usize]);
                    sent.push(text.clone());
                    let _ = chat.core.send(id, text, None).await;
                }
                (3, _) => chat.type_text(&format!("{} {unsent}", view.draft)).await,
                (4 | 5, Some(queued)) => {
                    for edit in [QueueEdit::BeginEditing, QueueEdit::Type { text: unsent }] {
                        let _ = chat.core.edit_queued(id.clone(), queued.clone(), edit).await;
                    }
                }
                (6, Some(queued)) => {
                    let _ = chat.core.edit_queued(id, queued, QueueEdit::CancelEditing).await;
                }
                (4..=6, None) => {
                    let is_users = |entry: &Entry| matches!(entry, Entry::User(_));
                    let position = view.page.entries.iter().rposition(is_users).unwrap_or(0) as u32;
                    let _ = chat.core.begin_message_edit(id.clone(), position).await;
                    chat.core.set_message_edit(id, position, Some(unsent)).await.unwrap();
                }
                (7, _) => chat = chat.restart().await,
                (8, _) => chat.core.resume_queue(id).await.unwrap(),
                (9, _) => chat.stop().await,
                _ => {
                    let _ = chat.core.retry(id).await;
                }
            }
            wait_until_quiet(&chat).await;
        }

        let prompts = received(&chat);
        assert!(prompts.len() > 2, "seed {seed}");
        for text in &prompts {
            assert!(sent.contains(text), "seed {seed}: {text}");
            let is_repeated = prompts.iter().filter(|other| *other == text).count() > 1;
            assert!(!(text.starts_with("fine") && is_repeated), "seed {seed}: {text}");
        }
    }
}

/// Waits until the agent has done all that it will do by itself.
async fn wait_until_quiet(chat: &Chat) {
    let is_resting = async || {
        let view = chat.view().await;
        let is_held = view.state.activity == Activity::Working
            && matches!(view.page.entries.last(), Some(Entry::Reply { text }) if text == "Busy");
        (is_held || !view.state.activity.is_busy()).then_some(())
    };
    until("rest", is_resting).await;
}
