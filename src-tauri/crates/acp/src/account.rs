//! Who an agent is signed in as, and the ways in which it can be.

use std::collections::BTreeMap;

use agent_client_protocol::v1::schema::AuthMethod;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use sightline_model::Offer;
use ts_rs::TS;

use crate::catalogue::Agent;
use crate::modes::read_offer;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct Account {
    pub signed_in: bool,
    /// The plan, the address and so on, as far as the agent says.
    pub details: Vec<String>,
    pub by_key: bool,
}

impl Account {
    pub(crate) fn unnamed(signed_in: bool) -> Self {
        Self { signed_in, details: Vec::new(), by_key: false }
    }

    pub(crate) fn read(status: &Value) -> Option<Self> {
        let kind = status["kind"].as_str()?;
        let account = &status["account"];
        let details =
            [&status["label"], &status["detail"], &account["email"], &account["organization"]];
        let details = details.into_iter().filter_map(Value::as_str).filter(|_| kind != "none");
        Some(Self {
            signed_in: kind != "none",
            details: details.map(str::to_owned).collect(),
            by_key: kind == "api_key",
        })
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct Method {
    pub offer: Offer,
    /// The user gives an API key, which the agent keeps.
    pub takes_key: bool,
    pub terminal: Option<TerminalMethod>,
}

/// The agent's command is run with these.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct TerminalMethod {
    pub args: Vec<String>,
    #[serde(skip_serializing)]
    #[ts(skip)]
    pub env: BTreeMap<String, String>,
}

impl Method {
    pub(crate) fn read(method: &AuthMethod, agent: &Agent) -> Option<Self> {
        let method = json!(method);
        let offer = read_offer(&method, "id", "name")?;
        let terminal = if let Some(args) = agent.habits.terminal_methods.get(&offer.id) {
            Some(TerminalMethod { args: args.clone(), ..TerminalMethod::default() })
        } else if method["type"] == "terminal" {
            // ACP adds these to the agent's own arguments.
            let more = TerminalMethod::deserialize(&method).ok()?;
            Some(TerminalMethod { args: [agent.args.clone(), more.args].concat(), ..more })
        } else if method["_meta"]["type"] == "terminal" {
            TerminalMethod::deserialize(&method["_meta"]).ok()
        } else {
            None
        };
        let takes_key = agent.habits.key_method.as_ref().is_some_and(|it| it.id == offer.id);
        Some(Self { offer, takes_key, terminal })
    }
}
