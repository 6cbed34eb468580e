//! Tests the files that an undo leaves unticked, because undoing them could remove more than the
//! turn added.

use std::fs::{self, File};
use std::time::SystemTime;

use serde_json::json;
use sightline_model::{ChangeOrigin, ChangeRecordId};
use sightline_undo::UndoConflict;

use crate::rig::{Chat, Machine};

fn rename_file(machine: &Machine, from: &str, to: &str) {
    fs::rename(machine.project.join(from), machine.project.join(to)).unwrap();
}

async fn unticked_files(
    chat: &Chat,
    turns: &[ChangeRecordId],
) -> Vec<(String, Option<ChangeOrigin>, Option<UndoConflict>)> {
    let plan = chat.plan(turns).await.into_iter().filter(|it| !it.ticked);
    plan.map(|planned| {
        (planned.file.path.to_display_string(), planned.file.origin, planned.conflict)
    })
    .collect()
}

#[tokio::test]
async fn a_moved_file_stays_while_its_source_cannot_come_back() {
    let chat = Chat::with_files(&[("f", "one\ntwo\n")]).await;
    let first = chat.turn(|machine| machine.put("f", "one\nagent\n")).await;
    chat.machine.put("f", "one\nagent and user\n");
    let second = chat.turn(|machine| rename_file(machine, "f", "g")).await;

    assert_eq!(unticked_files(&chat, &[first, second]).await[1].2, Some(UndoConflict::OnlyCopy));
    chat.undo(&[first, second]).await;

    assert_eq!(chat.machine.read("g"), "one\nagent and user\n");
}

#[tokio::test]
async fn files_moved_in_from_where_undo_cannot_see_stay() {
    let files = [(".gitignore", "/app/out/\n"), ("app/out/db", "rows"), ("app/a", "1\n2\n3\n")];
    let chat = Chat::with_files(&files).await;
    chat.machine.put("../report", "pages");
    for name in ["app/out/db", "app/a", "../report"] {
        let file = File::options().write(true).open(chat.machine.project.join(name)).unwrap();
        file.set_modified(SystemTime::UNIX_EPOCH).unwrap();
    }
    let turn = chat
        .turn(|machine| {
            rename_file(machine, "app", "web");
            rename_file(machine, "../report", "report");
            machine.put("web/a", "1\n2\nthree\n");
        })
        .await;

    let older = |name: &str| (name.to_owned(), Some(ChangeOrigin::Older), None);
    assert_eq!(unticked_files(&chat, &[turn]).await, [older("report"), older("web/out/db")]);
    chat.undo(&[turn]).await;

    let texts = ["web/out/db", "report", "app/a"].map(|it| chat.machine.read(it));
    assert_eq!(texts, ["rows", "pages", "1\n2\n3\n"]);
}

#[tokio::test]
async fn a_moved_repository_is_not_taken_apart() {
    let chat = Chat::with_files(&[("lib/.git/HEAD", "ref"), ("lib/a", "a")]).await;
    // After this wait, the file is older than the time for which an unasked command may have been
    // running.
    tokio::time::sleep(std::time::Duration::from_millis(400)).await;
    let turn = chat
        .turn(|machine| {
            rename_file(machine, "lib", "pkg");
            machine.put("other", "o");
        })
        .await;

    assert_eq!(
        unticked_files(&chat, &[turn]).await,
        [("pkg/a".into(), Some(ChangeOrigin::Repository), None)]
    );
}

#[tokio::test]
async fn two_empty_files_are_no_rename() {
    let chat = Chat::with_files(&[(".gitkeep", "")]).await;
    let turn = chat.turn(|machine| rename_file(machine, ".gitkeep", "notes.md")).await;
    chat.machine.put("notes.md", "mine");

    chat.undo(&[turn]).await;

    assert_eq!([chat.machine.read(".gitkeep"), chat.machine.read("notes.md")], ["", "mine"]);
}

#[tokio::test]
async fn the_preview_names_what_is_in_the_way_and_the_rest_is_undone() {
    let chat = Chat::with_files(&[("a", "file"), ("b", "1")]).await;
    let turn = chat
        .turn(|machine| {
            fs::remove_file(machine.project.join("a")).unwrap();
            for name in ["a/new", "b"] {
                machine.put(name, "2");
            }
        })
        .await;
    chat.machine.put("a/mine", "m");

    assert_eq!(chat.plan(&[turn]).await[0].error.as_ref().unwrap().code, "in-the-way");
    chat.undo(&[turn]).await;

    assert_eq!([chat.machine.read("a/mine"), chat.machine.read("b")], ["m", "1"]);
}

#[tokio::test]
async fn an_edit_with_more_in_it_than_was_reported_leaves_the_rest() {
    let chat = Chat::with_files(&[("alone", "let a = 1;\n"), ("shared", "let a = 1;\n")]).await;
    let edit = |name: &str, text: &str| {
        let path = chat.machine.project.join(name);
        let diff = json!({ "type": "diff", "path": path, "oldText": "a = 1", "newText": "a = 2" });
        let update = json!({
            "sessionUpdate": "tool_call", "toolCallId": name, "title": name, "kind": "edit",
            "status": "completed", "content": [diff],
        });
        [json!({ "write": [name, text] }), json!({ "update": update })]
    };
    let steps = [edit("alone", "let a = 2;\n"), edit("shared", "let a = 2;\nmine\n")].concat();
    let turn = chat.end_turn(chat.start_turn(&chat.id, &steps).await).await;

    let shared: Vec<_> = chat.plan(&[turn]).await.iter().map(|it| it.shared).collect();
    chat.undo(&[turn]).await;

    assert_eq!(shared, [false, true]);
    assert_eq!(chat.machine.read("shared"), "let a = 1;\nmine\n");
}
