//! What is known of one server's sign-in, and the state that the user sees of it.

use std::sync::Arc;

use serde::Serialize;
use sightline_model::Error;
use sightline_settings::HeaderTemplate;
use ts_rs::TS;

use crate::auth::tokens::ServerTokens;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum SignInState {
    /// The server has not asked for a sign-in since the host started.
    NotNeeded,
    Needed,
    /// A sign-in waits for the browser.
    Waiting,
    SignedIn,
    /// The tokens are only in memory, because no keychain took them.
    SignedInForThisRun,
    /// The server has refused a request that needs more scopes than the sign-in gave.
    NeedsScope,
}

#[derive(Default)]
pub(super) struct AccountFacts {
    pub tokens: Option<Arc<ServerTokens>>,
    /// The server has refused a request for good, with these tokens or without any.
    pub is_refused: bool,
    /// The headers in the server's settings.
    pub headers: Vec<HeaderTemplate>,
    /// The server's last `WWW-Authenticate`, from which a sign-in starts.
    pub challenge: Option<String>,
    /// The scopes that a refused request named, which may be none.
    pub missing_scopes: Option<Vec<String>>,
    /// The keychain failed, so its entry may be older than `tokens`, and asking may prompt again.
    pub has_keychain_failed: bool,
    /// The keychain is known to hold some tokens.
    pub has_entry: bool,
    pub waiting_sign_ins: usize,
    pub failed_refreshes: u64,
    pub refresh_error: Option<Error>,
}

impl AccountFacts {
    pub fn state(&self) -> SignInState {
        match self.tokens {
            _ if self.waiting_sign_ins > 0 => SignInState::Waiting,
            _ if self.is_refused => SignInState::Needed,
            None => SignInState::NotNeeded,
            Some(_) if self.missing_scopes.is_some() => SignInState::NeedsScope,
            Some(_) if self.has_keychain_failed => SignInState::SignedInForThisRun,
            Some(_) => SignInState::SignedIn,
        }
    }

    pub fn set_tokens(&mut self, tokens: Option<Arc<ServerTokens>>) {
        self.is_refused = tokens.is_none();
        for secret in tokens.iter().flat_map(|tokens| tokens.secrets()) {
            sightline_mask::register_secret(secret);
        }
        self.tokens = tokens;
    }
}
