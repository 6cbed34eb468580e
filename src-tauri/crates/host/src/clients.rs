//! The list of connected clients, through which the host's shared parts reach them.

use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex};

use sightline_locale::{Language, Locale};
use sightline_model::{ClientId, DeviceId, ThreadId};
use sightline_protocol::{CommandScope, Event, Hello};
use sightline_support::locked;

use crate::device::Device;
use crate::pending::PendingRequests;
use crate::project_view::ProjectView;
use crate::services::{ClientServices, EventSink};

/// The part of a client that others can reach. It doesn't refer to the host, which holds it.
pub(crate) struct ClientHandle {
    id: ClientId,
    device: Arc<Device>,
    scopes: Vec<CommandScope>,
    /// The language from the handshake, which applies while the preferences name none.
    default_language: Option<Language>,
    /// The sink, or `None` once the client has disconnected.
    sink: Mutex<Option<Arc<dyn EventSink>>>,
    services: Arc<dyn ClientServices>,
    /// The thread that the client has in front of its user.
    watched_thread: Mutex<Option<ThreadId>>,
    project_view: ProjectView,
    /// The requests of the device's other window that this client has yet to answer.
    window_requests: PendingRequests<String>,
}

impl ClientHandle {
    pub fn new(
        id: ClientId,
        device: Arc<Device>,
        hello: Hello,
        sink: Arc<dyn EventSink>,
        services: Arc<dyn ClientServices>,
    ) -> Self {
        Self {
            id,
            device,
            scopes: hello.scopes,
            default_language: hello.language,
            sink: Mutex::new(Some(sink)),
            services,
            watched_thread: Mutex::default(),
            project_view: ProjectView::default(),
            window_requests: PendingRequests::new(),
        }
    }

    pub fn id(&self) -> ClientId {
        self.id
    }

    pub fn device(&self) -> &Arc<Device> {
        &self.device
    }

    pub fn services(&self) -> &Arc<dyn ClientServices> {
        &self.services
    }

    pub fn project_view(&self) -> &ProjectView {
        &self.project_view
    }

    pub fn window_requests(&self) -> &PendingRequests<String> {
        &self.window_requests
    }

    pub fn has_scope(&self, scope: CommandScope) -> bool {
        self.scopes.contains(&scope)
    }

    /// The locale for a choice of language, or with no choice, this client's default.
    pub fn locale(&self, chosen: Option<Language>) -> Locale {
        Locale::resolve(chosen.or(self.default_language))
    }

    pub fn language(&self) -> Language {
        self.locale(self.device.preferences().language).language
    }

    pub fn set_watched_thread(&self, thread: Option<ThreadId>) {
        *locked(&self.watched_thread) = thread;
    }

    /// Sends an event to this client alone, if it is still connected and has the event's scope.
    pub fn emit(&self, event: &Event) {
        if self.has_scope(event.scope())
            && let Some(sink) = &*locked(&self.sink)
        {
            sink.emit(event);
        }
    }

    fn close(&self) {
        *locked(&self.sink) = None;
        self.window_requests.close();
    }
}

#[derive(Default)]
pub(crate) struct Clients {
    /// The connected clients, oldest first.
    connected: Mutex<Vec<Arc<ClientHandle>>>,
    last_id: AtomicU32,
}

impl Clients {
    /// An id that no other client of this run has. The first is 1.
    pub fn next_id(&self) -> ClientId {
        ClientId(self.last_id.fetch_add(1, Ordering::Relaxed) + 1)
    }

    pub fn add(&self, client: Arc<ClientHandle>) {
        locked(&self.connected).push(client);
    }

    pub fn remove(&self, client: &ClientHandle) {
        locked(&self.connected).retain(|other| other.id != client.id);
        client.close();
    }

    pub fn all(&self) -> Vec<Arc<ClientHandle>> {
        locked(&self.connected).clone()
    }

    pub fn find(&self, id: ClientId) -> Option<Arc<ClientHandle>> {
        locked(&self.connected).iter().find(|client| client.id == id).cloned()
    }

    pub fn of_device(&self, device: &DeviceId) -> Vec<Arc<ClientHandle>> {
        let mut clients = self.all();
        clients.retain(|client| client.device.id() == device);
        clients
    }

    pub fn broadcast(&self, event: &Event) {
        for client in locked(&self.connected).iter() {
            client.emit(event);
        }
    }

    pub fn emit_to_device(&self, device: &DeviceId, event: &Event) {
        for client in self.of_device(device) {
            client.emit(event);
        }
    }

    /// Whether the thread is in front of a user who could answer its cards.
    pub fn is_watched(&self, thread: &ThreadId) -> bool {
        let watches = |client: &Arc<ClientHandle>| {
            client.has_scope(CommandScope::Approve)
                && locked(&client.watched_thread).as_ref() == Some(thread)
        };
        locked(&self.connected).iter().any(watches)
    }
}
