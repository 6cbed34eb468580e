//! A request for permission, from its rating to its answer.

use std::time::Duration;

use agent_client_protocol::v1::schema::{SessionId, ToolCallUpdate};
use serde::Deserialize;
use sightline_acp::{Permission, merge_tool_update};
use sightline_guard::Asked;
use sightline_model::{
    Entry, Error, Message, Outcome, Queued, Result, ToolCall, ToolState, Verdict, check_text,
};
use sightline_risk::{Level, Rating, Request};
use sightline_store as store;
use sightline_support::now;
use tokio::time::Instant;
use ts_rs::TS;

use crate::observer::ThreadEvent;
use crate::recording::call_key;
use crate::task::Thread;

pub const COUNTDOWN: Duration = Duration::from_secs(10);
const PRODUCTION_GRANT_MILLISECONDS: i64 = 30 * 60 * 1000;

#[derive(Debug, Clone, Deserialize, TS)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Decision {
    Allow,
    /// The agent still only hears "once".
    Always {
        patterns: Vec<String>,
        whole_project: bool,
    },
    /// With words, the turn is stopped and they are sent next.
    Deny {
        instead: Option<String>,
    },
    /// For a request that was refused for want of a role.
    Close,
}

/// A card that waits. It owns its reply, so dropping it answers.
pub(crate) struct Approval {
    permission: Permission,
    /// Its call's `call_key`.
    key: String,
    asked: Asked,
    rating: Rating,
    /// When it was first on screen as dangerous.
    seen: Option<Instant>,
}

impl Approval {
    pub fn key(&self) -> &str {
        &self.key
    }

    pub fn request(&self) -> &Request {
        &self.asked.request
    }

    pub fn rating(&self) -> &Rating {
        &self.rating
    }

    pub fn allow(self) {
        self.permission.answer(true);
    }
}

impl Thread {
    pub(crate) async fn ask(
        &mut self,
        session: SessionId,
        mut update: ToolCallUpdate,
        permission: Permission,
    ) {
        self.receive();
        if self.turn.as_ref().is_none_or(|turn| turn.is_stopping()) {
            return;
        }
        let key = call_key(&session, &update);
        update.fields.status = None;
        let id = update.tool_call_id.to_string();
        let running = self.transcript.calls().find(|(_, call)| call.id == id);
        let running = running.filter(|(_, call)| call.state == ToolState::Running);
        let (mut position, earlier) = match self.subagents_call(&session, &id) {
            Some(call) => (None, Some(call)),
            None => running.map(|(position, call)| (position, call.clone())).unzip(),
        };
        let mut call = earlier.unwrap_or(ToolCall { id, ..ToolCall::default() });
        // A second request about one call gets an entry of its own, so that neither hides the other.
        if call.verdict.take().is_some() {
            call.command.take_if(|_| call.input.is_none());
            position.take().inspect(|earlier| self.transcript.cancel(*earlier));
        }
        if let Some(input) = &mut update.fields.raw_input {
            Asked::carry_folder(&call, input);
        }
        merge_tool_update(&mut call, update, self.record.project.root());

        if !self.is_built_in() {
            (call.effect, call.timed_out) = (None, None);
        }
        let asked = Asked::of(&call, self.habits());
        // The card shows exactly what was rated.
        call.command = match &asked.request {
            Request::Command(command) => Some(command.clone()),
            _ => None,
        };
        let (mut verdict, rating) =
            match self.judge(vec![asked.clone()]).await.map(|mut it| it.pop()) {
                Ok(Some(judged)) => judged,
                other => return self.transcript.warn_of(other.err()),
            };
        verdict.outcome.take_if(|outcome| outcome.passes() && !permission.can_allow_once());
        let passes = verdict.outcome.as_ref().is_some_and(Outcome::passes);
        let can_allow_once = permission.can_allow_once();
        let approval = Approval { permission, key, asked, rating, seen: None };
        if passes && self.is_subagent(&session) {
            call.verdict = Some(verdict.into());
            self.tell_subagent_of(&session, call.clone());
            return self.pass(approval, call, None);
        }

        call.state = if can_allow_once { ToolState::Asking } else { ToolState::AskingForAlways };
        let position = self.transcript.put(position, Entry::Tool { call: call.into() });
        self.apply(position, approval, verdict);
    }

    /// Settles the request if the verdict does, and otherwise lets it wait.
    pub(crate) fn apply(&mut self, position: u32, mut approval: Approval, verdict: Verdict) {
        let Some(Entry::Tool { call }) = self.transcript.edit(position) else { return };
        approval.seen.take_if(|_| verdict.level != Level::Dangerous);
        let outcome = call.verdict.insert(verdict.into()).outcome.as_ref();
        call.state = match (outcome, &mut self.turn) {
            (None, Some(turn)) => return drop(turn.approvals.insert(position, approval)),
            (None, None) => ToolState::Cancelled,
            (Some(Outcome::Refused), _) => ToolState::Blocked,
            (Some(Outcome::Denied), _) => ToolState::Denied,
            (Some(_), _) => ToolState::Running,
        };
        let state = call.state;
        if state == ToolState::Running {
            let call = (**call).clone();
            return self.pass(approval, call, Some(position));
        }
        approval.permission.answer(false);
        // The next message would take the card away unread.
        if state == ToolState::Blocked {
            self.pause_queue();
        }
    }

    pub(crate) async fn rate_again(&mut self, approval: &mut Approval) -> Result<Verdict> {
        let judged = self.judge(vec![approval.asked.clone()]).await?.pop();
        let (verdict, rating) = judged.ok_or(Error::ApprovalGone)?;
        approval.rating = rating;
        Ok(verdict)
    }

    /// Rates every waiting request again, which settles those that now pass.
    pub(crate) async fn reconsider_approvals(&mut self) -> Result<()> {
        let waiting = self.turn.iter().flat_map(|turn| &turn.approvals);
        let (positions, asked): (Vec<_>, _) =
            waiting.map(|(at, it)| (*at, it.asked.clone())).unzip();
        for (position, (mut verdict, rating)) in positions.into_iter().zip(self.judge(asked).await?)
        {
            let approval = Approval { rating, ..self.take_approval(position)? };
            verdict.outcome.take_if(|it| it.passes() && !approval.permission.can_allow_once());
            let settles = verdict.outcome.is_some();
            self.apply(position, approval, verdict);
            if settles {
                self.refresh_activity();
            }
        }
        Ok(())
    }

    /// The card is on screen. Gives the milliseconds until it can be allowed.
    pub(crate) fn see_card(&mut self, position: u32) -> u32 {
        let approval = self.turn.as_mut().and_then(|turn| turn.approvals.get_mut(&position));
        let Some(approval) = approval.filter(|it| it.rating.level == Level::Dangerous) else {
            return 0;
        };
        let seen = approval.seen.get_or_insert_with(Instant::now);
        COUNTDOWN.saturating_sub(seen.elapsed()).as_micros().div_ceil(1000) as u32
    }

    pub(crate) async fn answer(&mut self, position: u32, decision: Decision) -> Result<()> {
        match decision {
            _ if self.answer_stalled(position, &decision) => {}
            Decision::Close => self.transcript.close_refusals(Some(position)),
            Decision::Deny { instead } => self.deny(position, instead)?,
            Decision::Allow => self.allow(position, None).await?,
            Decision::Always { patterns, whole_project } => {
                self.allow(position, Some((patterns, whole_project))).await?;
            }
        }
        self.refresh_activity();
        Ok(())
    }

    fn deny(&mut self, position: u32, instead: Option<String>) -> Result<()> {
        let instead = instead.filter(|text| !text.trim().is_empty());
        instead.as_deref().map_or(Ok(()), check_text)?;
        self.settle(position, Outcome::Denied)?;
        if let Some(text) = instead {
            let message = Message { text, ..Message::default() };
            self.send_next(Queued { id: uuid::Uuid::new_v4().to_string(), message });
        }
        Ok(())
    }

    async fn allow(&mut self, position: u32, always: Option<(Vec<String>, bool)>) -> Result<()> {
        // The rules, or the files that it names, may have changed since the card was drawn.
        self.approval(position)?;
        self.reconsider_approvals().await?;
        let Ok(approval) = self.approval(position) else { return Ok(()) };
        if !approval.permission.can_allow_once() {
            return self.settle(position, Outcome::Denied);
        }
        let waited = approval.seen.is_some_and(|seen| seen.elapsed() >= COUNTDOWN);
        if approval.rating.level == Level::Dangerous && !waited {
            return Err(Error::TooEarly { seconds: COUNTDOWN.as_secs() });
        }
        if let Some((mut patterns, whole_project)) = always {
            patterns = patterns
                .iter()
                .map(|it| it.trim().to_owned())
                .filter(|it| !it.is_empty())
                .collect();
            let verdict = self.verdict(position)?;
            if verdict.grants.is_empty() || !approval.rating.is_covered_by(&patterns) {
                return Err(Error::GrantMisses);
            }
            self.grant(patterns.clone(), whole_project, verdict.production).await?;
            return self.settle(position, Outcome::Granted { patterns });
        }
        self.settle(position, Outcome::Allowed)
    }

    async fn grant(
        &mut self,
        patterns: Vec<String>,
        whole_project: bool,
        production: bool,
    ) -> Result<()> {
        if production && whole_project {
            return Err(Error::GrantOnlyForChat);
        }
        let (project, thread) =
            (self.record.project.id, Some(self.record.id.clone()).filter(|_| !whole_project));
        let expires = production.then(|| now() + PRODUCTION_GRANT_MILLISECONDS);
        let write = move |db: &_| {
            patterns.iter().try_for_each(|it| {
                store::guardrails::grant(db, (project, thread.as_ref()), it, expires)
            })
        };
        self.services.store.run(write).await?;
        self.services.observer.emit(ThreadEvent::CardsChanged);
        self.threads.upgrade().inspect(|threads| threads.reconsider());
        Ok(())
    }

    fn settle(&mut self, position: u32, outcome: Outcome) -> Result<()> {
        let verdict = Verdict { outcome: Some(outcome), ..self.verdict(position)?.clone() };
        let approval = self.take_approval(position)?;
        self.apply(position, approval, verdict);
        Ok(())
    }

    fn verdict(&self, position: u32) -> Result<&Verdict> {
        match self.transcript.get(position) {
            Some(Entry::Tool { call }) => call.verdict.as_deref().ok_or(Error::ApprovalGone),
            _ => Err(Error::ApprovalGone),
        }
    }

    fn approval(&self, position: u32) -> Result<&Approval> {
        self.turn.as_ref().and_then(|turn| turn.approvals.get(&position)).ok_or(Error::ApprovalGone)
    }

    fn take_approval(&mut self, position: u32) -> Result<Approval> {
        self.turn
            .as_mut()
            .and_then(|turn| turn.approvals.remove(&position))
            .ok_or(Error::ApprovalGone)
    }

    /// An agent can settle a call without waiting for its answer.
    pub(crate) fn drop_settled_approvals(&mut self) {
        let Some(turn) = &mut self.turn else { return };
        turn.approvals.retain(|position, _| {
            matches!(self.transcript.get(*position), Some(Entry::Tool { call }) if call.is_asking())
        });
    }
}
