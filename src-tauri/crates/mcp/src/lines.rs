//! Reads and writes MCP's stdio framing, which is one JSON message a line.

use std::borrow::Cow;
use std::io;

use serde_json::Value;
use sightline_support::replace_lone_surrogates;
use tokio::io::{AsyncBufReadExt, AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt, BufReader};
use tokio::sync::mpsc;

/// The size of the largest message, from a server or from an agent. Over HTTP rmcp has the same limit.
pub const MAX_MESSAGE_BYTES: usize = 16 << 20;
const BUFFER_BYTES: usize = 64 << 10;

#[derive(Debug, PartialEq)]
pub enum JsonLine {
    Message(Value),
    /// A message in which bytes that aren't UTF-8 have been replaced.
    Repaired(Value),
    Junk,
    /// The start of a line that is over the limit. The rest of it is skipped.
    TooLong,
}

pub struct JsonLineReader<R> {
    reader: BufReader<R>,
    max_bytes: usize,
    is_skipping: bool,
}

impl<R: AsyncRead + Unpin> JsonLineReader<R> {
    pub fn new(reader: R, max_bytes: usize) -> Self {
        let reader = BufReader::with_capacity(BUFFER_BYTES, reader);
        Self { reader, max_bytes, is_skipping: false }
    }

    /// Returns the next line, or `None` at the end. Dropping the future loses part of a line.
    pub async fn next(&mut self) -> Option<JsonLine> {
        loop {
            let limit = if self.is_skipping { BUFFER_BYTES } else { self.max_bytes + 1 };
            let mut line = Vec::new();
            let mut limited = (&mut self.reader).take(limit as u64);
            if limited.read_until(b'\n', &mut line).await.ok()? == 0 {
                return None;
            }
            let is_whole = line.ends_with(b"\n");
            if self.is_skipping {
                self.is_skipping = !is_whole;
            } else if !is_whole && line.len() == limit {
                self.is_skipping = true;
                return Some(JsonLine::TooLong);
            } else if !line.trim_ascii().is_empty() {
                return Some(parse(&line));
            }
        }
    }
}

fn parse(line: &[u8]) -> JsonLine {
    let decoded = String::from_utf8_lossy(line);
    let text = decoded.trim_start_matches('\u{feff}');
    let parsed = serde_json::from_str(text)
        .or_else(|_| serde_json::from_str(&replace_lone_surrogates(text)));
    match parsed {
        Ok(message @ Value::Object(_)) if matches!(decoded, Cow::Owned(_)) => {
            JsonLine::Repaired(message)
        }
        Ok(message @ Value::Object(_)) => JsonLine::Message(message),
        _ => JsonLine::Junk,
    }
}

/// Writes each message as a line, until the channel closes or writing fails.
pub async fn write_lines(
    mut messages: mpsc::Receiver<Value>,
    writer: &mut (impl AsyncWrite + Unpin),
) -> io::Result<()> {
    while let Some(message) = messages.recv().await {
        let mut line = serde_json::to_vec(&message)?;
        line.push(b'\n');
        writer.write_all(&line).await?;
        writer.flush().await?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[tokio::test]
    async fn no_line_spoils_the_next() {
        let huge = vec![b'x'; 3 * BUFFER_BYTES];
        let input = [
            &b"\xef\xbb\xbf{\"a\":1}\r\n\nListening\n[1]\n{\"a\":\"\xff\"}\n{\"a\":\"\\ud83d\"}\n"
                [..],
            &huge,
            b"\n{\"a\":\"just at the limit\"}\n{\"a\":2}",
        ]
        .concat();
        let mut reader = JsonLineReader::new(&input[..], 25);
        for expected in [
            JsonLine::Message(json!({ "a": 1 })),
            JsonLine::Junk,
            JsonLine::Junk,
            JsonLine::Repaired(json!({ "a": "\u{fffd}" })),
            JsonLine::Message(json!({ "a": "\u{fffd}" })),
            JsonLine::TooLong,
            JsonLine::Message(json!({ "a": "just at the limit" })),
            JsonLine::Message(json!({ "a": 2 })),
        ] {
            assert_eq!(reader.next().await, Some(expected));
        }
        assert_eq!(reader.next().await, None);
    }
}
