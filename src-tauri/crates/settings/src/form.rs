//! `settings.toml` as the settings page shows and changes it: value by value, as it is written.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use serde::{Deserialize, Serialize};
use sightline_mask::MASK;
use sightline_model::{Error, Result};
use sightline_toml_reader::{DeTable, DeValue, TomlSource, all_fields};
use toml_edit::{Array, InlineTable, Item, Table, TableLike, Value};
use ts_rs::TS;

use crate::header::HeaderTemplate;
use crate::settings::Settings;
use crate::{field_reader, reader, writer};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(untagged)]
pub enum Setting {
    Text(String),
    Number(i64),
    List(Vec<String>),
}

/// One value of the file, or a change to one.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct SettingAt {
    /// The keys that lead to the value from the top of the file. They are in lower case, except for
    /// the name of a variable or a header.
    pub path: Vec<String>,
    /// The value, or `None` for a table. In a change, `None` removes whatever is there.
    pub value: Option<Setting>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct SettingsForm {
    /// The values in the file's order, including mistaken ones. A secret that is written out in a
    /// header is masked.
    pub values: Vec<SettingAt>,
    /// Whether the file can't be parsed, and so can't be changed.
    pub broken: bool,
    pub defaults: BTreeMap<&'static str, u32>,
}

pub fn read(file: &Path) -> SettingsForm {
    let bytes = fs::read(file).unwrap_or_default();
    let source = TomlSource::decode(&bytes);
    let table = source.parse();
    let mut values = Vec::new();
    if let Ok(table) = &table {
        flatten(table, &[], &mut values);
    }
    let usual = Settings::default();
    SettingsForm {
        values,
        broken: table.is_err(),
        defaults: BTreeMap::from([
            ("timeout_seconds", usual.limits.timeout_seconds),
            ("max_attempts", usual.limits.max_attempts),
            ("max_entries", usual.picker_max_entries as u32),
        ]),
    }
}

fn flatten(table: &DeTable<'_>, above: &[String], values: &mut Vec<SettingAt>) {
    for field in all_fields(table) {
        let key = if keeps_case(above) { field.key.trim().to_owned() } else { field.name };
        let path = [above, &[key]].concat();
        if values.iter().any(|known| known.path == path) {
            continue;
        }
        let value = match field.value {
            DeValue::Table(inner) => {
                values.push(SettingAt { path: path.clone(), value: None });
                flatten(inner, &path, values);
                None
            }
            DeValue::String(text) if holds_headers(above) && holds_secret(field.key, text) => {
                Some(Setting::Text(MASK.to_owned()))
            }
            DeValue::String(text) => Some(Setting::Text(text.to_string())),
            DeValue::Integer(integer) => {
                i64::from_str_radix(integer.as_str(), integer.radix()).ok().map(Setting::Number)
            }
            other => field_reader::texts(other).map(Setting::List),
        };
        if value.is_some() {
            values.push(SettingAt { path, value });
        }
    }
}

/// Whether `path` leads to a table whose keys keep their letter case: an `env` or a `headers`.
fn keeps_case(path: &[String]) -> bool {
    matches!(path, [_, _, last] if last == "env") || holds_headers(path)
}

fn holds_headers(path: &[String]) -> bool {
    matches!(path, [_, _, last] if last == "headers")
}

/// Whether a secret is written out in a header. Nothing is known of a header that can't be read.
fn holds_secret(name: &str, value: &str) -> bool {
    HeaderTemplate::parse(name, value).map_or(true, |header| !header.written_secrets().is_empty())
}

/// Makes all of the changes, or none if they would add a mistake to the file.
pub fn change(file: &Path, changes: &[SettingAt]) -> Result<()> {
    let apply = |settings: &mut toml_edit::DocumentMut| {
        for change in changes {
            set(settings.as_table_mut(), change, 0)?;
        }
        Some(())
    };
    writer::edit_if(file, apply, |before, after| {
        let mistakes = |text: &str| reader::read("", text.as_bytes()).mistakes.into_iter();
        let known: Vec<_> = mistakes(before).map(as_refusal).collect();
        match mistakes(after).map(as_refusal).find(|mistake| !known.contains(mistake)) {
            Some(added) => Err(added),
            None => Ok(()),
        }
    })
}

/// Rewords a mistake as the refusal of a change. It names no line, because the change is never
/// written.
fn as_refusal(mistake: Error) -> Error {
    let (key, expected) = match mistake {
        Error::SettingsWrongType { key, expected, .. } => (key, expected),
        Error::SettingsNoCommand { agent, .. } => (agent, "command"),
        Error::SettingsModelIncomplete { model, key, .. } => (model, key),
        Error::SettingsServerUnclear { server, .. } => (server, "server"),
        Error::SettingsUnknownAgent { agent: key, .. }
        | Error::SettingsUnknownModel { model: key, .. }
        | Error::SettingsUnknownKey { key, .. }
        | Error::SettingsRepeatedKey { key, .. } => (key, "known"),
        Error::SettingsServerInvalid { server, cause, .. } => {
            return Error::ServerSettingInvalid { server, cause };
        }
        other => return other,
    };
    Error::SettingRefused { key, expected }
}

/// Applies a change to `table`, which lies `depth` keys along the change's path. Returns `None` if
/// something on that path is no table.
fn set(table: &mut dyn TableLike, change: &SettingAt, depth: usize) -> Option<()> {
    let name = change.path.get(depth)?.trim();
    let written = if keeps_case(&change.path[..depth]) {
        table.iter().map(|(key, _)| key.to_owned()).find(|key| key.trim() == name)
    } else {
        writer::spelling(table, &name.to_lowercase())
    };
    let key = written.as_deref().unwrap_or(name);
    match (&change.value, depth + 1 == change.path.len()) {
        (None, _) if written.is_none() => {}
        (None, true) => drop(table.remove(key)),
        (Some(setting), true) => {
            let item = table.entry(key).or_insert(Item::None);
            let mut value = toml_of(setting);
            if let Some(old) = item.as_value() {
                *value.decor_mut() = old.decor().clone();
            }
            *item = Item::Value(value);
        }
        (_, false) => {
            if written.is_none() {
                table.insert(key, new_table(depth));
            }
            set(table.get_mut(key)?.as_table_like_mut()?, change, depth + 1)?;
        }
    }
    Some(())
}

fn new_table(depth: usize) -> Item {
    let mut section = Table::new();
    // An implicit table has no heading of its own, so `[agents.mine]` gets no empty `[agents]`
    // above it.
    section.set_implicit(true);
    if depth < 2 { Item::Table(section) } else { Item::Value(InlineTable::new().into()) }
}

fn toml_of(setting: &Setting) -> Value {
    match setting {
        Setting::Text(text) => text.into(),
        Setting::Number(number) => (*number).into(),
        Setting::List(texts) => Array::from_iter(texts).into(),
    }
}
