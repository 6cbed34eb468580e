//! What an agent lets the user choose besides its mode: the model, the effort, and its own options.

use agent_client_protocol::v1::schema::{SessionConfigOption, SessionConfigOptionCategory};
use serde::Deserialize;
use serde_json::{Value, json};
use sightline_model::{Choice, ChoiceKind};

use crate::fault::Fault;
use crate::modes::{is_mode, offers_of, read_offer};
use crate::wire::Peer;

/// The id of a model that is listed and set apart from the configuration options.
const MODEL_APART: &str = "session/set_model";

/// Without those that can't be read.
pub(crate) fn options_in(reply: &Value) -> Vec<SessionConfigOption> {
    let listed = reply["configOptions"].as_array().into_iter().flatten();
    listed.filter_map(|option| Deserialize::deserialize(option).ok()).collect()
}

impl Peer<'_> {
    /// Gives the choices as they stand afterwards.
    pub async fn choose(
        &self,
        session: &str,
        mut choices: Vec<Choice>,
        (id, value): (&str, &str),
    ) -> Result<Vec<Choice>, Fault> {
        let (method, params) = match id {
            MODEL_APART => (MODEL_APART, json!({ "sessionId": session, "modelId": value })),
            _ => (
                "session/set_config_option",
                json!({ "sessionId": session, "configId": id, "value": value }),
            ),
        };
        let options = options_in(&self.ask(method, params).await?);
        if !options.is_empty() {
            return Ok(renewed_choices(&choices, &options));
        }
        for choice in choices.iter_mut().filter(|choice| choice.id == id) {
            choice.current = value.to_owned();
        }
        Ok(choices)
    }
}

/// From the reply that opens a session.
pub(crate) fn read_choices(reply: &Value) -> Vec<Choice> {
    let mut choices = choices_in(&options_in(reply));
    let models = &reply["models"];
    if let (Some(listed), Some(current)) =
        (models["availableModels"].as_array(), models["currentModelId"].as_str())
        && choices.iter().all(|it| it.kind != ChoiceKind::Model)
    {
        let offered = listed.iter().filter_map(|it| read_offer(it, "modelId", "name"));
        let (id, kind) = (MODEL_APART.to_owned(), ChoiceKind::Model);
        let (name, offered, current) = (String::new(), offered.collect(), current.to_owned());
        choices.insert(0, Choice { id, name, kind, offered, current });
    }
    choices
}

/// After the agent has listed its options anew.
pub fn renewed_choices(before: &[Choice], options: &[SessionConfigOption]) -> Vec<Choice> {
    let apart = before.iter().filter(|it| it.id == MODEL_APART).cloned();
    apart.chain(choices_in(options)).collect()
}

fn choices_in(options: &[SessionConfigOption]) -> Vec<Choice> {
    let read = |option: &SessionConfigOption| {
        let (offered, current) = offers_of(option)?;
        let kind = match option.category {
            Some(SessionConfigOptionCategory::Model) => ChoiceKind::Model,
            Some(SessionConfigOptionCategory::ThoughtLevel) => ChoiceKind::Effort,
            _ => ChoiceKind::Other,
        };
        Some(Choice {
            id: option.id.to_string(),
            name: option.name.clone(),
            kind,
            offered,
            current,
        })
    };
    let mut choices: Vec<_> = options.iter().filter(|it| !is_mode(it)).filter_map(read).collect();
    choices.sort_by_key(|choice| choice.kind);
    choices
}
