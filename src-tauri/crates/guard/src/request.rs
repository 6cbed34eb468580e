//! What a tool call asks to do, whichever way its agent says that.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex::Regex;
use serde_json::{Value, json};
use sightline_acp::{Deed, Habits};
use sightline_model::{ToolCall, ToolKind};
use sightline_risk::Request;

use crate::search::Search;

/// The arguments in which agents name a folder, and a file.
const FOLDER_KEYS: [&str; 4] = ["cwd", "workdir", "directory", "dir_path"];
const PATH_KEYS: [&str; 7] =
    ["file_path", "filepath", "filePath", "notebook_path", "absolute_path", "path", "destination"];
/// In the place of an address.
const WEB_SEARCH: &str = "web-search";
/// An edit of no file is rated as not understood, which no mode and no grant lets pass.
const NOT_UNDERSTOOD: Request = Request::Edit(Vec::new());

static WRITES_FILES: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i)(write|edit|create|move|append|patch).?file"));
static ADDRESS: LazyLock<Regex> = LazyLock::new(|| pattern(r#"https?://[^\s"'<>]+"#));
static ARGUMENT_NAME: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?:^|, )(\w+): "));

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("a valid pattern")
}

#[derive(Clone)]
pub struct Asked {
    pub request: Request,
    /// What else it may amount to. Each counts only if it is dangerous or not understood.
    pub doubts: Vec<Request>,
    /// Where a command starts, if the agent says.
    pub folder: Option<String>,
    pub lifts_sandbox: bool,
    /// It says so itself, so it is more than the command that a grant or a mode had in mind.
    pub asks_out: bool,
    pub(crate) deed: Deed,
    /// A search in contents reads more than the paths that it names.
    pub(crate) search: Option<Search>,
}

impl Asked {
    pub fn of(call: &ToolCall, habits: &Habits) -> Self {
        let input = call.input.as_ref().and_then(|it| serde_json::from_str(it).ok());
        let input = input.or_else(|| search_in_title(call, habits));
        let reading = Reading { call, input: input.unwrap_or_default() };
        let (request, mut doubts) = reading.request(habits);
        if !call.diffs.is_empty() {
            doubts.push(Request::Edit(
                call.diffs.iter().map(|diff| diff.path.as_str().into()).collect(),
            ));
        }
        let is_command = matches!(request, Request::Command(_));
        let unboxed = habits.sandbox_off.as_ref().is_some_and(|name| reading.input[name] == true);
        Self {
            folder: reading.folder(habits).filter(|_| is_command).map(str::to_owned),
            lifts_sandbox: is_command && (habits.allow_lifts_sandbox || unboxed),
            asks_out: is_command && unboxed,
            deed: deed_of(&request, call),
            search: reading.search(habits),
            request,
            doubts,
        }
    }

    /// The `input` of a request can leave out the folder that the agent has named for the command.
    pub fn carry_folder(earlier: &ToolCall, input: &mut Value) {
        let Some(input) = input.as_object_mut().filter(|it| it.contains_key("command")) else {
            return;
        };
        let earlier = earlier.input.as_ref().and_then(|it| serde_json::from_str::<Value>(it).ok());
        if let Some(earlier) = earlier
            && !FOLDER_KEYS.iter().any(|key| input.contains_key(*key))
        {
            let named = FOLDER_KEYS.iter().filter_map(|key| Some((key, earlier.get(key)?)));
            input.extend(named.map(|(key, folder)| ((*key).to_owned(), folder.clone())));
        }
    }

    /// It stands in for a request that only concerns the agent's own files.
    pub(crate) fn harmless() -> Self {
        Self {
            request: Request::Read(vec![".".into()]),
            doubts: Vec::new(),
            folder: None,
            lifts_sandbox: false,
            asks_out: false,
            deed: Deed::Other,
            search: None,
        }
    }

    /// Gives the words in which it can name an environment's target.
    pub(crate) fn text(&self) -> String {
        match &self.request {
            Request::Command(text) | Request::Fetch(Some(text)) => text.clone(),
            Request::Tool { arguments, .. } => arguments.to_string(),
            _ => String::new(),
        }
    }
}

fn deed_of(request: &Request, call: &ToolCall) -> Deed {
    match request {
        Request::Command(_) => Deed::Command,
        Request::Edit(_) | Request::Delete(_) => Deed::Edit,
        Request::Read(_) if call.kind == ToolKind::Read => Deed::Read,
        Request::Read(_) if call.kind == ToolKind::Search => Deed::Search,
        Request::Fetch(Some(address)) if address == WEB_SEARCH => Deed::WebSearch,
        Request::Fetch(_) => Deed::Fetch,
        Request::Read(_) | Request::Tool { .. } => Deed::Other,
    }
}

/// Gives the arguments of a search that its agent tells of only in the title.
fn search_in_title(call: &ToolCall, habits: &Habits) -> Option<Value> {
    let title = habits.search_title.as_ref().filter(|_| call.kind == ToolKind::Search)?;
    let found = title.0.captures(&call.title)?;
    let part = |name| found.name(name).map(|it| it.as_str());
    // Of a long path the title leaves out the middle, so only the folders before that are known.
    let folder = part("folder").map(|folder| match folder.split_once("...") {
        Some((start, _)) => start.rsplit_once(['/', '\\']).map_or(".", |(known, _)| known),
        None => folder,
    });
    Some(
        json!({ "pattern": part("pattern"), "glob": part("glob"), "path": folder, "query": part("query") }),
    )
}

struct Reading<'a> {
    call: &'a ToolCall,
    input: Value,
}

impl Reading<'_> {
    fn request(&self, habits: &Habits) -> (Request, Vec<Request>) {
        let (call, input) = (self.call, &self.input);
        let name = call.name.as_ref().unwrap_or(&call.title);
        // Whatever kind an MCP tool claims, its arguments needn't mean what they seem to.
        if name.starts_with("mcp_") || call.name.as_ref().is_some_and(|name| name.contains('/')) {
            return self.tool(name, input);
        }
        let paths = self.paths();
        let request = match call.kind {
            ToolKind::Execute => {
                match (&call.command, input["server"].as_str(), input["tool"].as_str()) {
                    (Some(command), ..) => Request::Command(command.clone()),
                    (_, Some(server), Some(tool)) => {
                        return self.tool(&format!("{server}/{tool}"), &input["arguments"]);
                    }
                    // Gemini gives a command only as the title.
                    _ if input.is_null() && !call.title.trim().is_empty() => {
                        Request::Command(call.title.clone())
                    }
                    _ => return (NOT_UNDERSTOOD, vec![self.tool(name, input).0]),
                }
            }
            ToolKind::Edit if call.diffs.iter().all(|diff| !diff.removes) => Request::Edit(paths),
            ToolKind::Edit | ToolKind::Remove => Request::Delete(paths),
            ToolKind::Read if !paths.is_empty() => Request::Read(paths),
            ToolKind::Search if !paths.is_empty() || input["pattern"].is_string() => {
                Request::Read(self.searched(paths))
            }
            ToolKind::Search | ToolKind::Fetch if input["query"].is_string() => {
                Request::Fetch(Some(WEB_SEARCH.to_owned()))
            }
            ToolKind::Fetch => {
                let mut in_title = ADDRESS.find_iter(&call.title).map(|it| it.as_str());
                let only = in_title.next().filter(|_| in_title.next().is_none());
                Request::Fetch(input["url"].as_str().or(only).map(str::to_owned))
            }
            _ if habits.harmless_titles.as_ref().is_some_and(|it| it.0.is_match(&call.title)) => {
                Request::Read(vec![".".into()])
            }
            _ => return self.tool(name, input),
        };
        (request, Vec::new())
    }

    fn tool(&self, name: &str, arguments: &Value) -> (Request, Vec<Request>) {
        let title = &self.call.title;
        let in_title =
            title.strip_suffix(')').and_then(|it| it.split_once('(')).map(|(_, inside)| inside);
        let arguments = match in_title {
            Some(inside) if arguments.is_null() => arguments_in(inside),
            _ => arguments.clone(),
        };
        let mut doubts = Vec::new();
        let cut_short = self.input.is_null()
            && in_title.is_some_and(|it| it.contains("...") || it.contains('…'));
        if name.trim().is_empty() || cut_short {
            doubts.push(NOT_UNDERSTOOD);
        }
        doubts
            .extend(arguments["command"].as_str().map(|command| Request::Command(command.into())));
        let files: Vec<_> =
            PATH_KEYS.iter().filter_map(|key| arguments[key].as_str()).map(PathBuf::from).collect();
        if WRITES_FILES.is_match(name) && !files.is_empty() {
            doubts.push(Request::Edit(files));
        }
        (Request::Tool { name: name.to_owned(), arguments, effect: self.call.effect }, doubts)
    }

    fn folder(&self, habits: &Habits) -> Option<&str> {
        self.texts(&FOLDER_KEYS).next().or_else(|| {
            Some(habits.command_folder.as_ref()?.0.captures(&self.call.output)?.get(1)?.as_str())
        })
    }

    fn paths(&self) -> Vec<PathBuf> {
        let named = self.call.paths.iter().chain(self.call.diffs.iter().map(|diff| &diff.path));
        named.map(String::as_str).chain(self.texts(&PATH_KEYS)).map(Into::into).collect()
    }

    /// A search in contents has a regular expression for its pattern, which only looks like a path.
    fn is_search_in_contents(&self) -> bool {
        let Some(pattern) = self.input["pattern"].as_str() else { return false };
        let name = self.call.name.as_ref().unwrap_or(&self.call.title).to_lowercase();
        // Some agents don't name the tool, and put the pattern in the title.
        let is_unnamed = self.call.name.is_none() && self.call.title.contains(pattern);
        self.call.kind == ToolKind::Search
            && (name.contains("grep") || is_unnamed && !pattern.starts_with('*'))
    }

    fn search(&self, habits: &Habits) -> Option<Search> {
        let pattern = self.input["pattern"].as_str().filter(|_| self.is_search_in_contents())?;
        Some(Search {
            pattern: pattern.to_owned(),
            glob: self.texts(&["glob", "include"]).next().map(str::to_owned),
            start: self.searched(self.paths()).pop()?,
            skips_ignored: habits.search_skips_ignored,
        })
    }

    /// Gives the names that a search is narrowed to, and last where it starts.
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

    fn texts<'s>(&'s self, keys: &'s [&str]) -> impl Iterator<Item = &'s str> {
        keys.iter().filter_map(|key| self.input[key].as_str()).filter(|text| !text.is_empty())
    }
}

/// Gemini gives a tool's arguments only in the title, as `key: value, key: value`. A value can hold
/// what looks like the next key, so the whole is kept too.
fn arguments_in(text: &str) -> Value {
    let mut arguments = json!({ "": text });
    let (names, values) = (ARGUMENT_NAME.captures_iter(text), ARGUMENT_NAME.split(text).skip(1));
    for (name, value) in names.zip(values) {
        arguments[&name[1]] = value.into();
    }
    arguments
}
