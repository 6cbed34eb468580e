//! Tests that with a missing, noisy, stuck or dead agent, every turn ends visibly and loses
//! nothing.

use serde_json::json;
use sightline_model::Activity;

use crate::rig::{Chat, Machine, code, pass_time, path};

#[tokio::test]
async fn with_no_agent_the_message_comes_back() {
    let chat = Chat::on(Machine::new()).await;
    chat.attach("docs/").await;

    assert_eq!(chat.ask("hello").await, ["! no-agent"]);

    assert_eq!(
        (chat.view().await.draft, chat.chips().await),
        ("hello".into(), vec!["docs/".to_owned()])
    );
    assert_eq!(chat.core.workspace().await.unwrap().tabs[0].title, None);
}

#[tokio::test]
async fn a_missing_agent_is_named_with_its_command_and_the_path() {
    let chat = Chat::on(Machine::new()).await;
    chat.core.choose_agent(chat.id.clone(), "codex".into()).await.unwrap();

    chat.ask("hello").await;

    let (message, _) = chat.failure().await;
    assert!(message.contains("the command codex-acp"), "{message}");
    assert!(
        message.ends_with(&format!("PATH searched: {}", chat.machine.root.join("bin").display()))
    );
}

#[tokio::test]
async fn a_project_that_has_gone_is_named() {
    let chat = Chat::with_steps(json!([])).await;
    std::fs::remove_dir(&chat.machine.project).unwrap();

    assert_eq!(chat.ask("hello").await, ["! directory-unreadable"]);
    assert!(chat.machine.agent_log().is_empty());
}

#[tokio::test]
async fn noise_and_invalid_bytes_do_not_end_a_turn() {
    let damaged = r#"{"jsonrpc":"2.0","method":"session/update","params":{"sessionId":"s","update":
        {"sessionUpdate":"agent_message_chunk","content":{"type":"text","text":"b{FF}c\ud83d"}}}}"#;
    let chat = Chat::with_script(json!({
        "on": { "initialize": [{ "print": "warming up" }, { "stderr": "x".repeat(1 << 20) }] },
        "turns": [{ "steps": [
            { "say": "a" }, { "print": "warming up" }, { "print": "{FF}{FF}" }, { "print": "" }, { "print": "{\"log\":1}" },
            { "print": damaged.replace('\n', "") },
        ] }],
    }))
    .await;

    assert_eq!(chat.ask("hi").await, ["> hi", "ab\u{fffd}c\u{fffd}"]);
    assert!(chat.machine.agent_log().iter().all(|it| it["error"].is_null()));
}

#[tokio::test]
async fn half_a_reply_and_the_exit_are_kept_and_retry_sends_it_again() {
    let stderr = format!("{}\n\u{1b}[31mout of tokens\u{1b}[0m", "early ".repeat(5000));
    let chat =
        Chat::with_steps(json!([{ "say": "Half" }, { "stderr": stderr }, { "exit": 3 }])).await;
    chat.attach("a").await;
    chat.ask("hi").await;
    chat.type_text("unrelated").await;

    let chat = chat.restart().await;

    assert_eq!(chat.lines().await, ["> hi", "Half", "! agent-exited"]);
    let (message, stderr) = chat.failure().await;
    assert_eq!(message, "Mock exited with status 3 before it had finished.");
    assert!(stderr.ends_with("early \nout of tokens") && stderr.len() <= 4096, "{stderr}");

    chat.machine.script(json!({ "turns": [{ "steps": [{ "say": "Whole" }] }] }));
    chat.core.retry(chat.id.clone()).await.unwrap();
    assert_eq!(chat.wait_until_settled().await[3..], ["> hi", "Whole"]);
    assert!(chat.machine.prompts()[1][1].contains("- file: a\n"));
    assert_eq!(chat.view().await.draft, "unrelated");
}

#[tokio::test]
async fn a_failed_send_comes_back_beside_what_was_added_since() {
    let chat = Chat::with_steps(json!([])).await;
    let signal = chat.machine.root.join("go");
    chat.machine
        .script(json!({ "turns": [{ "steps": [{ "await_file": signal }, { "exit": 1 }] }] }));
    chat.attach("docs/").await;
    chat.send("first").await;
    chat.type_text("second").await;
    chat.attach("b").await;

    chat.machine.write(&signal, "");

    assert_eq!(chat.wait_until_settled().await, ["! agent-exited"]);
    assert_eq!(chat.view().await.draft, "first\n\nsecond");
    assert_eq!(chat.chips().await, ["docs/", "b"]);

    chat.machine.script(json!({ "turns": [{ "steps": [{ "say": "ok" }] }] }));
    assert_eq!(chat.ask("again").await, ["> again", "ok"]);
    assert!(chat.machine.prompts()[1][1].contains("comes from Sightline"));
}

#[tokio::test]
async fn an_agent_that_never_starts_can_be_stopped_and_times_out() {
    let chat = Chat::with_script(json!({ "on": { "initialize": ["hang"] } })).await;
    chat.send("hi").await;
    chat.wait_for_agent_call("initialize").await;
    assert_eq!(chat.view().await.state.activity, Activity::Starting);

    chat.stop().await;
    assert_eq!((chat.lines().await, chat.view().await.draft), (vec![], "hi".into()));

    std::fs::remove_file(chat.machine.root.join("journal")).unwrap();
    chat.send("hi").await;
    chat.wait_for_agent_call("initialize").await;
    pass_time(61).await;
    assert_eq!(chat.wait_until_settled().await, ["! agent-start-timed-out"]);
    assert_eq!(chat.view().await.draft, "hi");
}

#[tokio::test]
async fn a_silent_agent_is_ended_after_ten_minutes() {
    let chat = Chat::with_steps(json!([{ "say": "Half" }, "hang"])).await;
    chat.send("hi").await;
    chat.wait_for_line("Half").await;

    pass_time(540).await;
    assert_eq!(chat.view().await.state.activity, Activity::Working);
    pass_time(61).await;

    assert_eq!(chat.wait_until_settled().await, ["> hi", "Half", "! agent-silent"]);
}

#[tokio::test]
async fn a_long_command_may_be_silent_but_may_not_ignore_stop() {
    let call = json!({ "sessionUpdate": "tool_call", "toolCallId": "t", "title": "Build" });
    let chat = Chat::with_steps(json!([{ "update": call }, "hang"])).await;
    chat.send("hi").await;
    chat.wait_for_line("Running: Build").await;

    pass_time(3600).await;
    assert_eq!(chat.view().await.state.activity, Activity::Working);
    chat.stop().await;
    pass_time(7).await;

    assert_eq!(
        chat.wait_until_settled().await,
        ["> hi", "Cancelled: Build", "! agent-ignored-stop"]
    );
}

#[tokio::test]
async fn an_agents_own_errors_are_passed_on() {
    let signed_out = json!({ "fail": { "code": -32000, "message": "Authentication required" } });
    let other = json!({ "fail": { "code": -32603, "message": "Internal error", "data": { "details": "No such model" } } });
    for (method, step, expected) in [
        ("session/new", &signed_out, "Mock isn’t signed in,"),
        ("session/prompt", &signed_out, "Mock isn’t signed in,"),
        ("session/prompt", &other, "Mock reported an error: Internal error: No such model"),
        (
            "initialize",
            &json!({ "reply": { "protocolVersion": 7 } }),
            "unsupported ACP protocol version 7",
        ),
        ("session/new", &json!({ "reply": 5 }), "Mock reported an error"),
        ("initialize", &json!({ "exit": 0 }), "Mock exited with status 0"),
    ] {
        let chat = Chat::with_script(json!({ "on": { method: [step] } })).await;
        chat.ask("hi").await;

        let (message, _) = chat.failure().await;
        assert!(message.contains(expected), "{message}");
        assert_eq!(chat.view().await.draft, "hi");
    }
}

#[tokio::test]
async fn a_line_past_the_limit_ends_the_turn() {
    let chat = Chat::with_steps(json!([{ "say": "Half" }, { "flood": 65 << 20 }, "hang"])).await;

    assert_eq!(chat.ask("hi").await, ["> hi", "Half", "! agent-line-too-long"]);
}

#[tokio::test]
async fn a_retry_that_fails_leaves_the_draft_alone() {
    let chat = Chat::with_steps(json!([{ "say": "Half" }, { "exit": 1 }])).await;
    chat.ask("hi").await;
    chat.type_text("unfinished").await;
    chat.machine.script(json!({ "on": { "initialize": [{ "exit": 1 }] } }));

    chat.core.retry(chat.id.clone()).await.unwrap();

    assert_eq!(chat.wait_until_settled().await[3..], ["> hi", "! agent-exited"]);
    assert_eq!(chat.view().await.draft, "unfinished");
}

#[tokio::test]
async fn retry_sends_a_returned_message_as_it_was_and_nothing_added_since() {
    let chat = Chat::with_steps(json!([{ "exit": 1 }])).await;
    chat.attach("kept").await;
    chat.attach("dropped").await;
    chat.ask("first").await;
    chat.type_text("first\n\nunsent").await;
    chat.core.remove_chip(chat.id.clone(), path("dropped")).await.unwrap();
    chat.attach("later").await;
    let chat = chat.restart().await;
    chat.machine.script(json!({ "turns": [{ "steps": [{ "say": "ok" }] }] }));

    chat.core.retry(chat.id.clone()).await.unwrap();

    assert_eq!(chat.wait_until_settled().await, ["> first", "ok"]);
    assert!(chat.machine.prompts()[1][1].contains("root:\n- file: kept\n</system-extra>"));
    assert_eq!(chat.view().await.draft, "unsent");
    assert_eq!(chat.chips().await, ["later"]);
}

#[tokio::test]
async fn retry_and_continue_send_nothing_once_the_failure_has_been_answered() {
    let chat = Chat::with_steps(json!([{ "say": "Half" }, { "exit": 1 }])).await;
    chat.ask("hi").await;
    chat.machine.script(json!({ "turns": [{ "steps": [{ "say": "Whole" }] }] }));
    chat.core.start_agent(chat.id.clone()).await.unwrap();
    chat.core.retry(chat.id.clone()).await.unwrap();
    assert_eq!(chat.wait_until_settled().await.last().unwrap(), "Whole");

    assert_eq!(code(chat.core.retry(chat.id.clone()).await), "nothing-to-retry");
    assert_eq!(code(chat.core.continue_turn(chat.id.clone()).await), "nothing-to-retry");
    assert_eq!(chat.machine.prompts().len(), 2);
}

#[tokio::test]
async fn a_turn_that_the_user_quit_is_interrupted_but_has_not_failed() {
    let chat = Chat::with_steps(json!([{ "say": "Half" }, "await_cancel"])).await;
    chat.send("hi").await;
    chat.wait_for_line("Half").await;

    let chat = chat.restart().await;

    assert_eq!(chat.lines().await, ["> hi", "Half", "! interrupted"]);
    assert_eq!(chat.summary().await.activity, Activity::Idle);
}

#[tokio::test]
async fn that_no_agent_was_found_is_withdrawn_once_there_is_one() {
    let chat = Chat::on(Machine::new()).await;
    chat.ask("hello").await;
    chat.core.recheck(chat.id.clone()).await.unwrap();
    assert_eq!(chat.lines().await, ["! no-agent"]);

    chat.machine.write("data/settings.toml", "[models.m]\nprovider = 'ollama'\nmodel = 'm'\n");
    chat.core.recheck(chat.id.clone()).await.unwrap();

    assert_eq!(chat.lines().await, ["! agent-can-start"]);
    assert_eq!(chat.view().await.state.activity, Activity::Idle);
    assert_eq!(chat.view().await.draft, "hello");
}
