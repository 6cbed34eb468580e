//! Gathers what the Help page says about this installation, without any secret.

use std::path::Path;

use serde_json::{Value, json};
use sightline_model::{ErrorInfo, Result};
use sightline_protocol::About;
use sightline_settings::{McpServerSettings, Settings};
use sightline_support::blocking;
use url::Url;

use crate::client::Client;

pub async fn about(client: &Client) -> Result<About> {
    let host = client.host();
    let version = env!("CARGO_PKG_VERSION");
    let survey = host.launcher().survey().await;
    let file = host.config().data.settings();
    let (settings, system) =
        blocking(move || (Settings::load(&file), sysinfo::System::long_os_version())).await;
    let standings = host.roster().standings();
    let abbreviated = |path: &Path| match path.strip_prefix(&host.config().home) {
        Ok(below) => Path::new("~").join(below).display().to_string(),
        Err(_) => path.display().to_string(),
    };

    // The report holds only the fields that are named here. It leaves out arguments, variables,
    // headers, logs, an error's wording and all of an address but its origin, because any of them
    // can hold a key.
    let agents = survey.agents.iter().map(|agent| {
        let error = standings.get(&agent.id).and_then(|it| it.error.as_ref());
        json!({
            "id": agent.id,
            "program": agent.program.as_ref().map(|it| abbreviated(&it.0)),
            "error": error.map(outline),
        })
    });
    let models = settings.models.iter().map(|model| {
            json!({ "id": model.id, "provider": model.provider, "model": model.name, "host": origin(&model.address) })
        });
    let servers = settings.servers.iter().map(|(id, server)| match server {
        McpServerSettings::Local { .. } => json!({ "id": id }),
        McpServerSettings::Remote(remote) => json!({ "id": id, "host": origin(&remote.url) }),
    });
    let errors = survey.settings_mistakes.iter().chain(&survey.shell_error);
    let report = json!({
        "version": version,
        "system": [system.as_deref().unwrap_or(std::env::consts::OS), std::env::consts::ARCH],
        "system_locale": client.handle().locale(None),
        "preferences": client.device().preferences(),
        "data_folder": abbreviated(host.config().data.path()),
        "path": Value::from_iter(std::env::split_paths(&survey.path).map(|it| abbreviated(&it))),
        "default_agent": survey.default_agent,
        "agents": Value::from_iter(agents),
        "models": Value::from_iter(models),
        "mcp": Value::from_iter(servers),
        "errors": Value::from_iter(errors.map(outline)),
    });
    Ok(About {
        version,
        releases: releases(env!("CARGO_PKG_REPOSITORY")),
        // A key can also have been pasted where a name belongs.
        diagnostics: sightline_mask::mask(&format!("{report:#}")).into_owned(),
    })
}

/// An error's code and line, without its other arguments.
fn outline(ErrorInfo { code, args }: &ErrorInfo) -> String {
    args.get("line").map_or_else(|| code.clone(), |line| format!("{code}, line {line}"))
}

fn origin(address: &str) -> Option<String> {
    Some(Url::parse(address).ok()?.origin().ascii_serialization())
}

fn releases(repository: &str) -> Option<String> {
    let repository = repository.trim_end_matches('/').trim_end_matches(".git");
    (!repository.is_empty()).then(|| format!("{repository}/releases"))
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_releases_are_below_the_repository_if_there_is_one() {
        let releases = Some("https://example.com/a/b/releases".to_owned());
        assert_eq!(
            ["", "https://example.com/a/b/", "https://example.com/a/b.git"].map(super::releases),
            [None, releases.clone(), releases]
        );
    }
}
