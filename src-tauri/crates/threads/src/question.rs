//! An agent's question or plan, from its card to its answer.

use sightline_acp::Inquiry;
use sightline_model::{Activity, Answers, Entry, Error, FieldKind, Result, web_address};
use sightline_support::blocking;

use crate::task::Thread;

const MAX_PLAN_BYTES: u64 = 1 << 20;

impl Thread {
    pub(crate) async fn inquire(&mut self, inquiry: Box<Inquiry>) {
        self.receive();
        let mut question = inquiry.question.clone();
        if question.plan.as_ref().is_some_and(String::is_empty) {
            question.plan = Some(
                self.find_plan(&question.message, inquiry.call.clone()).await.unwrap_or_default(),
            );
        }
        let Some(turn) = self.turn.as_mut().filter(|turn| !turn.is_stopping()) else { return };
        let position = self.transcript.push(Entry::Question { question: question.into() });
        turn.questions.insert(position, inquiry);
    }

    /// It may have come with the tool call alone, or be in a file that the title names.
    async fn find_plan(&mut self, title: &str, id: Option<String>) -> Option<String> {
        let start = self.habits().plan_title.as_ref();
        let Some(file) = start.and_then(|start| title.strip_prefix(start)) else {
            let (_, call) =
                self.transcript.calls().find(|(_, call)| Some(&call.id) == id.as_ref())?;
            return call.argument("plan").or_else(|| Some(call.output.clone()));
        };
        let file = self.record.project.root().join(file.trim());
        blocking(move || {
            let fits = file.metadata().is_ok_and(|it| it.is_file() && it.len() <= MAX_PLAN_BYTES);
            let is_plan = fits && file.extension().is_some_and(|it| it == "md");
            let bytes = is_plan.then(|| std::fs::read(file).ok())??;
            Some(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
        })
        .await
    }

    /// An answer to a question with an address opens that, since the UI knows it only masked.
    pub(crate) async fn answer_question(
        &mut self,
        position: u32,
        answers: Option<Answers>,
    ) -> Result<()> {
        let questions = match &mut self.turn {
            Some(turn) if turn.questions.contains_key(&position) => &mut turn.questions,
            _ => &mut self.lasting_questions,
        };
        let inquiry = questions.get_mut(&position).ok_or(Error::ApprovalGone)?;
        let answers = answers.map(|answers| inquiry.question.unmasked(answers));
        if let Some(address) = inquiry.question.address.as_ref().filter(|_| answers.is_some()) {
            let (url, desktop) = (web_address(address)?, self.services.observer.clone());
            blocking(move || desktop.open_in_browser(Default::default(), url.as_str())).await?;
        }
        let approves_plan = inquiry.settle(answers.as_ref())?;
        let secret = inquiry.question.fields.iter().filter(|it| it.kind == FieldKind::Secret);
        let typed = secret.filter_map(|field| answers.as_ref()?.get(&field.id)).flatten();
        for secret in typed {
            self.log.withhold(secret);
            sightline_mask::learn(secret);
        }
        questions.remove(&position);
        if approves_plan {
            self.leave_planning();
        }
        if let Some(Entry::Question { question }) = self.transcript.edit(position) {
            question.note(answers);
        }
        self.refresh_activity();
        self.rest_unless_asked();
        Ok(())
    }

    /// An agent that ends its turn without a question's answer wasn't waiting for it, and still wants it.
    pub(crate) fn keep_lasting_questions(&mut self) {
        if let Some(turn) = &mut self.turn {
            self.lasting_questions
                .extend(turn.questions.extract_if(.., |_, it| it.can_outlast_turn()));
        }
    }

    pub(crate) fn dismiss_lasting_questions(&mut self) {
        if self.lasting_questions.is_empty() {
            return;
        }
        for position in std::mem::take(&mut self.lasting_questions).into_keys() {
            self.transcript.cancel(position);
        }
        self.rest_unless_asked();
    }

    fn rest_unless_asked(&mut self) {
        if self.turn.is_none()
            && self.lasting_questions.is_empty()
            && self.record.activity == Activity::Waiting
        {
            self.record.activity = Activity::Idle;
            // The user did this, and needs no telling.
            self.told_activity = Activity::Idle;
        }
    }
}
