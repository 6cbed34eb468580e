//! Changes `settings.toml`, keeping the user's comments, encoding and line ends.

use std::path::Path;

use serde::Deserialize;
use sightline_files::{Content, Edits, document, save};
use sightline_model::{Error, ProjectPath, Result, is_known_agent};
use similar::{ChangeTag, TextDiff};
use toml_edit::{Array, DocumentMut, Item, Table, TableLike, value};
use ts_rs::TS;

use crate::models::Model;
use crate::settings::Settings;

#[derive(Debug, Clone, Deserialize, TS)]
pub struct NewAgent {
    pub name: String,
    pub command: String,
    pub args: Vec<String>,
}

/// Adds an agent, and returns its id, which is made from its name.
pub fn add_agent(file: &Path, agent: &NewAgent) -> Result<String> {
    let name = agent.name.trim();
    let command = agent.command.trim();
    let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let id = words.collect::<Vec<_>>().join("-").to_lowercase();
    let has_line_break = agent
        .args
        .iter()
        .map(String::as_str)
        .chain([name, command])
        .any(|text| text.contains('\n'));
    if id.is_empty() || command.is_empty() || has_line_break {
        return Err(Error::AgentIncomplete);
    }
    if is_known_agent(&id) || Settings::load(file).agents.contains_key(&id) {
        return Err(Error::AgentExists { id });
    }

    let mut entry = Table::new();
    entry["name"] = value(name);
    entry["command"] = value(command);
    if !agent.args.is_empty() {
        entry["args"] = value(Array::from_iter(&agent.args));
    }
    edit(file, |settings| {
        section(settings, "agents")?.insert(&id, Item::Table(entry)).is_none().then_some(())
    })?;
    Ok(id)
}

/// Adds a model, and returns its id, which gets a number if it is taken.
pub fn add_model(file: &Path, model: &Model) -> Result<String> {
    let mut entry = Table::new();
    entry["provider"] = value(model.provider.id());
    if model.provider.address(None).as_ref() != Some(&model.address) {
        entry["base_url"] = value(model.address.trim_end_matches('/'));
    }
    entry["model"] = value(&model.name);
    let mut id = model.id.clone();
    edit(file, |settings| {
        let models = section(settings, "models")?;
        let mut ids =
            std::iter::once(id.clone()).chain((2..).map(|number| format!("{}-{number}", model.id)));
        id = ids.find(|id| spelling(models, id).is_none())?;
        models.insert(&id, Item::Table(entry)).is_none().then_some(())
    })?;
    Ok(id)
}

pub fn remove_model(file: &Path, id: &str) -> Result<()> {
    edit(file, |settings| {
        let names_model = |key: &String| {
            settings[key].as_str().is_some_and(|named| named.trim().to_lowercase() == id)
        };
        if let Some(key) = spelling(settings.as_table(), "default_model").filter(names_model) {
            settings.remove(&key);
        }
        let models = section(settings, "models")?;
        models.remove(&spelling(models, id)?).map(drop)
    })
}

/// Returns the top-level table with this name, and creates it if it is missing.
fn section<'s>(settings: &'s mut DocumentMut, name: &str) -> Option<&'s mut dyn TableLike> {
    let key = spelling(settings.as_table(), name);
    let mut section = Table::new();
    section.set_implicit(true);
    settings
        .entry(key.as_deref().unwrap_or(name))
        .or_insert(Item::Table(section))
        .as_table_like_mut()
}

/// Returns the key that means `name`, as the user has spelled it.
pub(crate) fn spelling(table: &dyn TableLike, name: &str) -> Option<String> {
    table
        .iter()
        .map(|(key, _)| key)
        .find(|key| key.trim().to_lowercase() == name)
        .map(str::to_owned)
}

/// Changes the file. `change` returns `None` if the file's own mistakes stand in its way.
fn edit(file: &Path, change: impl FnOnce(&mut DocumentMut) -> Option<()>) -> Result<()> {
    edit_if(file, change, |_, _| Ok(()))
}

/// Changes the file unless `check` refuses, given the text before and after.
pub(crate) fn edit_if(
    file: &Path,
    change: impl FnOnce(&mut DocumentMut) -> Option<()>,
    check: impl FnOnce(&str, &str) -> Result<()>,
) -> Result<()> {
    let in_the_way = || Error::SettingsInTheWay { file: file.display().to_string() };
    let real = dunce::canonicalize(file).unwrap_or_else(|_| file.to_owned());
    let (folder, name) = real.parent().zip(real.file_name()).ok_or_else(in_the_way)?;
    let name =
        ProjectPath::try_from(name.to_string_lossy().into_owned()).map_err(|_| in_the_way())?;

    let found = document::read(folder, &name, None)?.ok_or_else(in_the_way)?;
    let before = match found.content {
        Content::Text { text, .. } => text,
        Content::Missing => String::new(),
        _ => return Err(in_the_way()),
    };
    let mut settings = before.parse().map_err(|_| in_the_way())?;
    change(&mut settings).ok_or_else(in_the_way)?;
    let text = with_comments_of(&before, &settings.to_string());
    check(&before, &text)?;
    let edits = Edits { text, base: found.version.clone() };
    save::save(folder, &name, edits, &found.version).map(drop)
}

/// Puts back the comments of `before` that `after` has lost. `toml_edit` removes the comments above
/// a key together with it, even if they are the file's heading.
fn with_comments_of(before: &str, after: &str) -> String {
    let count = |text: &str, line: &str| text.lines().filter(|other| other.trim() == line).count();
    let is_lost = |line: &str| line.starts_with('#') && count(after, line) < count(before, line);
    let diff = TextDiff::from_lines(before, after);
    let kept = diff
        .iter_all_changes()
        .filter(|line| line.tag() != ChangeTag::Delete || is_lost(line.value().trim()));
    kept.map(|line| line.value()).collect()
}
