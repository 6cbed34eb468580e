//! Tests what is masked before it is shown, stored or sent. Every secret here is made up.

use serde_json::{Value, json};
use sightline_host::export;
use sightline_mask::MASK;
use sightline_model::{Activity, Comment, ViewField};
use sightline_protocol::Format;

use crate::rig::permissions::run;
use crate::rig::{Chat, Machine, path, until};

/// The part that every token in this file contains, whatever is cut off around it.
const TOKEN_CORE: &str = "Zx8Rt4Vb7Nc1";

fn token() -> String {
    format!("ghp_9fKq2LmY{TOKEN_CORE}w3Hs5Jd6Ge0AuPi2")
}

fn turn(steps: Value) -> Value {
    json!({ "turns": [{ "steps": steps }] })
}

fn text_content(text: &str) -> Value {
    json!({ "type": "content", "content": { "type": "text", "text": text } })
}

/// Asserts that the secret is in no event, agent's log or export, and in no file of the data folder
/// but the settings, both before and after the backup.
async fn assert_nowhere(chat: &Chat, secret: &str) {
    let data = chat.machine.config().data;
    let files = || {
        let names = Machine::tree(data.path()).into_iter().filter(|it| it != "settings.toml");
        let read = |name: String| Some((std::fs::read(data.path().join(&name)).ok()?, name));
        let files = names.filter_map(read);
        files.map(|(bytes, name)| (name, String::from_utf8_lossy(&bytes).into_owned()))
    };
    let mut places = vec![
        ("the view".to_owned(), json!(chat.view().await).to_string()),
        (
            "the log".into(),
            json!(chat.core.agent_log(chat.id.clone(), 0).await.unwrap()).to_string(),
        ),
        ("the events".into(), json!(*chat.desktop.events.lock().unwrap()).to_string()),
    ];
    for format in [Format::Text, Format::Json] {
        places.push(("an export".into(), export::by_id(&data, &chat.id.0, format).unwrap()));
    }
    places.extend(files());
    chat.core.shut_down().await;
    places.extend(files());
    for (place, text) in places {
        assert!(!text.contains(secret), "the secret is in {place}");
    }
}

async fn value_sent_to_agent(chat: &Chat, value: &str, source: Option<&str>) -> String {
    let pair = ViewField {
        label: "Passage".into(),
        value: value.into(),
        source: source.map(path),
        process: None,
    };
    chat.core.send(chat.id.clone(), "hi".into(), Some(vec![pair])).await.unwrap();
    chat.wait_until_settled().await;
    let block = chat.machine.hidden_blocks().pop().unwrap();
    block.split_once("- Passage: ").unwrap().1.replace("\n</system-extra>", "")
}

#[tokio::test]
async fn the_eye_masks_keys_and_passwords_also_where_only_a_part_is_selected() {
    let key = format!("sk-{TOKEN_CORE}{}", "9fKq2LmYw3H".repeat(3));
    let chat = Chat::with_steps(json!([{ "say": "ok" }])).await;
    let compose = format!("db:\r\n  user: app\r\n  password: swordfish\r\n  note: {key}\r\n");
    chat.machine.put("compose.yml", compose);
    let file = Some("compose.yml");

    assert_eq!(
        value_sent_to_agent(&chat, &format!("use {key}"), None).await,
        format!("use {MASK}")
    );
    let address = value_sent_to_agent(&chat, "postgres://app:PW@host", None).await;
    assert_eq!(address, format!("postgres://app:{MASK}@host"));
    let line = value_sent_to_agent(&chat, "password: swordfish", file).await;
    assert_eq!(line, format!("password: {MASK}"));
    assert_eq!(value_sent_to_agent(&chat, "swordfish", file).await, MASK);
    assert_eq!(value_sent_to_agent(&chat, "user: app", file).await, "user: app");
    assert_eq!(value_sent_to_agent(&chat, &key[3..20], file).await, MASK);
    assert_nowhere(&chat, TOKEN_CORE).await;
}

#[tokio::test]
async fn the_line_under_a_comment_is_masked_and_the_users_words_are_not() {
    let chat = Chat::with_steps(json!([{ "say": "ok" }])).await;
    chat.machine.put(".env", "HOOK=swordfish");
    for (file, quote) in
        [(".env", "HOOK=swordfish".to_owned()), ("a.ts", format!("use({})", token()))]
    {
        let text = "try password: hunter22".into();
        let comment =
            Comment { path: path(file), line: 1, removed: false, quote, text, unfinished: false };
        chat.core.comment(chat.id.clone(), comment).await.unwrap();
    }

    chat.ask(&format!("Use sk-{}", "a1".repeat(24))).await;

    let sent = &chat.machine.prompts()[0][0];
    assert!(sent.starts_with(&format!("Use sk-{}", "a1".repeat(24))));
    assert!(sent.contains(&format!("> {MASK}\ntry password: hunter22")), "{sent}");
    assert!(sent.contains(&format!("> use({MASK})")) && !sent.contains("swordfish"));
    assert_eq!(chat.summary().await.title.unwrap(), format!("Use {MASK}"));
    assert_nowhere(&chat, TOKEN_CORE).await;
}

#[tokio::test]
async fn whatever_an_agent_reports_is_masked() {
    let token = token();
    let diff = json!({ "type": "diff", "path": "a.yml", "oldText": "password: swordfish\n", "newText": format!("password: {TOKEN_CORE}\n") });
    let chat = Chat::with_steps(json!([
        { "think": format!("I saw {token}") },
        { "update": { "sessionUpdate": "plan", "entries": [{ "content": token, "priority": "low", "status": "pending" }] } },
        { "update": {
            "sessionUpdate": "tool_call", "toolCallId": "t", "title": format!("Use {token}"), "status": "completed",
            "rawInput": { "password": TOKEN_CORE, "text": format!("a\n{token}") },
            "content": [diff, text_content(&format!("HOME=/home/me\nDB_PASSWORD={TOKEN_CORE}\n"))],
        } },
        { "update": { "sessionUpdate": "weather", "sky": token } },
        { "update": { "sessionUpdate": "notice", "severity": "warning", "title": token } },
        { "say": format!("It is {token}") },
        { "stderr": format!("failed with {token}") },
        { "fail": { "code": -32603, "message": format!("Bad credentials: {token}") } },
    ]))
    .await;

    let lines = chat.ask("go").await;

    assert!(lines.contains(&format!("It is {MASK}")), "{lines:?}");
    let call = chat.tool_call(3).await;
    assert_eq!(call.output, format!("HOME=/home/me\nDB_PASSWORD={MASK}\n"));
    assert!(call.diffs[0].hunks.ends_with(&format!("-password: {MASK}\n+password: {MASK}\n")));
    assert!(chat.failure().await.0.contains(MASK));
    assert_nowhere(&chat, TOKEN_CORE).await;
}

#[tokio::test]
async fn a_secret_that_is_split_over_chunks_is_held_back_until_it_is_whole() {
    let machine = Machine::scripted(json!({}));
    let token = token();
    let gate = machine.root.join("gate");
    let delta = |data: &str| json!({ "update": { "sessionUpdate": "tool_call_update", "toolCallId": "t", "_meta": { "terminal_output_delta": { "data": data } } } });
    machine.script(turn(json!([
        { "update": { "sessionUpdate": "tool_call", "toolCallId": "t", "title": "cat", "kind": "execute" } },
        delta(&token[..6]),
        delta(&token[6..]),
        { "say": format!("It is {}", &token[..10]) },
        { "say": &token[10..24] },
        { "await_file": gate },
        { "say": format!("{} in src/v2/a.ts", &token[24..]) },
    ])));
    let chat = Chat::on(machine).await;

    chat.send("go").await;
    let has_begun = async || chat.lines().await.pop().filter(|it| it.starts_with("It is"));
    assert_eq!(until("the reply", has_begun).await, "It is ");
    chat.machine.write(gate, "");

    assert_eq!(chat.wait_until_settled().await[2], format!("It is {MASK} in src/v2/a.ts"));
    assert_eq!(chat.tool_call(1).await.output, MASK);
    assert_nowhere(&chat, TOKEN_CORE).await;
}

#[tokio::test]
async fn the_values_of_secret_variables_are_masked_without_their_names() {
    let values = ["from the shell 71", "agents-own-value", "servers-own-value"];
    let mut machine =
        Machine::scripted(turn(json!([{ "say": format!("{} plain-value", values.join(", ")) }])));
    machine.environment.push(("SHOP_DB_PASSWORD", values[0].into()));
    machine.add_settings(&format!(
        "env = {{ SHOP_TOKEN = '{}', SHOP_MODE = 'plain-value' }}\n[mcp.shop]\ncommand = {}\nenv = {{ API_KEY = '{}' }}\n",
        values[1],
        json!(Machine::agent()),
        values[2],
    ));
    let chat = Chat::on(machine).await;

    let lines = chat.ask("go").await;
    assert!(lines.contains(&format!("{MASK}, {MASK}, {MASK} plain-value")), "{lines:?}");
    let session = json!(chat.machine.received("session/new")).to_string();
    assert!(session.contains(r#""name":"shop""#) && !session.contains(values[2]), "{session}");
    assert_nowhere(&chat, "own-value").await;
}

#[tokio::test]
async fn a_card_is_rated_on_the_real_command_and_hides_none_of_its_words() {
    let chat = Chat::with_steps(json!([])).await;
    chat.write_rules(&format!(
        "[[rules]]\nmatch = 'deploy *{}*'\nrisk = 'dangerous'",
        &TOKEN_CORE[..6]
    ));

    let card = chat.request(&[run(&format!("deploy {}", token()))]).await.unwrap();
    assert_eq!(json!(chat.verdict(card).await.level), "dangerous");
    assert_eq!(chat.tool_call(card as usize).await.command.unwrap(), format!("deploy {MASK}"));
    chat.deny(card).await.unwrap();
    chat.wait_until_settled().await;

    let card = chat.request(&[run(&format!("DB_PASSWORD={TOKEN_CORE};make clean"))]).await.unwrap();
    let shown = chat.tool_call(card as usize).await.command.unwrap();
    assert_eq!(shown, format!("DB_PASSWORD={MASK};make clean"));
    chat.allow(card).await.unwrap();
    chat.wait_until_settled().await;
    assert_nowhere(&chat, TOKEN_CORE).await;
}

#[tokio::test]
async fn a_masked_question_is_answered_with_the_real_choice_and_opens_the_real_page() {
    let token = token();
    let address = format!("https://shop.example/connect?token={token}");
    let choices = json!({ "type": "string", "enum": ["none", token], "default": token });
    let form = json!({ "mode": "form", "message": token, "requestedSchema": { "properties": { "key": choices } } });
    let page = json!({ "mode": "url", "message": "Connect", "url": address, "elicitationId": "e" });
    let chat = Chat::with_steps(
        json!([{ "call": ["elicitation/create", form] }, { "call": ["elicitation/create", page] }]),
    )
    .await;

    chat.send("go").await;
    chat.wait_for_activity(&[Activity::Waiting]).await;
    let offered =
        json!(chat.view().await.page.entries[1])["question"]["fields"][0]["suggested"].take();
    let answers = serde_json::from_value(json!({ "key": offered })).unwrap();
    chat.core.answer_question(chat.id.clone(), 1, answers).await.unwrap();
    chat.wait_for_line("Waiting? Connect").await;
    chat.core.answer_question(chat.id.clone(), 2, Some(Default::default())).await.unwrap();
    chat.wait_until_settled().await;

    assert_eq!(chat.machine.answers()[0]["content"]["key"], token);
    assert_eq!(*chat.desktop.opened.lock().unwrap(), [address]);
    assert_nowhere(&chat, TOKEN_CORE).await;
}

#[tokio::test]
async fn what_a_subagent_is_told_is_masked() {
    let token = token();
    let state = |state: &str| json!({ "update": { "sessionUpdate": "subagent_update", "sessionId": "sub", "title": token, "state": { "state": state } } });
    let task = json!({ "sessionUpdate": "user_message_chunk", "content": { "type": "text", "text": format!("Try {token}") } });
    let work =
        json!({ "as": { "session": "sub", "steps": [{ "update": task }, { "say": token }] } });
    let mut chat = Chat::with_steps(json!([state("running"), work, state("idle")])).await;
    chat.ask("go").await;

    let threads = chat.core.all_threads().await.unwrap();
    chat.id = threads.into_iter().find(|it| it.parent.is_some()).unwrap().id;

    chat.wait_for_line(MASK).await;
    assert_eq!(chat.lines().await[0], format!("> Try {MASK}"));
    assert_nowhere(&chat, TOKEN_CORE).await;
}

#[tokio::test]
async fn an_imported_conversation_is_masked() {
    let mut chat = Chat::with_steps(json!([])).await;
    let sessions = json!([{ "sessionId": "cli", "cwd": chat.machine.project, "title": token() }]);
    let capabilities = json!({ "loadSession": true, "sessionCapabilities": { "list": {} } });
    let message = json!({ "sessionUpdate": "user_message_chunk", "content": { "type": "text", "text": format!("!env\nGH={}", token()) } });
    chat.machine.script(json!({ "on": {
        "initialize": [{ "reply": { "protocolVersion": 1, "agentCapabilities": capabilities } }],
        "session/list": [{ "reply": { "sessions": sessions } }],
        "session/load": [{ "update": message }, { "say": token() }],
    } }));

    let listed =
        chat.core.importable_sessions(chat.project, "mock".into()).await.unwrap().remove(0);
    assert_eq!(listed.title.as_deref(), Some(MASK));
    chat.id = chat.core.import(chat.project, "mock".into(), listed).await.unwrap();

    chat.wait_for_line(MASK).await;
    assert_nowhere(&chat, TOKEN_CORE).await;
}

#[tokio::test]
async fn an_export_masks_what_an_earlier_version_stored() {
    let chat = Chat::with_steps(json!([{ "say": "placeholder" }])).await;
    chat.ask("go").await;
    let sql = "UPDATE entries SET body = replace(body, 'placeholder', ?1)";
    chat.database().execute(sql, [token()]).unwrap();

    let text = export::by_id(&chat.machine.config().data, &chat.id.0, Format::Text).unwrap();

    assert!(text.ends_with(&format!("{MASK}\n")), "{text}");
}
