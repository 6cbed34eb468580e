//! Finds a thread's task, starting it on first use.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard};

use tokio::sync::{mpsc, oneshot};

use super::task::{Reply, Request, Thread};
use super::{Action, Page, Services, ThreadId, ThreadView};
use crate::context::{Hidden, Pair};
use crate::{Error, Result, store};

type Tasks = HashMap<ThreadId, mpsc::UnboundedSender<Request>>;

pub struct Threads {
    services: Services,
    tasks: Mutex<Tasks>,
}

impl Threads {
    /// Marks the turns that were running when the app was killed.
    pub async fn restore(services: Services) -> Result<Self> {
        for id in services.store.run(store::threads::busy).await? {
            let closed = async { Thread::load(services.clone(), id).await?.close().await };
            if let Err(error) = closed.await {
                tracing::error!(%error, "an interrupted turn was not marked");
            }
        }
        Ok(Self { services, tasks: Mutex::default() })
    }

    pub async fn view(&self, id: &ThreadId) -> Result<ThreadView> {
        self.ask(id, Request::View).await
    }

    pub async fn page_before(&self, id: &ThreadId, end: u32) -> Result<Page> {
        self.ask(id, |reply| Request::PageBefore(end, reply)).await
    }

    pub async fn preview(
        &self,
        id: &ThreadId,
        text: String,
        view: Option<Vec<Pair>>,
    ) -> Result<Hidden> {
        self.ask(id, |reply| Request::Preview(text, view, reply)).await
    }

    pub async fn act(&self, id: &ThreadId, action: Action) -> Result<()> {
        self.ask(id, |reply| Request::Act(action, reply)).await
    }

    pub async fn close(&self, id: &ThreadId) -> Result<()> {
        if !self.tasks().contains_key(id) {
            return Ok(());
        }
        self.ask(id, Request::Close).await
    }

    pub async fn close_all(&self) {
        let open: Vec<_> = self.tasks().keys().cloned().collect();
        for id in open {
            if let Err(error) = self.close(&id).await {
                tracing::error!(%error, "a thread was not saved");
            }
        }
    }

    async fn ask<T>(&self, id: &ThreadId, request: impl FnOnce(Reply<T>) -> Request) -> Result<T> {
        let (reply, answer) = oneshot::channel();
        {
            let mut tasks = self.tasks();
            tasks.retain(|_, task| !task.is_closed());
            let _ = tasks
                .entry(id.clone())
                .or_insert_with(|| self.start(id.clone()))
                .send(request(reply));
        }
        answer.await.unwrap_or(Err(Error::ThreadMissing))
    }

    fn start(&self, id: ThreadId) -> mpsc::UnboundedSender<Request> {
        let (task, mut requests) = mpsc::unbounded_channel();
        let services = self.services.clone();
        tokio::spawn(async move {
            let error = match Thread::load(services, id).await {
                Ok(thread) => return thread.run(requests).await,
                Err(error) => error,
            };
            requests.close();
            while let Some(request) = requests.recv().await {
                match request {
                    Request::View(reply) => drop(reply.send(Err(error.clone()))),
                    Request::PageBefore(_, reply) => drop(reply.send(Err(error.clone()))),
                    Request::Preview(_, _, reply) => drop(reply.send(Err(error.clone()))),
                    Request::Act(_, reply) => drop(reply.send(Err(error.clone()))),
                    Request::Close(reply) => drop(reply.send(Ok(()))),
                }
            }
        });
        task
    }

    fn tasks(&self) -> MutexGuard<'_, Tasks> {
        crate::locked(&self.tasks)
    }
}
