//! Reads rules that are lists of `Tool` or `Tool(specifier)`, in which deny beats ask and ask beats allow.

use crate::catalogue::rule_files::RuleFiles;
use crate::own_rules::hooks;
use crate::own_rules::rule::{OwnRule, ParsedRules, RuleScope, strings};
use crate::settings_files::locations::SettingsLocations;

pub(super) fn read(files: &RuleFiles, locations: &SettingsLocations) -> ParsedRules {
    let mut rules = Vec::new();
    for source in locations.sources(&files.files) {
        let settings = source.parse().unwrap_or_default();
        let listed = |key, denies| {
            strings(&settings["permissions"][key]).into_iter().map(move |text| (text, denies))
        };
        for (text, denies) in listed("ask", false).chain(listed("deny", true)) {
            let (tool, scope) =
                match text.trim().strip_suffix(')').and_then(|it| it.split_once('(')) {
                    Some((tool, "" | "*")) => (tool, RuleScope::Everything),
                    Some((tool, specifier)) => (tool, RuleScope::Glob(as_glob(specifier))),
                    None => (text.trim(), RuleScope::Everything),
                };
            rules.push(OwnRule { denies, ..OwnRule::asking(tool, scope, text, &source.name) });
            // The name of an MCP server stands for all its tools.
            if tool.starts_with("mcp__") && !denies {
                let tools = format!("{tool}__*");
                rules.push(OwnRule::asking(&tools, RuleScope::Everything, text, &source.name));
            }
        }
        if let Some(event) = &files.hooks {
            rules.extend(hooks::ask_rules(&settings["hooks"][event], &source.name, locations));
        }
    }
    rules.sort_by_key(|rule| rule.denies);
    ParsedRules { rules, loopholes: Vec::new() }
}

/// Converts the specifiers `domain:NAME` and `PREFIX:*` to globs. Any other is a glob already.
fn as_glob(specifier: &str) -> String {
    if let Some(domain) = specifier.strip_prefix("domain:") {
        format!("*{domain}*")
    } else if let Some(start) = specifier.strip_suffix(":*") {
        format!("{start} *")
    } else {
        specifier.to_owned()
    }
}
