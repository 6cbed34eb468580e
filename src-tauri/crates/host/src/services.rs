//! What the program around the host provides: for each client a sink and services, and the host's own services.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use sightline_model::{Error, Result};
use sightline_protocol::{Event, Menu, Notification, Preferences, Window};
use sightline_support::Keychain;

/// Where one client's events go.
pub trait EventSink: Send + Sync + 'static {
    /// Hands an event to the client, in order and without blocking.
    fn emit(&self, event: &Event);
}

/// What only a client's own machine can do. Every method that returns a value may block.
pub trait ClientServices: Send + Sync + 'static {
    /// Shows a system notification, without blocking.
    fn notify(&self, notification: Notification);
    /// Brings a window to the front. This may block.
    fn raise(&self, window: Window);
    fn open_in_browser(&self, address: &str) -> Result<()>;
    /// Opens a file in the system's default app.
    fn open_file(&self, path: &Path) -> Result<()>;
    /// Shows a file in the system's file manager.
    fn reveal_file(&self, path: &Path) -> Result<()>;
    /// Asks for a folder with the system's dialog. Returns `None` if the user cancels.
    fn choose_folder(&self) -> Result<Option<PathBuf>>;
    /// Replaces the native menu bar.
    fn set_menus(&self, menus: Vec<Menu>) -> Result<()>;
    /// Brings everything outside the page in line with preferences that this client has just set.
    fn apply_preferences(&self, preferences: &Preferences) -> Result<()>;
    /// Says that a closing window has a question for the user, and must not be closed by force.
    fn keep_open(&self);
    /// Ends the client's app.
    fn quit(&self);
}

/// What the host needs from its own machine, whichever clients are connected.
pub trait HostServices: Send + Sync + 'static {
    /// Keeps the machine from idling into sleep until the result is dropped.
    fn stay_awake(&self) -> Box<dyn Send + Sync>;
    /// Moves a file or folder to the trash. This may block.
    fn trash(&self, path: &Path) -> Result<()>;
    /// The store for models' keys and MCP servers' tokens, if there is one.
    fn keychain(&self) -> Option<Arc<dyn Keychain>>;
}

/// The sink and the services of a client that has no screen, such as the command line.
pub struct NoScreen;

impl EventSink for NoScreen {
    fn emit(&self, _event: &Event) {}
}

impl ClientServices for NoScreen {
    fn notify(&self, _notification: Notification) {}

    fn raise(&self, _window: Window) {}

    fn open_in_browser(&self, _address: &str) -> Result<()> {
        Err(Error::ClientUnavailable)
    }

    fn open_file(&self, _path: &Path) -> Result<()> {
        Err(Error::ClientUnavailable)
    }

    fn reveal_file(&self, _path: &Path) -> Result<()> {
        Err(Error::ClientUnavailable)
    }

    fn choose_folder(&self) -> Result<Option<PathBuf>> {
        Err(Error::ClientUnavailable)
    }

    fn set_menus(&self, _menus: Vec<Menu>) -> Result<()> {
        Err(Error::ClientUnavailable)
    }

    fn apply_preferences(&self, _preferences: &Preferences) -> Result<()> {
        Ok(())
    }

    fn keep_open(&self) {}

    fn quit(&self) {}
}
