//! Records one turn. Its disk work is done in order by a task of its own, so that the chat stays
//! responsive while a snapshot is taken.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use sightline_diff::{Id, MAX_FILE_MEBIBYTES};
use sightline_model::{ChangeList, Error, OsPath, RecordId, Result, ThreadId, TurnChanges};
use sightline_risk::{Access, Place, Policy, Request, Tier, rate};
use sightline_support::{blocking, locked, now};
use tokio::sync::{mpsc, oneshot};
use tokio::time::{sleep, timeout};

use crate::coverage::Room;
use crate::evidence::{ActKind, Replacement};
use crate::history::{ActKey, History};
use crate::observing::Snapshot;
use crate::records::{self, RecordKind};
use crate::weighing::Unwatched;

/// After this long the chat says that it waits for the first snapshot.
const SLOW_AFTER: Duration = Duration::from_secs(2);
/// Past it the chat goes on, and the list is finished in the background.
const TIME_TO_WEIGH: Duration = Duration::from_secs(10);
/// A command that isn't asked about can be under way for this long before its report is read.
const REPORT_DELAY_MILLISECONDS: i64 = 250;
/// A file system's clock is coarser than the machine's, and may round up.
const ROUNDING_MILLISECONDS: i64 = 2;
/// Between the looks at a project whose agent doesn't ask. They take at most a fiftieth of the time.
const SHORTEST_PAUSE: Duration = Duration::from_secs(1);
const PAUSE_PER_SCAN: u32 = 50;
const FILES_IN_TRANSCRIPT: usize = 8;

/// What a tool call may do to the project.
#[derive(Debug, Clone)]
pub enum Work {
    /// Anything. With its command line, one that only reads can be ruled out.
    Command(Option<String>),
    Edit(Vec<PathBuf>),
}

/// An agent's own account of what it did to one file.
pub struct Reported {
    pub place: PathBuf,
    pub old: Option<String>,
    pub new: String,
}

/// From a recording's task to its thread.
pub enum Progress {
    /// The first snapshot is taking long.
    Slow,
    /// The first snapshot exists, or has failed.
    Begun,
    /// What the call may change has been copied. Unless that `is_complete`, some of it could not be.
    Cleared { call: String, is_complete: bool },
    /// The files have been looked at after a call.
    Looked,
}

pub struct Recording {
    history: Arc<History>,
    id: RecordId,
    root: PathBuf,
    jobs: mpsc::UnboundedSender<Job>,
    progress: mpsc::UnboundedReceiver<Progress>,
    /// The calls that are under way, each with whether the agent had waited for permission.
    calls: HashMap<String, (ActKey, Work, bool)>,
    has_begun: bool,
    has_worked: bool,
    /// Since when a card has been waiting, by the machine's clock.
    card_since: Option<i64>,
}

enum Job {
    Clear {
        call: String,
        work: Work,
    },
    /// Takes a snapshot when there is nothing else to do.
    Glance,
    KeepWatch,
    Finish {
        act: ActKey,
        work: Work,
        asked: bool,
        reported: Vec<Reported>,
    },
    End {
        weighs: bool,
        reply: oneshot::Sender<Result<Option<ChangeList>>>,
    },
}

/// The state of a recording's task.
#[derive(Clone)]
struct Recorder {
    id: RecordId,
    root: PathBuf,
    /// The turn's thread, and its position in the transcript.
    place: (Option<ThreadId>, Option<u32>),
    /// Why there is no first snapshot, while there is none.
    first: Result<Unwatched>,
}

impl History {
    /// Unless the turn `is_prompted`, the agent is at work already.
    pub fn begin(
        self: &Arc<Self>,
        thread: ThreadId,
        position: u32,
        root: &Path,
        is_prompted: bool,
    ) -> Recording {
        let (id, place) = (RecordId(self.tick()), (Some(thread), Some(position)));
        let recorder = Recorder { id, root: root.to_owned(), place, first: Err(Error::Cancelled) };
        self.start(recorder, Some(is_prompted))
    }

    /// The turn that the thread, or with none any thread, was in when the app was killed.
    pub fn take_left_open(self: &Arc<Self>, thread: Option<&ThreadId>) -> Option<Recording> {
        let mut open = locked(&self.left_open);
        let index =
            open.iter().rposition(|it| thread.is_none() || it.0.thread.as_ref() == thread)?;
        let (record, restart) = open.remove(index);
        let first = record.before.map(|_| Unwatched::From(restart)).ok_or(Error::Cancelled);
        let recorder =
            Recorder { id: record.summary.id, root: record.root, place: (None, None), first };
        Some(self.start(recorder, None))
    }

    fn start(self: &Arc<Self>, recorder: Recorder, begins: Option<bool>) -> Recording {
        let (jobs, queue) = mpsc::unbounded_channel();
        let (reporter, progress) = mpsc::unbounded_channel();
        let recording = Recording {
            history: self.clone(),
            id: recorder.id,
            root: recorder.root.clone(),
            jobs,
            progress,
            calls: HashMap::new(),
            has_begun: begins.is_none() && recorder.first.is_ok(),
            has_worked: false,
            card_since: None,
        };
        tokio::spawn(recorder.run(self.clone(), begins, queue, reporter));
        recording
    }
}

impl Recording {
    pub async fn progress(&mut self) -> Option<Progress> {
        let progress = self.progress.recv().await;
        self.has_begun |= matches!(progress, Some(Progress::Begun));
        progress
    }

    pub fn has_begun(&self) -> bool {
        self.has_begun
    }

    /// Copies what a call may change. `Progress::Cleared` tells when the call can be allowed.
    pub fn clear(&mut self, call: &str, work: Work) {
        let _ = self.jobs.send(Job::Clear { call: call.to_owned(), work });
    }

    /// The call has been allowed, and runs from now on.
    pub fn start(&mut self, call: &str, work: Work) {
        self.open(call, work, None);
    }

    /// A call that nobody was asked about has been running since that time, by the machine's clock.
    pub fn notice(&mut self, call: &str, work: Work, since: i64) {
        if !self.calls.contains_key(call) {
            self.open(call, work, Some(since));
        }
    }

    /// Sets apart what has changed so far from what a call that won't be asked about is going to.
    pub fn glance(&mut self) {
        let _ = self.jobs.send(Job::Glance);
    }

    /// From now on the project is looked at every so often. The agent doesn't say beforehand when it
    /// is going to write, so nothing else sets its commands apart from a save just before them.
    pub fn keep_watch(&mut self) {
        let _ = self.jobs.send(Job::KeepWatch);
    }

    pub fn set_card_waits(&mut self, waits: bool) {
        if waits {
            self.card_since.get_or_insert_with(now);
        } else if let Some(since) = self.card_since.take() {
            self.history.note_wait(&self.root, self.id, since);
        }
    }

    /// The call has changed nothing: it has failed, or it waits for permission after all.
    pub fn withdraw(&mut self, call: &str) {
        if let Some((act, ..)) = self.calls.remove(call) {
            self.history.drop_act(act);
        }
    }

    /// Says whether a `Progress::Looked` will follow. Until then the agent's next call can't be
    /// told from this one.
    pub fn finish(
        &mut self,
        call: &str,
        as_reported: Option<Work>,
        reported: Vec<Reported>,
    ) -> bool {
        let Some((act, mut work, asked)) = self.calls.remove(call) else { return false };
        // A call's first report may have named neither its files nor its command.
        match (&mut work, as_reported) {
            (Work::Edit(places), Some(Work::Edit(more))) => places.extend(more),
            (Work::Command(line), Some(Work::Command(latest))) => *line = latest,
            _ => {}
        }
        self.history.end_act(act);
        match (locked(&self.history.open_acts).get_mut(&act).map(|it| &mut it.kind), &work) {
            (Some(ActKind::Command { times, .. }), _) => times.end = now() + ROUNDING_MILLISECONDS,
            (Some(ActKind::Edit { places, .. }), Work::Edit(known)) => {
                *places = known.iter().cloned().map(OsPath).collect();
            }
            _ => {}
        }
        let looks = looks_after(&work, asked);
        self.jobs.send(Job::Finish { act, work, asked, reported }).is_ok() && looks
    }

    /// `None` if there is nothing to say. Unless the message was `received`, nothing is the turn's.
    pub async fn end(mut self, received: bool) -> Option<TurnChanges> {
        self.set_card_waits(false);
        for call in self.calls.keys().cloned().collect::<Vec<_>>() {
            self.finish(&call, None, Vec::new());
        }
        while let Ok(progress) = self.progress.try_recv() {
            self.has_begun |= matches!(progress, Progress::Begun);
        }
        // Every write waits for the first snapshot, so without one there has been none.
        let weighs = received && (self.has_begun || self.has_worked);
        let (reply, answer) = oneshot::channel();
        let _ = self.jobs.send(Job::End { weighs, reply });
        let list = match timeout(
            if self.has_begun || weighs { TIME_TO_WEIGH } else { Duration::ZERO },
            answer,
        )
        .await
        {
            _ if !weighs => return None,
            Ok(answer) => answer.unwrap_or(Err(Error::Cancelled)),
            Err(_) => Err(Error::ChangesPending),
        };
        let (list, problem) = match list {
            Ok(list) => (list?.first(FILES_IN_TRANSCRIPT, FILES_IN_TRANSCRIPT), None),
            Err(error) => (ChangeList::default(), Some(error.into())),
        };
        Some(TurnChanges { turn: self.id, list, problem })
    }

    fn open(&mut self, call: &str, work: Work, unasked_since: Option<i64>) {
        self.withdraw(call);
        let (turn, asked) = (self.id, unasked_since.is_none());
        let kind = match &work {
            Work::Command(_) => {
                let start = unasked_since.map_or(0, |time| time - REPORT_DELAY_MILLISECONDS);
                ActKind::Command { turn, root: OsPath(self.root.clone()), times: start..i64::MAX }
            }
            Work::Edit(places) => {
                let places = places.iter().cloned().map(OsPath).collect();
                ActKind::Edit { turn, places, replacements: Vec::new(), asked }
            }
        };
        // Any look since the turn began can have seen what was done unasked.
        let since = if asked { self.history.tick() } else { turn.0 };
        self.calls.insert(call.to_owned(), (self.history.open_act(since, kind), work, asked));
        self.has_worked = true;
    }
}

impl Drop for Recording {
    fn drop(&mut self) {
        for (act, ..) in self.calls.values() {
            self.history.drop_act(*act);
        }
    }
}

/// Commands that nobody is asked about can come by the thousand, so their snapshots are shared.
fn looks_after(work: &Work, asked: bool) -> bool {
    asked || matches!(work, Work::Edit(_))
}

impl Recorder {
    async fn run(
        mut self,
        history: Arc<History>,
        begins: Option<bool>,
        mut jobs: mpsc::UnboundedReceiver<Job>,
        progress: mpsc::UnboundedSender<Progress>,
    ) {
        if let Some(is_prompted) = begins {
            let recorder = self.clone();
            let mut first = std::pin::pin!(history.run(move |it| recorder.begin(it, is_prompted)));
            self.first = match timeout(SLOW_AFTER, &mut first).await {
                Ok(first) => first,
                Err(_) => {
                    let _ = progress.send(Progress::Slow);
                    first.await
                }
            };
            self.make_room_if_full(&history);
            let _ = progress.send(Progress::Begun);
        }

        let (mut wants_glance, mut keeps_watch, mut end) = (false, false, None);
        let mut pause = SHORTEST_PAUSE;
        while end.is_none() {
            if wants_glance && jobs.is_empty() {
                wants_glance = false;
                let (root, start) = (self.root.clone(), std::time::Instant::now());
                let _ = history.run(move |it| it.snapshot(&root, |_| Ok(()))).await;
                pause = SHORTEST_PAUSE.max(start.elapsed() * PAUSE_PER_SCAN);
            }
            let recorder = self.clone();
            let job = tokio::select! {
                job = jobs.recv() => job,
                () = sleep(pause), if keeps_watch => Some(Job::Glance),
            };
            match job {
                Some(Job::KeepWatch) => keeps_watch = true,
                Some(Job::Clear { call, work }) => {
                    if self.first.is_err() {
                        let recorder = recorder.clone();
                        self.first = history.run(move |it| recorder.begin(it, true)).await;
                    }
                    let looked = self.first.is_ok()
                        && history.run(move |it| recorder.look(it, &work)).await.is_ok();
                    if !looked {
                        *locked(&history.watch(&self.root).room) = Room::Failed;
                    }
                    let is_complete = matches!(history.room_in(&self.root), Room::Enough);
                    let _ = progress.send(Progress::Cleared { call, is_complete });
                }
                Some(Job::Glance) => wants_glance = true,
                Some(Job::Finish { act, work, asked, reported }) => {
                    let looks = looks_after(&work, asked);
                    let finished = history
                        .run(move |it| recorder.finish(it, act, (&work, asked), reported))
                        .await;
                    history.drop_act(act);
                    wants_glance |= !looks && finished == Ok(true);
                    if looks {
                        let _ = progress.send(Progress::Looked);
                    }
                }
                Some(Job::End { weighs, reply }) => end = Some((weighs, Some(reply))),
                None => end = Some((false, None)),
            }
        }

        let (weighs, reply) = end.unwrap_or_default();
        let recorder = self.clone();
        let list = history.run(move |it| recorder.end(it, weighs)).await;
        self.first = list.clone().and(self.first);
        self.make_room_if_full(&history);
        (history.on_change)();
        if let Some(reply) = reply {
            let _ = reply.send(list);
        }
        if let Err(error) = blocking(move || history.purge_if_owed()).await {
            tracing::warn!(%error, "a deleted thread's copies were not removed");
        }
    }

    fn make_room_if_full(&self, history: &Arc<History>) {
        if matches!(self.first, Err(Error::HistoryFull)) {
            tokio::spawn(history.clone().prune());
        }
    }

    fn begin(&self, history: &History, is_prompted: bool) -> Result<Unwatched> {
        let (vault, place) = (&history.vault, (self.place.0.as_ref(), self.place.1));
        vault.run(|db| records::open(db, (self.id, RecordKind::Turn), place, &self.root, &[]))?;
        let begin_with = |first: &Snapshot| {
            vault.run(|db| records::set_before(db, self.id, first.tree.id, first.noted))
        };
        let mut begun_earlier = false;
        if !is_prompted {
            history.with_latest(&self.root, |latest| {
                begun_earlier = true;
                begin_with(&latest)
            })?;
        }
        history.snapshot(&self.root, |snapshot| match begun_earlier {
            true => Ok(Unwatched::Until(snapshot.noted)),
            false => begin_with(&snapshot).map(|()| Unwatched::Nothing),
        })
    }

    fn look(&self, history: &History, work: &Work) -> Result<()> {
        match work {
            Work::Edit(places) if !matches!(history.room_in(&self.root), Room::Failed) => {
                history.look_at(places)
            }
            _ => history.snapshot(&self.root, |_| Ok(())),
        }
    }

    /// Says whether the call can have changed anything.
    fn finish(
        &self,
        history: &History,
        act: ActKey,
        (work, asked): (&Work, bool),
        reported: Vec<Reported>,
    ) -> Result<bool> {
        if let (Work::Command(Some(line)), false) = (work, asked)
            && self.only_reads(history, line)
        {
            return Ok(false);
        }
        let keep = |text: &str| {
            let id = Id::of(text.as_bytes());
            history.vault.put(id, text.as_bytes()).map(|()| id)
        };
        let fits = |it: &&Reported| {
            it.new.len().max(it.old.as_ref().map_or(0, String::len)) as u64
                <= MAX_FILE_MEBIBYTES << 20
        };
        let mut kept = Vec::new();
        for Reported { place, old, new } in reported.iter().filter(fits) {
            kept.push(Replacement {
                place: OsPath(place.clone()),
                old: old.as_deref().map(keep).transpose()?,
                new: keep(new)?,
            });
        }
        history.vault.whole(|| Ok(()))?;
        if let Some(ActKind::Edit { replacements, .. }) =
            locked(&history.open_acts).get_mut(&act).map(|it| &mut it.kind)
        {
            *replacements = kept;
        }
        let looked = if looks_after(work, asked) { self.look(history, work) } else { Ok(()) };
        history.store_act(act).and(looked).map(|()| true)
    }

    fn only_reads(&self, history: &History, line: &str) -> bool {
        let (root, home) = (self.root.clone(), history.surroundings.home.clone());
        let place = Place { cwd: root.clone(), root, home, tier: Tier::Dev };
        let rating = rate(
            &Request::Command(line.to_owned()),
            &place,
            &Policy::default(),
            &history.coverage(&self.root),
        );
        rating.access == Access::Read
    }

    fn end(&self, history: &History, weighs: bool) -> Result<Option<ChangeList>> {
        let list = match &self.first {
            _ if !weighs => Ok(None),
            Ok(unwatched) => history.weigh(self.id, *unwatched),
            Err(error) => Err(error.clone()),
        };
        history.vault.run(|db| records::close(db, self.id, history.tick())).and(list)
    }
}
