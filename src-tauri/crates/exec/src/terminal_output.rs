//! What a terminal has printed, on its way to the window. The program waits while the window is
//! behind, so a flood takes neither memory nor the window's attention.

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

/// For a window that reloads. More than can be unread at once.
const KEPT_BYTES: usize = 256 << 10;
const UNREAD_BYTES: u64 = 128 << 10;
const READ_BYTES: usize = 64 << 10;
/// A window that reads nothing for this long must not stop the program. It loses what it misses.
const TIME_TO_READ: Duration = Duration::from_secs(5);

#[derive(Debug, Clone, Serialize, TS)]
pub struct Scrollback {
    pub base64: String,
    /// How many bytes the terminal had printed by its end.
    pub end: u64,
}

#[derive(Default)]
pub(crate) struct Output {
    state: Mutex<State>,
    was_read: Condvar,
    pub grew: Notify,
}

#[derive(Default)]
struct State {
    kept: VecDeque<u8>,
    end: u64,
    sent: u64,
    /// How far the window has got, while one is following.
    read: Option<u64>,
    signs: Signs,
}

/// What the program has asked of its terminal.
#[derive(Default)]
struct Signs {
    bracketed_paste: bool,
    rang: bool,
}

impl Output {
    /// Blocks until the terminal has closed.
    pub fn fill(&self, mut terminal: impl Read) {
        let (mut buffer, mut parser) = (vec![0; READ_BYTES], vte::Parser::new());
        loop {
            let bytes = match terminal.read(&mut buffer) {
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                Ok(0) | Err(_) => return,
                Ok(length) => &buffer[..length],
            };
            let mut state = locked(&self.state);
            parser.advance(&mut state.signs, bytes);
            let surplus = (state.kept.len() + bytes.len()).saturating_sub(KEPT_BYTES);
            state.kept.drain(..surplus);
            state.kept.extend(bytes);
            state.end += bytes.len() as u64;
            self.grew.notify_one();

            let behind = |it: &mut State| it.read.is_some_and(|read| it.end - read >= UNREAD_BYTES);
            let waited = self.was_read.wait_timeout_while(state, TIME_TO_READ, behind);
            let (mut state, wait) = waited.unwrap_or_else(PoisonError::into_inner);
            state.read.take_if(|_| wait.timed_out());
        }
    }

    /// All that is kept, for a window that follows from here on.
    pub fn follow(&self) -> Scrollback {
        let mut state = locked(&self.state);
        state.read = Some(state.end);
        self.was_read.notify_one();
        state.since(0)
    }

    pub fn confirm(&self, end: u64) {
        let mut state = locked(&self.state);
        // A window that was given up on goes on from the latest.
        state.read = Some(state.read.map_or(state.end, |read| read.max(end).min(state.end)));
        self.was_read.notify_one();
        self.grew.notify_one();
    }

    pub fn take_unsent(&self) -> Option<Scrollback> {
        let mut state = locked(&self.state);
        let sent = state.sent;
        (state.read.is_some() && sent < state.end).then(|| state.since(sent))
    }

    pub fn take_bell(&self) -> bool {
        std::mem::take(&mut locked(&self.state).signs.rang)
    }

    pub fn wants_bracketed_paste(&self) -> bool {
        locked(&self.state).signs.bracketed_paste
    }
}

impl State {
    fn since(&mut self, start: u64) -> Scrollback {
        let skipped = (self.kept.len() as u64).saturating_sub(self.end - start) as usize;
        let bytes: Vec<u8> = self.kept.range(skipped..).copied().collect();
        self.sent = self.end;
        Scrollback { base64: BASE64_STANDARD.encode(bytes), end: self.end }
    }
}

impl vte::Perform for Signs {
    fn execute(&mut self, byte: u8) {
        self.rang |= byte == b'\x07';
    }

    /// The two usual requests for a notification. `9;4` is a progress bar.
    fn osc_dispatch(&mut self, params: &[&[u8]], _: bool) {
        self.rang |= matches!(params, [b"9", text, ..] if *text != b"4")
            || matches!(params, [b"777", b"notify", ..]);
    }

    fn csi_dispatch(&mut self, params: &vte::Params, marks: &[u8], _: bool, action: char) {
        if marks == b"?" && matches!(action, 'h' | 'l') && params.iter().any(|it| it == [2004]) {
            self.bracketed_paste = action == 'h';
        }
    }
}
