//! The sink and the services of a client at the other end of the stream.

use std::path::{Path, PathBuf};

use sightline_locale::set_language;
use sightline_model::{Error, OsPath, Result};
use sightline_protocol::{
    ClientRequest, Event, HostFrame, Menu, Notification, Preferences, Window,
};

use crate::pending::PendingRequests;
use crate::services::{ClientServices, EventSink};
use crate::stdio::output::FrameWriter;

pub(super) struct RemoteClient {
    connection: u32,
    output: FrameWriter,
    requests: PendingRequests<Result<Option<String>>>,
    /// Whether the client is of the desktop device, whose language the process follows.
    is_desktop: bool,
}

impl RemoteClient {
    pub fn new(connection: u32, output: FrameWriter, is_desktop: bool) -> Self {
        Self { connection, output, requests: PendingRequests::new(), is_desktop }
    }

    /// Sends a request, and blocks until the client answers it or disconnects.
    pub fn request(&self, request: ClientRequest) -> Result<Option<String>> {
        let (id, answer) = self.requests.open();
        self.output.send(HostFrame::Request { connection: self.connection, id: Some(id), request });
        futures::executor::block_on(answer).unwrap_or(Err(Error::ClientUnavailable))
    }

    pub fn handle_answer(&self, id: u32, answer: Result<Option<String>>) {
        self.requests.answer(id, answer);
    }

    /// Fails the requests that wait for this client, and all later ones.
    pub fn close(&self) {
        self.requests.close();
    }

    /// Sends a request that has no answer.
    fn send(&self, request: ClientRequest) {
        self.output.send(HostFrame::Request { connection: self.connection, id: None, request });
    }
}

impl EventSink for RemoteClient {
    fn emit(&self, event: &Event) {
        self.output.send(HostFrame::Event { connection: self.connection, event: event.clone() });
    }
}

impl ClientServices for RemoteClient {
    fn notify(&self, notification: Notification) {
        self.send(ClientRequest::Notify { notification });
    }

    fn raise(&self, window: Window) {
        self.send(ClientRequest::Raise { window });
    }

    fn open_in_browser(&self, address: &str) -> Result<()> {
        self.request(ClientRequest::OpenInBrowser { address: address.to_owned() }).map(drop)
    }

    fn open_file(&self, path: &Path) -> Result<()> {
        self.request(ClientRequest::OpenFile { path: OsPath(path.to_owned()) }).map(drop)
    }

    fn reveal_file(&self, path: &Path) -> Result<()> {
        self.request(ClientRequest::RevealFile { path: OsPath(path.to_owned()) }).map(drop)
    }

    fn choose_folder(&self) -> Result<Option<PathBuf>> {
        Ok(self.request(ClientRequest::ChooseFolder)?.map(|path| OsPath::from(path).0))
    }

    fn set_menus(&self, menus: Vec<Menu>) -> Result<()> {
        self.request(ClientRequest::SetMenus { menus }).map(drop)
    }

    /// No request is needed, because the client gets `Event::Preferences`.
    fn apply_preferences(&self, preferences: &Preferences) -> Result<()> {
        if self.is_desktop {
            set_language(preferences.language);
        }
        Ok(())
    }

    fn keep_open(&self) {
        self.send(ClientRequest::KeepOpen);
    }

    fn quit(&self) {
        self.send(ClientRequest::Quit);
    }
}
