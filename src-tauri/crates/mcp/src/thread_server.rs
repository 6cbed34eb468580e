//! One server as one thread has it, which tells that thread's user when the server has trouble.

use std::collections::HashSet;
use std::mem::{Discriminant, discriminant};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use sightline_model::Error;
use sightline_support::locked;
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;
use tokio_util::task::AbortOnDropHandle;

use crate::chat::ServerListener;
use crate::tool::ServerState;
use crate::upstream::{Upstream, UpstreamPhase};

/// How long an agent waits for a server's first start. Codex gives a server up after 10 s.
const TIME_TO_SETTLE: Duration = Duration::from_secs(8);

pub struct ThreadServer {
    reporter: Arc<ErrorReporter>,
    _task: AbortOnDropHandle<()>,
}

struct ErrorReporter {
    upstream: Arc<Upstream>,
    listener: Arc<dyn ServerListener>,
    /// The kinds of error that the user has been told of.
    reported: Mutex<HashSet<Discriminant<Error>>>,
    /// Cancelled once the first start has ended or has been waited for.
    has_settled: CancellationToken,
}

impl ThreadServer {
    pub fn new(upstream: Arc<Upstream>, listener: Arc<dyn ServerListener>) -> Self {
        let reporter = Arc::new(ErrorReporter {
            upstream,
            listener,
            reported: Mutex::default(),
            has_settled: CancellationToken::new(),
        });
        let task = tokio::spawn(reporter.clone().follow());
        Self { reporter, _task: AbortOnDropHandle::new(task) }
    }

    pub fn upstream(&self) -> &Arc<Upstream> {
        &self.reporter.upstream
    }

    /// Returns the server's tools, which are none while it first starts, or why it didn't start.
    pub fn state(&self) -> ServerState {
        match self.upstream().phase() {
            UpstreamPhase::Failed(error) => Err(error),
            _ => Ok(self.upstream().tools().to_vec()),
        }
    }

    /// Tells the user of an error, unless they have been told of one of its kind.
    pub fn warn(&self, error: Error) {
        self.reporter.warn(error);
    }

    /// Waits for the server's first start, and for the one after a sign-in, since the user's next
    /// message counts on its tools. A slow server joins when it is ready.
    pub async fn settle(&self) {
        let reporter = &self.reporter;
        let started = async {
            reporter.has_settled.cancelled().await;
            reporter.upstream.wait_for_new_credentials().await;
        };
        if timeout(TIME_TO_SETTLE, started).await.is_err() {
            reporter.warn(Error::ServerSlow { server: reporter.upstream.name().to_owned() });
            reporter.has_settled.cancel();
        }
    }
}

impl ErrorReporter {
    async fn follow(self: Arc<Self>) {
        let mut states = self.upstream.watch();
        let mut junk = self.upstream.signals().has_sent_junk.subscribe();
        let mut start_error = None;
        loop {
            let phase = states.borrow_and_update().phase.clone();
            let is_starting = matches!(phase, UpstreamPhase::Starting);
            match phase {
                // A server that has recovered is named again if it fails again.
                UpstreamPhase::Ready(_) => {
                    if let Some(kind) = start_error.take() {
                        locked(&self.reported).remove(&kind);
                    }
                }
                UpstreamPhase::Failed(error) => {
                    start_error = Some(discriminant(&error));
                    self.warn(error);
                }
                UpstreamPhase::Stopped(Some(error)) => self.warn(error),
                UpstreamPhase::Starting | UpstreamPhase::Stopped(None) => {}
            }
            // Junk from a server that doesn't start is mostly its usage, and no news.
            if !is_starting && start_error.is_none() && *junk.borrow_and_update() {
                self.warn(Error::ServerJunk { server: self.upstream.name().to_owned() });
            }
            if !is_starting {
                self.has_settled.cancel();
            }
            // Both senders live as long as `upstream`.
            tokio::select! {
                _ = states.changed() => {}
                _ = junk.changed() => {}
            }
        }
    }

    fn warn(&self, error: Error) {
        let is_new = locked(&self.reported).insert(discriminant(&error));
        if is_new {
            self.listener.warn(error);
        }
    }
}
