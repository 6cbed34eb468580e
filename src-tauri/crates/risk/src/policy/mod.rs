//! A project's own environments and rules, from `.sightline/project.toml`.

mod acceptance;
mod matching;
mod reader;

use std::collections::BTreeMap;

pub use acceptance::Loosening;
pub use reader::{Cause, Mistake};
use serde::{Deserialize, Serialize};

use crate::{Level, Tier};

const BUILT_IN: [(&str, Tier); 3] =
    [("dev", Tier::Dev), ("staging", Tier::Staging), ("prod", Tier::Prod)];

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Environment {
    /// In lower case.
    pub id: String,
    pub tier: Tier,
    pub targets: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rule {
    /// The file's `match`.
    pub pattern: String,
    /// Without one, the rule only asks for a role or offers alternatives.
    pub risk: Option<Level>,
    pub tiers: Vec<Tier>,
    /// In lower case.
    pub role: Option<String>,
    pub alternatives: Vec<Alternative>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Alternative {
    pub action: String,
    pub prompt: String,
}

/// A rule or a target, which can always raise a rating.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Held<T> {
    item: T,
    may_lower: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Target {
    pattern: String,
    tier: Tier,
}

/// A parsed file is trusted in full. Rate with the result of [`Policy::in_force`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Policy {
    environments: Vec<Environment>,
    targets: Vec<Held<Target>>,
    rules: Vec<Held<Rule>>,
    affinity: BTreeMap<String, Vec<String>>,
}

impl Default for Policy {
    fn default() -> Self {
        let built_in =
            BUILT_IN.map(|(id, tier)| Environment { id: id.to_owned(), tier, targets: Vec::new() });
        Self {
            environments: built_in.to_vec(),
            targets: Vec::new(),
            rules: Vec::new(),
            affinity: BTreeMap::new(),
        }
    }
}

impl Policy {
    /// Reads the file's bytes, and stops at the first mistake.
    pub fn parse(bytes: &[u8]) -> Result<Self, Mistake> {
        reader::read(bytes)
    }

    /// An id that is declared nowhere counts as production.
    pub fn tier_of(&self, id: &str) -> Tier {
        let id = id.trim().to_lowercase();
        self.environments.iter().find(|known| known.id == id).map_or(Tier::Prod, |known| known.tier)
    }

    /// dev, staging and prod, and then the declared ones in the file's order.
    pub fn environments(&self) -> &[Environment] {
        &self.environments
    }

    /// The tools offered for a type of object. `None` when the file has no entry for it.
    pub fn affinity(&self, object_type: &str) -> Option<&[String]> {
        self.affinity.get(&object_type.trim().to_lowercase()).map(Vec::as_slice)
    }
}
