//! The logical clock that puts the history's events in order.

use std::sync::atomic::AtomicI64;
use std::sync::atomic::Ordering::Relaxed;

use sightline_support::now;

/// Gives out ticks, which only ever rise. A tick tells the order of events, and never their age.
#[derive(Default)]
pub struct LogicalClock {
    last_tick: AtomicI64,
}

impl LogicalClock {
    /// Returns a number above every earlier one. Ticks never fall behind the wall clock's
    /// milliseconds, so that record ids stay unique even after the history has been deleted.
    pub fn tick(&self) -> i64 {
        self.last_tick.fetch_max(now(), Relaxed);
        self.last_tick.fetch_add(1, Relaxed) + 1
    }

    /// Makes every later tick higher than `tick`.
    pub fn advance_past(&self, tick: i64) {
        self.last_tick.fetch_max(tick, Relaxed);
    }
}
