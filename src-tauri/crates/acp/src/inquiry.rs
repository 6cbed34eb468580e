//! The three ways in which agents put a question, and the reply that each takes.

use agent_client_protocol::v1::Responder;
use agent_client_protocol::v1::schema::{PermissionOption, PermissionOptionKind};
use serde_json::{Value, json};
use sightline_locale::say;
use sightline_model::{Answers, Field, FieldKind, Offer, Question, Result};

use crate::modes::read_offer;
use crate::permission::Answer;

const PLAN_FIELD: &str = "plan";

/// It owns its reply, so dropping it answers "cancelled".
pub struct Inquiry {
    pub question: Question,
    /// The tool call that it belongs to.
    pub call: Option<String>,
    style: Style,
    answer: Answer,
}

enum Style {
    Elicitation,
    Plan(Vec<PermissionOption>),
    /// The answers go beside the outcome, by the number of their question.
    Numbered(Vec<PermissionOption>),
}

impl Inquiry {
    /// `elicitation/create`.
    pub(crate) fn elicitation(params: &Value, responder: Responder) -> Self {
        let schema = &params["requestedSchema"];
        let properties = schema["properties"].as_object().into_iter().flatten();
        let fields = properties.map(|(id, property)| Field {
            required: schema["required"].as_array().is_some_and(|it| it.contains(&json!(id))),
            ..field(id, property)
        });
        Self {
            question: Question {
                message: text(&params["message"]).unwrap_or_default(),
                address: text(&params["url"]),
                fields: fields.collect(),
                ..Question::default()
            },
            call: text(&params["toolCallId"]),
            style: Style::Elicitation,
            answer: Answer::new(responder, json!({ "action": "cancel" })),
        }
    }

    pub(crate) fn plan(call: &Value, options: Vec<PermissionOption>, responder: Responder) -> Self {
        let offered = options.iter().map(|option| Offer {
            id: option.option_id.to_string(),
            name: option.name.clone(),
            description: None,
        });
        let field = Field {
            id: PLAN_FIELD.into(),
            kind: FieldKind::One,
            offered: offered.collect(),
            required: true,
            ..Field::default()
        };
        let plan = text(&call["rawInput"]["plan"]).or(text(&call["content"][0]["content"]["text"]));
        Self {
            question: Question {
                message: text(&call["title"]).unwrap_or_default(),
                plan: Some(plan.unwrap_or_default()),
                fields: vec![field],
                ..Question::default()
            },
            call: text(&call["toolCallId"]),
            style: Style::Plan(options),
            answer: Answer::to_permission(responder),
        }
    }

    pub(crate) fn numbered(
        questions: &[Value],
        options: Vec<PermissionOption>,
        responder: Responder,
    ) -> Self {
        let fields = questions.iter().enumerate().flat_map(|(number, asked)| {
            let offered = asked["options"].as_array().into_iter().flatten();
            let choice = Field {
                id: number.to_string(),
                title: text(&asked["question"]).unwrap_or_default(),
                kind: if asked["multiSelect"] == true { FieldKind::Many } else { FieldKind::One },
                offered: offered.filter_map(|it| read_offer(it, "label", "label")).collect(),
                ..Field::default()
            };
            let (id, title) = (format!("{number} other"), say("question-other", &[]));
            [choice, Field { id, title, ..Field::default() }]
        });
        Self {
            question: Question { fields: fields.collect(), ..Question::default() },
            call: None,
            style: Style::Numbered(options),
            answer: Answer::to_permission(responder),
        }
    }

    /// One that a tool call waits for ends with that call.
    pub fn can_outlast_turn(&self) -> bool {
        matches!(self.style, Style::Elicitation) && self.call.is_none()
    }

    /// Readies the reply, unless an answer doesn't fit. `None` skips the question. Says whether
    /// it approves a plan.
    pub fn settle(&mut self, answers: Option<&Answers>) -> Result<bool> {
        let values = answers.map(|answers| self.question.checked(answers)).transpose()?;
        match (&self.style, values) {
            (Style::Elicitation, None) => self.answer.value = json!({ "action": "decline" }),
            (Style::Elicitation, Some(_)) if self.question.address.is_some() => {
                self.answer.value = json!({ "action": "accept" });
            }
            (Style::Elicitation, Some(content)) => {
                self.answer.value = json!({ "action": "accept", "content": content });
            }
            (Style::Plan(options) | Style::Numbered(options), None) => {
                self.answer.select_once(options, false);
            }
            (Style::Plan(options), Some(values)) => {
                use PermissionOptionKind::{AllowAlways, AllowOnce};
                let id = values[PLAN_FIELD].as_str().unwrap_or_default();
                self.answer.select(id);
                let mut chosen = options.iter().filter(|option| &*option.option_id.0 == id);
                return Ok(chosen.any(|option| matches!(option.kind, AllowOnce | AllowAlways)));
            }
            (Style::Numbered(options), Some(values)) => {
                self.answer.select_once(options, true);
                for (number, pair) in self.question.fields.chunks(2).enumerate() {
                    let given = pair.iter().filter_map(|field| values.get(&field.id));
                    let parts: Vec<_> = given.flat_map(texts).collect();
                    self.answer.value["answers"][number.to_string()] = parts.join(", ").into();
                }
            }
        }
        Ok(false)
    }
}

fn field(id: &str, property: &Value) -> Field {
    let list = if property["type"] == "array" { &property["items"] } else { property };
    let titled = list["oneOf"].as_array().or(list["anyOf"].as_array()).into_iter().flatten();
    let plain = texts(&list["enum"]).into_iter();
    let offered: Vec<_> = titled
        .filter_map(|option| read_offer(option, "const", "title"))
        .chain(plain.map(|id| Offer { name: id.clone(), id, description: None }))
        .collect();
    let mut marks = property["_meta"].as_object().into_iter().flatten();
    let kind = match property["type"].as_str() {
        Some("array") => FieldKind::Many,
        Some("boolean") => FieldKind::Switch,
        Some("number") => FieldKind::Number,
        Some("integer") => FieldKind::Integer,
        _ if !offered.is_empty() => FieldKind::One,
        _ if marks.any(|(_, mark)| mark["isSecret"] == true) => FieldKind::Secret,
        _ => FieldKind::Text,
    };
    let [least, most] = match kind {
        FieldKind::Number | FieldKind::Integer => ["minimum", "maximum"],
        FieldKind::Many => ["minItems", "maxItems"],
        _ => ["minLength", "maxLength"],
    }
    .map(|key| property[key].as_number().filter(|_| kind != FieldKind::Switch).cloned());
    Field {
        id: id.to_owned(),
        title: text(&property["title"]).unwrap_or_else(|| id.to_owned()),
        description: text(&property["description"]),
        suggested: texts(&property["default"]),
        required: false,
        kind,
        offered,
        least,
        most,
    }
}

fn text(value: &Value) -> Option<String> {
    value.as_str().map(str::to_owned)
}

fn texts(value: &Value) -> Vec<String> {
    match value {
        Value::Null => Vec::new(),
        Value::Array(items) => items.iter().flat_map(texts).collect(),
        other => vec![text(other).unwrap_or_else(|| other.to_string())],
    }
}
