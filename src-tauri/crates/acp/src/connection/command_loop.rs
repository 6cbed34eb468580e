//! Carries out a thread's commands in an open session, until the agent or the thread has gone.

use std::collections::VecDeque;
use std::convert::Infallible;

use agent_client_protocol::v1::schema::{ContentBlock, StopReason};
use futures::stream::FuturesUnordered;
use futures::{FutureExt, StreamExt};
use sightline_model::Choice;
use sightline_prompt::embed_media_beside_files;
use tokio::sync::mpsc;

use crate::connection::command::AgentCommand;
use crate::messages::event::AgentEvent;
use crate::messages::ready_session::ReadySession;
use crate::wire::peer::Peer;
use crate::wire::request_error::RequestError;
use crate::wire::requests;

/// Runs the loop. Changes of mode and of choices are sent one at a time, and a prompt waits for the
/// changes before it. A cancellation waits for nothing.
///
/// Sending an event fails only when the thread has gone, which the end of `commands` then shows.
pub(super) async fn run(
    peer: &Peer<'_>,
    ready: &ReadySession,
    mut commands: mpsc::UnboundedReceiver<AgentCommand>,
    events: &mpsc::Sender<AgentEvent>,
    before_first_prompt: impl Future<Output = ()>,
) -> Result<Infallible, RequestError> {
    let mut running_prompts = FuturesUnordered::new();
    let mut queued_changes = VecDeque::new();
    let mut running_change = FuturesUnordered::new();
    let mut queued_prompt: Option<Vec<ContentBlock>> = None;
    let mut before_first_prompt = Some(before_first_prompt);
    loop {
        if running_change.is_empty()
            && let Some(change) = queued_changes.pop_front()
        {
            running_change.push(change);
        }
        if running_change.is_empty()
            && let Some(blocks) = queued_prompt.take()
        {
            if let Some(preparation) = before_first_prompt.take() {
                preparation.await;
            }
            running_prompts.push(requests::prompt(peer, &ready.session, blocks));
        }
        let command = tokio::select! {
            biased;
            Some(result) = running_prompts.next() => {
                let end = match result {
                    Ok(reason) => Ok(reason),
                    Err(RequestError::Failed(error)) => Err(error),
                    Err(RequestError::Closed) => return Err(RequestError::Closed),
                };
                let _ = events.send(AgentEvent::TurnEnded(end)).await;
                continue;
            }
            Some(result) = running_change.next() => {
                result?;
                continue;
            }
            () = peer.closed() => return Err(RequestError::Closed),
            command = commands.recv() => command.ok_or(RequestError::Closed)?,
        };
        match command {
            AgentCommand::Prompt(blocks) => {
                let drops_mixed_media = peer.agent().quirks.drops_mixed_media;
                queued_prompt =
                    Some(if drops_mixed_media { embed_media_beside_files(blocks) } else { blocks });
            }
            AgentCommand::Cancel if queued_prompt.is_some() => {
                queued_prompt = None;
                let _ = events.send(AgentEvent::TurnEnded(Ok(StopReason::Cancelled))).await;
            }
            AgentCommand::Cancel => peer.cancel(ready.session.clone()),
            AgentCommand::CancelSubagent(session) => peer.cancel(session),
            AgentCommand::SetMode(mode) => {
                queued_changes.push_back(set_mode(peer, ready, mode).boxed())
            }
            AgentCommand::Choose { id, value, choices: among } => {
                queued_changes.push_back(choose(peer, ready, among, id, value, events).boxed());
            }
        }
    }
}

async fn set_mode(peer: &Peer<'_>, ready: &ReadySession, mode: String) -> Result<(), RequestError> {
    peer.with_timeout(requests::set_mode(peer, &ready.session, &ready.modes, &mode)).await
}

/// Makes a choice and emits the outcome. Unlike a failed change of mode, a failed choice doesn't end
/// the connection.
async fn choose(
    peer: &Peer<'_>,
    ready: &ReadySession,
    choices: Vec<Choice>,
    id: String,
    value: String,
    events: &mpsc::Sender<AgentEvent>,
) -> Result<(), RequestError> {
    let choice = choices.iter().find(|choice| choice.id == id);
    let value_name = choice.map_or(value.clone(), |choice| choice.name_of(&value));
    let request = requests::set_choice(peer, &ready.session, choices, &id, &value);
    let outcome = match peer.with_timeout(request).await {
        Ok(choices) => Ok(choices),
        Err(RequestError::Failed(error)) => {
            Err((id, requests::choice_error(peer, value_name, error)))
        }
        Err(RequestError::Closed) => return Err(RequestError::Closed),
    };
    let _ = events.send(AgentEvent::ChoiceApplied(outcome)).await;
    Ok(())
}
