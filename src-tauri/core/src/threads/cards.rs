//! What a turn waits for the user to answer: approvals and questions.

use agent_client_protocol::v1::schema::ToolCallUpdate;

use super::task::Thread;
use super::{Entry, ToolCall, ToolState};
use crate::agents::{Answers, FieldKind, Inquiry, Permission};
use crate::{Error, Result};

/// Each owns its reply, so dropping it answers.
pub(super) enum Card {
    Approval(Permission),
    Question(Box<Inquiry>),
}

impl Thread {
    pub(super) fn ask(&mut self, mut call: ToolCallUpdate, permission: Permission) {
        self.receive();
        let Some(turn) = self.turn.as_mut().filter(|turn| !turn.is_stopping()) else { return };
        call.fields.status = None;
        let continues = |call: &ToolCall| call.state == ToolState::Running;
        let position = self.transcript.report_call(call, self.record.project.root(), continues);
        let state = if permission.can_allow_once() {
            ToolState::Asking
        } else {
            ToolState::AskingForAlways
        };
        self.transcript.set_call_state(position, state);
        turn.cards.insert(position, Card::Approval(permission));
    }

    pub(super) fn answer(&mut self, position: u32, allow: bool) -> Result<()> {
        let cards = &mut self.turn.as_mut().ok_or(Error::ApprovalGone)?.cards;
        let mut asked =
            cards.extract_if(position..=position, |_, it| matches!(it, Card::Approval(_)));
        let Some((_, Card::Approval(permission))) = asked.next() else {
            return Err(Error::ApprovalGone);
        };
        drop(asked);
        let allow = allow && permission.can_allow_once();
        permission.answer(allow);
        self.transcript
            .set_call_state(position, if allow { ToolState::Running } else { ToolState::Denied });
        self.refresh_activity();
        Ok(())
    }

    pub(super) fn inquire(&mut self, inquiry: Box<Inquiry>) {
        self.receive();
        let Some(turn) = self.turn.as_mut().filter(|turn| !turn.is_stopping()) else { return };
        let mut question = inquiry.question.clone();
        // The plan itself may have come with the tool call alone.
        let call =
            self.transcript.calls().find(|(_, call)| Some(&call.id) == inquiry.call.as_ref());
        if let (Some(plan), Some((_, call))) =
            (question.plan.as_mut().filter(|it| it.is_empty()), call)
        {
            *plan = call.argument("plan").unwrap_or_else(|| call.output.clone());
        }
        let position = self.transcript.push(Entry::Question { question: question.into() });
        turn.cards.insert(position, Card::Question(inquiry));
    }

    pub(super) fn answer_question(
        &mut self,
        position: u32,
        answers: Option<Answers>,
    ) -> Result<()> {
        let cards = &mut self.turn.as_mut().ok_or(Error::ApprovalGone)?.cards;
        let Some(Card::Question(inquiry)) = cards.get_mut(&position) else {
            return Err(Error::ApprovalGone);
        };
        let approves_plan = inquiry.settle(answers.as_ref())?;
        let secret = inquiry.question.fields.iter().filter(|it| it.kind == FieldKind::Secret);
        let typed = secret.filter_map(|field| answers.as_ref()?.get(&field.id)).flatten();
        typed.for_each(|secret| self.log.withhold(secret));
        cards.remove(&position);
        if approves_plan {
            self.leave_planning();
        }
        if let Some(Entry::Question { question }) = self.transcript.edit(position) {
            question.note(answers);
        }
        self.refresh_activity();
        Ok(())
    }

    /// An agent can settle a call without waiting for its answer.
    pub(super) fn drop_settled_cards(&mut self) {
        let Some(turn) = &mut self.turn else { return };
        turn.cards.retain(|position, _| match self.transcript.get(*position) {
            Some(Entry::Tool { call }) => call.is_asking(),
            _ => true,
        });
    }
}
