//! Tests that a change is labelled as undone only while the disk agrees.

use serde_json::json;
use sightline_diff::{ConflictResolution, Layout};
use sightline_model::{ChangeRecordId, OsPath};

use crate::rig::{Chat, path};

const UNIFIED: Layout = Layout { side_by_side: false, whole: false };

/// How many of the record's files are still as it left them, and how many have been undone.
async fn counts(chat: &Chat, turn: ChangeRecordId) -> (u32, u32) {
    let records = chat.core.records(chat.id.clone()).await.unwrap();
    let record = records.iter().find(|it| it.id == turn).unwrap();
    (record.standing, record.undone)
}

#[tokio::test]
async fn a_hunk_is_marked_for_as_long_as_the_file_is_without_it() {
    let old: String = (1..=30).map(|n| format!("line {n}\n")).collect();
    let new = old.replace("line 2\n", "two\n").replace("line 25\n", "line 25\nadded\n");
    let chat = Chat::with_files(&[("a", &old)]).await;
    let turn = chat.turn(|machine| machine.put("a", &new)).await;
    let open = async |chat: &Chat| {
        chat.core.open_diff(chat.scope(turn), path("a"), UNIFIED).await.unwrap()
    };

    chat.core.revert(chat.scope(turn), open(&chat).await.id, Some(1)).await.unwrap();
    let chat = chat.restart().await;
    assert_eq!(json!(open(&chat).await)["reverted"], json!([1]));

    chat.turn(|machine| machine.put("a", format!("first\n{new}"))).await;
    assert_eq!(json!(open(&chat).await)["reverted"], json!([]));
    chat.machine.put("a", &old);
    assert_eq!(json!(open(&chat).await)["reverted"], json!([0, 1]));
}

#[tokio::test]
async fn a_file_is_no_longer_undone_once_the_change_is_made_again() {
    let chat = Chat::with_files(&[("a", "1\n2\n3\n"), ("b", "1\n")]).await;
    let turn = chat
        .turn(|machine| {
            for (name, text) in [("a", "one\n2\n3\n"), ("b", "2\n")] {
                machine.put(name, text);
            }
        })
        .await;
    let undo = chat.undo(&[turn]).await;

    chat.turn(|machine| machine.put("a", "one\n2\nthree\n")).await;

    assert_eq!([counts(&chat, turn).await, counts(&chat, undo).await], [(1, 1), (1, 1)]);
    chat.undo(&[turn]).await;
    assert_eq!(chat.machine.read("a"), "1\n2\nthree\n");
}

#[tokio::test]
async fn keeping_the_present_lines_of_a_conflict_undoes_nothing_and_leaves_the_other_choice() {
    let chat = Chat::with_files(&[("a", "1\n")]).await;
    let turn = chat.turn(|machine| machine.put("a", "agent\n")).await;
    chat.machine.put("a", "mine\n");

    chat.undo_files(&[turn], &chat.plan(&[turn]).await, ConflictResolution::KeepLater)
        .await
        .unwrap();

    assert_eq!(counts(&chat, turn).await, (1, 0));
    assert_eq!(chat.core.preview(chat.id.clone(), "next".into(), None).await.unwrap().block, None);
    chat.undo_files(&[turn], &chat.plan(&[turn]).await, ConflictResolution::Restore).await.unwrap();
    assert_eq!((chat.machine.read("a"), counts(&chat, turn).await), ("1\n".into(), (0, 1)));
}

#[tokio::test]
async fn an_undo_happens_in_its_own_threads_folder_whichever_project_is_on_screen() {
    let mut chat = Chat::with_files(&[("a", "1\n")]).await;
    let turn = chat.turn(|machine| machine.put("a", "2\n")).await;
    chat.machine.put("../other/a", "2\n");
    chat.core.open_project(OsPath(chat.machine.root.join("home/other"))).await.unwrap();
    chat.project = chat.core.workspace().await.unwrap().project.unwrap().id;

    chat.undo(&[turn]).await;

    assert_eq!([chat.machine.read("a"), chat.machine.read("../other/a")], ["1\n", "2\n"]);
}
