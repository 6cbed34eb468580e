//! Tests undoing turns.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use serde_json::json;
use sightline_diff::ConflictResolution;
use sightline_undo::UndoConflict;

use crate::rig::{Chat, Machine, code};

/// Describes every entry below `folder` by its permissions, and by its bytes or its link's target.
fn describe_tree(folder: &Path) -> BTreeMap<String, String> {
    let entries = walkdir::WalkDir::new(folder).min_depth(1).into_iter().map(Result::unwrap);
    let describe = |entry: walkdir::DirEntry| {
        let path = entry.path();
        let found = entry.metadata().unwrap();
        let bytes = found.is_file().then(|| fs::read(path).unwrap());
        (
            format!("{path:?}"),
            format!("{:?} {:?} {bytes:?}", found.permissions(), path.read_link().ok()),
        )
    };
    entries.map(describe).collect()
}

#[cfg(unix)]
#[tokio::test]
async fn every_kind_of_change_is_undone_to_the_byte_and_redone() {
    use std::os::unix::fs::PermissionsExt;
    let files = [
        (".gitattributes", "* text eol=lf\n"),
        ("crlf.txt", "a\r\nb\r\nc\r\n"),
        ("run.sh", "x"),
        ("was-file", "f"),
        ("was-folder/inner/x", "i"),
        ("was-link-to/x", "l"),
        ("nested/n.txt", "n"),
    ];
    let machine = Machine::scripted(json!({})).with_repository(&files);
    machine.git("config core.autocrlf true");
    machine.git_in(&machine.project.join("nested"), "init");
    machine.put("gbk.txt", [0xD6, 0xD0, 0xCE, 0xC4, 0x0A]);
    machine.create_entries(&["hollow/inside/"]);
    machine.link("link", "crlf.txt");
    let chat = Chat::on(machine).await;
    let before = describe_tree(&chat.machine.project);

    let turn = chat
        .turn(|machine| {
            let at = |name: &str| machine.project.join(name);
            machine.put("crlf.txt", "a\r\nB\r\nc\r\n");
            machine.put("gbk.txt", "new");
            machine.put("nested/n.txt", "N");
            machine.put("one\ntwo 设计.txt", "");
            fs::set_permissions(at("run.sh"), PermissionsExt::from_mode(0o700)).unwrap();
            for name in ["was-file", "link"] {
                fs::remove_file(at(name)).unwrap();
            }
            for name in ["was-folder", "was-link-to", "hollow"] {
                fs::remove_dir_all(at(name)).unwrap();
            }
            machine.put("was-file/now/inside", "1");
            machine.put("was-folder", "2");
            machine.link("link", "nowhere");
            machine.link("was-link-to", &machine.root);
        })
        .await;
    let after = describe_tree(&chat.machine.project);
    assert!(chat.changed(chat.scope(turn)).await.contains(&"Modified crlf.txt +1 -1".into()));

    let undo = chat.undo(&[turn]).await;
    assert_eq!(describe_tree(&chat.machine.project), before);
    chat.undo(&[undo]).await;
    assert_eq!(describe_tree(&chat.machine.project), after);
    chat.undo(&[turn]).await;
    assert_eq!(describe_tree(&chat.machine.project), before);
}

#[tokio::test]
async fn an_earlier_turn_is_undone_and_everything_since_is_kept() {
    let chat = Chat::with_files(&[("a.txt", "1\n2\n3\n"), ("old.txt", "o\n")]).await;
    let first = chat
        .turn(|machine| {
            machine.put("a.txt", "one\n2\n3\n");
            machine.put("made/by-agent", "");
            fs::rename(machine.project.join("old.txt"), machine.project.join("new.txt")).unwrap();
        })
        .await;
    chat.turn(|machine| machine.put("a.txt", "one\n2\nthree\n")).await;
    for (name, text) in [
        ("a.txt", "one\nmine\nthree\n"),
        ("new.txt", "o\nmine\n"),
        ("made/mine", ""),
        ("data/x.csv", "x"),
        (".gitignore", "data/"),
    ] {
        chat.machine.put(name, text);
    }

    let chat = chat.restart().await;
    chat.undo(&[first]).await;

    assert_eq!(
        [chat.machine.read("a.txt"), chat.machine.read("old.txt")],
        ["1\nmine\nthree\n", "o\nmine\n"]
    );
    let left = [".gitignore", "a.txt", "data/", "data/x.csv", "made/", "made/mine", "old.txt"];
    assert_eq!(Machine::tree(&chat.machine.project), left);
}

#[tokio::test]
async fn an_overlap_is_shown_and_changes_nothing_unless_the_user_chooses() {
    let chat = Chat::with_files(&[("a.txt", "1\n2\n3\n"), ("gone", "g"), ("edited", "e")]).await;
    let turn = chat
        .turn(|machine| {
            machine.put("a.txt", "one\n2\nthree\n");
            machine.put("new.txt", "agent\n");
            machine.put("edited", "E");
            fs::remove_file(machine.project.join("gone")).unwrap();
        })
        .await;
    chat.machine.put("a.txt", "mine\n2\nthree\n");
    chat.edit("new.txt", |it| format!("{it}mine\n")).await;
    chat.machine.put("gone", "again");
    fs::remove_file(chat.machine.project.join("edited")).unwrap();
    let mine = describe_tree(&chat.machine.project);

    let plan = chat.plan(&[turn]).await;
    let conflicts: Vec<_> = plan.iter().map(|it| (it.conflict.unwrap(), it.ticked)).collect();
    assert_eq!(
        conflicts,
        [UndoConflict::Lines, UndoConflict::Deleted, UndoConflict::Taken, UndoConflict::Changed]
            .map(|it| (it, false))
    );
    assert_eq!(json!(plan[0].overlaps), json!([{ "line": 1, "now": "mine\n", "restored": "1\n" }]));
    assert_eq!(describe_tree(&chat.machine.project), mine);

    chat.undo_files(&[turn], &plan[..1], ConflictResolution::KeepLater).await.unwrap();
    assert_eq!(
        [chat.machine.read("a.txt"), chat.machine.read("new.txt")],
        ["mine\n2\n3\n", "agent\nmine\n"]
    );
    chat.undo_files(&[turn], &plan[1..], ConflictResolution::Restore).await.unwrap();
    assert_eq!(Machine::tree(&chat.machine.project), ["a.txt", "edited", "gone"]);

    let undos: Vec<_> =
        chat.core.records(chat.id.clone()).await.unwrap()[1..].iter().map(|it| it.id).collect();
    chat.undo(&undos).await;
    assert_eq!(describe_tree(&chat.machine.project), mine);
}

#[tokio::test]
async fn a_file_that_is_left_out_can_be_undone_later_and_the_agent_hears_of_each_once() {
    let chat = Chat::with_files(&[]).await;
    let turn = chat
        .turn(|machine| {
            for name in ["a", "b"] {
                machine.put(name, name);
            }
        })
        .await;

    chat.undo_files(&[turn], &chat.plan(&[turn]).await[..1], ConflictResolution::KeepLater)
        .await
        .unwrap();
    assert_eq!(Machine::tree(&chat.machine.project), ["b"]);
    let record = chat.core.records(chat.id.clone()).await.unwrap().remove(0);
    assert_eq!((record.standing, record.undone, chat.plan(&[turn]).await.len()), (1, 1, 1));

    let chat = chat.restart().await;
    let preview =
        chat.core.preview(chat.id.clone(), "next".into(), None).await.unwrap().block.unwrap();
    chat.turn(|_| {}).await;
    chat.turn(|_| {}).await;
    assert!(
        preview.contains("Notes from the app:\n- The user undid your earlier changes to a. "),
        "{preview}"
    );
    assert_eq!(chat.machine.hidden_blocks()[1..], [preview, String::new()]);
}

#[tokio::test]
async fn nothing_is_undone_if_one_file_has_changed_since_the_preview() {
    let chat = Chat::with_files(&[("a", "1\n"), ("b", "2\n")]).await;
    let turn = chat
        .turn(|machine| {
            for name in ["a", "b"] {
                machine.put(name, "agent\n");
            }
        })
        .await;
    let plan = chat.plan(&[turn]).await;
    chat.machine.put("b", "agent\nmine\n");

    assert_eq!(
        code(chat.undo_files(&[turn], &plan, ConflictResolution::Restore).await),
        "plan-outdated"
    );
    assert_eq!([chat.machine.read("a"), chat.machine.read("b")], ["agent\n", "agent\nmine\n"]);
}

#[tokio::test]
async fn a_failure_part_of_the_way_takes_the_rest_back() {
    let chat = Chat::with_files(&[("a", "1"), ("z", "lost")]).await;
    let turn = chat
        .turn(|machine| {
            for name in ["a", "new/b", "z"] {
                machine.put(name, "agent");
            }
        })
        .await;
    let plan = chat.plan(&[turn]).await;
    let before = describe_tree(&chat.machine.project);
    let history = rusqlite::Connection::open(chat.machine.root.join("data/undo.db")).unwrap();
    let id = <sha2::Sha256 as sha2::Digest>::digest("lost").to_vec();
    assert_eq!(history.execute("UPDATE objects SET bytes = x'00' WHERE id = ?1", [id]), Ok(1));

    assert_eq!(
        code(chat.undo_files(&[turn], &plan, ConflictResolution::Restore).await),
        "turn-gone"
    );

    assert_eq!(describe_tree(&chat.machine.project), before);
    assert_eq!(chat.core.records(chat.id.clone()).await.unwrap().len(), 1);
}

#[cfg(unix)]
#[tokio::test]
async fn an_undo_never_writes_through_a_link_that_has_replaced_a_folder() {
    let chat = Chat::with_files(&[("docs/a", "1"), ("docs/b", "2")]).await;
    let turn = chat.turn(|machine| fs::remove_file(machine.project.join("docs/a")).unwrap()).await;
    let outside = chat.machine.root.join("outside");
    fs::rename(chat.machine.project.join("docs"), &outside).unwrap();
    chat.machine.link("docs", &outside);

    let plan = chat.plan(&[turn]).await;

    assert_eq!(
        code(chat.undo_files(&[turn], &plan, ConflictResolution::Restore).await),
        "in-the-way"
    );
    assert_eq!(Machine::tree(&outside), ["b"]);
}

#[tokio::test]
async fn an_edited_message_goes_again_with_its_chips_after_its_turns_are_undone_together() {
    let chat = Chat::with_files(&[("a", "1\n")]).await;
    chat.attach("a").await;
    let turns = [
        chat.turn(|machine| machine.put("a", "2\n")).await,
        chat.turn(|machine| machine.put("a", "3\n")).await,
    ];
    chat.type_text("a draft").await;

    chat.undo(&turns).await;
    chat.core.begin_message_edit(chat.id.clone(), 0).await.unwrap();
    chat.core.resend(chat.id.clone(), 0, "go otherwise".into(), None).await.unwrap();
    chat.wait_until_settled().await;

    let [text, block] = &chat.machine.prompts()[2][..] else { panic!("no hidden block") };
    assert_eq!(
        (text.as_str(), chat.machine.read("a"), chat.view().await.draft),
        ("go otherwise", "1\n".into(), "a draft".into())
    );
    for part in
        ["- file: a\n", "undid your earlier changes to a.", "earlier one, which began \"go\"."]
    {
        assert!(block.contains(part), "{part} in {block}");
    }
}

#[cfg(unix)]
#[tokio::test]
async fn a_save_and_an_undo_keep_the_files_extended_attributes() {
    use rustix::fs::{XattrFlags, getxattr, setxattr};

    let chat = Chat::with_files(&[("a", "1\n")]).await;
    let file = chat.machine.project.join("a");
    if setxattr(&file, "user.tag", b"red", XattrFlags::empty()).is_err() {
        eprintln!("skipped: this file system has no extended attributes");
        return;
    }
    let tag = || {
        let mut value = [0_u8; 3];
        getxattr(&file, "user.tag", &mut value[..]).map(|_| value)
    };

    chat.edit("a", |_| "2\n".into()).await;
    assert_eq!(tag(), Ok(*b"red"));
    let turn = chat.turn(|machine| machine.put("a", "3\n")).await;
    chat.undo(&[turn]).await;

    assert_eq!((chat.machine.read("a"), tag()), ("2\n".into(), Ok(*b"red")));
}
