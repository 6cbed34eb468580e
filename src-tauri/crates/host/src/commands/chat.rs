//! The `chat.*` commands, for one chat, most of which its thread's actor carries out.

use std::collections::BTreeMap;

use sightline_acp::{ChatTools, LogLine};
use sightline_model::{ProjectId, Result, ThreadId, ViewField};
use sightline_prompt::HiddenBlock;
use sightline_store as store;
use sightline_threads::{Action, Unsent};

use crate::client::Client;
use crate::workflows::tabs;

const MAX_RECALLED_MESSAGES: u32 = 100;

/// Creates a chat and selects it.
pub async fn new_chat(
    client: &Client,
    project: ProjectId,
    agent: Option<String>,
) -> Result<ThreadId> {
    tabs::create_chat(client, project, agent).await
}

/// Selects the project's chat that this device selected last, or else a new one.
pub async fn ensure_chat(client: &Client, project: ProjectId) -> Result<ThreadId> {
    tabs::select_project_chat(client, project).await
}

/// Lists what the user has sent in the chat, latest first.
pub async fn sent_messages(client: &Client, thread: ThreadId) -> Result<Vec<String>> {
    client
        .host()
        .store()
        .run(move |db| store::entries::messages(db, &thread, MAX_RECALLED_MESSAGES))
        .await
}

/// Starts the agent, so that it is ready for a message and has said what it offers.
pub async fn start_agent(client: &Client, thread: ThreadId) -> Result<()> {
    client.act(&thread, Action::Wake).await
}

/// Clears the chat's error about a missing agent, model or folder, if that has since appeared.
pub async fn recheck(client: &Client, thread: ThreadId) -> Result<()> {
    client.act(&thread, Action::Recheck).await
}

pub async fn choose_agent(client: &Client, thread: ThreadId, agent: String) -> Result<()> {
    client.act(&thread, Action::ChooseAgent(agent)).await
}

pub async fn choose_mode(client: &Client, thread: ThreadId, mode: String) -> Result<()> {
    client.act(&thread, Action::ChooseMode(mode)).await
}

/// Sets one of the agent's options. `choice` is the option's id, such as that of the model.
pub async fn choose_option(
    client: &Client,
    thread: ThreadId,
    choice: String,
    value: String,
) -> Result<()> {
    client.act(&thread, Action::Choose { id: choice, value }).await
}

/// Opens a chat with another agent, whose draft sums this one up.
pub async fn continue_with(client: &Client, thread: ThreadId, agent: String) -> Result<ThreadId> {
    tabs::create_continuation(client, thread, agent).await
}

/// Returns the lines of the agent's log that follow the line number `after`, as far as they are kept.
pub async fn agent_log(client: &Client, thread: ThreadId, after: u32) -> Result<Vec<LogLine>> {
    client.host().threads().log_after(&thread, after).await
}

/// Sends or queues a message, and returns once it is stored. The turn's progress comes as events.
/// `view` is `None` for a message with no screen behind it.
pub async fn send(
    client: &Client,
    thread: ThreadId,
    text: String,
    view: Option<Vec<ViewField>>,
) -> Result<()> {
    let view = mask_log_passages(client, view).await;
    client.act(&thread, Action::Send { text, view }).await
}

/// Sends the user's message at `position` again with new text. `draft.begin_edit` must come first.
pub async fn resend(
    client: &Client,
    thread: ThreadId,
    position: u32,
    text: String,
    view: Option<Vec<ViewField>>,
) -> Result<()> {
    let view = mask_log_passages(client, view).await;
    client.act(&thread, Action::Resend { position, text, view }).await
}

pub async fn retry(client: &Client, thread: ThreadId) -> Result<()> {
    client.act(&thread, Action::Retry).await
}

/// Asks the agent to go on with a turn that was interrupted.
pub async fn continue_turn(client: &Client, thread: ThreadId) -> Result<()> {
    client.act(&thread, Action::Continue).await
}

pub async fn stop(client: &Client, thread: ThreadId) -> Result<()> {
    client.act(&thread, Action::Stop).await
}

pub async fn set_environment(
    client: &Client,
    thread: ThreadId,
    environment: Option<String>,
) -> Result<()> {
    client.act(&thread, Action::SetEnvironment(environment)).await
}

/// Sets the chat's context, whose parts have the names of a link's parameters. No parts clear it.
pub async fn set_context(
    client: &Client,
    thread: ThreadId,
    parts: BTreeMap<String, String>,
) -> Result<()> {
    client.act(&thread, Action::SetContext(parts)).await
}

/// Dismisses the notice about the parts of a link that were left out.
pub async fn dismiss_left_out(client: &Client, thread: ThreadId) -> Result<()> {
    client.act(&thread, Action::DismissLeftOut).await
}

/// Returns the hidden block that `chat.send` would add to this message.
pub async fn preview(
    client: &Client,
    thread: ThreadId,
    text: String,
    view: Option<Vec<ViewField>>,
) -> Result<HiddenBlock> {
    let view = mask_log_passages(client, view).await;
    client.host().threads().preview(&client.caller(), &thread, Unsent::Typed { text, view }).await
}

/// Lists the tools that the chat gets from Sightline.
pub async fn chat_tools(client: &Client, thread: ThreadId) -> Result<ChatTools> {
    let (agent, affinity, read_only) = client.host().threads().focus(&thread).await?;
    client.host().launcher().chat_tools(&thread, agent.as_deref(), affinity, read_only).await
}

/// Masks each value that comes from a process's log, by the secrets of that whole log.
async fn mask_log_passages(
    client: &Client,
    mut view: Option<Vec<ViewField>>,
) -> Option<Vec<ViewField>> {
    for field in view.iter_mut().flatten() {
        if let Some(process) = field.process.take() {
            let passage = std::mem::take(&mut field.value);
            field.value = client.host().processes().mask_passage(&process, passage).await;
        }
    }
    view
}
