//! The `process.*` commands, for what runs in the background of a project.

use sightline_model::{ProcessId, ProjectId, Result};
use sightline_processes::{ProcessInfo, ProcessOutput, ProjectScripts, read_scripts};

use crate::client::Client;

/// Returns the processes of every project, oldest first.
pub async fn list_processes(client: &Client) -> Result<Vec<ProcessInfo>> {
    Ok(client.host().processes().list())
}

/// Reads the scripts that the files at the project's root define.
pub async fn project_scripts(client: &Client, project: ProjectId) -> Result<ProjectScripts> {
    client.host().in_project(project, |root| Ok(read_scripts(root))).await
}

/// Runs a command in the user's shell, at the project's root.
pub async fn start_process(
    client: &Client,
    project: ProjectId,
    command: String,
) -> Result<ProcessId> {
    let root = client.host().project_root(project).await?;
    client.host().processes().start(project, root, &command).await
}

/// Returns once the process and all its descendants have gone.
pub async fn stop_process(client: &Client, process: ProcessId) -> Result<()> {
    tell_parent_agent(client, &process, "stopped").await?;
    client.host().processes().stop(&process).await
}

/// Runs the process's command again, under the same id and with an empty log.
pub async fn restart_process(client: &Client, process: ProcessId) -> Result<()> {
    tell_parent_agent(client, &process, "restarted, in Sightline's list of processes,").await?;
    client.host().processes().restart(&process).await
}

/// An outside agent takes the end of its own child for a crash, so a note says who ended it.
async fn tell_parent_agent(client: &Client, process: &ProcessId, verb: &str) -> Result<()> {
    let ProcessInfo { command, starter, state, ends_with_chat, .. } =
        client.host().processes().info(process)?;
    let Some(starter) = starter.filter(|_| ends_with_chat && !state.has_ended()) else {
        return Ok(());
    };
    let note = format!("The user {verb} your background command {command:?}. It didn't fail.");
    if let Err(error) = client.host().threads().add_note(&starter.thread, note).await {
        tracing::warn!(%error, "an agent was not told that its process was ended");
    }
    Ok(())
}

/// Takes a process that has ended off the list.
pub async fn dismiss_process(client: &Client, process: ProcessId) -> Result<()> {
    client.host().processes().dismiss(&process)
}

/// Returns the output after an offset, or without one all that is kept.
pub async fn process_log(
    client: &Client,
    process: ProcessId,
    after: Option<u64>,
) -> Result<ProcessOutput> {
    client.host().processes().output_after(&process, after)
}

/// Sends the client the output after an offset as events, and whatever follows.
pub async fn watch_process(client: &Client, process: ProcessId, after: Option<u64>) -> Result<()> {
    let log = client.host().processes().watch_log(&process, after)?;
    client.log_watches().start(client.handle().clone(), process, log);
    Ok(())
}

pub async fn unwatch_process(client: &Client, process: ProcessId) -> Result<()> {
    client.log_watches().stop(&process);
    Ok(())
}

/// Has the built-in agent go on with its turn, while the command of this tool call runs on.
pub async fn move_to_background(client: &Client, call: String) -> Result<()> {
    client.host().processes().move_to_background(&call)
}
