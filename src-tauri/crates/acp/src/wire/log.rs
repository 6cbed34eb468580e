//! The latest lines that went between a thread and its agent. The log is kept in memory only, and its
//! secrets are masked when it is read, so that a log which nobody opens costs next to nothing.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use serde::Serialize;
use serde_json::Value;
use sightline_mask::{MASK, Span, find_secrets, head, mask, mask_spans};
use sightline_support::{locked, now};
use ts_rs::TS;

const KEPT_BYTES: usize = 512 << 10;
const MAX_LINE_BYTES: usize = 4 << 10;
/// The bytes that a line takes up besides its text.
const LINE_OVERHEAD: usize = 64;
/// How many lines before the first requested one are searched too, because a secret may begin there.
const EARLIER_LINES: u32 = 100;
/// The places at which a message holds a chunk of a longer text.
const CHUNK_POINTERS: [&str; 2] =
    ["/params/update/content/text", "/params/update/_meta/terminal_output_delta/data"];

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum LogSource {
    Sent,
    Received,
    /// The agent's stderr, and whatever it printed on stdout that isn't ACP.
    Stderr,
}

#[derive(Debug, Clone, Serialize, TS)]
pub struct LogLine {
    /// The line's position in the log, counted from 1.
    pub number: u32,
    /// The time of the line, in milliseconds since 1970.
    pub at: i64,
    pub source: LogSource,
    pub text: String,
}

/// A handle on one log. Its clones share the lines.
#[derive(Clone, Default)]
pub struct AgentLog(Arc<Mutex<LogBuffer>>);

#[derive(Default)]
struct LogBuffer {
    kept: VecDeque<LogLine>,
    bytes: usize,
    /// The secrets to mask, each as a JSON string with its quotes.
    redacted: Vec<String>,
}

impl AgentLog {
    /// Masks `secret` in every later line that has it as a JSON string, however short the secret is.
    pub fn redact(&self, secret: &str) {
        let quoted = Value::from(secret).to_string();
        let mut lines = locked(&self.0);
        if !secret.is_empty() && !lines.redacted.contains(&quoted) {
            lines.redacted.push(quoted);
        }
    }

    pub(crate) fn add(&self, source: LogSource, line: &str) {
        let mut lines = locked(&self.0);
        let mut line = std::borrow::Cow::from(line);
        for secret in &lines.redacted {
            if line.contains(secret) {
                line = line.replace(secret, &format!("\"{MASK}\"")).into();
            }
        }
        let start = head(&line, MAX_LINE_BYTES);
        let text = format!("{start}{}", if start.len() < line.len() { "…" } else { "" });

        lines.bytes += text.len() + LINE_OVERHEAD;
        let number = lines.kept.back().map_or(1, |last| last.number + 1);
        lines.kept.push_back(LogLine { number, at: now(), source, text });
        while lines.bytes > KEPT_BYTES
            && let Some(oldest) = lines.kept.pop_front()
        {
            lines.bytes -= oldest.text.len() + LINE_OVERHEAD;
        }
    }

    /// Returns the lines that follow the line `number`, with their secrets masked.
    pub fn lines_after(&self, number: u32) -> Vec<LogLine> {
        let mut lines: Vec<_> = {
            let kept = &locked(&self.0).kept;
            if kept.back().is_none_or(|last| last.number <= number) {
                return Vec::new();
            }
            let first = number.saturating_sub(EARLIER_LINES);
            kept.iter().filter(|line| line.number > first).cloned().collect()
        };
        for pointer in CHUNK_POINTERS {
            mask_streamed(&mut lines, pointer);
        }
        let printed = lines.iter_mut().filter(|line| line.source == LogSource::Stderr);
        mask_together(printed.map(|line| &mut line.text).collect(), "\n");
        lines.retain(|line| line.number > number);
        for line in &mut lines {
            line.text = mask(&line.text).into_owned();
        }
        lines
    }
}

/// Masks the secrets of the text that the messages bring in pieces, each at `pointer`.
fn mask_streamed(lines: &mut [LogLine], pointer: &str) {
    let mut messages = Vec::new();
    let mut pieces = Vec::new();
    for line in lines.iter_mut().filter(|line| line.source == LogSource::Received) {
        let message: Value = serde_json::from_str(&line.text).unwrap_or_default();
        if let Some(piece) = message.pointer(pointer).and_then(Value::as_str) {
            pieces.push(piece.to_owned());
            messages.push((line, message));
        }
    }
    mask_together(pieces.iter_mut().collect(), "");
    for ((line, mut message), piece) in messages.into_iter().zip(pieces) {
        if let Some(place) = message.pointer_mut(pointer).filter(|place| **place != piece) {
            *place = piece.into();
            line.text = message.to_string();
        }
    }
}

/// Masks in each piece what belongs to a secret once they are all joined by `separator`.
fn mask_together(pieces: Vec<&mut String>, separator: &str) {
    let whole: String = pieces.iter().flat_map(|piece| [piece.as_str(), separator]).collect();
    let secrets = find_secrets(&whole);
    let mut start = 0;
    for piece in pieces {
        let end = start + piece.len();
        let within = |secret: &Span| secret.start.max(start) - start..secret.end.min(end) - start;
        let touching = secrets.iter().filter(|secret| secret.start < end && start < secret.end);
        *piece = mask_spans(piece, &touching.map(within).collect::<Vec<_>>()).into_owned();
        start = end + separator.len();
    }
}
