//! Tests finding agents, and the folder and environment that they start with.

use std::os::unix::fs::symlink;

use serde_json::json;
use sightline_host::Config;

use crate::rig::{Chat, Core, Machine, pass_time, until};

/// Gives the machine a login shell that reads only this startup text, never the real machine's
/// files.
fn with_shell(mut machine: Machine, startup: &str) -> Machine {
    machine.write("home/.profile", startup);
    let shell = machine.program("shell", ". \"$HOME/.profile\"\nshift 2\nexec /bin/sh \"$@\"");
    machine.environment.push(("SHELL", shell));
    machine
}

/// The sandbox would hide the scripted agent's files, and add to its environment.
const NO_SANDBOX: &str = "\n[sandbox]\nenabled = false";

/// Installs the scripted agent under a known agent's command.
fn install(machine: &Machine, file: &str) {
    let root = machine.root.display();
    machine.program(file, &format!("exec runtime '{root}/script.json' '{root}/journal' \"$@\""));
    let _ = symlink(Machine::agent(), machine.root.join(file).with_file_name("runtime"));
    machine.script(json!({ "turns": [{ "steps": [{ "say": "ok" }] }] }));
    machine.settings(NO_SANDBOX);
}

#[tokio::test]
async fn an_agent_and_its_runtime_are_found_through_the_shells_startup_file() {
    let startup =
        "echo Welcome; printf 'no line end'\nexport PATH=\"$HOME/tools\" KEY='two\nlines=x'";
    let machine = with_shell(Machine::new(), startup);
    install(&machine, "home/tools/gemini");
    let chat = Chat::on(machine).await;

    assert_eq!(chat.ask("hi").await, ["> hi", "ok"]);

    let start = &chat.machine.agent_log()[0];
    let root = chat.machine.root.display();
    assert_eq!(start["cwd"], json!(chat.machine.project));
    assert_eq!(chat.machine.received("session/new")[0]["cwd"], json!(chat.machine.project));
    assert_eq!(start["env"]["KEY"], "two\nlines=x");
    assert_eq!(start["env"]["PATH"], format!("{root}/home/tools:{root}/bin"));
    assert_eq!(start["env"].get("CARGO"), None);
    assert_eq!(chat.view().await.state.agent.unwrap(), "gemini");
}

#[tokio::test]
async fn each_known_agent_has_its_command_and_arguments() {
    for (id, command, args) in [
        ("claude", "claude-agent-acp", json!([])),
        ("codex", "codex-acp", json!([])),
        ("gemini", "gemini", json!(["--acp", "--admin-policy"])),
        ("opencode", "opencode", json!(["acp"])),
        ("qwen", "qwen", json!(["--acp", "--mcp-config"])),
    ] {
        let machine = Machine::new();
        install(&machine, &format!("bin/{command}"));
        let chat = Chat::on(machine).await;
        chat.ask("hi").await;

        assert_eq!(chat.view().await.state.agent.unwrap(), id);
        let mut given = chat.machine.agent_log()[0]["args"].as_array().unwrap()[2..].to_vec();
        // The paths lead to settings that Sightline has written for the agent.
        given.retain(|arg| !std::path::Path::new(arg.as_str().unwrap()).exists());
        assert_eq!(json!(given), args);
    }
}

#[tokio::test]
async fn settings_override_a_known_agent_field_by_field_and_arguments_stay_text() {
    let machine = Machine::new();
    install(&machine, "bin/qwen");
    install(&machine, "bin/codex-acp");
    machine.settings("default_agent = 'qwen'\n[agents.qwen]\nargs = ['a b', '$(touch x); \"']\nenv = { LOG = 'warn' }");
    machine.add_settings(NO_SANDBOX);
    let chat = Chat::on(machine).await;

    chat.ask("hi").await;

    let start = &chat.machine.agent_log()[0];
    assert_eq!(start["args"].as_array().unwrap()[2..5], ["a b", "$(touch x); \"", "--mcp-config"]);
    assert_eq!(start["env"]["LOG"], "warn");
}

#[tokio::test]
async fn retry_sees_an_agent_that_was_installed_meanwhile() {
    let chat = Chat::on(with_shell(Machine::new(), "")).await;
    assert_eq!(chat.ask("hi").await, ["! no-agent"]);

    install(&chat.machine, "home/new/qwen");
    chat.machine.write("home/.profile", "export PATH=\"$HOME/new\"");

    assert_eq!(chat.ask("hi").await, ["> hi", "ok"]);
}

#[tokio::test]
async fn a_program_in_the_project_is_never_taken_for_an_agent() {
    let machine = with_shell(Machine::new(), "export PATH=.:node_modules/.bin");
    install(&machine, "home/shop/gemini");

    assert_eq!(Chat::on(machine).await.ask("hi").await, ["! no-agent"]);
}

#[tokio::test]
async fn a_program_that_cannot_run_says_why() {
    let machine = Machine::new();
    machine.program("bin/qwen", "exec node");
    let chat = Chat::on(machine).await;

    chat.ask("hi").await;

    let (message, stderr) = chat.failure().await;
    assert!(message.contains("status 127") && stderr.contains("node"), "{message} {stderr}");
}

#[tokio::test]
async fn a_shell_that_hangs_or_fails_is_reported_and_agents_are_still_found() {
    for (startup, code) in
        [("/bin/sleep 100", "login-shell-timed-out"), ("exit 1", "login-shell-failed")]
    {
        let machine = with_shell(Machine::new(), &format!(": > \"$HOME/started\"; {startup}"));
        install(&machine, "bin/qwen");
        let (core, _) = machine.start().await;

        let (survey, ()) = tokio::join!(core.list_agents(false), async {
            if code.ends_with("timed-out") {
                until("the shell", async || {
                    machine.root.join("home/started").exists().then_some(())
                })
                .await;
                pass_time(11).await;
            }
        });

        let survey = survey.unwrap();
        assert_eq!(survey.shell_error.unwrap().code, code);
        assert_eq!(survey.default_agent.unwrap(), "qwen");
    }
}

#[tokio::test]
async fn the_added_command_starts_this_program_and_replaces_only_its_own_script() {
    let mut machine = Machine::new();
    let folder = machine.root.join("home/.local/bin");
    let add = async |machine: &Machine, program: &str| {
        let supervisor = machine.program(program, r#"printf '%s|' "${0##*/}" "$@""#);
        let config = Config { supervisor, ..machine.config() };
        let desktop = std::sync::Arc::new(crate::rig::FakeDesktop::default());
        let core = Core::start(config, desktop).await.unwrap();
        let added = core.add_to_path().await.map(|it| it.on_path);
        core.shut_down().await;
        added
    };

    assert_eq!(add(&machine, "old").await, Ok(false));
    machine.environment = vec![("PATH", folder.clone())];
    assert_eq!(add(&machine, "it's $(new)").await, Ok(true));
    let mut run = std::process::Command::new("sh");
    let output = run.arg(folder.join("sightline")).args(["add", "a b"]).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stdout), "it's $(new)|add|a b|");

    let own = machine.write(folder.join("sightline"), "mine");
    assert_eq!(crate::rig::code(add(&machine, "third").await), "entry-exists");
    assert_eq!(std::fs::read_to_string(own).unwrap(), "mine");
}
