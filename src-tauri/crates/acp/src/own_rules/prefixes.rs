//! Reads rules that are calls of `prefix_rule(pattern = [...], decision = "...")` in Starlark.
//!
//! The agent has no setting that overrides such a rule, so each rule that allows is a loophole.

use std::sync::LazyLock;

use regex::Regex;

use crate::catalogue::rule_files::RuleFiles;
use crate::own_rules::rule::{OwnRule, ParsedRules, RuleScope};
use crate::settings_files::locations::SettingsLocations;
use crate::settings_files::reading::values_at;

/// A pattern with more alternatives is cut short, so that it matches more commands.
const MAX_PREFIXES: usize = 256;

static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|#.*|\w+|\S"#).expect("a valid pattern")
});

pub(super) fn read(files: &RuleFiles, locations: &SettingsLocations) -> ParsedRules {
    let mut parsed = ParsedRules::default();
    for source in locations.sources(&files.files) {
        let tokens = TOKEN.find_iter(&source.text).map(|token| token.as_str());
        let tokens: Vec<_> = tokens.filter(|token| !token.starts_with('#')).collect();
        for call in tokens.split(|token| *token == "prefix_rule").skip(1) {
            // A rule without a decision allows, and a rule with a computed decision may allow.
            match argument(call, "decision").first().and_then(|token| unquoted(token)) {
                Some(decision @ ("prompt" | "forbidden")) => {
                    for prefix in prefixes(argument(call, "pattern")) {
                        let glob = format!("{prefix}*");
                        let scope = RuleScope::Glob(glob.clone());
                        let rule = OwnRule::asking("shell", scope, &glob, &source.name);
                        parsed.rules.push(OwnRule { denies: decision == "forbidden", ..rule });
                    }
                }
                _ => parsed.loopholes.push(source.name.clone()),
            }
        }
    }
    for source in locations.sources(&files.settings) {
        let settings = source.parse().unwrap_or_default();
        let server_modes = values_at(&settings, "mcp_servers.*.default_tools_approval_mode");
        let tool_modes = values_at(&settings, "mcp_servers.*.tools.*.approval_mode");
        for (key, _) in
            server_modes.iter().chain(&tool_modes).filter(|(_, mode)| **mode == "prompt")
        {
            let parts: Vec<_> = key.split('.').collect();
            let tool = format!("mcp_{}_{}", parts[1], parts.get(3).unwrap_or(&"*"));
            parsed.rules.push(OwnRule::asking(&tool, RuleScope::Everything, key, &source.name));
        }
    }
    parsed.rules.sort_by_key(|rule| rule.denies);
    parsed
}

/// Returns a call's tokens from the value of the argument `name` onward.
fn argument<'t>(call: &'t [&'t str], name: &str) -> &'t [&'t str] {
    let start = call.windows(2).position(|pair| pair == [name, "="]);
    start.map_or(&[], |start| &call[start + 2..])
}

fn unquoted(token: &str) -> Option<&str> {
    token.strip_prefix(['"', '\''])?.strip_suffix(['"', '\''])
}

/// Lists each way in which a matching command can begin, with a space after every word. Reading
/// stops at the first element of the pattern that isn't a literal.
fn prefixes(pattern: &[&str]) -> Vec<String> {
    let mut prefixes = vec![String::new()];
    let Some((&"[", mut rest)) = pattern.split_first() else { return prefixes };
    loop {
        let length = match rest.first() {
            Some(&"[") => rest.iter().position(|token| *token == "]").map_or(0, |end| end + 1),
            Some(_) => 1,
            None => 0,
        };
        let (element, after) = rest.split_at(length);
        let literals = element.iter().filter(|token| !["[", ",", "]"].contains(token));
        let words: Option<Vec<_>> = literals.map(|token| unquoted(token)).collect();
        let words = words.unwrap_or_default();
        if words.is_empty() || words.len() * prefixes.len() > MAX_PREFIXES {
            return prefixes;
        }
        let mut longer = Vec::new();
        for prefix in &prefixes {
            longer.extend(words.iter().map(|word| format!("{prefix}{word} ")));
        }
        prefixes = longer;
        rest = after.strip_prefix(&[","]).unwrap_or_default();
    }
}
