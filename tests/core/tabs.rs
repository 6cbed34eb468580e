//! Tests projects, tabs and drafts.

use serde_json::json;
use sightline_model::OsPath;

use crate::rig::{Chat, Machine, code};

#[tokio::test]
async fn each_tab_comes_back_in_order_with_its_own_draft_and_chips() {
    let mut chat = Chat::with_steps(json!([{ "say": "ok" }])).await;
    chat.ask("\n  A title\nand more").await;
    chat.type_text("first draft").await;
    chat.attach("a").await;
    let first = chat.id.clone();
    chat.id = chat.core.new_chat(chat.project, None).await.unwrap();
    chat.type_text("second draft").await;
    chat.attach("b/").await;
    let second = chat.id.clone();
    chat.core.select_thread(first.clone()).await.unwrap();

    let mut chat = chat.restart().await;

    let tabs = chat.core.workspace().await.unwrap().tabs;
    let tabs: Vec<_> = tabs.iter().map(|tab| (&tab.id, tab.title.as_deref())).collect();
    assert_eq!(tabs, [(&first, Some("A title")), (&second, None)]);
    assert_eq!(
        (chat.view().await.draft, chat.chips().await),
        ("first draft".into(), vec!["a".to_owned()])
    );
    chat.id = second.clone();
    assert_eq!(
        (chat.view().await.draft, chat.chips().await),
        ("second draft".into(), vec!["b/".to_owned()])
    );
    assert_eq!(chat.machine.received("initialize").len(), 1);
}

#[tokio::test]
async fn a_closed_tab_keeps_its_thread_unless_that_is_blank() {
    let chat = Chat::on(Machine::new()).await;
    chat.type_text("keep me").await;
    let blank = chat.core.new_chat(chat.project, None).await.unwrap();

    chat.core.close_tab(blank.clone()).await.unwrap();
    chat.core.close_tab(chat.id.clone()).await.unwrap();

    let workspace = chat.core.workspace().await.unwrap();
    assert_eq!((workspace.tabs.len(), workspace.project.unwrap().id), (0, chat.project));
    assert_eq!(chat.core.all_threads().await.unwrap().len(), 1);
    assert_eq!(code(chat.core.select_thread(blank).await), "thread-missing");
    chat.core.select_thread(chat.id.clone()).await.unwrap();
    assert_eq!(chat.view().await.draft, "keep me");
}

#[tokio::test]
async fn a_thread_has_one_tab_whose_address_is_only_its_key() {
    let chat = Chat::with_steps(json!([{ "say": "ok" }])).await;
    chat.ask("hi").await;
    chat.database().execute("UPDATE tab_records SET title = 'stale'", []).unwrap();

    let select = || chat.core.select_thread(chat.id.clone());
    let _ = tokio::try_join!(select(), select()).unwrap();

    let [tab] = &chat.core.workspace().await.unwrap().tabs[..] else { panic!("not one tab") };
    let sql = "SELECT key, identity FROM tab_records";
    let (key, identity): (String, String) =
        chat.database().query_row(sql, [], |row| row.try_into()).unwrap();
    assert_eq!((tab.title.as_deref(), identity), (Some("hi"), format!("mock:{}", chat.id.0)));
    assert_eq!(tab.address, Some(format!("agent-chat://2/{key}")));
    assert!(key.len() > 45 && key.chars().all(|c| c.is_ascii_digit() || c.is_ascii_lowercase()));
}

#[tokio::test]
async fn tabs_move_and_closed_ones_reopen_from_the_last() {
    let mut chat = Chat::on(Machine::new()).await;
    for _ in 0..2 {
        chat.type_text("a draft").await;
        chat.id = chat.core.new_chat(chat.project, None).await.unwrap();
    }
    let [a, b, blank] = chat.tabs().await.try_into().unwrap();

    chat.core.move_tab(a.clone(), 99).await.unwrap();
    chat.core.move_tab(blank.clone(), 0).await.unwrap();
    let chat = chat.restart_without_opening().await;
    assert_eq!(chat.tabs().await, [blank.clone(), b.clone(), a.clone()]);
    for tab in [&b, &a, &blank] {
        chat.core.close_tab(tab.clone()).await.unwrap();
    }
    for _ in 0..3 {
        chat.core.reopen_tab().await.unwrap();
    }

    assert_eq!(chat.tabs().await, [a, b]);
    assert!(!chat.core.workspace().await.unwrap().can_reopen);
}

#[tokio::test]
async fn a_name_of_the_users_own_outlasts_a_failed_first_message() {
    let chat = Chat::with_steps(json!([{ "exit": 1 }])).await;
    for bad in [" ", "two\nlines", &"x".repeat(201)] {
        assert_eq!(
            code(chat.core.rename_thread(chat.id.clone(), bad.into()).await),
            "title-invalid"
        );
    }

    chat.core.rename_thread(chat.id.clone(), " Mine ".into()).await.unwrap();
    chat.ask("hi").await;

    assert_eq!(chat.core.workspace().await.unwrap().tabs[0].title.as_deref(), Some("Mine"));
}

#[tokio::test]
async fn archiving_ends_the_turn_and_the_tab_and_keeps_the_thread() {
    let chat = Chat::with_steps(json!([{ "say": "Half" }, "await_cancel"])).await;
    chat.send("go").await;
    chat.wait_for_line("Half").await;

    chat.core.archive_thread(chat.id.clone(), true).await.unwrap();

    assert_eq!(
        (chat.count("open_tabs"), chat.count("tab_records"), chat.summary().await.archived),
        (0, 0, true)
    );
    chat.core.archive_thread(chat.id.clone(), false).await.unwrap();
    assert!(!chat.summary().await.archived);
    assert_eq!(chat.lines().await, ["> go", "Half", "! interrupted"]);
}

#[tokio::test]
async fn a_chip_goes_to_its_own_projects_chat_or_a_new_one() {
    let mut chat = Chat::on(Machine::new()).await;
    chat.core.open_project(OsPath(chat.machine.root.join("home"))).await.unwrap();
    let other = chat.core.workspace().await.unwrap().selected;

    chat.attach("a").await;
    assert_eq!(chat.chips().await, ["a"]);
    assert_eq!(chat.core.workspace().await.unwrap().selected, other);

    chat.core.close_tab(chat.id.clone()).await.unwrap();
    chat.attach("b").await;
    let mut workspace = chat.core.workspace().await.unwrap();
    assert_eq!(workspace.selected, other);
    chat.id = workspace.tabs.remove(1).id;
    assert_eq!(chat.chips().await, ["b"]);
}

#[tokio::test]
async fn a_folder_is_one_project_however_it_is_spelled() {
    let chat = Chat::on(Machine::new()).await;
    let mut spellings = vec![chat.machine.project.join("..").join("shop").join(".")];
    // This spelling exists only where the file system ignores letter case.
    spellings.extend(Some(chat.machine.project.with_file_name("SHOP")).filter(|it| it.exists()));
    #[cfg(unix)]
    {
        spellings.push(chat.machine.root.join("link"));
        std::os::unix::fs::symlink(&chat.machine.project, chat.machine.root.join("link")).unwrap();
    }

    for spelling in spellings {
        chat.core.open_project(OsPath(spelling)).await.unwrap();
    }

    let workspace = chat.core.workspace().await.unwrap();
    assert_eq!((workspace.recent.len(), workspace.tabs.len()), (1, 1));
}

#[tokio::test]
async fn only_a_folder_opens_as_a_project() {
    let chat = Chat::on(Machine::new()).await;
    for path in [chat.machine.write("file", ""), chat.machine.root.join("none"), ".".into()] {
        assert_eq!(code(chat.core.open_project(OsPath(path)).await), "directory-unreadable");
    }
}

/// Linux is left out, because it takes the two spellings for two folders.
#[cfg(any(target_os = "macos", windows))]
#[tokio::test]
async fn spellings_that_the_system_takes_for_the_same_are_one_project() {
    let chat = Chat::on(Machine::new()).await;
    chat.machine.create_entries(&["ト\u{3099}ライブ/"]);
    let made = chat.machine.project.join("ト\u{3099}ライブ");
    let other = if cfg!(windows) {
        made.to_string_lossy().to_lowercase().replace('\\', "/").into()
    } else {
        chat.machine.project.join("ドライブ")
    };

    for spelling in [made, other] {
        chat.core.open_project(OsPath(spelling)).await.unwrap();
    }

    assert_eq!(chat.core.workspace().await.unwrap().recent.len(), 2);
}
