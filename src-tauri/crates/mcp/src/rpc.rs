//! Builds the JSON-RPC messages of MCP, and names its versions.

use serde_json::{Value, json};

/// The versions that begin with `initialize`, newest first.
pub const HANDSHAKE_VERSIONS: [&str; 4] = ["2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05"];
/// The version that has no handshake, and in which each request describes its client.
pub const STATELESS_VERSION: &str = "2026-07-28";

pub const PARSE_ERROR: i64 = -32700;
pub const METHOD_NOT_FOUND: i64 = -32601;
pub const INVALID_PARAMS: i64 = -32602;
pub const INTERNAL_ERROR: i64 = -32603;

/// A request's result, or its error object.
pub type RpcReply = Result<Value, Value>;

pub fn request(id: u64, method: &str, params: Value) -> Value {
    let mut message = notification(method, params);
    message["id"] = id.into();
    message
}

pub fn notification(method: &str, params: Value) -> Value {
    let mut message = json!({ "jsonrpc": "2.0", "method": method });
    if !params.is_null() {
        message["params"] = params;
    }
    message
}

pub fn response(id: Value, reply: RpcReply) -> Value {
    let mut message = json!({ "jsonrpc": "2.0", "id": id });
    match reply {
        Ok(result) => message["result"] = result,
        Err(error) => message["error"] = error,
    }
    message
}

pub fn error(code: i64, message: impl ToString) -> Value {
    json!({ "code": code, "message": message.to_string() })
}

pub fn method_not_found() -> Value {
    error(METHOD_NOT_FOUND, "Method not found")
}

/// Returns the result of a tool call that has only a text.
pub fn text_result(text: &str, is_error: bool) -> Value {
    json!({ "content": [{ "type": "text", "text": text }], "isError": is_error })
}

/// Takes a member out of a value, which needn't be an object.
pub fn take(value: &mut Value, key: &str) -> Value {
    value.get_mut(key).map(Value::take).unwrap_or_default()
}

/// Returns the value if it is an object, and otherwise an empty one. Only an object can be given
/// members without a panic.
pub fn into_object(value: Value) -> Value {
    if value.is_object() { value } else { json!({}) }
}
