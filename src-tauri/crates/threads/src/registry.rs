//! Finds a thread's actor, and starts it on first use.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, Weak};

use futures::FutureExt;
use futures::future::{BoxFuture, ready};
use sightline_acp::{AgentLog, LogLine};
use sightline_exec::{Scrollback, Size};
use sightline_locale::Language;
use sightline_model::{Error, Result, ThreadId, TranscriptPage};
use sightline_prompt::HiddenBlock;
use sightline_store as store;
use sightline_support::locked;
use tokio::sync::{mpsc, oneshot, watch};
use tracing::Instrument;

use crate::action::{Action, Completion};
use crate::actor::{self, Request};
use crate::agent::connection::{AcpConnector, AgentConnector};
use crate::observer::Caller;
use crate::preview::Unsent;
use crate::sandbox::keeper::SandboxKeeper;
use crate::sandbox::types::NetworkRequest;
use crate::services::{OtherThreads, Services, ThreadServices};
use crate::subagent::event::SubagentEvent;
use crate::terminal::TerminalInput;
use crate::thread::{Focus, Thread};
use crate::view::types::ThreadView;

/// All threads. Each method is a request to one thread's actor, unless it says otherwise.
pub struct Threads {
    services: Services,
    connector: Arc<dyn AgentConnector>,
    own: Weak<Self>,
    slots: Mutex<HashMap<ThreadId, Slot>>,
}

/// What outlives a thread's actor.
#[derive(Default)]
struct Slot {
    actor: Option<mpsc::UnboundedSender<Request>>,
    /// Every actor has a receiver until it has ended, so `closed` waits for all of them.
    actors_alive: watch::Sender<()>,
    /// The number of the last change, which the next actor continues.
    sequence: Arc<tokio::sync::Mutex<u32>>,
    /// The next process waits on this lock for the last one to exit.
    process_slot: Arc<tokio::sync::Mutex<()>>,
    /// A process that the agent has started keeps its sandbox after the thread is closed.
    sandbox: Option<Arc<SandboxKeeper>>,
    /// How many callers of `while_closed` keep an actor from starting.
    holds: usize,
    /// The requests that wait for those callers.
    held_requests: Vec<Request>,
    /// The thread is being deleted, or has been, so it refuses every request.
    is_barred: bool,
}

/// Keeps a thread's actor from starting until it is dropped.
struct Hold<'a> {
    threads: &'a Threads,
    id: &'a ThreadId,
}

impl Threads {
    /// Ends the turns that were running when the app was killed. It starts no agent.
    pub async fn restore(services: Services) -> Result<Arc<Self>> {
        let connector = Arc::new(AcpConnector(services.launcher.clone()));
        Self::restore_with(services, connector).await
    }

    /// Like `restore`, but the chats get their agents from `connector`.
    pub async fn restore_with(
        services: Services,
        connector: Arc<dyn AgentConnector>,
    ) -> Result<Arc<Self>> {
        let busy = services.store.run(store::threads::busy).await?;
        let threads = Arc::new_cyclic(|own| Self {
            services,
            connector,
            own: own.clone(),
            slots: Mutex::default(),
        });
        for id in busy {
            threads.send(&id, notification(|thread| thread.recover_from_kill().boxed()));
        }
        threads.close_all().await;
        Ok(threads)
    }

    pub async fn view(&self, id: &ThreadId) -> Result<ThreadView> {
        self.call(id, |thread| thread.view().boxed()).await
    }

    pub async fn page_before(&self, id: &ThreadId, end: u32) -> Result<TranscriptPage> {
        self.call(id, move |thread| thread.page_before(end).boxed()).await
    }

    /// The hidden block that would go with a message that hasn't been sent.
    pub async fn preview(
        &self,
        caller: &Caller,
        id: &ThreadId,
        unsent: Unsent,
    ) -> Result<HiddenBlock> {
        let device = caller.device.clone();
        self.call(id, |thread| thread.preview(device, unsent).boxed()).await
    }

    /// Returns once the action's effect has been saved.
    pub async fn act(&self, caller: &Caller, id: &ThreadId, action: Action) -> Result<()> {
        let caller = caller.clone();
        match self.call(id, |thread| thread.act(caller, action).boxed()).await? {
            Completion::Done => Ok(()),
            Completion::Pending(result) => result.await.and(self.save(id).await),
        }
    }

    /// Leaves a note for the agent, which goes with the thread's next message.
    pub async fn add_note(&self, id: &ThreadId, note: String) -> Result<()> {
        self.call(id, |thread| thread.add_note(note).boxed()).await
    }

    /// Whether closing the thread would cut something short. Nothing runs in one that has no actor.
    pub async fn is_busy(&self, id: &ThreadId) -> Result<bool> {
        let (request, is_busy) = Request::new(|thread| thread.is_busy().map(Ok).boxed());
        self.send_if_open(id, request);
        Ok(is_busy.await.unwrap_or(false))
    }

    /// Returns a terminal's output so far. With a size, the terminal is started unless it runs.
    pub async fn follow_terminal(
        &self,
        id: &ThreadId,
        start: Option<Size>,
    ) -> Result<Option<Scrollback>> {
        self.call(id, move |thread| thread.follow_terminal(start).boxed()).await
    }

    /// Input for a thread that isn't open is dropped.
    pub fn feed_terminal(&self, id: &ThreadId, input: TerminalInput) {
        self.send_if_open(id, notification(|thread| thread.feed_terminal(input).boxed()));
    }

    /// The lines of the agent's log after the one with this number.
    pub async fn log_after(&self, id: &ThreadId, number: u32) -> Result<Vec<LogLine>> {
        self.call(id, move |thread| ready(Ok(thread.log_after(number))).boxed()).await
    }

    /// Sums the thread up, as the first message to another agent.
    pub async fn summary(&self, id: &ThreadId, language: Language) -> Result<String> {
        self.call(id, move |thread| thread.summary(language).boxed()).await
    }

    pub async fn focus(&self, id: &ThreadId) -> Result<Focus> {
        self.call(id, |thread| thread.focus().boxed()).await
    }

    /// Notes that a card is on screen. Returns the milliseconds until it can be allowed.
    pub async fn mark_card_seen(&self, id: &ThreadId, position: u32) -> Result<u32> {
        self.call(id, move |thread| ready(Ok(thread.mark_card_seen(position))).boxed()).await
    }

    /// The network cards of all threads, oldest first.
    pub fn network_requests(&self) -> Vec<(ThreadId, NetworkRequest)> {
        let mut all = Vec::new();
        for (id, slot) in locked(&self.slots).iter() {
            let requests = slot.sandbox.iter().flat_map(|keeper| keeper.requests());
            all.extend(requests.map(|request| (id.clone(), request)));
        }
        all.sort_by_key(|(_, request)| request.id);
        all
    }

    /// Tells every open thread that the rules, or what the user trusts, may have changed.
    pub fn reload_rules(&self) {
        for actor in locked(&self.slots).values().filter_map(|slot| slot.actor.as_ref()) {
            // An actor that has ended has no cards to rate.
            let _ = actor.send(notification(|thread| thread.handle_rules_changed().boxed()));
        }
    }

    /// Saves the thread if it is open. One that isn't open has nothing unsaved.
    pub async fn save(&self, id: &ThreadId) -> Result<()> {
        let (request, saved) = Request::new(|thread| thread.save().map(Ok).boxed());
        self.send_if_open(id, request);
        saved.await.unwrap_or(Ok(()))
    }

    /// A thread that can't be saved stays open, so that its text can still be copied.
    pub async fn close(&self, id: &ThreadId) -> Result<()> {
        self.save(id).await?;
        self.end_actor(id).await
    }

    /// Closes these threads for `work`, which changes or deletes their rows. No actor loads one of
    /// them until the work is done, and requests wait meanwhile, so `work` itself must make none.
    ///
    /// List a parent before its sub-agents, so that they learn of its end before they close.
    pub async fn while_closed<T>(
        &self,
        ids: &[ThreadId],
        work: impl Future<Output = Result<T>>,
    ) -> Result<T> {
        let mut holds = Vec::new();
        for id in ids {
            self.save(id).await?;
            holds.push(Hold::new(self, id));
            self.end_actor(id).await?;
            self.actors_gone(id).await;
        }
        work.await
    }

    /// Ends the thread's actor and its agent, saved or not, and starts no other until `unbar`.
    pub async fn bar(&self, id: &ThreadId) {
        self.with_slot(id, |slot| slot.is_barred = true);
        // What couldn't be saved is about to be deleted.
        let _ = self.end_actor(id).await;
        self.actors_gone(id).await;
    }

    pub fn unbar(&self, id: &ThreadId) {
        self.with_slot(id, |slot| slot.is_barred = false);
    }

    /// Waits until the last process of a closed thread has exited.
    pub async fn process_gone(&self, id: &ThreadId) {
        let process_slot = self.with_slot(id, |slot| slot.process_slot.clone());
        drop(process_slot.lock().await);
    }

    /// Closes the threads one at a time, because a parent's end is an event for its sub-agents.
    pub async fn close_all(&self) {
        let next_open = || {
            let slots = locked(&self.slots);
            slots.iter().find(|(_, slot)| slot.actor.is_some()).map(|(id, _)| id.clone())
        };
        while let Some(id) = next_open() {
            if let Err(error) = self.end_actor(&id).await {
                tracing::error!(%error, "a thread was not saved");
            }
        }
    }

    async fn end_actor(&self, id: &ThreadId) -> Result<()> {
        let Some(actor) = self.with_slot(id, |slot| slot.actor.take()) else { return Ok(()) };
        let (reply, closed) = oneshot::channel();
        // An actor that has ended by itself had nothing to save.
        let _ = actor.send(Request::Close(reply));
        closed.await.unwrap_or(Ok(()))
    }

    /// Waits for an actor that someone else has told to close, and that may still be saving.
    async fn actors_gone(&self, id: &ThreadId) {
        self.with_slot(id, |slot| slot.actors_alive.clone()).closed().await;
    }

    fn with_slot<T>(&self, id: &ThreadId, work: impl FnOnce(&mut Slot) -> T) -> T {
        work(locked(&self.slots).entry(id.clone()).or_default())
    }

    async fn call<T: Send + 'static>(
        &self,
        id: &ThreadId,
        work: impl for<'a> FnOnce(&'a mut Thread) -> BoxFuture<'a, Result<T>> + Send + 'static,
    ) -> Result<T> {
        let (request, result) = Request::new(work);
        self.send(id, request);
        result.await
    }

    fn send(&self, id: &ThreadId, request: Request) {
        self.with_slot(id, |slot| self.deliver(id, slot, request));
    }

    fn send_if_open(&self, id: &ThreadId, request: Request) {
        if let Some(actor) = locked(&self.slots).get(id).and_then(|slot| slot.actor.as_ref()) {
            // An actor that has ended counts as not open.
            let _ = actor.send(request);
        }
    }

    fn deliver(&self, id: &ThreadId, slot: &mut Slot, mut request: Request) {
        if slot.is_barred {
            tokio::spawn(request.refuse(Error::ThreadMissing));
            return;
        }
        if slot.holds > 0 {
            return slot.held_requests.push(request);
        }
        if let Some(actor) = &slot.actor {
            match actor.send(request) {
                Ok(()) => return,
                Err(undelivered) => request = undelivered.0,
            }
        }
        let (actor, requests) = mpsc::unbounded_channel();
        // The receiver is still here, so this can't fail.
        let _ = actor.send(request);
        slot.actor = Some(actor);
        self.spawn_actor(id, slot, requests);
    }

    fn spawn_actor(
        &self,
        id: &ThreadId,
        slot: &mut Slot,
        requests: mpsc::UnboundedReceiver<Request>,
    ) {
        let Services { store, launcher, roster, history, observer } = self.services.clone();
        let new_keeper =
            || Arc::new(SandboxKeeper::new(id.clone(), store.clone(), observer.clone()));
        let sandbox = slot.sandbox.get_or_insert_with(new_keeper).clone();
        let services = Arc::new(ThreadServices {
            store,
            launcher,
            roster,
            history,
            observer,
            connector: self.connector.clone(),
            other_threads: self.own.clone(),
            process_slot: slot.process_slot.clone(),
            sandbox,
            log: AgentLog::default(),
        });
        let alive = slot.actors_alive.subscribe();
        let sequence = slot.sequence.clone();
        let span = tracing::info_span!(parent: None, "thread", id = %id.0);
        let id = id.clone();
        let actor = async move {
            actor::run(services, id, sequence, requests).await;
            drop(alive);
        };
        tokio::spawn(actor.instrument(span));
    }
}

impl OtherThreads for Threads {
    fn notify_subagent(&self, id: &ThreadId, event: SubagentEvent) {
        self.send(id, notification(|thread| thread.handle_subagent_event(event).boxed()));
    }

    fn notify_rules_changed(&self) {
        self.reload_rules();
    }
}

impl<'a> Hold<'a> {
    fn new(threads: &'a Threads, id: &'a ThreadId) -> Self {
        threads.with_slot(id, |slot| slot.holds += 1);
        Self { threads, id }
    }
}

impl Drop for Hold<'_> {
    fn drop(&mut self) {
        self.threads.with_slot(self.id, |slot| {
            slot.holds -= 1;
            for request in std::mem::take(&mut slot.held_requests) {
                self.threads.deliver(self.id, slot, request);
            }
        });
    }
}

/// Makes a request whose result nobody waits for.
fn notification(
    work: impl for<'a> FnOnce(&'a mut Thread) -> BoxFuture<'a, ()> + Send + 'static,
) -> Request {
    Request::new(|thread| work(thread).map(Ok).boxed()).0
}
