//! A turn's requests for permission, from their rating to their answer.
//!
//! A request is rated first. A rule then settles it, or `Approvals::raise_card` puts it to the user.
//! An allowed request that may write waits at the gate until its files have been copied.
//!
//! Rating reads the disk, so it runs beside the actor, one `Review` at a time. The agent's next
//! events wait meanwhile, which keeps them in order. Requests from clients don't wait.

pub mod card;
mod gate;
pub mod process_tools;
pub mod reply;
pub mod request;

use std::collections::{BTreeMap, VecDeque};

use agent_client_protocol::v1::schema::SessionId;
use futures::FutureExt;
use futures::future::BoxFuture;
use sightline_guard::ToolRequest;
use sightline_model::{
    Entry, Error, GrantKind, Result, SandboxSide, ToolState, Verdict, VerdictOutcome,
};
use sightline_risk::{Level, Rating};
use tokio::sync::oneshot;

use self::card::Card;
use self::gate::{Gate, HeldRequest};
use self::reply::ApprovalReply;
use self::request::NewRequest;
use crate::action::Completion;
use crate::agent::link::AgentLink;
use crate::chat::recorder::Recorder;
use crate::context::ThreadContext;
use crate::data::ThreadData;
use crate::data::transcript::Transcript;
use crate::guard::{NewGrant, Ratings};
use crate::subagent::event::SubagentEvent;

/// Dropping this value answers every request in it with "cancelled".
#[derive(Default)]
pub(crate) struct Approvals {
    /// What waits to be rated, in order.
    reviews: VecDeque<Review>,
    /// The rating of the first review, once it has been started.
    rating: Option<BoxFuture<'static, Ratings>>,
    /// The positions of the cards that are in that rating.
    rated_cards: Vec<u32>,
    /// The cards that wait for the user, by their positions.
    cards: BTreeMap<u32, Card>,
    /// The calls that have timed out and wait for Retry or Cancel, by position.
    timed_out: BTreeMap<u32, ApprovalReply>,
    gate: Gate,
}

enum Review {
    New(Box<NewRequest>),
    /// The copies for this allowed request are incomplete, so it may have become dangerous.
    Uncopied(Box<HeldRequest>),
    /// Every waiting card is rated again, because the rules may have changed.
    Cards {
        click: Option<AllowClick>,
        reply: oneshot::Sender<Result<()>>,
    },
}

/// The user's yes to a card. It counts only after a new rating, because the rules, or the files
/// that the request names, may have changed since the card was drawn.
struct AllowClick {
    position: u32,
    grant: Option<NewGrant>,
}

impl Approvals {
    pub fn has_cards(&self) -> bool {
        !self.cards.is_empty()
    }

    pub fn wait_for_user(&self) -> bool {
        self.has_cards() || !self.timed_out.is_empty()
    }

    pub fn wait_for_copies(&self) -> bool {
        !self.gate.is_empty()
    }

    pub fn wait_for_rating(&self) -> bool {
        !self.reviews.is_empty()
    }

    pub fn add_request(&mut self, request: NewRequest) {
        self.reviews.push_back(Review::New(Box::new(request)));
    }

    /// Has every waiting request rated again, which settles those that the new rules let pass.
    pub fn rate_again(&mut self) -> Completion {
        if !self.has_cards() && !self.wait_for_rating() {
            return Completion::Done;
        }
        // A rating that is under way goes by the old rules, so it starts over.
        self.rating = None;
        self.review_cards(None, Ok(()))
    }

    /// Allows the request at `position`, if a new rating still permits that.
    pub fn allow(&mut self, position: u32, grant: Option<NewGrant>) -> Result<Completion> {
        if !self.cards.contains_key(&position) {
            return Err(Error::ApprovalGone);
        }
        Ok(self.review_cards(Some(AllowClick { position, grant }), Err(Error::ApprovalGone)))
    }

    /// `if_cancelled` is the result if the turn is stopped or ends first.
    fn review_cards(&mut self, click: Option<AllowClick>, if_cancelled: Result<()>) -> Completion {
        let (reply, result) = oneshot::channel();
        self.reviews.push_back(Review::Cards { click, reply });
        Completion::Pending(async { result.await.unwrap_or(if_cancelled) }.boxed())
    }

    pub fn deny(
        &mut self,
        data: &mut ThreadData,
        recorder: &mut Recorder,
        position: u32,
    ) -> Result<()> {
        self.decide(data, recorder, position, VerdictOutcome::Denied)
    }

    /// Notes that the card is on screen. Returns the milliseconds until it can be allowed.
    pub fn mark_seen(&mut self, position: u32) -> u32 {
        self.cards.get_mut(&position).map_or(0, Card::mark_seen)
    }

    /// Whether a review waits for `start_rating`.
    pub fn needs_rules(&self) -> bool {
        self.wait_for_rating() && self.rating.is_none()
    }

    /// Has `rate` rate the requests of the first review.
    pub fn start_rating(
        &mut self,
        rate: impl FnOnce(Vec<ToolRequest>) -> BoxFuture<'static, Ratings>,
    ) {
        let requests = match self.reviews.front() {
            None => return,
            Some(Review::New(new)) => vec![new.request.asked().clone()],
            Some(Review::Uncopied(held)) => vec![held.asked().clone()],
            Some(Review::Cards { .. }) => {
                self.rated_cards = self.cards.keys().copied().collect();
                self.cards.values().map(|card| card.asked().clone()).collect()
            }
        };
        self.rating = Some(rate(requests));
    }

    /// Gives the first review up, because the rules can't be read. Cards stay as they are, and any
    /// other request is cancelled.
    pub fn abandon_review(&mut self, transcript: &mut Transcript, error: Error) {
        match self.reviews.pop_front() {
            Some(Review::Cards { reply, .. }) => {
                if let Err(Err(error)) = reply.send(Err(error)) {
                    tracing::error!(%error, "a project's guardrails were not read");
                }
            }
            _ => transcript.push_warning(error),
        }
    }

    /// Waits for the rating that is under way, and for ever if there is none.
    pub async fn next_ratings(&mut self) -> Ratings {
        let Some(rating) = &mut self.rating else { return std::future::pending().await };
        let ratings = rating.await;
        self.rating = None;
        ratings
    }

    /// Completes the first review. Returns whether a request has moved on.
    pub async fn apply_ratings(
        &mut self,
        cx: &mut ThreadContext,
        link: &AgentLink,
        recorder: &mut Recorder,
        mut ratings: Ratings,
    ) -> bool {
        match self.reviews.pop_front() {
            None => return false,
            Some(Review::New(new)) => {
                if let Some((verdict, rating)) = ratings.pop() {
                    self.raise_card(&mut cx.data, link, recorder, *new, verdict, rating);
                }
            }
            Some(Review::Uncopied(held)) => match ratings.pop() {
                Some((verdict, rating)) if verdict.level == Level::Dangerous => {
                    self.raise_card(&mut cx.data, link, recorder, held.reopen(), verdict, rating);
                }
                _ => held.release(recorder),
            },
            Some(Review::Cards { click, reply }) => {
                let waiting_before = self.cards.len();
                let result = self.update_cards(cx, recorder, ratings, click).await;
                // Nobody waits for the result of a review that a change in the rules has prompted.
                let _ = reply.send(result);
                return self.cards.len() < waiting_before;
            }
        }
        true
    }

    /// Writes a rated request into the transcript. Unless its verdict settles it, it waits there
    /// as a card.
    fn raise_card(
        &mut self,
        data: &mut ThreadData,
        link: &AgentLink,
        recorder: &mut Recorder,
        new: NewRequest,
        verdict: Verdict,
        rating: Rating,
    ) {
        let NewRequest { request, mut call, position, subagent } = new;
        let card = Card::new(request, verdict, rating);
        let passes = card.verdict().outcome.as_ref().is_some_and(VerdictOutcome::is_automatic);
        if passes && let Some((session, subagents)) = subagent.zip(link.subagents()) {
            // A sub-agent's request that a rule lets through shows only in its own thread.
            call.verdict = Some(Box::new(card.verdict().clone()));
            subagents.notify(&session, SubagentEvent::CallAllowed(Box::new(call.clone())));
            return self.gate.admit(recorder, data.header.root(), card.into_request(), call, None);
        }
        call.state =
            if card.can_allow_once() { ToolState::Asking } else { ToolState::AskingForAlways };
        let position = data.transcript.put_call(position, call);
        self.follow_verdict(data, recorder, position, card);
    }

    /// Shows the card's verdict, and answers its request or lets it wait, as that says.
    fn follow_verdict(
        &mut self,
        data: &mut ThreadData,
        recorder: &mut Recorder,
        position: u32,
        card: Card,
    ) {
        card.show_verdict(&mut data.transcript, position);
        let Some(call) = data.transcript.edit_call(position) else { return };
        match card.verdict().outcome {
            None => {
                self.cards.insert(position, card);
            }
            Some(VerdictOutcome::Denied) => {
                call.state = ToolState::Denied;
                card.deny();
            }
            // A rule of the agent's own makes the call fail, as it does for the agent's own tools.
            Some(VerdictOutcome::Refused) if card.verdict().missing_roles.is_empty() => {
                call.state = ToolState::Running;
                call.verdict = None;
                card.deny();
            }
            Some(VerdictOutcome::Refused) => {
                call.state = ToolState::Blocked;
                card.deny();
                // The next message would take the card away unread.
                data.queue.pause();
            }
            Some(_) => {
                call.state = ToolState::Running;
                let root = data.header.root();
                self.gate.admit(recorder, root, card.into_request(), call.clone(), Some(position));
            }
        }
    }

    async fn update_cards(
        &mut self,
        cx: &mut ThreadContext,
        recorder: &mut Recorder,
        ratings: Ratings,
        click: Option<AllowClick>,
    ) -> Result<()> {
        let is_too_late =
            click.as_ref().is_some_and(|click| !self.cards.contains_key(&click.position));
        let positions = std::mem::take(&mut self.rated_cards);
        for (position, (verdict, rating)) in positions.into_iter().zip(ratings) {
            if let Some(card) = self.cards.remove(&position) {
                let card = card.rated_again(verdict, rating);
                self.follow_verdict(&mut cx.data, recorder, position, card);
            }
        }
        let Some(AllowClick { position, grant }) = click else { return Ok(()) };
        if is_too_late {
            return Err(Error::ApprovalGone);
        }
        // The new rating may have settled the card by itself.
        if self.cards.contains_key(&position) {
            let outcome = self.outcome_of_click(cx, position, grant).await?;
            self.decide(&mut cx.data, recorder, position, outcome)?;
        }
        cx.data.composer.clear_card_draft(position);
        Ok(())
    }

    /// Checks the user's yes, and stores the grant that comes with it.
    async fn outcome_of_click(
        &mut self,
        cx: &ThreadContext,
        position: u32,
        grant: Option<NewGrant>,
    ) -> Result<VerdictOutcome> {
        let card = self.cards.get_mut(&position).ok_or(Error::ApprovalGone)?;
        if !card.can_allow_once() {
            return Ok(VerdictOutcome::Denied);
        }
        card.check_countdown()?;
        let Some(grant) = grant else { return Ok(VerdictOutcome::Allowed) };
        let grant = card.check_grant(grant)?;
        let patterns = grant.patterns.clone();
        let production = card.verdict().production;
        let is_outside = card.verdict().sandbox == Some(SandboxSide::Outside);
        let kind = if is_outside { GrantKind::Outside } else { GrantKind::Request };
        cx.guard.grant(&cx.data.header, kind, grant, production).await?;
        Ok(VerdictOutcome::Granted { patterns })
    }

    fn decide(
        &mut self,
        data: &mut ThreadData,
        recorder: &mut Recorder,
        position: u32,
        outcome: VerdictOutcome,
    ) -> Result<()> {
        let mut card = self.cards.remove(&position).ok_or(Error::ApprovalGone)?;
        card.decide(outcome);
        self.follow_verdict(data, recorder, position, card);
        Ok(())
    }

    /// Answers the request `key`, whose files have been copied. Unless the copies are complete, it
    /// is rated again first.
    pub fn handle_copied(&mut self, recorder: &mut Recorder, key: &str, is_complete: bool) {
        let Some(held) = self.gate.take(key) else { return };
        if is_complete || held.was_dangerous() {
            held.release(recorder);
        } else {
            self.reviews.push_back(Review::Uncopied(Box::new(held)));
        }
    }

    /// Cancels the request of a call that the agent has ended while its files were being copied.
    pub fn forget_call(&mut self, key: &str) {
        self.gate.take(key);
    }

    /// Cancels the cards of calls that the agent has settled without waiting for their answers.
    pub fn forget_settled(&mut self, transcript: &Transcript) {
        let is_asking = |position: u32| matches!(transcript.get(position), Some(Entry::Tool { call }) if call.is_asking());
        self.cards.retain(|position, _| is_asking(*position));
        self.timed_out.retain(|position, _| is_asking(*position));
    }

    /// Raises the card that offers Retry for a call that has timed out.
    pub fn raise_timeout(
        &mut self,
        transcript: &mut Transcript,
        link: &AgentLink,
        session: &SessionId,
        id: &str,
        reply: ApprovalReply,
    ) {
        let (position, call) = transcript.find_call(id).unzip();
        let call = call.or_else(|| link.subagents()?.open_call(session, id));
        let Some(mut call) = call.cloned() else { return };
        call.state = ToolState::Stalled;
        self.timed_out.insert(transcript.put_call(position, call), reply);
    }

    /// Returns whether a call at `position` had timed out. After Retry the call asks anew.
    pub fn answer_timeout(
        &mut self,
        transcript: &mut Transcript,
        position: u32,
        retry: bool,
    ) -> bool {
        let Some(reply) = self.timed_out.remove(&position) else { return false };
        let state = if retry { ToolState::TimedOut } else { ToolState::Cancelled };
        transcript.set_call_state(position, state);
        reply.send(if retry { Ok(()) } else { Err(String::new()) });
        true
    }

    /// Answers every request with "cancelled", and shows that on its entry.
    pub fn cancel_all(&mut self, transcript: &mut Transcript) {
        let mut cancelled = std::mem::take(self);
        cancelled.gate.cancel_all(transcript);
        for review in cancelled.reviews {
            match review {
                Review::New(new) => {
                    let position = transcript.put_call(new.position, new.call);
                    transcript.cancel(position);
                }
                Review::Uncopied(held) => held.cancel(transcript),
                Review::Cards { .. } => {}
            }
        }
        for position in cancelled.cards.into_keys().chain(cancelled.timed_out.into_keys()) {
            transcript.cancel(position);
        }
    }
}
