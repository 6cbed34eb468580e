//! What the scripted agent is told to do, as a JSON file.

use std::collections::HashMap;
use std::path::PathBuf;

use serde::Deserialize;
use serde_json::Value;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Script {
    /// Steps to take on a request, by its method. The usual reply follows, unless they give one.
    pub on: HashMap<String, Vec<Step>>,
    /// A prompt takes the steps of the first turn whose `when` is in the user's text.
    pub turns: Vec<Turn>,
    /// After a message with this method it never reads its input again.
    pub deaf_after: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Turn {
    #[serde(default)]
    pub when: String,
    pub steps: Vec<Step>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Step {
    /// One chunk of the reply. `{attached}` stands for the paths in the prompt's hidden block.
    Say(String),
    /// The same, a word at a time at a model's pace.
    Stream(String),
    /// A chunk of this many bytes.
    SayBytes(usize),
    /// The numbers below this one, a chunk each.
    Count(u32),
    Think(String),
    /// Any `session/update`.
    Update(Value),
    Ask {
        call: Value,
        /// Their kinds, in the order to offer them.
        options: Option<Vec<String>>,
        #[serde(default)]
        allowed: Vec<Step>,
        #[serde(default)]
        denied: Vec<Step>,
    },
    /// Takes these steps in a sub-agent's session.
    As {
        session: String,
        steps: Vec<Step>,
    },
    /// Sends a request with this method, and waits for the answer.
    Request(String),
    /// The same, with a method and its parameters.
    Call(String, Value),
    Notify(String, Value),
    /// A line on stdout, in which `{FF}` stands for that byte.
    Print(String),
    /// This many bytes on stdout, with no line end.
    Flood(usize),
    /// A file's bytes on stdout, in writes of many sizes.
    Dump(PathBuf),
    Repeat(u64, Vec<Step>),
    /// Answers the request, and goes on to answer it again.
    AnswerEarly(Value),
    Stderr(String),
    /// Starts a child, and a daemon in a session of its own.
    Spawn,
    /// Writes a file below the session's folder, or with no text removes it. It reports nothing.
    Write(PathBuf, Option<String>),
    /// Takes these steps inside a command that it reports, and doesn't ask about.
    Run(Vec<Step>),
    /// Takes the steps in the files `0`, `1` and so on of this folder as they appear, and says each
    /// one's number afterwards. An empty list ends that.
    Follow(PathBuf),
    AwaitCancel,
    AwaitFile(PathBuf),
    /// Stops for good: it neither answers nor exits when stdin closes.
    Hang,
    /// Closes its stdout, and lives on.
    #[cfg(unix)]
    CloseOutput,
    Exit(i32),
    Reply(Value),
    Fail(Value),
}
