//! Tests `.sightline/project.toml` on the cards: roles, targets, acceptance and mistakes.

use serde_json::json;
use sightline_host::cli::risk;

use crate::rig::permissions::{run, touch};
use crate::rig::{Chat, code};

const NEEDS_ADMIN: &str = r#"[[rules]]
match = "kubectl delete *"
role = "Admin"
alternatives = [{ action = "dry-run", prompt = "Show what this would delete." }]
"#;

/// The first word of what `sightline risk` prints.
fn on_the_command_line(chat: &Chat, command: &str) -> String {
    let report =
        risk::report(&chat.machine.config(), &chat.machine.project, None, command, &b""[..]);
    report.unwrap().split('\t').next().unwrap().to_owned()
}

#[tokio::test]
async fn without_the_role_the_agent_is_refused_and_the_card_can_only_be_closed() {
    let chat = Chat::with_steps(json!([])).await;
    chat.write_rules(NEEDS_ADMIN);
    let delete = run("/usr/bin/kubectl -n shop delete pod web");

    assert_eq!(chat.request(std::slice::from_ref(&delete)).await, None);

    assert_eq!(chat.machine.answers()[0]["outcome"]["optionId"], "reject_once-id");
    let verdict = chat.verdict(1).await;
    assert_eq!(
        (verdict.missing_roles, &*verdict.alternatives[0].action),
        (vec!["admin".to_owned()], "dry-run")
    );
    assert_eq!(code(chat.allow(1).await), "approval-gone");
    assert!(chat.lines().await[1].starts_with("Blocked"));
    chat.decide(1, json!({ "type": "close" })).await.unwrap();
    assert!(chat.lines().await[1].starts_with("Refused"));

    let settings = std::fs::read_to_string(chat.machine.config().data.settings()).unwrap();
    chat.machine.settings(format!("roles = [' ADMIN ']\n{settings}"));
    assert!(chat.asks_about(delete).await);
}

#[tokio::test]
async fn what_tightens_applies_at_once_and_what_loosens_once_it_is_accepted() {
    let chat = Chat::with_steps(json!([])).await;
    chat.write_rules("[[rules]]\nmatch = 'ls *'\nrisk = 'dangerous'");
    assert!(chat.asks_about(run("ls src")).await);

    chat.write_rules("[[rules]]\nmatch = 'make *'\nrisk = 'safe'");
    let chat = chat.restart().await;
    assert!(chat.asks_about(run("ls src")).await);
    assert_eq!(
        [on_the_command_line(&chat, "ls src"), on_the_command_line(&chat, "make a")],
        ["dangerous", "guarded"]
    );
    let position = chat.request(&[run("make a")]).await.unwrap();
    let shown = chat.view().await.state.guardrails;
    assert_eq!(
        shown.loosenings.iter().map(ToString::to_string).collect::<Vec<_>>(),
        ["“make *” is rated safe.", "The rule “ls *” is removed or weakened."]
    );

    assert_eq!(
        code(chat.core.accept_rules(chat.project, "an older one".into()).await),
        "rules-changed"
    );
    chat.core.accept_rules(chat.project, shown.version).await.unwrap();

    assert_eq!(chat.wait_until_settled().await[position as usize], "Done: make a");
    assert!(!chat.asks_about(run("ls src")).await);
    assert_eq!(
        [on_the_command_line(&chat, "ls src"), on_the_command_line(&chat, "make a")],
        ["safe", "safe"]
    );
}

#[tokio::test]
async fn a_rule_written_while_the_card_waits_holds_for_its_allow() {
    let chat = Chat::with_steps(json!([])).await;
    chat.request(&[run("make a")]).await;

    chat.write_rules("[[rules]]\nmatch = 'make *'\nrisk = 'dangerous'");

    assert_eq!(code(chat.decide(1, json!({ "type": "allow" })).await), "too-early");
}

#[tokio::test]
async fn a_target_puts_its_command_in_production_whatever_the_selector_says() {
    let chat = Chat::with_steps(json!([])).await;
    chat.write_rules("[environments.Live]\ntier = 'prod'\ntargets = ['live-cluster']");
    chat.choose_environment("dev").await;

    chat.request(&[run("kubectl --context live-cluster apply -f a.yaml")]).await;

    let verdict = chat.verdict(1).await;
    let state = chat.view().await.state;
    assert_eq!((verdict.production, verdict.reason.code.as_str()), (true, "production"));
    assert_eq!(verdict.environment.unwrap(), "live");
    assert_eq!((state.subject.production, state.guardrails.environments.len()), (false, 4));
}

#[tokio::test]
async fn a_broken_file_is_named_with_its_line_and_nothing_passes_until_it_is_mended() {
    let chat = Chat::with_steps(json!([])).await;
    chat.request(&[run("make a")]).await;
    chat.always_allow(1, "make *", true).await.unwrap();
    chat.wait_until_settled().await;
    chat.write_rules("\u{feff}# ours\r\n[[rules]]\r\nmatch = 'a'\r\nrisk = 'scary'\r\n");

    for call in [run("ls"), run("make a"), touch("edit", "a")] {
        assert!(chat.asks_about(call).await);
    }
    let broken = chat.view().await.state.guardrails.broken.unwrap().to_string();
    assert!(broken.contains("project.toml, line 4"), "{broken}");

    chat.request(&[run("ls")]).await;
    chat.write_rules("");
    chat.core.reload_rules().await.unwrap();
    assert_eq!(chat.wait_until_settled().await.iter().nth_back(1).unwrap(), "Done: ls");
}

#[tokio::test]
async fn a_card_names_the_environment_whose_target_its_command_names() {
    let chat = Chat::with_steps(json!([])).await;
    chat.write_rules(
        "[environments.eu]\ntier = 'prod'\ntargets = ['eu-cluster']\n\
         [environments.us]\ntier = 'prod'\ntargets = ['*.us.example.com']",
    );

    for (chosen, command, environment) in [
        ("dev", "kubectl --context eu-cluster apply -f a.yaml", "eu"),
        ("dev", "curl -X POST https://api.us.example.com/a", "us"),
        ("eu", "curl -X POST https://api.us.example.com/a", "us"),
        ("eu", "make", "eu"),
    ] {
        chat.choose_environment(chosen).await;
        assert!(chat.asks_about(run(command)).await);
        assert_eq!(chat.last_verdict().await["environment"], environment, "{command}");
    }
}

#[cfg(unix)]
#[tokio::test]
async fn a_worktree_follows_the_rules_of_its_main_checkout_and_can_add_its_own() {
    const SHARED: &str =
        "[environments.qa]\ntier = 'staging'\n[[rules]]\nmatch = 'make *'\nrisk = 'safe'\n";
    let rule = |program: &str| format!("[[rules]]\nmatch = '{program} *'\nrisk = 'dangerous'\n");
    let machine = crate::rig::Machine::scripted(json!({}));
    let mut chat = Chat::on(machine.with_repository(&[(".sightline/project.toml", SHARED)])).await;
    chat.write_rules(&(SHARED.to_owned() + &rule("ls")));
    let version = chat.view().await.state.guardrails.version;
    chat.core.accept_rules(chat.project, version).await.unwrap();
    let new = json!({ "base": "trunk", "branch": "fix", "setup": "" });
    let new = serde_json::from_value(new).unwrap();
    chat.core.add_worktree(chat.project, 1, new, None).await.unwrap();
    let workspace = chat.core.workspace().await.unwrap();
    chat.id = workspace.selected.unwrap();
    let worktree = workspace.project.unwrap().path.0;

    assert_eq!(chat.view().await.state.guardrails.loosenings, []);
    chat.choose_environment("qa").await;
    assert!(chat.asks_about(run("ls src")).await);
    assert!(!chat.asks_about(run("make a")).await);
    assert!(!chat.view().await.state.subject.production);

    // The main checkout gains a rule and no longer vouches for `make`, whatever the old copy says.
    chat.write_rules(&(rule("ls") + &rule("wc")));
    let own = worktree.join(".sightline/project.toml");
    chat.machine.write(&own, SHARED.to_owned() + &rule("head"));
    chat.choose_environment("dev").await;
    for command in ["wc a", "make a", "head a"] {
        assert!(chat.asks_about(run(command)).await, "{command}");
    }
    let report = risk::report(&chat.machine.config(), &worktree, None, "wc a", &b""[..]);
    assert!(report.unwrap().starts_with("dangerous"));

    chat.machine.write(&own, "");
    assert!(chat.asks_about(run("head a")).await);
    let loosenings = chat.view().await.state.guardrails.loosenings;
    let loosenings: Vec<_> = loosenings.iter().map(ToString::to_string).collect();
    assert_eq!(loosenings, ["The rule “head *” is removed or weakened."]);

    chat.write_rules("[[rules");
    assert!(chat.asks_about(run("pwd")).await);
}
