//! A panic in a thread's actor is a failure that the user sees, and the thread works again after it.

use std::sync::atomic::Ordering;

use serde_json::json;
use sightline_model::{Activity, Entry};
use sightline_threads::{Action, Change};

use super::rig::{FakeChat, SESSION, caller};

#[tokio::test]
async fn a_panic_fails_the_turn_ends_the_agent_and_keeps_the_undo() {
    let mut chat = FakeChat::new().await;
    let agent = chat.begin_turn("one").await;
    agent.run_command();
    let outcome = agent.ask("deploy");
    chat.wait_for_activity(Activity::Waiting).await;
    chat.machine.write(chat.machine.project.join("a.txt"), "a");

    agent.panic();
    chat.wait_for_activity(Activity::Failed).await;

    let lines = ["> one", "Cancelled: make", "Cancelled: deploy", "1 changed", "failure"];
    assert_eq!(chat.lines().await, lines);
    assert!(agent.is_ended());
    assert_eq!(outcome.await.unwrap(), json!({ "outcome": "cancelled" }));
    assert_eq!(chat.select("SELECT outcome FROM turns"), ["failed"]);
    let shows_failure = |change: &Change| matches!(change, Change::Put { entry: Entry::Failure { error, .. }, .. } if error.code == "thread-panicked");
    assert!(chat.observer.changes().iter().any(shows_failure));

    let agent = chat.begin_turn("two").await;
    assert_eq!(agent.options.session.as_deref(), Some(SESSION));
    agent.say("fine");
    agent.end_turn();
    chat.wait_for_activity(Activity::Idle).await;
    assert_eq!(chat.lines().await[5..], ["> two", "fine"]);
}

#[tokio::test]
async fn the_request_that_panics_gets_an_error_and_the_next_is_served() {
    let chat = FakeChat::new().await;
    chat.observer.panics_once.store(true, Ordering::Relaxed);

    let typed = chat.threads.act(&caller("desktop"), &chat.id, Action::SetDraft("a".into())).await;

    assert!(typed.is_err());
    assert_eq!(chat.lines().await, ["failure"]);
    assert_eq!(chat.view().await.draft, "a");
}
