//! From a started process to a session that is ready for a prompt, as the user last left it.

use std::collections::BTreeMap;

use agent_client_protocol::ErrorCode;
use serde_json::{Value, json};
use sightline_locale::Phrase;
use sightline_model::{Accepts, Choice, Error};
use sightline_prompt::accepts_of;

use crate::choices::read_choices;
use crate::connection::{Away, Opening, choice_failed};
use crate::fault::Fault;
use crate::modes::Modes;
use crate::servers::Servers;
use crate::wire::Peer;

#[derive(Debug, Clone)]
pub struct Ready {
    pub agent_id: String,
    pub agent_name: String,
    pub built_in: bool,
    pub session: String,
    pub modes: Modes,
    pub choices: Vec<Choice>,
    pub accepts: Accepts,
    /// It has modes, and none is the one that the user chose or one known to ask.
    pub may_not_ask: bool,
    /// A later process can go on with the session.
    pub can_restore: bool,
    /// It offers `session/delete`.
    pub can_delete: bool,
    /// It has just told the whole conversation again.
    pub replayed: bool,
    /// Why some of the user's MCP servers were not passed on.
    pub servers_left_out: Vec<Error>,
    /// The ids of the user's choices that don't hold, and why.
    pub choices_failed: Vec<(String, Error)>,
}

impl Ready {
    /// Describes a session that has no modes, choices or optional capabilities.
    pub fn new(agent_id: &str, agent_name: &str, session: &str) -> Self {
        Self {
            agent_id: agent_id.to_owned(),
            agent_name: agent_name.to_owned(),
            built_in: false,
            session: session.to_owned(),
            modes: Modes::default(),
            choices: Vec::new(),
            accepts: accepts_of(agent_name.to_owned(), &Default::default(), false),
            may_not_ask: false,
            can_restore: false,
            can_delete: false,
            replayed: false,
            servers_left_out: Vec::new(),
            choices_failed: Vec::new(),
        }
    }
}

impl Peer<'_> {
    pub async fn open(&self, opening: &Opening, servers: &Servers) -> Result<Ready, Fault> {
        let capabilities = self.initialize().await?.agent_capabilities;
        let (servers, servers_left_out) =
            servers.for_agent(&self.agent.name, capabilities.mcp_capabilities.http);
        let mut params = json!({ "cwd": opening.folder.to_string_lossy(), "mcpServers": servers });
        if let Some(meta) = &self.agent.habits.asking_meta {
            params["_meta"] = meta.clone();
        }

        let can_resume = capabilities.session_capabilities.resume.is_some();
        // Resuming is preferred, because loading replays the whole conversation.
        let loads = capabilities.load_session && (!can_resume || opening.away.is_some());
        let earlier = match (&opening.session, &opening.away) {
            _ if !(can_resume || loads) => None,
            (Some(session), _) => Some(session.clone()),
            (None, Some(away)) if capabilities.session_capabilities.list.is_some() => {
                self.begun_in_terminal(opening, away).await
            }
            (None, _) => None,
        };
        let restored = match earlier {
            Some(session) => self.restore(opening, session, params.clone(), loads).await?,
            None => None,
        };
        let (replayed, is_new) = (loads && restored.is_some(), restored.is_none());
        let (session, reply) = match restored {
            Some(restored) => restored,
            None => self.begin(params).await?,
        };

        let (mut modes, mut choices) = (Modes::read(&reply), read_choices(&reply));
        if !is_new && modes.offered.is_empty() {
            modes.offered.clone_from(&opening.offered.0);
        }
        let unsaid = !is_new && choices.is_empty();
        if unsaid {
            choices.clone_from(&opening.offered.1);
        }
        // The model first, because some agents go back to their usual mode when it changes.
        let (choices, choices_failed) =
            self.choose_all(&session, choices, &opening.chosen, unsaid).await?;
        // Several agents edit unasked by default, and go back to that default on every resume.
        let mut wishes = opening.mode.iter().chain(&self.agent.habits.asking_modes);
        let wish = wishes.find(|mode| modes.offers(mode));
        if let Some(mode) = wish {
            self.set_mode(&session, &modes, mode).await?;
            modes.current = Some(mode.clone());
        }
        Ok(Ready {
            agent_id: self.agent.id.clone(),
            agent_name: self.agent.name.clone(),
            built_in: self.agent.is_built_in(),
            may_not_ask: wish.is_none() && !modes.offered.is_empty(),
            can_restore: can_resume || capabilities.load_session,
            can_delete: capabilities.session_capabilities.delete.is_some(),
            accepts: accepts_of(
                self.agent.name.clone(),
                &capabilities.prompt_capabilities,
                !self.agent.habits.drops_binary,
            ),
            session,
            replayed,
            modes,
            choices,
            servers_left_out,
            choices_failed,
        })
    }

    /// The new session's id, and the whole reply.
    pub async fn begin(&self, params: Value) -> Result<(String, Value), Fault> {
        let reply = self.ask("session/new", params).await?;
        let (agent, cause) = (self.agent.name.clone(), Phrase::new("cause-no-session"));
        let session = reply["sessionId"]
            .as_str()
            .ok_or(Error::AgentRefused { agent, cause: cause.into() })?;
        Ok((session.to_owned(), reply))
    }

    /// Most agents forget a choice when they resume. One that fails leaves the agent's own.
    async fn choose_all(
        &self,
        session: &str,
        mut choices: Vec<Choice>,
        chosen: &BTreeMap<String, String>,
        even_if_current: bool,
    ) -> Result<(Vec<Choice>, Vec<(String, Error)>), Fault> {
        let (mut failed, mut left) = (Vec::new(), chosen.clone());
        while let Some((choice, value)) =
            choices.iter().find_map(|it| Some((it.clone(), left.remove(&it.id)?)))
        {
            if choice.current == value && !even_if_current {
                continue;
            }
            if !choice.offers(&value) {
                failed
                    .push((choice.id, Error::ChoiceGone { agent: self.agent.name.clone(), value }));
                continue;
            }
            match self.choose(session, choices.clone(), (&choice.id, &value)).await {
                Ok(now) => choices = now,
                Err(Fault::Reported(error)) => {
                    let error = choice_failed(self, choice.name_of(&value), &error);
                    failed.push((choice.id, error));
                }
                Err(closed) => return Err(closed),
            }
        }
        Ok((choices, failed))
    }

    /// The one session of this folder that has changed meanwhile and has no thread. With several,
    /// any choice could be someone else's conversation.
    async fn begun_in_terminal(&self, opening: &Opening, away: &Away) -> Option<String> {
        let mut sessions = self.sessions(&opening.folder).await.ok()?;
        sessions.retain(|it| {
            !away.taken.contains(&it.id)
                && it.updated.is_some_and(|at| at / 1000 >= away.since / 1000)
        });
        sessions.pop().filter(|_| sessions.is_empty()).map(|it| it.id)
    }

    /// `None` if the agent no longer has the session.
    async fn restore(
        &self,
        opening: &Opening,
        session: String,
        mut params: Value,
        by_loading: bool,
    ) -> Result<Option<(String, Value)>, Fault> {
        params["sessionId"] = session.as_str().into();
        let method = if by_loading { "session/load" } else { "session/resume" };
        let error = match self.request(method, params).await {
            Ok(reply) => return Ok(Some((session, reply))),
            Err(error) => error,
        };
        // Few agents tell a lost session from a passing fault, and a new session is for good.
        match self.fault(&error) {
            Fault::Reported(Error::AgentRefused { agent, cause }) => {
                if opening.may_forget || error.code == ErrorCode::RESOURCE_NOT_FOUND {
                    return Ok(None);
                }
                Err(Error::AgentRestoreFailed { agent, cause }.into())
            }
            fault => Err(fault),
        }
    }
}
