//! Holds the account of each remote server, and signs in to and out of it.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use sightline_exec::Environment;
use sightline_locale::Language;
use sightline_model::{Cause, Error, ErrorInfo, Result};
use sightline_settings::RemoteServer;
use sightline_support::{Keychain, locked};
use tokio::sync::{broadcast, watch};
use tokio_util::sync::CancellationToken;
use url::Url;

use crate::auth::account::{Account, AccountSignals};
use crate::auth::account_facts::SignInState;
use crate::auth::client::AuthenticatedClient;
use crate::auth::server_http::ServerHttp;
use crate::auth::sign_in::PendingSignIn;
use crate::auth::token_store::TokenStore;

/// How many changes of credentials a slow listener may fall behind.
const CHANGES_KEPT: usize = 64;

pub struct Authenticator {
    keychain: Option<Arc<dyn Keychain>>,
    /// The accounts, by the server's name and address.
    accounts: Mutex<HashMap<(String, String), Arc<Account>>>,
    /// The latest sign-in to each server, by the server's name.
    sign_ins: Mutex<HashMap<String, SignInSlot>>,
    signals: AccountSignals,
}

#[derive(Clone, Default)]
struct SignInSlot {
    cancel: CancellationToken,
    /// The lock that a sign-in holds while it listens, so that the next one finds the port free.
    port_lock: Arc<tokio::sync::Mutex<()>>,
}

impl Authenticator {
    /// Reads nothing. The keychain is first asked when a server refuses a request.
    pub fn new(keychain: Option<Arc<dyn Keychain>>) -> Self {
        let signals = AccountSignals {
            state: watch::Sender::new(()),
            credentials: broadcast::Sender::new(CHANGES_KEPT),
        };
        Self { keychain, accounts: Mutex::default(), sign_ins: Mutex::default(), signals }
    }

    /// Makes the HTTP client for a connection. `environment` is the user's login environment.
    pub async fn client(
        &self,
        name: &str,
        server: &RemoteServer,
        environment: &Environment,
    ) -> Result<AuthenticatedClient> {
        let http = ServerHttp::new(server, environment).map_err(invalid_setting(name))?;
        let client = http.mcp_client().await.map_err(invalid_setting(name))?;
        let account = self.account(name, server);
        account.record_headers(&server.headers);
        Ok(AuthenticatedClient::new(client, http, account))
    }

    pub fn state(&self, name: &str, server: &RemoteServer) -> SignInState {
        self.account(name, server).state()
    }

    /// Signals that the state of some server has changed.
    pub fn state_changes(&self) -> watch::Receiver<()> {
        self.signals.state.subscribe()
    }

    /// Names each server whose sign-in has begun or ended, and whose connections are therefore out
    /// of date.
    pub fn credential_changes(&self) -> broadcast::Receiver<String> {
        self.signals.credentials.subscribe()
    }

    /// Signs in, and returns once that has ended or been cancelled. It replaces a sign-in to the same
    /// server that is still waiting. The browser's last page is in `language`.
    #[tracing::instrument(name = "mcp_sign_in", skip_all)]
    pub async fn sign_in<Opening: Future<Output = Result<()>>>(
        &self,
        name: &str,
        server: &RemoteServer,
        environment: &Environment,
        language: Language,
        open_in_browser: impl FnOnce(Url) -> Opening,
    ) -> Result<()> {
        let http = ServerHttp::new(server, environment).map_err(invalid_setting(name))?;
        let account = self.account(name, server);
        let failed = |cause| Error::ServerSignInFailed { server: name.to_owned(), cause };
        let word_error = |cause| {
            let ErrorInfo { code, args } = failed(cause).into();
            language.translate_error(&code, &args)
        };
        let _waiting = account.start_waiting();
        let slot = self.take_slot(name);
        let steps = async {
            let _port = slot.port_lock.lock().await;
            let pending = PendingSignIn::prepare(&account, &server.oauth, http, environment).await;
            let mut pending = pending.map_err(failed)?;
            // Some systems' openers return only when the browser ends.
            let opening = open_in_browser(pending.consent_page());
            let redirect = tokio::select! {
                Err(error) = opening => return Err(error),
                redirect = pending.wait_for_browser(word_error) => redirect.map_err(failed)?,
            };
            let (page, outcome) = match pending.finish(&redirect.parameters).await {
                Ok(tokens) => {
                    account.sign_in(tokens).await;
                    (language.translate("sign-in-page-done", &[("server", name)]), Ok(()))
                }
                Err(cause) => (word_error(cause.clone()), Err(failed(cause))),
            };
            // The browser may have left.
            let _ = redirect.page.send(page);
            outcome
        };
        slot.cancel.run_until_cancelled(Box::pin(steps)).await.unwrap_or(Ok(()))
    }

    pub fn cancel_sign_in(&self, name: &str) {
        if let Some(slot) = locked(&self.sign_ins).get(name) {
            slot.cancel.cancel();
        }
    }

    /// Deletes the server's tokens, and then revokes them where the server offers that.
    #[tracing::instrument(name = "mcp_sign_out", skip_all)]
    pub async fn sign_out(
        &self,
        name: &str,
        server: &RemoteServer,
        environment: &Environment,
    ) -> Result<()> {
        self.cancel_sign_in(name);
        let (tokens, deleted) = self.account(name, server).sign_out().await;
        let Some(tokens) = tokens else { return deleted };
        let revoked = async { tokens.revoke(&ServerHttp::new(server, environment)?).await }.await;
        deleted?;
        revoked.map_err(|cause| Error::ServerRevokeFailed { server: name.to_owned(), cause })
    }

    /// Lets the next connections ask a keychain again that was locked or refused.
    pub fn retry_keychain(&self) {
        for account in locked(&self.accounts).values() {
            account.retry_keychain();
        }
    }

    /// Waits until the refreshes that are under way have saved their tokens.
    pub async fn wait_for_refreshes(&self) {
        let accounts: Vec<_> = locked(&self.accounts).values().cloned().collect();
        for account in accounts {
            account.wait_for_refresh().await;
        }
    }

    fn account(&self, name: &str, server: &RemoteServer) -> Arc<Account> {
        let mut accounts = locked(&self.accounts);
        let account = accounts.entry((name.to_owned(), server.url.clone())).or_insert_with(|| {
            let store = TokenStore::new(self.keychain.clone(), name, &server.url);
            Arc::new(Account::new(name, store, self.signals.clone()))
        });
        account.clone()
    }

    /// Cancels the server's last sign-in, and returns the slot for the next.
    fn take_slot(&self, name: &str) -> SignInSlot {
        let mut sign_ins = locked(&self.sign_ins);
        let slot = sign_ins.entry(name.to_owned()).or_default();
        std::mem::take(&mut slot.cancel).cancel();
        slot.clone()
    }
}

fn invalid_setting(name: &str) -> impl Fn(Cause) -> Error {
    move |cause| Error::ServerSettingInvalid { server: name.to_owned(), cause }
}
