//! A turn: asking the model and carrying out its calls, until it has no more.

use std::path::PathBuf;
use std::time::Duration;

use futures::future::join_all;
use serde::Serialize;
use serde_json::json;
use tokio::time::{Instant, sleep};
use tokio_util::sync::CancellationToken;

use crate::memory::{BYTES_PER_TOKEN, Call, Memory, Message, Reply};
use crate::model::{Answered, End, Fault, Line, Piece, Request};
use crate::session::Session;
use crate::tools::Toolbox;
use crate::voice::Voice;
use crate::{Failure, briefing};

const MAX_REQUESTS: u32 = 50;
const ATTEMPTS: u32 = 4;
/// A provider that asks for more patience than this has the turn fail, with the time.
const LONGEST_WAIT: Duration = Duration::from_secs(60);
const SIGN_OF_LIFE_EVERY: Duration = Duration::from_secs(2);
/// No model's window is too small for this many tokens, so nobody waits to hear its size.
const SURELY_FITS: usize = 3000;

/// Spelled as ACP's reasons for stopping.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    EndTurn,
    MaxTokens,
    MaxTurnRequests,
    Refusal,
    Cancelled,
}

pub struct Turn<'a> {
    pub session: &'a Session,
    pub voice: &'a Voice,
    pub line: &'a Line,
    pub instructions: &'a [(PathBuf, String)],
    pub stop: CancellationToken,
    /// It is a sub-agent's.
    pub nested: bool,
}

impl Turn<'_> {
    pub async fn run(&self, memory: &mut Memory) -> Result<Ending, Failure> {
        for _ in 0..MAX_REQUESTS {
            // The first token doesn't wait for the disk.
            let (saved, mut said) = (memory.save(), String::new());
            let step = self.stop.run_until_cancelled(self.step(memory, &mut said));
            let (saved, answered) = tokio::join!(saved, step);
            let Some(Ok(Answered { reply, end, .. })) = answered else {
                // What the user has read, the model should know.
                if !said.trim().is_empty() {
                    memory.messages.push(Message::Reply(Reply { text: said, ..Reply::default() }));
                }
                return answered.transpose().map(|_| Ending::Cancelled);
            };
            let calls = reply.calls.clone();
            let is_empty = calls.is_empty() && reply.text.trim().is_empty();
            if !is_empty && end != End::Declined {
                memory.messages.push(Message::Reply(reply));
            }
            saved?;
            match end {
                End::Declined => return Ok(Ending::Refusal),
                End::Length => return Ok(Ending::MaxTokens),
                End::Whole if calls.is_empty() => {
                    if is_empty && self.voice.has_spoken() {
                        self.voice.warn(self.session.host.say("built-in-empty-reply", &[]));
                    }
                    return Ok(Ending::EndTurn);
                }
                End::Whole => {}
            }

            // Calls that only look run side by side, and each other one by itself, in order.
            let tools = self.stop.run_until_cancelled(self.toolbox()).await;
            let only_reads =
                |call: &Call| tools.as_ref().is_some_and(|it| it.only_reads(&call.name));
            let mut done = 0;
            for batch in calls.chunk_by(|a, b| only_reads(a) && only_reads(b)) {
                // After a crash the model must know what may have run.
                memory.save().await?;
                let outcomes = join_all(batch.iter().map(|call| self.perform(call))).await;
                let Some(Message::Reply(reply)) = memory.messages.last_mut() else { break };
                for (call, outcome) in reply.calls[done..].iter_mut().zip(outcomes) {
                    call.result = Some(outcome.text);
                    call.images = outcome.images;
                }
                done += batch.len();
            }
            if self.stop.is_cancelled() {
                return Ok(Ending::Cancelled);
            }
        }
        Ok(Ending::MaxTurnRequests)
    }

    /// As the chat's context and mode are now.
    pub async fn toolbox(&self) -> Toolbox {
        let (affinity, remote) = tokio::join!(self.voice.affinity(), self.session.servers.tools());
        Toolbox::new(remote, affinity, self.session.is_read_only(), self.nested)
    }

    /// One reply, with room made for it. `said` gets the text as it is shown.
    async fn step(&self, memory: &mut Memory, said: &mut String) -> Result<Answered, Failure> {
        let session = self.session;
        let tools = self.toolbox().await.offers();
        let system = briefing::write(
            &session.folder,
            self.instructions,
            session.is_read_only(),
            self.nested,
        );
        let fixed = (system.len() + json!(tools).to_string().len()) / BYTES_PER_TOKEN;
        let estimate =
            |memory: &Memory| fixed + memory.messages.iter().map(Message::tokens).sum::<usize>();
        // Some servers count only what their cache lacks.
        let used = |memory: &Memory| {
            let ours = estimate(memory);
            ours.saturating_add_signed(memory.correction as isize).max(ours * 2 / 3)
        };

        if used(memory) > SURELY_FITS && used(memory) > self.line.window().await / 5 * 4 {
            self.compact(memory).await?;
        }
        let mut has_overflowed = false;
        let answered = loop {
            let (system, messages, tools) = (&*system, &*memory.messages, &*tools);
            let request = Request { system, messages, tools, effort: session.effort() };
            match self.ask(&request, Some(said)).await {
                Err(failure @ Failure::TooLong { .. }) if !has_overflowed => {
                    has_overflowed = true;
                    let (before, window) = (used(memory), self.line.window().await);
                    self.line.set_window(window.min(before * 3 / 4));
                    if !self.compact(memory).await? {
                        // The message alone is too long, which says little of the window.
                        self.line.set_window(window);
                        return Err(failure);
                    }
                }
                Err(Failure::Rejected { cause })
                    if speaks_of_files(&cause) && memory.drop_files() =>
                {
                    self.voice.warn(session.host.say("built-in-images-dropped", &[]));
                }
                answered => break answered?,
            }
        };

        let ours = estimate(memory) + Message::Reply(answered.reply.clone()).tokens();
        let tokens = answered.tokens.unwrap_or(ours);
        memory.correction = tokens as i64 - ours as i64;
        self.line.follow_window().await;
        let size = self.line.window().await;
        self.voice.aside("usage_update", json!({ "used": tokens, "size": size }));
        Ok(answered)
    }

    /// A fault that may pass is tried again, unless part of the reply has been shown. Without
    /// `said`, nothing is.
    pub async fn ask(
        &self,
        request: &Request<'_>,
        mut said: Option<&mut String>,
    ) -> Result<Answered, Failure> {
        let (mut attempt, mut heard) = (1, Instant::now());
        loop {
            let show = |piece: Piece<'_>| match (piece, &mut said) {
                (Piece::Text(text), Some(said)) => {
                    said.push_str(text);
                    self.voice.text("agent_message_chunk", text);
                }
                (Piece::Thought(text), Some(_)) => self.voice.text("agent_thought_chunk", text),
                // A long file can take minutes to write, which the client would take for silence.
                _ if heard.elapsed() > SIGN_OF_LIFE_EVERY => {
                    heard = Instant::now();
                    self.voice.aside("session_info_update", json!({}));
                }
                _ => {}
            };
            let Fault { failure, passing, wait } = match self.line.stream(request, show).await {
                Ok(answered) => return Ok(answered),
                Err(fault) => fault,
            };
            let wait = wait.unwrap_or(Duration::from_secs(1 << (attempt - 1)));
            let shown = said.as_ref().is_some_and(|said| !said.is_empty());
            if !passing || shown || attempt == ATTEMPTS || wait > LONGEST_WAIT {
                return Err(failure);
            }
            attempt += 1;
            let (host, seconds) = (&self.session.host, wait.as_secs_f64().ceil());
            let args = [
                ("attempt", &*attempt.to_string()),
                ("of", &ATTEMPTS.to_string()),
                ("seconds", &seconds.to_string()),
                ("why", failure.cause()),
            ];
            self.tell_why_waiting(host.say("built-in-retrying", &args));
            sleep(wait).await;
        }
    }

    /// The client shows it until the next output.
    pub fn tell_why_waiting(&self, words: String) {
        let update = json!({ "_meta": { "sightline": { "waiting": words } } });
        // A sub-agent's would stay in its parent's chat.
        if !self.nested {
            self.voice.aside("session_info_update", update);
        }
    }
}

fn speaks_of_files(cause: &str) -> bool {
    let cause = cause.to_lowercase();
    let is_sign =
        |word: &str| ["image", "vision", "multimodal", "pdf"].iter().any(|it| word.starts_with(it));
    cause.split(|it: char| !it.is_alphabetic()).any(is_sign)
}
