//! Turns a tool call's arguments into what the user is asked about, and into the job to run.

use std::path::{Path, PathBuf};

use agent_client_protocol::v1::schema::{Diff, ToolCall, ToolCallId, ToolCallLocation, ToolKind};
use serde_json::Value;
use sightline_mask::MASK;
use sightline_support::blocking;

use super::arguments::ToolArguments;
use super::command::ShellCommand;
use super::files::FileEdit;
use super::job::ToolJob;
use super::masks;
use super::tool::{BuiltInTool, Tool, ToolSource};
use super::toolbox::Toolbox;
use crate::extensions::tool_meta;
use crate::session_state::SessionState;

pub struct PreparedCall {
    /// The call as the client is told of it, which is what the guardrails rate.
    pub description: ToolCall,
    pub job: ToolJob,
}

/// Prepares a call without changing anything. An error tells the model what is wrong with the
/// arguments.
pub async fn prepare(
    id: ToolCallId,
    tool: &Tool,
    arguments: &Value,
    session: &SessionState,
    tools: &Toolbox,
) -> Result<PreparedCall, String> {
    let mut given = ToolArguments::parse(arguments)?;
    // A command or a server may write its arguments anywhere, and nothing could put a masked secret
    // back.
    let runs_elsewhere =
        matches!(tool.source, ToolSource::BuiltIn(BuiltInTool::RunCommand) | ToolSource::Remote(_));
    if runs_elsewhere && given.to_json().to_string().contains(MASK) {
        return Err(masks::refusal());
    }
    let describe = |kind: ToolKind, title: String, given: &ToolArguments| {
        ToolCall::new(id.clone(), title).kind(kind).raw_input(given.to_json()).meta(tool_meta(
            tool.full_name(),
            tool.effect,
            tool.is_own.then_some(&tool.name),
        ))
    };
    let built_in = match &tool.source {
        ToolSource::BuiltIn(built_in) => *built_in,
        ToolSource::Remote(server) => {
            let description = describe(ToolKind::Other, tool.full_name(), &given);
            let job = ToolJob::Remote {
                server: server.clone(),
                tool: tool.name.clone(),
                arguments: given.into_map(),
            };
            return Ok(PreparedCall { description, job });
        }
    };
    // An argument that does nothing must not sway the rating, as a "cwd" would.
    given.retain(|name| tool.schema["properties"].get(name).is_some());
    let named = given.optional("path")?.filter(|path| !path.is_empty());
    if named.is_some_and(|path| Path::new(path).starts_with("~")) {
        return Err("A path can't begin with ~. Give it in full.".to_owned());
    }
    let path: PathBuf = session.folder.join(named.unwrap_or(".")).components().collect();
    let (kind, subject, job) = match built_in {
        BuiltInTool::ReadFile => {
            let first = given.number("first_line")?.unwrap_or(1).max(1);
            let last = given.number("last_line")?.unwrap_or(usize::MAX);
            (ToolKind::Read, given.text("path")?, ToolJob::Read { path: path.clone(), first, last })
        }
        BuiltInTool::ListFolder => {
            (ToolKind::Search, named.unwrap_or("."), ToolJob::List(path.clone()))
        }
        BuiltInTool::FindFiles | BuiltInTool::SearchFiles => {
            let subject =
                given.text(if built_in == BuiltInTool::FindFiles { "glob" } else { "regex" })?;
            let glob = given.optional("glob")?.filter(|glob| !glob.is_empty()).map(str::to_owned);
            let regex =
                given.optional("regex")?.filter(|regex| !regex.is_empty()).map(str::to_owned);
            (ToolKind::Search, subject, ToolJob::Find { start: path.clone(), glob, regex })
        }
        BuiltInTool::EditFile | BuiltInTool::WriteFile => {
            let subject = given.text("path")?;
            match plan_edit(session, built_in, &path, &given).await? {
                Ok(change) => (ToolKind::Edit, subject, ToolJob::Write(change)),
                Err(reason) => (ToolKind::Read, subject, ToolJob::FailedEdit(reason)),
            }
        }
        BuiltInTool::RunCommand => {
            let line = given.text("command")?;
            let command = ShellCommand::new(id.clone(), line.to_owned(), given.flag("background"));
            (ToolKind::Execute, line, ToolJob::Command(command))
        }
        BuiltInTool::Plan => (ToolKind::Other, "", ToolJob::Plan(given.plan_entries()?)),
        BuiltInTool::Subagent => {
            let title = given.text("title")?;
            let task = given.text("prompt")?.to_owned();
            (ToolKind::Other, title, ToolJob::Subagent { title: title.to_owned(), task })
        }
        BuiltInTool::ShowCapabilities => {
            (ToolKind::Other, "", ToolJob::Respond(tools.capabilities()))
        }
    };

    let title = session.host.say("built-in-call", &[("tool", &tool.name), ("subject", subject)]);
    let mut description = describe(kind, title, &given);
    // JSON can't carry a path that is not Unicode.
    let shown_path = path.to_string_lossy().into_owned();
    if matches!(kind, ToolKind::Read | ToolKind::Search | ToolKind::Edit) {
        let line = given.number("first_line")?.map(|line| line as u32);
        description.locations.push(ToolCallLocation::new(&shown_path).line(line));
    }
    if let ToolJob::Write(FileEdit { before, after, .. }) = &job {
        description.content.push(Diff::new(shown_path, after).old_text(before.clone()).into());
    }
    Ok(PreparedCall { description, job })
}

/// Plans the change of `edit_file` or `write_file`. The outer error is about the arguments, and the
/// inner one about the file.
async fn plan_edit(
    session: &SessionState,
    tool: BuiltInTool,
    path: &Path,
    given: &ToolArguments,
) -> Result<Result<FileEdit, String>, String> {
    let with_lf = |name| given.text(name).map(|text| text.replace("\r\n", "\n"));
    let (old, new) = match tool {
        BuiltInTool::EditFile => (Some(with_lf("old_text")?), with_lf("new_text")?),
        _ => (None, given.text("content")?.to_owned()),
    };
    let everywhere = given.flag("replace_all");
    let host = session.host.clone();
    let seen = session.seen.clone();
    let path = path.to_owned();
    Ok(blocking(move || FileEdit::plan(&*host, &seen, path, old.as_deref(), new, everywhere)).await)
}
