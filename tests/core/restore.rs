//! Tests stored tabs that can't be trusted, and the pruning of their records.

use std::fs;

use serde_json::json;
use sightline_model::{Activity, OsPath};

use crate::rig::{Chat, Machine, code, pass_time, until};

#[tokio::test]
async fn a_wrong_record_closes_its_own_tab_only_and_reopen_brings_the_draft_back() {
    for damage in [
        "UPDATE tab_records SET project_path = '/elsewhere' WHERE thread_id = ?1",
        "UPDATE tab_records SET project_path = '' WHERE thread_id = ?1",
        "UPDATE tab_records SET project_hash = 'x' WHERE thread_id = ?1",
        "UPDATE tab_records SET identity = 'no colon' WHERE thread_id = ?1",
        "UPDATE tab_records SET command = '[' WHERE thread_id = ?1",
    ] {
        let chat = Chat::on(Machine::new()).await;
        chat.type_text("my draft").await;
        let other = chat.core.new_chat(chat.project, None).await.unwrap();
        chat.database().execute(damage, [&chat.id.0]).unwrap();

        let chat = chat.restart_without_opening().await;

        assert_eq!(
            (chat.tabs().await, chat.count("tab_records")),
            (vec![other.clone()], 1),
            "{damage}"
        );
        let warning = chat.core.workspace().await.unwrap().warnings.remove(0);
        assert_eq!(warning.error.code, "tab-invalid");
        chat.core.reopen_warned_tabs(warning.id).await.unwrap();
        assert_eq!(chat.tabs().await, [other, chat.id.clone()]);
        assert_eq!(chat.view().await.draft, "my draft");
        assert!(chat.core.workspace().await.unwrap().warnings.is_empty());
    }
}

#[tokio::test]
async fn an_address_without_a_record_is_dropped_and_an_unknown_activity_is_ready() {
    let chat = Chat::on(Machine::new()).await;
    let damage = r#"INSERT INTO open_tabs VALUES ('agent-chat://1/old', 5), ('agent-chat://2/none', 6);
        UPDATE tab_records SET activity = '"dreaming"', title = 'From the record'"#;
    chat.database().execute_batch(damage).unwrap();

    let workspace = chat.restart_without_opening().await.core.workspace().await.unwrap();

    let tabs: Vec<_> = workspace.tabs.iter().map(|it| (it.activity, it.title.as_deref())).collect();
    assert_eq!(
        (tabs, workspace.warnings.len()),
        (vec![(Activity::Idle, Some("From the record"))], 1)
    );
}

/// A chat after a restart, with two tabs in a project whose folder was renamed and one in another
/// project.
async fn with_moved_project() -> Chat {
    let chat = Chat::on(Machine::new()).await;
    chat.type_text("my draft").await;
    chat.core.new_chat(chat.project, None).await.unwrap();
    chat.core.open_project(OsPath(chat.machine.root.join("home"))).await.unwrap();
    fs::rename(&chat.machine.project, chat.machine.root.join("moved")).unwrap();
    let chat = chat.restart_without_opening().await;
    assert_eq!((chat.tabs().await.len(), chat.count("tab_records")), (1, 1));
    chat
}

#[tokio::test]
async fn an_unmounted_drive_costs_one_click() {
    let chat = with_moved_project().await;
    let warnings = chat.core.workspace().await.unwrap().warnings;
    assert_eq!((warnings.len(), warnings[0].threads.len()), (1, 2));
    assert_eq!(code(chat.core.select_thread(chat.id.clone()).await), "project-unavailable");
    assert_eq!(code(chat.core.new_chat(chat.project, None).await), "project-unavailable");

    fs::rename(chat.machine.root.join("moved"), &chat.machine.project).unwrap();
    chat.core.reopen_warned_tabs(warnings[0].id).await.unwrap();

    assert_eq!((chat.tabs().await.len(), chat.view().await.draft), (3, "my draft".into()));
}

#[tokio::test]
async fn a_moved_project_is_pointed_at_its_new_folder_even_if_that_was_opened_meanwhile() {
    for opened_meanwhile in [false, true] {
        let chat = with_moved_project().await;
        let moved = OsPath(chat.machine.root.join("moved"));
        if opened_meanwhile {
            chat.core.open_project(moved.clone()).await.unwrap();
        }

        chat.core.relocate_project(chat.project, moved.clone()).await.unwrap();

        let chat = chat.restart_without_opening().await;
        let workspace = chat.core.workspace().await.unwrap();
        assert_eq!((workspace.warnings.len(), workspace.recent.len()), (0, 2));
        assert_eq!(workspace.tabs.len(), 3 + usize::from(opened_meanwhile));
        assert_eq!(
            (chat.summary().await.project.path, chat.view().await.draft),
            (moved, "my draft".into())
        );
    }
}

#[tokio::test]
async fn old_and_invalid_records_are_pruned_and_threads_never() {
    let mut chat = Chat::on(Machine::new()).await;
    for title in ["open", "recent", "old", "invalid"] {
        chat.type_text("a draft").await;
        chat.core.rename_thread(chat.id.clone(), title.into()).await.unwrap();
        if title != "open" {
            chat.core.close_tab(chat.id.clone()).await.unwrap();
        }
        chat.id = chat.core.new_chat(chat.project, None).await.unwrap();
    }
    let age = "UPDATE tab_records SET updated_at = updated_at - 86400000 * iif(title = 'recent', 29, 31) WHERE title != 'invalid';
        UPDATE tab_records SET identity = '' WHERE title = 'invalid'";
    chat.database().execute_batch(age).unwrap();

    pass_time(61).await;

    until("the pruning", async || (chat.count("tab_records") == 3).then_some(())).await;
    assert_eq!(
        (chat.count("tab_records WHERE title IN ('open', 'recent')"), chat.count("threads")),
        (2, 5)
    );
}

#[tokio::test]
async fn continue_goes_on_from_a_cut_reply_and_resends_what_was_never_answered() {
    for (steps, expected) in [
        (json!([{ "say": "Half" }, "await_cancel"]), "Continue from where you were interrupted."),
        (json!(["await_cancel"]), "go"),
    ] {
        let chat = Chat::with_steps(steps.clone()).await;
        chat.send("go").await;
        chat.wait_for_agent_call("session/prompt").await;
        if expected != "go" {
            chat.wait_for_line("Half").await;
        }
        let chat = chat.restart().await;
        assert_eq!(chat.lines().await.last().unwrap(), "! interrupted");
        assert_eq!(chat.machine.received("initialize").len(), 1);
        chat.machine.script(json!({}));

        chat.core.continue_turn(chat.id.clone()).await.unwrap();

        chat.wait_until_settled().await;
        assert_eq!(chat.machine.prompts()[1], [expected]);
    }
}
