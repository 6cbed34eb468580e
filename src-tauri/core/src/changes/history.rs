//! Takes the snapshots around each turn, and looks at paths in between.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicI64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError, RwLock};
use std::time::{Duration, Instant};

use tokio::task::JoinHandle;
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;

use super::authorship::{Evidence, Sighting};
use super::doubts::Claims;
use super::records::{self, Record};
use super::scan::Scan;
use super::tree::Folder;
use super::vault::Vault;
use super::{
    Author, ChangeList, Gap, RecordId, RecordKind, State, Tracked, TurnChanges, Uncovered,
};
use crate::desktop::Event;
use crate::files::ProjectPath;
use crate::threads::ThreadId;
use crate::{Error, Result, locked, on_disk, store};

const SECONDS_BEFORE: u64 = 2;
/// Past it the chat goes on, and the list is finished in the background.
const SECONDS_AFTER: u64 = 10;
/// A project that was too large isn't counted again for so long.
const REFUSAL_LASTS: Duration = Duration::from_secs(600);
const FILES_IN_TRANSCRIPT: usize = 8;

pub struct History {
    pub(super) vault: Vault,
    /// What `prune` brings the vault down to.
    pub(super) budget: u64,
    home: PathBuf,
    data: PathBuf,
    tracked: Tracked,
    pub(super) show: Box<dyn Fn(Event) + Send + Sync>,
    clock: AtomicI64,
    pub(super) watches: Mutex<HashMap<PathBuf, Arc<Watch>>>,
    /// Pruning takes it alone, so that it never removes what is about to be referred to.
    pub(super) in_use: RwLock<()>,
    /// One undo at a time.
    pub(super) writing: Mutex<()>,
    /// The turns that were running when the app was killed, until their threads take them.
    pub(super) left_open: Mutex<Vec<Record>>,
    closing: CancellationToken,
}

/// One project folder.
#[derive(Default)]
pub(super) struct Watch {
    /// Held during a scan. It holds the last refusal.
    scanning: Mutex<Option<(Instant, Error)>>,
    /// The latest snapshot, and when it was begun.
    head: Mutex<Option<(Arc<Folder>, i64)>>,
}

/// A running turn.
pub struct Recording {
    pub id: RecordId,
    /// Why it has no first snapshot.
    problem: Option<Error>,
    /// The first snapshot, if it is still being taken.
    late: Option<JoinHandle<Result<()>>>,
    cut: bool,
    /// Where the agent has reported edits.
    pub reported: BTreeSet<PathBuf>,
    pub claims: Claims,
}

impl History {
    pub fn new(
        data: &Path,
        home: &Path,
        tracked: Tracked,
        budget: u64,
        show: impl Fn(Event) + Send + Sync + 'static,
    ) -> Arc<Self> {
        Arc::new(Self {
            vault: Vault::new(data.join("undo.db"), 2 * budget),
            budget,
            home: home.to_owned(),
            data: data.to_owned(),
            tracked,
            show: Box::new(show),
            clock: AtomicI64::new(0),
            watches: Mutex::default(),
            in_use: RwLock::default(),
            writing: Mutex::default(),
            left_open: Mutex::default(),
            closing: CancellationToken::new(),
        })
    }

    /// Ends every scan.
    pub fn close(&self) {
        self.closing.cancel();
    }

    /// Runs disk work on the history.
    pub async fn run<T: Send + 'static>(
        self: &Arc<Self>,
        work: impl FnOnce(&Self) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let history = self.clone();
        on_disk(move || {
            let _in_use = history.in_use.read().unwrap_or_else(PoisonError::into_inner);
            work(&history).map_err(|error| history.vault.noting_damage(error))
        })
        .await
    }

    /// The time, but never the same twice.
    pub(super) fn tick(&self) -> i64 {
        self.clock.fetch_max(store::now(), Relaxed);
        self.clock.fetch_add(1, Relaxed) + 1
    }

    pub(super) fn set_clock_past(&self, time: i64) {
        self.clock.fetch_max(time, Relaxed);
    }

    /// Takes the folder's first snapshot, which reads every file, ahead of a message.
    pub fn prepare(self: &Arc<Self>, root: &Path) {
        if !locked(&self.watches).contains_key(root) {
            let (history, root) = (self.clone(), root.to_owned());
            self.watch(&root);
            tokio::spawn(
                async move { history.run(move |it| it.snapshot(&root, None, None)).await },
            );
        }
    }

    pub async fn begin(
        self: &Arc<Self>,
        thread: ThreadId,
        position: u32,
        root: &Path,
    ) -> Recording {
        let (id, history, root) = (RecordId(self.tick()), self.clone(), root.to_owned());
        let given_up = Arc::new(AtomicBool::new(false));
        let too_late = given_up.clone();
        let work = move |history: &Self| {
            let place = (Some(&thread), Some(position));
            history.vault.run(|db| records::open(db, (id, RecordKind::Turn), place, &root, &[]))?;
            let (tree, _) = history.snapshot(&root, Some(id), None)?;
            if too_late.load(Relaxed) {
                return Ok(());
            }
            history.vault.run(|db| records::set_before(db, id, tree.id, history.tick()))
        };
        let mut task = tokio::spawn(async move { history.run(work).await });
        let (problem, late) = match timeout(Duration::from_secs(SECONDS_BEFORE), &mut task).await {
            Ok(done) => (done.unwrap_or(Err(Error::Cancelled)).err(), None),
            Err(_) => (Some(Error::SnapshotSlow { seconds: SECONDS_BEFORE }), Some(task)),
        };
        given_up.store(true, Relaxed);
        Recording {
            id,
            problem,
            late,
            cut: false,
            reported: BTreeSet::new(),
            claims: Claims::new(),
        }
    }

    /// That of the thread, or with none any.
    pub fn take_left_open(&self, thread: Option<&ThreadId>) -> Option<Recording> {
        let mut open = locked(&self.left_open);
        let index = open.iter().rposition(|it| thread.is_none() || it.thread.as_ref() == thread)?;
        let Record { summary, before, .. } = open.remove(index);
        let problem = before.is_none().then_some(Error::SnapshotSlow { seconds: SECONDS_BEFORE });
        Some(Recording {
            id: summary.id,
            problem,
            late: None,
            cut: true,
            reported: BTreeSet::new(),
            claims: Claims::new(),
        })
    }

    /// `None` if there is nothing to say. Unless the agent `worked`, nothing is the turn's.
    pub async fn end(self: &Arc<Self>, recording: Recording, worked: bool) -> Option<TurnChanges> {
        let Recording { id, problem, late, cut, reported, claims } = recording;
        let (history, ended, weighs) = (self.clone(), self.tick(), worked && problem.is_none());
        let waits = late.is_none();
        let task = tokio::spawn(async move {
            futures::future::OptionFuture::from(late).await;
            let work = move |history: &Self| {
                let list =
                    if weighs { history.weigh(id, cut, &reported, &claims) } else { Ok(None) };
                history.vault.run(|db| records::close(db, id, ended)).and(list)
            };
            let list = history.run(work).await;
            (history.show)(Event::Changes);
            list
        });
        let list =
            match timeout(Duration::from_secs(if waits { SECONDS_AFTER } else { 0 }), task).await {
                Ok(done) => done.unwrap_or(Err(Error::Cancelled)),
                Err(_) => Err(Error::ChangesPending),
            };
        let (list, problem) = match problem.map_or(list, Err) {
            _ if !worked => return None,
            Ok(list) => (list?.first(FILES_IN_TRANSCRIPT, FILES_IN_TRANSCRIPT), None),
            Err(error) => (ChangeList::default(), Some(error)),
        };
        if problem == Some(Error::HistoryFull) {
            tokio::spawn(self.clone().prune());
        }
        Some(TurnChanges { turn: id, list, problem: problem.map(Into::into) })
    }

    fn weigh(
        &self,
        id: RecordId,
        cut: bool,
        reported: &BTreeSet<PathBuf>,
        claims: &Claims,
    ) -> Result<Option<ChangeList>> {
        let (turn, _) = self.vault.run(|db| records::get(db, id))?;
        let (after, last_stretch) = self.snapshot(&turn.root, Some(id), None)?;
        let before = Folder::load(&self.vault, turn.before.ok_or(Error::TurnGone)?, Some(&after))?;
        let (mut sightings, others) = self
            .vault
            .run(|db| Ok((records::sightings(db, Some(&turn))?, records::beside(db, &turn)?)))?;
        // Another turn's last snapshot may be the first since the app was killed.
        let is_blind =
            |it: &Sighting| it.author == Author::Unknown && it.during.end > last_stretch.start;
        sightings.retain(|it| !(cut && is_blind(it)));
        let evidence = Evidence {
            turn: id,
            before: &before,
            after: &after,
            sightings,
            others,
            last_stretch,
            cut,
        };
        let mut body = self.vault.whole(|| evidence.weigh(&self.vault))?;
        body.doubt_unclaimed(&self.vault, &turn.root, claims)?;
        body.doubt_older(&self.vault, &turn.root, id)?;
        body.doubt_moved_repositories(&turn.root);

        for place in reported.iter().map(|it| real(it)) {
            let (path, why) = match ProjectPath::below(&turn.root, &place) {
                Some(path) => (path.readable(), after.state_at(&path).err()),
                None => (place.display().to_string(), Some(Gap::Outside)),
            };
            if let Some(why) = why.filter(|_| body.uncovered.iter().all(|it| it.path != path)) {
                body.uncovered.insert(0, Uncovered { path, why });
            }
        }
        self.vault.run(|db| records::set_body(db, id, &body))?;
        let list = self.list_of(body)?;
        Ok((list.count + list.uncovered_count > 0).then_some(list))
    }

    /// Looks at `places` for each turn that runs there, and puts what has changed down to `author`.
    /// If that fails, the change shows as an unreported one.
    pub async fn sight(self: &Arc<Self>, places: Vec<PathBuf>, author: Author) {
        if places.is_empty() || !self.vault.exists() {
            return;
        }
        let look = move |history: &Self| {
            let itself = |place: &PathBuf| Some(real(place.parent()?).join(place.file_name()?));
            let places: BTreeSet<_> =
                places.iter().flat_map(|it| [Some(real(it)), itself(it)]).flatten().collect();
            history.roots_in_turns(None)?.iter().try_for_each(|root| {
                let paths = places.iter().filter_map(|it| ProjectPath::below(root, it));
                history.sight_in(root, &paths.collect::<Vec<_>>(), author)
            })
        };
        if let Err(error) = self.run(look).await {
            tracing::warn!(code = crate::Problem::from(error).code, "a change was not attributed");
        }
    }

    fn sight_in(&self, root: &Path, paths: &[ProjectPath], author: Author) -> Result<()> {
        let Some((head, since)) = locked(&self.watch(root).head).clone() else { return Ok(()) };
        let mut folders = Vec::new();
        for path in paths {
            let (Ok(was), Ok(found)) = (head.state_at(path), State::at(root, path)) else {
                continue;
            };
            if was.iter().chain(found.iter().map(|it| &it.0)).any(|it| it.is_folder()) {
                folders.push(path.clone());
                continue;
            }
            let state = self.vault.whole(|| found.map(|it| self.vault.keep(&it)).transpose())?;
            let sighting =
                Sighting { path: path.clone(), state, author, during: since..self.tick() };
            self.vault.run(|db| records::sight(db, root, &sighting))?;
        }
        if !folders.is_empty() {
            self.snapshot(root, None, Some((&folders, author)))?;
        }
        Ok(())
    }

    pub(super) fn roots_in_turns(&self, except: Option<RecordId>) -> Result<BTreeSet<PathBuf>> {
        let open = self.vault.run(records::unended)?.into_iter();
        let turns = open.filter(|it| it.summary.kind == RecordKind::Turn);
        Ok(turns.filter(|it| Some(it.summary.id) != except).map(|it| it.root).collect())
    }

    pub(super) fn last_scan_of(&self, root: &Path) -> i64 {
        locked(&self.watch(root).head).as_ref().map_or(0, |it| it.1)
    }

    fn watch(&self, root: &Path) -> Arc<Watch> {
        locked(&self.watches).entry(root.to_owned()).or_default().clone()
    }

    /// With the time since the one before. The turns that run there, but for `own`, get its news.
    fn snapshot(
        &self,
        root: &Path,
        own: Option<RecordId>,
        known: Option<(&[ProjectPath], Author)>,
    ) -> Result<(Arc<Folder>, Range<i64>)> {
        let watch = self.watch(root);
        let mut refusal = locked(&watch.scanning);
        if let Some((_, error)) = refusal.as_ref().filter(|it| it.0.elapsed() < REFUSAL_LASTS) {
            return Err(error.clone());
        }
        let mut last = locked(&watch.head).clone();
        if last.is_none() {
            let stored = self.vault.run(|db| records::head(db, root))?;
            last =
                stored.and_then(|(id, at)| Some((Folder::load(&self.vault, id, None).ok()?, at)));
        }

        let scan = Scan {
            vault: &self.vault,
            home: &self.home,
            data: &self.data,
            tracked: &self.tracked,
            cancel: &self.closing,
        };
        let begun = self.tick();
        let tree = scan.take(root, last.as_ref().map(|it| &it.0)).inspect_err(|error| {
            if matches!(error, Error::ProjectTooLarge { .. }) {
                *refusal = Some((Instant::now(), error.clone()));
            }
        })?;
        let during = last.as_ref().map_or(0, |it| it.1)..self.tick();

        let wanted = self.roots_in_turns(own)?.contains(root);
        let news =
            last.filter(|_| wanted).map(|it| it.0.compare(&tree).changed).unwrap_or_default();
        self.vault.run(|db| {
            for (path, state) in news {
                let known = known.filter(|it| it.0.iter().any(|folder| path.is_within(folder)));
                let author = known.map_or(Author::Unknown, |it| it.1);
                records::sight(
                    db,
                    root,
                    &Sighting { path, state, author, during: during.clone() },
                )?;
            }
            records::set_head(db, root, tree.id, begun)
        })?;
        *locked(&watch.head) = Some((tree.clone(), begun));
        Ok((tree, during))
    }
}

/// With its links followed, as far as it exists.
fn real(place: &Path) -> PathBuf {
    let resolved = place.ancestors().find_map(|start| {
        Some(dunce::canonicalize(start).ok()?.join(place.strip_prefix(start).ok()?))
    });
    resolved.map_or_else(|| place.to_owned(), |it| it.components().collect())
}
