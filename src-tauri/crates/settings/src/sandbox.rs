//! The `[sandbox]` section: what the user adds to the sandbox's own rules.

use std::fmt;

use sightline_toml_reader::{DeValue, TomlField};

use crate::field_reader::FieldReader;
use crate::host_pattern::HostPattern;

/// A path in these lists is absolute, starts with `~`, or is relative to the project.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct SandboxSettings {
    /// `None` leaves the choice to the platform.
    pub enabled: Option<bool>,
    pub hosts: Vec<HostPattern>,
    pub writable: Vec<String>,
    pub hidden: Vec<SandboxItem>,
    pub visible: Vec<SandboxItem>,
    /// Whether a mistake in the file may have cost one of these values, so that something could be
    /// left visible that the user has hidden.
    pub has_mistakes: bool,
}

/// An entry of `hidden` or `visible`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum SandboxItem {
    Path(String),
    /// The name of an environment variable, which the file writes as `$NAME`.
    Variable(String),
}

impl SandboxSettings {
    /// The settings of a file that can't be read at all.
    pub(crate) fn unreadable() -> Self {
        Self { has_mistakes: true, ..Self::default() }
    }
}

impl SandboxItem {
    pub fn parse(typed: &str) -> Option<Self> {
        let is_name = |name: &&str| {
            !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
        };
        match typed.trim().strip_prefix('$').filter(is_name) {
            Some(name) if name != "HOME" => Some(Self::Variable(name.to_owned())),
            _ => parse_sandbox_path(typed).map(Self::Path),
        }
    }
}

/// Writes what `parse` reads.
impl fmt::Display for SandboxItem {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Path(path) => out.write_str(path),
            Self::Variable(name) => write!(out, "${name}"),
        }
    }
}

pub(crate) fn read_sandbox(
    reader: &mut FieldReader<'_>,
    section: &TomlField<'_>,
) -> SandboxSettings {
    let mut sandbox = SandboxSettings::default();
    let mistakes_before = reader.mistake_count();
    for field in reader.section(section) {
        match field.name.as_str() {
            "enabled" => sandbox.enabled = reader.expect(&field, "switch", DeValue::as_bool),
            "hosts" => sandbox.hosts = reader.entries(&field, "host", HostPattern::parse),
            "writable" => sandbox.writable = reader.entries(&field, "path", parse_sandbox_path),
            "hidden" => sandbox.hidden = reader.entries(&field, "item", SandboxItem::parse),
            "visible" => sandbox.visible = reader.entries(&field, "item", SandboxItem::parse),
            _ => reader.unknown(&field),
        }
    }
    SandboxSettings { has_mistakes: reader.mistake_count() > mistakes_before, ..sandbox }
}

/// Reads a path. A wildcard, a variable or another user's `~` would match nothing, and is refused.
pub fn parse_sandbox_path(typed: &str) -> Option<String> {
    let typed = typed.trim();
    let below_home = ["$HOME", "${HOME}", "~"].iter().find_map(|home| typed.strip_prefix(home));
    let path = match below_home {
        Some(rest) if rest.is_empty() || rest.starts_with(['/', '\\']) => format!("~{rest}"),
        Some(_) => return None,
        None => typed.to_owned(),
    };
    let is_plain = !path.is_empty() && !path.starts_with('$') && !path.contains(['*', '\0']);
    is_plain.then_some(path)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::reader::read;

    #[test]
    fn an_entry_has_one_spelling_or_is_refused() {
        for (typed, expected) in [
            (" ~/private ", Some("~/private")),
            ("${HOME}/private", Some("~/private")),
            ("$HOME", Some("~")),
            (".env.test", Some(".env.test")),
            ("$NPM_TOKEN", Some("$NPM_TOKEN")),
            ("$DATA/private", None),
            ("~ann/private", None),
            ("*.pem", None),
            ("", None),
        ] {
            let read = SandboxItem::parse(typed).map(|item| item.to_string());
            assert_eq!(read.as_deref(), expected, "{typed}");
        }
    }

    #[test]
    fn only_a_mistake_that_could_cost_an_entry_counts() {
        for (text, expected) in [
            ("colour = 1\n[sandbox]\nhidden = ['~/a']", false),
            ("[sandbox]\nhiden = ['~/a']", true),
            ("[sandbox]\nhidden = '~/a'", true),
            ("sandbox = false", true),
            ("what = [", true),
        ] {
            assert_eq!(read("a.toml", text.as_bytes()).sandbox.has_mistakes, expected, "{text}");
        }
    }
}
