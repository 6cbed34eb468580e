//! Reads rules that are nested tables, `permission.TOOL.PATTERN = "allow"`. The last match wins.
//!
//! The agent merges its files key by key, and a key keeps its first position. Our settings are
//! merged last, so they would override the user's. Therefore our rules have keys of their own,
//! which the older table `tools` moves to the front, and we write only to those of the user's keys
//! that allow.

use std::path::Path;

use serde_json::{Map, Value, json};

use crate::catalogue::rule_files::RuleFiles;
use crate::own_rules::rule::{OwnRule, ParsedRules, RuleScope};
use crate::settings_files::bounded_json5;
use crate::settings_files::locations::{SettingsLocations, SettingsSource};

/// One decision in one file.
struct TableEntry {
    /// The keys that lead to the table of permissions which holds the decision.
    table: Vec<String>,
    tool: String,
    pattern: Option<String>,
    decision: String,
    file: String,
}

/// The rules in all of the user's files, in the order in which the agent reads them.
#[derive(Default)]
struct MergedTables {
    entries: Vec<TableEntry>,
    /// The older table `tools`, in which `false` denies a tool.
    switches: Map<String, Value>,
    /// The files that can't be parsed.
    unreadable: Vec<String>,
}

pub(super) fn read(files: &RuleFiles, locations: &SettingsLocations) -> ParsedRules {
    let tables = MergedTables::read(files, locations);
    let mut parsed = ParsedRules { rules: Vec::new(), loopholes: tables.unreadable.clone() };
    for entry in &tables.entries {
        if entry.decision == "allow" && !tables.can_restate(entry) {
            parsed.loopholes.push(entry.file.clone());
        }
        let scope = entry.pattern.clone().map_or(RuleScope::Everything, RuleScope::Glob);
        let text = entry.keys().skip(entry.table.len()).collect::<Vec<_>>().join(": ");
        parsed.rules.push(OwnRule {
            asks: ["ask", "deny"].contains(&entry.decision.as_str()),
            denies: entry.decision == "deny",
            modes: Vec::from_iter(entry.table.get(1).cloned()),
            ..OwnRule::asking(&entry.tool, scope, &text, &entry.file)
        });
    }
    let later = locations.sources(&files.settings);
    let allowing = later.into_iter().filter(|source| source.text.contains("\"allow\""));
    parsed.loopholes.extend(allowing.map(|source| source.name));
    // The rules of one mode come after the general ones.
    parsed.rules.sort_by_key(|rule| rule.modes.len());
    parsed
}

/// Adds to our `settings` what turns each of the user's allow rules into an ask rule.
pub(crate) fn restate(files: &RuleFiles, locations: &SettingsLocations, settings: &mut Value) {
    let tables = MergedTables::read(files, locations);
    for entry in &tables.entries {
        if entry.decision == "allow" && tables.can_restate(entry) {
            set(settings, entry.keys(), "ask".into());
        }
    }
    // The user's switches come even before our rules, so they are repeated after those.
    for (tool, is_on) in &tables.switches {
        let key = format!("{tool}**");
        set(settings, ["tools", &key].into_iter(), is_on.clone());
        if *is_on == true {
            set(settings, ["permission", &key].into_iter(), "ask".into());
        }
    }
}

/// Expands `permission = "ask"` to the table that it stands for.
pub(crate) fn expand_shorthand(settings: &mut Value) {
    if let Some(decision) = settings.get_mut("permission").filter(|it| it.is_string()) {
        *decision = json!({ "*": decision.take() });
    }
}

/// Sets the value at a path of keys, and makes the tables on the way.
fn set<'k>(settings: &mut Value, keys: impl Iterator<Item = &'k str>, value: Value) {
    let mut place = settings;
    for key in keys {
        if !place.is_object() {
            *place = json!({});
        }
        place = &mut place[key];
    }
    *place = value;
}

impl TableEntry {
    fn keys(&self) -> impl Iterator<Item = &str> {
        self.table.iter().chain([&self.tool]).chain(&self.pattern).map(String::as_str)
    }
}

impl MergedTables {
    fn read(files: &RuleFiles, locations: &SettingsLocations) -> Self {
        let mut tables = Self::default();
        for source in locations.sources(&files.files) {
            let Some(mut settings) = settings_in(&source) else {
                tables.unreadable.push(source.name);
                continue;
            };
            tables.switches.extend(switches(&settings).map(|(tool, is_on)| (tool, is_on.into())));
            tables.add_table(&["permission"], &mut settings, &source.name);
            for group in ["agent", "mode"] {
                let modes = settings.get_mut(group).and_then(Value::as_object_mut);
                for (mode, settings) in modes.into_iter().flatten() {
                    let table = [group, mode, "permission"];
                    for (tool, is_on) in switches(settings) {
                        let decision = if is_on { "allow" } else { "deny" };
                        tables.add_entry(&table, &tool, None, &decision.into(), &source.name);
                    }
                    tables.add_table(&table, settings, &source.name);
                }
            }
        }
        tables
    }

    fn add_table(&mut self, table: &[&str], settings: &mut Value, file: &str) {
        expand_shorthand(settings);
        for (tool, decisions) in settings["permission"].as_object().into_iter().flatten() {
            self.add_entry(table, tool, None, decisions, file);
            for (pattern, decision) in decisions.as_object().into_iter().flatten() {
                self.add_entry(table, tool, Some(pattern), decision, file);
            }
        }
    }

    fn add_entry(
        &mut self,
        table: &[&str],
        tool: &str,
        pattern: Option<&str>,
        value: &Value,
        file: &str,
    ) {
        if let Some(decision) = value.as_str() {
            self.entries.push(TableEntry {
                table: table.iter().map(|key| (*key).to_owned()).collect(),
                tool: tool.to_owned(),
                pattern: pattern.map(str::to_owned),
                decision: decision.to_owned(),
                file: file.to_owned(),
            });
        }
    }

    /// Whether an allow rule can safely become an ask rule. Where another file denies under the same
    /// key, the agent may have read either last, and our "ask" could replace that refusal.
    fn can_restate(&self, allowing: &TableEntry) -> bool {
        let mut denying = self.entries.iter().filter(|entry| entry.decision == "deny");
        !denying.any(|entry| entry.keys().zip(allowing.keys()).all(|(one, other)| one == other))
    }
}

/// Reads the older table `tools`: each tool, and whether it is on.
fn switches(settings: &Value) -> impl Iterator<Item = (String, bool)> {
    settings["tools"].as_object().into_iter().flatten().filter_map(|(tool, is_on)| {
        let tool = if ["write", "patch"].contains(&tool.as_str()) { "edit" } else { tool };
        Some((tool.to_owned(), is_on.as_bool()?))
    })
}

/// Parses a source. A Markdown file holds the settings of the mode that it is named after.
fn settings_in(source: &SettingsSource) -> Option<Value> {
    if !source.name.ends_with(".md") {
        return source.parse();
    }
    let mode = Path::new(&source.name).file_stem()?.to_str()?;
    Some(json!({ "agent": { mode: front_matter(&source.text)? } }))
}

/// Reads `permission` and `tools` in a front matter, as far as they are YAML's indented maps or JSON.
fn front_matter(text: &str) -> Option<Value> {
    let unquote = |text: &str| text.trim().trim_matches(['"', '\'']).to_owned();
    let mut settings = json!({});
    let mut open_keys: Vec<(usize, String)> = Vec::new();
    let lines = text.strip_prefix("---").unwrap_or_default().lines().skip(1);
    for line in lines.take_while(|line| line.trim_end() != "---") {
        let line = line.split(" #").next().unwrap_or_default().trim_end();
        let indent = line.len() - line.trim_start().len();
        let parts = match line.split_once(": {") {
            Some((key, _)) => Some((key, &line[key.len() + 1..])),
            None => line.rsplit_once(':'),
        };
        let Some((key, value)) = parts.filter(|_| !line.trim_start().starts_with('#')) else {
            continue;
        };
        open_keys.retain(|(outer, _)| *outer < indent);
        open_keys.push((indent, unquote(key)));
        if !["permission", "tools"].contains(&open_keys[0].1.as_str()) {
            continue;
        }
        let value = match unquote(value).as_str() {
            "" => continue,
            "true" => true.into(),
            "false" => false.into(),
            decision @ ("allow" | "ask" | "deny") => decision.into(),
            other => bounded_json5::parse(other)?,
        };
        set(&mut settings, open_keys.iter().take(4).map(|(_, key)| key.as_str()), value);
    }
    Some(settings)
}
