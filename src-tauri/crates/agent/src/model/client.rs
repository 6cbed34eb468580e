//! The client for one model, which also keeps track of the size of that model's window.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use sightline_settings::Model;
use tokio::sync::Mutex;

use super::endpoint::ProviderEndpoint;
use super::request::{ModelRequest, RequestBuilder};
use super::request_error::RequestError;
use super::stream::{Completion, ReplyChunk, stream_reply};
use crate::error::BuiltInAgentError;

const MIN_WINDOW_TOKENS: usize = 2048;

pub(crate) struct ModelClient {
    model: Model,
    endpoint: ProviderEndpoint,
    genai: genai::Client,
    /// Whether the provider has been reached for a check. The lock is held during a check.
    is_checked: Mutex<bool>,
    /// The size of the model's window in tokens, as far as it is known.
    window: AtomicUsize,
}

impl ModelClient {
    /// Makes a client. This function blocks.
    pub fn new(model: Model, key: Option<String>) -> Result<Self, BuiltInAgentError> {
        let endpoint = ProviderEndpoint::new(model.provider, model.address.clone(), key)?;
        let genai = genai::Client::builder().with_reqwest(endpoint.http().clone()).build();
        let genai =
            genai.map_err(|error| BuiltInAgentError::Offline { cause: error.to_string() })?;
        let window = model.provider.default_window().into();
        Ok(Self { model, endpoint, genai, is_checked: false.into(), window })
    }

    /// Returns the model's id in the settings.
    pub fn id(&self) -> &str {
        &self.model.id
    }

    /// Whether the client was made with exactly these settings and this key.
    pub fn is_for(&self, model: &Model, key: Option<&str>) -> bool {
        self.model == *model && self.endpoint.key() == key
    }

    /// Makes one request, and passes each chunk of the reply to `on_chunk` as it arrives.
    pub async fn stream(
        &self,
        request: &ModelRequest<'_>,
        on_chunk: impl FnMut(ReplyChunk<'_>),
    ) -> Result<Completion, RequestError> {
        let builder = RequestBuilder::new(&self.model, self.endpoint.key());
        stream_reply(&self.genai, &builder, request, on_chunk).await
    }

    /// Checks with the provider that the model can be used, and learns its window.
    pub async fn check(&self) -> Result<(), BuiltInAgentError> {
        let mut is_checked = self.is_checked.lock().await;
        self.run_check(&mut is_checked).await
    }

    /// Returns the window's size in tokens, after asking the provider if that hasn't been done.
    pub async fn window(&self) -> usize {
        let mut is_checked = self.is_checked.lock().await;
        if !*is_checked {
            // If something is wrong, the next request reports it more precisely.
            let _ = self.run_check(&mut is_checked).await;
        }
        self.known_window()
    }

    /// Returns the window's size in tokens, without asking the provider.
    pub fn known_window(&self) -> usize {
        self.window.load(Relaxed)
    }

    async fn run_check(&self, is_checked: &mut bool) -> Result<(), BuiltInAgentError> {
        let window = self.endpoint.check(&self.model.name).await;
        *is_checked = !matches!(window, Err(BuiltInAgentError::Offline { .. }));
        if let Some(tokens) = window? {
            self.set_window(tokens);
        }
        Ok(())
    }

    pub fn set_window(&self, tokens: usize) {
        self.window.store(tokens.max(MIN_WINDOW_TOKENS), Relaxed);
    }

    /// Learns the window again after a request. Ollama settles on a window when it loads a model,
    /// and silently cuts any request that is longer.
    pub async fn refresh_window(&self) {
        if let Some(tokens) = self.endpoint.loaded_window(&self.model.name).await {
            self.set_window(tokens);
        }
    }
}
