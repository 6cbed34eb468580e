//! Tests messages sent to a busy chat.

use serde_json::json;
use sightline_model::{Activity, Result};
use sightline_threads::QueueEdit;

use crate::rig::{Chat, Machine, code};

/// A chat in the middle of a turn on the message `first`. At `release`, a "slow" turn ends and a
/// "doomed" one fails. An "endless" one runs until Stop.
async fn busy_chat(first: &str) -> Chat {
    let machine = Machine::scripted(json!({}));
    let go = json!({ "await_file": machine.root.join("go") });
    machine.script(json!({ "turns": [
        { "when": "slow", "steps": [{ "say": "Busy" }, go] },
        { "when": "doomed", "steps": [{ "say": "Busy" }, go, { "exit": 1 }] },
        { "when": "endless", "steps": [{ "say": "Busy" }, "await_cancel"] },
        { "when": "crash", "steps": [{ "exit": 1 }] },
        { "steps": [{ "say": "ok" }] },
    ] }));
    let chat = Chat::on(machine).await;
    chat.send(first).await;
    chat.wait_for_line("Busy").await;
    chat
}

async fn release(chat: &Chat) {
    chat.machine.write("go", "");
    chat.wait_until_settled().await;
}

fn received(chat: &Chat) -> Vec<String> {
    chat.machine.prompts().into_iter().map(|mut blocks| blocks.remove(0)).collect()
}

/// The texts of the queued messages, and whether the queue is paused.
async fn queue(chat: &Chat) -> (String, bool) {
    let queue = chat.view().await.state.queue;
    let texts: Vec<_> = queue.messages.into_iter().map(|it| it.message.text).collect();
    (texts.join(" "), queue.paused)
}

async fn edit(chat: &Chat, index: usize, edit: QueueEdit) -> Result<()> {
    let id = chat.view().await.state.queue.messages[index].id.clone();
    chat.core.edit_queued(chat.id.clone(), id, edit).await
}

#[tokio::test]
async fn each_message_goes_once_in_order_as_it_was_when_queued_and_to_its_own_chat() {
    let chat = busy_chat("slow").await;
    chat.attach("a").await;
    chat.send_from("A", "one").await;
    chat.attach("b/").await;
    chat.send_from("B", "two").await;
    chat.attach("stays").await;
    chat.type_text("draft").await;
    let other = chat.core.new_chat(chat.project, None).await.unwrap();

    release(&chat).await;

    assert_eq!(received(&chat), ["slow", "one", "two"]);
    let blocks = chat.machine.hidden_blocks();
    assert!(blocks[1].contains("root:\n- file: a\nViewing") && blocks[1].contains("- Page: A\n"));
    assert!(blocks[2].contains("root:\n- folder: b\nViewing") && blocks[2].contains("- Page: B\n"));
    assert_eq!(
        (chat.view().await.draft, chat.chips().await),
        ("draft".into(), vec!["stays".into()])
    );
    assert!(chat.core.view_thread(other).await.unwrap().page.entries.is_empty());
}

#[tokio::test]
async fn the_eleventh_message_is_refused_and_stays_in_the_composer() {
    let chat = busy_chat("slow").await;
    for number in 0..10 {
        chat.send(&number.to_string()).await;
    }
    chat.type_text("more").await;
    chat.attach("a").await;

    assert_eq!(code(chat.core.send(chat.id.clone(), "more".into(), None).await), "queue-full");

    release(&chat).await;
    assert_eq!(received(&chat).concat(), "slow0123456789");
    assert_eq!((chat.view().await.draft, chat.chips().await), ("more".into(), vec!["a".into()]));
}

#[tokio::test]
async fn messages_are_moved_removed_and_reworded_and_an_open_edit_holds_the_queue() {
    let chat = busy_chat("slow").await;
    for text in ["a", "b", "c", "d"] {
        chat.send(text).await;
    }
    edit(&chat, 3, QueueEdit::Move { to: 0 }).await.unwrap();
    edit(&chat, 2, QueueEdit::Remove).await.unwrap();
    edit(&chat, 1, QueueEdit::BeginEditing).await.unwrap();

    release(&chat).await;
    chat.send("e").await;
    assert_eq!(queue(&chat).await, ("a c e".into(), false));
    let reword = |text: &str| QueueEdit::Save { text: text.into() };
    assert_eq!(code(edit(&chat, 0, reword(" ")).await), "message-empty");
    edit(&chat, 0, reword("A")).await.unwrap();

    chat.wait_until_settled().await;
    assert_eq!(received(&chat), ["slow", "d", "A", "c", "e"]);
}

#[tokio::test]
async fn a_message_with_chips_cannot_become_a_slash_command() {
    let chat = busy_chat("slow").await;
    chat.attach("a").await;
    chat.send("look").await;

    let reworded = edit(&chat, 0, QueueEdit::Save { text: "/review".into() }).await;

    assert_eq!(code(reworded), "command-goes-alone");
}

#[tokio::test]
async fn send_now_stops_the_turn_first() {
    let chat = busy_chat("endless").await;
    chat.send("a").await;
    chat.send("urgent").await;

    edit(&chat, 1, QueueEdit::SendNow).await.unwrap();

    assert_eq!(
        chat.wait_until_settled().await,
        ["> endless", "Busy", "[Stopped]", "> urgent", "ok", "> a", "ok"]
    );
    assert_eq!(received(&chat), ["endless", "urgent", "a"]);
}

#[tokio::test]
async fn stop_pauses_the_queue_and_what_is_typed_next_goes_ahead() {
    let chat = busy_chat("endless").await;
    chat.send("later").await;

    chat.stop().await;
    chat.wait_until_settled().await;
    chat.ask("instead").await;

    assert_eq!(queue(&chat).await, ("later".into(), true));
    chat.core.resume_queue(chat.id.clone()).await.unwrap();
    chat.wait_until_settled().await;
    assert_eq!(received(&chat), ["endless", "instead", "later"]);
}

#[tokio::test]
async fn a_failure_pauses_the_queue() {
    let chat = busy_chat("doomed").await;
    chat.send("later").await;

    release(&chat).await;

    assert_eq!(chat.view().await.state.activity, Activity::Failed);
    assert_eq!((queue(&chat).await, received(&chat).len()), (("later".into(), true), 1));
}

#[tokio::test]
async fn a_queued_message_that_does_not_get_through_returns_to_the_head() {
    let chat = busy_chat("slow").await;
    chat.send("crash").await;
    chat.send("later").await;

    release(&chat).await;

    assert_eq!(chat.lines().await, ["> slow", "Busy", "! agent-exited"]);
    assert_eq!(queue(&chat).await, ("crash later".into(), true));
    assert_eq!(chat.view().await.draft, "");
}

#[tokio::test]
async fn the_queue_survives_a_restart_paused() {
    let chat = busy_chat("endless").await;
    chat.attach("a").await;
    chat.send_from("A", "later").await;

    let chat = chat.restart().await;

    assert_eq!(queue(&chat).await, ("later".into(), true));
    assert_eq!(chat.machine.received("initialize").len(), 1);
    chat.core.resume_queue(chat.id.clone()).await.unwrap();
    chat.wait_until_settled().await;
    assert!(
        chat.machine.hidden_blocks()[1].ends_with(
            "- file: a\nViewing at the time of this message:\n- Page: A\n</system-extra>"
        )
    );
}

#[tokio::test]
async fn the_preview_counts_on_what_is_queued_ahead() {
    let chat = busy_chat("endless").await;
    chat.send_from("A", "later").await;

    let view = serde_json::from_value(json!([{ "label": "Page", "value": "A" }])).unwrap();
    let preview = chat.core.preview(chat.id.clone(), "hi".into(), view).await.unwrap();

    assert!(preview.block.is_none() && preview.unchanged.is_some());
}

#[tokio::test]
async fn a_half_typed_edit_survives_a_restart_and_is_never_sent() {
    let chat = busy_chat("endless").await;
    chat.send("delete the logs").await;
    edit(&chat, 0, QueueEdit::BeginEditing).await.unwrap();
    edit(&chat, 0, QueueEdit::Type { text: "delete the".into() }).await.unwrap();

    let chat = chat.restart().await;
    chat.core.resume_queue(chat.id.clone()).await.unwrap();
    edit(&chat, 0, QueueEdit::SendNow).await.unwrap();

    let state = chat.view().await.state;
    assert_eq!(state.queue.edits.into_values().collect::<Vec<_>>(), ["delete the"]);
    assert!(!state.activity.is_busy());
    edit(&chat, 0, QueueEdit::CancelEditing).await.unwrap();
    chat.wait_until_settled().await;
    assert_eq!(received(&chat), ["endless", "delete the logs"]);
}
