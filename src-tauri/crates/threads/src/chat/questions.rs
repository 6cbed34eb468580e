//! The cards for an agent's questions and plans, from their raising to their answer.

use std::collections::BTreeMap;
use std::path::PathBuf;

use sightline_acp::QuestionRequest;
use sightline_model::{Answers, ClientId, Entry, Error, FieldKind, Result, parse_web_address};
use sightline_support::blocking;

use crate::data::ThreadData;
use crate::data::transcript::Transcript;
use crate::services::ThreadServices;

const MAX_PLAN_BYTES: u64 = 1 << 20;

/// The questions that wait, by their positions. Dropping one answers it with "cancelled".
#[derive(Default)]
pub(crate) struct Questions {
    waiting: BTreeMap<u32, WaitingQuestion>,
}

struct WaitingQuestion {
    inquiry: Box<QuestionRequest>,
    /// The agent ended its turn without the answer, so it wasn't waiting for it and still wants it.
    is_lasting: bool,
    /// The gateway's number for a server's question.
    number: Option<u64>,
}

/// What an answer has decided.
#[derive(PartialEq, Eq)]
pub(crate) enum Answered {
    PlanApproved,
    Other,
}

impl Questions {
    pub fn contains(&self, position: u32) -> bool {
        self.waiting.contains_key(&position)
    }

    pub fn first_position(&self) -> Option<u32> {
        self.waiting.keys().next().copied()
    }

    /// Whether the running turn waits for an answer.
    pub fn hold_up_turn(&self) -> bool {
        self.waiting.values().any(|question| !question.is_lasting)
    }

    /// Whether a question has outlasted its turn.
    pub fn any_lasting(&self) -> bool {
        self.waiting.values().any(|question| question.is_lasting)
    }

    /// Raises the card.
    pub async fn raise(
        &mut self,
        data: &mut ThreadData,
        inquiry: Box<QuestionRequest>,
        number: Option<u64>,
    ) {
        let mut question = inquiry.question.clone();
        if question.plan.as_ref().is_some_and(String::is_empty) {
            let call = inquiry.call.clone();
            question.plan =
                Some(find_plan(data, &question.message, call).await.unwrap_or_default());
        }
        let position = data.transcript.push(Entry::Question { question: question.into() });
        self.waiting.insert(position, WaitingQuestion { inquiry, is_lasting: false, number });
    }

    /// Without answers, the question is skipped. An answer to a question with an address opens
    /// that on the client's machine, since the client knows it only masked.
    pub async fn answer(
        &mut self,
        services: &ThreadServices,
        transcript: &mut Transcript,
        client: ClientId,
        position: u32,
        answers: Option<Answers>,
    ) -> Result<Answered> {
        let inquiry = &mut self.waiting.get_mut(&position).ok_or(Error::ApprovalGone)?.inquiry;
        let answers = answers.map(|answers| inquiry.question.unmask_answers(answers));
        if answers.is_some()
            && let Some(address) = &inquiry.question.address
        {
            let url = parse_web_address(address)?;
            let observer = services.observer.clone();
            blocking(move || observer.open_in_browser(client, url.as_str())).await?;
        }
        let approves_plan = inquiry.set_answers(answers.as_ref())?;
        // The secrets are withheld before the reply goes, which happens when the inquiry is dropped.
        let fields = inquiry.question.fields.iter().filter(|field| field.kind == FieldKind::Secret);
        for secret in fields.filter_map(|field| answers.as_ref()?.get(&field.id)).flatten() {
            services.log.redact(secret);
            sightline_mask::register_secret(secret);
        }
        self.waiting.remove(&position);
        if let Some(Entry::Question { question }) = transcript.edit(position) {
            question.record_answers(answers);
        }
        Ok(if approves_plan { Answered::PlanApproved } else { Answered::Other })
    }

    /// Lets the questions that belong to no tool call outlast the turn that is ending.
    pub fn keep_lasting(&mut self) {
        for question in self.waiting.values_mut() {
            question.is_lasting |= question.inquiry.can_outlast_turn();
        }
    }

    pub fn cancel_those_of_turn(&mut self, transcript: &mut Transcript) {
        self.cancel(transcript, |question| !question.is_lasting);
    }

    pub fn cancel_lasting(&mut self, transcript: &mut Transcript) {
        self.cancel(transcript, |question| question.is_lasting);
    }

    pub fn cancel_numbered(&mut self, transcript: &mut Transcript, number: u64) {
        self.cancel(transcript, |question| question.number == Some(number));
    }

    fn cancel(
        &mut self,
        transcript: &mut Transcript,
        is_chosen: impl Fn(&WaitingQuestion) -> bool,
    ) {
        for (position, _) in self.waiting.extract_if(.., |_, question| is_chosen(question)) {
            transcript.cancel(position);
        }
    }
}

/// Finds a plan that didn't come with its question: in the file that the question's title names,
/// or else in the tool call `call_id`.
async fn find_plan(data: &ThreadData, title: &str, call_id: Option<String>) -> Option<String> {
    let prefix = data.options.quirks().plan_title.as_ref();
    if let Some(file) = prefix.and_then(|prefix| title.strip_prefix(prefix)) {
        let file = data.header.root().join(file.trim());
        return blocking(move || read_plan(file)).await;
    }
    let (_, call) = data.transcript.find_call(&call_id?)?;
    call.argument("plan").or_else(|| Some(call.output.clone()))
}

fn read_plan(file: PathBuf) -> Option<String> {
    let metadata = file.metadata().ok()?;
    if !metadata.is_file() || metadata.len() > MAX_PLAN_BYTES || file.extension()? != "md" {
        return None;
    }
    let bytes = std::fs::read(file).ok()?;
    Some(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use sightline_model::{Question, QuestionState, TranscriptPage};

    use super::*;

    #[test]
    fn only_a_question_without_a_call_outlasts_its_turn() {
        let mut transcript = Transcript::new(TranscriptPage::default());
        let (sender, replies) = mpsc::channel();
        let mut questions = Questions::default();
        for (name, call) in [("free", None), ("of a call", Some("t".to_owned()))] {
            let sender = sender.clone();
            let on_reply = move |_| sender.send(name).unwrap();
            let inquiry = Box::new(QuestionRequest::form(Question::default(), call, on_reply));
            let position = transcript.push(Entry::Question { question: Box::default() });
            questions
                .waiting
                .insert(position, WaitingQuestion { inquiry, is_lasting: false, number: None });
        }

        questions.keep_lasting();
        questions.cancel_those_of_turn(&mut transcript);

        assert_eq!(replies.try_iter().collect::<Vec<_>>(), ["of a call"]);
        assert!(questions.any_lasting() && !questions.hold_up_turn());
        let Some(Entry::Question { question }) = transcript.get(1) else { panic!("no question") };
        assert_eq!(question.state, QuestionState::Cancelled);
    }
}
