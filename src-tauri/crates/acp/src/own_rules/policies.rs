//! Reads rules that are `[[rule]]` tables with priorities in tiers. The highest match wins.
//!
//! Our rules can only be given in the highest tier, where they would override the user's. Therefore the
//! user's are repeated above ours in their own order, with "ask" in the place of "allow".

use std::collections::BTreeMap;

use regex::Regex;
use serde_json::{Value, json};

use crate::catalogue::rule_files::RuleFiles;
use crate::own_rules::rule::{OwnRule, ParsedRules, RuleScope, strings};
use crate::settings_files::locations::SettingsLocations;

const SHELL_TOOL: &str = "run_shell_command";
/// The base rank of each tier. A rule's priority, which is below 1000, is added to it.
const EXTENSION_TIER: u64 = 2000;
const USER_TIER: u64 = 4000;
const ADMIN_TIER: u64 = 5000;
/// The repeated rules count down from here. The agent gives 950 a meaning of its own.
const HIGHEST_PRIORITY: usize = 900;

struct RankedRule {
    /// The rule's tier plus its priority.
    rank: u64,
    rule: Value,
    file: String,
}

pub(super) fn read(files: &RuleFiles, locations: &SettingsLocations) -> ParsedRules {
    let mut rules = Vec::new();
    for RankedRule { rule, file, .. } in ranked_rules(files, locations).iter().rev() {
        let denies = rule["decision"] == "deny";
        let asks = denies || rule["decision"] == "ask_user";
        if !asks && rule["decision"] != "allow" {
            continue;
        }
        for name in strings(&rule["toolName"]) {
            let tool = match rule["mcpName"].as_str() {
                Some(server) if !name.starts_with("mcp_") => format!("mcp_{server}_{name}"),
                _ => name.to_owned(),
            };
            for (scope, words) in scopes(rule) {
                rules.push(OwnRule {
                    asks,
                    denies,
                    modes: strings(&rule["modes"]).into_iter().map(str::to_owned).collect(),
                    ..OwnRule::asking(&tool, scope, format!("{tool} {words}").trim(), file)
                });
            }
        }
    }
    ParsedRules { rules, loopholes: Vec::new() }
}

/// Repeats the user's rules as the texts of policy files, one for each of the user's files, so that
/// one which the agent rejects takes no other with it. The repeated rules apply in `modes`, to the
/// tools that the catalogue names and to MCP tools.
pub(crate) fn restate(
    files: &RuleFiles,
    locations: &SettingsLocations,
    modes: &[String],
) -> Vec<String> {
    let watched: Vec<_> = files.tools.values().flatten().map(String::as_str).collect();
    let mut by_file: BTreeMap<String, Vec<Value>> = BTreeMap::new();
    for (index, RankedRule { mut rule, file, .. }) in
        ranked_rules(files, locations).into_iter().enumerate()
    {
        let own_modes = strings(&rule["modes"]);
        let holds = |mode: &&String| own_modes.is_empty() || own_modes.contains(&mode.as_str());
        let modes: Vec<_> = modes.iter().filter(holds).collect();
        if modes.is_empty() {
            continue;
        }
        rule["modes"] = json!(modes);
        rule["priority"] = HIGHEST_PRIORITY.saturating_sub(index).max(1).into();
        if rule["decision"] != "deny" {
            rule["decision"] = "ask_user".into();
            // Without a pattern, the agent passes the commands that it thinks are safe.
            if ["argsPattern", "commandPrefix", "commandRegex"].iter().all(|it| rule[it].is_null())
            {
                rule["argsPattern"] = ".".into();
            }
        }
        by_file.entry(file).or_default().extend(split_by_tool(rule, &watched));
    }
    let texts = by_file.values().filter(|rules| !rules.is_empty());
    texts.filter_map(|rules| toml::to_string(&json!({ "rule": rules })).ok()).collect()
}

/// Splits a rule into one for each `watched` or MCP tool that it names. The tools that Sightline has
/// no rule for are left to the agent's own tiers.
fn split_by_tool(rule: Value, watched: &[&str]) -> Vec<Value> {
    if rule["mcpName"].is_string() {
        return vec![rule];
    }
    let mut names = strings(&rule["toolName"]);
    if names.contains(&"*") {
        names = [watched, &["mcp_*"]].concat();
    }
    let is_added = |name: &str| name.starts_with("mcp_") || name.starts_with("discovered_tool_");
    let mut rules = Vec::new();
    for name in names.into_iter().filter(|name| watched.contains(name) || is_added(name)) {
        let mut single = rule.clone();
        single["toolName"] = name.into();
        rules.push(single);
    }
    rules
}

/// Lists the scopes of a rule, each with the words that the user wrote for it.
fn scopes(rule: &Value) -> Vec<(RuleScope, &str)> {
    let in_arguments =
        |source: &str| Regex::new(source).map_or(RuleScope::Everything, RuleScope::Arguments);
    if let Some(command) = rule["commandRegex"].as_str() {
        return vec![(in_arguments(&format!(r#""command":"(?:{command})"#)), command)];
    }
    if let Some(pattern) = rule["argsPattern"].as_str() {
        return vec![(in_arguments(pattern), pattern)];
    }
    match strings(&rule["commandPrefix"]).as_slice() {
        [] => vec![(RuleScope::Everything, "")],
        prefixes => prefixes.iter().map(|it| (RuleScope::Glob(format!("{it} *")), *it)).collect(),
    }
}

/// Reads all the user's rules, with the highest rank first.
fn ranked_rules(files: &RuleFiles, locations: &SettingsLocations) -> Vec<RankedRule> {
    let mut from_settings = Vec::new();
    let mut admin_files = Vec::new();
    let mut user_files = files.files.clone();
    // For `tools.allowed` and `tools.core`, only the last file that has the list counts.
    let mut allowed = Vec::new();
    let mut core = Vec::new();
    for source in locations.sources(&files.settings) {
        let settings = source.parse().unwrap_or_default();
        admin_files.extend(policy_files(strings(&settings["adminPolicyPaths"])));
        user_files.extend(policy_files(strings(&settings["policyPaths"])));
        let tools = &settings["tools"];
        let file = &source.name;
        for server in strings(&settings["mcp"]["excluded"]) {
            let mut excluded = from_setting("*", "deny", 900, file);
            excluded.rule["mcpName"] = server.into();
            from_settings.push(excluded);
        }
        for tool in strings(&tools["exclude"]).into_iter().filter(|it| !it.contains('(')) {
            from_settings.push(from_setting(tool, "deny", 400, file));
        }
        for tool in strings(&tools["confirmationRequired"]) {
            from_settings.push(from_setting(tool, "ask_user", 350, file));
        }
        if tools["allowed"].is_array() {
            allowed = allow_rules(&tools["allowed"], 300, file);
            // Naming some commands in `tools.allowed` refuses all others.
            if allowed.iter().any(|it| it.rule["commandPrefix"].is_string()) {
                allowed.push(from_setting(SHELL_TOOL, "deny", 290, file));
            }
        }
        if tools["core"].is_array() {
            core = allow_rules(&tools["core"], 250, file);
            core.push(from_setting("*", "deny", 240, file));
            for RankedRule { rule, .. } in &mut core {
                rule["modes"] = json!(["default"]);
            }
        }
    }
    user_files.extend(policy_files(values_of_flag(&locations.args, "--policy")));
    admin_files.extend(policy_files(values_of_flag(&locations.args, "--admin-policy")));

    let mut in_files = Vec::new();
    for (patterns, tier) in
        [(&admin_files, ADMIN_TIER), (&user_files, USER_TIER), (&files.extensions, EXTENSION_TIER)]
    {
        for source in locations.sources(patterns) {
            let policy = source.parse().unwrap_or_default();
            for rule in policy["rule"].as_array().into_iter().flatten() {
                // The agent lets no extension allow anything.
                let counts = tier != EXTENSION_TIER || rule["decision"] != "allow";
                if counts && let Some(priority @ ..1000) = rule["priority"].as_u64() {
                    let file = source.name.clone();
                    in_files.push(RankedRule { rank: tier + priority, rule: rule.clone(), file });
                }
            }
        }
    }
    let mut all: Vec<_> =
        in_files.into_iter().chain(from_settings).chain(allowed).chain(core).collect();
    all.sort_by_key(|it| std::cmp::Reverse(it.rank));
    all
}

/// Makes the rule that the agent derives from one of its older settings.
fn from_setting(tool: &str, decision: &str, priority: u64, file: &str) -> RankedRule {
    let tool = if tool == "ShellTool" { SHELL_TOOL } else { tool };
    let rule = json!({ "toolName": tool, "decision": decision });
    RankedRule { rank: USER_TIER + priority, rule, file: file.to_owned() }
}

/// Makes allow rules from a list of `tool` or `tool(command)`.
fn allow_rules(list: &Value, priority: u64, file: &str) -> Vec<RankedRule> {
    let mut rules = Vec::new();
    for entry in strings(list) {
        let parts = entry.strip_suffix(')').and_then(|it| it.split_once('('));
        let mut allowed = from_setting(parts.map_or(entry, |it| it.0), "allow", priority, file);
        if let Some((_, command)) = parts.filter(|_| allowed.rule["toolName"] == SHELL_TOOL) {
            allowed.rule["commandPrefix"] = command.into();
        }
        rules.push(allowed);
    }
    rules
}

/// Makes patterns for the policy files at `paths`, each of which is a file or a folder.
fn policy_files(paths: Vec<&str>) -> Vec<String> {
    let paths = paths.into_iter().map(|path| path.replace('\\', "/"));
    paths.flat_map(|path| [format!("{path}/*.toml"), path]).collect()
}

fn values_of_flag<'a>(args: &'a [String], flag: &str) -> Vec<&'a str> {
    let separate = args.windows(2).filter(|pair| pair[0] == flag).map(|pair| pair[1].as_str());
    let joined = args.iter().filter_map(|arg| arg.strip_prefix(flag)?.strip_prefix('='));
    separate.chain(joined).flat_map(|list| list.split(',')).collect()
}
