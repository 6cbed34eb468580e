//! Searches a project's file contents, and streams the matches to the client that asked.

use std::pin::pin;
use std::time::Duration;

use sightline_files::search;
use sightline_model::{Error, ProjectId, Result};
use sightline_protocol::Event;
use sightline_support::blocking;
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep_until};

use crate::client::Client;

/// The first match is sent at once, and later ones in batches this far apart.
const BATCH_INTERVAL: Duration = Duration::from_millis(30);

/// Cancels the client's previous search, and runs this one. Its events carry the number `id`.
pub async fn run(
    client: &Client,
    project: ProjectId,
    id: u32,
    query: String,
    regex: bool,
) -> Result<()> {
    let cancel = client.jobs().searching.restart();
    let root = client.host().project_root(project).await?;
    let (sender, mut matches) = mpsc::unbounded_channel();
    let mut walk = pin!(blocking(move || {
        let matcher = search::matcher(&query, regex)?;
        Ok::<_, Error>(search::search(&root, &matcher, &cancel, |file| {
            // Sending fails only if this command was dropped.
            let _ = sender.send(file);
        }))
    }));
    let mut files = Vec::new();
    let mut next_batch = Instant::now();
    let truncated = loop {
        let batch = async {
            sleep_until(next_batch).await;
            matches.recv_many(&mut files, usize::MAX).await
        };
        tokio::select! {
            truncated = &mut walk => break truncated?,
            1.. = batch => client.emit(Event::Matches { search: id, files: std::mem::take(&mut files) }),
        }
        next_batch = Instant::now() + BATCH_INTERVAL;
    };
    if matches.recv_many(&mut files, usize::MAX).await > 0 {
        client.emit(Event::Matches { search: id, files });
    }
    client.emit(Event::Searched { search: id, truncated });
    Ok(())
}
