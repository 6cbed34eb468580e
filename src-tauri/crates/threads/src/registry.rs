//! Finds a thread's task, starting it on first use.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, Weak};

use sightline_acp::LogLine;
use sightline_exec::{Scrollback, Size};
use sightline_model::{Error, Page, Result, ThreadId};
use sightline_prompt::Hidden;
use sightline_store as store;
use sightline_support::locked;
use tokio::sync::{mpsc, oneshot};

use crate::action::Action;
use crate::built_in::Focus;
use crate::composer::Unsent;
use crate::observer::Caller;
use crate::subagents::News;
use crate::task::{Reply, Request, Services, Thread};
use crate::terminal::TerminalInput;
use crate::view::ThreadView;

pub struct Threads {
    services: Services,
    own: Weak<Self>,
    known: Mutex<HashMap<ThreadId, Known>>,
}

#[derive(Default)]
struct Known {
    task: Option<mpsc::UnboundedSender<Request>>,
    seat: Seat,
    /// The thread is being deleted, or has been, so no task may start for it.
    barred: bool,
}

/// What passes from one task of a thread to the next.
#[derive(Clone, Default)]
pub(crate) struct Seat {
    pub task: Arc<tokio::sync::Mutex<u32>>,
    pub process: Arc<tokio::sync::Mutex<()>>,
}

impl Threads {
    /// Marks the turns that were running when the app was killed.
    pub async fn restore(services: Services) -> Result<Arc<Self>> {
        let busy = services.store.run(store::threads::busy).await?;
        let threads =
            Arc::new_cyclic(|own| Self { services, own: own.clone(), known: Mutex::default() });
        for id in busy {
            threads.tell(&id, News::Cut);
        }
        threads.close_all().await;
        Ok(threads)
    }

    pub async fn view(&self, id: &ThreadId) -> Result<ThreadView> {
        self.ask(id, Request::View).await
    }

    pub async fn page_before(&self, id: &ThreadId, end: u32) -> Result<Page> {
        self.ask(id, |reply| Request::PageBefore(end, reply)).await
    }

    pub async fn preview(&self, _caller: &Caller, id: &ThreadId, unsent: Unsent) -> Result<Hidden> {
        self.ask(id, |reply| Request::Preview(unsent, reply)).await
    }

    pub async fn act(&self, _caller: &Caller, id: &ThreadId, action: Action) -> Result<()> {
        self.ask(id, |reply| Request::Act(action, reply)).await
    }

    /// Leaves a note for the agent, which goes with the thread's next message.
    pub async fn add_note(&self, id: &ThreadId, note: String) -> Result<()> {
        self.ask(id, |reply| Request::Act(Action::Note(note), reply)).await
    }

    /// Closes these threads for `work`, which changes or deletes the rows of all of them at once.
    pub async fn while_closed<T>(
        &self,
        ids: &[ThreadId],
        work: impl Future<Output = Result<T>>,
    ) -> Result<T> {
        for id in ids {
            self.close(id).await?;
        }
        let done = work.await;
        for id in ids {
            self.close(id).await?;
        }
        done
    }

    pub async fn is_busy(&self, id: &ThreadId) -> Result<bool> {
        self.ask(id, Request::IsBusy).await
    }

    pub async fn follow_terminal(
        &self,
        id: &ThreadId,
        start: Option<Size>,
    ) -> Result<Option<Scrollback>> {
        self.ask(id, |reply| Request::FollowTerminal(start, reply)).await
    }

    pub fn feed_terminal(&self, id: &ThreadId, input: TerminalInput) {
        if let Some(task) = locked(&self.known).get(id).and_then(|it| it.task.as_ref()) {
            let _ = task.send(Request::FeedTerminal(input));
        }
    }

    pub async fn log_after(&self, id: &ThreadId, number: u32) -> Result<Vec<LogLine>> {
        self.ask(id, |reply| Request::LogAfter(number, reply)).await
    }

    pub async fn summary(&self, id: &ThreadId) -> Result<String> {
        self.ask(id, Request::Summary).await
    }

    pub async fn focus(&self, id: &ThreadId) -> Result<Focus> {
        self.ask(id, Request::Focus).await
    }

    pub async fn see_card(&self, id: &ThreadId, position: u32) -> Result<u32> {
        self.ask(id, |reply| Request::SeeCard(position, reply)).await
    }

    /// For every thread that has a task.
    pub fn reconsider(&self) {
        for task in locked(&self.known).values().filter_map(|it| it.task.as_ref()) {
            let _ = task.send(Request::Reconsider);
        }
    }

    pub(crate) fn tell(&self, id: &ThreadId, news: News) {
        self.send(id, Request::Hear(news));
    }

    pub async fn save(&self, id: &ThreadId) -> Result<()> {
        let (reply, saved) = oneshot::channel();
        let task = locked(&self.known).get(id).and_then(|it| it.task.clone());
        drop(task.map(|task| task.send(Request::Save(reply))));
        saved.await.unwrap_or(Ok(()))
    }

    /// A thread that can't be saved stays open, so that its text can still be copied.
    pub async fn close(&self, id: &ThreadId) -> Result<()> {
        self.save(id).await?;
        self.end(id).await
    }

    async fn end(&self, id: &ThreadId) -> Result<()> {
        let Some(task) = locked(&self.known).get_mut(id).and_then(|it| it.task.take()) else {
            return Ok(());
        };
        let (reply, answer) = oneshot::channel();
        let _ = task.send(Request::Close(reply));
        answer.await.unwrap_or(Ok(()))
    }

    /// Ends the thread's task and its agent, saved or not, and starts no other until `unbar`.
    pub async fn bar(&self, id: &ThreadId) {
        locked(&self.known).entry(id.clone()).or_default().barred = true;
        // What couldn't be saved is about to be deleted.
        let _ = self.end(id).await;
        // A task that someone else has told to close may still be saving.
        drop(self.seat_of(id).task.lock().await);
    }

    pub fn unbar(&self, id: &ThreadId) {
        locked(&self.known).entry(id.clone()).or_default().barred = false;
    }

    /// Waits until the last process of a thread without a task has exited.
    pub async fn process_gone(&self, id: &ThreadId) {
        drop(self.seat_of(id).process.lock().await);
    }

    fn seat_of(&self, id: &ThreadId) -> Seat {
        locked(&self.known).get(id).map(|it| it.seat.clone()).unwrap_or_default()
    }

    /// One at a time, because a thread that closes has news for its sub-agents.
    pub async fn close_all(&self) {
        let next = || {
            let known = locked(&self.known);
            known.iter().find(|(_, it)| it.task.is_some()).map(|(id, _)| id.clone())
        };
        while let Some(id) = next() {
            if let Err(error) = self.end(&id).await {
                tracing::error!(%error, "a thread was not saved");
            }
        }
    }

    async fn ask<T>(&self, id: &ThreadId, request: impl FnOnce(Reply<T>) -> Request) -> Result<T> {
        let (reply, answer) = oneshot::channel();
        self.send(id, request(reply));
        answer.await.unwrap_or(Err(Error::ThreadMissing))
    }

    fn send(&self, id: &ThreadId, request: Request) {
        let mut known = locked(&self.known);
        let Known { task, seat, barred } = known.entry(id.clone()).or_default();
        if *barred {
            return;
        }
        task.take_if(|task| task.is_closed());
        let _ = task.get_or_insert_with(|| self.start(id.clone(), seat.clone())).send(request);
    }

    fn start(&self, id: ThreadId, seat: Seat) -> mpsc::UnboundedSender<Request> {
        let (task, mut requests) = mpsc::unbounded_channel();
        let loading = Thread::load(self.services.clone(), self.own.clone(), id, seat);
        tokio::spawn(async move {
            let error = match loading.await {
                Ok(thread) => return thread.run(requests).await,
                Err(error) => error,
            };
            requests.close();
            while let Some(request) = requests.recv().await {
                match request {
                    Request::View(reply) => drop(reply.send(Err(error.clone()))),
                    Request::PageBefore(_, reply) => drop(reply.send(Err(error.clone()))),
                    Request::Preview(_, reply) => drop(reply.send(Err(error.clone()))),
                    Request::Act(_, reply) => drop(reply.send(Err(error.clone()))),
                    Request::FollowTerminal(_, reply) => drop(reply.send(Err(error.clone()))),
                    Request::SeeCard(_, reply) => drop(reply.send(Err(error.clone()))),
                    Request::Summary(reply) => drop(reply.send(Err(error.clone()))),
                    Request::Focus(reply) => drop(reply.send(Err(error.clone()))),
                    Request::IsBusy(reply) => drop(reply.send(Ok(false))),
                    Request::LogAfter(_, reply) => drop(reply.send(Err(error.clone()))),
                    Request::FeedTerminal(_)
                    | Request::Hear(_)
                    | Request::Reconsider
                    | Request::Save(_)
                    | Request::Close(_) => {}
                }
            }
        });
        task
    }
}
