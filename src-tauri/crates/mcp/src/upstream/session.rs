//! Agrees on a version of MCP with a server, and makes requests as that version wants them.

use std::collections::HashSet;

use serde_json::{Map, Value, json};
use sightline_locale::Phrase;
use sightline_model::Error;

use super::client_role::Caller;
use super::connection::ServerConnection;
use crate::outcome::{CallError, CallOutcome};
use crate::rpc::{self, HANDSHAKE_VERSIONS, STATELESS_VERSION};
use crate::tool::ServerTool;

const MAX_PAGES: usize = 100;
/// How often a server may ask for input before it answers one request.
const MAX_INPUT_ROUNDS: usize = 16;
/// The start of the keys in `_meta` that describe one hop, and so are not passed on.
const PROTOCOL_META: &str = "io.modelcontextprotocol/";

pub struct ServerSession {
    connection: ServerConnection,
    is_stateless: bool,
    /// The server's capabilities, its `serverInfo` and its instructions, as `initialize` gives them.
    description: Value,
}

impl ServerSession {
    /// Makes the handshake of the versions up to 2025.
    pub async fn initialize(connection: ServerConnection) -> Result<Self, CallError> {
        let params = json!({
            "protocolVersion": HANDSHAKE_VERSIONS[0],
            "capabilities": connection.role().capabilities(),
            "clientInfo": client_info(),
        });
        let description = connection.request("initialize", params, None).await?;
        connection.notify("notifications/initialized");
        let is_stateless = description["protocolVersion"] == STATELESS_VERSION;
        Ok(Self { connection, is_stateless, description })
    }

    /// Asks a server that has no handshake what it offers.
    pub async fn discover(connection: ServerConnection) -> Result<Self, CallError> {
        let mut session = Self { connection, is_stateless: true, description: Value::Null };
        let mut description = session.request("server/discover", Value::Null, None).await?;
        let versions = &description["supportedVersions"];
        if !versions.as_array().into_iter().flatten().any(|it| it == STATELESS_VERSION) {
            let cause = Phrase::new("cause-server-version").with("versions", versions.to_string());
            return Err(session.failure(cause));
        }
        description["serverInfo"] =
            description["_meta"][format!("{PROTOCOL_META}serverInfo")].clone();
        session.description = description;
        Ok(session)
    }

    pub fn connection(&self) -> &ServerConnection {
        &self.connection
    }

    pub fn is_stateless(&self) -> bool {
        self.is_stateless
    }

    pub fn description(&self) -> &Value {
        &self.description
    }

    pub fn offers(&self, capability: &str) -> bool {
        !self.description["capabilities"][capability].is_null()
    }

    /// Makes a request. Dropping the future cancels it.
    pub async fn request(
        &self,
        method: &str,
        params: Value,
        caller: Option<&Caller>,
    ) -> CallOutcome {
        let mut params = self.with_own_meta(params, caller.is_some());
        if !self.is_stateless {
            return self.connection.request(method, params, caller).await;
        }
        // A server without a session asks its questions in a result, and wants the request again.
        for _ in 0..MAX_INPUT_ROUNDS {
            let mut result = self.connection.request(method, params.clone(), caller).await?;
            if result["resultType"] != "input_required" {
                return Ok(result);
            }
            let mut answers = Map::new();
            for (key, asked) in result["inputRequests"].as_object().into_iter().flatten() {
                let method = asked["method"].as_str().unwrap_or_default();
                let callers = Vec::from_iter(caller.cloned());
                let answer =
                    self.connection.role().answer(method, asked["params"].clone(), &callers);
                answers.insert(key.clone(), answer.await.map_err(CallError::Rejected)?);
            }
            params["inputResponses"] = answers.into();
            params["requestState"] = rpc::take(&mut result, "requestState");
            if let Some(params) = params.as_object_mut() {
                params.retain(|key, value| key != "requestState" || !value.is_null());
            }
        }
        Err(CallError::Rejected(rpc::error(
            rpc::INTERNAL_ERROR,
            "The server kept asking for input.",
        )))
    }

    /// Reads every page of the server's tools. Of two with one name, the first counts.
    pub async fn list_tools(&self, is_own: bool) -> Result<Vec<ServerTool>, CallError> {
        let mut tools = Vec::new();
        if !self.offers("tools") {
            return Ok(tools);
        }
        let server = self.connection.role().server();
        let mut names = HashSet::new();
        let mut params = Value::Null;
        for _ in 0..MAX_PAGES {
            let mut page = self.request("tools/list", params, None).await?;
            if let Value::Array(listed) = rpc::take(&mut page, "tools") {
                let read = listed.into_iter().filter_map(|it| ServerTool::read(server, is_own, it));
                tools.extend(read.filter(|tool| names.insert(tool.name.clone())));
            }
            match page["nextCursor"].as_str() {
                None | Some("") => return Ok(tools),
                Some(cursor) => params = json!({ "cursor": cursor }),
            }
        }
        let cause = Phrase::new("cause-server-pages").with("pages", MAX_PAGES.to_string());
        Err(self.failure(cause))
    }

    /// Replaces what an agent has put in `_meta` about its own connection with what holds for ours.
    fn with_own_meta(&self, params: Value, wants_log: bool) -> Value {
        let mut params = rpc::into_object(params);
        let mut meta = params["_meta"].as_object().cloned().unwrap_or_default();
        meta.retain(|key, _| key != "progressToken" && !key.starts_with(PROTOCOL_META));
        if self.is_stateless {
            let mut add = |key, value| meta.insert(format!("{PROTOCOL_META}{key}"), value);
            add("protocolVersion", STATELESS_VERSION.into());
            add("clientInfo", client_info());
            add("clientCapabilities", self.connection.role().capabilities());
            // Each shim passes on only the levels that its agent has asked for.
            if wants_log && self.offers("logging") {
                add("logLevel", "debug".into());
            }
        }
        if !meta.is_empty() {
            params["_meta"] = meta.into();
        } else if let Some(params) = params.as_object_mut() {
            params.remove("_meta");
        }
        params
    }

    fn failure(&self, cause: Phrase) -> CallError {
        let server = self.connection.role().server().to_owned();
        CallError::Failed(Error::ServerFailed { server, cause: cause.into() })
    }
}

fn client_info() -> Value {
    json!({ "name": "sightline", "version": env!("CARGO_PKG_VERSION") })
}
