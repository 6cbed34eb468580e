//! The three ways in which agents ask the user a question, and the reply that each way takes.

use std::collections::BTreeMap;

use agent_client_protocol::v1::schema::{
    ElicitationAcceptAction, ElicitationAction, ElicitationContentValue, PermissionOption,
    PermissionOptionKind, RequestPermissionOutcome,
};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use sightline_locale::translate;
use sightline_model::{Answers, ChoiceOption, FieldKind, Question, QuestionField, Result};

use crate::messages::config_options::read_offer;
use crate::messages::permission::{select, select_once};
use crate::messages::reply::Reply;

/// The id of the only field in a question about a plan.
const PLAN_FIELD: &str = "plan";

/// An agent's question to the user. The reply is sent when this is dropped, and is "cancelled"
/// unless an answer has been set.
pub struct QuestionRequest {
    pub question: Question,
    /// The id of the tool call that the question belongs to.
    pub call: Option<String>,
    style: Style,
}

/// How the question was asked, which decides the form of its reply.
enum Style {
    /// A form or a page to visit, sent as `elicitation/create`.
    Elicitation(Reply<ElicitationAction>),
    /// A plan to approve, sent as a permission request.
    Plan(Vec<PermissionOption>, Reply<RequestPermissionOutcome>),
    /// A list of questions inside a permission request.
    Numbered(Vec<PermissionOption>, Reply<NumberedResponse>),
}

/// A permission response, extended with the answers to a list of questions.
#[derive(Serialize)]
pub(crate) struct NumberedResponse {
    outcome: RequestPermissionOutcome,
    /// Each answer under the index of its question.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    answers: BTreeMap<usize, String>,
}

impl NumberedResponse {
    fn without_answers(outcome: RequestPermissionOutcome) -> Self {
        Self { outcome, answers: BTreeMap::new() }
    }
}

impl QuestionRequest {
    /// Makes a question that is answered as an elicitation.
    pub fn form(
        question: Question,
        call: Option<String>,
        on_reply: impl FnOnce(ElicitationAction) + Send + 'static,
    ) -> Self {
        let reply = Reply::new(ElicitationAction::Cancel, on_reply);
        Self { question, call, style: Style::Elicitation(reply) }
    }

    /// Reads the parameters of `elicitation/create`.
    pub(crate) fn elicitation(
        params: &Value,
        on_reply: impl FnOnce(ElicitationAction) + Send + 'static,
    ) -> Self {
        let schema = &params["requestedSchema"];
        let required = schema["required"].as_array();
        let properties = schema["properties"].as_object().into_iter().flatten();
        let fields = properties.map(|(id, property)| QuestionField {
            required: required.is_some_and(|ids| ids.iter().any(|it| it == id)),
            ..read_field(id, property)
        });
        let question = Question {
            message: text(&params["message"]).unwrap_or_default(),
            address: text(&params["url"]),
            fields: fields.collect(),
            ..Question::default()
        };
        Self::form(question, text(&params["toolCallId"]), on_reply)
    }

    /// Reads a permission request whose tool call, given as JSON, proposes a plan.
    pub fn plan(
        call: &Value,
        options: Vec<PermissionOption>,
        on_reply: impl FnOnce(RequestPermissionOutcome) + Send + 'static,
    ) -> Self {
        let offered = options.iter().map(|option| ChoiceOption {
            id: option.option_id.to_string(),
            name: option.name.clone(),
            description: None,
        });
        let field = QuestionField {
            id: PLAN_FIELD.into(),
            kind: FieldKind::One,
            offered: offered.collect(),
            required: true,
            ..QuestionField::default()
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
            style: Style::Plan(options, Reply::new(RequestPermissionOutcome::Cancelled, on_reply)),
        }
    }

    /// Reads a list of questions from a permission request. Each question becomes two fields: its
    /// options, and a text for an answer that is not among them.
    pub(crate) fn numbered(
        questions: &[Value],
        options: Vec<PermissionOption>,
        on_reply: impl FnOnce(NumberedResponse) + Send + 'static,
    ) -> Self {
        let fields = questions.iter().enumerate().flat_map(|(index, asked)| {
            let offered = asked["options"].as_array().into_iter().flatten();
            let choice = QuestionField {
                id: index.to_string(),
                title: text(&asked["question"]).unwrap_or_default(),
                kind: if asked["multiSelect"] == true { FieldKind::Many } else { FieldKind::One },
                offered: offered.filter_map(|it| read_offer(it, "label", "label")).collect(),
                ..QuestionField::default()
            };
            let other = QuestionField {
                id: format!("{index} other"),
                title: translate("question-other", &[]),
                ..QuestionField::default()
            };
            [choice, other]
        });
        let cancelled = NumberedResponse::without_answers(RequestPermissionOutcome::Cancelled);
        Self {
            question: Question { fields: fields.collect(), ..Question::default() },
            call: None,
            style: Style::Numbered(options, Reply::new(cancelled, on_reply)),
        }
    }

    /// Whether the question stays open after its turn. A question that a tool call waits for ends
    /// with that call.
    pub fn can_outlast_turn(&self) -> bool {
        matches!(self.style, Style::Elicitation(_)) && self.call.is_none()
    }

    /// Sets the reply that is sent on drop, and returns whether it approves a plan. `None` skips
    /// the question. An answer that doesn't fit its field is an error, and changes nothing.
    pub fn set_answers(&mut self, answers: Option<&Answers>) -> Result<bool> {
        let values = answers.map(|answers| self.question.validate_answers(answers)).transpose()?;
        match (&mut self.style, values) {
            (Style::Elicitation(reply), None) => reply.set(ElicitationAction::Decline),
            (Style::Elicitation(reply), Some(values)) => {
                let mut accept = ElicitationAcceptAction::new();
                if self.question.address.is_none() {
                    accept.content = Some(elicitation_content(values));
                }
                reply.set(ElicitationAction::Accept(accept));
            }
            (Style::Plan(options, reply), None) => reply.set(select_once(options, false)),
            (Style::Plan(options, reply), Some(values)) => {
                use PermissionOptionKind::{AllowAlways, AllowOnce};
                let id = values[PLAN_FIELD].as_str().unwrap_or_default();
                reply.set(select(id));
                let mut chosen = options.iter().filter(|option| &*option.option_id.0 == id);
                return Ok(chosen.any(|option| matches!(option.kind, AllowOnce | AllowAlways)));
            }
            (Style::Numbered(options, reply), None) => {
                reply.set(NumberedResponse::without_answers(select_once(options, false)));
            }
            (Style::Numbered(options, reply), Some(values)) => {
                let answers = self.question.fields.chunks(2).map(|pair| {
                    let given = pair.iter().filter_map(|field| values.get(&field.id));
                    given.flat_map(texts).collect::<Vec<_>>().join(", ")
                });
                let answers = answers.enumerate().collect();
                reply.set(NumberedResponse { outcome: select_once(options, true), answers });
            }
        }
        Ok(false)
    }
}

/// Converts checked answers, each of which has one of the types that an elicitation allows.
fn elicitation_content(values: Map<String, Value>) -> BTreeMap<String, ElicitationContentValue> {
    let typed = |(id, value)| Some((id, ElicitationContentValue::deserialize(value).ok()?));
    values.into_iter().filter_map(typed).collect()
}

/// Reads one property of an elicitation's JSON schema.
fn read_field(id: &str, property: &Value) -> QuestionField {
    let list = if property["type"] == "array" { &property["items"] } else { property };
    let titled = list["oneOf"].as_array().or(list["anyOf"].as_array()).into_iter().flatten();
    let plain = texts(&list["enum"]).into_iter();
    let offered: Vec<_> = titled
        .filter_map(|option| read_offer(option, "const", "title"))
        .chain(plain.map(|id| ChoiceOption { name: id.clone(), id, description: None }))
        .collect();
    let mut extensions = property["_meta"].as_object().into_iter().flatten();
    let kind = match property["type"].as_str() {
        Some("array") => FieldKind::Many,
        Some("boolean") => FieldKind::Switch,
        Some("number") => FieldKind::Number,
        Some("integer") => FieldKind::Integer,
        _ if !offered.is_empty() => FieldKind::One,
        _ if extensions.any(|(_, extension)| extension["isSecret"] == true) => FieldKind::Secret,
        _ => FieldKind::Text,
    };
    let [least, most] = match kind {
        FieldKind::Number | FieldKind::Integer => ["minimum", "maximum"],
        FieldKind::Many => ["minItems", "maxItems"],
        _ => ["minLength", "maxLength"],
    }
    .map(|key| property[key].as_number().filter(|_| kind != FieldKind::Switch).cloned());
    QuestionField {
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

/// Flattens a value into texts: none for null, and one for each item of a list.
fn texts(value: &Value) -> Vec<String> {
    match value {
        Value::Null => Vec::new(),
        Value::Array(items) => items.iter().flat_map(texts).collect(),
        other => vec![text(other).unwrap_or_else(|| other.to_string())],
    }
}
