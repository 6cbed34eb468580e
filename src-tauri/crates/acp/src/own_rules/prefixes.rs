//! Rules as calls of `prefix_rule(pattern = [...], decision = "...")` in Starlark.
//!
//! The agent has no setting that overrides one, so each that allows is a loophole.

use std::sync::LazyLock;

use regex::Regex;

use crate::locations::Locations;
use crate::own_rules::{OwnRule, OwnRules, RuleFiles, Scope};
use crate::trust::values_at;

/// A pattern with more alternatives is cut short, so that it matches more commands.
const MOST_PREFIXES: usize = 256;

static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|#.*|\w+|\S"#).expect("a valid pattern")
});

pub(super) fn read(files: &RuleFiles, locations: &Locations) -> OwnRules {
    let mut own = OwnRules::default();
    for source in locations.sources(&files.files) {
        let tokens = TOKEN.find_iter(&source.text).map(|token| token.as_str());
        let tokens: Vec<_> = tokens.filter(|token| !token.starts_with('#')).collect();
        for call in tokens.split(|token| *token == "prefix_rule").skip(1) {
            // Without a decision a rule allows, and one that is computed may.
            match argument(call, "decision").first().and_then(|token| unquoted(token)) {
                Some("forbidden") => {}
                Some("prompt") => {
                    for prefix in prefixes(argument(call, "pattern")) {
                        let glob = format!("{prefix}*");
                        let scope = Scope::Glob(glob.clone());
                        own.rules.push(OwnRule::asking("shell", scope, &glob, &source.name));
                    }
                }
                _ => own.loopholes.push(source.name.clone()),
            }
        }
    }
    for source in locations.sources(&files.settings) {
        let settings = source.parsed().unwrap_or_default();
        let of_servers = values_at(&settings, "mcp_servers.*.default_tools_approval_mode");
        let of_tools = values_at(&settings, "mcp_servers.*.tools.*.approval_mode");
        for (key, _) in of_servers.iter().chain(&of_tools).filter(|(_, mode)| **mode == "prompt") {
            let parts: Vec<_> = key.split('.').collect();
            let tool = format!("mcp_{}_{}", parts[1], parts.get(3).unwrap_or(&"*"));
            own.rules.push(OwnRule::asking(&tool, Scope::Everything, key, &source.name));
        }
    }
    own
}

/// Gives the tokens from an argument's value onward.
fn argument<'t>(call: &'t [&'t str], name: &str) -> &'t [&'t str] {
    let start = call.windows(2).position(|pair| pair == [name, "="]);
    start.map_or(&[], |start| &call[start + 2..])
}

fn unquoted(token: &str) -> Option<&str> {
    token.strip_prefix(['"', '\''])?.strip_suffix(['"', '\''])
}

/// Gives each way in which a command can begin, with a space after every word. The reading ends
/// at whatever isn't a literal.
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
        if words.is_empty() || words.len() * prefixes.len() > MOST_PREFIXES {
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
