//! The user's MCP servers from `settings.toml`, as an agent is told of them.

use std::collections::BTreeMap;
use std::path::Path;

use agent_client_protocol::v1::schema::{EnvVariable, McpServer, McpServerHttp, McpServerStdio};
use sightline_exec::Environment;
use sightline_model::Error;
use sightline_settings::{McpServerSettings, RemoteServer};
use sightline_support::blocking;

use crate::launch::launcher::Launcher;
use crate::wire::log::AgentLog;

pub(super) struct McpServers {
    found: Vec<McpServer>,
    /// An error for each local server whose command was not found.
    missing: Vec<Error>,
}

impl McpServers {
    /// Reads the servers from the settings, and keeps the values of their variables out of `log`.
    pub async fn load(launcher: &Launcher, log: &AgentLog) -> Self {
        let servers = launcher.config().load_settings().await.servers;
        let environment = launcher.environment().await;
        let home = launcher.spawner().home().to_owned();
        let log = log.clone();
        blocking(move || Self::locate(servers, &environment, &home, &log)).await
    }

    /// Returns the servers that the agent can take, and an error for each that is left out.
    pub fn for_agent(&self, agent: &str, takes_http: bool) -> (Vec<McpServer>, Vec<Error>) {
        let mut taken = Vec::new();
        let mut left_out = self.missing.clone();
        for server in &self.found {
            match server {
                McpServer::Http(remote) if !takes_http => left_out.push(Error::ServerUnsupported {
                    agent: agent.to_owned(),
                    server: remote.name.clone(),
                }),
                _ => taken.push(server.clone()),
            }
        }
        (taken, left_out)
    }

    fn locate(
        servers: impl IntoIterator<Item = (String, McpServerSettings)>,
        environment: &Environment,
        home: &Path,
        log: &AgentLog,
    ) -> Self {
        let mut found = Vec::new();
        let mut missing = Vec::new();
        for (name, server) in servers {
            match server {
                McpServerSettings::Remote(RemoteServer { url, .. }) => {
                    found.push(McpServer::Http(McpServerHttp::new(name, url)))
                }
                McpServerSettings::Local { command, args, env } => {
                    // ACP wants an absolute path, and a bare name could mean the project's own file.
                    let Some(program) =
                        environment.clone().with_variables(&env).find_program(&command, home)
                    else {
                        missing.push(Error::ServerNotFound { server: name, command });
                        continue;
                    };
                    for value in env.values() {
                        log.redact(value);
                    }
                    found.push(stdio_server(name, &program, args, env));
                }
            }
        }
        Self { found, missing }
    }
}

fn stdio_server(
    name: String,
    program: &Path,
    args: Vec<String>,
    variables: BTreeMap<String, String>,
) -> McpServer {
    let variables = variables.into_iter().map(|(name, value)| EnvVariable::new(name, value));
    // JSON can't hold a path that isn't text.
    let command = program.to_string_lossy().into_owned();
    McpServer::Stdio(McpServerStdio::new(name, command).args(args).env(variables.collect()))
}
