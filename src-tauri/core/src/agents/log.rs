//! The latest of what went between a thread and its agent. It is kept in memory only.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use serde::Serialize;
use ts_rs::TS;

use crate::{locked, store};

const KEPT_BYTES: usize = 512 << 10;
const LINE_BYTES: usize = 4 << 10;
/// What a line costs besides its text.
const LINE_OVERHEAD: usize = 64;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum LogSource {
    Sent,
    Received,
    /// Also what it printed on stdout that isn't ACP.
    Stderr,
}

#[derive(Debug, Clone, Serialize, TS)]
pub struct LogLine {
    /// Counts from 1.
    pub number: u32,
    /// Milliseconds since 1970.
    pub at: i64,
    pub source: LogSource,
    pub text: String,
}

#[derive(Clone, Default)]
pub struct Log(Arc<Mutex<Lines>>);

#[derive(Default)]
struct Lines {
    kept: VecDeque<LogLine>,
    bytes: usize,
    secrets: Vec<String>,
}

impl Log {
    /// From here on the value is left out wherever it stands as a JSON string.
    pub(crate) fn withhold(&self, secret: &str) {
        let (mut lines, secret) = (locked(&self.0), serde_json::Value::from(secret).to_string());
        if secret.len() > 2 && !lines.secrets.contains(&secret) {
            lines.secrets.push(secret);
        }
    }

    pub(super) fn add(&self, source: LogSource, line: &str) {
        let mut lines = locked(&self.0);
        let mut line = std::borrow::Cow::from(line);
        for secret in &lines.secrets {
            if line.contains(secret) {
                line = line.replace(secret, "\"…\"").into();
            }
        }
        let end = line.floor_char_boundary(LINE_BYTES);
        let text = format!("{}{}", &line[..end], if end < line.len() { "…" } else { "" });

        lines.bytes += text.len() + LINE_OVERHEAD;
        let number = lines.kept.back().map_or(1, |last| last.number + 1);
        lines.kept.push_back(LogLine { number, at: store::now(), source, text });
        while lines.bytes > KEPT_BYTES
            && let Some(oldest) = lines.kept.pop_front()
        {
            lines.bytes -= oldest.text.len() + LINE_OVERHEAD;
        }
    }

    pub fn after(&self, number: u32) -> Vec<LogLine> {
        locked(&self.0).kept.iter().filter(|line| line.number > number).cloned().collect()
    }
}
