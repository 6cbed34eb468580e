//! Why a request to an agent failed.

use agent_client_protocol::{ErrorCode, is_incoming_transport_closed};
use serde::Deserialize;
use sightline_agent::Failure;
use sightline_model::Error;

use crate::catalogue::CATALOGUE;

pub(crate) enum Fault {
    /// The agent's stdout ended. Its exit status says more than the request can.
    Closed,
    Reported(Error),
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self::Reported(error)
    }
}

impl Fault {
    pub fn of(agent: &str, error: &agent_client_protocol::Error) -> Self {
        if is_incoming_transport_closed(error) {
            return Self::Closed;
        }
        // The message is often just "Internal error", with the reason in the data.
        let data = error.data.clone().unwrap_or_default();
        if let Ok(failure) = Failure::deserialize(&data["sightline"]) {
            return Self::Reported(failure.into());
        }
        let detail = ["details", "message"].iter().find_map(|key| data[key].as_str());
        let bare = !error.message.contains(':') && !data.is_null();
        let detail = detail.or(data.as_str()).map(str::to_owned);
        let cause = match detail.or_else(|| bare.then(|| data.to_string())) {
            Some(detail) if !error.message.contains(&detail) => {
                format!("{}: {detail}", error.message)
            }
            _ => error.message.clone(),
        };
        Self::Reported(if error.code == ErrorCode::AUTH_REQUIRED {
            Error::AgentSignedOut { agent: agent.to_owned(), cause: cause.into() }
        } else {
            // Some agents pass the model's HTTP status on as their code.
            classified(agent, cause, &format!("{} {data}", i32::from(error.code)))
        })
    }
}

/// Tells a usage limit, an expired login and being offline apart, by the agent's words.
pub fn classified(agent: &str, cause: String, hints: &str) -> Error {
    let (failures, agent, all) = (&CATALOGUE.failures, agent.into(), format!("{cause} {hints}"));
    if failures.limit.0.is_match(&all) {
        match failures.reset.0.captures(&cause).map(|found| found[1].to_owned()) {
            Some(reset) => Error::AgentLimitedUntil { agent, reset, cause: cause.into() },
            None => Error::AgentLimited { agent, cause: cause.into() },
        }
    } else if failures.signed_out.0.is_match(&all) {
        Error::AgentSignedOut { agent, cause: cause.into() }
    } else if failures.offline.0.is_match(&all) {
        Error::AgentOffline { agent, cause: cause.into() }
    } else {
        Error::AgentRefused { agent, cause: cause.into() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use sightline_model::Problem;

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
            let problem = Problem::from(classified("A", words.into(), ""));
            assert_eq!(problem.args.get("reset"), Some(&reset.into()), "{words}");
        }
        let unknown = classified("A", "Rate limit exceeded. Try again later.".into(), "");
        assert_eq!(Problem::from(unknown).code, "agent-limited");
    }

    #[test]
    fn a_disk_quota_and_a_line_number_are_neither_a_limit_nor_a_login() {
        for words in ["EDQUOT: disk quota exceeded", "at run (cli.js:401:7)", "cli.js:429:1"] {
            assert_eq!(Problem::from(classified("A", words.into(), "")).code, "agent-refused");
        }
    }
}
