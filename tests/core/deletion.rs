//! Tests deleting threads. Whatever must go holds a marker, and every file's bytes are searched for
//! it.

use std::fs;

use rusqlite::Connection;
use serde_json::{Value, json};
use sightline_host::cli::delete;
use sightline_host::{Claim, LaunchRequest, claim};
use sightline_model::{Activity, ErrorInfo, OsPath, Result, ThreadId};
use sightline_protocol::Event;

use crate::rig::{Chat, HostProcess, Machine, code, permissions, until};

/// The word that marks text to be deleted. It begins as no other word does, because the search
/// index stores a word without the letters that it shares with the one before.
pub const MARKER: &str = "zqxjkv";

impl Machine {
    /// The files of the data folder that hold `text`.
    pub fn files_containing(&self, text: &str) -> Vec<String> {
        let data = self.root.join("data");
        let holds = |name: &String| {
            let bytes = fs::read(data.join(name)).unwrap_or_default();
            bytes.windows(text.len()).any(|it| it.eq_ignore_ascii_case(text.as_bytes()))
        };
        Self::tree(&data).into_iter().filter(holds).collect()
    }

    #[track_caller]
    pub fn assert_no_marker(&self) {
        assert_eq!(self.files_containing(MARKER), [""; 0]);
    }
}

fn offers_delete() -> Value {
    let capabilities = json!({ "sessionCapabilities": { "resume": {}, "delete": {} }, "promptCapabilities": { "embeddedContext": true } });
    json!([{ "reply": { "protocolVersion": 1, "agentCapabilities": capabilities } }])
}

/// The script of an agent that can delete sessions, and that repeats the marker in every kind of
/// update.
fn script() -> Value {
    let subagent =
        json!({ "sessionUpdate": "subagent_update", "sessionId": "sub", "title": MARKER });
    let file = format!("{MARKER}.txt");
    let steps = json!([
        { "think": MARKER },
        { "update": subagent },
        { "as": { "session": "sub", "steps": [{ "say": MARKER }] } },
        crate::rig::turn::reported(&file, MARKER),
        { "repeat": [3, [{ "say": format!("{MARKER} ").repeat(2000) }]] },
    ]);
    let card = permissions::steps(&[permissions::run(&format!("touch {MARKER}"))]);
    json!({
        "on": { "initialize": offers_delete() },
        "turns": [
            { "when": "card", "steps": card },
            { "when": MARKER, "steps": steps },
            { "steps": [{ "write": ["kept.txt", "kept"] }, { "say": "kept" }] },
        ],
    })
}

/// A chat full of the marker, in both backups too, and the id of another that must stay whole.
async fn marked_chat() -> (Chat, ThreadId) {
    let mut chat = Chat::with_script(script()).await;
    let kept = chat.id.clone();
    chat.ask("stay").await;
    chat.id = chat.core.new_chat(chat.project, None).await.unwrap();
    let attachment = chat.machine.write("log.txt", MARKER);
    chat.core.attach_file(chat.id.clone(), OsPath(attachment)).await.unwrap();
    chat.send_from(MARKER, MARKER).await;
    chat.wait_until_settled().await;
    fs::remove_file(chat.machine.project.join(format!("{MARKER}.txt"))).unwrap();
    for round in 0..2 {
        chat.type_text(&format!("{MARKER} {round}")).await;
        chat = chat.restart_without_opening().await;
    }
    assert_eq!(chat.core.find_messages(MARKER.into(), None).await.unwrap().hits.len(), 2);
    let holding = chat.machine.files_containing(MARKER);
    for file in ["backups/latest.db", "backups/previous.db", "sightline.db", "undo.db"] {
        assert!(holding.iter().any(|it| it.starts_with(file)), "{file} is not in {holding:?}");
    }
    (chat, kept)
}

async fn remarks(chat: &Chat) -> Vec<String> {
    chat.core.plan_deletion(vec![chat.id.clone()]).await.unwrap().remarks
}

async fn delete(chat: &Chat) -> Result<()> {
    chat.core.delete_threads(vec![chat.id.clone()]).await
}

fn deleted_sessions(machine: &Machine) -> Vec<Value> {
    machine.received("session/delete").into_iter().map(|it| it["sessionId"].clone()).collect()
}

#[tokio::test]
async fn nothing_of_a_deleted_thread_is_in_any_file_and_the_others_stay_whole() {
    let (mut chat, kept) = marked_chat().await;
    let subagent =
        chat.core.all_threads().await.unwrap().into_iter().find(|it| it.parent.is_some());
    chat.core.select_thread(subagent.unwrap().id).await.unwrap();
    chat.send("card").await;
    chat.wait_for_activity(&[Activity::Waiting]).await;
    chat.send(&format!("queued {MARKER}")).await;
    let session = chat.machine.received("session/prompt").pop().unwrap()["sessionId"].clone();
    let backup = chat.machine.root.join("data/backups/previous.db");
    let made = backup.metadata().unwrap().modified().unwrap();
    chat.machine.write("data/backups/latest.db.next", MARKER);
    chat.machine.write("data/sightline.db.restored", MARKER);
    assert_eq!(remarks(&chat).await, [""; 0]);

    delete(&chat).await.unwrap();

    chat.machine.assert_no_marker();
    assert_eq!(deleted_sessions(&chat.machine), [session]);
    assert_eq!(chat.tabs().await, std::slice::from_ref(&kept));
    assert_eq!((chat.count("threads"), chat.count("tab_records")), (1, 1));
    assert!(chat.core.waiting_cards().await.unwrap().is_empty());
    let history = Connection::open(chat.machine.root.join("data/undo.db")).unwrap();
    let owners =
        history.query_row("SELECT group_concat(thread) FROM records", [], |row| row.get(0));
    assert_eq!(owners, Ok(kept.0.clone()));
    drop(history);
    assert_eq!(code(chat.core.set_draft(chat.id.clone(), MARKER.into()).await), "thread-missing");
    let events = chat.desktop.events.lock().unwrap().clone();
    assert!(!events.iter().any(|it| matches!(it, Event::Error { .. })));

    let sql = "SELECT count(*) FROM entries";
    assert_eq!(Connection::open(&backup).unwrap().query_row(sql, [], |row| row.get(0)), Ok(3));
    assert_eq!(backup.metadata().unwrap().modified().unwrap(), made);
    chat.id = kept;
    assert_eq!(chat.core.find_messages("kept".into(), None).await.unwrap().hits.len(), 1);
    let turn = chat.core.records(chat.id.clone()).await.unwrap()[0].id;
    assert_eq!(chat.changed(chat.scope(turn)).await, ["Added kept.txt +1 -0"]);
    chat.machine.put("kept.txt", "other");
    assert_eq!(chat.ask("again").await.last().unwrap(), "1 changed");
    chat.restart_without_opening().await.machine.assert_no_marker();
}

#[cfg(unix)]
#[tokio::test]
async fn a_threads_running_agent_has_exited_before_it_is_asked_to_delete() {
    let turns = json!([{ "steps": [{ "say": "working" }, "hang"] }]);
    let chat =
        Chat::with_script(json!({ "on": { "initialize": offers_delete() }, "turns": turns })).await;
    chat.send(MARKER).await;
    chat.wait_for_line("working").await;
    let running = chat.machine.agent_log()[0]["pid"].as_i64().unwrap() as i32;
    let gate = chat.machine.root.join("gate");
    let on = json!({ "initialize": offers_delete(), "session/delete": [{ "await_file": gate }] });
    chat.machine.script(json!({ "on": on }));

    let watch = async {
        chat.wait_for_agent_call("session/delete").await;
        let process = rustix::process::Pid::from_raw(running).unwrap();
        assert!(rustix::process::test_kill_process(process).is_err());
        chat.machine.write(&gate, "");
    };
    tokio::join!(delete(&chat), watch).0.unwrap();

    chat.machine.assert_no_marker();
}

#[tokio::test]
async fn every_session_of_the_thread_is_deleted_and_none_of_another_thread() {
    let mut script = script();
    script["turns"] =
        json!([{ "when": "unanswered", "steps": [{ "exit": 1 }] }, { "steps": [{ "say": "ok" }] }]);
    script["on"]["session/resume"] = json!([{ "fail": { "code": -32002, "message": "lost" } }]);
    let mut chat = Chat::with_script(script).await;
    chat.ask("unanswered").await;
    chat.ask("first").await;
    chat = chat.restart().await;
    chat.ask("second").await;
    let mut own: Vec<_> =
        chat.machine.received("session/prompt").iter().map(|it| it["sessionId"].clone()).collect();
    let doomed = chat.id.clone();
    chat.id = chat.core.new_chat(chat.project, None).await.unwrap();
    chat.ask("another").await;

    chat.core.delete_threads(vec![doomed]).await.unwrap();

    let mut asked = deleted_sessions(&chat.machine);
    asked.sort_by_key(Value::to_string);
    own.sort_by_key(Value::to_string);
    own.dedup();
    assert_eq!((asked.len(), asked), (3, own));
}

#[tokio::test]
async fn the_question_names_a_copy_that_the_agent_cannot_delete_or_only_archives() {
    let chat = Chat::with_steps(json!([{ "say": "ok" }])).await;
    assert_eq!(remarks(&chat).await, [""; 0]);
    chat.ask("go").await;
    let stays = ["Mock’s own copy stays, because Sightline can’t have it deleted."];
    assert_eq!(remarks(&chat).await, stays);
    assert_eq!(chat.machine.start_count(), 1);

    // A migrated session has no record of what the agent offers, so the agent is asked.
    chat.database().execute("UPDATE sessions SET deletable = NULL", []).unwrap();
    assert_eq!(remarks(&chat).await, stays);
    chat.machine.script(script());
    assert_eq!(remarks(&chat).await, [""; 0]);
    chat.machine.settings("");
    assert_eq!(remarks(&chat).await, [stays[0].replace("Mock", "mock")]);
    delete(&chat).await.unwrap();
    assert_eq!(deleted_sessions(&chat.machine).len(), 0);

    let codex = Chat::on(Machine::posing_as("codex", script())).await;
    codex.ask("go").await;
    assert!(remarks(&codex).await[0].contains("only moves the copy to its archive"));
}

#[cfg(unix)]
#[tokio::test]
async fn the_question_names_a_worktree_and_a_chat_that_was_continued_from_it() {
    let chat = Chat::on(Machine::scripted(script()).with_repository(&[("a", "1")])).await;
    let new = sightline_model::NewWorktree {
        base: "trunk".into(),
        branch: "fix".into(),
        setup: String::new(),
    };
    chat.core.add_worktree(chat.project, 1, new, Some(chat.id.clone())).await.unwrap();
    chat.ask("Rounding").await;
    let next = chat.core.continue_with(chat.id.clone(), "mock".into()).await.unwrap();
    let folder = chat.summary().await.project.path.0;

    let remarks_shown = remarks(&chat).await;
    let both = chat.core.plan_deletion(vec![chat.id.clone(), next.clone()]).await.unwrap();
    delete(&chat).await.unwrap();

    assert_eq!(
        remarks_shown[0],
        format!("The worktree {} stays, with its branch fix.", folder.display())
    );
    assert!(
        remarks_shown.len() == 2 && remarks_shown[1].starts_with("The chat “Rounding” stays."),
        "{remarks_shown:?}"
    );
    assert_eq!(both.remarks, remarks_shown[..1]);
    assert!(folder.join("kept.txt").exists() && chat.tabs().await.contains(&next));
}

#[tokio::test]
async fn an_agent_that_fails_to_delete_is_named_and_the_thread_still_goes() {
    for (error, expected) in [(-32603, Err("agent-copy-kept".to_owned())), (-32002, Ok(()))] {
        let mut script = script();
        script["on"]["session/delete"] = json!([{ "fail": { "code": error, "message": "no" } }]);
        let chat = Chat::with_script(script).await;
        chat.ask("go").await;

        let deleted = delete(&chat).await.map_err(|it| ErrorInfo::from(it).code);

        assert_eq!(
            (deleted, chat.count("threads"), chat.count("deleted_sessions")),
            (expected, 0, 0)
        );
    }
}

#[tokio::test]
async fn a_damaged_file_goes_if_it_may_hold_the_thread_and_the_question_says_so() {
    let chat = Chat::with_script(script()).await;
    chat.ask("go").await;
    let named = format!("{}{} {MARKER}", "x".repeat((1 << 20) - 9), chat.id.0);
    for (name, contents) in [
        ("sightline-damaged-1.db", "older"),
        ("sightline-damaged-2.db", "its log names the thread"),
        ("sightline-damaged-2.db-wal", &named),
        ("undo-damaged-99999999999999.db", MARKER),
        ("backups/previous.db", &MARKER.repeat(1000)),
    ] {
        chat.machine.write(format!("data/{name}"), contents);
    }

    let remarks_shown = remarks(&chat).await;
    delete(&chat).await.unwrap();

    assert_eq!(remarks_shown.len(), 2, "{remarks_shown:?}");
    assert!(
        remarks_shown.iter().any(|it| it.contains("sightline-damaged-2.db is removed too")),
        "{remarks_shown:?}"
    );
    chat.machine.assert_no_marker();
    assert!(chat.machine.root.join("data/sightline-damaged-1.db").exists());
}

#[tokio::test]
async fn a_deletion_that_cannot_be_stored_leaves_the_thread_in_use() {
    let chat = Chat::with_steps(json!([{ "say": "ok" }])).await;
    chat.ask("one").await;
    let full =
        "CREATE TRIGGER full BEFORE DELETE ON threads BEGIN SELECT RAISE(ABORT, 'full'); END";
    chat.database().execute_batch(full).unwrap();

    assert_eq!(code(delete(&chat).await), "storage-failed");

    assert_eq!(chat.ask("two").await, ["> one", "ok", "> two", "ok"]);
    assert_eq!((chat.tabs().await.len(), chat.count("deleted_threads")), (1, 0));
}

#[tokio::test]
async fn a_purge_that_fails_says_so_and_asking_again_finishes_it() {
    let (chat, _) = marked_chat().await;
    let obstacle = chat.machine.write("data/backups/latest.db.next/in the way", "");

    assert_eq!(code(delete(&chat).await), "deletion-unfinished");

    fs::remove_dir_all(obstacle.parent().unwrap()).unwrap();
    let again = chat.core.plan_deletion(vec![chat.id.clone()]).await.unwrap();
    chat.core.delete_threads(again.threads).await.unwrap();
    chat.machine.assert_no_marker();
    assert_eq!(code(chat.core.plan_deletion(vec![chat.id.clone()]).await), "thread-unknown");
}

#[tokio::test]
async fn the_next_start_finishes_a_deletion_that_was_killed() {
    // The host is killed once the rows are gone, once the undo records are gone, and while it asks
    // the agent.
    for last_event in [Some("workspace"), Some("changes"), None] {
        let (chat, kept) = marked_chat().await;
        chat.core.shut_down().await;
        let machine = Machine::new();
        let data = chat.machine.root.join("data");
        for name in Machine::tree(&data)
            .iter()
            .filter(|name| !name.ends_with('/') && !name.ends_with("-shm"))
        {
            machine.write(format!("data/{name}"), fs::read(data.join(name)).unwrap());
        }
        chat.machine
            .script(json!({ "on": { "initialize": offers_delete(), "session/delete": ["hang"] } }));
        let args = json!({ "threads": [chat.id] });
        let mut host = HostProcess::start_with_call(&machine, "thread.delete", args);
        match last_event {
            Some(kind) => host.wait_for_event(|event| event["type"] == kind),
            None => chat.wait_for_agent_call("session/delete").await,
        }
        host.kill();
        chat.machine.script(script());
        let asked_before = deleted_sessions(&chat.machine).len();

        let (core, _) = machine.start().await;

        machine.assert_no_marker();
        assert_eq!(core.view_thread(kept).await.unwrap().page.entries.len(), 3);
        let asked = async || (deleted_sessions(&chat.machine).len() > asked_before).then_some(());
        until("the agent being asked", asked).await;
    }
}

#[tokio::test]
async fn the_command_line_deletes_with_or_without_a_running_app() {
    for is_running in [false, true] {
        let (chat, kept) = marked_chat().await;
        let config = chat.machine.config();
        let run = async |ids: &[&str]| {
            let ids: Vec<_> = ids.iter().map(|it| it.to_string()).collect();
            let plan = delete::plan(&config, &ids).await?;
            delete::delete(config.clone(), plan.threads).await
        };
        let all = chat.core.all_threads().await.unwrap();
        let subagent = &all.iter().find(|it| it.parent.is_some()).unwrap().id.0;
        let commands = async {
            assert_eq!(run(&[&kept.0, "nothing"]).await.unwrap_err().code, "thread-unknown");
            assert_eq!(run(&[subagent]).await.unwrap_err().code, "thread-is-subagent");
            assert_eq!(chat.count("threads"), 3);
            run(&[&chat.id.0.to_uppercase(), &chat.id.0, subagent]).await.unwrap();
        };

        if is_running {
            let Ok(Claim::First(instance)) = claim(&config.data, &LaunchRequest::Show).await else {
                panic!()
            };
            let serving = instance.serve(|start| start.run(&chat.core));
            tokio::select! { () = serving => unreachable!(), () = commands => {} }
        } else {
            chat.core.shut_down().await;
            commands.await;
        }

        chat.machine.assert_no_marker();
        assert_eq!((chat.count("threads"), deleted_sessions(&chat.machine).len()), (1, 1));
    }
}

#[tokio::test]
async fn undo_copies_are_purged_at_once_unless_a_turn_runs_in_their_folder() {
    for is_in_its_folder in [false, true] {
        let chat = Chat::with_files(&[]).await;
        let other = if is_in_its_folder {
            chat.another_chat().await
        } else {
            let folder = chat.machine.write("elsewhere/a", "").parent().unwrap().to_owned();
            chat.core.open_project(OsPath(folder)).await.unwrap();
            chat.core.workspace().await.unwrap().selected.unwrap()
        };
        let running = chat.step_turn(&other).await;
        let turn = chat.turn(|machine| machine.put(MARKER, MARKER)).await;
        chat.undo(&[turn]).await;
        // The copies are compressed, so a search of the bytes may miss them.
        let has_copy = || {
            let history = Connection::open(chat.machine.root.join("data/undo.db")).unwrap();
            let id = <sha2::Sha256 as sha2::Digest>::digest(MARKER).to_vec();
            history.prepare("SELECT 1 FROM objects WHERE id = ?1").unwrap().exists([id]).unwrap()
        };
        assert!(has_copy());

        delete(&chat).await.unwrap();

        if is_in_its_folder {
            running.end().await;
            until("the purge", async || {
                chat.machine.files_containing(MARKER).is_empty().then_some(())
            })
            .await;
        }
        chat.machine.assert_no_marker();
        assert!(!has_copy());
    }
}
