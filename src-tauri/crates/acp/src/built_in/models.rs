//! Sets up the built-in agent's models: finds them, checks them, and stores their keys.

use std::sync::Arc;

use futures::future::join_all;
use serde::{Deserialize, Serialize};
use sightline_agent::ProviderEndpoint;
use sightline_exec::Spawner;
use sightline_model::{Error, Result};
use sightline_settings::{Model, Provider, Settings, writer};
use sightline_support::blocking;
use ts_rs::TS;

use crate::built_in::keys;
use crate::built_in::local_server::LocalServer;
use crate::built_in::state::BuiltInState;
use crate::config::AgentConfig;

#[derive(Debug, Clone, Serialize, TS)]
pub struct Models {
    /// The models in the settings, with the default one first.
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
    /// The provider's default address.
    pub address: Option<String>,
    pub needs_key: bool,
    /// The well-known variable for the provider's key, if that variable is set.
    pub noticed: Option<String>,
}

/// The form for a new model, as the user has filled it in. An empty text stands for the default.
#[derive(Clone, Deserialize, TS)]
pub struct ModelDraft {
    #[ts(type = "string")]
    pub provider: Provider,
    pub address: String,
    pub key: String,
    pub name: String,
}

/// A model server that is running on this machine, and the models that it has.
#[derive(Debug, Clone, Serialize, TS)]
pub struct LocalModels {
    pub server: LocalServer,
    pub models: Vec<String>,
}

impl ModelDraft {
    fn model(&self) -> Result<Model> {
        let address = self.provider.address(non_blank(&self.address).as_deref());
        let name = self.name.trim();
        Ok(Model {
            id: name.rsplit('/').next().unwrap_or_default().to_lowercase(),
            provider: self.provider,
            address: address.ok_or(Error::ModelAddressInvalid)?,
            name: name.to_owned(),
            key_variable: None,
        })
    }
}

pub(crate) struct ModelSetup {
    config: AgentConfig,
    spawner: Arc<Spawner>,
    state: Arc<BuiltInState>,
}

impl ModelSetup {
    pub fn new(config: AgentConfig, spawner: Arc<Spawner>, state: Arc<BuiltInState>) -> Self {
        Self { config, spawner, state }
    }

    pub async fn list(&self) -> Models {
        let environment = self.spawner.environment().await;
        let known_provider = |provider: Provider| KnownProvider {
            id: provider.id().to_owned(),
            address: provider.address(None),
            needs_key: !provider.key_variables().is_empty(),
            noticed: keys::default_variable(provider, &environment).map(str::to_owned),
        };
        let listed_model = |Model { id, provider, address, name, key_variable }| {
            let provider = provider.id().to_owned();
            ListedModel { id, provider, address, name, key_variable }
        };
        let models = self.config.load_settings().await.models;
        Models {
            listed: models.into_iter().map(listed_model).collect(),
            providers: Provider::ALL.map(known_provider).into(),
        }
    }

    /// Asks the provider whether it accepts the model `id` and its key.
    pub async fn check(&self, id: &str) -> Result<()> {
        self.check_with_key(&self.model(id).await?, None).await
    }

    /// Asks each local server for its models, and leaves out the servers that don't answer.
    pub async fn find_local(&self) -> Vec<LocalModels> {
        let requests: Vec<_> = self.config.local_servers.iter().map(local_models).collect();
        join_all(requests).await.into_iter().flatten().collect()
    }

    /// Lists the names of the models that the draft's provider offers.
    pub async fn offered_by_provider(&self, draft: &ModelDraft) -> Result<Vec<String>> {
        let mut model = draft.model()?;
        // The draft may have no name yet, so an error names the model by its address.
        model.id.clone_from(&model.address);
        Ok(self.endpoint(&model, non_blank(&draft.key)).await?.models().await?)
    }

    /// Adds a model to the settings, and returns its id. Nothing is stored unless the provider
    /// accepts the model.
    pub async fn add(&self, draft: &ModelDraft) -> Result<String> {
        let model = draft.model()?;
        let key = non_blank(&draft.key);
        if model.id.is_empty() || model.name.contains(char::is_control) {
            return Err(Error::ModelUnnamed);
        }
        self.check_with_key(&model, key.clone()).await?;
        let config = self.config.clone();
        self.change(move || {
            if let Some(key) = key {
                keys::store(&config, &model.address, Some(&key))?;
            }
            writer::add_model(&config.data.settings(), &model)
        })
        .await
    }

    /// Stores a new key for the model `id`, if the provider accepts the key.
    pub async fn set_key(&self, id: &str, key: &str) -> Result<()> {
        let model = self.model(id).await?;
        let Some(key) = non_blank(key) else {
            return Err(Error::ModelKeyMissing { model: model.id });
        };
        self.check_with_key(&model, Some(key.clone())).await?;
        let config = self.config.clone();
        self.change(move || Ok(keys::store(&config, &model.address, Some(&key))?)).await
    }

    /// Removes a model, and its key too unless another model has the same address.
    pub async fn remove(&self, id: &str) -> Result<()> {
        let model = self.model(id).await?;
        let config = self.config.clone();
        self.change(move || {
            let file = config.data.settings();
            writer::remove_model(&file, &model.id)?;
            let is_shared =
                Settings::load(&file).models.iter().any(|other| other.address == model.address);
            if keys::is_stored(&config, &model.address) && !is_shared {
                keys::store(&config, &model.address, None)?;
            }
            Ok(())
        })
        .await
    }

    /// Runs a blocking change to the settings or the keys, and then tells the running chats.
    pub async fn change<T: Send + 'static>(
        &self,
        change: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let result = blocking(change).await;
        self.state.notify_models_changed();
        result
    }

    async fn model(&self, id: &str) -> Result<Model> {
        let models = self.config.load_settings().await.models;
        models.into_iter().find(|model| model.id == id).ok_or(Error::ModelNone)
    }

    async fn check_with_key(&self, model: &Model, typed_key: Option<String>) -> Result<()> {
        self.endpoint(model, typed_key).await?.check(&model.name).await?;
        Ok(())
    }

    /// Makes a client for the model's provider, with the key that was typed or else the stored one.
    async fn endpoint(&self, model: &Model, typed_key: Option<String>) -> Result<ProviderEndpoint> {
        let model = model.clone();
        let config = self.config.clone();
        let environment = self.spawner.environment().await;
        blocking(move || {
            let key = match typed_key {
                Some(key) => Some(key),
                None => keys::find(&model, &config, &environment)?,
            };
            Ok(ProviderEndpoint::new(model.provider, model.address, key)?)
        })
        .await
    }
}

async fn local_models(server: &LocalServer) -> Option<LocalModels> {
    let provider = server.provider;
    let address = provider.address(Some(&server.address))?;
    let endpoint = blocking(move || ProviderEndpoint::new(provider, address, None)).await.ok()?;
    Some(LocalModels { server: server.clone(), models: endpoint.models().await.ok()? })
}

/// The trimmed text, or `None` if nothing is left of it.
fn non_blank(text: &str) -> Option<String> {
    Some(text.trim().to_owned()).filter(|text| !text.is_empty())
}
