//! Setting up the built-in agent's models: finding them, checking them, and keeping their keys.

use futures::future::join_all;
use serde::{Deserialize, Serialize};
use sightline_agent::Endpoint;
use sightline_model::{Error, Result};
use sightline_settings::{Model, Provider, Settings, writer};
use sightline_support::blocking;
use ts_rs::TS;

use crate::built_in::keys;
use crate::launcher::Launcher;

#[derive(Debug, Clone, Serialize, TS)]
pub struct Models {
    /// The default comes first.
    pub listed: Vec<ListedModel>,
    pub providers: Vec<KnownProvider>,
}

#[derive(Debug, Clone, Serialize, TS)]
pub struct ListedModel {
    pub id: String,
    pub provider: String,
    pub address: String,
    pub name: String,
    pub key_variable: Option<String>,
}

#[derive(Debug, Clone, Serialize, TS)]
pub struct KnownProvider {
    pub id: String,
    /// Its usual one.
    pub address: Option<String>,
    pub needs_key: bool,
    /// The usual variable for its key, if that is set.
    pub noticed: Option<String>,
}

/// What the user has filled in. Empty text stands for the usual.
#[derive(Clone, Deserialize, TS)]
pub struct ModelDraft {
    #[ts(type = "string")]
    pub provider: Provider,
    pub address: String,
    pub key: String,
    pub name: String,
}

/// A place where a model server may be running.
#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct LocalServer {
    pub name: String,
    #[ts(type = "string")]
    pub provider: Provider,
    pub address: String,
}

#[derive(Debug, Clone, Serialize, TS)]
pub struct LocalModels {
    pub server: LocalServer,
    pub models: Vec<String>,
}

impl LocalServer {
    pub fn usual() -> Vec<Self> {
        let at = |(name, provider, port): (&str, _, u16)| Self {
            name: name.to_owned(),
            provider,
            address: format!("http://127.0.0.1:{port}"),
        };
        [
            ("Ollama", Provider::Ollama, 11434),
            ("LM Studio", Provider::OpenaiCompatible, 1234),
            ("llama.cpp", Provider::OpenaiCompatible, 8080),
        ]
        .map(at)
        .into()
    }
}

impl ModelDraft {
    /// With the key, if one was typed.
    fn read(&self) -> Result<(Model, Option<String>)> {
        let typed = |text: &str| Some(text.trim().to_owned()).filter(|it| !it.is_empty());
        let address = self.provider.address(typed(&self.address).as_deref());
        let (address, name) =
            (address.ok_or(Error::ModelAddressInvalid)?, self.name.trim().to_owned());
        let id = name.rsplit('/').next().unwrap_or_default().to_lowercase();
        Ok((
            Model { id, provider: self.provider, address, name, key_variable: None },
            typed(&self.key),
        ))
    }
}

impl Launcher {
    pub async fn models(&self) -> Models {
        let environment = self.environment().await;
        let provider = |it: Provider| KnownProvider {
            id: it.id().to_owned(),
            address: it.address(None),
            needs_key: !it.key_variables().is_empty(),
            noticed: keys::usual_variable(it, &environment).map(str::to_owned),
        };
        let listed = |Model { id, provider, address, name, key_variable }| {
            let provider = provider.id().to_owned();
            ListedModel { id, provider, address, name, key_variable }
        };
        Models {
            listed: self.settings().await.models.into_iter().map(listed).collect(),
            providers: Provider::ALL.map(provider).into(),
        }
    }

    pub async fn check_model(&self, id: &str) -> Result<()> {
        self.check(&self.model(id).await?, None).await
    }

    pub async fn local_models(&self) -> Vec<LocalModels> {
        let ask = async |server: &LocalServer| {
            let (provider, address) =
                (server.provider, server.provider.address(Some(&server.address))?);
            let endpoint = blocking(move || Endpoint::new(provider, address, None)).await.ok()?;
            Some(LocalModels { server: server.clone(), models: endpoint.models().await.ok()? })
        };
        let asked: Vec<_> = self.config().local_servers.iter().map(ask).collect();
        join_all(asked).await.into_iter().flatten().collect()
    }

    pub async fn offered_models(&self, draft: &ModelDraft) -> Result<Vec<String>> {
        let (mut model, key) = draft.read()?;
        model.id.clone_from(&model.address);
        Ok(self.endpoint(&model, key).await?.models().await?)
    }

    /// Nothing is kept unless the provider accepts it. Gives its id.
    pub async fn add_model(&self, draft: &ModelDraft) -> Result<String> {
        let (model, key) = draft.read()?;
        if model.id.is_empty() || model.name.contains(char::is_control) {
            return Err(Error::ModelUnnamed);
        }
        self.check(&model, key.clone()).await?;
        let config = self.config().clone();
        self.change_models(move || {
            key.map(|key| keys::keep(&config, &model.address, Some(&key))).transpose()?;
            writer::add_model(&config.data.settings(), &model)
        })
        .await
    }

    pub async fn set_model_key(&self, id: &str, key: &str) -> Result<()> {
        let (model, key, config) =
            (self.model(id).await?, key.trim().to_owned(), self.config().clone());
        if key.is_empty() {
            return Err(Error::ModelKeyMissing { model: model.id });
        }
        self.check(&model, Some(key.clone())).await?;
        self.change_models(move || Ok(keys::keep(&config, &model.address, Some(&key))?)).await
    }

    /// Its key goes too, unless another model has the same address.
    pub async fn remove_model(&self, id: &str) -> Result<()> {
        let (model, config) = (self.model(id).await?, self.config().clone());
        self.change_models(move || {
            let file = config.data.settings();
            writer::remove_model(&file, &model.id)?;
            let is_shared =
                Settings::load(&file).models.iter().any(|it| it.address == model.address);
            let has_key = config
                .keychain
                .as_ref()
                .is_some_and(|it| matches!(it.get(&model.address), Ok(Some(_))));
            if has_key && !is_shared {
                keys::keep(&config, &model.address, None)?;
            }
            Ok(())
        })
        .await
    }

    pub async fn change_models<T: Send + 'static>(
        &self,
        change: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let changed = blocking(change).await;
        self.built_in.models_changed.send_replace(());
        changed
    }

    pub(super) async fn settings(&self) -> Settings {
        let file = self.config().data.settings();
        blocking(move || Settings::load(&file)).await
    }

    async fn model(&self, id: &str) -> Result<Model> {
        self.settings().await.models.into_iter().find(|it| it.id == id).ok_or(Error::ModelNone)
    }

    async fn check(&self, model: &Model, typed_key: Option<String>) -> Result<()> {
        Ok(self.endpoint(model, typed_key).await?.check(&model.name).await.map(drop)?)
    }

    async fn endpoint(&self, model: &Model, typed_key: Option<String>) -> Result<Endpoint> {
        let (model, config, environment) =
            (model.clone(), self.config().clone(), self.environment().await);
        blocking(move || {
            let key = match typed_key {
                None => keys::find(&model, &config, &environment)?,
                typed => typed,
            };
            Ok(Endpoint::new(model.provider, model.address, key)?)
        })
        .await
    }
}
