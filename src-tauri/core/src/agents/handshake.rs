//! From a started process to a session that is ready for a prompt, in the right mode.

use std::time::Duration;

use agent_client_protocol::ErrorCode;
use agent_client_protocol::schema::ProtocolVersion;
use agent_client_protocol::v1::ConnectionTo;
use agent_client_protocol::v1::schema::{
    AgentCapabilities, ClientCapabilities, ClientSessionCapabilities, CompactionCapabilities,
    Implementation, InitializeRequest, LoadSessionRequest, NewSessionRequest, ResumeSessionRequest,
    SessionId,
};

use super::catalogue::Agent;
use super::fault::Fault;
use super::{Modes, Opening};
use crate::Error;
use crate::context::Accepts;

/// Agents take up to 5 s to start on an idle machine, and load their MCP servers after that.
pub(super) const TIME_LIMIT: Duration = Duration::from_secs(60);

#[derive(Debug, Clone)]
pub struct Ready {
    pub agent_id: String,
    pub agent_name: String,
    pub session: String,
    pub modes: Modes,
    pub accepts: Accepts,
    /// It has modes, and none is the one that the user chose or one known to ask.
    pub may_not_ask: bool,
}

pub(super) struct Peer<'a> {
    pub link: ConnectionTo<agent_client_protocol::Agent>,
    pub agent: &'a Agent,
}

impl Peer<'_> {
    pub async fn open(&self, opening: &Opening) -> Result<Ready, Fault> {
        let capabilities = self.initialize().await?;
        let (session, mut modes) = match self.restore(opening, &capabilities).await? {
            Some(restored) => restored,
            None => {
                let request = NewSessionRequest::new(&opening.folder);
                let reply = self.link.send_request(request).block_task().await;
                let reply = reply.map_err(|error| self.fault(&error))?;
                (reply.session_id, Modes::read(reply.modes, reply.config_options))
            }
        };

        // Several agents edit unasked by default, and go back to that default on every resume.
        let wishes =
            opening.mode.as_deref().into_iter().chain(self.agent.asking_modes.iter().copied());
        let wish = wishes.into_iter().find(|mode| modes.offers(mode)).map(str::to_owned);
        if let Some(mode) = &wish {
            self.set_mode(&session, &modes, mode).await?;
            modes.current = Some(mode.clone());
        }
        Ok(Ready {
            agent_id: self.agent.id.clone(),
            agent_name: self.agent.name.clone(),
            session: session.to_string(),
            may_not_ask: wish.is_none() && !modes.offered.is_empty(),
            modes,
            accepts: Accepts::new(
                self.agent.name.clone(),
                &capabilities.prompt_capabilities,
                !self.agent.drops_binary,
            ),
        })
    }

    pub async fn set_mode(
        &self,
        session: &SessionId,
        modes: &Modes,
        mode: &str,
    ) -> Result<(), Fault> {
        let set = modes.set(&self.link, session.clone(), mode.to_owned()).await;
        set.map_err(|error| match self.fault(&error) {
            Fault::Reported(Error::AgentRefused { agent, cause }) => {
                Fault::Reported(Error::AgentModeFailed { agent, mode: mode.to_owned(), cause })
            }
            other => other,
        })
    }

    pub fn fault(&self, error: &agent_client_protocol::Error) -> Fault {
        Fault::of(&self.agent.name, error)
    }

    /// No `fs` or `terminal` capability is offered: every agent works with its own.
    async fn initialize(&self) -> Result<AgentCapabilities, Fault> {
        let client = Implementation::new("sightline", env!("CARGO_PKG_VERSION"));
        let session = ClientSessionCapabilities::new().compaction(CompactionCapabilities::new());
        let request = InitializeRequest::new(ProtocolVersion::V1)
            .client_info(client)
            .client_capabilities(ClientCapabilities::new().session(session));
        let reply = self.link.send_request(request).block_task().await;
        reply.map(|reply| reply.agent_capabilities).map_err(|error| self.fault(&error))
    }

    /// The earlier session, if there was one and the agent still has it.
    async fn restore(
        &self,
        opening: &Opening,
        capabilities: &AgentCapabilities,
    ) -> Result<Option<(SessionId, Modes)>, Fault> {
        let Some(session) = opening.session.clone().map(SessionId::new) else {
            return Ok(None);
        };
        // Resuming is preferred, because loading replays the whole conversation.
        let modes = if capabilities.session_capabilities.resume.is_some() {
            let request = ResumeSessionRequest::new(session.clone(), &opening.folder);
            let reply = self.link.send_request(request).block_task().await;
            reply.map(|reply| Modes::read(reply.modes, reply.config_options))
        } else if capabilities.load_session {
            let request = LoadSessionRequest::new(session.clone(), &opening.folder);
            let reply = self.link.send_request(request).block_task().await;
            reply.map(|reply| Modes::read(reply.modes, reply.config_options))
        } else {
            return Ok(None);
        };
        let error = match modes {
            Ok(modes) => return Ok(Some((session, modes))),
            Err(error) => error,
        };
        // Few agents tell a lost session from a passing fault, and a new session is for good.
        match self.fault(&error) {
            Fault::Reported(Error::AgentRefused { agent, cause }) => {
                if opening.may_forget || error.code == ErrorCode::RESOURCE_NOT_FOUND {
                    return Ok(None);
                }
                Err(Fault::Reported(Error::AgentRestoreFailed { agent, cause }))
            }
            fault => Err(fault),
        }
    }
}
