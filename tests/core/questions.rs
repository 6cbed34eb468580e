//! Tests an agent's questions and plan approvals.

use serde_json::{Value, json};
use sightline_model::{Activity, Result};

use crate::rig::{Chat, Machine, code, until};

async fn chat_with_question(agent: &str, steps: Value) -> Chat {
    let chat = Chat::on(Machine::posing_as(agent, json!({ "turns": [{ "steps": steps }] }))).await;
    chat.send("go").await;
    chat.wait_for_activity(&[Activity::Waiting]).await;
    chat
}

async fn form() -> Chat {
    let properties = json!({
        "which": { "type": "string", "title": "Which?", "oneOf": [{ "const": "a", "title": "The first" }, { "const": "b", "title": "B" }] },
        "also": { "type": "array", "items": { "enum": ["x", "y"] } },
        "count": { "type": "integer", "title": "How many?" },
        "sure": { "type": "boolean", "default": true },
        "token": { "type": "string", "_meta": { "codex": { "isSecret": true } } },
    });
    let params = json!({ "mode": "form", "message": "Tell me", "requestedSchema": { "properties": properties, "required": ["which"] } });
    chat_with_question(
        "mock",
        json!([{ "call": ["elicitation/create", params] }, { "say": "Thanks" }]),
    )
    .await
}

async fn answer(chat: &Chat, answers: Value) -> Result<()> {
    let position = chat.lines().await.len() as u32 - 1;
    chat.core
        .answer_question(chat.id.clone(), position, serde_json::from_value(answers).unwrap())
        .await
}

async fn received_answer(chat: &Chat) -> Value {
    until("an answer", async || chat.machine.answers().pop()).await
}

#[tokio::test]
async fn a_form_takes_only_answers_that_fit_and_stores_no_secret() {
    let chat = form().await;
    let fields = json!(chat.view().await.page.entries[1])["question"]["fields"].take();
    let kinds: Vec<_> =
        fields.as_array().unwrap().iter().map(|it| it["kind"].as_str().unwrap()).collect();
    assert_eq!(kinds, ["one", "many", "integer", "switch", "secret"]);

    for wrong in [json!({}), json!({ "which": ["c"] }), json!({ "which": ["a"], "count": ["1.5"] })]
    {
        assert_eq!(code(answer(&chat, wrong).await), "answer-invalid");
    }
    assert_eq!(code(chat.allow(1).await), "approval-gone");
    let answers = json!({ "which": ["a"], "also": ["x", "y"], "count": [" 3 "], "sure": ["false"], "token": ["fake123"] });
    answer(&chat, answers).await.unwrap();

    let content =
        json!({ "which": "a", "also": ["x", "y"], "count": 3, "sure": false, "token": "fake123" });
    assert_eq!(received_answer(&chat).await, json!({ "action": "accept", "content": content }));
    assert_eq!(chat.wait_until_settled().await, ["> go", "Answered? Tell me", "Thanks"]);
    let kept =
        json!([chat.view().await.page, chat.core.agent_log(chat.id.clone(), 0).await.unwrap()]);
    assert!(!kept.to_string().contains("fake123"));
}

#[tokio::test]
async fn an_answer_outside_its_bounds_is_refused_with_the_bound() {
    let properties = json!({
        "share": { "type": "number", "minimum": -0.5, "maximum": 2 },
        "code": { "type": "string", "minLength": 2, "maxLength": 3 },
        "some": { "type": "array", "items": { "enum": ["x", "y"] }, "maxItems": 1 },
    });
    let params = json!({ "mode": "form", "requestedSchema": { "properties": properties } });
    let chat =
        chat_with_question("mock", json!([{ "call": ["elicitation/create", params] }])).await;

    for (wrong, refusal) in [
        (json!({ "share": ["-0.6"] }), "“share” must be at least -0.5."),
        (json!({ "share": ["2.1"] }), "“share” must be at most 2."),
        (json!({ "code": ["я"] }), "The length of “code” must be at least 2."),
        (json!({ "code": ["four"] }), "The length of “code” must be at most 3."),
        (json!({ "some": ["x", "y"] }), "The number of choices in “some” must be at most 1."),
    ] {
        assert_eq!(answer(&chat, wrong).await.unwrap_err().to_string(), refusal);
    }
    answer(&chat, json!({ "share": ["-0.5"], "code": ["три"], "some": ["y"] })).await.unwrap();

    assert_eq!(
        received_answer(&chat).await["content"],
        json!({ "share": -0.5, "code": "три", "some": ["y"] })
    );
}

#[tokio::test]
async fn a_question_can_be_skipped_and_never_outlives_its_turn() {
    let chat = form().await;
    answer(&chat, Value::Null).await.unwrap();
    assert_eq!(received_answer(&chat).await, json!({ "action": "decline" }));

    let chat = form().await;
    chat.stop().await;
    assert_eq!(received_answer(&chat).await, json!({ "action": "cancel" }));

    assert_eq!(
        form().await.restart().await.lines().await,
        ["> go", "Cancelled? Tell me", "! interrupted"]
    );
}

#[tokio::test]
async fn qwens_questions_come_as_a_permission_and_are_answered_by_number() {
    let question = |many| json!({ "question": "Which?", "multiSelect": many, "options": [{ "label": "A" }, { "label": "B" }] });
    let call = json!({ "toolCallId": "t", "_meta": { "qwenQuestions": [question(false), question(true)] } });
    let chat = chat_with_question("qwen", json!([{ "ask": { "call": call } }])).await;

    answer(&chat, json!({ "0 other": ["Neither"], "1": ["A", "B"] })).await.unwrap();

    let outcome = json!({ "outcome": "selected", "optionId": "allow_once-id" });
    assert_eq!(
        received_answer(&chat).await,
        json!({ "outcome": outcome, "answers": { "0": "Neither", "1": "A, B" } })
    );
}

#[tokio::test]
async fn a_plan_shows_with_the_agents_choices_and_once_approved_is_not_planned_again() {
    let chat = chat_with_question("mock", json!([
        { "update": { "sessionUpdate": "tool_call", "toolCallId": "t", "title": "Plan", "rawInput": { "plan": "1. Mend it" } } },
        { "ask": { "call": { "toolCallId": "t", "title": "Ready?", "kind": "switch_mode" } } },
    ]))
    .await;
    chat.core.choose_mode(chat.id.clone(), "plan".into()).await.unwrap();
    let question = json!(chat.view().await.page.entries[2])["question"].take();
    assert_eq!(question["plan"], "1. Mend it");
    assert_eq!(question["fields"][0]["offered"].as_array().unwrap().len(), 3);

    answer(&chat, json!({ "plan": ["allow_once-id"] })).await.unwrap();

    assert_eq!(received_answer(&chat).await["outcome"]["optionId"], "allow_once-id");
    chat.wait_until_settled().await;
    assert_eq!(chat.restart().await.view().await.state.mode.unwrap(), "default");
}
