//! Starts an agent for one errand outside any chat: to see who is signed in, to sign in, or to list
//! or delete its sessions.

use std::path::Path;
use std::sync::Arc;

use serde::Serialize;
use sightline_model::{Answers, Error, ListedSession, Question, Result, ThreadId};
use sightline_support::within;
use tokio::sync::{Mutex, mpsc};
use ts_rs::TS;

use crate::launch::starter::{AgentStarter, StartedAgent};
use crate::messages::account::{Account, Method};
use crate::messages::event::AgentEvent;
use crate::wire::log::AgentLog;
use crate::wire::peer::Peer;
use crate::wire::pipes::StderrTail;
use crate::wire::request_error::RequestError;
use crate::wire::requests::{self, SessionParams};
use crate::wire::transport::{EVENT_CAPACITY, OutputSinks, with_peer};

/// How long an agent has to say who is signed in. Claude takes up to five seconds to find out.
const ACCOUNT_TIMEOUT_SECONDS: u32 = 8;

/// What an agent says of itself.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct Introduction {
    pub version: Option<String>,
    /// Who is signed in, or `None` if the agent doesn't say.
    pub account: Option<Account>,
    /// The ways to sign in.
    pub methods: Vec<Method>,
}

/// Asks an agent for its version, its account and its ways to sign in.
#[tracing::instrument(skip(starter))]
pub(crate) async fn introduce(starter: &AgentStarter, agent: &str) -> Result<Introduction> {
    let folder = starter.config().empty_folder().await?;
    run_errand(starter, agent, &folder, async |peer, events| {
        let reply = peer.with_timeout(requests::initialize(&peer)).await?;
        let extensions = reply.agent_capabilities.meta.unwrap_or_default();
        let account = if extensions.contains_key("authStatus") {
            within(ACCOUNT_TIMEOUT_SECONDS, next_account(events)).await.flatten()
        } else {
            drop(events);
            probe_account(&peer, &folder).await
        };
        let methods = reply.auth_methods.iter().filter_map(|it| Method::read(it, peer.agent()));
        let version = reply.agent_info.map(|info| info.version);
        Ok(Introduction { version, account, methods: methods.collect() })
    })
    .await
}

async fn next_account(mut events: mpsc::Receiver<AgentEvent>) -> Option<Account> {
    loop {
        if let AgentEvent::Account(account) = events.recv().await? {
            return Some(account);
        }
    }
}

/// Finds out whether anyone is signed in by trying to open a session.
async fn probe_account(peer: &Peer<'_>, folder: &Path) -> Option<Account> {
    let params = SessionParams::new(folder, Vec::new(), None);
    match peer.with_timeout(requests::new_session(peer, &params)).await {
        Ok(_) => Some(Account::without_details(true)),
        Err(RequestError::Failed(Error::AgentSignedOut { .. })) => {
            Some(Account::without_details(false))
        }
        Err(_) => None,
    }
}

/// Signs in, which takes as long as the user does. `show_page` gets a page that the user must visit.
#[tracing::instrument(skip_all, fields(agent = %agent))]
pub(crate) async fn authenticate(
    starter: &AgentStarter,
    agent: &str,
    method: &str,
    key: Option<String>,
    show_page: impl Fn(Question),
) -> Result<()> {
    let folder = starter.config().empty_folder().await?;
    run_errand(starter, agent, &folder, async |peer, mut events| {
        peer.with_timeout(requests::initialize(&peer)).await?;
        let mut request = std::pin::pin!(requests::authenticate(&peer, method, key));
        loop {
            tokio::select! {
                result = &mut request => return result,
                Some(event) = events.recv() => {
                    if let AgentEvent::QuestionAsked(mut asked) = event
                        && asked.question.address.is_some()
                    {
                        asked.set_answers(Some(&Answers::new()))?;
                        show_page(asked.question.clone());
                    }
                }
            }
        }
    })
    .await
}

#[tracing::instrument(skip(starter, folder))]
pub(crate) async fn list_sessions(
    starter: &AgentStarter,
    agent: &str,
    folder: &Path,
) -> Result<Vec<ListedSession>> {
    run_errand(starter, agent, folder, async |peer, events| {
        drop(events);
        let capabilities = peer.with_timeout(requests::initialize(&peer)).await?.agent_capabilities;
        if capabilities.session_capabilities.list.is_none() || !capabilities.load_session {
            return Err(Error::AgentCannotList { agent: peer.agent().name.clone() }.into());
        }
        peer.with_timeout(requests::list_sessions(&peer, folder)).await
    })
    .await
}

#[tracing::instrument(skip(starter, sessions))]
pub(crate) async fn delete_sessions(
    starter: &AgentStarter,
    agent: &str,
    sessions: &[String],
) -> Result<bool> {
    let folder = starter.config().empty_folder().await?;
    run_errand(starter, agent, &folder, async |peer, events| {
        drop(events);
        let capabilities = peer.with_timeout(requests::initialize(&peer)).await?.agent_capabilities;
        if capabilities.session_capabilities.delete.is_none() {
            return Ok(false);
        }
        let mut first_error = None;
        for session in sessions {
            match peer.with_timeout(requests::delete_session(&peer, session)).await {
                Ok(()) => {}
                Err(error @ RequestError::Failed(Error::AgentStartTimedOut { .. })) => {
                    return Err(error);
                }
                Err(error) => first_error = first_error.or(Some(error)),
            }
        }
        first_error.map_or(Ok(true), Err)
    })
    .await
}

/// Starts the agent, runs `errand` and ends the agent. An errand that doesn't read its events must
/// drop them, or the agent is made to wait once their queue is full.
async fn run_errand<T>(
    starter: &AgentStarter,
    agent: &str,
    folder: &Path,
    errand: impl AsyncFnOnce(Peer<'_>, mpsc::Receiver<AgentEvent>) -> Result<T, RequestError>,
) -> Result<T> {
    let lease = Arc::new(Mutex::new(())).lock_owned().await;
    // An errand belongs to no thread, and runs no tool.
    let StartedAgent { agent, process, .. } =
        starter.start(Some(agent), folder, ThreadId::random(), None, lease).await?;
    let (event_sender, events) = mpsc::channel(EVENT_CAPACITY);
    let stderr = StderrTail::default();
    let sinks =
        OutputSinks { events: event_sender, stderr: stderr.clone(), log: AgentLog::default() };
    let result = with_peer(&agent, process, sinks, async |peer| errand(peer, events).await).await;
    result.map_err(|error| match (error, stderr.text()) {
        (Error::AgentExited { agent, status }, stderr) if !stderr.is_empty() => {
            Error::AgentCrashed { agent, status, stderr }
        }
        (error, _) => error,
    })
}
