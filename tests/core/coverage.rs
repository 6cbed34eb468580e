//! Tests what undo covers, and that no write passes before its snapshot exists.

use std::fs::{self, File};

use rusqlite::Connection;
use serde_json::json;
use sightline_diff::{ConflictResolution, Layout};
use sightline_model::{Activity, ChangeRecordId};

use crate::rig::permissions::{run, touch};
use crate::rig::turn::reported;
use crate::rig::{Chat, Machine, code, path, until};

const UNIFIED: Layout = Layout { side_by_side: false, whole: false };

fn put_large(machine: &Machine, name: &str, mebibytes: u64) {
    machine.put(name, "");
    let file = File::options().write(true).open(machine.project.join(name)).unwrap();
    file.set_len(mebibytes << 20).unwrap();
}

fn history(chat: &Chat) -> Connection {
    Connection::open(chat.machine.root.join("data/undo.db")).unwrap()
}

async fn uncovered(chat: &Chat, turn: ChangeRecordId) -> Vec<String> {
    let list = chat.core.changed_files(chat.scope(turn)).await.unwrap();
    let line =
        |skipped| format!("{} {}", json!(skipped)["path"], json!(skipped)["why"]).replace('"', "");
    list.uncovered.iter().map(line).collect()
}

#[tokio::test]
async fn small_ignored_files_come_back_and_dependency_and_build_folders_are_not_copied() {
    let mine = ["notes/todo.md", "config/local.json", ".env"];
    let built = ["node_modules/a/index.js", "notes/__pycache__/a.pyc", "cache/x", "main.o"];
    let chat = Chat::with_files(&[
        (".gitignore", "notes/\nlocal.json\n.env\nnode_modules\ncache/\n*.o\n"),
        ("cache/CACHEDIR.TAG", ""),
    ])
    .await;
    for name in mine.iter().chain(&built) {
        chat.machine.put(name, "before\n");
    }

    let turn = chat
        .turn(|machine| {
            for name in mine.iter().chain(&built) {
                machine.put(name, "agent\n");
            }
        })
        .await;
    chat.undo(&[turn]).await;

    assert_eq!(mine.map(|it| chat.machine.read(it)), ["before\n"; 3]);
    assert_eq!(built.map(|it| chat.machine.read(it)), ["agent\n"; 4]);
}

#[tokio::test]
async fn a_crowded_ignored_folder_is_left_out_and_costs_nothing_else_its_undo() {
    let chat = Chat::with_files(&[(".gitignore", "photos/\n"), ("a", "1\n")]).await;
    for number in 0..5_001 {
        chat.machine.put(&format!("photos/{number}"), "");
    }

    let turn = chat
        .turn(|machine| {
            for name in ["a", "photos/1"] {
                machine.put(name, "2\n");
            }
        })
        .await;

    assert_eq!(chat.changed(chat.scope(turn)).await, ["Modified a +1 -1"]);
    assert_eq!(level_of(&chat, touch("edit", "photos/1")).await, "dangerous");
}

#[tokio::test]
async fn a_build_of_gigabytes_costs_neither_its_turn_nor_a_later_one_its_undo() {
    let chat = Chat::with_files(&[("main.c", "1\n")]).await;

    let first = chat
        .turn(|machine| {
            machine.put("main.c", "2\n");
            for number in 0..150 {
                put_large(machine, &format!("output/{number}"), 15);
            }
        })
        .await;
    assert_eq!(chat.changed(chat.scope(first)).await, ["Modified main.c +1 -1"]);
    assert_eq!(uncovered(&chat, first).await[0], "output/0 no-room");
    assert_eq!(level_of(&chat, run("rm output/0")).await, "dangerous");

    fs::remove_dir_all(chat.machine.project.join("output")).unwrap();
    let second = chat.turn(|machine| machine.put("main.c", "3\n")).await;
    chat.undo(&[first, second]).await;
    assert_eq!(chat.machine.read("main.c"), "1\n");
}

#[cfg(unix)]
#[tokio::test]
async fn a_project_whose_folder_the_turn_removed_comes_back() {
    let chat = Chat::with_files(&[("a", "1\n"), ("src/b", "2\n")]).await;

    let mut agent = chat.step_turn(&chat.id).await;
    agent.command(|| fs::remove_dir_all(&chat.machine.project).unwrap()).await;
    chat.undo(&[agent.end().await]).await;

    assert_eq!([chat.machine.read("a"), chat.machine.read("src/b")], ["1\n", "2\n"]);
}

#[tokio::test]
async fn a_file_that_grew_past_the_limit_comes_back_once_its_place_is_free() {
    let chat = Chat::with_files(&[("data.csv", "rows\n")]).await;
    let turn = chat.turn(|machine| put_large(machine, "data.csv", 17)).await;
    assert_eq!(chat.plan(&[turn]).await[0].error.as_ref().unwrap().code, "large-in-the-way");

    fs::remove_file(chat.machine.project.join("data.csv")).unwrap();
    chat.undo_files(&[turn], &chat.plan(&[turn]).await, ConflictResolution::Restore).await.unwrap();

    assert_eq!(chat.machine.read("data.csv"), "rows\n");
}

/// A chat, and a connection that keeps any snapshot from being stored until it is dropped.
async fn with_snapshots_held_up() -> (Chat, Connection) {
    let chat = Chat::with_files(&[("a", "1\n")]).await;
    chat.turn(|_| {}).await;
    let other = history(&chat);
    other.execute_batch("BEGIN IMMEDIATE").unwrap();
    (chat, other)
}

async fn wait_until_copying(chat: &Chat) {
    until("the wait", async || (json!(chat.view().await.state)["copying"] == true).then_some(()))
        .await;
}

#[tokio::test]
async fn the_message_goes_and_the_first_change_waits_visibly_for_a_slow_snapshot() {
    let (chat, other) = with_snapshots_held_up().await;
    chat.machine
        .script(json!({ "turns": [{ "steps": [{ "say": "Sure" }, reported("a", "2\n")] }] }));

    chat.send("go").await;
    chat.wait_for_line("Running: a").await;
    wait_until_copying(&chat).await;
    assert_eq!(chat.machine.read("a"), "1\n");
    drop(other);

    assert_eq!(chat.wait_until_settled().await.last().unwrap(), "1 changed");
    let turn = chat.core.records(chat.id.clone()).await.unwrap().pop().unwrap().id;
    chat.undo(&[turn]).await;
    assert_eq!(chat.machine.read("a"), "1\n");
}

#[tokio::test]
async fn an_agent_that_does_not_ask_gets_its_message_only_after_the_snapshot() {
    let (chat, other) = with_snapshots_held_up().await;
    chat.core.choose_mode(chat.id.clone(), "auto".into()).await.unwrap();
    chat.machine
        .script(json!({ "turns": [{ "steps": [{ "run": [{ "write": ["a", "2\n"] }] }] }] }));

    chat.send("go").await;
    wait_until_copying(&chat).await;
    assert_eq!(chat.machine.prompts().len(), 1);
    drop(other);

    assert_eq!(chat.wait_until_settled().await.last().unwrap(), "1 changed");
}

#[tokio::test]
async fn stop_during_the_snapshot_returns_the_message_unsent() {
    let (chat, other) = with_snapshots_held_up().await;
    chat.core.choose_mode(chat.id.clone(), "auto".into()).await.unwrap();

    tokio::join!(chat.send("never"), chat.stop());
    drop(other);

    chat.wait_until_settled().await;
    assert_eq!(chat.view().await.draft, "never");
    chat.turn(|_| {}).await;
    assert_eq!(chat.machine.prompts(), [["go"], ["go"]]);
}

#[tokio::test]
async fn an_edit_that_cannot_be_copied_first_gets_a_dangerous_card() {
    let chat = Chat::with_files(&[("a", "1\n")]).await;
    chat.turn(|_| {}).await;
    chat.machine.put("a", "mine\n");
    let full = "CREATE TRIGGER full BEFORE INSERT ON objects BEGIN SELECT raise(FAIL, 'full'); END";
    history(&chat).execute_batch(full).unwrap();

    assert_eq!(level_of(&chat, touch("edit", "a")).await, "dangerous");

    history(&chat).execute_batch("DROP TRIGGER full").unwrap();
    assert!(!chat.asks_about(touch("edit", "a")).await);
}

/// The level of the card that `call` gets, which is then denied, or "passed" if it gets none.
async fn level_of(chat: &Chat, call: serde_json::Value) -> String {
    let Some(position) = chat.request(&[call]).await else { return "passed".into() };
    let level = json!(chat.verdict(position).await.level);
    chat.deny(position).await.unwrap();
    chat.wait_for_activity(&[Activity::Idle]).await;
    level.as_str().unwrap().to_owned()
}

#[tokio::test]
async fn ten_chats_that_send_at_once_all_have_their_undo() {
    let chat = Chat::with_files(&[]).await;
    for n in 0..3_000 {
        chat.machine.put(&format!("{}/{n}", n % 50), n.to_string());
    }
    let turns: Vec<_> = (0..10)
        .map(|n| json!({ "when": format!("edit {n}"), "steps": [reported(&format!("{n}/{n}"), "new")] }))
        .collect();
    chat.machine.script(json!({ "turns": turns }));

    let mut threads = Vec::new();
    for number in 0..10 {
        threads.push(chat.another_chat().await);
        chat.core.send(threads[number].clone(), format!("edit {number}"), None).await.unwrap();
    }

    for (number, thread) in threads.into_iter().enumerate() {
        let turn =
            until("a record", async || chat.core.records(thread.clone()).await.unwrap().pop())
                .await;
        assert_eq!(chat.undo_preview(turn.id).await, [format!("[x] {number}/{number} reported")]);
    }
}

#[tokio::test]
async fn a_secret_files_copy_is_restored_and_never_shown() {
    let key = "-----BEGIN RSA PRIVATE KEY-----\nfake-one\n";
    let files = [(".gitignore", ".env\n"), (".env", "A=fake-one\n"), ("deploy", key)];
    let chat = Chat::with_files(&files).await;
    let turn = chat
        .turn(|machine| {
            for name in [".env", "deploy"] {
                machine.put(name, "B=fake-two\n");
            }
        })
        .await;
    chat.machine.put(".env", "B=fake-three\n");

    let plan = chat.plan(&[turn]).await;
    let mut shown = vec![json!(plan), json!(chat.view().await)];
    for name in [".env", "deploy"] {
        let undoing =
            json!({ "type": "undo", "project": chat.project, "records": [turn], "way": "restore" });
        for scope in [chat.scope(turn), serde_json::from_value(undoing).unwrap()] {
            shown.push(json!(chat.core.open_diff(scope, path(name), UNIFIED).await.unwrap()));
        }
    }
    assert!(!json!(shown).to_string().contains("fake"), "{shown:?}");

    chat.undo_files(&[turn], &plan, ConflictResolution::Restore).await.unwrap();
    assert_eq!([chat.machine.read(".env"), chat.machine.read("deploy")], ["A=fake-one\n", key]);
}

#[tokio::test]
async fn a_secret_files_copies_expire_after_seven_days_and_the_rest_of_the_turn_stays() {
    let chat = Chat::with_files(&[(".env", "A=old\n"), ("a", "old\n")]).await;
    let turn = chat
        .turn(|machine| {
            for (name, text) in [(".env", "A=new\n"), ("a", "new\n")] {
                machine.put(name, text);
            }
        })
        .await;
    let is_stored = |text: &str| {
        let id = <sha2::Sha256 as sha2::Digest>::digest(text).to_vec();
        history(&chat).prepare("SELECT 1 FROM objects WHERE id = ?1").unwrap().exists([id]).unwrap()
    };
    let age = |days: i64| {
        history(&chat)
            .execute("UPDATE records SET made_at = made_at - ?1", [days * 86_400_000])
            .unwrap();
    };

    age(6);
    chat.prune().await;
    assert_eq!(["A=old\n", "A=new\n", "old\n"].map(is_stored), [true; 3]);
    age(1);
    chat.prune().await;

    assert_eq!(["A=old\n", "A=new\n", "old\n"].map(is_stored), [false, false, true]);
    assert_eq!(chat.undo_preview(turn).await, ["[x] a unreported"]);
    assert_eq!(uncovered(&chat, turn).await, [".env expired"]);
    let next = chat.turn(|machine| machine.put(".env", "A=newer\n")).await;
    chat.undo(&[next]).await;
    assert_eq!(chat.machine.read(".env"), "A=new\n");
}

#[tokio::test]
async fn a_database_goes_back_only_when_ticked_with_its_journal_and_never_while_open() {
    let chat = Chat::with_files(&[(".gitignore", "store*\n")]).await;
    let open = || {
        let database = Connection::open(chat.machine.project.join("store")).unwrap();
        // With this setting the rows stay in the journal when the connection closes, as after a
        // crash.
        let keeps_journal = rusqlite::config::DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE;
        database.set_db_config(keeps_journal, true).unwrap();
        database
    };
    let rows =
        || open().query_row("SELECT count(*) FROM t", [], |row| row.get::<_, u32>(0)).unwrap();
    open()
        .execute_batch("PRAGMA journal_mode = WAL; CREATE TABLE t (a); INSERT INTO t VALUES (1)")
        .unwrap();

    let turn = chat.turn(|_| open().execute_batch("INSERT INTO t VALUES (2)").unwrap()).await;
    assert_eq!(chat.undo_preview(turn).await, ["[ ] store unreported"]);
    let diff = chat.core.open_diff(chat.scope(turn), path("store"), UNIFIED).await.unwrap();
    assert_eq!(
        code(chat.core.revert(chat.scope(turn), diff.id, None).await),
        "database-needs-undo"
    );

    open().execute_batch("INSERT INTO t VALUES (3); PRAGMA wal_checkpoint(TRUNCATE)").unwrap();
    let plan = chat.plan(&[turn]).await;
    let server = open();
    assert_eq!(chat.plan(&[turn]).await[0].error.as_ref().unwrap().code, "database-open");
    assert_eq!(
        code(chat.undo_files(&[turn], &plan, ConflictResolution::Restore).await),
        "database-open"
    );
    drop(server);

    chat.undo_files(&[turn], &plan, ConflictResolution::Restore).await.unwrap();
    assert_eq!(rows(), 1);
    let undo = chat.core.records(chat.id.clone()).await.unwrap().pop().unwrap().id;
    assert_eq!(chat.undo_preview(undo).await, ["[ ] store reported"]);
    chat.undo_files(&[undo], &chat.plan(&[undo]).await, ConflictResolution::Restore).await.unwrap();
    assert_eq!(rows(), 3);
}

#[tokio::test]
async fn the_copy_of_a_source_file_with_a_key_in_it_expires_too() {
    let key = format!("use('sk-{}')\n", "9fKq2LmYw3Hx".repeat(4));
    let chat = Chat::with_files(&[("a.ts", &key), ("b.ts", "old\n")]).await;
    let turn = chat
        .turn(|machine| {
            for name in ["a.ts", "b.ts"] {
                machine.put(name, "new\n");
            }
        })
        .await;
    history(&chat).execute("UPDATE records SET made_at = made_at - 7 * 86400000", []).unwrap();

    chat.prune().await;

    assert_eq!(chat.undo_preview(turn).await, ["[x] b.ts unreported"]);
    let id = <sha2::Sha256 as sha2::Digest>::digest(&key).to_vec();
    assert!(
        !history(&chat)
            .prepare("SELECT 1 FROM objects WHERE id = ?1")
            .unwrap()
            .exists([id])
            .unwrap()
    );
}

#[tokio::test]
async fn a_file_keeps_its_undo_when_its_folder_comes_to_be_left_out() {
    let leave_out: [fn(&Machine); 3] = [
        |machine| machine.put(".gitignore", "build/\n"),
        |machine| machine.put("data/CMakeCache.txt", ""),
        |machine| {
            for number in 0..5_001 {
                machine.put(&format!("data/{number}"), "");
            }
        },
    ];
    for (folder, leave_out) in ["build", "data", "data"].into_iter().zip(leave_out) {
        let names = ["early", "late", "gone"].map(|name| format!("{folder}/{name}"));
        let chat = Chat::with_files(&[(".gitignore", "data/\n")]).await;
        for name in &names {
            chat.machine.put(name, "mine\n");
        }

        let mut agent = chat.step_turn(&chat.id).await;
        agent.command(|| chat.machine.put(&names[0], "agent\n")).await;
        agent
            .command(|| {
                fs::remove_file(chat.machine.project.join(&names[2])).unwrap();
                leave_out(&chat.machine);
            })
            .await;
        agent.command(|| chat.machine.put(&names[1], "agent\n")).await;
        chat.undo(&[agent.end().await]).await;

        assert_eq!(names.map(|it| chat.machine.read(&it)), ["mine\n"; 3], "{folder}");
    }
}

#[tokio::test]
async fn a_file_has_its_undo_once_it_is_no_longer_ignored_or_no_longer_large() {
    let chat =
        Chat::with_files(&[(".gitignore", "out/\n"), ("out/a.md", "mine\n"), ("b", "mine\n")])
            .await;

    let mut agent = chat.step_turn(&chat.id).await;
    for name in [".gitignore", "out/a.md"] {
        agent.ask(touch("edit", name));
        agent.catch_up().await;
        chat.machine.put(name, "agent\n");
        agent.complete().await;
    }
    agent.command(|| put_large(&chat.machine, "b", 17)).await;
    agent.command(|| chat.machine.put("b", "agent\n")).await;
    chat.undo(&[agent.end().await]).await;

    assert_eq!(["out/a.md", "b"].map(|it| chat.machine.read(it)), ["mine\n"; 2]);
}

#[tokio::test]
async fn a_file_made_while_a_snapshot_skipped_its_folder_is_still_undone() {
    let chat = Chat::with_files(&[("node_modules/old.js", "old"), (".gitignore", "")]).await;
    let other = chat.core.new_chat(chat.project, None).await.unwrap();
    let running = chat.start_command(&chat.id, &[]).await;
    chat.machine.put(".gitignore", "node_modules\n");
    // Another chat's turn takes snapshots, which skip the ignored folder.
    chat.end_turn(chat.start_turn(&other, &[]).await).await;
    chat.machine.put("node_modules/new.js", "new");
    chat.machine.put(".gitignore", "");
    let turn = chat.end_turn(running).await;

    assert_eq!(chat.changed(chat.scope(turn)).await, ["Added node_modules/new.js +1 -0"]);
    chat.undo(&[turn]).await;

    assert!(!chat.machine.project.join("node_modules/new.js").exists());
    assert_eq!(chat.machine.read("node_modules/old.js"), "old");
}
