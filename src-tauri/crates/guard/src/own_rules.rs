//! Decides whether one of the user's own ask rules is about a request.
//!
//! Each agent matches in its own way. An ask rule is therefore read more widely than any of them
//! reads it, and an allow rule that makes an exception to one is read narrowly.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex::Regex;
use sightline_acp::{
    Deed, Habits, Locations, OwnRule, OwnRules, Scope, normalised, resolved, slashed,
};
use sightline_risk::{Request, matches_glob};

use crate::request::Asked;

const SEPARATORS: [char; 7] = [';', '&', '|', '\n', '(', ')', '`'];

static STREAM_REDIRECTION: LazyLock<Regex> = LazyLock::new(|| pattern(r"\d?>&\d"));
static ALTERNATIVES: LazyLock<Regex> = LazyLock::new(|| pattern(r"\*\*/|\{[^}]*\}|\[[^\]]*\]"));

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("a valid pattern")
}

/// One thing that a request does, which is what a rule is tried on.
enum Subject<'a> {
    /// One simple command, and the line that it is in.
    Command {
        part: &'a str,
        line: &'a str,
    },
    Path(&'a Path),
    Address(&'a str),
    Unknown,
}

pub(crate) struct AskRules<'a> {
    pub own: OwnRules,
    pub habits: &'static Habits,
    pub locations: &'a Locations,
    pub mode: Option<&'a String>,
}

impl AskRules<'_> {
    /// `writes` is what the rating says of the request.
    pub fn about(&self, asked: &Asked, writes: bool) -> Option<&OwnRule> {
        if !self.own.rules.iter().any(|rule| rule.asks) {
            return None;
        }
        let mut tools = self.tools(asked.deed);
        let paths = paths_of(asked, &self.locations.root);
        match &asked.request {
            Request::Command(line) => {
                let line = STREAM_REDIRECTION.replace_all(line, "");
                let parts = line.split(SEPARATORS).map(str::trim).filter(|part| !part.is_empty());
                let mut subjects = parts.map(|part| Subject::Command { part, line: &line });
                let rule = subjects.find_map(|subject| self.deciding(&tools, &subject));
                rule.or_else(|| self.about_paths_in_command(&paths, writes))
            }
            Request::Edit(_) | Request::Delete(_) | Request::Read(_) => {
                paths.iter().find_map(|path| self.deciding(&tools, &Subject::Path(path)))
            }
            Request::Fetch(Some(address)) if asked.deed == Deed::Fetch => {
                self.deciding(&tools, &Subject::Address(address))
            }
            Request::Fetch(_) => self.deciding(&tools, &Subject::Unknown),
            Request::Tool { name, .. } => {
                let name = plain(name);
                tools.extend([format!("mcp_{name}"), name]);
                self.deciding(&tools, &Subject::Unknown)
            }
        }
    }

    pub fn asks_to_read(&self, path: &Path) -> bool {
        !self.own.rules.is_empty()
            && self.deciding(&self.tools(Deed::Search), &Subject::Path(path)).is_some()
    }

    fn about_paths_in_command(&self, paths: &[PathBuf], writes: bool) -> Option<&OwnRule> {
        if !self.own.paths_hold_in_commands {
            return None;
        }
        let mut tools = self.tools(Deed::Read);
        if writes {
            tools.extend(self.tools(Deed::Edit));
        }
        let mut narrow = self.own.rules.iter().filter(|rule| matches!(rule.scope, Scope::Glob(_)));
        narrow.find(|rule| paths.iter().any(|path| self.fits(rule, &tools, &Subject::Path(path))))
    }

    fn tools(&self, deed: Deed) -> Vec<String> {
        let named = self.habits.rules.as_ref().and_then(|files| files.tools.get(&deed));
        named.filter(|_| deed != Deed::Other).cloned().unwrap_or_default()
    }

    /// Gives the last rule that fits, if that one asks.
    fn deciding(&self, tools: &[String], subject: &Subject<'_>) -> Option<&OwnRule> {
        let last = self.own.rules.iter().rfind(|rule| self.fits(rule, tools, subject));
        last.filter(|rule| rule.asks)
    }

    fn fits(&self, rule: &OwnRule, tools: &[String], subject: &Subject<'_>) -> bool {
        let holds = rule.modes.is_empty() || self.mode.is_some_and(|it| rule.modes.contains(it));
        let wanted = plain(&rule.tool);
        if !holds || !tools.iter().any(|tool| matches_glob(&wanted, tool)) {
            return false;
        }
        match (&rule.scope, subject) {
            (Scope::Everything, _) => true,
            (Scope::Glob(glob), Subject::Command { part, line }) => {
                let text = if rule.asks && glob.contains(SEPARATORS) { line } else { part };
                fits_command(glob, text, rule.asks)
            }
            (Scope::Glob(glob), Subject::Path(path)) => self.fits_path(glob, path, rule.asks),
            (Scope::Glob(glob), Subject::Address(address)) => matches_glob(glob, address),
            (Scope::Arguments(regex), Subject::Command { part, line }) => {
                let found = |text: &str| {
                    regex.is_match(&format!("{{\0\"command\":{}\0}}", serde_json::json!(text)))
                };
                found(part) || rule.asks && found(line)
            }
            // The request doesn't say enough to tell.
            _ => rule.asks,
        }
    }

    fn fits_path(&self, glob: &str, path: &Path, widely: bool) -> bool {
        let Locations { root, home, .. } = self.locations;
        let glob = ALTERNATIVES.replace_all(glob, "*");
        let from_home = glob.strip_prefix("~/").or_else(|| glob.strip_prefix("$HOME/"));
        let (glob, start) = match from_home {
            Some(below) => (below, home),
            None => (glob.trim_start_matches("./").trim_matches('/'), root),
        };
        let fits = |text: &str| {
            let spellings = ["*/{}", "{}/*", "*/{}/*"].map(|it| it.replace("{}", glob));
            matches_glob(glob, text) || widely && spellings.iter().any(|it| matches_glob(it, text))
        };
        let below = path.strip_prefix(start).unwrap_or(path);
        // A rule can also spell out the whole path.
        let whole = slashed(path).replace(':', "");
        fits(&slashed(below))
            || !glob.starts_with('*') && matches_glob(glob, whole.trim_start_matches('/'))
    }
}

/// Agents join the names of an MCP server and its tool in several ways.
fn plain(tool: &str) -> String {
    tool.replace("__", "_").replace('/', "_")
}

/// Read widely, a rule fits wherever a word begins, which covers wrappers such as `sudo`.
fn fits_command(glob: &str, command: &str, widely: bool) -> bool {
    let bare =
        |text: &str| text.replace(['"', '\''], "").split_whitespace().collect::<Vec<_>>().join(" ");
    let (glob, command) = (bare(glob), bare(command));
    let start = glob.strip_suffix(" *").unwrap_or(&glob);
    if !widely {
        return matches_glob(&glob, &command) || matches_glob(start, &command);
    }
    let command = format!(" {command} ");
    [format!("* {start} *"), format!("*/{start} *")].iter().any(|it| matches_glob(it, &command))
}

/// Gives the paths that a request names, also as their links lead. Any word of a command may be one.
pub(crate) fn paths_of(asked: &Asked, root: &Path) -> Vec<PathBuf> {
    match &asked.request {
        Request::Edit(paths) | Request::Delete(paths) | Request::Read(paths) => {
            let whole = paths.iter().map(|path| root.join(path));
            whole.flat_map(|path| [normalised(&path), resolved(&path)]).collect()
        }
        Request::Command(line) => {
            let folder = root.join(asked.folder.as_deref().unwrap_or_default());
            let ends_word =
                |c: char| c.is_whitespace() || SEPARATORS.contains(&c) || "<>=\"'".contains(c);
            let words = line.split(ends_word).filter(|word| !word.is_empty());
            words.map(|word| normalised(&folder.join(word))).collect()
        }
        Request::Fetch(_) | Request::Tool { .. } => Vec::new(),
    }
}
