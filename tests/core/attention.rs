//! Tests notifications, and what counts as unread.

use serde_json::json;
use sightline_model::Activity;

use crate::rig::Chat;

fn notifications(chat: &Chat) -> Vec<String> {
    let notifications = chat.desktop.notifications.lock().unwrap();
    assert!(notifications.iter().all(|it| it.thread == chat.id));
    notifications.iter().map(|it| format!("{}: {}", it.title, it.body)).collect()
}

#[tokio::test]
async fn a_background_tab_notifies_when_it_asks_and_when_it_has_finished() {
    let chat =
        Chat::with_steps(json!([{ "ask": { "call": { "toolCallId": "t", "title": "rm" } } }]))
            .await;

    chat.send("Clean up").await;
    chat.wait_for_activity(&[Activity::Waiting]).await;
    chat.allow(1).await.unwrap();
    chat.wait_until_settled().await;

    assert_eq!(
        notifications(&chat),
        ["Clean up: The agent needs your answer.", "Clean up: The agent has finished."]
    );
    let chat = chat.restart().await;
    assert!(chat.summary().await.unread);
    chat.core.watch_thread(Some(chat.id.clone())).await.unwrap();
    assert!(!chat.summary().await.unread);
}

#[tokio::test]
async fn the_tab_in_view_and_the_users_own_actions_cause_no_notification() {
    let turns = json!([{ "when": "long", "steps": [{ "say": "a" }, "await_cancel"] }, { "steps": [{ "say": "ok" }] }]);
    let chat = Chat::with_script(json!({ "turns": turns })).await;

    chat.core.watch_thread(Some(chat.id.clone())).await.unwrap();
    chat.ask("short").await;
    chat.core.watch_thread(None).await.unwrap();
    chat.send("long").await;
    chat.wait_for_line("a").await;
    chat.stop().await;
    chat.wait_until_settled().await;
    chat.send("long").await;
    chat.core.close_tab(chat.id.clone()).await.unwrap();

    assert_eq!((notifications(&chat).len(), chat.summary().await.unread), (0, false));
}
