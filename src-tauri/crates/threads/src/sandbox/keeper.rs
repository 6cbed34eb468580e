//! Stands between a thread's sandbox and its actor. The sandbox calls it from any task.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use async_trait::async_trait;
use sightline_acp::{Confinement, SandboxHolder, SandboxOrder};
use sightline_guard::{Concealment, Rules, SandboxedAgent, ToolRequest};
use sightline_locale::Phrase;
use sightline_model::{Error, GrantKind, Result, ThreadId, ToolCall, ToolKind, ToolState, Verdict};
use sightline_processes::{BlockListener, OutsidePermit};
use sightline_risk::RatingRequest;
use sightline_sandbox::{Blocked, SandboxNotice, SandboxOwner};
use sightline_settings::Endpoint;
use sightline_store::{self as store, Store};
use sightline_support::{blocking, locked};
use tokio::runtime::Handle;
use tokio::sync::Notify;

use crate::data::Header;
use crate::observer::{ThreadEvent, ThreadObserver};
use crate::sandbox::blocked::find_blocked;
use crate::sandbox::connections::parse_endpoint;
use crate::sandbox::policy::{SandboxChange, SandboxPolicy};
use crate::sandbox::record::{ConnectionDecision, SandboxRecord};
use crate::sandbox::types::{NetworkRequest, SandboxAnswer, SandboxState};

const MAX_NOTICES: usize = 20;
const KEYCHAIN_NOTICE: &str = "sandbox-keychain";

pub(crate) struct SandboxKeeper {
    thread: ThreadId,
    store: Store,
    observer: Arc<dyn ThreadObserver>,
    record: Mutex<SandboxRecord>,
    changed: Notify,
}

/// Says that an actor is there to show cards. Dropping the last one lets the sandbox close, unless a
/// process still runs in it.
pub(crate) struct SandboxPresence(Arc<SandboxKeeper>);

/// What a request or a blocked item would be granted as.
pub(crate) struct SandboxOffer {
    pub kind: GrantKind,
    pub target: String,
    pub production: bool,
}

/// Takes a card away when the last connection that waits for it has been given up.
struct AbandonGuard<'a>(&'a SandboxKeeper);

impl SandboxKeeper {
    pub fn new(thread: ThreadId, store: Store, observer: Arc<dyn ThreadObserver>) -> Self {
        Self { thread, store, observer, record: Mutex::default(), changed: Notify::new() }
    }

    /// Changes the record, and wakes the actor.
    fn update<T>(&self, change: impl FnOnce(&mut SandboxRecord) -> T) -> T {
        let mut record = locked(&self.record);
        let requests = record.requests();
        let result = change(&mut record);
        if record.requests() != requests {
            self.observer.emit(ThreadEvent::CardsChanged);
        }
        self.changed.notify_one();
        result
    }

    pub async fn changed(&self) {
        self.changed.notified().await;
    }

    pub fn state(&self, agent_runs: bool) -> SandboxState {
        locked(&self.record).state(agent_runs)
    }

    pub fn requests(&self) -> Vec<NetworkRequest> {
        locked(&self.record).requests()
    }

    pub fn take_notes(&self) -> Vec<String> {
        std::mem::take(&mut locked(&self.record).notes)
    }

    pub fn has_rules(&self) -> bool {
        locked(&self.record).policy.is_some()
    }

    pub fn set_rules(&self, rules: &Rules, header: &Header) {
        self.update(|record| record.set_policy(SandboxPolicy::new(rules, header)));
    }

    /// Describes the sandbox for an agent that is about to start, by the rules as they were last set.
    pub fn order(self: &Arc<Self>) -> SandboxOrder {
        let mut record = locked(&self.record);
        let rules = record.policy.as_ref().map(SandboxPolicy::rules);
        record.ordered = rules.map(|rules| rules.settings.clone()).unwrap_or_default();
        let settings = record.ordered.clone();
        SandboxOrder { thread: self.thread.clone(), settings, holder: self.clone() }
    }

    /// Forgets how the last agent was started, because another is to take its place.
    pub fn forget_start(&self) {
        self.update(|record| record.start = None);
    }

    pub fn change(&self) -> Option<SandboxChange> {
        locked(&self.record).change()
    }

    /// Returns `None` unless the thread's agent was started in a proven sandbox.
    pub fn sandboxed_agent(&self) -> Option<SandboxedAgent> {
        let record = locked(&self.record);
        Some(match &**record.confinement()? {
            Confinement { is_built_in: true, .. } => SandboxedAgent::BuiltIn,
            Confinement { door: Some(_), .. } => SandboxedAgent::WithScripts,
            _ => SandboxedAgent::WithoutScripts,
        })
    }

    /// The result must be called off the async workers.
    pub fn concealment(&self) -> Option<Concealment> {
        let agent = locked(&self.record).confinement()?.clone();
        let runtime = Handle::current();
        Some(Box::new(move |paths| {
            runtime.block_on(agent.sandbox.conceals(&agent.environment, paths.to_vec()))
        }))
    }

    /// The commands that wait at the way out and have no verdict yet, with their ids.
    pub fn unrated_commands(&self) -> (Vec<u32>, Vec<ToolRequest>) {
        locked(&self.record).commands.unrated()
    }

    pub fn set_verdict(&self, id: u32, verdict: Verdict) {
        self.update(|record| record.commands.set_verdict(id, verdict));
    }

    /// Returns `None` unless `id` is a command's card.
    pub fn command_verdict(&self, id: u32, is_yes: bool) -> Result<Option<Verdict>> {
        locked(&self.record).commands.verdict(id, is_yes)
    }

    pub fn settle_command(&self, id: u32, is_allowed: bool) {
        self.update(|record| record.commands.settle(id, is_allowed));
    }

    /// An outside agent's login may be in a keychain, which the sandbox hides.
    pub fn note_signed_out(&self) {
        self.update(|record| {
            let notice = Phrase::new(KEYCHAIN_NOTICE);
            let is_outside_agent = record.confinement().is_some_and(|agent| !agent.is_built_in);
            if is_outside_agent && !record.notices.contains(&notice) {
                record.notices.push(notice);
            }
        });
    }

    /// Finds what allowing a request or a blocked item would open.
    pub fn offer(&self, id: u32) -> Result<SandboxOffer> {
        let record = locked(&self.record);
        let request = record.requests().into_iter().find(|request| request.id == id);
        let item = record.blocked.items().iter().find(|item| item.id == id);
        let (kind, target) = request
            .map(|request| (GrantKind::Host, request.target))
            .or_else(|| item.and_then(|item| Some((item.kind, item.offer.clone()?))))
            .ok_or(Error::ApprovalGone)?;
        Ok(SandboxOffer { kind, production: record.is_production(&target), target })
    }

    /// Settles a request or a blocked item with an answer that stores no grant.
    pub fn answer(&self, id: u32, answer: SandboxAnswer) -> Result<()> {
        let offer = self.offer(id).ok();
        let host = offer.as_ref().filter(|offer| offer.kind == GrantKind::Host);
        let endpoint = host.and_then(|host| parse_endpoint(&format!("tcp://{}", host.target)));
        self.update(|record| {
            let is_blocked_item = record.blocked.items().iter().any(|item| item.id == id);
            match (answer, endpoint) {
                (SandboxAnswer::Deny, _) if is_blocked_item => {
                    record.blocked.remove(|item| item.id == id);
                }
                (SandboxAnswer::Deny, Some(endpoint)) => {
                    record.blocked.add_host(&endpoint);
                    record.connections.deny(endpoint);
                }
                (SandboxAnswer::Once, Some(endpoint)) => {
                    record.blocked.remove(|item| item.offer == Some(endpoint.to_string()));
                    record.connections.allow_once(endpoint);
                }
                _ => return Err(Error::ApprovalGone),
            }
            Ok(())
        })
    }

    /// Takes off the list whatever a new grant has opened.
    pub fn note_granted(&self, offer: &SandboxOffer) {
        self.update(|record| {
            record
                .blocked
                .remove(|it| it.kind == offer.kind && it.offer.as_ref() == Some(&offer.target));
        });
    }

    pub fn refuse_requests(&self) {
        self.update(|record| record.withdraw_requests(false));
    }

    /// Call this when the user sends a message, or presses Enter in an agent's terminal UI.
    pub fn note_message(&self, may_run_commands: bool) {
        let mut record = locked(&self.record);
        record.connections.forget_denials();
        record.commands.forget_denials();
        record.own_files.end_requests();
        record.runs_commands = may_run_commands;
    }

    pub fn end_turn(&self) {
        let mut record = locked(&self.record);
        record.connections.end_once();
        record.own_files.end_requests();
        record.runs_commands = false;
        if let Some(confinement) = record.confinement() {
            confinement.sandbox.clear_permits();
        }
    }

    /// Prepares for a request that is about to run. `is_users_yes` is false if a mode has let it pass.
    pub fn note_allowed(
        &self,
        request: &RatingRequest,
        permits: Vec<OutsidePermit>,
        is_users_yes: bool,
    ) {
        let mut record = locked(&self.record);
        let Some(confinement) = record.confinement().cloned() else { return };
        record.runs_commands = true;
        if !permits.is_empty() {
            confinement.sandbox.add_permits(permits);
        } else if let RatingRequest::Fetch(Some(address)) = request {
            // The user has seen the address, and needs no second card for its host.
            if let Some(endpoint) = parse_endpoint(address).filter(|_| is_users_yes) {
                record.connections.allow_once(endpoint);
            }
        } else {
            record.own_files.note_request(request);
        }
    }

    /// Follows a tool call. When an outside agent's has ended, this looks for what was blocked.
    pub fn note_call(self: &Arc<Self>, call: &ToolCall, root: &Path) {
        let mut record = locked(&self.record);
        let Some(confinement) = record.confinement().cloned() else { return };
        record.runs_commands |= call.kind == ToolKind::Execute;
        if !matches!(call.state, ToolState::Done | ToolState::Failed) {
            return;
        }
        record.connections.end_once();
        record.own_files.end_requests();
        if record.blocked.note_call_end(&call.id) {
            self.changed.notify_one();
        }
        if !confinement.is_built_in {
            tokio::spawn(self.clone().list_blocked(confinement, call.clone(), root.to_owned()));
        }
    }

    async fn list_blocked(self: Arc<Self>, agent: Arc<Confinement>, call: ToolCall, root: PathBuf) {
        let id = call.id.clone();
        for blocked in find_blocked(&agent, call, root).await {
            self.update(|record| {
                record.notes.push(sightline_mask::mask(&blocked.phrase().to_string()).into_owned());
                record.blocked.add_path(blocked, Some(id.clone()));
            });
        }
    }

    /// No actor reads the rules of a closed thread, so a revoked grant is noticed here.
    async fn read_grants_if_closed(&self) {
        let project = {
            let record = locked(&self.record);
            record.policy.as_ref().filter(|_| record.actors == 0).map(SandboxPolicy::project)
        };
        let Some(project) = project else { return };
        let thread = self.thread.clone();
        let read = move |db: &_| store::guardrails::grants(db, Some((project, &thread)));
        let grants = self.store.run(read).await.unwrap_or_default();
        if let Some(policy) = &mut locked(&self.record).policy {
            policy.set_grants(grants);
        }
    }
}

#[async_trait]
impl SandboxOwner for SandboxKeeper {
    async fn may_connect(&self, endpoint: &Endpoint) -> bool {
        self.read_grants_if_closed().await;
        // The guard is dropped after the receiver, whose absence it looks for.
        let _guard = AbandonGuard(self);
        let decision = self.update(|record| record.decide(endpoint));
        match decision {
            ConnectionDecision::Settled(is_allowed) => is_allowed,
            ConnectionDecision::Asked(mut answer) => answer.wait_for(|it| *it).await.is_ok(),
        }
    }

    async fn is_own_file(&self, path: &Path) -> bool {
        let file = path.to_owned();
        let Ok(metadata) = blocking(move || file.metadata()).await else { return false };
        locked(&self.record).own_files.is_own(path, &metadata)
    }

    fn runs_commands(&self) -> bool {
        locked(&self.record).runs_commands
    }

    fn note_stand_in(&self, blocked: Blocked) {
        self.note_blocked(blocked);
    }

    fn notify(&self, notice: SandboxNotice) {
        let phrase = notice.phrase();
        self.update(|record| {
            if !record.notices.contains(&phrase) && record.notices.len() < MAX_NOTICES {
                record.notices.push(phrase);
            }
        });
    }
}

#[async_trait]
impl BlockListener for SandboxKeeper {
    async fn may_leave(&self, line: String, folder: PathBuf) -> bool {
        let _guard = AbandonGuard(self);
        // Before the user's first Enter, a command is one that the agent runs for itself.
        let answer = self.update(|record| {
            (record.actors > 0 && record.runs_commands).then(|| record.commands.ask(line, folder))
        });
        let Some(answer) = answer else { return false };
        answer.await.is_ok()
    }

    fn note_blocked(&self, blocked: Blocked) {
        self.update(|record| record.blocked.add_path(blocked, None));
    }
}

impl SandboxHolder for SandboxKeeper {
    fn note_start(&self, start: Result<Confinement>) {
        self.update(|record| {
            record.notices.retain(|notice| *notice != Phrase::new(KEYCHAIN_NOTICE));
            // The sandbox holds its keeper, so only an actor's end can break that ring.
            record.start = (record.actors > 0).then(|| start.map(Arc::new));
        });
    }
}

impl SandboxPresence {
    pub fn new(keeper: Arc<SandboxKeeper>) -> Self {
        locked(&keeper.record).actors += 1;
        Self(keeper)
    }
}

impl Drop for SandboxPresence {
    fn drop(&mut self) {
        self.0.update(|record| {
            record.actors -= 1;
            if record.actors == 0 {
                record.withdraw_requests(false);
                record.start = None;
            }
        });
    }
}

impl Drop for AbandonGuard<'_> {
    fn drop(&mut self) {
        self.0.update(|record| record.withdraw_requests(true));
    }
}
