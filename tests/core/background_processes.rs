//! Tests the list of processes: what the user starts, what an agent leaves, and how each ends.

use serde_json::json;
use sightline_model::{NewWorktree, ProcessId, ViewField};
use sightline_processes::{ProcessInfo, ProcessState};
use sightline_protocol::Event;

use crate::rig::{Chat, HostProcess, Machine, code, until};

/// Starts a command that finds the system's programs.
async fn start(chat: &Chat, command: &str) -> ProcessId {
    let command = format!("PATH=/usr/bin:/bin; {command}");
    chat.core.start_process(chat.project, command).await.unwrap()
}

async fn info(chat: &Chat, id: &ProcessId) -> ProcessInfo {
    chat.core.list_processes().await.unwrap().into_iter().find(|info| info.id == *id).unwrap()
}

async fn wait_for_end(chat: &Chat, id: &ProcessId) -> ProcessState {
    until("an end", async || Some(info(chat, id).await.state).filter(|it| it.has_ended())).await
}

async fn wait_for_log(chat: &Chat, id: &ProcessId, text: &str) -> String {
    let read = async || {
        let output = chat.core.process_log(id.clone(), None).await.unwrap();
        output.text.contains(text).then_some(output.text)
    };
    until(text, read).await
}

/// The log as a client that watches it has put it together.
fn watched_log(chat: &Chat) -> String {
    let mut log = String::new();
    for event in chat.desktop.events.lock().unwrap().iter() {
        if let Event::ProcessOutput { output, .. } = event {
            if output.replaces {
                log.clear();
            }
            log += &output.text;
        }
    }
    log
}

#[tokio::test]
async fn a_process_has_a_terminal_and_open_input_and_is_watched_restarted_and_stopped() {
    let chat = Chat::on(Machine::new()).await;
    let script = r#"echo run >> runs; echo $$ > shell; trap 'echo bye; exit' TERM
        [ -t 1 ] && [ ! -t 0 ] && printf '\033[2J\033[32mrun %d\033[0m\n' $(wc -l < runs); read -r line"#;
    let id = start(&chat, script).await;
    wait_for_log(&chat, &id, "run 1").await;
    assert_eq!(watched_log(&chat), "");
    assert_eq!(code(chat.core.dismiss_process(id.clone()).await), "process-running");

    chat.core.watch_process(id.clone(), None).await.unwrap();
    let first = chat.process_in("shell").await;
    chat.core.restart_process(id.clone()).await.unwrap();
    assert!(!first.is_alive());
    wait_for_log(&chat, &id, "run 2").await;
    chat.core.stop_process(id.clone()).await.unwrap();

    assert_eq!(info(&chat, &id).await.state, ProcessState::Stopped);
    let whole = async || (watched_log(&chat) == "\x1b[32mrun 2\x1b[0m\nbye\n").then_some(());
    until("the second run's log", whole).await;
    chat.core.dismiss_process(id.clone()).await.unwrap();
    assert_eq!(code(chat.core.stop_process(id).await), "process-missing");
    let is_empty_list =
        |event: &Event| matches!(event, Event::Processes { processes } if processes.is_empty());
    let told = async || chat.desktop.events.lock().unwrap().iter().any(is_empty_list).then_some(());
    until("an empty list", told).await;
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_process_lasts_while_its_daemon_does_and_stop_ends_that_by_force() {
    let chat = Chat::on(Machine::new()).await;
    let daemon = r#"trap "" TERM; echo $$ > daemon; echo from the daemon; exec sleep 300"#;
    let id = start(&chat, &format!("setsid sh -c '{daemon}' > out.log 2>&1 &")).await;
    let daemon = chat.process_in("daemon").await;

    wait_for_log(&chat, &id, "from the daemon").await;
    assert_eq!(info(&chat, &id).await.state, ProcessState::Running);
    chat.core.stop_process(id).await.unwrap();

    daemon.wait_for_exit().await;
}

#[tokio::test]
async fn an_ended_process_keeps_its_status_and_the_end_of_its_log_within_bounds() {
    let chat = Chat::on(Machine::new()).await;
    let flood = start(
        &chat,
        "yes 'a line of a log that never seems to end' | head -n 40000; echo last; exit 3",
    )
    .await;

    assert_eq!(wait_for_end(&chat, &flood).await, ProcessState::Exited { status: Some(3) });
    let output = chat.core.process_log(flood.clone(), None).await.unwrap();
    assert!(output.is_cut && output.text.len() <= 1 << 20);
    assert!(output.text.starts_with("a line") && output.text.ends_with("end\nlast\n"));

    for _ in 0..21 {
        wait_for_end(&chat, &start(&chat, "true").await).await;
    }
    assert_eq!(code(chat.core.process_log(flood, None).await), "process-missing");
    for (command, error) in [
        (" \n".to_owned(), "process-command-empty"),
        ("a\0".to_owned(), "process-command-invalid"),
        ("a".repeat(128 << 10), "process-command-invalid"),
    ] {
        assert_eq!(code(chat.core.start_process(chat.project, command).await), error);
    }
    std::fs::remove_dir_all(&chat.machine.project).unwrap();
    assert_eq!(
        code(chat.core.start_process(chat.project, "true".into()).await),
        "process-not-started"
    );
}

#[tokio::test]
async fn no_process_outlives_the_app_whether_it_quits_or_is_killed() {
    let server = |file| format!("/bin/sleep 300 & echo $! > {file}; wait");
    let chat = Chat::on(Machine::new()).await;
    start(&chat, &server("first")).await;
    let first = chat.process_in("first").await;
    chat.core.shut_down().await;
    first.wait_for_exit().await;

    let args = json!({ "project": chat.project, "command": server("second") });
    let app = HostProcess::start_with_call(&chat.machine, "process.start", args);
    let second = chat.process_in("second").await;
    assert!(second.is_alive());
    app.kill();

    second.wait_for_exit().await;
}

#[tokio::test]
async fn removing_a_worktree_ends_its_processes_and_no_others() {
    let chat = Chat::on(Machine::new().with_repository(&[("a", "1")])).await;
    let kept = start(&chat, "sleep 300").await;
    let new = NewWorktree { base: "trunk".into(), branch: "fix".into(), setup: String::new() };
    chat.core.add_worktree(chat.project, 1, new, None).await.unwrap();
    let worktree = chat.core.workspace().await.unwrap().project.unwrap().id;
    let command = format!("echo $$ > {}/pid; exec /bin/sleep 300", chat.machine.project.display());
    chat.core.start_process(worktree, command).await.unwrap();
    let server = chat.process_in("pid").await;

    let version = chat.core.worktree_losses(worktree).await.unwrap().version;
    chat.core.remove_worktree(worktree, 2, version).await.unwrap();

    assert!(!server.is_alive());
    let left: Vec<_> =
        chat.core.list_processes().await.unwrap().into_iter().map(|it| (it.id, it.state)).collect();
    assert_eq!(left, [(kept, ProcessState::Running)]);
}

#[tokio::test]
async fn the_eye_masks_a_secret_that_is_selected_in_a_log_without_its_name() {
    let chat = Chat::with_steps(json!([{ "say": "ok" }])).await;
    chat.machine.put("greeting", "db password: \x1b[1mswordfish9\x1b[0m\nready\n");
    let id = start(&chat, "cat greeting").await;
    wait_for_log(&chat, &id, "ready").await;

    let value = "swordfish9\nready".to_owned();
    let field = ViewField { label: "Passage".into(), value, source: None, process: Some(id) };
    chat.core.send(chat.id.clone(), "hi".into(), Some(vec![field])).await.unwrap();
    chat.wait_until_settled().await;

    let block = chat.machine.hidden_blocks().pop().unwrap();
    assert!(block.contains("- Passage: [masked value]\n  ready"), "{block}");
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn what_a_command_leaves_is_listed_without_the_agents_helper_and_goes_with_its_chat() {
    use rustix::process::{Pid, test_kill_process};

    let machine = Machine::scripted(json!({}));
    let gate = machine.root.join("gate");
    let steps = json!([{ "run": ["spawn", { "await_file": gate }] }, { "run": [] }]);
    machine.script(json!({ "turns": [{ "steps": steps }] }));
    let chat = Chat::on(machine).await;
    let spawned_alive = || {
        let log = chat.machine.agent_log().into_iter().filter(|line| line["args"].is_null());
        let ids = log.filter_map(|line| Pid::from_raw(line["pid"].as_i64()? as i32));
        ids.filter(|id| test_kill_process(*id).is_ok()).count()
    };
    chat.send("hi").await;
    until("a helper and a daemon", async || (spawned_alive() == 2).then_some(())).await;
    assert_eq!(chat.core.list_processes().await.unwrap(), []);
    std::fs::write(gate, "").unwrap();
    chat.wait_until_settled().await;

    let [listed] = &chat.core.list_processes().await.unwrap()[..] else {
        panic!("not one process")
    };
    assert_eq!((&*listed.command, listed.has_log, listed.ends_with_chat), ("make", false, true));
    assert_eq!(chat.tool_call(1).await.process.as_ref(), Some(&listed.id));
    assert_eq!(chat.tool_call(2).await.process, None);
    chat.core.stop_process(listed.id.clone()).await.unwrap();
    until("only the helper", async || (spawned_alive() == 1).then_some(())).await;

    chat.machine.program("bin/bash", "echo $$ > pid; exec /bin/sleep 300");
    chat.core.restart_process(listed.id.clone()).await.unwrap();
    let restarted = chat.process_in("pid").await;
    chat.core.close_tab(chat.id.clone()).await.unwrap();
    until("the agent's end", async || (spawned_alive() == 0).then_some(())).await;
    assert!(restarted.is_alive());
    chat.core.delete_threads(vec![chat.id.clone()]).await.unwrap();

    assert!(!restarted.is_alive());
    assert_eq!(chat.core.list_processes().await.unwrap(), []);
}
