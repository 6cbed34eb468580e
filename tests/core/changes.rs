//! Tests what counts as a turn's change, and whose it is.

use std::fs;

use serde_json::json;
use sightline_model::{ChangeOrigin, ChangeRecordId, EntryKind, UncoveredReason};
use sightline_protocol::Scope;

use crate::rig::turn::reported;
use crate::rig::{Chat, Machine, path};

async fn origins(chat: &Chat, turn: ChangeRecordId) -> Vec<(String, ChangeOrigin, bool)> {
    let plan = chat.plan(&[turn]).await.into_iter();
    plan.map(|planned| {
        (planned.file.path.to_display_string(), planned.file.origin.unwrap(), planned.ticked)
    })
    .collect()
}

#[tokio::test]
async fn a_turn_ends_with_what_changed_on_disk_and_one_that_changed_nothing_says_nothing() {
    let chat =
        Chat::with_files(&[("a.txt", "1\n2\n"), ("gone.txt", "x\n"), ("old/name.txt", "same\n")])
            .await;

    let turn = chat
        .turn(|machine| {
            machine.put("a.txt", "1\ntwo\n3\n");
            machine.put("new/deep/b.bin", [0, 1, 2]);
            machine.create_entries(&["empty/"]);
            fs::remove_file(machine.project.join("gone.txt")).unwrap();
            fs::rename(machine.project.join("old"), machine.project.join("moved")).unwrap();
        })
        .await;
    chat.turn(|machine| machine.put("a.txt", "1\ntwo\n3\n")).await;

    assert_eq!(
        chat.changed(chat.scope(turn)).await,
        [
            "Modified a.txt +2 -1",
            "Added empty",
            "Deleted gone.txt +0 -1",
            "Renamed moved/name.txt < old/name.txt +0 -0",
            "Added new/deep/b.bin"
        ]
    );
    assert_eq!(
        chat.lines().await,
        ["> go", "Cancelled: make", "gate 0", "5 changed", "> go", "Cancelled: make", "gate 1"]
    );
}

#[tokio::test]
async fn what_is_built_or_too_large_is_named_and_never_taken_for_a_change() {
    let files = [(".gitignore", "\u{feff}build/\r\nout/\r\n"), ("out/keep.txt", "mine")];
    let chat = Chat::with_files(&files).await;

    let running = chat.start_command(&chat.id, &[reported("build/out.js", "x")]).await;
    chat.machine.put(".gitignore", "build/\n");
    fs::File::create(chat.machine.project.join("large")).unwrap().set_len((16 << 20) + 1).unwrap();
    let turn = chat.end_turn(running).await;

    let list = chat.core.changed_files(chat.scope(turn)).await.unwrap();
    let uncovered: Vec<_> = list.uncovered.iter().map(|it| (it.path.as_str(), it.why)).collect();
    assert_eq!(
        uncovered,
        [
            ("build/out.js", UncoveredReason::Built),
            ("build", UncoveredReason::Built),
            ("large", UncoveredReason::TooLarge),
            ("out", UncoveredReason::Built),
        ]
    );
    chat.undo(&[turn]).await;
    assert_eq!((list.count, chat.machine.read("out/keep.txt")), (1, "mine".into()));
}

#[cfg(unix)]
#[tokio::test]
async fn a_file_that_git_tracks_is_covered_whatever_the_ignore_rules_say() {
    let machine =
        Machine::scripted(json!({})).with_repository(&[("dist/kept.js", "1"), ("a.o", "1")]);
    machine.put(".gitignore", "dist/\n*.o");
    let chat = Chat::on(machine).await;

    let names = ["dist/kept.js", "dist/other.js", "a.o", "b.o"];
    let turn = chat
        .turn(|machine| {
            for name in &names {
                machine.put(name, "2");
            }
        })
        .await;

    assert_eq!(
        chat.changed(chat.scope(turn)).await,
        ["Modified a.o +1 -1", "Modified dist/kept.js +1 -1", "Added dist/other.js +1 -0"]
    );
}

#[tokio::test]
async fn the_users_own_work_during_a_turn_is_not_the_turns() {
    let chat =
        Chat::with_files(&[("both.txt", "a\nb\nc\n"), ("mine.txt", "x\n"), ("docs/d.md", "d\n")])
            .await;

    let running = chat.start_command(&chat.id, &[]).await;
    chat.machine.put("both.txt", "A\nb\nc\n");
    chat.edit("both.txt", |it| it.replace('b', "mine")).await;
    chat.edit("mine.txt", |_| "y\n".into()).await;
    chat.core.rename_entry(chat.project, path("docs"), "notes".into()).await.unwrap();
    chat.core
        .create_entry(chat.project, path("notes"), "new.md".into(), EntryKind::File)
        .await
        .unwrap();
    chat.machine.put("both.txt", "A\nmine\nC\n");
    let turn = chat.end_turn(running).await;

    assert_eq!(chat.changed(chat.scope(turn)).await, ["Modified both.txt +2 -2"]);
    chat.undo(&[turn]).await;
    assert_eq!(chat.machine.read("both.txt"), "a\nmine\nc\n");
    let left = ["both.txt", "mine.txt", "notes/", "notes/d.md", "notes/new.md"];
    assert_eq!(Machine::tree(&chat.machine.project), left);
}

#[tokio::test]
async fn two_chats_in_one_folder_keep_their_own_changes_and_an_overlap_is_contested() {
    let chat = Chat::with_files(&[("shared.txt", "a\nb\nc\n")]).await;
    let other = chat.core.new_chat(chat.project, None).await.unwrap();

    let mut first = chat.step_turn_after(&chat.id, &[reported("shared.txt", "A\nb\nc\n")]).await;
    first.begin_command("make").await;
    chat.machine.put("before.txt", "1");
    let edits = [reported("shared.txt", "A\nb\nC\n"), reported("sub/theirs.txt", "2")];
    let mut second = chat.step_turn_after(&other, &edits).await;
    second.command(|| chat.machine.put("during.txt", "3")).await;
    let theirs = second.end().await;
    chat.machine.put("later.txt", "4");
    let ours = first.end().await;

    assert_eq!(
        origins(&chat, ours).await,
        [
            ("before.txt".into(), ChangeOrigin::Unreported, true),
            ("during.txt".into(), ChangeOrigin::Contested, false),
            ("later.txt".into(), ChangeOrigin::Unreported, true),
            ("shared.txt".into(), ChangeOrigin::Reported, true),
        ]
    );
    assert_eq!(
        origins(&chat, theirs).await,
        [
            ("during.txt".into(), ChangeOrigin::Contested, false),
            ("shared.txt".into(), ChangeOrigin::Reported, true),
            ("sub/theirs.txt".into(), ChangeOrigin::Reported, true),
        ]
    );
    chat.undo(&[ours]).await;
    assert_eq!(chat.machine.read("shared.txt"), "a\nb\nC\n");
    assert_eq!(
        Machine::tree(&chat.machine.project),
        ["during.txt", "shared.txt", "sub/", "sub/theirs.txt"]
    );
}

#[tokio::test]
async fn an_outside_save_to_a_file_that_the_agent_also_edited_is_kept_and_mentioned() {
    let chat = Chat::with_files(&[("a.txt", "a\n")]).await;

    let running = chat.start_turn(&chat.id, &[reported("a.txt", "A\n")]).await;
    chat.machine.put("a.txt", "A\noutside\n");
    let turn = chat.end_turn(running).await;

    assert_eq!(origins(&chat, turn).await, [("a.txt".into(), ChangeOrigin::Reported, true)]);
    assert!(chat.plan(&[turn]).await[0].shared);
    chat.undo(&[turn]).await;
    assert_eq!(chat.machine.read("a.txt"), "a\noutside\n");
}

#[tokio::test]
async fn a_turn_that_fails_or_is_cut_short_still_has_its_changes() {
    let write = |name| json!({ "write": [name, "x\n"] });
    let chat = Chat::with_steps(json!([{ "say": "Trying" }, write("a"), { "exit": 1 }])).await;
    assert_eq!(chat.ask("go").await, ["> go", "Trying", "1 changed", "! agent-exited"]);

    chat.start_turn(&chat.id, &[write("b")]).await;
    let chat = chat.restart().await;

    assert_eq!(chat.lines().await[5..], ["gate 1", "1 changed", "! interrupted"]);
    let thread = Scope::Thread { thread: chat.id.clone() };
    assert_eq!(chat.changed(thread).await, ["Added a +1 -0", "Added b +1 -0"]);
}

#[tokio::test]
async fn a_threads_changes_leave_out_those_made_between_its_turns() {
    let chat = Chat::with_files(&[("a.txt", "a\nb\nc\n")]).await;
    chat.turn(|machine| {
        for name in ["a.txt", "passing"] {
            machine.put(name, "A\nb\nc\n");
        }
    })
    .await;
    chat.machine.put("a.txt", "A\nmine\nc\n");
    chat.turn(|machine| {
        machine.put("a.txt", "A\nmine\nC\n");
        fs::remove_file(machine.project.join("passing")).unwrap();
    })
    .await;

    assert_eq!(
        chat.changed(Scope::Thread { thread: chat.id.clone() }).await,
        ["Modified a.txt +2 -2"]
    );
}

#[tokio::test]
async fn a_damaged_history_is_set_aside_and_a_new_one_begun() {
    let machine = Machine::scripted(json!({}));
    machine.write("data/undo.db", "not a database, but long enough to be read as one's header");
    let chat = Chat::on(machine).await;

    let turn = chat.turn(|machine| machine.put("a", "1")).await;

    assert_eq!(chat.changed(chat.scope(turn)).await, ["Added a +1 -0"]);
    assert!(
        Machine::tree(&chat.machine.root.join("data"))
            .iter()
            .any(|it| it.starts_with("undo-damaged-"))
    );
}
