//! Reads a session's configuration options, and other lists of values that an agent offers.

use agent_client_protocol::v1::schema::{
    SessionConfigKind, SessionConfigOption, SessionConfigOptionCategory, SessionConfigSelectOptions,
};
use serde::Deserialize;
use serde_json::Value;
use sightline_model::ChoiceOption;

/// Returns the configuration options in a reply, without those that can't be read.
pub(crate) fn options_in(reply: &Value) -> Vec<SessionConfigOption> {
    let listed = reply["configOptions"].as_array().into_iter().flatten();
    listed.filter_map(|option| Deserialize::deserialize(option).ok()).collect()
}

pub(crate) fn is_mode(option: &SessionConfigOption) -> bool {
    option.category == Some(SessionConfigOptionCategory::Mode) || &*option.id.0 == "mode"
}

/// Returns the values that an option offers and the id of the current one, if it is a list.
pub(crate) fn offers_of(option: &SessionConfigOption) -> Option<(Vec<ChoiceOption>, String)> {
    let SessionConfigKind::Select(select) = &option.kind else { return None };
    let values: Vec<_> = match &select.options {
        SessionConfigSelectOptions::Ungrouped(values) => values.iter().collect(),
        SessionConfigSelectOptions::Grouped(groups) => {
            groups.iter().flat_map(|group| &group.options).collect()
        }
        _ => return None,
    };
    let offered = values.into_iter().map(|value| ChoiceOption {
        id: value.value.to_string(),
        name: value.name.clone(),
        description: value.description.clone(),
    });
    Some((offered.collect(), select.current_value.to_string()))
}

/// Reads an offer from a JSON object. One without a name is named by its id.
pub(crate) fn read_offer(value: &Value, id_key: &str, name_key: &str) -> Option<ChoiceOption> {
    let text = |key: &str| value[key].as_str().map(str::to_owned);
    let id = text(id_key)?;
    Some(ChoiceOption {
        name: text(name_key).unwrap_or(id.clone()),
        id,
        description: text("description"),
    })
}
