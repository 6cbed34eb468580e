//! An agent's modes, which it lists either as such or as a configuration option.

use agent_client_protocol::v1::schema::{
    SessionConfigKind, SessionConfigOption, SessionConfigOptionCategory, SessionConfigSelectOptions,
};
use serde_json::{Value, json};
use sightline_model::{Error, Offer};

use crate::choices::options_in;
use crate::fault::Fault;
use crate::wire::Peer;

#[derive(Debug, Clone, Default)]
pub struct Modes {
    pub offered: Vec<Offer>,
    pub current: Option<String>,
    /// The configuration option that holds the mode, where that is how it is set.
    option: Option<String>,
}

impl Modes {
    pub fn new(offered: Vec<Offer>, current: Option<String>) -> Self {
        Self { offered, current, option: None }
    }

    /// From the reply that opens a session.
    pub(crate) fn read(reply: &Value) -> Self {
        let Some(listed) = reply["modes"]["availableModes"].as_array() else {
            return Self::from_options(&options_in(reply));
        };
        Self {
            offered: listed.iter().filter_map(|mode| read_offer(mode, "id", "name")).collect(),
            current: reply["modes"]["currentModeId"].as_str().map(str::to_owned),
            option: None,
        }
    }

    pub fn from_options(options: &[SessionConfigOption]) -> Self {
        let read = |option: &SessionConfigOption| {
            let (offered, current) = offers_of(option)?;
            Some(Self { offered, current: Some(current), option: Some(option.id.to_string()) })
        };
        options.iter().find(|option| is_mode(option)).and_then(read).unwrap_or_default()
    }

    pub fn offers(&self, id: &str) -> bool {
        self.offered.iter().any(|mode| mode.id == id)
    }
}

pub(crate) fn is_mode(option: &SessionConfigOption) -> bool {
    option.category == Some(SessionConfigOptionCategory::Mode) || &*option.id.0 == "mode"
}

/// With the current one's id.
pub(crate) fn offers_of(option: &SessionConfigOption) -> Option<(Vec<Offer>, String)> {
    let SessionConfigKind::Select(select) = &option.kind else { return None };
    let values: Vec<_> = match &select.options {
        SessionConfigSelectOptions::Ungrouped(values) => values.iter().collect(),
        SessionConfigSelectOptions::Grouped(groups) => {
            groups.iter().flat_map(|group| &group.options).collect()
        }
        _ => return None,
    };
    let offered = values.into_iter().map(|value| Offer {
        id: value.value.to_string(),
        name: value.name.clone(),
        description: value.description.clone(),
    });
    Some((offered.collect(), select.current_value.to_string()))
}

impl Peer<'_> {
    pub async fn set_mode(&self, session: &str, modes: &Modes, mode: &str) -> Result<(), Fault> {
        let set = match &modes.option {
            Some(option) => {
                let params = json!({ "sessionId": session, "configId": option, "value": mode });
                self.ask("session/set_config_option", params).await
            }
            None => {
                self.ask("session/set_mode", json!({ "sessionId": session, "modeId": mode })).await
            }
        };
        set.map(drop).map_err(|fault| match fault {
            Fault::Reported(Error::AgentRefused { agent, cause }) => {
                Error::AgentModeFailed { agent, mode: mode.to_owned(), cause }.into()
            }
            other => other,
        })
    }
}

/// `id` and `name` are the keys that hold them.
pub(crate) fn read_offer(value: &Value, id: &str, name: &str) -> Option<Offer> {
    let text = |key: &str| value[key].as_str().map(str::to_owned);
    let id = text(id)?;
    Some(Offer { name: text(name).unwrap_or(id.clone()), id, description: text("description") })
}
