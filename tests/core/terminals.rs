//! Tests terminal tabs, with real programs in a real pseudo-terminal.

use serde_json::json;
use sightline_exec::Size;
use sightline_model::EntryKind;
use sightline_threads::{TerminalInput, TerminalState};

use crate::rig::{Chat, Machine, code, pass_time, path, until};

async fn shell() -> Chat {
    let mut chat = Chat::on(Machine::new()).await;
    chat.new_terminal(None).await;
    chat.press("PATH=/usr/bin:/bin\r").await;
    chat
}

async fn agent_ui(body: &str) -> Chat {
    let mut chat = Chat::on(Machine::scripted(json!({})).with_terminal(body)).await;
    chat.new_terminal(Some("mock")).await;
    chat
}

async fn exit_of(chat: &Chat) -> u32 {
    until("the exit", async || match chat.view().await.state.terminal {
        TerminalState::Exited { status } => Some(status),
        _ => None,
    })
    .await
}

#[tokio::test]
async fn a_shell_runs_in_the_project_follows_the_size_and_can_start_again() {
    let chat = shell().await;

    chat.press("echo \"in $(pwd), $TERM, $(stty size)\"\r").await;
    chat.wait_for_output(&format!("in {}, xterm-256color, 30 100", chat.machine.project.display()))
        .await;
    chat.send_input(TerminalInput::Resize { size: Size { columns: 71, rows: 17 } }).await;
    chat.press("until [ \"$(stty size)\" = '17 71' ]; do :; done; echo la''st; exit 3\r").await;

    assert_eq!(exit_of(&chat).await, 3);
    assert!(chat.scrollback().await.contains("last"));
    chat.start_terminal().await;
    chat.press("echo aga''in\r").await;
    assert!(!chat.wait_for_output("again").await.contains("last"));
}

#[tokio::test]
async fn a_flood_waits_for_the_window_and_arrives_whole() {
    let chat =
        agent_ui("stty raw; echo ready; head -c1 >/dev/null; head -c 3000000 /dev/zero").await;
    chat.wait_for_output("ready").await;
    chat.press("x").await;

    let mut zeros = 0;
    let mut confirmed = 0;
    while zeros < 3_000_000 {
        let (bytes, end) = until("output", async || {
            let (bytes, end) = chat.take_output();
            Some((bytes, end?))
        })
        .await;
        assert!(end - confirmed <= 200 << 10, "{} bytes were unread", end - confirmed);
        zeros += bytes.iter().filter(|&&byte| byte == 0).count();
        chat.send_input(TerminalInput::Drawn { end }).await;
        confirmed = end;
    }

    assert_eq!((zeros, exit_of(&chat).await), (3_000_000, 0));
    assert_eq!(chat.scrollback().await.len(), 256 << 10);
}

#[tokio::test]
async fn closing_a_shell_ends_its_command_and_never_runs_a_half_typed_one() {
    let chat = shell().await;
    chat.press("echo $$ > shell\r").await;
    let process = chat.process_in("shell").await;
    assert!(!chat.core.is_busy(chat.id.clone()).await.unwrap());
    chat.press("echo > half-typed").await;
    chat.wait_for_output("half-typed").await;

    chat.core.close_tab(chat.id.clone()).await.unwrap();

    process.wait_for_exit().await;
    assert!(!chat.machine.project.join("half-typed").exists());
    chat.core.reopen_tab().await.unwrap();
    chat.start_terminal().await;
    chat.press("/bin/sh -c 'echo $$ > job; read line'\r").await;
    let job = chat.process_in("job").await;
    assert!(chat.core.is_busy(chat.id.clone()).await.unwrap());
    chat.core.close_tab(chat.id.clone()).await.unwrap();
    job.wait_for_exit().await;
}

#[tokio::test]
async fn an_agents_ui_gets_ctrl_c_itself_and_leaves_nothing_behind() {
    let body = "trap 'echo caught' INT; trap '' HUP; sleep 300 & echo $! > child; echo $$ > ui; while :; do read x; done";
    let chat = agent_ui(body).await;
    let child = chat.process_in("child").await;
    let ui = chat.process_in("ui").await;

    chat.press("\x03").await;
    chat.wait_for_output("caught").await;
    pass_time(24 * 3600).await;
    assert_eq!(chat.view().await.state.terminal, TerminalState::Running);
    assert!(ui.is_alive());
    chat.core.shut_down().await;

    ui.wait_for_exit().await;
    child.wait_for_exit().await;
}

#[tokio::test]
async fn a_path_is_pasted_quoted_and_in_brackets_unless_it_has_a_control_character() {
    let chat = agent_ui(r"stty raw -echo; printf '\033[?2004hready'; cat -v").await;
    chat.wait_for_output("ready").await;

    let refused =
        chat.core.add_to_context(chat.project, path("a\x1b[201~\nb"), EntryKind::File).await;
    chat.attach("-my docs/it's.md").await;

    assert_eq!(code(refused), "path-has-controls");
    let printed = chat.wait_for_output("^[[201~").await;
    assert!(printed.contains(r"ready^[[200~'./-my docs/it'\''s.md' ^[[201~"), "{printed}");
    assert_eq!(chat.chips().await, [""; 0]);
}

#[tokio::test]
async fn a_shell_gets_a_path_that_works_where_it_is() {
    let chat = shell().await;
    chat.machine.write(chat.machine.project.join("a $b.txt"), "contents");
    chat.press("cd /; echo mov''ed\r").await;
    chat.wait_for_output("moved").await;

    chat.press("cat ").await;
    chat.attach("a $b.txt").await;
    chat.press("\r").await;

    chat.wait_for_output("contents").await;
}

#[tokio::test]
async fn a_restored_terminal_waits_then_resumes_the_session_that_it_began() {
    let chat =
        agent_ui("echo \"$1 $2\" | tee -a starts; while read x; do echo \"got $x\"; done").await;
    chat.press("hello\r").await;
    chat.wait_for_output("got hello").await;
    let starts =
        |chat: &Chat| std::fs::read_to_string(chat.machine.project.join("starts")).unwrap();

    let mut chat = chat.restart_without_opening().await;

    assert_eq!(chat.view().await.state.terminal, TerminalState::NotStarted);
    assert!(chat.core.follow_terminal(chat.id.clone(), None).await.unwrap().is_none());
    assert_eq!(starts(&chat), format!("new {}\n", chat.id.0));
    chat.attach("a").await;
    chat.start_terminal().await;
    chat.wait_for_output(&format!("resume {}", chat.id.0)).await;
    chat.id = chat.tabs().await.remove(0);
    assert_eq!(chat.chips().await, ["a"]);
}

#[tokio::test]
async fn a_session_that_was_never_made_is_begun_afresh() {
    let chat = agent_ui("echo $1; [ $1 = resume ] && exit 1; read x").await;
    chat.press("\r").await;
    exit_of(&chat).await;

    chat.start_terminal().await;
    assert_eq!(exit_of(&chat).await, 1);
    chat.start_terminal().await;

    chat.wait_for_output("new").await;
}

#[tokio::test]
async fn a_command_that_has_gone_closes_its_tab_with_one_warning_and_nothing_else_starts() {
    let chat = agent_ui("read x").await.restart_without_opening().await;
    let program = chat.machine.root.join("bin/tui");
    let away = chat.machine.root.join("away");
    let start = async || {
        chat.core.follow_terminal(chat.id.clone(), Some(Size { columns: 9, rows: 9 })).await
    };
    std::fs::rename(&program, &away).unwrap();

    assert!(start().await.unwrap().is_none());

    let workspace = chat.core.workspace().await.unwrap();
    let [warning] = &workspace.warnings[..] else { panic!("{:?}", workspace.warnings) };
    let bin = chat.machine.root.join("bin");
    assert_eq!(
        warning.error.to_string(),
        format!(
            "The terminal can’t start: the command {} wasn’t found, or isn’t executable.\nPATH at start-up: {}",
            program.display(),
            bin.display()
        )
    );
    assert_eq!((workspace.tabs.len(), chat.count("tab_records")), (1, 1));
    assert_eq!(code(chat.core.reopen_warned_tabs(warning.id).await), "terminal-not-found");

    std::fs::rename(&away, &program).unwrap();
    chat.core.reopen_warned_tabs(warning.id).await.unwrap();
    assert!(chat.tabs().await.contains(&chat.id));
    std::fs::rename(&program, &away).unwrap();
    assert!(start().await.unwrap().is_none());
    assert!(chat.core.workspace().await.unwrap().warnings.is_empty());
    assert!(chat.machine.agent_log().is_empty());
}

#[tokio::test]
async fn an_agent_without_a_terminal_ui_gets_no_tab() {
    let chat = Chat::with_steps(json!([])).await;

    assert_eq!(
        code(chat.core.new_terminal(chat.project, Some("mock".into())).await),
        "no-terminal"
    );
    assert_eq!(code(chat.core.continue_in_terminal(chat.id.clone()).await), "no-terminal");

    assert_eq!(chat.count("threads"), 1);
}

#[tokio::test]
async fn a_bell_in_the_background_notifies_once_and_a_title_does_not() {
    let chat = agent_ui(
        r"printf '\033]0;title\007ready'; read x; printf '\007'; read x; printf '\007end'",
    )
    .await;
    chat.wait_for_output("ready").await;
    assert!(!chat.summary().await.unread);

    chat.press("\r").await;
    until("the bell", async || chat.summary().await.unread.then_some(())).await;
    chat.press("\r").await;
    exit_of(&chat).await;

    assert_eq!(chat.desktop.notifications.lock().unwrap().len(), 1);
}
