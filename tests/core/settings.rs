//! Tests `settings.toml` as people really write it, and `sightline doctor`.

use std::fs;

use sightline_host::cli::doctor;
use sightline_settings::Settings;

use crate::rig::Machine;

const CLEAN: &str = r#"default_agent = "mine"
default_model = "local"
roles = ["developer"]

[agents.mine]
name = "My agent é"
command = "/opt/agent"
args = ["--acp"]
env = { Log = " warn" }
terminal = ["agent"]

[models.local]
provider = "ollama"
model = "qwen3-coder"

[picker]
max_entries = 1_500
"#;

fn load(contents: impl AsRef<[u8]>) -> Settings {
    Settings::load(&Machine::new().settings(contents))
}

/// The wording of each mistake in the settings, without the path that it begins with.
fn mistakes(contents: impl AsRef<[u8]>) -> Vec<String> {
    let shown = load(contents).mistakes.into_iter().map(|mistake| mistake.to_string());
    shown.map(|text| text.split_once("settings.toml, ").unwrap().1.to_owned()).collect()
}

#[test]
fn however_it_was_saved_or_typed_it_means_the_same() {
    let clean = load(CLEAN);
    assert_eq!(
        (clean.default_agent.as_deref(), clean.picker_max_entries, &clean.mistakes),
        (Some("mine"), 1500, &vec![])
    );
    assert_eq!(clean.agents["mine"].env["Log"], " warn");

    let utf16 = format!("\u{feff}{CLEAN}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let typed = CLEAN
        .replace("\"mine\"", "\" Mine \"")
        .replace("[agents.mine]", "  [ Agents.MINE ]  ")
        .replace("command = \"/opt/agent\"", "\tCommand=\"/opt/agent \" # here");
    for variant in [
        utf16,
        format!("\u{feff}{CLEAN}").into_bytes(),
        CLEAN.replace('\n', "\r\n").into(),
        typed.into(),
    ] {
        assert_eq!(load(variant), clean);
    }
}

#[test]
fn a_mistake_is_named_with_its_line_and_cause() {
    for (contents, expected) in [
        (&b"\n\n[agents.a\n"[..], "line 3: unclosed table"),
        (b"[agents.a]\r\ncommand = \"C:\\Users\\a\"", "line 2: too few unicode value digits"),
        (b"# fine\n# caf\xE9", "line 2: not valid UTF-8"),
        (b"\ndefault_agent = 'nobody'", "line 2: default_agent names “nobody”"),
        (b"\n[agents.a]\nname = 'A'", "line 2: the agent “a” needs a command"),
        (b"[agents.a]\ncomand = 'a'", "line 2: “comand” is not a setting"),
        (b"[agents.a]\ncommand = ' '", "line 2: “command” must be some text"),
        (b"[agents.qwen]\nargs = '--acp'", "line 2: “args” must be a list"),
        (b"[agents.qwen.env]\n\nDEBUG = 1", "line 3: “DEBUG” must be some text"),
        (b"[agents.qwen]\n[agents.Qwen]", "line 2: “Qwen” repeats"),
        (b"agents = 1", "line 1: “agents” must be a section"),
        (b"[picker]\nmax_entries = 0", "line 2: “max_entries” must be a whole number"),
    ] {
        let found = mistakes(contents);
        assert!(found.len() == 1 && found[0].starts_with(expected), "{expected}: {found:?}");
    }
}

#[test]
fn the_rest_of_a_file_applies_beside_its_mistakes() {
    let settings = load("colour = 1\n[agents.good]\ncommand = 'a'\n[agents.bad]\n");

    assert_eq!(settings.agents.keys().collect::<Vec<_>>(), ["good"]);
    assert_eq!(settings.mistakes.len(), 2);
}

#[tokio::test]
async fn the_app_starts_with_a_broken_file_and_leaves_it_alone() {
    let machine = Machine::new();
    let file = machine.settings("what = [");

    let survey = machine.start().await.0.list_agents(false).await.unwrap();

    assert_eq!(survey.settings_mistakes[0].code, "settings-syntax");
    assert_eq!(survey.agents.len(), 6);
    assert_eq!(fs::read(file).unwrap(), b"what = [");
}

#[tokio::test]
async fn the_doctor_reports_what_is_found_and_starts_nothing() {
    let machine = Machine::scripted(serde_json::json!({}));

    let diagnosis = doctor::examine(machine.config()).await;

    for expected in [
        format!("Data folder: {}\n", machine.root.join("data").display()),
        format!("PATH: {}\n", machine.root.join("bin").display()),
        format!("  mock      found: Mock, at {}\n", Machine::agent()),
        "  qwen      not found: Qwen Code, command qwen. To get it: npm install -g @qwen-code/qwen-code\n".into(),
        "Default agent: mock".into(),
    ] {
        assert!(diagnosis.report.contains(&expected), "{expected} in {}", diagnosis.report);
    }
    assert!(!diagnosis.settings_have_mistakes && machine.agent_log().is_empty());
}
