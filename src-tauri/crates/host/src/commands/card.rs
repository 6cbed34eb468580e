//! The `card.*` commands, for approval cards and questions, which any client may answer.

use sightline_model::{Answers, Result, ThreadId};
use sightline_store::{self as store, StoredCard};
use sightline_threads::{Action, Decision};

use crate::client::Client;

/// Answers the question at `position`, or with no answers, skips it.
pub async fn answer_question(
    client: &Client,
    thread: ThreadId,
    position: u32,
    answers: Option<Answers>,
) -> Result<()> {
    client.act(&thread, Action::AnswerQuestion { position, answers }).await
}

/// Allows or denies the tool call at `position`.
pub async fn decide_card(
    client: &Client,
    thread: ThreadId,
    position: u32,
    decision: Decision,
) -> Result<()> {
    client.act(&thread, Action::Answer { position, decision }).await
}

/// Says that the card is on screen, which starts its countdown. Returns the milliseconds left.
pub async fn mark_card_seen(client: &Client, thread: ThreadId, position: u32) -> Result<u32> {
    client.host().threads().mark_card_seen(&thread, position).await
}

/// Lists the waiting cards of all chats, oldest first.
pub async fn waiting_cards(client: &Client) -> Result<Vec<StoredCard>> {
    client.host().store().run(store::cards::waiting).await
}

/// Lists a page of settled cards, latest first. `before` is the id of the previous page's last card.
pub async fn settled_cards(
    client: &Client,
    before: Option<i64>,
    with_passed: bool,
) -> Result<Vec<StoredCard>> {
    client.host().store().run(move |db| store::cards::settled(db, before, with_passed)).await
}
