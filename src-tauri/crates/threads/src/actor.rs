//! The task that owns one thread. It takes one request or event at a time, and outlives a panic.

use std::sync::Arc;

use futures::FutureExt;
use futures::future::BoxFuture;
use sightline_model::{Error, Result, ThreadId};
use tokio::sync::{Mutex, mpsc, oneshot};

use crate::panic::catch_panic;
use crate::services::ThreadServices;
use crate::thread::Thread;

type Reply<T> = oneshot::Sender<Result<T>>;

/// Work on a thread. It gets the error instead if the thread couldn't be loaded.
type Job = Box<dyn for<'a> FnOnce(Result<&'a mut Thread>) -> BoxFuture<'a, ()> + Send>;

pub(crate) enum Request {
    Run(Job),
    /// Ends whatever runs in the thread, saves it, and ends the actor.
    Close(Reply<()>),
}

impl Request {
    /// Makes a request that runs `work` in the actor, and the future of its result.
    pub fn new<T: Send + 'static>(
        work: impl for<'a> FnOnce(&'a mut Thread) -> BoxFuture<'a, Result<T>> + Send + 'static,
    ) -> (Self, BoxFuture<'static, Result<T>>) {
        let (reply, result) = oneshot::channel();
        let job: Job = Box::new(move |thread| {
            Box::pin(async move {
                let result = match thread {
                    Ok(thread) => work(thread).await,
                    Err(error) => Err(error),
                };
                // Not every caller waits for the result.
                let _ = reply.send(result);
            })
        });
        // A job that is run drops its reply only by panicking.
        (Self::Run(job), result.map(|result| result.unwrap_or(Err(Error::ThreadPanicked))).boxed())
    }

    /// Answers with `error`, because there is no thread to do the work.
    pub async fn refuse(self, error: Error) {
        match self {
            Self::Run(job) => job(Err(error)).await,
            Self::Close(reply) => {
                let _ = reply.send(Ok(()));
            }
        }
    }
}

/// Loads the thread, once its last actor has let go of `sequence`, and serves it until it is closed.
pub(crate) async fn run(
    services: Arc<ThreadServices>,
    id: ThreadId,
    sequence: Arc<Mutex<u32>>,
    mut requests: mpsc::UnboundedReceiver<Request>,
) {
    let mut loaded = Thread::load(services, id, sequence.lock_owned().await).await;
    let error = loop {
        let mut thread = match loaded {
            Ok(thread) => thread,
            Err(error) => break error,
        };
        match catch_panic(serve(&mut thread, &mut requests)).await {
            Ok(reply) => return close(thread, reply).await,
            Err(error) => loaded = recover(thread, error).await,
        }
    };
    // The registry starts a new actor for any later request.
    requests.close();
    while let Some(request) = requests.recv().await {
        request.refuse(error.clone()).await;
    }
}

/// Returns when the thread is to be closed, with the reply for whoever has asked for that.
async fn serve(
    thread: &mut Thread,
    requests: &mut mpsc::UnboundedReceiver<Request>,
) -> Option<Reply<()>> {
    loop {
        tokio::select! {
            biased;
            request = requests.recv() => match request? {
                Request::Run(job) => job(Ok(&mut *thread)).await,
                Request::Close(reply) => return Some(reply),
            },
            wakeup = thread.next_wakeup() => thread.handle_wakeup(wakeup).await,
        }
    }
}

async fn close(mut thread: Thread, reply: Option<Reply<()>>) {
    let closed = match catch_panic(thread.close()).await {
        Ok(closed) => {
            drop(thread);
            closed
        }
        Err(error) => recover(thread, error).await.map(drop),
    };
    if let Some(reply) = reply {
        let _ = reply.send(closed);
    } else if let Err(error) = closed {
        tracing::error!(%error, "a thread was not saved");
    }
}

async fn recover(thread: Thread, error: Error) -> Result<Thread> {
    // The future is boxed, so that each actor doesn't carry room for it.
    catch_panic(Box::pin(thread.recover_from_panic(error))).await?
}
