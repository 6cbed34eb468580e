//! An agent's three pipes: protocol lines in and out, and the end of what it wrote to stderr.

use std::collections::VecDeque;
use std::io;
use std::sync::{Arc, Mutex};

use futures::{Sink, Stream, StreamExt, future};
use serde::Deserialize;
use serde::de::IgnoredAny;
use sightline_exec::strip_escapes;
use sightline_support::{locked, replace_lone_surrogates};
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio_util::codec::{AnyDelimiterCodec, AnyDelimiterCodecError, FramedRead};
use tokio_util::sync::CancellationToken;

use crate::wire::log::{AgentLog, LogSource};

/// A replayed conversation with images can put tens of megabytes on one line.
pub(crate) const MAX_LINE_MEBIBYTES: usize = 64;
const TAIL_BYTES: usize = 4096;
/// The size of one read. It is as much as a pipe holds, so that a read seldom ends in the middle of a line, or of a secret.
const READ_BYTES: usize = 64 << 10;

/// Streams the lines of `stdout` that are JSON-RPC. The others may hold a prompt or a key, so they go
/// only to the log in memory. A line past the limit ends the stream, and cancels `overflow`.
pub(crate) fn incoming(
    stdout: impl AsyncRead + Send,
    overflow: CancellationToken,
    log: AgentLog,
) -> impl Stream<Item = io::Result<String>> + Send {
    let lines =
        AnyDelimiterCodec::new_with_max_length(vec![b'\n'], vec![], MAX_LINE_MEBIBYTES << 20);
    FramedRead::new(stdout, lines)
        .scan((), move |(), line| {
            if matches!(line, Err(AnyDelimiterCodecError::MaxChunkLengthExceeded)) {
                overflow.cancel();
            }
            future::ready(line.ok())
        })
        .filter_map(move |line| future::ready(protocol_line(&line, &log).map(Ok)))
}

fn protocol_line(bytes: &[u8], log: &AgentLog) -> Option<String> {
    #[derive(Deserialize)]
    struct Message {
        #[serde(rename = "jsonrpc")]
        _version: IgnoredAny,
    }

    let (line, _) = encoding_rs::UTF_8.decode_with_bom_removal(bytes);
    let line = line.trim();
    if line.starts_with('{') && serde_json::from_str::<Message>(line).is_ok() {
        log.add(LogSource::Received, line);
        return Some(replace_lone_surrogates(line));
    }
    if !line.is_empty() {
        log.add(LogSource::Stderr, line);
    }
    None
}

/// Writes lines to `stdin`. A write fails only when the agent has gone, and is then ignored: the end
/// of stdout reports that, after the last of what the agent said.
pub(crate) fn outgoing(
    stdin: impl AsyncWrite + Unpin + Send,
    log: AgentLog,
) -> impl Sink<String, Error = io::Error> + Send {
    futures::sink::unfold(stdin, move |mut stdin, line: String| {
        log.add(LogSource::Sent, &line);
        async move {
            let _ = stdin.write_all((line + "\n").as_bytes()).await;
            let _ = stdin.flush().await;
            Ok(stdin)
        }
    })
}

/// The last few kilobytes of stderr.
#[derive(Clone, Default)]
pub(crate) struct StderrTail(Arc<Mutex<VecDeque<u8>>>);

impl StderrTail {
    /// Reads `stderr` to its end. An agent blocks when nobody reads its stderr, so this must run for
    /// the agent's whole life.
    pub async fn drain(self, mut stderr: impl AsyncRead + Unpin, log: AgentLog) {
        let mut buffer = vec![0; READ_BYTES];
        while let Ok(length @ 1..) = stderr.read(&mut buffer).await {
            let text = strip_escapes(&String::from_utf8_lossy(&buffer[..length]));
            for line in text.lines().filter(|line| !line.is_empty()) {
                log.add(LogSource::Stderr, line);
            }
            let mut tail = locked(&self.0);
            tail.extend(&buffer[..length]);
            let excess = tail.len().saturating_sub(2 * TAIL_BYTES);
            tail.drain(..excess);
        }
    }

    /// The end of stderr as plain text, with its secrets masked.
    pub fn text(&self) -> String {
        let mut tail = locked(&self.0);
        let text = strip_escapes(&String::from_utf8_lossy(tail.make_contiguous()));
        sightline_mask::tail(&sightline_mask::mask(&text), TAIL_BYTES).trim().to_owned()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(sightline_test_support::seeded())]

        #[test]
        fn half_a_character_becomes_the_replacement_character(
            units in prop::collection::vec(prop::sample::select(&[0xD83D, 0xDE00, 0x5C, 0x75u16]), 0..8),
        ) {
            // The escaped backslash in front is not the start of an escape.
            let escapes: String = units.iter().map(|unit| format!("\\u{unit:04x}")).collect();
            let read: String = serde_json::from_str(&replace_lone_surrogates(&format!(r#""\\ud83d{escapes}""#))).unwrap();
            prop_assert_eq!(read, format!("\\ud83d{}", String::from_utf16_lossy(&units)));
        }

        #[test]
        fn messages_survive_noise_and_any_split_of_the_bytes(
            lines in prop::collection::vec(("[a设😀 ]{0,6}", any::<Vec<u8>>(), "\r?\n"), 0..5),
            read_size in 1..9usize,
        ) {
            let mut bytes = Vec::new();
            let mut expected = Vec::new();
            for (text, noise, line_end) in lines {
                let message = format!(r#"{{"jsonrpc":"2.0","method":"{text}"}}"#);
                bytes.extend(noise);
                bytes.extend(format!("\n{{\"level\":1}}\n[1]\n{message}{line_end}").bytes());
                expected.push(message);
            }
            let (mut agent, stdout) = tokio::io::duplex(read_size);
            let write = async move { agent.write_all(&bytes).await };
            let read = incoming(stdout, CancellationToken::new(), AgentLog::default()).map(Result::unwrap).collect::<Vec<_>>();
            let (_, read) = futures::executor::block_on(future::join(write, read));
            prop_assert_eq!(read, expected);
        }
    }
}
