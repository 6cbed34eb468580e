//! The plain data that a policy is made of. An accepted policy is stored as JSON, so the names of
//! these fields are fixed.

use serde::{Deserialize, Serialize};

use crate::levels::{Level, Tier};

/// The environments that every project has, each of which is named for its tier.
pub const BUILT_IN_ENVIRONMENTS: [(&str, Tier); 3] =
    [("dev", Tier::Dev), ("staging", Tier::Staging), ("prod", Tier::Prod)];

/// A deployment environment, such as `staging` or `live`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ProjectEnvironment {
    /// The environment's name, in lower case.
    pub id: String,
    pub tier: Tier,
    /// Globs for the hosts, clusters and other names by which a command aims at the environment.
    pub targets: Vec<String>,
}

/// A project's rule for the commands or tools that match a pattern.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rule {
    /// The value of the rule's `match` key.
    pub pattern: String,
    /// The level that the rule gives. A rule without one only requires a role or offers
    /// alternatives.
    pub risk: Option<Level>,
    /// The tiers in which the rule applies.
    pub tiers: Vec<Tier>,
    /// The role that the user needs in order to allow a match, in lower case.
    pub role: Option<String>,
    pub alternatives: Vec<Alternative>,
}

/// Something else that a card offers to ask of the agent, such as a dry run.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Alternative {
    pub action: String,
    pub prompt: String,
}

/// One target of an environment, with that environment's tier.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct EnvironmentTarget {
    pub pattern: String,
    pub tier: Tier,
}

/// One value of a project's `[sandbox]` section.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum SandboxRule {
    Enabled(bool),
    Host(String),
    Writable(String),
    Hidden(String),
    Visible(String),
}

impl SandboxRule {
    pub fn tightens(&self) -> bool {
        matches!(self, Self::Enabled(true) | Self::Hidden(_))
    }
}

/// A rule or a target, which can always raise a rating.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PolicyEntry<T> {
    pub item: T,
    /// Whether the user has accepted the item, so that it may also lower a rating.
    pub may_lower: bool,
}

/// The environments of a project that declares none.
pub fn built_in_environments() -> Vec<ProjectEnvironment> {
    let to_environment = |(id, tier): (&str, Tier)| ProjectEnvironment {
        id: id.to_owned(),
        tier,
        targets: Vec::new(),
    };
    BUILT_IN_ENVIRONMENTS.map(to_environment).to_vec()
}
