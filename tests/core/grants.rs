//! Tests the grants that "Always allow" gives.

use serde_json::json;
use sightline_model::GuardMode;

use crate::rig::permissions::{run, touch};
use crate::rig::{Chat, code};

#[tokio::test]
async fn a_bug_fix_of_forty_calls_shows_at_most_three_cards() {
    let chat = Chat::with_steps(json!([])).await;
    let round = |number| {
        [
            run(&format!("rg -n 'total{number}' src | head -20")),
            touch("read", "src/cart.ts"),
            touch("edit", "src/cart.ts"),
            run(&format!("npm test -- cart{number} 2>&1 | tail -5")),
        ]
    };
    let mut calls: Vec<_> = (0..9).flat_map(round).collect();
    calls.extend(
        ["git status", "git diff", "git add src/cart.ts", "git commit -m 'Mend the total'"]
            .map(run),
    );

    let mut card = chat.request(&calls).await;
    let mut cards = Vec::new();
    while let Some(position) = card {
        cards.push(chat.verdict(position).await.grants.remove(0));
        chat.always_allow(position, cards.last().unwrap(), false).await.unwrap();
        card = chat.next_card().await;
    }

    assert_eq!(cards, ["npm test *", "git add *", "git commit *"]);
    assert_eq!(chat.lines().await.iter().filter(|line| line.starts_with("Done")).count(), 40);
    assert!(chat.machine.answers().iter().all(|it| it["outcome"]["optionId"] == "allow_once-id"));
}

#[tokio::test]
async fn a_grant_never_covers_what_is_chained_to_it_or_dangerous() {
    let chat = Chat::with_steps(json!([])).await;
    chat.request(&[run("git fetch")]).await;
    assert_eq!(code(chat.always_allow(1, "npm *", true).await), "grant-misses");
    chat.always_allow(1, " git * ", true).await.unwrap();
    chat.wait_until_settled().await;

    assert!(!chat.asks_about(run("git pull")).await);
    assert_eq!(
        chat.last_verdict().await["outcome"],
        json!({ "by": "grant", "patterns": ["git *"] })
    );
    assert!(chat.asks_about(run("git pull && make")).await);
    for tail in [
        "&& rm -rf build",
        "; rm -rf build",
        "|| rm -rf build",
        "| rm -rf build",
        "\nrm -rf build",
        "&& git reset --hard",
    ] {
        assert!(chat.asks_about(run(&format!("git status {tail}"))).await);
        assert_eq!(chat.last_verdict().await["level"], "dangerous");
    }
}

#[tokio::test]
async fn a_grant_holds_for_its_chat_or_project_settles_what_waits_and_can_be_revoked() {
    let mut chat = Chat::with_steps(json!([])).await;
    let first = chat.id.clone();
    chat.request(&[run("make a"), run("npm test")]).await;
    chat.always_allow(1, "make *", false).await.unwrap();
    assert_eq!(chat.next_card().await, Some(2));

    chat.id = chat.core.new_chat(chat.project, None).await.unwrap();
    assert!(chat.asks_about(run("make a")).await);
    let position = chat.request(&[run("npm test -- cart")]).await.unwrap();
    chat.always_allow(position, "npm test *", true).await.unwrap();
    chat.wait_until_settled().await;

    chat.id = first;
    assert_eq!(chat.wait_until_settled().await[2], "Done: npm test");
    let chat = chat.restart().await;
    assert!(!chat.asks_about(run("npm test")).await);
    let grants = chat.core.grants().await.unwrap();
    assert_eq!(
        grants.iter().map(|it| (&*it.pattern, it.thread.is_some())).collect::<Vec<_>>(),
        [("npm test *", false), ("make *", true)]
    );
    chat.core.revoke(grants[0].id).await.unwrap();
    assert!(chat.asks_about(run("npm test")).await);
}

#[tokio::test]
async fn in_production_only_a_grant_given_there_holds_for_this_chat_and_half_an_hour() {
    let chat = Chat::with_steps(json!([])).await;
    chat.request(&[run("npm test")]).await;
    chat.always_allow(1, "npm test *", true).await.unwrap();
    chat.wait_until_settled().await;
    chat.choose_environment("prod").await;

    let position = chat.request(&[run("npm test")]).await.unwrap();
    assert_eq!(code(chat.always_allow(position, "npm test *", true).await), "grant-only-for-chat");
    chat.always_allow(position, "npm test *", false).await.unwrap();
    chat.wait_until_settled().await;

    for (minutes, asks) in [(25, false), (5, true)] {
        chat.database()
            .execute("UPDATE grants SET expires_at = expires_at - ?1", [minutes * 60_000])
            .unwrap();
        assert_eq!(chat.asks_about(run("npm test")).await, asks);
    }
    assert_eq!(chat.core.grants().await.unwrap().len(), 1);
}

#[tokio::test]
async fn only_dangerous_asks_also_asks_about_a_push_to_a_shared_branch_until_it_is_granted() {
    let chat = Chat::with_steps(json!([])).await;
    chat.core.set_guard_mode(chat.project, GuardMode::OnlyDangerous).await.unwrap();
    assert!(!chat.asks_about(run("git push origin topic")).await);
    assert!(chat.asks_about(run("vercel deploy --prod")).await);

    let position = chat.request(&[run("git push origin main")]).await.unwrap();
    assert_eq!(chat.verdict(position).await.grants, ["git push origin main"]);
    assert_eq!(code(chat.always_allow(position, "git push *", true).await), "grant-misses");
    chat.always_allow(position, "git push origin main", true).await.unwrap();
    chat.wait_until_settled().await;

    assert!(!chat.asks_about(run("git push origin main")).await);
}

#[tokio::test]
async fn a_pattern_for_ordinary_files_passes_no_loss_of_a_database() {
    let files = [(".gitignore", "*.db\n"), ("dev.db", "rows"), ("a", "1\n"), ("b", "2\n")];
    let chat = Chat::with_files(&files).await;
    for (command, pattern) in [("rm a", "rm *"), ("cp a b", "cp *")] {
        let position = chat.request(&[run(command)]).await.unwrap();
        chat.always_allow(position, pattern, true).await.unwrap();
        chat.wait_until_settled().await;
    }

    assert!(!chat.asks_about(run("rm b")).await);
    for call in [run("rm dev.db"), run("cp a dev.db"), run("cp a *.db"), touch("edit", "dev.db")] {
        assert!(chat.asks_about(call.clone()).await, "{call}");
        assert_eq!(chat.last_verdict().await["level"], "dangerous", "{call}");
    }
}
