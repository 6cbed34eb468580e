//! The scripted agent's client for the MCP servers of its session. A server starts on first use.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value, json};

#[derive(Default)]
pub struct McpClient {
    /// The `mcpServers` of the session.
    listed: Value,
    running: HashMap<String, Server>,
}

struct Server {
    child: Child,
    output: BufReader<ChildStdout>,
    last_id: u32,
    /// The tools' names as they were first listed. This agent ignores `list_changed`.
    tools: Vec<String>,
}

impl McpClient {
    pub fn set_servers(&mut self, listed: &Value) {
        self.listed = listed.clone();
    }

    pub fn tools(&mut self, server: &str) -> String {
        self.server(server).tools.join(" ")
    }

    pub fn begin_call(&mut self, server: &str, params: &Value) {
        self.server(server).send("tools/call", params);
    }

    /// Waits for the next call to end, and returns the first text of its result or its error.
    pub fn next_result(&mut self, server: &str) -> String {
        let reply = self.server(server).next_reply();
        let text = reply.pointer("/result/content/0/text").or(reply.pointer("/error/message"));
        text.and_then(Value::as_str).unwrap_or_default().to_owned()
    }

    pub fn kill(&mut self, server: &str) {
        let mut child = self.running.remove(server).expect("a running server").child;
        child.kill().and_then(|()| child.wait()).expect("a child to end");
    }

    fn server(&mut self, name: &str) -> &mut Server {
        let mut listed = self.listed.as_array().into_iter().flatten();
        let entry = listed.find(|entry| entry["name"] == name).expect("a server of the session");
        self.running.entry(name.to_owned()).or_insert_with(|| Server::start(entry))
    }
}

impl Server {
    fn start(entry: &Value) -> Self {
        let args = entry["args"].as_array().into_iter().flatten().filter_map(Value::as_str);
        let mut command = Command::new(entry["command"].as_str().expect("a command"));
        command.args(args).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.spawn().expect("a server that starts");
        let output = BufReader::new(child.stdout.take().expect("a pipe"));
        let mut server = Self { child, output, last_id: 0, tools: Vec::new() };

        let client = json!({ "name": "scripted", "version": "1" });
        let hello =
            json!({ "protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client });
        server.send("initialize", &hello);
        server.next_reply();
        server.write(json!({ "method": "notifications/initialized" }));
        server.send("tools/list", &json!({}));
        let reply = server.next_reply();
        let tools = reply["result"]["tools"].as_array().into_iter().flatten();
        server.tools = tools.filter_map(|tool| tool["name"].as_str()).map(str::to_owned).collect();
        server
    }

    fn send(&mut self, method: &str, params: &Value) {
        self.last_id += 1;
        self.write(json!({ "id": self.last_id, "method": method, "params": params }));
    }

    fn write(&mut self, mut message: Value) {
        message["jsonrpc"] = "2.0".into();
        let input = self.child.stdin.as_mut().expect("a pipe");
        // A server that has gone shows in the missing reply.
        let _ = input.write_all(format!("{message}\n").as_bytes());
    }

    fn next_reply(&mut self) -> Value {
        let lines = (&mut self.output).lines().map_while(Result::ok);
        let mut messages = lines.map(|line| serde_json::from_str::<Value>(&line).expect("JSON"));
        messages.find(|message| message["method"].is_null()).unwrap_or_default()
    }
}
