//! What threads tell the host, and what they ask it about its clients.

use sightline_locale::Language;
use sightline_model::{ClientId, DeviceId, ErrorInfo, Result, ThreadId};

use crate::view::types::Change;

/// The host's side of every thread.
pub trait ThreadObserver: Send + Sync + 'static {
    /// Hands an event on, in order and without blocking.
    fn emit(&self, event: ThreadEvent);
    /// Whether any client has the thread in front of its user.
    fn is_watched(&self, thread: &ThreadId) -> bool;
    /// Whether the eye is on, on that device.
    fn shares_view(&self, device: &DeviceId) -> bool;
    /// Opens a page on the client's machine. This may block.
    fn open_in_browser(&self, client: ClientId, address: &str) -> Result<()>;
    /// Keeps the machine from idling into sleep until the result is dropped.
    fn stay_awake(&self) -> Box<dyn Send + Sync>;
}

/// The client that asks a thread for something.
#[derive(Debug, Clone)]
pub struct Caller {
    pub client: ClientId,
    pub device: DeviceId,
    /// The language of any text that Sightline writes on the user's behalf.
    pub language: Language,
}

#[derive(Debug, Clone)]
pub enum ThreadEvent {
    /// `seq` counts a thread's changes from 1, so that a client can tell a gap or a repeat.
    Changed { thread: ThreadId, seq: u32, change: Change },
    /// A terminal has printed more, and its whole output is now `end` bytes long.
    Printed { thread: ThreadId, base64: String, end: u64 },
    /// Something that a tab or the list of threads shows has changed.
    SummaryChanged,
    /// A card has come or been settled, or a grant was given.
    CardsChanged,
    /// A thread that nobody is looking at needs the user. `message` is an id in the catalogue.
    NeedsAttention { thread: ThreadId, title: Option<String>, message: &'static str },
    /// Something failed that no command was waiting for.
    Failed(ErrorInfo),
}
