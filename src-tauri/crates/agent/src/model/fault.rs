//! What a provider's error means, and whether trying again can help.

use std::time::{Duration, SystemTime};

use reqwest::header::HeaderMap;
use serde_json::Value;

use crate::{Failure, with_causes};

const CAUSE_BYTES: usize = 600;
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

pub struct Fault {
    pub failure: Failure,
    pub passing: bool,
    /// What the provider asks for.
    pub wait: Option<Duration>,
}

impl From<Failure> for Fault {
    fn from(failure: Failure) -> Self {
        let passing = matches!(
            failure,
            Failure::Offline { .. } | Failure::Unavailable { .. } | Failure::Cut { .. }
        );
        Self { failure, passing, wait: None }
    }
}

impl Fault {
    pub(super) fn of(error: &genai::Error, model: &str) -> Self {
        match error {
            genai::Error::HttpError { status, body, headers, .. } => {
                Self::of_reply(Some(status.as_u16()), headers, body, model)
            }
            genai::Error::ChatResponse { body, .. } => Self::in_stream(&body.to_string(), model),
            genai::Error::WebStream { error, .. } => {
                match (error.downcast_ref(), error.downcast_ref()) {
                    (Some(inner), _) => Self::of(inner, model),
                    (_, Some(transport)) => Self::of_transport(transport),
                    _ => Failure::Cut { cause: with_causes(&**error) }.into(),
                }
            }
            // The library also reports a failed response of OpenAI's in this way.
            genai::Error::StreamParse { serde_error, .. } if serde_error.is_data() => {
                Self::in_stream(&serde_error.to_string(), model)
            }
            genai::Error::StreamParse { serde_error, .. } => {
                Failure::Cut { cause: serde_error.to_string() }.into()
            }
            other => Failure::Rejected { cause: other.to_string() }.into(),
        }
    }

    pub(super) fn of_transport(error: &reqwest::Error) -> Self {
        let cause = with_causes(error);
        if error.is_connect() { Failure::Offline { cause } } else { Failure::Cut { cause } }.into()
    }

    /// An error that comes after the status 200.
    pub(super) fn in_stream(body: &str, model: &str) -> Self {
        Self::of_reply(None, &HeaderMap::new(), body, model)
    }

    pub(super) fn of_reply(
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
        let cause =
            status.map_or(words.to_owned(), |it| format!("{words} (HTTP {it})").trim().to_owned());

        let all = body.to_lowercase();
        let has = |any: &[&str]| any.iter().any(|words| all.contains(words));
        let status = status.or(error["code"].as_u64().and_then(|it| it.try_into().ok()));
        let wait = wait_in(headers, error);
        let names_model = !model.is_empty() && words.contains(model) && !words.contains("/models/");
        let failure = match status {
            // No amount of waiting brings credit back.
            _ if status == Some(402) || has(&["insufficient_quota", "credit balance"]) => {
                return Failure::Limited { seconds: None, cause }.into();
            }
            Some(429) => Failure::Limited { seconds: None, cause },
            None if has(&["rate_limit", "rate limit"]) => Failure::Limited { seconds: None, cause },
            // Gemini answers a wrong key with 400.
            _ if status == Some(401) || has(&["api_key_invalid", "authentication_error"]) => {
                Failure::WrongKey { cause }
            }
            _ if status == Some(413) || has(&TOO_LONG) => Failure::TooLong { cause },
            _ if has(&["model_not_found"]) || status == Some(404) && names_model => {
                Failure::UnknownModel { model: model.to_owned(), cause }
            }
            Some(408 | 409 | 500..) => Failure::Unavailable { cause },
            None if !has(&["invalid_request"]) => Failure::Unavailable { cause },
            _ => Failure::Rejected { cause },
        };
        match failure {
            Failure::Limited { cause, .. } => {
                let seconds = wait.map(|it| it.as_secs_f64().ceil() as u64).filter(|it| *it > 1);
                Self { failure: Failure::Limited { seconds, cause }, passing: true, wait }
            }
            failure => Self { wait, ..failure.into() },
        }
    }
}

/// `Retry-After` is seconds or a date. OpenAI adds milliseconds, and Gemini says it in the body.
fn wait_in(headers: &HeaderMap, error: &Value) -> Option<Duration> {
    let header = |name: &str| headers.get(name)?.to_str().ok().map(str::trim);
    let seconds = |text: &str| Duration::try_from_secs_f64(text.parse().ok()?).ok();
    let until = |text: &str| {
        let date = httpdate::parse_http_date(text).ok()?;
        Some(date.duration_since(SystemTime::now()).unwrap_or_default())
    };
    let in_body = || {
        let delay = error["details"].as_array()?.iter().find_map(|it| it["retryDelay"].as_str())?;
        seconds(delay.strip_suffix('s')?)
    };
    header("retry-after-ms")
        .and_then(seconds)
        .map(|it| it / 1000)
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
                wait_in(&headers, &Value::Null).map(|it| it.as_millis()),
                milliseconds,
                "{value}"
            );
        }
    }
}
