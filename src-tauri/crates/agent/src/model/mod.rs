//! The models: where each is, and the line to one of them. genai speaks their protocols.

pub(crate) use sightline_settings::{Model, Provider};
mod endpoint;
mod fault;
mod overheard;
mod request;
mod stream;

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

pub use endpoint::Endpoint;
pub(crate) use endpoint::http_client;
pub(crate) use fault::Fault;
pub(crate) use request::Request;
pub(crate) use stream::{Answered, End, Piece};
use tokio::sync::Mutex;

use crate::Failure;

pub(crate) struct Line {
    pub model: Model,
    pub endpoint: Endpoint,
    client: genai::Client,
    asked: Mutex<bool>,
    window: AtomicUsize,
}

impl Line {
    /// It blocks.
    pub fn new(model: Model, key: Option<String>) -> Result<Self, Failure> {
        let endpoint = Endpoint::new(model.provider, model.address.clone(), key)?;
        let client = genai::Client::builder().with_reqwest(endpoint.http.clone()).build();
        let client = client.map_err(|error| Failure::Offline { cause: error.to_string() })?;
        let window = model.provider.usual_window().into();
        Ok(Self { model, endpoint, client, asked: false.into(), window })
    }

    /// It also learns the window.
    pub async fn check(&self) -> Result<(), Failure> {
        let mut asked = self.asked.lock().await;
        self.ask(&mut asked).await
    }

    /// The provider is asked once, if it hasn't been.
    pub async fn window(&self) -> usize {
        let mut asked = self.asked.lock().await;
        if !*asked {
            // A request says what is wrong, and says it better.
            let _ = self.ask(&mut asked).await;
        }
        self.known_window()
    }

    pub fn known_window(&self) -> usize {
        self.window.load(Relaxed)
    }

    async fn ask(&self, asked: &mut bool) -> Result<(), Failure> {
        let told = self.endpoint.check(&self.model.name).await;
        *asked = !matches!(told, Err(Failure::Offline { .. }));
        told?.inspect(|tokens| self.set_window(*tokens));
        Ok(())
    }

    pub fn set_window(&self, tokens: usize) {
        self.window.store(tokens.max(2048), Relaxed);
    }

    /// Ollama settles on a window when it loads a model, and cuts what is longer without a word.
    pub async fn follow_window(&self) {
        self.endpoint.loaded_window(&self.model.name).await.inspect(|it| self.set_window(*it));
    }
}

#[cfg(test)]
mod tests {
    use super::Provider::*;

    #[test]
    fn an_address_is_understood_however_it_was_copied() {
        for (provider, given, address) in [
            (OpenaiCompatible, "http://h:1234", "http://h:1234/v1/"),
            (OpenaiCompatible, " HTTP://H:1234/v1/ ", "http://h:1234/v1/"),
            (OpenaiCompatible, "https://h/api/v4/chat/completions", "https://h/api/v4/"),
            (Anthropic, "https://h/anthropic", "https://h/anthropic/v1/"),
            (Anthropic, "https://h/v1", "https://h/v1/"),
            (Gemini, "https://h", "https://h/v1beta/"),
            (Ollama, "http://h:11434/v1", "http://h:11434/"),
        ] {
            assert_eq!(provider.address(Some(given)).as_deref(), Some(address));
        }
        assert_eq!(OpenaiCompatible.address(None), None);
        assert_eq!(Ollama.address(Some("localhost:11434")), None);
    }
}
