//! The `sandbox.*` commands, for the sandbox that confines a project's agents.

use sightline_model::{ProjectId, Result, ThreadId};
use sightline_protocol::WaitingRequest;
use sightline_store as store;
use sightline_threads::{Action, SandboxAnswer};

use crate::client::Client;

/// Answers a network card, or allows or dismisses something that the sandbox has blocked.
pub async fn answer_sandbox(
    client: &Client,
    thread: ThreadId,
    id: u32,
    answer: SandboxAnswer,
) -> Result<()> {
    client.act(&thread, Action::AnswerSandbox(id, answer)).await
}

/// Lists the network cards of all threads, oldest first.
pub async fn network_requests(client: &Client) -> Result<Vec<WaitingRequest>> {
    let requests = client.host().threads().network_requests();
    let describe = move |db: &_| {
        let with_thread = |(id, request)| {
            Ok(WaitingRequest { thread: store::threads::summary(db, &id)?, request })
        };
        requests.into_iter().map(with_thread).collect()
    };
    client.host().store().run(describe).await
}

/// Sets the switch of the project and its worktrees. It applies to each agent at its next start.
pub async fn set_sandbox_enabled(client: &Client, project: ProjectId, enabled: bool) -> Result<()> {
    let write = move |db: &_| {
        let main = store::worktrees::main_of(db, project)?.id;
        store::guardrails::set_sandbox_switch(db, main, enabled)
    };
    client.host().store().run(write).await?;
    client.host().threads().reload_rules();
    Ok(())
}
