//! One of an agent's own rules, in a form that is the same for every syntax.

use regex::Regex;
use serde_json::Value;

#[derive(Debug, Clone)]
pub struct OwnRule {
    /// A tool's name, in which `*` stands for anything.
    pub tool: String,
    pub scope: RuleScope,
    /// Whether the rule asks. One that doesn't ask allows, as an exception to the rules before it.
    pub asks: bool,
    /// Whether the rule refuses. The agent sees to that for its own tools, so this counts only for a
    /// command that Sightline runs for it. Such a rule is matched as one that asks.
    pub denies: bool,
    /// The agent's modes in which the rule applies. If there are none, it applies in all.
    pub modes: Vec<String>,
    /// The rule in the user's own spelling.
    pub text: String,
    /// The file that has the rule.
    pub file: String,
}

/// Which uses of a tool a rule is about.
#[derive(Debug, Clone)]
pub enum RuleScope {
    Everything,
    /// A command, a path or an address, in which `*` stands for anything.
    Glob(String),
    /// A search in the JSON of the tool's arguments.
    Arguments(Regex),
}

/// What the reader of one syntax has found.
#[derive(Default)]
pub(super) struct ParsedRules {
    pub rules: Vec<OwnRule>,
    /// The files whose rules let the agent act without asking, whatever Sightline tells it.
    pub loopholes: Vec<String>,
}

impl OwnRule {
    /// Makes a rule that asks in every mode.
    pub(super) fn asking(tool: &str, scope: RuleScope, text: &str, file: &str) -> Self {
        Self {
            tool: tool.to_owned(),
            scope,
            asks: true,
            denies: false,
            modes: Vec::new(),
            text: text.to_owned(),
            file: file.to_owned(),
        }
    }
}

/// Reads a setting that is a list of strings, or a single string.
pub(super) fn strings(value: &Value) -> Vec<&str> {
    match value.as_array() {
        Some(items) => items.iter().filter_map(Value::as_str).collect(),
        None => Vec::from_iter(value.as_str()),
    }
}
