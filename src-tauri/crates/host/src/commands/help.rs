//! What the Help page says of this installation.

use std::path::Path;

use serde::Serialize;
use serde_json::{Value, json};
use sightline_model::{Problem, Result};
use sightline_settings::{Server, Settings};
use sightline_support::blocking;
use ts_rs::TS;
use url::Url;

use crate::app::Core;

#[derive(Debug, Clone, Serialize, TS)]
pub struct About {
    pub version: &'static str,
    /// None unless `repository` is set in Cargo.toml.
    pub releases: Option<String>,
    /// For a bug report, and so in no language.
    pub diagnostics: String,
}

impl Core {
    pub async fn about(&self) -> Result<About> {
        let version = env!("CARGO_PKG_VERSION");
        let (survey, file) = (self.launcher.survey().await, self.config.data.settings());
        let (settings, system) =
            blocking(move || (Settings::load(&file), sysinfo::System::long_os_version())).await;
        let standings = self.roster.standings();
        let shown = |path: &Path| match path.strip_prefix(&self.config.home) {
            Ok(below) => Path::new("~").join(below).display().to_string(),
            Err(_) => path.display().to_string(),
        };

        // Only what is named here is told. Arguments, variables, logs, the words of a problem and
        // all of an address but its host can hold a key, so none of them is.
        let agents = survey.agents.iter().map(|agent| {
            let problem = standings.get(&agent.id).and_then(|it| it.problem.as_ref());
            json!({
                "id": agent.id,
                "program": agent.program.as_ref().map(|it| shown(&it.0)),
                "problem": problem.map(outline),
            })
        });
        let models = settings.models.iter().map(|it| {
            json!({ "id": it.id, "provider": it.provider, "model": it.name, "host": host(&it.address) })
        });
        let servers = settings.servers.iter().map(|(id, server)| match server {
            Server::Local { .. } => json!({ "id": id }),
            Server::Remote { url } => json!({ "id": id, "host": host(url) }),
        });
        let problems = survey.settings_mistakes.iter().chain(&survey.shell_problem);
        let report = json!({
            "version": version,
            "system": [system.as_deref().unwrap_or(std::env::consts::OS), std::env::consts::ARCH],
            "system_locale": self.locale(None).await?,
            "preferences": self.preferences().await?,
            "data_folder": shown(self.config.data.path()),
            "path": Value::from_iter(std::env::split_paths(&survey.path).map(|it| shown(&it))),
            "default_agent": survey.default_agent,
            "agents": Value::from_iter(agents),
            "models": Value::from_iter(models),
            "mcp": Value::from_iter(servers),
            "problems": Value::from_iter(problems.map(outline)),
        });
        Ok(About {
            version,
            releases: releases(env!("CARGO_PKG_REPOSITORY")),
            // A key can also have been pasted where a name belongs.
            diagnostics: sightline_mask::mask(&format!("{report:#}")).into_owned(),
        })
    }
}

fn outline(Problem { code, args }: &Problem) -> String {
    args.get("line").map_or_else(|| code.clone(), |line| format!("{code}, line {line}"))
}

fn host(address: &str) -> Option<String> {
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
