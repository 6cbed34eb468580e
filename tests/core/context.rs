//! Tests chips, and what the agent receives for them.

use serde_json::json;
use sightline_host::LaunchRequest;
use sightline_model::{Entry, OsPath};

use crate::rig::{Chat, code, path};

async fn chat() -> Chat {
    Chat::with_steps(json!([{ "say": "ok" }])).await
}

#[tokio::test]
async fn the_text_goes_first_unchanged_and_the_block_last() {
    let chat = chat().await;
    chat.attach("a").await;
    chat.ask("first").await;
    for name in ["my docs/设计 notes.md", "docs/", "./my docs/设计 notes.md", "one\ntwo.txt"] {
        chat.attach(name).await;
    }

    chat.ask("  why <b>?\r\n").await;

    let block = "<system-extra>\n\
        Attached by the user; inspect these paths, relative to the project root:\n\
        - file: my docs/设计 notes.md\n\
        - folder: docs\n\
        - file: \"one\\ntwo.txt\"\n\
        </system-extra>";
    assert_eq!(chat.machine.prompts()[1], ["  why <b>?\r\n", block]);
    let Entry::User(sent) = &chat.view().await.page.entries[2] else { panic!() };
    assert_eq!(sent.hidden.as_deref(), Some(block));
    assert_eq!(
        json!(sent.context_files[1]),
        json!({ "path": "docs", "name": "docs", "is_directory": true })
    );
}

#[tokio::test]
async fn only_the_first_block_of_a_conversation_explains_itself() {
    let chat = chat().await;
    chat.ask("no chips").await;
    chat.attach("a").await;
    chat.ask("first").await;
    let chat = chat.restart().await;
    chat.attach("a").await;
    chat.ask("second").await;

    let prompts = chat.machine.prompts();
    assert_eq!(prompts[0], ["no chips"]);
    assert!(prompts[1][1].contains("comes from Sightline"));
    assert!(!prompts[2][1].contains("comes from Sightline"));
}

#[tokio::test]
async fn a_send_clears_the_chips_that_are_not_pinned() {
    let chat = chat().await;
    for name in ["a", "b/", "c"] {
        chat.attach(name).await;
    }
    chat.core.pin_chip(chat.id.clone(), path("b"), true).await.unwrap();
    chat.attach("b/").await;
    chat.core.remove_chip(chat.id.clone(), path("c")).await.unwrap();
    assert_eq!(chat.chips().await, ["a", "*b/"]);

    chat.ask("hi").await;

    assert_eq!(chat.chips().await, ["*b/"]);
    assert!(chat.machine.prompts()[0][1].ends_with("- file: a\n- folder: b\n</system-extra>"));
}

#[tokio::test]
async fn a_slash_command_goes_alone_and_the_chips_wait() {
    let chat = chat().await;
    chat.attach("a").await;

    chat.ask("/compact now").await;

    assert_eq!(chat.machine.prompts(), [["/compact now"]]);
    assert_eq!(chat.chips().await, ["a"]);
}

#[cfg(unix)]
#[tokio::test]
async fn a_name_that_no_prompt_can_carry_is_refused_with_the_reason() {
    let chat = chat().await;

    let added = chat.core.add_to_context(
        chat.project,
        path("bad\u{0}00ff/a.txt"),
        sightline_model::EntryKind::File,
    );

    assert!(
        added
            .await
            .unwrap_err()
            .to_string()
            .starts_with("bad\u{fffd}/a.txt can’t be passed to an agent")
    );
    assert!(chat.chips().await.is_empty());
}

#[tokio::test]
async fn a_path_that_was_deleted_is_sent_as_recorded() {
    let chat = chat().await;
    chat.machine.create_entries(&["docs/"]);
    chat.attach("docs/").await;
    std::fs::remove_dir(chat.machine.project.join("docs")).unwrap();

    chat.ask("hi").await;

    assert!(chat.machine.hidden_blocks()[0].contains("- folder: docs\n"));
}

#[tokio::test]
async fn paths_from_the_command_line_go_to_their_project_all_or_none() {
    let chat = chat().await;
    chat.machine.create_entries(&["docs/a.md", "b.md"]);
    let elsewhere = chat.machine.write("elsewhere/c.md", "");
    chat.core.open_project(OsPath(chat.machine.root.join("data"))).await.unwrap();
    let front = chat.core.workspace().await.unwrap().selected;
    let inside = |name: &str| chat.machine.project.join(name);
    let add = async |paths: &[_]| LaunchRequest::add(paths)?.run(&chat.core).await;

    add(&[inside("docs/../docs/a.md"), inside("docs"), inside("docs/a.md")]).await.unwrap();

    assert_eq!(code(add(&[inside("b.md"), elsewhere]).await), "in-no-project");
    assert_eq!(code(add(&[inside("b.md"), inside("missing")]).await), "file-failed");
    assert_eq!(chat.chips().await, ["docs/a.md", "docs/"]);
    assert_eq!(chat.core.workspace().await.unwrap().selected, front);
}

#[tokio::test]
async fn a_path_is_missing_only_while_it_leads_to_nothing() {
    let chat = Chat::with_steps(json!([])).await;
    chat.machine.write(chat.machine.project.join("docs/a.md"), "");
    let paths = ["docs", "docs/a.md", "docs/b.md", "docs/a.md/below"].map(path).to_vec();

    let missing = chat.core.missing_paths(chat.project, paths).await.unwrap();

    assert_eq!(missing, [path("docs/b.md"), path("docs/a.md/below")]);
}
