//! One call's life: affinity, the guardrails, retries and the time limit.

use std::time::Duration;

use futures::FutureExt;
use futures::future::BoxFuture;
use serde_json::{Value, json};
use sightline_mask::mask;
use tokio::time::sleep;

use crate::memory::{Call, Memory, Message, Part};
use crate::tools::{Job, Mishap, Outcome, Prepared, Tool, clipped};
use crate::turn::{Ending, Turn};
use crate::voice::Answer;
use crate::watchdog::{Watched, watch};

const NOT_RUN: &str = "Not run: the user stopped the turn.";
const STOPPED: &str = "The user stopped the turn while this ran. Part of it may have been done.";
const DENIED: &str = "Not run: the user or the project's rules denied it. Don't try another way.";
const FIRST_BACK_OFF: Duration = Duration::from_millis(500);
const MAX_RESULT_BYTES: usize = 48 << 10;

/// A call as the client knows it. Models repeat their ids, so it has one of ours.
struct Card<'a> {
    turn: &'a Turn<'a>,
    id: String,
}

impl Turn<'_> {
    pub async fn perform(&self, call: &Call) -> Outcome {
        // So that no result takes more than a quarter of the window.
        let room = (self.line.known_window() * 3 / 4).min(MAX_RESULT_BYTES);
        loop {
            if self.stop.is_cancelled() {
                return NOT_RUN.into();
            }
            let card = Card { turn: self, id: uuid::Uuid::new_v4().to_string() };
            if let Some(outcome) = card.perform(call, room).await {
                return Outcome { text: clipped(&mask(&outcome.text), room), ..outcome };
            }
        }
    }

    /// Boxed, because a turn is then within a turn.
    fn delegate<'a>(
        &'a self,
        title: &'a str,
        task: &'a str,
    ) -> BoxFuture<'a, Result<Outcome, Mishap>> {
        async move {
            let voice = self.voice.another();
            let tell = |state: &str| {
                let update =
                    json!({ "sessionId": voice.session, "title": title, "state": { "state": state } });
                self.voice.output("subagent_update", update);
            };
            tell("running");
            voice.text("user_message_chunk", task);
            let mut memory = Memory::default();
            memory.messages.push(Message::User { parts: vec![Part::text(task)] });
            let turn = Turn { voice: &voice, stop: self.stop.clone(), nested: true, ..*self };
            let ending = turn.run(&mut memory).await;
            tell("idle");

            let said = match memory.messages.pop() {
                Some(Message::Reply(reply)) => reply.text,
                _ => String::new(),
            };
            match ending {
                Ok(Ending::EndTurn) => Ok(said.into()),
                Ok(ending) => Err(format!("The sub-agent ended early: {}.\n{said}", json!(ending)).into()),
                Err(failure) => Err(self.session.host.describe(failure).into()),
            }
        }
        .boxed()
    }
}

impl Card<'_> {
    /// `None` if it timed out and the user wants it again, from the start.
    async fn perform(&self, call: &Call, room: usize) -> Option<Outcome> {
        let turn = self.turn;
        let Some(tools) = turn.stop.run_until_cancelled(turn.toolbox()).await else {
            return Some(NOT_RUN.into());
        };
        let refuse = |title: &str, why: String| {
            let fields = json!({ "title": title, "rawInput": call.arguments });
            turn.voice.output("tool_call", self.with_id(fields));
            Some(self.end(Err(why.into())))
        };
        let tool = match tools.find(&call.name) {
            Ok(tool) => tool,
            Err(why) => return refuse(&call.name, why),
        };
        let Prepared { shown, job } =
            match tool.prepare(turn.session, &call.arguments, &tools).await {
                Ok(prepared) => prepared,
                Err(why) => return refuse(&tool.full_name(), why),
            };

        let shown = self.with_id(shown);
        turn.voice.output("tool_call", shown.clone());
        match turn.stop.run_until_cancelled(turn.voice.ask(shown)).await {
            Some(Answer::Yes) => {}
            Some(Answer::No) => return Some(self.end(Err(DENIED.to_owned().into()))),
            _ => return Some(NOT_RUN.into()),
        }
        if let Job::Delegate { title, task } = &job {
            // Its own calls have their time limits, and it may wait for the user.
            let done = turn.delegate(title, task).await;
            return Some(if turn.stop.is_cancelled() { STOPPED.into() } else { self.end(done) });
        }
        if let Job::FailedEdit(_) = job {
            self.update(json!({ "kind": "edit" }));
        }
        self.run(tool, &job, room).await
    }

    async fn run(&self, tool: &Tool, job: &Job, room: usize) -> Option<Outcome> {
        let (turn, limits) = (self.turn, self.turn.session.setup().await.limits);
        let (mut attempt, mut so_far) = (1, String::new());
        loop {
            let show = |output: &str| {
                output.clone_into(&mut so_far);
                self.update(json!({ "content": text_content(output) }));
            };
            let work = |leash| job.run(turn, leash, room);
            match watch(limits.timeout_seconds, &turn.stop, show, work).await {
                Watched::Done(Err(Mishap { passing: true, text }))
                    if tool.repeatable && attempt < limits.max_attempts =>
                {
                    let wait = FIRST_BACK_OFF * (1 << (attempt - 1).min(4));
                    attempt += 1;
                    let meta =
                        json!({ "sightline": { "attempt": [attempt, limits.max_attempts] } });
                    self.update(json!({ "_meta": meta, "content": text_content(&text) }));
                    if turn.stop.run_until_cancelled(sleep(wait)).await.is_none() {
                        return Some(STOPPED.into());
                    }
                }
                Watched::Done(done) => return Some(self.end(done)),
                Watched::Stopped => return Some(format!("{STOPPED}\n{so_far}").into()),
                Watched::TimedOut => return self.time_out(limits.timeout_seconds, &so_far).await,
            }
        }
    }

    /// The question has the form of a request for permission, whose yes is Retry.
    async fn time_out(&self, seconds: u32, output: &str) -> Option<Outcome> {
        let meta = json!({ "sightline": { "timedOut": seconds } });
        self.update(json!({ "_meta": meta }));
        let question = self.turn.voice.ask(self.with_id(json!({ "_meta": meta })));
        let again = self.turn.stop.run_until_cancelled(question).await == Some(Answer::Yes);
        self.update(json!({ "status": "failed" }));
        let told = format!(
            "Ended after {seconds} s without output, and the user chose not to retry. Part of it may have been done.\n{output}"
        );
        (!again).then(|| told.into())
    }

    fn end(&self, done: Result<Outcome, Mishap>) -> Outcome {
        let (status, shown, outcome) = match done {
            Ok(outcome) => ("completed", text_content(&outcome.text), outcome),
            Err(Mishap { text, .. }) => {
                ("failed", text_content(&text), format!("Error: {text}").into())
            }
        };
        self.update(json!({ "status": status, "content": shown }));
        outcome
    }

    fn update(&self, fields: Value) {
        self.turn.voice.output("tool_call_update", self.with_id(fields));
    }

    fn with_id(&self, mut fields: Value) -> Value {
        fields["toolCallId"] = self.id.as_str().into();
        fields
    }
}

fn text_content(text: &str) -> Value {
    json!([{ "type": "content", "content": { "type": "text", "text": text } }])
}
