//! Tests creating, renaming, moving, trashing, downloading and copying in files.

use std::fs;

use sightline_files::Edits;
use sightline_model::{EntryKind, OsPath, ProjectPath};

use crate::rig::{Chat, FileAction, Machine, code, path};

async fn project(names: &[&str]) -> Chat {
    let chat = Chat::on(Machine::new()).await;
    chat.machine.create_entries(names);
    chat
}

fn paths(names: &[&str]) -> Vec<ProjectPath> {
    names.iter().map(|name| path(name)).collect()
}

fn tree(chat: &Chat) -> Vec<String> {
    Machine::tree(&chat.machine.project)
}

#[tokio::test]
async fn a_new_entry_needs_a_free_and_plain_name() {
    let chat = project(&["src/"]).await;
    let create =
        |name: &str, kind| chat.core.create_entry(chat.project, path("src"), name.into(), kind);
    chat.machine.write(chat.machine.project.join("src/kept"), "mine");

    assert_eq!(create(" a.ts ", EntryKind::File).await.unwrap(), path("src/a.ts"));
    create("deep", EntryKind::Folder).await.unwrap();

    for kind in [EntryKind::File, EntryKind::Folder] {
        assert_eq!(code(create("kept", kind).await), "entry-exists");
        for name in ["", ".", "..", "../out", "deep/b", "deep\\b"] {
            assert_eq!(code(create(name, kind).await), "name-invalid", "{name}");
        }
    }
    assert_eq!(tree(&chat), ["src/", "src/a.ts", "src/deep/", "src/kept"]);
    assert_eq!(fs::read(chat.machine.project.join("src/kept")).unwrap(), b"mine");
}

#[tokio::test]
async fn a_rename_replaces_nothing_and_can_change_only_the_case() {
    let chat = project(&["a", "b", "empty/", "folder/"]).await;
    let rename = |from: &str, to: &str| chat.core.rename_entry(chat.project, path(from), to.into());

    assert_eq!(code(rename("a", "b").await), "entry-exists");
    assert_eq!(code(rename("folder", "empty").await), "entry-exists");
    assert_eq!(code(rename("a", "../a").await), "name-invalid");
    assert_eq!(code(rename("", "project").await), "name-invalid");
    assert_eq!(rename("a", "A").await.unwrap(), path("A"));

    assert_eq!(tree(&chat), ["A", "b", "empty/", "folder/"]);
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn where_case_counts_a_rename_keeps_the_other_file() {
    let chat = project(&["a", "A"]).await;

    assert_eq!(
        code(chat.core.rename_entry(chat.project, path("a"), "A".into()).await),
        "entry-exists"
    );
}

#[tokio::test]
async fn a_move_that_cannot_be_done_whole_moves_nothing() {
    let chat = project(&["a", "b", "to/b", "x/a", "x/y/"]).await;
    let before = tree(&chat);
    let move_to = |names: &[&str], folder: &str| {
        chat.core.move_entries(chat.project, paths(names), path(folder))
    };

    assert_eq!(code(move_to(&["a", "b"], "to").await), "entry-exists");
    assert_eq!(code(move_to(&["a", "x/a"], "to").await), "entry-exists");
    assert_eq!(code(move_to(&["b", "x"], "x/y").await), "into-itself");
    assert_eq!(code(move_to(&["a", "gone"], "to").await), "file-failed");
    assert_eq!(tree(&chat), before);

    move_to(&["x/a", "x", "a", "to/b"], "to").await.unwrap();
    assert_eq!(tree(&chat), ["b", "to/", "to/a", "to/b", "to/x/", "to/x/a", "to/x/y/"]);
}

#[tokio::test]
async fn tabs_edits_and_expansion_follow_a_move_and_only_edits_outlive_a_delete() {
    let chat = project(&["src/deep/a", "src/b", "src2/c"]).await;
    let core = &chat.core;
    let project = chat.project;
    let edits = Edits { text: "unsaved".into(), base: "v".into() };
    for file in ["src/deep/a", "src/b", "src2/c"] {
        core.open_file(project, path(file), true).await.unwrap();
    }
    core.set_unsaved_edits(project, path("src/b"), Some(edits.clone())).await.unwrap();
    core.set_expanded(project, path("src/deep"), true).await.unwrap();
    core.open_file(project, path("lib/b"), true).await.unwrap();
    let open = async || {
        core.file_tabs(project)
            .await
            .unwrap()
            .tabs
            .into_iter()
            .map(|tab| tab.path)
            .collect::<Vec<_>>()
    };

    core.rename_entry(project, path("src"), "lib".into()).await.unwrap();

    assert_eq!(open().await, paths(&["lib/deep/a", "lib/b", "src2/c"]));
    assert_eq!(core.expanded_folders(project).await.unwrap(), [path("lib/deep")]);

    core.trash_entries(project, paths(&["lib/b", "lib"])).await.unwrap();

    assert_eq!(
        *chat.desktop.files.lock().unwrap(),
        [(FileAction::Trash, chat.machine.project.join("lib"))]
    );
    assert_eq!(open().await, paths(&["lib/b", "src2/c"]));
    assert_eq!(core.unsaved_edits(project, path("lib/b")).await.unwrap(), Some(edits));
    assert_eq!(code(core.trash_entries(project, paths(&[""])).await), "name-invalid");
}

#[tokio::test]
async fn cancel_stops_a_move_or_a_delete_before_its_next_entry() {
    let chat = project(&["a", "b", "to/"]).await;
    let core = &chat.core;
    let project = chat.project;
    let both = || paths(&["a", "b"]);

    let (moved, trashed, _) = tokio::join!(
        biased;
        core.move_entries(project, both(), path("to")),
        core.trash_entries(project, both()),
        core.cancel_copying(),
    );

    assert_eq!([code(moved), code(trashed)], ["cancelled", "cancelled"]);
    assert_eq!(tree(&chat), ["a", "b", "to/"]);
    assert_eq!(chat.desktop.files.lock().unwrap().len(), 1);
}

#[tokio::test]
async fn a_copy_takes_a_free_name_and_never_goes_inside_itself() {
    let chat = project(&["a.tar.gz", "v1.2/deep/b"]).await;
    let out = chat.machine.write("out/a.tar.gz", "theirs").with_file_name("");
    chat.machine.write(chat.machine.project.join("a.tar.gz"), "ours");
    let download = |folder| {
        chat.core.download(chat.project, paths(&["a.tar.gz", "v1.2", "v1.2/deep"]), OsPath(folder))
    };

    download(out.clone()).await.unwrap();
    let names = download(out.clone()).await.unwrap();

    assert_eq!(
        names.into_iter().map(String::from).collect::<Vec<_>>(),
        ["a.tar (3).gz", "v1.2 (2)"]
    );
    assert_eq!(fs::read(out.join("a.tar.gz")).unwrap(), b"theirs");
    assert_eq!(fs::read(out.join("a.tar (2).gz")).unwrap(), b"ours");
    assert_eq!(Machine::tree(&out.join("v1.2 (2)")), ["deep/", "deep/b"]);

    chat.core
        .copy_in(chat.project, vec![OsPath(out.join("a.tar.gz"))], path("v1.2"))
        .await
        .unwrap();
    assert_eq!(fs::read(chat.machine.project.join("v1.2/a.tar.gz")).unwrap(), b"theirs");
    let home = vec![OsPath(chat.machine.root.join("home"))];
    assert_eq!(code(chat.core.copy_in(chat.project, home, path("")).await), "into-itself");
}

#[cfg(unix)]
#[tokio::test]
async fn a_copy_keeps_links_and_modes_and_is_whole_or_absent() {
    use std::os::unix::fs::PermissionsExt;
    let chat = project(&["odd/a"]).await;
    chat.machine.program("home/shop/tools/run", "");
    chat.machine.link("tools/loop", "..");
    fs::set_permissions(chat.machine.project.join("tools"), fs::Permissions::from_mode(0o700))
        .unwrap();
    let _socket =
        std::os::unix::net::UnixListener::bind(chat.machine.project.join("odd/socket")).unwrap();
    let out = chat.machine.write("out/.keep", "").with_file_name("");
    let download = |name| chat.core.download(chat.project, paths(&[name]), OsPath(out.clone()));

    download("tools").await.unwrap();
    assert!(
        download("odd")
            .await
            .unwrap_err()
            .to_string()
            .ends_with("odd/socket: it is not a regular file")
    );

    assert_eq!(
        Machine::tree(&out),
        [".keep", "tools/", "tools/loop", "tools/run", "tools/run.txt"]
    );
    assert_eq!(fs::read_link(out.join("tools/loop")).unwrap().as_os_str(), "..");
    assert_eq!(out.join("tools/run").metadata().unwrap().permissions().mode() & 0o777, 0o755);
    assert_eq!(out.join("tools").metadata().unwrap().permissions().mode() & 0o777, 0o700);
}

#[cfg(unix)]
#[tokio::test]
async fn no_operation_leaves_the_project_through_a_link() {
    let chat = project(&["a"]).await;
    let core = &chat.core;
    let project = chat.project;
    let outside = chat.machine.write("outside/secret", "kept").with_file_name("");
    chat.machine.link("out", &outside);
    chat.machine.link("file", outside.join("secret"));
    chat.machine.link("dead", outside.join("new"));
    let edits = || Edits { text: "x".into(), base: String::new() };

    let refusals = [
        code(core.create_entry(project, path("out"), "b".into(), EntryKind::File).await),
        code(core.rename_entry(project, path("out/secret"), "b".into()).await),
        code(core.move_entries(project, paths(&["a"]), path("out")).await),
        code(core.move_entries(project, paths(&["out/secret"]), path("")).await),
        code(core.trash_entries(project, paths(&["out/secret"])).await),
        code(
            core.copy_in(project, vec![OsPath(chat.machine.project.join("a"))], path("out")).await,
        ),
        code(core.download(project, paths(&["file"]), OsPath(chat.machine.root.clone())).await),
        code(core.read_file(project, path("file"), None).await),
        code(core.save_file(project, path("file"), edits(), String::new()).await),
        code(core.save_file(project, path("out/new"), edits(), String::new()).await),
        code(core.open_in_default_app(project, path("file")).await),
        code(core.open_in_editor(project, path("file"), None).await),
    ];
    assert_eq!(refusals, ["outside-project"; 12]);
    assert_eq!(
        code(core.save_file(project, path("dead"), edits(), String::new()).await),
        "file-failed"
    );

    // Renaming the link is allowed, because the link itself is in the project.
    core.rename_entry(project, path("out"), "renamed".into()).await.unwrap();
    assert_eq!(Machine::tree(&outside), ["secret"]);
    assert_eq!(fs::read(outside.join("secret")).unwrap(), b"kept");
}
