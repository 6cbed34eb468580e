//! The requests that Sightline sends to agents, each as a typed message.

use std::path::{Path, PathBuf};

use agent_client_protocol::schema::ProtocolVersion;
use agent_client_protocol::v1::schema::{
    AuthCapabilities, AuthenticateRequest, ClientCapabilities, ClientSessionCapabilities,
    CompactionCapabilities, ContentBlock, DeleteSessionRequest, ElicitationCapabilities,
    ElicitationFormCapabilities, ElicitationUrlCapabilities, Implementation, InitializeRequest,
    InitializeResponse, ListSessionsRequest, LoadSessionRequest, McpServer, Meta,
    NewSessionRequest, NoticeCapabilities, PromptRequest, ResumeSessionRequest,
    SessionConfigOptionValue, SetSessionConfigOptionRequest, SetSessionModeRequest, StopReason,
    SubagentCapabilities,
};
use agent_client_protocol::{Error as RpcError, ErrorCode, UntypedMessage};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use sightline_locale::Phrase;
use sightline_mask::mask;
use sightline_model::{Choice, Error, ListedSession};
use sightline_prompt::without_hidden;
use time::OffsetDateTime;
use time::format_description::well_known::Rfc3339;

use crate::messages::choices::{SEPARATE_MODEL_CHOICE, updated_choices};
use crate::messages::config_options::options_in;
use crate::messages::modes::Modes;
use crate::wire::peer::Peer;
use crate::wire::request_error::RequestError;

const MAX_LISTED_SESSIONS: usize = 1000;
/// Codex filters by folder after it has made a page, so many pages may be empty.
const MAX_SESSION_PAGES: u32 = 200;

/// What a session is opened with, whether it is new or an earlier one.
pub(crate) struct SessionParams {
    folder: PathBuf,
    mcp_servers: Vec<McpServer>,
    meta: Option<Meta>,
}

/// A session that an agent has opened.
pub(crate) struct OpenedSession {
    pub id: String,
    /// The agent's whole reply, which lists the session's modes and options.
    pub reply: Value,
}

/// The parameters of `session/resume`. The protocol crate's type leaves out an empty list of
/// servers, which an agent that validates the request may require.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct ResumeWithServers<'a> {
    #[serde(flatten)]
    request: ResumeSessionRequest,
    mcp_servers: &'a [McpServer],
}

/// The parameters of `session/set_model`, which some agents have and the protocol crate doesn't.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct SetModelRequest<'a> {
    session_id: &'a str,
    model_id: &'a str,
}

impl SessionParams {
    pub fn new(folder: &Path, mcp_servers: Vec<McpServer>, meta: Option<Meta>) -> Self {
        // JSON can't hold a path that isn't text.
        Self { folder: folder.to_string_lossy().into_owned().into(), mcp_servers, meta }
    }

    fn new_request(&self) -> NewSessionRequest {
        NewSessionRequest::new(&self.folder)
            .mcp_servers(self.mcp_servers.clone())
            .meta(self.meta.clone())
    }

    fn load_request(&self, session: &str) -> LoadSessionRequest {
        LoadSessionRequest::new(session.to_owned(), &self.folder)
            .mcp_servers(self.mcp_servers.clone())
            .meta(self.meta.clone())
    }

    fn resume_request(&self, session: &str) -> ResumeWithServers<'_> {
        let request =
            ResumeSessionRequest::new(session.to_owned(), &self.folder).meta(self.meta.clone());
        ResumeWithServers { request, mcp_servers: &self.mcp_servers }
    }
}

/// Sends `initialize`. No `fs` or `terminal` capability is offered: every agent works with its own.
pub(crate) async fn initialize(peer: &Peer<'_>) -> Result<InitializeResponse, RequestError> {
    let session = ClientSessionCapabilities::new()
        .compaction(CompactionCapabilities::new())
        .notices(NoticeCapabilities::new());
    let elicitation = ElicitationCapabilities::new()
        .form(ElicitationFormCapabilities::new())
        .url(ElicitationUrlCapabilities::new());
    let capabilities = ClientCapabilities::new()
        .session(session)
        .subagents(SubagentCapabilities::new())
        .auth(AuthCapabilities::new().terminal(true))
        .elicitation(elicitation);
    let request = InitializeRequest::new(ProtocolVersion::V1)
        .client_info(Implementation::new("sightline", env!("CARGO_PKG_VERSION")))
        .client_capabilities(capabilities);
    peer.request(request).await
}

/// Signs in with `method`, and passes an API key to an agent that keeps one.
pub(crate) async fn authenticate(
    peer: &Peer<'_>,
    method: &str,
    key: Option<String>,
) -> Result<(), RequestError> {
    let mut request = AuthenticateRequest::new(method.to_owned());
    if let Some(key) = key
        && let Some(key_method) = &peer.agent().quirks.key_method
    {
        let fields = Meta::from_iter([(key_method.field.clone(), key.trim().into())]);
        request = request.meta(Meta::from_iter([(key_method.id.clone(), fields.into())]));
    }
    peer.request_json(request).await.map(drop)
}

pub(crate) async fn new_session(
    peer: &Peer<'_>,
    params: &SessionParams,
) -> Result<OpenedSession, RequestError> {
    let reply = peer.request_json(params.new_request()).await?;
    let Some(id) = reply["sessionId"].as_str() else {
        let cause = Phrase::new("cause-no-session").into();
        return Err(Error::AgentRefused { agent: peer.agent().name.clone(), cause }.into());
    };
    Ok(OpenedSession { id: id.to_owned(), reply })
}

/// Opens an earlier session, whose conversation the agent replays.
pub(crate) async fn load_session(
    peer: &Peer<'_>,
    session: &str,
    params: &SessionParams,
) -> Result<Value, RpcError> {
    peer.request_raw(params.load_request(session)).await
}

/// Opens an earlier session without a replay.
pub(crate) async fn resume_session(
    peer: &Peer<'_>,
    session: &str,
    params: &SessionParams,
) -> Result<Value, RpcError> {
    peer.request_raw(UntypedMessage::new("session/resume", params.resume_request(session))?).await
}

/// Lists the sessions that the agent keeps for `folder`, newest first.
pub(crate) async fn list_sessions(
    peer: &Peer<'_>,
    folder: &Path,
) -> Result<Vec<ListedSession>, RequestError> {
    let mut listed = Vec::<ListedSession>::new();
    let mut cursor = None;
    for _ in 0..MAX_SESSION_PAGES {
        let request = ListSessionsRequest::new().cwd(folder.to_owned()).cursor(cursor);
        let page = peer.request(request).await?;
        for session in page.sessions.into_iter().filter(|session| session.cwd == folder) {
            let id = session.session_id.to_string();
            if listed.iter().all(|known| known.id != id) {
                listed.push(ListedSession {
                    id,
                    title: session.title.map(|title| mask(&without_hidden(&title)).into()),
                    updated: session.updated_at.as_deref().and_then(parse_milliseconds),
                });
            }
        }
        cursor = page.next_cursor;
        if cursor.is_none() || listed.len() >= MAX_LISTED_SESSIONS {
            break;
        }
    }
    listed.sort_by_key(|session| std::cmp::Reverse(session.updated));
    listed.truncate(MAX_LISTED_SESSIONS);
    Ok(listed)
}

/// Reads an RFC 3339 time as milliseconds since 1970.
fn parse_milliseconds(text: &str) -> Option<i64> {
    let time = OffsetDateTime::parse(text, &Rfc3339).ok()?;
    Some((time.unix_timestamp_nanos() / 1_000_000) as i64)
}

/// Deletes a session. One that the agent doesn't have counts as deleted.
pub(crate) async fn delete_session(peer: &Peer<'_>, session: &str) -> Result<(), RequestError> {
    match peer.request_raw(DeleteSessionRequest::new(session.to_owned())).await {
        Err(error) if error.code != ErrorCode::RESOURCE_NOT_FOUND => Err(peer.classify(&error)),
        _ => Ok(()),
    }
}

/// Sends a prompt, and waits for the end of its turn.
pub(crate) async fn prompt(
    peer: &Peer<'_>,
    session: &str,
    blocks: Vec<ContentBlock>,
) -> Result<StopReason, RequestError> {
    let reply = peer.request_json(PromptRequest::new(session.to_owned(), blocks)).await?;
    // A stop reason that the protocol doesn't define still ends the turn.
    Ok(StopReason::deserialize(&reply["stopReason"]).unwrap_or(StopReason::EndTurn))
}

pub(crate) async fn set_mode(
    peer: &Peer<'_>,
    session: &str,
    modes: &Modes,
    mode: &str,
) -> Result<(), RequestError> {
    let result = match &modes.option_id {
        Some(option) => peer.request_json(config_option_request(session, option, mode)).await,
        None => {
            peer.request_json(SetSessionModeRequest::new(session.to_owned(), mode.to_owned())).await
        }
    };
    match result {
        Ok(_) => Ok(()),
        Err(RequestError::Failed(Error::AgentRefused { agent, cause })) => {
            Err(Error::AgentModeFailed { agent, mode: mode.to_owned(), cause }.into())
        }
        Err(error) => Err(error),
    }
}

/// Sets the choice `id` to `value`, and returns all the choices as they stand afterwards.
pub(crate) async fn set_choice(
    peer: &Peer<'_>,
    session: &str,
    mut choices: Vec<Choice>,
    id: &str,
    value: &str,
) -> Result<Vec<Choice>, RequestError> {
    let reply = if id == SEPARATE_MODEL_CHOICE {
        let request = SetModelRequest { session_id: session, model_id: value };
        let message = UntypedMessage::new("session/set_model", request);
        peer.request_json(message.map_err(|error| peer.classify(&error))?).await?
    } else {
        peer.request_json(config_option_request(session, id, value)).await?
    };
    let options = options_in(&reply);
    if !options.is_empty() {
        return Ok(updated_choices(&choices, &options));
    }
    for choice in choices.iter_mut().filter(|choice| choice.id == id) {
        choice.current = value.to_owned();
    }
    Ok(choices)
}

/// Wraps the error of [`set_choice`] in one that names the value to the user.
pub(crate) fn choice_error(peer: &Peer<'_>, value_name: String, error: Error) -> Error {
    Error::ChoiceFailed { agent: peer.agent().name.clone(), value: value_name, cause: error.into() }
}

fn config_option_request(session: &str, id: &str, value: &str) -> SetSessionConfigOptionRequest {
    let value = SessionConfigOptionValue::value_id(value.to_owned());
    SetSessionConfigOptionRequest::new(session.to_owned(), id.to_owned(), value)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn every_way_to_open_a_session_sends_the_list_of_servers_even_if_it_is_empty() {
        let meta = Meta::from_iter([("asks".to_owned(), true.into())]);
        let params = SessionParams::new(Path::new("/project"), Vec::new(), Some(meta));

        let mut expected =
            json!({ "cwd": "/project", "mcpServers": [], "_meta": { "asks": true } });
        assert_eq!(json!(params.new_request()), expected);
        expected["sessionId"] = "s".into();
        assert_eq!(json!(params.load_request("s")), expected);
        assert_eq!(json!(params.resume_request("s")), expected);
    }

    #[test]
    fn an_options_value_is_sent_without_a_type() {
        assert_eq!(
            json!(config_option_request("s", "model", "large")),
            json!({ "sessionId": "s", "configId": "model", "value": "large" })
        );
    }
}
