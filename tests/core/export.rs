//! Tests threads as Markdown and JSON.

use std::fs;

use pulldown_cmark::{Event, HeadingLevel, Parser, Tag};
use serde_json::{Value, json};
use sightline_host::export;
use sightline_model::OsPath;
use sightline_protocol::Format;

use crate::rig::{Chat, Machine, code};

#[tokio::test]
async fn json_has_the_contracts_fields_and_no_hidden_block() {
    let mut chat = Chat::with_steps(json!([{ "say": "ok" }])).await;
    chat.ask("older").await;
    chat.id = chat.core.new_chat(chat.project, None).await.unwrap();
    chat.attach("docs/").await;
    chat.send_from("a page", "newer").await;
    chat.wait_until_settled().await;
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

    let first = save().await;
    let _ = save().await;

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

/// The second-level headings that a Markdown reader finds, which are those of the messages.
fn headings(markdown: &str) -> Vec<String> {
    let events: Vec<_> = Parser::new(markdown).collect();
    assert!(
        !events.iter().any(|it| matches!(it, Event::Html(_) | Event::InlineHtml(_))),
        "{markdown}"
    );
    let heading = |pair: &[Event<'_>]| match pair {
        [Event::Start(Tag::Heading { level: HeadingLevel::H2, .. }), Event::Text(text)] => {
            Some(text.to_string())
        }
        _ => None,
    };
    events.windows(2).filter_map(heading).collect()
}

#[tokio::test]
async fn a_reply_that_was_stopped_inside_a_code_block_says_so_and_swallows_nothing() {
    let cut =
        json!({ "when": "one", "steps": [{ "say": "Here:\n\n```ts\nlet a" }, "await_cancel"] });
    let chat = Chat::with_script(json!({ "turns": [cut, { "steps": [{ "say": "ok" }] }] })).await;
    chat.send("one").await;
    chat.wait_for_line("Here:\n\n```ts\nlet a").await;
    chat.stop().await;
    chat.wait_until_settled().await;
    chat.ask("two").await;
    let data = chat.machine.config().data;

    let text = export::by_id(&data, &chat.id.0, Format::Text).unwrap();
    let json = export::by_id(&data, &chat.id.0, Format::Json).unwrap();

    assert!(text.contains("```ts\nlet a\n```\n\n*Stopped by you.*\n\n## You"), "{text}");
    assert_eq!(headings(&text), ["You", "mock", "You", "mock"]);
    assert_eq!(
        serde_json::from_str::<Value>(&json).unwrap()["messages"][1],
        json!({ "role": "assistant", "text": "Here:\n\n```ts\nlet a", "notices": ["stopped"] })
    );
}

#[tokio::test]
async fn a_reply_or_a_thought_that_is_cut_anywhere_leaves_the_next_message_whole() {
    let whole = "<!-- a\n```\n-->\n\n````md\n```\n````\n\n  ~~~\r\nx\r\n~~~\r\n\n1. a\n   ```\n   b\n   ```\n\n\
                 > ```\n> c\n\n<pre>\n```\n</pre>\n\n<details>a <b>b</b>\n\n<?php\n<![CDATA[\n<script>";
    let chat = Chat::with_steps(json!([{ "say": "ok" }])).await;
    chat.ask("go").await;
    let mut expected = vec!["You", "mock"];
    let database = chat.database();
    let mut position = 2;
    for end in 1..=whole.len() {
        let user = json!({ "type": "user", "text": "next" });
        let thought = json!({ "type": "thought", "text": whole[..end] });
        let reply = json!({ "type": "reply", "text": whole[..end] });
        for body in [user, thought, reply] {
            let sql = "INSERT INTO entries (thread_id, position, body) VALUES (?1, ?2, ?3)";
            database.execute(sql, (&chat.id.0, position, body.to_string())).unwrap();
            position += 1;
        }
        expected.extend(["You", "mock"]);
    }

    let text = export::by_id(&chat.machine.config().data, &chat.id.0, Format::Text).unwrap();

    let mut found = headings(&text);
    // A line of dashes that is cut short makes a heading of the reply's own.
    found.retain(|it| expected.contains(&it.as_str()));
    assert_eq!(found, expected);
}
