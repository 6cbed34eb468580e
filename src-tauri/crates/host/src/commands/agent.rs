//! The `agent.*` commands, for finding, installing and signing in to agents.

use std::collections::BTreeMap;

use sightline_acp::{Standing, Survey};
use sightline_model::{ProjectId, Result};
use sightline_settings::{NewAgent, writer};
use sightline_support::blocking;

use crate::client::Client;
use crate::workflows::terminals;

/// Lists the agents, found or not. With `afresh`, the login shell is asked for its environment again.
pub async fn list_agents(client: &Client, afresh: bool) -> Result<Survey> {
    if afresh {
        client.host().launcher().forget_environment().await;
    }
    let launcher = client.host().launcher().clone();
    let survey = launcher.survey().await;
    let found = survey.agents.iter().filter(|agent| agent.program.is_some());
    let default =
        found.map(|agent| agent.id.clone()).find(|id| survey.default_agent.as_ref() == Some(id));
    if let Some(agent) = default {
        tokio::spawn(async move { launcher.prove_sandbox(&agent).await });
    }
    Ok(survey)
}

/// Returns each agent's state, which also holds the outcome of its last check, installation or
/// sign-in.
pub async fn agent_states(client: &Client) -> Result<BTreeMap<String, Standing>> {
    Ok(client.host().roster().standings())
}

/// Starts the agent for a moment, outside any project.
pub async fn check_agent(client: &Client, agent: String) -> Result<()> {
    client.host().roster().check(&agent).await;
    Ok(())
}

/// Installs or updates the agent. Returns whether it was already up to date.
pub async fn install_agent(client: &Client, agent: String) -> Result<bool> {
    Ok(client.host().roster().install(&agent).await == Some(false))
}

/// Goes back to the version that was installed before the last update.
pub async fn roll_back_agent(client: &Client, agent: String) -> Result<()> {
    client.host().roster().roll_back(&agent).await;
    Ok(())
}

/// Removes the copy of the agent that Sightline installed.
pub async fn uninstall_agent(client: &Client, agent: String) -> Result<()> {
    client.host().roster().remove_copy(&agent).await;
    Ok(())
}

/// Signs in to the agent. A method that needs a terminal gets a tab in `project`.
pub async fn sign_in_agent(
    client: &Client,
    project: ProjectId,
    agent: String,
    method: String,
    key: Option<String>,
) -> Result<()> {
    terminals::sign_in(client, project, agent, method, key).await
}

/// Cancels the agent's check, installation or sign-in.
pub async fn cancel_agent_work(client: &Client, agent: String) -> Result<()> {
    client.host().roster().cancel(&agent);
    Ok(())
}

/// Adds an agent to the settings, and returns its id.
pub async fn add_agent(client: &Client, agent: NewAgent) -> Result<String> {
    let file = client.host().config().data.settings();
    blocking(move || writer::add_agent(&file, &agent)).await
}
