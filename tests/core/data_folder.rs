//! Tests the removal of the data folder while the app runs, which only Unix allows.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use serde_json::json;
use sightline_host::export;
use sightline_model::ErrorInfo;
use sightline_protocol::Format;

use crate::rig::{Chat, Machine, until};

async fn warning(chat: &Chat) -> ErrorInfo {
    let shown = async || chat.core.workspace().await.unwrap().warnings.pop();
    until("a warning", shown).await.error
}

#[tokio::test]
async fn a_removed_folder_is_written_again_whole_and_the_user_is_told() {
    for is_moved in [false, true] {
        let steps = json!([{ "write": ["a", "1"] }, { "say": "ok" }]);
        let machine = Machine::scripted(json!({ "turns": [{ "when": "one", "steps": steps }] }));
        let data = machine.config().data;
        let files = ["settings.toml", "preferences.json", "memory/m.json"];
        machine.write("data/preferences.json", "{}");
        machine.write("data/memory/m.json", "remembered");
        let read = || files.map(|it| fs::read_to_string(data.path().join(it)).unwrap());
        let before = read();
        let chat = Chat::on(machine).await;
        chat.ask("one").await;

        if is_moved {
            fs::rename(data.path(), chat.machine.root.join("trash")).unwrap();
        } else {
            fs::remove_dir_all(data.path()).unwrap();
        }

        assert_eq!(warning(&chat).await.code, "data-folder-rewritten");
        assert_eq!(read(), before);
        assert_eq!(data.path().metadata().unwrap().permissions().mode() & 0o777, 0o700);
        assert!(data.backups().join("latest.db").exists());
        let lines = chat.ask("two").await;
        assert!(export::by_id(&data, &chat.id.0, Format::Text).unwrap().contains("two"));
        let chat = chat.restart().await;
        assert_eq!(chat.lines().await, lines);
        let turn = chat.core.records(chat.id.clone()).await.unwrap()[0].id;
        assert_eq!(chat.changed(chat.scope(turn)).await, ["Added a +1 -0"]);
    }
}

#[tokio::test]
async fn quitting_straight_after_the_removal_loses_nothing() {
    for removed in ["", "sightline.db", "sightline.db-wal"] {
        let chat = Chat::with_steps(json!([{ "say": "ok" }])).await;
        chat.ask("one").await;
        let path = chat.machine.root.join("data").join(removed);
        fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path)).unwrap();

        let chat = chat.restart().await;

        assert_eq!(chat.lines().await, ["> one", "ok"], "{removed}");
        assert!(chat.core.workspace().await.unwrap().warnings.is_empty(), "{removed}");
        assert!(chat.machine.root.join("data/settings.toml").exists());
    }
}

#[tokio::test]
async fn a_database_that_has_replaced_the_open_one_is_left_alone() {
    let chat = Chat::with_steps(json!([{ "say": "ok" }])).await;
    chat.ask("one").await;
    let other = chat.machine.write("other.db", "another");

    fs::rename(other, chat.machine.root.join("data/sightline.db")).unwrap();

    let warning_shown = warning(&chat).await;
    assert_eq!(warning_shown.code, "database-replaced");
    chat.ask("two").await;
    chat.core.shut_down().await;
    assert_eq!(fs::read(chat.machine.root.join("data/sightline.db")).unwrap(), b"another");
    let kept = rusqlite::Connection::open(warning_shown.args["file"].as_str().unwrap()).unwrap();
    assert_eq!(kept.query_row("SELECT count(*) FROM entries", [], |row| row.get(0)), Ok(4));
}

#[tokio::test]
async fn a_folder_that_cannot_be_written_again_is_reported_until_it_can() {
    let chat = Chat::with_steps(json!([{ "say": "ok" }])).await;
    chat.ask("one").await;
    fs::remove_dir_all(chat.machine.root.join("data")).unwrap();
    let obstacle = chat.machine.write("data", "");

    assert_eq!(warning(&chat).await.code, "data-folder-gone");
    fs::remove_file(obstacle).unwrap();

    until("the second warning", async || {
        let shown = chat.core.workspace().await.unwrap().warnings;
        let codes: Vec<_> = shown.iter().map(|it| &it.error.code).collect();
        (codes == ["data-folder-rewritten"]).then_some(())
    })
    .await;
    assert_eq!(chat.restart().await.lines().await, ["> one", "ok"]);
}
