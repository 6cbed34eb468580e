//! Tests model, effort, usage and the user's MCP servers.

use serde_json::{Value, json};

use crate::rig::{Chat, Machine};

fn options(model: &str, efforts: &[&str]) -> Value {
    let select = |id: &str, category: &str, current: &str, values: &[&str]| {
        let values: Vec<_> = values.iter().map(|it| json!({ "value": it, "name": it })).collect();
        json!({ "id": id, "name": id, "category": category, "type": "select", "currentValue": current, "options": values })
    };
    json!([select("effort", "thought_level", efforts[0], efforts), select("model", "model", model, &["small", "large"]), { "odd": 1 }])
}

/// The script of an agent that forgets every choice when it resumes a session.
fn script_that_forgets_choices(mut opened: Value) -> Value {
    opened["sessionId"] = "s".into();
    let reply = json!([{ "reply": opened }]);
    json!({ "on": { "session/new": reply, "session/resume": reply }, "turns": [{ "steps": [{ "say": "ok" }] }] })
}

async fn current_choices(chat: &Chat) -> Vec<String> {
    chat.view().await.state.choices.into_iter().map(|it| it.current).collect()
}

#[tokio::test]
async fn choices_are_made_again_on_every_resume_the_model_first() {
    let chat = Chat::with_script(script_that_forgets_choices(
        json!({ "configOptions": options("small", &["low", "high"]) }),
    ))
    .await;
    chat.ask("one").await;
    assert_eq!(current_choices(&chat).await, ["small", "low"]);
    let chat = chat.restart().await;
    for (choice, value) in [("effort", "high"), ("model", "large")] {
        chat.core.choose_option(chat.id.clone(), choice.into(), value.into()).await.unwrap();
    }

    let chat = chat.restart().await;
    assert_eq!(current_choices(&chat).await, ["large", "high"]);
    chat.ask("two").await;
    let chat = chat.restart().await;
    chat.ask("three").await;

    let calls = chat.machine.agent_log().into_iter().filter_map(|message| {
        let params = &message["params"];
        params["value"].as_str().or(params["prompt"][0]["text"].as_str()).map(str::to_owned)
    });
    assert_eq!(
        calls.collect::<Vec<_>>(),
        ["one", "large", "high", "two", "large", "high", "three"]
    );
}

#[tokio::test]
async fn a_model_from_the_sessions_own_list_is_set_with_set_model() {
    let models = json!({ "currentModelId": "a", "availableModels": [{ "modelId": "a", "name": "A" }, { "modelId": "b", "name": "B" }] });
    let chat = Chat::with_script(script_that_forgets_choices(json!({ "models": models }))).await;
    chat.ask("one").await;
    let choice = chat.view().await.state.choices.remove(0).id;

    chat.core.choose_option(chat.id.clone(), choice, "b".into()).await.unwrap();
    chat.ask("two").await;
    let chat = chat.restart().await;
    chat.ask("three").await;

    assert_eq!(
        chat.machine.received("session/set_model"),
        vec![json!({ "sessionId": "s", "modelId": "b" }); 2]
    );
    assert_eq!(current_choices(&chat).await, ["b"]);
}

#[tokio::test]
async fn a_choice_that_fails_or_has_gone_is_told_and_the_turn_goes_on() {
    let mut script =
        script_that_forgets_choices(json!({ "configOptions": options("small", &["low", "high"]) }));
    let chat = Chat::with_script(script.clone()).await;
    chat.ask("one").await;
    chat.core.choose_option(chat.id.clone(), "effort".into(), "high".into()).await.unwrap();
    chat.ask("two").await;
    script["on"]["session/set_config_option"] =
        json!([{ "fail": { "code": -32603, "message": "Not on your plan" } }]);
    chat.machine.script(script);

    chat.core.choose_option(chat.id.clone(), "model".into(), "large".into()).await.unwrap();
    chat.wait_for_line("~ choice-failed").await;
    assert_eq!(current_choices(&chat).await, ["small", "high"]);

    chat.machine.script(script_that_forgets_choices(
        json!({ "configOptions": options("small", &["low"]) }),
    ));
    let chat = chat.restart().await;
    assert_eq!(chat.ask("three").await[5..], ["> three", "~ choice-gone", "ok"]);
    assert_eq!(current_choices(&chat).await, ["small", "low"]);
}

#[tokio::test]
async fn the_context_usage_and_the_last_cost_outlive_a_restart() {
    let chat = Chat::with_steps(json!([
        { "update": { "sessionUpdate": "usage_update", "used": 10, "size": 200, "cost": { "amount": 0.25, "currency": "USD" } } },
        { "update": { "sessionUpdate": "usage_update", "used": 50, "size": 200 } },
    ]))
    .await;
    chat.ask("hi").await;

    let usage = chat.restart().await.view().await.state.usage;

    assert_eq!(json!(usage), json!({ "used": 50, "size": 200, "cost": [0.25, "USD"] }));
}

#[tokio::test]
async fn a_server_that_is_unclear_is_a_mistake_with_its_line() {
    let machine = Machine::new();
    machine.settings("[mcp.none]\n[mcp.both]\ncommand = 'a'\nurl = 'http://example.com'\n[mcp.odd]\nurl = 'example.com'\n");
    let (core, _) = machine.start().await;

    let mistakes = core.list_agents(false).await.unwrap().settings_mistakes;

    let found: Vec<_> =
        mistakes.iter().map(|it| format!("{} {}", it.args["line"], it.code)).collect();
    assert_eq!(
        found,
        ["1 settings-server-unclear", "2 settings-server-unclear", "6 settings-wrong-type"]
    );
}

#[tokio::test]
async fn choices_and_the_mode_outlast_a_resume_that_fails_to_take_or_to_list_them() {
    let modes = json!({ "currentModeId": "auto", "availableModes": [{ "id": "auto", "name": "A" }, { "id": "default", "name": "D" }] });
    let mut script = script_that_forgets_choices(
        json!({ "modes": modes, "configOptions": options("small", &["low"]) }),
    );
    let chat = Chat::with_script(script.clone()).await;
    chat.ask("one").await;
    chat.core.choose_option(chat.id.clone(), "model".into(), "large".into()).await.unwrap();
    chat.ask("two").await;

    script["on"]["session/set_config_option"] =
        json!([{ "fail": { "code": 500, "message": "fetch failed" } }]);
    chat.machine.script(script);
    let chat = chat.restart().await;
    assert_eq!(chat.ask("three").await[5], "~ choice-failed");
    assert_eq!(current_choices(&chat).await[0], "small");

    chat.machine.script(json!({ "on": { "session/resume": [{ "reply": {} }] } }));
    let chat = chat.restart().await;
    chat.ask("four").await;
    assert_eq!(current_choices(&chat).await[0], "large");
    assert_eq!(chat.machine.received("session/set_config_option").len(), 3);
    assert_eq!(chat.machine.received("session/set_mode").len(), 3);
}

#[tokio::test]
async fn what_the_agent_says_before_it_has_answered_does_not_undo_a_choice() {
    let stale = options("small", &["low"]);
    let mut script = script_that_forgets_choices(json!({ "configOptions": stale }));
    script["on"]["session/set_config_option"] = json!([
        { "update": { "sessionUpdate": "config_option_update", "configOptions": stale } },
        { "say": "Heard" },
        "await_cancel",
    ]);
    let chat = Chat::with_script(script).await;
    chat.ask("one").await;

    chat.core.choose_option(chat.id.clone(), "model".into(), "large".into()).await.unwrap();
    chat.wait_for_line("okHeard").await;

    assert_eq!(current_choices(&chat.restart().await).await[0], "large");
}
