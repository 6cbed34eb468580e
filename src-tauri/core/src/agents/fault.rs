//! Why a request to an agent failed.

use agent_client_protocol::{ErrorCode, is_incoming_transport_closed};

use crate::Error;

pub(super) enum Fault {
    /// The agent's stdout ended. Its exit status says more than the request can.
    Closed,
    Reported(Error),
}

impl Fault {
    pub fn of(agent: &str, error: &agent_client_protocol::Error) -> Self {
        if is_incoming_transport_closed(error) {
            return Self::Closed;
        }
        // The message is often just "Internal error", with the reason in the data.
        let detail = error.data.as_ref().map(|data| {
            let text = ["details", "message"].iter().find_map(|key| data[key].as_str());
            text.or(data.as_str()).map_or_else(|| data.to_string(), str::to_owned)
        });
        let cause = match detail.filter(|detail| !error.message.contains(detail)) {
            Some(detail) => format!("{}: {detail}", error.message),
            None => error.message.clone(),
        };
        let agent = agent.to_owned();
        Self::Reported(if error.code == ErrorCode::AUTH_REQUIRED {
            Error::AgentSignedOut { agent, cause }
        } else {
            Error::AgentRefused { agent, cause }
        })
    }
}
