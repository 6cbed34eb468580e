//! What a sign-in yields, and the requests that refresh or revoke it.
//!
//! These two requests are ours and not rmcp's. That has no revocation, and would look the token
//! endpoint up again after each start, where we keep to the one that issued the tokens.

use http::StatusCode;
use http::header::{ACCEPT, CONTENT_TYPE};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use sightline_model::Cause;
use sightline_support::now;
use url::{Url, form_urlencoded};

use crate::auth::server_http::{ServerHttp, read_answer, server_said};

/// How long before its end an access token is refreshed.
const REFRESH_MARGIN_SECONDS: i64 = 30;
/// The errors of a token endpoint that say nothing about the token.
const TRANSIENT_ERRORS: [&str; 5] =
    ["ratelimited", "server_error", "slow_down", "temporarily_unavailable", "too_many_requests"];

/// The tokens of one sign-in. The keychain holds this as JSON, so a field never changes its meaning.
#[derive(Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct ServerTokens {
    pub access_token: String,
    pub refresh_token: Option<String>,
    /// When the access token is about to end, in milliseconds since 1970.
    pub refresh_at: Option<i64>,
    /// The scopes that the sign-in asked for.
    pub scopes: Vec<String>,
    pub client: OAuthRegistration,
}

/// Sightline as one authorisation server knows it.
#[derive(Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct OAuthRegistration {
    pub id: String,
    pub secret: Option<String>,
    /// The server takes the secret in a request's body, and not in its `Authorization` header.
    pub is_secret_in_body: bool,
    pub token_endpoint: String,
    pub revocation_endpoint: Option<String>,
    /// The resource indicator, which names the MCP server that the tokens are for.
    pub resource: String,
}

impl ServerTokens {
    /// Returns these tokens with those of a token endpoint's answer in their place, or `None` if the
    /// answer has none. A server that doesn't rotate the refresh token leaves it out.
    pub fn updated(&self, answer: &Value) -> Option<Self> {
        let text = |key: &str| answer[key].as_str().filter(|text| !text.is_empty()).map(Into::into);
        let lifetime = &answer["expires_in"];
        let seconds = lifetime.as_i64().or_else(|| lifetime.as_str()?.parse().ok());
        let refresh_at = seconds.filter(|seconds| *seconds > 0).map(|seconds| {
            let margin = REFRESH_MARGIN_SECONDS.min(seconds / 2);
            now().saturating_add((seconds - margin).saturating_mul(1000))
        });
        Some(Self {
            access_token: text("access_token")?,
            refresh_token: text("refresh_token").or_else(|| self.refresh_token.clone()),
            refresh_at,
            ..self.clone()
        })
    }

    pub fn is_due_for_refresh(&self) -> bool {
        self.refresh_token.is_some() && self.refresh_at.is_some_and(|time| time <= now())
    }

    pub fn secrets(&self) -> impl Iterator<Item = &String> {
        [&self.access_token].into_iter().chain(&self.refresh_token).chain(&self.client.secret)
    }

    /// Asks for new tokens. Returns `None` if only another sign-in can give any, and an error if
    /// these may still work later.
    pub async fn refresh(&self, http: &ServerHttp) -> Result<Option<Self>, Cause> {
        let Some(refresh_token) = &self.refresh_token else { return Ok(None) };
        let form = [
            ("grant_type", "refresh_token"),
            ("refresh_token", refresh_token),
            ("resource", &self.client.resource),
        ];
        let (status, answer) = self.post(http, &self.client.token_endpoint, &form).await?;
        match self.updated(&answer) {
            Some(tokens) if status.is_success() => Ok(Some(tokens)),
            _ if is_refusal(status, &answer) => Ok(None),
            _ => Err(answer_cause(status, &answer)),
        }
    }

    /// Asks the authorisation server to end the tokens, if it offers that.
    pub async fn revoke(&self, http: &ServerHttp) -> Result<(), Cause> {
        let Some(endpoint) = &self.client.revocation_endpoint else { return Ok(()) };
        let access = [("token", self.access_token.as_str()), ("token_type_hint", "access_token")];
        let refresh = (self.refresh_token.as_deref())
            .map(|token| [("token", token), ("token_type_hint", "refresh_token")]);
        let (status, answer) = self.post(http, endpoint, &refresh.unwrap_or(access)).await?;
        if !status.is_success() {
            return Err(answer_cause(status, &answer));
        }
        if refresh.is_some() {
            // A server needn't revoke access tokens, which soon end by themselves.
            let _ = self.post(http, endpoint, &access).await;
        }
        Ok(())
    }

    /// Sends a form as the registered client. An answer that isn't JSON reads as null.
    async fn post(
        &self,
        http: &ServerHttp,
        endpoint: &str,
        fields: &[(&str, &str)],
    ) -> Result<(StatusCode, Value), Cause> {
        let address = Url::parse(endpoint)?;
        let mut request = (http.oauth_client(&address).await?.post(address))
            .header(ACCEPT, "application/json")
            .header(CONTENT_TYPE, "application/x-www-form-urlencoded");
        let mut fields = fields.to_vec();
        let OAuthRegistration { id, secret, is_secret_in_body, .. } = &self.client;
        match secret {
            Some(secret) if !is_secret_in_body => {
                request = request.basic_auth(form_encoded(id), Some(form_encoded(secret)));
            }
            Some(secret) => fields.extend([("client_id", &**id), ("client_secret", secret)]),
            None => fields.push(("client_id", id)),
        }
        let body = form_urlencoded::Serializer::new(String::new()).extend_pairs(fields).finish();
        let answer = read_answer(request.body(body).send().await).await?;
        Ok((answer.status(), serde_json::from_slice(answer.body()).unwrap_or_default()))
    }
}

fn form_encoded(text: &str) -> String {
    form_urlencoded::byte_serialize(text.as_bytes()).collect()
}

/// Whether a token endpoint has refused the token or the client for good. Some say so with status
/// 200. A proxy's page, or a server in trouble, must not cost the user the sign-in.
fn is_refusal(status: StatusCode, answer: &Value) -> bool {
    match answer["error"].as_str() {
        Some(error) => {
            matches!(status.as_u16(), 200 | 400 | 401 | 403) && !TRANSIENT_ERRORS.contains(&error)
        }
        None => status == StatusCode::UNAUTHORIZED,
    }
}

fn answer_cause(status: StatusCode, answer: &Value) -> Cause {
    match answer["error_description"].as_str().or(answer["error"].as_str()) {
        Some(words) => server_said(&format!("HTTP {status}: {words}")),
        None => server_said(&format!("HTTP {status}")),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;
    use sightline_exec::Environment;
    use sightline_settings::RemoteServer;
    use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
    use tokio::net::TcpListener;

    use super::*;

    #[test]
    fn only_an_answer_about_the_token_is_a_refusal() {
        for (status, error, is_final) in [
            (400, Some("invalid_grant"), true),
            (401, Some("invalid_client"), true),
            (200, Some("bad_refresh_token"), true),
            (401, None, true),
            (400, Some("temporarily_unavailable"), false),
            (429, Some("invalid_request"), false),
            (500, Some("invalid_grant"), false),
            (403, None, false),
            (200, None, false),
        ] {
            let status = StatusCode::from_u16(status).unwrap();
            assert_eq!(is_refusal(status, &json!({ "error": error })), is_final, "{status}");
        }
    }

    #[test]
    fn an_answer_replaces_only_what_it_holds() {
        let old = ServerTokens {
            refresh_token: Some("old".into()),
            refresh_at: Some(1),
            ..ServerTokens::default()
        };
        assert!(old.is_due_for_refresh());

        for lifetime in [json!(3600), json!("3600"), json!(i64::MAX), json!(0), Value::Null] {
            let new = old.updated(&json!({ "access_token": "a", "expires_in": lifetime })).unwrap();
            assert_eq!((&*new.access_token, new.refresh_token.as_deref()), ("a", Some("old")));
            assert!(!new.is_due_for_refresh(), "{lifetime}");
        }
        let rotated = old.updated(&json!({ "access_token": "a", "refresh_token": "new" }));
        assert_eq!(rotated.unwrap().refresh_token.as_deref(), Some("new"));
        assert!(old.updated(&json!({ "access_token": "" })).is_none());
    }

    #[tokio::test]
    async fn a_secret_goes_in_the_header_form_encoded() {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("http://{}/", listener.local_addr().unwrap());
        let client = OAuthRegistration {
            id: "my app".into(),
            secret: Some("a:b".into()),
            token_endpoint: url.clone(),
            ..OAuthRegistration::default()
        };
        let tokens =
            ServerTokens { refresh_token: Some("r".into()), client, ..ServerTokens::default() };
        let server = RemoteServer { url, ..RemoteServer::default() };
        let http = ServerHttp::new(&server, &Environment::default()).unwrap();
        let read_header = async {
            let mut lines = BufReader::new(listener.accept().await.unwrap().0).lines();
            let mut header = None;
            while let Some(line) = lines.next_line().await.unwrap().filter(|it| !it.is_empty()) {
                header = line.strip_prefix("authorization: ").map(str::to_owned).or(header);
            }
            let answer = b"HTTP/1.1 401 Unauthorized\r\ncontent-length: 0\r\n\r\n";
            lines.get_mut().write_all(answer).await.unwrap();
            // The connection stays open until the answer has been read.
            (header, lines)
        };

        let (refreshed, (header, _)) = tokio::join!(tokens.refresh(&http), read_header);

        // The header holds `my+app:a%3Ab`.
        assert_eq!(header.as_deref(), Some("Basic bXkrYXBwOmElM0Fi"));
        assert!(refreshed.unwrap().is_none());
    }

    #[test]
    fn the_stored_form_stays_readable() {
        let stored = json!({
            "access_token": "a", "refresh_token": "r", "refresh_at": 1, "scopes": ["read"],
            "client": {
                "id": "i", "secret": "s", "is_secret_in_body": true, "token_endpoint": "t",
                "revocation_endpoint": "e", "resource": "u",
            },
        });

        assert_eq!(json!(ServerTokens::deserialize(&stored).unwrap()), stored);
    }
}
