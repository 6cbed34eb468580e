//! The user's MCP servers from `settings.toml`, as an agent is told of them.

use serde_json::{Value, json};
use sightline_model::Error;
use sightline_settings::{Server, Settings};
use sightline_support::blocking;

use crate::launcher::Launcher;
use crate::log::Log;

pub(crate) struct Servers {
    listed: Vec<Value>,
    missing: Vec<Error>,
}

impl Servers {
    /// What is in their `env` stays out of the log.
    pub async fn find(launcher: &Launcher, log: &Log) -> Self {
        let (config, environment) = (launcher.config().clone(), launcher.environment().await);
        let log = log.clone();
        blocking(move || {
            let (mut listed, mut missing) = (Vec::new(), Vec::new());
            for (name, server) in Settings::load(&config.data.settings()).servers {
                match server {
                    Server::Remote { url } => {
                        listed.push(
                            json!({ "type": "http", "name": name, "url": url, "headers": [] }),
                        );
                    }
                    // ACP wants an absolute path, and a bare name could mean the project's own file.
                    Server::Local { command, args, env } => {
                        let Some(program) =
                            environment.clone().with(&env).find(&command, &config.home)
                        else {
                            missing.push(Error::ServerNotFound { server: name, command });
                            continue;
                        };
                        env.values().for_each(|value| log.withhold(value));
                        let env: Vec<_> = env
                            .iter()
                            .map(|(name, value)| json!({ "name": name, "value": value }))
                            .collect();
                        let command = program.to_string_lossy();
                        listed.push(
                            json!({ "name": name, "command": command, "args": args, "env": env }),
                        );
                    }
                }
            }
            Self { listed, missing }
        })
        .await
    }

    /// Those that the agent takes, and why each other one is left out.
    pub fn for_agent(&self, agent: &str, takes_remote: bool) -> (Vec<Value>, Vec<Error>) {
        let (taken, left): (Vec<_>, Vec<_>) =
            self.listed.iter().cloned().partition(|it| takes_remote || it["url"].is_null());
        let unsupported = left.iter().map(|it| Error::ServerUnsupported {
            agent: agent.to_owned(),
            server: it["name"].as_str().unwrap_or_default().to_owned(),
        });
        (taken, self.missing.iter().cloned().chain(unsupported).collect())
    }
}
