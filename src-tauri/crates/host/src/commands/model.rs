//! The `model.*` commands, for the built-in agent's models.

use sightline_acp::{LocalModels, ModelDraft, Models};
use sightline_model::Result;

use crate::client::Client;

pub async fn models(client: &Client) -> Result<Models> {
    Ok(client.host().launcher().models().await)
}

pub async fn check_model(client: &Client, model: String) -> Result<()> {
    client.host().launcher().check_model(&model).await
}

/// Asks the model servers on the host's own machine for their models.
pub async fn local_models(client: &Client) -> Result<Vec<LocalModels>> {
    Ok(client.host().launcher().local_models().await)
}

/// Asks a provider for the names of its models.
pub async fn offered_models(client: &Client, draft: ModelDraft) -> Result<Vec<String>> {
    client.host().launcher().offered_models(&draft).await
}

/// Adds a model to the settings, and returns its id.
pub async fn add_model(client: &Client, draft: ModelDraft) -> Result<String> {
    client.host().launcher().add_model(&draft).await
}

pub async fn set_model_key(client: &Client, model: String, key: String) -> Result<()> {
    client.host().launcher().set_model_key(&model, &key).await
}

pub async fn remove_model(client: &Client, model: String) -> Result<()> {
    client.host().launcher().remove_model(&model).await
}
