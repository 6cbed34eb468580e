//! What is uncommitted, and committing it through a real git.

use std::fs;

use sightline_core::changes::Layout;
use sightline_core::commands::Scope;

use crate::rig::{Chat, Machine, code, path, until};

async fn chat_in(files: &[(&str, &str)]) -> Chat {
    Chat::on(Machine::new().with_repository(files)).await
}

fn uncommitted(chat: &Chat) -> Scope {
    Scope::Uncommitted { project: chat.project, thread: None }
}

async fn commit(chat: &Chat, names: &[&str], message: &str) -> sightline_core::Result<()> {
    chat.core
        .commit(chat.project, 1, names.iter().map(|it| path(it)).collect(), message.into())
        .await
}

#[tokio::test]
async fn looking_and_reverting_touch_nothing_of_the_repository_and_run_nothing_of_it() {
    let chat = chat_in(&[
        ("a.txt", "1\n2\n"),
        ("gone", "g\n"),
        (".gitattributes", "*.txt eol=crlf\n*.key filter=own\n"),
        ("secret.key", "stored"),
    ])
    .await;
    let ran = chat.machine.root.join("ran");
    let program = chat.machine.program("filter", &format!(": > '{}'", ran.display()));
    for key in ["filter.own.clean", "filter.own.smudge", "core.fsmonitor", "diff.external"] {
        chat.machine.git(&format!("config {key} {}", program.display()));
    }
    chat.machine.put("a.txt", "1\r\ntwo\r\n");
    chat.machine.put("new/*.md", "x\ny\n");
    fs::remove_file(chat.machine.project.join("gone")).unwrap();
    let index = fs::read(chat.machine.project.join(".git/index")).unwrap();

    let listed = ["Modified a.txt +1 -1", "Deleted gone +0 -1", "Added new/*.md +2 -0"];
    assert_eq!(chat.changed(uncommitted(&chat)).await, listed);
    for name in ["a.txt", "gone", "new/*.md"] {
        let layout = Layout { side_by_side: true, whole: false };
        let diff = chat.core.open_diff(uncommitted(&chat), path(name), layout).await.unwrap();
        assert!(diff.shape.removed <= 1, "{name}");
        chat.core.revert(uncommitted(&chat), diff.id, None).await.unwrap();
    }

    chat.machine.put("secret.key", "in the clear");
    let layout = Layout { side_by_side: true, whole: false };
    let filtered = chat.core.open_diff(uncommitted(&chat), path("secret.key"), layout).await;
    assert_eq!(code(filtered), "file-filtered");

    assert_eq!([chat.machine.read("a.txt"), chat.machine.read("gone")], ["1\r\n2\r\n", "g\n"]);
    assert!(!chat.machine.project.join("new/*.md").exists() && !ran.exists());
    assert_eq!(fs::read(chat.machine.project.join(".git/index")).unwrap(), index);
}

#[tokio::test]
async fn only_the_chosen_files_are_committed_and_the_hooks_are_heard() {
    let chat = chat_in(&[("a", "1"), ("gone", "1"), ("staged", "1")]).await;
    chat.machine.program("home/shop/.git/hooks/pre-commit", "echo checked by the hook");
    ["a", "staged", "*", "-n", "left"].iter().for_each(|name| chat.machine.put(name, "2"));
    fs::remove_file(chat.machine.project.join("gone")).unwrap();
    chat.machine.git("add staged");

    commit(&chat, &["a", "gone", "*", "-n"], "--amend $(x)\n\n# kept").await.unwrap();

    assert_eq!(
        chat.machine.git("show --name-only --format=%B"),
        "--amend $(x)\n\n# kept\n\n\n*\n-n\na\ngone"
    );
    assert_eq!(chat.machine.git("status --short"), "M  staged\n?? left");
    assert!(chat.screen.output().contains("checked by the hook"));
    assert_eq!(code(commit(&chat, &["left"], " \n").await), "commit-empty");
}

#[tokio::test]
async fn a_commit_that_a_hook_refuses_or_the_user_cancels_leaves_the_index_as_it_was() {
    let chat = chat_in(&[("a", "1")]).await;
    ["a", "new"].iter().for_each(|name| chat.machine.put(name, "2"));
    let hook = |body| chat.machine.program("home/shop/.git/hooks/pre-commit", body);

    hook("echo lint failed >&2; exit 1");
    assert_eq!(code(commit(&chat, &["a", "new"], "Try").await), "command-failed");
    assert!(chat.screen.output().contains("lint failed"));

    hook("echo waiting; exec /bin/sleep 100");
    let cancel = async {
        until("the hook", async || chat.screen.output().contains("waiting").then_some(())).await;
        chat.core.cancel_git().await.unwrap();
    };
    assert_eq!(code(tokio::join!(commit(&chat, &["a", "new"], "Try"), cancel).0), "cancelled");

    assert_eq!(chat.machine.git("status --short"), " M a\n?? new");
    assert!(!chat.machine.project.join(".git/index.lock").exists());
}

#[tokio::test]
async fn a_merge_is_concluded_by_choosing_all_of_its_files() {
    let chat = chat_in(&[("a", "1")]).await;
    for (branch, text) in [("-b other", "2"), ("trunk", "3")] {
        chat.machine.git(&format!("checkout {branch}"));
        chat.machine.put("a", text);
        chat.machine.git("commit -am change");
    }
    chat.machine.git("merge other");
    chat.machine.put("a", "both");

    commit(&chat, &["a"], "Merge").await.unwrap();

    assert_eq!(chat.machine.git("rev-list --merges --count HEAD"), "1");
}

#[tokio::test]
async fn a_file_that_git_was_told_to_forget_is_committed_as_deleted() {
    let chat = chat_in(&[(".env", "old"), ("a", "1"), ("staged", "1")]).await;
    chat.machine.git("rm --cached .env");
    for (name, text) in [(".env", "new"), (".gitignore", ".env"), ("a", "2"), ("staged", "2")] {
        chat.machine.put(name, text);
    }
    chat.machine.git("add staged");

    commit(&chat, &[".env", ".gitignore", "a"], "Forget it").await.unwrap();

    assert_eq!(chat.machine.git("show --name-status --format="), "D\t.env\nA\t.gitignore\nM\ta");
    assert_eq!(
        [chat.machine.git("status --short"), chat.machine.read(".env")],
        ["M  staged", "new"]
    );
}
