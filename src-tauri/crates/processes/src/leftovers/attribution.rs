//! Decides whether a process below an agent belongs to one of its commands.
//!
//! An agent also has helpers: MCP servers, language servers and shells that it keeps. What tells a
//! command's process from those is its command line, or that it has lost its parent.

use std::path::Path;

const SHELLS: [&str; 8] = ["bash", "cmd", "dash", "fish", "powershell", "pwsh", "sh", "zsh"];

/// A tool call that runs a command.
#[derive(Debug, Clone)]
pub struct CommandCall {
    pub command: String,
    /// The earliest time at which it can have begun, in milliseconds since 1970.
    pub since: i64,
    pub progress: CallProgress,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CallProgress {
    Ended,
    /// The agent has said that the command goes on, or has ended its turn without waiting for it.
    Backgrounded,
    /// The agent has begun another call, which may only run beside this one.
    PassedOver,
}

/// A process that has started since a call began.
pub struct NewProcess {
    /// The program and its arguments.
    pub words: Vec<String>,
    /// Its parent has exited, and the supervisor has taken it over.
    pub is_orphan: bool,
    pub leads_session: bool,
    /// Its input is a pipe, through which an agent talks to a helper.
    pub reads_pipe: bool,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Attribution {
    /// The process and its descendants are the call's.
    Call,
    /// The process is the call's if no other is, because a shell can become any program.
    Possible,
    /// The process and its descendants are another call's.
    OtherCall,
    /// The process is the agent's own, although a child of it may be a call's.
    Helper,
}

/// `other_commands` are those of the calls that haven't ended.
pub fn attribute(
    process: &NewProcess,
    call: &CommandCall,
    other_commands: &[String],
) -> Attribution {
    let runs_own = runs(process, &call.command);
    let runs_other = other_commands.iter().any(|command| runs(process, command));
    let may_be_waited_for = call.progress == CallProgress::Ended && !process.is_orphan;
    if runs_other && (!runs_own || may_be_waited_for) {
        Attribution::OtherCall
    } else if runs_own || process.is_orphan {
        Attribution::Call
    } else if !may_be_waited_for
        && process.leads_session
        && !process.reads_pipe
        && !is_bare_shell(process)
    {
        Attribution::Possible
    } else {
        Attribution::Helper
    }
}

/// Whether the process is a shell that was given the command, or a program that the command names.
fn runs(process: &NewProcess, command: &str) -> bool {
    let command = plain_words(command);
    let line = plain_words(&process.words.join(" "));
    // A script's interpreter stands before the words that were typed.
    let typed_forms = [&line[..], line.get(1..).unwrap_or_default()];
    let is_named = |words: &[String]| words.len() > 1 && contains(&command, words);
    contains(&line, &command) || typed_forms.into_iter().any(is_named)
}

/// Splits a command line into words without quotes and folders, which differ from shell to shell.
fn plain_words(line: &str) -> Vec<String> {
    let unquoted = line.replace(['\'', '"', '\\'], "");
    let words = unquoted.split(|c: char| c.is_whitespace() || ";&|()".contains(c));
    let names = words.filter_map(|word| word.rsplit('/').next());
    names.filter(|name| !name.is_empty()).map(str::to_owned).collect()
}

fn contains(whole: &[String], part: &[String]) -> bool {
    !part.is_empty() && whole.windows(part.len()).any(|window| window == part)
}

/// Whether the process is a shell that waits for commands.
fn is_bare_shell(process: &NewProcess) -> bool {
    let Some((program, args)) = process.words.split_first() else { return false };
    let name = Path::new(program.trim_start_matches('-')).file_stem().unwrap_or_default();
    SHELLS.iter().any(|shell| name == *shell) && args.iter().all(|arg| arg.starts_with('-'))
}

#[cfg(test)]
mod tests {
    use super::Attribution::{Call, Helper, OtherCall, Possible};
    use super::CallProgress::{Backgrounded, Ended};
    use super::*;

    #[test]
    fn a_process_is_told_from_helpers_and_from_other_calls() {
        let wrapped = r#"/bin/bash -c source snapshot.sh && eval 'echo '"'"'a b'"'"'; npm start' < /dev/null"#;
        for (line, facts, command, progress, other, expected) in [
            (wrapped, "session", "echo 'a b'; npm start", Ended, "", Call),
            ("node s.js", "session", "cd web && PORT=1 node s.js", Ended, "", Call),
            ("node /usr/bin/vite --open", "", "nohup vite --open > log &", Ended, "", Call),
            ("redis-server *:6379", "orphan", "./start.sh", Ended, "sleep 9", Call),
            ("sleep 9", "orphan", "./start.sh", Ended, "sleep 9 &", OtherCall),
            ("node app.js", "session", "./start.sh", Backgrounded, "", Possible),
            ("node app.js", "session", "ls", Ended, "./start.sh", Helper),
            ("npm test -- cart", "session", "npm test", Ended, "npm test -- cart", OtherCall),
            ("npm start", "session", "npm start", Backgrounded, "npm start", Call),
            ("node tools-mcp.js --stdio", "session pipe", "node s.js", Backgrounded, "", Helper),
            ("rust-analyzer", "", "cargo run", Backgrounded, "", Helper),
            ("/bin/bash -i", "session", "bash serve.sh", Backgrounded, "", Helper),
        ] {
            let process = NewProcess {
                words: line.split(' ').map(str::to_owned).collect(),
                is_orphan: facts.contains("orphan"),
                leads_session: facts.contains("session"),
                reads_pipe: facts.contains("pipe"),
            };
            let call = CommandCall { command: command.into(), since: 0, progress };
            assert_eq!(attribute(&process, &call, &[other.into()]), expected, "{line}");
        }
    }
}
