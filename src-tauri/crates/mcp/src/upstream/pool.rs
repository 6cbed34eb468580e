//! Starts servers for the whole host, shares the remote ones, and remembers how each last fared.

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, Mutex, Weak};

use sightline_exec::Spawner;
use sightline_settings::McpServerSettings;
use sightline_support::locked;
use tokio::sync::broadcast::{self, error::TryRecvError};

use super::server::Upstream;
use super::source::{ServerSource, SourceKind};
use crate::auth::Authenticator;
use crate::chat::{ServerListener, ThreadContext};
use crate::own_tools::OwnTools;
use crate::tool::{ServerState, ServerTool};

/// The tools that each server last listed, with the settings that it had.
type KnownTools = HashMap<String, (McpServerSettings, Vec<ServerTool>)>;

pub struct UpstreamPool {
    spawner: Arc<Spawner>,
    authenticator: Arc<Authenticator>,
    /// The remote servers, each of which stays connected while a thread uses it.
    shared: Mutex<HashMap<String, Weak<Upstream>>>,
    known_tools: Arc<Mutex<KnownTools>>,
    credential_changes: Mutex<broadcast::Receiver<String>>,
}

impl UpstreamPool {
    pub fn new(spawner: Arc<Spawner>, authenticator: Arc<Authenticator>) -> Self {
        Self {
            credential_changes: authenticator.credential_changes().into(),
            spawner,
            authenticator,
            shared: Mutex::default(),
            known_tools: Arc::default(),
        }
    }

    /// Returns a server for a thread: a process of its own, or the connection that all share.
    pub fn for_thread(
        &self,
        name: &str,
        settings: &McpServerSettings,
        folder: &Path,
        owner: &Arc<dyn ServerListener>,
    ) -> Arc<Upstream> {
        let kind = SourceKind::Configured { settings: settings.clone(), folder: folder.to_owned() };
        if let McpServerSettings::Local { .. } = settings {
            return Arc::new(self.start(name, kind, Some(owner.clone())));
        }
        let mut shared = locked(&self.shared);
        let current = shared.get(name).and_then(Weak::upgrade);
        if let Some(upstream) = current.filter(|upstream| upstream.settings() == Some(settings)) {
            upstream.revive();
            return upstream;
        }
        let upstream = Arc::new(self.start(name, kind, None));
        shared.insert(name.to_owned(), Arc::downgrade(&upstream));
        upstream
    }

    pub fn own(
        &self,
        name: &str,
        tools: Arc<dyn OwnTools>,
        thread: ThreadContext,
    ) -> Arc<Upstream> {
        Arc::new(self.start(name, SourceKind::Own(tools, thread), None))
    }

    /// Starts a server just long enough to list its tools.
    pub async fn probe(
        &self,
        name: &str,
        settings: McpServerSettings,
        folder: &Path,
    ) -> ServerState {
        let kind = SourceKind::Configured { settings, folder: folder.to_owned() };
        let upstream = self.start(name, kind, None);
        upstream.wait_until_started().await?;
        upstream.wait_for_fresh_tools().await;
        Ok(upstream.tools().to_vec())
    }

    /// Returns the tools that the server last listed, unless something has changed since.
    pub fn known_tools(&self, name: &str, settings: &McpServerSettings) -> Option<Vec<ServerTool>> {
        let mut known = locked(&self.known_tools);
        loop {
            match locked(&self.credential_changes).try_recv() {
                Ok(changed) => drop(known.remove(&changed)),
                Err(TryRecvError::Lagged(_)) => known.clear(),
                Err(TryRecvError::Empty | TryRecvError::Closed) => break,
            }
        }
        known.get(name).filter(|(known, _)| known == settings).map(|(_, tools)| tools.clone())
    }

    fn start(
        &self,
        name: &str,
        kind: SourceKind,
        owner: Option<Arc<dyn ServerListener>>,
    ) -> Upstream {
        let source = ServerSource {
            name: name.to_owned(),
            kind,
            owner,
            spawner: self.spawner.clone(),
            authenticator: self.authenticator.clone(),
        };
        let name = name.to_owned();
        let settings = source.settings().cloned();
        let known = self.known_tools.clone();
        let remember = move |state: ServerState| {
            let Some(settings) = &settings else { return };
            match state {
                Ok(tools) => locked(&known).insert(name.clone(), (settings.clone(), tools)),
                Err(_) => locked(&known).remove(&name),
            };
        };
        Upstream::start(source, Box::new(remember))
    }
}
