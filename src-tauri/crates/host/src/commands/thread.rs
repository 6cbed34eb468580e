//! The `thread.*` commands, for any thread, be it a chat or a terminal.

use std::path::Path;

use sightline_files::{copy, picker};
use sightline_model::{Error, OsPath, Result, ThreadId, ThreadSummary, TranscriptPage};
use sightline_protocol::{DeletionPlan, Format};
use sightline_store::{self as store, FoundMessages, SearchLimits};
use sightline_support::blocking;
use sightline_threads::{Action, ThreadView};

use crate::client::Client;
use crate::deletion::DeletionFacts;
use crate::export;
use crate::workflows::{tabs, thread_removal};

/// Says which thread this client's user is looking at. A thread that no client watches notifies.
pub async fn watch_thread(client: &Client, thread: Option<ThreadId>) -> Result<()> {
    client.handle().set_watched_thread(thread.clone());
    if let Some(thread) = thread {
        // A thread that can't be loaded reports that where it is shown.
        let _ = client.act(&thread, Action::Seen).await;
    }
    Ok(())
}

/// Returns whether closing the thread's tab would interrupt something.
pub async fn is_busy(client: &Client, thread: ThreadId) -> Result<bool> {
    client.host().threads().is_busy(&thread).await
}

/// Tries to save the thread, and returns whether all of it is stored.
pub async fn is_saved(client: &Client, thread: ThreadId) -> Result<bool> {
    Ok(client.host().threads().save(&thread).await.is_ok())
}

/// Lists every thread, newest first.
pub async fn all_threads(client: &Client) -> Result<Vec<ThreadSummary>> {
    client.host().store().run(store::threads::all).await
}

pub async fn find_messages(
    client: &Client,
    query: String,
    extent: Option<SearchLimits>,
) -> Result<FoundMessages> {
    client
        .host()
        .store()
        .run(move |db| store::search::find(db, &query, &extent.unwrap_or_default()))
        .await
}

pub async fn rename_thread(client: &Client, thread: ThreadId, title: String) -> Result<()> {
    client.act(&thread, Action::Rename(title)).await
}

pub async fn archive_thread(client: &Client, thread: ThreadId, archived: bool) -> Result<()> {
    if archived {
        thread_removal::archive(client, thread).await
    } else {
        thread_removal::unarchive(client, thread).await
    }
}

/// Says what deleting the threads would do, and changes nothing.
pub async fn plan_deletion(client: &Client, threads: Vec<ThreadId>) -> Result<DeletionPlan> {
    let language = client.language();
    let facts =
        client.host().store().run(move |db| DeletionFacts::read(db, threads, language)).await?;
    Ok(facts.into_plan(client.host().launcher()).await)
}

/// Deletes the threads and their sub-agents for good.
pub async fn delete_threads(client: &Client, threads: Vec<ThreadId>) -> Result<()> {
    thread_removal::delete(client.host(), threads).await
}

/// Writes the thread to a new file in `folder`, and returns its name. No file is overwritten.
pub async fn export_thread(
    client: &Client,
    thread: ThreadId,
    format: Format,
    folder: OsPath,
) -> Result<OsPath> {
    let language = client.language();
    let export =
        client.host().store().run(move |db| export::render(db, &thread, format, language)).await?;
    blocking(move || {
        let folder = picker::real_folder(&folder.0)?;
        let name = Path::new(&export.name);
        let file = copy::reserve(&folder, name, false).map_err(Error::file_failed("save", name))?;
        std::fs::write(&file, &export.text).map_err(Error::file_failed("save", &file))?;
        Ok(OsPath(file.file_name().unwrap_or_default().into()))
    })
    .await
}

/// Continues a chat in its agent's own terminal UI.
pub async fn continue_in_terminal(client: &Client, thread: ThreadId) -> Result<()> {
    client.act(&thread, Action::ContinueInTerminal).await?;
    tabs::select(client, thread).await
}

/// Continues a terminal's conversation as a chat.
pub async fn continue_in_chat(client: &Client, thread: ThreadId) -> Result<()> {
    client.act(&thread, Action::ContinueInChat).await?;
    tabs::select(client, thread).await
}

/// Returns a snapshot, to which a client applies the changes that are numbered after it.
pub async fn view_thread(client: &Client, thread: ThreadId) -> Result<ThreadView> {
    client.host().threads().view(&thread).await
}

/// Returns the page of entries that ends before the position `before`.
pub async fn earlier_entries(
    client: &Client,
    thread: ThreadId,
    before: u32,
) -> Result<TranscriptPage> {
    client.host().threads().page_before(&thread, before).await
}
