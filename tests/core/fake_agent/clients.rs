//! Tests what depends on the client that acts on a chat: its id, its device and its language.

use sightline_acp::{AgentEvent, QuestionRequest};
use sightline_locale::Language;
use sightline_model::{Activity, Answers, ClientId, Error, Question, ViewField};
use sightline_threads::{Action, Caller, Change};

use super::rig::{FakeChat, caller};

#[tokio::test]
async fn other_clients_hear_of_drafts_and_of_who_typed_them() {
    let mut chat = FakeChat::new().await;
    let client = ClientId(1);
    let fields = Answers::from([("instead".to_owned(), vec!["no".to_owned()])]);

    chat.act(Action::SetDraft("one".into())).await;
    let agent = chat.begin_turn("one").await;
    let _outcome = agent.ask("make");
    chat.wait_for_activity(Activity::Waiting).await;
    chat.act(Action::SetCardDraft(1, fields.clone())).await;

    let mut changes = chat.observer.changes();
    changes.retain(|change| matches!(change, Change::Draft { .. } | Change::CardDraft { .. }));
    let expected = [
        Change::Draft { text: "one".into(), client },
        Change::Draft { text: String::new(), client },
        Change::CardDraft { position: 1, fields, client },
    ];
    assert_eq!(changes, expected);
}

#[tokio::test]
async fn the_eye_of_the_device_that_wrote_a_message_decides_whether_its_view_goes() {
    let mut chat = FakeChat::new().await;
    let mut agent = chat.begin_turn("one").await;
    for device in ["phone", "desktop"] {
        let page = ViewField {
            label: "Page".into(),
            value: format!("{device} page"),
            source: None,
            process: None,
        };
        let action = Action::Send { text: "look".into(), view: Some(vec![page]) };
        chat.threads.act(&caller(device), &chat.id, action).await.unwrap();
    }
    let devices = "SELECT value ->> '$.message.device' FROM threads, json_each(queue)";
    assert_eq!(chat.select(devices), ["phone", "desktop"]);

    agent.end_turn();
    assert_eq!(agent.next_prompt().await, ["look"]);
    agent.end_turn();
    assert!(agent.next_prompt().await[1].contains("desktop page"));
}

#[tokio::test]
async fn a_page_opens_on_the_client_that_answered() {
    let mut chat = FakeChat::new().await;
    let agent = chat.begin_turn("one").await;
    let question = Question { address: Some("https://shop.example/".into()), ..Default::default() };
    agent.emit(AgentEvent::QuestionAsked(Box::new(QuestionRequest::form(question, None, |_| {}))));
    chat.wait_for_activity(Activity::Waiting).await;

    let phone = Caller { client: ClientId(9), ..caller("phone") };
    let answer = Action::AnswerQuestion { position: 1, answers: Some(Answers::new()) };
    chat.threads.act(&phone, &chat.id, answer).await.unwrap();

    assert_eq!(*chat.observer.opened.lock().unwrap(), [ClientId(9)]);
}

#[tokio::test]
async fn continue_is_worded_in_the_language_of_the_caller() {
    let mut chat = FakeChat::new().await;
    let mut agent = chat.begin_turn("one").await;
    agent.say("half");
    agent.emit(AgentEvent::TurnEnded(Err(Error::Cancelled)));
    chat.wait_for_activity(Activity::Failed).await;

    let spanish = Caller { language: Language::Spanish, ..caller("phone") };
    chat.threads.act(&spanish, &chat.id, Action::Continue).await.unwrap();

    let expected = Language::Spanish.translate("continue-message", &[]);
    assert_ne!(expected, Language::English.translate("continue-message", &[]));
    assert_eq!(agent.next_prompt().await, [expected]);
}
