//! One connection to the host, such as a window, with everything that belongs to it alone.

use std::sync::Arc;

use sightline_locale::Language;
use sightline_model::{DeviceId, Result, ThreadId};
use sightline_protocol::{Event, Hello, Welcome};
use sightline_threads::{Action, Caller};
use tokio_util::sync::CancellationToken;

use crate::cancellation::JobGroup;
use crate::clients::ClientHandle;
use crate::device::Device;
use crate::diff_cache::DiffCache;
use crate::host::Host;
use crate::process_events::LogWatches;
use crate::services::{ClientServices, EventSink, NoScreen};

pub struct Client {
    host: Arc<Host>,
    handle: Arc<ClientHandle>,
    jobs: Jobs,
    diffs: DiffCache,
    log_watches: LogWatches,
    /// The token that is cancelled when this client disconnects or the host shuts down.
    lifetime: CancellationToken,
}

/// A client's long-running work, in the groups that it can cancel.
pub(crate) struct Jobs {
    pub indexing: JobGroup,
    pub searching: JobGroup,
    /// Copying, moving and trashing files.
    pub copying: JobGroup,
    /// Adding, publishing and removing worktrees.
    pub worktrees: JobGroup,
    /// Commits and merges.
    pub commits: JobGroup,
}

impl Client {
    /// Performs the handshake. Events go to `sink` from before this returns until the client disconnects.
    pub async fn connect(
        host: &Arc<Host>,
        hello: Hello,
        sink: Arc<dyn EventSink>,
        services: Arc<dyn ClientServices>,
    ) -> Result<(Self, Welcome)> {
        hello.validate()?;
        let device = host.devices().load(hello.device.clone()).await?;
        let client = Self::new(host, device.clone(), hello, sink, services);
        host.clients().add(client.handle.clone());
        if let Some(error) = device.take_unreported_error() {
            client.emit(Event::Error { error: error.into() });
        }
        let welcome = Welcome { client: client.handle.id(), preferences: device.preferences() };
        Ok((client, welcome))
    }

    /// A client with which the host's own process acts for the desktop, as on a request from the
    /// command line. It has every scope, and gets no events or notifications.
    pub fn local(host: &Arc<Host>, services: Arc<dyn ClientServices>) -> Self {
        Self::new(host, host.desktop().clone(), Hello::desktop(), Arc::new(NoScreen), services)
    }

    fn new(
        host: &Arc<Host>,
        device: Arc<Device>,
        hello: Hello,
        sink: Arc<dyn EventSink>,
        services: Arc<dyn ClientServices>,
    ) -> Self {
        let id = host.clients().next_id();
        let lifetime = host.lifetime().child_token();
        Self {
            host: host.clone(),
            handle: Arc::new(ClientHandle::new(id, device, hello, sink, services)),
            jobs: Jobs {
                indexing: JobGroup::new(&lifetime),
                searching: JobGroup::new(&lifetime),
                // Work that changes files outlives the connection, because a reload of the window
                // would otherwise leave it half done, unknown to the user.
                copying: JobGroup::new(host.lifetime()),
                worktrees: JobGroup::new(host.lifetime()),
                commits: JobGroup::new(host.lifetime()),
            },
            diffs: DiffCache::default(),
            log_watches: LogWatches::new(&lifetime),
            lifetime,
        }
    }

    /// Stops the client's events and searches. Dropping it does the same, but a running command delays that.
    pub fn disconnect(&self) {
        self.host.clients().remove(&self.handle);
        self.lifetime.cancel();
    }

    pub fn host(&self) -> &Arc<Host> {
        &self.host
    }

    pub fn device(&self) -> &Arc<Device> {
        self.handle.device()
    }

    /// Sends an event to this client alone.
    pub fn emit(&self, event: Event) {
        self.handle.emit(&event);
    }

    pub(crate) fn handle(&self) -> &Arc<ClientHandle> {
        &self.handle
    }

    pub(crate) fn device_id(&self) -> DeviceId {
        self.device().id().clone()
    }

    pub(crate) fn language(&self) -> Language {
        self.handle.language()
    }

    pub(crate) fn services(&self) -> Arc<dyn ClientServices> {
        self.handle.services().clone()
    }

    pub(crate) fn jobs(&self) -> &Jobs {
        &self.jobs
    }

    pub(crate) fn diffs(&self) -> &DiffCache {
        &self.diffs
    }

    pub(crate) fn log_watches(&self) -> &LogWatches {
        &self.log_watches
    }

    /// This client as a thread's actor knows it.
    pub(crate) fn caller(&self) -> Caller {
        Caller { client: self.handle.id(), device: self.device_id(), language: self.language() }
    }

    /// Has a thread's actor carry out an action for this client.
    pub(crate) async fn act(&self, thread: &ThreadId, action: Action) -> Result<()> {
        self.host.threads().act(&self.caller(), thread, action).await
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        self.disconnect();
    }
}
