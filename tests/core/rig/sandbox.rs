//! A chat whose scripted agent runs in the real sandbox, in a network that has only loopback.

use std::io::{self, Write};
use std::process::Command;
use std::{env, thread};

use serde_json::{Value, json};
use sightline_model::{Entry, ToolCall};
use sightline_threads::{NetworkRequest, SandboxAnswer, SandboxState};

use super::{Chat, Machine, until};

/// The variable that tells a test that it has been started again, inside its namespace.
const INSIDE: &str = "SIGHTLINE_TEST_IN_NAMESPACE";
/// Brings loopback up, and runs the arguments as an ordinary user.
const ENTER: &str = r#"ip link set lo up && exec unshare --map-user=1000 --map-group=1000 "$@""#;

pub const SECRET: &str = "made-up-for-a-test";

/// Runs the test again in a network namespace of its own, or skips it where bubblewrap can't run.
pub fn in_namespace(body: impl AsyncFnOnce()) {
    if env::var_os(INSIDE).is_some() {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
        return runtime.unwrap().block_on(body());
    }
    let name = thread::current().name().unwrap().to_owned();
    let enter = || {
        let mut command = Command::new("unshare");
        command.env("PATH", format!("{}:/usr/sbin:/sbin", env::var("PATH").unwrap()));
        command.args(["-rn", "sh", "-c", ENTER, "sh"]);
        command
    };
    let probe =
        enter().args("bwrap --unshare-all --ro-bind / / --proc /proc true".split(' ')).output();
    if env::var_os("SIGHTLINE_SANDBOX").is_some() || !probe.is_ok_and(|it| it.status.success()) {
        let _ = writeln!(io::stderr(), "Skipped {name}, because bubblewrap can't run here");
        return;
    }
    let mut test = enter();
    test.arg(env::current_exe().unwrap()).args([&name, "--exact"]).env(INSIDE, "1");
    let output = test.output().unwrap();
    let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(text.contains("test result: ok. 1 passed"), "{text}");
}

impl Machine {
    /// A machine with a key and a secret variable, whose scripted agent is sandboxed. Its script is in
    /// the home folder, where the agent can read it.
    pub fn sandboxed() -> Self {
        let mut machine = Self::new();
        machine.environment[1].1 = format!("{}/bin:/usr/bin:/bin", machine.root.display()).into();
        machine.environment.push(("DEPLOY_TOKEN", SECRET.into()));
        machine.write("home/.ssh/id_ed25519", SECRET);
        machine.write("home/script.json", "{}");
        let script = json!(machine.root.join("home/script.json"));
        let command = json!(Self::agent());
        machine.settings(format!(
            "default_agent = 'mock'\n[agents.mock]\ncommand = {command}\nargs = [{script}]\nsandbox = true\n"
        ));
        machine
    }
}

impl Chat {
    /// Starts a turn in which a sandboxed agent takes these steps, and can resume its session.
    pub async fn begin(&self, steps: Value) {
        let capabilities = json!({ "sessionCapabilities": { "resume": {} } });
        let reply = json!({ "protocolVersion": 1, "agentCapabilities": capabilities });
        let on = json!({ "initialize": [{ "reply": reply }], "session/resume": [{ "reply": {} }] });
        let script = json!({ "on": on, "turns": [{ "steps": steps }] });
        self.machine.write("home/script.json", script.to_string());
        self.send("go").await;
    }

    /// Runs a line in the agent's shell, which must need no card, and returns its call.
    pub async fn shell(&self, line: &str) -> ToolCall {
        self.begin(json!([{ "shell": line }])).await;
        self.last_call().await
    }

    /// Returns the turn's last call, once the turn has ended without a further card.
    pub async fn last_call(&self) -> ToolCall {
        let settled = async || {
            let view = self.view().await;
            assert!(json!(view.state.activity) != "failed", "{:?}", view.page.entries.last());
            assert!(json!(view.state.activity) != "waiting", "{:?}", view.page.entries.last());
            (!view.state.activity.is_busy()).then_some(view.page.entries)
        };
        let entries = until("the turn's end", settled).await.into_iter().rev();
        let mut calls = entries.filter_map(|entry| match entry {
            Entry::Tool { call } => Some(*call),
            _ => None,
        });
        calls.next().unwrap()
    }

    pub async fn sandbox(&self) -> SandboxState {
        self.view().await.state.sandbox.unwrap()
    }

    pub async fn network_card(&self) -> NetworkRequest {
        until("a network card", async || self.sandbox().await.requests.pop()).await
    }

    pub async fn answer_sandbox(&self, id: u32, answer: SandboxAnswer) {
        self.core.answer_sandbox(self.id.clone(), id, answer).await.unwrap();
    }
}
