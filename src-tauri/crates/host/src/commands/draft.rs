//! The `draft.*` commands, for unsent text, which all clients share.

use sightline_model::{Answers, Result, ThreadId};
use sightline_store as store;
use sightline_threads::Action;

use crate::client::Client;

/// Sets the text of the message box.
pub async fn set_draft(client: &Client, thread: ThreadId, text: String) -> Result<()> {
    client.act(&thread, Action::SetDraft(text)).await
}

/// Opens the user's message at `position` for editing, ahead of `chat.resend`.
pub async fn begin_message_edit(client: &Client, thread: ThreadId, position: u32) -> Result<()> {
    client.act(&thread, Action::BeginRewording(position)).await
}

/// Stores the edited text of the message at `position`, or with no text, cancels the edit.
pub async fn set_message_edit(
    client: &Client,
    thread: ThreadId,
    position: u32,
    text: Option<String>,
) -> Result<()> {
    client.act(&thread, Action::SetRewording(position, text)).await
}

/// Returns what has been typed or picked on the waiting card at `position`.
pub async fn card_draft(client: &Client, thread: ThreadId, position: u32) -> Result<Answers> {
    client
        .host()
        .store()
        .run(move |db| Ok(store::threads::load(db, &thread)?.drafts.card_answers(position)))
        .await
}

pub async fn set_card_draft(
    client: &Client,
    thread: ThreadId,
    position: u32,
    fields: Answers,
) -> Result<()> {
    client.act(&thread, Action::SetCardDraft(position, fields)).await
}
