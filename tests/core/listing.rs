//! The tree's listing of one folder.

use sightline_core::files::EntryKind;

use crate::rig::{Chat, Machine, code, path};

/// Folders end in `/`.
async fn names(chat: &Chat, folder: &str) -> Vec<String> {
    let entries = chat.core.list_folder(chat.project, path(folder)).await.unwrap();
    let name = |it: sightline_core::files::DirEntry| {
        String::from(it.name) + if it.kind == EntryKind::Folder { "/" } else { "" }
    };
    entries.into_iter().map(name).collect()
}

#[tokio::test]
async fn folders_come_first_and_names_sort_as_people_do() {
    let chat = Chat::on(Machine::new()).await;
    chat.machine.plant(&["b10", "b2", "Zebra", "école", "a", "src/deep/x", "Docs/", ".env"]);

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
    chat.machine.plant(&["src/a"]);
    for (link, target) in [("inside", "src"), ("outside", ".."), ("dead", "none"), ("loop", "loop")]
    {
        std::os::unix::fs::symlink(target, chat.machine.project.join(link)).unwrap();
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
    chat.machine.plant(&["ok/"]);
    chat.machine
        .write(chat.machine.project.join(std::ffi::OsStr::from_bytes(b"bad\xFF/a.txt")), "");

    let top = names(&chat, "").await;

    assert_eq!(top.len(), 2);
    assert_eq!(names(&chat, &top[0]).await, ["a.txt"]);
}
