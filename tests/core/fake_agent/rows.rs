//! Only a thread's actor writes its row, unless the thread is held closed.

use sightline_model::Error;
use sightline_threads::Action;

use super::rig::{FakeChat, caller};

#[tokio::test]
async fn a_request_waits_until_the_work_on_a_closed_thread_is_done() {
    let mut chat = FakeChat::new().await;
    let agent = chat.begin_turn("one").await;
    let work = async {
        assert!(agent.is_ended());
        let threads = chat.threads.clone();
        let id = chat.id.clone();
        let view = tokio::spawn(async move { threads.view(&id).await });
        chat.run_until_stalled().await;
        assert!(!view.is_finished());
        chat.store.run(|db| Ok(db.execute("UPDATE threads SET draft = 'new'", [])?)).await?;
        Ok(view)
    };

    let view = chat.threads.while_closed(std::slice::from_ref(&chat.id), work).await.unwrap();

    assert_eq!(view.await.unwrap().unwrap().draft, "new");
}

#[tokio::test]
async fn a_blank_chat_moves_with_its_draft_and_its_next_agent_starts_in_the_new_project() {
    let mut chat = FakeChat::new().await;
    let other = chat.add_project("other").await;
    chat.act(Action::SetDraft("typed".into())).await;
    chat.act(Action::Wake).await;
    let first_agent = chat.next_agent().await;

    chat.act(Action::MoveToProject(other)).await;

    assert!(first_agent.is_ended());
    assert_eq!(chat.view().await.draft, "typed");
    assert_eq!(chat.select("SELECT concat(project_id) FROM threads"), [other.0.to_string()]);
    let agent = chat.begin_turn("one").await;
    assert_eq!(agent.options.folder, chat.machine.root.join("other"));
    let again = chat.threads.act(&caller("desktop"), &chat.id, Action::MoveToProject(other)).await;
    assert_eq!(again, Err(Error::ThreadBegun));
}

#[tokio::test]
async fn a_chat_that_is_archived_in_a_turn_stays_archived() {
    let mut chat = FakeChat::new().await;
    let agent = chat.begin_turn("one").await;

    chat.act(Action::SetArchived(true)).await;
    chat.threads.close(&chat.id).await.unwrap();

    assert!(agent.is_ended());
    assert_eq!(chat.lines().await, ["> one", "failure"]);
    assert_eq!(chat.select("SELECT concat(archived) FROM threads"), ["1"]);
}
