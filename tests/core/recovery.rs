//! Tests a damaged database or undo history.

use std::fs;

use serde_json::json;
use sightline_host::export;
use sightline_protocol::Format;

use crate::rig::{Chat, Core, Machine, code};

/// Quits, and starts on a damaged copy of the database.
async fn restart_with_damage(chat: Chat, damage: impl Fn(Vec<u8>) -> Vec<u8>) -> Chat {
    chat.core.shut_down().await;
    // A process that ends leaves nothing in the write-ahead log, so the test empties that log.
    chat.database().execute_batch("PRAGMA wal_checkpoint(TRUNCATE)").unwrap();
    let data = chat.machine.root.join("data");
    let machine = Machine::new();
    let bytes = damage(fs::read(data.join("sightline.db")).unwrap());
    machine.write("data/sightline.db", &bytes);
    fs::rename(data.join("backups"), machine.root.join("data/backups")).unwrap();

    let (core, desktop) = machine.start().await;

    let names = Machine::tree(&machine.root.join("data"));
    let kept = names.iter().find(|it| it.contains("damaged") && it.ends_with(".db")).unwrap();
    assert_eq!(fs::read(machine.root.join("data").join(kept)).unwrap(), bytes);
    let warning = core.workspace().await.unwrap().warnings.remove(0).error.to_string();
    assert!(warning.contains("was damaged") && warning.contains(kept), "{warning}");
    Chat { core, desktop, machine, ..chat }
}

#[tokio::test]
async fn the_app_starts_from_its_backup_names_the_damage_and_keeps_the_file() {
    let damages: [fn(Vec<u8>) -> Vec<u8>; 4] = [
        |bytes| bytes[..bytes.len() / 2].to_vec(),
        |bytes| [&bytes[..8192], &vec![7; bytes.len() - 8192]].concat(),
        |_| vec![7; 5000],
        |_| Vec::new(),
    ];
    for damage in damages {
        let mut chat = Chat::with_steps(json!([{ "say": "ok" }])).await;
        for text in ["one", "two", "three"] {
            chat.id = chat.core.new_chat(chat.project, None).await.unwrap();
            chat.ask(text).await;
        }

        let chat = restart_with_damage(chat, damage).await;

        assert_eq!(chat.lines().await, ["> three", "ok"]);
        assert_eq!(chat.core.find_messages("ok".into(), None).await.unwrap().hits.len(), 3);
    }
}

#[tokio::test]
async fn an_emptied_or_missing_database_is_restored_even_after_the_command_line_has_read_it() {
    for is_missing in [false, true] {
        let chat = Chat::with_steps(json!([{ "say": "ok" }])).await;
        chat.ask("one").await;
        chat.core.shut_down().await;
        let machine = Machine::new();
        let backup = fs::read(chat.machine.root.join("data/backups/latest.db")).unwrap();
        machine.write("data/backups/latest.db", backup);
        if !is_missing {
            machine.write("data/sightline.db", []);
        }

        export::list(&machine.config().data, Format::Json).unwrap();
        let (core, _) = machine.start().await;

        assert_eq!(warnings(&core).await, ["database-restored"]);
        assert_eq!(core.view_thread(chat.id.clone()).await.unwrap().page.entries.len(), 2);
    }
}

#[tokio::test]
async fn without_a_good_backup_the_app_starts_empty_and_says_so() {
    let machine = Machine::new();
    machine.write("data/sightline.db", [7; 5000]);
    machine.write("data/backups/latest.db", [8; 5000]);

    let workspace = machine.start().await.0.workspace().await.unwrap();

    assert_eq!(
        (workspace.warnings[0].error.code.as_str(), workspace.tabs.len()),
        ("database-lost", 0)
    );
}

/// Returns a function that overwrites the first page of `table` in a database's bytes.
fn corrupt_table(database: &std::path::Path, table: &str) -> impl Fn(Vec<u8>) -> Vec<u8> + use<> {
    let sql = "SELECT rootpage FROM sqlite_schema WHERE name = ?1";
    let db = rusqlite::Connection::open(database).unwrap();
    let page = db.query_row(sql, [table], |row| row.get::<_, u32>(0)).unwrap() as usize;
    move |mut bytes| {
        bytes[(page - 1) * 4096..page * 4096].fill(7);
        bytes
    }
}

/// A chat whose database is too large to be checked in full at every start.
async fn large_chat() -> Chat {
    let chat = Chat::with_steps(json!([{ "say": "ok" }])).await;
    chat.ask("one").await;
    chat.database().execute_batch("CREATE TABLE ballast AS SELECT zeroblob(9 << 20)").unwrap();
    chat
}

#[tokio::test]
async fn damage_deep_in_a_large_database_does_not_keep_the_app_from_starting() {
    let chat = large_chat().await;
    let damage = corrupt_table(&chat.machine.config().data.database(), "open_tabs");

    assert_eq!(restart_with_damage(chat, damage).await.lines().await, ["> one", "ok"]);
}

/// A machine with a copy of the chat's data, in which one page of `file` is overwritten.
async fn copy_with_damage(chat: &Chat, file: &str, table: &str) -> Machine {
    chat.core.shut_down().await;
    let data = chat.machine.root.join("data");
    let machine = Machine::new();
    for name in ["sightline.db", "undo.db"] {
        let db = rusqlite::Connection::open(data.join(name)).unwrap();
        db.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)").unwrap();
    }
    for name in ["sightline.db", "undo.db", "settings.toml", "backups/latest.db"] {
        let bytes = fs::read(data.join(name)).unwrap();
        let bytes =
            if name == file { corrupt_table(&data.join(name), table)(bytes) } else { bytes };
        machine.write(format!("data/{name}"), bytes);
    }
    machine
}

async fn warnings(core: &Core) -> Vec<String> {
    core.workspace().await.unwrap().warnings.into_iter().map(|it| it.error.code).collect()
}

fn damaged_copy_count(machine: &Machine, name: &str) -> usize {
    let names = Machine::tree(&machine.root.join("data")).into_iter();
    names
        .filter(|file| file.starts_with(&format!("{name}-damaged")) && file.ends_with(".db"))
        .count()
}

#[cfg_attr(windows, ignore = "the first host still has the file open")]
#[tokio::test]
async fn damage_that_is_met_later_is_named_and_mended_by_the_next_start() {
    let chat = large_chat().await;
    let machine = copy_with_damage(&chat, "sightline.db", "entries").await;
    let (core, _) = machine.start().await;

    assert_eq!(code(core.view_thread(chat.id.clone()).await), "database-damaged");
    core.shut_down().await;

    let (core, _) = machine.start().await;
    assert_eq!(warnings(&core).await, ["database-restored"]);
    assert_eq!(core.view_thread(chat.id.clone()).await.unwrap().page.entries.len(), 2);
    assert_eq!(damaged_copy_count(&machine, "sightline"), 1);
}

#[cfg_attr(windows, ignore = "the first host still has the file open")]
#[tokio::test]
async fn a_damaged_undo_history_is_set_aside_and_the_chats_stay() {
    let chat = Chat::with_steps(json!([{ "write": ["a", "1"] }, { "say": "ok" }])).await;
    let lines = chat.ask("one").await;
    let machine = copy_with_damage(&chat, "undo.db", "records").await;
    let (first, _) = machine.start().await;
    assert_eq!(warnings(&first).await, ["storage-failed"]);

    let (core, desktop) = machine.start().await;

    assert_eq!(warnings(&core).await, ["history-set-aside"]);
    assert_eq!(
        (damaged_copy_count(&machine, "undo"), damaged_copy_count(&machine, "sightline")),
        (1, 0)
    );
    let again = Chat { core, desktop, machine, project: chat.project, id: chat.id.clone() };
    assert_eq!(again.lines().await, lines);
    chat.machine.put("a", "other");
    assert_eq!(again.ask("two").await.last().unwrap(), "1 changed");
}

#[tokio::test]
async fn an_undo_history_that_is_no_database_is_kept_as_it_is() {
    let machine = Machine::new();
    machine.write("data/undo.db", [7; 5000]);

    let warning = machine.start().await.0.workspace().await.unwrap().warnings.remove(0).error;

    assert_eq!(warning.code, "history-set-aside");
    assert_eq!(fs::read(warning.args["file"].as_str().unwrap()).unwrap(), [7; 5000]);
}
