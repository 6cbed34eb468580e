//! Tests chats in worktrees of their own.

use std::fs;
use std::path::PathBuf;

use serde_json::json;
use sightline_model::{GuardMode, NewWorktree, ProjectId, Result};
use sightline_protocol::GitJob;

use crate::rig::{Chat, Machine, code, until};

async fn chat_in(files: &[(&str, &str)]) -> Chat {
    Chat::on(
        Machine::scripted(json!({ "turns": [{ "steps": [{ "write": ["made", "x"] }] }] }))
            .with_repository(files),
    )
    .await
}

async fn add(chat: &Chat, base: &str, branch: &str, setup: &str) -> Result<()> {
    let new = NewWorktree { base: base.into(), branch: branch.into(), setup: setup.into() };
    chat.core.add_worktree(chat.project, 1, new, Some(chat.id.clone())).await
}

async fn current_project(chat: &Chat) -> (ProjectId, PathBuf) {
    let project = chat.core.workspace().await.unwrap().project.unwrap();
    (project.id, project.path.0)
}

/// Adds a worktree with a commit of its own, which sets `a`.
async fn worktree_with_commit(chat: &Chat) -> (ProjectId, PathBuf) {
    add(chat, "trunk", "fix", "").await.unwrap();
    let (project, folder) = current_project(chat).await;
    fs::write(folder.join("a"), "fixed").unwrap();
    chat.machine.git_in(&folder, "commit -am Fix");
    (project, folder)
}

#[tokio::test]
async fn a_blank_chat_moves_into_a_worktree_that_is_ready_to_work_in() {
    let include = "\u{feff}.env\r\n  local/ \r\n";
    let chat = chat_in(&[
        ("a", "1"),
        (".gitignore", ".env\nlocal/\ncache/\n"),
        (".worktreeinclude", include),
    ])
    .await;
    chat.machine.git("branch release");
    for name in [".env", "local/deep/key", "cache/big", "a"] {
        chat.machine.put(name, "2");
    }
    chat.machine.git("commit -am later");
    chat.core.set_guard_mode(chat.project, GuardMode::AskFirst).await.unwrap();
    chat.type_text("a draft").await;

    add(
        &chat,
        "release",
        " team/fix ",
        "read -r line < .env; echo \"got $line\" > ready; echo set up",
    )
    .await
    .unwrap();

    let (project, folder) = current_project(&chat).await;
    let view = chat.view().await;
    assert_eq!(
        (chat.tabs().await, view.draft.as_str(), view.state.guardrails.mode),
        (vec![chat.id.clone()], "a draft", GuardMode::AskFirst)
    );
    let read = |name| fs::read_to_string(folder.join(name)).ok();
    assert_eq!(
        ["a", "local/deep/key", "ready", "cache/big"].map(read),
        [Some("1".into()), Some("2".into()), Some("got 2\n".into()), None]
    );
    assert!(chat.desktop.output().ends_with("set up\n"));

    chat.ask("go").await;
    assert!(folder.join("made").exists() && !chat.machine.project.join("made").exists());
    let repository = chat.core.repository(project).await.unwrap().unwrap();
    assert_eq!(
        (chat.core.worktrees(project).await.unwrap()[0].branch.as_str(), repository.main_branch),
        ("team/fix", Some("trunk".into()))
    );
    assert!(repository.setup.ends_with("echo set up"));
}

#[tokio::test]
async fn a_bad_name_makes_nothing_and_a_failed_set_up_keeps_the_worktree() {
    let chat = chat_in(&[("a", "1")]).await;
    for (base, branch, expected) in [
        ("trunk", "two words", "branch-invalid"),
        ("trunk", "--force", "branch-invalid"),
        ("trunk", "", "branch-invalid"),
        ("trunk", "trunk", "branch-exists"),
        ("missing", "fix", "command-failed"),
    ] {
        assert_eq!(code(add(&chat, base, branch, "").await), expected, "{branch}");
    }
    assert_eq!(chat.machine.git("branch"), "* trunk");

    assert_eq!(code(add(&chat, "trunk", "fix", "exit 3").await), "setup-failed");
    assert!(
        current_project(&chat).await.1.join("a").exists()
            && current_project(&chat).await.0 != chat.project
    );
}

#[tokio::test]
async fn a_merge_that_conflicts_or_is_refused_leaves_the_main_checkout_untouched() {
    let chat = chat_in(&[("a", "1")]).await;
    let (project, _) = worktree_with_commit(&chat).await;
    let state =
        || [chat.machine.git("status"), chat.machine.git("rev-parse HEAD"), chat.machine.read("a")];
    chat.machine.put("a", "theirs");
    chat.machine.git("commit -am Other");
    let before = state();

    let merged = chat.core.merge_worktree(project, 1).await.unwrap();
    assert_eq!(
        (json!(merged), state()),
        (json!({ "into": "trunk", "conflicts": ["a"], "markers": false }), before)
    );

    chat.machine.put("a", "1");
    chat.machine.git("commit -am Back");
    let hook = chat.machine.program("home/shop/.git/hooks/pre-merge-commit", "exit 1");
    assert_eq!(code(chat.core.merge_worktree(project, 1).await), "hooks-untrusted");
    chat.trust_hooks(project, GitJob::Merge).await;
    let before = state();
    assert_eq!(
        (code(chat.core.merge_worktree(project, 1).await), state()),
        ("command-failed".into(), before)
    );

    fs::remove_file(hook).unwrap();
    assert!(chat.core.merge_worktree(project, 1).await.unwrap().conflicts.is_empty());
    assert_eq!(chat.machine.read("a"), "fixed");
}

#[tokio::test]
async fn a_branch_with_nothing_new_or_with_conflict_markers_is_not_merged() {
    let markers = [
        "<".repeat(7) + " HEAD",
        "1".into(),
        "=".repeat(7),
        "2".into(),
        ">".repeat(7) + " other\n",
    ]
    .join("\n");
    let chat = chat_in(&[("a", "1"), ("guide.md", &markers)]).await;
    add(&chat, "trunk", "fix", "").await.unwrap();
    let (project, folder) = current_project(&chat).await;
    fs::write(folder.join("a"), &markers).unwrap();
    fs::write(folder.join("guide.md"), markers.replace("other", "theirs")).unwrap();
    assert_eq!(code(chat.core.merge_worktree(project, 1).await), "merge-empty");

    chat.machine.git_in(&folder, "commit -am Unresolved");
    let merged = json!(chat.core.merge_worktree(project, 1).await.unwrap());

    assert_eq!((&merged["conflicts"], &merged["markers"]), (&json!(["a"]), &json!(true)));
    assert_eq!(chat.machine.read("a"), "1");
}

#[tokio::test]
async fn quitting_during_a_merge_leaves_the_main_checkout_as_it_was() {
    for hook in ["pre-merge-commit", "commit-msg"] {
        let chat = chat_in(&[("a", "1"), ("b", "1")]).await;
        let (project, _) = worktree_with_commit(&chat).await;
        chat.machine.git("commit --allow-empty -m Other");
        chat.machine.put("b", "the user's edit");
        let before = chat.machine.git("status");
        let hook = format!("home/shop/.git/hooks/{hook}");
        chat.machine.program(&hook, "echo waiting; exec /bin/sleep 100");
        chat.trust_hooks(project, GitJob::Merge).await;

        let quit = async {
            until("the hook", async || chat.desktop.output().contains("waiting").then_some(()))
                .await;
            chat.core.shut_down().await;
            chat.machine.git("status")
        };
        let (_, after) = tokio::join!(chat.core.merge_worktree(project, 1), quit);

        assert_eq!((after, chat.machine.read("a")), (before, "1".into()));
    }
}

#[tokio::test]
async fn a_merge_that_was_killed_is_taken_back_at_the_next_start_which_says_so() {
    let chat = chat_in(&[("a", "1")]).await;
    let (project, _) = worktree_with_commit(&chat).await;
    chat.machine.git("commit --allow-empty -m Other");
    let before = chat.machine.git("status");
    let gate = chat.machine.root.join("gate");
    // The hook ends its own process group, which holds only this merge, once the app has gone.
    let wait = format!("until [ -e '{}' ]; do /bin/sleep 0.01; done", gate.display());
    let hook = format!("echo waiting; {wait}; kill -KILL 0");
    let hook = chat.machine.program("home/shop/.git/hooks/commit-msg", &hook);
    chat.trust_hooks(project, GitJob::Merge).await;

    tokio::select! {
        _ = chat.core.merge_worktree(project, 1) => panic!("the merge has ended"),
        () = until("the hook", async || chat.desktop.output().contains("waiting").then_some(())) => {}
    }
    let Chat { core, machine, .. } = chat;
    drop(core);
    let (core, _) = machine.start().await;
    machine.write(gate, "");

    let warning = until("a warning", async || core.workspace().await.unwrap().warnings.pop()).await;
    assert_eq!((warning.error.code.as_str(), machine.git("status")), ("merge-interrupted", before));
    fs::remove_file(hook).unwrap();
    core.merge_worktree(project, 1).await.unwrap();
    assert_eq!(machine.read("a"), "fixed");
}

#[tokio::test]
async fn what_the_user_has_begun_or_staged_in_the_main_checkout_is_left_alone() {
    let chat = chat_in(&[("a", "1"), ("b", "1")]).await;
    let (project, _) = worktree_with_commit(&chat).await;
    chat.machine.git("commit --allow-empty -m Other");
    chat.machine.put("b", "staged");
    chat.machine.git("add b");
    assert_eq!(code(chat.core.merge_worktree(project, 1).await), "command-failed");
    assert_eq!(chat.machine.git("status --short"), "M  b");

    chat.machine.git("commit -m Staged");
    chat.machine.git("merge --no-commit fix");
    let before = chat.machine.git("status");

    assert_eq!(code(chat.core.merge_worktree(project, 1).await), "merge-unfinished");
    assert_eq!(chat.machine.git("status"), before);
}

#[tokio::test]
async fn a_branch_is_pushed_and_gh_opens_its_pull_request() {
    let chat = chat_in(&[("a", "1")]).await;
    let (project, _) = worktree_with_commit(&chat).await;
    assert_eq!(code(chat.core.publish_worktree(project, 1, true).await), "no-remote");
    chat.machine.git("init --bare ../remote");
    let remote = chat.machine.root.join("home/remote");
    chat.machine.git(&format!("remote add origin {}", remote.display()));
    chat.machine.program("bin/gh", "echo \"gh $*\"");

    chat.core.publish_worktree(project, 1, true).await.unwrap();

    assert_eq!(chat.machine.git_in(&remote, "log -1 --format=%s fix"), "Fix");
    assert!(chat.desktop.output().ends_with("gh pr create --fill --head=fix --base=trunk\n"));
}

#[tokio::test]
async fn removing_says_what_would_be_lost_and_keeps_unmerged_commits_and_the_chat() {
    let chat = chat_in(&[("a", "1"), (".gitignore", "*.log")]).await;
    let (project, folder) = worktree_with_commit(&chat).await;
    chat.ask("go").await;
    let seen = chat.core.worktree_losses(project).await.unwrap();
    fs::write(folder.join("run.log"), "").unwrap();

    assert_eq!(code(chat.core.remove_worktree(project, 1, seen.version).await), "worktree-changed");
    let losses = chat.core.worktree_losses(project).await.unwrap();
    assert_eq!(
        (&losses.uncommitted[..], &losses.ignored[..]),
        (&["made".into()][..], &["run.log".into()][..])
    );
    assert!(matches!(&losses.unmerged[..], [commit] if commit.ends_with(" Fix")));
    chat.core.remove_worktree(project, 1, losses.version).await.unwrap();

    assert!(!folder.exists());
    assert_eq!(chat.machine.git("log -1 --format=%s fix"), "Fix");
    chat.core.select_thread(chat.id.clone()).await.unwrap();
    assert_eq!(
        (current_project(&chat).await.0, chat.lines().await[0].as_str()),
        (chat.project, "> go")
    );
}

#[tokio::test]
async fn a_merged_worktree_goes_with_its_branch_even_if_its_folder_has_gone() {
    let chat = chat_in(&[("a", "1")]).await;
    let (project, folder) = worktree_with_commit(&chat).await;
    chat.core.merge_worktree(project, 1).await.unwrap();
    fs::remove_dir_all(folder).unwrap();

    let losses = chat.core.worktree_losses(project).await.unwrap();
    chat.core.remove_worktree(project, 1, losses.version).await.unwrap();

    assert_eq!((chat.machine.git("branch"), chat.count("projects")), ("* trunk".into(), 1));
}

#[tokio::test]
async fn what_status_is_silent_on_is_among_the_losses() {
    let chat = chat_in(&[("a", "1"), ("local.toml", "1")]).await;
    let (project, folder) = worktree_with_commit(&chat).await;
    chat.machine.git_in(&folder, "init lib");
    chat.machine.git_in(&folder.join("lib"), "commit --allow-empty -m Inner");
    for args in ["add lib", "commit -m Pointer", "update-index --skip-worktree local.toml"] {
        chat.machine.git_in(&folder, args);
    }

    let losses = chat.core.worktree_losses(project).await.unwrap();

    assert!(
        matches!(&losses.stranded[..], [it] if it.starts_with("lib: ") && it.ends_with(" Inner"))
    );
    assert_eq!(losses.ignored, ["local.toml"]);
}
