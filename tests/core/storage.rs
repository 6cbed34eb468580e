//! Tests the database: paging, other versions, and damage.

use std::fs;
use std::sync::Arc;

use rusqlite::Connection;
use rusqlite::config::DbConfig;
use serde_json::json;
use sightline_diff::Layout;
use sightline_host::export;
use sightline_model::{Entry, GrantKind, ThreadId, ThreadKind};
use sightline_protocol::Format;

use crate::deletion::MARKER;
use crate::rig::{Chat, Core, FakeDesktop, Machine, code, path, until};

#[tokio::test]
async fn a_long_transcript_comes_in_pages_that_join_up() {
    let steps: Vec<_> = (0..125)
        .flat_map(|n| [json!({ "think": "hm" }), json!({ "say": n.to_string() })])
        .collect();
    let chat = Chat::with_steps(json!(steps)).await;
    chat.ask("go").await;

    let mut page = chat.view().await.page;
    assert_eq!((page.start, page.entries.len()), (151, 100));
    while page.start > 0 {
        let mut earlier = chat.core.earlier_entries(chat.id.clone(), page.start).await.unwrap();
        earlier.entries.append(&mut page.entries);
        page = earlier;
    }

    let replies = page.entries.iter().filter_map(|entry| match entry {
        Entry::Reply { text } => text.parse::<u32>().ok(),
        _ => None,
    });
    assert!(replies.eq(0..125));
}

#[tokio::test]
async fn a_message_that_cannot_be_stored_is_not_sent_and_not_lost() {
    let chat = Chat::with_steps(json!([{ "say": "ok" }])).await;
    chat.type_text("hi").await;
    chat.attach("a").await;
    let database = Connection::open(chat.machine.config().data.database()).unwrap();
    database.execute_batch("CREATE TRIGGER full BEFORE INSERT ON entries BEGIN SELECT RAISE(ABORT, 'disk full'); END").unwrap();

    assert_eq!(code(chat.core.send(chat.id.clone(), "hi".into(), None).await), "storage-failed");

    assert_eq!((chat.view().await.draft, chat.chips().await), ("hi".into(), vec!["a".to_owned()]));
    database.execute_batch("DROP TRIGGER full").unwrap();
    assert_eq!(chat.ask("hi").await, ["> hi", "ok"]);
    assert_eq!(chat.machine.prompts().len(), 1);
}

#[tokio::test]
async fn a_newer_database_is_refused_and_left_alone() {
    let machine = Machine::new();
    let path = machine.config().data.database();
    Connection::open(&path).unwrap().pragma_update(None, "user_version", 999).unwrap();
    let bytes = fs::read(&path).unwrap();

    let started = Core::start(machine.config(), Arc::new(FakeDesktop::default())).await;

    assert_eq!((code(started), fs::read(&path).unwrap()), ("database-newer".into(), bytes));
}

#[tokio::test]
async fn newer_data_stays_untouched_with_its_log_and_a_schema_that_cannot_be_read_here() {
    for name in ["sightline.db", "undo.db"] {
        let machine = Machine::new();
        let path = machine.config().data.path().join(name);
        let newer = Connection::open(&path).unwrap();
        newer.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true).unwrap();
        newer
            .execute_batch(
                "PRAGMA journal_mode = WAL; PRAGMA user_version = 999; CREATE TABLE a (b);
                 PRAGMA writable_schema = ON; UPDATE sqlite_schema SET sql = 'CREATE SOMETHING NEW'",
            )
            .unwrap();
        drop(newer);
        let bytes = || ["db", "db-wal"].map(|it| fs::read(path.with_extension(it)).unwrap());
        let before = bytes();

        let reported = match Core::start(machine.config(), Arc::new(FakeDesktop::default())).await {
            Ok(core) => core.workspace().await.unwrap().warnings.remove(0).error,
            Err(error) => error.into(),
        };

        assert_eq!(reported.code, "database-newer", "{name}");
        assert!(bytes() == before, "{name}");
    }
}

#[cfg_attr(windows, ignore)]
#[tokio::test]
async fn a_migration_backs_up_first_and_does_not_run_without() {
    let version_and_entry_count = |path: std::path::PathBuf| -> (u32, u32) {
        let sql = "SELECT user_version, (SELECT count(*) FROM entries) FROM pragma_user_version";
        Connection::open(path).unwrap().query_row(sql, [], |row| row.try_into()).unwrap()
    };
    let machine = Machine::new();
    let data = machine.config().data;
    Connection::open(data.database()).unwrap().execute_batch(FORMAT_1).unwrap();
    let before = version_and_entry_count(data.database());
    let obstacle = machine.write("data/backups", "");

    let refused = Core::start(machine.config(), Arc::new(FakeDesktop::default())).await;
    assert_eq!(
        (code(refused), version_and_entry_count(data.database())),
        ("data-folder-unusable".into(), before)
    );
    fs::remove_file(obstacle).unwrap();
    machine.start().await;

    assert_eq!(
        (before.0, version_and_entry_count(data.backups().join("format-1.db"))),
        (1, before)
    );
    assert!(version_and_entry_count(data.database()).0 > 1);
}

#[cfg_attr(windows, ignore)]
#[test]
fn the_command_line_reads_an_older_format_and_leaves_it_to_the_app_that_runs_on_it() {
    let machine = Machine::new();
    let data = machine.config().data;
    let older = Connection::open(data.database()).unwrap();
    older.execute_batch(&format!("PRAGMA journal_mode = WAL; {FORMAT_1}")).unwrap();
    older.execute("UPDATE threads SET title = 'Still in the log'", []).unwrap();

    let listed = export::list(&data, Format::Text).unwrap();

    assert!(listed.contains("Still in the log"), "{listed}");
    assert_eq!(older.pragma_query_value(None, "user_version", |row| row.get(0)), Ok(1));
}

#[tokio::test]
async fn a_message_that_was_stored_is_not_handed_back_when_the_next_write_fails() {
    let chat = Chat::with_steps(json!([{ "say": "ok" }])).await;
    chat.ask("one").await;
    let full =
        "CREATE TRIGGER full BEFORE UPDATE ON entries BEGIN SELECT RAISE(ABORT, 'full'); END";
    chat.database().execute_batch(full).unwrap();

    assert_eq!(chat.ask("two").await, ["> one", "ok", "> two", "ok"]);

    assert_eq!(code(chat.core.close_tab(chat.id.clone()).await), "storage-failed");
    chat.database().execute_batch("DROP TRIGGER full").unwrap();
    until("a save", async || (chat.count("entries") == 4).then_some(())).await;
}

// Never edit a fixture: each stands for what users have on disk.
const FORMAT_1: &str = include_str!("fixtures/format-1.sql");
const FORMAT_2: &str = include_str!("fixtures/format-2.sql");
const FORMAT_3: &str = include_str!("fixtures/format-3.sql");
const FORMAT_4: &str = include_str!("fixtures/format-4.sql");
const FORMAT_5: &str = include_str!("fixtures/format-5.sql");
const FORMAT_6: &str = include_str!("fixtures/format-6.sql");
const UNDO_1: &str = include_str!("fixtures/undo-1.sql");
const UNDO_2: &str = include_str!("fixtures/undo-2.sql");

/// The fixture's tab keys hold the project's path, which therefore has to be a folder on every
/// machine.
#[cfg_attr(windows, ignore)]
#[tokio::test]
async fn format_1_opens_whole() {
    let chat = open_fixture(FORMAT_1).await;

    assert_eq!(chat.core.expanded_folders(chat.project).await.unwrap(), [path("docs")]);
    let tabs = chat.core.file_tabs(chat.project).await.unwrap();
    assert_eq!((tabs.tabs.len(), tabs.selected), (2, Some(path("cart.ts"))));
    let edits = chat.core.unsaved_edits(chat.project, path("cart.ts")).await.unwrap().unwrap();
    assert_eq!((edits.text.as_str(), edits.base.as_str()), ("unsaved", "c0ffee"));

    let mut state = chat.view().await.state;
    assert_eq!(chat.core.attachment_bytes(state.attachments.remove(0).id).await.unwrap(), "aGk=");
    assert_eq!(
        (state.queue.messages[0].message.text.as_str(), state.queue.paused),
        ("Later", true)
    );
    assert_eq!(json!(chat.view().await.page.entries[0])["view"]["withheld"], json!([".env"]));

    let workspace = chat.core.workspace().await.unwrap();
    let tabs: Vec<_> = workspace.tabs.iter().map(|it| (it.place, it.parent.is_some())).collect();
    assert_eq!(
        tabs,
        [(ThreadKind::Chat, false), (ThreadKind::Chat, true), (ThreadKind::Shell, false)]
    );
    assert_eq!(chat.core.find_messages("fixed".into(), None).await.unwrap().hits.len(), 1);
}

#[cfg_attr(windows, ignore)]
#[tokio::test]
async fn format_2_opens_whole() {
    let mut chat = open_fixture(FORMAT_2).await;
    chat.id = ThreadId("guarded".into());

    let plan = r#"plan [{"content":"Read","status":"in_progress"}]"#;
    assert_eq!(
        chat.lines().await,
        [plan, "Answered? Which?", "Done: make", "unknown weather", "~ choice-gone"]
    );
    let state = json!(chat.view().await.state);
    for (pointer, expected) in [
        ("/choices/0/current", json!("large")),
        ("/usage/cost", json!([0.5, "USD"])),
        ("/subject/context/route", json!("/d/42")),
        ("/subject/production", json!(true)),
        ("/guardrails/mode", json!("ask-first")),
        ("/guardrails/loosenings/2/id", json!("loosening-rule-removed")),
        ("/guardrails/loosenings/2/args/subject", json!("ls *")),
    ] {
        assert_eq!(state.pointer(pointer), Some(&expected), "{pointer}");
    }
    assert_eq!(json!(chat.verdict(2).await.outcome)["patterns"], json!(["make *"]));
    assert_eq!(chat.core.settled_cards(None, true).await.unwrap().len(), 2);
    assert_eq!((chat.core.grants().await.unwrap().len(), chat.count("trusted")), (2, 1));
}

#[cfg_attr(windows, ignore)]
#[tokio::test]
async fn format_3_opens_whole_with_its_undo_history() {
    let machine = Machine::new();
    let history = Connection::open(machine.config().data.path().join("undo.db")).unwrap();
    history.execute_batch(UNDO_1).unwrap();
    drop(history);
    let mut chat = open_on(machine, FORMAT_3).await;
    chat.id = ThreadId("reviewed".into());

    assert_eq!(chat.lines().await, ["3 changed"]);
    assert_eq!(chat.view().await.state.comments[0].text, "Why?");
    let preview = chat.core.preview(chat.id.clone(), "next".into(), None).await.unwrap();
    assert!(preview.block.unwrap().contains("- The user undid"));
    assert_eq!(chat.core.worktrees(chat.project).await.unwrap()[0].branch, "fix");

    let [turn, undo] = &chat.core.records(chat.id.clone()).await.unwrap()[..] else { panic!() };
    assert_eq!((turn.standing, turn.undone, &undo.reverses[..]), (3, 1, &[turn.id][..]));
    assert_eq!(
        chat.changed(chat.scope(turn.id)).await,
        ["Modified a.txt +1 -1", "Added docs/new.md +1 -0", "Renamed to.txt < from.txt +0 -0"]
    );
    let layout = Layout { side_by_side: true, whole: false };
    let diff = chat.core.open_diff(chat.scope(turn.id), path("a.txt"), layout).await.unwrap();
    assert_eq!(json!(diff.rows)[1]["old"]["pieces"], json!(["one"]));
}

#[cfg_attr(windows, ignore)]
#[tokio::test]
async fn an_undo_history_of_format_2_opens_with_its_doubts() {
    let machine = Machine::new();
    let history = Connection::open(machine.config().data.path().join("undo.db")).unwrap();
    history.execute_batch(UNDO_2).unwrap();
    drop(history);
    let mut chat = open_on(machine, FORMAT_4).await;
    chat.id = ThreadId("reviewed".into());

    let turn = chat.core.records(chat.id.clone()).await.unwrap()[0].id;
    let list = json!(chat.core.changed_files(chat.scope(turn)).await.unwrap());

    let origins =
        list["files"].as_array().unwrap().iter().map(|file| json!([file["path"], file["origin"]]));
    assert_eq!(
        origins.collect::<Vec<_>>(),
        [json!(["a.txt", "tangled"]), json!(["dev.db", "unexplained"])]
    );
    assert_eq!(list["uncovered"], json!([{ "path": ".env", "why": "expired" }]));
}

#[cfg_attr(windows, ignore)]
#[tokio::test]
async fn format_4_opens_whole_and_its_unfinished_deletion_is_finished() {
    let machine = Machine::new();
    machine.write("data/memory/s9.json", MARKER);
    machine.write("data/memory/.tmp123", MARKER);

    let chat = open_on(machine, FORMAT_4).await;

    chat.machine.assert_no_marker();
    assert_eq!(chat.core.find_messages("fixed".into(), None).await.unwrap().hits[0].count, 1);
    let remarks = chat.core.plan_deletion(vec![chat.id.clone()]).await.unwrap().remarks;
    assert!(
        remarks[0].contains("“Review” stays") && remarks[1].starts_with("Claude"),
        "{remarks:?}"
    );
    assert_eq!((chat.count("sessions"), chat.count("deleted_sessions")), (2, 0));
}

#[cfg_attr(windows, ignore)]
#[tokio::test]
async fn format_5_opens_whole_with_its_turns_and_each_devices_selection() {
    let chat = open_on(Machine::new(), FORMAT_5).await;

    let select = |sql| chat.database().query_row(sql, [], |row| row.get::<_, String>(0)).unwrap();
    assert_eq!(select("SELECT outcome || ' in ' || session FROM turns"), "failed in s1");
    let front = "SELECT thread_id FROM tabs JOIN tab_selections USING (address)
                 WHERE device = 'phone' ORDER BY selection DESC";
    assert_eq!(select(front), "shell");
    let grants = chat.core.grants().await.unwrap();
    assert!(grants.len() == 2 && grants.iter().all(|grant| grant.kind == GrantKind::Request));
}

#[cfg_attr(windows, ignore)]
#[tokio::test]
async fn format_6_opens_whole_with_what_was_set_for_the_sandbox() {
    let chat = open_on(Machine::new(), FORMAT_6).await;

    let state = chat.view().await.state;
    let sandbox = state.sandbox.unwrap();
    let kinds: Vec<_> = sandbox.allowed.iter().map(|allowance| allowance.kind).collect();
    assert_eq!((sandbox.enabled, &kinds[..]), (false, &[GrantKind::Outside, GrantKind::Host][..]));
    assert!(state.guardrails.loosenings.iter().any(|it| it.id == "loosening-sandbox-visible"));
    let guarded = chat.core.view_thread(ThreadId("guarded".into())).await.unwrap();
    let verdict = &json!(guarded.page.entries[2])["call"]["verdict"];
    assert_eq!([&verdict["sandbox"], &verdict["outcome"]["by"]], ["inside", "sandbox"]);
}

#[cfg_attr(windows, ignore)]
#[tokio::test]
async fn an_older_format_is_searched_the_new_way_and_a_deletion_reaches_its_backup() {
    for (format, fixture) in [(1, FORMAT_1), (2, FORMAT_2), (3, FORMAT_3)] {
        // This adds more entries than are indexed in one batch, indexed in the way of the fixture's
        // format.
        let more = format!(
            "INSERT INTO threads (id, project_id, place, title, agent, session, draft, created_at, updated_at) VALUES
                 ('old', 1, '\"chat\"', 'Totals', '{{\"id\":\"builtin\"}}', '{{\"id\":\"m\"}}', '', 1, 1),
                 ('next', 1, '\"chat\"', 'Totals', '{{}}', 'null', 'I asked:' || char(10) || '> Totals', 2, 2);
             WITH RECURSIVE n (i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 1099)
             INSERT INTO entries (thread_id, position, body)
             SELECT 'old', i, json_object('type', 'reply', 'text', 'отчёт HTMLParser {MARKER}') FROM n;
             INSERT INTO words (rowid, text) SELECT id, body ->> 'text' FROM entries WHERE thread_id = 'old';
             DELETE FROM unindexed WHERE entry_id IN (SELECT rowid FROM words);"
        );
        let machine = Machine::new();
        machine.write("data/memory/m.json", MARKER);
        let chat = open_on(machine, &format!("{fixture}{more}")).await;
        let backup = format!("backups/format-{format}.db");
        assert!(chat.machine.files_containing(MARKER).contains(&backup));

        let found = chat.core.find_messages("отчет parser".into(), None).await.unwrap();
        assert_eq!(found.hits[0].count, 1100);
        let plan = chat.core.plan_deletion(vec![found.hits[0].thread.id.clone()]).await.unwrap();
        assert!(plan.remarks.len() == 1 && plan.remarks[0].contains("continued"), "{plan:?}");
        chat.core.delete_threads(plan.threads).await.unwrap();

        chat.machine.assert_no_marker();
        let kept = Connection::open(chat.machine.root.join("data").join(backup)).unwrap();
        let sql = "SELECT user_version, (SELECT count(*) FROM entries WHERE thread_id = 'chat')
                   FROM pragma_user_version";
        assert_eq!(kept.query_row(sql, [], |row| row.try_into()), Ok((format, 7)));
    }
}

#[cfg_attr(windows, ignore)]
#[tokio::test]
async fn the_selected_tab_of_format_4_becomes_the_desktops() {
    let machine = Machine::new();
    let database = Connection::open(machine.config().data.database()).unwrap();
    database.execute_batch(FORMAT_4).unwrap();
    database.execute("UPDATE open_tabs SET selection = 9 WHERE position = 2", []).unwrap();
    drop(database);

    let workspace = machine.start().await.0.workspace().await.unwrap();

    assert_eq!(workspace.selected.as_ref(), Some(&workspace.tabs[1].id));
    assert_eq!(workspace.selection, 9);
}

async fn open_fixture(fixture: &str) -> Chat {
    open_on(Machine::new(), fixture).await
}

async fn open_on(machine: Machine, fixture: &str) -> Chat {
    let database = Connection::open(machine.config().data.database()).unwrap();
    database.execute_batch(fixture).unwrap();
    drop(database);

    let (core, desktop) = machine.start().await;

    let workspace = core.workspace().await.unwrap();
    assert_eq!(workspace.tabs[0].title.as_deref(), Some("Why is it off?"));
    let chat = Chat {
        project: workspace.project.unwrap().id,
        id: workspace.selected.unwrap(),
        core,
        desktop,
        machine,
    };
    assert_eq!(
        chat.lines().await,
        [
            "> Why is it off?",
            "(Look first)",
            "Done: Edit cart.ts",
            "-> Find references",
            "Fixed.",
            "[Stopped]",
            "! agent-exited"
        ]
    );
    assert_eq!(chat.tool_call(2).await.diffs[0].hunks, "@@ -1 +1 @@\n-a\n+b\n");
    assert_eq!(
        chat.failure().await,
        ("Claude exited with status 1 before it had finished.".into(), "boom".into())
    );
    assert_eq!(chat.chips().await, ["*docs/"]);
    let view = chat.view().await;
    assert_eq!(
        (view.draft.as_str(), view.state.mode.as_deref(), view.state.begun),
        ("And now?", Some("plan"), true)
    );
    chat
}
