//! Threads on a real store and undo history, with an agent that the test itself plays.

use std::pin::Pin;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use sightline_acp::{
    AgentCommand, AgentConfig, AgentEvent, ConnectionOptions, Launcher, PermissionRequest,
    ReadySession, Roster,
};
use sightline_exec::Spawner;
use sightline_locale::Language;
use sightline_model::{
    Activity, ClientId, DeviceId, Entry, ProjectId, Result, ThreadId, ThreadKind,
};
use sightline_store::{self as store, Store};
use sightline_threads::{
    Action, AgentConnection, AgentConnector, Caller, Change, Services, ThreadEvent, ThreadObserver,
    ThreadView, Threads,
};
use sightline_undo::{History, ScanEnvironment};
use tokio::sync::{mpsc, oneshot};

use crate::rig::{Machine, until};

type BoxFuture<'a, T> = Pin<Box<dyn Future<Output = T> + Send + 'a>>;

pub const SESSION: &str = "session-1";

pub struct FakeChat {
    pub threads: Arc<Threads>,
    pub id: ThreadId,
    pub store: Store,
    pub observer: Arc<Observer>,
    pub machine: Machine,
    started_agents: mpsc::UnboundedReceiver<FakeAgent>,
}

/// A client on the device `device`, whose user reads English.
pub fn caller(device: &str) -> Caller {
    Caller { client: ClientId(1), device: DeviceId(device.into()), language: Language::English }
}

pub fn send(text: &str) -> Action {
    Action::Send { text: text.into(), view: None }
}

impl FakeChat {
    pub async fn new() -> Self {
        let machine = Machine::new();
        let config = machine.config();
        let (store, _) = Store::open(&config.data).unwrap();
        let spawner = Spawner::new(config.home.clone(), config.environment, Default::default());
        let spawner = Arc::new(spawner);
        let scan_environment = ScanEnvironment::new(spawner.clone(), config.data.clone());
        let agents = AgentConfig { data: config.data, keychain: None, local_servers: Vec::new() };
        let launcher = Arc::new(Launcher::new(agents, spawner));
        let observer = Arc::new(Observer::default());
        let services = Services {
            store: store.clone(),
            roster: Arc::new(Roster::new(launcher.clone(), |_| {})),
            launcher,
            history: History::new(scan_environment, History::BUDGET_BYTES, || {}),
            observer: observer.clone(),
        };
        let (starts, started_agents) = mpsc::unbounded_channel();
        let threads = Threads::restore_with(services, Arc::new(Connector(starts))).await.unwrap();
        let root = machine.project.clone();
        let create = move |db: &_| {
            let project = store::projects::open(db, root)?;
            store::threads::create(db, project.id, ThreadKind::Chat, None, None)
        };
        let id = store.run(create).await.unwrap();
        Self { threads, id, store, observer, machine, started_agents }
    }

    pub async fn add_project(&self, name: &str) -> ProjectId {
        let root = self.machine.root.join(name);
        std::fs::create_dir(&root).unwrap();
        self.store.run(move |db| store::projects::open(db, root)).await.unwrap().id
    }

    pub async fn act(&self, action: Action) {
        self.threads.act(&caller("desktop"), &self.id, action).await.unwrap();
    }

    /// Waits for the chat to start an agent, and reports that agent's session as ready.
    pub async fn next_agent(&mut self) -> FakeAgent {
        let agent = until("an agent's start", async || self.started_agents.try_recv().ok()).await;
        let ready =
            ReadySession { can_restore: true, ..ReadySession::new("fake", "Fake", SESSION) };
        agent.emit(AgentEvent::Ready(Box::new(ready)));
        agent
    }

    /// Sends `text`, and returns the new agent once it has the prompt.
    pub async fn begin_turn(&mut self, text: &str) -> FakeAgent {
        self.act(send(text)).await;
        let mut agent = self.next_agent().await;
        assert_eq!(agent.next_prompt().await[0], text);
        agent
    }

    /// Lets the other tasks of a single-threaded runtime run until they wait for something other
    /// than the store. The store works in order, so each round trip sees one of theirs through.
    pub async fn run_until_stalled(&self) {
        for _ in 0..30 {
            tokio::task::yield_now().await;
            self.store.run(|_| Ok(())).await.unwrap();
        }
    }

    pub async fn view(&self) -> ThreadView {
        self.threads.view(&self.id).await.unwrap()
    }

    pub async fn wait_for_activity(&self, activity: Activity) {
        let reached = async || (self.view().await.state.activity == activity).then_some(());
        until(&format!("{activity:?}"), reached).await;
    }

    pub async fn wait_for_line(&self, line: &str) {
        until(line, async || self.lines().await.contains(&line.to_owned()).then_some(())).await;
    }

    /// The transcript, with one line for each entry.
    pub async fn lines(&self) -> Vec<String> {
        let line = |entry: &Entry| match entry {
            Entry::User(sent) => format!("> {}", sent.text),
            Entry::Reply { text } => text.trim().to_owned(),
            Entry::Tool { call } => format!("{:?}: {}", call.state, call.title),
            Entry::Changes(changes) => format!("{} changed", changes.list.count),
            Entry::Notice { notice } => format!("[{notice:?}]"),
            Entry::Failure { .. } => "failure".to_owned(),
            other => format!("{other:?}"),
        };
        self.view().await.page.entries.iter().map(line).collect()
    }

    /// The one text column that `sql` selects.
    pub fn select(&self, sql: &str) -> Vec<String> {
        let db = rusqlite::Connection::open(self.machine.config().data.database()).unwrap();
        let mut query = db.prepare(sql).unwrap();
        query.query_map([], |row| row.get(0)).unwrap().map(Result::unwrap).collect()
    }
}

/// Keeps what the threads report. Only the device "desktop" has its eye on.
#[derive(Default)]
pub struct Observer {
    events: Mutex<Vec<ThreadEvent>>,
    pub opened: Mutex<Vec<ClientId>>,
    pub panics_once: AtomicBool,
}

impl Observer {
    /// Returns every change so far, and asserts that their numbers have no gap.
    pub fn changes(&self) -> Vec<Change> {
        let mut changes = Vec::new();
        for event in self.events.lock().unwrap().iter() {
            if let ThreadEvent::Changed { seq, change, .. } = event {
                changes.push(change.clone());
                assert_eq!(*seq as usize, changes.len());
            }
        }
        changes
    }
}

impl ThreadObserver for Observer {
    fn emit(&self, event: ThreadEvent) {
        self.events.lock().unwrap().push(event);
        assert!(!self.panics_once.swap(false, Ordering::Relaxed), "the test asked for a panic");
    }

    fn is_watched(&self, _: &ThreadId) -> bool {
        true
    }

    fn shares_view(&self, device: &DeviceId) -> bool {
        device.0 == "desktop"
    }

    fn open_in_browser(&self, client: ClientId, _: &str) -> Result<()> {
        self.opened.lock().unwrap().push(client);
        Ok(())
    }

    fn stay_awake(&self) -> Box<dyn Send + Sync> {
        Box::new(())
    }
}

/// The test's end of a connection.
pub struct FakeAgent {
    pub options: ConnectionOptions,
    /// `None` makes the connection panic inside the chat's actor.
    events: mpsc::UnboundedSender<Option<AgentEvent>>,
    commands: mpsc::UnboundedReceiver<AgentCommand>,
}

fn parse<T: DeserializeOwned>(value: Value) -> T {
    serde_json::from_value(value).unwrap()
}

impl FakeAgent {
    pub fn emit(&self, event: AgentEvent) {
        assert!(self.events.send(Some(event)).is_ok(), "the agent has been ended");
    }

    pub fn panic(&self) {
        assert!(self.events.send(None).is_ok(), "the agent has been ended");
    }

    pub fn is_ended(&self) -> bool {
        self.events.is_closed()
    }

    pub fn update(&self, update: Value) {
        self.update_in(SESSION, update);
    }

    pub fn update_in(&self, session: &str, update: Value) {
        self.emit(AgentEvent::Update(parse(json!(session)), parse(update)));
    }

    pub fn say(&self, text: &str) {
        let content = json!({ "type": "text", "text": format!("{text}\n") });
        self.update(json!({ "sessionUpdate": "agent_message_chunk", "content": content }));
    }

    /// Reports a command that runs for the rest of the turn, so that any change counts as its work.
    pub fn run_command(&self) {
        self.update(json!({
            "sessionUpdate": "tool_call", "toolCallId": "make", "title": "make",
            "kind": "execute", "status": "in_progress",
        }));
    }

    /// Asks to run `command`. The receiver gets the outcome as ACP spells it.
    pub fn ask(&self, command: &str) -> oneshot::Receiver<Value> {
        self.ask_about(json!({
            "toolCallId": command, "title": command, "kind": "execute",
            "rawInput": { "command": command },
        }))
    }

    pub fn ask_about(&self, call: Value) -> oneshot::Receiver<Value> {
        let (reply, outcome) = oneshot::channel();
        let options = parse(json!([
            { "optionId": "yes", "name": "Yes", "kind": "allow_once" },
            { "optionId": "no", "name": "No", "kind": "reject_once" },
        ]));
        let permission =
            PermissionRequest::new(options, |outcome| drop(reply.send(json!(outcome))));
        self.emit(AgentEvent::PermissionRequested(
            parse(json!(SESSION)),
            parse(call),
            Box::new(permission),
        ));
        outcome
    }

    pub fn end_turn(&self) {
        self.emit(AgentEvent::TurnEnded(Ok(parse(json!("end_turn")))));
    }

    pub fn has_no_command(&self) -> bool {
        self.commands.is_empty()
    }

    /// The text blocks of the next command, which must be a prompt.
    pub async fn next_prompt(&mut self) -> Vec<String> {
        let command = until("a command", async || self.commands.try_recv().ok()).await;
        let AgentCommand::Prompt(blocks) = command else { panic!("the command is no prompt") };
        blocks.iter().map(|block| parse(json!(block)["text"].take())).collect()
    }
}

struct Connector(mpsc::UnboundedSender<FakeAgent>);

impl AgentConnector for Connector {
    fn connect(&self, options: ConnectionOptions) -> Box<dyn AgentConnection> {
        let (event_sender, events) = mpsc::unbounded_channel();
        let (commands, command_receiver) = mpsc::unbounded_channel();
        let agent = FakeAgent { options, events: event_sender, commands: command_receiver };
        assert!(self.0.send(agent).is_ok());
        Box::new(FakeConnection { events, commands })
    }
}

/// The chat's end of a connection. Its clock stands still.
struct FakeConnection {
    events: mpsc::UnboundedReceiver<Option<AgentEvent>>,
    commands: mpsc::UnboundedSender<AgentCommand>,
}

impl AgentConnection for FakeConnection {
    fn send(&self, command: AgentCommand) {
        let _ = self.commands.send(command);
    }

    fn next_event(&mut self) -> BoxFuture<'_, Option<AgentEvent>> {
        Box::pin(async { Some(self.events.recv().await?.expect("the test asked for a panic")) })
    }

    fn event_not_before(&self) -> i64 {
        0
    }

    fn age(&self) -> u32 {
        0
    }

    fn has_new_processes(&self) -> BoxFuture<'_, bool> {
        Box::pin(async { false })
    }

    fn stderr(&self) -> String {
        String::new()
    }

    fn kill(self: Box<Self>) -> BoxFuture<'static, ()> {
        Box::pin(async {})
    }
}
