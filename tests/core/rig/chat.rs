//! A started host with one project open, and that project's chat.

use std::sync::Arc;

use serde_json::{Value, json};
use sightline_model::{
    Activity, Entry, EntryKind, OsPath, ProjectId, Result, ThreadId, ThreadSummary, ToolCall,
    ViewField,
};
use sightline_protocol::{Event, Preferences};
use sightline_threads::{Change, ThreadState, ThreadView};

use super::{Core, FakeDesktop, Machine, path, until};

pub struct Chat {
    pub core: Core,
    pub desktop: Arc<FakeDesktop>,
    pub project: ProjectId,
    pub id: ThreadId,
    pub machine: Machine,
}

impl Chat {
    /// Starts a host on `machine`, and opens the machine's project.
    pub async fn on(machine: Machine) -> Self {
        let (core, desktop) = machine.start().await;
        core.open_project(OsPath(machine.project.clone())).await.unwrap();
        let workspace = core.workspace().await.unwrap();
        Self {
            project: workspace.project.unwrap().id,
            id: workspace.selected.unwrap(),
            core,
            desktop,
            machine,
        }
    }

    pub async fn with_script(script: Value) -> Self {
        Self::on(Machine::scripted(script)).await
    }

    /// A chat whose agent takes these steps for every prompt.
    pub async fn with_steps(steps: Value) -> Self {
        Self::with_script(json!({ "turns": [{ "steps": steps }] })).await
    }

    pub async fn restart(self) -> Self {
        self.core.shut_down().await;
        drop(self.core);
        Self::on(self.machine).await
    }

    /// Restarts without opening the project, which would make a tab.
    pub async fn restart_without_opening(self) -> Self {
        self.core.shut_down().await;
        let Self { project, id, machine, core, .. } = self;
        drop(core);
        let (core, desktop) = machine.start().await;
        Self { core, desktop, project, id, machine }
    }

    pub fn database(&self) -> rusqlite::Connection {
        rusqlite::Connection::open(self.machine.config().data.database()).unwrap()
    }

    /// The number of rows in a table of the database.
    pub fn count(&self, table: &str) -> u32 {
        self.database()
            .query_row(&format!("SELECT count(*) FROM {table}"), [], |row| row.get(0))
            .unwrap()
    }

    pub async fn tabs(&self) -> Vec<ThreadId> {
        self.core.workspace().await.unwrap().tabs.into_iter().map(|tab| tab.id).collect()
    }

    pub async fn summary(&self) -> ThreadSummary {
        self.core.all_threads().await.unwrap().into_iter().find(|it| it.id == self.id).unwrap()
    }

    /// Adds a chip. A name that ends in `/` is a folder.
    pub async fn attach(&self, name: &str) {
        let kind = if name.ends_with('/') { EntryKind::Folder } else { EntryKind::File };
        self.core.add_to_context(self.project, path(name), kind).await.unwrap();
    }

    pub async fn type_text(&self, text: &str) {
        self.core.set_draft(self.id.clone(), text.into()).await.unwrap();
    }

    pub async fn send(&self, text: &str) {
        self.core.send(self.id.clone(), text.into(), None).await.unwrap();
    }

    /// Sends a message from a screen that shows `page`.
    pub async fn send_from(&self, page: &str, text: &str) {
        let pair =
            ViewField { label: "Page".into(), value: page.into(), source: None, process: None };
        self.core.send(self.id.clone(), text.into(), Some(vec![pair])).await.unwrap();
    }

    /// Sets whether messages tell the agent what is on screen.
    pub async fn set_share_view(&self, share_view: bool) {
        self.core
            .set_preferences(Preferences { share_view, ..Preferences::default() })
            .await
            .unwrap();
    }

    pub async fn decide(&self, position: u32, decision: Value) -> Result<()> {
        self.core
            .decide_card(self.id.clone(), position, serde_json::from_value(decision).unwrap())
            .await
    }

    /// Allows a card, after its countdown if it has one.
    pub async fn allow(&self, position: u32) -> Result<()> {
        let countdown = self.core.mark_card_seen(self.id.clone(), position).await?;
        if countdown > 0 {
            super::sleep_through(10).await;
        }
        self.decide(position, json!({ "type": "allow" })).await
    }

    pub async fn deny(&self, position: u32) -> Result<()> {
        self.decide(position, json!({ "type": "deny" })).await
    }

    pub async fn stop(&self) {
        self.core.stop(self.id.clone()).await.unwrap();
    }

    /// Sends a message, and returns the transcript once the turn has ended.
    pub async fn ask(&self, text: &str) -> Vec<String> {
        self.send(text).await;
        self.wait_until_settled().await
    }

    /// Waits until the chat is idle or has failed, and returns the transcript.
    pub async fn wait_until_settled(&self) -> Vec<String> {
        self.wait_for_activity(&[Activity::Idle, Activity::Failed]).await;
        self.lines().await
    }

    /// Waits until the chat's activity is one of `wanted`.
    pub async fn wait_for_activity(&self, wanted: &[Activity]) {
        let reached = async || wanted.contains(&self.view().await.state.activity).then_some(());
        until(&format!("{wanted:?}"), reached).await;
    }

    /// Waits until the transcript holds `line`.
    pub async fn wait_for_line(&self, line: &str) {
        until(line, async || self.lines().await.iter().any(|it| it == line).then_some(())).await;
    }

    pub async fn wait_for_agent_call(&self, method: &str) {
        until(method, async || self.machine.received(method).pop()).await;
    }

    /// Fetches the thread's view, and checks it against the events so far.
    pub async fn view(&self) -> ThreadView {
        let view = self.core.view_thread(self.id.clone()).await.unwrap();
        self.check_events_against(&view);
        view
    }

    /// Waits for a state that satisfies `wanted`. `what` names it if the wait fails.
    pub async fn wait_for_state(
        &self,
        what: &str,
        wanted: impl Fn(&ThreadState) -> bool,
    ) -> ThreadState {
        until(what, async || Some(self.view().await.state).filter(&wanted)).await
    }

    /// The transcript, with one line for each entry.
    pub async fn lines(&self) -> Vec<String> {
        let line = |entry: &Entry| match entry {
            Entry::User(sent) => format!("> {}", sent.text),
            Entry::Reply { text } => text.clone(),
            Entry::Thought { text } => format!("({text})"),
            Entry::Tool { call } => format!("{:?}: {}", call.state, call.title),
            Entry::Subagent { title, .. } => format!("-> {title}"),
            Entry::Plan { items } => format!("plan {}", json!(items)),
            Entry::Question { question } => format!("{:?}? {}", question.state, question.message),
            Entry::Changes(changes) => match &changes.error {
                Some(error) => format!("no undo: {}", error.code),
                None => format!("{} changed", changes.list.count),
            },
            Entry::Unknown { kind, .. } => format!("unknown {kind}"),
            Entry::Warning { error } => format!("~ {}", error.code),
            Entry::Notice { notice } => format!("[{notice:?}]"),
            Entry::Failure { error, .. } => format!("! {}", error.code),
        };
        self.view().await.page.entries.iter().map(line).collect()
    }

    /// The chips' paths. A folder ends in `/`, and a pinned chip begins with `*`.
    pub async fn chips(&self) -> Vec<String> {
        let chips = self.view().await.state.chips;
        let shown = chips.as_slice().iter().map(|chip| {
            let pin = if chip.pinned { "*" } else { "" };
            let slash = if chip.kind == EntryKind::Folder { "/" } else { "" };
            format!("{pin}{}{slash}", chip.path.to_display_string())
        });
        shown.collect()
    }

    /// The wording and the stderr of the failure that ends the transcript.
    pub async fn failure(&self) -> (String, String) {
        match self.view().await.page.entries.pop() {
            Some(Entry::Failure { error, stderr, .. }) => (error.to_string(), stderr),
            other => panic!("no failure, but {other:?}"),
        }
    }

    pub async fn tool_call(&self, position: usize) -> ToolCall {
        match self.view().await.page.entries.swap_remove(position) {
            Entry::Tool { call } => *call,
            other => panic!("no tool call, but {other:?}"),
        }
    }

    /// Asserts that a client which had only applied the events would show what `view` holds.
    fn check_events_against(&self, view: &ThreadView) {
        let mut shown = std::collections::BTreeMap::new();
        let events = self.desktop.events.lock().unwrap();
        let changes = events.iter().filter_map(|event| match event {
            Event::Thread { thread, seq, change } if *thread == self.id => Some((*seq, change)),
            _ => None,
        });
        let mut changes = changes.peekable();
        let first = match changes.peek() {
            Some((seq, _)) if self.core.may_have_missed_changes() => *seq,
            _ => 1,
        };
        for (expected, (seq, change)) in (first..=view.seq).zip(changes) {
            assert_eq!(seq, expected);
            match change {
                Change::Draft { .. } | Change::CardDraft { .. } => {}
                Change::Put { position, entry } => {
                    shown.insert(*position, entry.clone());
                }
                Change::Append { position, text: more } => match shown.get_mut(position) {
                    Some(Entry::Reply { text } | Entry::Thought { text }) => text.push_str(more),
                    other => panic!("appended to {other:?}"),
                },
                Change::Truncate { length } => shown.retain(|position, _| position < length),
                Change::State { .. } | Change::Commands { .. } => {}
                Change::Returned { .. } | Change::Withdrawn { .. } | Change::Rescued { .. } => {}
            }
        }
        for (position, entry) in shown.range(view.page.start..) {
            assert!(
                view.page.entries.get((position - view.page.start) as usize) == Some(entry),
                "at {position}"
            );
        }
    }
}
