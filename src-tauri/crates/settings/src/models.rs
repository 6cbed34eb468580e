//! The models that the built-in agent can use, and where their providers are.

use serde::{Deserialize, Serialize};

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
    /// The address of the provider's API, from [`Provider::address`].
    pub address: String,
    /// The provider's name for the model.
    pub name: String,
    /// The environment variable that holds the API key, if the settings name one.
    pub key_variable: Option<String>,
}

impl Provider {
    pub const ALL: [Self; 5] =
        [Self::Anthropic, Self::Openai, Self::Gemini, Self::Ollama, Self::OpenaiCompatible];

    /// Returns the provider's name as the settings spell it.
    pub fn id(self) -> &'static str {
        match self {
            Self::Anthropic => "anthropic",
            Self::Openai => "openai",
            Self::Gemini => "gemini",
            Self::Ollama => "ollama",
            Self::OpenaiCompatible => "openai-compatible",
        }
    }

    /// Returns the environment variables that usually hold the provider's key. A provider without
    /// any needs no key.
    pub fn key_variables(self) -> &'static [&'static str] {
        match self {
            Self::Anthropic => &["ANTHROPIC_API_KEY"],
            Self::Openai => &["OPENAI_API_KEY"],
            Self::Gemini => &["GEMINI_API_KEY", "GOOGLE_API_KEY"],
            Self::Ollama | Self::OpenaiCompatible => &[],
        }
    }

    /// Returns the base address of the API with a trailing slash, from `given` or else the
    /// provider's usual address. People give an address with or without its version.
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

    /// Returns the size in tokens that is assumed for a model's window if its server doesn't say.
    pub fn default_window(self) -> usize {
        match self {
            Self::Anthropic => 200_000,
            Self::Openai | Self::Gemini => 128_000,
            Self::Ollama | Self::OpenaiCompatible => 32_768,
        }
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
