//! The next message while it is put together, and its way out of the composer and back.

use sightline_model::{
    AttachmentId, Comment, Error, Message, Pair, Result, Sight, check_text, is_slash_command,
};
use sightline_prompt::{
    Hidden, MAX_ATTACHMENTS, MAX_COMMENTS, Upload, build_block, filtered_view, with_comments,
};
use sightline_store as store;
use sightline_support::blocking;

use crate::task::Thread;
use crate::turn::Origin;
use crate::view::Change;

const MAX_NOTES: usize = 20;

/// A message that hasn't gone yet.
pub enum Unsent {
    Typed { text: String, view: Option<Vec<Pair>> },
    Queued(String),
}

impl Thread {
    pub(crate) fn eye_on(&self) -> bool {
        self.services.observer.shares_view(&Default::default())
    }

    pub(crate) async fn attach(&mut self, Upload { attachment, bytes }: Upload) -> Result<()> {
        if self.record.attachments.len() >= MAX_ATTACHMENTS {
            return Err(Error::TooManyAttachments { limit: MAX_ATTACHMENTS });
        }
        let (thread, id) = (self.record.id.clone(), attachment.id.clone());
        self.services
            .store
            .run(move |db| store::attachments::put(db, &thread, &id, &bytes))
            .await?;
        self.record.attachments.push(attachment);
        // Only a running agent says what it takes, and the user should know before sending.
        self.wake().await;
        Ok(())
    }

    pub(crate) fn detach(&mut self, id: &AttachmentId) {
        let detached = self.record.attachments.extract_if(.., |it| it.id == *id);
        self.discarded.extend(detached.map(|it| it.id));
    }

    pub(crate) fn comment(&mut self, comment: Comment) -> Result<()> {
        let comments = &mut self.record.comments;
        let known = comments.iter().position(|it| it.is_beside(&comment));
        match (known, check_text(&comment.text)) {
            (_, Err(Error::MessageEmpty)) => comments.retain(|it| !it.is_beside(&comment)),
            (_, Err(error)) => return Err(error),
            (Some(index), _) => comments[index] = comment,
            _ if comments.len() >= MAX_COMMENTS => {
                return Err(Error::TooManyComments { limit: MAX_COMMENTS });
            }
            _ => comments.push(comment),
        }
        Ok(())
    }

    /// A conversation that hasn't begun has nothing to be told of.
    pub(crate) fn note(&mut self, note: String) {
        if self.record.session.is_some() {
            let notes = &mut self.record.notes;
            notes.retain(|it| *it != note);
            notes.push(note);
            notes.drain(..notes.len().saturating_sub(MAX_NOTES));
        }
    }

    /// Whether the agent takes the composer's attachments, as far as is known.
    pub(crate) fn check_attachments(&self) -> Result<()> {
        let accepts = self.record.agent.accepts.as_ref();
        accepts.map_or(Ok(()), |accepts| accepts.check(&self.record.attachments))
    }

    /// What would go with it now, after everything that is ahead of it.
    pub(crate) async fn preview(&mut self, unsent: Unsent) -> Result<Hidden> {
        let (message, ahead) = match unsent {
            Unsent::Typed { text, view } => {
                let ahead = if self.must_queue() { self.record.queue.len() } else { 0 };
                (self.compose(text, view).await, ahead)
            }
            Unsent::Queued(id) => {
                let index = self.place_in_queue(&id)?;
                (self.record.queue[index].message.clone(), index)
            }
        };
        let (mut told, mut notes) = (self.told(), self.record.notes.clone());
        let unreceived = self.turn.as_ref().filter(|turn| !turn.received).map(|turn| &turn.message);
        let queued = self.record.queue[..ahead].iter().map(|it| &it.message);
        for earlier in unreceived.into_iter().chain(queued) {
            build_block(&mut told, earlier, self.eye_on(), &self.record.subject, &mut notes);
        }
        Ok(build_block(&mut told, &message, self.eye_on(), &self.record.subject, &mut notes))
    }

    /// Nothing changes, and no agent hears of the message, unless it could be saved.
    pub(crate) async fn send(&mut self, text: String, view: Option<Vec<Pair>>) -> Result<()> {
        let comments = if is_slash_command(&text) { &[][..] } else { &self.record.comments };
        let text = with_comments(&text, comments);
        check_text(&text)?;
        let message = self.compose(text, view).await;
        let before = self.record.clone();
        if !is_slash_command(&message.text) {
            self.check_attachments()?;
            self.record.chips.clear_unpinned();
            self.record.attachments.clear();
            self.record.comments.retain(|comment| comment.unfinished);
        }
        self.record.draft.clear();
        let sent = if self.must_queue() {
            self.enqueue(message).await
        } else {
            self.begin(message, Origin::Composer).await
        };
        sent.inspect_err(|_| self.record = before)
    }

    pub(crate) async fn compose(&mut self, text: String, view: Option<Vec<Pair>>) -> Message {
        if is_slash_command(&text) {
            return Message { text, ..Message::default() };
        }
        let root = self.record.project.root().to_owned();
        let sight = match view {
            _ if !self.eye_on() => Sight::EyeOff,
            Some(pairs) => blocking(move || filtered_view(pairs, &root))
                .await
                .map_or(Sight::Nothing, Sight::Seen),
            None => Sight::Nothing,
        };
        let (chips, attachments) = (self.record.chips.clone(), self.record.attachments.clone());
        Message { text, chips, attachments, sight, ..Message::default() }
    }

    /// In front of whatever has been typed and attached since.
    pub(crate) fn put_back(&mut self, message: Message) {
        self.record.drafts.returned = Some(message.clone());
        self.record.chips.put_back(message.chips);
        self.record.attachments.splice(..0, message.attachments);
        self.record.draft = match self.record.draft.as_str() {
            "" => message.text.clone(),
            since => format!("{}\n\n{since}", message.text),
        };
        self.unshown.push(Change::Returned { text: message.text });
    }

    /// Sends the message that came back, as the user sent it, but without the chips and attachments
    /// that they have removed since. Whatever they have added since stays in the composer.
    pub(crate) async fn send_returned(&mut self) -> Result<()> {
        let before = self.record.clone();
        let mut message = self.record.drafts.returned.take().ok_or(Error::NothingToRetry)?;
        message.chips = self.record.chips.take_again(&message.chips);
        let attachments = &mut self.record.attachments;
        message.attachments =
            attachments.extract_if(.., |it| message.attachments.contains(it)).collect();

        let unshown = self.unshown.len();
        let copy = length_of_copy(&self.record.draft, &message.text);
        if copy > 0 {
            let text = self.record.draft.drain(..copy).collect();
            self.unshown.push(Change::Withdrawn { text });
        }
        let sent = self.begin(message, Origin::Composer).await;
        if sent.is_err() {
            self.record = before;
            self.unshown.truncate(unshown);
        }
        sent
    }
}

/// How many bytes at the start of `draft` are `sent` and the gap after it. It is 0 once the user has
/// changed those words, which makes them the user's draft.
fn length_of_copy(draft: &str, sent: &str) -> usize {
    match draft.strip_prefix(sent) {
        Some(rest) if rest.starts_with("\n\n") => sent.len() + 2,
        Some(rest) if rest.is_empty() || rest.starts_with(char::is_whitespace) => {
            draft.len() - rest.trim_start().len()
        }
        _ => 0,
    }
}
