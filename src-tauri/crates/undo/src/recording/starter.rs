//! Starts the recording of a new turn, or of one that a crash interrupted.

use std::path::Path;
use std::sync::{Arc, Mutex};

use sightline_model::{ChangeRecordId, Error, ThreadId};
use sightline_support::locked;

use crate::authorship::turn::UnobservedPeriod;
use crate::clock::LogicalClock;
use crate::evidence::open_actions::OpenActions;
use crate::evidence::watches::Watches;
use crate::recording::handle::Recording;
use crate::recording::recorder::{RecordedTurn, TurnRecorder};
use crate::recording::task::{RecordingStart, RecordingTask};
use crate::storage::records::HistoryRecord;

pub struct RecordingStarter {
    recorder: Arc<TurnRecorder>,
    clock: Arc<LogicalClock>,
    watches: Arc<Watches>,
    actions: Arc<OpenActions>,
    /// The turns that were running when the app was killed, until their threads take them.
    interrupted: Mutex<Vec<InterruptedTurn>>,
}

struct InterruptedTurn {
    record: HistoryRecord,
    /// The tick at which the app started again.
    restart_tick: i64,
}

impl RecordingStarter {
    pub fn new(
        recorder: TurnRecorder,
        clock: &Arc<LogicalClock>,
        watches: &Arc<Watches>,
        actions: &Arc<OpenActions>,
    ) -> Self {
        Self {
            recorder: Arc::new(recorder),
            clock: clock.clone(),
            watches: watches.clone(),
            actions: actions.clone(),
            interrupted: Mutex::default(),
        }
    }

    pub fn begin_turn(
        &self,
        thread: ThreadId,
        position: u32,
        root: &Path,
        is_prompted: bool,
    ) -> Recording {
        let turn = RecordedTurn {
            id: ChangeRecordId(self.clock.tick()),
            root: root.to_owned(),
            thread: Some(thread),
            position: Some(position),
        };
        self.start(turn, RecordingStart::New { is_prompted })
    }

    /// Keeps the turns that were found open at the app's start, for `take_interrupted`.
    pub fn set_interrupted(&self, turns: Vec<HistoryRecord>) {
        let restart_tick = self.clock.tick();
        let turns = turns.into_iter().map(|record| InterruptedTurn { record, restart_tick });
        *locked(&self.interrupted) = turns.collect();
    }

    /// Takes the latest interrupted turn of `thread`, or with `None` of any thread.
    pub fn take_interrupted(&self, thread: Option<&ThreadId>) -> Option<Recording> {
        let mut interrupted = locked(&self.interrupted);
        let index = interrupted
            .iter()
            .rposition(|turn| thread.is_none() || turn.record.thread.as_ref() == thread)?;
        let InterruptedTurn { record, restart_tick } = interrupted.remove(index);
        let baseline = match record.baseline {
            Some(_) => Ok(UnobservedPeriod::BeforeRestart(restart_tick)),
            None => Err(Error::Cancelled),
        };
        let turn = RecordedTurn { id: record.id, root: record.root, thread: None, position: None };
        Some(self.start(turn, RecordingStart::Interrupted { baseline }))
    }

    fn start(&self, turn: RecordedTurn, start: RecordingStart) -> Recording {
        let has_begun = matches!(start, RecordingStart::Interrupted { baseline: Ok(_) });
        let turn = Arc::new(turn);
        let channels = RecordingTask::spawn(&self.recorder, &turn, start);
        Recording::new(turn, &self.clock, &self.watches, &self.actions, channels, has_begun)
    }
}
