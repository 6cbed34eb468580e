//! Runs a host until standard input closes, and routes each frame to the client that it names.

use std::collections::HashMap;
use std::io::BufRead;
use std::sync::Arc;

use serde_json::Value;
use sightline_locale::set_language;
use sightline_model::{DeviceId, Error, Result};
use sightline_protocol::{ClientFrame, CommandScope, Hello, HostFrame, Welcome};
use sightline_support::within;
use tokio::sync::mpsc;
use tokio_util::task::TaskTracker;

use crate::client::Client;
use crate::config::Config;
use crate::dispatch::dispatch;
use crate::host::Host;
use crate::instance::Instance;
use crate::launch_request::LaunchRequest;
use crate::log;
use crate::preference_file::desktop_language;
use crate::services::NoScreen;
use crate::stdio::keychain::ClientKeychain;
use crate::stdio::output::FrameWriter;
use crate::stdio::remote::RemoteClient;
use crate::system::SystemServices;

/// How long the last calls have to finish once the input has closed.
const LAST_CALLS_SECONDS: u32 = 2;

pub(crate) async fn serve(config: Config) -> Result<()> {
    set_language(desktop_language(&config.data));
    let instance = Instance::acquire(&config.data).await?;
    // On a full or read-only disk there is no log, but the chats can still be read.
    if let Err(error) = log::start(&config.data) {
        eprintln!("sightline: {error}");
    }
    let keychain = Arc::new(ClientKeychain::default());
    let host = Host::start(config, Arc::new(SystemServices::new(Some(keychain.clone())))).await?;
    let local = Arc::new(Client::local(&host, Arc::new(NoScreen)));
    let later_starts = tokio::spawn(instance.serve(move |request| {
        let local = local.clone();
        async move { handle_later_start(&local, request).await }
    }));

    let mut server = StdioServer {
        host,
        keychain,
        output: FrameWriter::spawn(),
        connections: HashMap::new(),
        calls: TaskTracker::new(),
    };
    let mut frames = read_frames();
    while let Some(frame) = frames.recv().await {
        server.handle_frame(frame).await;
    }
    server.shut_down().await;
    // This task holds the data folder's lock, and removes the socket when it is dropped.
    later_starts.abort();
    let _ = later_starts.await;
    Ok(())
}

/// Carries out `sightline add` and `sightline delete`, and refuses a start that wants a window.
async fn handle_later_start(local: &Client, request: LaunchRequest) -> Result<()> {
    if request.needs_window() {
        let path = local.host().config().data.path().display().to_string();
        return Err(Error::DataFolderInUse { path });
    }
    request.run(local).await
}

/// Parses the lines of standard input, on a thread of its own. The channel closes with the input.
fn read_frames() -> mpsc::Receiver<serde_json::Result<ClientFrame>> {
    let (sender, frames) = mpsc::channel(16);
    std::thread::spawn(move || {
        for line in std::io::stdin().lock().split(b'\n').map_while(Result::ok) {
            if sender.blocking_send(serde_json::from_slice(&line)).is_err() {
                return;
            }
        }
    });
    frames
}

struct StdioServer {
    host: Arc<Host>,
    keychain: Arc<ClientKeychain>,
    output: FrameWriter,
    /// The connections whose handshake has succeeded, by their numbers.
    connections: HashMap<u32, StdioConnection>,
    calls: TaskTracker,
}

struct StdioConnection {
    client: Arc<Client>,
    remote: Arc<RemoteClient>,
}

impl StdioServer {
    async fn handle_frame(&mut self, frame: serde_json::Result<ClientFrame>) {
        match frame {
            Ok(ClientFrame::Hello { connection, hello, keychain }) => {
                self.disconnect(connection);
                let frame = match self.connect(connection, hello, keychain == Some(true)).await {
                    Ok(welcome) => HostFrame::Welcome { connection, welcome },
                    Err(error) => {
                        HostFrame::Refused { connection: Some(connection), error: error.into() }
                    }
                };
                self.output.send(frame);
            }
            Ok(ClientFrame::Call { connection, id, name, args }) => {
                self.spawn_call(connection, id, name, args);
            }
            Ok(ClientFrame::Answer { connection, id, value, error }) => {
                let answer = match error {
                    Some(cause) => Err(Error::ClientFailed { cause: cause.into() }),
                    None => Ok(value),
                };
                if let Some(connection) = self.connections.get(&connection) {
                    connection.remote.handle_answer(id, answer);
                }
            }
            Ok(ClientFrame::Bye { connection }) => self.disconnect(connection),
            Err(error) => {
                let error = Error::BadRequest { cause: error.into() }.into();
                self.output.send(HostFrame::Refused { connection: None, error });
            }
        }
    }

    async fn connect(
        &mut self,
        number: u32,
        hello: Value,
        offers_keychain: bool,
    ) -> Result<Welcome> {
        let hello = Hello::from_json(hello)?;
        let is_admin = hello.scopes.contains(&CommandScope::Admin);
        let is_desktop = hello.device == DeviceId::default();
        let remote = Arc::new(RemoteClient::new(number, self.output.clone(), is_desktop));
        let (client, welcome) =
            Client::connect(&self.host, hello, remote.clone(), remote.clone()).await?;
        if offers_keychain && is_admin {
            self.keychain.add(remote.clone());
        }
        self.connections.insert(number, StdioConnection { client: Arc::new(client), remote });
        Ok(welcome)
    }

    fn disconnect(&mut self, number: u32) {
        if let Some(StdioConnection { client, remote }) = self.connections.remove(&number) {
            client.disconnect();
            self.keychain.remove(&remote);
            remote.close();
        }
    }

    /// Runs a call in a task of its own. It is answered even if its client disconnects meanwhile.
    fn spawn_call(&self, connection: u32, id: u64, name: String, args: Value) {
        let client = self.connections.get(&connection).map(|open| open.client.clone());
        let output = self.output.clone();
        self.calls.spawn(async move {
            let outcome = match client {
                Some(client) => dispatch(&client, &name, args).await,
                None => Err(Error::HandshakeMissing),
            };
            output.send(match outcome {
                Ok(reply) => HostFrame::Reply { connection, id, reply },
                Err(error) => HostFrame::Error { connection, id, error: error.into() },
            });
        });
    }

    async fn shut_down(mut self) {
        let numbers: Vec<_> = self.connections.keys().copied().collect();
        for number in numbers {
            self.disconnect(number);
        }
        // A draft that was set just before the end must reach its thread while that is still open.
        self.calls.close();
        within(LAST_CALLS_SECONDS, self.calls.wait()).await;
        self.host.shut_down().await;
        self.output.flush().await;
    }
}
