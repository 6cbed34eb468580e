//! Carries one tool call through its steps: affinity, permission, retries and the time limit.

use agent_client_protocol::v1::schema::{
    self as acp, SessionUpdate, ToolCallId, ToolCallStatus, ToolCallUpdate, ToolCallUpdateFields,
    ToolKind,
};
use futures::future::BoxFuture;
use sightline_mask::mask;
use sightline_mcp::{RunEvent, Watched, run_with_retries};

use super::context::TurnContext;
use crate::client::PermissionAnswer;
use crate::extensions::MetaEntry;
use crate::memory::ModelCall;
use crate::tools::{PreparedCall, Tool, ToolError, ToolJob, ToolOutput, clip, prepare};

const NOT_RUN: &str = "Not run: the user stopped the turn.";
const STOPPED: &str = "The user stopped the turn while this ran. Part of it may have been done.";
const DENIED: &str = "Not run: the user or the project's rules denied it. Don't try another way.";
const MAX_RESULT_BYTES: usize = 48 << 10;

/// Runs a sub-agent, given its title and its task, and returns its last reply. The turn's loop
/// passes it in, because a sub-agent runs that same loop.
pub type RunSubagent = for<'a> fn(
    &'a TurnContext<'a>,
    &'a str,
    &'a str,
) -> BoxFuture<'a, Result<ToolOutput, ToolError>>;

/// Performs a call, and returns what the model is told of it.
pub async fn perform(
    turn: &TurnContext<'_>,
    call: &ModelCall,
    run_subagent: RunSubagent,
) -> ToolOutput {
    // At three bytes a token, this keeps a result to a quarter of the model's window.
    let max_bytes = (turn.model.known_window() * 3 / 4).min(MAX_RESULT_BYTES);
    loop {
        if turn.stop.is_cancelled() {
            return NOT_RUN.into();
        }
        let id = ToolCallId::new(uuid::Uuid::new_v4().to_string());
        let reported = ReportedCall { turn, id, max_bytes };
        if let Some(output) = reported.perform(call, run_subagent).await {
            return ToolOutput { text: clip(&mask(&output.text), max_bytes), ..output };
        }
    }
}

/// A tool call as the client knows it.
struct ReportedCall<'a> {
    turn: &'a TurnContext<'a>,
    /// An id of our own, because models repeat theirs.
    id: ToolCallId,
    /// The most that the result may hold.
    max_bytes: usize,
}

impl ReportedCall<'_> {
    /// Returns `None` if the call timed out and the user wants it performed again, from the start.
    async fn perform(&self, call: &ModelCall, run_subagent: RunSubagent) -> Option<ToolOutput> {
        let turn = self.turn;
        let Some(tools) = turn.stop.run_until_cancelled(turn.toolbox()).await else {
            return Some(NOT_RUN.into());
        };
        let tool = match tools.find(&call.name) {
            Ok(tool) => tool,
            Err(reason) => return Some(self.refuse(call, &call.name, reason)),
        };
        let prepared = prepare(self.id.clone(), tool, &call.arguments, turn.session, &tools).await;
        let PreparedCall { description, job } = match prepared {
            Ok(prepared) => prepared,
            Err(reason) => return Some(self.refuse(call, &tool.full_name(), reason)),
        };

        turn.client.send_output(SessionUpdate::ToolCall(description.clone()));
        let permission = turn.client.request_permission(as_update(description));
        match turn.stop.run_until_cancelled(permission).await {
            Some(PermissionAnswer::Allowed) => {}
            Some(PermissionAnswer::Denied) => {
                return Some(self.finish(Err(DENIED.to_owned().into())));
            }
            Some(PermissionAnswer::Cancelled) | None => return Some(NOT_RUN.into()),
        }
        // The affinity or the mode may have changed while the card waited.
        let Some(tools_now) = turn.stop.run_until_cancelled(turn.toolbox()).await else {
            return Some(NOT_RUN.into());
        };
        if let Err(reason) = tools_now.find(&call.name) {
            return Some(self.finish(Err(reason.into())));
        }
        if let ToolJob::Subagent { title, task } = &job {
            // A sub-agent has no time limit: its own calls have theirs, and it may wait for the
            // user.
            let result = run_subagent(turn, title, task).await;
            return Some(if turn.stop.is_cancelled() {
                STOPPED.into()
            } else {
                self.finish(result)
            });
        }
        if let ToolJob::FailedEdit(_) = job {
            self.send(self.update(ToolCallUpdateFields::new().kind(ToolKind::Edit)));
        }
        self.run(tool, &job).await
    }

    /// Reports a call that can't be made at all.
    fn refuse(&self, call: &ModelCall, title: &str, reason: String) -> ToolOutput {
        let description =
            acp::ToolCall::new(self.id.clone(), title).raw_input(call.arguments.clone());
        self.turn.client.send_output(SessionUpdate::ToolCall(description));
        self.finish(Err(reason.into()))
    }

    async fn run(&self, tool: &Tool, job: &ToolJob) -> Option<ToolOutput> {
        let turn = self.turn;
        let limits = turn.session.setup().await.limits;
        let mut output_so_far = String::new();
        let reason_to_retry = |result: &Result<ToolOutput, ToolError>| match result {
            Err(error) if error.is_transient && tool.repeatable => Some(error.text.clone()),
            _ => None,
        };
        let on_event = |event: RunEvent<'_>| match event {
            RunEvent::Output(output) => {
                output.clone_into(&mut output_so_far);
                self.send(self.update(with_text(output)));
            }
            RunEvent::Retrying { number, error } => {
                let meta = MetaEntry::Attempt(number, limits.max_attempts).into_meta();
                self.send(self.update(with_text(error)).meta(meta));
            }
        };
        let work = |control| job.run(turn.session, turn.client, control, self.max_bytes);
        match run_with_retries(limits, &turn.stop, reason_to_retry, on_event, work).await {
            Watched::Done(result) => Some(self.finish(result)),
            Watched::Stopped => Some(format!("{STOPPED}\n{output_so_far}").into()),
            Watched::TimedOut => self.offer_retry(limits.timeout_seconds, &output_so_far).await,
        }
    }

    /// Asks the user whether to retry a call that timed out, and returns `None` for yes. The
    /// question has the form of a request for permission.
    async fn offer_retry(&self, seconds: u32, output: &str) -> Option<ToolOutput> {
        let meta = MetaEntry::TimedOut(seconds).into_meta();
        let timed_out = self.update(ToolCallUpdateFields::new()).meta(meta);
        self.send(timed_out.clone());
        let question = self.turn.client.request_permission(timed_out);
        let answer = self.turn.stop.run_until_cancelled(question).await;
        self.send(self.update(ToolCallUpdateFields::new().status(ToolCallStatus::Failed)));
        if answer == Some(PermissionAnswer::Allowed) {
            return None;
        }
        let text = format!(
            "Ended after {seconds} s without output, and the user chose not to retry. Part of it may have been done.\n{output}"
        );
        Some(text.into())
    }

    /// Reports the call's end, and returns what the model is told of it.
    fn finish(&self, result: Result<ToolOutput, ToolError>) -> ToolOutput {
        match result {
            Ok(output) => {
                self.send(self.update(with_text(&output.text).status(ToolCallStatus::Completed)));
                output
            }
            Err(ToolError { text, .. }) => {
                self.send(self.update(with_text(&text).status(ToolCallStatus::Failed)));
                format!("Error: {text}").into()
            }
        }
    }

    fn update(&self, fields: ToolCallUpdateFields) -> ToolCallUpdate {
        ToolCallUpdate::new(self.id.clone(), fields)
    }

    fn send(&self, update: ToolCallUpdate) {
        self.turn.client.send_output(SessionUpdate::ToolCallUpdate(update));
    }
}

fn with_text(text: &str) -> ToolCallUpdateFields {
    ToolCallUpdateFields::new().content(vec![acp::ToolCallContent::from(text)])
}

/// Repeats a call in the form that a request for permission takes. The protocol crate's own
/// conversion would add a status and empty lists.
fn as_update(call: acp::ToolCall) -> ToolCallUpdate {
    let mut fields = ToolCallUpdateFields::new().kind(call.kind).title(call.title);
    fields.raw_input = call.raw_input;
    fields.content = Some(call.content).filter(|content| !content.is_empty());
    fields.locations = Some(call.locations).filter(|locations| !locations.is_empty());
    ToolCallUpdate::new(call.tool_call_id, fields).meta(call.meta)
}
