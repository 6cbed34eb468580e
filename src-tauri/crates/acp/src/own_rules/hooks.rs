//! Finds the hooks that run before a tool and can answer "ask".
//!
//! The request that follows looks like any other. Such a hook therefore counts as a rule to ask
//! about every use of the tools that it watches.

use std::sync::LazyLock;

use regex::Regex;
use serde_json::Value;

use crate::own_rules::rule::{OwnRule, RuleScope};
use crate::settings_files::locations::SettingsLocations;
use crate::settings_files::scripts::find_referenced;

static SAYS_ASK: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"["'`]ask\\?["'`]"#).expect("a valid pattern"));

/// Makes a rule for each tool whose hooks can answer "ask". `groups` is a list of
/// `{ matcher, hooks: [{ command }] }`.
pub(super) fn ask_rules(groups: &Value, file: &str, locations: &SettingsLocations) -> Vec<OwnRule> {
    let mut rules = Vec::new();
    for group in groups.as_array().into_iter().flatten() {
        let hooks = group["hooks"].as_array().into_iter().flatten();
        let mut commands = hooks.filter_map(|hook| hook["command"].as_str());
        let Some(command) = commands.find(|command| can_ask(command, locations)) else { continue };
        for tool in tool_globs(group["matcher"].as_str().unwrap_or_default()) {
            rules.push(OwnRule::asking(&tool, RuleScope::Everything, command, file));
        }
    }
    rules
}

/// Whether the command, or a script that it runs, has the word "ask" in quotes.
fn can_ask(command: &str, SettingsLocations { root, home, .. }: &SettingsLocations) -> bool {
    let mut scripts =
        [root, home].into_iter().flat_map(|top| find_referenced(command, true, top, root, top));
    SAYS_ASK.is_match(command)
        || scripts.any(|script| script.text.is_some_and(|text| SAYS_ASK.is_match(&text)))
}

/// Converts a matcher, which is a list of names or a regular expression, to globs for tools' names.
/// A matcher that is no simple glob stands for all tools.
fn tool_globs(matcher: &str) -> Vec<String> {
    let globs = matcher.replace(".*", "*");
    let is_simple = |c: char| c.is_alphanumeric() || "_-*|, ".contains(c);
    if globs.trim().is_empty() || !globs.chars().all(is_simple) {
        return vec!["*".to_owned()];
    }
    globs.split(['|', ',']).map(|glob| glob.trim().to_owned()).collect()
}
