//! An agent's question that is no request for permission: a form, a page to visit, or how to go on
//! with a plan.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Number, Value, json};
use sightline_mask::{MASK, find_secrets, mask};
use ts_rs::TS;

use crate::error::{Error, Result};
use crate::thread::ChoiceOption;

/// The answers to a question, by field id. Every value is text, and only a field of the kind `Many`
/// has more than one.
pub type Answers = BTreeMap<String, Vec<String>>;

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Question {
    pub message: String,
    /// A plan in Markdown, which may be empty. A question with a plan has one field, which holds
    /// the ways to go on.
    pub plan: Option<String>,
    /// A page for the user to visit.
    pub address: Option<String>,
    pub fields: Vec<QuestionField>,
    pub state: QuestionState,
    /// The user's answers, without those of secret fields.
    pub answers: Answers,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum QuestionState {
    #[default]
    Waiting,
    Answered,
    Skipped,
    /// The turn ended before the user answered.
    Cancelled,
}

/// One field of a question's form.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct QuestionField {
    pub id: String,
    pub title: String,
    pub description: Option<String>,
    pub kind: FieldKind,
    pub offered: Vec<ChoiceOption>,
    pub required: bool,
    pub suggested: Vec<String>,
    /// The lower bound of a number's value, a text's length or the count of choices.
    #[ts(skip)]
    pub least: Option<Number>,
    /// The upper bound of a number's value, a text's length or the count of choices.
    #[ts(skip)]
    pub most: Option<Number>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum FieldKind {
    #[default]
    Text,
    Secret,
    Number,
    Integer,
    /// The answer is `true` or `false`.
    Switch,
    One,
    Many,
}

impl QuestionField {
    /// Returns the stand-in for an option's id that holds a secret, or `None` if clients may see
    /// the id.
    fn masked_id(&self, id: &str) -> Option<String> {
        let index = self.offered.iter().position(|offer| offer.id == id)?;
        (!find_secrets(id).is_empty()).then(|| format!("{MASK} {index}"))
    }

    fn check_bounds(&self, value: &Value) -> Result<()> {
        let (measure, size) = match value {
            Value::String(text) => ("length", Some(text.chars().count() as f64)),
            Value::Array(choices) => ("choices", Some(choices.len() as f64)),
            other => ("value", other.as_f64()),
        };
        let field = self.title.clone();
        match (&self.least, &self.most) {
            (Some(least), _) if size < least.as_f64() => {
                Err(Error::AnswerTooSmall { field, measure, bound: least.to_string() })
            }
            (_, Some(most)) if size > most.as_f64() => {
                Err(Error::AnswerTooLarge { field, measure, bound: most.to_string() })
            }
            _ => Ok(()),
        }
    }
}

impl Question {
    /// Validates the answers and returns them as JSON, by field id. Blank answers are left out.
    pub fn validate_answers(&self, answers: &Answers) -> Result<serde_json::Map<String, Value>> {
        let mut values = serde_json::Map::new();
        for field in &self.fields {
            let given = answers.get(&field.id).into_iter().flatten();
            let given: Vec<_> = given.filter(|text| !text.trim().is_empty()).collect();
            let invalid = |expected| Error::AnswerInvalid { field: field.title.clone(), expected };
            let Some(first) = given.first() else {
                if field.required {
                    return Err(invalid("answer"));
                }
                continue;
            };
            let on_offer = field.offered.is_empty()
                || given.iter().all(|id| field.offered.iter().any(|offer| offer.id == **id));
            let value = match field.kind {
                FieldKind::One | FieldKind::Many if !on_offer => return Err(invalid("answer")),
                FieldKind::Many => json!(given),
                FieldKind::Text | FieldKind::Secret | FieldKind::One => json!(first),
                FieldKind::Switch => json!(*first == "true"),
                FieldKind::Integer => {
                    json!(first.trim().parse::<i64>().map_err(|_| invalid("integer"))?)
                }
                FieldKind::Number => {
                    let number =
                        first.trim().parse().ok().filter(|number: &f64| number.is_finite());
                    json!(number.ok_or_else(|| invalid("number"))?)
                }
            };
            field.check_bounds(&value)?;
            values.insert(field.id.clone(), value);
        }
        Ok(values)
    }

    /// Masks what the agent wrote. What the user typed stays.
    pub fn mask(&mut self) {
        let mut texts = vec![&mut self.message];
        texts.extend(self.plan.iter_mut().chain(&mut self.address));
        for field in &mut self.fields {
            let real = field.clone();
            let ids =
                field.offered.iter_mut().map(|offer| &mut offer.id).chain(&mut field.suggested);
            for id in ids.chain(self.answers.get_mut(&field.id).into_iter().flatten()) {
                if let Some(masked) = real.masked_id(id) {
                    *id = masked;
                }
            }
            // A suggestion is sent back as the answer, which a mask must never be.
            field
                .suggested
                .retain(|text| field.kind != FieldKind::Secret && find_secrets(text).is_empty());
            texts.extend(std::iter::once(&mut field.title).chain(&mut field.description));
            for offer in &mut field.offered {
                texts.extend(std::iter::once(&mut offer.name).chain(&mut offer.description));
            }
        }
        for text in texts {
            *text = mask(text).into_owned();
        }
    }

    /// Takes answers to the masked question, and puts back the real ids of the options that they
    /// choose.
    pub fn unmask_answers(&self, mut answers: Answers) -> Answers {
        for field in &self.fields {
            for answer in answers.get_mut(&field.id).into_iter().flatten() {
                let is_meant =
                    |offer: &&ChoiceOption| field.masked_id(&offer.id).as_ref() == Some(answer);
                if let Some(offer) = field.offered.iter().find(is_meant) {
                    answer.clone_from(&offer.id);
                }
            }
        }
        answers
    }

    /// Records the user's answers, without the secret ones. `None` marks the question as skipped.
    pub fn record_answers(&mut self, answers: Option<Answers>) {
        self.state =
            if answers.is_some() { QuestionState::Answered } else { QuestionState::Skipped };
        self.answers = answers.unwrap_or_default();
        let may_keep = |id: &String| {
            self.fields.iter().any(|field| field.id == *id && field.kind != FieldKind::Secret)
        };
        self.answers.retain(|id, _| may_keep(id));
    }
}
