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

#[cfg(test)]
mod tests {
    use std::borrow::Cow;
    use std::sync::Arc;

    use rmcp::model::{
        CallToolRequestParams, CallToolResponse, InputRequiredResult, ProtocolVersion,
        ServerCapabilities, ServerConfig, SubscriptionFilter,
    };
    use rmcp::service::{RequestContext, SubscriptionContext};
    use rmcp::{ErrorData, RoleServer, ServerHandler, serve_server};
    use serde_json::from_value;

    use super::*;
    use crate::lines::{JsonLine, JsonLineReader, write_lines};
    use crate::upstream::client_role::ClientRole;
    use crate::upstream::signals::ServerSignals;
    use crate::upstream::subscriptions::ResourceSubscriptions;
    use crate::upstream::wire::{Wire, WireEvent};

    /// A server of the official SDK's that has only the version without a handshake. Its tool asks
    /// for the client's roots, and answers with them.
    struct StatelessServer;

    impl ServerHandler for StatelessServer {
        fn supported_protocol_versions(&self) -> Cow<'static, [ProtocolVersion]> {
            vec![ProtocolVersion::V_2026_07_28].into()
        }

        fn get_info(&self) -> ServerConfig {
            let capabilities =
                ServerCapabilities::builder().enable_tools().enable_tool_list_changed();
            ServerConfig::new(capabilities.build()).with_instructions("Ask first.")
        }

        async fn call_tool(
            &self,
            request: CallToolRequestParams,
            _: RequestContext<RoleServer>,
        ) -> Result<CallToolResponse, ErrorData> {
            let request = json!(request);
            if request["requestState"] != "asked" {
                let asked = from_value(json!({ "where": { "method": "roots/list" } })).unwrap();
                let result = InputRequiredResult::new(Some(asked), Some("asked".into()));
                return Ok(CallToolResponse::InputRequired(result));
            }
            let name = request["inputResponses"]["where"]["roots"][0]["name"].as_str().unwrap();
            Ok(CallToolResponse::Complete(from_value(rpc::text_result(name, false)).unwrap()))
        }

        fn accepted_subscription_filter(
            &self,
            wanted: &SubscriptionFilter,
        ) -> Option<SubscriptionFilter> {
            Some(wanted.clone())
        }

        async fn listen(&self, context: SubscriptionContext) -> Result<(), ErrorData> {
            context.sink().notify_tool_list_changed().await.unwrap();
            context.cancelled().await;
            Ok(())
        }
    }

    fn connect(signals: &Arc<ServerSignals>) -> ServerConnection {
        let (ours, theirs) = tokio::io::duplex(1 << 16);
        tokio::spawn(async {
            serve_server(StatelessServer, theirs).await.ok()?.waiting().await.ok()
        });
        let wire = Wire::spawn(|messages, events| async move {
            let (reader, mut writer) = tokio::io::split(ours);
            let mut lines = JsonLineReader::new(reader, 1 << 16);
            let read = async {
                while let Some(JsonLine::Message(message)) = lines.next().await {
                    let _ = events.send(WireEvent::Message { message, origin: None }).await;
                }
            };
            tokio::select! {
                () = read => {}
                _ = write_lines(messages, &mut writer) => {}
            }
        });
        let role = ClientRole::new("new", None, Some(&std::env::temp_dir().join("shop")));
        ServerConnection::new(wire, role.into(), Arc::default(), signals.clone())
    }

    #[tokio::test(start_paused = true)]
    async fn the_official_sdk_takes_our_requests_without_a_handshake() {
        let signals = Arc::default();
        let refusal = ServerSession::initialize(connect(&signals)).await.err();
        assert!(matches!(refusal, Some(CallError::Rejected(_))), "{refusal:?}");

        let session = ServerSession::discover(connect(&signals)).await.unwrap();
        assert_eq!(session.description()["instructions"], "Ask first.");
        assert!(session.description()["serverInfo"]["name"].is_string());
        assert_eq!(session.list_tools(false).await.unwrap(), []);
        let result = session.request("tools/call", json!({ "name": "any" }), None).await.unwrap();
        assert_eq!(result["content"][0]["text"], "shop");

        let subscriptions = ResourceSubscriptions::default();
        sightline_support::within(1, subscriptions.follow(&session)).await;
        assert_eq!(*signals.tool_changes.borrow(), 1);
    }
}
