//! The models: where each is, and the line to one of them. genai speaks their protocols.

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
use serde::{Deserialize, Serialize};
pub(crate) use stream::{Answered, End, Piece};
use tokio::sync::Mutex;

use crate::Failure;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Provider {
    Anthropic,
    Openai,
    Gemini,
    Ollama,
    OpenaiCompatible,
}

/// An entry under `[models]`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Model {
    pub id: String,
    pub provider: Provider,
    /// From [`Provider::address`].
    pub address: String,
    /// The provider's name for it.
    pub name: String,
    pub key_variable: Option<String>,
}

impl Provider {
    pub const ALL: [Self; 5] =
        [Self::Anthropic, Self::Openai, Self::Gemini, Self::Ollama, Self::OpenaiCompatible];

    /// As in the settings.
    pub fn id(self) -> &'static str {
        ["anthropic", "openai", "gemini", "ollama", "openai-compatible"][self as usize]
    }

    /// The usual ones for its key. A provider without any needs no key.
    pub fn key_variables(self) -> &'static [&'static str] {
        match self {
            Self::Anthropic => &["ANTHROPIC_API_KEY"],
            Self::Openai => &["OPENAI_API_KEY"],
            Self::Gemini => &["GEMINI_API_KEY", "GOOGLE_API_KEY"],
            Self::Ollama | Self::OpenaiCompatible => &[],
        }
    }

    /// Where its API begins, with a last slash: at `given`, or at its usual place. People give
    /// an address with its version or without.
    pub fn address(self, given: Option<&str>) -> Option<String> {
        let (usual, version) = match self {
            Self::Anthropic => (Some("https://api.anthropic.com"), "/v1"),
            Self::Openai => (Some("https://api.openai.com"), "/v1"),
            Self::Gemini => (Some("https://generativelanguage.googleapis.com"), "/v1beta"),
            Self::Ollama => (Some("http://127.0.0.1:11434"), ""),
            Self::OpenaiCompatible => (None, "/v1"),
        };
        let mut url = url::Url::parse(given.or(usual)?).ok()?;
        let path = url.path().trim_end_matches('/');
        let path = match self {
            Self::Ollama => path.trim_end_matches("/v1").trim_end_matches("/api").to_owned(),
            Self::Anthropic if !path.ends_with(version) => format!("{path}{version}"),
            _ if path.is_empty() => version.to_owned(),
            _ => path.trim_end_matches("/chat/completions").to_owned(),
        };
        url.set_path(&format!("{path}/"));
        matches!(url.scheme(), "http" | "https").then(|| url.into())
    }

    /// In tokens, for a server that doesn't say.
    fn usual_window(self) -> usize {
        match self {
            Self::Anthropic => 200_000,
            Self::Openai | Self::Gemini => 128_000,
            Self::Ollama | Self::OpenaiCompatible => 32_768,
        }
    }
}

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
