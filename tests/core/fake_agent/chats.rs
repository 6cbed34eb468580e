//! Tests a chat's turns, cards and queue, and the rows that record the turns.

use serde_json::json;
use sightline_acp::AgentEvent;
use sightline_model::{Activity, Error};
use sightline_threads::{Action, Decision};

use super::rig::{FakeChat, caller, send};

const TURNS: &str =
    "SELECT concat_ws(' ', position, prompted, outcome, session, sent_context ->> 'briefed')
                     FROM turns ORDER BY position";

#[tokio::test]
async fn a_card_is_answered_and_the_queued_message_follows() {
    let mut chat = FakeChat::new().await;
    let mut agent = chat.begin_turn("one").await;
    let outcome = agent.ask("make");
    chat.wait_for_activity(Activity::Waiting).await;
    chat.act(send("two")).await;

    chat.act(Action::Answer { position: 1, decision: Decision::Allow }).await;

    assert_eq!(chat.lines().await, ["> one", "Running: make"]);
    assert_eq!(outcome.await.unwrap(), json!({ "outcome": "selected", "optionId": "yes" }));
    agent.end_turn();
    assert_eq!(agent.next_prompt().await, ["two"]);
    agent.say("done");
    agent.end_turn();
    chat.wait_for_activity(Activity::Idle).await;
    assert_eq!(chat.lines().await, ["> one", "Cancelled: make", "> two", "done"]);
}

#[tokio::test]
async fn of_two_answers_to_one_card_only_the_first_counts() {
    let mut chat = FakeChat::new().await;
    let agent = chat.begin_turn("one").await;
    let _outcome = agent.ask("make");
    chat.wait_for_activity(Activity::Waiting).await;
    let caller = caller("desktop");
    let allow = || {
        let action = Action::Answer { position: 1, decision: Decision::Allow };
        chat.threads.act(&caller, &chat.id, action)
    };

    assert_eq!(tokio::join!(biased; allow(), allow()), (Ok(()), Err(Error::ApprovalGone)));
}

#[tokio::test]
async fn each_turn_has_a_row_with_what_the_agent_had_been_told_before_it() {
    let mut chat = FakeChat::new().await;
    let mut agent = chat.begin_turn("one").await;
    agent.run_command();
    chat.wait_for_line("Running: make").await;
    assert_eq!(chat.select(TURNS), ["0 1 session-1 0"]);
    chat.machine.write(chat.machine.project.join("a.txt"), "a");
    agent.end_turn();
    chat.wait_for_activity(Activity::Idle).await;

    for text in ["two", "three"] {
        chat.threads.add_note(&chat.id, "A note brings the briefing.".into()).await.unwrap();
        chat.act(send(text)).await;
        agent.next_prompt().await;
        agent.say("ok");
        agent.end_turn();
        chat.wait_for_activity(Activity::Idle).await;
    }
    let _outcome = agent.ask("make again");
    chat.wait_for_activity(Activity::Waiting).await;
    chat.threads.close(&chat.id).await.unwrap();

    let expected = [
        "0 1 finished session-1 0",
        "3 1 finished session-1 0",
        "5 1 finished session-1 1",
        "7 0 interrupted session-1 1",
    ];
    assert_eq!(chat.select(TURNS), expected);
    let undone_by = "SELECT concat(turns.position) FROM turns, entries
                     WHERE undo_record = body ->> 'turn' AND started_at <= ended_at";
    assert_eq!(chat.select(undone_by), ["0"]);
}

#[tokio::test]
async fn a_message_that_does_not_get_through_leaves_no_row() {
    let mut chat = FakeChat::new().await;
    let agent = chat.begin_turn("one").await;
    assert_eq!(chat.select("SELECT concat(position) FROM turns"), ["0"]);

    agent.emit(AgentEvent::TurnEnded(Err(Error::Cancelled)));
    chat.wait_for_activity(Activity::Failed).await;

    assert_eq!(chat.view().await.draft, "one");
    assert!(chat.select(TURNS).is_empty());
}
