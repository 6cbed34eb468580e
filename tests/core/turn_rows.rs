//! Tests the rows that record turns: their backfill for stored threads, and their end with their
//! thread.

use rusqlite::Connection;
use serde_json::{Value, json};

use crate::rig::{Chat, Machine};

const FIXTURES: [&str; 4] = [
    include_str!("fixtures/format-1.sql"),
    include_str!("fixtures/format-2.sql"),
    include_str!("fixtures/format-3.sql"),
    include_str!("fixtures/format-4.sql"),
];

/// Each turn on a line, without the columns that are NULL.
fn turns(db: &Connection, thread: &str) -> Vec<String> {
    let sql =
        "SELECT concat_ws(' ', position, prompted, outcome, undo_record, session, sent_context, started_at)
               FROM turns WHERE thread_id = ?1 ORDER BY position";
    let mut query = db.prepare(sql).unwrap();
    query.query_map([thread], |row| row.get(0)).unwrap().map(Result::unwrap).collect()
}

fn database(machine: &Machine) -> Connection {
    Connection::open(machine.config().data.database()).unwrap()
}

#[cfg_attr(windows, ignore)]
#[tokio::test]
async fn every_released_format_gets_a_row_for_its_one_turn() {
    for fixture in FIXTURES {
        let machine = Machine::new();
        database(&machine).execute_batch(fixture).unwrap();

        let _running = machine.start().await;

        let db = database(&machine);
        assert_eq!(turns(&db, "chat"), ["0 1 failed s1"]);
        assert_eq!(db.query_row("SELECT count(*) FROM turns", [], |row| row.get(0)), Ok(1));
    }
}

#[cfg_attr(windows, ignore)]
#[tokio::test]
async fn the_backfill_reads_each_turn_from_its_entries() {
    let user = json!({ "type": "user", "text": "hi" });
    let notice = |name: &str| json!({ "type": "notice", "notice": name });
    let failure = |code: &str, returned: bool| {
        let error = json!({ "code": code, "args": {} });
        json!({ "type": "failure", "problem": error, "stderr": "", "returned": returned })
    };
    let entries: [&[Value]; 5] = [
        &[user.clone(), json!({ "type": "changes", "turn": 77 }), failure("no-agent", true)],
        &[user.clone(), notice("forgotten"), notice("stopped")],
        &[notice("unprompted"), failure("interrupted", false)],
        &[user.clone(), json!("damaged")],
        &[user],
    ];
    let machine = Machine::new();
    let db = database(&machine);
    db.execute_batch(FIXTURES[3]).unwrap();
    db.execute_batch(
        r#"INSERT INTO threads (id, project_id, place, activity, agent, session, created_at, updated_at)
           VALUES ('long', 1, '"chat"', '"working"', '{}', '{"id":"s2"}', 0, 0)"#,
    )
    .unwrap();
    for (position, entry) in (0_u32..).zip(entries.concat()) {
        let body = if entry.is_string() { "{".to_owned() } else { entry.to_string() };
        let sql = "INSERT INTO entries (thread_id, position, body) VALUES ('long', ?1, ?2)";
        db.execute(sql, (position, body)).unwrap();
    }
    drop(db);

    let _running = machine.start().await;

    // The app was killed in the last turn, so this start has ended it.
    let expected = [
        "0 1 finished 77",
        "3 1 stopped",
        "6 0 interrupted s2",
        "8 1 finished s2",
        "10 1 interrupted s2",
    ];
    assert_eq!(turns(&database(&machine), "long"), expected);
}

#[tokio::test]
async fn a_deleted_thread_takes_its_turns_along() {
    let chat = Chat::with_steps(json!([{ "say": "ok" }])).await;
    chat.ask("one").await;
    assert_eq!(chat.count("turns"), 1);

    chat.core.delete_threads(vec![chat.id.clone()]).await.unwrap();

    assert_eq!(chat.count("turns"), 0);
}
