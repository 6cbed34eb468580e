//! Works out what a provider's error means, and whether trying again can help.

use std::time::{Duration, SystemTime};

use reqwest::header::HeaderMap;
use serde_json::Value;
use sightline_support::describe_with_sources;

use crate::error::BuiltInAgentError;

const CAUSE_BYTES: usize = 600;
/// Words by which providers say that a request doesn't fit the model's window.
const TOO_LONG: [&str; 8] = [
    "context_length_exceeded",
    "prompt is too long",
    "request_too_large",
    "context length",
    "context window",
    "context size",
    "context limit",
    "exceeds the maximum number of tokens",
];

/// The error of one request to a provider.
pub struct RequestError {
    pub error: BuiltInAgentError,
    /// Whether another attempt may succeed.
    pub is_transient: bool,
    /// How long the provider asks us to wait before the next attempt.
    pub wait: Option<Duration>,
}

impl From<BuiltInAgentError> for RequestError {
    fn from(error: BuiltInAgentError) -> Self {
        let is_transient = matches!(
            error,
            BuiltInAgentError::Offline { .. }
                | BuiltInAgentError::Unavailable { .. }
                | BuiltInAgentError::Cut { .. }
        );
        Self { error, is_transient, wait: None }
    }
}

impl RequestError {
    pub(super) fn from_genai(error: &genai::Error, model: &str) -> Self {
        match error {
            genai::Error::HttpError { status, body, headers, .. } => {
                Self::from_response(Some(status.as_u16()), headers, body, model)
            }
            genai::Error::ChatResponse { body, .. } => Self::from_stream(&body.to_string(), model),
            genai::Error::WebStream { error, .. } => {
                match (error.downcast_ref(), error.downcast_ref()) {
                    (Some(inner), _) => Self::from_genai(inner, model),
                    (_, Some(transport)) => Self::from_transport(transport),
                    _ => BuiltInAgentError::Cut { cause: describe_with_sources(&**error) }.into(),
                }
            }
            // genai also reports a failed response of OpenAI's as a parse error.
            genai::Error::StreamParse { serde_error, .. } if serde_error.is_data() => {
                Self::from_stream(&serde_error.to_string(), model)
            }
            genai::Error::StreamParse { serde_error, .. } => {
                BuiltInAgentError::Cut { cause: serde_error.to_string() }.into()
            }
            other => BuiltInAgentError::Rejected { cause: other.to_string() }.into(),
        }
    }

    pub(super) fn from_transport(error: &reqwest::Error) -> Self {
        let cause = describe_with_sources(error);
        if error.is_connect() {
            BuiltInAgentError::Offline { cause }
        } else {
            BuiltInAgentError::Cut { cause }
        }
        .into()
    }

    /// Classifies an error that arrives in the stream, after the status 200.
    pub(super) fn from_stream(body: &str, model: &str) -> Self {
        Self::from_response(None, &HeaderMap::new(), body, model)
    }

    pub(super) fn from_response(
        status: Option<u16>,
        headers: &HeaderMap,
        body: &str,
        model: &str,
    ) -> Self {
        let json: Value = serde_json::from_str(body).unwrap_or_default();
        let json = json.get(0).unwrap_or(&json);
        let error = json.get("error").unwrap_or(json);
        let words = error["message"].as_str().or(error.as_str()).unwrap_or(body).trim();
        // An error may repeat the key.
        let words = sightline_mask::mask(words);
        let words = &words[..words.floor_char_boundary(CAUSE_BYTES)];
        let cause = status.map_or(words.to_owned(), |status| {
            format!("{words} (HTTP {status})").trim().to_owned()
        });

        let lower_body = body.to_lowercase();
        let has = |any: &[&str]| any.iter().any(|words| lower_body.contains(words));
        let status = status.or(error["code"].as_u64().and_then(|code| code.try_into().ok()));
        let wait = wait_in(headers, error);
        let names_model = !model.is_empty() && words.contains(model) && !words.contains("/models/");
        let classified = match status {
            // No amount of waiting brings credit back.
            _ if status == Some(402) || has(&["insufficient_quota", "credit balance"]) => {
                return BuiltInAgentError::Limited { seconds: None, cause }.into();
            }
            Some(429) => BuiltInAgentError::Limited { seconds: None, cause },
            None if has(&["rate_limit", "rate limit"]) => {
                BuiltInAgentError::Limited { seconds: None, cause }
            }
            // Gemini answers a wrong key with 400.
            _ if status == Some(401) || has(&["api_key_invalid", "authentication_error"]) => {
                BuiltInAgentError::WrongKey { cause }
            }
            _ if status == Some(413) || has(&TOO_LONG) => BuiltInAgentError::TooLong { cause },
            _ if has(&["model_not_found"]) || status == Some(404) && names_model => {
                BuiltInAgentError::UnknownModel { model: model.to_owned(), cause }
            }
            Some(408 | 409 | 500..) => BuiltInAgentError::Unavailable { cause },
            None if !has(&["invalid_request"]) => BuiltInAgentError::Unavailable { cause },
            _ => BuiltInAgentError::Rejected { cause },
        };
        match classified {
            BuiltInAgentError::Limited { cause, .. } => {
                let seconds = wait
                    .map(|wait| wait.as_secs_f64().ceil() as u64)
                    .filter(|seconds| *seconds > 1);
                Self {
                    error: BuiltInAgentError::Limited { seconds, cause },
                    is_transient: true,
                    wait,
                }
            }
            error => Self { wait, ..error.into() },
        }
    }
}

/// Reads the wait that a provider asks for. `Retry-After` is seconds or a date. OpenAI adds a
/// header in milliseconds, and Gemini gives the wait in the body.
fn wait_in(headers: &HeaderMap, error: &Value) -> Option<Duration> {
    let header = |name: &str| headers.get(name)?.to_str().ok().map(str::trim);
    let seconds = |text: &str| Duration::try_from_secs_f64(text.parse().ok()?).ok();
    let until = |text: &str| {
        let date = httpdate::parse_http_date(text).ok()?;
        Some(date.duration_since(SystemTime::now()).unwrap_or_default())
    };
    let in_body = || {
        let delay =
            error["details"].as_array()?.iter().find_map(|detail| detail["retryDelay"].as_str())?;
        seconds(delay.strip_suffix('s')?)
    };
    header("retry-after-ms")
        .and_then(seconds)
        .map(|wait| wait / 1000)
        .or_else(|| header("retry-after").and_then(|text| seconds(text).or_else(|| until(text))))
        .or_else(in_body)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wait_is_read_in_every_form_and_nonsense_is_none() {
        for (name, value, milliseconds) in [
            ("retry-after", "7", Some(7000)),
            ("retry-after", " 1.5", Some(1500)),
            ("retry-after-ms", "250", Some(250)),
            ("retry-after", "Wed, 21 Oct 2015 07:28:00 GMT", Some(0)),
            ("retry-after", "-1", None),
            ("retry-after", "1e400", None),
            ("retry-after", "soon", None),
        ] {
            let headers = HeaderMap::from_iter([(name.parse().unwrap(), value.parse().unwrap())]);
            assert_eq!(
                wait_in(&headers, &Value::Null).map(|wait| wait.as_millis()),
                milliseconds,
                "{value}"
            );
        }
    }
}
