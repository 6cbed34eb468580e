//! From a started process to a session that is ready for a prompt, in the right mode.

use std::time::Duration;

use agent_client_protocol::ErrorCode;
use agent_client_protocol::schema::ProtocolVersion;
use agent_client_protocol::v1::ConnectionTo;
use agent_client_protocol::v1::schema::{
    AgentCapabilities, ClientCapabilities, ClientSessionCapabilities, CompactionCapabilities,
    Implementation, InitializeRequest, ListSessionsRequest, LoadSessionRequest, NewSessionRequest,
    ResumeSessionRequest, SessionId, SessionInfo, SubagentCapabilities,
};

use time::OffsetDateTime;
use time::format_description::well_known::Rfc3339;

use super::catalogue::Agent;
use super::fault::Fault;
use super::{Away, Modes, Opening};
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
    /// A later process can go on with the session.
    pub can_restore: bool,
    /// It has just told the whole conversation again.
    pub replayed: bool,
}

pub(super) struct Peer<'a> {
    pub link: ConnectionTo<agent_client_protocol::Agent>,
    pub agent: &'a Agent,
}

impl Peer<'_> {
    pub async fn open(&self, opening: &Opening) -> Result<Ready, Fault> {
        let capabilities = self.initialize().await?;
        let can_resume = capabilities.session_capabilities.resume.is_some();
        // Resuming is preferred, because loading replays the whole conversation.
        let loads = capabilities.load_session && (!can_resume || opening.away.is_some());
        let earlier = match (&opening.session, &opening.away) {
            _ if !(can_resume || loads) => None,
            (Some(session), _) => Some(SessionId::new(session.clone())),
            (None, Some(away)) if capabilities.session_capabilities.list.is_some() => {
                self.begun_in_terminal(opening, away).await
            }
            (None, _) => None,
        };
        let restored = match earlier {
            Some(session) => self.restore(opening, session, loads).await?,
            None => None,
        };
        let replayed = loads && restored.is_some();
        let (session, mut modes) = match restored {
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
            can_restore: can_resume || capabilities.load_session,
            replayed,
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
        let request =
            InitializeRequest::new(ProtocolVersion::V1).client_info(client).client_capabilities(
                ClientCapabilities::new().session(session).subagents(SubagentCapabilities::new()),
            );
        let reply = self.link.send_request(request).block_task().await;
        reply.map(|reply| reply.agent_capabilities).map_err(|error| self.fault(&error))
    }

    /// The one session of this folder that has changed meanwhile and has no thread. With several,
    /// any choice could be someone else's conversation.
    async fn begun_in_terminal(&self, opening: &Opening, away: &Away) -> Option<SessionId> {
        let request = ListSessionsRequest::new().cwd(opening.folder.clone());
        let mut sessions = self.link.send_request(request).block_task().await.ok()?.sessions;
        sessions.retain(|SessionInfo { session_id, cwd, updated_at, .. }| {
            let updated =
                updated_at.as_ref().and_then(|it| OffsetDateTime::parse(it, &Rfc3339).ok());
            *cwd == opening.folder
                && !away.taken.contains(&session_id.to_string())
                && updated.is_some_and(|it| it.unix_timestamp() >= away.since / 1000)
        });
        sessions.pop().filter(|_| sessions.is_empty()).map(|it| it.session_id)
    }

    /// `None` if the agent no longer has the session.
    async fn restore(
        &self,
        opening: &Opening,
        session: SessionId,
        by_loading: bool,
    ) -> Result<Option<(SessionId, Modes)>, Fault> {
        let modes = if by_loading {
            let request = LoadSessionRequest::new(session.clone(), &opening.folder);
            let reply = self.link.send_request(request).block_task().await;
            reply.map(|reply| Modes::read(reply.modes, reply.config_options))
        } else {
            let request = ResumeSessionRequest::new(session.clone(), &opening.folder);
            let reply = self.link.send_request(request).block_task().await;
            reply.map(|reply| Modes::read(reply.modes, reply.config_options))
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
