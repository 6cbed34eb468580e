//! How a request to a server ended, and whether another attempt may succeed.

use std::fmt;

use serde_json::Value;
use sightline_model::Error;

use crate::rpc::INTERNAL_ERROR;

/// The codes that the SDKs use for a timeout and for a lost connection, and JSON-RPC's for an
/// internal error.
const TRANSIENT_CODES: [i64; 3] = [-32001, -32000, INTERNAL_ERROR];
/// Words that mark an error as transient. MCP itself has no such mark.
const TRANSIENT_WORDS: [&str; 15] = [
    "429",
    "502",
    "503",
    "504",
    "timeout",
    "timed out",
    "temporar",
    "transient",
    "unavailable",
    "try again",
    "rate limit",
    "too many requests",
    "econn",
    "connection re",
    "connection closed",
];

/// The server's result, in which a tool may report an error of its own, or why there is none.
pub type CallOutcome = Result<Value, CallError>;

#[derive(Debug, Clone)]
pub enum CallError {
    /// The JSON-RPC error with which the server answered.
    Rejected(Value),
    /// The server gave no answer that can be used.
    Failed(Error),
    /// The server no longer knows the session, and didn't run the request.
    SessionExpired,
    Cancelled,
}

/// Words the error for the model.
impl fmt::Display for CallError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rejected(error) => {
                let message = error["message"].as_str().unwrap_or_default();
                write!(out, "MCP error {}: {message}", error["code"])
            }
            Self::Failed(error) => error.fmt(out),
            Self::SessionExpired => out.write_str("The server has ended the session."),
            Self::Cancelled => out.write_str("The call was ended."),
        }
    }
}

/// Returns the texts in a tool's result.
pub(crate) fn result_text(result: &Value) -> String {
    let blocks = result["content"].as_array().into_iter().flatten();
    blocks.filter_map(|block| block["text"].as_str()).collect::<Vec<_>>().join("\n")
}

/// Returns the text of the outcome's error, if it has one that may pass.
pub fn transient_error(outcome: &CallOutcome) -> Option<String> {
    let error = match outcome {
        Ok(result) if result["isError"] == true => {
            return Some(result_text(result)).filter(|text| sounds_transient(text));
        }
        Ok(_) => return None,
        Err(error) => error,
    };
    let text = error.to_string();
    let is_transient = match error {
        CallError::Rejected(error) => {
            TRANSIENT_CODES.iter().any(|code| error["code"] == *code) || sounds_transient(&text)
        }
        CallError::Failed(error) => matches!(
            error,
            Error::ServerFailed { .. }
                | Error::ServerStopped { .. }
                | Error::ServerRefreshFailed { .. }
        ),
        CallError::SessionExpired => true,
        CallError::Cancelled => false,
    };
    is_transient.then_some(text)
}

fn sounds_transient(text: &str) -> bool {
    let text = text.to_lowercase();
    let stands_alone = |(at, found): (usize, &str)| {
        let is_digit = |c: char| c.is_ascii_digit();
        !(text[..at].ends_with(is_digit) || text[at + found.len()..].starts_with(is_digit))
    };
    TRANSIENT_WORDS.iter().any(|words| text.match_indices(words).any(stands_alone))
}
