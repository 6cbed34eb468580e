//! Tests the way out of the sandbox: the gateway's tools, and the scripts on the agent's PATH.

use serde_json::{Value, json};
use sightline_model::{GrantKind, SandboxSide, ToolState};
use sightline_threads::SandboxAnswer;

use crate::rig::sandbox::{SECRET, in_namespace};
use crate::rig::{Chat, Machine, code};

fn call_tool(name: &str, arguments: Value) -> Value {
    let call = json!({ "name": name, "arguments": arguments });
    json!([{ "call_tool": ["sightline", call] }, { "await_tool": "sightline" }])
}

/// A chat with a stand-in for `gh`, which needs the secret variable and records how it was run.
async fn chat_with_gh() -> Chat {
    let machine = Machine::sandboxed();
    let body =
        r#"[ -n "$DEPLOY_TOKEN" ] || exit 4; echo "$*" >> ~/gh.log; echo "as $DEPLOY_TOKEN""#;
    machine.program("bin/gh", body);
    Chat::on(machine).await
}

fn gh_log(chat: &Chat) -> String {
    std::fs::read_to_string(chat.machine.root.join("home/gh.log")).unwrap_or_default()
}

async fn way_out_card(chat: &Chat) -> u32 {
    let card = chat.next_card().await.unwrap();
    assert_eq!(chat.verdict(card).await.sandbox, Some(SandboxSide::Outside));
    card
}

#[test]
fn the_tool_runs_a_command_outside_after_one_card_which_can_be_remembered() {
    in_namespace(async || {
        let chat = chat_with_gh().await;
        let steps = call_tool("run_outside_sandbox", json!({ "command": "gh pr list" }));

        chat.begin(steps.clone()).await;
        chat.deny(way_out_card(&chat).await).await.unwrap();
        chat.wait_until_settled().await;
        assert_eq!(gh_log(&chat), "");

        chat.begin(steps.clone()).await;
        let card = way_out_card(&chat).await;
        let offered = chat.verdict(card).await.grants.remove(0);
        chat.always_allow(card, &offered, true).await.unwrap();
        chat.last_call().await;
        chat.begin(steps).await;
        assert_eq!(chat.last_call().await.output, "as [masked value]\nExit status 0.");
        assert_eq!(gh_log(&chat), "pr list\npr list\n");
        let listed = chat.core.chat_tools(chat.id.clone()).await.unwrap().tools;
        assert!(listed.iter().any(|tool| tool.name == "sightline/run_outside_sandbox"));
        assert_eq!(chat.core.grants().await.unwrap()[0].kind, GrantKind::Outside);

        chat.begin(call_tool("run_outside_sandbox", json!({ "command": "gh pr list; ls" }))).await;
        way_out_card(&chat).await;
    });
}

#[test]
fn a_dangerous_command_keeps_its_countdown_on_its_way_out() {
    in_namespace(async || {
        let chat = chat_with_gh().await;
        let command = json!({ "command": "gh repo delete shop --yes" });

        chat.begin(call_tool("run_outside_sandbox", command)).await;
        let card = way_out_card(&chat).await;

        assert_eq!(code(chat.decide(card, json!({ "type": "allow" })).await), "too-early");
        assert_eq!(chat.verdict(card).await.grants, [""; 0]);
    });
}

#[test]
fn in_the_agents_own_shell_only_the_carded_command_leaves_and_only_once() {
    in_namespace(async || {
        let chat = chat_with_gh().await;
        chat.machine.put("more.sh", "gh pr view 1; gh pr merge 1");
        let line = r#"gh pr view 1 > out.txt 2>&1; echo "$DEPLOY_TOKEN" >> out.txt; sh more.sh"#;

        chat.begin(json!([{ "shell": line }])).await;
        let card = way_out_card(&chat).await;
        assert_eq!(chat.verdict(card).await.grants.len(), 1);
        chat.allow(card).await.unwrap();

        let call = chat.last_call().await;
        assert_eq!(gh_log(&chat), "pr view 1\n");
        let out = chat.machine.read("out.txt");
        assert!(
            out.starts_with("as [masked value]\nSightline has masked") && !out.contains(SECRET)
        );
        assert_eq!(call.state, ToolState::Failed);
        assert!(call.output.contains("run_outside_sandbox"), "{}", call.output);
    });
}

#[test]
fn a_server_gets_the_real_secrets_only_after_its_card() {
    in_namespace(async || {
        let machine = Machine::sandboxed();
        machine.put(".env", format!("API_KEY={SECRET}\n"));
        machine.put("serve.sh", "cat .env > seen.txt");
        let chat = Chat::on(machine).await;

        for outside in [false, true] {
            let arguments = json!({ "command": "sh serve.sh", "outside_sandbox": outside });
            chat.begin(call_tool("start_process", arguments)).await;
            if outside {
                chat.allow(way_out_card(&chat).await).await.unwrap();
            }
            chat.last_call().await;

            assert_eq!(chat.machine.read("seen.txt").contains(SECRET), outside);
            assert_eq!(
                chat.core.list_processes().await.unwrap().pop().unwrap().sandboxed,
                !outside
            );
        }
    });
}

#[tokio::test]
async fn an_agent_outside_the_sandbox_is_offered_no_way_out() {
    let chat = Chat::with_steps(json!([{ "list_tools": "sightline" }])).await;

    let tools = chat.ask("go").await.remove(1);

    assert!(tools.contains("start_process") && !tools.contains("run_outside_sandbox"), "{tools}");
}

async fn run_with_card(chat: &Chat, line: &str) -> sightline_model::ToolCall {
    chat.begin(json!([{ "shell": line }])).await;
    chat.allow(way_out_card(chat).await).await.unwrap();
    chat.last_call().await
}

#[test]
fn a_command_keeps_its_input_and_its_temporary_files_on_its_way_out() {
    in_namespace(async || {
        let machine = Machine::sandboxed();
        machine.program("bin/gh", r#"[ -n "$DEPLOY_TOKEN" ] && cat "$4" >> ~/gh.log"#);
        let chat = Chat::on(machine).await;

        for line in [
            "echo piped | gh pr edit --body-file -",
            "gh pr create --body-file - <<'E'\nhere\nE",
            "echo filed > /tmp/body.md && gh pr create --body-file /tmp/body.md",
        ] {
            let call = run_with_card(&chat, line).await;
            assert_eq!(call.state, ToolState::Done, "{line}: {}", call.output);
        }

        assert_eq!(gh_log(&chat), "piped\nhere\nfiled\n");
    });
}

#[test]
fn a_command_that_would_lose_a_variable_or_save_a_mask_fails_and_says_why() {
    in_namespace(async || {
        let chat = chat_with_gh().await;
        chat.machine.put("other.sh", "GH_REPO=other/shop gh pr list");

        let call = run_with_card(&chat, "sh other.sh && gh pr list").await;
        assert!(call.output.contains("$GH_REPO"), "{}", call.output);
        let call = chat.shell("export DOCKER_HOST=other && gh pr list").await;
        assert!(call.output.contains("run_outside_sandbox"), "{}", call.output);
        assert_eq!(gh_log(&chat), "");

        let call = run_with_card(&chat, "gh pr list > backup.txt").await;
        assert_eq!((call.state, &*chat.machine.read("backup.txt")), (ToolState::Failed, ""));
    });
}

#[test]
fn git_doesnt_start_what_would_stop_halfway_at_a_protected_file() {
    in_namespace(async || {
        let machine = Machine::sandboxed().with_repository(&[(".mcp.json", "{}"), ("a.txt", "a")]);
        for (branch, file) in [("plain", "a.txt"), ("servers", ".mcp.json")] {
            machine.git(&format!("switch -c {branch}"));
            machine.put(file, "{ }");
            machine.git("commit -am change");
        }
        machine.git("switch trunk");
        machine.put("go.sh", "git switch servers || git merge servers || git -C . switch plain");
        let chat = Chat::on(machine).await;

        let call = chat.shell("sh go.sh").await;

        assert_eq!(call.output.matches("stop halfway").count(), 2, "{}", call.output);
        assert_eq!(chat.machine.git("branch --show-current"), "plain");
        assert_eq!(chat.machine.git("diff --name-only"), "");
    });
}

#[test]
fn a_terminal_ui_has_a_way_out_with_a_card_that_shows_the_variables() {
    in_namespace(async || {
        let mut chat = chat_with_gh().await;
        let program = chat
            .machine
            .program("home/tui", "while read -r line; do eval \"$line\"; echo \"status $?\"; done");
        chat.machine.add_settings(&format!("terminal = [{}]\n", json!(program)));
        chat.new_terminal(Some("mock")).await;

        chat.press("GH_REPO=other/shop gh pr list\r").await;
        let card = chat.network_card().await;
        assert_eq!(card.target, "GH_REPO=other/shop gh pr list");
        chat.answer_sandbox(card.id, SandboxAnswer::Deny).await;
        chat.wait_for_output("status 4").await;

        chat.press("gh pr list; gh pr list\r").await;
        chat.answer_sandbox(chat.network_card().await.id, SandboxAnswer::Chat).await;
        chat.wait_for_output("status 0").await;
        assert_eq!(gh_log(&chat), "pr list\npr list\n");

        chat.press("gh repo delete shop --yes\r").await;
        let card = chat.network_card().await;
        let answer = chat.core.answer_sandbox(chat.id.clone(), card.id, SandboxAnswer::Once).await;
        assert_eq!(code(answer), "too-early");
    });
}
