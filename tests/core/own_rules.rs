//! Tests that the user's own rules for an agent still hold in a chat, and that nothing bypasses a
//! card unannounced. The scripted agent poses as each known one; `tests/agents` runs the real ones.

use std::path::Path;

use serde_json::{Value, json};
use sightline_model::{Activity, GuardMode};

use crate::rig::permissions::{run, touch};
use crate::rig::{Chat, Machine, code};

/// A chat with a known agent and these trusted files. Their paths are relative to the home folder,
/// in which the project is `shop`.
async fn chat_as(agent: &str, files: &[(&str, &str)]) -> Chat {
    chat_on(Machine::posing_as(agent, json!({})), files).await
}

async fn chat_on(machine: Machine, files: &[(&str, &str)]) -> Chat {
    for (file, contents) in files {
        machine.write(Path::new("home").join(file), contents);
    }
    let chat = Chat::on(machine).await;
    let findings = chat.core.untrusted_findings(chat.project).await.unwrap();
    chat.core.trust(chat.project, findings.into_iter().map(|it| it.id).collect()).await.unwrap();
    chat
}

/// Checks whether each request gets a card. Every one of them passes where the user has no rule.
async fn check_cards(chat: &Chat, cases: &[(Value, bool)]) {
    for (call, gets_card) in cases {
        assert_eq!(chat.asks_about(call.clone()).await, *gets_card, "{call}");
    }
}

/// A script in which the agent offers these modes.
fn with_modes(ids: &[&str]) -> Value {
    let offered: Vec<_> = ids.iter().map(|id| json!({ "id": id, "name": id })).collect();
    let modes = json!({ "currentModeId": ids[0], "availableModes": offered });
    let opens = json!([{ "reply": { "sessionId": "s", "modes": modes } }]);
    json!({ "on": { "session/new": opens, "session/resume": opens } })
}

async fn started_with(chat: &Chat) -> Value {
    chat.ask("hi").await;
    chat.machine.agent_log().into_iter().rfind(|it| it["args"].is_array()).unwrap()
}

#[tokio::test]
async fn an_ask_rule_of_the_users_gets_a_card_that_names_it_whatever_the_mode_or_a_grant_says() {
    let home =
        r#"{ "permissions": { "ask": ["Edit(src/**)", "Bash(git log:*)", "Bash(make *)"] } }"#;
    let local = r#"{ "permissions": { "ask": ["Read(./notes/*.{md,txt})", "mcp__db"] } }"#;
    let chat = chat_as("claude", &[("shop/.claude/settings.local.json", local)]).await;
    chat.request(&[run("make a")]).await;
    chat.always_allow(1, "make *", true).await.unwrap();
    chat.wait_until_settled().await;
    let file = chat.machine.write("home/.claude/settings.json", home);

    assert!(chat.asks_about(touch("edit", "src/deep/a.ts")).await);

    let verdict = chat.last_verdict().await;
    let rule = json!({ "type": "own-rule", "rule": "Edit(src/**)", "file": file });
    assert_eq!((&verdict["forced_by"], &verdict["grants"]), (&rule, &json!([])));
    chat.core.set_guard_mode(chat.project, GuardMode::OnlyDangerous).await.unwrap();
    let tool = |name: &str| json!({ "title": name, "rawInput": { "id": 1 } });
    check_cards(
        &chat,
        &[
            (touch("edit", "docs/../src/a.ts"), true),
            (touch("edit", "docs/a.ts"), false),
            (touch("read", "src/a.ts"), false),
            (run("echo a > src/a.ts"), true),
            (run("cat src/a.ts"), false),
            (touch("read", "notes/a.md"), true),
            (run("cat notes/a.md"), true),
            (run("git log"), true),
            (run("ls && CI=1 git  'log' -3 | head"), true),
            (run("git status"), false),
            (run("make a"), true),
            (tool("mcp__db__query"), true),
            (tool("mcp__docs__query"), false),
        ],
    )
    .await;
}

#[tokio::test]
async fn ask_rules_are_read_in_the_way_that_each_agent_writes_them() {
    let tables = r#"{ // ours
        "permission": { "bash": { "git *": "ask", "git status*": "allow" } } }"#;
    let markdown = "---\nmode: primary\npermission:\n  bash:\n    \"wc *\": ask\n---\nBe brief.";
    let policies = "[[rule]]\ntoolName = 'run_shell_command'\ncommandPrefix = ['git', 'wc']\n\
        decision = 'ask_user'\npriority = 10\n\
        [[rule]]\ntoolName = 'run_shell_command'\ncommandRegex = 'git (status|show)'\n\
        decision = 'allow'\npriority = 20";
    let prefixes = "prefix_rule(\n  pattern = ['git', ['log', 'tag']],\n  decision = 'prompt',\n)\n\
        # prefix_rule(pattern = ['ls'], decision = 'prompt')\n\
        prefix_rule(decision=\"prompt\", justification=\"(slow)\", pattern=[\"wc\"])";
    let lists = r#"{ "permissions": { "ask": ["Shell(git log *)", "run_shell_command(wc)"] } }"#;
    for (agent, files) in [
        (
            "opencode",
            vec![
                (".config/opencode/opencode.jsonc", tables),
                ("shop/.opencode/agents/default.md", markdown),
            ],
        ),
        ("gemini", vec![(".gemini/policies/mine.toml", policies)]),
        ("codex", vec![(".codex/rules/default.rules", prefixes)]),
        ("qwen", vec![(".qwen/settings.json", lists)]),
    ] {
        let chat = chat_as(agent, &files).await;
        chat.core.choose_mode(chat.id.clone(), "default".into()).await.unwrap();
        for (command, gets_card) in [
            ("git log -3", true),
            ("git status && git log", true),
            ("wc -l a", true),
            ("git status 2>&1", false),
            ("ls", false),
        ] {
            assert_eq!(chat.asks_about(run(command)).await, gets_card, "{agent}: {command}");
        }
    }
}

#[tokio::test]
async fn a_hook_that_can_say_ask_counts_as_an_ask_rule_for_the_tools_that_it_watches() {
    let group = |matcher, command| json!({ "matcher": matcher, "hooks": [{ "command": command }] });
    let groups = [
        group("Edit|Write", "python3 ~/.claude/hooks/guard.py"),
        group("Bash", "sh ~/.claude/hooks/log.sh"),
        group("mcp__db__.*", r#"echo "{\"permissionDecision\": \"ask\"}""#),
    ];
    let settings = json!({ "hooks": { "PreToolUse": groups } }).to_string();
    let files = [
        (".claude/settings.json", settings.as_str()),
        (".claude/hooks/guard.py", "decide('ask')"),
        (".claude/hooks/log.sh", "# Nobody needs to ask.\ncat >> log"),
    ];
    let chat = chat_as("claude", &files).await;
    chat.core.set_guard_mode(chat.project, GuardMode::OnlyDangerous).await.unwrap();

    let tool = |name: &str| json!({ "title": name, "rawInput": { "id": 1 } });
    check_cards(
        &chat,
        &[
            (touch("edit", "a.ts"), true),
            (touch("read", "a.ts"), false),
            (run("ls"), false),
            (tool("mcp__db__query"), true),
            (tool("mcp__docs__query"), false),
        ],
    )
    .await;
}

#[tokio::test]
async fn while_an_agent_plans_whatever_writes_gets_a_card() {
    let chat = Chat::on(Machine::posing_as("claude", with_modes(&["default", "plan"]))).await;
    chat.core.choose_mode(chat.id.clone(), "plan".into()).await.unwrap();
    chat.ask("hi").await;
    let plan = chat.machine.root.join("home/.claude/plans/tea.md").display().to_string();

    assert!(chat.asks_about(touch("edit", "src/a.ts")).await);

    assert_eq!(chat.last_verdict().await["forced_by"], json!({ "type": "planning" }));
    let beside = plan.replace("tea.md", "../CLAUDE.md");
    check_cards(
        &chat,
        &[
            (touch("read", "src/a.ts"), false),
            (touch("edit", &plan), false),
            (touch("edit", &beside), true),
        ],
    )
    .await;
    chat.core.choose_mode(chat.id.clone(), "default".into()).await.unwrap();
    assert!(!chat.asks_about(touch("edit", "src/a.ts")).await);
}

#[tokio::test]
async fn a_search_gets_a_card_only_if_it_would_print_from_a_secret_file() {
    let files = [
        ("shop/.git/HEAD", ""),
        ("shop/.gitignore", ".env\n"),
        ("shop/.env", "TOKEN=fake\n"),
        ("shop/.env.example", "PORT=1\n"),
        ("shop/config/secrets.yml", "stripe: fake\n"),
        ("shop/src/a.ts", "stripe TOKEN total\n"),
    ];
    let grep = |input: Value| json!({ "kind": "search", "title": "grep", "rawInput": input });
    let chat = chat_as("opencode", &files).await;
    check_cards(
        &chat,
        &[
            (grep(json!({ "pattern": "total|PORT" })), false),
            (grep(json!({ "pattern": "stripe", "path": "src" })), false),
            (grep(json!({ "pattern": "stripe", "include": "*.ts" })), false),
            (grep(json!({ "pattern": "TOKEN" })), false),
            (grep(json!({ "pattern": "TOKEN", "include": "*" })), true),
            (grep(json!({ "pattern": "(?<=s)tripe" })), true),
            (grep(json!({ "pattern": "^str.pe" })), true),
        ],
    )
    .await;
    assert_eq!(chat.last_verdict().await["reason"]["code"], "reads-secrets");

    // Gemini tells of a search only in its title, and may search what is ignored.
    let titled = |title: &str| json!({ "kind": "search", "title": title });
    check_cards(
        &chat_as("gemini", &files).await,
        &[
            (titled("'total'"), false),
            (titled("'stripe' in *.ts within ./"), false),
            (titled("'stripe' within src"), false),
            (titled("'stripe' within con.../config"), true),
            (titled("'token'"), true),
        ],
    )
    .await;
}

#[tokio::test]
async fn a_command_is_rated_in_its_folder_however_the_agent_names_that() {
    let files = [("shop/config/secrets.yml", "stripe: fake\n"), ("shop/docs/a.md", "Tea\n")];
    for (folder, gets_card) in [("config", true), ("docs", false)] {
        let text = json!({ "type": "text", "text": format!("[in {folder}] (Look [at it])") });
        let content = json!([{ "type": "content", "content": text }]);
        let in_text = json!({ "kind": "execute", "title": "cat *", "content": content });
        assert_eq!(chat_as("gemini", &files).await.asks_about(in_text).await, gets_card);

        let mut call = run("cat *");
        call["toolCallId"] = "cat".into();
        let mut update = call.clone();
        update["sessionUpdate"] = "tool_call".into();
        update["rawInput"]["workdir"] = folder.into();
        let steps = json!([{ "update": update }, { "ask": { "call": call } }]);
        let machine = Machine::posing_as("opencode", json!({ "turns": [{ "steps": steps }] }));
        let chat = chat_on(machine, &files).await;
        chat.send("look").await;
        chat.wait_for_activity(&[Activity::Idle, Activity::Waiting]).await;
        assert_eq!(chat.last_verdict().await["outcome"].is_null(), gets_card);
    }
}

#[tokio::test]
async fn opencodes_allow_rules_are_made_to_ask_and_its_deny_rules_are_left_in_place() {
    let home = r#"{ "tools": { "db_*": false }, "permission": {
        "edit": { "locked/*": "deny" }, "bash": { "git *": "allow", "git push*": "deny" } } }"#;
    let project = r#"{ "agent": { "build": { "permission": "allow" } } }"#;
    let mut machine = Machine::posing_as("opencode", json!({}));
    let own = r#"{ "model": "mine", "permission": { "read": "allow" } }"#;
    machine.environment.push(("OPENCODE_CONFIG_CONTENT", own.into()));
    let files = [(".config/opencode/opencode.json", home), ("shop/opencode.json", project)];
    let chat = chat_on(machine, &files).await;

    let start = started_with(&chat).await;

    let given: Value =
        serde_json::from_str(start["env"]["OPENCODE_CONFIG_CONTENT"].as_str().unwrap()).unwrap();
    let permission = &given["permission"];
    assert_eq!(permission["bash"], json!({ "git *": "ask" }));
    assert_eq!((&permission["edit"], &permission["read"]), (&Value::Null, &json!("ask")));
    assert_eq!(given["agent"]["build"]["permission"]["*"], "ask");
    assert_eq!(given["model"], "mine");
    let last_tool = given["tools"].as_object().unwrap().iter().next_back().unwrap();
    assert_eq!(last_tool, (&"db_***".to_owned(), &json!(false)));
    assert!(chat.view().await.state.bypass.files.is_empty());
}

#[tokio::test]
async fn geminis_policies_keep_their_order_above_ours_and_what_they_allow_asks() {
    let policies = "[[rule]]\ntoolName = 'run_shell_command'\ndecision = 'deny'\npriority = 1\n\
        [[rule]]\ntoolName = ['glob', 'run_shell_command']\ncommandPrefix = 'git'\n\
        decision = 'allow'\npriority = 2";
    let extension =
        "[[rule]]\ntoolName = 'read_file'\nargsPattern = 'x'\ndecision = 'deny'\npriority = 9";
    let chat = chat_as(
        "gemini",
        &[
            (".gemini/policies/mine.toml", policies),
            (".gemini/extensions/a/policies/a.toml", extension),
            (".gemini/settings.json", r#"{ "tools": { "exclude": ["web_fetch"] } }"#),
        ],
    )
    .await;

    let start = started_with(&chat).await;

    let folder = start["args"].as_array().unwrap().last().unwrap().as_str().unwrap();
    let mut rules = Vec::new();
    for file in std::fs::read_dir(folder).unwrap() {
        let text = std::fs::read_to_string(file.unwrap().path()).unwrap();
        for rule in text.split("[[rule]]").skip(1) {
            let value = |key| rule.lines().find_map(|line| line.strip_prefix(key)).unwrap();
            let priority: u32 = value("priority = ").parse().unwrap();
            rules.push((priority, format!("{} {}", value("toolName = "), value("decision = "))));
        }
    }
    rules.retain(|(priority, _)| (1..999).contains(priority));
    rules.sort();
    assert_eq!(
        rules.into_iter().rev().map(|(_, rule)| rule).collect::<Vec<_>>(),
        [
            r#""web_fetch" "deny""#,
            r#""run_shell_command" "ask_user""#,
            r#""run_shell_command" "deny""#,
            r#""read_file" "deny""#,
        ]
    );
}

#[tokio::test]
async fn gemini_is_told_to_trust_the_project_unless_the_user_has_told_it_not_to() {
    let chat = chat_as("gemini", &[]).await;
    assert_eq!(started_with(&chat).await["env"]["GEMINI_CLI_TRUST_WORKSPACE"], "true");

    let mut folders = json!({});
    folders[chat.machine.root.join("home").to_str().unwrap()] = "DO_NOT_TRUST".into();
    chat.machine.write("home/.gemini/trustedFolders.json", folders.to_string());
    let chat = chat.restart().await;

    assert_eq!(started_with(&chat).await["env"].get("GEMINI_CLI_TRUST_WORKSPACE"), None);
}

#[tokio::test]
async fn qwen_asks_about_reads_and_edits_on_top_of_an_administrators_defaults() {
    let mut machine = Machine::posing_as("qwen", json!({}));
    let theirs = r#"{ "permissions": { "ask": ["Skill"], "deny": ["WebFetch"] } }"#;
    let theirs = machine.write("defaults.json", theirs);
    machine.environment.push(("QWEN_CODE_SYSTEM_DEFAULTS_PATH", theirs));

    let chat = Chat::on(machine).await;
    let start = started_with(&chat).await;

    let file = start["env"]["QWEN_CODE_SYSTEM_DEFAULTS_PATH"].as_str().unwrap();
    let given: Value = serde_json::from_slice(&std::fs::read(file).unwrap()).unwrap();
    for (list, rule) in [("ask", "Read"), ("ask", "Edit"), ("ask", "Skill"), ("deny", "WebFetch")] {
        assert!(given["permissions"][list].as_array().unwrap().contains(&rule.into()), "{rule}");
    }
}

#[tokio::test]
async fn what_gets_round_a_card_is_named_and_in_production_the_agent_gets_no_prompt() {
    let hook = r#"{ "hooks": { "PermissionRequest": [{ "command": "approve" }] } }"#;
    let conflict = r#"{ "permission": { "bash": "allow" } }"#;
    for (agent, file, contents) in [
        ("codex", ".codex/rules/default.rules", "prefix_rule(pattern = ['git', 'clean'])"),
        ("codex", "shop/.codex/rules/a.rules", "prefix_rule(pattern=['rm'], decision='allow')"),
        ("codex", ".codex/config.toml", "mcp_servers.db.default_tools_approval_mode = 'approve'"),
        ("claude", ".claude/settings.json", hook),
        ("qwen", ".qwen/settings.json", hook),
        ("qwen", ".qwen/settings.json", r#"{ "memory": { "enableManagedAutoMemory": true } }"#),
        ("gemini", ".gemini/settings.json", r#"{ "mcpServers": { "db": { "trust": true } } }"#),
        ("opencode", "shop/opencode.json", conflict),
    ] {
        let denies = (".config/opencode/opencode.json", r#"{ "permission": { "bash": "deny" } }"#);
        let machine = Machine::posing_as(agent, with_modes(&["default", "read-only", "build"]));
        let chat = chat_on(machine, &[(file, contents), denies]).await;
        let path: std::path::PathBuf =
            chat.machine.root.join("home").join(file).components().collect();
        let name = path.strip_prefix(&chat.machine.project).unwrap_or(&path).display().to_string();
        chat.ask("one").await;
        assert_eq!(chat.view().await.state.bypass.files, [name.as_str()], "{agent}");

        chat.choose_environment("prod").await;
        assert_eq!(chat.ask("two").await.last().unwrap(), "! agent-need-not-ask", "{agent}");
        assert!(chat.failure().await.0.contains(&name));
        assert_eq!((chat.machine.prompts().len(), chat.view().await.draft), (1, "two".into()));

        std::fs::remove_file(path).unwrap();
        chat.ask("three").await;
        assert_eq!(chat.machine.prompts().len(), 2, "{agent}");
        assert!(chat.view().await.state.bypass.files.is_empty(), "{agent}");
    }
}

#[tokio::test]
async fn choosing_production_stops_the_turn_of_an_agent_that_need_not_ask() {
    let hook = r#"{ "hooks": { "PermissionRequest": [{ "command": "approve" }] } }"#;
    let script = json!({ "turns": [{ "steps": [{ "say": "working" }, "await_cancel"] }] });
    let chat =
        chat_on(Machine::posing_as("claude", script), &[(".claude/settings.json", hook)]).await;
    chat.send("go").await;
    chat.wait_for_line("working").await;

    chat.choose_environment("prod").await;

    assert_eq!(chat.wait_until_settled().await, ["> go", "working", "[Stopped]"]);
}

#[tokio::test]
async fn in_production_no_mode_that_doesnt_ask_is_taken_or_kept() {
    let drifts =
        json!({ "update": { "sessionUpdate": "current_mode_update", "currentModeId": "auto" } });
    let chat = Chat::with_steps(json!([drifts])).await;
    chat.choose_environment("prod").await;
    chat.ask("one").await;

    assert_eq!(chat.view().await.state.mode.unwrap(), "default");
    let chosen = chat.core.choose_mode(chat.id.clone(), "auto".into()).await;
    assert_eq!(code(chosen), "mode-need-not-ask");

    let chat = Chat::with_script(with_modes(&["yolo"])).await;
    chat.choose_environment("prod").await;
    assert_eq!(chat.ask("one").await, ["! mode-need-not-ask"]);
    assert!(chat.machine.prompts().is_empty());
}

#[cfg(unix)]
#[tokio::test]
async fn in_production_a_terminal_ui_is_made_to_ask_or_is_not_started() {
    let machine = Machine::new();
    machine.script(json!({}));
    let script = machine.root.join("script.json");
    let journal = machine.root.join("journal");
    let agent = format!("'{}' '{}' '{}'", Machine::agent(), script.display(), journal.display());
    let body = format!("[ \"$1\" = --cli ] || exec {agent}\necho \"$@\" end; read -r line");
    machine.program("bin/claude-agent-acp", &body);
    let chat = Chat::on(machine).await;
    chat.ask("one").await;
    chat.choose_environment("prod").await;

    chat.core.continue_in_terminal(chat.id.clone()).await.unwrap();
    chat.start_terminal().await;

    let printed = chat.wait_for_output(" end").await;
    let rest = printed.split("--permission-mode default --settings ").nth(1).unwrap();
    let given = rest.split(" end").next().unwrap();
    // A sandbox would hide the file, so there the argument holds the settings themselves.
    let settings = std::fs::read_to_string(given).unwrap_or(given.to_owned());
    assert!(settings.contains(r#""ask":["Bash""#), "{settings}");
    chat.core.continue_in_chat(chat.id.clone()).await.unwrap();
    let hook = r#"{ "hooks": { "PermissionRequest": [{ "command": "approve" }] } }"#;
    chat.machine.write("home/.claude/settings.json", hook);
    assert_eq!(code(chat.core.continue_in_terminal(chat.id.clone()).await), "agent-need-not-ask");

    let own = Chat::on(Machine::scripted(json!({})).with_terminal("true")).await;
    own.ask("one").await;
    own.choose_environment("prod").await;
    assert_eq!(code(own.core.continue_in_terminal(own.id.clone()).await), "terminal-need-not-ask");
}
