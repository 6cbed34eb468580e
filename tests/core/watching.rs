//! Tests how changes by other programs are reported for the watched folders.

use std::fs;
use std::sync::Arc;

use sightline_model::OsPath;
use sightline_protocol::Event;

use crate::rig::{Chat, Core, FakeDesktop, Machine, code, path, until};

/// Waits for a `Files` event, which must name `folder` if one is given.
async fn wait_for_files_event(chat: &Chat, folder: Option<&str>) {
    let is_wanted = |event: &Event| matches!(event, Event::Files { relist, .. } if folder.is_none_or(|it| relist.contains(&path(it))));
    let seen = async || {
        std::mem::take(&mut *chat.desktop.events.lock().unwrap())
            .iter()
            .any(is_wanted)
            .then_some(())
    };
    until(&format!("a change in {folder:?}"), seen).await;
}

#[tokio::test]
async fn a_new_a_renamed_and_a_rewritten_file_are_each_reported() {
    let chat = Chat::on(Machine::new()).await;
    let at = |name| chat.machine.project.join(name);
    chat.machine.create_entries(&["src/a", "docs/open.md"]);
    chat.core
        .watch_folders(chat.project, ["", "src", "docs/open.md", "gone"].map(path).into())
        .await
        .unwrap();

    fs::write(at("docs/open.md"), "more").unwrap();
    wait_for_files_event(&chat, None).await;
    fs::write(at("new"), "").unwrap();
    wait_for_files_event(&chat, Some("")).await;
    fs::rename(at("src/a"), at("src/b")).unwrap();
    wait_for_files_event(&chat, Some("src")).await;
}

#[tokio::test]
async fn without_a_watcher_the_folder_still_opens() {
    const EMFILE: i32 = 24;
    let machine = Machine::new();
    machine.create_entries(&["a"]);
    let mut config = machine.config();
    config.new_watcher = |_| Err(std::io::Error::from_raw_os_error(EMFILE).into());
    let core = Core::start(config, Arc::new(FakeDesktop::default())).await.unwrap();
    core.open_project(OsPath(machine.project.clone())).await.unwrap();
    let project = core.workspace().await.unwrap().project.unwrap().id;

    assert_eq!(code(core.watch_folders(project, vec![path("")]).await), "watch-failed");

    assert_eq!(core.list_folder(project, path("")).await.unwrap().files.len(), 1);
}

#[tokio::test]
async fn a_folder_that_is_swapped_or_made_again_is_reported() {
    let chat = Chat::on(Machine::new()).await;
    let at = |name| chat.machine.project.join(name);
    chat.machine.create_entries(&["out/sub/a", "src/"]);
    chat.core
        .watch_folders(chat.project, ["", "out/sub", "src/gen/open.txt"].map(path).into())
        .await
        .unwrap();

    fs::create_dir(at("src/gen")).unwrap();
    wait_for_files_event(&chat, Some("src")).await;
    fs::rename(at("out"), at("old")).unwrap();
    wait_for_files_event(&chat, Some("out/sub")).await;
}
