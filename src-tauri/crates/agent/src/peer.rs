//! The agent's end of an ACP connection, which has one session.

use std::io;
use std::sync::{Arc, OnceLock};

use agent_client_protocol::v1::{ConnectionTo, Responder};
use agent_client_protocol::{
    Agent, Client, Error, Lines, UntypedMessage, on_receive_notification, on_receive_request,
};
use futures::{SinkExt, TryStreamExt};
use serde_json::{Value, json};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio_util::codec::{FramedRead, FramedWrite, LinesCodec};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use crate::session::Session;
use crate::{Host, locked};

struct Peer {
    host: Arc<dyn Host>,
    session: OnceLock<Arc<Session>>,
    /// The client has gone.
    gone: CancellationToken,
    /// Ends the turn that was last asked for.
    stop: std::sync::Mutex<CancellationToken>,
    work: TaskTracker,
}

/// Ends once `input` has, and a running turn has been stopped and remembered.
pub async fn serve(
    host: Arc<dyn Host>,
    input: impl AsyncRead + Send + 'static,
    output: impl AsyncWrite + Send + 'static,
) {
    let peer = Arc::new(Peer {
        host,
        session: OnceLock::new(),
        gone: CancellationToken::new(),
        stop: Default::default(),
        work: TaskTracker::new(),
    });
    let outgoing = SinkExt::<String>::sink_map_err(
        FramedWrite::new(output, LinesCodec::new()),
        io::Error::other,
    );
    let incoming = FramedRead::new(input, LinesCodec::new()).map_err(io::Error::other);

    let (asked, told) = (peer.clone(), peer.clone());
    let _ = Agent
        .v1()
        .on_receive_request(
            async move |request: UntypedMessage, responder: Responder, link| {
                asked.clone().take(request, responder, link);
                Ok(())
            },
            on_receive_request!(),
        )
        .on_receive_notification(
            async move |message: UntypedMessage, _| {
                if message.method == "session/cancel" {
                    locked(&told.stop).cancel();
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

    peer.gone.cancel();
    peer.work.close();
    peer.work.wait().await;
}

impl Peer {
    /// A handler holds up later messages, a cancellation among them, so the work goes elsewhere.
    fn take(self: Arc<Self>, request: UntypedMessage, to: Responder, link: ConnectionTo<Client>) {
        let stop = self.gone.child_token();
        if request.method == "session/prompt" {
            *locked(&self.stop) = stop.clone();
        }
        self.work.clone().spawn(async move {
            let _ = match self.answer(request, link, stop).await {
                Ok(reply) => to.respond(reply),
                Err(error) => to.respond_with_error(error),
            };
        });
    }

    async fn answer(
        &self,
        UntypedMessage { method, params }: UntypedMessage,
        link: ConnectionTo<Client>,
        stop: CancellationToken,
    ) -> Result<Value, Error> {
        let session = || self.session.get().ok_or_else(Error::invalid_params);
        let text = |key: &str| params[key].as_str().ok_or_else(Error::invalid_params);
        match method.as_str() {
            "initialize" => Ok(json!({
                "protocolVersion": 1,
                "agentInfo": { "name": "sightline-agent", "version": env!("CARGO_PKG_VERSION") },
                "agentCapabilities": {
                    "promptCapabilities": { "image": true, "embeddedContext": true },
                    "mcpCapabilities": { "http": true },
                    "sessionCapabilities": { "resume": {} },
                },
            })),
            "session/new" | "session/resume" => {
                let session = Session::open(self.host.clone(), link, &params, stop.clone()).await?;
                self.session.set(session.clone()).map_err(|_| Error::invalid_request())?;
                tokio::spawn(stop.run_until_cancelled_owned(session.clone().follow_models()));
                let options = session.options().await;
                Ok(json!({ "sessionId": session.id, "configOptions": options }))
            }
            "session/set_config_option" => {
                let session = session()?;
                session.choose(text("configId")?, text("value")?).await?;
                Ok(json!({ "configOptions": session.options().await }))
            }
            "session/prompt" => {
                let reason = session()?.prompt(&params["prompt"], stop).await?;
                Ok(json!({ "stopReason": reason }))
            }
            _ => Err(Error::method_not_found()),
        }
    }
}
