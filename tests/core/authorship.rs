//! Tests that an undo ticks by default what the turn's agent did, and nothing else.

use std::fs;

use serde_json::json;
use sightline_model::ChangeRecordId;

use crate::rig::permissions::{run, touch};
use crate::rig::{Chat, Machine};

#[tokio::test]
async fn a_save_elsewhere_is_left_unticked_unless_a_command_that_can_write_was_running() {
    let chat = Chat::with_files(&[("card", "1\n")]).await;
    let save = |name| chat.machine.put(name, "mine\n");

    let mut agent = chat.step_turn(&chat.id).await;
    save("before");
    agent.ask(run("make"));
    agent.card().await;
    save("card");
    agent.catch_up().await;
    chat.machine.put("built", "agent\n");
    agent.complete().await;
    save("between");
    agent.begin_command("ls").await;
    save("while-reading");
    agent.complete().await;
    let turn = agent.end().await;

    assert_eq!(
        chat.undo_preview(turn).await,
        [
            "[ ] before unexplained",
            "[ ] between unexplained",
            "[x] built unreported",
            "[ ] card unexplained",
            "[ ] while-reading unexplained"
        ]
    );
    chat.undo(&[turn]).await;
    assert_eq!(
        Machine::tree(&chat.machine.project),
        ["before", "between", "card", "while-reading"]
    );
}

#[tokio::test]
async fn saves_elsewhere_in_a_file_that_the_agent_also_changed_are_kept() {
    let chat = Chat::with_files(&[("a", "one\ntwo\nthree\nfour\n")]).await;
    let replace = |old, new| chat.machine.put("a", chat.machine.read("a").replace(old, new));
    chat.core
        .set_guard_mode(chat.project, serde_json::from_value(json!("ask-first")).unwrap())
        .await
        .unwrap();

    let mut agent = chat.step_turn(&chat.id).await;
    agent.ask(touch("edit", "a"));
    agent.card().await;
    replace("one", "my one");
    agent.catch_up().await;
    replace("two", "edited");
    agent.complete().await;
    replace("three", "my three");
    agent.command(|| replace("four", "built")).await;
    let turn = agent.end().await;

    chat.undo(&[turn]).await;
    assert_eq!(chat.machine.read("a"), "my one\ntwo\nmy three\nfour\n");
}

#[tokio::test]
async fn a_command_that_was_not_asked_about_has_what_changed_while_it_ran() {
    let chat = Chat::with_files(&[("gone", "old\n")]).await;

    let mut agent = chat.step_turn(&chat.id).await;
    agent
        .run_steps(json!([{ "run": [{ "write": ["new", "1\n"] }, { "write": ["gone", null] }] }]))
        .await;
    let turn = agent.end().await;

    assert_eq!(chat.undo_preview(turn).await, ["[x] gone unreported", "[x] new unreported"]);
}

#[cfg(unix)]
async fn chat_with_a_branch_to_pull() -> Chat {
    let machine = Machine::scripted(json!({})).with_repository(&[("a", "1\n"), ("b", "1\n")]);
    machine.git("switch -c theirs");
    machine.put("a", "theirs\n");
    machine.put("lib/new", "theirs\n");
    for args in ["add .", "commit -m theirs", "switch trunk"] {
        machine.git(args);
    }
    Chat::on(machine).await
}

#[cfg(unix)]
#[tokio::test]
async fn what_a_pull_or_a_checkout_brings_is_not_the_turns() {
    for args in ["pull . theirs", "checkout theirs"] {
        let chat = chat_with_a_branch_to_pull().await;
        let mut agent = chat.step_turn(&chat.id).await;
        chat.machine.git(args);
        agent.command(|| chat.machine.put("b", "agent\n")).await;
        assert_eq!(chat.undo_preview(agent.end().await).await, ["[x] b unreported"], "{args}");

        let chat = chat_with_a_branch_to_pull().await;
        let mut agent = chat.step_turn(&chat.id).await;
        agent.begin_command("make").await;
        chat.machine.git(args);
        chat.machine.put("b", "agent\n");
        agent.complete().await;
        assert_eq!(
            chat.undo_preview(agent.end().await).await,
            ["[ ] a checkout", "[x] b unreported", "[ ] lib/new checkout"],
            "{args}"
        );
    }
}

#[cfg(unix)]
#[tokio::test]
async fn a_merge_that_stops_at_a_conflict_is_not_the_turns_either() {
    let chat = chat_with_a_branch_to_pull().await;
    chat.machine.put("a", "ours\n");
    chat.machine.git("commit -am ours");

    let mut agent = chat.step_turn(&chat.id).await;
    agent
        .command(|| {
            chat.machine.git("merge theirs");
        })
        .await;

    assert_eq!(
        chat.undo_preview(agent.end().await).await,
        ["[ ] a checkout", "[ ] lib/new checkout"]
    );
}

#[cfg(unix)]
#[tokio::test]
async fn what_a_command_changes_and_commits_stays_the_turns() {
    let chat = chat_with_a_branch_to_pull().await;

    let mut agent = chat.step_turn(&chat.id).await;
    agent.begin_command("make").await;
    chat.machine.put("b", "agent\n");
    chat.machine.git("commit -am agent");
    agent.complete().await;

    assert_eq!(chat.undo_preview(agent.end().await).await, ["[x] b unreported"]);
}

#[tokio::test]
async fn an_edit_that_is_reported_late_goes_to_its_own_chat() {
    let chat = Chat::with_files(&[("a", "let a = 1;\nlet b = 1;\n")]).await;
    let other = chat.another_chat().await;
    let mut late = chat.step_turn(&chat.id).await;
    let mut punctual = chat.step_turn(&other).await;

    chat.machine.put("a", "let a = 2;\nlet b = 2;\n");
    punctual.report_edit("a", Some("b = 1"), "b = 2").await;
    let theirs = punctual.end().await;
    late.report_edit("a", Some("a = 1"), "a = 2").await;
    let ours = late.end().await;

    let undo = chat.undo(&[ours]).await;
    assert_eq!(chat.machine.read("a"), "let a = 1;\nlet b = 2;\n");
    chat.undo(&[undo]).await;
    chat.undo(&[theirs]).await;
    assert_eq!(chat.machine.read("a"), "let a = 2;\nlet b = 1;\n");
}

#[tokio::test]
async fn a_late_report_takes_the_tick_from_a_command_that_ran_meanwhile() {
    let chat = Chat::with_files(&[("a", "old\n")]).await;
    let other = chat.another_chat().await;
    let mut late = chat.step_turn(&chat.id).await;
    let mut building = chat.step_turn(&other).await;

    building.command(|| chat.machine.put("a", "new\n")).await;
    let theirs = building.end().await;
    late.report_edit("a", Some("old"), "new").await;

    assert_eq!(chat.undo_preview(late.end().await).await, ["[x] a reported"]);
    assert_eq!(chat.undo_preview(theirs).await, ["[ ] a contested"]);
}

#[tokio::test]
async fn twenty_chats_that_report_at_once_each_get_their_own_line_and_file() {
    let chat = Chat::with_files(&[("list", "start\n")]).await;
    let mut agents = Vec::new();
    for _ in 0..20 {
        agents.push(chat.step_turn(&chat.another_chat().await).await);
    }

    let mut text = String::from("start\n");
    for (number, agent) in agents.iter_mut().enumerate() {
        let line = format!("line {number}\n");
        let name = format!("new/{number}");
        let old = text.clone();
        text.push_str(&line);
        chat.machine.put("../next", &text);
        fs::rename(chat.machine.project.join("../next"), chat.machine.project.join("list"))
            .unwrap();
        chat.machine.put(&name, &line);
        agent.send_steps(json!([agent.edit_report_step("list", Some(&old), &text)]));
        agent.send_steps(json!([agent.edit_report_step(&name, None, &line)]));
    }
    let mut turns = Vec::new();
    for agent in agents {
        turns.push(agent.end().await);
    }

    for (number, turn) in turns.into_iter().enumerate() {
        let mut ticked = chat.undo_preview(turn).await;
        ticked.retain(|it| it.starts_with("[x]"));
        assert_eq!(ticked, ["[x] list reported".into(), format!("[x] new/{number} reported")]);
        chat.undo(&[turn]).await;
        text = text.replace(&format!("line {number}\n"), "");
        assert_eq!(chat.machine.read("list"), text);
    }
}

#[tokio::test]
async fn an_edit_that_a_formatter_rewrote_before_its_report_is_left_unticked() {
    let lines =
        |end: &str| (0..50_000).map(|n| format!("let n{n} = {n}{end}\n")).collect::<String>();
    let chat = Chat::with_files(&[("a", "")]).await;

    let mut agent = chat.step_turn(&chat.id).await;
    chat.machine.put("a", lines(";"));
    agent.report_edit("a", None, &lines(" // first")).await;

    assert_eq!(chat.undo_preview(agent.end().await).await, ["[ ] a tangled"]);
}

/// A chat whose last turn looks as if it had run while the clock was `hours` ahead.
async fn with_a_turn_in_the_future(hours: i64) -> (Chat, ChangeRecordId) {
    let chat = Chat::with_files(&[]).await;
    let first = chat.turn(|machine| machine.put("first", "1")).await;
    chat.turn(|machine| machine.put("second", "2")).await;
    chat.core.shut_down().await;
    let history = rusqlite::Connection::open(chat.machine.root.join("data/undo.db")).unwrap();
    let shift =
        "UPDATE records SET id = id + ?1, began = began + ?1, ended = ended + ?1 WHERE id > ?2";
    assert_eq!(history.execute(shift, (hours * 3_600_000, first.0)), Ok(1));
    (chat.restart().await, first)
}

#[tokio::test]
async fn a_clock_that_was_ahead_once_makes_no_later_file_look_old() {
    let (chat, _) = with_a_turn_in_the_future(2).await;

    let turn = chat.turn(|machine| machine.put("new", "3")).await;

    assert_eq!(chat.undo_preview(turn).await, ["[x] new unreported"]);
}

#[tokio::test]
async fn a_clock_that_was_far_ahead_prunes_nothing() {
    let (chat, first) = with_a_turn_in_the_future(400 * 24).await;

    chat.prune().await;

    assert_eq!(chat.undo_preview(first).await, ["[x] first unreported"]);
}

#[cfg(unix)]
#[tokio::test]
async fn what_a_stash_brings_back_while_a_command_runs_is_left_unticked() {
    let chat = chat_with_a_branch_to_pull().await;
    for name in ["a", "new"] {
        chat.machine.put(name, "mine\n");
    }
    chat.machine.git("stash --include-untracked");

    let mut agent = chat.step_turn(&chat.id).await;
    agent.begin_command("make").await;
    chat.machine.git("stash pop");
    chat.machine.put("b", "agent\n");
    agent.complete().await;

    assert_eq!(
        chat.undo_preview(agent.end().await).await,
        ["[ ] a checkout", "[x] b unreported", "[ ] new checkout"]
    );
}

#[tokio::test]
async fn a_save_while_a_card_waits_is_left_unticked_although_another_command_has_been_allowed() {
    let chat = Chat::with_files(&[]).await;
    // The pause is needed because the file system's clock is coarse.
    let pause = || tokio::time::sleep(std::time::Duration::from_millis(50));

    let mut agent = chat.step_turn(&chat.id).await;
    agent.begin_command("make").await;
    agent.ask(run("make docs"));
    agent.card().await;
    pause().await;
    chat.machine.put("mine", "mine\n");
    pause().await;
    agent.catch_up().await;
    chat.machine.put("built", "agent\n");
    agent.complete().await;

    assert_eq!(
        chat.undo_preview(agent.end().await).await,
        ["[x] built unreported", "[ ] mine attended"]
    );
}

#[cfg(unix)]
#[tokio::test]
async fn what_is_entered_in_a_terminal_tab_while_a_command_runs_is_left_unticked() {
    let machine =
        Machine::scripted(json!({})).with_terminal("read name; echo mine > $name; read end");
    let mut chat = Chat::on(machine).await;
    let thread = chat.id.clone();
    chat.new_terminal(Some("mock")).await;

    let mut agent = chat.step_turn(&thread).await;
    agent.begin_command("make").await;
    chat.press("mine\r").await;
    let written =
        async || fs::read(chat.machine.project.join("mine")).ok().filter(|it| !it.is_empty());
    crate::rig::until("the file", written).await;
    agent.complete().await;

    assert_eq!(chat.undo_preview(agent.end().await).await, ["[ ] mine attended"]);
}

#[tokio::test]
async fn a_save_stays_when_an_agent_that_does_not_ask_later_changes_the_file_by_a_command() {
    let chat = Chat::with_files(&[("a", "1\n2\n3\n")]).await;
    chat.turn(|_| {}).await;
    chat.core.choose_mode(chat.id.clone(), "auto".into()).await.unwrap();
    let history = rusqlite::Connection::open(chat.machine.root.join("data/undo.db")).unwrap();

    let mut agent = chat.step_turn(&chat.id).await;
    chat.machine.put("a", "mine\n2\n3\n");
    let is_seen = async || {
        history.prepare("SELECT 1 FROM sightings").unwrap().exists([]).unwrap().then_some(())
    };
    crate::rig::until("an observation of the file", is_seen).await;
    // A command counts as having begun a little before its report.
    tokio::time::sleep(std::time::Duration::from_millis(300)).await;
    agent.run_steps(json!([{ "run": [{ "write": ["a", "mine\n2\nagent\n"] }] }])).await;
    chat.undo(&[agent.end().await]).await;

    assert_eq!(chat.machine.read("a"), "mine\n2\n3\n");
}
