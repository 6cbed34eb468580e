//! Tests the tree's listing of one folder.

use sightline_files::{Listing, Located};
use sightline_model::{EntryKind, OsPath};

use crate::rig::{Chat, Machine, code, path};

/// The names in a folder's listing. A folder's name ends in `/`.
async fn names(chat: &Chat, folder: &str) -> Vec<String> {
    let Listing { folders, files } =
        chat.core.list_folder(chat.project, path(folder)).await.unwrap();
    folders
        .into_iter()
        .map(|name| String::from(name) + "/")
        .chain(files.into_iter().map(String::from))
        .collect()
}

#[tokio::test]
async fn folders_come_first_and_names_sort_as_people_do() {
    let chat = Chat::on(Machine::new()).await;
    chat.machine.create_entries(&[
        "b10",
        "b2",
        "Zebra",
        "école",
        "a",
        "src/deep/x",
        "Docs/",
        ".env",
    ]);

    assert_eq!(
        names(&chat, "").await,
        ["Docs/", "src/", ".env", "a", "b2", "b10", "école", "Zebra"]
    );
    assert_eq!(names(&chat, "src").await, ["deep/"]);
    assert_eq!(
        code(chat.core.list_folder(chat.project, path("gone")).await),
        "directory-unreadable"
    );
}

#[cfg(unix)]
#[tokio::test]
async fn a_link_is_followed_only_inside_the_project() {
    let chat = Chat::on(Machine::new()).await;
    chat.machine.create_entries(&["src/a"]);
    for (link, target) in [("inside", "src"), ("outside", ".."), ("dead", "none"), ("loop", "loop")]
    {
        chat.machine.link(link, target);
    }

    assert_eq!(names(&chat, "").await, ["inside/", "outside/", "src/", "dead", "loop"]);
    assert_eq!(names(&chat, "inside").await, ["a"]);
    assert_eq!(code(chat.core.list_folder(chat.project, path("outside")).await), "outside-project");
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_folder_whose_name_is_not_unicode_can_be_browsed() {
    use std::os::unix::ffi::OsStrExt;
    let chat = Chat::on(Machine::new()).await;
    chat.machine.create_entries(&["ok/"]);
    chat.machine
        .write(chat.machine.project.join(std::ffi::OsStr::from_bytes(b"bad\xFF/a.txt")), "");

    let top = names(&chat, "").await;

    assert_eq!(top.len(), 2);
    assert_eq!(names(&chat, &top[0]).await, ["a.txt"]);
}

#[tokio::test]
async fn what_is_expanded_is_remembered_for_each_project() {
    let chat = Chat::on(Machine::new()).await;
    for (folder, expanded) in [("a", true), ("a/b", true), ("c", true), ("c", false)] {
        chat.core.set_expanded(chat.project, path(folder), expanded).await.unwrap();
    }

    let chat = chat.restart().await;

    assert_eq!(chat.core.expanded_folders(chat.project).await.unwrap(), [path("a"), path("a/b")]);
    chat.core.open_project(OsPath(chat.machine.root.clone())).await.unwrap();
    let other = chat.core.workspace().await.unwrap().project.unwrap().id;
    assert_eq!(chat.core.expanded_folders(other).await.unwrap(), []);
}

#[tokio::test]
async fn a_path_from_a_chat_is_located_only_inside_the_project() {
    let chat = Chat::on(Machine::new()).await;
    chat.machine.create_entries(&["src/a.ts"]);
    let locate = |path: std::path::PathBuf| chat.core.locate(chat.project, OsPath(path));

    for spelling in ["./src/../src/a.ts".into(), chat.machine.project.join("src/a.ts")] {
        assert_eq!(
            locate(spelling).await.unwrap(),
            Located { path: path("src/a.ts"), kind: EntryKind::File }
        );
    }
    assert_eq!(code(locate("..".into()).await), "outside-project");
    assert_eq!(code(locate("none".into()).await), "file-failed");
}
