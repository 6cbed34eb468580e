//! The steps of one sign-in: discovery, registration, the browser's consent and the first tokens.
//! rmcp does the protocol, with PKCE and the resource indicator.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use rmcp::transport::auth::{AuthorizationMetadata, OAuthClientConfig};
use rmcp::transport::{
    AuthError, AuthorizationManager, OAuthHttpClient, OAuthHttpClientFuture, OAuthHttpRequest,
};
use serde_json::json;
use sightline_exec::Environment;
use sightline_locale::Phrase;
use sightline_model::Cause;
use sightline_settings::OAuthSettings;
use sightline_support::{locked, within};
use url::Url;

use crate::auth::account::Account;
use crate::auth::callback::{CallbackListener, Redirect};
use crate::auth::server_http::{ServerHttp, read_answer, read_variable, server_said, shortened};
use crate::auth::tokens::{OAuthRegistration, ServerTokens};

const CLIENT_NAME: &str = "Sightline";
const MINUTES_TO_CONSENT: u32 = 10;
/// The scope without which some servers give no refresh token.
const OFFLINE_SCOPE: &str = "offline_access";

/// A sign-in that is ready for the browser.
pub(super) struct PendingSignIn {
    manager: AuthorizationManager,
    requests: Arc<SignInRequests>,
    listener: CallbackListener,
    consent_page: Url,
    /// The `state` that the browser must bring back.
    state: String,
    issuer: Option<String>,
    /// What the tokens will be stored with.
    blank_tokens: ServerTokens,
}

/// Sends rmcp's requests by our rules, and keeps why the last one failed, which rmcp drops.
struct SignInRequests {
    http: ServerHttp,
    last_error: Mutex<Option<Cause>>,
}

impl PendingSignIn {
    /// Finds the authorisation server, starts listening and registers as a client.
    pub async fn prepare(
        account: &Account,
        settings: &OAuthSettings,
        http: ServerHttp,
        environment: &Environment,
    ) -> Result<Self, Cause> {
        http.check_oauth_address(http.url())?;
        let secret = settings.client_secret_variable.as_deref();
        let secret = secret.map(|name| read_variable(name, environment)).transpose()?;
        // The address may be sent as the resource indicator, and these parts of it can hold a key.
        let resource =
            format!("{}{}", http.url().origin().ascii_serialization(), http.url().path());
        let requests = Arc::new(SignInRequests { http, last_error: Mutex::default() });
        let cause = |error| requests.cause(error);

        let manager = AuthorizationManager::new_with_oauth_http_client(resource, requests.clone());
        let mut manager = manager.await.map_err(cause)?;
        let challenge = account.challenge();
        let found = manager.resolve_metadata_from_challenge(challenge.as_deref()).await;
        let found = found.map_err(cause)?;
        let metadata = found.metadata;
        requests.http.check_oauth_address(&Url::parse(&metadata.authorization_endpoint)?)?;
        requests.http.check_oauth_address(&Url::parse(&metadata.token_endpoint)?)?;
        manager.set_metadata(metadata.clone());

        let scopes = choose_scopes(&manager, &metadata, settings, account).await;
        let scope_names: Vec<_> = scopes.iter().map(String::as_str).collect();
        let port = settings.callback_port.unwrap_or(0);
        let listener = CallbackListener::open(port).await.map_err(|error| {
            let phrase = Phrase::new("cause-sign-in-port").with("port", port.to_string());
            phrase.with("reason", error.to_string())
        })?;
        // Each sign-in registers anew. A server that has forgotten an old client shows its error in
        // the browser and never sends it back, which would leave the user no way on.
        let client = match &settings.client_id {
            Some(id) => {
                let mut client = OAuthClientConfig::new(id, listener.address());
                client.client_secret = secret;
                manager.configure_client(client.clone()).map_err(cause)?;
                client
            }
            None if metadata.registration_endpoint.is_none() => {
                return Err(Phrase::new("cause-sign-in-no-registration").into());
            }
            None => {
                match manager.register_client(CLIENT_NAME, listener.address(), &scope_names).await {
                    Ok(client) => client,
                    // Without metadata the endpoints were only guessed.
                    Err(_) if !found.source.is_discovered() => {
                        return Err(Phrase::new("cause-sign-in-not-offered").into());
                    }
                    Err(error) => return Err(cause(error)),
                }
            }
        };
        if let Some(secret) = &client.client_secret {
            sightline_mask::register_secret(secret);
        }

        let consent_page = manager.get_authorization_url(&scope_names).await.map_err(cause)?;
        let consent_page = Url::parse(&consent_page)?;
        let mut parameters: HashMap<_, _> = consent_page.query_pairs().into_owned().collect();
        let resource = parameters.remove("resource").unwrap_or_default();
        let client = registration(client, &metadata, resource);
        Ok(Self {
            manager,
            requests,
            listener,
            consent_page,
            state: parameters.remove("state").unwrap_or_default(),
            issuer: metadata.issuer,
            blank_tokens: ServerTokens { scopes, client, ..ServerTokens::default() },
        })
    }

    /// The page on which the user consents. Its scheme is https, or http on this machine.
    pub fn consent_page(&self) -> Url {
        self.consent_page.clone()
    }

    /// Waits for the browser to come back from this sign-in. A visit with another `state`, as from
    /// the tab of an earlier try, gets a page that `word_error` words, and ends nothing.
    pub async fn wait_for_browser(
        &mut self,
        word_error: impl Fn(Cause) -> String,
    ) -> Result<Redirect, Cause> {
        let minutes = MINUTES_TO_CONSENT.to_string();
        let mut why_not = Phrase::new("cause-sign-in-timed-out").with("minutes", minutes);
        let redirect = within(MINUTES_TO_CONSENT * 60, async {
            loop {
                let redirect = self.listener.next_redirect().await;
                if redirect.parameters.get("state") == Some(&self.state) {
                    return redirect;
                }
                why_not = Phrase::new("cause-sign-in-state");
                // The browser may have left.
                let _ = redirect.page.send(word_error(why_not.clone().into()));
            }
        });
        redirect.await.ok_or_else(|| why_not.into())
    }

    /// Exchanges the code that the browser brought for tokens.
    pub async fn finish(self, parameters: &HashMap<String, String>) -> Result<ServerTokens, Cause> {
        let parameter = |name: &str| parameters.get(name).map(String::as_str);
        if parameter("iss").is_some_and(|issuer| Some(issuer) != self.issuer.as_deref()) {
            return Err(Phrase::new("cause-sign-in-issuer").into());
        }
        let code = match (parameter("error"), parameter("error_description")) {
            (Some("access_denied"), _) => return Err(Phrase::new("cause-sign-in-denied").into()),
            (Some(error), Some(words)) => return Err(server_said(&format!("{error}: {words}"))),
            (Some(error), None) => return Err(server_said(error)),
            (None, _) => parameter("code").unwrap_or_default(),
        };
        let exchange =
            self.manager.exchange_code_for_token_with_issuer(code, &self.state, parameter("iss"));
        let answer = exchange.await.map_err(|error| self.requests.cause(error))?;
        self.blank_tokens.updated(&json!(answer)).ok_or_else(|| server_said("access_token: \"\""))
    }
}

async fn choose_scopes(
    manager: &AuthorizationManager,
    metadata: &AuthorizationMetadata,
    settings: &OAuthSettings,
    account: &Account,
) -> Vec<String> {
    let mut scopes = settings.scopes.clone();
    if scopes.is_empty() {
        scopes = manager.select_initial_scopes(&[]).await;
    }
    scopes.extend(account.scopes_to_keep());
    let offers_offline = metadata.scopes_supported.iter().flatten().any(|it| it == OFFLINE_SCOPE);
    if offers_offline && !scopes.is_empty() {
        scopes.push(OFFLINE_SCOPE.to_owned());
    }
    scopes.sort();
    scopes.dedup();
    scopes
}

fn registration(
    client: OAuthClientConfig,
    metadata: &AuthorizationMetadata,
    resource: String,
) -> OAuthRegistration {
    let field = |name: &str| metadata.additional_fields.get(name);
    let methods = field("token_endpoint_auth_methods_supported").and_then(|list| list.as_array());
    let takes = |method: &str| methods.is_some_and(|methods| methods.contains(&method.into()));
    OAuthRegistration {
        id: client.client_id,
        secret: client.client_secret,
        // rmcp chooses by the same rule when it exchanges the code.
        is_secret_in_body: takes("client_secret_post") && !takes("client_secret_basic"),
        token_endpoint: metadata.token_endpoint.clone(),
        revocation_endpoint: field("revocation_endpoint")
            .and_then(|it| it.as_str())
            .map(Into::into),
        resource,
    }
}

impl SignInRequests {
    async fn send(&self, request: OAuthHttpRequest) -> Result<http::Response<Vec<u8>>, Cause> {
        let request = reqwest::Request::try_from(request.request)?;
        let client = self.http.oauth_client(request.url()).await?;
        read_answer(client.execute(request).await).await
    }

    fn cause(&self, error: AuthError) -> Cause {
        locked(&self.last_error).take().unwrap_or_else(|| shortened(&error.to_string()).into())
    }
}

impl OAuthHttpClient for SignInRequests {
    fn execute(&self, request: OAuthHttpRequest) -> OAuthHttpClientFuture<'_> {
        Box::pin(async move {
            let answer = self.send(request).await;
            *locked(&self.last_error) = match &answer {
                Ok(answer) if answer.status().is_server_error() => {
                    Some(server_said(&format!("HTTP {}", answer.status())))
                }
                Ok(_) => None,
                Err(cause) => Some(cause.clone()),
            };
            answer.map_err(|cause| cause.to_string().into())
        })
    }
}
