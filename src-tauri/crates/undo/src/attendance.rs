//! When the user is known to have been at work in a project while a turn ran. A change at such a
//! time isn't taken for that of a command. Times are milliseconds since 1970.

use std::collections::VecDeque;
use std::ops::Range;
use std::path::Path;

use sightline_model::RecordId;
use sightline_support::{locked, now};

use crate::history::History;

/// What is entered in a terminal is taken to write for this long.
const AFTER_ENTER: i64 = 10_000;
/// A file system's clock lags the machine's by up to this much.
const LAG: i64 = 20;
const MOST_KEPT: usize = 10_000;

/// The times of one project, the oldest first. A card's time counts only for its own turn.
#[derive(Default)]
pub(crate) struct Attendance(VecDeque<(Option<RecordId>, Range<i64>)>);

impl Attendance {
    fn add(&mut self, turn: Option<RecordId>, times: Range<i64>) {
        if self.0.len() == MOST_KEPT {
            self.0.pop_front();
        }
        self.0.push_back((turn, times));
    }
}

impl History {
    /// The user has pressed Enter in a terminal tab of the project.
    pub fn note_enter(&self, root: &Path) {
        if let Some(watch) = locked(&self.watches).get(root) {
            let now = now();
            locked(&watch.attendance).add(None, now - LAG..now + AFTER_ENTER);
        }
    }

    /// A card of the turn has waited from `since` until now. Some agents run what has been allowed
    /// only once every card is answered.
    pub(crate) fn note_wait(&self, root: &Path, turn: RecordId, since: i64) {
        locked(&self.watch(root).attendance).add(Some(turn), since..now() - LAG);
    }

    pub(crate) fn attended(&self, root: &Path, turn: RecordId) -> Vec<Range<i64>> {
        let watch = self.watch(root);
        let all = locked(&watch.attendance);
        let own = all.0.iter().filter(|(owner, _)| owner.is_none_or(|it| it == turn));
        own.map(|(_, times)| times.clone()).collect()
    }
}
