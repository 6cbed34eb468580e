//! Asks a provider which models it has, and how large their windows are. Asking costs no tokens.

use std::time::Duration;

use reqwest::redirect::Policy;
use serde_json::Value;
use sightline_settings::Provider;
use sightline_support::describe_with_sources;
use url::{Host, Url};

use super::request_error::RequestError;
use crate::error::BuiltInAgentError;

const TIME_TO_CONNECT: Duration = Duration::from_secs(15);
const TIME_TO_ANSWER: Duration = Duration::from_secs(5);
/// The JSON pointers at which providers and servers give a model's window.
const WINDOW_POINTERS: [&str; 7] = [
    "/max_input_tokens",
    "/inputTokenLimit",
    "/loaded_context_length",
    "/context_length",
    "/context_window",
    "/max_model_len",
    "/meta/n_ctx",
];

/// A provider's API at one address, with the key for it.
pub struct ProviderEndpoint {
    provider: Provider,
    address: String,
    key: Option<String>,
    http: reqwest::Client,
}

/// Builds the HTTP client for an address. This blocks, to read the system's certificates.
fn http_client(address: &str) -> reqwest::Result<reqwest::Client> {
    // A redirect takes the key's header along, so only one within the same origin is followed.
    let redirects = Policy::custom(|next| match next.previous() {
        [first, more @ ..] if first.origin() == next.url().origin() && more.len() < 5 => {
            next.follow()
        }
        _ => next.stop(),
    });
    let mut client =
        reqwest::Client::builder().redirect(redirects).connect_timeout(TIME_TO_CONNECT);
    let is_local = Url::parse(address).is_ok_and(|url| match url.host() {
        Some(Host::Ipv4(ip)) => ip.is_loopback(),
        Some(Host::Ipv6(ip)) => ip.is_loopback(),
        host => host == Some(Host::Domain("localhost")),
    });
    if is_local {
        client = client.no_proxy();
    }
    if is_local && address.starts_with("http:") {
        client = client.tls_certs_only([]);
    }
    client.build()
}

impl ProviderEndpoint {
    /// Makes an endpoint for an address from [`Provider::address`]. This function blocks.
    pub fn new(
        provider: Provider,
        address: String,
        key: Option<String>,
    ) -> Result<Self, BuiltInAgentError> {
        if key.as_ref().is_some_and(|key| !key.bytes().all(|byte| byte.is_ascii_graphic())) {
            let cause = "it has a space, or a character that no key has".to_owned();
            return Err(BuiltInAgentError::WrongKey { cause });
        }
        if let Some(key) = &key {
            sightline_mask::register_secret(key);
        }
        let http = http_client(&address)
            .map_err(|error| BuiltInAgentError::Offline { cause: describe_with_sources(&error) })?;
        Ok(Self { provider, address, key, http })
    }

    pub(super) fn key(&self) -> Option<&str> {
        self.key.as_deref()
    }

    pub(super) fn http(&self) -> &reqwest::Client {
        &self.http
    }

    /// Returns the names of the models that can chat.
    pub async fn models(&self) -> Result<Vec<String>, BuiltInAgentError> {
        let listed = self.list_models().await.map_err(|failed| failed.error)?;
        Ok(listed
            .iter()
            .filter(|model| can_chat(model))
            .filter_map(name_of)
            .map(str::to_owned)
            .collect())
    }

    /// Checks that a model can be used, and returns its window if the provider gives it.
    ///
    /// The check fails only where a request would fail too. Many gateways serve chats and nothing
    /// else, and a key may lack the right to list models.
    pub async fn check(&self, model: &str) -> Result<Option<usize>, BuiltInAgentError> {
        let found = match self.provider {
            Provider::Ollama | Provider::OpenaiCompatible => self.find_in_list(model).await,
            _ => self.get(&format!("models/{model}"), model).await,
        };
        match found {
            Ok(found) => Ok(window_of(&found).filter(|_| self.provider != Provider::Ollama)),
            Err(RequestError { error: BuiltInAgentError::WrongKey { cause }, .. })
                if cause.contains("scopes") =>
            {
                Ok(None)
            }
            Err(RequestError {
                error:
                    error @ (BuiltInAgentError::WrongKey { .. }
                    | BuiltInAgentError::UnknownModel { .. }
                    | BuiltInAgentError::Offline { .. }),
                ..
            }) => Err(error),
            Err(_) => Ok(None),
        }
    }

    /// Returns the window with which Ollama has loaded a model, or `None` for any other provider.
    pub(super) async fn loaded_window(&self, model: &str) -> Option<usize> {
        if self.provider != Provider::Ollama {
            return None;
        }
        let running = self.get("api/ps", model).await.ok()?;
        running["models"]
            .as_array()?
            .iter()
            .find(|loaded| is_named(loaded, model))
            .and_then(window_of)
    }

    async fn find_in_list(&self, model: &str) -> Result<Value, RequestError> {
        let listed = self.list_models().await?;
        let found = listed.iter().find(|entry| is_named(entry, model));
        // llama.cpp serves its one model under any name.
        match found.or(listed.first().filter(|entry| entry["owned_by"] == "llamacpp")) {
            Some(found) => Ok(found.clone()),
            None if listed.is_empty() && self.provider != Provider::Ollama => Ok(Value::Null),
            None => {
                let names: Vec<_> = listed.iter().filter_map(name_of).take(8).collect();
                let cause = format!("{} has: {}", self.address, names.join(", "));
                Err(BuiltInAgentError::UnknownModel { model: model.to_owned(), cause }.into())
            }
        }
    }

    async fn list_models(&self) -> Result<Vec<Value>, RequestError> {
        let path = match self.provider {
            Provider::Anthropic => "models?limit=1000",
            Provider::Gemini => "models?pageSize=1000",
            Provider::Ollama => "api/tags",
            Provider::Openai | Provider::OpenaiCompatible => "models",
        };
        let reply = self.get(path, "").await?;
        let listed =
            [&reply["data"], &reply["models"], &reply].into_iter().find_map(Value::as_array);
        let cause = format!("{}{path} gave no list of models", self.address);
        Ok(listed.ok_or(BuiltInAgentError::Rejected { cause })?.clone())
    }

    async fn get(&self, path: &str, model: &str) -> Result<Value, RequestError> {
        let (base, query) =
            self.address.split_at(self.address.find('?').unwrap_or(self.address.len()));
        let request = self.http.get(format!("{base}{path}{query}")).timeout(TIME_TO_ANSWER);
        let request = match (self.provider, &self.key) {
            (_, None) => request,
            (Provider::Anthropic, Some(key)) => {
                request.header("x-api-key", key).header("anthropic-version", "2023-06-01")
            }
            (Provider::Gemini, Some(key)) => request.header("x-goog-api-key", key),
            (_, Some(key)) => request.bearer_auth(key),
        };
        let response =
            request.send().await.map_err(|error| RequestError::from_transport(&error))?;
        let status = response.status();
        let headers = response.headers().clone();
        let body = response.text().await.map_err(|error| RequestError::from_transport(&error))?;
        if !status.is_success() {
            return Err(RequestError::from_response(Some(status.as_u16()), &headers, &body, model));
        }
        Ok(serde_json::from_str(&body).unwrap_or_default())
    }
}

fn name_of(listed: &Value) -> Option<&str> {
    let name = listed["id"].as_str().or(listed["name"].as_str())?;
    Some(name.strip_prefix("models/").unwrap_or(name))
}

fn is_named(listed: &Value, model: &str) -> bool {
    let bare =
        |name: &str| name.trim_start_matches("models/").trim_end_matches(":latest").to_lowercase();
    name_of(listed).is_some_and(|name| bare(name) == bare(model))
}

fn can_chat(listed: &Value) -> bool {
    let methods = listed["supportedGenerationMethods"].as_array();
    let name = name_of(listed).unwrap_or_default();
    methods.is_none_or(|all| all.iter().any(|method| method == "generateContent"))
        && !["embed", "whisper", "tts", "dall-e", "moderation"]
            .iter()
            .any(|word| name.contains(word))
}

fn window_of(listed: &Value) -> Option<usize> {
    WINDOW_POINTERS.iter().find_map(|pointer| {
        let tokens = listed.pointer(pointer)?.as_u64().filter(|tokens| *tokens > 0)?;
        tokens.try_into().ok()
    })
}
