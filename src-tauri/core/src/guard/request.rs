//! What a tool call asks to do, whichever way its agent says that.

use std::path::PathBuf;

use serde_json::Value;
use sightline_risk::Request;

use crate::agents::catalogue::Habits;
use crate::threads::{ToolCall, ToolKind};

/// The arguments in which agents name a command's folder, and a tool's file.
const FOLDER_KEYS: [&str; 4] = ["cwd", "workdir", "directory", "dir_path"];
const PATH_KEYS: [&str; 6] =
    ["file_path", "filepath", "filePath", "notebook_path", "absolute_path", "path"];

#[derive(Clone)]
pub struct Asked {
    pub request: Request,
    /// Where a command starts, if the agent says.
    pub folder: Option<String>,
    pub lifts_sandbox: bool,
}

impl Asked {
    pub fn of(call: &ToolCall, habits: &Habits) -> Self {
        let input: Value =
            call.input.as_ref().and_then(|it| serde_json::from_str(it).ok()).unwrap_or_default();
        let texts = |keys: &[&str]| -> Vec<_> {
            keys.iter().filter_map(|key| input[key].as_str()).filter(|it| !it.is_empty()).collect()
        };
        let named = call.paths.iter().chain(call.diffs.iter().map(|diff| &diff.path));
        let paths: Vec<PathBuf> =
            named.map(String::as_str).chain(texts(&PATH_KEYS)).map(Into::into).collect();
        let tool = |name: &str, arguments: &Value| Request::Tool {
            name: name.to_owned(),
            arguments: arguments.clone(),
        };
        let keeps_notes =
            habits.harmless_titles.as_ref().is_some_and(|it| it.0.is_match(&call.title));
        let removes = call.diffs.iter().any(|diff| diff.removes);

        let request = match (
            call.kind,
            &call.command,
            input["server"].as_str().zip(input["tool"].as_str()),
        ) {
            (ToolKind::Execute, Some(command), _) => Request::Command(command.clone()),
            (_, _, Some((server, name))) => tool(&format!("{server}/{name}"), &input["arguments"]),
            // Whatever kind an MCP tool claims, its arguments needn't mean what they seem to.
            _ if call
                .name
                .as_ref()
                .is_some_and(|name| name.contains('/') || name.starts_with("mcp_")) =>
            {
                tool(call.name.as_ref().unwrap_or(&call.title), &input)
            }
            // Gemini gives a command only as the title.
            (ToolKind::Execute, ..) if input.is_null() && !call.title.trim().is_empty() => {
                Request::Command(call.title.clone())
            }
            (ToolKind::Other, ..) if keeps_notes => Request::Read(vec![".".into()]),
            (ToolKind::Search, ..) if paths.is_empty() && input["pattern"].is_string() => {
                Request::Read(vec![".".into()])
            }
            (ToolKind::Fetch, ..) => Request::Fetch(input["url"].as_str().map(str::to_owned)),
            (ToolKind::Edit, ..) if !paths.is_empty() && !removes => Request::Edit(paths),
            (ToolKind::Edit | ToolKind::Remove, ..) if !paths.is_empty() => Request::Delete(paths),
            (ToolKind::Read | ToolKind::Search, ..) if !paths.is_empty() => Request::Read(paths),
            _ => tool(call.name.as_ref().unwrap_or(&call.title), &input),
        };
        let is_command = matches!(request, Request::Command(_));
        let unboxed = habits.sandbox_off.as_ref().is_some_and(|argument| input[argument] == true);
        Self {
            request,
            folder: texts(&FOLDER_KEYS).first().filter(|_| is_command).map(|&it| it.to_owned()),
            lifts_sandbox: is_command && (habits.allow_lifts_sandbox || unboxed),
        }
    }
}
