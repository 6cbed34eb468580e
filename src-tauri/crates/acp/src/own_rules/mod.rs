//! Reads the rules that the user has given an agent in the agent's own settings.
//!
//! An agent enforces its deny rules by itself, as long as ours don't override them. Its ask rules
//! need our help, because a request doesn't say which rule caused it. Each syntax has a file here.

pub mod hooks;
pub mod lists;
pub mod policies;
pub mod prefixes;
pub mod tables;

use std::collections::BTreeMap;

use regex::Regex;
use serde::Deserialize;

use crate::catalogue::Habits;
use crate::locations::Locations;

/// An entry of the catalogue. Its patterns are those of [`Locations`].
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RuleFiles {
    pub(crate) syntax: Syntax,
    files: Vec<String>,
    /// Other settings that can add rules.
    #[serde(default)]
    settings: Vec<String>,
    /// Files of rules that extensions bring.
    #[serde(default)]
    extensions: Vec<String>,
    /// The event whose hooks can tell the agent to ask.
    hooks: Option<String>,
    /// What the rules call the tools that do each kind of thing.
    pub tools: BTreeMap<Deed, Vec<String>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Syntax {
    Lists,
    Tables,
    Policies,
    Prefixes,
}

/// A kind of thing that a tool does.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Deed {
    Command,
    Edit,
    Read,
    Search,
    Fetch,
    WebSearch,
    Other,
}

#[derive(Debug, Clone)]
pub struct OwnRule {
    /// A tool's name, in which `*` stands for anything.
    pub tool: String,
    pub scope: Scope,
    /// A rule that doesn't ask allows, which makes an exception to the rules before it.
    pub asks: bool,
    /// The agent's modes in which it holds. If there are none, it holds in all.
    pub modes: Vec<String>,
    /// The rule in the user's own spelling, and the file that has it.
    pub text: String,
    pub file: String,
}

/// Which uses of a tool a rule is about.
#[derive(Debug, Clone)]
pub enum Scope {
    Everything,
    /// A command, a path or an address, in which `*` stands for anything.
    Glob(String),
    /// A search in the JSON of the tool's arguments.
    Arguments(Regex),
}

#[derive(Debug, Default)]
pub struct OwnRules {
    /// The last one that matches decides.
    pub rules: Vec<OwnRule>,
    /// A rule about paths also holds for a command that names one.
    pub paths_hold_in_commands: bool,
    /// The files that let the agent act without asking, whatever Sightline tells it.
    pub loopholes: Vec<String>,
}

impl OwnRules {
    /// It reads the disk.
    pub fn read(habits: &Habits, locations: &Locations) -> Self {
        let mut own = match &habits.rules {
            None => Self::default(),
            Some(files) => match files.syntax {
                Syntax::Lists => lists::read(files, locations),
                Syntax::Tables => tables::read(files, locations),
                Syntax::Policies => policies::read(files, locations),
                Syntax::Prefixes => prefixes::read(files, locations),
            },
        };
        for entry in &habits.loopholes {
            let files = entry.files.iter().flat_map(|pattern| locations.files(pattern));
            let open = files.filter(|path| !entry.read(path).is_empty());
            own.loopholes.extend(open.map(|path| locations.name_of(&path)));
        }
        own.loopholes.sort();
        own.loopholes.dedup();
        own
    }
}

impl OwnRule {
    fn asking(tool: &str, scope: Scope, text: &str, file: &str) -> Self {
        Self {
            tool: tool.to_owned(),
            scope,
            asks: true,
            modes: Vec::new(),
            text: text.to_owned(),
            file: file.to_owned(),
        }
    }
}

/// Gives the strings of a list, or a lone one.
fn strings(value: &serde_json::Value) -> Vec<&str> {
    match value.as_array() {
        Some(items) => items.iter().filter_map(|item| item.as_str()).collect(),
        None => Vec::from_iter(value.as_str()),
    }
}
