//! Buffers a terminal's output on its way to the client, with flow control. The program is made to
//! wait while the client is behind, so that a flood neither fills memory nor freezes the client.

use std::collections::VecDeque;
use std::io::{ErrorKind, Read};
use std::sync::{Condvar, Mutex, PoisonError};
use std::time::Duration;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde::Serialize;
use sightline_support::locked;
use tokio::sync::Notify;
use ts_rs::TS;

/// How much output is kept for a client that reloads. This is more than can be unacknowledged.
const KEPT_BYTES: usize = 256 << 10;
/// The program waits while this much of its output is unacknowledged.
const MAX_UNACKNOWLEDGED_BYTES: u64 = 128 << 10;
const READ_BYTES: usize = 64 << 10;
/// A client that stays behind for this long stops holding up the program, and loses what it misses.
const ACKNOWLEDGE_TIMEOUT: Duration = Duration::from_secs(5);

/// A piece of a terminal's output.
#[derive(Debug, Clone, Serialize, TS)]
pub struct Scrollback {
    pub base64: String,
    /// How many bytes the terminal had printed by the end of this piece.
    pub end: u64,
}

#[derive(Default)]
pub(crate) struct OutputBuffer {
    state: Mutex<BufferState>,
    was_acknowledged: Condvar,
    changed: Notify,
}

/// The offsets here count bytes from the start of the terminal's output.
#[derive(Default)]
struct BufferState {
    kept: VecDeque<u8>,
    end: u64,
    sent: u64,
    /// How far the client has drawn, or `None` while no client is subscribed.
    acknowledged: Option<u64>,
    requests: TerminalRequests,
}

/// What the program has asked of its terminal through control sequences.
#[derive(Default)]
struct TerminalRequests {
    bracketed_paste: bool,
    bell: bool,
}

impl OutputBuffer {
    /// Reads `terminal` into the buffer, and blocks until the terminal has closed.
    pub fn fill(&self, mut terminal: impl Read) {
        let mut buffer = vec![0; READ_BYTES];
        let mut parser = vte::Parser::new();
        loop {
            let bytes = match terminal.read(&mut buffer) {
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                Ok(0) | Err(_) => return,
                Ok(length) => &buffer[..length],
            };
            let mut state = locked(&self.state);
            parser.advance(&mut state.requests, bytes);
            let surplus = (state.kept.len() + bytes.len()).saturating_sub(KEPT_BYTES);
            state.kept.drain(..surplus);
            state.kept.extend(bytes);
            state.end += bytes.len() as u64;
            self.changed.notify_one();

            let (mut state, wait) = self
                .was_acknowledged
                .wait_timeout_while(state, ACKNOWLEDGE_TIMEOUT, |state| state.is_client_behind())
                .unwrap_or_else(PoisonError::into_inner);
            if wait.timed_out() {
                state.acknowledged = None;
            }
        }
    }

    /// Waits until there may be something to send.
    pub async fn changed(&self) {
        self.changed.notified().await;
    }

    /// Returns all the output that is kept, for a client that follows the output from here on.
    pub fn subscribe(&self) -> Scrollback {
        let mut state = locked(&self.state);
        state.acknowledged = Some(state.end);
        self.was_acknowledged.notify_one();
        state.send_from(0)
    }

    pub fn acknowledge(&self, end: u64) {
        let mut state = locked(&self.state);
        state.acknowledged = Some(match state.acknowledged {
            Some(earlier) => earlier.max(end).min(state.end),
            // A client that has timed out goes on from the latest output.
            None => state.end,
        });
        self.was_acknowledged.notify_one();
        self.changed.notify_one();
    }

    pub fn take_unsent(&self) -> Option<Scrollback> {
        let mut state = locked(&self.state);
        let sent = state.sent;
        if state.acknowledged.is_none() || sent >= state.end {
            return None;
        }
        Some(state.send_from(sent))
    }

    pub fn take_bell(&self) -> bool {
        std::mem::take(&mut locked(&self.state).requests.bell)
    }

    pub fn wants_bracketed_paste(&self) -> bool {
        locked(&self.state).requests.bracketed_paste
    }
}

impl BufferState {
    fn is_client_behind(&self) -> bool {
        self.acknowledged.is_some_and(|offset| self.end - offset >= MAX_UNACKNOWLEDGED_BYTES)
    }

    /// Returns what is kept of the output from the offset `start`, and marks it as sent.
    fn send_from(&mut self, start: u64) -> Scrollback {
        let skipped = (self.kept.len() as u64).saturating_sub(self.end - start) as usize;
        let bytes: Vec<u8> = self.kept.range(skipped..).copied().collect();
        self.sent = self.end;
        Scrollback { base64: BASE64_STANDARD.encode(bytes), end: self.end }
    }
}

impl vte::Perform for TerminalRequests {
    fn execute(&mut self, byte: u8) {
        self.bell |= byte == b'\x07';
    }

    /// OSC 9 and OSC 777 ask for a notification, except that `9;4` is a progress bar.
    fn osc_dispatch(&mut self, params: &[&[u8]], _: bool) {
        self.bell |= matches!(params, [b"9", text, ..] if *text != b"4")
            || matches!(params, [b"777", b"notify", ..]);
    }

    /// The private mode 2004 switches bracketed paste on and off.
    fn csi_dispatch(&mut self, params: &vte::Params, prefix: &[u8], _: bool, action: char) {
        if prefix == b"?" && matches!(action, 'h' | 'l') && params.iter().any(|it| it == [2004]) {
            self.bracketed_paste = action == 'h';
        }
    }
}
