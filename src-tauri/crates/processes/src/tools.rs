//! The tools with which any agent starts, reads, lists and stops its project's processes. Their
//! definitions are in `tools.json`. Every result and error is text for a model.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use serde_json::{Map, Value};
use sightline_mcp::OWN_SERVER;
use sightline_model::ProcessId;
use sightline_support::{blocking, now, within};
use tokio::time::sleep;

use crate::chat::ChatProcesses;
use crate::info::{ProcessInfo, ProcessState};
use crate::launch::Launch;
use crate::process::Process;
use crate::way_out::tool::{self as way_out, RUN_OUTSIDE};

/// How long a start waits for a port or an early exit.
const START_WAIT_SECONDS: u32 = 5;
const MAX_WAIT_SECONDS: u32 = 60;
/// A message seldom comes in one piece, so a read waits this long for the rest.
const GATHER_TIME: Duration = Duration::from_millis(300);

type Arguments = Map<String, Value>;

/// Reads from a call's result which process it has left running. `tool` is `SERVER/TOOL`.
pub fn process_started_by(tool: &str, result: &str) -> Option<ProcessId> {
    let (server, "start_process") = tool.split_once('/')? else { return None };
    let (id, state) = result.strip_prefix("Process ")?.split_once(' ')?;
    let is_running = server.starts_with(OWN_SERVER) && state.starts_with("is running");
    is_running.then(|| ProcessId(id.to_owned()))
}

/// Carries out a call that has been allowed.
pub async fn call_tool(
    chat: &ChatProcesses,
    tool: &str,
    arguments: &Arguments,
) -> Result<String, String> {
    match tool {
        "start_process" => {
            let command = text(arguments, "command")?.ok_or("The argument command is missing.")?;
            let folder = text(arguments, "cwd")?;
            start_process(chat, command, folder, |_| {}).await
        }
        RUN_OUTSIDE => {
            let command = text(arguments, "command")?.ok_or("The argument command is missing.")?;
            way_out::run(chat, launch_in(chat, command, text(arguments, "cwd")?).await?).await
        }
        "read_process" => {
            let process = find(chat, arguments)?;
            let seconds = wait_seconds(arguments)?;
            Ok(read(chat, &process, seconds).await)
        }
        "list_processes" => Ok(list(chat)),
        "stop_process" => {
            let process = find(chat, arguments)?;
            process.stop().await;
            Ok(report(chat, &process).await)
        }
        _ => Err(format!("There is no tool {tool}.")),
    }
}

/// Starts a process, waits briefly for a port or an exit, and reports how it stands.
/// `on_start` learns its id before that wait. Dropping the future stops the process, because its
/// call is then shown as cancelled.
pub async fn start_process(
    chat: &ChatProcesses,
    command: &str,
    folder: Option<&str>,
    on_start: impl FnOnce(ProcessId),
) -> Result<String, String> {
    let started = chat.start(launch_in(chat, command, folder).await?).await;
    let process = started.map_err(|error| error.to_string())?;
    let mut unreported = StopOnDrop(Some(&process));
    on_start(process.id());
    let has_settled = process.wait_until(|info| info.state.has_ended() || !info.ports.is_empty());
    within(START_WAIT_SECONDS, has_settled).await;
    if !process.has_ended() {
        sleep(GATHER_TIME).await;
    }
    let has_failed = process
        .is(|info| matches!(info.state, ProcessState::Exited { status } if status != Some(0)));
    let report = report(chat, &process).await;
    unreported.0 = None;
    if has_failed { Err(report) } else { Ok(report) }
}

/// The call's permit is used up even if its folder is refused.
async fn launch_in(
    chat: &ChatProcesses,
    command: &str,
    folder: Option<&str>,
) -> Result<Launch, String> {
    let launch = chat.permitted_launch(command.to_owned(), PathBuf::new());
    Ok(Launch { folder: folder_in_project(chat, folder.unwrap_or_default()).await?, ..launch })
}

struct StopOnDrop<'a>(Option<&'a Process>);

impl Drop for StopOnDrop<'_> {
    fn drop(&mut self) {
        if let Some(process) = self.0 {
            process.request_stop();
        }
    }
}

async fn folder_in_project(chat: &ChatProcesses, named: &str) -> Result<PathBuf, String> {
    let root = chat.surroundings().folder.clone();
    let folder = root.join(named);
    let real = blocking(move || dunce::canonicalize(folder).ok().filter(|it| it.is_dir())).await;
    match real {
        Some(real) if real.starts_with(root) => Ok(real),
        Some(_) => Err(format!("The folder {named} is outside the project.")),
        None => Err(format!("There is no folder {named}.")),
    }
}

async fn read(chat: &ChatProcesses, process: &Process, wait_seconds: u32) -> String {
    let has_news = async {
        tokio::select! {
            () = process.wait_for_unread(chat.thread()) => sleep(GATHER_TIME).await,
            () = process.wait_until(|info| info.state.has_ended()) => {}
        }
    };
    within(wait_seconds, has_news).await;
    report(chat, process).await
}

fn list(chat: &ChatProcesses) -> String {
    let describe = |process: &Arc<Process>| {
        let info = process.info();
        let starter = match &info.starter {
            None => "the user",
            Some(starter) if starter.thread == *chat.thread() => "you",
            Some(_) => "another chat",
        };
        let seconds = (now() - info.started_at).max(0) / 1000;
        let folder = info.folder.0.display();
        let state = describe_state(&info);
        format!("{state} Started by {starter} {seconds} s ago, in {folder}:\n{}", info.command)
    };
    let entries: Vec<_> = chat.of_project().iter().map(describe).collect();
    if entries.is_empty() { "No process is listed.".to_owned() } else { entries.join("\n\n") }
}

/// Words the process's state, and the output that the agent hasn't read.
async fn report(chat: &ChatProcesses, process: &Process) -> String {
    let info = process.info();
    let unread = process.take_unread(chat.thread());
    let may_grow = !info.state.has_ended();
    let output = blocking(move || unread.masked(may_grow)).await;
    let output = if info.sandboxed { chat.explain_blocked(output).await } else { output };
    let state = describe_state(&info);
    match output.trim() {
        _ if !info.has_log => format!("{state} Its output goes only to the agent that started it."),
        "" => format!("{state} No new output."),
        _ => format!("{state} New output:\n{output}"),
    }
}

fn describe_state(info: &ProcessInfo) -> String {
    let ports: Vec<_> = info.ports.iter().map(u16::to_string).collect();
    let state = match info.state {
        ProcessState::Running if ports.is_empty() => "is running".to_owned(),
        ProcessState::Running => format!("is running, and listens on port {}", ports.join(", ")),
        ProcessState::Stopping => "is being stopped".to_owned(),
        ProcessState::Stopped => "was stopped".to_owned(),
        ProcessState::Exited { status: Some(status) } => format!("has exited with status {status}"),
        ProcessState::Exited { status: None } => "has exited".to_owned(),
    };
    format!("Process {} {state}.", info.id)
}

fn find(chat: &ChatProcesses, arguments: &Arguments) -> Result<Arc<Process>, String> {
    let id = ProcessId::from_typed(text(arguments, "id")?.ok_or("The argument id is missing.")?);
    let found = chat.of_project().into_iter().find(|process| process.id() == id);
    found.ok_or(format!("This project has no process {id}. list_processes gives the ids."))
}

fn text<'a>(arguments: &'a Arguments, name: &str) -> Result<Option<&'a str>, String> {
    let given = arguments.get(name).filter(|value| !value.is_null());
    given.map(|value| value.as_str().ok_or(format!("{name} must be a string."))).transpose()
}

/// Reads the time to wait, which may stand in quotes.
fn wait_seconds(arguments: &Arguments) -> Result<u32, String> {
    let Some(given) = arguments.get("wait_seconds").filter(|value| !value.is_null()) else {
        return Ok(0);
    };
    match given.to_string().trim_matches('"').parse::<f64>() {
        Ok(seconds) if seconds >= 0.0 => Ok((seconds.ceil() as u32).min(MAX_WAIT_SECONDS)),
        _ => Err("wait_seconds must be a number from 0 to 60.".to_owned()),
    }
}
