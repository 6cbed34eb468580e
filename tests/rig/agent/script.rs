//! The format of the JSON file that tells the scripted agent what to do.

use std::collections::HashMap;
use std::path::PathBuf;

use serde::Deserialize;
use serde_json::Value;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Script {
    /// Steps to take on a request, by its method. The default reply follows unless a step replies.
    pub on: HashMap<String, Vec<Step>>,
    /// A prompt takes the steps of the first turn whose `when` is in the user's text.
    pub turns: Vec<Turn>,
    /// After a message with this method, the agent never reads its input again.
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
    /// Sends one chunk of the reply. `{attached}` stands for the paths in the hidden block.
    Say(String),
    /// Sends text as `Say` does, but a word at a time, at a model's pace.
    Stream(String),
    /// Sends a chunk of this many bytes.
    SayBytes(usize),
    /// Sends each number below this one as a chunk of its own.
    Count(u32),
    /// Sends one chunk of a thought.
    Think(String),
    /// Sends this value as a `session/update`.
    Update(Value),
    /// Requests permission for `call`, and then takes the `allowed` or the `denied` steps.
    Ask {
        call: Value,
        /// The kinds of the options, in the order in which they are offered.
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
    /// Sends a request with this method and these parameters, and waits for the answer.
    Call(String, Value),
    /// Sends a notification with this method and these parameters.
    Notify(String, Value),
    /// Says the names of this MCP server's tools, as they were when the agent first used it.
    ListTools(String),
    /// Sends `tools/call` with these parameters to this MCP server, and doesn't wait.
    CallTool(String, Value),
    /// Waits for the next result of this MCP server, and says its text.
    AwaitTool(String),
    /// Kills the process of this MCP server.
    KillServer(String),
    /// Writes a line to stdout, in which `{FF}` stands for that byte.
    Print(String),
    /// Writes this many bytes to stdout, with no line end.
    Flood(usize),
    /// Copies a file's bytes to stdout, in writes of many sizes.
    Dump(PathBuf),
    Repeat(u64, Vec<Step>),
    /// Answers the request, and goes on to answer it again.
    AnswerEarly(Value),
    Stderr(String),
    /// Starts a child, and a daemon in a session of its own.
    Spawn,
    /// Writes a file below the session's folder, or with no text removes it, and reports nothing.
    Write(PathBuf, Option<String>),
    /// Takes these steps inside a command that the agent reports without asking permission.
    Run(Vec<Step>),
    /// Requests permission for a command, and if that is given runs it in bash and reports its output.
    Shell(String),
    /// Takes the steps in the files `0`, `1` and so on of this folder as they appear, and says each
    /// one's number afterwards. An empty list ends this step.
    Follow(PathBuf),
    /// Waits for `session/cancel`, and ends the request as cancelled.
    AwaitCancel,
    /// Waits until this file exists.
    AwaitFile(PathBuf),
    /// Blocks the agent, which then neither answers nor exits when stdin closes.
    Hang,
    /// Closes stdout, and keeps running.
    #[cfg(unix)]
    CloseOutput,
    Exit(i32),
    /// Ends the request with this result.
    Reply(Value),
    /// Ends the request with this error.
    Fail(Value),
}
