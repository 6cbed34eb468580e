//! The addresses on this machine at which a model server may be running.

use serde::{Deserialize, Serialize};
use sightline_settings::Provider;
use ts_rs::TS;

/// A place where a model server may be running.
#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct LocalServer {
    pub name: String,
    #[ts(type = "string")]
    pub provider: Provider,
    pub address: String,
}

impl LocalServer {
    /// The well-known servers, each at its default port.
    pub fn defaults() -> Vec<Self> {
        vec![
            Self::on_port("Ollama", Provider::Ollama, 11434),
            Self::on_port("LM Studio", Provider::OpenaiCompatible, 1234),
            Self::on_port("llama.cpp", Provider::OpenaiCompatible, 8080),
        ]
    }

    fn on_port(name: &str, provider: Provider, port: u16) -> Self {
        Self { name: name.to_owned(), provider, address: format!("http://127.0.0.1:{port}") }
    }
}
