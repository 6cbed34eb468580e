//! Works out what a tool call does from its kind, title and arguments, which each agent fills in
//! differently.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex::Regex;
use serde_json::{Value, json};
use sightline_acp::Quirks;
use sightline_model::{ToolCall, ToolKind};
use sightline_risk::RatingRequest;

use crate::search::ContentSearch;

/// The arguments in which agents name a folder.
pub(crate) const FOLDER_KEYS: [&str; 4] = ["cwd", "workdir", "directory", "dir_path"];
/// The arguments in which agents name a file.
const PATH_KEYS: [&str; 7] =
    ["file_path", "filepath", "filePath", "notebook_path", "absolute_path", "path", "destination"];
/// What a web search is rated with in place of an address.
pub(crate) const WEB_SEARCH: &str = "web-search";
/// An edit of no file is rated as not understood, which no mode and no grant lets pass.
pub(crate) const NOT_UNDERSTOOD: RatingRequest = RatingRequest::Edit(Vec::new());

static WRITES_FILES: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i)(write|edit|create|move|append|patch).?file"));
static ADDRESS: LazyLock<Regex> = LazyLock::new(|| pattern(r#"https?://[^\s"'<>]+"#));
static ARGUMENT_NAME: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?:^|, )(\w+): "));

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("a valid pattern")
}

/// Returns the arguments of a search that its agent reports only in the title.
fn search_in_title(call: &ToolCall, quirks: &Quirks) -> Option<Value> {
    let title = quirks.search_title.as_ref().filter(|_| call.kind == ToolKind::Search)?;
    let found = title.0.captures(&call.title)?;
    let part = |name| found.name(name).map(|capture| capture.as_str());
    // The title leaves out the middle of a long path, so only the folders before the gap are known.
    let folder = part("folder").map(|folder| match folder.split_once("...") {
        Some((start, _)) => start.rsplit_once(['/', '\\']).map_or(".", |(known, _)| known),
        None => folder,
    });
    Some(
        json!({ "pattern": part("pattern"), "glob": part("glob"), "path": folder, "query": part("query") }),
    )
}

pub(crate) struct CallReader<'a> {
    call: &'a ToolCall,
    /// The call's arguments, or null if it has none.
    input: Value,
}

impl<'a> CallReader<'a> {
    pub fn new(call: &'a ToolCall, quirks: &Quirks) -> Self {
        let input = call.input.as_ref().and_then(|json| serde_json::from_str(json).ok());
        let input = input.or_else(|| search_in_title(call, quirks));
        Self { call, input: input.unwrap_or_default() }
    }

    /// Whether the call sets the argument that turns its agent's sandbox off.
    pub fn turns_sandbox_off(&self, quirks: &Quirks) -> bool {
        quirks.sandbox_off.as_ref().is_some_and(|name| self.input[name] == true)
    }

    /// Returns what the call does, and the other things that it may amount to.
    pub fn request(&self, quirks: &Quirks) -> (RatingRequest, Vec<RatingRequest>) {
        let call = self.call;
        let input = &self.input;
        let name = call.name.as_ref().unwrap_or(&call.title);
        // Whatever kind an MCP tool claims, its arguments needn't mean what they seem to.
        if name.starts_with("mcp_") || call.name.as_ref().is_some_and(|name| name.contains('/')) {
            return self.tool(name, input);
        }
        let paths = self.paths();
        let request = match call.kind {
            ToolKind::Execute => {
                match (&call.command, input["server"].as_str(), input["tool"].as_str()) {
                    (Some(command), ..) => RatingRequest::Command(command.clone()),
                    (_, Some(server), Some(tool)) => {
                        return self.tool(&format!("{server}/{tool}"), &input["arguments"]);
                    }
                    // Gemini gives a command only as the title.
                    _ if input.is_null() && !call.title.trim().is_empty() => {
                        RatingRequest::Command(call.title.clone())
                    }
                    _ => return (NOT_UNDERSTOOD, vec![self.tool(name, input).0]),
                }
            }
            ToolKind::Edit if call.diffs.iter().all(|diff| !diff.removes) => {
                RatingRequest::Edit(paths)
            }
            ToolKind::Edit | ToolKind::Remove => RatingRequest::Delete(paths),
            ToolKind::Read if !paths.is_empty() => RatingRequest::Read(paths),
            ToolKind::Search if !paths.is_empty() || input["pattern"].is_string() => {
                RatingRequest::Read(self.searched(paths))
            }
            ToolKind::Search | ToolKind::Fetch if input["query"].is_string() => {
                RatingRequest::Fetch(Some(WEB_SEARCH.to_owned()))
            }
            ToolKind::Fetch => {
                let mut in_title = ADDRESS.find_iter(&call.title).map(|address| address.as_str());
                let only = in_title.next().filter(|_| in_title.next().is_none());
                RatingRequest::Fetch(input["url"].as_str().or(only).map(str::to_owned))
            }
            _ if quirks
                .harmless_titles
                .as_ref()
                .is_some_and(|titles| titles.0.is_match(&call.title)) =>
            {
                RatingRequest::Read(vec![".".into()])
            }
            _ => return self.tool(name, input),
        };
        (request, Vec::new())
    }

    /// Reads the call as one of an MCP tool, or of any other tool whose kind says nothing.
    fn tool(&self, name: &str, arguments: &Value) -> (RatingRequest, Vec<RatingRequest>) {
        let title = &self.call.title;
        let in_title =
            title.strip_suffix(')').and_then(|rest| rest.split_once('(')).map(|(_, inside)| inside);
        let arguments = match in_title {
            Some(inside) if arguments.is_null() => arguments_in(inside),
            _ => arguments.clone(),
        };
        let mut other_readings = Vec::new();
        let cut_short = self.input.is_null()
            && in_title.is_some_and(|inside| inside.contains("...") || inside.contains('…'));
        if name.trim().is_empty() || cut_short {
            other_readings.push(NOT_UNDERSTOOD);
        }
        if let Some(command) = arguments["command"].as_str() {
            other_readings.push(RatingRequest::Command(command.into()));
        }
        let files: Vec<_> =
            PATH_KEYS.iter().filter_map(|key| arguments[key].as_str()).map(PathBuf::from).collect();
        if WRITES_FILES.is_match(name) && !files.is_empty() {
            other_readings.push(RatingRequest::Edit(files));
        }
        (
            RatingRequest::Tool { name: name.to_owned(), arguments, effect: self.call.effect },
            other_readings,
        )
    }

    /// Returns the folder in which a command starts, if the call names one.
    pub fn folder(&self, quirks: &Quirks) -> Option<&str> {
        self.texts(&FOLDER_KEYS).next().or_else(|| {
            Some(quirks.command_folder.as_ref()?.0.captures(&self.call.output)?.get(1)?.as_str())
        })
    }

    fn paths(&self) -> Vec<PathBuf> {
        let named = self.call.paths.iter().chain(self.call.diffs.iter().map(|diff| &diff.path));
        named.map(String::as_str).chain(self.texts(&PATH_KEYS)).map(Into::into).collect()
    }

    /// Whether the call searches the contents of files. The pattern of such a search is a regular
    /// expression, even where it looks like a path.
    fn is_search_in_contents(&self) -> bool {
        let Some(pattern) = self.input["pattern"].as_str() else { return false };
        let name = self.call.name.as_ref().unwrap_or(&self.call.title).to_lowercase();
        // Some agents don't name the tool, and put the pattern in the title.
        let is_unnamed = self.call.name.is_none() && self.call.title.contains(pattern);
        self.call.kind == ToolKind::Search
            && (name.contains("grep") || is_unnamed && !pattern.starts_with('*'))
    }

    pub fn search(&self, quirks: &Quirks) -> Option<ContentSearch> {
        let pattern = self.input["pattern"].as_str().filter(|_| self.is_search_in_contents())?;
        Some(ContentSearch {
            pattern: pattern.to_owned(),
            glob: self.texts(&["glob", "include"]).next().map(str::to_owned),
            start: self.searched(self.paths()).pop()?,
            skips_ignored: quirks.search_skips_ignored,
        })
    }

    /// Returns the paths and globs that a search is narrowed to. The last one is where the search
    /// starts.
    fn searched(&self, mut places: Vec<PathBuf>) -> Vec<PathBuf> {
        places.extend(self.texts(&FOLDER_KEYS).map(PathBuf::from));
        let start = places.first().cloned().unwrap_or(".".into());
        let by_name = !self.is_search_in_contents();
        let keys: &[_] =
            if by_name { &["glob", "include", "pattern"] } else { &["glob", "include"] };
        places.extend(self.texts(keys).map(|glob| match glob.strip_prefix('~') {
            Some(below_home) => Path::new("/").join(below_home),
            None => start.join(glob),
        }));
        places.push(start);
        places
    }

    /// Returns those of the named arguments that are text and not empty.
    fn texts<'s>(&'s self, keys: &'s [&str]) -> impl Iterator<Item = &'s str> {
        keys.iter().filter_map(|key| self.input[key].as_str()).filter(|text| !text.is_empty())
    }
}

/// Reads arguments from a title, where Gemini gives them as `key: value, key: value`. A value can
/// hold what looks like the next key, so the whole text is kept too.
fn arguments_in(text: &str) -> Value {
    let mut arguments = json!({ "": text });
    let names = ARGUMENT_NAME.captures_iter(text);
    let values = ARGUMENT_NAME.split(text).skip(1);
    for (name, value) in names.zip(values) {
        arguments[&name[1]] = value.into();
    }
    arguments
}
