//! The frames that carry the protocol over a byte stream, as one line of JSON each.
//!
//! One stream can carry several clients. The side that opens a connection chooses its number.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use sightline_model::{ErrorInfo, OsPath};
use ts_rs::TS;

use crate::event::Event;
use crate::handshake::{Hello, Welcome};
use crate::window::{Menu, Notification, Window};

/// A frame that a client sends.
#[derive(Debug, Deserialize, TS)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum ClientFrame {
    /// Opens a connection, in place of any that has the same number. Calls may follow at once.
    Hello {
        connection: u32,
        #[ts(as = "Hello")]
        hello: Value,
        /// Whether the host may keep models' keys in this client's keychain. This needs the scope `admin`.
        #[ts(optional)]
        keychain: Option<bool>,
    },
    /// Runs a command. Calls run side by side, and each is answered by a `reply` or an `error`.
    Call {
        connection: u32,
        id: u64,
        name: String,
        #[ts(type = "object")]
        args: Value,
    },
    /// Answers the host's `request` that has this id. An `error` says why the client failed to do it.
    Answer { connection: u32, id: u32, value: Option<String>, error: Option<String> },
    /// Closes a connection.
    Bye { connection: u32 },
}

/// A frame that the host sends.
#[derive(Debug, Serialize, TS)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum HostFrame {
    /// The connection is open. Its first events may come before this frame.
    Welcome {
        connection: u32,
        welcome: Welcome,
    },
    /// The handshake failed, or with no connection, a line was not a frame.
    Refused {
        connection: Option<u32>,
        error: ErrorInfo,
    },
    /// A call succeeded.
    Reply {
        connection: u32,
        id: u64,
        #[ts(type = "unknown")]
        reply: Box<serde_json::value::RawValue>,
    },
    /// A call failed.
    Error {
        connection: u32,
        id: u64,
        error: ErrorInfo,
    },
    Event {
        connection: u32,
        event: Event,
    },
    /// The host asks the client for a service, and waits for an `answer` if there is an id.
    Request {
        connection: u32,
        id: Option<u32>,
        request: ClientRequest,
    },
}

/// Something that only the client's own machine can do.
#[derive(Debug, Serialize, TS)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum ClientRequest {
    Notify {
        notification: Notification,
    },
    Raise {
        window: Window,
    },
    OpenInBrowser {
        address: String,
    },
    /// Open a file of the host in the system's default app.
    OpenFile {
        path: OsPath,
    },
    /// Show a file of the host in the system's file manager.
    RevealFile {
        path: OsPath,
    },
    /// Ask the user for a folder. The answer is its path, or null if the user cancelled.
    ChooseFolder,
    SetMenus {
        menus: Vec<Menu>,
    },
    KeepOpen,
    Quit,
    /// Read a key from the client's keychain. The answer is the key, or null if the keychain has
    /// none for the account.
    GetKey {
        account: String,
    },
    /// Store a key in the client's keychain, or delete it if it is null.
    SetKey {
        account: String,
        key: Option<String>,
    },
}
