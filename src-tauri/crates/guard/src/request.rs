//! What a tool call asks to do, in a form that is the same for every agent.

use serde_json::Value;
use sightline_acp::{Quirks, ToolAction};
use sightline_mask::MASK;
use sightline_model::{FileDiff, ToolCall, ToolKind};
use sightline_processes::{OUTSIDE_ARGUMENT, RUN_OUTSIDE};
use sightline_risk::RatingRequest;

use crate::call_reader::{CallReader, FOLDER_KEYS, NOT_UNDERSTOOD, WEB_SEARCH};
use crate::search::ContentSearch;

/// A request for permission, ready to be rated.
#[derive(Clone)]
pub struct ToolRequest {
    pub request: RatingRequest,
    /// Other things that the call may amount to. Each counts only if it is dangerous or not
    /// understood.
    pub(crate) other_readings: Vec<RatingRequest>,
    /// The folder in which a command starts, if the agent says.
    pub folder: Option<String>,
    /// Whether allowing the call lets it run outside the agent's sandbox.
    pub lifts_sandbox: bool,
    /// Whether the call itself asks to run outside the agent's sandbox. No grant or mode may
    /// approve such a call.
    pub(crate) requests_unsandboxed: bool,
    pub(crate) action: ToolAction,
    /// The search, if the call searches the contents of files. Such a call reads more than the
    /// paths that it names.
    pub(crate) search: Option<ContentSearch>,
    /// The tool's name, if Sightline runs the command for the agent.
    pub(crate) process_tool: Option<String>,
    /// Whether that tool is asked to run the command outside Sightline's sandbox.
    pub(crate) asks_to_leave: bool,
    /// Whether an edit writes the mask, perhaps over the secret that it stood for in a tool's result.
    pub(crate) adds_mask: bool,
}

impl ToolRequest {
    pub fn from_call(call: &ToolCall, quirks: &Quirks) -> Self {
        let reader = CallReader::new(call, quirks);
        let (request, mut other_readings) = reader.request(quirks);
        if !call.diffs.is_empty() {
            other_readings.push(RatingRequest::Edit(
                call.diffs.iter().map(|diff| diff.path.as_str().into()).collect(),
            ));
        }
        let is_command = matches!(request, RatingRequest::Command(_));
        let requests_unsandboxed = is_command && reader.turns_sandbox_off(quirks);
        Self {
            folder: reader.folder(quirks).filter(|_| is_command).map(str::to_owned),
            lifts_sandbox: is_command && quirks.allow_lifts_sandbox || requests_unsandboxed,
            requests_unsandboxed,
            action: deed_of(&request, call),
            search: reader.search(quirks),
            process_tool: None,
            asks_to_leave: false,
            adds_mask: call.diffs.iter().any(adds_mask),
            request,
            other_readings,
        }
    }

    /// Reads a call of Sightline's own `start_process` or `run_outside_sandbox` as the command that
    /// it starts.
    pub fn to_start_process(call: &ToolCall, quirks: &Quirks) -> Self {
        let input = call.input.as_ref().and_then(|json| serde_json::from_str::<Value>(json).ok());
        let is_flagged = input.is_some_and(|input| input[OUTSIDE_ARGUMENT] == true);
        let is_way_out = call.name.as_ref().is_some_and(|name| name.ends_with(RUN_OUTSIDE));
        Self {
            request: call.argument("command").map_or(NOT_UNDERSTOOD, RatingRequest::Command),
            folder: call.argument("cwd"),
            lifts_sandbox: quirks.allow_lifts_sandbox,
            action: ToolAction::Command,
            process_tool: Some(call.name.clone().unwrap_or_default()),
            asks_to_leave: is_flagged || is_way_out,
            ..Self::harmless()
        }
    }

    /// A command that a script in an agent's terminal UI asks to run outside the sandbox.
    pub fn to_leave(line: String, folder: String) -> Self {
        Self {
            request: RatingRequest::Command(line),
            folder: Some(folder),
            action: ToolAction::Command,
            asks_to_leave: true,
            ..Self::harmless()
        }
    }

    /// Copies a command's folder from the earlier report of its call into `input`, because a
    /// request for permission can leave that folder out.
    pub fn carry_folder(earlier: &ToolCall, input: &mut Value) {
        let Some(input) = input.as_object_mut().filter(|input| input.contains_key("command"))
        else {
            return;
        };
        let earlier =
            earlier.input.as_ref().and_then(|json| serde_json::from_str::<Value>(json).ok());
        if let Some(earlier) = earlier
            && !FOLDER_KEYS.iter().any(|key| input.contains_key(*key))
        {
            let named = FOLDER_KEYS.iter().filter_map(|key| Some((key, earlier.get(key)?)));
            input.extend(named.map(|(key, folder)| ((*key).to_owned(), folder.clone())));
        }
    }

    /// Returns a safe request, which is rated in place of one that only concerns the agent's own
    /// files.
    pub(crate) fn harmless() -> Self {
        Self {
            request: RatingRequest::Read(vec![".".into()]),
            other_readings: Vec::new(),
            folder: None,
            lifts_sandbox: false,
            requests_unsandboxed: false,
            action: ToolAction::Other,
            search: None,
            process_tool: None,
            asks_to_leave: false,
            adds_mask: false,
        }
    }

    /// Returns the text in which the request can name an environment's target.
    pub(crate) fn text(&self) -> String {
        match &self.request {
            RatingRequest::Command(text) | RatingRequest::Fetch(Some(text)) => text.clone(),
            RatingRequest::Tool { arguments, .. } => arguments.to_string(),
            _ => String::new(),
        }
    }
}

fn adds_mask(diff: &FileDiff) -> bool {
    let count = |sign: char| -> usize {
        let lines = diff.hunks.lines().filter(|line| line.starts_with(sign));
        lines.map(|line| line.matches(MASK).count()).sum()
    };
    count('+') > count('-')
}

fn deed_of(request: &RatingRequest, call: &ToolCall) -> ToolAction {
    match request {
        RatingRequest::Command(_) => ToolAction::Command,
        RatingRequest::Edit(_) | RatingRequest::Delete(_) => ToolAction::Edit,
        RatingRequest::Read(_) if call.kind == ToolKind::Read => ToolAction::Read,
        RatingRequest::Read(_) if call.kind == ToolKind::Search => ToolAction::Search,
        RatingRequest::Fetch(Some(address)) if address == WEB_SEARCH => ToolAction::WebSearch,
        RatingRequest::Fetch(_) => ToolAction::Fetch,
        RatingRequest::Read(_) | RatingRequest::Tool { .. } => ToolAction::Other,
    }
}
