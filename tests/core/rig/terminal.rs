//! Helpers that drive a thread which is a terminal.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::json;
use sightline_exec::Size;
use sightline_protocol::Event;
use sightline_threads::TerminalInput;

use super::{Chat, Machine, until};

impl Machine {
    /// Gives the scripted agent a terminal UI: a shell script, which gets `new` or `resume`, and an id.
    pub fn with_terminal(self, body: &str) -> Self {
        let program = json!(self.program("bin/tui", &format!("PATH=/usr/bin:/bin\n{body}")));
        self.add_settings(&format!(
            "terminal = [{program}, 'new', '{{id}}']\nterminal_resume = [{program}, 'resume', '{{id}}']\n"
        ));
        self
    }
}

impl Chat {
    pub async fn new_terminal(&mut self, agent: Option<&str>) {
        self.id = self.core.new_terminal(self.project, agent.map(str::to_owned)).await.unwrap();
        self.start_terminal().await;
    }

    pub async fn start_terminal(&self) {
        let size = Size { columns: 100, rows: 30 };
        self.core.follow_terminal(self.id.clone(), Some(size)).await.unwrap().unwrap();
    }

    pub async fn send_input(&self, input: TerminalInput) {
        self.core.send_terminal_input(self.id.clone(), input).await.unwrap();
    }

    pub async fn press(&self, keys: &str) {
        self.send_input(TerminalInput::Keys { base64: BASE64_STANDARD.encode(keys) }).await;
    }

    /// The terminal's scrollback.
    pub async fn scrollback(&self) -> String {
        let scrollback = self.core.follow_terminal(self.id.clone(), None).await.unwrap().unwrap();
        String::from_utf8_lossy(&BASE64_STANDARD.decode(scrollback.base64).unwrap()).into_owned()
    }

    /// Waits until the scrollback holds `text`, and returns the scrollback.
    pub async fn wait_for_output(&self, text: &str) -> String {
        until(text, async || Some(self.scrollback().await).filter(|it| it.contains(text))).await
    }

    /// Takes the terminal output that was emitted since the last call, and the offset at which it
    /// ends.
    pub fn take_output(&self) -> (Vec<u8>, Option<u64>) {
        let mut bytes = Vec::new();
        let mut last = None;
        self.desktop.events.lock().unwrap().retain(|event| {
            let Event::Terminal { base64, end, .. } = event else { return true };
            bytes.extend(BASE64_STANDARD.decode(base64).unwrap());
            last = Some(*end);
            false
        });
        (bytes, last)
    }

    /// The process whose id a program has written to this file of the project.
    pub async fn process_in(&self, file: &str) -> Process {
        let read = async || {
            std::fs::read_to_string(self.machine.project.join(file)).ok()?.trim().parse().ok()
        };
        Process(until(file, read).await)
    }
}

pub struct Process(pub i32);

impl Process {
    pub fn is_alive(&self) -> bool {
        rustix::process::test_kill_process(rustix::process::Pid::from_raw(self.0).unwrap()).is_ok()
    }

    pub async fn wait_for_exit(&self) {
        until("a process's end", async || (!self.is_alive()).then_some(())).await;
    }
}
