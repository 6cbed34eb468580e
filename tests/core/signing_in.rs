//! Tests who an agent is signed in as, signing in, and adding an agent of one's own.

use std::fs;

use serde_json::{Value, json};
use sightline_settings::{NewAgent, Settings};

use crate::rig::{Chat, Machine, code, until};

fn initialize_reply(methods: Value, capabilities: Value) -> Value {
    let info = json!({ "name": "mock", "version": "1.2.3" });
    json!([{ "reply": { "protocolVersion": 1, "agentInfo": info, "authMethods": methods, "agentCapabilities": capabilities } }])
}

async fn agent_state(chat: &Chat, agent: &str) -> Value {
    json!(chat.core.agent_states().await.unwrap().get(agent))
}

#[tokio::test]
async fn the_account_is_the_agents_own_word_and_a_key_in_the_environment_is_named() {
    let status = json!({ "authStatus": { "kind": "account", "label": "Max", "account": { "email": "a@example.com" } } });
    let mut steps = initialize_reply(json!([]), json!({ "_meta": { "authStatus": {} } }));
    steps.as_array_mut().unwrap().insert(0, json!({ "notify": ["_auth/status_update", status] }));
    let mut machine = Machine::posing_as("claude", json!({ "on": { "initialize": steps } }));
    machine.environment.push(("ANTHROPIC_API_KEY", "fake123".into()));
    let chat = Chat::on(machine).await;

    chat.core.check_agent("claude".into()).await.unwrap();

    let introduction = agent_state(&chat, "claude").await["introduction"].take();
    assert_eq!(
        (&introduction["version"], &introduction["account"]["details"]),
        (&json!("1.2.3"), &json!(["Max", "a@example.com"]))
    );
    assert!(!chat.machine.agent_log()[0]["cwd"].as_str().unwrap().contains("shop"));
    let survey = json!(chat.core.list_agents(false).await.unwrap());
    assert_eq!(
        (&survey["agents"][0]["key"], &survey["agents"][0]["key_wins"]),
        (&json!("ANTHROPIC_API_KEY"), &json!(true))
    );
    assert!(!survey.to_string().contains("fake123"));
    chat.ask("hi").await;
    assert_eq!(chat.view().await.state.account.unwrap().details[0], "Max");
}

#[tokio::test]
async fn the_agents_own_method_shows_its_page_takes_a_key_and_can_be_cancelled() {
    let initialize = initialize_reply(
        json!([{ "id": "device", "name": "Device" }, { "id": "api-key", "name": "Key" }]),
        json!({}),
    );
    let page =
        json!({ "mode": "url", "message": "Enter ABCD", "url": "https://example.com/device" });
    let chat = Chat::on(Machine::posing_as(
        "codex",
        json!({ "on": {
        "initialize": initialize,
        "session/new": [{ "fail": { "code": -32000, "message": "Authentication required" } }],
        "authenticate": [{ "call": ["elicitation/create", page] }, "await_cancel"],
    } }),
    ))
    .await;
    chat.core.check_agent("codex".into()).await.unwrap();
    assert_eq!(agent_state(&chat, "codex").await["introduction"]["account"]["signed_in"], false);

    let cancel = async {
        let shown = async || {
            (agent_state(&chat, "codex").await["work"]["page"]["message"] == "Enter ABCD")
                .then_some(())
        };
        until("the page", shown).await;
        chat.core.cancel_agent_work("codex".into()).await
    };
    tokio::try_join!(
        chat.core.sign_in_agent(chat.project, "codex".into(), "device".into(), None),
        cancel
    )
    .unwrap();
    let after = agent_state(&chat, "codex").await;
    assert!(after["work"].is_null() && after["error"].is_null());

    chat.machine.script(json!({ "on": { "initialize": initialize } }));
    chat.core
        .sign_in_agent(chat.project, "codex".into(), "api-key".into(), Some(" fake123\n".into()))
        .await
        .unwrap();
    assert_eq!(
        chat.machine.received("authenticate")[1]["_meta"],
        json!({ "api-key": { "apiKey": "fake123" } })
    );
    assert_eq!(agent_state(&chat, "codex").await["introduction"]["account"]["signed_in"], true);
}

#[cfg(unix)]
#[tokio::test]
async fn a_terminal_method_runs_in_a_tab_and_its_end_checks_the_agent_again() {
    let method = json!([{ "id": "login", "name": "Log in", "type": "terminal", "args": ["--login"], "env": { "HOW": "web" } }]);
    let machine =
        Machine::scripted(json!({ "on": { "initialize": initialize_reply(method, json!({})) } }));
    let root = machine.root.display();
    let agent = Machine::agent();
    let body = format!(
        "[ \"$2\" = --login ] && echo \"$* $HOW $PWD\" > '{root}/ran' && exit\nexec '{agent}' '{root}/script.json' '{root}/journal'"
    );
    let program = machine.program("bin/mock", &body);
    machine.settings(format!("[agents.mock]\ncommand = {}\nargs = ['--acp']", json!(program)));
    let chat = Chat::on(machine).await;
    chat.core.check_agent("mock".into()).await.unwrap();

    chat.core.sign_in_agent(chat.project, "mock".into(), "login".into(), None).await.unwrap();
    let tab = chat.core.workspace().await.unwrap().tabs.pop().unwrap();
    chat.core
        .follow_terminal(tab.id, Some(sightline_exec::Size { columns: 80, rows: 24 }))
        .await
        .unwrap();

    until("a second check", async || (chat.machine.start_count() == 2).then_some(())).await;
    assert_eq!(tab.title.unwrap(), "Sign in to mock");
    let ran = fs::read_to_string(chat.machine.root.join("ran")).unwrap();
    assert_eq!(ran, format!("--acp --login web {}\n", chat.machine.root.join("home").display()));
}

fn custom_agent(name: &str) -> NewAgent {
    NewAgent { name: name.into(), command: " C:\\a \"b\" ".into(), args: vec!["x\"] #'".into()] }
}

#[tokio::test]
async fn an_added_agent_keeps_the_files_comments_and_form() {
    let machine = Machine::new();
    let before = "\u{feff}# Mine\r\n[Agents.old]\r\ncommand = 'old' # kept\r\n";
    let file = machine.settings(before);
    let (core, _) = machine.start().await;

    assert_eq!(core.add_agent(custom_agent(" My Agent.2 ")).await.unwrap(), "my-agent-2");

    let after = fs::read_to_string(&file).unwrap();
    assert!(after.starts_with(before) && !after.replace("\r\n", "").contains('\n'), "{after}");
    let settings = Settings::load(&file);
    let added = &settings.agents["my-agent-2"];
    assert_eq!(
        (added.command.as_deref(), added.args.clone()),
        (Some("C:\\a \"b\""), Some(custom_agent("").args))
    );
    assert_eq!(settings.mistakes, []);
}

#[tokio::test]
async fn an_agent_that_cannot_be_added_changes_nothing() {
    let machine = Machine::new();
    let (core, _) = machine.start().await;
    core.add_agent(custom_agent("First")).await.unwrap();

    assert_eq!(code(core.add_agent(custom_agent("FIRST")).await), "agent-exists");
    assert_eq!(code(core.add_agent(custom_agent("Claude")).await), "agent-exists");
    assert_eq!(code(core.add_agent(custom_agent(" - ")).await), "agent-incomplete");
    for broken in [&b"[agents"[..], b"agents = 5", b"# \xD6\xD0"] {
        let file = machine.settings(broken);
        assert!(core.add_agent(custom_agent("Second")).await.is_err());
        assert_eq!(fs::read(file).unwrap(), broken);
    }
}

#[tokio::test]
async fn an_agent_that_crashes_when_it_is_checked_says_why() {
    let chat = Chat::with_script(
        json!({ "on": { "initialize": [{ "stderr": "Cannot find module" }, { "exit": 1 }] } }),
    )
    .await;

    chat.core.check_agent("mock".into()).await.unwrap();

    assert_eq!(agent_state(&chat, "mock").await["error"]["args"]["stderr"], "Cannot find module");
}
