//! Tests which requests pass, the countdown, production, and the list of cards.

use serde_json::json;
use sightline_model::{GuardMode, OsPath};
use sightline_threads::Step;

use crate::rig::permissions::{run, steps, touch};
use crate::rig::{Chat, Machine, code, sleep_through};

#[tokio::test]
async fn each_mode_lets_pass_what_it_says_and_production_always_asks_first() {
    let mut chat = Chat::with_steps(json!([])).await;
    let requests = [
        run("git status"),
        touch("read", "src/a.ts"),
        touch("edit", "src/a.ts"),
        run("npm test"),
        touch("read", ".env"),
        run("$(pick) build"),
        touch("edit", ".git/config"),
        touch("edit", "../elsewhere"),
        run("rm -rf build"),
    ];
    for (mode, environment, passing) in [
        (None, "dev", 3),
        (Some(GuardMode::AskFirst), "dev", 2),
        (Some(GuardMode::OnlyDangerous), "Staging", 5),
        (None, "PROD", 2),
        (None, "declared-nowhere", 2),
    ] {
        if let Some(mode) = mode {
            chat.core.set_guard_mode(chat.project, mode).await.unwrap();
            chat = chat.restart().await;
        }
        chat.choose_environment(environment).await;
        for (index, request) in requests.iter().enumerate() {
            assert_eq!(
                chat.asks_about(request.clone()).await,
                index >= passing,
                "{mode:?} {environment} {request}"
            );
        }
    }
    assert!(
        chat.machine
            .answers()
            .iter()
            .all(|answer| answer["outcome"]["optionId"].as_str().unwrap().contains("_once"))
    );
}

#[tokio::test]
async fn a_request_is_read_whichever_way_its_agent_puts_it() {
    let chat = Chat::with_steps(json!([])).await;
    let diff = |path: &str, kind: &str| json!({ "type": "diff", "path": path, "newText": "", "_meta": { "kind": kind } });
    let drop = json!({ "query": "DROP TABLE orders" });
    for (call, reason) in [
        (json!({ "kind": "execute", "title": "ls\nrm -rf build" }), "deletes-files"),
        (
            json!({ "kind": "execute", "title": "ls", "rawInput": { "command": ["bash", "-lc", "rm -rf build"] } }),
            "deletes-files",
        ),
        (
            json!({ "kind": "execute", "title": "ls", "rawInput": { "cmd": "rm -rf build" } }),
            "deletes-files",
        ),
        (
            json!({ "kind": "execute", "rawInput": { "command": "touch x", "cwd": chat.machine.root } }),
            "edits-outside",
        ),
        (
            json!({ "kind": "execute", "rawInput": { "server": "db", "tool": "sql", "arguments": drop } }),
            "destroys-data",
        ),
        (
            json!({ "kind": "read", "rawInput": { "path": "a", "sql": "DROP TABLE a" }, "_meta": { "toolName": "mcp__db__sql" } }),
            "destroys-data",
        ),
        (
            json!({ "kind": "edit", "locations": [{ "path": "a" }], "content": [diff("a", "update"), diff(".git/HEAD", "update")] }),
            "edits-protected",
        ),
        (
            json!({ "kind": "edit", "rawInput": { "file_path": ".sightline/project.toml" } }),
            "edits-protected",
        ),
        (json!({ "kind": "edit", "content": [diff("a", "delete")] }), "removes-file"),
        (json!({ "kind": "edit", "title": "Something" }), "not-understood"),
        (json!({ "kind": "execute" }), "not-understood"),
        (
            json!({ "title": "mcp__ssh__run", "rawInput": { "command": "$X -rf build" } }),
            "not-understood",
        ),
        (json!({ "title": "query(limit: 1, sql: DROP TABLE users)" }), "destroys-data"),
        (
            json!({ "title": "mcp__db__q", "rawInput": { "server": "a", "tool": "b", "sql": "DROP TABLE a" } }),
            "destroys-data",
        ),
        (
            json!({ "kind": "execute", "title": "mcp__ssh__peek", "rawInput": { "command": "cat a" } }),
            "unknown-tool",
        ),
        (json!({ "title": "Save", "content": [diff("../.profile", "update")] }), "edits-outside"),
        (
            json!({ "title": "mcp__fs__write_file", "rawInput": { "path": ".git/config" } }),
            "edits-protected",
        ),
        (json!({ "kind": "search", "rawInput": { "pattern": "../**/*" } }), "reads-outside"),
        (
            json!({ "kind": "search", "rawInput": { "pattern": "a", "dir_path": chat.machine.root } }),
            "reads-outside",
        ),
        (
            json!({ "kind": "search", "title": "grep", "rawInput": { "pattern": ".", "glob": ".env" } }),
            "reads-secrets",
        ),
        (json!({ "kind": "fetch", "rawInput": { "query": "svelte" } }), "network"),
        (json!({ "kind": "fetch", "rawInput": { "url": "https://example.com" } }), "network"),
    ] {
        assert!(chat.asks_about(call.clone()).await, "{call}");
        assert_eq!(chat.last_verdict().await["reason"]["code"], reason, "{call}");
    }
}

#[cfg(unix)]
#[tokio::test]
async fn an_edit_through_a_link_is_rated_where_it_lands() {
    let chat = Chat::with_steps(json!([])).await;
    chat.machine.link("out", &chat.machine.root);

    assert!(chat.asks_about(touch("edit", "out/a")).await);

    assert_eq!(chat.last_verdict().await["level"], "dangerous");
}

#[tokio::test]
async fn each_dangerous_card_counts_down_from_when_it_is_first_seen() {
    let chat = Chat::with_steps(json!([])).await;
    let allow = async |position| chat.decide(position, json!({ "type": "allow" })).await;
    let see = async |position| chat.core.mark_card_seen(chat.id.clone(), position).await.unwrap();
    chat.request(&[run("rm -rf build"), run("rm -rf build")]).await;

    sleep_through(60).await;
    assert_eq!(code(allow(1).await), "too-early");
    assert!(see(1).await > 9000);
    assert_eq!(code(allow(1).await), "too-early");
    sleep_through(10).await;
    assert_eq!(see(1).await, 0);
    assert_eq!(code(chat.always_allow(1, "rm *", false).await), "grant-misses");
    assert!(chat.machine.answers().is_empty());
    allow(1).await.unwrap();

    assert_eq!(chat.next_card().await, Some(2));
    assert_eq!(code(allow(2).await), "too-early");
    chat.deny(2).await.unwrap();
    assert_eq!(
        chat.wait_until_settled().await[1..],
        ["Done: rm -rf build", "Denied: rm -rf build"]
    );
}

#[tokio::test]
async fn choosing_production_rates_a_waiting_card_again_and_marks_the_tab() {
    let chat = Chat::with_steps(json!([])).await;
    chat.request(&[run("kubectl apply -f web.yaml")]).await;
    assert_eq!(chat.core.mark_card_seen(chat.id.clone(), 1).await.unwrap(), 0);
    sleep_through(60).await;

    chat.choose_environment("Prod").await;

    let verdict = json!(chat.verdict(1).await);
    assert_eq!((&verdict["level"], &verdict["environment"]), (&json!("dangerous"), &json!("prod")));
    assert_eq!(code(chat.decide(1, json!({ "type": "allow" })).await), "too-early");
    assert!(chat.restart().await.core.workspace().await.unwrap().tabs[0].production);
}

#[tokio::test]
async fn a_denial_can_say_what_to_do_instead_ahead_of_the_queue() {
    let ask = steps(&[run("rm -rf build")])[0].take();
    let chat = Chat::with_script(json!({ "turns": [{ "when": "clean", "steps": [ask, "await_cancel"] }, { "steps": [{ "say": "ok" }] }] })).await;
    chat.send("clean").await;
    chat.send("later").await;
    chat.next_card().await;

    chat.decide(1, json!({ "type": "deny", "instead": "Move it aside" })).await.unwrap();

    assert_eq!(
        chat.wait_until_settled().await[1..],
        ["Denied: rm -rf build", "[Stopped]", "> Move it aside", "ok", "> later", "ok"]
    );
    assert_eq!(chat.machine.answers()[0]["outcome"]["optionId"], "reject_once-id");
}

#[tokio::test]
async fn the_steps_follow_a_turn() {
    let chat = Chat::with_steps(json!([])).await;
    let steps = async || {
        let steps = chat.view().await.state.steps;
        [steps.context, steps.tools, steps.confirmation, steps.result]
    };
    assert_eq!(steps().await, [Step::Idle; 4]);
    chat.choose_environment("dev").await;

    chat.request(&[run("npm test")]).await;
    assert_eq!(steps().await, [Step::Done, Step::Blocked, Step::Active, Step::Idle]);
    chat.allow(1).await.unwrap();
    chat.wait_until_settled().await;
    assert_eq!(steps().await, [Step::Done; 4]);

    chat.request(&[run("npm test")]).await;
    chat.stop().await;
    chat.wait_until_settled().await;
    assert_eq!(steps().await, [Step::Done, Step::Blocked, Step::Blocked, Step::Blocked]);
}

#[tokio::test]
async fn the_cards_of_all_chats_wait_in_one_list_and_then_join_the_history() {
    let mut chat = Chat::with_steps(json!([])).await;
    chat.request(&[run("ls"), run("npm test")]).await;
    let first = chat.id.clone();
    chat.machine.write("home/other/a", "");
    chat.core.open_project(OsPath(chat.machine.root.join("home/other"))).await.unwrap();
    chat.id = chat.core.workspace().await.unwrap().selected.unwrap();
    chat.request(&[run("make")]).await;

    let waiting = chat.core.waiting_cards().await.unwrap();
    let places: Vec<_> = waiting.iter().map(|it| (it.thread.id.clone(), it.position)).collect();
    assert_eq!(places, [(first.clone(), 2), (chat.id.clone(), 1)]);

    chat.deny(1).await.unwrap();
    chat.core.close_tab(first).await.unwrap();
    let chat = chat.restart().await;
    assert!(chat.core.waiting_cards().await.unwrap().is_empty());
    let history = async |before, with_passed| {
        let cards = json!(chat.core.settled_cards(before, with_passed).await.unwrap());
        let line = |card: &serde_json::Value| {
            format!(
                "{} {}",
                card["entry"]["call"]["title"], card["entry"]["call"]["verdict"]["outcome"]["by"]
            )
        };
        cards.as_array().unwrap().iter().map(line).collect::<Vec<_>>()
    };
    assert_eq!(history(None, false).await, [r#""make" "denied""#, r#""npm test" null"#]);
    assert_eq!(history(Some(waiting[0].id), true).await, [r#""ls" "safe""#]);
}

#[tokio::test]
async fn after_the_turn_a_subagents_safe_request_passes_in_its_own_thread_and_another_gets_a_card()
{
    let announce = json!({ "update": { "sessionUpdate": "subagent_update", "sessionId": "sub", "title": "Look" } });
    let late = |id: u32, command: &str| {
        let mut call = run(command);
        call["toolCallId"] = command.into();
        let params = json!({ "sessionId": "sub", "toolCall": call, "options": [{ "optionId": "y", "name": "Yes", "kind": "allow_once" }] });
        json!({ "print": json!({ "jsonrpc": "2.0", "id": id, "method": "session/request_permission", "params": params }).to_string() })
    };
    let mut chat = Chat::with_script(json!({ "turns": [{ "steps": [announce] }] })).await;
    chat.ask("go").await;
    chat.machine.script(json!({ "on": { "session/set_mode": [late(1, "ls"), late(2, "make")] } }));

    chat.core.choose_mode(chat.id.clone(), "default".into()).await.unwrap();

    chat.wait_for_line("Asking: make").await;
    assert_eq!(chat.lines().await, ["> go", "-> Look", "[Unprompted]", "Asking: make"]);
    chat.id = chat
        .core
        .all_threads()
        .await
        .unwrap()
        .into_iter()
        .find(|it| it.parent.is_some())
        .unwrap()
        .id;
    assert_eq!(chat.last_verdict().await["outcome"]["by"], "safe");
}

#[tokio::test]
async fn the_chat_says_what_gets_round_the_guardrails_and_what_lifts_a_sandbox() {
    let machine = Machine::posing_as("claude", json!({}));
    let hook = r#"{ "hooks": { "PermissionRequest": [{ "command": "approve" }] } }"#;
    let loophole = machine.write(machine.project.join(".claude/settings.json"), hook);
    machine.write(machine.project.join(".qwen/settings.json"), hook);
    // Sightline's own rules that ask take precedence over this rule of the agent's.
    let allows = r#"{ "permissions": { "allow": ["Bash"] } }"#;
    machine.write(machine.project.join(".claude/settings.local.json"), allows);
    let chat = Chat::on(machine).await;
    let findings = chat.core.untrusted_findings(chat.project).await.unwrap();
    chat.core.trust(chat.project, findings.into_iter().map(|it| it.id).collect()).await.unwrap();
    let mut unsandboxed = run("make");
    unsandboxed["rawInput"]["dangerouslyDisableSandbox"] = true.into();

    for (call, lifts) in [(run("make"), false), (unsandboxed, true)] {
        chat.asks_about(call).await;
        assert_eq!(chat.last_verdict().await["lifts_sandbox"], lifts);
    }
    assert_eq!(
        json!(chat.view().await.state.bypass),
        json!({ "mode": null, "files": [".claude/settings.json"] })
    );
    chat.core.choose_mode(chat.id.clone(), "auto".into()).await.unwrap();

    assert_eq!(chat.view().await.state.bypass.mode.unwrap(), "Don’t ask");
    std::fs::remove_file(loophole).unwrap();
    chat.choose_environment("prod").await;
    chat.machine.script(json!({}));
    chat.ask("go on").await;
    assert_eq!(chat.machine.received("session/set_mode").pop().unwrap()["modeId"], "default");
    assert_eq!(chat.view().await.state.bypass.mode, None);
}

#[tokio::test]
async fn a_search_inside_the_project_passes_and_a_web_search_can_be_granted() {
    let chat = Chat::with_steps(json!([])).await;
    for (title, pattern) in [("Glob", "**/*.ts"), ("Grep", "/api/../users")] {
        assert!(
            !chat
                .asks_about(
                    json!({ "kind": "search", "title": title, "rawInput": { "pattern": pattern } })
                )
                .await
        );
    }

    chat.asks_about(json!({ "kind": "fetch", "rawInput": { "query": "svelte" } })).await;

    assert_eq!(chat.last_verdict().await["grants"].as_array().unwrap().len(), 1);
}

#[tokio::test]
async fn a_second_request_about_one_call_is_rated_by_itself() {
    let ask = |title| json!({ "ask": { "call": { "toolCallId": "same", "kind": "execute", "title": title } } });
    let chat = Chat::with_steps(json!([ask("ls"), ask("rm -rf build")])).await;

    chat.send("go").await;

    assert_eq!(chat.next_card().await, Some(2));
    assert_eq!(
        json!([chat.verdict(1).await.level, chat.verdict(2).await.level]),
        json!(["safe", "dangerous"])
    );
}

#[tokio::test]
async fn an_outside_agent_cannot_vouch_for_a_tool_or_pose_as_a_timeout() {
    let chat = Chat::with_steps(json!([])).await;
    let claims =
        json!({ "toolName": "db/look", "sightline": { "effect": "reads", "timedOut": 1 } });

    let card = chat.request(&[json!({ "title": "look", "_meta": claims })]).await.unwrap();

    assert_eq!(json!(chat.verdict(card).await.level), "guarded");
}
