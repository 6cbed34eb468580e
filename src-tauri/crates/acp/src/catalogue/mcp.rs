//! The catalogue's description of how an agent takes MCP servers, and names their tools.

use serde::Deserialize;
use serde_json::{Map, Value};

use crate::catalogue::meta_marker::MetaMarker;

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct McpQuirks {
    /// The key in the `_meta` of `tools/call` that holds the agent's id for the call.
    pub call_id_key: Option<String>,
    pub(crate) naming: Option<ToolNaming>,
    pub(crate) own_servers: Option<OwnServers>,
    pub(crate) settings: Option<ServerSettings>,
}

/// How a request for permission names a tool: the prefix, the server, the separator and the tool.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct ToolNaming {
    pub prefix: String,
    pub separator: String,
    /// The name keeps the characters that other agents replace with `_`.
    pub keeps_characters: bool,
    /// The name is the request's title, and not in its `_meta`.
    pub in_title: bool,
    /// A JSON pointer into the request's `_meta`, to the server's exact name.
    pub server_pointer: Option<String>,
    /// The marker which says that the server came with the session, and is none of the agent's own.
    pub given_marker: Option<MetaMarker>,
}

/// Where the user gives the agent MCP servers of its own.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct OwnServers {
    pub files: Vec<String>,
    /// The key of the table of servers in each file.
    pub key: String,
}

/// Settings in JSON through which the agent takes servers with more options than ACP has.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ServerSettings {
    pub place: SettingsPlace,
    /// The key of the table of servers.
    pub key: String,
    /// What each server's entry holds beside `command` and `args`.
    pub entry: Map<String, Value>,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum SettingsPlace {
    /// This variable holds the settings.
    Variable(String),
    /// This flag takes the path of a file with the settings.
    Flag(String),
}
