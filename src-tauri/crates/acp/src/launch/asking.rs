//! The arguments and variables that make a known agent ask for permission wherever it can, while it
//! still refuses whatever the user's own rules refuse.
//!
//! The functions here read and write the disk, and the user must have trusted the folder.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde_json::Value;
use sightline_exec::Environment;
use sightline_files::DataFolder;
use sightline_model::{Error, Result};
use sightline_support::sha256_hex;

use crate::catalogue::definition::AgentDefinition;
use crate::catalogue::quirks::{AskingFile, AskingJson, FolderTrust};
use crate::catalogue::rule_files::RuleSyntax;
use crate::own_rules::{policies, tables};
use crate::settings_files::locations::SettingsLocations;
use crate::settings_files::paths::resolved;

/// What an agent starts with, beyond its usual command line.
pub(super) struct StartOptions {
    pub extra_args: Vec<String>,
    pub environment: Environment,
}

/// A file's name and its text.
type NamedText = (String, String);

/// Returns the options for an agent that speaks ACP.
pub(super) fn for_chat(
    agent: &AgentDefinition,
    locations: &SettingsLocations,
    data: &DataFolder,
) -> Result<StartOptions> {
    let mut extra_args = Vec::new();
    let mut variables = BTreeMap::new();
    if let Some(json) = &agent.quirks.asking_json {
        variables.insert(json.variable.clone(), merged_json(json, agent, locations).to_string());
    }
    if let Some(file) = &agent.quirks.asking_file {
        let folder = write_files(agent, &merged_files(file, agent, locations), data)?;
        if let Some(name) = &file.variable {
            variables.insert(name.clone(), folder.join(&file.name).to_string_lossy().into());
        }
        if let Some(flag) = &file.flag {
            extra_args.extend([flag.clone(), folder.to_string_lossy().into()]);
        }
    }
    let environment = environment_with_trust(agent, locations).with_variables(&variables);
    Ok(StartOptions { extra_args, environment })
}

/// Returns the options for an agent's terminal UI, which takes on its command line what a chat
/// sends over ACP.
pub(super) fn for_terminal(
    agent: &AgentDefinition,
    locations: &SettingsLocations,
    data: &DataFolder,
) -> Result<StartOptions> {
    let Some(args) = agent.terminal_asking else {
        return Err(Error::TerminalNeedNotAsk { agent: agent.name.clone() });
    };
    let mut options = for_chat(agent, locations, data)?;
    for arg in args {
        if let Some(pointer) = arg.strip_prefix("meta:")
            && let Some(meta) = &agent.quirks.asking_meta
            && let Some(settings) = meta.pointer(pointer)
        {
            let name = "settings.json";
            let folder = write_files(agent, &[(name.to_owned(), settings.to_string())], data)?;
            options.extra_args.push(folder.join(name).to_string_lossy().into());
        } else {
            options.extra_args.push(arg.clone());
        }
    }
    Ok(options)
}

/// What a chat's session is opened with.
pub(super) fn session_meta(agent: &AgentDefinition, is_confined: bool) -> Option<Value> {
    let mut meta = agent.quirks.asking_meta.clone();
    if let Some(addition) = agent.quirks.sandbox.meta.clone().filter(|_| is_confined) {
        merge(meta.get_or_insert(Value::Null), addition);
    }
    meta
}

/// Adds to `args` what an agent's terminal UI needs in the sandbox.
pub(super) fn for_confined_terminal(
    agent: &AgentDefinition,
    locations: &SettingsLocations,
    mut args: Vec<String>,
) -> Vec<String> {
    // The user's own command may be any program.
    let Some(asking) = agent.terminal_asking else { return args };
    let quirks = &agent.quirks.sandbox;
    for pair in asking.windows(2) {
        let Some(pointer) = pair[1].strip_prefix("meta:") else { continue };
        // In production the flag is there already, and a second one would replace it.
        let earlier = args.iter().position(|arg| *arg == pair[0]);
        let meta = if earlier.is_some() { session_meta(agent, true) } else { quirks.meta.clone() };
        if let Some(settings) = meta.as_ref().and_then(|meta| meta.pointer(pointer)) {
            if let Some(index) = earlier {
                args.drain(index..index + 2);
            }
            args.extend([pair[0].clone(), settings.to_string()]);
        }
    }
    if let Some(trust) = &quirks.terminal_trust {
        let folders = locations.checkout_folders();
        let names: Vec<_> = folders.iter().filter_map(|folder| folder.to_str()).collect();
        let is_answered = locations.sources(&trust.answers).iter().any(|source| {
            let settings = source.parse().unwrap_or_default();
            names.iter().any(|name| !settings[&trust.key][name].is_null())
        });
        if !is_answered {
            let entry = |name: &&str| format!("{}={}", Value::from(*name), trust.entry);
            let entries: Vec<_> = names.iter().map(entry).collect();
            args.extend([trust.flag.clone(), format!("{}={{{}}}", trust.key, entries.join(","))]);
        }
    }
    args
}

/// Returns the environment in which the agent takes Sightline's trust in the folder for its own.
pub(super) fn environment_with_trust(
    agent: &AgentDefinition,
    locations: &SettingsLocations,
) -> Environment {
    let environment = locations.environment.clone();
    if let Some(trust) = &agent.quirks.folder_trust
        && environment.get(&trust.variable).is_none()
        && !is_trust_refused(trust, locations)
    {
        return environment
            .with_variables(&BTreeMap::from([(trust.variable.clone(), "true".to_owned())]));
    }
    environment
}

/// Whether the user has told the agent not to trust the project. The answer for the nearest folder
/// counts.
fn is_trust_refused(trust: &FolderTrust, locations: &SettingsLocations) -> bool {
    locations.sources(&trust.answers).iter().any(|source| {
        let answers = source.parse().unwrap_or_default();
        let answers = answers.as_object().into_iter().flatten();
        let above =
            answers.filter(|(folder, _)| locations.root.starts_with(resolved(folder.as_ref())));
        let nearest = above.max_by_key(|(folder, _)| folder.len());
        nearest.is_some_and(|(_, answer)| *answer == *trust.refusal)
    })
}

/// Returns our tables of rules, merged with the user's.
fn merged_json(json: &AskingJson, agent: &AgentDefinition, locations: &SettingsLocations) -> Value {
    let mut settings = json.contents.0.clone();
    for source in locations.sources(&[format!("env:{}", json.variable)]) {
        let mut theirs = source.parse().unwrap_or_default();
        tables::expand_shorthand(&mut theirs);
        merge(&mut settings, theirs);
    }
    if let Some(files) = &agent.quirks.rules {
        tables::restate(files, locations, &mut settings);
    }
    settings
}

/// Returns our file of settings merged with the user's, and the files that restate the user's rules.
fn merged_files(
    file: &AskingFile,
    agent: &AgentDefinition,
    locations: &SettingsLocations,
) -> Vec<NamedText> {
    let mut text = file.contents.clone();
    if let Some(source) = locations.sources(&file.replaces).first()
        && let Ok(mut settings) = serde_json::from_str(&text)
    {
        merge(&mut settings, source.parse().unwrap_or_default());
        text = settings.to_string();
    }
    let mut files = vec![(file.name.clone(), text)];
    if let Some(rules) = &agent.quirks.rules
        && rules.syntax == RuleSyntax::Policies
    {
        let texts = policies::restate(rules, locations, &agent.quirks.asking_modes);
        for (index, text) in texts.into_iter().enumerate() {
            files.push((format!("{index}.toml"), text));
        }
    }
    files
}

/// Merges the user's settings into ours. Tables and lists are joined, and the user's plain value wins.
fn merge(ours: &mut Value, theirs: Value) {
    match (ours, theirs) {
        (Value::Object(ours), Value::Object(theirs)) => {
            for (key, value) in theirs {
                merge(ours.entry(key).or_insert(Value::Null), value);
            }
        }
        (Value::Array(ours), Value::Array(theirs)) => ours.extend(theirs),
        (_, Value::Null) => {}
        (ours, theirs) => *ours = theirs,
    }
}

/// Writes the files and returns their folder, which is named after their contents, because the
/// contents differ between projects.
fn write_files(agent: &AgentDefinition, files: &[NamedText], data: &DataFolder) -> Result<PathBuf> {
    let digest = sha256_hex(serde_json::json!(files).to_string().as_bytes());
    let folder = data.agents().join(&agent.id).join("asking").join(&digest[..16]);
    for (name, text) in files {
        let path = folder.join(name);
        write_atomically(&folder, &path, text).map_err(Error::file_failed("save", &path))?;
    }
    Ok(folder)
}

/// Renames the file into place, because another chat's agent may be reading it.
fn write_atomically(folder: &Path, path: &Path, contents: &str) -> io::Result<()> {
    if fs::read(path).is_ok_and(|bytes| bytes == contents.as_bytes()) {
        return Ok(());
    }
    fs::create_dir_all(folder)?;
    let mut temporary = tempfile::NamedTempFile::new_in(folder)?;
    temporary.write_all(contents.as_bytes())?;
    temporary.persist(path)?;
    Ok(())
}

#[cfg(test)]
#[cfg(unix)]
mod tests {
    use sightline_settings::Settings;

    use super::*;
    use crate::catalogue::definition::all_agents;

    fn confined_args(id: &str, home: &Path, args: &[&str]) -> Vec<String> {
        let agent = all_agents(&Settings::load(&home.join("none.toml")))
            .into_iter()
            .find(|it| it.id == id)
            .unwrap();
        let locations =
            SettingsLocations::new(&agent, Environment::default(), "/shop".as_ref(), home);
        for_confined_terminal(&agent, &locations, args.iter().map(|it| it.to_string()).collect())
    }

    #[test]
    fn a_confined_terminal_ui_trusts_its_folder_unless_the_user_has_answered() {
        let home = tempfile::tempdir().unwrap();
        let trust = r#"projects={"/shop"={trust_level="trusted"}}"#;
        assert_eq!(confined_args("codex", home.path(), &[]), ["--config", trust]);

        fs::create_dir(home.path().join(".codex")).unwrap();
        let refusal = "projects.'/shop'.trust_level = 'untrusted'";
        fs::write(home.path().join(".codex/config.toml"), refusal).unwrap();
        assert_eq!(confined_args("codex", home.path(), &[]), [""; 0]);
    }

    #[test]
    fn the_settings_for_the_sandbox_dont_replace_those_that_make_the_agent_ask() {
        let home = tempfile::tempdir().unwrap();
        for (args, asks) in [(&[][..], false), (&["--settings", "asks.json"][..], true)] {
            let args = confined_args("claude", home.path(), args);
            assert!(args.len() == 2 && args[1].contains("sandbox"), "{args:?}");
            assert_eq!(args[1].contains("permissions"), asks);
        }
    }
}
