//! The `diff.*` commands, for one file's diff.

use sightline_diff::{DiffRow, Layout};
use sightline_model::{ChangeRecordId, Comment, ProjectPath, Result, ThreadId};
use sightline_prompt::comment_without_secrets;
use sightline_protocol::{OpenDiff, PAGE_ROWS, Scope};
use sightline_support::blocking;
use sightline_threads::Action;

use crate::client::Client;
use crate::workflows::review;

/// Computes a file's diff, and keeps it for this client's `diff.rows` and `diff.revert`.
pub async fn open_diff(
    client: &Client,
    scope: Scope,
    path: ProjectPath,
    layout: Layout,
) -> Result<OpenDiff> {
    let host = client.host();
    // Only the hunks of a turn's diff are marked as reverted. Any other diff ends at the file on disk.
    let root = match &scope {
        Scope::Turn { thread, .. } | Scope::Thread { thread } => {
            Some(review::thread_root(host, thread).await?)
        }
        Scope::Uncommitted { .. } | Scope::Undo { .. } => None,
    };
    let diff = review::diff(host, scope, path).await?;
    let id = diff.id();
    let diff = client.diffs().insert(&id, diff);
    let first_page = move || OpenDiff {
        id,
        shape: diff.shape(layout),
        rows: diff.rows(layout, 0..PAGE_ROWS),
        reverted: root.map(|root| diff.hunks_missing_in(&root)).unwrap_or_default(),
    };
    Ok(blocking(first_page).await)
}

pub async fn diff_rows(
    client: &Client,
    diff: String,
    layout: Layout,
    page: usize,
) -> Result<Vec<DiffRow>> {
    let diff = client.diffs().get(&diff)?;
    let start = page.saturating_mul(PAGE_ROWS);
    Ok(blocking(move || diff.rows(layout, start..start.saturating_add(PAGE_ROWS))).await)
}

/// Reverts one hunk, or with no hunk, the whole file.
pub async fn revert(
    client: &Client,
    scope: Scope,
    diff: String,
    hunk: Option<usize>,
) -> Result<ChangeRecordId> {
    review::revert(client.host(), scope, client.diffs().get(&diff)?, hunk).await
}

/// Adds a comment to the chat's next message, in place of any on the same line.
pub async fn comment(client: &Client, thread: ThreadId, comment: Comment) -> Result<()> {
    let root = review::thread_root(client.host(), &thread).await?;
    let comment = blocking(move || comment_without_secrets(comment, &root)).await;
    client.act(&thread, Action::Comment(comment)).await
}
