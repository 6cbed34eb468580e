//! What a provider says of its models. Asking costs no tokens.

use std::time::Duration;

use reqwest::redirect::Policy;
use serde_json::Value;
use url::{Host, Url};

use super::{Fault, Provider};
use crate::{Failure, with_causes};

const TIME_TO_CONNECT: Duration = Duration::from_secs(15);
const TIME_TO_ANSWER: Duration = Duration::from_secs(5);
/// Where providers and servers give a model's window.
const WINDOWS: [&str; 7] = [
    "/max_input_tokens",
    "/inputTokenLimit",
    "/loaded_context_length",
    "/context_length",
    "/context_window",
    "/max_model_len",
    "/meta/n_ctx",
];

pub struct Endpoint {
    provider: Provider,
    address: String,
    pub(crate) key: Option<String>,
    pub(super) http: reqwest::Client,
}

/// It blocks, to read the system's certificates.
pub fn http_client(address: &str) -> reqwest::Result<reqwest::Client> {
    // A redirect takes the key's header along, so none to another origin is followed.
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

impl Endpoint {
    /// It blocks. `address` is from [`Provider::address`].
    pub fn new(provider: Provider, address: String, key: Option<String>) -> Result<Self, Failure> {
        if key.as_ref().is_some_and(|key| !key.bytes().all(|it| it.is_ascii_graphic())) {
            let cause = "it has a space, or a character that no key has".to_owned();
            return Err(Failure::WrongKey { cause });
        }
        if let Some(key) = &key {
            sightline_mask::learn(key);
        }
        let http =
            http_client(&address).map_err(|it| Failure::Offline { cause: with_causes(&it) })?;
        Ok(Self { provider, address, key, http })
    }

    /// Their names.
    pub async fn models(&self) -> Result<Vec<String>, Failure> {
        let listed = self.listed().await.map_err(|fault| fault.failure)?;
        Ok(listed.iter().filter(|it| can_chat(it)).filter_map(name_of).map(str::to_owned).collect())
    }

    /// Gives the model's window, if that is told. It fails only on what a request would fail on
    /// too: many gateways serve chats and nothing else, and a key may lack the right to list.
    pub async fn check(&self, model: &str) -> Result<Option<usize>, Failure> {
        let found = match self.provider {
            Provider::Ollama | Provider::OpenaiCompatible => self.among_listed(model).await,
            _ => self.get(&format!("models/{model}"), model).await,
        };
        match found {
            Ok(found) => Ok(window_of(&found).filter(|_| self.provider != Provider::Ollama)),
            Err(Fault { failure: Failure::WrongKey { cause }, .. }) if cause.contains("scopes") => {
                Ok(None)
            }
            Err(Fault {
                failure:
                    failure @ (Failure::WrongKey { .. }
                    | Failure::UnknownModel { .. }
                    | Failure::Offline { .. }),
                ..
            }) => Err(failure),
            Err(_) => Ok(None),
        }
    }

    pub(super) async fn loaded_window(&self, model: &str) -> Option<usize> {
        if self.provider != Provider::Ollama {
            return None;
        }
        let running = self.get("api/ps", model).await.ok()?;
        running["models"].as_array()?.iter().find(|it| is_named(it, model)).and_then(window_of)
    }

    async fn among_listed(&self, model: &str) -> Result<Value, Fault> {
        let listed = self.listed().await?;
        let found = listed.iter().find(|it| is_named(it, model));
        // llama.cpp serves its one model under any name.
        match found.or(listed.first().filter(|it| it["owned_by"] == "llamacpp")) {
            Some(found) => Ok(found.clone()),
            None if listed.is_empty() && self.provider != Provider::Ollama => Ok(Value::Null),
            None => {
                let names: Vec<_> = listed.iter().filter_map(name_of).take(8).collect();
                let cause = format!("{} has: {}", self.address, names.join(", "));
                Err(Failure::UnknownModel { model: model.to_owned(), cause }.into())
            }
        }
    }

    async fn listed(&self) -> Result<Vec<Value>, Fault> {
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
        Ok(listed.ok_or(Failure::Rejected { cause })?.clone())
    }

    async fn get(&self, path: &str, model: &str) -> Result<Value, Fault> {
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
        let response = request.send().await.map_err(|it| Fault::of_transport(&it))?;
        let (status, headers) = (response.status(), response.headers().clone());
        let body = response.text().await.map_err(|it| Fault::of_transport(&it))?;
        if !status.is_success() {
            return Err(Fault::of_reply(Some(status.as_u16()), &headers, &body, model));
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
    methods.is_none_or(|all| all.iter().any(|it| it == "generateContent"))
        && !["embed", "whisper", "tts", "dall-e", "moderation"].iter().any(|it| name.contains(it))
}

fn window_of(listed: &Value) -> Option<usize> {
    WINDOWS.iter().find_map(|at| listed.pointer(at)?.as_u64().filter(|it| *it > 0)?.try_into().ok())
}
