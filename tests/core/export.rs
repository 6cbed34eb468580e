//! Threads as Markdown and JSON.

use std::fs;

use serde_json::{Value, json};
use sightline_core::export::{self, Format};
use sightline_core::files::OsPath;

use crate::rig::{Chat, Machine, code};

#[tokio::test]
async fn json_has_the_contracts_fields_and_no_hidden_block() {
    let mut chat = Chat::with_steps(json!([{ "say": "ok" }])).await;
    chat.ask("older").await;
    chat.id = chat.core.new_chat(chat.project, None).await.unwrap();
    chat.attach("docs/").await;
    chat.send_from("a page", "newer").await;
    chat.settled().await;
    let data = chat.machine.config().data;

    let list: Value = serde_json::from_str(&export::list(&data, Format::Json).unwrap()).unwrap();
    let typed_id = format!(" {} ", chat.id.0.to_uppercase());
    let mut one: Value =
        serde_json::from_str(&export::by_id(&data, &typed_id, Format::Json).unwrap()).unwrap();

    let files = json!([{ "path": "docs", "name": "docs", "is_directory": true }]);
    assert_eq!(
        one.as_object_mut().unwrap().remove("messages").unwrap(),
        json!([{ "role": "user", "text": "newer", "context_files": files, "attachments": [] }, { "role": "assistant", "text": "ok" }])
    );
    let updated = one["updated"].as_str().unwrap();
    assert!(updated.ends_with('Z') && Some(updated) >= list[1]["updated"].as_str());
    assert_eq!(
        one,
        json!({ "id": chat.id, "agent": "mock", "title": "newer", "project": chat.machine.project, "updated": updated })
    );
    assert_eq!((&list[0], &list[1]["title"]), (&one, &json!("older")));
    assert_eq!(code(export::by_id(&data, "' OR 1 --", Format::Json)), "thread-unknown");
}

#[tokio::test]
async fn in_markdown_the_users_words_stay_text_and_no_file_is_overwritten() {
    let chat = Chat::with_steps(json!([{ "say": "**ok**\u{1b}[2J" }])).await;
    chat.ask("<b>/../hi\n```\n## mock").await;
    let save = async || {
        chat.core
            .export_thread(chat.id.clone(), Format::Text, OsPath(chat.machine.project.clone()))
            .await
            .unwrap()
    };

    let (first, _) = (save().await, save().await);

    assert_eq!(
        Machine::tree(&chat.machine.project),
        ["sightline-b-hi (2).md", "sightline-b-hi.md"]
    );
    let text = fs::read_to_string(chat.machine.project.join(first.0)).unwrap();
    assert!(text.starts_with("# \\<b\\>/../hi\n"), "{text}");
    assert!(
        text.ends_with(
            "## You\n\n````text\n<b>/../hi\n```\n## mock\n````\n\n## mock\n\n**ok**\u{fffd}[2J\n"
        ),
        "{text}"
    );
}

#[test]
fn with_nothing_stored_the_list_is_empty_and_nothing_is_made() {
    let data = Machine::new().config().data;

    assert_eq!(export::list(&data, Format::Json).unwrap(), "[]\n");
    assert!(!data.path().exists());
}
