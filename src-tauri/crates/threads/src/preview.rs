//! Composes a message, and previews the hidden block that would go with it.

use sightline_model::{
    DeviceId, Message, Result, SentContext, ViewCapture, ViewField, is_slash_command,
};
use sightline_prompt::{HiddenBlock, build_block, filtered_view};
use sightline_support::blocking;

use crate::context::ThreadContext;

/// A message that hasn't gone yet.
pub enum Unsent {
    Typed {
        text: String,
        view: Option<Vec<ViewField>>,
    },
    /// The queued message with this id.
    Queued(String),
}

/// What the agent has had before an unsent message, apart from the queue.
pub(crate) struct Backlog {
    pub sent_context: SentContext,
    /// The message of the running turn, until the agent has received it.
    pub undelivered: Option<Message>,
    pub has_turn: bool,
}

/// Makes a message of `text` and what the composer holds. A slash command goes alone.
pub(crate) async fn compose(
    cx: &ThreadContext,
    device: &DeviceId,
    text: String,
    view: Option<Vec<ViewField>>,
) -> Message {
    let device = device.clone();
    if is_slash_command(&text) {
        return Message { text, device, ..Message::default() };
    }
    let sight = if !cx.services.observer.shares_view(&device) {
        ViewCapture::EyeOff
    } else if let Some(pairs) = view {
        let root = cx.data.header.root().to_owned();
        blocking(move || filtered_view(pairs, &root))
            .await
            .map_or(ViewCapture::Nothing, ViewCapture::Seen)
    } else {
        ViewCapture::Nothing
    };
    let chips = cx.data.composer.chips().clone();
    let attachments = cx.data.composer.attachments().to_vec();
    Message { text, chips, attachments, sight, device }
}

/// What would go with `unsent`, once everything that is ahead of it has gone.
pub(crate) async fn preview(
    cx: &ThreadContext,
    device: &DeviceId,
    unsent: Unsent,
    backlog: Backlog,
) -> Result<HiddenBlock> {
    let queue = &cx.data.queue;
    let (message, ahead) = match unsent {
        Unsent::Typed { text, view } => {
            let is_queued = backlog.has_turn || queue.holds_up_new_messages();
            let ahead = if is_queued { queue.messages() } else { &[] };
            (compose(cx, device, text, view).await, ahead)
        }
        Unsent::Queued(id) => {
            let index = queue.index_of(&id)?;
            (queue.messages()[index].message.clone(), &queue.messages()[..index])
        }
    };
    let mut sent_context = backlog.sent_context;
    let mut notes = cx.data.session.notes().to_vec();
    let mut block_of = |message: &Message| {
        let shares_view = cx.services.observer.shares_view(&message.device);
        build_block(&mut sent_context, message, shares_view, &cx.data.header.subject, &mut notes)
    };
    for earlier in backlog.undelivered.iter().chain(ahead.iter().map(|queued| &queued.message)) {
        block_of(earlier);
    }
    Ok(block_of(&message))
}
