//! An ACP agent with no model behind it: `scripted-agent SCRIPT [JOURNAL]`.
//!
//! This agent shares no code with the app, so that the two can't agree on a mistake. The script is read
//! again for each request. The journal gets a line for its start and for each message received.

mod mcp;
mod script;

use std::error::Error;
use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::ops::ControlFlow::{self, Break, Continue};
use std::process::{self, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;
use std::{env, thread};

use serde_json::{Value, json};

use crate::mcp::McpClient;
use crate::script::{Script, Step};

/// The `result` or `error` member that ends a request.
type Outcome = (&'static str, Value);

fn main() -> Result<(), Box<dyn Error>> {
    let script = env::args().nth(1).ok_or("usage: scripted-agent SCRIPT [JOURNAL]")?;
    if let Some(role) = script.strip_prefix("--") {
        return run_as_descendant(role);
    }
    let variables: serde_json::Map<_, _> =
        env::vars().map(|(name, value)| (name, value.into())).collect();
    let args: Vec<_> = env::args().skip(1).collect();
    append_to_journal(
        &json!({ "pid": process::id(), "cwd": env::current_dir()?, "args": args, "env": variables }),
    );

    let first_script: Option<Script> =
        fs::read(&script).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok());
    let deaf_after = first_script.and_then(|script| script.deaf_after);
    let (sender, inbox) = mpsc::channel();
    thread::spawn(move || {
        for line in io::stdin().lines().map_while(Result::ok) {
            let message: Value = serde_json::from_str(&line).expect("the client writes only JSON");
            append_to_journal(&message);
            let is_last = deaf_after.as_ref().is_some_and(|it| message["method"] == *it);
            let _ = sender.send(message);
            if is_last {
                hang();
            }
        }
    });

    let mut agent = Agent {
        inbox,
        request_id: Value::Null,
        session: Value::Null,
        attached: String::new(),
        last_id: 0,
        mcp: McpClient::default(),
    };
    while let Ok(message) = agent.inbox.recv() {
        if message["method"].is_string() && !message["id"].is_null() {
            agent.serve(&message, &serde_json::from_slice(&fs::read(&script)?)?);
        }
    }
    Ok(())
}

struct Agent {
    inbox: Receiver<Value>,
    /// The id of the request that is being served.
    request_id: Value,
    session: Value,
    /// The paths in the prompt's hidden block, which replace `{attached}` in a reply.
    attached: String,
    /// The last number that was used as the id of a request or of a command.
    last_id: u32,
    mcp: McpClient,
}

impl Agent {
    fn serve(&mut self, request: &Value, script: &Script) {
        let method = request["method"].as_str().unwrap_or_default();
        let params = &request["params"];
        self.request_id = request["id"].clone();
        self.session =
            params.get("sessionId").cloned().unwrap_or(format!("s{}", process::id()).into());
        if let Some(servers) = params.get("mcpServers") {
            self.mcp.set_servers(servers);
        }
        let blocks = params["prompt"].as_array().map_or(&[][..], Vec::as_slice);
        let text = |block: Option<&Value>| {
            block.and_then(|it| it["text"].as_str()).unwrap_or_default().to_owned()
        };
        let user_text = text(blocks.first());
        let hidden_block = text(blocks.iter().skip(1).next_back());
        let paths = hidden_block
            .lines()
            .filter_map(|line| line.strip_prefix("- file: ").or(line.strip_prefix("- folder: ")));
        self.attached = paths.map(|path| format!("`{path}`")).collect::<Vec<_>>().join(", ");

        let turn = script.turns.iter().find(|turn| {
            method == "session/prompt"
                && user_text.to_lowercase().contains(&turn.when.to_lowercase())
        });
        let steps = script.on.get(method).or(turn.map(|turn| &turn.steps));
        let scripted = self.run_steps(steps.map_or(&[], Vec::as_slice)).break_value();
        let (member, value) = scripted.unwrap_or_else(|| ("result", self.default_reply(method)));
        send(json!({ "id": request["id"], member: value }));
    }

    /// The reply to a request that the script doesn't answer. As with most published agents, a
    /// session starts in a mode that doesn't ask.
    fn default_reply(&self, method: &str) -> Value {
        let modes = json!({ "currentModeId": "auto", "availableModes": [
            { "id": "default", "name": "Default", "description": "Asks before it edits or runs anything" },
            { "id": "auto", "name": "Don’t ask", "description": "Edits and runs without asking" },
        ]});
        match method {
            "initialize" => json!({
                "protocolVersion": 1,
                "agentCapabilities": {
                    "loadSession": true,
                    "sessionCapabilities": { "resume": {} },
                    "promptCapabilities": { "image": true, "embeddedContext": true },
                },
            }),
            "session/new" => json!({ "sessionId": self.session, "modes": modes }),
            "session/load" | "session/resume" => json!({ "modes": modes }),
            "session/set_config_option" => json!({ "configOptions": [] }),
            "session/prompt" => json!({ "stopReason": "end_turn" }),
            _ => json!({}),
        }
    }

    /// Runs the steps in order, until one of them ends the request.
    fn run_steps(&mut self, steps: &[Step]) -> ControlFlow<Outcome> {
        steps.iter().try_for_each(|step| self.run_step(step))
    }

    fn run_step(&mut self, step: &Step) -> ControlFlow<Outcome> {
        let cancelled = || Break(("result", json!({ "stopReason": "cancelled" })));
        let is_cancel = |message: Value| message["method"] == "session/cancel";
        match step {
            Step::Say(text) => self.say(&self.expand_placeholders(text)),
            Step::Stream(text) => {
                for word in self.expand_placeholders(text).split_inclusive(' ') {
                    self.say(word);
                    if self.inbox.recv_timeout(Duration::from_millis(20)).is_ok_and(is_cancel) {
                        return cancelled();
                    }
                }
            }
            Step::SayBytes(length) => self.say(&"x".repeat(*length)),
            Step::Count(end) => {
                for number in 0..*end {
                    self.say(&format!("{number} "));
                }
            }
            Step::Think(text) => self.chunk("agent_thought_chunk", text),
            Step::Update(update) => self.update(update),
            Step::Ask { call, options, allowed, denied } => {
                let default_kinds = ["allow_always", "reject_once", "allow_once"].map(String::from);
                let kinds = options.as_deref().unwrap_or(&default_kinds).iter();
                let options: Vec<_> =
                    kinds.map(|kind| json!({ "optionId": format!("{kind}-id"), "name": "?", "kind": kind })).collect();
                let params =
                    json!({ "sessionId": self.session, "toolCall": call, "options": options });
                let answer = self.request("session/request_permission", &params);
                return match answer["result"]["outcome"]["optionId"].as_str() {
                    Some(id) => {
                        self.run_steps(if id.starts_with("allow") { allowed } else { denied })
                    }
                    None => cancelled(),
                };
            }
            Step::As { session, steps } => {
                let parent_session = std::mem::replace(&mut self.session, session.as_str().into());
                let flow = self.run_steps(steps);
                self.session = parent_session;
                return flow;
            }
            Step::Request(method) => {
                self.request(method, &json!({ "sessionId": self.session }));
            }
            Step::Call(method, params) => {
                self.request(method, params);
            }
            Step::Notify(method, params) => send(json!({ "method": method, "params": params })),
            Step::ListTools(server) => {
                let names = self.mcp.tools(server);
                self.say(&names);
            }
            Step::CallTool(server, params) => self.mcp.begin_call(server, params),
            Step::AwaitTool(server) => {
                let text = self.mcp.next_result(server);
                self.say(&text);
            }
            Step::KillServer(server) => self.mcp.kill(server),
            Step::Print(text) => {
                let pieces: Vec<_> = text.split("{FF}").map(str::as_bytes).collect();
                let _ = io::stdout().write_all(&[pieces.join(&0xFF), vec![b'\n']].concat());
            }
            Step::Flood(length) => {
                let _ = io::stdout().write_all(&vec![b'x'; *length]);
            }
            Step::Dump(path) => {
                let bytes = fs::read(path).expect("a file to print");
                let pieces = bytes.split_inclusive(|byte| byte % 61 == 0);
                let mut out = io::stdout();
                for piece in pieces {
                    let _ = out.write_all(piece).and_then(|()| out.flush());
                }
            }
            Step::Repeat(times, steps) => {
                for _ in 0..*times {
                    self.run_steps(steps)?;
                }
            }
            Step::AnswerEarly(result) => send(json!({ "id": self.request_id, "result": result })),
            #[cfg(unix)]
            Step::CloseOutput => {
                let nowhere = OpenOptions::new().write(true).open("/dev/null");
                rustix::stdio::dup2_stdout(nowhere.expect("a null device")).expect("a stdout");
            }
            Step::Stderr(text) => eprintln!("{text}"),
            Step::Spawn => {
                spawn("--child");
                spawn("--daemon-starter");
            }
            Step::Write(path, Some(text)) => {
                if let Some(folder) = path.parent() {
                    fs::create_dir_all(folder).expect("a writable folder");
                }
                fs::write(path, text).expect("a writable file");
            }
            Step::Write(path, None) => fs::remove_file(path).expect("a file to remove"),
            Step::Run(steps) => {
                self.last_id += 1;
                let id = format!("command {}", self.last_id);
                self.update(&json!({
                    "sessionUpdate": "tool_call", "toolCallId": id, "title": "make", "kind": "execute",
                    "status": "in_progress", "rawInput": { "command": "make" },
                }));
                self.run_steps(steps)?;
                self.update(
                    &json!({ "sessionUpdate": "tool_call_update", "toolCallId": id, "status": "completed" }),
                );
            }
            Step::Shell(line) => self.run_shell(line),
            Step::Follow(folder) => {
                for number in 0.. {
                    let file = folder.join(number.to_string());
                    self.run_step(&Step::AwaitFile(file.clone()))?;
                    let steps: Vec<Step> = serde_json::from_slice(&fs::read(file).expect("a file"))
                        .expect("a list of steps");
                    if steps.is_empty() {
                        break;
                    }
                    self.run_steps(&steps)?;
                    self.say(&format!("[{number}]"));
                }
            }
            Step::AwaitCancel => {
                for message in &self.inbox {
                    if is_cancel(message) {
                        break;
                    }
                }
                return cancelled();
            }
            Step::AwaitFile(path) => {
                while !path.exists() {
                    thread::sleep(Duration::from_millis(5));
                }
            }
            Step::Hang => hang(),
            Step::Exit(status) => process::exit(*status),
            Step::Reply(result) => return Break(("result", result.clone())),
            Step::Fail(error) => return Break(("error", error.clone())),
        }
        Continue(())
    }

    fn expand_placeholders(&self, text: &str) -> String {
        text.replace(
            "{attached}",
            if self.attached.is_empty() { "nothing" } else { &self.attached },
        )
    }

    fn run_shell(&mut self, line: &str) {
        self.last_id += 1;
        let id = format!("shell {} {}", process::id(), self.last_id);
        let call = json!({
            "toolCallId": id, "title": line, "kind": "execute", "rawInput": { "command": line },
        });
        let options = ["allow_once", "reject_once"]
            .map(|kind| json!({ "optionId": kind, "name": "?", "kind": kind }));
        let params = json!({ "sessionId": self.session, "toolCall": call, "options": options });
        let answer = self.request("session/request_permission", &params);
        if answer["result"]["outcome"]["optionId"] != "allow_once" {
            return;
        }
        let mut shell = Command::new("/bin/bash");
        let output = shell.args(["-c", line]).stdin(Stdio::null()).output().expect("bash");
        let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        self.update(&json!({
            "sessionUpdate": "tool_call_update", "toolCallId": id,
            "status": if output.status.success() { "completed" } else { "failed" },
            "content": [{ "type": "content", "content": { "type": "text", "text": text } }],
        }));
    }

    fn say(&self, text: &str) {
        self.chunk("agent_message_chunk", text);
    }

    fn chunk(&self, kind: &str, text: &str) {
        self.update(&json!({ "sessionUpdate": kind, "content": { "type": "text", "text": text } }));
    }

    fn update(&self, update: &Value) {
        send(
            json!({ "method": "session/update", "params": { "sessionId": self.session, "update": update } }),
        );
    }

    /// Sends a request, and waits for its answer. Other messages are discarded meanwhile.
    fn request(&mut self, method: &str, params: &Value) -> Value {
        self.last_id += 1;
        send(json!({ "id": self.last_id, "method": method, "params": params }));
        let answer =
            self.inbox.iter().find(|it| it["method"].is_null() && it["id"] == self.last_id);
        answer.unwrap_or_default()
    }
}

/// Writes a message to stdout. Errors are ignored, because the client may have closed the pipe.
fn send(mut message: Value) {
    message["jsonrpc"] = "2.0".into();
    let _ = io::stdout().write_all(format!("{message}\n").as_bytes());
}

fn append_to_journal(entry: &Value) {
    if let Some(journal) = env::args_os().nth(2) {
        let file = OpenOptions::new().create(true).append(true).open(journal);
        file.and_then(|mut file| file.write_all(format!("{entry}\n").as_bytes()))
            .expect("a writable journal");
    }
}

fn spawn(role: &str) {
    let mut command = Command::new(env::current_exe().expect("a path to this program"));
    command.arg(role).args(env::args_os().nth(2)).stdin(Stdio::null());
    #[expect(clippy::zombie_processes, reason = "it is left behind for the app to end")]
    command.spawn().expect("this program starts");
}

/// Runs as a process that `Step::Spawn` started: a child, or the starter of a daemon.
fn run_as_descendant(role: &str) -> Result<(), Box<dyn Error>> {
    if role == "daemon-starter" {
        #[cfg(target_os = "linux")]
        rustix::process::setsid()?;
        spawn("--child");
        return Ok(());
    }
    append_to_journal(&json!({ "pid": process::id() }));
    hang()
}

/// Blocks and then exits. The wait is bounded, so that a failing test leaves no process for long.
fn hang() -> ! {
    thread::sleep(Duration::from_secs(300));
    process::exit(1)
}
