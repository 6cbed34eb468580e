//! The `window.*` commands, for a client's own windows.

use std::time::Duration;

use sightline_model::{OsPath, Result};
use sightline_protocol::{CommandScope, Event, Menu, Window};
use sightline_support::blocking;

use crate::client::Client;

/// How long a window may take to answer before it counts as hung. Quitting waits for an answer, so
/// this is shorter than the time after which the shell closes a silent window by force.
const ANSWER_TIMEOUT: Duration = Duration::from_millis(1500);

/// Asks for a folder with the system's own dialog.
pub async fn choose_folder(client: &Client) -> Result<Option<OsPath>> {
    let services = client.services();
    Ok(blocking(move || services.choose_folder()).await?.map(OsPath))
}

pub async fn set_menus(client: &Client, menus: Vec<Menu>) -> Result<()> {
    let services = client.services();
    blocking(move || services.set_menus(menus)).await
}

pub async fn raise(client: &Client, window: Window) -> Result<()> {
    let services = client.services();
    blocking(move || services.raise(window)).await;
    Ok(())
}

/// Says that a closing window has a question for the user, and must not be closed by force.
pub async fn keep_open(client: &Client) -> Result<()> {
    client.services().keep_open();
    Ok(())
}

/// Passes a message, which the host doesn't read, to the device's other window, and returns its answer.
/// There is no answer if no such window is connected, or if it disconnects or hangs.
pub async fn request_other_window(client: &Client, message: String) -> Result<Option<String>> {
    let mut others = client.host().clients().of_device(client.device().id());
    others.retain(|other| {
        other.id() != client.handle().id() && other.has_scope(CommandScope::Window)
    });
    let Some(other) = others.pop() else { return Ok(None) };
    let (id, answer) = other.window_requests().open();
    other.emit(&Event::WindowRequest { id, message });
    Ok(tokio::time::timeout(ANSWER_TIMEOUT, answer).await.ok().and_then(Result::ok))
}

/// Answers the `Event::WindowRequest` that has this id.
pub async fn respond_to_window(client: &Client, id: u32, answer: String) -> Result<()> {
    client.handle().window_requests().answer(id, answer);
    Ok(())
}
