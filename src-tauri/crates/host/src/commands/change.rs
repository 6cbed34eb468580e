//! The `change.*` commands, for the lists of what turns and the user have changed.

use sightline_model::{ChangeList, Result, ThreadId};
use sightline_protocol::Scope;
use sightline_undo::RecordSummary;

use crate::client::Client;
use crate::workflows::review;

/// Lists the thread's turns, undos and reverts that are still kept, oldest first.
pub async fn records(client: &Client, thread: ThreadId) -> Result<Vec<RecordSummary>> {
    review::records(client.host(), thread).await
}

pub async fn changed_files(client: &Client, scope: Scope) -> Result<ChangeList> {
    review::changed_files(client.host(), &scope).await
}
