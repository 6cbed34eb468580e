//! The HTTP client of a connection to a remote server. It adds the token, and repeats a request
//! that a new token can mend.

use std::collections::HashMap;
use std::io;
use std::sync::Arc;

use http::{HeaderName, HeaderValue, StatusCode};
use rmcp::model::ClientJsonRpcMessage;
use rmcp::transport::WWWAuthenticateParams;
use rmcp::transport::common::client_side_sse::BoxedSseResponse;
use rmcp::transport::streamable_http_client::{
    StreamableHttpClient, StreamableHttpError, StreamableHttpPostResponse,
};
use sightline_model::Error;

use crate::auth::account::Account;
use crate::auth::server_http::ServerHttp;
use crate::auth::tokens::ServerTokens;

type HttpError = StreamableHttpError<reqwest::Error>;
type Headers = HashMap<HeaderName, HeaderValue>;

/// The client for rmcp's `StreamableHttpClientTransport`. Its requests go to the server that it was
/// made for, whichever address the transport names.
#[derive(Clone)]
pub struct AuthenticatedClient {
    client: reqwest::Client,
    url: Arc<str>,
    http: Arc<ServerHttp>,
    account: Arc<Account>,
}

impl AuthenticatedClient {
    pub(super) fn new(client: reqwest::Client, http: ServerHttp, account: Arc<Account>) -> Self {
        Self { client, url: http.url().as_str().into(), http: Arc::new(http), account }
    }

    /// Sends a request with the access token, and once more after a refresh if the answer is a 401.
    /// Returns the last outcome, and the tokens that were sent for it.
    ///
    /// The first request of a run has no token, so only a server that asks for one causes the
    /// keychain to be read.
    async fn send<T, Sending: Future<Output = Result<T, HttpError>>>(
        &self,
        request: impl Fn(Option<String>) -> Sending,
    ) -> Result<(Result<T, HttpError>, Option<Arc<ServerTokens>>), Error> {
        let mut tokens = self.tokens();
        if tokens.as_ref().is_some_and(|tokens| tokens.is_due_for_refresh()) {
            tokens = self.account.renew(tokens, &self.http).await?;
        }
        let mut may_renew = true;
        loop {
            let outcome = request(tokens.as_ref().map(|it| it.access_token.clone())).await;
            let challenge = outcome.as_ref().err().and_then(unauthorized_challenge);
            let wants_token =
                challenge.is_some_and(|it| tokens.is_some() || self.http.is_sign_in_asked(it));
            if !(wants_token && may_renew) {
                return Ok((outcome, tokens));
            }
            // Tokens from the keychain may have ended too, so loading them isn't the one refresh.
            may_renew = tokens.is_none();
            match self.account.renew(tokens.clone(), &self.http).await? {
                Some(renewed) => tokens = Some(renewed),
                None => return Ok((outcome, tokens)),
            }
        }
    }

    /// The tokens to send, which are none if the settings give an `Authorization` of their own.
    fn tokens(&self) -> Option<Arc<ServerTokens>> {
        self.account.tokens().filter(|_| !self.http.has_authorization())
    }

    /// Records why the server refused a message, if the user can do something about it.
    fn explain(&self, error: &HttpError, sent: Option<&Arc<ServerTokens>>) -> Option<Error> {
        let server = self.account.server();
        if let Some(challenge) = unauthorized_challenge(error) {
            if sent.is_none() && !self.http.is_sign_in_asked(challenge) {
                return Some(Error::ServerRefusedHeaders { server });
            }
            self.account.record_refusal(sent, challenge.to_owned());
            return Some(Error::ServerSignedOut { server });
        }
        let challenge = WWWAuthenticateParams::parse(error.auth_challenge()?, self.http.url());
        if sent.is_none() || !challenge.is_insufficient_scope() {
            return None;
        }
        self.account.record_missing_scopes(&challenge.scope.unwrap_or_default());
        Some(Error::ServerScopeMissing { server })
    }
}

/// The methods with limits keep their defaults, which lead to these with rmcp's default limits.
impl StreamableHttpClient for AuthenticatedClient {
    type Error = reqwest::Error;

    async fn post_message(
        &self,
        _uri: Arc<str>,
        message: ClientJsonRpcMessage,
        session: Option<Arc<str>>,
        _token: Option<String>,
        headers: Headers,
    ) -> Result<StreamableHttpPostResponse, HttpError> {
        let post = |token| {
            let url = self.url.clone();
            self.client.post_message(url, message.clone(), session.clone(), token, headers.clone())
        };
        let (outcome, sent) = self.send(post).await.map_err(transport_error)?;
        if let (Ok(_), Some(sent)) = (&outcome, &sent) {
            self.account.record_acceptance(sent);
        }
        outcome.map_err(|error| self.explain(&error, sent.as_ref()).map_or(error, transport_error))
    }

    /// A refusal of the stream is not recorded, since a server may refuse it and take every message.
    async fn get_stream(
        &self,
        _uri: Arc<str>,
        session: Option<Arc<str>>,
        last_event: Option<String>,
        _token: Option<String>,
        headers: Headers,
    ) -> Result<BoxedSseResponse, HttpError> {
        let get = |token| {
            let url = self.url.clone();
            self.client.get_stream(url, session.clone(), last_event.clone(), token, headers.clone())
        };
        self.send(get).await.map_err(transport_error)?.0
    }

    /// This never refreshes, because the host may be ending and couldn't save the new tokens.
    async fn delete_session(
        &self,
        _uri: Arc<str>,
        session: Arc<str>,
        _token: Option<String>,
        headers: Headers,
    ) -> Result<(), HttpError> {
        let token = self.tokens().map(|tokens| tokens.access_token.clone());
        self.client.delete_session(self.url.clone(), session, token, headers).await
    }
}

/// Returns the `WWW-Authenticate` of a 401, which is empty if it had none, or `None` for any other
/// error.
fn unauthorized_challenge(error: &HttpError) -> Option<&str> {
    match error {
        HttpError::AuthRequired(error) => Some(&error.www_authenticate_header),
        // rmcp reports a 401 without that header as text for a POST, and by its status for a GET.
        HttpError::UnexpectedServerResponse(text) if text.starts_with("HTTP 401") => Some(""),
        HttpError::Client(error) if error.status() == Some(StatusCode::UNAUTHORIZED) => Some(""),
        _ => None,
    }
}

fn transport_error(refusal: Error) -> HttpError {
    HttpError::Io(io::Error::other(refusal))
}

/// Returns the reason why an [`AuthenticatedClient`] couldn't get a request accepted, if that is what
/// the error holds. The server has not run such a request.
pub fn find_refusal(error: &StreamableHttpError<reqwest::Error>) -> Option<Error> {
    let HttpError::Io(error) = error else { return None };
    error.get_ref()?.downcast_ref().cloned()
}
