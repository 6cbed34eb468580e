//! What an agent lets the user choose besides its mode: the model, the effort, and its own options.

use agent_client_protocol::v1::schema::{SessionConfigOption, SessionConfigOptionCategory};
use serde_json::Value;
use sightline_model::{Choice, ChoiceKind};

use crate::messages::config_options::{is_mode, offers_of, options_in, read_offer};

/// The id of the choice of a model, for an agent that lists its models apart from its configuration
/// options. The id is stored with the user's choice.
pub(crate) const SEPARATE_MODEL_CHOICE: &str = "session/set_model";

/// Reads the choices from the reply that opens a session.
pub(crate) fn read_choices(reply: &Value) -> Vec<Choice> {
    let mut choices = choices_in(&options_in(reply));
    if let Some(listed) = reply["models"]["availableModels"].as_array()
        && let Some(current) = reply["models"]["currentModelId"].as_str()
        && choices.iter().all(|choice| choice.kind != ChoiceKind::Model)
    {
        let model = Choice {
            id: SEPARATE_MODEL_CHOICE.to_owned(),
            name: String::new(),
            kind: ChoiceKind::Model,
            offered: listed.iter().filter_map(|it| read_offer(it, "modelId", "name")).collect(),
            current: current.to_owned(),
        };
        choices.insert(0, model);
    }
    choices
}

/// Returns the choices after the agent has sent a new list of its configuration options.
pub fn updated_choices(before: &[Choice], options: &[SessionConfigOption]) -> Vec<Choice> {
    let separate = before.iter().filter(|choice| choice.id == SEPARATE_MODEL_CHOICE).cloned();
    separate.chain(choices_in(options)).collect()
}

fn choices_in(options: &[SessionConfigOption]) -> Vec<Choice> {
    let others = options.iter().filter(|option| !is_mode(option));
    let mut choices: Vec<_> = others.filter_map(read_choice).collect();
    choices.sort_by_key(|choice| choice.kind);
    choices
}

fn read_choice(option: &SessionConfigOption) -> Option<Choice> {
    let (offered, current) = offers_of(option)?;
    let kind = match option.category {
        Some(SessionConfigOptionCategory::Model) => ChoiceKind::Model,
        Some(SessionConfigOptionCategory::ThoughtLevel) => ChoiceKind::Effort,
        _ => ChoiceKind::Other,
    };
    Some(Choice { id: option.id.to_string(), name: option.name.clone(), kind, offered, current })
}
