//! `sightline-host` as a child process, for the tests that kill it.

use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value, json};
use sightline_protocol::{CommandScope, VERSION};

use super::machine::Machine;

pub struct HostProcess {
    child: Child,
    lines: Lines<BufReader<ChildStdout>>,
}

impl HostProcess {
    /// Starts a host on the machine's data folder, connects to it and sends one call.
    pub fn start_with_call(machine: &Machine, name: &str, args: Value) -> Self {
        // The host asks D-Bus to keep the machine awake, and must not reach the real bus.
        let no_bus = format!("unix:path={}", machine.root.join("no-bus").display());
        let mut child = Command::new(machine.config().supervisor)
            .args(["stdio", "--data-dir"])
            .arg(machine.root.join("data"))
            .env_clear()
            .envs(machine.environment.clone())
            .envs([("DBUS_SESSION_BUS_ADDRESS", &no_bus), ("DBUS_SYSTEM_BUS_ADDRESS", &no_bus)])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let hello = json!({ "version": VERSION, "device": "desktop", "scopes": CommandScope::ALL });
        for frame in [
            json!({ "type": "hello", "connection": 1, "hello": hello }),
            json!({ "type": "call", "connection": 1, "id": 1, "name": name, "args": args }),
        ] {
            writeln!(child.stdin.as_ref().unwrap(), "{frame}").unwrap();
        }
        let lines = BufReader::new(child.stdout.take().unwrap()).lines();
        Self { child, lines }
    }

    /// Reads frames up to the first event that is wanted. A refusal or an error fails the test.
    pub fn wait_for_event(&mut self, is_wanted: impl Fn(&Value) -> bool) {
        loop {
            let frame: Value = self.lines.next().expect("a frame").unwrap().parse().unwrap();
            assert!(frame["error"].is_null(), "{frame}");
            if is_wanted(&frame["event"]) {
                return;
            }
        }
    }

    pub fn kill(mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}
