//! The work that a tool call sets off once it is allowed.

use std::path::PathBuf;

use agent_client_protocol::v1::schema::{Plan, PlanEntry, SessionUpdate};
use serde_json::{Map, Value};
use sightline_mcp::ToolControl;
use sightline_support::blocking;

use super::command::ShellCommand;
use super::files::{self, FileEdit};
use super::output::{ToolError, ToolOutput};
use super::remote;
use crate::client::SessionClient;
use crate::session_state::SessionState;

#[derive(Clone)]
pub enum ToolJob {
    Read {
        path: PathBuf,
        first: usize,
        last: usize,
    },
    List(PathBuf),
    Find {
        start: PathBuf,
        glob: Option<String>,
        regex: Option<String>,
    },
    Write(FileEdit),
    /// An edit that can't be made, with the reason. The reason reveals something of the file's
    /// contents, so permission is asked as for a read.
    FailedEdit(String),
    Command(ShellCommand),
    Plan(Vec<PlanEntry>),
    Subagent {
        title: String,
        task: String,
    },
    /// A result that is known already.
    Respond(String),
    /// A call of an MCP server's tool.
    Remote {
        server: String,
        tool: String,
        arguments: Map<String, Value>,
    },
}

impl ToolJob {
    /// Does the work. `max_bytes` is the most that the result may hold.
    pub async fn run(
        &self,
        session: &SessionState,
        client: &SessionClient,
        control: ToolControl,
        max_bytes: usize,
    ) -> Result<ToolOutput, ToolError> {
        let host = session.host.clone();
        let folder = session.folder.clone();
        let seen = session.seen.clone();
        Ok(match self.clone() {
            Self::Read { path, first, last } => {
                blocking(move || files::read(&*host, &seen, &path, first, last, max_bytes)).await?
            }
            Self::List(path) => blocking(move || files::list(&*host, &path)).await?,
            Self::Find { start, glob, regex } => {
                let find =
                    move || host.find(&start, glob.as_deref(), regex.as_deref(), &control.cancel);
                files::format_matches(blocking(find).await?, &folder)
            }
            Self::Write(change) => blocking(move || change.apply(&*host, &seen)).await?,
            Self::FailedEdit(why) => return Err(why.into()),
            Self::Command(command) => command.run(session, client, control).await?,
            Self::Plan(entries) => {
                client.send_output(SessionUpdate::Plan(Plan::new(entries)));
                "The user sees the plan.".into()
            }
            Self::Respond(text) => text.into(),
            Self::Remote { server, tool, arguments } => remote::read_outcome(
                session.servers.call(&server, &tool, arguments, control).await,
            )?,
            Self::Subagent { .. } => unreachable!("the turn runs a sub-agent itself"),
        })
    }
}
