//! The report of `sightline doctor`. It changes nothing and starts no agent.

use sightline_acp::AgentStatus;
use sightline_locale::translate;
use sightline_settings::Settings;
use sightline_support::blocking;

use crate::config::Config;

/// The text to print, and the fact that decides the exit status.
pub struct Diagnosis {
    pub report: String,
    pub settings_have_mistakes: bool,
}

pub async fn examine(config: Config) -> Diagnosis {
    let data = config.data.clone();
    let survey = config.launcher(None).survey().await;

    let settings = if matches!(data.settings().try_exists(), Ok(false)) {
        "doctor-no-settings"
    } else {
        "doctor-settings"
    };
    let mut lines = vec![
        translate("doctor-version", &[("version", env!("CARGO_PKG_VERSION"))]),
        translate("doctor-data-folder", &[("path", &data.path().to_string_lossy())]),
        translate(settings, &[("path", &data.settings().to_string_lossy())]),
    ];
    lines.extend(survey.settings_mistakes.iter().map(|mistake| format!("  {mistake}")));
    lines.push(translate("doctor-path", &[("path", &survey.path)]));
    lines.extend(survey.shell_error.iter().map(|error| format!("  {error}")));

    lines.push(describe_sandbox(&config).await);

    lines.push(translate("doctor-agents", &[]));
    let width = survey.agents.iter().map(|agent| agent.id.chars().count()).max().unwrap_or(0);
    lines.extend(
        survey
            .agents
            .iter()
            .map(|agent| format!("  {:width$}  {}", agent.id, describe_agent(agent))),
    );
    lines.push(match &survey.default_agent {
        Some(agent) => translate("doctor-default-agent", &[("agent", agent)]),
        None => translate("doctor-no-agent", &[]),
    });
    Diagnosis {
        report: sightline_mask::mask(&lines.join("\n")).into_owned(),
        settings_have_mistakes: !survey.settings_mistakes.is_empty(),
    }
}

async fn describe_sandbox(config: &Config) -> String {
    let file = config.data.settings();
    let settings = blocking(move || Settings::load(&file).sandbox).await;
    match config.sandboxes().check(&settings, &config.environment).await {
        Ok(()) if settings.enabled == Some(false) => translate("doctor-sandbox-off", &[]),
        Ok(()) => translate("doctor-sandbox", &[]),
        Err(error) => translate("doctor-no-sandbox", &[("reason", &error.to_string())]),
    }
}

fn describe_agent(agent: &AgentStatus) -> String {
    let name = ("name", agent.name.as_str());
    let command = ("command", agent.command.as_str());
    match (&agent.program, &agent.install) {
        (Some(_), _) if agent.built_in => translate("doctor-built-in", &[name]),
        (None, _) if agent.built_in => translate("doctor-no-model", &[name]),
        (Some(program), _) => {
            translate("doctor-found", &[name, ("path", &program.0.to_string_lossy())])
        }
        (None, Some(install)) => {
            translate("doctor-installable", &[name, command, ("install", install)])
        }
        (None, None) => translate("doctor-missing", &[name, command]),
    }
}
