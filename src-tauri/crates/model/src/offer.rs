//! What an agent offers the user to choose from.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// One of several things to choose from: a mode, a model, an answer.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Offer {
    pub id: String,
    pub name: String,
    pub description: Option<String>,
}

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

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Listed {
    /// The agent's.
    pub id: String,
    pub title: Option<String>,
    /// Milliseconds since 1970.
    pub updated: Option<i64>,
}

impl Choice {
    pub fn name_of(&self, value: &str) -> String {
        self.offered.iter().find(|offer| offer.id == value).map_or(value, |it| &it.name).to_owned()
    }

    pub fn offers(&self, value: &str) -> bool {
        self.offered.iter().any(|offer| offer.id == value)
    }
}
