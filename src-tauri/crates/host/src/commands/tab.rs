//! The `tab.*` commands, for the row of tabs.

use sightline_model::{Result, ThreadId};
use sightline_store as store;

use crate::client::Client;
use crate::workflows::tabs;

/// Brings the thread's tab to the front of this device, opening it if necessary.
pub async fn select_thread(client: &Client, thread: ThreadId) -> Result<()> {
    tabs::select(client, thread).await
}

pub async fn move_tab(client: &Client, thread: ThreadId, to: usize) -> Result<()> {
    client.host().change_workspace(move |db| store::tabs::move_to(db, &thread, to)).await
}

/// Closes the tab on every device. The thread stays, unless it is a chat with nothing in it.
pub async fn close_tab(client: &Client, thread: ThreadId) -> Result<()> {
    tabs::close(client.host(), thread).await
}

/// Reopens the tab that was closed last.
pub async fn reopen_tab(client: &Client) -> Result<()> {
    tabs::reopen_last_closed(client).await
}
