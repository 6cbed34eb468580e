//! A damaged database.

use std::fs;

use serde_json::json;

use crate::rig::{Chat, Machine};

/// Quits, and starts on a damaged copy of the database.
async fn damaged(chat: Chat, damage: impl Fn(Vec<u8>) -> Vec<u8>) -> Chat {
    chat.core.shut_down().await;
    // As a process that ends would leave it, with nothing in the log.
    chat.database().execute_batch("PRAGMA wal_checkpoint(TRUNCATE)").unwrap();
    let (data, machine) = (chat.machine.root.join("data"), Machine::new());
    let bytes = damage(fs::read(data.join("sightline.db")).unwrap());
    machine.write("data/sightline.db", &bytes);
    fs::rename(data.join("backups"), machine.root.join("data/backups")).unwrap();

    let (core, screen) = machine.start().await;

    let names = Machine::tree(&machine.root.join("data"));
    let kept = names.iter().find(|it| it.contains("damaged") && it.ends_with(".db")).unwrap();
    assert_eq!(fs::read(machine.root.join("data").join(kept)).unwrap(), bytes);
    let warning = core.workspace().await.unwrap().warnings.remove(0).problem.to_string();
    assert!(warning.contains("was damaged") && warning.contains(kept), "{warning}");
    Chat { core, screen, machine, ..chat }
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

        let chat = damaged(chat, damage).await;

        assert_eq!(chat.lines().await, ["> three", "ok"]);
        assert_eq!(chat.core.find_messages("ok".into(), None).await.unwrap().hits.len(), 3);
    }
}

#[tokio::test]
async fn without_a_good_backup_it_starts_empty_and_says_so() {
    let machine = Machine::new();
    machine.write("data/sightline.db", [7; 5000]);
    machine.write("data/backups/latest.db", [8; 5000]);

    let workspace = machine.start().await.0.workspace().await.unwrap();

    assert_eq!(
        (workspace.warnings[0].problem.code.as_str(), workspace.tabs.len()),
        ("database-lost", 0)
    );
}
