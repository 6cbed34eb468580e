//! Adds to `settings.toml`, keeping the user's comments, encoding and line ends.

use std::path::Path;

use serde::Deserialize;
use toml_edit::{Array, DocumentMut, Item, Table, value};
use ts_rs::TS;

use super::Settings;
use crate::agents::catalogue;
use crate::files::{Content, Edits, ProjectPath, document, save};
use crate::{Error, Result};

#[derive(Debug, Clone, Deserialize, TS)]
pub struct NewAgent {
    pub name: String,
    pub command: String,
    pub args: Vec<String>,
}

/// Gives its id, which is made from its name.
pub(crate) fn add_agent(file: &Path, agent: &NewAgent) -> Result<String> {
    let (name, command) = (agent.name.trim(), agent.command.trim());
    let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let id = words.collect::<Vec<_>>().join("-").to_lowercase();
    let breaks =
        agent.args.iter().map(String::as_str).chain([name, command]).any(|it| it.contains('\n'));
    if id.is_empty() || command.is_empty() || breaks {
        return Err(Error::AgentIncomplete);
    }
    if catalogue::is_known(&id) || Settings::load(file).agents.contains_key(&id) {
        return Err(Error::AgentExists { id });
    }

    let mut entry = Table::new();
    entry["name"] = value(name);
    entry["command"] = value(command);
    if !agent.args.is_empty() {
        entry["args"] = value(Array::from_iter(&agent.args));
    }
    edit(file, |settings| {
        let key = settings
            .iter()
            .map(|(key, _)| key)
            .find(|key| key.trim().eq_ignore_ascii_case("agents"));
        let (key, mut section) = (key.unwrap_or("agents").to_owned(), Table::new());
        section.set_implicit(true);
        let agents = settings.entry(&key).or_insert(Item::Table(section)).as_table_like_mut()?;
        agents.insert(&id, Item::Table(entry)).is_none().then_some(())
    })?;
    Ok(id)
}

/// `change` gives `None` if the file's own mistakes stand in its way.
fn edit(file: &Path, change: impl FnOnce(&mut DocumentMut) -> Option<()>) -> Result<()> {
    let in_the_way = || Error::SettingsInTheWay { file: file.display().to_string() };
    let real = dunce::canonicalize(file).unwrap_or_else(|_| file.to_owned());
    let (folder, name) = real.parent().zip(real.file_name()).ok_or_else(in_the_way)?;
    let name =
        ProjectPath::try_from(name.to_string_lossy().into_owned()).map_err(|_| in_the_way())?;

    let found = document::read(folder, &name, None)?.ok_or_else(in_the_way)?;
    let mut settings = match found.content {
        Content::Text { text, .. } => text.parse().map_err(|_| in_the_way())?,
        Content::Missing => DocumentMut::new(),
        _ => return Err(in_the_way()),
    };
    change(&mut settings).ok_or_else(in_the_way)?;
    let edits = Edits { text: settings.to_string(), base: found.version.clone() };
    save::save(folder, &name, edits, &found.version).map(drop)
}
