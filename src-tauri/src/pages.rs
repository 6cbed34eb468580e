//! The page in each window, as a client of the host.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::sync::{Arc, Mutex};

use sightline_host::{Client, ClientServices, EventSink, Host};
use sightline_model::Result;
use sightline_protocol::{Event, Hello, Welcome};
use sightline_support::locked;
use tauri::ipc::Channel;

use crate::focus::CHATS;

#[derive(Default)]
pub struct Pages {
    /// The client of each page, by its window's label.
    clients: Mutex<HashMap<String, Arc<Client>>>,
    /// Whether the chats' own window has connected.
    has_chat_window: Arc<AtomicBool>,
    /// How often a page has asked to be kept open.
    keep_open_count: AtomicU32,
}

impl Pages {
    /// Connects a window's page. After a reload, the new page takes the place of the old one.
    pub async fn connect(
        &self,
        host: &Arc<Host>,
        label: &str,
        hello: Hello,
        events: Channel<Event>,
        services: Arc<dyn ClientServices>,
    ) -> Result<Welcome> {
        self.disconnect(label);
        let sink = PageSink {
            events,
            is_chat_window: label == CHATS,
            has_chat_window: self.has_chat_window.clone(),
        };
        let (client, welcome) = Client::connect(host, hello, Arc::new(sink), services).await?;
        locked(&self.clients).insert(label.to_owned(), Arc::new(client));
        if label == CHATS {
            self.has_chat_window.store(true, Ordering::SeqCst);
        }
        Ok(welcome)
    }

    pub fn disconnect(&self, label: &str) {
        if label == CHATS {
            self.has_chat_window.store(false, Ordering::SeqCst);
        }
        let client = locked(&self.clients).remove(label);
        if let Some(client) = client {
            client.disconnect();
        }
    }

    pub fn client(&self, label: &str) -> Option<Arc<Client>> {
        locked(&self.clients).get(label).cloned()
    }

    /// Sends an event to one window, if its page has connected.
    pub fn emit(&self, label: &str, event: Event) {
        if let Some(client) = self.client(label) {
            client.emit(event);
        }
    }

    pub fn record_keep_open(&self) {
        self.keep_open_count.fetch_add(1, Ordering::SeqCst);
    }

    pub fn keep_open_count(&self) -> u32 {
        self.keep_open_count.load(Ordering::SeqCst)
    }
}

struct PageSink {
    events: Channel<Event>,
    is_chat_window: bool,
    has_chat_window: Arc<AtomicBool>,
}

impl EventSink for PageSink {
    fn emit(&self, event: &Event) {
        // While the chats have their own window, the main one is spared their streaming output.
        // It still needs what is typed on cards, which its list of approvals shows too.
        let is_for_chats = match event {
            Event::Thread { change, .. } => !change.is_card_draft(),
            Event::Terminal { .. } => true,
            _ => false,
        };
        if is_for_chats && !self.is_chat_window && self.has_chat_window.load(Ordering::SeqCst) {
            return;
        }
        // Sending fails only when the window has closed.
        let _ = self.events.send(event.clone());
    }
}
