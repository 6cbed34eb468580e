//! Decides whether a request matches an ask rule that the user wrote in the agent's own settings.
//!
//! Each agent matches in its own way. An ask rule is therefore read more widely than any of them
//! reads it, and an allow rule that makes an exception to one is read narrowly.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex::Regex;
use sightline_acp::{
    OwnRule, OwnRules, Quirks, RuleScope, SettingsLocations, ToolAction, normalised, resolved,
    slashed,
};
use sightline_risk::{RatingRequest, matches_glob};

use crate::request::ToolRequest;

const SEPARATORS: [char; 7] = [';', '&', '|', '\n', '(', ')', '`'];

static STREAM_REDIRECTION: LazyLock<Regex> = LazyLock::new(|| pattern(r"\d?>&\d"));
static ALTERNATIVES: LazyLock<Regex> = LazyLock::new(|| pattern(r"\*\*/|\{[^}]*\}|\[[^\]]*\]"));

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("a valid pattern")
}

/// One thing that a request does, which is what a rule is tried on.
enum MatchTarget<'a> {
    /// One simple command, and the command line that it is in.
    Command {
        part: &'a str,
        line: &'a str,
    },
    Path(&'a Path),
    Address(&'a str),
    Unknown,
}

/// An agent's own rules, with what is needed to match them.
pub(crate) struct AskRules<'a> {
    pub own: OwnRules,
    pub quirks: &'static Quirks,
    pub locations: &'a SettingsLocations,
    pub mode: Option<&'a String>,
}

impl AskRules<'_> {
    /// Returns the ask rule that matches the request, if any. `writes` is what the rating says of
    /// the request.
    pub fn matching(&self, tool_request: &ToolRequest, writes: bool) -> Option<&OwnRule> {
        if !self.own.rules.iter().any(|rule| rule.asks) {
            return None;
        }
        let mut tools = self.tools(tool_request.action);
        let paths = paths_of(tool_request, &self.locations.root);
        match &tool_request.request {
            RatingRequest::Command(line) => {
                let line = STREAM_REDIRECTION.replace_all(line, "");
                let parts = line.split(SEPARATORS).map(str::trim).filter(|part| !part.is_empty());
                let targets = parts.map(|part| MatchTarget::Command { part, line: &line });
                let rules = targets.filter_map(|target| self.deciding_rule(&tools, &target));
                let rules = rules.chain(self.matching_paths_in_command(&paths, writes));
                rules.min_by_key(|rule| !rule.denies)
            }
            RatingRequest::Edit(_) | RatingRequest::Delete(_) | RatingRequest::Read(_) => {
                paths.iter().find_map(|path| self.deciding_rule(&tools, &MatchTarget::Path(path)))
            }
            RatingRequest::Fetch(Some(address)) if tool_request.action == ToolAction::Fetch => {
                self.deciding_rule(&tools, &MatchTarget::Address(address))
            }
            RatingRequest::Fetch(_) => self.deciding_rule(&tools, &MatchTarget::Unknown),
            RatingRequest::Tool { name, .. } => {
                tools.extend(spellings(name));
                self.deciding_rule(&tools, &MatchTarget::Unknown)
            }
        }
    }

    /// Returns the ask rule for the MCP tool with this name. The agent has applied the deny rules.
    pub fn matching_tool(&self, name: &str) -> Option<&OwnRule> {
        let tools = spellings(name);
        let mut rules = self.own.rules.iter().filter(|rule| !rule.denies);
        rules.rfind(|rule| self.fits(rule, &tools, &MatchTarget::Unknown)).filter(|rule| rule.asks)
    }

    /// Whether an ask rule matches a search that reads this file.
    pub fn asks_to_read(&self, path: &Path) -> bool {
        !self.own.rules.is_empty()
            && self
                .deciding_rule(&self.tools(ToolAction::Search), &MatchTarget::Path(path))
                .is_some()
    }

    /// Tries the rules for files on the paths that a command names, for an agent that does so too.
    fn matching_paths_in_command(&self, paths: &[PathBuf], writes: bool) -> Option<&OwnRule> {
        if !self.own.paths_hold_in_commands {
            return None;
        }
        let mut tools = self.tools(ToolAction::Read);
        if writes {
            tools.extend(self.tools(ToolAction::Edit));
        }
        let mut narrow =
            self.own.rules.iter().filter(|rule| matches!(rule.scope, RuleScope::Glob(_)));
        narrow
            .find(|rule| paths.iter().any(|path| self.fits(rule, &tools, &MatchTarget::Path(path))))
    }

    /// Returns the agent's names for the tools that do this kind of thing.
    fn tools(&self, action: ToolAction) -> Vec<String> {
        let named = self.quirks.rules.as_ref().and_then(|files| files.tools.get(&action));
        named.filter(|_| action != ToolAction::Other).cloned().unwrap_or_default()
    }

    /// Returns the last rule that fits, if that rule asks.
    fn deciding_rule(&self, tools: &[String], target: &MatchTarget<'_>) -> Option<&OwnRule> {
        let last = self.own.rules.iter().rfind(|rule| self.fits(rule, tools, target));
        last.filter(|rule| rule.asks)
    }

    fn fits(&self, rule: &OwnRule, tools: &[String], target: &MatchTarget<'_>) -> bool {
        let applies_in_mode =
            rule.modes.is_empty() || self.mode.is_some_and(|mode| rule.modes.contains(mode));
        let wanted = plain_tool_name(&rule.tool);
        if !applies_in_mode || !tools.iter().any(|tool| matches_glob(&wanted, tool)) {
            return false;
        }
        match (&rule.scope, target) {
            (RuleScope::Everything, _) => true,
            (RuleScope::Glob(glob), MatchTarget::Command { part, line }) => {
                let text = if rule.asks && glob.contains(SEPARATORS) { line } else { part };
                fits_command(glob, text, rule.asks)
            }
            (RuleScope::Glob(glob), MatchTarget::Path(path)) => {
                self.fits_path(glob, path, rule.asks)
            }
            (RuleScope::Glob(glob), MatchTarget::Address(address)) => matches_glob(glob, address),
            (RuleScope::Arguments(regex), MatchTarget::Command { part, line }) => {
                let found = |text: &str| {
                    regex.is_match(&format!("{{\0\"command\":{}\0}}", serde_json::json!(text)))
                };
                found(part) || rule.asks && found(line)
            }
            // The request doesn't say enough to tell, so an ask rule fits and an allow rule
            // doesn't.
            _ => rule.asks,
        }
    }

    fn fits_path(&self, glob: &str, path: &Path, widely: bool) -> bool {
        let SettingsLocations { root, home, .. } = self.locations;
        let glob = ALTERNATIVES.replace_all(glob, "*");
        let from_home = glob.strip_prefix("~/").or_else(|| glob.strip_prefix("$HOME/"));
        let (glob, start) = match from_home {
            Some(below) => (below, home),
            None => (glob.trim_start_matches("./").trim_matches('/'), root),
        };
        let fits = |text: &str| {
            let wider_globs = [format!("*/{glob}"), format!("{glob}/*"), format!("*/{glob}/*")];
            matches_glob(glob, text)
                || widely && wider_globs.iter().any(|wider| matches_glob(wider, text))
        };
        let below = path.strip_prefix(start).unwrap_or(path);
        // A rule can also spell out the whole path.
        let whole = slashed(path).replace(':', "");
        fits(&slashed(below))
            || !glob.starts_with('*') && matches_glob(glob, whole.trim_start_matches('/'))
    }
}

/// Gives a tool's name one spelling, because agents join the names of an MCP server and its tool in
/// several ways.
fn plain_tool_name(tool: &str) -> String {
    tool.replace("__", "_").replace(['/', '.', ' '], "_")
}

/// The names by which agents' rules can know an MCP tool.
fn spellings(tool: &str) -> [String; 2] {
    let name = plain_tool_name(tool);
    [format!("mcp_{name}"), name]
}

/// Whether a glob fits a command. Read widely, it fits wherever a word begins, which covers
/// wrappers such as `sudo`.
fn fits_command(glob: &str, command: &str, widely: bool) -> bool {
    let bare =
        |text: &str| text.replace(['"', '\''], "").split_whitespace().collect::<Vec<_>>().join(" ");
    let glob = bare(glob);
    let command = bare(command);
    let start = glob.strip_suffix(" *").unwrap_or(&glob);
    if !widely {
        return matches_glob(&glob, &command) || matches_glob(start, &command);
    }
    let command = format!(" {command} ");
    [format!("* {start} *"), format!("*/{start} *")]
        .iter()
        .any(|wider| matches_glob(wider, &command))
}

/// Returns the paths that a request names, both as written and with links resolved. Any word of a
/// command may be a path.
pub(crate) fn paths_of(tool_request: &ToolRequest, root: &Path) -> Vec<PathBuf> {
    match &tool_request.request {
        RatingRequest::Edit(paths) | RatingRequest::Delete(paths) | RatingRequest::Read(paths) => {
            let whole = paths.iter().map(|path| root.join(path));
            whole.flat_map(|path| [normalised(&path), resolved(&path)]).collect()
        }
        RatingRequest::Command(line) => {
            let folder = root.join(tool_request.folder.as_deref().unwrap_or_default());
            let ends_word =
                |c: char| c.is_whitespace() || SEPARATORS.contains(&c) || "<>=\"'".contains(c);
            let words = line.split(ends_word).filter(|word| !word.is_empty());
            words.map(|word| normalised(&folder.join(word))).collect()
        }
        RatingRequest::Fetch(_) | RatingRequest::Tool { .. } => Vec::new(),
    }
}
