//! A thread's agent, and what that agent lets the user choose: its mode, its model and the like.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::composer::AcceptedAttachments;

/// The agent of a thread, with what it last offered and what the user chose from that.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct ThreadAgent {
    /// The agent's id, or `None` for the default agent.
    pub id: Option<String>,
    /// The mode that the user chose, or `None` for the mode that asks for permission.
    pub chosen_mode: Option<String>,
    /// The modes that the agent offered when it last started.
    pub modes: Vec<ChoiceOption>,
    /// The mode that the agent was left in after its last start.
    pub starting_mode: Option<String>,
    /// The attachments that the agent accepted at its last start.
    pub accepts: Option<AcceptedAttachments>,
    /// The agent's other settings, such as the model, as it last reported them.
    pub choices: Vec<Choice>,
    /// The values that the user chose, by the ids of `choices`.
    pub chosen: BTreeMap<String, String>,
    pub usage: Option<Usage>,
}

/// How full the model's context window is, and the cost, as the agent last reported them.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Usage {
    /// The number of tokens in the window.
    pub used: u64,
    /// The window's size in tokens.
    pub size: u64,
    /// The cost as an amount and the ISO code of its currency.
    pub cost: Option<(f64, String)>,
}

/// One of several things to choose from: a mode, a model or an answer.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct ChoiceOption {
    pub id: String,
    pub name: String,
    pub description: Option<String>,
}

/// A setting of the agent, with the values that it can take.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Choice {
    pub id: String,
    pub name: String,
    pub kind: ChoiceKind,
    pub offered: Vec<ChoiceOption>,
    pub current: String,
}

/// The kinds of setting, in the order in which they are set: the efforts on offer depend on the
/// model.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum ChoiceKind {
    Model,
    Effort,
    Other,
}

impl Choice {
    /// Returns the display name of a value, or the value itself if it is not on offer.
    pub fn name_of(&self, value: &str) -> String {
        let offer = self.offered.iter().find(|offer| offer.id == value);
        offer.map_or(value, |offer| &offer.name).to_owned()
    }

    pub fn offers(&self, value: &str) -> bool {
        self.offered.iter().any(|offer| offer.id == value)
    }
}
