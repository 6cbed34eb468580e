//! Helpers that run turns which change files, and that undo those turns.

use std::path::PathBuf;

use serde_json::{Value, json};
use sightline_diff::ConflictResolution;
use sightline_files::{Content, Edits};
use sightline_model::{Activity, ChangeRecordId, ChangedFile, Result, ThreadId};
use sightline_protocol::{Event, Scope};
use sightline_undo::{PlannedFile, RecordKind, UndoChoice};

use super::{Chat, Machine, path, sleep_through, until};

impl Machine {
    /// Writes a file of the project.
    pub fn put(&self, name: &str, contents: impl AsRef<[u8]>) {
        self.write(self.project.join(name), contents);
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.project.join(name)).unwrap()
    }
}

/// The step for an edit that the agent asks for, makes and reports.
pub fn reported(file: &str, text: &str) -> Value {
    let call = json!({ "toolCallId": file, "title": file, "kind": "edit", "locations": [{ "path": file }] });
    let done =
        json!({ "sessionUpdate": "tool_call_update", "toolCallId": file, "status": "completed" });
    json!({ "ask": { "call": call, "allowed": [{ "write": [file, text] }, { "update": done }] } })
}

/// A turn that stays open until `end_turn` is called.
pub struct RunningTurn {
    pub thread: ThreadId,
    /// The file whose creation lets the agent end the turn.
    gate: PathBuf,
}

impl Chat {
    pub async fn with_files(files: &[(&str, &str)]) -> Self {
        let machine = Machine::scripted(json!({}));
        for (name, text) in files {
            machine.put(name, text);
        }
        Self::on(machine).await
    }

    /// Starts a turn, and returns once the agent has taken `steps`.
    pub async fn start_turn(&self, thread: &ThreadId, steps: &[Value]) -> RunningTurn {
        let name = format!("gate {}", self.machine.prompts().len());
        let gate = self.machine.root.join(&name);
        let steps = [steps, &[json!({ "say": name }), json!({ "await_file": gate })]].concat();
        self.machine.script(json!({ "turns": [{ "steps": steps }] }));
        self.core.send(thread.clone(), "go".into(), None).await.unwrap();
        until(&name, async || {
            let view = self.core.view_thread(thread.clone()).await.unwrap();
            (json!(view.page.entries.last())["text"] == name).then_some(())
        })
        .await;
        RunningTurn { thread: thread.clone(), gate }
    }

    /// Lets the turn end, and returns its undo record.
    pub async fn end_turn(&self, RunningTurn { thread, gate }: RunningTurn) -> ChangeRecordId {
        self.machine.write(gate, "");
        until("the turn's end", async || {
            let view = self.core.view_thread(thread.clone()).await.unwrap();
            (view.state.activity == Activity::Idle).then_some(())
        })
        .await;
        let records = self.core.records(thread).await.unwrap();
        records.iter().rfind(|it| it.kind == RecordKind::Turn).unwrap().id
    }

    /// Starts a turn in which a command runs to the end, and so seems to cause whatever the test
    /// does meanwhile.
    pub async fn start_command(&self, thread: &ThreadId, steps: &[Value]) -> RunningTurn {
        let command = json!({ "update": {
            "sessionUpdate": "tool_call", "toolCallId": format!("make {}", self.machine.prompts().len()),
            "title": "make", "kind": "execute", "status": "in_progress",
        } });
        self.start_turn(thread, &[steps, &[command]].concat()).await
    }

    /// Runs a whole turn in which `work` is the effect of the agent's command.
    pub async fn turn(&self, work: impl FnOnce(&Machine)) -> ChangeRecordId {
        let running = self.start_command(&self.id, &[]).await;
        work(&self.machine);
        self.end_turn(running).await
    }

    /// Lets the hourly maintenance run, and waits until the undo history has been pruned.
    pub async fn prune(&self) {
        let prunings = || {
            let events = self.desktop.events.lock().unwrap();
            events.iter().filter(|it| matches!(it, Event::Changes)).count()
        };
        let before = prunings();
        until("the pruning", async || {
            sleep_through(60 * 60).await;
            (prunings() > before).then_some(())
        })
        .await;
    }

    pub fn scope(&self, turn: ChangeRecordId) -> Scope {
        Scope::Turn { thread: self.id.clone(), turn }
    }

    /// One line for each changed file in `scope`.
    pub async fn changed(&self, scope: Scope) -> Vec<String> {
        self.core.changed_files(scope).await.unwrap().files.iter().map(line).collect()
    }

    pub async fn plan(&self, records: &[ChangeRecordId]) -> Vec<PlannedFile> {
        self.core.plan_undo(self.project, records.to_vec()).await.unwrap().files
    }

    /// One line for each file of the undo's preview: its tick, its path and its origin.
    pub async fn undo_preview(&self, turn: ChangeRecordId) -> Vec<String> {
        let line = |planned: &PlannedFile| {
            let tick = if planned.ticked { 'x' } else { ' ' };
            let origin = json!(planned.file.origin);
            format!(
                "[{tick}] {} {}",
                planned.file.path.to_display_string(),
                origin.as_str().unwrap()
            )
        };
        self.plan(&[turn]).await.iter().map(line).collect()
    }

    pub async fn undo_files(
        &self,
        records: &[ChangeRecordId],
        files: &[PlannedFile],
        resolution: ConflictResolution,
    ) -> Result<()> {
        let choice = |planned: &PlannedFile| UndoChoice {
            path: planned.file.path.clone(),
            version: planned.version.clone(),
            resolution,
        };
        let choices = files.iter().map(choice).collect();
        self.core
            .undo(self.project, Some(self.id.clone()), records.to_vec(), choices)
            .await
            .map(drop)
    }

    /// Undoes the files that the preview ticks, and returns the undo's own record.
    pub async fn undo(&self, records: &[ChangeRecordId]) -> ChangeRecordId {
        let mut files = self.plan(records).await;
        files.retain(|it| it.ticked);
        self.undo_files(records, &files, ConflictResolution::KeepLater).await.unwrap();
        self.core.records(self.id.clone()).await.unwrap().pop().unwrap().id
    }

    /// Edits and saves a file as Sightline's own editor does.
    pub async fn edit(&self, name: &str, edit: impl FnOnce(&str) -> String) {
        let file = self.core.read_file(self.project, path(name), None).await.unwrap().unwrap();
        let Content::Text { text, .. } = &file.content else { panic!("{name} is not text") };
        let edits = Edits { text: edit(text), base: file.version.clone() };
        self.core.save_file(self.project, path(name), edits, file.version).await.unwrap();
    }
}

/// Describes a changed file, for example as `Renamed new < old +1 -2`.
pub fn line(file: &ChangedFile) -> String {
    let from =
        file.from.as_ref().map_or(String::new(), |it| format!(" < {}", it.to_display_string()));
    let lines =
        file.lines.map_or(String::new(), |(added, removed)| format!(" +{added} -{removed}"));
    format!("{:?} {}{from}{lines}", file.kind, file.path.to_display_string())
}
