//! Tells which of the gateway's tools an agent means, however that agent names them.
//!
//! Only `is_certainly_for` may spare a request its card. `resembles` finds a call's row.

use agent_client_protocol::v1::schema::{self as acp, ToolCallUpdate};
use serde_json::{Value, json};
use sightline_mcp::ServerTool;
use sightline_model::{ToolCall, ToolKind};

use crate::catalogue::mcp::ToolNaming;
use crate::messages::tool_update::tool_name_in;

/// A server's or a tool's name with only the characters that providers accept.
pub(super) fn sanitised(name: &str) -> String {
    name.replace(|c: char| !c.is_ascii_alphanumeric() && c != '-', "_")
}

/// Whether a request for permission can only be for `tool`. `own_servers` are the names of the MCP
/// servers in the agent's own settings.
pub(super) fn is_certainly_for(
    request: &ToolCallUpdate,
    tool: &ServerTool,
    naming: &ToolNaming,
    own_servers: &[String],
) -> bool {
    let spell =
        |part: &str| if naming.keeps_characters { part.to_owned() } else { sanitised(part) };
    let start_of = |server: &str| format!("{}{}{}", naming.prefix, spell(server), naming.separator);
    let Some(name) = reported_name(request, naming) else { return false };
    if name != start_of(&tool.server) + &spell(&tool.name) {
        return false;
    }
    let meta = json!(request.meta);
    let names_server =
        |pointer: &String| meta.pointer(pointer).is_some_and(|it| *it == tool.server);
    naming.server_pointer.as_ref().is_none_or(names_server)
        && naming.given_marker.as_ref().is_none_or(|marker| marker.is_in(&meta))
        && !own_servers.iter().any(|server| name.starts_with(&start_of(server)))
}

fn reported_name(request: &ToolCallUpdate, naming: &ToolNaming) -> Option<String> {
    let fields = &request.fields;
    if !naming.in_title {
        return request.meta.as_ref().and_then(tool_name_in);
    }
    // The model can choose the title of any other request, but each of those has arguments.
    let has_arguments = fields.raw_input.as_ref().is_some_and(|input| *input != json!({}));
    fields.title.clone().filter(|_| fields.kind == Some(acp::ToolKind::Other) && !has_arguments)
}

/// The arguments that a row shows, or `None` if it shows none. Codex wraps them with the names of
/// the server and the tool.
pub fn shown_arguments(row: &ToolCall) -> Option<Value> {
    let mut input = input_of(row);
    let arguments = if wrapped_name(&input).is_some() { input["arguments"].take() } else { input };
    Some(arguments).filter(|arguments| !arguments.is_null())
}

fn input_of(row: &ToolCall) -> Value {
    row.input.as_ref().and_then(|json| serde_json::from_str(json).ok()).unwrap_or_default()
}

fn wrapped_name(input: &Value) -> Option<String> {
    input.get("arguments")?;
    Some(format!("{}/{}", input["server"].as_str()?, input["tool"].as_str()?))
}

/// Whether a row looks like a call of `tool`. With `arguments`, those can stand in for a name that
/// the agent has changed or left out.
pub fn resembles(row: &ToolCall, tool: &ServerTool, arguments: Option<&Value>) -> bool {
    let letters = |text: &str| text.replace(|c: char| !c.is_alphanumeric(), "").to_lowercase();
    let bare = letters(&tool.name);
    let server = letters(&tool.server);
    let full = format!("{server}{bare}");
    let is_full = |label: &str| label == full || label.strip_prefix("mcp") == Some(&full);
    let shown = || shown_arguments(row).unwrap_or(json!({}));
    let has_same_arguments = || arguments.is_some_and(|arguments| *arguments == shown());

    if let Some(name) = row.name.clone().or_else(|| wrapped_name(&input_of(row))) {
        let name = letters(&name);
        // A long or odd name is cut, and gets a hash.
        return is_full(&name) || name.starts_with(&format!("mcp{server}")) && has_same_arguments();
    }
    let title = letters(row.title.split('(').next().unwrap_or_default());
    match row.kind {
        ToolKind::Other => {
            is_full(&title) || title == bare || row.input.is_some() && has_same_arguments()
        }
        // A command's title is the command.
        ToolKind::Execute => is_full(&title) && row.input.is_some() && has_same_arguments(),
        _ => is_full(&title),
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;
    use crate::catalogue::quirks_of;
    use crate::messages::tool_update::merge_tool_update;

    fn tool(server: &str, name: &str) -> ServerTool {
        ServerTool {
            server: server.to_owned(),
            name: name.to_owned(),
            description: String::new(),
            effect: None,
            repeatable: false,
            is_own: false,
            definition: Value::Null,
        }
    }

    fn update(mut fields: Value) -> ToolCallUpdate {
        fields["toolCallId"] = "1".into();
        serde_json::from_value(fields).unwrap()
    }

    #[test]
    fn only_a_request_that_can_mean_nothing_else_is_certain() {
        let claude = |server: &str, source: &str| {
            let server = json!({ "name": server, "source": source });
            let name = "mcp__my_shop__put_order";
            json!({ "_meta": { "claudeCode": { "toolName": name, "mcpServer": server } } })
        };
        let gemini = |server: &str| {
            let names = json!({ "server_name": server, "tool_name": "put.order" });
            json!({ "_meta": { "gemini-cli": { "mcp": names } } })
        };
        let opencode = |kind: &str, input: Value| json!({ "title": "my_shop_put_order", "kind": kind, "rawInput": input });
        let qwen = json!({ "_meta": { "toolName": "mcp__my_shop__put_order" } });
        let titled = |title: &str| json!({ "title": title, "kind": "other" });
        let cases = [
            ("claude", claude("my_shop", "dynamic"), "", true),
            ("claude", claude("my_shop", "project"), "", false),
            ("claude", claude("my.shop", "dynamic"), "", false),
            ("claude", titled("mcp__my_shop__put_order"), "", false),
            ("gemini", gemini("my_shop"), "", true),
            ("gemini", gemini("my.shop"), "", false),
            ("gemini", titled("my_shop/put.order"), "", false),
            ("opencode", opencode("other", json!({})), "mine", true),
            ("opencode", opencode("other", json!({})), "my", false),
            ("opencode", opencode("other", json!({})), "my.shop", false),
            ("opencode", opencode("other", json!({ "parentDir": "/etc" })), "", false),
            ("opencode", opencode("execute", json!({})), "", false),
            ("qwen", qwen.clone(), "my", true),
            ("qwen", qwen, "my_shop", false),
        ];
        for (agent, request, own_server, expected) in cases {
            let naming = quirks_of(agent).mcp.naming.as_ref().unwrap();
            let own = Vec::from_iter(Some(own_server.to_owned()).filter(|it| !it.is_empty()));
            let is_for = |name| {
                is_certainly_for(&update(request.clone()), &tool("my_shop", name), naming, &own)
            };
            assert_eq!(is_for("put.order"), expected, "{agent}: {request}");
            assert!(!is_for("put"), "{agent}: {request}");
        }
    }

    #[test]
    fn a_row_is_found_in_every_agents_spelling_and_no_command_is_taken_for_it() {
        let arguments = json!({ "id": 1 });
        let wrapped = |name| json!({ "server": "shop", "tool": name, "arguments": arguments });
        let cases = [
            (json!({ "name": "mcp__shop__echo" }), true),
            (
                json!({ "kind": "execute", "title": "shop: echo", "rawInput": wrapped("echo") }),
                true,
            ),
            (json!({ "title": "echo(id: 1)" }), true),
            (json!({ "title": "shop_echo" }), true),
            (json!({ "name": "mcp__shop__ec_10q08hq", "rawInput": arguments }), true),
            (json!({ "title": "A tool", "rawInput": arguments }), true),
            (json!({ "title": "A tool" }), false),
            (json!({ "name": "mcp__shop__echo_all" }), false),
            (json!({ "name": "mcp__mine__echo", "rawInput": arguments }), false),
            (json!({ "kind": "execute", "rawInput": wrapped("other") }), false),
            (json!({ "kind": "execute", "title": "echo" }), false),
            (json!({ "kind": "execute", "title": "shop echo" }), false),
        ];
        for (fields, expected) in cases {
            let mut row = ToolCall::default();
            merge_tool_update(&mut row, update(fields.clone()), Path::new(""));
            let found = resembles(&row, &tool("shop", "echo"), Some(&arguments));
            assert_eq!(found, expected, "{fields}");
        }
    }
}
