//! The agent's end of an ACP connection, which has one session. Requests are read leniently.

use std::io;
use std::sync::{Arc, OnceLock};

use agent_client_protocol::schema::ProtocolVersion;
use agent_client_protocol::v1::schema as acp;
use agent_client_protocol::v1::{ConnectionTo, Responder};
use agent_client_protocol::{
    Agent, Client, Error, Lines, UntypedMessage, on_receive_notification, on_receive_request,
};
use futures::{SinkExt, TryStreamExt};
use serde_json::Value;
use sightline_support::locked;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio_util::codec::{FramedRead, FramedWrite, LinesCodec};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;
use tracing::Instrument;

use crate::host::AgentHost;
use crate::session::BuiltInSession;

struct AgentServer {
    host: Arc<dyn AgentHost>,
    session: OnceLock<Arc<BuiltInSession>>,
    /// Cancelled when the client has gone.
    disconnected: CancellationToken,
    /// Stops the turn of the latest prompt.
    stop: std::sync::Mutex<CancellationToken>,
    /// The tasks that are answering requests.
    tasks: TaskTracker,
}

/// Serves one client. Returns once `input` has ended, and a running turn has been stopped and
/// saved.
pub async fn serve(
    host: Arc<dyn AgentHost>,
    input: impl AsyncRead + Send + 'static,
    output: impl AsyncWrite + Send + 'static,
) {
    let server = Arc::new(AgentServer {
        host,
        session: OnceLock::new(),
        disconnected: CancellationToken::new(),
        stop: Default::default(),
        tasks: TaskTracker::new(),
    });
    let outgoing = SinkExt::<String>::sink_map_err(
        FramedWrite::new(output, LinesCodec::new()),
        io::Error::other,
    );
    let incoming = FramedRead::new(input, LinesCodec::new()).map_err(io::Error::other);

    let for_requests = server.clone();
    let for_notifications = server.clone();
    let served = Agent
        .v1()
        .on_receive_request(
            async move |request: UntypedMessage, responder: Responder, link| {
                for_requests.clone().spawn_handler(request, responder, link);
                Ok(())
            },
            on_receive_request!(),
        )
        .on_receive_notification(
            async move |message: UntypedMessage, _| {
                if message.method == "session/cancel" {
                    locked(&for_notifications.stop).cancel();
                }
                Ok(())
            },
            on_receive_notification!(),
        )
        .connect_with(Lines::new(outgoing, incoming), async |link| {
            link.incoming_closed().await;
            Ok(())
        })
        .await;
    if let Err(error) = served {
        tracing::warn!(code = ?error.code, "the built-in agent's connection failed");
    }

    server.disconnected.cancel();
    server.tasks.close();
    server.tasks.wait().await;
}

impl AgentServer {
    /// Answers a request in a task of its own. Answering in place would hold up later messages, a
    /// cancellation among them.
    fn spawn_handler(
        self: Arc<Self>,
        request: UntypedMessage,
        responder: Responder,
        link: ConnectionTo<Client>,
    ) {
        let stop = self.disconnected.child_token();
        if request.method == "session/prompt" {
            *locked(&self.stop) = stop.clone();
        }
        let span = tracing::info_span!("built_in_agent", method = request.method);
        let tasks = self.tasks.clone();
        let respond = async move {
            // Responding fails only when the client has gone.
            let _ = match self.handle_request(request, link, stop).await {
                Ok(response) => responder.respond(response),
                Err(error) => responder.respond_with_error(error),
            };
        };
        tasks.spawn(respond.instrument(span));
    }

    async fn handle_request(
        &self,
        UntypedMessage { method, params }: UntypedMessage,
        link: ConnectionTo<Client>,
        stop: CancellationToken,
    ) -> Result<Value, Error> {
        let session = || self.session.get().ok_or_else(Error::invalid_params);
        let text = |key: &str| params[key].as_str().ok_or_else(Error::invalid_params);
        match method.as_str() {
            "initialize" => to_json(initialize_response()),
            "session/new" | "session/resume" => {
                let session = BuiltInSession::open(self.host.clone(), link, &params).await?;
                self.session.set(session.clone()).map_err(|_| Error::invalid_request())?;
                tokio::spawn(stop.run_until_cancelled_owned(session.clone().follow_models()));
                let options = session.config_options().await;
                if method == "session/new" {
                    to_json(
                        acp::NewSessionResponse::new(session.id().clone()).config_options(options),
                    )
                } else {
                    to_json(acp::ResumeSessionResponse::new().config_options(options))
                }
            }
            "session/set_config_option" => {
                let session = session()?;
                session.set_config_option(text("configId")?, text("value")?).await?;
                to_json(acp::SetSessionConfigOptionResponse::new(session.config_options().await))
            }
            "session/prompt" => {
                let reason = session()?.prompt(&params["prompt"], stop).await?;
                to_json(acp::PromptResponse::new(reason))
            }
            _ => Err(Error::method_not_found()),
        }
    }
}

fn initialize_response() -> acp::InitializeResponse {
    let capabilities = acp::AgentCapabilities::new()
        .prompt_capabilities(acp::PromptCapabilities::new().image(true).embedded_context(true))
        .mcp_capabilities(acp::McpCapabilities::new().http(true))
        .session_capabilities(
            acp::SessionCapabilities::new().resume(acp::SessionResumeCapabilities::new()),
        );
    acp::InitializeResponse::new(ProtocolVersion::V1)
        .agent_info(acp::Implementation::new("sightline-agent", env!("CARGO_PKG_VERSION")))
        .agent_capabilities(capabilities)
}

fn to_json(response: impl serde::Serialize) -> Result<Value, Error> {
    serde_json::to_value(response).map_err(Error::into_internal_error)
}
