//! The loop of a turn, which a sub-agent runs too.

use agent_client_protocol::v1::schema::{
    IdleStateUpdate, RunningStateUpdate, SessionUpdate, StateUpdate, StopReason, SubagentUpdate,
    UsageUpdate,
};
use futures::FutureExt;
use futures::future::{BoxFuture, join_all};
use serde_json::json;

use super::compaction::compact;
use super::context::TurnContext;
use super::tool_call::perform;
use crate::error::BuiltInAgentError;
use crate::memory::{BYTES_PER_TOKEN, Memory, MemoryMessage, MessagePart, ModelCall, ModelReply};
use crate::model::{Completion, FinishReason, ModelRequest};
use crate::system_prompt;
use crate::tools::{ToolError, ToolOutput};

const MAX_REQUESTS: u32 = 50;
/// Every model's window holds this many tokens, so a smaller request doesn't wait to learn the
/// window's size.
const TOKENS_THAT_ALWAYS_FIT: usize = 3000;

/// Asks the model and performs its calls, until it makes no more. The prompt is the last message of
/// `memory`.
pub async fn run_turn(
    turn: &TurnContext<'_>,
    memory: &mut Memory,
) -> Result<StopReason, BuiltInAgentError> {
    for _ in 0..MAX_REQUESTS {
        // Saving runs beside the request, so that the first token doesn't wait for the disk.
        let saved = memory.save();
        let mut shown = String::new();
        let request = turn.stop.run_until_cancelled(request_reply(turn, memory, &mut shown));
        let (saved, completion) = tokio::join!(saved, request);
        let Some(Ok(Completion { reply, finish_reason, .. })) = completion else {
            // The model should know the part of its reply that the user has read.
            if !shown.trim().is_empty() {
                memory.messages.push(MemoryMessage::Reply(ModelReply {
                    text: shown,
                    ..ModelReply::default()
                }));
            }
            return completion.transpose().map(|_| StopReason::Cancelled);
        };
        let calls = reply.calls.clone();
        let is_empty = calls.is_empty() && reply.text.trim().is_empty();
        if !is_empty && finish_reason != FinishReason::Declined {
            memory.messages.push(MemoryMessage::Reply(reply));
        }
        saved?;
        match finish_reason {
            FinishReason::Declined => return Ok(StopReason::Refusal),
            FinishReason::Length => return Ok(StopReason::MaxTokens),
            FinishReason::Complete if calls.is_empty() => {
                if is_empty && turn.client.has_sent_output() {
                    turn.client.send_warning(turn.session.host.say("built-in-empty-reply", &[]));
                }
                return Ok(StopReason::EndTurn);
            }
            FinishReason::Complete => {}
        }

        perform_calls(turn, memory, &calls).await?;
        if turn.stop.is_cancelled() {
            return Ok(StopReason::Cancelled);
        }
    }
    Ok(StopReason::MaxTurnRequests)
}

/// Performs the calls of the last reply in `memory`, and records their results there. Calls that
/// only read run side by side. Every other call runs by itself, in order.
async fn perform_calls(
    turn: &TurnContext<'_>,
    memory: &mut Memory,
    calls: &[ModelCall],
) -> Result<(), BuiltInAgentError> {
    let tools = turn.stop.run_until_cancelled(turn.toolbox()).await;
    let only_reads =
        |call: &ModelCall| tools.as_ref().is_some_and(|tools| tools.only_reads(&call.name));
    let mut done = 0;
    for batch in calls.chunk_by(|a, b| only_reads(a) && only_reads(b)) {
        // The calls are saved first, so that after a crash the model knows what may have run.
        memory.save().await?;
        let outputs = join_all(batch.iter().map(|call| perform(turn, call, run_subagent))).await;
        let Some(MemoryMessage::Reply(reply)) = memory.messages.last_mut() else { break };
        for (call, output) in reply.calls[done..].iter_mut().zip(outputs) {
            call.result = Some(output.text);
            call.images = output.images;
        }
        done += batch.len();
    }
    Ok(())
}

/// Gets the model's next reply, and compacts the memory where that makes room for it. `shown`
/// collects the text that the client is sent.
async fn request_reply(
    turn: &TurnContext<'_>,
    memory: &mut Memory,
    shown: &mut String,
) -> Result<Completion, BuiltInAgentError> {
    let session = turn.session;
    let toolbox = turn.toolbox().await;
    let tools = toolbox.definitions();
    let mut server_instructions = session.servers.instructions();
    server_instructions.retain(|(server, _)| toolbox.offers_from(server));
    let system = system_prompt::build(
        &session.folder,
        turn.instructions,
        &server_instructions,
        session.is_read_only(),
        turn.is_subagent,
    );
    let fixed = (system.len() + json!(tools).to_string().len()) / BYTES_PER_TOKEN;
    let estimate =
        |memory: &Memory| fixed + memory.messages.iter().map(MemoryMessage::tokens).sum::<usize>();
    // The provider's count may lower the estimate by only a third, because some servers count only
    // the tokens that their cache lacks.
    let used = |memory: &Memory| {
        let ours = estimate(memory);
        ours.saturating_add_signed(memory.correction as isize).max(ours * 2 / 3)
    };

    if used(memory) > TOKENS_THAT_ALWAYS_FIT && used(memory) > turn.model.window().await / 5 * 4 {
        compact(turn, memory).await?;
    }
    let mut has_overflowed = false;
    let completion = loop {
        let request = ModelRequest {
            system: &system,
            messages: &memory.messages,
            tools: &tools,
            effort: session.effort(),
        };
        match turn.complete(&request, Some(shown)).await {
            Err(error @ BuiltInAgentError::TooLong { .. }) if !has_overflowed => {
                has_overflowed = true;
                let window = turn.model.window().await;
                turn.model.set_window(window.min(used(memory) * 3 / 4));
                if !compact(turn, memory).await? {
                    // The message alone is too long, which says little about the window.
                    turn.model.set_window(window);
                    return Err(error);
                }
            }
            Err(BuiltInAgentError::Rejected { cause })
                if mentions_files(&cause) && memory.drop_files() =>
            {
                turn.client.send_warning(session.host.say("built-in-images-dropped", &[]));
            }
            result => break result?,
        }
    };

    let estimated = estimate(memory) + MemoryMessage::Reply(completion.reply.clone()).tokens();
    let tokens = completion.tokens.unwrap_or(estimated);
    memory.correction = tokens as i64 - estimated as i64;
    turn.model.refresh_window().await;
    let usage = UsageUpdate::new(tokens as u64, turn.model.window().await as u64);
    turn.client.send_update(SessionUpdate::UsageUpdate(usage));
    Ok(completion)
}

/// Whether a provider's error is about the images or PDFs in a request.
fn mentions_files(cause: &str) -> bool {
    let cause = cause.to_lowercase();
    let is_about_files = |word: &str| {
        ["image", "vision", "multimodal", "pdf"].iter().any(|start| word.starts_with(start))
    };
    cause.split(|c: char| !c.is_alphabetic()).any(is_about_files)
}

/// Runs a turn in a new session with an empty memory, and returns its last reply. The future is
/// boxed because the recursion would give it no finite size.
fn run_subagent<'a>(
    parent: &'a TurnContext<'a>,
    title: &'a str,
    task: &'a str,
) -> BoxFuture<'a, Result<ToolOutput, ToolError>> {
    async move {
        let client = parent.client.for_subagent();
        let report_state = |state: StateUpdate| {
            let update = SubagentUpdate::new(client.session_id().clone()).title(title).state(state);
            parent.client.send_output(SessionUpdate::SubagentUpdate(update));
        };
        report_state(StateUpdate::Running(RunningStateUpdate::new()));
        client.send_text(SessionUpdate::UserMessageChunk, task);
        let mut memory = Memory::default();
        memory.messages.push(MemoryMessage::User { parts: vec![MessagePart::text(task)] });
        let turn = TurnContext {
            client: &client,
            stop: parent.stop.clone(),
            is_subagent: true,
            ..*parent
        };
        let result = run_turn(&turn, &mut memory).await;
        report_state(StateUpdate::Idle(IdleStateUpdate::new()));

        let last_reply = match memory.messages.pop() {
            Some(MemoryMessage::Reply(reply)) => reply.text,
            _ => String::new(),
        };
        match result {
            Ok(StopReason::EndTurn) => Ok(last_reply.into()),
            Ok(reason) => {
                Err(format!("The sub-agent ended early: {}.\n{last_reply}", json!(reason)).into())
            }
            Err(error) => Err(parent.session.host.describe(error).into()),
        }
    }
    .boxed()
}
