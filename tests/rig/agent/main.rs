//! An ACP agent with no model behind it: `scripted-agent SCRIPT [JOURNAL]`.
//!
//! It shares no code with the app, so that the two can't agree on a mistake. The script is read
//! again for each request. The journal gets a line for its start and for each message received.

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

use crate::script::{Script, Step};

/// The `result` or `error` member that ends a request.
type Outcome = (&'static str, Value);

fn main() -> Result<(), Box<dyn Error>> {
    let script = env::args().nth(1).ok_or("usage: scripted-agent SCRIPT [JOURNAL]")?;
    if let Some(role) = script.strip_prefix("--") {
        return linger(role);
    }
    let variables: serde_json::Map<_, _> =
        env::vars().map(|(name, value)| (name, value.into())).collect();
    let args: Vec<_> = env::args().skip(1).collect();
    note(
        &json!({ "pid": process::id(), "cwd": env::current_dir()?, "args": args, "env": variables }),
    );

    let deaf_after = fs::read(&script).ok().and_then(|it| serde_json::from_slice(&it).ok());
    let deaf_after = deaf_after.and_then(|it: Script| it.deaf_after);
    let (received, inbox) = mpsc::channel();
    thread::spawn(move || {
        for line in io::stdin().lines().map_while(Result::ok) {
            let message: Value = serde_json::from_str(&line).expect("the client writes only JSON");
            note(&message);
            let is_last = deaf_after.as_ref().is_some_and(|it| message["method"] == *it);
            let _ = received.send(message);
            if is_last {
                hang();
            }
        }
    });

    let mut agent = Agent {
        inbox,
        serving: Value::Null,
        session: Value::Null,
        attached: String::new(),
        requests: 0,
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
    /// The id of the request.
    serving: Value,
    session: Value,
    attached: String,
    requests: u32,
}

impl Agent {
    fn serve(&mut self, request: &Value, script: &Script) {
        let (method, params) = (request["method"].as_str().unwrap_or_default(), &request["params"]);
        self.serving = request["id"].clone();
        self.session =
            params.get("sessionId").cloned().unwrap_or(format!("s{}", process::id()).into());
        let blocks = params["prompt"].as_array().map_or(&[][..], Vec::as_slice);
        let text = |block: Option<&Value>| {
            block.and_then(|it| it["text"].as_str()).unwrap_or_default().to_owned()
        };
        let (words, hidden) = (text(blocks.first()), text(blocks.iter().skip(1).next_back()));
        let paths = hidden
            .lines()
            .filter_map(|line| line.strip_prefix("- file: ").or(line.strip_prefix("- folder: ")));
        self.attached = paths.map(|path| format!("`{path}`")).collect::<Vec<_>>().join(", ");

        let turn = script.turns.iter().find(|turn| {
            method == "session/prompt" && words.to_lowercase().contains(&turn.when.to_lowercase())
        });
        let steps = script.on.get(method).or(turn.map(|turn| &turn.steps));
        let scripted = self.take(steps.map_or(&[], Vec::as_slice)).break_value();
        let (member, value) = scripted.unwrap_or_else(|| ("result", self.usual_reply(method)));
        send(json!({ "id": request["id"], member: value }));
    }

    /// Like most published agents, it starts in a mode that doesn't ask.
    fn usual_reply(&self, method: &str) -> Value {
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

    fn take(&mut self, steps: &[Step]) -> ControlFlow<Outcome> {
        steps.iter().try_for_each(|step| self.step(step))
    }

    fn step(&mut self, step: &Step) -> ControlFlow<Outcome> {
        let cancelled = || Break(("result", json!({ "stopReason": "cancelled" })));
        let is_cancel = |message: Value| message["method"] == "session/cancel";
        match step {
            Step::Say(text) => self.say(&self.filled(text)),
            Step::Stream(text) => {
                for word in self.filled(text).split_inclusive(' ') {
                    self.say(word);
                    if self.inbox.recv_timeout(Duration::from_millis(20)).is_ok_and(is_cancel) {
                        return cancelled();
                    }
                }
            }
            Step::SayBytes(length) => self.say(&"x".repeat(*length)),
            Step::Count(end) => (0..*end).for_each(|number| self.say(&format!("{number} "))),
            Step::Think(text) => self.chunk("agent_thought_chunk", text),
            Step::Update(update) => self.update(update),
            Step::Ask { call, options, allowed, denied } => {
                let usual = ["allow_always", "reject_once", "allow_once"].map(String::from);
                let kinds = options.as_deref().unwrap_or(&usual).iter();
                let options: Vec<_> =
                    kinds.map(|kind| json!({ "optionId": format!("{kind}-id"), "name": "?", "kind": kind })).collect();
                let params =
                    json!({ "sessionId": self.session, "toolCall": call, "options": options });
                let answer = self.request("session/request_permission", &params);
                return match answer["result"]["outcome"]["optionId"].as_str() {
                    Some(id) => self.take(if id.starts_with("allow") { allowed } else { denied }),
                    None => cancelled(),
                };
            }
            Step::As { session, steps } => {
                let own = std::mem::replace(&mut self.session, session.as_str().into());
                let taken = self.take(steps);
                self.session = own;
                return taken;
            }
            Step::Request(method) => {
                drop(self.request(method, &json!({ "sessionId": self.session })))
            }
            Step::Call(method, params) => drop(self.request(method, params)),
            Step::Notify(method, params) => send(json!({ "method": method, "params": params })),
            Step::Print(text) => {
                let pieces: Vec<_> = text.split("{FF}").map(str::as_bytes).collect();
                let _ = io::stdout().write_all(&[pieces.join(&0xFF), vec![b'\n']].concat());
            }
            Step::Flood(length) => drop(io::stdout().write_all(&vec![b'x'; *length])),
            Step::Dump(path) => {
                let bytes = fs::read(path).expect("a file to print");
                let pieces = bytes.split_inclusive(|byte| byte % 61 == 0);
                let mut out = io::stdout();
                pieces.for_each(|piece| drop(out.write_all(piece).and_then(|()| out.flush())));
            }
            Step::Repeat(times, steps) => return (0..*times).try_for_each(|_| self.take(steps)),
            Step::AnswerEarly(result) => send(json!({ "id": self.serving, "result": result })),
            #[cfg(unix)]
            Step::CloseOutput => {
                let nowhere = OpenOptions::new().write(true).open("/dev/null");
                rustix::stdio::dup2_stdout(nowhere.expect("a null device")).expect("a stdout");
            }
            Step::Stderr(text) => eprintln!("{text}"),
            Step::Spawn => ["--child", "--daemon-starter"].into_iter().for_each(spawn),
            Step::Write(path, Some(text)) => {
                let folders = path.parent().map_or(Ok(()), fs::create_dir_all);
                folders.and_then(|()| fs::write(path, text)).expect("a writable file");
            }
            Step::Write(path, None) => fs::remove_file(path).expect("a file to remove"),
            Step::Run(steps) => {
                self.requests += 1;
                let id = format!("command {}", self.requests);
                self.update(&json!({
                    "sessionUpdate": "tool_call", "toolCallId": id, "title": "make", "kind": "execute",
                    "status": "in_progress", "rawInput": { "command": "make" },
                }));
                self.take(steps)?;
                self.update(
                    &json!({ "sessionUpdate": "tool_call_update", "toolCallId": id, "status": "completed" }),
                );
            }
            Step::Follow(folder) => {
                for number in 0.. {
                    let file = folder.join(number.to_string());
                    self.step(&Step::AwaitFile(file.clone()))?;
                    let steps: Vec<Step> = serde_json::from_slice(&fs::read(file).expect("a file"))
                        .expect("a list of steps");
                    if steps.is_empty() {
                        break;
                    }
                    self.take(&steps)?;
                    self.say(&format!("[{number}]"));
                }
            }
            Step::AwaitCancel => {
                self.inbox.iter().any(is_cancel);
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

    fn filled(&self, text: &str) -> String {
        text.replace(
            "{attached}",
            if self.attached.is_empty() { "nothing" } else { &self.attached },
        )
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

    fn request(&mut self, method: &str, params: &Value) -> Value {
        self.requests += 1;
        send(json!({ "id": self.requests, "method": method, "params": params }));
        let answer =
            self.inbox.iter().find(|it| it["method"].is_null() && it["id"] == self.requests);
        answer.unwrap_or_default()
    }
}

fn send(mut message: Value) {
    message["jsonrpc"] = "2.0".into();
    let _ = io::stdout().write_all(format!("{message}\n").as_bytes());
}

fn note(entry: &Value) {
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

/// The life of a process that `Step::Spawn` started.
fn linger(role: &str) -> Result<(), Box<dyn Error>> {
    if role == "daemon-starter" {
        #[cfg(target_os = "linux")]
        rustix::process::setsid()?;
        spawn("--child");
        return Ok(());
    }
    note(&json!({ "pid": process::id() }));
    hang()
}

/// Bounded, so that a failing test leaves nothing behind for long.
fn hang() -> ! {
    thread::sleep(Duration::from_secs(300));
    process::exit(1)
}
