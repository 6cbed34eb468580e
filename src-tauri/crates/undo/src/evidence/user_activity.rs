//! When the user is known to have been at work in a project. A change at such a time isn't taken
//! for that of an agent's command. All times are milliseconds since 1970.

use std::collections::VecDeque;
use std::ops::Range;

use sightline_model::ChangeRecordId;
use sightline_support::now;

/// A command that is entered in a terminal is taken to write files for this long.
const TERMINAL_COMMAND_MILLISECONDS: i64 = 10_000;
/// A file system's clock lags the wall clock by up to this much.
const FILE_TIME_LAG_MILLISECONDS: i64 = 20;
const MAX_PERIODS: usize = 10_000;

#[derive(Default)]
pub struct UserActivity {
    /// The latest periods, the oldest first.
    periods: VecDeque<ActivePeriod>,
}

struct ActivePeriod {
    /// The one turn for which the period counts, or `None` if it counts for all.
    turn: Option<ChangeRecordId>,
    wall_time: Range<i64>,
}

impl UserActivity {
    /// Notes that the user has just pressed Enter in a terminal tab.
    pub fn note_terminal_enter(&mut self) {
        let now = now();
        self.add(None, now - FILE_TIME_LAG_MILLISECONDS..now + TERMINAL_COMMAND_MILLISECONDS);
    }

    /// Notes that an approval card of `turn` has waited from `since` until now. Some agents run
    /// what has been allowed only once every card is answered.
    pub fn note_approval_wait(&mut self, turn: ChangeRecordId, since: i64) {
        self.add(Some(turn), since..now() - FILE_TIME_LAG_MILLISECONDS);
    }

    pub fn periods_for(&self, turn: ChangeRecordId) -> Vec<Range<i64>> {
        self.periods
            .iter()
            .filter(|period| period.turn.is_none_or(|own| own == turn))
            .map(|period| period.wall_time.clone())
            .collect()
    }

    fn add(&mut self, turn: Option<ChangeRecordId>, wall_time: Range<i64>) {
        if self.periods.len() == MAX_PERIODS {
            self.periods.pop_front();
        }
        self.periods.push_back(ActivePeriod { turn, wall_time });
    }
}
