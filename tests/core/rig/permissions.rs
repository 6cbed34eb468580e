//! Helpers that make the agent request permission, and that read the verdicts.

use serde_json::{Value, json};
use sightline_model::{Activity, Entry, Result, Verdict};

use super::{Chat, until};

/// A tool call that runs a shell command.
pub fn run(command: &str) -> Value {
    json!({ "title": command, "kind": "execute", "rawInput": { "command": command } })
}

/// A tool call on a path. `kind` is one of ACP's tool kinds.
pub fn touch(kind: &str, path: &str) -> Value {
    json!({ "title": path, "kind": kind, "locations": [{ "path": path }] })
}

/// Script steps that ask for each call in turn, and complete it if it is allowed.
pub fn steps(calls: &[Value]) -> Value {
    let step = |(number, call): (usize, &Value)| {
        let mut call = call.clone();
        let id = number.to_string();
        call["toolCallId"] = id.as_str().into();
        let done = json!({ "update": { "sessionUpdate": "tool_call_update", "toolCallId": id, "status": "completed" } });
        json!({ "ask": { "call": call, "allowed": [done] } })
    };
    calls.iter().enumerate().map(step).collect()
}

impl Chat {
    /// Writes the project's rules file.
    pub fn write_rules(&self, text: &str) {
        self.machine.write(self.machine.project.join(".sightline/project.toml"), text);
    }

    /// Starts a turn with these requests, and returns the position of the first card if one comes.
    pub async fn request(&self, calls: &[Value]) -> Option<u32> {
        self.machine.script(json!({ "turns": [{ "steps": steps(calls) }] }));
        self.send("go").await;
        self.next_card().await
    }

    /// Waits for a card and returns its position, or `None` once the turn has ended.
    pub async fn next_card(&self) -> Option<u32> {
        until("a card or the turn's end", async || {
            let view = self.view().await;
            let asks = |entry: &Entry| json!(entry)["call"]["state"] == "asking";
            let card =
                view.page.entries.iter().position(asks).map(|it| view.page.start + it as u32);
            (card.is_some() || view.state.activity == Activity::Idle).then_some(card)
        })
        .await
    }

    /// Returns whether the call gets a card, and denies that card.
    pub async fn asks_about(&self, call: Value) -> bool {
        let Some(position) = self.request(&[call]).await else { return false };
        self.deny(position).await.unwrap();
        self.wait_until_settled().await;
        true
    }

    pub async fn verdict(&self, position: u32) -> Verdict {
        *self.tool_call(position as usize).await.verdict.unwrap()
    }

    pub async fn last_verdict(&self) -> Value {
        json!(self.view().await.page.entries.last())["call"]["verdict"].take()
    }

    /// Answers a card with "Always allow" for `pattern`.
    pub async fn always_allow(
        &self,
        position: u32,
        pattern: &str,
        whole_project: bool,
    ) -> Result<()> {
        self.decide(
            position,
            json!({ "type": "always", "patterns": [pattern], "whole_project": whole_project }),
        )
        .await
    }

    pub async fn choose_environment(&self, id: &str) {
        self.core.set_environment(self.id.clone(), Some(id.into())).await.unwrap();
    }
}
