//! What the agent needs from the app around it.

use std::path::{Path, PathBuf};

use sightline_mcp::Gateway;
use sightline_model::ThreadId;
use sightline_processes::ChatProcesses;
use sightline_settings::{Model, ToolLimits};
use tokio::sync::watch;
use tokio_util::sync::CancellationToken;

use crate::error::BuiltInAgentError;

/// The agent's access to the app's settings, files and processes.
///
/// The methods up to `find` may block. An error that is a `String` is text for the model.
pub trait AgentHost: Send + Sync + 'static {
    /// Reads the current settings.
    fn setup(&self) -> AgentSetup;
    /// Finds the model's API key, or returns `None` if it needs none.
    fn key(&self, model: &Model) -> Result<Option<String>, BuiltInAgentError>;
    /// Returns the `AGENTS.md` files that apply to a folder, outermost first, each with its text.
    fn instructions(&self, folder: &Path) -> Vec<(PathBuf, String)>;
    fn read(&self, path: &Path) -> Result<FileContents, String>;
    /// Writes a file, provided that it still has that `version`. An empty version means that the
    /// file must not exist.
    fn write(&self, path: &Path, text: String, version: &str) -> Result<(), String>;
    /// Returns the names in a folder. Those of folders end in `/`.
    fn list(&self, folder: &Path) -> Result<Vec<String>, String>;
    /// Finds the files below `start` that match `glob` or, with `regex`, their matching lines.
    fn find(
        &self,
        start: &Path,
        glob: Option<&str>,
        regex: Option<&str>,
        stop: &CancellationToken,
    ) -> Result<Vec<SearchMatch>, String>;

    /// Returns the means to run commands, or `None` outside a chat.
    fn processes(&self) -> Option<ChatProcesses>;
    /// Returns the folder that holds the sessions' memories.
    fn memories(&self) -> PathBuf;
    /// Returns a channel that changes when the user adds or removes a model, or gives one a key.
    fn models_changed(&self) -> watch::Receiver<()>;
    fn gateway(&self) -> &Gateway;
    /// Returns the thread that the agent works for.
    fn thread(&self) -> ThreadId;
    /// Translates a message of the app's catalogue for the user.
    fn say(&self, id: &str, args: &[(&str, &str)]) -> String;
    /// Words an error as the app would show it.
    fn describe(&self, failure: BuiltInAgentError) -> String;
}

/// The part of the user's settings that the agent needs.
pub struct AgentSetup {
    /// The configured models. The default comes first.
    pub models: Vec<Model>,
    pub limits: ToolLimits,
}

/// What the host found at a path.
pub enum FileContents {
    /// A text with LF for every line end. `read_only` says why it can't be written.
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

/// A file, or a line in one, that a search found.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct SearchMatch {
    pub path: PathBuf,
    /// The line's number and text.
    pub line: Option<(u64, String)>,
}
