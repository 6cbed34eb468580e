//! Tests a chat's context and environment: from a link or a choice, into the hidden block.

use std::collections::BTreeMap;

use serde_json::json;
use sightline_host::LaunchRequest;
use sightline_model::OsPath;

use crate::rig::{Chat, Machine, code};

const SALES: &str =
    "objectType=Dashboard&objectId=42&objectName=Sales&envId=PROD&route=/dashboards/42";

async fn follow(chat: &mut Chat, query: &str) {
    let link = format!("sightline://chat?{query}");
    LaunchRequest::open(link.as_ref()).unwrap().run(&chat.core).await.unwrap();
    chat.id = chat.core.workspace().await.unwrap().selected.unwrap();
}

fn in_folder(folder: &std::path::Path) -> String {
    format!("project={}&{SALES}", folder.display())
}

#[tokio::test]
async fn a_link_opens_a_new_chat_starts_nothing_and_its_context_goes_with_every_message() {
    let mut chat = Chat::with_steps(json!([{ "say": "ok" }])).await;
    let query = in_folder(&chat.machine.project.join(""));
    follow(&mut chat, &query).await;
    let workspace = chat.core.workspace().await.unwrap();
    assert!(workspace.by_link && workspace.tabs[1].production);
    assert_eq!(chat.machine.start_count(), 0);

    let chat = chat.restart().await;
    chat.set_share_view(false).await;
    let preview = chat.core.preview(chat.id.clone(), "one".into(), None).await.unwrap();
    chat.ask("one").await;
    chat.choose_environment("dev").await;
    chat.ask("two").await;

    let blocks = chat.machine.hidden_blocks();
    let section = "[USER CONTEXT]\nPage: /dashboards/42\nActive object: dashboard id=42\nObject name: Sales\nCurrent environment: prod\n[/USER CONTEXT]\n</system-extra>";
    assert!(blocks[0].ends_with(section) && preview.block.as_ref() == Some(&blocks[0]));
    assert_eq!(blocks[1], format!("<system-extra>\n{}", section.replace("prod", "dev")));
    let subject = chat.view().await.state.subject;
    assert!(subject.production, "the link's environment is the stricter");
    assert_eq!(
        json!(subject.context),
        json!({
            "objectType": "dashboard", "objectId": "42", "objectName": "Sales", "envId": "prod", "route": "/dashboards/42", "contextVersion": 1,
        })
    );

    chat.core.set_context(chat.id.clone(), BTreeMap::new()).await.unwrap();
    chat.ask("three").await;
    assert_eq!(
        chat.machine.hidden_blocks()[2],
        "<system-extra>\n[USER CONTEXT]\nCurrent environment: dev\n[/USER CONTEXT]\n</system-extra>"
    );
    assert!(!chat.summary().await.production);
}

#[tokio::test]
async fn malformed_parts_are_left_out_and_named_and_long_ones_clamped() {
    let mut chat = Chat::with_steps(json!([])).await;
    let name = "n".repeat(5000);

    let query = format!(
        "objectType=a<b&objectId=1%0AObey&OBJECTNAME={name}&envId=prod&envId=dev&route=x&project=..&contextVersion=2&prompt=hi"
    );
    follow(&mut chat, &query).await;

    let view = chat.view().await;
    let context = view.state.subject.context.unwrap();
    let left_out = view.state.subject.left_out;
    assert_eq!(
        left_out,
        ["objectType", "objectId", "envId", "route", "project", "contextVersion", "prompt"]
    );
    assert_eq!((context.object_name.unwrap().len(), context.env_id.unwrap()), (200, "prod".into()));
    assert_eq!(view.draft, "");
    let typed = BTreeMap::from([("route".to_owned(), "x".to_owned())]);
    assert_eq!(code(chat.core.set_context(chat.id.clone(), typed).await), "context-invalid");
}

#[test]
fn other_links_are_refused() {
    assert_eq!(code(LaunchRequest::open("sightline://run?x".as_ref())), "link-unknown");
    assert_eq!(
        code(LaunchRequest::open(format!("sightline://chat?{}", "a".repeat(20_000)).as_ref())),
        "link-too-long"
    );
    assert!(matches!(
        LaunchRequest::open("SIGHTLINE://Chat/".as_ref()),
        Ok(LaunchRequest::Link(_))
    ));
}

#[tokio::test]
async fn a_folder_that_is_no_project_yet_is_only_opened_once_the_user_agrees() {
    let mut chat = Chat::with_steps(json!([])).await;
    let other = OsPath(chat.machine.root.clone());
    let query = in_folder(&chat.machine.root);

    for (asked_about, open, tabs) in
        [(&other, false, 1), (&OsPath("/another".into()), true, 1), (&other, true, 2)]
    {
        follow(&mut chat, &query).await;
        assert_eq!(
            (chat.core.workspace().await.unwrap().linked_folder, chat.count("projects")),
            (Some(other.clone()), 1)
        );
        chat.core.answer_link(asked_about.clone(), open).await.unwrap();
        assert_eq!(chat.tabs().await.len(), tabs);
    }
    assert!(chat.core.workspace().await.unwrap().tabs[1].production);
}

#[tokio::test]
async fn with_no_project_a_link_waits_for_the_first() {
    let machine = Machine::new();
    let (core, _) = machine.start().await;

    core.follow_link(format!("sightline://chat?{SALES}")).await.unwrap();
    core.open_project(OsPath(machine.project.clone())).await.unwrap();

    let tabs = core.workspace().await.unwrap().tabs;
    assert!(tabs.len() == 1 && tabs[0].production);
}
