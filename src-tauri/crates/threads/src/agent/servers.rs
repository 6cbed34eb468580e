//! A chat's end of the MCP gateway, which lasts for as long as its agent runs.

use std::sync::Arc;

use futures::future::OptionFuture;
use sightline_acp::{GatewayEvent, Launcher, ServerAccess};
use sightline_mcp::{Affinity, ThreadContext};
use sightline_model::{Error, ErrorInfo};
use tokio::sync::mpsc;
use tokio::task::JoinSet;
use tracing::Instrument;

use crate::data::Header;

#[derive(Default)]
pub(crate) struct AgentServers {
    open: Option<(Arc<ServerAccess>, mpsc::UnboundedReceiver<GatewayEvent>)>,
    affinity: Option<Affinity>,
    /// The one task that readies the servers for a turn, whose message waits for that.
    preparation: JoinSet<bool>,
    /// The warnings that wait for a turn, because a chat in which nothing has been said stays blank.
    held_warnings: Vec<Error>,
    /// The warnings that the chat has shown, which a new start of its agent doesn't repeat.
    shown_warnings: Vec<ErrorInfo>,
}

pub(crate) enum ServersEvent {
    Gateway(GatewayEvent),
    /// The servers are ready for the turn. An agent whose list of tools is outdated has ignored the
    /// news of a change.
    Prepared {
        is_outdated: bool,
    },
}

impl AgentServers {
    pub fn access(&self) -> Option<&ServerAccess> {
        self.open.as_ref().map(|(access, _)| &**access)
    }

    /// Returns the servers for an agent that is starting. Servers that still run are kept.
    pub fn open(&mut self, launcher: &Launcher, header: &Header) -> Arc<ServerAccess> {
        let (access, _) = self.open.get_or_insert_with(|| {
            let folder = header.root().to_owned();
            let thread = ThreadContext { thread: header.id.clone(), folder };
            ServerAccess::new(launcher.gateway().clone(), thread)
        });
        access.set_affinity(self.affinity.clone());
        access.clone()
    }

    pub fn close(&mut self) {
        self.open = None;
        self.preparation = JoinSet::new();
        self.held_warnings.clear();
    }

    pub fn set_affinity(&mut self, affinity: Option<Affinity>) {
        if let Some(access) = self.access() {
            access.set_affinity(affinity.clone());
        }
        self.affinity = affinity;
    }

    pub fn cancel_calls(&self) {
        if let Some(access) = self.access() {
            access.cancel_calls();
        }
    }

    /// Readies the servers for a turn, beside the actor. `ServersEvent::Prepared` follows, unless
    /// the agent has no shims.
    pub fn prepare_turn(&mut self) {
        self.drop_outdated_warnings();
        if let Some((access, _)) = self.open.as_ref().filter(|(access, _)| access.is_served()) {
            let access = access.clone();
            self.preparation = JoinSet::new();
            self.preparation.spawn(async move { access.prepare_turn().await }.in_current_span());
        }
    }

    pub fn is_preparing(&self) -> bool {
        !self.preparation.is_empty()
    }

    /// Waits for ever if the servers are closed. Dropping the future loses nothing.
    pub async fn next_event(&mut self) -> ServersEvent {
        let events = OptionFuture::from(self.open.as_mut().map(|(_, events)| events.recv()));
        tokio::select! {
            biased;
            Some(Some(event)) = events => ServersEvent::Gateway(event),
            Some(prepared) = self.preparation.join_next() => {
                ServersEvent::Prepared { is_outdated: prepared.unwrap_or(false) }
            }
            else => std::future::pending().await,
        }
    }

    pub fn hold_warning(&mut self, warning: Error) {
        self.held_warnings.push(warning);
    }

    /// Forgets the held warnings about servers that have come up since.
    fn drop_outdated_warnings(&mut self) {
        let Some(access) = self.access().filter(|_| !self.held_warnings.is_empty()) else { return };
        let tools = access.tools();
        self.held_warnings.retain(|warning| {
            let args = ErrorInfo::from(warning.clone()).args;
            !tools.iter().any(|tool| args.get("server").is_some_and(|name| *name == tool.server))
        });
    }

    /// Takes the held warnings that the chat has yet to show.
    pub fn take_warnings(&mut self) -> Vec<Error> {
        let mut new = Vec::new();
        for warning in std::mem::take(&mut self.held_warnings) {
            let info = ErrorInfo::from(warning.clone());
            if !self.shown_warnings.contains(&info) {
                self.shown_warnings.push(info);
                new.push(warning);
            }
        }
        new
    }
}
