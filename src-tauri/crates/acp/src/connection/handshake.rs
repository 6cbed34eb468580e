//! Takes a started agent to a session that is ready for a prompt, as the user last left it.

use std::collections::BTreeMap;

use agent_client_protocol::ErrorCode;
use serde_json::Value;
use sightline_model::{Choice, Error};
use sightline_prompt::accepted_attachments;

use crate::connection::options::{ConnectionOptions, TerminalPeriod};
use crate::messages::choices::read_choices;
use crate::messages::modes::Modes;
use crate::messages::ready_session::ReadySession;
use crate::wire::peer::Peer;
use crate::wire::request_error::RequestError;
use crate::wire::requests::{self, OpenedSession, SessionParams};

#[derive(Clone, Copy, PartialEq, Eq)]
enum RestoreMethod {
    Resume,
    /// Loading also replays the whole conversation.
    Load,
}

#[tracing::instrument(name = "handshake", skip_all)]
pub(super) async fn open_session(
    peer: &Peer<'_>,
    options: &ConnectionOptions,
    meta: Option<Value>,
) -> Result<ReadySession, RequestError> {
    let agent = peer.agent();
    let capabilities = requests::initialize(peer).await?.agent_capabilities;
    let meta = meta.as_ref().and_then(Value::as_object).cloned();
    let params = SessionParams::new(&options.folder, options.servers.session_servers(), meta);

    let can_resume = capabilities.session_capabilities.resume.is_some();
    let method = if capabilities.load_session && (!can_resume || options.terminal_period.is_some())
    {
        Some(RestoreMethod::Load)
    } else {
        can_resume.then_some(RestoreMethod::Resume)
    };
    let can_list = capabilities.session_capabilities.list.is_some();
    let mut restored = None;
    if let Some(method) = method
        && let Some(session) = earlier_session(peer, options, can_list).await
    {
        restored = restore(peer, session, &params, method, options.may_start_over).await?;
    }
    let is_restored = restored.is_some();
    let OpenedSession { id: session, reply } = match restored {
        Some(restored) => restored,
        None => requests::new_session(peer, &params).await?,
    };

    let (last_modes, last_choices) = &options.last_offered;
    let mut modes = Modes::read(&reply);
    if is_restored && modes.offered.is_empty() {
        modes.offered.clone_from(last_modes);
    }
    let mut choices = read_choices(&reply);
    let are_choices_remembered = is_restored && choices.is_empty();
    if are_choices_remembered {
        choices.clone_from(last_choices);
    }
    // The model is set first, because some agents go back to their default mode when it changes.
    let (choices, choices_failed) =
        apply_choices(peer, &session, choices, &options.chosen, are_choices_remembered).await?;
    // Several agents edit unasked by default, and go back to that default on every resume.
    let mut preferred_modes = options.mode.iter().chain(&agent.quirks.asking_modes);
    let mode = preferred_modes.find(|mode| modes.offers(mode));
    if let Some(mode) = mode {
        requests::set_mode(peer, &session, &modes, mode).await?;
        modes.current = Some(mode.clone());
    }
    tracing::debug!(is_restored, "the session is ready");
    Ok(ReadySession {
        agent_id: agent.id.clone(),
        agent_name: agent.name.clone(),
        built_in: agent.is_built_in(),
        may_not_ask: mode.is_none() && !modes.offered.is_empty(),
        can_restore: method.is_some(),
        can_delete: capabilities.session_capabilities.delete.is_some(),
        accepts: accepted_attachments(
            agent.name.clone(),
            &capabilities.prompt_capabilities,
            !agent.quirks.drops_binary,
        ),
        session,
        replayed: is_restored && method == Some(RestoreMethod::Load),
        modes,
        choices,
        choices_failed,
    })
}

/// Returns the id of the session to go on with, if there is one.
async fn earlier_session(
    peer: &Peer<'_>,
    options: &ConnectionOptions,
    can_list: bool,
) -> Option<String> {
    match (&options.session, &options.terminal_period) {
        (Some(session), _) => Some(session.clone()),
        (None, Some(period)) if can_list => session_begun_in_terminal(peer, options, period).await,
        (None, _) => None,
    }
}

/// Finds the one session of the folder that has changed during `period` and has no thread. With
/// several, any of them could be someone else's conversation.
async fn session_begun_in_terminal(
    peer: &Peer<'_>,
    options: &ConnectionOptions,
    period: &TerminalPeriod,
) -> Option<String> {
    let mut sessions = requests::list_sessions(peer, &options.folder).await.ok()?;
    sessions.retain(|session| {
        !period.taken.contains(&session.id)
            && session.updated.is_some_and(|at| at / 1000 >= period.since / 1000)
    });
    if sessions.len() == 1 { sessions.pop().map(|session| session.id) } else { None }
}

/// Opens an earlier session, or returns `None` if a new one should take its place.
async fn restore(
    peer: &Peer<'_>,
    session: String,
    params: &SessionParams,
    method: RestoreMethod,
    may_start_over: bool,
) -> Result<Option<OpenedSession>, RequestError> {
    let result = match method {
        RestoreMethod::Resume => requests::resume_session(peer, &session, params).await,
        RestoreMethod::Load => requests::load_session(peer, &session, params).await,
    };
    let rpc_error = match result {
        Ok(reply) => return Ok(Some(OpenedSession { id: session, reply })),
        Err(error) => error,
    };
    // Few agents tell a lost session from a passing error, and starting over can't be taken back.
    match peer.classify(&rpc_error) {
        RequestError::Failed(Error::AgentRefused { agent, cause }) => {
            if may_start_over || rpc_error.code == ErrorCode::RESOURCE_NOT_FOUND {
                tracing::info!("the agent did not restore the session, so a new one is opened");
                return Ok(None);
            }
            Err(Error::AgentRestoreFailed { agent, cause }.into())
        }
        error => Err(error),
    }
}

/// Applies the user's `chosen` values, which most agents forget when they resume. Returns the
/// choices as they stand afterwards, and the id and error of each that keeps the agent's own value.
async fn apply_choices(
    peer: &Peer<'_>,
    session: &str,
    mut choices: Vec<Choice>,
    chosen: &BTreeMap<String, String>,
    even_if_current: bool,
) -> Result<(Vec<Choice>, Vec<(String, Error)>), RequestError> {
    let mut failed = Vec::new();
    let mut pending = chosen.clone();
    // The list is searched afresh each time, because one choice can bring or remove others.
    while let Some(choice) = choices.iter().find(|it| pending.contains_key(&it.id)).cloned()
        && let Some(value) = pending.remove(&choice.id)
    {
        if choice.current == value && !even_if_current {
            continue;
        }
        if !choice.offers(&value) {
            failed.push((choice.id, Error::ChoiceGone { agent: peer.agent().name.clone(), value }));
            continue;
        }
        match requests::set_choice(peer, session, choices.clone(), &choice.id, &value).await {
            Ok(updated) => choices = updated,
            Err(RequestError::Failed(error)) => {
                let error = requests::choice_error(peer, choice.name_of(&value), error);
                failed.push((choice.id, error));
            }
            Err(RequestError::Closed) => return Err(RequestError::Closed),
        }
    }
    Ok((choices, failed))
}
