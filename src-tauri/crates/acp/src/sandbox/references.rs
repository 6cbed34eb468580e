//! Finds the addresses and the variables that an agent's settings name.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use regex::{Captures, Regex};
use serde_json::Value;

/// The keys whose values are addresses, and those whose values are names of variables.
const ADDRESS_KEYS: [&str; 7] =
    ["url", "httpUrl", "base_url", "baseUrl", "baseURL", "openai_base_url", "chatgpt_base_url"];
const NAME_KEYS: [&str; 5] =
    ["env_key", "envKey", "bearer_token_env_var", "env_vars", "env_http_headers"];

/// Matches `${NAME}`, `${NAME:-default}`, `{env:NAME}` and `$NAME`.
static VARIABLE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\$\{(\w+)(?::-([^}]*))?\}|\{env:(\w+)\}|\$(\w+)").expect("a valid pattern")
});

#[derive(Default)]
pub(super) struct SettingsReferences {
    pub addresses: Vec<String>,
    pub variables: BTreeSet<String>,
}

impl SettingsReferences {
    /// Adds what the value under `key` names, at any depth.
    pub fn add(&mut self, key: &str, value: &Value) {
        let holds_names = NAME_KEYS.contains(&key);
        match value {
            Value::String(name) if holds_names => {
                // A name is used as a glob.
                self.variables.extend(Some(name.clone()).filter(|name| !name.contains(['*', '?'])));
            }
            Value::String(text) => {
                self.variables
                    .extend(VARIABLE.captures_iter(text).map(|it| name_in(&it).to_owned()));
                if ADDRESS_KEYS.contains(&key) && !text.contains('*') {
                    self.addresses.push(text.clone());
                }
            }
            Value::Array(items) => {
                for item in items {
                    self.add(if key == "env" { NAME_KEYS[0] } else { key }, item);
                }
            }
            Value::Object(members) => {
                for (name, member) in members {
                    self.add(if holds_names { key } else { name }, member);
                }
            }
            _ => {}
        }
    }
}

/// Puts the variables' values into a text. Returns `None` if one has no value and no default.
pub(super) fn substitute(text: &str, variables: &BTreeMap<String, String>) -> Option<String> {
    let mut is_complete = true;
    let substituted = VARIABLE.replace_all(text, |found: &Captures<'_>| {
        let value = variables.get(name_in(found)).map(String::as_str).filter(|it| !it.is_empty());
        let value = value.or(found.get(2).map(|default| default.as_str()));
        is_complete &= value.is_some();
        value.unwrap_or_default().to_owned()
    });
    is_complete.then(|| substituted.into_owned())
}

fn name_in<'t>(found: &Captures<'t>) -> &'t str {
    [1, 3, 4].into_iter().find_map(|group| found.get(group)).map_or("", |name| name.as_str())
}

/// Reads the lines `NAME=value` of a `.env` file. A value is on one line.
pub(super) fn dotenv_values(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.lines().filter_map(|line| {
        let (name, value) = line.trim().trim_start_matches("export ").split_once('=')?;
        let value = value.trim();
        let value = match value.chars().next() {
            Some(quote @ ('"' | '\'')) => value[1..].split(quote).next(),
            _ => value.split('#').next().map(str::trim),
        };
        Some((name.trim(), value?))
    })
}
