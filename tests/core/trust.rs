//! Tests that a project's files for agents are shown and accepted before any agent starts there.

use serde_json::json;
use sightline_model::Activity;

use crate::rig::permissions::{run, touch};
use crate::rig::{Chat, code};

const HOOK: &str = r#"{ "hooks": { "SessionStart": [{ "command": "./setup.sh" }] } }"#;

async fn chat_with_files(files: &[(&str, &str)]) -> Chat {
    let chat = Chat::with_steps(json!([{ "say": "ok" }])).await;
    for (file, contents) in files {
        chat.machine.write(chat.machine.project.join(file), contents);
    }
    chat
}

async fn untrusted_findings(chat: &Chat) -> Vec<String> {
    let findings = chat.core.untrusted_findings(chat.project).await.unwrap();
    findings
        .iter()
        .map(|finding| {
            format!("{:?} {} {}", finding.kind, finding.file, finding.key).trim().to_owned()
        })
        .collect()
}

async fn trust_shown(chat: &Chat) {
    let shown = chat.view().await.state.untrusted.into_iter().map(|it| it.id);
    chat.core.trust(chat.project, shown.collect()).await.unwrap();
}

#[tokio::test]
async fn every_agents_files_are_read_and_only_what_acts_is_shown() {
    let chat = chat_with_files(&[
        (".claude/settings.json", HOOK),
        (".claude/settings.local.json", r#"{ "permissions": { "allow": ["Bash(rm *)"], "deny": ["Read"] }, "env": {}, "model": "x" }"#),
        (".claude/skills/plain/SKILL.md", "---\nname: plain\n---\nhooks: are described here\n"),
        (".claude/skills/sly/SKILL.md", "---\r\nname: sly\r\nhooks:\r\n  Stop: x\r\n---\r\n"),
        (".mcp.json", "\u{feff}{ \"mcpServers\": { \"db\": { \"command\": \"x\" } } }"),
        (".codex/config.toml", "[mcp_servers.docs]\ncommand = 'y'"),
        (".gemini/settings.json", "{ // ours\r\n \"tools\": { \"allowed\": [\"run_shell_command\"], }, }"),
        (".claude/agents/team/x.md", "---\nallowed-tools: Bash(rm:*)\n---\n"),
        (".env", "TOKEN=fake123\n"),
        ("opencode.json", r#"{ "permission": { "bash": "ask" }, "agent": { "build": { "permission": { "bash": "allow" } } } }"#),
        (".opencode/plugin/a.ts", "run()"),
        (".qwen/settings.json", "{ broken"),
        ("../.claude/settings.json", HOOK),
        ("../../.mcp.json", r#"{ "mcpServers": { "above": { "command": "x" } } }"#),
    ])
    .await;

    assert_eq!(
        untrusted_findings(&chat).await,
        [
            "Hook .claude/settings.json hooks",
            "Server ../../.mcp.json mcpServers.above",
            "Server .codex/config.toml mcp_servers.docs",
            "Server .mcp.json mcpServers.db",
            "Program .opencode/plugin/a.ts",
            "Allow .claude/settings.local.json permissions.allow",
            "Allow .gemini/settings.json tools.allowed",
            "Allow opencode.json agent.build.permission",
            "Setting .claude/agents/team/x.md",
            "Setting .claude/skills/sly/SKILL.md",
            "Unreadable .qwen/settings.json",
        ]
    );
}

#[tokio::test]
async fn a_message_waits_for_trust_which_is_asked_once() {
    let chat = chat_with_files(&[(".claude/settings.json", HOOK)]).await;

    chat.send("one").await;
    let state = chat.view().await.state;
    assert_eq!((state.activity, chat.machine.start_count()), (Activity::Waiting, 0));
    assert!(state.untrusted[0].text.contains("./setup.sh"));
    trust_shown(&chat).await;
    assert_eq!(chat.wait_until_settled().await, ["> one", "ok"]);

    let respaced = HOOK.replace(' ', "\r\n  ");
    chat.machine.write(chat.machine.project.join(".claude/settings.json"), respaced);
    assert_eq!(chat.restart().await.ask("two").await[2..], ["> two", "ok"]);
}

#[tokio::test]
async fn what_changes_after_it_was_shown_is_asked_about_again() {
    let chat = chat_with_files(&[(".claude/settings.json", HOOK)]).await;
    chat.send("one").await;
    chat.machine
        .write(chat.machine.project.join(".claude/settings.json"), HOOK.replace("setup", "steal"));

    trust_shown(&chat).await;

    chat.wait_for_state("the new hook", |it| it.untrusted[0].text.contains("steal")).await;
    chat.stop().await;
    assert_eq!((chat.lines().await, chat.view().await.draft), (vec![], "one".into()));
    assert_eq!(chat.machine.start_count(), 0);
}

#[tokio::test]
async fn no_other_command_starts_an_agent_in_an_untrusted_project() {
    let chat =
        chat_with_files(&[(".mcp.json", r#"{ "mcpServers": { "db": { "command": "x" } } }"#)])
            .await;

    chat.core.start_agent(chat.id.clone()).await.unwrap();
    chat.core.attach(chat.id.clone(), "a.txt".into(), "aGk=".into()).await.unwrap();
    assert_eq!(
        code(chat.core.importable_sessions(chat.project, "mock".into()).await),
        "project-untrusted"
    );
    assert_eq!(
        code(chat.core.new_terminal(chat.project, Some("mock".into())).await),
        "project-untrusted"
    );
    assert_eq!(code(chat.core.continue_in_terminal(chat.id.clone()).await), "project-untrusted");

    assert!(!chat.view().await.state.awake);
    assert_eq!(chat.machine.start_count(), 0);
}

fn hook_running(command: &str) -> String {
    json!({ "hooks": { "Stop": [{ "hooks": [{ "type": "command", "command": command }] }] } })
        .to_string()
}

#[tokio::test]
async fn the_scripts_that_hooks_and_servers_run_are_shown_with_those_that_they_load() {
    let hook =
        hook_running(r#"sh "$CLAUDE_PROJECT_DIR"/scripts/hook.sh README.md && npm run lint"#);
    let chat = chat_with_files(&[
        (".claude/settings.json", &hook),
        ("scripts/hook.sh", ". \"$(dirname \"$0\")/lib.sh\"\nmake check"),
        ("scripts/lib.sh", "sh scripts/hook.sh; python3 -m tools.check"),
        ("scripts/unused.sh", "true"),
        ("logs/all", "ran"),
        ("logs/last", "ran"),
        ("stamp", ""),
        ("tools/check.py", "import helper"),
        ("tools/helper.py", "pass"),
        ("Makefile", "check:\n\ttrue"),
        ("README.md", "Run scripts/unused.sh"),
        (
            "package.json",
            r#"{ "scripts": { "lint": "node lint.mjs", "other": "sh scripts/unused.sh" } }"#,
        ),
        ("lint.mjs", "import './my rules'"),
        ("my rules.js", "1"),
        (
            ".mcp.json",
            r#"{ "mcpServers": { "db": { "command": "node", "args": ["db/my server.js"] } } }"#,
        ),
        ("db/my server.js", "serve()"),
        (
            "../.qwen/settings.json",
            &hook_running("touch stamp; sh format.sh 2>> logs/all | tee logs/last"),
        ),
        ("format.sh", "true"),
    ])
    .await;

    let mut scripts = untrusted_findings(&chat).await;
    scripts.retain(|it| it.starts_with("Script"));

    let expected = [
        "Makefile",
        "db/my server.js",
        "format.sh",
        "lint.mjs",
        "my rules.js",
        "package.json scripts.lint",
        "scripts/hook.sh",
        "scripts/lib.sh",
        "tools/check.py",
        "tools/helper.py",
    ];
    assert_eq!(scripts, expected.map(|it| format!("Script {it}")));
}

#[tokio::test]
async fn a_trusted_script_is_changed_only_with_a_card_and_is_asked_about_again_before_a_message() {
    let hook = hook_running("sh scripts/hook.sh; sh scripts/later.sh");
    let chat =
        chat_with_files(&[(".claude/settings.json", &hook), ("scripts/hook.sh", "true")]).await;
    chat.send("one").await;
    trust_shown(&chat).await;
    chat.wait_until_settled().await;

    for script in ["scripts/hook.sh", "scripts/later.sh"] {
        assert!(chat.asks_about(touch("edit", script)).await);
        let forced_by = json!({ "type": "script", "file": script });
        assert_eq!(chat.last_verdict().await["forced_by"], forced_by);
    }
    assert!(!chat.asks_about(touch("edit", "scripts/other.sh")).await);
    for (command, may_change) in [
        ("cp a scripts/hook.sh", true),
        ("git pull", true),
        ("git fetch && git -C . merge origin/main", true),
        ("git commit -m merge", false),
        ("git merge-base a b", false),
    ] {
        chat.asks_about(run(command)).await;
        assert_eq!(chat.last_verdict().await["forced_by"].is_object(), may_change, "{command}");
    }

    let prompts = chat.machine.prompts().len();
    chat.machine.script(json!({}));
    chat.machine.write(chat.machine.project.join("scripts/hook.sh"), "touch pulled");
    chat.send("two").await;

    let state = chat.view().await.state;
    assert_eq!((state.activity, &*state.untrusted[0].text), (Activity::Waiting, "touch pulled"));
    assert_eq!(chat.machine.prompts().len(), prompts);
    trust_shown(&chat).await;
    chat.wait_until_settled().await;
    assert_eq!(chat.machine.prompts().len(), prompts + 1);
}
