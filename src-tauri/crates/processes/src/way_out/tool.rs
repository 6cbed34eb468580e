//! The tool `run_outside_sandbox`, and what a sandboxed agent is told about it.

use serde_json::{Value, json};
use sightline_exec::{TreeEvent, TreeKind, strip_escapes};
use sightline_mask::{mask, tail};
use sightline_support::{blocking, within};

use crate::chat::ChatProcesses;
use crate::launch::Launch;

pub const RUN_OUTSIDE: &str = "run_outside_sandbox";
/// The argument with which `start_process` takes the way out.
pub const OUTSIDE_ARGUMENT: &str = "outside_sandbox";

pub const INSTRUCTIONS: &str = "Your commands and file tools run in a sandbox. Only the project and /tmp \
are writable. Keys, logins and sockets are hidden, secret files show [masked value], and the user is asked \
about a new host. \"Read-only file system\" or a missing login means the sandbox: don't work around it. \
Use run_outside_sandbox for a command that needs more.";

const KEPT_BYTES: usize = 32 << 10;
const MAX_SILENT_SECONDS: u32 = 10 * 60;

/// Adds the way out to the definitions of the tools for processes.
pub fn add_to(definitions: &mut Vec<Value>) {
    for tool in definitions.iter_mut().filter(|tool| tool["name"] == "start_process") {
        tool["inputSchema"]["properties"][OUTSIDE_ARGUMENT] = json!({
            "type": "boolean",
            "description": "Asks the user to run it outside the sandbox, as a server that needs the real .env must",
        });
    }
    definitions.push(json!({
        "name": RUN_OUTSIDE,
        "description": "Asks the user to run one shell command outside the sandbox that confines you, and returns its output. \
    Use it for what needs the user's logins, secrets or sockets, or must write outside the project: git push, gh, docker, \
    kubectl, publishing, a cloud's command line, tests that need Docker or the real .env. Give only the part that must run \
    outside. It has no input, and doesn't see your /tmp.",
        "inputSchema": {
            "type": "object",
            "required": ["command"],
            "properties": {
                "command": { "type": "string" },
                "cwd": { "type": "string", "description": "A folder of the project; by default its root" },
            },
        },
        "annotations": { "readOnlyHint": false, "destructiveHint": false },
    }));
}

/// Runs a line to its end. Dropping the future ends it, and so does its shell's exit.
pub async fn run(chat: &ChatProcesses, launch: Launch) -> Result<String, String> {
    let started = launch.start(chat.all().spawner(), TreeKind::Batch).await;
    let mut tree = started.map_err(|error| error.to_string())?.tree;
    let mut output = String::new();
    let mut is_cut = false;
    let mut note = None;
    let status = loop {
        match within(MAX_SILENT_SECONDS, tree.next_event()).await {
            Some(TreeEvent::Printed(text)) => output += &text,
            Some(TreeEvent::Ended(status)) => break status,
            Some(TreeEvent::ShellExited(_)) => {
                note = Some("What it left running was ended. Use start_process for that.");
                tree.stop();
            }
            None => {
                note = Some("It was ended after ten minutes without output.");
                tree.stop();
            }
        }
        if output.len() > 2 * KEPT_BYTES {
            output = tail(&output, KEPT_BYTES).to_owned();
            is_cut = true;
        }
    };

    let output = blocking(move || mask(&strip_escapes(&output)).into_owned()).await;
    let exit =
        status.map_or("It was killed.".to_owned(), |status| format!("Exit status {status}."));
    let parts =
        [is_cut.then_some("[The start is left out.]"), Some(output.trim()), note, Some(&exit)];
    let report = parts.into_iter().flatten().collect::<Vec<_>>().join("\n").trim().to_owned();
    if status == Some(0) { Ok(report) } else { Err(report) }
}
