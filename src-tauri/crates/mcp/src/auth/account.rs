//! One server's sign-in, which all its connections share: the tokens, the state and the refresh.

use std::sync::{Arc, Mutex};

use sightline_model::{Error, Result};
use sightline_settings::HeaderTemplate;
use sightline_support::locked;
use tokio::sync::{broadcast, watch};
use tracing::Instrument;

use crate::auth::account_facts::{AccountFacts, SignInState};
use crate::auth::server_http::ServerHttp;
use crate::auth::token_store::TokenStore;
use crate::auth::tokens::ServerTokens;

/// The channels on which every account announces its changes.
#[derive(Clone)]
pub(super) struct AccountSignals {
    pub state: watch::Sender<()>,
    /// The name of a server whose connections are out of date.
    pub credentials: broadcast::Sender<String>,
}

pub(super) struct Account {
    server: String,
    store: TokenStore,
    signals: AccountSignals,
    facts: Mutex<AccountFacts>,
    /// The lock that is held while the tokens are loaded, refreshed or replaced.
    token_lock: tokio::sync::Mutex<()>,
}

/// Keeps an account in the state `Waiting` until it is dropped.
pub(super) struct WaitingGuard<'a>(&'a Account);

impl Drop for WaitingGuard<'_> {
    fn drop(&mut self) {
        self.0.update(|facts| facts.waiting_sign_ins -= 1);
    }
}

impl Account {
    pub fn new(server: &str, store: TokenStore, signals: AccountSignals) -> Self {
        let server = server.to_owned();
        Self { server, store, signals, facts: Mutex::default(), token_lock: Default::default() }
    }

    pub fn server(&self) -> String {
        self.server.clone()
    }

    pub fn state(&self) -> SignInState {
        locked(&self.facts).state()
    }

    pub fn tokens(&self) -> Option<Arc<ServerTokens>> {
        locked(&self.facts).tokens.clone()
    }

    pub fn challenge(&self) -> Option<String> {
        locked(&self.facts).challenge.clone()
    }

    /// The scopes that another sign-in must ask for, so that it loses none and gains those missed.
    pub fn scopes_to_keep(&self) -> Vec<String> {
        let facts = locked(&self.facts);
        let held = facts.tokens.iter().flat_map(|tokens| &tokens.scopes);
        held.chain(facts.missing_scopes.iter().flatten()).cloned().collect()
    }

    pub fn start_waiting(&self) -> WaitingGuard<'_> {
        self.update(|facts| facts.waiting_sign_ins += 1);
        WaitingGuard(self)
    }

    /// Records the headers of the settings. New ones may hold a key that makes a sign-in needless.
    pub fn record_headers(&self, headers: &[HeaderTemplate]) {
        self.update(|facts| {
            if facts.headers != headers {
                facts.headers = headers.to_vec();
                facts.is_refused = false;
            }
        });
    }

    /// Records a 401 that no refresh could mend, unless the tokens have been replaced since.
    pub fn record_refusal(&self, sent: Option<&Arc<ServerTokens>>, challenge: String) {
        self.update(|facts| {
            facts.is_refused |= facts.tokens.as_ref() == sent;
            facts.challenge = Some(challenge).filter(|challenge| !challenge.is_empty());
        });
    }

    /// Records that the server took the tokens, which shows an earlier refusal to have been a glitch.
    pub fn record_acceptance(&self, sent: &Arc<ServerTokens>) {
        self.update(|facts| facts.is_refused &= facts.tokens.as_ref() != Some(sent));
    }

    pub fn record_missing_scopes(&self, scopes: &str) {
        self.update(|facts| {
            let missing = facts.missing_scopes.get_or_insert_default();
            missing.extend(scopes.split_whitespace().map(str::to_owned));
            missing.sort();
            missing.dedup();
        });
    }

    /// Lets the next 401 ask a keychain again that couldn't be read.
    pub fn retry_keychain(&self) {
        self.update(|facts| facts.has_keychain_failed &= facts.tokens.is_some());
    }

    /// Returns tokens to use in place of `stale`, or `None` if that takes a sign-in. Callers that
    /// hold the same stale tokens share one refresh and its outcome.
    pub async fn renew(
        self: &Arc<Self>,
        stale: Option<Arc<ServerTokens>>,
        http: &Arc<ServerHttp>,
    ) -> Result<Option<Arc<ServerTokens>>> {
        let failures_before = locked(&self.facts).failed_refreshes;
        let account = self.clone();
        let http = http.clone();
        run_to_end(async move {
            let _lock = account.token_lock.lock().await;
            {
                let facts = locked(&account.facts);
                if facts.tokens != stale {
                    return Ok(facts.tokens.clone());
                }
                if let Some(error) = &facts.refresh_error
                    && facts.failed_refreshes != failures_before
                {
                    return Err(error.clone());
                }
                if facts.is_refused && stale.as_ref().is_some_and(|it| !it.is_due_for_refresh()) {
                    return Ok(None);
                }
            }
            // Another instance of Sightline may have spent our refresh token, and saved its successor.
            account.load().await;
            match account.tokens() {
                Some(tokens) if Some(&tokens) == stale.as_ref() || tokens.is_due_for_refresh() => {
                    account.refresh(&tokens, &http).await
                }
                loaded => Ok(loaded),
            }
        })
        .await
    }

    /// Takes the tokens of a new sign-in.
    pub async fn sign_in(self: &Arc<Self>, tokens: ServerTokens) {
        let account = self.clone();
        run_to_end(async move {
            let _lock = account.token_lock.lock().await;
            // The state says that the tokens weren't saved.
            let _ = account.replace(Some(tokens)).await;
            account.end_connections();
        })
        .await;
    }

    /// Forgets the tokens. Returns them, and whether the keychain has forgotten them too.
    pub async fn sign_out(&self) -> (Option<Arc<ServerTokens>>, Result<()>) {
        let _lock = self.token_lock.lock().await;
        self.load().await;
        let Some(tokens) = self.tokens() else { return (None, Ok(())) };
        let has_entry = locked(&self.facts).has_entry;
        let deleted = self.replace(None).await;
        self.end_connections();
        (Some(tokens), if has_entry { deleted } else { Ok(()) })
    }

    /// Waits until a refresh that is under way has saved its tokens.
    pub async fn wait_for_refresh(&self) {
        drop(self.token_lock.lock().await);
    }

    async fn load(&self) {
        if locked(&self.facts).has_keychain_failed {
            return;
        }
        let loaded = self.store.load().await;
        self.update(|facts| match loaded {
            Ok(Some(tokens)) => {
                facts.has_entry = true;
                facts.set_tokens(Some(Arc::new(tokens)));
            }
            Ok(None) => {}
            Err(error) => {
                tracing::info!(%error, "the keychain can't be read");
                facts.has_keychain_failed = true;
            }
        });
    }

    async fn refresh(
        &self,
        tokens: &ServerTokens,
        http: &ServerHttp,
    ) -> Result<Option<Arc<ServerTokens>>> {
        let refreshed = tokens.refresh(http).await.map_err(|cause| {
            let error = Error::ServerRefreshFailed { server: self.server(), cause };
            self.update(|facts| {
                facts.failed_refreshes += 1;
                facts.refresh_error = Some(error.clone());
            });
            error
        })?;
        let is_refused = refreshed.is_none();
        // New tokens still work from memory, and a refused entry is only refused again.
        let _ = self.replace(refreshed).await;
        if is_refused {
            tracing::info!(server = self.server, "the sign-in has ended");
            self.end_connections();
        }
        Ok(self.tokens())
    }

    /// Saves tokens before any request can use them, since the ones that they replace are spent.
    async fn replace(&self, tokens: Option<ServerTokens>) -> Result<()> {
        let saved = self.store.save(tokens.as_ref()).await;
        self.update(|facts| {
            facts.has_keychain_failed = saved.is_err();
            if saved.is_ok() {
                facts.has_entry = tokens.is_some();
            }
            facts.set_tokens(tokens.map(Arc::new));
        });
        saved.map_err(|cause| Error::KeychainFailed { cause })
    }

    /// Announces that the server's sessions belong to an earlier sign-in.
    fn end_connections(&self) {
        self.update(|facts| facts.missing_scopes = None);
        // Nobody listens while no connection has been opened.
        let _ = self.signals.credentials.send(self.server());
    }

    fn update(&self, change: impl FnOnce(&mut AccountFacts)) {
        let mut facts = locked(&self.facts);
        let before = facts.state();
        change(&mut facts);
        if facts.state() != before {
            self.signals.state.send_replace(());
        }
    }
}

/// Finishes work even if its caller is cancelled. A refresh that was dropped halfway would lose the
/// only valid refresh token.
async fn run_to_end<T: Send + 'static>(work: impl Future<Output = T> + Send + 'static) -> T {
    match tokio::spawn(work.in_current_span()).await {
        Ok(value) => value,
        Err(error) if error.is_panic() => std::panic::resume_unwind(error.into_panic()),
        // Only a runtime that is shutting down cancels the work, and it drops this task next.
        Err(_) => std::future::pending().await,
    }
}
