//! Starts a known agent so that it asks about all that it can, and refuses all that it would have.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde_json::Value;
use sightline_exec::Environment;
use sightline_model::{Error, Result};
use sightline_support::sha256_hex;

use crate::catalogue::{Agent, AskingFile, AskingJson, FolderTrust};
use crate::config::AgentConfig;
use crate::locations::{Locations, resolved};
use crate::own_rules::{Syntax, policies, tables};

/// What an agent starts with, beyond its usual command line.
pub struct Start {
    pub more_args: Vec<String>,
    pub environment: Environment,
}

/// It reads and writes the disk. The user must have trusted the folder.
pub fn made_to_ask(agent: &Agent, locations: &Locations, config: &AgentConfig) -> Result<Start> {
    let habits = agent.habits;
    let mut more_args = Vec::new();
    let mut variables = BTreeMap::new();
    if let Some(json) = &habits.asking_json {
        variables.insert(json.variable.clone(), json_for(json, agent, locations).to_string());
    }
    if let Some(file) = &habits.asking_file {
        let folder = put_all(agent, &files_for(file, agent, locations), config)?;
        if let Some(name) = &file.variable {
            variables.insert(name.clone(), folder.join(&file.name).to_string_lossy().into());
        }
        if let Some(flag) = &file.flag {
            more_args.extend([flag.clone(), folder.to_string_lossy().into()]);
        }
    }
    Ok(Start { more_args, environment: trusting(agent, locations).with(&variables) })
}

/// The same for its terminal UI, which takes on its command line what a chat says over ACP.
pub fn made_to_ask_in_terminal(
    agent: &Agent,
    locations: &Locations,
    config: &AgentConfig,
) -> Result<Start> {
    let unknown = || Error::TerminalNeedNotAsk { agent: agent.name.clone() };
    let args = agent.terminal_asking.ok_or_else(unknown)?;
    let mut start = made_to_ask(agent, locations, config)?;
    for arg in args {
        let meta = agent.habits.asking_meta.as_ref();
        let Some(settings) = arg.strip_prefix("meta:").and_then(|at| meta?.pointer(at)) else {
            start.more_args.push(arg.clone());
            continue;
        };
        let name = "settings.json";
        let folder = put_all(agent, &[(name.to_owned(), settings.to_string())], config)?;
        start.more_args.push(folder.join(name).to_string_lossy().into());
    }
    Ok(start)
}

/// Gives the environment in which the agent takes Sightline's trust in the folder for its own.
pub fn trusting(agent: &Agent, locations: &Locations) -> Environment {
    let environment = locations.environment.clone();
    match &agent.habits.folder_trust {
        Some(trust)
            if environment.get(&trust.variable).is_none() && !is_refused(trust, locations) =>
        {
            environment.with(&BTreeMap::from([(trust.variable.clone(), "true".to_owned())]))
        }
        _ => environment,
    }
}

/// The user's answer for the nearest folder counts.
fn is_refused(trust: &FolderTrust, locations: &Locations) -> bool {
    locations.sources(&trust.answers).iter().any(|source| {
        let answers = source.parsed().unwrap_or_default();
        let answers = answers.as_object().into_iter().flatten();
        let above =
            answers.filter(|(folder, _)| locations.root.starts_with(resolved(folder.as_ref())));
        above.max_by_key(|(folder, _)| folder.len()).is_some_and(|(_, it)| *it == *trust.refusal)
    })
}

/// Gives our tables of rules, joined with the user's.
fn json_for(json: &AskingJson, agent: &Agent, locations: &Locations) -> Value {
    let mut settings = json.contents.0.clone();
    for source in locations.sources(&[format!("env:{}", json.variable)]) {
        let mut theirs = source.parsed().unwrap_or_default();
        tables::spell_out(&mut theirs);
        merge(&mut settings, theirs);
    }
    if let Some(files) = &agent.habits.rules {
        tables::restate(files, locations, &mut settings);
    }
    settings
}

/// Gives each file's name and text.
fn files_for(file: &AskingFile, agent: &Agent, locations: &Locations) -> Vec<(String, String)> {
    let mut text = file.contents.clone();
    if let Some(source) = locations.sources(&file.replaces).first()
        && let Ok(mut settings) = serde_json::from_str(&text)
    {
        merge(&mut settings, source.parsed().unwrap_or_default());
        text = settings.to_string();
    }
    let mut files = vec![(file.name.clone(), text)];
    if let Some(rules) = agent.habits.rules.as_ref().filter(|it| it.syntax == Syntax::Policies) {
        let texts = policies::restated(rules, locations, &agent.habits.asking_modes);
        files.extend(texts.into_iter().enumerate().map(|(at, text)| (format!("{at}.toml"), text)));
    }
    files
}

/// Tables and lists are joined. Of two plain values, the user's stays.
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

/// Gives their folder, which is named after their contents because projects differ in them.
fn put_all(agent: &Agent, files: &[(String, String)], config: &AgentConfig) -> Result<PathBuf> {
    let digest = sha256_hex(serde_json::json!(files).to_string().as_bytes());
    let folder = config.data.agents().join(&agent.id).join("asking").join(&digest[..16]);
    for (name, text) in files {
        let path = folder.join(name);
        put(&folder, &path, text).map_err(Error::file_failed("save", &path))?;
    }
    Ok(folder)
}

/// It renames the file into place, because another chat's agent may be reading it.
fn put(folder: &Path, path: &Path, contents: &str) -> io::Result<()> {
    if fs::read(path).is_ok_and(|bytes| bytes == contents.as_bytes()) {
        return Ok(());
    }
    fs::create_dir_all(folder)?;
    let mut next = tempfile::NamedTempFile::new_in(folder)?;
    next.write_all(contents.as_bytes())?;
    next.persist(path)?;
    Ok(())
}
