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
    pub fn usual_window(self) -> usize {
        match self {
            Self::Anthropic => 200_000,
            Self::Openai | Self::Gemini => 128_000,
            Self::Ollama | Self::OpenaiCompatible => 32_768,
        }
    }
}
