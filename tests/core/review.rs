//! Tests diffs, reverting from them, and comments on their lines.

use serde_json::json;
use sightline_diff::Layout;
use sightline_model::Comment;
use sightline_protocol::{OpenDiff, Scope};

use crate::rig::{Chat, code, path};

const UNIFIED: Layout = Layout { side_by_side: false, whole: false };

fn numbered(count: usize) -> String {
    (1..=count).map(|n| format!("line {n}\r\n")).collect()
}

async fn open(chat: &Chat, scope: &Scope, name: &str) -> OpenDiff {
    chat.core.open_diff(scope.clone(), path(name), UNIFIED).await.unwrap()
}

#[tokio::test]
async fn one_hunk_is_reverted_in_the_file_as_it_is_now_and_that_can_be_undone() {
    let chat = Chat::with_files(&[("a.txt", &numbered(30))]).await;
    let changed = numbered(30).replace("line 2\r", "two\r").replace("line 25\r", "late\r");
    let scope = chat.scope(chat.turn(|machine| machine.put("a.txt", &changed)).await);
    let mine = format!("mine\r\n{changed}");
    chat.machine.put("a.txt", &mine);

    let diff = open(&chat, &scope, "a.txt").await;
    assert_eq!((diff.shape.hunks, diff.shape.row_count, diff.rows.len()), (vec![0, 7], 16, 16));
    let revert = chat.core.revert(scope.clone(), diff.id.clone(), Some(1)).await.unwrap();

    assert_eq!(chat.machine.read("a.txt"), mine.replace("late", "line 25"));
    assert_eq!(
        code(chat.core.revert(scope.clone(), diff.id.clone(), Some(1)).await),
        "reverted-already"
    );
    chat.undo(&[revert]).await;
    assert_eq!(chat.machine.read("a.txt"), mine);

    chat.machine.put("a.txt", mine.replace("two", "my two"));
    assert_eq!(code(chat.core.revert(scope, diff.id, None).await), "revert-overlaps");
}

#[tokio::test]
async fn a_reverted_file_leaves_the_threads_changes() {
    let chat = Chat::with_files(&[]).await;
    chat.turn(|machine| {
        for name in ["a", "b"] {
            machine.put(name, name);
        }
    })
    .await;
    let scope = Scope::Thread { thread: chat.id.clone() };

    chat.core.revert(scope.clone(), open(&chat, &scope, "a").await.id, None).await.unwrap();

    assert_eq!(chat.changed(scope).await, ["Added b +1 -0"]);
    assert!(!chat.machine.project.join("a").exists());
}

#[tokio::test]
async fn a_long_diff_comes_a_page_at_a_time() {
    let chat = Chat::with_files(&[]).await;
    let scope = chat.scope(chat.turn(|machine| machine.put("a.txt", numbered(20_000))).await);

    let diff = open(&chat, &scope, "a.txt").await;
    let last = chat.core.diff_rows(diff.id, UNIFIED, 200).await.unwrap();

    assert_eq!((diff.rows.len(), diff.shape.row_count), (100, 20_001));
    assert_eq!(json!(last)[0]["new"]["pieces"], json!(["line 20000"]));
}

#[tokio::test]
async fn comments_outlast_a_restart_and_go_out_as_one_message() {
    let chat = Chat::with_steps(json!([{ "say": "Right" }])).await;
    for (line, removed, text) in [
        (3, false, "first thought"),
        (3, false, "Why?"),
        (9, true, "Keep this"),
        (5, false, "x"),
        (5, false, " "),
    ] {
        let comment = Comment {
            path: path("src/a.ts"),
            line,
            removed,
            quote: "  let a\n".into(),
            text: text.into(),
            unfinished: false,
        };
        chat.core.comment(chat.id.clone(), comment).await.unwrap();
    }
    let chat = chat.restart().await;

    chat.ask("/help").await;
    chat.ask("").await;

    let message = "On src/a.ts, line 3:\n> let a\nWhy?\n\nOn src/a.ts, the removed line that was line 9:\n> let a\nKeep this";
    assert_eq!(chat.machine.prompts(), [["/help"], [message]]);
    assert_eq!(chat.view().await.state.comments, []);
}
