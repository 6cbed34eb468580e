//! One approval's card while it waits for the user.

use sightline_guard::ToolRequest;
use sightline_model::{Error, Result, Verdict, VerdictOutcome};
use sightline_risk::{Level, Rating};
use tokio::time::Instant;

use crate::chat::approvals::request::PendingRequest;
use crate::countdown::COUNTDOWN;
use crate::data::transcript::Transcript;
use crate::guard::NewGrant;

/// Everything that decides a waiting request. Its entry in the transcript only shows the verdict,
/// and is never read back.
pub(crate) struct Card {
    request: PendingRequest,
    verdict: Verdict,
    rating: Rating,
    /// When the card was first on screen as dangerous.
    seen_at: Option<Instant>,
}

impl Card {
    pub fn new(request: PendingRequest, mut verdict: Verdict, rating: Rating) -> Self {
        request.adjust(&mut verdict);
        Self { request, verdict, rating, seen_at: None }
    }

    /// The same card with a new rating. Its countdown runs on for as long as it stays dangerous.
    pub fn rated_again(self, verdict: Verdict, rating: Rating) -> Self {
        let seen_at = self.seen_at.filter(|_| verdict.level == Level::Dangerous);
        Self { seen_at, ..Self::new(self.request, verdict, rating) }
    }

    pub fn asked(&self) -> &ToolRequest {
        self.request.asked()
    }

    pub fn verdict(&self) -> &Verdict {
        &self.verdict
    }

    pub fn can_allow_once(&self) -> bool {
        self.request.can_allow_once()
    }

    pub fn decide(&mut self, outcome: VerdictOutcome) {
        self.verdict.outcome = Some(outcome);
    }

    pub fn show_verdict(&self, transcript: &mut Transcript, position: u32) {
        if let Some(call) = transcript.edit_call(position) {
            call.verdict = Some(Box::new(self.verdict.clone()));
        }
    }

    pub fn deny(self) {
        self.request.deny(&self.verdict);
    }

    pub fn into_request(mut self) -> (PendingRequest, Rating) {
        self.request.note_yes(&self.verdict, &self.rating);
        (self.request, self.rating)
    }

    /// Notes that the card is on screen. Returns the milliseconds until it can be allowed.
    pub fn mark_seen(&mut self) -> u32 {
        if self.rating.level != Level::Dangerous {
            return 0;
        }
        let seen_at = self.seen_at.get_or_insert_with(Instant::now);
        COUNTDOWN.saturating_sub(seen_at.elapsed()).as_micros().div_ceil(1000) as u32
    }

    pub fn check_countdown(&self) -> Result<()> {
        let has_waited = self.seen_at.is_some_and(|seen_at| seen_at.elapsed() >= COUNTDOWN);
        if self.rating.level == Level::Dangerous && !has_waited {
            return Err(Error::TooEarly { seconds: COUNTDOWN.as_secs() });
        }
        Ok(())
    }

    /// Tidies the user's patterns, and checks that they may be granted and cover this request.
    pub fn check_grant(&self, grant: NewGrant) -> Result<NewGrant> {
        let patterns = grant.patterns.iter().map(|pattern| pattern.trim().to_owned());
        let patterns: Vec<_> = patterns.filter(|pattern| !pattern.is_empty()).collect();
        if self.verdict.grants.is_empty() || !self.rating.is_covered_by(&patterns) {
            return Err(Error::GrantMisses);
        }
        Ok(NewGrant { patterns, ..grant })
    }
}
