//! Passes what threads report on to the clients, and answers their questions about those clients.

use std::collections::HashSet;
use std::sync::Arc;

use sightline_model::{ClientId, DeviceId, Error, Result, ThreadId};
use sightline_protocol::{CommandScope, Event, Notification};
use sightline_threads::{ThreadEvent, ThreadObserver};

use crate::clients::Clients;
use crate::device::Devices;
use crate::services::HostServices;

pub(crate) struct HostObserver {
    clients: Arc<Clients>,
    devices: Arc<Devices>,
    services: Arc<dyn HostServices>,
}

impl HostObserver {
    pub fn new(
        clients: Arc<Clients>,
        devices: Arc<Devices>,
        services: Arc<dyn HostServices>,
    ) -> Self {
        Self { clients, devices, services }
    }

    /// Shows one notification on each device, however many windows it has, in that device's language.
    fn notify(&self, thread: &ThreadId, title: Option<&str>, message: &str) {
        let mut notified = HashSet::new();
        for client in self.clients.all() {
            if client.has_scope(CommandScope::Read) && notified.insert(client.device().id().clone())
            {
                let language = client.language();
                client.services().notify(Notification {
                    thread: thread.clone(),
                    title: title
                        .map_or_else(|| language.translate("chat-untitled", &[]), str::to_owned),
                    body: language.translate(message, &[]),
                });
            }
        }
    }
}

impl ThreadObserver for HostObserver {
    fn emit(&self, event: ThreadEvent) {
        let event = match event {
            ThreadEvent::Changed { thread, seq, change } => Event::Thread { thread, seq, change },
            ThreadEvent::Printed { thread, base64, end } => Event::Terminal { thread, base64, end },
            ThreadEvent::SummaryChanged => Event::Workspace,
            ThreadEvent::CardsChanged => Event::Approvals,
            ThreadEvent::Failed(error) => Event::Error { error },
            ThreadEvent::NeedsAttention { thread, title, message } => {
                self.notify(&thread, title.as_deref(), message);
                return;
            }
        };
        self.clients.broadcast(&event);
    }

    fn is_watched(&self, thread: &ThreadId) -> bool {
        self.clients.is_watched(thread)
    }

    /// A device that hasn't connected in this run shares nothing.
    fn shares_view(&self, device: &DeviceId) -> bool {
        self.devices.find(device).is_some_and(|device| device.preferences().share_view)
    }

    fn open_in_browser(&self, client: ClientId, address: &str) -> Result<()> {
        let client = self.clients.find(client).ok_or(Error::ClientUnavailable)?;
        client.services().open_in_browser(address)
    }

    fn stay_awake(&self) -> Box<dyn Send + Sync> {
        self.services.stay_awake()
    }
}
