//! The error of a request to an agent, and how an agent's own words are sorted into our errors.

use agent_client_protocol::{Error as RpcError, ErrorCode, is_incoming_transport_closed};
use serde::Deserialize;
use serde_json::Value;
use sightline_agent::BuiltInAgentError;
use sightline_model::Error;

use crate::catalogue::known::CATALOGUE;

pub(crate) enum RequestError {
    /// The agent's stdout ended. The agent's exit status says more than the request can.
    Closed,
    Failed(Error),
}

impl From<Error> for RequestError {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

impl RequestError {
    /// Reads the JSON-RPC error of the agent that is named `agent`.
    pub fn from_rpc(agent: &str, error: &RpcError) -> Self {
        if is_incoming_transport_closed(error) {
            return Self::Closed;
        }
        let data = error.data.clone().unwrap_or_default();
        if let Ok(built_in_error) = BuiltInAgentError::deserialize(&data["sightline"]) {
            return Self::Failed(built_in_error.into());
        }
        let cause = message_with_detail(&error.message, &data);
        Self::Failed(if error.code == ErrorCode::AUTH_REQUIRED {
            Error::AgentSignedOut { agent: agent.to_owned(), cause: cause.into() }
        } else {
            // Some agents pass the model's HTTP status on as their code.
            classify_error(agent, cause, &format!("{} {data}", i32::from(error.code)))
        })
    }
}

/// Adds the reason in an error's `data` to its message, which is often just "Internal error".
fn message_with_detail(message: &str, data: &Value) -> String {
    let text = data["details"].as_str().or(data["message"].as_str()).or(data.as_str());
    let detail = match text {
        Some(text) => text.to_owned(),
        // A message with a colon already gives a reason, which raw JSON would only obscure.
        None if data.is_null() || message.contains(':') => return message.to_owned(),
        None => data.to_string(),
    };
    if message.contains(&detail) { message.to_owned() } else { format!("{message}: {detail}") }
}

/// Tells a usage limit, an expired login and being offline apart, by the agent's words. The user is
/// shown `cause`, while `hints` is only searched.
pub fn classify_error(agent: &str, cause: String, hints: &str) -> Error {
    let patterns = &CATALOGUE.errors;
    let agent = agent.to_owned();
    let searched = format!("{cause} {hints}");
    if patterns.limit.0.is_match(&searched) {
        match patterns.reset.0.captures(&cause).map(|found| found[1].to_owned()) {
            Some(reset) => Error::AgentLimitedUntil { agent, reset, cause: cause.into() },
            None => Error::AgentLimited { agent, cause: cause.into() },
        }
    } else if patterns.signed_out.0.is_match(&searched) {
        Error::AgentSignedOut { agent, cause: cause.into() }
    } else if patterns.offline.0.is_match(&searched) {
        Error::AgentOffline { agent, cause: cause.into() }
    } else {
        Error::AgentRefused { agent, cause: cause.into() }
    }
}

#[cfg(test)]
mod tests {
    use sightline_model::ErrorInfo;

    use super::*;

    #[test]
    fn a_limits_end_is_taken_from_the_agents_words() {
        for (words, reset) in [
            (
                "You've hit your weekly limit · resets Oct 9, 3pm (Europe/Paris)",
                "Oct 9, 3pm (Europe/Paris)",
            ),
            ("Quota exceeded. Please retry in 34.5s.", "in 34.5s"),
            ("You've hit your session limit · resets 3pm", "3pm"),
            ("Usage limit. Upgrade, or try again at 12:23 PM.", "at 12:23 PM"),
            ("Your quota will reset after 2h3m4.5s. Wait.", "after 2h3m4.5s"),
            (
                "Usage limit reached. It will reset in 2 hours 5 minutes. Go on",
                "in 2 hours 5 minutes",
            ),
        ] {
            let error = ErrorInfo::from(classify_error("A", words.into(), ""));
            assert_eq!(error.args.get("reset"), Some(&reset.into()), "{words}");
        }
        let unknown = classify_error("A", "Rate limit exceeded. Try again later.".into(), "");
        assert_eq!(ErrorInfo::from(unknown).code, "agent-limited");
    }

    #[test]
    fn a_disk_quota_and_a_line_number_are_neither_a_limit_nor_a_login() {
        for words in ["EDQUOT: disk quota exceeded", "at run (cli.js:401:7)", "cli.js:429:1"] {
            assert_eq!(
                ErrorInfo::from(classify_error("A", words.into(), "")).code,
                "agent-refused"
            );
        }
    }
}
