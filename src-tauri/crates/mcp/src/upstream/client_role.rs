//! Answers what a server asks of its client: a ping, its roots, or a question for the user.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use futures::future::{join_all, pending};
use serde_json::{Value, json};
use tokio::sync::watch;
use tokio::time::sleep;
use tokio_util::sync::CancellationToken;
use url::Url;

use crate::chat::ServerListener;
use crate::rpc::{self, RpcReply};

/// How often a call is kept from timing out while the user is asked. The shortest limit is 1 s.
const HEARTBEAT_INTERVAL: Duration = Duration::from_millis(250);

/// Takes the parameters of `notifications/progress`.
pub type ProgressHandler = Arc<dyn Fn(&Value) + Send + Sync>;

/// The chat that waits for a request.
#[derive(Clone)]
pub struct Caller {
    pub listener: Arc<dyn ServerListener>,
    /// The channel of the request's watchdog.
    pub output: watch::Sender<String>,
    /// Cancelled when the chat gives the request up.
    pub cancel: CancellationToken,
    pub on_progress: Option<ProgressHandler>,
}

pub struct ClientRole {
    server: String,
    /// The chat that has the server to itself, or `None` if the server is shared or only probed.
    owner: Option<Arc<dyn ServerListener>>,
    root: Option<Value>,
}

impl ClientRole {
    pub fn new(server: &str, owner: Option<Arc<dyn ServerListener>>, root: Option<&Path>) -> Self {
        let root = root.and_then(|folder| {
            let uri = Url::from_file_path(folder).ok()?;
            let name = folder.file_name().unwrap_or_default().to_string_lossy();
            Some(json!({ "uri": uri.as_str(), "name": name }))
        });
        Self { server: server.to_owned(), owner, root }
    }

    pub fn server(&self) -> &str {
        &self.server
    }

    pub fn capabilities(&self) -> Value {
        let mut capabilities = json!({ "elicitation": { "form": {}, "url": {} } });
        if self.root.is_some() {
            capabilities["roots"] = json!({});
        }
        capabilities
    }

    /// Answers a request that one of the requests of `callers` may have given rise to.
    pub async fn answer(&self, method: &str, params: Value, callers: &[Caller]) -> RpcReply {
        match method {
            "ping" => Ok(json!({})),
            "roots/list" => Ok(json!({ "roots": self.root.as_slice() })),
            "elicitation/create" => Ok(self.elicit(rpc::into_object(params), callers).await),
            _ => Err(rpc::method_not_found()),
        }
    }

    async fn elicit(&self, mut params: Value, callers: &[Caller]) -> Value {
        let Some(listener) = self.owner.as_ref().or(only_listener(callers)) else {
            return json!({ "action": "decline" });
        };
        // The user must not take a server's question for the agent's or for Sightline's.
        let message = params["message"].as_str().unwrap_or_default();
        params["message"] = format!("{}: {message}", self.server).into();
        let keep_alive = async {
            loop {
                for caller in callers {
                    caller.output.send_modify(|_| {});
                }
                sleep(HEARTBEAT_INTERVAL).await;
            }
        };
        let given_up = async {
            if callers.is_empty() {
                pending::<()>().await;
            }
            join_all(callers.iter().map(|caller| caller.cancel.cancelled())).await;
        };
        tokio::select! {
            answer = listener.elicit(&self.server, params) => answer,
            never = keep_alive => never,
            () = given_up => json!({ "action": "cancel" }),
        }
    }
}

/// Returns the chat that all of the callers belong to, if there is just one.
fn only_listener(callers: &[Caller]) -> Option<&Arc<dyn ServerListener>> {
    let first = &callers.first()?.listener;
    callers.iter().all(|caller| Arc::ptr_eq(&caller.listener, first)).then_some(first)
}
