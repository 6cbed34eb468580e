//! What the agent needs from the app around it.

use sightline_settings::Limits;
use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use futures::future::BoxFuture;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::sync::watch;
use tokio_util::sync::CancellationToken;

use crate::{Failure, Model, ServerState};

/// Every method but the last five may block. An error that is text goes to the model.
pub trait Host: Send + Sync + 'static {
    /// As the settings are now.
    fn setup(&self) -> Setup;
    fn key(&self, model: &Model) -> Result<Option<String>, Failure>;
    /// The `AGENTS.md` files that hold for a folder, outermost first.
    fn instructions(&self, folder: &Path) -> Vec<(PathBuf, String)>;
    fn read(&self, path: &Path) -> Result<File, String>;
    /// Only over the file of that `version`, or where there is none if it is empty.
    fn write(&self, path: &Path, text: String, version: &str) -> Result<(), String>;
    /// Folders end in `/`.
    fn list(&self, folder: &Path) -> Result<Vec<String>, String>;
    /// The files below `start` that fit `glob`, or with `regex` their lines that match it.
    fn find(
        &self,
        start: &Path,
        glob: Option<&str>,
        regex: Option<&str>,
        stop: &CancellationToken,
    ) -> Result<Vec<Found>, String>;
    fn start(&self, program: Program<'_>, folder: &Path) -> io::Result<Child>;

    /// Where the conversations' memories are kept.
    fn memories(&self) -> PathBuf;
    /// Changes when the user adds or removes a model, or gives one a key.
    fn models_changed(&self) -> watch::Receiver<()>;
    fn note_server(&self, name: &str, state: &ServerState);
    /// Words for the user, from the app's catalogue.
    fn say(&self, id: &str, args: &[(&str, &str)]) -> String;
    fn describe(&self, failure: Failure) -> String;
}

pub struct Setup {
    /// The default comes first.
    pub models: Vec<Model>,
    pub limits: Limits,
}

pub enum File {
    /// With LF for every line end. `read_only` says why it can't be written.
    Text {
        text: String,
        version: String,
        read_only: Option<String>,
    },
    Image {
        mime: String,
        base64: String,
    },
    Missing,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Found {
    pub path: PathBuf,
    /// Its number and its text.
    pub line: Option<(u64, String)>,
}

pub enum Program<'a> {
    /// A line for the shell, which gets no input.
    Command(&'a str),
    Server {
        command: &'a str,
        args: &'a [String],
        env: &'a BTreeMap<String, String>,
    },
}

/// Dropping `input` ends the process and everything that it started.
pub struct Child {
    pub input: Box<dyn AsyncWrite + Send + Unpin>,
    pub output: Box<dyn AsyncRead + Send + Unpin>,
    pub errors: Box<dyn AsyncRead + Send + Unpin>,
    /// Its status, once the whole tree has gone.
    pub exit: BoxFuture<'static, Option<i32>>,
}
