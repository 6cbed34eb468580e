//! Archives and deletes threads, together with their sub-agents.

use sightline_model::{Result, ThreadId, ThreadKind};
use sightline_protocol::Event;
use sightline_store as store;
use sightline_support::within;
use sightline_threads::Action;

use crate::client::Client;
use crate::host::Host;

/// An agent that was told to end is killed well within this time.
const EXIT_TIMEOUT_SECONDS: u32 = 30;

/// Closes the tabs of a thread and its sub-agents for good, and archives it. A blank thread is deleted.
pub async fn archive(client: &Client, thread: ThreadId) -> Result<()> {
    let host = client.host();
    let id = thread.clone();
    let family = host.store().run(move |db| store::threads::with_subagents(db, &id)).await?;
    let id = thread.clone();
    let members = family.clone();
    let close_tabs = host.store().run(move |db| {
        for member in &members {
            store::tabs::forget(db, member)?;
        }
        store::threads::delete_if_blank(db, &id, &[ThreadKind::Chat, ThreadKind::Shell])
    });
    let was_deleted = host.threads().while_closed(&family, close_tabs).await?;
    // Archiving comes after closing, because a turn that ends takes its thread out of the archive.
    let archived = if was_deleted || family.is_empty() {
        Ok(())
    } else {
        client.act(&thread, Action::SetArchived(true)).await
    };
    for member in &family {
        host.warnings().remove_thread(member);
    }
    host.clients().broadcast(&Event::Workspace);
    archived
}

pub async fn unarchive(client: &Client, thread: ThreadId) -> Result<()> {
    client.act(&thread, Action::SetArchived(false)).await?;
    client.host().clients().broadcast(&Event::Workspace);
    Ok(())
}

/// Deletes the threads and their sub-agents for good, and ends whatever runs in them.
///
/// This bars the threads rather than use `while_closed`, which refuses a thread that can't be saved.
pub async fn delete(host: &Host, threads: Vec<ThreadId>) -> Result<()> {
    let mut barred = threads.clone();
    let mut rows_are_gone = false;
    let delete = async {
        for thread in &threads {
            host.threads().bar(thread).await;
        }
        // The sub-agents are listed only here, because a thread can gain more until its actor has ended.
        let parents = threads.clone();
        for member in
            host.store().run(move |db| store::deleted::with_subagents(db, &parents)).await?
        {
            if !threads.contains(&member.id) {
                host.threads().bar(&member.id).await;
                barred.push(member.id);
            }
        }
        let rows_gone = async {
            rows_are_gone = true;
            announce_deletion(host, &barred);
            host.processes().forget_threads(&barred).await;
            for thread in &barred {
                within(EXIT_TIMEOUT_SECONDS, host.threads().process_gone(thread)).await;
            }
        };
        host.deleter().delete(threads.clone(), rows_gone).await
    };
    let deleted = delete.await;
    if !rows_are_gone {
        for thread in &barred {
            host.threads().unbar(thread);
        }
    }
    deleted
}

/// Takes deleted threads off every client's screen.
fn announce_deletion(host: &Host, threads: &[ThreadId]) {
    host.clients().broadcast(&Event::Deleted { threads: threads.to_vec() });
    for thread in threads {
        host.warnings().remove_thread(thread);
    }
    host.clients().broadcast(&Event::Workspace);
    host.clients().broadcast(&Event::Approvals);
}
