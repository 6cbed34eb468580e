//! Who is signed in to an agent, and the ways to sign in that it offers.

use std::collections::BTreeMap;

use agent_client_protocol::v1::schema::AuthMethod;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use sightline_model::ChoiceOption;
use ts_rs::TS;

use crate::catalogue::definition::AgentDefinition;
use crate::messages::config_options::read_offer;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct Account {
    pub signed_in: bool,
    /// The subscription, the email address and so on, as far as the agent says.
    pub details: Vec<String>,
    /// The agent uses an API key, and no subscription.
    pub by_key: bool,
}

impl Account {
    pub(crate) fn without_details(signed_in: bool) -> Self {
        Self { signed_in, details: Vec::new(), by_key: false }
    }

    /// Reads the `authStatus` that some agents send as an extension of ACP.
    pub(crate) fn read(status: &Value) -> Option<Self> {
        let kind = status["kind"].as_str()?;
        if kind == "none" {
            return Some(Self::without_details(false));
        }
        let account = &status["account"];
        let details =
            [&status["label"], &status["detail"], &account["email"], &account["organization"]];
        let details = details.into_iter().filter_map(Value::as_str);
        Some(Self {
            signed_in: true,
            details: details.map(str::to_owned).collect(),
            by_key: kind == "api_key",
        })
    }
}

/// A way to sign in to an agent.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct Method {
    pub offer: ChoiceOption,
    /// The user gives an API key, which the agent keeps.
    pub takes_key: bool,
    /// Set if the user signs in in a terminal.
    pub terminal: Option<TerminalMethod>,
}

/// The arguments and variables with which the agent's command signs in in a terminal.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct TerminalMethod {
    pub args: Vec<String>,
    #[serde(skip_serializing)]
    #[ts(skip)]
    pub env: BTreeMap<String, String>,
}

impl Method {
    pub(crate) fn read(method: &AuthMethod, agent: &AgentDefinition) -> Option<Self> {
        let method = serde_json::to_value(method).ok()?;
        let offer = read_offer(&method, "id", "name")?;
        let terminal = if let Some(args) = agent.quirks.terminal_methods.get(&offer.id) {
            Some(TerminalMethod { args: args.clone(), ..TerminalMethod::default() })
        } else if method["type"] == "terminal" {
            // ACP says that the method's arguments follow the agent's own.
            let terminal = TerminalMethod::deserialize(&method).ok()?;
            Some(TerminalMethod { args: [agent.args.clone(), terminal.args].concat(), ..terminal })
        } else if method["_meta"]["type"] == "terminal" {
            TerminalMethod::deserialize(&method["_meta"]).ok()
        } else {
            None
        };
        let takes_key = agent.quirks.key_method.as_ref().is_some_and(|it| it.id == offer.id);
        Some(Self { offer, takes_key, terminal })
    }
}
