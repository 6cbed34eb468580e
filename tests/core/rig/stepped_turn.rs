//! A turn in which the test tells the agent what to do, one step at a time.

use std::fs;
use std::path::PathBuf;

use serde_json::{Value, json};
use sightline_model::{Activity, ChangeRecordId, Entry, ThreadId, ToolState};
use sightline_threads::{Decision, ThreadView};
use sightline_undo::RecordKind;

use super::permissions::run;
use super::{Chat, until};

/// A handle on a running turn. The agent reads further steps from numbered files in `folder`.
pub struct SteppedTurn<'a> {
    chat: &'a Chat,
    pub thread: ThreadId,
    folder: PathBuf,
    /// How many lists of steps the agent has been given.
    batches_sent: usize,
    /// The id of the call that the agent began last.
    call_id: String,
}

impl Chat {
    /// Starts a turn in which the agent waits to be given steps.
    pub async fn step_turn(&self, thread: &ThreadId) -> SteppedTurn<'_> {
        self.step_turn_after(thread, &[]).await
    }

    /// Starts a turn in which the agent takes `steps` and then waits to be told more.
    pub async fn step_turn_after(&self, thread: &ThreadId, steps: &[Value]) -> SteppedTurn<'_> {
        let prompts = self.machine.prompts().len();
        let folder = self.machine.root.join(format!("steps {prompts}"));
        fs::create_dir(&folder).unwrap();
        let started = self.machine.root.join(format!("started {prompts}"));
        let steps = [steps, &[json!({ "write": [started, ""] }), json!({ "follow": folder })]];
        self.machine.script(json!({ "turns": [{ "steps": steps.concat() }] }));
        self.core.send(thread.clone(), "go".into(), None).await.unwrap();
        until("the prompt", async || started.exists().then_some(())).await;
        SteppedTurn {
            chat: self,
            thread: thread.clone(),
            folder,
            batches_sent: 0,
            call_id: String::new(),
        }
    }

    pub async fn another_chat(&self) -> ThreadId {
        self.core.new_chat(self.project, None).await.unwrap()
    }
}

impl SteppedTurn<'_> {
    /// Gives the agent more steps, without waiting for it to take them.
    pub fn send_steps(&mut self, steps: Value) {
        let draft = self.folder.join("draft");
        fs::write(&draft, steps.to_string()).unwrap();
        fs::rename(draft, self.folder.join(self.batches_sent.to_string())).unwrap();
        self.batches_sent += 1;
    }

    /// Waits until the chat has received all that the agent was told to do, and allows any card
    /// meanwhile.
    pub async fn catch_up(&self) {
        let marker = format!("[{}]", self.batches_sent - 1);
        until(&marker, async || {
            let view = self.view().await;
            if let Some(position) = card_in(&view) {
                let thread = self.thread.clone();
                self.chat.core.decide_card(thread, position, Decision::Allow).await.unwrap();
            }
            let this_turn =
                view.page.entries.iter().rev().take_while(|it| !matches!(it, Entry::User(_)));
            let mut replies = this_turn.filter_map(|entry| match entry {
                Entry::Reply { text } => Some(text),
                _ => None,
            });
            replies.any(|it| it.contains(&marker)).then_some(())
        })
        .await;
    }

    /// Gives the agent more steps, and waits until it has taken them.
    pub async fn run_steps(&mut self, steps: Value) {
        self.send_steps(steps);
        self.catch_up().await;
    }

    /// Has the agent ask permission for a tool call, which stays open.
    pub fn ask(&mut self, mut call: Value) {
        self.call_id = format!("call {} in {}", self.batches_sent, self.folder.display());
        call["toolCallId"] = json!(self.call_id);
        self.send_steps(json!([{ "ask": { "call": call } }]));
    }

    /// Waits for a card, and returns its position in the transcript.
    pub async fn card(&self) -> u32 {
        until("a card", async || card_in(&self.view().await)).await
    }

    pub async fn begin_command(&mut self, command: &str) {
        self.ask(run(command));
        self.catch_up().await;
    }

    /// Completes the tool call that the agent began last.
    pub async fn complete(&mut self) {
        let done = json!({ "sessionUpdate": "tool_call_update", "toolCallId": self.call_id, "status": "completed" });
        self.run_steps(json!([{ "update": done }])).await;
    }

    /// Has the agent ask for a command and complete it, with `work` as the command's effect.
    pub async fn command(&mut self, work: impl FnOnce()) {
        self.begin_command("make").await;
        work();
        self.complete().await;
    }

    /// The step that reports an edit which the agent has made without asking.
    pub fn edit_report_step(&self, file: &str, old: Option<&str>, new: &str) -> Value {
        let path = self.chat.machine.project.join(file);
        json!({ "update": {
            "sessionUpdate": "tool_call", "toolCallId": format!("edit {}", self.batches_sent), "title": file,
            "kind": "edit", "status": "completed", "locations": [{ "path": path }],
            "content": [{ "type": "diff", "path": path, "oldText": old, "newText": new }],
        } })
    }

    /// Has the agent report an edit, without changing the file.
    pub async fn report_edit(&mut self, file: &str, old: Option<&str>, new: &str) {
        self.run_steps(json!([self.edit_report_step(file, old, new)])).await;
    }

    /// Ends the turn, and returns its undo record.
    pub async fn end(mut self) -> ChangeRecordId {
        self.send_steps(json!([]));
        until("the turn's end", async || {
            (self.view().await.state.activity == Activity::Idle).then_some(())
        })
        .await;
        let records = self.chat.core.records(self.thread.clone()).await.unwrap();
        records.iter().rfind(|it| it.kind == RecordKind::Turn).unwrap().id
    }

    async fn view(&self) -> ThreadView {
        self.chat.core.view_thread(self.thread.clone()).await.unwrap()
    }
}

/// The position of the first tool call that waits for a decision.
fn card_in(view: &ThreadView) -> Option<u32> {
    let asks =
        |entry: &Entry| matches!(entry, Entry::Tool { call } if call.state == ToolState::Asking);
    view.page.entries.iter().position(asks).map(|index| view.page.start + index as u32)
}
