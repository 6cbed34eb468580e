//! Starting an agent for one errand outside any chat: to see who is signed in, to sign in, or to
//! list or delete its conversations.

use std::path::Path;
use std::sync::Arc;

use serde::Serialize;
use serde_json::json;
use sightline_model::{Answers, Error, Listed, Question, Result};
use sightline_support::{blocking, within};
use tokio::sync::{Mutex, mpsc};
use ts_rs::TS;

use crate::account::{Account, Method};
use crate::fault::Fault;
use crate::launcher::Launcher;
use crate::log::Log;
use crate::pipes::Tail;
use crate::report::Report;
use crate::wire::{Listeners, Peer, talk};

/// Claude takes up to five to find out.
const SECONDS_FOR_ACCOUNT: u32 = 8;

/// What an agent says of itself.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct Introduction {
    pub version: Option<String>,
    /// `None` if it doesn't tell.
    pub account: Option<Account>,
    pub methods: Vec<Method>,
}

impl Launcher {
    pub async fn introduce(&self, agent: &str) -> Result<Introduction> {
        let folder = self.neutral_folder().await?;
        self.visit(agent, &folder, async |peer, mut reports| {
            let reply = peer.in_time(peer.initialize()).await?;
            let marks = reply.agent_capabilities.meta.unwrap_or_default();
            let account = if marks.contains_key("authStatus") {
                let told = async {
                    loop {
                        if let Report::Account(account) = reports.recv().await? {
                            return Some(account);
                        }
                    }
                };
                within(SECONDS_FOR_ACCOUNT, told).await.flatten()
            } else {
                drop(reports);
                let params = json!({ "cwd": folder.to_string_lossy(), "mcpServers": [] });
                match peer.in_time(peer.begin(params)).await {
                    Ok(_) => Some(Account::unnamed(true)),
                    Err(Fault::Reported(Error::AgentSignedOut { .. })) => {
                        Some(Account::unnamed(false))
                    }
                    Err(_) => None,
                }
            };
            let methods = reply.auth_methods.iter().filter_map(|it| Method::read(it, peer.agent));
            let version = reply.agent_info.map(|it| it.version);
            Ok(Introduction { version, account, methods: methods.collect() })
        })
        .await
    }

    /// It takes as long as the user does. `show` gets a page that they must visit for it.
    pub async fn authenticate(
        &self,
        agent: &str,
        method: &str,
        key: Option<String>,
        show: impl Fn(Question),
    ) -> Result<()> {
        self.visit(agent, &self.neutral_folder().await?, async |peer, mut reports| {
            peer.in_time(peer.initialize()).await?;
            let mut params = json!({ "methodId": method });
            if let (Some(key), Some(form)) = (key, &peer.agent.habits.key_method) {
                params["_meta"][&form.id][&form.field] = key.trim().into();
            }
            let mut asking = std::pin::pin!(peer.ask("authenticate", params));
            loop {
                tokio::select! {
                    done = &mut asking => return done.map(drop),
                    Some(report) = reports.recv() => {
                        if let Report::Inquires(mut inquiry) = report
                            && inquiry.question.address.is_some()
                        {
                            inquiry.settle(Some(&Answers::new()))?;
                            show(inquiry.question.clone());
                        }
                    }
                }
            }
        })
        .await
    }

    /// The agent starts in `folder`, so that must be trusted.
    pub async fn sessions(&self, agent: &str, folder: &Path) -> Result<Vec<Listed>> {
        self.visit(agent, folder, async |peer, reports| {
            drop(reports);
            let capabilities = peer.in_time(peer.initialize()).await?.agent_capabilities;
            if capabilities.session_capabilities.list.is_none() || !capabilities.load_session {
                return Err(Error::AgentCannotList { agent: peer.agent.name.clone() }.into());
            }
            peer.in_time(peer.sessions(folder)).await
        })
        .await
    }

    /// Whether the agent offers `session/delete`.
    pub async fn can_delete(&self, agent: &str) -> Result<bool> {
        self.delete_sessions(agent, &[]).await
    }

    /// Says whether the agent offers it. It tries every session, and gives the first refusal.
    pub async fn delete_sessions(&self, agent: &str, sessions: &[String]) -> Result<bool> {
        self.visit(agent, &self.neutral_folder().await?, async |peer, reports| {
            drop(reports);
            let capabilities = peer.in_time(peer.initialize()).await?.agent_capabilities;
            if capabilities.session_capabilities.delete.is_none() {
                return Ok(false);
            }
            let mut deleted = Ok(());
            for session in sessions {
                match peer.in_time(peer.delete_session(session)).await {
                    Err(silent @ Fault::Reported(Error::AgentStartTimedOut { .. })) => {
                        return Err(silent);
                    }
                    answer => deleted = deleted.and(answer),
                }
            }
            deleted.map(|()| true)
        })
        .await
    }

    async fn visit<T>(
        &self,
        agent: &str,
        folder: &Path,
        errand: impl AsyncFnOnce(Peer<'_>, mpsc::Receiver<Report>) -> Result<T, Fault>,
    ) -> Result<T> {
        let lease = Arc::new(Mutex::new(())).lock_owned().await;
        let (agent, process) = self.launch(Some(agent), folder, lease).await?;
        let (reporter, reports) = mpsc::channel(256);
        let tail = Tail::default();
        let listeners = Listeners { reporter, tail: tail.clone(), log: Log::default() };
        let done = talk(&agent, process, listeners, async |peer| errand(peer, reports).await).await;
        done.map_err(|error| match (error, tail.text()) {
            (Error::AgentExited { agent, status }, stderr) if !stderr.is_empty() => {
                Error::AgentCrashed { agent, status, stderr }
            }
            (error, _) => error,
        })
    }

    /// An empty one, in which no project's hooks can run.
    pub(crate) async fn neutral_folder(&self) -> Result<std::path::PathBuf> {
        let folder = self.config().data.agents().join("empty");
        blocking(move || {
            std::fs::create_dir_all(&folder).map_err(Error::file_failed("create", &folder))?;
            Ok(folder)
        })
        .await
    }
}
