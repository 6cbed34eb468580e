//! What an agent lets the user choose besides its mode: the model, the effort, and its own options.

use agent_client_protocol::v1::schema::{SessionConfigOption, SessionConfigOptionCategory};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use ts_rs::TS;

use super::Offer;
use super::fault::Fault;
use super::modes::{is_mode, offers_of};
use super::wire::Peer;

/// The id of a model that is listed and set apart from the configuration options.
const MODEL_APART: &str = "session/set_model";

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Choice {
    pub id: String,
    pub name: String,
    pub kind: ChoiceKind,
    pub offered: Vec<Offer>,
    pub current: String,
}

/// In the order in which they are set, because the efforts on offer follow the model.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum ChoiceKind {
    Model,
    Effort,
    Other,
}

impl Choice {
    /// From the reply that opens a session.
    pub(super) fn read(reply: &Value) -> Vec<Self> {
        let mut choices = Self::from_options(&options_in(reply));
        let models = &reply["models"];
        if let (Some(listed), Some(current)) =
            (models["availableModels"].as_array(), models["currentModelId"].as_str())
            && choices.iter().all(|it| it.kind != ChoiceKind::Model)
        {
            let offered = listed.iter().filter_map(|it| Offer::read(it, "modelId", "name"));
            let (id, kind) = (MODEL_APART.to_owned(), ChoiceKind::Model);
            let (name, offered, current) = (String::new(), offered.collect(), current.to_owned());
            choices.insert(0, Self { id, name, kind, offered, current });
        }
        choices
    }

    /// After the agent has listed its options anew.
    pub(crate) fn renewed(before: &[Self], options: &[SessionConfigOption]) -> Vec<Self> {
        let apart = before.iter().filter(|it| it.id == MODEL_APART).cloned();
        apart.chain(Self::from_options(options)).collect()
    }

    fn from_options(options: &[SessionConfigOption]) -> Vec<Self> {
        let read = |option: &SessionConfigOption| {
            let (offered, current) = offers_of(option)?;
            let kind = match option.category {
                Some(SessionConfigOptionCategory::Model) => ChoiceKind::Model,
                Some(SessionConfigOptionCategory::ThoughtLevel) => ChoiceKind::Effort,
                _ => ChoiceKind::Other,
            };
            Some(Self {
                id: option.id.to_string(),
                name: option.name.clone(),
                kind,
                offered,
                current,
            })
        };
        let mut choices: Vec<_> =
            options.iter().filter(|it| !is_mode(it)).filter_map(read).collect();
        choices.sort_by_key(|choice| choice.kind);
        choices
    }

    pub fn name_of(&self, value: &str) -> String {
        self.offered.iter().find(|offer| offer.id == value).map_or(value, |it| &it.name).to_owned()
    }

    pub fn offers(&self, value: &str) -> bool {
        self.offered.iter().any(|offer| offer.id == value)
    }
}

/// Without those that can't be read.
pub(super) fn options_in(reply: &Value) -> Vec<SessionConfigOption> {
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
            return Ok(Choice::renewed(&choices, &options));
        }
        for choice in choices.iter_mut().filter(|choice| choice.id == id) {
            choice.current = value.to_owned();
        }
        Ok(choices)
    }
}
