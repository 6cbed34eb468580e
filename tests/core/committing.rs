//! Tests what is uncommitted, and committing it through a real git.

use std::fs;

use sightline_diff::Layout;
use sightline_model::Result;
use sightline_protocol::{GitJob, Scope};

use crate::rig::{Chat, Machine, code, path, until};

async fn chat_in(files: &[(&str, &str)]) -> Chat {
    Chat::on(Machine::new().with_repository(files)).await
}

fn uncommitted(chat: &Chat) -> Scope {
    Scope::Uncommitted { project: chat.project, thread: None }
}

async fn commit(chat: &Chat, names: &[&str], message: &str) -> Result<()> {
    chat.trust_hooks(chat.project, GitJob::Commit).await;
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
async fn only_the_chosen_files_are_committed_and_the_hooks_output_is_shown() {
    let chat = chat_in(&[("a", "1"), ("gone", "1"), ("staged", "1")]).await;
    chat.machine.program("home/shop/.git/hooks/pre-commit", "echo checked by the hook");
    for name in ["a", "staged", "*", "-n", "left"] {
        chat.machine.put(name, "2");
    }
    fs::remove_file(chat.machine.project.join("gone")).unwrap();
    chat.machine.git("add staged");

    commit(&chat, &["a", "gone", "*", "-n"], "--amend $(x)\n\n# kept").await.unwrap();

    assert_eq!(
        chat.machine.git("show --name-only --format=%B"),
        "--amend $(x)\n\n# kept\n\n\n*\n-n\na\ngone"
    );
    assert_eq!(chat.machine.git("status --short"), "M  staged\n?? left");
    assert!(chat.desktop.output().contains("checked by the hook"));
    assert_eq!(code(commit(&chat, &["left"], " \n").await), "commit-empty");
}

#[tokio::test]
async fn a_commit_that_a_hook_refuses_or_the_user_cancels_leaves_the_index_as_it_was() {
    let chat = chat_in(&[("a", "1")]).await;
    for name in ["a", "new"] {
        chat.machine.put(name, "2");
    }
    let hook = |body| chat.machine.program("home/shop/.git/hooks/pre-commit", body);

    hook("echo lint failed >&2; exit 1");
    assert_eq!(code(commit(&chat, &["a", "new"], "Try").await), "command-failed");
    assert!(chat.desktop.output().contains("lint failed"));

    hook("echo waiting; exec /bin/sleep 100");
    let cancel = async {
        until("the hook", async || chat.desktop.output().contains("waiting").then_some(())).await;
        chat.core.cancel_git().await.unwrap();
    };
    assert_eq!(code(tokio::join!(commit(&chat, &["a", "new"], "Try"), cancel).0), "cancelled");

    assert_eq!(chat.machine.git("status --short"), " M a\n?? new");
    assert!(!chat.machine.project.join(".git/index.lock").exists());
}

#[tokio::test]
async fn nothing_is_staged_while_a_hook_runs_and_quitting_waits_until_all_is_tidy() {
    let chat = chat_in(&[("a", "1")]).await;
    for name in ["a", "new"] {
        chat.machine.put(name, "2");
    }
    chat.machine.program("home/shop/.git/hooks/pre-commit", "echo waiting; exec /bin/sleep 100");
    let state = || {
        (chat.machine.git("status --short"), chat.machine.project.join(".git/index.lock").exists())
    };

    let quit = async {
        until("the hook", async || chat.desktop.output().contains("waiting").then_some(())).await;
        let as_a_kill_leaves_it = state();
        chat.core.shut_down().await;
        [as_a_kill_leaves_it, state()]
    };
    let (_, states) = tokio::join!(commit(&chat, &["a", "new"], "Try"), quit);

    assert!(states.iter().all(|it| *it == (" M a\n?? new".into(), false)), "{states:?}");
}

#[tokio::test]
async fn a_commit_that_is_cancelled_after_it_was_made_leaves_nothing_staged() {
    let chat = chat_in(&[("a", "1")]).await;
    for name in ["a", "new"] {
        chat.machine.put(name, "2");
    }
    chat.machine.program("home/shop/.git/hooks/post-commit", "echo waiting; exec /bin/sleep 100");

    let cancel = async {
        until("the hook", async || chat.desktop.output().contains("waiting").then_some(())).await;
        chat.core.cancel_git().await.unwrap();
    };
    let (committed, ()) = tokio::join!(commit(&chat, &["a", "new"], "Made"), cancel);

    assert_eq!(chat.machine.git("status --short"), "");
    assert_eq!((committed.is_ok(), chat.machine.git("log -1 --format=%s")), (true, "Made".into()));
}

#[tokio::test]
async fn what_an_undo_put_back_after_git_mv_or_git_rm_is_no_change() {
    let chat =
        chat_in(&[("moved", "1\n"), ("removed", "1\n"), ("staged", "1\n"), ("edited", "1\n")])
            .await;
    chat.machine.put("staged", "2\n");
    for args in ["mv moved there", "rm removed edited", "add staged"] {
        chat.machine.git(args);
    }
    // An undo changes the files, and never git's index.
    fs::remove_file(chat.machine.project.join("there")).unwrap();
    for name in ["moved", "removed", "staged"] {
        chat.machine.put(name, "1\n");
    }
    chat.machine.put("edited", "1\n2\n");

    assert_eq!(chat.changed(uncommitted(&chat)).await, ["Modified edited +1 -0"]);
    let marks = chat.core.git_status(chat.project).await.unwrap().unwrap().marks;
    assert_eq!(serde_json::json!(marks), serde_json::json!([["edited", "modified"]]));
    commit(&chat, &["edited", "moved", "removed"], "Edit").await.unwrap();

    assert_eq!(chat.machine.git("show --name-status --format="), "M\tedited");
}

#[tokio::test]
async fn a_first_commit_takes_a_folder_in_a_files_place_only_as_far_as_it_is_chosen() {
    let chat = chat_in(&[]).await;
    chat.machine.git("update-ref -d HEAD");
    chat.machine.put("a", "1");
    commit(&chat, &["a"], "First").await.unwrap();
    fs::remove_file(chat.machine.project.join("a")).unwrap();
    for name in ["a/chosen", "a/left"] {
        chat.machine.put(name, "2");
    }

    commit(&chat, &["a", "a/chosen"], "Second").await.unwrap();

    assert_eq!(chat.machine.git("ls-tree -r --name-only HEAD"), "a/chosen");
    assert_eq!(chat.machine.git("status --short"), "?? a/left");
}

#[tokio::test]
async fn a_commit_that_outlives_the_app_brings_the_index_up_to_date_by_itself() {
    let chat = chat_in(&[("a", "1")]).await;
    for name in ["a", "new"] {
        chat.machine.put(name, "2");
    }
    let gate = chat.machine.root.join("gate");
    let wait = format!("echo waiting; until [ -e '{}' ]; do /bin/sleep 0.01; done", gate.display());
    chat.machine.program("home/shop/.git/hooks/pre-commit", &wait);

    tokio::select! {
        _ = commit(&chat, &["a", "new"], "Late") => panic!("the commit has ended"),
        () = until("the hook", async || chat.desktop.output().contains("waiting").then_some(())) => {}
    }
    chat.machine.write(gate, "");

    let status = || chat.machine.git("--no-optional-locks status --short");
    until("a clean status", async || status().is_empty().then_some(())).await;
    assert_eq!(chat.machine.git("log -1 --format=%s"), "Late");
}

/// Each file that isn't ticked at first, with the reason.
async fn unticked_files(chat: &Chat) -> Vec<String> {
    let files = chat.core.commit_plan(chat.project).await.unwrap().files.into_iter();
    files
        .filter_map(|candidate| {
            Some(format!("{} {:?}", candidate.file.path.to_display_string(), candidate.doubt?))
        })
        .collect()
}

#[tokio::test]
async fn new_secrets_conflict_markers_and_forgotten_files_start_unticked() {
    let markers = format!("{} ours\n{} theirs\n", "<".repeat(7), ">".repeat(7));
    let tracked = [(".env.test", "1"), ("guide.md", &markers), ("kept.log", "1"), ("a", "1")];
    let chat = chat_in(&tracked).await;
    chat.machine.git("rm --cached kept.log");
    for (name, text) in [
        (".gitignore", "*.log"),
        (".env", "A=1"),
        (".env.example", "A="),
        (".env.test", "2"),
        ("deploy", "-----BEGIN OPENSSH PRIVATE KEY-----\n"),
        ("guide.md", &format!("{markers}More.")),
        ("a", &markers),
    ] {
        chat.machine.put(name, text);
    }

    chat.machine.put("tools.json", format!(r#"{{"header":"ghp_{}"}}"#, "9fKq2LmY".repeat(4)));
    let expected =
        [".env Secret", "a Markers", "deploy Secret", "kept.log Forgotten", "tools.json Secret"];
    assert_eq!(unticked_files(&chat).await, expected);
}

#[tokio::test]
async fn a_conflict_that_is_settled_as_in_the_last_commit_is_still_listed_and_can_be_concluded() {
    let chat = stopped_in("merge other").await;
    assert_eq!(unticked_files(&chat).await, ["a Unresolved"]);
    chat.machine.put("a", "3\n");
    chat.machine.put("b", "1\n");
    assert_eq!(unticked_files(&chat).await, ["a Unmerged"]);

    commit(&chat, &["a"], "Ours").await.unwrap();

    assert_eq!(chat.machine.git("rev-parse HEAD:"), chat.machine.git("rev-parse HEAD^:"));
    assert_eq!(chat.machine.git("rev-list --merges --count HEAD"), "1");
    assert_eq!(chat.machine.git("status --short"), "");
}

/// A chat whose repository is stopped in the middle of `command`. The file `a` conflicts, and `b`
/// has changed only on the other side.
async fn stopped_in(command: &str) -> Chat {
    let chat = chat_in(&[("a", "1\n"), ("b", "1\n")]).await;
    chat.machine.git("checkout -b other");
    chat.machine.put("b", "2\n");
    for (text, next) in [("2\n", "checkout trunk"), ("3\n", command)] {
        chat.machine.put("a", text);
        chat.machine.git("commit -am change");
        chat.machine.git(next);
    }
    chat
}

#[tokio::test]
async fn a_merge_is_concluded_by_choosing_all_of_its_files_once_their_markers_are_gone() {
    for (command, merges) in [("merge other", "1"), ("cherry-pick other", "0")] {
        let chat = stopped_in(command).await;
        assert_eq!(code(commit(&chat, &["a", "b"], "Merge").await), "commit-conflicted");
        chat.machine.git("add a");
        assert_eq!(code(commit(&chat, &["a", "b"], "Merge").await), "commit-conflicted");
        chat.machine.put("a", "both");
        assert_eq!(code(commit(&chat, &["a"], "Merge").await), "commit-partial");

        commit(&chat, &["a", "b"], "Merge").await.unwrap();

        assert_eq!(chat.machine.git("rev-list --merges --count HEAD"), merges);
        assert_eq!(chat.machine.git("show HEAD:a HEAD:b"), "both2");
        assert!(chat.machine.git("status").ends_with("working tree clean"));
    }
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

#[tokio::test]
async fn a_hook_that_is_new_or_has_changed_does_not_run_until_it_is_trusted() {
    let chat = chat_in(&[("a", "1")]).await;
    let try_commit =
        async || chat.core.commit(chat.project, 1, vec![path("a")], "Try".into()).await;

    for version in ["first", "second"] {
        chat.machine.put("a", version);
        chat.machine.program("home/shop/.git/hooks/pre-commit", &format!("echo {version} hook"));
        assert_eq!(code(try_commit().await), "hooks-untrusted");
        assert!(!chat.desktop.output().contains(&format!("{version} hook")));

        chat.trust_hooks(chat.project, GitJob::Commit).await;
        try_commit().await.unwrap();
        assert!(chat.desktop.output().contains(&format!("{version} hook")));
    }
    chat.machine.put("a", "third");
    try_commit().await.unwrap();
}
