//! What every step of a turn works with, and how a step makes its request to the model.

use std::path::PathBuf;
use std::time::Duration;

use agent_client_protocol::v1::schema::{SessionInfoUpdate, SessionUpdate};
use sightline_mcp::ToolScope;
use tokio::time::{Instant, sleep};
use tokio_util::sync::CancellationToken;

use crate::client::SessionClient;
use crate::error::BuiltInAgentError;
use crate::extensions::MetaEntry;
use crate::model::{Completion, ModelClient, ModelRequest, ReplyChunk, RequestError};
use crate::session_state::SessionState;
use crate::tools::{Tool, Toolbox};

const MAX_ATTEMPTS: u32 = 4;
/// If a provider asks for a longer wait than this, the turn fails and names the time.
const MAX_WAIT: Duration = Duration::from_secs(60);
const KEEP_ALIVE_INTERVAL: Duration = Duration::from_secs(2);

pub struct TurnContext<'a> {
    pub session: &'a SessionState,
    pub client: &'a SessionClient,
    pub model: &'a ModelClient,
    /// The project's `AGENTS.md` files, each with its text.
    pub instructions: &'a [(PathBuf, String)],
    pub stop: CancellationToken,
    pub is_subagent: bool,
}

impl TurnContext<'_> {
    /// Returns the tools for the chat's current context and mode.
    pub async fn toolbox(&self) -> Toolbox {
        let (affinity, remote) =
            tokio::join!(self.client.request_affinity(), self.session.servers.tools());
        let scope = ToolScope { affinity, read_only: self.session.is_read_only() };
        Toolbox::new(remote.into_iter().map(Tool::from).collect(), scope, self.is_subagent)
    }

    /// Gets one reply from the model. With `shown`, the reply is streamed to the client and its
    /// text is collected there.
    ///
    /// A transient error is retried, unless part of the reply has been shown.
    pub async fn complete(
        &self,
        request: &ModelRequest<'_>,
        mut shown: Option<&mut String>,
    ) -> Result<Completion, BuiltInAgentError> {
        let mut attempt = 1;
        let mut last_keep_alive = Instant::now();
        loop {
            let on_chunk = |chunk: ReplyChunk<'_>| match (chunk, &mut shown) {
                (ReplyChunk::Text(text), Some(shown)) => {
                    shown.push_str(text);
                    self.client.send_text(SessionUpdate::AgentMessageChunk, text);
                }
                (ReplyChunk::Thought(text), Some(_)) => {
                    self.client.send_text(SessionUpdate::AgentThoughtChunk, text)
                }
                // A long file can take minutes to write, which the client would take for silence.
                _ if last_keep_alive.elapsed() > KEEP_ALIVE_INTERVAL => {
                    last_keep_alive = Instant::now();
                    self.client
                        .send_update(SessionUpdate::SessionInfoUpdate(SessionInfoUpdate::new()));
                }
                _ => {}
            };
            let RequestError { error, is_transient, wait } =
                match self.model.stream(request, on_chunk).await {
                    Ok(completion) => return Ok(completion),
                    Err(error) => error,
                };
            let wait = wait.unwrap_or(Duration::from_secs(1 << (attempt - 1)));
            let has_shown_text = shown.as_ref().is_some_and(|shown| !shown.is_empty());
            if !is_transient || has_shown_text || attempt == MAX_ATTEMPTS || wait > MAX_WAIT {
                return Err(error);
            }
            attempt += 1;
            tracing::info!(attempt, ?wait, "retrying a request to the model");
            let args = [
                ("attempt", &*attempt.to_string()),
                ("of", &MAX_ATTEMPTS.to_string()),
                ("seconds", &wait.as_secs_f64().ceil().to_string()),
                ("why", error.cause()),
            ];
            self.report_waiting(self.session.host.say("built-in-retrying", &args));
            sleep(wait).await;
        }
    }

    /// Tells the client why the turn is waiting. The client shows the reason until the next output.
    pub fn report_waiting(&self, reason: String) {
        // A sub-agent's reason would stay in its parent's chat.
        if !self.is_subagent {
            let update = SessionInfoUpdate::new().meta(MetaEntry::Waiting(reason).into_meta());
            self.client.send_update(SessionUpdate::SessionInfoUpdate(update));
        }
    }
}
