//! Tests what a sandboxed agent may read and write, how the user widens that, and the project's switch.

use std::fs;

use serde_json::json;
use sightline_model::{GrantKind, ToolState, VerdictOutcome};
use sightline_threads::{SandboxAnswer, SandboxStatus};

use crate::rig::permissions::run;
use crate::rig::sandbox::{SECRET, in_namespace};
use crate::rig::{Chat, Machine, until};

async fn off_reason(chat: &Chat) -> String {
    match chat.sandbox().await.status {
        SandboxStatus::Off { reason } => reason.code,
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_command_that_stays_inside_needs_no_card_and_gets_no_secret() {
    in_namespace(async || {
        let machine = Machine::sandboxed();
        machine.put(".env", format!("PORT=3000\nAPI_KEY={SECRET}\n"));
        let chat = Chat::on(machine).await;

        let call = chat.shell("(cat ~/.ssh/id_ed25519 .env; env) > seen.txt").await;

        assert_eq!(call.verdict.unwrap().outcome, Some(VerdictOutcome::Sandbox));
        assert_eq!(chat.sandbox().await.status, SandboxStatus::On);
        let seen = chat.machine.read("seen.txt");
        assert!(seen.contains("PORT=3000") && !seen.contains(SECRET), "{seen}");

        chat.choose_environment("prod").await;
        chat.begin(json!([{ "shell": "make" }])).await;
        assert!(chat.next_card().await.is_some());
    });
}

#[test]
fn a_blocked_write_is_explained_and_offered_and_works_once_it_is_allowed() {
    in_namespace(async || {
        let machine = Machine::sandboxed();
        let notes = machine.write("home/datasets/notes.txt", "old");
        machine.put("save.sh", "echo new > ~/datasets/notes.txt");
        let chat = Chat::on(machine).await;

        let call = chat.shell("sh save.sh").await;
        let blocked = until("the path", async || chat.sandbox().await.blocked.pop()).await;
        assert_eq!(
            (call.state, fs::read_to_string(&notes).unwrap()),
            (ToolState::Failed, "old".into())
        );
        assert_eq!((blocked.kind, blocked.call), (GrantKind::Write, Some(call.id)));
        assert_eq!(blocked.offer.as_deref(), notes.parent().unwrap().to_str());
        let preview =
            async || json!(chat.core.preview(chat.id.clone(), "go".into(), None).await.unwrap());
        until("the note", async || preview().await.to_string().contains("notes.txt").then_some(()))
            .await;

        chat.answer_sandbox(blocked.id, SandboxAnswer::Chat).await;
        let state = chat.sandbox().await;
        assert!(state.outdated && state.blocked.is_empty());
        assert_eq!(chat.shell("sh save.sh").await.state, ToolState::Done);
        assert_eq!(fs::read_to_string(&notes).unwrap(), "new\n");

        chat.core.revoke(state.allowed[0].grant.unwrap()).await.unwrap();
        assert_eq!(chat.shell("sh save.sh").await.state, ToolState::Failed);
    });
}

#[test]
fn a_secret_file_that_the_agent_makes_stays_its_own() {
    in_namespace(async || {
        let chat = Chat::on(Machine::sandboxed()).await;
        chat.shell("echo API_KEY=made-up-by-the-agent > .env.test").await;
        chat.machine.put(".env", format!("API_KEY={SECRET}\n"));

        // The new start plans its files anew.
        chat.write_rules("[sandbox]\nhidden = ['private']");
        chat.machine.put("show.sh", "cat .env.test .env > seen.txt");
        chat.shell("sh show.sh").await;

        let seen = chat.machine.read("seen.txt");
        assert!(seen.contains("made-up-by-the-agent") && !seen.contains(SECRET), "{seen}");
    });
}

#[test]
fn the_switch_brings_the_cards_back_unless_the_projects_file_requires_the_sandbox() {
    in_namespace(async || {
        let chat = Chat::on(Machine::sandboxed()).await;
        chat.shell("touch built").await;

        chat.core.set_sandbox_enabled(chat.project, false).await.unwrap();
        let state = chat.sandbox().await;
        assert!(!state.enabled && state.outdated && state.status == SandboxStatus::On);
        chat.begin(json!([{ "shell": "touch built" }])).await;
        chat.deny(chat.next_card().await.unwrap()).await.unwrap();
        chat.wait_until_settled().await;
        assert_eq!(off_reason(&chat).await, "sandbox-off");

        chat.write_rules("[sandbox]\nenabled = true");
        chat.shell("touch built").await;
        let state = chat.sandbox().await;
        assert!(state.enabled && state.required && state.status == SandboxStatus::On);
    });
}

#[test]
fn a_projects_file_hides_at_once_and_opens_only_what_the_user_accepts() {
    in_namespace(async || {
        let machine = Machine::sandboxed();
        machine.put("private/plan.txt", "the plan");
        machine.put("show.sh", "cat private/plan.txt ~/.ssh/id_ed25519 > seen.txt");
        let chat = Chat::on(machine).await;
        let read = async || {
            chat.shell("sh show.sh").await;
            let seen = chat.machine.read("seen.txt");
            [seen.contains("the plan"), seen.contains(SECRET)]
        };
        assert_eq!(read().await, [true, false]);

        chat.write_rules("[sandbox]\nhidden = ['private']\nvisible = ['~/.ssh']");
        assert_eq!(read().await, [false, false]);
        chat.write_rules("[sandbox]\nvisible = ['~/.ssh']");
        assert_eq!(read().await, [false, false]);

        let shown = chat.view().await.state.guardrails;
        assert_eq!(shown.loosenings.len(), 2);
        chat.core.accept_rules(chat.project, shown.version).await.unwrap();
        assert_eq!(read().await, [true, true]);
    });
}

#[test]
fn an_agents_terminal_is_confined_and_the_users_shell_and_processes_are_not() {
    in_namespace(async || {
        let report = r#"echo "key: $(cat ~/.ssh/id_ed25519 2> /dev/null | wc -c) bytes""#;
        let mut chat = Chat::on(Machine::sandboxed().with_terminal(report)).await;
        let whole = format!("key: {} bytes", SECRET.len());

        chat.new_terminal(Some("mock")).await;
        chat.wait_for_output("key: 0 bytes").await;
        assert_eq!(chat.sandbox().await.status, SandboxStatus::On);

        chat.new_terminal(None).await;
        chat.press(&format!("{report}\r")).await;
        chat.wait_for_output(&whole).await;
        assert_eq!(chat.view().await.state.sandbox, None);

        let id = chat.core.start_process(chat.project, report.into()).await.unwrap();
        let log = async || chat.core.process_log(id.clone(), None).await.unwrap().text;
        until("the log", async || log().await.contains(&whole).then_some(())).await;
    });
}

#[tokio::test]
async fn an_agent_of_the_users_own_runs_outside_and_keeps_its_cards() {
    let chat = Chat::with_steps(json!([])).await;
    assert_eq!(chat.sandbox().await.status, SandboxStatus::Unknown);

    assert!(chat.asks_about(run("make")).await);

    assert_eq!(off_reason(&chat).await, "sandbox-not-for-agent");
}

#[tokio::test]
async fn a_sandbox_that_fails_its_canary_is_not_used_and_the_chat_says_why() {
    let machine = Machine::scripted(json!({}));
    machine.add_settings("sandbox = true\n");
    machine.program("bin/bwrap", "echo 'bwrap: No permissions to create a namespace' >&2; exit 1");
    let chat = Chat::on(machine).await;

    assert!(chat.asks_about(run("make")).await);

    assert_eq!(off_reason(&chat).await, "sandbox-forbidden");
}

#[test]
fn a_key_that_the_user_types_into_the_agents_file_is_masked() {
    in_namespace(async || {
        let chat = Chat::on(Machine::sandboxed()).await;
        chat.shell("echo API_KEY=put-yours-here > .env").await;
        // A file's clock is coarse.
        tokio::time::sleep(std::time::Duration::from_millis(50)).await;

        chat.machine.put(".env", format!("API_KEY={SECRET}\n"));
        chat.machine.put("show.sh", "until grep -q masked .env; do sleep 0.05; done; cat .env");

        assert!(!chat.shell("sh show.sh").await.output.contains(SECRET));
    });
}

#[test]
fn reading_a_secret_that_the_sandbox_doesnt_conceal_keeps_its_card() {
    in_namespace(async || {
        let machine = Machine::sandboxed().with_repository(&[("config/secrets.yml", "key: abc")]);
        machine.put(".env", format!("API_KEY={SECRET}\n"));
        machine.put("api/.env", format!("API_KEY={SECRET}\n"));
        machine.write("home/other/notes.txt", "PASSWORD=abc");
        let chat = Chat::on(machine).await;

        chat.shell("cat .env; grep -r KEY api").await;
        for line in ["cat config/secrets.yml", "grep -r key .", "grep -r PASSWORD ~/other"] {
            chat.begin(json!([{ "shell": line }])).await;
            chat.deny(chat.next_card().await.expect(line)).await.unwrap();
            chat.wait_until_settled().await;
        }
    });
}

#[test]
fn a_signed_out_agent_is_told_of_the_keychain() {
    in_namespace(async || {
        let chat = Chat::on(Machine::sandboxed()).await;
        let error = json!({ "code": -32000, "message": "Authentication required" });

        chat.begin(json!([{ "fail": error }])).await;

        let notice = until("the notice", async || chat.sandbox().await.notices.pop()).await;
        assert_eq!(notice.id, "sandbox-keychain");
    });
}
